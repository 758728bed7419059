#pragma once

#include "world/world.hpp"

namespace cellarium {

/// The columns and rows of a slice; empty where the world has no edges.
inline std::optional<Box> edgesOfSlice(const Extent& extent, Projection slice) {
    if (!extent.edges || slice == Projection::Top) {
        return extent.edges;
    }
    return slice == Projection::Front ? Box{extent.edges->x, 0, extent.edges->width, extent.depth}
                                      : Box{extent.edges->y, 0, extent.edges->height, extent.depth};
}

} // namespace cellarium
