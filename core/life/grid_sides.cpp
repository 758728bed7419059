#include "life/grid_sides.hpp"

namespace cellarium::life {

std::vector<Side> sidesOf(const Grid& grid) {
    if (grid.topology == Topology::Open) {
        return {};
    }
    const Rect all = grid.limits();
    const bool closed = grid.topology == Topology::Closed;
    const bool sphere = grid.topology == Topology::Sphere;
    const Side top{{all.x, all.y}, {all.right(), all.y}, closed ? 0 : 1};
    Side bottom{{all.x, all.bottom()}, {all.right(), all.bottom()}, closed ? 0 : sphere ? 2 : 1};
    const Side left{{all.x, all.y}, {all.x, all.bottom()}, closed ? 0 : sphere ? 1 : 2};
    Side right{{all.right(), all.y}, {all.right(), all.bottom()}, closed ? 0 : 2};
    const auto join = [&](Side& side, Twist twist, std::int64_t shift) {
        const bool reversed =
            grid.topology == Topology::Cross || (grid.topology == Topology::Klein && grid.twist == twist);
        side.shift = reversed ? shift : -shift;
        if (reversed) {
            std::swap(side.from, side.to);
        }
    };
    join(bottom, Twist::TopAndBottom, grid.shift.x);
    join(right, Twist::LeftAndRight, grid.shift.y);
    if (grid.endless == Endless::Neither) {
        return {top, bottom, left, right};
    }
    return grid.endless == Endless::Width ? std::vector{top, bottom} : std::vector{left, right};
}

} // namespace cellarium::life
