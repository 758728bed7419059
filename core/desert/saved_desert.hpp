#pragma once

#include "desert/desert_world.hpp"

/// The desert's part of a saved world, which docs/formats.md describes.
namespace cellarium::desert {

void saveDesert(StateWriter& writer, const State& state, const HeightMap* map, Progress& progress);
/// As WorldKind::load. It never opens the terrain file that the settings name.
std::unique_ptr<World> loadDesert(StateReader& reader, const Settings& settings, const BigInt& step,
                                  const Machine& machine, Progress& progress);

} // namespace cellarium::desert
