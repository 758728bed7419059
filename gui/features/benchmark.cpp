#include "benchmark/quick_benchmark.hpp"
#include "gui/features/features.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"
#include "io/world_kinds.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>

namespace cellarium::gui {
namespace {

/// In billions, to three digits.
QString rateText(double cellsPerSecond) {
    const double billions = cellsPerSecond / 1e9;
    return QString::number(billions, 'f', billions < 1 ? 3 : billions < 10 ? 2 : billions < 100 ? 1 : 0);
}

class BenchmarkChart : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BenchmarkChart)

public:
    BenchmarkChart() {
        nameControl(*this, "benchmark-chart", tr("Results"));
        setMinimumSize(480, 7 * rowHeight());
    }

    void setBars(std::vector<BenchmarkBar> bars) {
        bars_ = std::move(bars);
        QStringList spoken;
        for (const BenchmarkBar& bar : bars_) {
            spoken << nameOf(bar) + ": " + resultOf(bar);
        }
        setAccessibleDescription(spoken.join('\n'));
        setMinimumHeight(std::max(minimumHeight(), static_cast<int>(bars_.size()) * rowHeight()));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        int nameWidth = 0;
        int resultWidth = 0;
        double fastest = 0;
        for (const BenchmarkBar& bar : bars_) {
            nameWidth = std::max(nameWidth, fontMetrics().horizontalAdvance(nameOf(bar)) + 14);
            resultWidth = std::max(resultWidth, fontMetrics().horizontalAdvance(resultOf(bar)) + 10);
            fastest = std::max(fastest, bar.cellsPerSecond);
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QRectF row(0, 0, width(), rowHeight());
        for (const BenchmarkBar& bar : bars_) {
            const double length =
                std::max(2.0, (width() - nameWidth - resultWidth) * bar.cellsPerSecond / fastest);
            QColor colour = palette().color(&bar == &bars_.front() ? role::muted : role::accent);
            colour.setAlphaF(bar.threads == 1 ? 0.55F : 1);
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawRoundedRect(QRectF(nameWidth, row.top() + 5, length, row.height() - 10), 3, 3);
            painter.setPen(palette().color(QPalette::WindowText));
            painter.drawText(row, Qt::AlignVCenter, nameOf(bar));
            painter.drawText(row.translated(nameWidth + length + 8, 0), Qt::AlignVCenter, resultOf(bar));
            row.translate(0, row.height());
        }
    }

private:
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 14; }
    static QString nameOf(const BenchmarkBar& bar) {
        return (bar.threads == 1 ? tr("%1, %2 thread") : tr("%1, %2 threads"))
            .arg(qt(bar.label))
            .arg(bar.threads);
    }
    [[nodiscard]] QString resultOf(const BenchmarkBar& bar) const {
        const double times = bar.cellsPerSecond / bars_.front().cellsPerSecond;
        return tr("%1  (%2×)")
            .arg(rateText(bar.cellsPerSecond),
                 times < 10 ? QString::number(times, 'f', 1) : shortText(BigInt(qRound64(times))));
    }

    std::vector<BenchmarkBar> bars_;
};

/// Times every kernel of every world, those of the session's world first, and charts the chosen one by
/// instruction set and threads. It borrows the session's simulation thread, so the world stands still
/// meanwhile. Closing it cancels.
class BenchmarkDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BenchmarkDialog)

