#pragma once

#include "gui/window/workspace.hpp"

class QStackedLayout;

namespace cellarium::gui {

/// Shows one Workspace at a time. The worlds left behind stay paused and intact, and it closes only when
/// the user has answered for the unsaved work of each.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(Machine machine = {});
    ~MainWindow() override;

    /// Opens the file, if one is named. Otherwise, or if that fails, it runs a new world of the kind shown
    /// last.
    void start(const QString& fileName = {});
    /// On its first showing, a kind gets a new world, which runs.
    void showWorld(const WorldKind& kind);
    /// Null before start().
    [[nodiscard]] Workspace* current() const;

Q_SIGNALS:
    /// For each kind, when it is first turned to. It has no world yet.
    void sessionAdded(Session* session);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Page {
        std::unique_ptr<Session> session;
        std::unique_ptr<Workspace> workspace; ///< After the session, so that it dies first.
        bool hasBegun = false;
        bool isMarkedUnsaved = false;
    };

    void addPage(const WorldKind& kind);
    Page& turnTo(const WorldKind& kind);
    void adopt(const std::shared_ptr<OpenedDocument>& opened);
    void setMemoryBudget(std::size_t bytes);
    void showSaveState();
    /// One with unsaved work, the shown one first; null if there is none.
    [[nodiscard]] const WorldKind* nextToAskAbout(const QList<const WorldKind*>& answered) const;
    void closeWithConsent(const QList<const WorldKind*>& answered);

    Machine machine_;
    QStackedLayout* stack_;
    std::map<const WorldKind*, Page> pages_;
    bool mayClose_ = false;
};

} // namespace cellarium::gui
