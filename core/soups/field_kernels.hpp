#pragma once

#include "life/rules/stencil.hpp"
#include "simd/dispatch.hpp"

/// The small fields in which soups run, as plain data. Several lie side by side and are stepped together,
/// since one alone has too little work to hide the processor's waits for memory and for mispredicted
/// branches.
///
/// A field is cut into upright *strips* of 28 columns. A row of a strip is one word, which also has copies of
/// the two columns on either side:
///
///     bit    0 1 | 2 3 … 28 29 | 30 31
///           left |  the strip  | right
///
/// These are brought up to date before every second generation, so a strip can take two generations without a
/// look at its neighbours. Eight rows are a *unit*, which is one AVX2 vector. A unit sleeps while nothing
/// within two cells of it differs from two generations before.
namespace cellarium::soups {

inline constexpr int stripWidth = 28;
inline constexpr int stripCount = 21; ///< Of one field.
inline constexpr int fieldCount = 6;
inline constexpr int allStrips = fieldCount / 3 * 64; ///< Three fields to 64 strips.
inline constexpr int unitRows = 8;
inline constexpr int fieldRows = 64 * unitRows;
inline constexpr std::uint32_t ownBits = 0x3ffffffc;

/// Of a step of the field.
inline constexpr int generationsPerStep = 8;

/// From one strip to the next, in words. The extra rows keep equal rows out of one set of the cache.
inline constexpr int stripStride = fieldRows + 48;

struct alignas(64) FieldPlanes {
    using Plane =
        std::uint32_t[allStrips + 1][stripStride]; ///< The spare strip does the same for the planes.
    Plane even;                                    ///< The present generation, without the copied columns.
    Plane odd;                                     ///< The one before it.
    Plane wide;                                    ///< The one before that, with the copied columns.

    // For each strip, a bit for each unit.
    std::uint64_t awake[allStrips];
    std::uint64_t touched[allStrips]; ///< Those that have been awake. All others are zero.
    // A bit for each strip that has such a unit.
    std::uint64_t awakeStrips[allStrips / 64];
    std::uint64_t touchedStrips[allStrips / 64];
    std::uint64_t touchedUnits[fieldCount]; ///< Of all strips of a field together.
};

/// Up to 8 × 8 cells, with a byte for each row. Bit 0 is the cell (x, y).
struct Patch {
    int x;
    int y;
    std::uint64_t even;
    std::uint64_t odd;
};

struct FieldKernels {
    /// Of all fields. No cell may lie within three units or two strips of its field's edge.
    void (*step)(FieldPlanes& field, life::Stencils stencils);
    /// Whether the cells of a Patch::even, alone, are as many after a step. That rules out most that are no
    /// ships.
    bool (*keepsPopulation)(std::uint64_t bits, life::Stencils stencils);

    // In these two, x counts from the first field's left edge.

    /// Finds the present cells that a live one is joined to, across gaps of up to one cell. False if they do
    /// not fit a Patch. It leaves `odd` zero.
    bool (*clusterAt)(const FieldPlanes& field, int x, int y, Patch& patch);

    /// In a field that sleeps, moves the groups of cells that touch in either generation into Patches, and
    /// returns their count. It stops at `most`, or at a group that is too large, and then sets `complete` to
    /// false.
    int (*takeIslands)(FieldPlanes& field, int firstStrip, Patch* patches, int most, bool& complete);
};

} // namespace cellarium::soups

CELLARIUM_DECLARE_KERNELS(cellarium::soups::FieldKernels)
