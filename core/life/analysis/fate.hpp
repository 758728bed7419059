#pragma once

#include "life/analysis/separator.hpp"
#include "life/life_world.hpp"

/// What a pattern turns into, and the census of that.
namespace cellarium::life {

/// How many there are of each object, by apgcode.
using Census = std::map<std::string, std::int64_t>;

std::int64_t objectCount(const Census& census);

/// What Catagolue calls an object that it cannot classify.
inline constexpr const char* pathological = "PATHOLOGICAL";

/// They count work and not time, so the answer never depends on the machine.
struct FateLimits {
    std::int64_t generations = 400'000; ///< A pattern must have settled by half of them.
    std::int64_t population = 100'000;  ///< Or four times that at the start, if that is more.
    double cells = 1e9;                 ///< The sum of the populations, or 50,000 times the first.

    /// The most cells that can be counted at all.
    static constexpr std::int64_t largestPattern = 4'000'000;
};

struct Fate {
    enum class Outcome {
        Settles, ///< Only still lifes, oscillators and escaping ships are left.
        Grows,   ///< Regularly, and in a straight line.
        Unknown  ///< The census has one entry, such as zz_EXPLOSIVE.
    };
    Outcome outcome = Outcome::Unknown;
    std::int64_t after = 0;  ///< The generations until the outcome begins; or that were searched.
    std::int64_t period = 0; ///< Of the population, or of its growth.
    /// The least and the greatest population of what has settled. Otherwise both are the last one seen.
    std::int64_t leastPopulation = 0;
    std::int64_t greatestPopulation = 0;
    Census census;
    std::shared_ptr<const World> example; ///< For growth: a copy at an even generation of it.

    /// The yl code of the part that grows. Empty unless there is just one.
    [[nodiscard]] std::string onlyGrowthCode() const;
};

/// The cells of a world or of a part of it, to be studied alone: without colours or the marks of History, at
/// generation 0 or 1 and, in an Open grid, near the origin. It may be a view. Throws a LimitError or
/// Cancelled.
Pattern patternToStudy(const LifeWorld& world, const std::optional<Box>& selection, const Progress& progress);

/// A world of the pattern, for stepping one generation at a time.
LifeWorld worldToStudy(const Pattern& pattern, const Machine& machine, const Progress& progress);

/// The separator has the pattern's rule. Throws a LimitError or Cancelled.
Fate fateOf(const Pattern& pattern, Separator& separator, const Machine& machine, Progress& progress,
            const FateLimits& limits = {});

/// What is there after so many generations, settled or not.
Census censusAfter(const Pattern& pattern, const BigInt& generations, Separator& separator,
                   const Machine& machine, Progress& progress);

/// The objects of a world as it is, which must be at an even generation if its rule alternates. It sees
/// objects whole across the seams of a grid. The two counts are as for Separator::objectsIn.
std::vector<FoundObject> objectsOf(const World& world, Separator& separator, std::int64_t span,
                                   std::int64_t longestPeriod, const Progress& progress);

/// The boxes around the objects of one code that a world has now. Throws an Error or Cancelled.
std::vector<Box> placesOf(const std::string& code, const LifeWorld& world, const Progress& progress);

} // namespace cellarium::life
