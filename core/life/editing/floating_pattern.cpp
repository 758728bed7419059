#include "life/editing/floating_pattern.hpp"

#include "life/objects/motion.hpp"
#include "life/objects/settling.hpp"

namespace cellarium::life {

FloatingPattern::FloatingPattern(const Shape& cells, const LifeWorld& world, const Progress& progress)
    : machine_(world.machine()) {
    const Box box = cells.bounds().value();
    const Rule& rule = world.engine().laws().rule;
    start_ = cells.translated(-box.x - box.width / 2, -box.y - box.height / 2, {machine_.memory, progress});
    now_ = {start_, rule, {}, rule.phaseAt(world.step())};
}

void FloatingPattern::turn(Turn turn, const Progress& progress) {
    const WorkContext context{machine_.memory, progress};
    const Box before = start_.bounds().value();
    const Box after = turnedBox(before, turn);
    const auto turned = [&](const Shape& cells) {
        return cells.turned(before, turn, context)
            .translated(-after.x - after.width / 2, -after.y - after.height / 2, context);
    };
    Shape start = turned(start_);
    now_.cells = generations_ == 0 ? start : turned(now_.cells);
    start_ = std::move(start);
}

Shape FloatingPattern::advanced(const Shape& cells, std::int64_t generations,
                                const Progress& progress) const {
    const auto engine = engineFor({cells, now_.rule, {}, now_.generation}, machine_, progress);
    advanceWhole(*engine, generations, progress);
    return engine->copy(std::nullopt, progress);
}

void FloatingPattern::advance(bool forwards, const Progress& progress) {
    const int stride = now_.rule.alternates() ? 2 : 1;
    const std::int64_t wanted = generations_ + (forwards ? stride : -stride);
    Shape cells;
    if (forwards || wanted >= 0) {
        cells = forwards ? advanced(now_.cells, stride, progress) : advanced(start_, wanted, progress);
    } else {
        cells = takenBack(now_, machine_, progress);
    }
    if (cells.empty()) {
        throw Error("No cell would be left after that generation.");
    }
    now_.cells = std::move(cells);
    generations_ = wanted;
}

} // namespace cellarium::life
