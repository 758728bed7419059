#pragma once

#include "life/kernels/layout.hpp"
#include "life/rules/stencil.hpp"
#include "simd/dispatch.hpp"

namespace cellarium::life::tiles {

/// One thread's working memory for windows.
struct Scratch {
    WindowColumn blank;                   ///< Always zero.
    WindowColumn pool[windowColumns + 2]; ///< The present generation, and two columns to step into.
    // To find calm: the pass's first generation, and the one two before its last.
    WindowColumn first[windowColumns];
    WindowColumn earlier[windowColumns];

    Word changes[windowColumns][windowBands]; ///< For each band, the cells across that are not calm.
    Sources sources;
    Plane changed; ///< For a tree: see StateKernels::findChanges.
    Plane empty;   ///< Always zero.
};

/// Adds one digit of Sources::seamPieces to a window.
void copySeamPieces(const Sources& sources, WindowColumn* window, int digit);

/// Some generations of one window. Coordinates are in cells from the tile's corner.
struct WindowJob {
    Stencils stencils;
    int generations; ///< Odd, and less than the margin.

    /// The window: left and top are multiples of 8, and `bands` is a multiple of the vector's lanes.
    int left;
    int top;
    int columns;
    int bands;
    /// The plane that holds the whole of a 64 × 64 window. When null, Scratch::sources fills the window.
    const Plane* source;

    /// Whether the window touches a closed edge. It stops at the left and top ones. It may pass the others,
    /// and then the first of its cells beyond them are named here (negative for none).
    bool walled;
    bool wallLeft;
    int wallRight;
    int wallBelow;

    /// The part to write back. Left and top are multiples of 8.
    int updateLeft;
    int updateTop;
    int updateRight;
    int updateBottom;

    Plane* target;
    Patches* restless; ///< Gains the updated patches that are not calm (see Tile).
    bool looksForCalm; ///< If not, all updated patches may count as restless.

    const Plane* upcoming; ///< Worth fetching into the cache meanwhile.
};

/// One generation of some columns of a tile. It and its neighbours to the left and above are of full size.
struct DirectJob {
    Stencils stencils;
    const Plane* planes[3][3]; ///< [down][across], never null.
    int firstColumn;
    int endColumn;
    Plane* target;
    Patches* restless;
};

/// Of some patches: the union of all bands, the bands that have any, and their number.
struct PatchSummary {
    Word across;
    Word down;
    int count;
};

struct StepKernels {
    int lanes;
    void (*advance)(const WindowJob& job, Scratch& scratch);
    void (*stepDirectly)(const DirectJob& job);
    /// All patches within `reach` (up to 4) of the given ones, as far as they are in `across`.
    void (*spread)(const Patches& patches, int reach, Word across, Patches& reached);
    PatchSummary (*summarise)(const Patches& patches);
};

/// For range-1 rules of more than two states.
struct StateKernels {
    /// Marks the cells that differ between two planes, and all of those in `unknown`, which may be null. It
    /// covers at least the patches that lie in both sets.
    void (*findChanges)(const Plane* now, const Plane* before, const Patches* unknown, int digits,
                        Word patchesAcross, Word bands, Plane& changed);
    /// The window has one column, and its cells end at WindowJob::wallRight and wallBelow, which are always
    /// set. A tree needs Scratch::changed to be up to date under the window.
    void (*advance)(const WindowJob& job, Scratch& scratch);
    /// HashLife's base case: as LeafKernels::advance, with four quarters and a centre for each digit.
    /// It is not for rules from files.
    void (*advanceCentre)(const std::uint32_t* const* quarters, int generations, Stencils stencils,
                          std::uint32_t* centres);
};

/// The cells of one row of a tile that would live if they were dead, and if they were alive.
struct Verdicts {
    Word births[tileColumns];
    Word survivals[tileColumns];
};

/// All the cells of a small pattern of a long range.
struct SmallBlock {
    Word rows[wordCells];
    int height; ///< Of the rows that are set.
    int phase;  ///< Of the rule.
    /// Where the first cell of the first row lies. It moves with the pattern.
    std::int64_t x;
    std::int64_t y;
};

/// For rules that have a SumStencil. A row of totals holds numbers of SumStencil::sumBytes. With diagonals,
/// the same row of the two other tables follows it, each `tableBytes` further on.
struct SumKernels {
    /// Each total is the one above it plus the cells of the row up to its own. The two rows may be the same.
    void (*addRow)(const SumStencil& stencil, const Word* cells, int words, const std::uint8_t* above,
                   std::uint8_t* totals);
    /// Fills the diagonals of a row whose totals are complete. It reads one number past the end of `above`.
    void (*addDiagonals)(const SumStencil& stencil, long tableBytes, const std::uint8_t* above,
                         std::uint8_t* totals);
    /// rows[y] points to the total under the first cell, y rows away. It may read as far as a whole tile's
    /// width would.
    void (*decideRow)(const SumStencil& stencil, int phase, const std::uint8_t* const* rows, long tableBytes,
                      int words, Verdicts& verdicts);
    /// In two states, without diagonals, on an endless plane. It stops early once the cells have died out, or
    /// do not fit into the block together with their reach, and returns the generations that it took.
    int (*advanceSmall)(const SumStencil& stencil, int generations, SmallBlock& block);
};

/// The live cells of a plane, reduced along both axes.
struct Profile {
    std::int64_t population;
    Word columns[tileColumns]; ///< The union of each column's words.
    Word bands[tileBands];     ///< The union of each band's words.
};

struct ScanKernels {
    void (*gather)(const Sources& sources, WindowColumn* window, int digit);
    /// Looks only at the columns and rows of patches whose bits are set.
    void (*profile)(const Plane& plane, Word across, Word down, Profile& result);
    /// Adds each state's cells in the bands whose bits are set to counts[state], and marks all but state 0 in
    /// `live`.
    void (*countStates)(const Plane* planes, int digits, Word bands, Plane& live, std::int64_t* counts);
    /// For the first 512 × 512 cells of a window: byte i of counts[column][band] counts patch i.
    void (*countPatches)(const WindowColumn* window, Word (*counts)[tileBands]);
    /// Writes `code`, one bit per plane of `stamps`, to the cells that are alive `now` and were not
    /// `before`, in at least the patches of `where`.
    void (*stampBirths)(const Plane& now, const Plane& before, const Patches& where, unsigned code,
                        Plane* stamps, int stampPlanes);
};

} // namespace cellarium::life::tiles

CELLARIUM_DECLARE_KERNELS(cellarium::life::tiles::StepKernels)
CELLARIUM_DECLARE_KERNELS(cellarium::life::tiles::ScanKernels)
CELLARIUM_DECLARE_KERNELS(cellarium::life::tiles::StateKernels)
CELLARIUM_DECLARE_KERNELS(cellarium::life::tiles::SumKernels)
