#include "life/objects/pattern_run.hpp"

#include "base/assert.hpp"
#include "base/hash.hpp"
#include "life/cells/quadtree/node_maker.hpp"
#include "life/objects/clusters.hpp"

namespace cellarium::life {
namespace {

// What the tile engine costs, as the number of cells that a list steps in the same time. Nobody knows how
// long a run will go on. It moves to the engine once the list has lost as much as that costs, and so takes at
// most about twice as long as the better of the two.
constexpr std::int64_t costOfEngineSetUp = 4000;
constexpr std::int64_t costOfEngineStep = 40;

/// What setting up an engine costs beyond that, for many cells that lie so far apart that each tile would
/// have only a few. A list has that much in hand.
std::int64_t costOfScatteredTiles(const Shape& cells, std::int64_t population, WorkContext context) {
    constexpr std::int64_t costOfTile = 1000;
    constexpr std::int64_t mostCellsPerTile = 32;
    constexpr std::int64_t tileSide = 512;
    constexpr std::int64_t mostCellsListed = 1 << 20;
    if (population < costOfEngineSetUp / 8 || population > mostCellsListed ||
        static_cast<double>(population) > mostCellsPerTile * cells.blockCount(context.progress)) {
        return 0;
    }
    quad::Map<Point, bool> tiles(context.memory);
    cells.forEachBlock(BlockOrder::Any, context.progress, [&](Point corner, const Block&) {
        tiles[{corner.x & -tileSide, corner.y & -tileSide}] = true;
    });
    const auto count = static_cast<std::int64_t>(tiles.size());
    return population <= mostCellsPerTile * count ? costOfTile * count : 0;
}

} // namespace

PatternRun::PatternRun(Figure cells, std::int64_t generation, RunContext context, const Progress& progress)
    : context_(std::move(context)), generation_(generation), list_(std::move(cells)) {
    if (!suitsList(population())) {
        const Shape blocks = shape(progress);
        listWork_ = -costOfScatteredTiles(blocks, population(), {context_.machine.memory, progress});
        if (!suitsList(population())) {
            moveToEngine(blocks, progress);
        }
    }
}

PatternRun::PatternRun(const Shape& cells, std::int64_t generation, RunContext context,
                       const Progress& progress)
    : context_(std::move(context)), generation_(generation) {
    const std::int64_t count = cells.population().toInt64().value_or(INT64_MAX);
    listWork_ = -costOfScatteredTiles(cells, count, {context_.machine.memory, progress});
    if (suitsList(count)) {
        list_ = figureOf(cells, context_.rule->rule(), progress);
    } else {
        moveToEngine(cells, progress);
    }
}

/// A list that would move to an engine within eight steps starts there.
bool PatternRun::suitsList(std::int64_t population) const {
    return context_.rule->rule().range() == 1 && !hasSeams(context_.grid) &&
           population < (costOfEngineSetUp - listWork_) / 8;
}

void PatternRun::moveToEngine(const Shape& cells, const Progress& progress) {
    engine_ =
        makeEngine(context_.engine, {context_.rule->rule(), context_.grid}, generation_, context_.machine);
    engine_->paste(cells, {}, progress);
    list_ = {};
}

void PatternRun::advance(std::int64_t generations, const Progress& progress) {
    CELLARIUM_ASSERT(generations >= 0);
    const std::int64_t goal = generation_ + generations;
    const std::int64_t costOfCell =
        context_.rule->hasTable() ? 1 : 8; // Without a table, each neighbour is searched for.
    for (; !engine_ && generation_ < goal && !list_.cells.empty(); ++generation_) {
        progress.throwIfCancelled();
        const std::int64_t cost = costOfCell * population();
        listWork_ += std::max<std::int64_t>(cost - costOfEngineStep, 0);
        if (listWork_ > costOfEngineSetUp ||
            goal - generation_ > (costOfEngineSetUp - std::min<std::int64_t>(listWork_, 0)) / cost) {
            moveToEngine(shape(progress), progress);
            break;
        }
        list_ = context_.rule->next(list_, generation_);
        if (const Rect walls = context_.grid.limits(); context_.grid.topology == Topology::Closed) {
            const Figure all = std::exchange(list_, {});
            for (std::size_t i = 0; i < all.cells.size(); ++i) {
                if (walls.contains(all.cells[i].x, all.cells[i].y)) {
                    list_.add(all.cells[i], all, i);
                }
            }
        }
    }
    if (engine_) {
        Progress stepping = progress.unyieldingPart();
        engine_->advance(goal - generation_, stepping);
        progress.throwIfCancelled();
    }
    generation_ = goal;
}

std::int64_t PatternRun::population() const {
    return engine_ ? *engine_->population(std::nullopt).toInt64() : std::ssize(list_.cells);
}

Rect PatternRun::bounds() const {
    return engine_ ? clipped(engine_->bounds().value_or(Box())) : boundsOf(list_.cells);
}

Figure PatternRun::figure(const Progress& progress) const {
    if (!engine_) {
        return list_;
    }
    constexpr double bytesPerCell = 2 * sizeof(Point); // A list doubles as it grows.
    context_.machine.memory.requireRoom(bytesPerCell * static_cast<double>(population()),
                                        "A list of the cells");
    return figureOf(engine_->view(std::nullopt, progress), context_.rule->rule(), progress);
}

Shape PatternRun::shape(const Progress& progress) const {
    return engine_ ? engine_->copy(std::nullopt, progress)
                   : shapeOf(list_, {context_.machine.memory, progress});
}

void PatternRun::addTo(BlockMap& cells, Point by, const Progress& progress) const {
    for (const Point cell : list_.cells) {
        cells.addRun(cell + by, 1);
    }
    if (engine_) {
        engine_->view(std::nullopt, progress)
            .forEachBlock(BlockOrder::Any, progress,
                          [&](Point corner, const Block& block) { cells.add(corner + by, {block.rows}); });
    }
}

PatternRun::Outline PatternRun::outline() const {
    const Rect box = bounds();
    return {population(), box.width, box.height, generation_ % context_.rule->phases()};
}

std::uint64_t PatternRun::hash(const Progress& progress) const {
    // What moves in a finite grid with seams comes back to its place.
    const Rect box = hasSeams(context_.grid) && context_.grid.isFinite() ? Rect() : bounds();
    const Point corner{runsAlongEdges(context_.grid, {1, 0}) ? box.x : 0,
                       runsAlongEdges(context_.grid, {0, 1}) ? box.y : 0};
    std::uint64_t sum = 0;
    (engine_ ? engine_->view(std::nullopt, progress) : shape(progress))
        .translated(-corner.x, -corner.y, {context_.machine.memory, progress})
        .forEachBlock(BlockOrder::Any, progress, [&](Point start, const Block& block) {
            const std::uint64_t key = scramble(scramble(start.x) + start.y);
            for (int y = 0; y < Block::side; ++y) {
                sum += block.rows[y] == 0 ? 0 : scramble(scramble(key + y) ^ block.rows[y]);
                for (std::uint64_t plane = key + y; const Block::Rows& digit : block.digits) {
                    plane = scramble(plane + 1);
                    sum += digit[y] == 0 ? 0 : scramble(plane ^ digit[y]);
                }
            }
        });
    return sum;
}

CellList traceOf(PatternRun run, std::int64_t generations, WorkContext work) {
    BlockMap blocks(work.memory);
    run.addTo(blocks, {}, work.progress);
    // Reading cells costs far more than stepping them. What moves for long leaves an unbroken trace even if
    // it is seen only at this stride, and a prime one meets every phase of most oscillators.
    constexpr std::int64_t longStride = 7;
    constexpr std::int64_t seenInFull = 32; // The last generations.
    for (std::int64_t left = generations; left > 0;) {
        const std::int64_t stride = left > seenInFull ? longStride : 1;
        run.advance(stride, work.progress);
        left -= stride;
        run.addTo(blocks, {}, work.progress);
    }
    const Shape trace(std::move(blocks));
    work.memory.requireRoom(2 * sizeof(Point) * trace.population().toDouble(), "The trace of the cells");
    return listOf(trace, work.progress);
}

} // namespace cellarium::life
