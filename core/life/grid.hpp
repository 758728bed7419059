#pragma once

#include "base/geometry.hpp"

namespace cellarium::life {

enum class Topology { Closed, Wrap, Open };

/// The space that cells live in. Coordinates follow Golly: the grid is centred on (0, 0).
struct Grid {
    static constexpr std::int64_t maximumSide = 1'000'000;

    Topology topology = Topology::Open;
    std::int64_t width = 100; ///< In Open, the size matters only to a random fill.
    std::int64_t height = 100;

    bool operator==(const Grid&) const = default;

    [[nodiscard]] Rect area() const { return {-(width / 2), -(height / 2), width, height}; }
    [[nodiscard]] std::optional<Box> edges() const {
        return topology == Topology::Open ? std::nullopt : std::optional(toBox(area()));
    }
};

} // namespace cellarium::life
