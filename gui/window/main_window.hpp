#pragma once

#include "gui/window/workspace.hpp"

class QStackedLayout;

namespace cellarium::gui {

/// Shows one Workspace at a time. The worlds left behind stay paused and intact.
class MainWindow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MainWindow)

public:
    explicit MainWindow(Machine machine = {});
    ~MainWindow() override;

    /// Opens the file, if one is named. Otherwise, or if that fails, it runs a new world of the first kind.
    void start(const QString& fileName = {});
    /// On its first showing, a kind gets a new world, which runs.
    void showWorld(const WorldKind& kind);
    /// Null before start().
    [[nodiscard]] Workspace* current() const;

private:
    struct Page {
        std::unique_ptr<Session> session;
        std::unique_ptr<Workspace> workspace; ///< After the session, so that it dies first.
        bool hasBegun = false;
    };

    Page& turnTo(const WorldKind& kind);
    void adopt(const std::shared_ptr<OpenedDocument>& opened);
    void updateTitle();

    Machine machine_;
    QStackedLayout* stack_;
    std::map<const WorldKind*, Page> pages_;
};

} // namespace cellarium::gui
