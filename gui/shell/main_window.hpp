#pragma once

#include "gui/shell/workspace.hpp"

#include <list>

class QStackedLayout;

namespace cellarium::gui {

/// Shows one Workspace at a time: each open world has one. The worlds left behind stay paused and intact, and
/// none is closed until the user has answered for its unsaved work.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// Gives an empty workspace its features.
    using Installer = void (*)(Workspace&);

    explicit MainWindow(Installer install, Machine machine = {});
    ~MainWindow() override;

    /// Opens the file, if one is named. Otherwise, or if that fails, it runs a new world of the kind shown
    /// last.
    void start(const QString& fileName = {});
    /// The one of that kind that was shown last. On its first showing, a kind gets a new world, which runs.
    void showWorld(const WorldKind& kind);
    /// Null before start().
    [[nodiscard]] Workspace* current() const;

Q_SIGNALS:
    /// It has its features, but no world yet.
    void workspaceAdded(Workspace* workspace);
    void sessionEnding(Session* session);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Page {
        std::unique_ptr<Session> session;
        std::unique_ptr<Workspace> workspace; ///< After the session, so that it dies first.
        bool hasBegun = false;
    };

    Page& addPage(const WorldKind& kind);
    Page& pageOf(const WorldKind& kind);
    Page& turnTo(Page& page);
    [[nodiscard]] Page& pageOf(const Session* session);
    void closePage(Page& page);
    void showInItsWorkspace(const std::shared_ptr<OpenedDocument>& opened);
    void setMemoryBudget(std::size_t bytes);
    void showOpenWorlds();
    void closeWithConsent(const QList<const Session*>& answered);

    Installer install_;
    Machine machine_;
    QStackedLayout* stack_;
    std::list<Page> pages_;
    std::map<std::string, Page*> lastShown_; ///< By the name of their kind.
    bool mayClose_ = false;
};

} // namespace cellarium::gui
