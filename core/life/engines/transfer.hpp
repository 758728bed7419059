#pragma once

#include "life/engines/engine_selector.hpp"
#include "life/hashlife/hash_engine.hpp"

/// Moving a world from one engine to the other. After an Error, the source is as it was.
namespace cellarium::life {

/// A tile engine with the source's generation and cells, under these laws.
std::unique_ptr<Engine> onTiles(const Engine& source, const Laws& laws, const Progress& progress);
/// The same for HashLife.
std::unique_ptr<HashEngine> onHashLife(const Engine& source, const Laws& laws, const Progress& progress);

Footprint footprintOf(const Shape& cells, const Progress& progress);
/// An estimate, from the population, the bounds and the memory.
Footprint footprintOfTiles(const Engine& tiles);
/// Whether tiles can hold these cells with room to run.
bool suitTiles(const Shape& cells, const Footprint& footprint, const Rule& rule, std::size_t memoryBudget);

} // namespace cellarium::life
