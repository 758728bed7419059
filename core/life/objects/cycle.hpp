#pragma once

#include "life/objects/pattern_run.hpp"
#include "world/world_kind.hpp"

namespace cellarium::life {

/// Cells that come again, in place or moved: a still life, an oscillator or a spaceship, or several together.
/// Its times count from its first phase. Members that take a Progress may throw Cancelled or a LimitError.
class Cycle {
public:
    /// The most cells that are held, in all phases together. A larger cycle is run again to see its phases.
    static constexpr std::int64_t mostCellsHeld = 1 << 20;

    /// Runs the cells alone, from that generation, and compares them cell by cell. Empty unless they come
    /// again within `longestPeriod` generations, without growing manyfold on the way.
    static std::optional<Cycle> find(const Figure& cells, std::int64_t generation, std::int64_t longestPeriod,
                                     const RunContext& context, const Progress& progress);
    /// The motion of what find() would give. It keeps no phases and lists no large pattern, which is much
    /// quicker.
    static std::optional<Motion> findMotion(const Shape& cells, std::int64_t generation,
                                            std::int64_t longestPeriod, const RunContext& context,
                                            const Progress& progress);
    /// As find(), for a run's cells, which have shown signs of that period. They may grow on the way.
    static std::optional<Cycle> confirm(const PatternRun& run, std::int64_t period, const RunContext& context,
                                        const Progress& progress);
    /// From the phases of one period, which are known.
    Cycle(std::vector<Figure> phases, Point shift, RunContext context);

    /// With the least period.
    [[nodiscard]] const Motion& motion() const { return motion_; }
    /// One for each phase.
    [[nodiscard]] const std::vector<std::int64_t>& populations() const { return populations_; }
    [[nodiscard]] bool holdsPhases() const { return std::ssize(phases_) == motion_.period; }

    /// At any time, even before 0. It is quick if the cycle holds its phases.
    [[nodiscard]] Figure at(std::int64_t time, const Progress& progress) const;
    /// Adds those cells to others, moved by so much.
    void addTo(Figure& cells, std::int64_t time, Point by, const Progress& progress) const;
    void forEachPhase(const Progress& progress, FunctionRef<void(std::int64_t, const Figure&)> visit) const;

    /// All places that its cells ever take, in a frame that keeps up with it. The frame has moved by the
    /// velocity times the time, rounded down, so it is the same for all cycles of one velocity.
    [[nodiscard]] CellList envelope(const Progress& progress) const;

private:
    explicit Cycle(RunContext context) : context_(std::move(context)), booking_(context_.machine.memory) {}
    static std::optional<Cycle> search(const Figure& cells, std::int64_t generation,
                                       std::int64_t longestPeriod, std::int64_t mostCells,
                                       const RunContext& context, const Progress& progress);
    void book(std::int64_t cells);
    [[nodiscard]] PatternRun start(const Progress& progress) const;

    RunContext context_;
    Booking booking_;
    std::int64_t generation_ = 0; ///< Of the first phase.
    Motion motion_;
    std::vector<std::int64_t> populations_;
    std::vector<Figure> phases_; ///< All of them, or only the first.
};

} // namespace cellarium::life
