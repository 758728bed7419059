#include "gui/features/features.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"

#include <QActionGroup>
#include <QMenu>

namespace cellarium::gui {
namespace {

/// Brings back a workspace's panels and its layers and view, and notes them, with the settings of
/// the user's last own world, whenever it is hidden. A dark canvas is remembered for each theme apart, and
/// at first comes with the dark one.
class Remembering : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Remembering)

public:
    explicit Remembering(Workspace& workspace)
        : QObject(&workspace), workspace_(workspace), session_(workspace.session()) {
        workspace.panelsMenu().addSeparator();
        workspace.addAction(&workspace.panelsMenu(), {"restore-panels", tr("Put all &back")},
                            [&workspace, usual = workspace.saveState()] {
                                workspace.restoreState(usual);
                                workspace.setDocksHaveSizes(false);
                            });
        restore();
        QObject::connect(&session_, &Session::settingsChanged, this, [this] {
            if (session_.hasWorld() && session_.frame().origin->title.empty()) {
                ownSettings_ = session_.frame().settings;
            }
        });
        QObject::connect(&workspace, &Workspace::aboutToHide, this, [this] { note(); });
        workspace.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*workspace*/, QEvent* event) override {
        if (event->type() == QEvent::StyleChange && inDarkTheme_ != themeIsDark()) {
            if (workspace_.isVisible()) {
                note();
            }
            inDarkTheme_ = !inDarkTheme_;
            for (QAction* action : switches()) {
                if (followsTheme(*action)) {
                    restoreSwitch(*action);
                }
            }
        }
        return false;
    }

private:
    static bool followsTheme(const QAction& action) { return action.objectName() == "layer-dark"; }

    [[nodiscard]] QString keyOf(const QAction& action) const {
        return key(action.objectName() + (followsTheme(action) && inDarkTheme_ ? "-in-dark-theme" : ""));
    }

    [[nodiscard]] QString key(const QString& name) const {
        return qt(session_.kind().name) + "-view/" + name;
    }

    [[nodiscard]] QList<QAction*> switches() const {
        return workspace_.at(InMenu::ViewLayers).actions() + workspace_.at(InMenu::ViewColours).actions();
    }

    void restore() {
        workspace_.setDocksHaveSizes(workspace_.restoreState(Preferences().layout(key("panels"))));
        for (QAction* action : switches()) {
            restoreSwitch(*action);
        }
    }

    void restoreSwitch(QAction& action) const {
        const bool on =
            Preferences().isOn(keyOf(action), followsTheme(action) ? inDarkTheme_ : action.isChecked());
        if (on != action.isChecked() && (on || action.actionGroup() == nullptr)) {
            action.trigger();
        }
    }

    void note() const {
        if (!session_.hasWorld()) { // It was only passed through.
            return;
        }
        Preferences preferences;
        preferences.setLayout(key("panels"),
                              workspace_.docksHaveSizes() ? workspace_.saveState() : QByteArray());
        for (const QAction* action : switches()) {
            preferences.setOn(keyOf(*action), action->isChecked());
        }
        if (ownSettings_) {
            preferences.setWorldSettings(*ownSettings_);
        }
    }

    Workspace& workspace_;
    Session& session_;
    bool inDarkTheme_ = themeIsDark();
    std::optional<Settings> ownSettings_; ///< Those of a file or a scenario are not the user's choice.
};

} // namespace

void addRemembering(Workspace& workspace) {
    new Remembering(workspace);
}

} // namespace cellarium::gui
