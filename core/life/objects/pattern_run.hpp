#pragma once

#include "life/engines/make_engine.hpp"
#include "life/objects/object_rule.hpp"

namespace cellarium::life {

/// Where cells are run. It is cheap to copy.
struct RunContext {
    std::shared_ptr<const ObjectRule> rule;
    Grid grid;
    Machine machine;
    EngineChoice engine = EngineChoice::Tiles; ///< Tiles are best where nearly all steps are single ones.

    [[nodiscard]] RunContext inPlane() const { return {rule, {}, machine}; }
};

/// Some cells that run by themselves. Setting up an engine takes as long as hundreds of steps of a small
/// object, so they start as a list, and move to an engine once that pays.
///
/// Any member may throw Cancelled or a LimitError, after which the run is of no use.
class PatternRun {
public:
    /// Only the parity of the generation matters to the cells.
    PatternRun(Figure cells, std::int64_t generation, RunContext context, const Progress& progress);
    PatternRun(const Shape& cells, std::int64_t generation, RunContext context, const Progress& progress);

    void advance(std::int64_t generations, const Progress& progress);

    [[nodiscard]] std::int64_t generation() const { return generation_; }
    [[nodiscard]] std::int64_t population() const;
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] Figure figure(const Progress& progress) const;
    /// A copy, to keep.
    [[nodiscard]] Shape shape(const Progress& progress) const;
    /// Adds the cells to others, moved by so much.
    void addTo(BlockMap& cells, Point by, const Progress& progress) const;

    // These two are the same for generations that have the same future, but for a move. They are hints: the
    // first is cheap, and the second is a hash of the cells.
    using Outline = std::array<std::int64_t, 4>;
    [[nodiscard]] Outline outline() const;
    [[nodiscard]] std::uint64_t hash(const Progress& progress) const;

private:
    [[nodiscard]] bool suitsList(std::int64_t population) const;
    void moveToEngine(const Shape& cells, const Progress& progress);

    RunContext context_;
    std::int64_t generation_;
    Figure list_; ///< Until there is an engine.
    /// What the list has cost beyond an engine's steps, in cells. It starts below 0 where tiles are costly.
    std::int64_t listWork_ = 0;
    std::unique_ptr<Engine> engine_;
};

/// The paths of the run's cells in so many generations, with all cells of the first and the last.
CellList traceOf(PatternRun run, std::int64_t generations, WorkContext work);

} // namespace cellarium::life
