#include "gui/scripts/scripts_menu.hpp"

#include "gui/scripts/console_panel.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/shared_panel.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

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
    explicit ScriptsMenu(Workspace& workspace)
        : QObject(&workspace), workspace_(workspace), console_(workspace.ofWindow<Console>()) {
        addConsole();
        workspace.addAction(InMenu::Scripts, {"run-script", tr("&Run script…")}, [this] {
            askFileToOpen(&workspace_, tr("Run script"), {{tr("Python scripts").toStdString(), {".py"}}},
                          [this](const QString& file) { run(file); });
        });
        addRunAgain();
        workspace.addAction(InMenu::Scripts, {"scripts-folder", tr("Show my scripts &folder")}, [this] {
            QDir().mkpath(usersScriptFolder());
            workspace_.session().messages().say(
                Notice::Result,
                tr("Python files in %1 appear in the Scripts menu.").arg(usersScriptFolder()));
            QDesktopServices::openUrl(QUrl::fromLocalFile(usersScriptFolder()));
        });
        connect(&workspace.at(InMenu::Scripts).menu(), &QMenu::aboutToShow, this, [this] {
            listScripts();
            console_.script().prepare();
        });
    }

private:
    void addConsole() {
        auto* holder = new SharedPanelPlace<ConsolePanel>(workspace_);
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
        connect(&console_, &Console::wrote, dock, [this, dock] {
            if (workspace_.isVisible() && dock->isHidden()) {
                reveal(*dock);
            }
        });
        for (PythonProcess* process : {&console_.typed(), &console_.script()}) {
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

    void addRunAgain() {
        QAction* again =
            workspace_.addAction(InMenu::Scripts, {"run-script-again", tr("Run &again"), {}, {Qt::Key_F9}},
                                 [this] { run(console_.lastScript()); });
        const auto follow = [this, again] {
            again->setEnabled(!console_.lastScript().isEmpty());
            if (again->isEnabled()) {
                again->setText(tr("Run “%1” &again")
                                   .arg(literalLabel(titleOfScript(console_.lastScript()).toStdString())));
            }
        };
        connect(&console_.script(), &PythonProcess::busyChanged, again, follow);
        follow();
    }

    void run(const QString& file) { console_.runScript(file, titleOfScript(file)); }

    Workspace& workspace_;
    Console& console_;
    QList<QAction*> listed_;
};

} // namespace

void addScripts(Workspace& workspace) {
    new ScriptsMenu(workspace);
}

} // namespace cellarium::gui
