#include "life/objects/scene.hpp"

#include "life/objects/clusters.hpp"

#include <cmath>
#include <numeric>

namespace cellarium::life {
namespace {

/// The times from `first` up to, but not including, `end`.
struct TimeSpan {
    std::int64_t first;
    std::int64_t end;
    [[nodiscard]] bool empty() const { return first >= end; }
};

struct MovingBox {
    Rect box;
    Velocity velocity;
};

/// Keeps the times at which `speed × time` lies between two bounds, and one more at each end for rounding.
void narrowTo(TimeSpan& times, long double speed, std::int64_t low, std::int64_t high) {
    if (speed == 0) {
        times.end = low <= 0 && high >= 0 ? times.end : times.first;
        return;
    }
    const auto timeAt = [&](std::int64_t way) {
        constexpr auto latest = static_cast<long double>(Scene::forEver - 2);
        return static_cast<std::int64_t>(std::clamp(static_cast<long double>(way) / speed, -latest, latest));
    };
    times = {std::max(times.first, timeAt(speed > 0 ? low : high) - 1),
             std::min(times.end, timeAt(speed > 0 ? high : low) + 2)};
}

/// At no other time can cells of the two boxes be within the distance of each other.
TimeSpan timesNear(const MovingBox& a, const MovingBox& b, std::int64_t distance, TimeSpan times) {
    const auto speedOf = [&](std::int64_t Velocity::* axis) {
        return static_cast<long double>(a.velocity.*axis * b.velocity.generations -
                                        b.velocity.*axis * a.velocity.generations) /
               static_cast<long double>(a.velocity.generations * b.velocity.generations);
    };
    // This is one cell more than needed, since an envelope moves in whole cells.
    const Rect near = widened(b.box, distance);
    narrowTo(times, speedOf(&Velocity::x), near.x - a.box.right(), near.right() - a.box.x);
    narrowTo(times, speedOf(&Velocity::y), near.y - a.box.bottom(), near.bottom() - a.box.y);
    return times;
}

struct Approach {
    std::array<std::size_t, 2> objects;
    TimeSpan times;
};

/// The pairs of boxes of different velocities that come near each other.
std::vector<Approach> approachesAmong(const std::vector<MovingBox>& boxes, std::int64_t distance,
                                      TimeSpan times, const Progress& progress) {
    struct VelocityGroup {
        Rect box;
        std::vector<std::size_t> members;
    };
    std::map<Velocity, VelocityGroup> groups;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        VelocityGroup& group = groups[boxes[i].velocity];
        group.box = group.box.united(boxes[i].box);
        group.members.push_back(i);
    }
    // Most ships have left all the others behind, which one test for each velocity shows.
    const auto nearTo = [&](const VelocityGroup& group, const MovingBox& other) {
        std::vector<std::size_t> near;
        std::ranges::copy_if(group.members, std::back_inserter(near), [&](std::size_t i) {
            return !timesNear(boxes[i], other, distance, times).empty();
        });
        return near;
    };
    std::vector<Approach> approaches;
    for (auto one = groups.begin(); one != groups.end(); ++one) {
        for (auto other = std::next(one); other != groups.end(); ++other) {
            if (timesNear({one->second.box, one->first}, {other->second.box, other->first}, distance, times)
                    .empty()) {
                continue;
            }
            const std::vector<std::size_t> others = nearTo(other->second, {one->second.box, one->first});
            for (const std::size_t a : nearTo(one->second, {other->second.box, other->first})) {
                progress.throwIfCancelled();
                for (const std::size_t b : others) {
                    if (const TimeSpan near = timesNear(boxes[a], boxes[b], distance, times); !near.empty()) {
                        approaches.push_back({{a, b}, near});
                    }
                }
            }
        }
    }
    return approaches;
}

std::vector<MovingBox> movingBoxesOf(const Scene& scene) {
    std::vector<MovingBox> boxes;
    boxes.reserve(scene.objects.size());
    for (const PlacedObject& object : scene.objects) {
        boxes.push_back({object.box(), object.form->velocity});
    }
    return boxes;
}

/// Steps the objects of an approach together, and compares them with what each does alone. `others` are all
/// approaches of its first object, since three objects can cause a birth that no two do.
std::optional<Collision> collisionIn(const Approach& approach, std::span<const Approach* const> others,
                                     const Scene& scene, const RunContext& context,
                                     const Progress& progress) {
    constexpr std::int64_t mostCellsStepped = 1 << 22; // Assuming a collision is safe: it only loses a proof.
    const Collision assumed{approach.objects, approach.times.first, approach.times.end - 1};
    const auto isQuick = [&](std::size_t object) { return scene.objects[object].form->cycle.holdsPhases(); };
    std::int64_t cellsStepped = 0;
    for (std::int64_t time = approach.times.first; time < approach.times.end; ++time) {
        progress.throwIfCancelled();
        Scene near{{scene.objects[approach.objects[0]]}};
        for (const Approach* other : others) {
            if (time >= other->times.first && time < other->times.end) {
                if (!std::ranges::all_of(other->objects, isQuick)) {
                    return assumed;
                }
                near.objects.push_back(
                    scene.objects[other->objects[other->objects[0] == approach.objects[0] ? 1 : 0]]);
            }
        }
        const Figure now = near.at(time, progress);
        constexpr std::int64_t costOfEngineInCells = 2000; // A long range cannot be stepped as a list.
        cellsStepped += std::ssize(now.cells) + (context.rule->rule().range() > 1 ? costOfEngineInCells : 0);
        if (cellsStepped > mostCellsStepped || time > Scene::forEver / 2) {
            return assumed;
        }
        PatternRun together(now, time & 1, context.inPlane(), progress);
        together.advance(1, progress);
        if (std::ssize(now.cells) != ScenePopulation(near).at(time) ||
            together.figure(progress) != near.at(time + 1, progress)) {
            return Collision{approach.objects, time, time};
        }
    }
    return std::nullopt;
}

} // namespace

