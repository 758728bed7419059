#include "life/objects/separator.hpp"

#include "life/objects/apgcode.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/parts.hpp"

#include <numeric>
#include <set>

namespace cellarium::life {
namespace {

/// What is tried before any trace is made. It covers nearly all objects of ash.
constexpr std::int64_t shortPeriod = 32;

const std::vector<FoundObject>& countedPartsOf(const ObjectForm& form, const RunContext& context,
                                               const Progress& progress) {
    if (!form.parts.empty()) {
        return form.parts;
    }
    std::vector<FoundObject> parts;
    const auto add = [&](const Cycle& part) {
        parts.push_back(
            {form.needsEdges ? "" : apgcodeOf(part, *context.rule, progress), part.at(0, progress).cells});
    };
    if (!form.needsEdges) {
        std::ranges::for_each(partsOf(form.cycle, context.inPlane(), progress), add);
    }
    if (parts.empty()) {
        add(form.cycle);
    }
    return form.parts = std::move(parts);
}

/// Calls visit(i, j) wherever few[i] and many[j] are within the distance of each other, across and down.
template <class Visit>
void forEachNearPair(const CellList& few, const CellList& many, std::int64_t distance,
                     const Progress& progress, Visit visit) {
    CancelChecker checker(progress, 4096);
    for (std::int64_t down = -distance; down <= distance; ++down) {
        std::size_t first = 0;
        for (std::size_t i = 0; i < few.size(); ++i) {
            checker.turn();
            const Point left = few[i] + Point{-distance, down};
            while (first < many.size() && ReadingOrder()(many[first], left)) {
                ++first;
            }
            for (std::size_t j = first;
                 j < many.size() && many[j].y == left.y && many[j].x <= few[i].x + distance; ++j) {
                visit(i, j);
            }
        }
    }
}

} // namespace

/// The work of one sceneOf(): which cells belong to which object so far.
class Separator::Grouping {
public:
    Grouping(Separator& separator, const Figure& cells, const Separation& separation,
             const RunContext& context, const Progress& progress)
        : separator_(separator),
          cells_(cells),
          separation_(separation),
          context_(context),
          progress_(progress),
          booking_(context.machine.memory, bytesPerCell * static_cast<double>(cells.cells.size()),
                   "This census"),
          owners_(cells.cells.size(), noGroup) {}

    Scene separate(Tracer tracer) {
        const std::int64_t distance = context_.rule->contactDistance();
        findObjectsAlong(cells_.cells, std::min(shortPeriod, separation_.longestPeriod));
        joinObjectsInContact();
        std::optional<std::int64_t> nextCollision;
        for (std::int64_t span = 0;;) {
            Scene scene = currentScene();
            bool isLast = span >= separation_.longestTrace || fillsGrid_;
            if (allCellsHaveObjects() && separation_.aim == Separation::Aim::Present) {
                return scene;
            }
            if (allCellsHaveObjects()) {
                const auto collisions = scene.collisions(0, Scene::forEver, context_, progress_);
                if (collisions.empty()) {
                    scene.isSettled = !scene.mayBeChangedByEdges(context_);
                    return scene;
                }
                if (span == 0) {
                    nextCollision = std::ranges::min(collisions, {}, &Collision::first).first;
                    // Ships that go round among reflectors are joined only by a trace that is longer than
                    // the time between two of them, and within that time one arrives.
                    isLast = isLast || (separation_.aim == Separation::Aim::Proof &&
                                        *nextCollision > 2 * separation_.longestTrace + shortPeriod);
                }
                if (!isLast) { // They may be parts of one oscillator, as a glider and its reflectors are.
                    releaseColliding(collisions);
                }
            }
            if (isLast) {
                scene.leftovers = leftovers(distance);
                scene.nextCollision = nextCollision;
                return scene;
            }
            // Each trace is four times the last, so all together cost little more than the one that succeeds.
            // A cluster is run for several times its trace, since paths join up long before a period is over.
            span = std::min(std::max<std::int64_t>(4 * span, 8), separation_.longestTrace);
            trace_ = tracer(span);
            findObjectsAlong(trace_, span < separation_.longestTrace
                                         ? std::min(8 * span, separation_.longestPeriod)
                                         : separation_.longestPeriod);
            if (span == separation_.longestTrace && separation_.aim == Separation::Aim::Present) {
                constexpr std::int64_t distanceOfSparks = 16; // A trace of the future does not reach them.
                forEachClusterWithoutObject({}, distanceOfSparks, [&](const Cluster& cluster) {
                    makeObject(cluster, separation_.longestPeriod, false);
                });
            }
            joinObjectsInContact();
        }
    }

private:
    static constexpr std::size_t noGroup = SIZE_MAX;
    static constexpr double bytesPerCell = 160; // Its place in the lists, in a cluster and in an object.
    static constexpr double bytesPerLink = 64;

