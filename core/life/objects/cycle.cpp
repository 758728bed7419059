#include "life/objects/cycle.hpp"

#include "base/assert.hpp"
#include "life/objects/clusters.hpp"

#include <numeric>

namespace cellarium::life {
namespace {

/// Most clusters that are tried are no objects, and some explode. A tighter limit ends those sooner, but
/// misses an object that is caught in a small phase.
std::int64_t mostCellsOfObject(const Figure& cells, const RunContext& context) {
    const std::int64_t range = context.rule->rule().range();
    return 8 * std::ssize(cells.cells) + 1000 * range * range;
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
    return withPhases(
        search(cells, generation, longestPeriod, mostCellsOfObject(cells, context), context, progress),
        progress);
}

std::optional<Motion> Cycle::findMotion(const Figure& cells, std::int64_t generation,
                                        std::int64_t longestPeriod, const RunContext& context,
                                        const Progress& progress) {
    const auto cycle =
        search(cells, generation, longestPeriod, mostCellsOfObject(cells, context), context, progress);
    return cycle ? std::optional(cycle->motion_) : std::nullopt;
}

std::optional<Cycle> Cycle::confirm(const PatternRun& run, std::int64_t period, const RunContext& context,
                                    const Progress& progress) {
    return withPhases(search(run.figure(progress), run.generation(), period, INT64_MAX, context, progress),
                      progress);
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
    const PatternRun::Outline outline = run.outline();
    const auto hashOfRun = [&] { return cells.cells.size() <= fewCells ? 0 : run.hash(progress); };
    const std::uint64_t hash = hashOfRun();
    for (std::optional<Point> shift; !shift || !runsAlongEdges(context.grid, *shift);) {
        const std::int64_t population = run.population();
        if (std::ssize(cycle.populations_) == longestPeriod || population == 0 || population > mostCells) {
            return std::nullopt;
        }
        cycle.populations_.push_back(population);
        run.advance(1, progress);
        shift = run.outline() == outline && hashOfRun() == hash ? shiftBetween(cells, run.figure(progress))
                                                                : std::nullopt;
        cycle.motion_ = {std::ssize(cycle.populations_), shift.value_or(Point())};
    }
    return cycle;
}

std::optional<Cycle> Cycle::withPhases(std::optional<Cycle> cycle, const Progress& progress) {
    if (!cycle || cycle->holdsPhases()) {
        return cycle;
    }
    if (const std::int64_t all = std::reduce(cycle->populations_.begin(), cycle->populations_.end());
        all <= mostCellsHeld) {
        cycle->book(all);
        std::vector<Figure> phases;
        cycle->forEachPhase(progress, [&](std::int64_t, const Figure& phase) { phases.push_back(phase); });
        cycle->phases_ = std::move(phases);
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
