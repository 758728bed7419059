#include "base/text.hpp"
#include "gui/features/features.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/throttle.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>
#include <cmath>
#include <numeric>

namespace cellarium::gui {
namespace {

using namespace std::chrono_literals;

/// A row of labelled values. It paints them itself: labels would lay the window out anew for each frame, and
/// push their neighbours about as their digits change.
class ValueStrip : public QWidget {
public:
    using Items = std::vector<std::pair<QString, QString>>;

    ValueStrip(const QString& name, const QString& spokenName) {
        nameControl(*this, name, spokenName);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    }

    void setItems(Items items) {
        if (items == items_) {
            return;
        }
        items_ = std::move(items);
        std::vector<int> widths = widths_;
        widths.resize(items_.size());
        QStringList spoken;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            spoken << (items_[i].first + ' ' + items_[i].second).trimmed();
            const int needed = fontMetrics().horizontalAdvance(spoken.back()) + gap;
            widths[i] = needed > widths[i] || needed < widths[i] - 2 * gap ? needed + gap / 3 : widths[i];
        }
        setAccessibleDescription(spoken.join("; "));
        if (std::exchange(widths_, widths) != widths) {
            updateGeometry();
        }
        update();
    }

    [[nodiscard]] QSize sizeHint() const override {
        return {std::accumulate(widths_.begin(), widths_.end(), gap / 3), fontMetrics().height() + 10};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        int x = gap / 3;
        for (std::size_t i = 0; i < items_.size() && (i == 0 || x + widths_[i] - gap <= width());
             x += widths_[i++]) {
            const auto& [label, value] = items_[i];
            const QRect place(x, 0, widths_[i], height());
            painter.setPen(palette().color(role::muted));
            painter.drawText(place, Qt::AlignVCenter, label);
            painter.setPen(palette().color(QPalette::WindowText));
            const int indent = label.isEmpty() ? 0 : fontMetrics().horizontalAdvance(label + ' ');
            painter.drawText(place.translated(indent, 0), Qt::AlignVCenter, value);
        }
    }

private:
    static constexpr int gap = 16;
    Items items_;
    std::vector<int> widths_; ///< They follow the text only when it outgrows them or has shrunk a lot.
};

class StatusBar : public QStatusBar {
    Q_DECLARE_TR_FUNCTIONS(StatusBar)

public:
    explicit StatusBar(Workspace& workspace) : session_(workspace.session()), view_(workspace.view()) {
        setSizeGripEnabled(false);
        auto* readings = new QWidget;
        auto* row = new QHBoxLayout(readings);
        row->setContentsMargins({});
        world_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->addWidget(world_, 1);
        row->addWidget(activity_);
        row->addWidget(place_);
        addWidget(readings, 1);
        buildActivity(workspace);

        QObject::connect(&session_, &Session::frameArrived, this, [this] { refresh_.request(); });
        QObject::connect(&session_, &Session::runningChanged, this, [this] { refresh_.request(); });
        QObject::connect(&session_.viewpoint(), &Viewpoint::probeMoved, this, [this] { refresh_.request(); });
        for (Canvas* canvas : view_.allCanvases()) {
            QObject::connect(canvas, &Canvas::cameraMoved, this, [this] { refresh_.request(); });
        }
    }

private:
    void buildActivity(Workspace& workspace) {
        workspace.addAction(InMenu::RunCancel,
                            {"cancel", tr("&Cancel or pause"), {}, {Qt::Key_Escape}, Reach::Canvas},
                            [&workspace] { workspace.escape(); });
        workspace.onEscape(Escape::Work, [this] {
            const bool wasBusy = session_.running() || session_.activity();
            session_.cancel();
            session_.setRunning(false);
            return wasBusy;
        });

        auto* cancel = new QToolButton;
        cancel->setObjectName("cancel-activity");
        cancel->setText(tr("Cancel"));
        cancel->setToolTip(tr("Cancel  (Esc)"));

        connect(cancel, &QToolButton::clicked, this, [this] { session_.cancel(); });
        progress_->setAccessibleName(tr("Progress"));
        progress_->setTextVisible(false);
        progress_->setFixedWidth(140);
        auto* row = new QHBoxLayout(activity_);
        row->setContentsMargins({});
        row->addWidget(activityLabel_);
        row->addWidget(progress_);
        row->addWidget(cancel);
        activity_->setObjectName("activity");
        activity_->setFixedHeight(world_->sizeHint().height()); // So that showing it moves nothing.
        world_->setMinimumHeight(world_->sizeHint().height());
        activity_->hide();

        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, [this] { showActivity(); });
        timer->start(100ms);
    }

