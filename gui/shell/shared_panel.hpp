#pragma once

#include "gui/shell/workspace.hpp"

#include <QBoxLayout>

namespace cellarium::gui {

/// One tab's place for a panel that all tabs share, to be put into a dock. The panel is the window's one
/// object of its type (see Workspace::ofWindow), and moves in whenever the tab is turned to.
template <class Panel>
class SharedPanelPlace : public QWidget {
public:
    explicit SharedPanelPlace(Workspace& workspace) {
        (new QVBoxLayout(this))->setContentsMargins({});
        connect(&workspace, &Workspace::openWorldsChanged, this, [this, &workspace] {
            if (!hasPanel()) {
                panel_ = &workspace.ofWindow<Panel>();
                layout()->addWidget(panel_);
                setFocusProxy(panel_);
                panelArrived();
            }
        });
    }

protected:
    [[nodiscard]] bool hasPanel() const { return layout()->count() > 0; }
    /// There is one before the tab can be used.
    [[nodiscard]] Panel& panel() const { return *panel_; }
    virtual void panelArrived() {}

private:
    Panel* panel_ = nullptr;
};

} // namespace cellarium::gui