public:
    BenchmarkDialog(Session& session, QWidget* parent) : QDialog(parent), session_(session) {
        setObjectName("benchmark-dialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Benchmark this machine"));
        listKernels();
        bar_->setAccessibleName(tr("Progress"));
        bar_->setTextVisible(false);
        auto* buttons = new QDialogButtonBox;
        close_ = buttons->addButton(QDialogButtonBox::Cancel);
        again_ = buttons->addButton(tr("Run &again"), QDialogButtonBox::ActionRole);

        auto* details = new QVBoxLayout;
        details->addWidget(title_);
        details->addWidget(help_);
        details->addWidget(chart_, 1);
        details->addWidget(
            noteLabel(tr("Billions of cell steps a second. In brackets: how many times as fast "
                         "as the first row. All rows give the same bits.")));
        auto* body = new QHBoxLayout;
        body->setSpacing(18);
        body->addWidget(list_);
        body->addLayout(details, 1);
        auto* footer = new QHBoxLayout;
        footer->addWidget(bar_, 1);
        footer->addWidget(buttons, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(18, 16, 18, 14);
        column->setSpacing(12);
        column->addLayout(body, 1);
        column->addLayout(footer);

        connect(list_, &QTreeWidget::currentItemChanged, this, [this] { showChosen(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(again_, &QPushButton::clicked, this, [this] { runAll(); });
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, [this] {
            bar_->setValue(qRound((static_cast<double>(done_) + progress_->fraction()) * 100 /
                                  static_cast<double>(kernels_.size())));
        });
        timer->start(std::chrono::milliseconds(100));
        runAll();
    }
    ~BenchmarkDialog() override { progress_->cancel(); }

private:
    struct Kernel {
        const WorldKind* kind;
        KernelSpec spec;
        QTreeWidgetItem* item;
        std::vector<BenchmarkBar> bars;
    };

    void listKernels() {
        nameControl(*list_, "benchmark-kernels", tr("Kernels"));
        list_->setHeaderLabels({tr("Kernel"), tr("Fastest")});
        list_->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        list_->headerItem()->setToolTip(1, tr("In billions of cell steps a second"));
        list_->setRootIsDecorated(false);
        list_->setItemsExpandable(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        for (const WorldKind* kind : io::worldKinds()) {
            auto* world = new QTreeWidgetItem(list_, {qt(kind->label)});
            world->setFlags(Qt::ItemIsEnabled);
            QFont bold = world->font(0);
            bold.setBold(true);
            world->setFont(0, bold);
            for (const KernelSpec& spec : kernelsOf(*kind)) {
                auto* item = new QTreeWidgetItem(world, {qt(spec.name)});
                item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
                kernels_.push_back({kind, spec, item});
            }
        }
        for (QTreeWidgetItemIterator item(list_); *item != nullptr; ++item) {
            (*item)->setSizeHint(1, {0, fontMetrics().height() + 8});
        }
        list_->expandAll();
        list_->setFixedWidth(18 * fontMetrics().height());
        list_->setMinimumHeight(static_cast<int>(kernels_.size() + io::worldKinds().size() + 2) *
                                list_->sizeHintForRow(0));
        std::stable_partition(kernels_.begin(), kernels_.end(), [this](const Kernel& kernel) {
            return kernel.kind->name == session_.kind().name;
        });
        list_->setCurrentItem(kernels_.front().item);
    }

    void runAll() {
        for (Kernel& kernel : kernels_) {
            kernel.bars.clear();
            kernel.item->setText(1, "");
        }
        done_ = 0;
        runNext();
    }

    void runNext() {
        const bool isRunning = done_ < kernels_.size();
        bar_->setVisible(isRunning);
        again_->setEnabled(!isRunning);
        close_->setText(isRunning ? tr("Cancel") : tr("Close"));
        showChosen();
        progress_ = std::make_shared<Progress>();
        if (!isRunning) {
            return;
        }
        kernels_[done_].item->setText(1, "…");
        auto bars = std::make_shared<std::vector<BenchmarkBar>>();
        session_.post({tr("Benchmark").toStdString(), runner::Access::None,
                       [bars, progress = progress_, kind = kernels_[done_].kind, spec = kernels_[done_].spec](
                           runner::JobContext&) { *bars = runQuickBenchmark(*kind, spec, *progress); }},
                      [this, bars, alive = QPointer(this)](bool) {
                          if (alive) {
                              take(std::move(*bars));
                          }
                      });
    }

    /// There are no bars if it has failed, which the window's banner explains.
    void take(std::vector<BenchmarkBar> bars) {
        Kernel& kernel = kernels_[done_++];
        kernel.item->setText(
            1, bars.empty()
                   ? tr("failed")
                   : rateText(std::ranges::max(bars, {}, &BenchmarkBar::cellsPerSecond).cellsPerSecond));
        kernel.bars = std::move(bars);
        runNext();
    }

    void showChosen() {
        if (const auto kernel = std::ranges::find(kernels_, list_->currentItem(), &Kernel::item);
            kernel != kernels_.end()) {
            title_->setText(tr("%1: %2").arg(qt(kernel->kind->label), qt(kernel->spec.name)));
            help_->setText(qt(kernel->spec.help));
            chart_->setBars(kernel->bars);
        }
    }

    Session& session_;
    std::vector<Kernel> kernels_; ///< In the order in which they are timed.
    std::size_t done_ = 0;
    std::shared_ptr<Progress> progress_; ///< Not the session's, so that closing cancels only the benchmark.
    QTreeWidget* list_ = new QTreeWidget;
    QLabel* title_ = headingLabel();
    QLabel* help_ = noteLabel();
    BenchmarkChart* chart_ = new BenchmarkChart;
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* close_ = nullptr;
    QPushButton* again_ = nullptr;
};

} // namespace

void addBenchmark(Workspace& workspace) {
    workspace.addAction(InMenu::HelpAbout, {"benchmark", Workspace::tr("&Benchmark this machine…")},
                        [&workspace] { (new BenchmarkDialog(workspace.session(), &workspace))->open(); });
}

} // namespace cellarium::gui
