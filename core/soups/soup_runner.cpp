#include "soups/soup_runner.hpp"

#include "base/hash.hpp"
#include "life/objects/clusters.hpp"
#include "soups/replicator.hpp"

namespace cellarium::soups {
namespace {

/// The boards, and the caches at their fullest.
constexpr double bytesOfRunner = 20 << 20;

} // namespace

SoupRunner::SoupRunner(life::Rule rule, const Machine& machine, const life::FateLimits& limits)
    : rule_(std::move(rule)),
      machine_{machine.isa, Workers(1), machine.memory},
      limits_(limits),
      booking_(machine.memory, bytesOfRunner, "A thread of this search"),
      separator_(rule_),
      plane_(separator_.contextFor({}, machine_)),
      boards_(rule_, machine.isa),
      stepper_(rule_, machine.isa),
      shipKinds_(boards_, stepper_, separator_, plane_) {
    for (int board = 0; board < boardCount; ++board) {
        running_.emplace_back(boards_, board, shipKinds_);
    }
}

void SoupRunner::run(FunctionRef<std::optional<Soup>()> next,
                     FunctionRef<void(std::int64_t, const Ash&)> report, const Progress& progress) {
    std::array<std::optional<std::int64_t>, boardCount> numbers; // Empty for a board that is idle.
    const auto refill = [&](int board) {
        running_[board].clear();
        std::optional<Soup> soup;
        while ((soup = next()) && !running_[board].start(soup->points)) {
            ash_ = {};
            countByFate({soup->points.begin(), soup->points.end()}, 0, progress);
            report(soup->number, ash_);
        }
        numbers[board] = soup ? std::optional(soup->number) : std::nullopt;
    };
    for (int board = 0; board < boardCount; ++board) {
        refill(board);
    }
    CancelChecker checker(progress, 64);
    for (; std::ranges::any_of(numbers, [](const auto& soup) { return soup.has_value(); }); boards_.step()) {
        checker.turn();
        for (int board = 0; board < boardCount; ++board) {
            for (RunningSoup::State state{};
                 numbers[board] && (state = running_[board].prepareStep()) != RunningSoup::State::Runs;
                 refill(board)) {
                count(running_[board], state, progress);
                report(*numbers[board], ash_);
            }
        }
    }
}

void SoupRunner::count(RunningSoup& soup, RunningSoup::State state, const Progress& progress) {
    ash_.objects.clear();
    ash_.population = 0;
    ash_.lifespan = soup.lifespan();
    ash_.isLedByReplicator = false;
    Board& board = soup.board();
    if (state == RunningSoup::State::Outgrown && isLedByReplicator(board.cells(), stepper_)) {
        ash_ = {.objects = {idOf("zz_REPLICATOR")}, .isLedByReplicator = true};
        return;
    }
    if (state == RunningSoup::State::Outgrown || state == RunningSoup::State::GivenUp) {
        countByFate(soup.cells(), soup.generation(), progress);
        return;
    }
    if (state == RunningSoup::State::Repeats) {
        board.takeTraceAsPast();
        countClusters(board, soup.period(), progress);
    } else if (rule_.isHexagonal() || !countIslands(board)) {
        countClusters(board, 2, progress);
    }
    for (const Ships::Ship& ship : soup.ships().all()) {
        ash_.population += std::ssize(ship.kind->phases.front());
        for (const std::string& code : ship.kind->codes) {
            ash_.objects.push_back(idOf(code));
        }
    }
}

SoupRunner::ObjectId SoupRunner::idOf(const std::string& code) {
    const auto [entry, isNew] =
        ids_.try_emplace(code.empty() ? life::pathological : code, static_cast<ObjectId>(codes_.size()));
    if (isNew) {
        codes_.push_back(entry->first);
    }
    return entry->second;
}

std::optional<SoupRunner::ObjectId> SoupRunner::objectOf(const Patch& island) {
    KnownIsland& known = known_[scramble(island.even + 3 * island.odd) % known_.size()];
    if (known.even != island.even || known.odd != island.odd) {
        known = {island.even, island.odd};
        const CellList even = cellsOfBits(island.even, {});
        const CellList odd = cellsOfBits(island.odd, {});
        if (separator_.rule().next(even, 0) == odd && separator_.rule().next(odd, 1) == even) {
            const auto objects = separator_.objectsIn(even, 2, plane_, Progress());
            known.object = objects.size() == 1 ? std::optional(idOf(objects.front().code)) : std::nullopt;
        }
    }
    return known.object;
}

bool SoupRunner::countIslands(Board& board) {
    bool allKnown = board.takeGroups(1, patches_);
    for (const Patch& island : patches_) {
        const std::optional<ObjectId> object = objectOf(island);
        allKnown = allKnown && object;
        ash_.objects.push_back(object.value_or(0));
        ash_.population += std::popcount(island.even);
    }
    if (!allKnown) { // An island that needs another to hold it may have its help from any of them.
        for (const Patch& island : patches_) {
            board.add(cellsOfBits(island.even, {}), {island.x, island.y});
        }
        ash_.objects.clear();
        ash_.population = 0;
    }
    return allKnown;
}

void SoupRunner::countClusters(Board& board, std::int64_t period, const Progress& progress) {
    constexpr int contactDistance = 2;
    const bool isComplete = board.takeGroups(contactDistance, patches_);
    for (const Patch& patch : patches_) {
        countCluster({cellsOfBits(patch.even, {})}, period, progress);
    }
    if (!isComplete) {
        const life::Figure rest{board.cells()};
        const CellList links = life::unionOf(rest.cells, board.pastCells());
        for (life::Cluster& cluster : life::clustersOf(rest, links, contactDistance, {}, progress)) {
            countCluster(std::move(cluster.figure), period, progress);
        }
    }
}

void SoupRunner::countCluster(life::Figure cluster, std::int64_t period, const Progress& progress) {
    constexpr std::size_t mostCellsKept = 1 << 18;
    constexpr std::size_t cellsLikeAnEntry = 12;
    ash_.population += std::ssize(cluster.cells);
    auto known = clusters_.find(cluster);
    if (known == clusters_.end()) {
        life::Census census;
        for (const life::FoundObject& object :
             separator_.objectsIn(cluster.cells, period, plane_, progress)) {
            ++census[object.code];
        }
        if (census.contains("")) { // The Separator gives up on what grows manyfold within its period.
            census = fateOf(cluster.cells, progress).census;
        }
        if (clusterCells_ > mostCellsKept) {
            clusters_.clear();
            clusterCells_ = 0;
        }
        clusterCells_ += cluster.cells.size() + cellsLikeAnEntry;
        known = clusters_.emplace(std::move(cluster), objectsOf(census)).first;
    }
    ash_.objects.insert(ash_.objects.end(), known->second.begin(), known->second.end());
}

void SoupRunner::countByFate(const CellList& cells, std::int64_t generation, const Progress& progress) {
    const life::Fate fate = fateOf(cells, progress);
    const bool settles = fate.outcome == life::Fate::Outcome::Settles; // What grows sets no records.
    ash_.lifespan = !settles ? 0 : fate.after > 0 ? generation + fate.after : ash_.lifespan;
    ash_.population = settles ? fate.leastPopulation : 0;
    ash_.objects = objectsOf(fate.census);
}

life::Fate SoupRunner::fateOf(const CellList& cells, const Progress& progress) {
    Progress quiet = progress.quietPart();
    return life::fateOf({life::shapeOf(cells, machine_.memory), rule_}, separator_, machine_, quiet, limits_);
}

std::vector<SoupRunner::ObjectId> SoupRunner::objectsOf(const life::Census& census) {
    std::vector<ObjectId> objects;
    for (const auto& [code, count] : census) {
        objects.insert(objects.end(), count, idOf(code));
    }
    return objects;
}

} // namespace cellarium::soups
