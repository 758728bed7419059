#pragma once

#include "gui/shell/workspace.hpp"

class QLocalServer;

namespace cellarium::gui {

/// Where the user's own processes reach one window: a local socket, named after the process, in a folder that
/// only the user can enter. Each peer's user is checked as well. The socket's time of modification is when
/// the window was last active, by which `cellarium.window()` chooses among several.
class ScriptServer : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ScriptServer)

public:
    /// A world of which a copy has been made.
    struct Source {
        QPointer<Workspace> workspace; ///< Null once its tab is closed.
        std::weak_ptr<const runner::Origin> origin;
    };

    explicit ScriptServer(QWidget& window);

    [[nodiscard]] const QString& path() const { return path_; }
    /// Why it does not listen; empty if it does.
    [[nodiscard]] const QString& problem() const { return problem_; }

    /// Null before the window has started.
    [[nodiscard]] Workspace* inSight() const;
    /// The number by which a script names it later.
    qint64 numberOf(const Source& source);
    [[nodiscard]] Source sourceAt(qint64 number) const { return sources_.value(number); }

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void accept();

    QWidget& window_;
    QLocalServer* server_;
    QString path_;
    QString problem_;
    QList<Source> sources_;
};

} // namespace cellarium::gui
