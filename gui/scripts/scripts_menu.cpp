#include "gui/scripts/scripts_menu.hpp"

#include "gui/scripts/console_panel.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QDockWidget>
#include <QMenu>
#include <QStandardPaths>
#include <QUrl>

namespace cellarium::gui {
namespace {

QString usersScriptFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/scripts";
}

/// "Flood fill" for flood_fill.py.
QString titleOfScript(const QString& file) {
    return capitalised(QFileInfo(file).completeBaseName().replace('_', ' '));
}

/// A file whose name begins with _ is a module for the others.
QStringList scriptsIn(const QDir& folder) {
    QStringList files = folder.entryList({"[!_]*.py"}, QDir::Files, QDir::Name | QDir::IgnoreCase);
    for (QString& file : files) {
        file = folder.filePath(file);
    }
    return files;
}

class ScriptsMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ScriptsMenu)

public:
    explicit ScriptsMenu(Workspace& workspace) : QObject(&workspace), workspace_(workspace) {
        addConsole();
        workspace.addAction(InMenu::Scripts, {"run-script", tr("&Run script…")}, [this] {
            askFileToOpen(&workspace_, tr("Run script"), {{tr("Python scripts").toStdString(), {".py"}}},
                          [this](const QString& file) { run(file); });
        });
        again_ =
            workspace.addAction(InMenu::Scripts, {"run-script-again", tr("Run &again"), {}, {Qt::Key_F9}},
                                [this] { run(lastFile_); });
        again_->setEnabled(false);
        workspace.addAction(InMenu::Scripts, {"scripts-folder", tr("Show my scripts &folder")}, [this] {
            QDir().mkpath(usersScriptFolder());
            workspace_.session().messages().say(
                Notice::Result,
                tr("Python files in %1 appear in the Scripts menu.").arg(usersScriptFolder()));
            QDesktopServices::openUrl(QUrl::fromLocalFile(usersScriptFolder()));
        });
        connect(&workspace.at(InMenu::Scripts).menu(), &QMenu::aboutToShow, this, [this] {
            listScripts();
            console().script().prepare();
        });
    }

private:
    /// The workspace gets its window only after its features.
    [[nodiscard]] Console& console() const { return Console::of(workspace_); }

    /// The window has one panel, which moves to the dock of the tab in sight.
    void addConsole() {
        auto* holder = new QWidget;
        (new QVBoxLayout(holder))->setContentsMargins({});
        QDockWidget* dock = workspace_.addDock("console", tr("Python console"), holder, DockPlace::Bottom);
        dock->hide();
        workspace_.addAction(InMenu::Scripts, {"show-console", tr("Python &console"), {}, {Qt::Key_F8}},
                             [this, dock, holder] {
                                 if (holder->hasFocus()) {
                                     dock->hide();
                                     workspace_.setFocus();
                                 } else {
                                     reveal(*dock);
                                     holder->setFocus();
                                 }
                             });
        connect(&workspace_, &Workspace::openWorldsChanged, this, [this, holder] {
            if (holder->layout()->count() == 0) {
                QWidget* panel = consolePanelOf(workspace_);
                holder->layout()->addWidget(panel);
                holder->setFocusProxy(panel);
            }
        });
        connect(
            &workspace_, &Workspace::openWorldsChanged, this, [this, dock] { followConsole(dock); },
            Qt::SingleShotConnection);
    }

    void followConsole(QDockWidget* dock) {
        connect(&console(), &Console::wrote, dock, [this, dock] {
            if (workspace_.isVisible() && dock->isHidden()) {
                reveal(*dock);
            }
        });
        for (PythonProcess* process : {&console().typed(), &console().script()}) {
            const auto showWork = [this, process] { workspace_.session().addOutsideWork(process->work()); };
            connect(process, &PythonProcess::busyChanged, this, showWork);
            showWork();
        }
    }

    /// Ours, and then the user's. Those in a folder named after a kind of world are for that alone.
    void listScripts() {
        qDeleteAll(std::exchange(listed_, {}));
        for (const QString& folder : {QString(":/scripts"), usersScriptFolder()}) {
            const QStringList files =
                scriptsIn(folder + '/' + qt(workspace_.session().kind().name)) + scriptsIn(folder);
            if (!files.empty()) {
                listed_.emplace_back(new QAction(this))->setSeparator(true);
            }
            for (const QString& file : files) {
                listed_ << new QAction(literalLabel(titleOfScript(file).toStdString()), this);
                listed_.back()->setObjectName(QFileInfo(file).fileName());
                connect(listed_.back(), &QAction::triggered, this, [this, file] { run(file); });
            }
        }
        workspace_.at(InMenu::Scripts).add(listed_);
    }

    void run(const QString& file) {
        lastFile_ = file;
        again_->setText(tr("Run “%1” &again").arg(literalLabel(titleOfScript(file).toStdString())));
        again_->setEnabled(true);
        console().runScript(file, titleOfScript(file));
    }

    Workspace& workspace_;
    QAction* again_ = nullptr;
    QList<QAction*> listed_;
    QString lastFile_;
};

} // namespace

void addScripts(Workspace& workspace) {
    new ScriptsMenu(workspace);
}

} // namespace cellarium::gui
