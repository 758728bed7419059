#include "life/hashlife/stream_stepper.hpp"

#include "base/assert.hpp"

namespace cellarium::life::memo {
namespace {

/// Thrown to give up an attempt: when the walk must pause, and when the cache has dropped lanes that are
/// still needed.
struct WalkPaused {};
struct LanesLost {};

Id unlessPaused(Id id) {
    return id != interrupted ? id : throw WalkPaused();
}

constexpr std::uint64_t everyLane(std::size_t count) {
    return count == 0 ? 0 : ~std::uint64_t{0} >> (64 - count);
}

} // namespace

std::optional<Id> StreamStepper::centreOf(Level& level, const Square& square) {
    // A failed try costs at least 1. The bounds let the credit soon follow a pattern that changes its nature.
    // Gains come seldom and are large, so one has to pay for many tries.
    constexpr float mostDebt = 256;
    constexpr float mostCredit = 8192;
    CELLARIUM_ASSERT(suits(host_.store, level));
    for (axis_ = 0; axis_ < driftAxes.size(); ++axis_) {
        float& credit = cache_.credits[axis_];
        if (credit < 0) {
            credit += gainOfWaiting;
            continue;
        }
        level_ = level.number;
        gain_ = -1;
        try {
            cache_.tidy();
            if (const LanesId lanes = lanesOf(level, square); lanes != notStreams) {
                const Id centre = moveLayers(level, square, lanes);
                credit = std::clamp(credit + gain_, -mostDebt, mostCredit);
                return centre;
            }
        } catch (const WalkPaused&) {
            return interrupted;
        } catch (const LanesLost&) { // NOLINT(bugprone-empty-catch): smaller squares need less room.
        }
        credit += std::clamp(gain_, -mostDebt, -1.0F);
    }
    return std::nullopt;
}

/// Estimates the work that the short cut saves on this part. It saves some only where lanes pass each other
/// in a pairing that HashLife has not seen, and more in smaller parts, which are stepped more often. HashLife
/// soon remembers regular streams, and lanes that all drift alike, so those gain nothing.
float StreamStepper::gainOfNewPart(const Level& level, const Square& part, const Lanes& lanes) const {
    constexpr int smallestCounted =
        8; // A level. Smaller parts have so few pairings that HashLife learns them.
    Id centre = 0;
    FutureTable::Query query{};
    const bool gains = level.number >= smallestCounted &&
                       std::ranges::adjacent_find(lanes, std::not_equal_to(), &Lane::layer) != lanes.end() &&
                       !level.full.lookUpHomes({&part, 1}, &centre, &query).empty();
    // A part is stepped twice as often for each level further down. The cap keeps one part from ruling the
    // sum.
    return gains ? static_cast<float>(1 << std::min(level_ - level.number, 6)) / 4 : 0;
}

StreamCache::Question StreamStepper::question(Work work, const Level& level, const Square& about) const {
    return {about, static_cast<std::uint32_t>(level.number << 8 | static_cast<int>(work) << 4 | axis_)};
}

Id StreamStepper::moveLayers(Level& level, const Square& square, LanesId lanes) {
    std::array<std::uint64_t, drifts.size()> layers{};
    for (int index = 0; const Lane& lane : cache_.lanes(lanes)) {
        layers[lane.layer()] |= std::uint64_t{1} << index++;
    }
    // This is also the distance from the square's edge to its centre.
    const std::int64_t generations = std::int64_t{1} << (level.number - 2);
    const Point step = driftAxes[axis_].step;
    Id centre = 0;
    for (std::size_t i = 0; i < drifts.size(); ++i) {
        if (layers[i] != 0) {
            const std::int64_t steps = drifts[i] * generations / driftPeriod;
            const Point source{generations - steps * step.x, generations - steps * step.y};
            centre =
                united(level.below, centre, partAt(level, layerOf(level, square, lanes, layers[i]), source));
        }
    }
    return centre;
}

StreamStepper::LanesId StreamStepper::lanesOf(const Level& level, const Square& square) {
    if (square == Square{}) {
        return 0;
    }
    const StreamCache::Question asked = question(Work::FindLanes, level, square);
    const auto known = cache_.find(asked);
    return known ? *known : cache_.remember(asked, findLanesOf(level, square));
}

StreamStepper::LanesId StreamStepper::findLanesOf(const Level& level, const Square& square) {
    if (host_.mustPause()) {
        throw WalkPaused();
    }
    if (cache_.isFull()) {
        throw LanesLost();
    }
    gain_ -= 0.125F; // The cost of examining one new part.
    Lanes lanes;
    if (level.below == nullptr) {
        return findLanesOfWindow(square, lanes) ? cache_.add(lanes) : notStreams;
    }
    // The parts overlap, so that every cell but those at the square's own edges is well inside some window.
    std::array<Square, 9> parts;
    cutIntoNine(level.below->squares, square, parts.data());
    for (const Square& part : parts) {
        cache_.prefetch(question(Work::FindLanes, *level.below, part));
    }
    for (int i = 0; i < 9; ++i) {
        const LanesId part = lanesOf(*level.below, parts[i]);
        const int offset = driftAxes[axis_].lineOf({i % 3, i / 3}) << (level.number - 2);
        if (part != 0 && (part == notStreams || !addLanes(lanes, cache_.lanes(part), offset))) {
            return notStreams;
        }
    }
    gain_ += gainOfNewPart(level, square, lanes);
    return cache_.add(lanes);
}

bool StreamStepper::findLanesOfWindow(const Square& square, Lanes& lanes) const {
    std::array<const std::uint32_t*, 4> quarters;
    for (int quarter = 0; quarter < 4; ++quarter) {
        quarters[quarter] = host_.store.leaves()[square.quarter(quarter)].rows.data();
    }
    WindowRows before;
    for (int y = 0; y < quad::leafSide; ++y) {
        before[y] = Square::pair(quarters[0][y], quarters[1][y]);
        before[y + quad::leafSide] = Square::pair(quarters[2][y], quarters[3][y]);
    }
    WindowRows after;
    host_.kernels.advance(quarters.data(), driftPeriod, host_.stencils, {.whole = after.data()});
    return findLanes(before, after, driftAxes[axis_], lanes);
}

Square StreamStepper::layerOf(Level& level, const Square& square, LanesId lanes, std::uint64_t chosen) {
    if (chosen == everyLane(cache_.lanes(lanes).size())) {
        return square;
    }
    if (level.below == nullptr) {
        return layerOfWindow(square, lanes, chosen);
    }
    std::array<Id, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const LanesId own = lanesOf(*level.below, level.below->squares[square.quarter(quarter)]);
        CELLARIUM_ASSERT(own != notStreams);
        // Each of the quarter's lanes lies within one of the square's.
        const int offset = driftAxes[axis_].lineOf({quarter % 2, quarter / 2}) << (level.number - 1);
        const std::span outer = cache_.lanes(lanes);
        std::uint64_t ownChosen = 0;
        std::size_t within = 0;
        for (int index = 0; const Lane& lane : cache_.lanes(own)) {
            while (outer[within].last < lane.first + offset) {
                ++within;
            }
            ownChosen |= (chosen >> within & 1) << index++;
        }
        quarters[quarter] = layerOf(*level.below, square.quarter(quarter), own, ownChosen);
    }
    return Square::of(quarters);
}

