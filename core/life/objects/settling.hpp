#pragma once

#include "life/objects/separator.hpp"

namespace cellarium::life {

/// The cells of a world or of a part of it, to be studied alone: without colours or the marks of History, at
/// generation 0 or 1 and, in an Open grid, near the origin. It may be a view. Throws a LimitError or
/// Cancelled.
Pattern patternToStudy(const Engine& engine, const std::optional<Box>& selection, const Progress& progress);
Pattern patternToStudy(const Pattern& given, WorkContext context);

/// What has been shown to go on for ever. One of the two is the proof: the scene is settled, or there is a
/// cycle of the whole.
struct Settled {
    std::int64_t since;      ///< The first generation from which that holds.
    std::int64_t generation; ///< That of the time 0 of the scene and the cycle.
    Scene scene;
    std::optional<Cycle> whole;
};

/// Runs a pattern in stretches, and after each looks for a proof that it has settled. Populations and hashes
/// only say when that is worth trying.
///
/// Each stretch is a quarter of the way so far, so there are few looks, and the run seldom goes much further
/// than it needs to. There are two proofs:
/// - The whole comes again. Each look leaves a Sample, with which every later generation is compared. A match
///   gives a period, which Cycle::confirm checks cell by cell.
/// - The Separator finds a settled scene. That needs no common period, and covers ships that fly apart. It is
///   costly, so it is tried when the population has become periodic, or has long kept to one range.
///
/// Either proof also says what earlier generations would be if they had been settled. Once one fits, all
/// later ones do, so the first is found by narrowing down, from checkpoints.
///
/// Any member may throw a LimitError or Cancelled, after which the search is of no use.
class SettlingSearch {
public:
    enum class Counting {
        EveryGeneration,
        /// A large pattern leaps over most of each stretch, which is several times faster.
        WhereCheap
    };
    /// Patterns of more than `mostCellsSeparated` cells can settle only by repeating as a whole. The
    /// separator has the pattern's rule, and must outlive this.
    SettlingSearch(const Pattern& pattern, Separator& separator, RunContext context, Counting counting,
                   std::int64_t mostCellsSeparated, const Progress& progress);

    /// Runs on for a quarter of the way so far, but not past these limits, and looks.
    std::optional<Settled> runOn(std::int64_t mostGenerations, std::int64_t mostCells,
                                 const Progress& progress);

    /// Moves from tiles to the automatic engine, which suits only a search that leaps.
    void allowHashLife(const Progress& progress);

    /// Tries longer periods than runOn() has. Unless its scene is settled, the result proves nothing.
    Settled tryLongerPeriods(const Progress& progress);

    [[nodiscard]] const PatternRun& run() const { return run_; }
    [[nodiscard]] const RunContext& context() const { return context_; }
    /// The generations that it has stepped. Long waits for a ship are skipped, and do not count.
    [[nodiscard]] std::int64_t stepped() const { return run_.generation() - skipped_; }
    /// The sum of the populations of those.
    [[nodiscard]] double cellsStepped() const { return cellsStepped_; }
    /// The populations of the last generations, up to now and without a gap.
    [[nodiscard]] std::span<const std::int64_t> counts() const { return counts_; }
    /// A generation before which the pattern is unlikely to have settled.
    [[nodiscard]] std::int64_t likelyUnsettledUntil() const;

private:
    struct Sample {
        std::int64_t generation;
        PatternRun::Outline outline;
        std::optional<std::uint64_t> hash;
    };

    [[nodiscard]] std::int64_t age() const { return run_.generation() - origin_; }
    void restart(const Progress& progress);
    /// Whether it has many cells, and its bounds have grown at each of the last looks, as when a soup sends
    /// out gliders. Then the whole is unlikely to come again, and looks for that are costly. So samples get
    /// no hash, and fewer generations are counted.
    [[nodiscard]] bool isLargeAndSpreading() const;
    void takeSample(const Progress& progress);
    void step(const Progress& progress);
    /// The generations since a sample that looks the same as now.
    [[nodiscard]] std::optional<std::int64_t> lagOfRepeat(const Progress& progress) const;
    /// How hard to look at the end of a stretch. Empty if it is not worth trying.
    [[nodiscard]] std::optional<Separation> separationToTry(std::int64_t stretch);
    [[nodiscard]] Scene sceneNow(const Separation& separation, const Progress& progress);
    [[nodiscard]] PatternRun runAt(std::int64_t generation, const Progress& progress) const;
    /// For a grid with seams, where a ship's envelope goes right round and hides it. It runs on a little.
    /// Empty unless all cells are seen to be objects of the plane.
    [[nodiscard]] std::optional<Scene> sceneOfFreeObjects(std::int64_t period, const Progress& progress);
    [[nodiscard]] std::optional<Settled> proveRepeat(std::int64_t period, const Progress& progress);
    [[nodiscard]] Settled withFirstGeneration(Settled settled, const Progress& progress);
    void skipTo(std::int64_t time, const Scene& scene, const Progress& progress);

    Separator& separator_;
    RunContext context_;
    Counting counting_;
    std::int64_t mostCellsSeparated_;
    PatternRun run_;
    std::int64_t origin_ = 0; ///< The first generation, or where the last skip ended.
    std::int64_t skipped_;
    double cellsStepped_ = 0;
    std::int64_t nextForcedLook_ = 0; ///< As an age.
    bool looksSettled_ = false;       ///< By the populations of the last stretch.
    CountedVector<std::int64_t> counts_;
    std::vector<Sample> samples_;
    std::map<std::int64_t, Shape> checkpoints_; ///< By generation: the origin, and the last few looks.
};

/// Throws Cancelled in place of returning early.
void advanceWhole(Engine& engine, const BigInt& generations, const Progress& progress);

/// As WorldKind::watchForSteadiness.
std::function<BigInt(const Engine&, Progress&)> watchForSettling();

} // namespace cellarium::life
