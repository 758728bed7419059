#include "life/engines/referee.hpp"

#include <algorithm>

namespace cellarium::life {
namespace {

/// The share of a run that trials may waste.
constexpr double trialShare = 0.04;
constexpr double firstStakeAtMost = 0.03;
/// A block's generation on tiles, until they have run: between a dense soup's and a sparse pattern's.
constexpr double guessedBlockSeconds = 50e-9;
/// Past this, sums and products of generations would become infinite.
constexpr double mostGenerations = 1e100;

} // namespace

void Referee::tilesRan(double generations, double seconds) {
    spent_ += seconds;
    tileStretches_ = std::min(tileStretches_ + 1, stretchesToSettle);
    tileCost_ = seconds / std::clamp(generations, 1.0, mostGenerations);
}

double Referee::allowance(double generationsLeft) const {
    // The forecast is far too long for chaos that is about to settle, so time that has passed limits it.
    const double forecast = tileCost_.value_or(0) * std::min(generationsLeft, mostGenerations);
    return std::min(trialShare * (spent_ + forecast), firstStakeAtMost + spent_ / 2) - lost_;
}

bool Referee::startTrial(double generationsLeft, const Footprint& footprint) {
    constexpr double fewBlocks = 64; // So small a pattern is more likely to outgrow its forecast.
    if (footprint.blocks > fewBlocks && tileStretches_ < stretchesToSettle) {
        return false;
    }
    const double roundTrip = 2 * footprint.secondsToMove();
    if (const double least = smallestStake + 1.5 * roundTrip; allowance(generationsLeft) < least) {
        nextStake_ = least;
        return false;
    }
    // However long the past, a run that goes frame by frame is not slowed for more than a moment.
    const double patience =
        0.25 + roundTrip + tileCost_.value_or(0) * std::min(generationsLeft, mostGenerations);
    stake_ = credit_ = std::min(allowance(generationsLeft) - roundTrip, patience);
    nextStake_ = 1.25 * stake_;
    tileBlocks_ = footprint.blocks;
    hashGenerations_ = hashSeconds_ = 0;
    return true;
}

void Referee::startWithoutTrial() {
    stake_ = credit_ = 2e-3;
    tileCost_.reset();
    hashGenerations_ = hashSeconds_ = 0;
}

void Referee::hashLifeRan(double generations, double seconds) {
    spent_ += seconds;
    hashSeconds_ += seconds;
    hashGenerations_ = std::min(hashGenerations_ + generations, mostGenerations);
    credit_ -= seconds;
}

/// What HashLife has saved since it was last judged, if the pattern has grown evenly to so many blocks.
double Referee::surplus(double blocks) const {
    const double perGeneration =
        tileCost_ ? *tileCost_ * (1 + blocks / std::max(tileBlocks_, 1.0)) / 2 : guessedBlockSeconds * blocks;
    return hashGenerations_ * perGeneration - hashSeconds_;
}

bool Referee::dismisses(double generationsLeft, const std::optional<Footprint>& footprint) {
    const double patience = std::max(spent_, firstStakeAtMost);
    if (!footprint) {
        credit_ = patience;
        return false;
    }
    const double saved = surplus(footprint->blocks);
    if (!tileCost_) {
        // It came without a trial, so its stake is set here. Leaving has a price, which a loss must repay.
        const double forecast =
            guessedBlockSeconds * footprint->blocks * std::min(generationsLeft, mostGenerations);
        stake_ = std::max(stake_,
                          std::min(trialShare * forecast, firstStakeAtMost) + 4 * footprint->secondsToMove());
    }
    credit_ = stake_ + saved;
    if (credit_ < std::max(stake_ / 4, smallestStake / 2) && hashSeconds_ >= footprint->secondsToMove()) {
        lost_ += std::max(-saved, 0.0);
        return true;
    }
    if (credit_ > 4 * patience) {
        // Old winnings do not excuse a pattern that has turned to chaos.
        stake_ = credit_ = 4 * patience;
        hashGenerations_ = hashSeconds_ = 0;
    }
    credit_ = std::max({credit_, smallestStake, footprint->secondsToMove() - hashSeconds_});
    return false;
}

} // namespace cellarium::life
