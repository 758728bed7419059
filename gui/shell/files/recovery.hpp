#pragma once

#include "gui/shell/files/autosave.hpp"
#include "gui/shell/main_window.hpp"

#include <map>

namespace cellarium::gui {

/// Autosaves a window's work, and offers what crashed windows have left. Make it before the window
/// starts, and let it die first: that is the orderly end, which removes the window's copies.
class Recovery : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Recovery)

public:
    /// Among the user's application data.
    static QString usualRoot();

    Recovery(MainWindow& window, const QString& root,
             std::chrono::milliseconds interval = std::chrono::seconds(5));
    ~Recovery() override;

    /// Asks about the work of all windows that have crashed, if any have.
    void offer();

private:
    struct Autosaves {
        std::unique_ptr<Autosave> world;
        std::unique_ptr<Autosave> otherWork; ///< May be null.
    };

    void watch(Workspace& workspace, std::chrono::milliseconds interval);
    void recover(const std::vector<RecoveryFolder::Copy>& copies);

    MainWindow& window_;
    QString root_;
    std::shared_ptr<RecoveryFolder> own_;
    std::map<const Session*, Autosaves> autosaves_;
    std::map<std::string, int> sessionCounts_; ///< By the name of their kind.
    std::vector<std::unique_ptr<RecoveryFolder>> abandoned_;
};

} // namespace cellarium::gui
