#include "life/engines/auto_engine.hpp"

#include "life/engines/transfer.hpp"
#include "life/tiles/stepping/tile_pass.hpp"
#include "life/tiles/tile_engine.hpp"

#include <ctime>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// Seconds that are booked as lost when a move or HashLife runs out of room, so that no trial follows at
/// once.
constexpr double failurePenalty = 1;

/// Times work by the processor time of its thread, so that a wait for a core is not held against an engine.
/// That clock takes a system call to read, so work of a few microseconds goes by the wall clock.
class WorkTimer {
public:
    explicit WorkTimer(bool mayBeTiny = false)
        : clock_(mayBeTiny ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID) {}

    [[nodiscard]] double seconds() const { return reading() - start_; }

private:
    [[nodiscard]] double reading() const {
        timespec time{};
        clock_gettime(clock_, &time);
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    }

    clockid_t clock_;
    double start_ = reading();
};

/// With more blocks, a construction starts on HashLife: moving it there later would take milliseconds.
constexpr double manyBlocks = 2000;

PatternKind kindOfPattern(const Shape& shape, const Rule& rule, const Progress& progress) {
    constexpr double fewestCells = 500; // With fewer, tiles are quick anyway and a trial comes soon.
    constexpr double mostCellsPerBlock =
        400; // A tenth of its cells: denser than ash, and thinner than a young soup.
    const double cells = shape.population().toDouble();
    if (cells < fewestCells) {
        return PatternKind::Seed;
    }
    const double blocks = shape.blockCount(progress);
    if (cells > mostCellsPerBlock * blocks && !rule.isTree()) { // A rule file's machines are often solid.
        return PatternKind::Soup;
    }
    return blocks >= manyBlocks && cells <= Block::side * blocks ? PatternKind::ThinConstruction
                                                                 : PatternKind::Construction;
}

} // namespace

AutoEngine::AutoEngine(std::unique_ptr<Engine> engine)
    : engine_(std::move(engine)), selector_(simd::kernelsFor<tiles::StepKernels>(machine().isa).lanes) {
    if (hashLife() != nullptr) {
        const Progress unwatched; // A tree knows its blocks and its population without a walk.
        selector_.expect(kindOfPattern(engine_->view(std::nullopt, unwatched), laws().rule, unwatched));
        selector_.startUntried(hashLife()->blockCount());
    }
}

void AutoEngine::setLaws(const Laws& laws, const Progress& progress) {
    const bool newRule = laws.rule != engine_->laws().rule;
    const auto obstacle = hashLife() != nullptr ? hashLife()->obstacleTo(laws) : std::nullopt;
    if (obstacle) {
        engine_ = forcedOntoTiles(laws, *obstacle, progress);
    } else {
        engine_->setLaws(laws, progress);
    }
    if (obstacle || newRule) {
        *this = AutoEngine(std::move(engine_)); // What was observed no longer holds.
    }
}

void AutoEngine::advance(const BigInt& generations, Progress& progress) {
    try {
        const auto obstacle = obstacleToHashLife(laws(), sharedColour());
        if (!obstacle) {
            advanceOnEither({generation(), generation() + generations}, progress);
            return;
        }
        if (hashLife() != nullptr) {
            engine_ = forcedOntoTiles(laws(), *obstacle, progress);
        }
        engine_->advance(generations, progress);
    } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): a move was given up, which changes nothing.
    }
}

void AutoEngine::advanceOnEither(const GenerationRange& range, Progress& progress) {
    std::optional<BigInt> escapedAt;
    while (generation() < range.end && !progress.shouldYield()) {
        try {
            if (hashLife() != nullptr || startTrial(range, progress)) {
                runHashLife(range, progress);
            } else {
                runTiles(range, progress);
            }
        } catch (const LimitError&) {
            if (std::exchange(escapedAt, generation()) == generation() || !escape(progress)) {
                throw;
            }
        }
    }
}

