// A Pattern's generations, forwards and back.

#include "library/internals.hpp"
#include "life/cells/regular_sample.hpp"
#include "life/cells/set_operations.hpp"
#include "life/engines/make_engine.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/pattern_run.hpp"
#include "soups/small_stepper.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

using life::Shape;

/// Small, short work is quickest on tiles and one thread, which take no time to set up.
bool isSmall(const Shape& cells, const BigInt& generations) {
    return cells.tree() == nullptr && generations <= 2048 && cells.population() <= 2048 &&
           life::liesNearOrigin(cells);
}

/// Setting up even a tile engine takes longer than a short run, so each thread keeps the last that it ran a
/// small pattern on.
Shape advancedOnEngine(const life::Pattern& pattern, const BigInt& generations, bool small,
                       const MemoryAccount& memory, Progress& progress) {
    thread_local std::unique_ptr<life::Engine> idle;
    const life::Laws laws{pattern.rule, pattern.grid.widenedFor(pattern.rule.range())};
    // It is taken out while it works, since a callback for progress may call this again.
    std::unique_ptr<life::Engine> engine = small ? std::move(idle) : nullptr;
    if (!engine || engine->laws().rule != laws.rule || engine->laws().grid != laws.grid) {
        life::EngineChoice choice = small ? life::EngineChoice::Tiles : life::EngineChoice::Auto;
        if (!small && generations <= longestShortRun) {
            choice = engineForShortRun(pattern.cells, progress);
        }
        engine = life::makeEngine(
            choice, laws, pattern.generation,
            {simd::bestIsa(), small ? Workers(1) : Workers(), small ? usualAccount() : memory});
    } else if (laws.rule.phaseAt(engine->generation()) != pattern.generation) {
        engine->advance(1, progress);
    }
    // Clearing it would give its memory back, so the last pattern's cells stay until these replace them.
    const std::optional<Box> last = engine->bounds();
    engine->replace(last ? std::span(&*last, 1) : std::span<const Box>(), pattern.cells, {}, progress);
    engine->advance(generations, progress);
    progress.throwIfCancelled();
    Shape cells = engine->view(std::nullopt, progress).detached({memory, progress});
    if (constexpr std::size_t mostBytesKept = 4 << 20; small && engine->memoryUsed() <= mostBytesKept) {
        idle = std::move(engine);
    }
    return cells;
}

/// Empty unless the pattern is one that a SmallStepper takes.
std::optional<Shape> advancedOnBoard(const life::Pattern& pattern, const BigInt& generations,
                                     WorkContext context) {
    if (!isSmall(pattern.cells, generations) || pattern.cells.empty() || pattern.grid.edges() ||
        pattern.generation != 0 || !soups::SmallStepper::canRun(pattern.rule)) {
        return std::nullopt;
    }
    thread_local std::unique_ptr<soups::SmallStepper>
        stepper; // A megabyte of scratch memory, which is slow to set up.
    if (!stepper || stepper->rule() != pattern.rule) {
        stepper = std::make_unique<soups::SmallStepper>(pattern.rule, simd::bestIsa());
    }
    const auto cells =
        stepper->advanced(life::listOf(pattern.cells, context.progress), *generations.toInt64());
    return cells ? std::optional(life::shapeOf(*cells, context.memory)) : std::nullopt;
}

/// Empty unless the pattern is regular, and so many generations are local work.
std::optional<life::RegularSample> sampleToRun(const life::Pattern& pattern, const BigInt& generations,
                                               WorkContext context) {
    return pattern.grid.edges() || generations > life::RegularSample::reach / pattern.rule.range()
               ? std::nullopt
               : life::RegularSample::of(pattern.cells, context);
}

/// The sample's cells after so many generations.
Shape advancedSample(const life::Pattern& sample, const BigInt& generations, const MemoryAccount& memory,
                     Progress& progress) {
    constexpr double fewBlocks = 256;
    const bool small = sample.cells.blockCount(progress) <= fewBlocks && life::liesNearOrigin(sample.cells);
    return advancedOnEngine(sample, generations, small, memory, progress);
}

/// A short run of cells that lie far apart may be quickest as a list. Empty for any other.
std::optional<Shape> advancedIfScattered(const life::Pattern& pattern, const BigInt& generations,
                                         WorkContext context) {
    if (generations > longestShortRun || !life::ObjectRule::fitsTable(pattern.rule) || pattern.grid.edges() ||
        pattern.cells.tree() != nullptr || isSmall(pattern.cells, generations) ||
        !life::liesNearOrigin(pattern.cells) ||
        engineForShortRun(pattern.cells, context.progress) != life::EngineChoice::Auto) {
        return std::nullopt;
    }
    life::PatternRun run(pattern.cells, pattern.rule.phaseAt(pattern.generation),
                         {life::ObjectRule::shared(pattern.rule),
                          {},
                          {simd::bestIsa(), Workers(), context.memory},
                          life::EngineChoice::Auto},
                         context.progress);
    run.advance(*generations.toInt64(), context.progress);
    return run.shape(context.progress);
}

