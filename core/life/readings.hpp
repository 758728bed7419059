#pragma once

#include "life/engine.hpp"
#include "world/reading.hpp"

/// What World::probe and World::statistics say of Life.
namespace cellarium::life {

Readings probeCell(const Engine& engine, const Position& cell);
Readings statisticsOf(const Engine& engine);

} // namespace cellarium::life
