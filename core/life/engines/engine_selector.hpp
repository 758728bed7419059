#pragma once

#include <optional>

namespace cellarium::life {

/// How much of a pattern there is for the tile engine to hold.
struct Footprint {
    double blocks = 0; ///< Of 64 × 64 cells, with any alive.
    double tiles = 0;

    /// About what it takes to move the pattern to the other engine: each block is copied, and each tile is
    /// 64 KB of fresh memory.
    [[nodiscard]] double secondsToMove() const { return 1e-6 * blocks + 20e-6 * tiles; }
};

/// What a pattern's looks say of HashLife's chances, before it has run.
enum class PatternKind {
    Soup,             ///< Dense chaos, where HashLife loses until it has settled.
    Seed,             ///< A few cells, or a settled soup. If it takes long, it has mostly become regular.
    Construction,     ///< Built from parts. HashLife starts slower than tiles, and wins most long runs.
    ThinConstruction, ///< Large and mostly empty. HashLife nearly always wins.
};

/// Decides between tiles and HashLife from their times, all of them in seconds. It reads no clock.
///
/// Tiles cost about the same from one generation to the next, so their time can be forecast. HashLife's
/// cannot: it is slow while it meets new squares, and may then leap. So it has to be tried, and that is a bet
/// with a limited stake. HashLife keeps its *turn* for as long as
///
///     its seconds − what tiles would have taken for its generations < the stake.
///
/// The stake is a share of the whole run, past and forecast, less what earlier turns have lost. The share
/// depends on the PatternKind. A turn begins when the stake outweighs the move.
///
/// The figures here are tuned, and none is critical: a wrong choice costs time, and never changes a result.
class EngineSelector {
public:
    /// For tiles whose vectors have so many words. Their speed is taken to be in proportion.
    explicit EngineSelector(int lanes) : guessedBlockSeconds_(400e-9 / lanes) {}

    void expect(PatternKind kind);

    void tilesRan(double generations, double seconds);
    /// Whether a turn may be due, with so many generations to go. It is cheap to ask.
    [[nodiscard]] bool mayTry(double generationsLeft) const;
    /// After mayTry(): whether the stake outweighs moving a pattern of this size.
    bool shouldTry(double generationsLeft, const Footprint& footprint);
    /// Books time that moving the pattern took.
    void moved(double seconds) { lost_ += seconds; }

    /// HashLife takes over a pattern of so many blocks.
    void startTurn(double blocks);
    /// The same before tiles have been timed, since they are no choice or a poor one.
    void startUntried(double blocks);
    /// The pattern has so many blocks afterwards.
    void hashLifeRan(double generations, double seconds, double blocks);
    /// How far HashLife may still fall behind tiles. At 0, call shouldLeave().
    [[nodiscard]] double secondsLeft(double generationsLeft) const;
    /// Ends HashLife's turn, or else gives it more seconds. `footprint` is empty where tiles are no choice.
    bool shouldLeave(const std::optional<Footprint>& footprint);

    /// Measured on tiles, and estimated from the pattern's size during HashLife's turn.
    [[nodiscard]] double tileSecondsPerGeneration() const { return tileCost_; }
    /// The most that HashLife should run before it is judged again, however far ahead it is.
    [[nodiscard]] double secondsBetweenChecks() const;
    /// The most generations that HashLife should risk in one leap, before it has shown its speed.
    [[nodiscard]] double longestFirstLeap(double generationsLeft) const;

private:
    /// In less time than this, HashLife does little but set up its tables.
    static constexpr double smallestStake = 500e-6;

    [[nodiscard]] double stake(double generationsLeft) const;

    /// Seconds for one generation of one block on tiles: a guess, which fits large constructions.
    double guessedBlockSeconds_;
    PatternKind kind_ = PatternKind::Soup;
    double tileCost_ = 0;    ///< Of a generation, lately.
    double highestCost_ = 0; ///< Since the kind was set.
    int tileStretches_ = 0;  ///< Since HashLife's last turn. It stops counting when they are enough.
    double generations_ = 0; ///< On either engine.
    double tileSeconds_ = 0; ///< What those took on tiles, or would have.
    double spent_ = 0;       ///< On either engine.
    double lost_ = 0;        ///< In turns that have ended, and in moves.
    /// The next turn waits until spent_ and the stake have reached these.
    double spentAtNextTurn_ = 0;
    double nextStake_ = smallestStake;

    /// HashLife's present turn.
    struct Turn {
        double blocks = 0;
        double leastStake = 0; ///< It holds whatever stake() says.
        double behind = 0;     ///< Negative when HashLife is ahead of tiles.
    };
    Turn turn_;
};

} // namespace cellarium::life
