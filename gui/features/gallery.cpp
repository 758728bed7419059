#include "gui/shell/files/opening.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/scenario.hpp"

#include "base/text.hpp"
#include "gui/features/features.hpp"
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QScreen>

namespace cellarium::gui {
namespace {

constexpr int thumbnailSide = 160;

QIcon thumbnail(const QString& path, double pixelRatio) {
    const QSize size = QSize(thumbnailSide, thumbnailSide) * pixelRatio;
    QPixmap rounded(size);
    rounded.fill(Qt::transparent);
    QPainter painter(&rounded);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QPixmap(path).scaled(size, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation));
    painter.drawRoundedRect(rounded.rect(), 6 * pixelRatio, 6 * pixelRatio);
    painter.end();
    QIcon icon(rounded);
    icon.addPixmap(rounded, QIcon::Selected); // Or the style would tint it.
    return icon;
}

/// The built-in scenarios of all worlds, with their pictures. The one that is chosen opens and runs.
class Gallery : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(Gallery)

public:
    explicit Gallery(Workspace& workspace) : QDialog(&workspace) {
        setObjectName("gallery-dialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Scenario gallery"));
        nameControl(*list_, "gallery", tr("Scenarios"));
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        list_->setIconSize({thumbnailSide, thumbnailSide});
        list_->setGridSize({thumbnailSide + 20, thumbnailSide + fontMetrics().height() + 24});
        QLabel* description = plainLabel();
        description->setWordWrap(true);
        description->setAlignment(Qt::AlignTop);
        description->setContentsMargins(10, 4, 10, 0);
        description->setMinimumHeight(3 * fontMetrics().lineSpacing() + 4);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
        auto* column = new QVBoxLayout(this);
        column->addWidget(list_, 1);
        column->addWidget(description);
        column->addWidget(buttons);

        connect(list_, &QListWidget::currentItemChanged, this, [description](QListWidgetItem* item) {
            description->setText(item->data(descriptionRole).toString());
        });
        connect(list_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::accepted, this, [this, &workspace] {
            if (const QListWidgetItem* item = list_->currentItem()) {
                openText(workspace, item->data(scenarioRole).toByteArray(), item->text(), true);
            }
        });
        fill(workspace.session().kind());
        const QSize grid = list_->gridSize();
        resize(
            QSize(4 * grid.width() + 40, 2 * grid.height() + 150).boundedTo(screen()->availableSize() * 0.9));
    }

private:
    static constexpr int scenarioRole = Qt::UserRole;
    static constexpr int descriptionRole = Qt::UserRole + 1;

    /// The scenarios of the world that is being shown come first.
    void fill(const WorldKind& shown) {
        std::map<std::pair<bool, std::string>, QList<QListWidgetItem*>> byKind;
        for (const QFileInfo& file : QDir(":/scenarios").entryInfoList({"*.toml"})) {
            const QByteArray text = resource(file.filePath());
            const io::Scenario scenario =
                io::readScenario(text.toStdString(), file.fileName().toStdString(), {});
            const std::string description =
                scenario.kind->label + ". " + joined(scenario.notes.comments, " ");
            auto* item = new QListWidgetItem(
                thumbnail(file.path() + '/' + file.baseName() + ".png", devicePixelRatio()),
                scenario.notes.name.empty() ? file.baseName() : qt(scenario.notes.name));
            item->setData(scenarioRole, text);
            item->setData(descriptionRole, qt(description));
            byKind[{scenario.kind->name != shown.name, scenario.kind->name}] << item;
        }
        for (const auto& [kind, items] : byKind) {
            std::ranges::for_each(items, [this](QListWidgetItem* item) { list_->addItem(item); });
        }
        list_->setCurrentRow(0);
    }

    QListWidget* list_ = new QListWidget;
};

} // namespace

void addGallery(Workspace& workspace) {
    QAction* action = workspace.addAction(
        InMenu::FileGallery,
        {"gallery", Gallery::tr("Scenario &gallery…"), "gallery", {Qt::CTRL | Qt::SHIFT | Qt::Key_G}},
        [&workspace] { (new Gallery(workspace))->open(); });
    if (!workspace.session().kind().patternReader) { // Life has its library instead.
        workspace.at(OnBar::MainRunning).add({action});
    }
}

} // namespace cellarium::gui
