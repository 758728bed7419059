#pragma once

#include "io/document.hpp"
#include "patterns/pattern_support.hpp"
#include "support/scratch_folder.hpp"

namespace cellarium::life {

using States = std::map<std::pair<std::int64_t, std::int64_t>, int>;

inline States statesOf(const Shape& shape) {
    States states;
    shape.forEachBlock(BlockOrder::Rows, test::unwatched(), [&](Point corner, const Block& block) {
        block.forEachCell([&](int x, int y) { states[{corner.x + x, corner.y + y}] = block.stateAt(x, y); });
    });
    return states;
}

inline States statesOf(const World& world) {
    return statesOf(asLife(world).engine().copy(std::nullopt, test::unwatched()));
}

/// Half of the cells are in state 0, and most others in state 1.
inline Shape randomStates(const Rect& area, int states, unsigned seed) {
    std::mt19937 random(seed);
    BlockMap cells({});
    for (std::int64_t i = 0; i < area.width * area.height; ++i) {
        const int state = random() % 3 != 0 ? 1 : 1 + static_cast<int>(random() % (states - 1));
        cells.addRun({area.x + i % area.width, area.y + i / area.width},
                     static_cast<std::int64_t>(random() % 2), state);
    }
    return Shape(std::move(cells));
}

inline Rule anyRule(std::string_view text, const RuleSources& sources = {}) {
    return findRule(text, sources, test::unbounded());
}

inline Document openPath(const std::filesystem::path& path, const Assignments& overrides = {}) {
    Progress progress;
    return io::openFile(path, {.overrides = overrides}, progress);
}

} // namespace cellarium::life
