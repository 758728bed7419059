#pragma once

#include "life/objects/cell_periods.hpp"
#include "life/objects/fate.hpp"
#include "life/objects/rule_range.hpp"

namespace cellarium::life {

enum class ObjectKind { Extinct, StillLife, Oscillator, Spaceship, Gun, Puffer, Ash, Unknown };

/// "extinct", "still life", "oscillator", "spaceship", "gun", "puffer", "ash" or "unknown"
std::string_view nameOf(ObjectKind kind);

/// Of something that moves: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6 oblique". It is the same in each of
/// the rule's orientations.
std::string speedOf(const Motion& motion, const Rule& rule);

/// What a pattern is or, if `settlesAfter` is above 0, what it turns into.
struct Identity {
    ObjectKind kind = ObjectKind::Unknown;
    /// The generations until it dies out or enters its cycle.
    std::int64_t settlesAfter = 0;
    /// 1 for a still life; 0 when extinct, unknown or too long to work out. That of ash is that of its
    /// population.
    std::int64_t period = 0;
    /// In one period.
    Point displacement;
    /// Of a spaceship or a puffer: see speedOf().
    std::string speed;
    /// As in a census, if it is one object. Several together have one only if it can be spelled out. Empty
    /// when extinct or unknown, or kept up by the edges of a bounded grid.
    std::string apgcode;
    /// How many generations were searched.
    std::int64_t searched = 0;
    /// For Unknown: which limit was met.
    std::string doubt;

    std::string name; ///< Of a well-known object.
    /// In one period of a still life, oscillator or spaceship of two states: the mean number of cells that
    /// change in a generation, and the generations until it first comes again, perhaps turned or flipped.
    std::optional<double> heat;
    std::optional<std::int64_t> mod;
    /// The least and the greatest population of what repeats.
    std::optional<std::pair<std::int64_t, std::int64_t>> populations;
    /// The objects of what is left or, of a gun or puffer, those that it makes in one period.
    Census census;

    /// These three are of a still life or an oscillator whose background does not flash. Among the cells that
    /// are ever alive, the volatility is the share of those that change, and the strict one of those that
    /// also have the whole period.
    std::optional<double> volatility;
    std::optional<double> strictVolatility;
    CellPeriods cellPeriods; ///< Empty for a still life.
    /// Of all that it does, on its way too. What grows or is unknown has none.
    std::optional<RuleRange> rules;

    /// One sentence for the user, without the apgcode.
    [[nodiscard]] std::string summary() const;
};

/// Runs a copy of the cells, or of the selected ones alone, in the world's rule and grid until they repeat,
/// settle or grow regularly.
/// Colours play no part. Throws Cancelled, or a LimitError for a pattern too large to compare.
Identity identify(const Engine& engine, const std::optional<Box>& selection, Progress& progress,
                  const FateLimits& limits = {});
/// The same for what patternToStudy() gives.
Identity identify(const Pattern& pattern, const Machine& machine, Progress& progress,
                  const FateLimits& limits = {});

/// How that comes again, if identify() would call it a still life, an oscillator or a spaceship from the
/// start. It works out nothing else.
std::optional<Motion> motionFromTheStart(const Pattern& pattern, const Machine& machine, Progress& progress);

} // namespace cellarium::life
