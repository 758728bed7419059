#pragma once

#include "gui/saving/autosave.hpp"
#include "gui/window/main_window.hpp"

#include <map>

namespace cellarium::gui {

/// Autosaves a window's worlds, and offers those that a crashed window has left. Make it before the window
/// starts, and let it die first: that is the orderly end, which removes the window's copies.
class Recovery : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Recovery)

public:
    /// Among the user's application data.
    static QString usualRoot();

    Recovery(MainWindow& window, const QString& root,
             std::chrono::milliseconds interval = std::chrono::seconds(5));
    ~Recovery() override;

    /// Asks about the worlds of the window that crashed last, if any has.
    void offer();

private:
    void watch(Session& session, std::chrono::milliseconds interval);
    void removeOldCopiesOf(const Session* session);

    MainWindow& window_;
    QString root_;
    std::shared_ptr<RecoveryFolder> own_;
    std::map<const Session*, std::unique_ptr<Autosave>> autosaves_;
    std::map<const WorldKind*, int> sessionCounts_;
    std::unique_ptr<RecoveryFolder> abandoned_;
    /// The names of their old copies, which stay until this window has its own.
    std::multimap<const Session*, QString> recovered_;
};

} // namespace cellarium::gui
