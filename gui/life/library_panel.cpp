#include "gui/life/library_list.hpp"
#include "gui/life/paste_tool.hpp"
#include "gui/life/workbench.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/shell/shared_panel.hpp"
#include "gui/support/background_work.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/life_settings.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace cellarium::gui {
namespace {

class LibraryPanel;

/// What one tab has of the library: its actions in the File menu, and a place for the panel.
class LibraryDock : public SharedPanelPlace<LibraryPanel> {
    Q_DECLARE_TR_FUNCTIONS(LibraryDock)

public:
    LibraryDock(Workspace& owner, PasteTool& pasteTool);

    [[nodiscard]] QSize sizeHint() const override { return {fontMetrics().horizontalAdvance('0') * 28, 500}; }
    void revealDock() { reveal(dynamic_cast<QDockWidget&>(*parentWidget())); }

    Workspace& workspace;
    PasteTool& paste;
    QAction* open = nullptr;
    QAction* stamp = nullptr;
    QList<QAction*> folderActions; ///< The first chooses one, and the others need one.

private:
    void addMenu();
    void panelArrived() override;
};

/// The built-in patterns and those of the user's folder, to search, open and stamp.
class LibraryPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LibraryPanel)

public:
    explicit LibraryPanel(QWidget& window);

    /// Call it after a move to another tab, and when that tab's settings have changed.
    void followTab();
    void focusSearch();
    void openCurrent();
    void stampCurrent();
    void chooseFolder();
    /// Remembers it, and lists it as it is read. Empty for none.
    void useFolder(const QString& folder);
    void readFolder();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    /// It works for the one that it lies in.
    [[nodiscard]] LibraryDock& tab() const { return static_cast<LibraryDock&>(*parentWidget()); }
    void layOut();
    void showCurrent();
    void say(const QString& text, bool problem = false);

    QLineEdit* search_ = new QLineEdit;
    LibraryList* list_ = new LibraryList;
    QLabel* folderNote_ = noteLabel();
    QPlainTextEdit* description_ = new ReadOnlyText;
    QPushButton* stamp_ = new QPushButton(tr("Stamp"));
    QPushButton* open_ = new QPushButton(tr("Open"));
    QMenu* folderMenu_ = new QMenu(this);

    QString folder_ = Preferences().libraryFolder();
    /// Where the folder's patterns find their rules. Empty until there is a world to say so.
    std::optional<std::string> ruleFolder_;
    BackgroundWork reading_;
};

LibraryDock::LibraryDock(Workspace& owner, PasteTool& pasteTool)
    : SharedPanelPlace(owner), workspace(owner), paste(pasteTool) {
    addMenu();
    connect(&workspace.session(), &Session::settingsChanged, this, [this] {
        if (hasPanel()) {
            panel().followTab();
        }
    });
    workspace.onDrop([this](const QMimeData& mime, const std::optional<Position>& cell) {
        const std::optional<PatternSource> source = LibraryList::dragged(mime);
        if (source && cell) {
            paste.paste(*source, cell);
        }
        return source.has_value();
    });
}

void LibraryDock::addMenu() {
    QMenu* menu = workspace.at(InMenu::FileExamples).addMenu(tr("Li&brary"));
    workspace.addAction(menu, {"library-search", tr("&Find a pattern"), "book", {QKeySequence::Find}},
                        [this] {
                            revealDock();
                            panel().focusSearch();
                        });
    stamp = workspace.addAction(menu,
                                {"library-stamp",
                                 tr("&Stamp the chosen pattern"),
                                 {},
                                 {Qt::CTRL | Qt::Key_L},
                                 Reach::Window,
                                 tr("Adds it to this world, where you click.")},
                                [this] { panel().stampCurrent(); });
    open = workspace.addAction(menu,
                               {.name = "library-open",
                                .text = tr("&Open the chosen pattern"),
                                .help = tr("As a world of its own.")},
                               [this] { panel().openCurrent(); });
    menu->addSeparator();
    folderActions = {workspace.addAction(menu, {"library-folder", tr("&Choose your own folder…")},
                                         [this] { panel().chooseFolder(); }),
                     workspace.addAction(menu, {"library-reload", tr("&Read the folder again")},
                                         [this] { panel().readFolder(); }),
                     workspace.addAction(menu, {"library-forget", tr("For&get the folder")},
                                         [this] { panel().useFolder({}); })};
}