void AutoEngine::runTiles(const GenerationRange& range, Progress& progress) {
    // Tiles run in stretches of whole passes, and HashLife is considered between them. A stretch aims at
    // about a frame's time. While all sleeps or flies alone it comes to hold vast numbers of generations, so
    // a deadline a little later ends the one in which the world turns busy again.
    constexpr double longestStretchSeconds = 0.025;
    constexpr std::chrono::milliseconds longestOverrun{35};
    stretch_ = std::max<std::int64_t>(stretch_, tiles::shortPass);
    const BigInt from = generation();
    const BigInt wanted = std::min(range.end - from, BigInt(stretch_));
    const WorkTimer timer(wanted < tiles::longPass);
    Progress stretch = progress.part(range.fractionAt(from), range.fractionAt(from + wanted));
    dynamic_cast<TileEngine&>(*engine_).advanceUntil(wanted, Clock::now() + longestOverrun, stretch);
    const double seconds = timer.seconds();
    const BigInt length = generation() - from;
    if (length == 0) {
        return;
    }
    selector_.tilesRan(length.toDouble(), seconds);
    progress.report(range.fractionAt(generation()));
    // A quick stretch may have been luck, and the pattern may grow, so the next is only a few times as long.
    const double growth =
        std::min(longestStretchSeconds / std::max(seconds, 1e-9), seconds < 10e-6 ? 4.0 : 2.0);
    const double passes = length.toDouble() / tiles::longPass * growth;
    stretch_ = static_cast<std::int64_t>(std::clamp(passes, 1.0, 1e15)) * tiles::longPass;
}

bool AutoEngine::startTrial(const GenerationRange& range, const Progress& progress) {
    const double left = (range.end - generation()).toDouble();
    if (!selector_.mayTry(left)) {
        return false;
    }
    const Footprint footprint = footprintOfTiles(*engine_);
    if (!canAffordTree(footprint) || !selector_.shouldTry(left, footprint)) {
        return false;
    }
    return tryToSwitch(progress);
}

bool AutoEngine::tryToSwitch(const Progress& progress) {
    const WorkTimer timer;
    try {
        engine_ = hashLife() != nullptr ? onTiles(*engine_, laws(), progress)
                                        : onHashLife(*engine_, laws(), progress);
    } catch (const BudgetError&) {
        selector_.moved(failurePenalty + timer.seconds());
        return false;
    }
    selector_.moved(timer.seconds());
    if (hashLife() != nullptr) {
        selector_.startTurn(hashLife()->blockCount());
    }
    stretch_ = 0;
    return true;
}

void AutoEngine::runHashLife(const GenerationRange& range, Progress& progress) {
    const double left = (range.end - generation()).toDouble();
    if (selector_.secondsLeft(left) == 0 && selector_.shouldLeave(footprintIfTilesSuit(progress))) {
        if (tryToSwitch(progress)) {
            return;
        }
        // The move failed. Telling the selector that tiles are ruled out gives HashLife more time.
        selector_.shouldLeave(std::nullopt);
    }
    const BigInt from = generation();
    const WorkTimer timer;
    hashLife()->advanceWithin(range,
                              {selector_.secondsLeft(left), selector_.tileSecondsPerGeneration(),
                               selector_.secondsBetweenChecks(), selector_.longestFirstLeap(left)},
                              progress);
    selector_.hashLifeRan((generation() - from).toDouble(), timer.seconds(), hashLife()->blockCount());
}

bool AutoEngine::escape(const Progress& progress) {
    const bool fromHashLife = hashLife() != nullptr;
    const bool suits =
        fromHashLife ? footprintIfTilesSuit(progress).has_value() : canAffordTree(footprintOfTiles(*engine_));
    if (!suits || !tryToSwitch(progress)) {
        return false;
    }
    if (fromHashLife) {
        selector_.moved(failurePenalty);
    } else {
        selector_.startUntried(hashLife()->blockCount());
    }
    return true;
}

bool AutoEngine::canAffordTree(const Footprint& footprint) const {
    // As if no two squares were equal. Three quarters of the budget stay for the tiles and for HashLife's
    // tables.
    constexpr double bytesPerBlock = 4 * quad::leafBytes + quad::branchBytes + sizeof(Block);
    return footprint.blocks * bytesPerBlock <= static_cast<double>(machine().memory.budget()) / 4 &&
           footprint.blocks <= Quadtree::maximumBlocks;
}