Shape advancedCells(const life::Pattern& pattern, const BigInt& generations, const MemoryAccount& memory,
                    Progress& progress) {
    const WorkContext context{memory, progress};
    if (const auto sample = sampleToRun(pattern, generations, context)) {
        return sample->spread(advancedSample({sample->cells(), pattern.rule, {}, pattern.generation},
                                             generations, memory, progress),
                              context);
    }
    std::optional<Shape> cells = advancedOnBoard(pattern, generations, context);
    if (!cells) {
        cells = advancedIfScattered(pattern, generations, context);
    }
    return cells ? std::move(*cells)
                 : advancedOnEngine(pattern, generations, isSmall(pattern.cells, generations), memory,
                                    progress);
}

/// Moved as a spaceship moves in the grid, so across its seams.
Shape movedInGrid(const Shape& cells, BigInt right, BigInt down, const life::Pattern& pattern,
                  WorkContext context) {
    const life::Grid& grid = pattern.grid;
    if (!hasSeams(grid) || (right == 0 && down == 0)) {
        return cells.translated(right, down, context);
    }
    // A move by the grid's area along a joined axis leads back to the start, also where edges join askew.
    const std::int64_t lap = grid.width * grid.height;
    right = grid.endless == life::Endless::Width ? right : right % lap;
    down = grid.endless == life::Endless::Height ? down : down % lap;
    const Booking room(context.memory, 4 * sizeof(Point) * cells.population().toDouble(),
                       "Rewinding this pattern");
    return shapeOf(
        folded(figureOf(cells.translated(right, down, context), pattern.rule, context.progress), grid),
        context);
}

/// It goes back by whole periods, which only move it, and then forward by what was too much.
Shape rewoundCells(const Pattern& pattern, const BigInt& generations, Progress& progress) {
    const life::Pattern& own = Internals::of(pattern);
    const WorkContext context{Internals::memoryOf(pattern), progress};
    if (own.cells.empty()) {
        return {};
    }
    const std::optional<Motion> motion = Internals::motionOf(pattern, progress);
    if (!motion) {
        throw SettingError("only a pattern that repeats can go back; for this one, steps must be from 0 up");
    }
    const auto movedByPeriods = [&](const Shape& cells, const BigInt& periods) {
        return movedInGrid(cells, periods * motion->shift.x, periods * motion->shift.y, own, context);
    };
    if (own.rule.keepsHistory()) {
        const Shape later = advancedCells(own, motion->period, context.memory, progress);
        if (Internals::wrap({movedByPeriods(later, -1), own.rule, own.grid, own.generation},
                            context.memory) != pattern) {
            throw SettingError(fmt::format("its trail does not repeat, so it can go back only in the rule {}",
                                           own.rule.base().toString()));
        }
    }
    const BigInt rest = -generations % motion->period;
    return movedByPeriods(rest == 0 ? own.cells : advancedCells(own, rest, context.memory, progress),
                          -generations / motion->period);
}

} // namespace

life::EngineChoice engineForShortRun(const Shape& cells, const Progress& progress) {
    if (cells.tree() != nullptr || !life::liesNearOrigin(cells)) {
        return life::EngineChoice::Auto;
    }
    constexpr double fewBlocks = 16;
    constexpr double mostAreaPerBlock = 4.0 * life::Block::side * life::Block::side;
    const double blocks = cells.blockCount(progress);
    const Box box = cells.bounds().value_or(Box());
    return blocks <= fewBlocks || box.width.toDouble() * box.height.toDouble() <= mostAreaPerBlock * blocks
               ? life::EngineChoice::Tiles
               : life::EngineChoice::Auto;
}

std::optional<Motion> motionOfRegular(const life::Pattern& pattern, const MemoryAccount& memory,
                                      Progress& progress) {
    constexpr int longestPeriod = 4; // Each generation costs about a tenth of the general search.
    const WorkContext context{memory, progress};
    const auto sample =
        pattern.rule.keepsHistory() ? std::nullopt : sampleToRun(pattern, longestPeriod, context);
    if (!sample) {
        return std::nullopt;
    }
    const Rect first = pattern.cells.blocks()->bounds();
    const int stride = pattern.rule.alternates() ? 2 : 1;
    life::Pattern part{sample->cells(), pattern.rule, {}, pattern.generation};
    for (int period = stride; period <= longestPeriod; period += stride) {
        part.cells = advancedSample(part, stride, memory, progress);
        const Shape later = sample->spread(part.cells, context);
        const Rect now = clipped(later.bounds().value_or(Box()));
        if (now.width == first.width && now.height == first.height) {
            const Point shift{now.x - first.x, now.y - first.y};
            if (areEqual(pattern.cells.translated(shift.x, shift.y, context), later, context)) {
                return Motion{period, shift};
            }
        }
    }
    return std::nullopt;
}

Pattern Pattern::advanced(const BigInt& generations, const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern& own = state_->pattern;
            const BigInt phase = own.rule.phaseAt(own.generation + generations);
            if (generations < 0) {
                requireCount(-generations);
                return withinEdges({rewoundCells(*this, -generations, progress), own.rule, own.grid, phase},
                                   state_->memory);
            }
            requireCount(generations);
            return Internals::wrap(
                {advancedCells(own, generations, state_->memory, progress), own.rule, own.grid, phase},
                state_->memory);
        },
        control);
}

} // namespace cellarium
