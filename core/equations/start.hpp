#pragma once

#include "equations/definition.hpp"
#include "fields/state.hpp"

namespace cellarium::equations {

/// What a world has from the maps that its fields started from.
struct MapFacts {
    std::optional<MapPlace> place; ///< That of the first map that has one.
    std::vector<Advice> cautions;
};

/// A world's cells under the settings that it had.
struct Predecessor {
    const fields::State& state;
    const Settings& settings;
};

/// Whether a field goes on with the cells that it had, as far as they fit, and if so, its index there. It
/// does not if it is new, has a new map, has values without names, or is a fixed map that must be stretched
/// anew.
std::optional<std::size_t> keptField(const ModelField& field, const Settings& settings,
                                     const Predecessor& before);

/// Gives each field in turn its start, then its map, and then what it keeps. Throws Error or Cancelled.
fields::State startingState(const Settings& settings, const Inputs& inputs, const Predecessor* before,
                            MapFacts& facts, const Machine& machine, Progress& progress);

/// The first cell of a plane, by z, then y, then x, whose value is not finite or, if the field has names, has
/// none.
std::optional<fields::Triple> firstUnfitCell(const ModelField& field, const fields::Planes<float>& planes,
                                             int plane, fields::Triple size);

/// "x = 3, y = 7", or with z.
std::string cellText(fields::Triple cell, int dimensions);

} // namespace cellarium::equations
