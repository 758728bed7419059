#pragma once

#include "desert/state.hpp"
#include "world/world_kind.hpp"

namespace cellarium::desert {

/// The six fields, then the six properties, each in the order of its enumeration. Then what genomes hold, and
/// what follows from the rest.
const std::vector<FieldSpec>& fieldSpecs();

/// All that fields are read from.
struct FieldSource {
    const State& state;
    const Parameters& parameters;
    std::optional<ValueRange> realHeights;
    simd::Isa isa;
};

/// As World::readArea and World::writeArea. The state has the planes that the field needs.
void readFieldArea(const FieldSource& source, std::size_t field, const Rect& area, std::span<float> values);
void writeFieldArea(State& state, const Parameters& parameters, std::size_t field, const Rect& area,
                    std::span<const float> values);

/// In the terrain file's unit. `ends` are the heights of its lowest and highest cell.
double realHeightOf(float elevation, const Parameters& parameters, const ValueRange& ends);
/// What falls in one step under a storm of this strength.
float rainOf(float storm, const Parameters& parameters);

} // namespace cellarium::desert
