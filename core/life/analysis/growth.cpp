#include "life/analysis/growth.hpp"

#include "life/analysis/settling.hpp"

#include <numeric>

namespace cellarium::life {
namespace {

struct Sorted {
    CellList working;
    Census finished;
};

Sorted sortedObjectsOf(const World& world, Separator& separator, const Progress& progress) {
    Sorted sorted;
    for (const FoundObject& object : objectsOf(world, separator, 4, 16, progress)) {
        if (object.code.empty()) {
            sorted.working.insert(sorted.working.end(), object.cells.begin(), object.cells.end());
        } else {
            ++sorted.finished[object.code];
        }
    }
    sortCells(sorted.working);
    return sorted;
}

Census gainBetween(const Census& before, Census after) {
    for (const auto& [code, count] : before) {
        after[code] -= count;
    }
    std::erase_if(after, [](const auto& entry) { return entry.second <= 0; });
    return after;
}

} // namespace

Producer producerOf(const Fate& fate, Separator& separator, Progress& progress) {
    const std::unique_ptr<World> world = fate.example->snapshot(progress);
    const Sorted first = sortedObjectsOf(*world, separator, progress);
    // Oscillators in the ash lengthen the period of the whole. That of the part alone stands in its code.
    const std::string code = fate.onlyGrowthCode();
    const std::int64_t stride =
        std::lcm(code.empty() ? fate.period : std::stoll(code.substr(2)), separator.rule().phases());
    Producer fallback{stride};
    // A part that turns or flips has a period that is a multiple of its population's.
    for (std::int64_t period = stride; period <= 8 * stride; period += stride) {
        advanceWhole(*world, stride, progress);
        const Sorted later = sortedObjectsOf(*world, separator, progress);
        if (const auto shift = shiftBetween(first.working, later.working); shift && !first.working.empty()) {
            return {period, shift, gainBetween(first.finished, later.finished)};
        }
        if (period == stride) {
            fallback.output = gainBetween(first.finished, later.finished);
        }
    }
    return fallback;
}

} // namespace cellarium::life
