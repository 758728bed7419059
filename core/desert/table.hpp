#pragma once

#include "desert/parameters.hpp"
#include "fields/table.hpp"

namespace cellarium::desert {

/// The first saved format with deposit, silt and the land's account.
inline constexpr std::uint32_t landMovesSince = 4;

/// Each Field, then each Property, then what genomes hold and what follows from the rest; and all brushes.
const fields::FieldTable& fieldTable();

/// In the terrain file's unit. `ends` are the heights of its lowest and highest cell.
double realHeightOf(float elevation, const Parameters& parameters, const ValueRange& ends);
/// What falls in one step under a storm of this strength.
float rainOf(float storm, const Parameters& parameters);

constexpr std::size_t indexOf(Property property) {
    return fieldCount + static_cast<std::size_t>(property);
}

/// Whether it is the own genome of one of the planting brushes.
bool isOfABrush(Genome genome);

} // namespace cellarium::desert
