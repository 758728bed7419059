#pragma once

#include "desert/story/descent.hpp"

#include <cellarium/chronicle.hpp>

namespace cellarium::desert {

/// What a desert remembers of its past: the chronicle, and the descent of its species. See
/// docs/desert-story.md.
///
/// It learns only from censuses, which are taken at fixed steps and count in whole numbers. So it is the same
/// for any threads, frames or batches of steps. It has no effect on the cells, and its size is bounded.
class Story {
public:
    /// Ten to the usual day, and a whole number of the stepper's passes.
    static constexpr std::int64_t stepsPerCensus = 240;
    /// Beyond it, the oldest entry of the commonest kind is dropped, so that rare events stay.
    static constexpr std::size_t mostEntries = 500;

    /// This story, continued by a census of the state, whose step is a multiple of stepsPerCensus. Throws
    /// Cancelled or a BudgetError.
    [[nodiscard]] Story withCensus(const State& state, const Parameters& parameters, const Machine& machine,
                                   const Progress& progress) const;

    [[nodiscard]] const std::shared_ptr<const Chronicle>& chronicle() const { return chronicle_; }
    [[nodiscard]] const Descent& descent() const { return descent_; }

    void save(StateWriter& writer) const;
    /// Of a world at this step. Before format 4, it is empty. Throws an Error.
    static Story load(StateReader& reader, std::int64_t step);

private:
    /// Life and water come and go with the sun, so trends go by means over so many censuses: the usual day.
    static constexpr int censusesPerPeriod = 10;
    static constexpr std::size_t mostOutlets = 256;

    /// The life cover and the rain, as means over periods.
    struct Trend {
        double coverSum = 0;      ///< Over the censuses of this period so far,
        int censuses = 0;         ///< which are so many.
        std::int64_t waterIn = 0; ///< The ledger's, when this period began.
        double recentRain = 0;    ///< In quanta a period, over the last one or two,
        double usualRain = 0;     ///< and over the last year or so.
        double usualCover = 0;    ///< The highest of late. It fades, so that a lasting change becomes usual.
        double coverBeforeFall = 0; ///< 0 unless life has fallen back, and not yet recovered.
        double lowestCover = 0;     ///< Since then.
    };
    struct Outlet {
        int x = 0;
        int y = 0;
    };

    void note(std::string kind, std::string text);
    void noteLife(double cover, bool isAnyAlive);
    void noteSpecies(const Community& community, std::int64_t censusBefore);
    void noteKinds(const Community& community);
    void noteRuler(const Community& community);
    void noteCover(double cover, std::int64_t waterIn, const Community& community);
    void noteSpills(const State& state, const Parameters& parameters, const Machine& machine,
                    const Progress& progress);

    /// Hands each saved member to the archive, which writes or reads it.
    static void transfer(auto& story, auto& archive);

    std::shared_ptr<const Chronicle> chronicle_ = std::make_shared<Chronicle>();
    Descent descent_;
    Trend trend_;
    bool hasLived_ = false;
    bool isAlive_ = false;                         ///< Life has taken hold, and not died out since.
    std::array<bool, geneCount> hasEvolved_{};     ///< Some species has had more than half of the gene.
    std::array<bool, lifeKindCount> hasThriven_{}; ///< The kind has been common,
    std::array<bool, lifeKindCount> isGone_{};     ///< and then lost its last species.
    bool hasRuler_ = false;
    Genome ruler_ = 0;
    std::vector<Outlet> outlets_; ///< Where lakes are known to spill, the latest last.
};

} // namespace cellarium::desert