    struct Group {
        PlacedObject object; ///< Without a form once it has been released.
        std::vector<std::size_t> members;
    };

    [[nodiscard]] bool allCellsHaveObjects() const { return std::ranges::count(owners_, noGroup) == 0; }

    using ClusterVisitor = FunctionRef<void(Cluster&)>;

    void forEachClusterAlong(const Figure& cells, const CellList& links, std::int64_t distance,
                             ClusterVisitor visit) const {
        const Booking booking(context_.machine.memory, bytesPerLink * static_cast<double>(links.size()),
                              "This census");
        forEachCluster(cells, links, distance, context_.grid, progress_, visit);
    }

    /// Of only the cells for whose group isChosen(group) holds. They are links too.
    template <class IsChosen>
    void forEachClusterAmong(IsChosen isChosen, const CellList& links, std::int64_t distance,
                             ClusterVisitor visit) const {
        Figure part;
        std::vector<std::size_t> chosen;
        CancelChecker checker(progress_, 4096);
        for (std::size_t cell = 0; cell < owners_.size(); ++cell) {
            checker.turn();
            if (isChosen(owners_[cell])) {
                chosen.push_back(cell);
            }
        }
        if (chosen.empty()) {
            return;
        }
        part.cells.reserve(chosen.size());
        for (const std::size_t cell : chosen) {
            checker.turn();
            part.add(cells_.cells[cell], cells_, cell);
        }
        forEachClusterAlong(part, unionOf(links, part.cells), distance, [&](Cluster& cluster) {
            for (std::size_t& member : cluster.members) {
                member = chosen[member];
            }
            visit(cluster);
        });
    }

    void forEachClusterWithoutObject(const CellList& links, std::int64_t distance,
                                     ClusterVisitor visit) const {
        progress_.throwIfCancelled();
        forEachClusterAmong([](std::size_t group) { return group == noGroup; }, links, distance, visit);
    }

    [[nodiscard]] std::vector<Figure> leftovers(std::int64_t distance) const {
        const bool isPresent = separation_.aim == Separation::Aim::Present;
        std::vector<Figure> figures;
        forEachClusterWithoutObject(isPresent ? CellList() : trace_, distance,
                                    [&](Cluster& cluster) { figures.push_back(std::move(cluster.figure)); });
        return figures;
    }

    [[nodiscard]] Scene currentScene() {
        progress_.throwIfCancelled();
        Scene scene;
        inScene_.clear();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            if (groups_[group].object.form) {
                scene.objects.push_back(groups_[group].object);
                inScene_.push_back(group);
            }
        }
        return scene;
    }

    void release(std::size_t group) {
        if (group != noGroup) {
            for (const std::size_t cell : std::exchange(groups_[group], {}).members) {
                owners_[cell] = noGroup;
            }
        }
    }

    void releaseColliding(const std::vector<Collision>& collisions) {
        for (const Collision& collision : collisions) {
            release(inScene_[collision.objects[0]]);
            release(inScene_[collision.objects[1]]);
        }
    }

    /// Where a cluster runs as it would in the plane.
    [[nodiscard]] Rect roomFreeOfEdges() const {
        const Grid& grid = context_.grid;
        // Seen across a twisted seam, cells obey the mirror image of the rule.
        const bool seamsMatter = grid.topology > Topology::Open && (context_.rule->symmetries().size() != 8 ||
                                                                    context_.rule->rule().isHexagonal());
        return seamsMatter                         ? widened(grid.limits(), -1)
               : grid.topology == Topology::Closed ? grid.limits()
                                                   : rectRange;
    }

    [[nodiscard]] PlacedObject objectOf(const Cluster& cluster, std::int64_t longestPeriod) {
        const Rect room = roomFreeOfEdges();
        if (!cluster.meetsItself) {
            const PlacedObject object{separator_.formOf(cluster.figure, longestPeriod, context_, progress_),
                                      cluster.figure.cells.front()};
            constexpr std::int64_t nearEdge = 32; // No wall can help what fails further away from it.
            const bool isClear =
                room.contains(object.form ? object.box() : widened(boundsOf(cluster.figure.cells), nearEdge));
            if (isClear) {
                return object;
            }
        }
        auto cycle =
            Cycle::find(folded(cluster.figure, context_.grid), 0, longestPeriod, context_, progress_);
        return {cycle ? std::make_shared<const ObjectForm>(std::move(*cycle), true, progress_) : nullptr};
    }

