#pragma once

#include "life/objects/figure.hpp"
#include "life/rules/grid.hpp"

/// A grid whose edges are joined behaves like a plane that is tiled with copies of it.
namespace cellarium::life {

inline bool hasSeams(const Grid& grid) {
    return grid.topology != Topology::Open && grid.topology != Topology::Closed;
}

/// Whether any pattern that is moved by so much, again and again, behaves as it did before.
bool allowsShift(const Grid& grid, Point shift);

/// Whether what is moved by so much, again and again, comes no nearer to an edge or a seam.
bool runsAlongEdges(const Grid& grid, Point shift);

/// What takes the copy in which a place lies to the grid itself.
Transform foldingAt(Point place, const Grid& grid);
/// With each cell where it lies in the grid. The result is sorted.
Figure folded(Figure figure, const Grid& grid);

/// Cells that lie near each other.
struct Cluster {
    Figure figure;                    ///< In one piece, so it may reach past the edges and be turned.
    std::vector<std::size_t> members; ///< The places of its cells in the whole list.
    bool crossesSeam = false;
    bool meetsItself = false; ///< Across a seam, so it has no form in the plane.
};

/// On hexagons, a step to the upper right or the lower left counts as two.
enum class Lattice { Squares, Hexagons };

/// Two cells are in one cluster if a chain of `links` joins them, with steps of at most `distance` across and
/// down. The links include the cells. Throws Cancelled.
std::vector<Cluster> clustersOf(const Figure& figure, const CellList& links, std::int64_t distance,
                                const Grid& grid, const Progress& progress);
/// The same, one at a time in the order of their first cells. The visitor may take what it wants from each.
void forEachCluster(const Figure& figure, const CellList& links, std::int64_t distance, const Grid& grid,
                    const Progress& progress, FunctionRef<void(Cluster&)> visit,
                    Lattice lattice = Lattice::Squares);

} // namespace cellarium::life
