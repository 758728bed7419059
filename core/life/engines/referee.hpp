#pragma once

#include <optional>

namespace cellarium::life {

/// How much of a pattern there is for the tile engine to hold.
struct Footprint {
    double blocks = 0; ///< Of 64 × 64 cells, with any alive.
    double tiles = 0;

    /// About what it takes to move the pattern to the other engine.
    [[nodiscard]] double secondsToMove() const { return 1.5e-6 * blocks + 30e-6 * tiles; }
};

/// Decides between tiles and HashLife from their times, all of them in seconds. It reads no clock.
///
/// Tiles cost about the same from one generation to the next, while HashLife has to be tried. So HashLife
/// plays on credit: it pays for its time, and earns what tiles would have taken for the same generations.
/// It gets a stake when the run is long enough to bear the loss, and it leaves when it has lost that.
class Referee {
public:
    void tilesRan(double generations, double seconds);
    /// Whether a trial may be due, with so many generations to go. It is cheap to ask.
    [[nodiscard]] bool mayTry(double generationsLeft) const {
        return allowance(generationsLeft) >= nextStake_;
    }
    /// Starts the trial if it is affordable for a pattern of this size.
    bool startTrial(double generationsLeft, const Footprint& footprint);
    /// HashLife takes over untried, since tiles are no choice or a poor one.
    void startWithoutTrial();

    void hashLifeRan(double generations, double seconds);
    /// How long HashLife may go on before it is judged. 0 when that is now.
    [[nodiscard]] double credit() const { return credit_ > smallestStake / 4 ? credit_ : 0; }
    /// Judges HashLife: true if it has to leave. `footprint` is empty where tiles are no choice.
    bool dismisses(double generationsLeft, const std::optional<Footprint>& footprint);
    /// Books time that moving the pattern took.
    void moved(double seconds) { lost_ += seconds; }

    /// Empty until tiles have run.
    [[nodiscard]] std::optional<double> tileSecondsPerGeneration() const { return tileCost_; }

private:
    static constexpr double smallestStake = 400e-6;
    /// The first stretches on tiles are short and touch new memory, so they overstate the cost.
    static constexpr int stretchesToSettle = 3;

    [[nodiscard]] double allowance(double generationsLeft) const;
    [[nodiscard]] double surplus(double blocks) const;

    std::optional<double> tileCost_; ///< A generation, lately.
    int tileStretches_ = 0;
    double tileBlocks_ = 0; ///< The pattern's size when tiles last ran.
    double spent_ = 0;      ///< On either engine.
    double lost_ = 0;       ///< On trials.
    double nextStake_ = smallestStake;

    double stake_ = 0; ///< From here on: of HashLife's present turn.
    double credit_ = 0;
    double hashGenerations_ = 0;
    double hashSeconds_ = 0;
};

} // namespace cellarium::life