void LibraryDock::panelArrived() {
    panel().followTab();
}

LibraryPanel::LibraryPanel(QWidget& window) : QWidget(&window) {
    layOut();
    for (LibraryEntry& entry : builtInPatterns()) {
        list_->add(std::move(entry));
    }
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        list_->search(text);
        showCurrent();
    });
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] { showCurrent(); });
    connect(list_, &QTreeWidget::itemDoubleClicked, open_, &QPushButton::click);
    connect(open_, &QPushButton::clicked, this, [this] { openCurrent(); });
    connect(stamp_, &QPushButton::clicked, this, [this] { stampCurrent(); });
    search_->installEventFilter(this);
    list_->installEventFilter(this);
    say({});
}

void LibraryPanel::followTab() {
    if (folderMenu_->actions() != tab().folderActions) {
        folderMenu_->clear();
        folderMenu_->addActions(tab().folderActions);
    }
    stamp_->setToolTip(tab().stamp->toolTip());
    open_->setToolTip(tab().open->toolTip());
    if (const Session& session = tab().workspace.session(); session.hasWorld()) {
        const std::string rules = session.frame().settings[life::keys::ruleFolder];
        if (std::exchange(ruleFolder_, rules) != rules && !folder_.isEmpty()) {
            readFolder();
        }
    }
    showCurrent();
}

void LibraryPanel::focusSearch() {
    activateWindow();
    search_->setFocus();
    search_->selectAll();
}

void LibraryPanel::layOut() {
    nameControl(*search_, "library-words", tr("Search the library"));
    search_->setPlaceholderText(tr("Search"));
    search_->setToolTip(tr("Words from a name or description, such as gun, c/2 or period 3  (Ctrl+F)"));
    search_->addAction(icon("search"), QLineEdit::LeadingPosition);
    auto* folderButton = new QToolButton;
    folderButton->setIcon(icon("open"));
    folderButton->setIconSize({20, 20});
    folderButton->setToolTip(tr("Your own folder of patterns"));
    folderButton->setAccessibleName(folderButton->toolTip());
    popUpOnClick(*folderButton, *folderMenu_);

    folderNote_->setObjectName("library-note");
    folderNote_->setSizePolicy(QSizePolicy::Ignored,
                               QSizePolicy::Preferred); // A path must not widen the dock.
    nameControl(*list_, "library-list", tr("Patterns"));
    nameControl(*description_, "library-description", tr("Description"));
    description_->setFont(smaller(font()));
    description_->setFixedHeight(description_->fontMetrics().lineSpacing() * 4 + 16);

    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    top->addWidget(folderButton);
    auto* buttons = new QHBoxLayout;
    stamp_->setObjectName("library-stamp-button");
    open_->setObjectName("library-open-button");
    buttons->addWidget(stamp_);
    buttons->addWidget(open_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 6);
    column->addLayout(top);
    column->addWidget(folderNote_);
    column->addWidget(list_, 1);
    column->addWidget(description_);
    column->addLayout(buttons);
}

bool LibraryPanel::eventFilter(QObject* receiver, QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        stamp_->click();
    } else if (key == Qt::Key_Escape) {
        search_->clear();
        tab().workspace.view().setFocus();
    } else if (receiver == search_ && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        QCoreApplication::sendEvent(list_, event);
    } else {
        return false;
    }
    return true;
}

