#pragma once

#include <cstdint>

/// How the tile engine lays out cells. Kernels include this, so it holds plain data only.
///
/// A word is 64 cells of one row, leftmost in bit 0. A *column* is a stack of words. Eight rows make a
/// *band*, and a row's *phase* is its place in its band. A column is stored phase by phase, so a vector
/// holds the same phase of several bands, and the rows above and below are simply other vectors.
/// A *patch* is 8 × 8 cells, one byte of a band: the unit that sleeps and wakes.
namespace cellarium::life::tiles {

using Word = std::uint64_t;

inline constexpr int wordCells = 64;
inline constexpr int phases = 8;
inline constexpr int patchSide = 8;
/// A plane is then 32 KB, so a window over a whole tile is about the size of a first-level cache, and one
/// word has a bit for each patch across it or each band down it.
inline constexpr int tileSide = 512;
inline constexpr int tileColumns = tileSide / wordCells;
inline constexpr int tileBands = tileSide / phases;

/// Vectors start at any band, so they can hang over either end of an array by less than this many words,
/// which are those of the widest vector.
inline constexpr int overhang = 8;

/// A tile has two planes for each binary digit of its cells' states, so one digit's lies this far after the
/// last's.
inline constexpr long digitStride = 2;

/// One bit for each cell of a tile.
struct alignas(64) Plane {
    Word before[overhang];
    Word words[tileColumns][phases][tileBands];
    Word after[overhang];
};

/// One bit for each patch of a tile.
struct alignas(64) Patches {
    Word before[overhang];
    Word bands[tileBands];
    Word after[overhang];
};

/// A *window* is a copy of part of a tile, with a margin of the cells around it. Each generation spoils
/// one more cell of the margin, so a window can run as many generations as its margin is wide. The two
/// widest margins together take one more word of each row.
inline constexpr int widestMargin = 32;
inline constexpr int windowColumns = (tileSide + 2 * widestMargin) / wordCells;
inline constexpr int windowBands = (tileSide + 2 * widestMargin) / phases;

struct alignas(64) WindowColumn {
    Word words[phases][windowBands];
    Word stagger[24]; ///< Keeps loads and stores in neighbouring columns from lying 4,096 bytes apart.
};

/// A row and a column of Sources::planes that stay null.
inline constexpr int noTile = 3;

/// Along one axis, a run of cells to copy from a tile into a window.
struct Span {
    int tile; ///< An index into Sources::planes.
    int from; ///< In the tile.
    int to;   ///< In the window.
    int length;
};

struct Spans {
    /// The most are needed by a torus one cell wide, which repeats across both margins.
    Span items[2 * widestMargin + patchSide];
    int count;
};

/// How cells are seen across a twisted seam.
struct Orientation {
    bool swapsAxes; ///< A row of the window is a column of the tile.
    /// How the tile's coordinate changes from one cell of the window to the next: 1 or −1.
    int stepAcross;
    int stepDown;
};

/// A rectangle of a window that lies across a twisted seam, and shows cells of one tile.
struct SeamPiece {
    const Plane* plane; ///< Of the lowest digit.
    /// The tile's cell at the rectangle's top left.
    int fromX;
    int fromY;
    Orientation orientation;
    int left;
    int top;
    int width;
    int height;
};

/// Where a window's cells come from: every span across, combined with every span down.
struct Sources {
    const Plane* planes[4][4]; ///< [down][across], of the lowest digit; null stands for dead cells.
    Spans across;
    Spans down;
    int seamPieceCount;
    /// They stand where the spans have dead cells. Each side of a window meets at most six tiles.
    SeamPiece seamPieces[24];
};

} // namespace cellarium::life::tiles
