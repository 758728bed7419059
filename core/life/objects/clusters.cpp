#include "life/objects/clusters.hpp"

#include "life/objects/disjoint_sets.hpp"

namespace cellarium::life {
namespace {

/// For a place outside the grid, with coordinates that count from the grid's corner. It leads at least one
/// copy nearer to the grid, and agrees with Grid::cellAt.
Transform stepTowardsGrid(Point place, const Grid& grid) {
    const Rect all = grid.limits();
    const bool isBeside = place.y >= 0 && place.y < all.height;
    const std::int64_t laps =
        isBeside ? floorQuotient(place.x, all.width) : floorQuotient(place.y, all.height);
    if (grid.topology == Topology::Sphere) { // A quarter turn about the top left or the bottom right corner.
        const std::int64_t axis = laps < 0 ? -1 : 2 * all.width - 1;
        return isBeside ? Transform{{0, -1}, {1, 0}, {0, axis}} : Transform{{0, 1}, {-1, 0}, {axis, 0}};
    }
    const bool isTwisted =
        grid.topology == Topology::Cross ||
        (grid.topology == Topology::Klein && isBeside == (grid.twist == Twist::LeftAndRight));
    if (isTwisted && laps % 2 != 0) {
        return isBeside ? Transform{{1, 0}, {0, -1}, {-laps * all.width, all.height - 1 - grid.shift.y}}
                        : Transform{{-1, 0}, {0, 1}, {all.width - 1 - grid.shift.x, -laps * all.height}};
    }
    const Point askew = grid.topology == Topology::Wrap ? grid.shift : Point();
    return {.shift = isBeside ? Point{-laps * all.width, laps * askew.y}
                              : Point{laps * askew.x, -laps * all.height}};
}

/// Joins the cells that are near each other in the plane.
DisjointSets piecesOf(const CellList& cells, std::int64_t distance, Lattice lattice,
                      const Progress& progress) {
    CancelChecker checker(progress, 4096);
    DisjointSets pieces(cells.size());
    // A run is a chain of near cells in one row. It ends `distance` past its last, so those of one row do
    // not overlap, and two in near rows have near cells just if their columns do.
    struct Run {
        std::int64_t y;
        std::int64_t left;
        std::int64_t right;
        std::size_t firstCell;
    };
    std::vector<Run> runs;
    runs.reserve(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        checker.turn();
        const auto [x, y] = cells[cell];
        if (runs.empty() || runs.back().y != y || runs.back().right < x) {
            runs.push_back({y, x, x + distance, cell});
        } else {
            runs.back().right = x + distance;
            pieces.join(runs.back().firstCell, cell);
        }
    }
    for (std::int64_t up = 1; up <= distance; ++up) {
        // This merges the runs with those `up` rows above them. On hexagons, each row up
        // reaches one cell less to the right.
        const std::int64_t slant = lattice == Lattice::Hexagons ? up : 0;
        for (std::size_t lower = 0, upper = 0; lower < runs.size();) {
            checker.turn();
            const Run& below = runs[lower];
            const Run& above = runs[upper];
            const bool inRow = above.y + up == below.y;
            if (inRow && above.left <= below.right - slant && below.left <= above.right) {
                pieces.join(above.firstCell, below.firstCell);
            }
            const std::int64_t lead = inRow ? below.right - slant - above.right : below.y - above.y - up;
            upper += static_cast<std::size_t>(lead > 0);
            lower += static_cast<std::size_t>(lead <= 0);
        }
    }
    return pieces;
}

/// For a piece, the others that it is near across a seam, each with what brings that one beside it.
using SeamContacts = std::map<std::size_t, std::vector<std::pair<std::size_t, Transform>>>;

SeamContacts seamContactsOf(const CellList& cells, DisjointSets& pieces, std::int64_t distance,
                            Lattice lattice, const Grid& grid, const Progress& progress) {
    // A seam that mirrors or turns hexagons joins the corners of a square from one side or the other.
    const bool cutsCorners = lattice == Lattice::Hexagons && grid.topology == Topology::Wrap;
    SeamContacts contacts;
    const Rect all = grid.limits();
    const Rect inner = widened(all, -distance);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (inner.contains(cells[cell].x, cells[cell].y)) {
            continue;
        }
        const Rect near = widened({cells[cell].x, cells[cell].y, 1, 1}, distance);
        for (std::int64_t y = near.y; y < near.bottom(); ++y) {
            progress.throwIfCancelled();
            for (std::int64_t x = near.x; x < near.right(); ++x) {
                const Transform folding = foldingAt({x, y}, grid);
                if (all.contains(x, y) || (cutsCorners && std::abs((x - near.x) - (y - near.y)) > distance) ||
                    !hasCell(cells, folding({x, y}))) {
                    continue;
                }
                const std::pair contact(pieces.find(indexOf(cells, folding({x, y}))), folding.inverse());
                if (auto& known = contacts[pieces.find(cell)]; std::ranges::count(known, contact) == 0) {
                    known.push_back(contact);
                }
            }
        }
    }
    return contacts;
}

/// Where a piece goes when its cluster is laid out in the plane.
struct PieceLayout {
    std::size_t firstPiece; ///< Of the cluster.
    Transform transform;
    bool meetsItself = false; ///< Noted at the first piece.
};

std::map<std::size_t, PieceLayout> layoutsOf(const SeamContacts& contacts) {
    std::map<std::size_t, PieceLayout> layouts;
    for (const auto& start : contacts) {
        const std::size_t first = start.first;
        std::vector<std::size_t> waiting;
        if (layouts.try_emplace(first, PieceLayout{first}).second) {
            waiting.push_back(first);
        }
        while (!waiting.empty()) {
            const std::size_t piece = waiting.back();
            waiting.pop_back();
            for (const auto& [other, beside] : contacts.at(piece)) {
                const Transform transform = layouts.at(piece).transform.after(beside);
                if (const auto [known, isNew] = layouts.try_emplace(other, PieceLayout{first, transform});
                    isNew) {
                    waiting.push_back(other);
                } else if (known->second.transform != transform) {
                    layouts.at(first).meetsItself = true;
                }
            }
        }
    }
    return layouts;
}

} // namespace

