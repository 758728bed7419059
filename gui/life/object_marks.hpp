#pragma once

#include "gui/window/workspace.hpp"

namespace cellarium::gui {

/// Lights up all objects of one kind on the canvas, and finds them again whenever the world has changed and
/// stands still.
class ObjectMarks : public QObject {
    Q_OBJECT

public:
    explicit ObjectMarks(Workspace& workspace);

    /// By its apgcode. An empty one takes the marks away.
    void mark(std::string code);

Q_SIGNALS:
    /// Empty while they are not known.
    void counted(std::optional<std::size_t> count);

private:
    void update();
    void show(std::optional<std::vector<Box>> boxes);

    Workspace& workspace_;
    std::string code_;
    std::optional<runner::Version> searched_; ///< The state that was last asked about.
    std::vector<Box> boxes_;
};

} // namespace cellarium::gui
