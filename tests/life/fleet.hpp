#pragma once

#include "life/life_support.hpp"

namespace cellarium::life {

/// Lays out ships, and mirrors or turns them all together.
class Fleet {
public:
    enum class Heading { DownRight, UpLeft, Right, Left, Nowhere };

    /// One of the square's eight symmetries, from 0.
    explicit Fleet(int symmetry) : symmetry_(symmetry) {}

    /// A glider, a lightweight spaceship or a block.
    void add(Heading heading, Point place) {
        const bool isGlider = heading == Heading::DownRight || heading == Heading::UpLeft;
        const int sign = heading == Heading::UpLeft || heading == Heading::Left ? -1 : 1;
        if (heading == Heading::Nowhere) {
            draw({"OO", "OO"}, place, sign);
        } else if (isGlider) {
            draw({".O.", "..O", "OOO"}, place, sign);
        } else {
            draw({"O..O.", "....O", "O...O", ".OOOO"}, place, sign);
        }
    }

    void draw(std::initializer_list<std::string_view> rows, Point place, int sign = 1) {
        for (int y = 0; const std::string_view row : rows) {
            for (auto x = row.find('O'); x != std::string_view::npos; x = row.find('O', x + 1)) {
                Point cell = place + Point{sign * static_cast<int>(x), sign * y};
                cell = {(symmetry_ & 1) != 0 ? -cell.x : cell.x, (symmetry_ & 2) != 0 ? -cell.y : cell.y};
                cells_.addRun((symmetry_ & 4) != 0 ? Point{cell.y, cell.x} : cell, 1);
            }
            ++y;
        }
    }

    Shape shape() && { return Shape(std::move(cells_)); }

private:
    int symmetry_;
    BlockMap cells_{{}};
};

/// The checksum after so many generations, in calls too short for the tiles to take any ship out.
inline std::uint64_t checksumCellByCell(const Shape& cells, int generations, const char* rule = "B3/S23") {
    LifeWorld world = worldOf(cells, {{"topology", "open"}, {"rule", rule}});
    for (; generations > 0; generations -= 124) {
        run(world, std::min(generations, 124));
    }
    return world.checksum();
}

} // namespace cellarium::life