bool allowsShift(const Grid& grid, Point shift) {
    return grid.topology == Topology::Wrap || runsAlongEdges(grid, shift);
}

bool runsAlongEdges(const Grid& grid, Point shift) {
    return grid.topology == Topology::Open || ((shift.x == 0 || grid.endless == Endless::Width) &&
                                               (shift.y == 0 || grid.endless == Endless::Height));
}

Transform foldingAt(Point place, const Grid& grid) {
    const Rect all = grid.limits();
    const Transform fromCorner{.shift = {-all.x, -all.y}};
    Transform folding = fromCorner;
    while (hasSeams(grid) &&
           !Rect{0, 0, all.width, all.height}.contains(folding(place).x, folding(place).y)) {
        folding = stepTowardsGrid(folding(place), grid).after(folding);
    }
    return fromCorner.inverse().after(folding);
}

Figure folded(Figure figure, const Grid& grid) {
    const Rect all = grid.limits();
    for (Point& cell : figure.cells) {
        cell = all.contains(cell.x, cell.y) ? cell : foldingAt(cell, grid)(cell);
    }
    figure.sort();
    return figure;
}

void forEachCluster(const Figure& figure, const CellList& links, std::int64_t distance, const Grid& grid,
                    const Progress& progress, FunctionRef<void(Cluster&)> visit, Lattice lattice) {
    constexpr std::size_t none = SIZE_MAX;
    DisjointSets pieces = piecesOf(links, distance, lattice, progress);
    const std::map<std::size_t, PieceLayout> layouts = layoutsOf(
        hasSeams(grid) ? seamContactsOf(links, pieces, distance, lattice, grid, progress) : SeamContacts());
    const auto firstPieceOf = [&](std::size_t piece) {
        const auto layout = layouts.find(piece);
        return layout != layouts.end() ? layout->second.firstPiece : piece;
    };
    // Each cell is chained to the next of its cluster, so the chains are made from the back.
    struct Member {
        std::size_t piece;
        std::size_t next;
    };
    std::vector<Member> members(figure.cells.size());
    std::vector<std::size_t> firstCells(links.size(), none); // By the cluster's first piece.
    CancelChecker checker(progress, 4096);
    for (std::size_t cell = figure.cells.size(), link = links.size() - 1; cell-- > 0;) {
        checker.turn();
        while (links.at(link) != figure.cells[cell]) {
            --link;
        }
        const std::size_t piece = pieces.find(link);
        members[cell] = {piece, std::exchange(firstCells[firstPieceOf(piece)], cell)};
    }
    Cluster cluster; // One serves for all, which saves most of the time.
    for (std::size_t first = 0; first < members.size(); ++first) {
        const std::size_t firstPiece = firstPieceOf(members[first].piece);
        if (firstCells[firstPiece] != first) {
            continue;
        }
        cluster.figure.cells.clear();
        cluster.figure.states.clear();
        cluster.members.clear();
        cluster.crossesSeam = layouts.contains(firstPiece);
        cluster.meetsItself = cluster.crossesSeam && layouts.at(firstPiece).meetsItself;
        for (std::size_t cell = first; cell != none; cell = members[cell].next) {
            checker.turn();
            const Point place = figure.cells[cell];
            cluster.figure.add(cluster.crossesSeam ? layouts.at(members[cell].piece).transform(place) : place,
                               figure, cell);
            cluster.members.push_back(cell);
        }
        if (cluster.crossesSeam) {
            cluster.figure.sort();
        }
        visit(cluster);
    }
}

std::vector<Cluster> clustersOf(const Figure& figure, const CellList& links, std::int64_t distance,
                                const Grid& grid, const Progress& progress) {
    std::vector<Cluster> clusters;
    forEachCluster(figure, links, distance, grid, progress,
                   [&](const Cluster& cluster) { clusters.push_back(cluster); });
    return clusters;
}

} // namespace cellarium::life
