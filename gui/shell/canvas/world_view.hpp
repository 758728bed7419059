#pragma once

#include "gui/shell/canvas/canvas.hpp"

namespace cellarium::gui {

class VolumeView;

/// The middle of the window: one canvas, or for a world in three dimensions, three linked slices and the
/// volume.
class WorldView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WorldView)

public:
    explicit WorldView(Session& session);

    /// Those that are shown. The first is the view from the top.
    [[nodiscard]] std::span<Canvas* const> canvases() const {
        return std::span(canvases_).first(isDeep() ? canvases_.size() : 1);
    }
    /// With those that a flat world hides until it gains depth.
    [[nodiscard]] const std::vector<Canvas*>& allCanvases() const { return canvases_; }
    /// The one that last had the keyboard, or else the first.
    [[nodiscard]] Canvas& currentCanvas() const;
    /// Null in a flat world.
    [[nodiscard]] VolumeView* volume() const { return isDeep() ? volume_ : nullptr; }

    /// For land only.
    void setTilted(bool tilted);
    /// Null unless the land is tilted.
    [[nodiscard]] VolumeView* tilted() const;

    /// Hands the keyboard from one slice to the next, and then to the volume. False if none of them has it,
    /// or the last.
    bool focusNextPicture() const;
    /// Moves the current canvas's slice along the axis that it looks down.
    void moveSlice(int cells);

private:
    [[nodiscard]] bool isDeep() const { return session_.kind().dimensions == 3; }
    QWidget* slicePane(Projection projection, const QString& title);

    Session& session_;
    std::vector<Canvas*> canvases_;
    VolumeView* volume_ = nullptr;
    VolumeView* tilted_ = nullptr;
};

} // namespace cellarium::gui