void LibraryPanel::showCurrent() {
    const LibraryEntry* entry = list_->currentEntry();
    const bool isUsable = entry != nullptr && !entry->unreadable;
    for (const auto& [action, button] : {std::pair{tab().open, open_}, {tab().stamp, stamp_}}) {
        action->setEnabled(isUsable);
        button->setEnabled(isUsable);
    }
    for (QAction* action : tab().folderActions.mid(1)) {
        action->setEnabled(!folder_.isEmpty());
    }
    description_->setPlainText(entry != nullptr ? entry->description : QString());
    description_->setPlaceholderText(entry != nullptr ? tr("This file has no description.")
                                     : search_->text().trimmed().isEmpty()
                                         ? tr("Drag a pattern onto the canvas, or double-click to open it.")
                                         : tr("No pattern has all of these words."));
    description_->viewport()->update(); // Qt repaints only the first line of a new hint.
}

void LibraryPanel::openCurrent() {
    const PatternSource& source = list_->currentEntry()->source;
    if (source.isBuiltIn()) {
        openText(tab().workspace, source.builtInText(), source.title);
    } else {
        openFile(tab().workspace, source.fileName);
    }
}

void LibraryPanel::stampCurrent() {
    tab().paste.paste(list_->currentEntry()->source);
}

void LibraryPanel::chooseFolder() {
    askFolder(&tab().workspace, tr("Your own folder of patterns"), folder_, [this](const QString& folder) {
        useFolder(QDir::cleanPath(folder));
        tab().revealDock();
    });
}

void LibraryPanel::useFolder(const QString& folder) {
    folder_ = folder;
    Preferences().setLibraryFolder(folder);
    readFolder();
    list_->scrollToTop();
}

void LibraryPanel::readFolder() {
    reading_.cancel();
    list_->removeUsersEntries();
    showCurrent();
    if (const QFileInfo folder(folder_); !folder.isDir() || !folder.isReadable()) {
        say(folder_.isEmpty() ? QString() : tr("Your folder is missing or cannot be read: %1").arg(folder_),
            true);
        return;
    }
    say(tr("Reading your folder…"));
    life::RuleSources rules;
    if (ruleFolder_ && !ruleFolder_->empty()) {
        rules.folders.emplace_back(*ruleFolder_);
    }
    reading_.start([this, rules, folder = folder_](Progress& progress, const BackgroundWork::Post& post) {
        QString report;
        bool problem = true;
        try {
            int files = 0;
            int unreadable = 0;
            const bool complete = readPatternFolder(folder, rules, progress, [&](const LibraryEntry& entry) {
                ++files;
                unreadable += int{entry.unreadable};
                post([this, entry] { list_->add(entry); });
            });
            const QString count = shortText(BigInt(files));
            report = !complete    ? tr("Only %1 of your folder's pattern files are listed.").arg(count)
                     : files == 1 ? tr("Your folder has 1 pattern file.")
                                  : tr("Your folder has %1 pattern files.").arg(count);
            if (unreadable > 0) {
                report += ' ' + tr("%1 cannot be read.").arg(shortText(BigInt(unreadable)));
            }
            problem = !complete;
        } catch (const std::exception& error) {
            report = qt(error.what());
        }
        post([this, report, problem] { say(report, problem); });
    });
}

void LibraryPanel::say(const QString& text, bool problem) {
    folderNote_->setText(text);
    folderNote_->setToolTip(plainTooltip(folder_));
    folderNote_->setVisible(!text.isEmpty());
    showAsProblem(*folderNote_, problem);
}

} // namespace

void addLibrary(Workspace& workspace, PasteTool& paste) {
    auto* content = new LibraryDock(workspace, paste);
    // A narrow window has room for one column of panels only.
    const bool isNarrow = workspace.width() < 7 * content->sizeHint().width();
    workspace.foldProbeFor(workspace.addDock("library", Workspace::tr("Library"), content,
                                             isNarrow ? DockPlace::Lower : DockPlace::Left));
}

} // namespace cellarium::gui
