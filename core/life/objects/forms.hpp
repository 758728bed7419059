#pragma once

#include "life/cells/pattern.hpp"
#include "life/objects/matching.hpp"
#include "life/objects/pattern_run.hpp"

/// The orientations and phases in which an object is looked for. All may throw a LimitError or Cancelled.
namespace cellarium::life {

/// Only an object of up to so many cells, which comes again within so many generations, has other phases.
inline constexpr std::int64_t largestObjectWithForms = 10'000;
inline constexpr std::int64_t longestPeriodOfForms = 128;

struct FormChoices {
    bool anyForm = true; ///< Or only the object as it is.
    bool comparesStates = false;
    /// The cells that must be dead, but for those that are alive in the phase. They turn with the object.
    /// Without any, they are the cells that touch it.
    const Shape* dead = nullptr;
    std::optional<int> background; ///< If it is given, only the phases that have this Rule::phaseAt count.
};

struct SoughtForm {
    CellMask mask;       ///< Its first live cell is (0, 0).
    Point firstCell;     ///< Where that lies once the object has been advanced, and then turned about (0, 0).
    int orientation = 0; ///< Its index in orientationsOf().
    std::int64_t phase = 0;
};

/// By phase, and then by orientation. One that has the mask of an earlier one is left out. The cells lie
/// within rectRange.
std::vector<SoughtForm> formsOf(const Pattern& object, const FormChoices& choices, const Machine& machine,
                                const Progress& progress);

/// For each form, where the object's (0, 0) lies in the copies. A copy counts only for the first form that
/// fits.
std::vector<Shape> placesOfForms(std::span<const SoughtForm> forms, const Shape& cells, WorkContext context);

} // namespace cellarium::life
