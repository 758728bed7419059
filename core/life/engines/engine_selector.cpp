#include "life/engines/engine_selector.hpp"

#include <algorithm>
#include <cmath>

namespace cellarium::life {
namespace {

/// Seconds that nobody notices.
constexpr double briefSeconds = 0.03;
/// Past this, sums and products of generations or blocks would become infinite.
constexpr double largestCount = 1e100;
/// The first stretches on tiles are short and touch new memory, so they overstate the cost.
constexpr int stretchesToSettle = 3;

} // namespace

void EngineSelector::expect(PatternKind kind) {
    kind_ = kind;
    highestCost_ = 0;
}

void EngineSelector::tilesRan(double generations, double seconds) {
    spent_ += seconds;
    const double cost = seconds / std::clamp(generations, 1.0, largestCount);
    // A construction's turn is mostly decided here, and a short stretch that took new memory costs double.
    const bool decides = kind_ == PatternKind::Construction && tileStretches_ == stretchesToSettle - 1;
    tileCost_ = decides ? std::min(cost, tileCost_) : cost;
    if (tileStretches_ > 0) {
        tileSeconds_ += seconds;
        generations_ = std::min(generations_ + generations, largestCount);
    }
    tileStretches_ = std::min(tileStretches_ + 1, stretchesToSettle);
    if (tileStretches_ == stretchesToSettle) {
        highestCost_ = std::max(highestCost_, tileCost_);
        kind_ = kind_ == PatternKind::Soup && tileCost_ < highestCost_ / 4 ? PatternKind::Seed : kind_;
    }
}

double EngineSelector::stake(double generationsLeft) const {
    // Where a generation's cost rises in proportion to the time, it is twice its mean so far. Such growth
    // counts for up to a doubling of the forecast.
    const double left = std::min(generationsLeft, largestCount);
    const double rise = tileSeconds_ > 0 ? std::clamp(tileCost_ * generations_ / tileSeconds_, 1.0, 2.0) : 1;
    const double forecast =
        tileCost_ * left * (1 + (rise - 1) * std::min(left / (2 * generations_ + 1), 1.0));
    const double past = std::min(spent_, tileSeconds_); // HashLife's own slowness must not raise its stake.
    const double whole = past + forecast;
    // A millisecond is enough for most guns, rakes and oscillators.
    const double firstStake = whole > 3e-3 ? 1e-3 : 0;
    // The forecast overstates chaos that is about to settle, so there the past sets a limit too.
    const double atOnce = std::clamp(forecast / 1000, 4e-3, briefSeconds);

    double total = 0;
    switch (kind_) {
    case PatternKind::Soup:
        total = std::min(0.04 * whole, atOnce / 4 + 0.4 * past);
        break;
    case PatternKind::Seed: // Methuselahs are over within 15 ms on tiles, and take HashLife twice as long.
        total = std::min(firstStake + 0.3 * std::max(whole - 15e-3, 0.0), atOnce + 1.5 * past);
        break;
    case PatternKind::Construction:
        total = firstStake + 0.3 * whole;
        break;
    case PatternKind::ThinConstruction:
        total = 2 * whole;
    }
    // A call never falls further behind than a quarter of a second and twice its forecast, so the window does
    // not stall. However long the jump, HashLife is first judged within a minute.
    return std::min({total - lost_, 0.25 + 2 * forecast, std::max(60.0, spent_)});
}

bool EngineSelector::mayTry(double generationsLeft) const {
    return tileStretches_ == stretchesToSettle && spent_ >= spentAtNextTurn_ &&
           stake(generationsLeft) >= nextStake_;
}

bool EngineSelector::shouldTry(double generationsLeft, const Footprint& footprint) {
    nextStake_ = std::max(nextStake_, 2 * footprint.secondsToMove());
    return stake(generationsLeft) >= nextStake_;
}

void EngineSelector::startTurn(double blocks) {
    turn_ = {std::min(blocks, largestCount), smallestStake};
    tileStretches_ = 0;
}

void EngineSelector::startUntried(double blocks) {
    startTurn(blocks);
    tileCost_ = guessedBlockSeconds_ * turn_.blocks;
    // On a mere guess, it leaves only for a loss that far outweighs the move.
    turn_.leastStake = 2e-3 + 8 * Footprint{turn_.blocks, turn_.blocks / 16}.secondsToMove();
}

void EngineSelector::hashLifeRan(double generations, double seconds, double blocks) {
    // New blocks are often ash or gliders that leave, which cost tiles next to nothing.
    constexpr double activeShare = 0.15;
    const double costBefore = tileCost_;
    const double added = std::min(blocks, largestCount) - turn_.blocks;
    tileCost_ += added * (added >= 0 ? activeShare * guessedBlockSeconds_ : tileCost_ / turn_.blocks);
    turn_.blocks = std::min(blocks, largestCount);

    const double onTiles = std::min(generations, largestCount) * (costBefore + tileCost_) / 2;
    spent_ += seconds;
    tileSeconds_ += onTiles;
    generations_ = std::min(generations_ + generations, largestCount);
    // Time saved long ago must not keep a pattern here that has turned to chaos.
    turn_.behind = std::max(turn_.behind + seconds - onTiles, -secondsBetweenChecks());
}

double EngineSelector::secondsLeft(double generationsLeft) const {
    const double most = std::max(stake(generationsLeft), turn_.leastStake);
    // A stretch that is much shorter than the stake would hardly finish a leap.
    return most - turn_.behind > most / 8 ? most - turn_.behind : 0;
}

bool EngineSelector::shouldLeave(const std::optional<Footprint>& footprint) {
    if (!footprint || turn_.behind < footprint->secondsToMove() / 2) {
        turn_.leastStake = 2 * std::max({turn_.behind, turn_.leastStake, footprint ? 0 : briefSeconds});
        return false;
    }
    lost_ += turn_.behind;
    // A much smaller stake would most likely be lost too. Tiles need some time to show their speed again, and
    // turns that come ever more seldom can have ever larger stakes.
    nextStake_ = std::max(0.7 * turn_.behind, smallestStake);
    spentAtNextTurn_ = std::max(spent_ + turn_.behind, 1.3 * spent_);
    return true;
}

double EngineSelector::secondsBetweenChecks() const {
    return 4 * std::max(spent_, briefSeconds);
}

double EngineSelector::longestFirstLeap(double generationsLeft) const {
    // HashLife starts at about a third of the speed of tiles. In a thin construction every leap costs a visit
    // to all its parts, and little more.
    return kind_ == PatternKind::ThinConstruction || tileCost_ == 0
               ? INFINITY
               : secondsLeft(generationsLeft) / tileCost_ / 4;
}

} // namespace cellarium::life
