#pragma once

#include "life/rules/rule.hpp"
#include "life/tiles/store/tile_store.hpp"

/// A *seam* is where two edges of a grid join other than straight across: in reverse, askew or at right
/// angles.
///
/// Such a grid behaves like the whole plane, paved with copies of it that are mirrored, moved or turned. To
/// the tiles a seam is a closed edge, and a window that touches one has its margin filled from the eight
/// copies around the grid, in rectangular *pieces* that each come from one tile. The margin is then stepped
/// like any other. That is right if a mirrored or turned copy develops as its original does. Under any other
/// rule only the cells next to the grid are right, so every pass is one generation long.
///
/// Waking goes the other way. Being neighbours is mutual, so the cells that a restless patch sees across a
/// seam are just those that it can change.
namespace cellarium::life::tiles {

/// The most generations that a pass can take on a twisted grid: 1, shortPass or longPass.
int longestPassOverSeams(const Grid& grid, const Rule& rule);

/// Lists what an area sees across seams in so many generations, for a window whose first cell is at `origin`.
void listSeamPieces(const TileStore& store, const Rect& area, int generations, Point origin,
                    Sources& sources);

/// Adds the cells that a tile's restless patches can change across seams in so many generations.
void addReachAcrossSeams(const TileStore& store, const Tile& tile, int generations,
                         std::vector<Rect>& reached);

} // namespace cellarium::life::tiles
