#pragma once

#include "life/objects/cycle.hpp"

/// A pattern as objects that each repeat alone, and what that says about its future.
namespace cellarium::life {

struct FoundObject {
    std::string code; ///< Empty for cells that do not repeat in the plane.
    CellList cells;
};

/// In cells a generation, as a fraction in its lowest terms.
struct Velocity {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t generations = 1;

    static Velocity of(const Motion& motion);
    auto operator<=>(const Velocity&) const = default;
};

/// A cluster that repeats alone. All its copies share one of these.
struct ObjectForm {
    ObjectForm(Cycle ownCycle, bool runsInGrid, const Progress& progress);

    Cycle cycle;
    bool needsEdges; ///< It was run in the grid, at its place. Else it was run in the plane.
    Velocity velocity;
    CellList envelope;
    Rect box; ///< Of the envelope.
    /// What a census counts it as. The Separator works that out when it is first asked.
    mutable std::vector<FoundObject> parts;
};

struct PlacedObject {
    std::shared_ptr<const ObjectForm> form;
    Point place; ///< How far it is moved from where its form stands.

    [[nodiscard]] Figure at(std::int64_t time, const Progress& progress) const {
        return shifted(form->cycle.at(time, progress), place);
    }
    [[nodiscard]] Rect box() const { return shifted(form->box, place); }
};

/// Two objects that come so near that they no longer run as each does alone.
struct Collision {
    std::array<std::size_t, 2> objects;
    /// The step from this time on goes wrong. Where that would take too long to check, all from `first` to
    /// `last` are assumed to.
    std::int64_t first;
    std::int64_t last;
};

/// Its times count from an even generation. Objects of one velocity never come into contact.
struct Scene {
    std::vector<PlacedObject> objects;
    std::vector<Figure> leftovers; ///< The clusters that were not seen to repeat.
    /// There are no leftovers, and no object ever disturbs another or runs into an edge.
    bool isSettled = false;
    /// The first time at which two objects collide, if that was all that kept it from being settled.
    std::optional<std::int64_t> nextCollision;

    /// The objects' cells at any time, if none disturbs another. They are not folded into the grid.
    [[nodiscard]] Figure at(std::int64_t time, const Progress& progress) const;

    /// Of the objects in the plane, from one time up to another. Seams play no part.
    ///
    /// Each object stays within a box that moves in a straight line, so two of different velocities are near
    /// each other for one span of time at most, which a division gives. Only those spans are stepped. That is
    /// how a finite amount of work covers all the future.
    [[nodiscard]] std::vector<Collision> collisions(std::int64_t from, std::int64_t end,
                                                    const RunContext& context,
                                                    const Progress& progress) const;
    /// A time, not before `from`, from which on no two objects in the plane have a neighbour in common.
    [[nodiscard]] std::int64_t apartFrom(std::int64_t from, const RunContext& context,
                                         const Progress& progress) const;
    /// Whether an object may yet run into a wall, or meet a twisted seam, or another object by way of a seam.
    [[nodiscard]] bool mayBeChangedByEdges(const RunContext& context) const;

    static constexpr std::int64_t forEver = std::int64_t{1} << 61;
};

/// The populations of a scene's objects, added up.
class ScenePopulation {
public:
    explicit ScenePopulation(const Scene& scene);

    [[nodiscard]] std::int64_t at(std::int64_t time) const;
    /// The periods of the parts that are added, each once.
    [[nodiscard]] std::vector<std::int64_t> periods() const;

private:
    std::map<std::int64_t, std::vector<std::int64_t>> byPeriod_;
};

} // namespace cellarium::life
