#pragma once

#include "life/objects/scene.hpp"

#include <map>

namespace cellarium::life {

/// How hard a Separator looks, and what for.
struct Separation {
    enum class Aim {
        /// What is there now. An object counts even if something is about to hit it.
        Present,
        /// What lasts. Whatever is touched by cells that do not repeat is a leftover too.
        Lasting,
        /// The same, but it gives up once the scene is sure not to be shown settled.
        Proof
    };
    Aim aim;
    std::int64_t longestTrace; ///< In generations.
    std::int64_t longestPeriod;
    bool countsShips = true; ///< Or else they are taken for parts of something larger.
};

/// Separates cells into objects, in any rule and grid. It remembers small clusters that it has seen.
///
/// Which cells belong together is guessed, and each guess is then checked:
/// 1. Cells within ObjectRule::contactDistance() of each other form a cluster. Each is run alone, and is an
///    object if it comes again.
/// 2. Objects of one velocity whose envelopes are in contact are tried again as one cluster.
/// 3. If every cell has its object, Scene::collisions() follows those of different velocities.
/// 4. Cells that are left over or collide may be parts of something larger, such as a ship and its spark,
///    or a glider and its reflectors. So they go back to step 1, joined by ever longer *traces*: all the
///    places that cells have taken in some generations.
///
/// A bad guess can lose an object, but cannot settle a scene wrongly. A cell's next state depends only on its
/// neighbourhood, so objects that each repeat alone, and never disturb each other, repeat together for ever.
///
/// Its members may throw Cancelled or a LimitError. Cells must be of an even generation.
class Separator {
public:
    explicit Separator(const Rule& rule) : rule_(ObjectRule::shared(rule)) {}

    [[nodiscard]] const ObjectRule& rule() const { return *rule_; }
    [[nodiscard]] RunContext contextFor(const Grid& grid, const Machine& machine) const {
        return {rule_, grid, machine};
    }

    /// Gives the cells that were alive in so many generations up to now. The past joins a spark to the ship
    /// that it came from. Where the past is not known, the future has to do.
    using Tracer = FunctionRef<CellList(std::int64_t generations)>;

    Scene sceneOf(const Figure& cells, const Separation& separation, Tracer tracer, const RunContext& context,
                  const Progress& progress);
    /// Traces the future.
    Scene sceneOf(const Figure& cells, const Separation& separation, const RunContext& context,
                  const Progress& progress);

    /// As Catagolue counts them: each object is split into its parts. The leftovers come last.
    static std::vector<FoundObject> objectsIn(const Scene& scene, const RunContext& context,
                                              const Progress& progress);
    /// How many of those have each code.
    static std::map<std::string, std::int64_t> countsIn(const Scene& scene, const RunContext& context,
                                                        const Progress& progress);
    /// For cells in the plane that come again after so many generations.
    std::vector<FoundObject> objectsIn(const CellList& cells, std::int64_t period, const RunContext& context,
                                       const Progress& progress);

private:
    class Grouping;

    /// Of a cluster in the plane, with its first cell at (0, 0). Null if it does not repeat that soon.
    std::shared_ptr<const ObjectForm> formOf(const Figure& cluster, std::int64_t longestPeriod,
                                             const RunContext& context, const Progress& progress);

    struct Known {
        std::shared_ptr<const ObjectForm> form;
        std::int64_t longestPeriodTried;
    };

    std::shared_ptr<const ObjectRule> rule_;
    std::map<Figure, Known, FormOrder> known_;
    std::int64_t cellsKnown_ = 0; ///< In all phases.
};

} // namespace cellarium::life