Velocity Velocity::of(const Motion& motion) {
    const std::int64_t common = std::gcd(motion.period, std::gcd(motion.shift.x, motion.shift.y));
    return {motion.shift.x / common, motion.shift.y / common, motion.period / common};
}

ObjectForm::ObjectForm(Cycle ownCycle, bool runsInGrid, const Progress& progress)
    : cycle(std::move(ownCycle)),
      needsEdges(runsInGrid),
      velocity(Velocity::of(cycle.motion())),
      envelope(cycle.envelope(progress)),
      box(boundsOf(envelope)) {}

Figure Scene::at(std::int64_t time, const Progress& progress) const {
    CancelChecker checker(progress);
    Figure all;
    for (const PlacedObject& object : objects) {
        checker.turn();
        object.form->cycle.addTo(all, time, object.place, progress);
    }
    all.sort();
    return all;
}

std::int64_t Scene::apartFrom(std::int64_t from, const RunContext& context, const Progress& progress) const {
    std::int64_t time = from;
    for (const Approach& approach :
         approachesAmong(movingBoxesOf(*this), context.rule->contactDistance(), {from, forEver}, progress)) {
        time = std::max(time, approach.times.end);
    }
    return time;
}

std::vector<Collision> Scene::collisions(std::int64_t from, std::int64_t end, const RunContext& context,
                                         const Progress& progress) const {
    const std::vector<Approach> approaches =
        approachesAmong(movingBoxesOf(*this), context.rule->contactDistance(), {from, end}, progress);
    std::map<std::size_t, std::vector<const Approach*>> byObject;
    for (const Approach& approach : approaches) {
        byObject[approach.objects[0]].push_back(&approach);
        byObject[approach.objects[1]].push_back(&approach);
    }
    std::vector<Collision> found;
    for (const Approach& approach : approaches) {
        if (const auto collision =
                collisionIn(approach, byObject[approach.objects[0]], *this, context, progress)) {
            found.push_back(*collision);
        }
    }
    return found;
}

bool Scene::mayBeChangedByEdges(const RunContext& context) const {
    const Grid& grid = context.grid;
    if (!std::ranges::all_of(objects, [&](const PlacedObject& object) {
            return allowsShift(grid, object.form->cycle.motion().shift);
        })) {
        return true;
    }
    if (!hasSeams(grid)) {
        return false;
    }
    // Going round, an object may come to any place. So only a gap along a tube keeps two apart for sure.
    std::vector<MovingBox> bands = movingBoxesOf(*this);
    for (auto& [box, velocity] : bands) {
        box = {grid.endless == Endless::Width ? box.x : -forEver,
               grid.endless == Endless::Height ? box.y : -forEver,
               grid.endless == Endless::Width ? box.width : 2 * forEver,
               grid.endless == Endless::Height ? box.height : 2 * forEver};
    }
    if (grid.isFinite()) {
        return std::ranges::adjacent_find(bands, std::not_equal_to(), &MovingBox::velocity) != bands.end();
    }
    return !approachesAmong(bands, context.rule->contactDistance(), {0, forEver}, Progress()).empty();
}

ScenePopulation::ScenePopulation(const Scene& scene) {
    for (const PlacedObject& object : scene.objects) {
        const std::vector<std::int64_t>& own = object.form->cycle.populations();
        std::vector<std::int64_t>& sums = byPeriod_[std::ssize(own)];
        sums.resize(own.size());
        std::ranges::transform(sums, own, sums.begin(), std::plus());
    }
}

std::int64_t ScenePopulation::at(std::int64_t time) const {
    std::int64_t sum = 0;
    for (const auto& [period, sums] : byPeriod_) {
        sum += sums[time - floorQuotient(time, period) * period];
    }
    return sum;
}

std::vector<std::int64_t> ScenePopulation::periods() const {
    std::vector<std::int64_t> all;
    all.reserve(byPeriod_.size());
    for (const auto& [period, sums] : byPeriod_) {
        all.push_back(period);
    }
    return all;
}

} // namespace cellarium::life
