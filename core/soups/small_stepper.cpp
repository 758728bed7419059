#include "soups/small_stepper.hpp"

namespace cellarium::soups {

std::optional<CellList> SmallStepper::advanced(const CellList& cells, std::int64_t generations) {
    const Rect bounds = life::boundsOf(cells);
    const Rect placed{(stripWidth * stripCount - bounds.width) / 2, (fieldRows - bounds.height) / 2,
                      bounds.width, bounds.height};
    if (!Field::room.contains(placed)) {
        return std::nullopt;
    }
    const Point offset{placed.x - bounds.x, placed.y - bounds.y};
    field_.clear();
    field_.add(cells, offset, placed);
    for (std::int64_t step = 0; step < generations / generationsPerStep && !field_.sleeps(); ++step) {
        if (field_.hasCellsOutsideRoom()) {
            return std::nullopt;
        }
        fields_.step();
    }
    CellList after = life::shifted(field_.cells(), Point() - offset);
    for (int generation = 0; generation < generations % generationsPerStep; ++generation) {
        after = listRule_.next(after, generation);
    }
    return after;
}

} // namespace cellarium::soups
