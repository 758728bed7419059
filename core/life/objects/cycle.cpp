#include "life/objects/cycle.hpp"

#include "base/assert.hpp"
#include "life/cells/set_operations.hpp"
#include "life/objects/clusters.hpp"

#include <numeric>

namespace cellarium::life {
namespace {

/// Most clusters that are tried are no objects, and some explode. A tighter limit ends those sooner, but
/// misses an object that is caught in a small phase.
std::int64_t mostCellsOfObject(std::int64_t population, const RunContext& context) {
    const std::int64_t range = context.rule->rule().range();
    return 8 * population + 1000 * range * range;
}

/// Steps the run until its first cells are back, and notes the population of each phase. shiftOfCells() says
/// how far they have moved, if they are the run's now. It is asked only where the outline is the same.
std::optional<Motion> runUntilBack(PatternRun& run, std::int64_t longestPeriod, std::int64_t mostCells,
                                   const Grid& grid, FunctionRef<std::optional<Point>()> shiftOfCells,
                                   std::vector<std::int64_t>& populations, const Progress& progress) {
    const PatternRun::Outline outline = run.outline();
    std::optional<Point> shift;
    while (!shift || !runsAlongEdges(grid, *shift)) {
        const std::int64_t population = run.population();
        if (std::ssize(populations) == longestPeriod || population == 0 || population > mostCells) {
            return std::nullopt;
        }
        populations.push_back(population);
        run.advance(1, progress);
        shift = run.outline() == outline ? shiftOfCells() : std::nullopt;
    }
    return Motion{std::ssize(populations), *shift};
}

} // namespace

Cycle::Cycle(std::vector<Figure> phases, Point shift, RunContext context) : Cycle(std::move(context)) {
    CELLARIUM_ASSERT(!phases.empty());
    motion_ = {std::ssize(phases), shift};
    phases_ = std::move(phases);
    for (const Figure& phase : phases_) {
        populations_.push_back(std::ssize(phase.cells));
    }
    book(std::reduce(populations_.begin(), populations_.end()));
}

std::optional<Cycle> Cycle::find(const Figure& cells, std::int64_t generation, std::int64_t longestPeriod,
                                 const RunContext& context, const Progress& progress) {
    return search(cells, generation, longestPeriod, mostCellsOfObject(std::ssize(cells.cells), context),
                  context, progress);
}

std::optional<Motion> Cycle::findMotion(const Shape& cells, std::int64_t generation,
                                        std::int64_t longestPeriod, const RunContext& context,
                                        const Progress& progress) {
    const WorkContext work{context.machine.memory, progress};
    PatternRun run(cells, generation, context, progress);
    const Rect first = run.bounds();
    const auto shiftOfCells = [&] { // The populations are the same, so a subset is all of them.
        const Rect now = run.bounds();
        const Point shift{now.x - first.x, now.y - first.y};
        return isSubset(cells.translated(shift.x, shift.y, work), run.shape(progress), work)
                   ? std::optional(shift)
                   : std::nullopt;
    };
    std::vector<std::int64_t> populations;
    return runUntilBack(run, longestPeriod, mostCellsOfObject(run.population(), context), context.grid,
                        shiftOfCells, populations, progress);
}

std::optional<Cycle> Cycle::confirm(const PatternRun& run, std::int64_t period, const RunContext& context,
                                    const Progress& progress) {
    return search(run.figure(progress), run.generation(), period, INT64_MAX, context, progress);
}

std::optional<Cycle> Cycle::search(const Figure& cells, std::int64_t generation, std::int64_t longestPeriod,
                                   std::int64_t mostCells, const RunContext& context,
                                   const Progress& progress) {
    constexpr std::size_t fewCells = 256; // They are compared as quickly as they are hashed.
    Cycle cycle(context);
    cycle.book(std::ssize(cells.cells));
    cycle.generation_ = generation;
    cycle.phases_ = {cells};
    PatternRun run = cycle.start(progress);
    const auto hashOfRun = [&] { return cells.cells.size() <= fewCells ? 0 : run.hash(progress); };
    const std::uint64_t hash = hashOfRun();
    const auto shiftOfCells = [&] {
        return hashOfRun() == hash ? shiftBetween(cells, run.figure(progress)) : std::nullopt;
    };
    const auto motion =
        runUntilBack(run, longestPeriod, mostCells, context.grid, shiftOfCells, cycle.populations_, progress);
    if (!motion) {
        return std::nullopt;
    }
    cycle.motion_ = *motion;
    if (const std::int64_t all = std::reduce(cycle.populations_.begin(), cycle.populations_.end());
        all <= mostCellsHeld && cycle.motion_.period > 1) {
        cycle.book(all);
        std::vector<Figure> phases;
        cycle.forEachPhase(progress, [&](std::int64_t, const Figure& phase) { phases.push_back(phase); });
        cycle.phases_ = std::move(phases);
    }
    return cycle;
}

void Cycle::book(std::int64_t cells) {
    constexpr double bytesPerCell = sizeof(Point) + 1;
    constexpr double bytesPerPhase = sizeof(Figure) + sizeof(std::int64_t) + CountedHeap::overhead;
    booking_.resize(bytesPerCell * static_cast<double>(cells) +
                        bytesPerPhase * static_cast<double>(motion_.period),
                    "The phases of this pattern");
}

PatternRun Cycle::start(const Progress& progress) const {
    return {phases_.front(), generation_, context_, progress};
}

Figure Cycle::at(std::int64_t time, const Progress& progress) const {
    Figure cells;
    cells.cells.reserve(populations_[time - floorQuotient(time, motion_.period) * motion_.period]);
    addTo(cells, time, {}, progress);
    return cells;
}

void Cycle::addTo(Figure& cells, std::int64_t time, Point by, const Progress& progress) const {
    const std::int64_t periods = floorQuotient(time, motion_.period);
    const std::int64_t phase = time - periods * motion_.period;
    const Point moved = by + Point{periods * motion_.shift.x, periods * motion_.shift.y};
    if (phase < std::ssize(phases_)) {
        cells.add(phases_[phase], moved);
        return;
    }
    PatternRun run = start(progress);
    run.advance(phase, progress);
    cells.add(run.figure(progress), moved);
}

void Cycle::forEachPhase(const Progress& progress,
                         FunctionRef<void(std::int64_t, const Figure&)> visit) const {
    if (holdsPhases()) {
        for (std::int64_t time = 0; time < motion_.period; ++time) {
            progress.throwIfCancelled();
            visit(time, phases_[time]);
        }
        return;
    }
    PatternRun run = start(progress);
    for (std::int64_t time = 0; time < motion_.period; ++time, run.advance(1, progress)) {
        visit(time, run.figure(progress));
    }
}

CellList Cycle::envelope(const Progress& progress) const {
    BlockMap places(context_.machine.memory);
    PatternRun run = start(progress);
    for (std::int64_t time = 0; time < motion_.period; ++time, run.advance(1, progress)) {
        run.addTo(places,
                  {-floorQuotient(time * motion_.shift.x, motion_.period),
                   -floorQuotient(time * motion_.shift.y, motion_.period)},
                  progress);
    }
    return listOf(Shape(std::move(places)), progress);
}

} // namespace cellarium::life
