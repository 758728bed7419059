#include "gui/shell/session/viewpoint.hpp"

#include <algorithm>

namespace cellarium::gui {

std::size_t Viewpoint::addViewport() {
    request_.viewports.emplace_back();
    return request_.viewports.size() - 1;
}

void Viewpoint::setViewport(std::size_t index, const Viewport& viewport) {
    request_.viewports[index] = viewport;
    send_(request_);
}

void Viewpoint::setStyle(const PaintStyle& style) {
    request_.style = style;
    request_.viewName = kindOf(frame_.settings).views.at(style.view).name;
    send_(request_);
    styleChanged();
}

void Viewpoint::setFocus(const Position& focus) {
    if (const auto& edges = frame_.extent.edges; edges && kindOf(frame_.settings).dimensions == 3) {
        focus_ = {std::clamp(focus.x, edges->x, edges->right() - 1),
                  std::clamp(focus.y, edges->y, edges->bottom() - 1),
                  std::clamp<BigInt>(focus.z, 0, frame_.extent.depth - 1)};
        focusMoved();
    }
}

void Viewpoint::setHovered(const std::optional<Position>& cell) {
    if (cell != hovered_) {
        hovered_ = cell;
        moveProbe();
    }
}

void Viewpoint::setPinned(const std::optional<Position>& cell) {
    pinned_ = cell;
    moveProbe();
}

void Viewpoint::moveProbe() {
    // When the mouse leaves for a panel, the probe stays on the last cell, so that it can still be read.
    if (pinned_ || hovered_) {
        request_.probe = pinned_ ? pinned_ : hovered_;
        send_(request_);
    }
    probeMoved();
}

void Viewpoint::centreFocus() {
    const Box edges = frame_.extent.edges.value_or(Box{});
    setFocus({edges.x + edges.width / 2, edges.y + edges.height / 2, frame_.extent.depth / 2});
}

void Viewpoint::ensureProbe() {
    if (!request_.probe) {
        request_.probe = focus_;
        send_(request_);
    }
}

void Viewpoint::followKind(const WorldKind& before) {
    const WorldKind& kind = kindOf(frame_.settings);
    request_.style = runner::styleFor(kind, request_);
    request_.viewName = kind.views[request_.style.view].name;
    if (kind.dimensions != before.dimensions) {
        focus_ = {};
        hovered_ = pinned_ = request_.probe = std::nullopt;
    }
    send_(request_);
}

} // namespace cellarium::gui