    /// Makes an object of a cluster, in place of those that had its cells. False if it does not repeat.
    bool makeObject(const Cluster& cluster, std::int64_t longestPeriod, bool releasesAnyway) {
        PlacedObject object = objectOf(cluster, longestPeriod);
        progress_.throwIfCancelled();
        if (object.form && !separation_.countsShips && object.form->velocity != Velocity()) {
            object = {};
        }
        for (const std::size_t cell : cluster.members) {
            if (object.form || releasesAnyway) {
                release(owners_[cell]);
            }
        }
        if (!object.form) {
            return false;
        }
        for (const std::size_t cell : cluster.members) {
            owners_[cell] = groups_.size();
        }
        groups_.push_back({std::move(object), cluster.members});
        return true;
    }

    /// Tries the clusters that have a cell which belongs to no object.
    void findObjectsAlong(const CellList& links, std::int64_t longestPeriod) {
        // Long runs of what is still chaos are in vain. A few failures show that, and the rest can wait.
        constexpr int mostFailures = 4;
        const bool givesUp = separation_.aim == Separation::Aim::Proof && !trace_.empty();
        int failures = 0;
        bool hasGivenUp = false;
        forEachClusterAlong(cells_, links, context_.rule->contactDistance(), [&](const Cluster& cluster) {
            const auto hasNoObject = [&](std::size_t cell) { return owners_[cell] == noGroup; };
            if (hasGivenUp || std::ranges::none_of(cluster.members, hasNoObject) ||
                makeObject(cluster, longestPeriod, separation_.aim != Separation::Aim::Present) || !givesUp) {
                return;
            }
            // What fills a finite grid is left to repeat as a whole.
            fillsGrid_ = context_.grid.isFinite() && cluster.meetsItself &&
                         2 * cluster.members.size() > owners_.size();
            hasGivenUp =
                fillsGrid_ || ++failures == mostFailures || longestPeriod == separation_.longestPeriod;
        });
    }

    /// Objects of one velocity whose envelopes are in contact are run together, until no such two are left.
    void joinObjectsInContact() {
        if (separation_.aim == Separation::Aim::Proof && !allCellsHaveObjects()) {
            return;
        }
        for (std::size_t checked = 0; checked < groups_.size();) {
            std::set<Velocity> velocities;
            for (; checked < groups_.size(); ++checked) {
                if (const auto& form = groups_[checked].object.form) {
                    velocities.insert(form->velocity);
                }
            }
            for (const Velocity& velocity : velocities) {
                joinObjectsInContact(velocity);
            }
        }
    }

    /// Keeps only the groups whose envelope is in contact with another's, which in ash are few. This is for
    /// the plane and before any trace: then each group hangs together, and the live cells of two are apart.
    void keepGroupsInContact(std::vector<bool>& isChosen) const {
        CancelChecker checker(progress_);
        std::vector<std::pair<Point, std::size_t>> owned; // The places in envelopes that are dead now.
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            checker.turn();
            const auto& [object, members] = groups_[group];
            if (!isChosen[group] || object.form->envelope.size() == members.size()) {
                continue;
            }
            auto live = members.begin();
            for (const Point cell : object.form->envelope) {
                if (live != members.end() && cells_.cells[*live] == cell + object.place) {
                    ++live;
                } else {
                    owned.emplace_back(cell + object.place, group);
                }
            }
        }
        std::ranges::sort(owned, checker.less(),
                          [](const auto& each) { return std::pair(each.first.y, each.first.x); });
        CellList places(owned.size());
        std::ranges::transform(owned, places.begin(), &std::pair<Point, std::size_t>::first);
        std::vector<bool> touches(groups_.size());
        const auto note = [&](std::size_t a, std::size_t b) {
            if (a != b && b != noGroup && isChosen[b]) {
                touches[a] = touches[b] = true;
            }
        };
        const std::int64_t distance = context_.rule->contactDistance();
        forEachNearPair(places, cells_.cells, distance, progress_, [&](std::size_t place, std::size_t cell) {
            note(owned[place].second, owners_[cell]);
        });
        forEachNearPair(places, places, distance, progress_,
                        [&](std::size_t a, std::size_t b) { note(owned[a].second, owned[b].second); });
        isChosen = std::move(touches);
    }

    void joinObjectsInContact(const Velocity& velocity) {
        std::vector<bool> isChosen(groups_.size());
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const auto& form = groups_[group].object.form;
            isChosen[group] = form && form->velocity == velocity;
        }
        // At a long range, too many pairs of cells are near each other.
        if (trace_.empty() && !hasSeams(context_.grid) && context_.rule->rule().range() == 1) {
            keepGroupsInContact(isChosen);
        }
        Figure envelopes; // Beyond the cells that are alive now, which most still lifes have none of.
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const auto& [form, place] = groups_[group].object;
            if (isChosen[group] && form->envelope.size() != groups_[group].members.size()) {
                for (const Point cell : form->envelope) {
                    envelopes.cells.push_back(cell + place);
                }
            }
        }
        forEachClusterAmong(
            [&](std::size_t group) { return group != noGroup && isChosen[group]; },
            folded(std::move(envelopes), context_.grid).cells, context_.rule->contactDistance(),
            [&](const Cluster& cluster) {
                const std::size_t owner = owners_[cluster.members.front()];
                const bool isOneObject = owner != noGroup && groups_[owner].members == cluster.members &&
                                         (!cluster.meetsItself || groups_[owner].object.form->needsEdges);
                if (!isOneObject) {
                    makeObject(cluster, separation_.longestPeriod, true);
                }
            });
    }

    Separator& separator_;
    const Figure& cells_;
    const Separation& separation_;
    const RunContext& context_;
    const Progress& progress_;
    Booking booking_;
    std::vector<std::size_t> owners_; ///< For each cell, its group.
    std::vector<Group> groups_;
    std::vector<std::size_t> inScene_; ///< The groups of the last currentScene().
    CellList trace_;                   ///< The longest so far.
    bool fillsGrid_ = false;           ///< Then no longer trace is worth making.
};

