#include "life/engines/auto_engine.hpp"

#include "life/engines/transfer.hpp"
#include "life/tiles/tile_pass.hpp"

#include <fmt/core.h>

namespace cellarium::life {
namespace {

using Seconds = std::chrono::duration<double>;

double secondsSince(Clock::time_point start) {
    return Seconds(Clock::now() - start).count();
}

/// Whether a pattern looks built from parts, which favours HashLife: neither a small seed nor a dense soup.
bool looksConstructed(const Shape& shape) {
    constexpr double fewestCells = 500;
    constexpr double mostCellsPerBlock = 300;
    const Box box = shape.bounds().value_or(Box{});
    const double cells = shape.population().toDouble();
    return std::min(box.width, box.height) > Block::side && cells >= fewestCells &&
           cells <= mostCellsPerBlock * shape.blockCount();
}

} // namespace

AutoEngine::AutoEngine(std::unique_ptr<Engine> engine, Machine machine)
    : engine_(std::move(engine)), machine_(std::move(machine)) {
    if (hashLife() != nullptr) {
        referee_.startWithoutTrial();
    }
}

void AutoEngine::setLaws(const Laws& laws) {
    const bool newRule = laws.rule != engine_->laws().rule;
    const auto obstacle = hashLife() != nullptr ? hashLife()->obstacleTo(laws) : std::nullopt;
    if (obstacle) {
        engine_ = forcedOntoTiles(laws, *obstacle);
    } else {
        engine_->setLaws(laws);
    }
    if (obstacle || newRule) {
        *this = AutoEngine(std::move(engine_), machine_); // What was observed no longer holds.
    }
}

void AutoEngine::advance(const BigInt& generations, Progress& progress) {
    if (const auto obstacle = obstacleToHashLife(laws(), sharedColour())) {
        if (hashLife() != nullptr) {
            engine_ = forcedOntoTiles(laws(), *obstacle);
        }
        engine_->advance(generations, progress);
        return;
    }
    const Journey journey{generation(), generation() + generations};
    std::optional<BigInt> escapedAt;
    while (generation() < journey.end && !progress.cancelled()) {
        try {
            if (hashLife() != nullptr || startTrial(journey)) {
                runHashLife(journey, progress);
            } else {
                runTiles(journey, progress);
            }
        } catch (const LimitError&) {
            if (std::exchange(escapedAt, generation()) == generation() || !escape()) {
                throw;
            }
        }
    }
}

void AutoEngine::runTiles(const Journey& journey, Progress& progress) {
    // Stretches are short enough to answer Cancel between them, and made of whole passes.
    constexpr double longestStretchSeconds = 0.025;
    stretch_ = std::max<std::int64_t>(stretch_, tiles::shortPass);
    const BigInt length = std::min(journey.end - generation(), BigInt(stretch_));
    const auto start = Clock::now();
    Progress unwatched;
    engine_->advance(length, unwatched);
    const double seconds = secondsSince(start);
    referee_.tilesRan(length.toDouble(), seconds);
    progress.report(journey.fractionAt(generation()));
    const double passes =
        length.toDouble() / tiles::longPass * std::min(longestStretchSeconds / std::max(seconds, 1e-9), 4.0);
    stretch_ = static_cast<std::int64_t>(std::clamp(passes, 1.0, 1e15)) * tiles::longPass;
}

bool AutoEngine::startTrial(const Journey& journey) {
    const double left = (journey.end - generation()).toDouble();
    if (!referee_.mayTry(left)) {
        return false;
    }
    const Footprint footprint = footprintOfTiles(*engine_);
    if (!canAffordTree(footprint) || !referee_.startTrial(left, footprint)) {
        return false;
    }
    const auto start = Clock::now();
    engine_ = onHashLife(*engine_, laws(), machine_);
    referee_.moved(secondsSince(start));
    return true;
}

void AutoEngine::runHashLife(const Journey& journey, Progress& progress) {
    if (referee_.credit() == 0 &&
        referee_.dismisses((journey.end - generation()).toDouble(), footprintIfTilesSuit())) {
        const auto beforeMove = Clock::now();
        engine_ = onTiles(*engine_, laws(), machine_);
        referee_.moved(secondsSince(beforeMove));
        stretch_ = 0;
        return;
    }
    const BigInt from = generation();
    const auto start = Clock::now();
    TimeLimit limit{start + std::chrono::duration_cast<Clock::duration>(Seconds(referee_.credit()))};
    if (const auto tileCost = referee_.tileSecondsPerGeneration()) {
        // A leap earns nothing until it lands, so the first should land within the credit.
        limit.firstLeap =
            static_cast<std::int64_t>(std::clamp(referee_.credit() / *tileCost / 4, 16.0, 1e18));
    }
    hashLife()->advanceWithin(journey, limit, progress);
    referee_.hashLifeRan((generation() - from).toDouble(), secondsSince(start));
}

bool AutoEngine::escape() {
    if (hashLife() != nullptr && footprintIfTilesSuit()) {
        engine_ = onTiles(*engine_, laws(), machine_);
        referee_.moved(1); // It has just failed, so it has to wait for its next trial.
        return true;
    }
    if (hashLife() == nullptr && canAffordTree(footprintOfTiles(*engine_))) {
        engine_ = onHashLife(*engine_, laws(), machine_);
        referee_.startWithoutTrial();
        return true;
    }
    return false;
}

bool AutoEngine::canAffordTree(const Footprint& footprint) const {
    constexpr double bytesPerBlock = 4 * quad::leafBytes + quad::branchBytes + sizeof(Block);
    return footprint.blocks * bytesPerBlock <= static_cast<double>(machine_.memoryBudget) / 4 &&
           footprint.blocks <= Quadtree::maximumBlocks;
}

std::optional<Footprint> AutoEngine::footprintIfTilesSuit() const {
    const Shape cells = engine_->copy(std::nullopt);
    const Footprint footprint = footprintOf(cells);
    return suitTiles(cells, footprint, machine_.memoryBudget) ? std::optional(footprint) : std::nullopt;
}

bool AutoEngine::favoursTree(const Shape& shape) const {
    constexpr double fewTiles = 64;
    if (engine_->memoryUsed() == 0 && looksConstructed(shape)) {
        return true;
    }
    if (shape.tree() == nullptr && shape.blockCount() <= fewTiles) {
        return !suitTiles(shape, {}, machine_.memoryBudget);
    }
    const Footprint footprint = footprintOf(shape);
    const bool sparse = footprint.blocks < 4 * footprint.tiles;
    return (footprint.tiles > fewTiles && (shape.tree() != nullptr || sparse)) ||
           !suitTiles(shape, footprint, 4 * machine_.memoryBudget);
}

void AutoEngine::paste(const Shape& shape, Rgb ink) {
    if (hashLife() != nullptr) {
        if (const auto obstacle = hashLife()->obstacleTo(shape, ink)) {
            auto tiles = forcedOntoTiles(laws(), *obstacle);
            tiles->paste(shape, ink);
            engine_ = std::move(tiles);
            return;
        }
    } else if (!obstacleToHashLife(laws(), ink) && !shape.hasColours() && favoursTree(shape) &&
               (sharedColour() == ink || !bounds()) && canAffordTree(footprintOfTiles(*engine_))) {
        engine_ = onHashLife(*engine_, laws(), machine_);
        referee_.startWithoutTrial();
    }
    // Only the part of a tree within the edges has to fit on tiles.
    const auto edges = laws().grid.edges();
    engine_->paste(edges && shape.tree() != nullptr ? shape.cropped(*edges) : shape, ink);
}

void AutoEngine::erase(const std::optional<Box>& area) {
    engine_->erase(area);
    if (!area) {
        *this = AutoEngine(onTiles(*engine_, laws(), machine_), machine_);
    }
}

std::unique_ptr<Engine> AutoEngine::forcedOntoTiles(const Laws& laws, const std::string& obstacle) const {
    try {
        return onTiles(*engine_, laws, machine_);
    } catch (const LimitError& error) {
        throw LimitError(
            fmt::format("This world would have to leave HashLife, because {}. {}", obstacle, error.what()));
    }
}

std::unique_ptr<Engine> AutoEngine::clone() const {
    auto twin = std::make_unique<AutoEngine>(engine_->clone(), machine_);
    twin->referee_ = referee_;
    return twin;
}

} // namespace cellarium::life