Id StreamStepper::layerOf(Level& level, Id square, LanesId lanes, std::uint64_t chosen) {
    if (chosen == 0 || chosen == everyLane(cache_.lanes(lanes).size())) {
        return chosen == 0 ? 0 : square;
    }
    const StreamCache::Question asked = question(Work::Layer, level, {square, chosen});
    if (const auto known = cache_.find(asked)) {
        return *known;
    }
    const Square layer = layerOf(level, level.squares[square], lanes, chosen);
    return cache_.remember(asked, unlessPaused(host_.internSquare(level, layer)));
}

Square StreamStepper::layerOfWindow(const Square& square, LanesId lanes, std::uint64_t chosen) {
    WindowRows kept{};
    for (int index = 0; const Lane& lane : cache_.lanes(lanes)) {
        for (int y = 0; y < std::ssize(kept) && (chosen >> index & 1) != 0; ++y) {
            kept[y] |= cellsInLane(lane, driftAxes[axis_], y);
        }
        ++index;
    }
    std::array<Id, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        Leaf leaf = host_.store.leaves()[square.quarter(quarter)];
        for (int y = 0; y < quad::leafSide; ++y) {
            leaf.rows[y] &= static_cast<std::uint32_t>(kept[quarter / 2 * quad::leafSide + y] >>
                                                       quarter % 2 * quad::leafSide);
        }
        quarters[quarter] = unlessPaused(host_.internLeaf(leaf));
    }
    return Square::of(quarters);
}

Id StreamStepper::partAt(Level& level, const Square& square, Point corner) {
    const std::int64_t half = std::int64_t{1} << (level.number - 1);
    if (square == Square{} || (corner.x % half == 0 && corner.y % half == 0)) {
        return square.quarter(static_cast<int>(corner.x / half + corner.y / half * 2));
    }
    gain_ -= 0.4F; // The cost of cutting out one part. Unlike a future, it is not remembered.
    std::array<Square, 9> parts;
    cutIntoNine(level.below->squares, square, parts.data());
    std::array<Id, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point start = corner + Point{quarter % 2 * half / 2, quarter / 2 * half / 2};
        const Point part{std::min<std::int64_t>(start.x / (half / 2), 2),
                         std::min<std::int64_t>(start.y / (half / 2), 2)};
        quarters[quarter] = partAt(*level.below, parts[part.x + 3 * part.y],
                                   start - Point{part.x * half / 2, part.y * half / 2});
    }
    return unlessPaused(host_.internSquare(*level.below, Square::of(quarters)));
}

Id StreamStepper::united(Level* level, Id first, Id second) {
    if (first == 0 || second == 0) {
        return first | second;
    }
    if (level == nullptr) {
        Leaf leaf = host_.store.leaves()[first];
        std::ranges::transform(leaf.rows, host_.store.leaves()[second].rows, leaf.rows.begin(),
                               std::bit_or());
        return unlessPaused(host_.internLeaf(leaf));
    }
    const StreamCache::Question asked = question(Work::Union, *level, {first, second});
    if (const auto known = cache_.find(asked)) {
        return *known;
    }
    if (host_.mustPause()) {
        throw WalkPaused();
    }
    std::array<Id, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        quarters[quarter] = united(level->below, level->squares[first].quarter(quarter),
                                   level->squares[second].quarter(quarter));
    }
    return cache_.remember(asked, unlessPaused(host_.internSquare(*level, Square::of(quarters))));
}

} // namespace cellarium::life::memo