std::shared_ptr<const ObjectForm> Separator::formOf(const Figure& cluster, std::int64_t longestPeriod,
                                                    const RunContext& context, const Progress& progress) {
    if (const auto entry = known_.find(cluster); entry != known_.end()) {
        const auto& [form, longestPeriodTried] = entry->second;
        if (form || longestPeriodTried >= longestPeriod) {
            return form && form->cycle.motion().period <= longestPeriod ? form : nullptr;
        }
    }
    const Figure atOrigin = shifted(cluster, Point() - cluster.cells.front());
    progress.throwIfCancelled();
    auto cycle = Cycle::find(atOrigin, 0, longestPeriod, context.inPlane(), progress);
    auto form = cycle ? std::make_shared<const ObjectForm>(std::move(*cycle), false, progress) : nullptr;

    // The cache takes a few megabytes. Common objects are back at once after it is emptied, and a large one
    // is kept out so that it does not empty it. A form holds its phases, and about three more lists of that
    // size.
    constexpr std::int64_t mostCellsKnown = 1 << 17;
    constexpr std::int64_t overheadInCells = 16;
    const std::int64_t cells =
        overheadInCells + std::ssize(cluster.cells) * (form ? form->cycle.motion().period + 3 : 1);
    if (cells <= mostCellsKnown / 8) {
        if (cellsKnown_ += cells; cellsKnown_ > mostCellsKnown) {
            known_.clear();
            cellsKnown_ = cells;
        }
        known_[atOrigin] = {form, longestPeriod};
    }
    return form;
}

Scene Separator::sceneOf(const Figure& cells, const Separation& separation, Tracer tracer,
                         const RunContext& context, const Progress& progress) {
    return Grouping(*this, cells, separation, context, progress).separate(tracer);
}

Scene Separator::sceneOf(const Figure& cells, const Separation& separation, const RunContext& context,
                         const Progress& progress) {
    const auto tracer = [&](std::int64_t generations) {
        return traceOf({cells, 0, context, progress}, generations, {context.machine.memory, progress});
    };
    return sceneOf(cells, separation, tracer, context, progress);
}

std::vector<FoundObject> Separator::objectsIn(const Scene& scene, const RunContext& context,
                                              const Progress& progress) {
    CancelChecker checker(progress);
    std::vector<FoundObject> all;
    for (const PlacedObject& object : scene.objects) {
        checker.turn();
        for (const FoundObject& part : countedPartsOf(*object.form, context, progress)) {
            all.push_back({part.code, shifted(part.cells, object.place)});
        }
    }
    for (const Figure& leftover : scene.leftovers) {
        all.push_back({"", leftover.cells});
    }
    return all;
}

std::map<std::string, std::int64_t> Separator::countsIn(const Scene& scene, const RunContext& context,
                                                        const Progress& progress) {
    CancelChecker checker(progress);
    std::map<const ObjectForm*, std::int64_t> copies;
    for (const PlacedObject& object : scene.objects) {
        checker.turn();
        ++copies[object.form.get()];
    }
    std::map<std::string, std::int64_t> counts;
    for (const auto& [form, count] : copies) {
        checker.turn();
        for (const FoundObject& part : countedPartsOf(*form, context, progress)) {
            counts[part.code] += count;
        }
    }
    if (!scene.leftovers.empty()) {
        counts[""] += std::ssize(scene.leftovers);
    }
    return counts;
}

std::vector<FoundObject> Separator::objectsIn(const CellList& cells, std::int64_t period,
                                              const RunContext& context, const Progress& progress) {
    return objectsIn(sceneOf({cells}, {Separation::Aim::Lasting, period, period}, context, progress), context,
                     progress);
}

} // namespace cellarium::life
