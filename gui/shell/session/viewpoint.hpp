#pragma once

#include "runner/frame.hpp"

#include <QObject>
#include <functional>

namespace cellarium::gui {

/// What is being looked at in one open world: the pictures, their style and the probe. Each change is sent to
/// the runner as a FrameRequest, so it shows in a later frame; Frame::request says what that frame answers.
class Viewpoint : public QObject {
    Q_OBJECT

public:
    using Sender = std::function<void(const runner::FrameRequest&)>;

    /// `frame` is always the latest, and outlives this.
    Viewpoint(const runner::Frame& frame, Sender send) : frame_(frame), send_(std::move(send)) {}

    /// Reserves a place in the frames' pictures.
    std::size_t addViewport();
    void setViewport(std::size_t index, const Viewport& viewport);

    [[nodiscard]] const PaintStyle& style() const { return request_.style; }
    void setStyle(const PaintStyle& style);

    /// The cell that the slices of a world in three dimensions pass through. It is kept within the edges.
    [[nodiscard]] const Position& focus() const { return focus_; }
    void setFocus(const Position& focus);
    void centreFocus();

    /// The probe reads the pinned cell, or else the one under the mouse.
    [[nodiscard]] const std::optional<Position>& hovered() const { return hovered_; }
    [[nodiscard]] const std::optional<Position>& pinned() const { return pinned_; }
    void setHovered(const std::optional<Position>& cell);
    void setPinned(const std::optional<Position>& cell);
    /// Puts the probe on the focus, unless it has a cell already.
    void ensureProbe();

    /// The frame's kind has taken the place of another. The view stays, by its name. It sends no signal.
    void followKind(const WorldKind& before);

Q_SIGNALS:
    void styleChanged();
    void focusMoved();
    void probeMoved();

private:
    void moveProbe();

    const runner::Frame& frame_;
    Sender send_;
    runner::FrameRequest request_;
    Position focus_;
    std::optional<Position> hovered_;
    std::optional<Position> pinned_;
};

} // namespace cellarium::gui
