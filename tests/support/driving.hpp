#pragma once

#include "support/unbounded.hpp"
#include "world/world.hpp"

/// Steps and new settings, for tests that watch no progress.
namespace cellarium::test {

/// A World, or one of Life's engines.
template <class Steppable>
void run(Steppable& world, const BigInt& steps) {
    Progress progress;
    world.advance(steps, progress);
}

inline std::unique_ptr<World> snapshotOf(const World& world) {
    Progress progress;
    return world.snapshot(progress);
}

inline void clear(World& world) {
    Progress progress;
    world.clear(progress);
}

inline void change(World& world, const Assignments& changes) {
    Settings settings = world.settings();
    settings.assign(changes);
    Progress progress;
    world.apply(settings, progress);
}

} // namespace cellarium::test
