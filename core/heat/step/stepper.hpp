#pragma once

#include "heat/step/plan.hpp"
#include "world/machine.hpp"

namespace cellarium::heat {

/// Steps bodies of one size, several steps in each pass over their memory.
///
/// A step is the explicit finite-volume scheme: each face carries its conductance times the difference of two
/// temperatures, rounded to whole quanta. Both cells work out the same number, so energy is conserved
/// exactly.
///
/// That is little arithmetic for each byte, so one step at a time would wait for memory. Here a plane is the
/// cells at one z, and the planes are cut into slabs, which threads take. A step needs the planes on both
/// sides, so first each slab runs alone, and covers one plane less at each end with every step. That leaves a
/// wedge undone at each cut, the seam. Then each seam catches up, and covers one plane more at each end with
/// every step. No cell is worked out twice, and threads meet only twice a pass. This is split tiling
/// (Krishnamoorthy and others, "Effective automatic parallelization of stencil computations", 2007).
///
/// Steps alternate between two sets of temperatures. The step that overwrites a set covers two planes less at
/// each end than the one that filled it, so just the planes that the seam needs survive. For that, a slab
/// must be thick enough that its two seams do not overlap. Within a slab or a seam, the steps follow close
/// behind one another through strips of rows, so that they find their input in the cache.
class Stepper {
public:
    /// Throws a BudgetError or Cancelled.
    Stepper(Body& body, Machine machine, const Progress& progress);

    /// Call when anything else has changed the temperatures of these rows, or the outside's for all rows.
    /// After new kinds of boundary, or a new size, it takes a new stepper.
    void noteTemperatures(Body& body, const fields::Region& rows);
    /// Call as well when the properties of a row have changed.
    void noteNewRow(const Body& body, int y, int z) { plan_.noteNewRow(body, y, z); }
    /// Call between those two and pass(). Throws a BudgetError or Cancelled.
    void replan(const Body& body, const Progress& progress) { plan_.update(body, progress); }
    /// Takes at most `limit` steps, and returns how many. That is 0 only if it was cancelled. Throws a
    /// LimitError, and takes none, if a source or a sink would take its cell out of the range of
    /// temperatures.
    int pass(Body& body, int limit, EnergyBudget& budget, const Progress& progress);
    /// Runs the next pass in a third set of temperatures, and returns the totals after each step. The body
    /// stays as it is, and pass() takes the result. Empty where single steps are as good, or there is no
    /// room.
    std::vector<Totals> lookAhead(const Body& body, int limit, const Progress& progress);

private:
    /// What a pass has made, beside the temperatures.
    struct FinishedPass {
        int steps;
        std::vector<Tally> tallies;
    };

    /// As many as are safe, and at least one.
    [[nodiscard]] int stepsOfNextPass(const Body& body, int limit);
    /// The odd steps, counted from 1, write to spare_ and the even ones to `other`. Unless `totals` is empty,
    /// it gets those after each step. Empty if it was cancelled.
    std::optional<FinishedPass> runPass(const Body& body, Temperatures& other, int steps,
                                        std::span<Totals> totals, const Progress& progress);
    /// For how many steps no source or sink can take its cell out of that range.
    [[nodiscard]] std::int64_t stepsWithinRange(const Body& body) const;
    /// Moves each cut by a plane into the slab that took longer, as planes and cores differ in speed.
    void balance(std::span<const double> seconds);

    Machine machine_;
    Plan plan_;
    Temperatures outside_;              ///< One row at the outside temperature.
    Temperatures spare_;                ///< The second set.
    Temperatures third_;                ///< Empty, unless it looks ahead.
    std::optional<FinishedPass> ahead_; ///< It starts from the body as it is.
    std::vector<int> cuts_; ///< The first plane of each slab, and then the depth. They change no result.
    int stripRows_ = 1;
    int stepsPerPass_ = 1;
    /// The steps that are known to keep every cell in range. After them, each pass is one step, since only a
    /// single step leaves the old temperatures whole, and so can be taken back.
    std::int64_t safeSteps_ = 0;
    std::int64_t stepsUntilSurvey_ = 0; ///< Until stepsWithinRange() is asked again.
};

} // namespace cellarium::heat