    void showActivity() {
        const auto activity = session_.activity();
        const bool noticeable = activity && activity->elapsed > 250ms; // Shorter work would only flicker.
        if (noticeable == activity_->isHidden()) {
            activity_->setVisible(noticeable);
            refresh_.request();
        }
        if (noticeable) {
            constexpr int steps = 1000;
            const QString label =
                activity->stepsOfRun ? runLabel(*activity->stepsOfRun) : qt(activity->label);
            activityLabel_->setText(fontMetrics().elidedText(label, Qt::ElideMiddle, 260));
            progress_->setMaximum(activity->fraction > 0 ? steps : 0); // With none, it shows that it is busy.
            progress_->setValue(static_cast<int>(std::min(activity->fraction, 1.0) * steps));
        }
    }

    [[nodiscard]] QString runLabel(const BigInt& steps) const {
        const QString unit = qt(session_.kind().stepName);
        return steps == 1 ? tr("Computing a %1").arg(unit)
                          : tr("Computing %1 %2s").arg(shortText(steps), unit);
    }

    void showReadings() {
        const runner::Frame& frame = session_.frame();
        ValueStrip::Items items{{capitalised(qt(session_.kind().stepName)), countText(frame.step)}};
        QStringList exact{items.front().first + ": " + qt(grouped(frame.step))};
        for (const Reading& reading : frame.statistics.latest()) {
            if (reading.headline) {
                const auto* count = std::get_if<BigInt>(&reading.value);
                items.emplace_back(qt(reading.label),
                                   count != nullptr ? countText(*count) : shortText(reading.value));
                exact << qt(reading.label + ": " + toText(reading.value));
            }
        }
        world_->setItems(std::move(items));
        world_->setToolTip(plainTooltip(exact.join('\n').replace(',', ",\u200b"))); // It may wrap there.

        const auto& cell = session_.viewpoint().hovered();
        ValueStrip::Items place;
        if (cell) {
            place.emplace_back(tr("Cursor"), shortText(*cell, session_.kind().dimensions));
        }
        place.emplace_back(tr("Zoom"), view_.currentCanvas().camera().scaleText());
        place.emplace_back(session_.running() ? tr("Rate") : QString(), rateText(frame.rate));
        place_->setItems(std::move(place));
    }

    static QString countText(const BigInt& count) {
        constexpr int mostSpeltBits = 104; // 32 digits.
        return count.bitWidth() <= mostSpeltBits ? qt(grouped(count)) : shortText(count);
    }

    [[nodiscard]] QString rateText(double rate) const {
        if (!session_.running()) {
            return activity_->isHidden() ? tr("Paused") : tr("Working");
        }
        if (rate == 0 || !activity_->isHidden()) {
            return QString(u'…');
        }
        return tr("%1/s").arg(rate >= 10 && rate < 1e9
                                  ? shortText(BigInt(std::llround(rate)))
                                  : QString::number(rate, 'g', rate < 10 ? 2 : 3).remove('+'));
    }

    Session& session_;
    WorldView& view_;
    ValueStrip* world_ = new ValueStrip("world-status", tr("World"));
    ValueStrip* place_ = new ValueStrip("view-status", tr("View"));
    QWidget* activity_ = new QWidget;
    QLabel* activityLabel_ = plainLabel();
    QProgressBar* progress_ = new QProgressBar;
    Throttle refresh_{50ms, [this] { showReadings(); }};
};

} // namespace

void addStatusBar(Workspace& workspace) {
    workspace.setStatusBar(new StatusBar(workspace));
}

} // namespace cellarium::gui