std::optional<Footprint> AutoEngine::footprintIfTilesSuit(const Progress& progress) const {
    const Shape cells = engine_->view(std::nullopt, progress);
    const Footprint footprint = footprintOf(cells, progress);
    return suitTiles(cells, footprint, laws().rule, machine().memory.budget()) ? std::optional(footprint)
                                                                               : std::nullopt;
}

bool AutoEngine::favoursTree(const Shape& shape, const Progress& progress) const {
    constexpr double fewTiles = 64;    // 4 MB, which are filled in about two milliseconds.
    constexpr double manyTiles = 1024; // 64 MB
    if (shape.tree() == nullptr && shape.blockCount(progress) <= fewTiles) {
        return !suitTiles(shape, {}, laws().rule, machine().memory.budget());
    }
    const Footprint footprint = footprintOf(shape, progress);
    // Sparse means under 4 of a tile's 64 blocks in use. With many tiles the bound is 16, so that a line,
    // which takes 8, is sparse too.
    const bool sparse = footprint.blocks < (footprint.tiles > manyTiles ? 16 : 4) * footprint.tiles;
    // suitTiles allows a quarter of what it is given. A dense shape stays on tiles if it fits at all.
    return (footprint.tiles > fewTiles && (shape.tree() != nullptr || sparse)) ||
           !suitTiles(shape, footprint, laws().rule, 4 * machine().memory.budget());
}

void AutoEngine::replace(std::span<const Box> areas, const Shape& shape, Rgb ink, const Progress& progress) {
    const bool wasOnTiles = hashLife() == nullptr;
    const bool isFirst = engine_->memoryUsed() == 0;
    const PatternKind kind =
        obstacleToHashLife(laws(), ink) ? PatternKind::Soup : kindOfPattern(shape, laws().rule, progress);
    const auto startsAsTree = [&] {
        return (isFirst && kind >= PatternKind::Construction && shape.blockCount(progress) >= manyBlocks) ||
               favoursTree(shape, progress);
    };
    if (hashLife() != nullptr) {
        if (const auto obstacle = hashLife()->obstacleTo(areas, shape, ink, progress)) {
            auto tiles = forcedOntoTiles(laws(), *obstacle, progress);
            tiles->replace(areas, shape, ink, progress);
            engine_ = std::move(tiles);
            return;
        }
    } else if (!obstacleToHashLife(laws(), ink) && !shape.hasColours() && startsAsTree() &&
               (sharedColour() == ink || !bounds()) && canAffordTree(footprintOfTiles(*engine_))) {
        engine_ = onHashLife(*engine_, laws(), progress);
    }
    // Only the part of a tree within the edges has to fit on tiles.
    const auto edges = laws().grid.edges();
    engine_->replace(
        areas, edges && shape.tree() != nullptr ? shape.cropped(*edges, {machine().memory, progress}) : shape,
        ink, progress);
    if (isFirst || kind != PatternKind::Seed) { // A few cells more do not change what a world is.
        selector_.expect(kind);
    }
    if (wasOnTiles && hashLife() != nullptr) {
        selector_.startUntried(hashLife()->blockCount());
    }
}

void AutoEngine::clear() {
    *this = AutoEngine(std::make_unique<TileEngine>(laws(), generation(), machine()));
}

std::unique_ptr<Engine> AutoEngine::forcedOntoTiles(const Laws& laws, const std::string& obstacle,
                                                    const Progress& progress) const {
    const auto explained = [&](const Error& error) {
        return fmt::format("This world would have to leave HashLife, because {}. {}", obstacle, error.what());
    };
    try {
        return onTiles(*engine_, laws, progress);
    } catch (const BudgetError& error) {
        throw BudgetError(explained(error), error.needed(), error.budget());
    } catch (const LimitError& error) {
        throw LimitError(explained(error));
    }
}

std::unique_ptr<Engine> AutoEngine::copyOnto(const Machine& machine, const Progress& progress) const {
    auto twin = std::make_unique<AutoEngine>(engine_->copyOnto(machine, progress));
    twin->selector_ = selector_;
    return twin;
}

std::unique_ptr<Engine> AutoEngine::release() && {
    return std::move(engine_);
}

} // namespace cellarium::life
