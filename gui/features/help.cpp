#include "gui/features/features.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/help_text.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/world_kinds.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>

namespace cellarium::gui {
namespace {

struct KeyList {
    Q_DECLARE_TR_FUNCTIONS(KeyList)
};

QString keyRow(const QStringList& keys, const QString& meaning) {
    QStringList caps;
    for (const QString& key : keys) {
        caps << "<span class='key'>&nbsp;" + key.toHtmlEscaped() + "&nbsp;</span>";
    }
    return "<tr><td width='230'>" + caps.join(KeyList::tr(" or ")) + "</td><td>" + meaning.toHtmlEscaped() +
           "</td></tr>";
}

QString keyTable(const QString& heading, const QString& rows) {
    return rows.isEmpty() ? QString() : "<h2>" + heading.toHtmlEscaped() + "</h2><table>" + rows + "</table>";
}

/// `path` names the submenus that lead to this one.
QString keyRowsOf(const QMenu& menu, const QString& path) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        const QString name =
            path + (action->whatsThis().isEmpty() ? action->iconText().remove(u'…') : action->whatsThis());
        if (const QMenu* submenu = action->menu()) {
            rows += keyRowsOf(*submenu, name + " ▸ ");
        } else if (action->isVisible() && !action->shortcut().isEmpty()) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts()) {
                keys << key.toString(QKeySequence::NativeText);
            }
            rows += keyRow(keys, name);
        }
    }
    return rows;
}

/// An HTML table for each menu, of its actions that have keys. It is read from the actions themselves.
/// An action whose text changes, as Run's does, gives its lasting name as whatsThis().
QString keyList(const QMenuBar& menus) {
    QString tables;
    for (const QAction* title : menus.actions()) {
        tables += keyTable(title->iconText(), keyRowsOf(*title->menu(), {}));
    }
    return tables;
}

QString mouseList() {
    return keyTable(
        KeyList::tr("Mouse"),
        keyRow({KeyList::tr("Left button")}, KeyList::tr("Use the tool")) +
            keyRow({KeyList::tr("Shift+Left button")}, KeyList::tr("Paint with the opposite brush")) +
            keyRow({KeyList::tr("Ctrl+Left button")}, KeyList::tr("Paint a straight line")) +
            keyRow({KeyList::tr("Middle button")}, KeyList::tr("Pan")) +
            keyRow({KeyList::tr("Right button")}, KeyList::tr("Pin the probe to a cell, or free it")) +
            keyRow({KeyList::tr("Wheel")}, KeyList::tr("Zoom about the cursor")));
}

/// Stands beside the workspace, which stays in use. It has a page for that workspace's keys, and one for the
/// rules of each world, from data/help/NAME.html.
class HelpWindow : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(HelpWindow)

public:
    explicit HelpWindow(Workspace& workspace) : QDialog(&workspace) {
        setObjectName("help-window");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Cellarium Help"));
        addPage("keyboard", tr("Keys"),
                tr("For the %1 world. Plain keys act only while the canvas has the focus.")
                    .arg(qt(workspace.session().kind().label)),
                mouseList() + keyList(*workspace.menuBar()));
        for (const WorldKind* kind : io::worldKinds()) {
            addPage(qt(kind->name), qt(kind->label), qt(kind->summary),
                    QString::fromUtf8(resource(":/help/" + qt(kind->name) + ".html")));
        }
        nameControl(*pages_, "pages", tr("Topics"));
        pages_->setIconSize({20, 20});
        pages_->setFixedWidth(std::max(130, pages_->sizeHintForColumn(0) + 30));
        nameControl(*text_, "help-text", tr("Help"));
        text_->document()->setDocumentMargin(18);

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        auto* row = new QHBoxLayout;
        auto* column = new QVBoxLayout(this);
        column->addLayout(row);
        row->addWidget(pages_);
        row->addWidget(text_, 1);
        column->addWidget(buttons);
        resize(QSize(800, 680).boundedTo(screen()->availableSize() * 0.88));

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(pages_, &QListWidget::currentRowChanged, this,
                [this] { text_->setPage(pages_->currentItem()->data(Qt::UserRole).toString()); });
    }

    /// Comes to the front with the rules of `kind`, or with null the keys.
    void turnTo(const WorldKind* kind) {
        const auto kinds = io::worldKinds();
        const auto index = static_cast<int>(std::ranges::find(kinds, kind) - kinds.begin());
        pages_->setCurrentRow(kind == nullptr ? 0 : index + 1);
        text_->setFocus();
        show();
        raise();
        activateWindow();
    }

private:
    void addPage(const QString& iconName, const QString& title, const QString& lead, const QString& body) {
        auto* item = new QListWidgetItem(icon(iconName), title, pages_);
        item->setData(Qt::UserRole, QString("<h1>%1</h1><p class='lead'>%2</p>%3")
                                        .arg(title.toHtmlEscaped(), lead.toHtmlEscaped(), body));
    }

    QListWidget* pages_ = new QListWidget;
    HelpText* text_ = new HelpText;
};

} // namespace

void addHelp(Workspace& workspace) {
    const auto show = [&workspace, window = std::make_shared<QPointer<HelpWindow>>()](const WorldKind* kind) {
        if (window->isNull() || (*window)->isHidden()) {
            delete *window; // It was closed a moment ago, and is only waiting to be deleted.
            *window = new HelpWindow(workspace);
        }
        (*window)->turnTo(kind);
    };
    workspace.addAction(InMenu::HelpPages,
                        {"help-keys", Workspace::tr("&Keys and mouse"), "keyboard", {Qt::Key_F1}},
                        [show] { show(nullptr); });
    workspace.addAction(
        InMenu::HelpPages,
        {"help-rules", Workspace::tr("&Rules of this world"), "book", {Qt::SHIFT | Qt::Key_F1}},
        [show, &workspace] { show(&io::worldKindNamed(workspace.session().kind().name)); });
    workspace.addAction(InMenu::HelpAbout, {"about", Workspace::tr("&About Cellarium")}, [&workspace] {
        const Machine& machine = workspace.session().machine();
        QMessageBox* box = plainMessageBox(
            &workspace, Workspace::tr("About Cellarium"),
            Workspace::tr("<h2>Cellarium %1</h2><p>A workbench for worlds that run on local rules.</p>"
                          "<p>Instruction set: %2<br>Threads: %3</p>"
                          "<p>Built with Qt %4.</p>")
                .arg(CELLARIUM_VERSION, qt(nameOf(machine.isa)), QString::number(machine.workers.count()),
                     qVersion()));
        box->setTextFormat(Qt::RichText);
        box->setIconPixmap(icon("cellarium").pixmap(QSize(64, 64), box->devicePixelRatio()));
        box->open();
    });
}

} // namespace cellarium::gui
