#pragma once

#include "fields/planes.hpp"
#include "heat/material.hpp"
#include "heat/scan.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace cellarium::heat {

using fields::Triple;

/// Rounds an energy to whole quanta as the step does: the model's Q.
inline float quantised(float energy) {
    return (energy + roundingOffset) - roundingOffset;
}

/// All of a cell that stepping leaves alone.
struct Properties {
    Material material = Material::Air;
    bool fixed = false;
    float source = 0; ///< Energy a step, in whole quanta.
    bool operator==(const Properties&) const = default;
};

inline PackedCell packed(const Properties& cell) {
    return static_cast<PackedCell>(cell.material) | (cell.fixed ? fixedBit : 0) |
           static_cast<PackedCell>(specOf(cell.material).capacity) << capacityShift |
           static_cast<PackedCell>(cell.source / quantum) << sourceShift;
}

inline Properties unpacked(PackedCell cell) {
    return {static_cast<Material>(cell & materialBits), (cell & fixedBit) != 0,
            static_cast<float>(cell >> sourceShift) * quantum};
}

inline float capacityOf(PackedCell cell) {
    return static_cast<float>(cell >> capacityShift & capacityBits);
}

/// The properties of every cell. Most rows along x are like many others, so each distinct row is stored once.
class Structure {
public:
    using RowId = std::uint32_t;

    /// All air.
    explicit Structure(Triple size);

    [[nodiscard]] RowId rowId(int y, int z) const { return ids_[static_cast<std::size_t>(z) * height_ + y]; }
    [[nodiscard]] std::span<const PackedCell> row(RowId id) const {
        return {cells_.data() + spare + static_cast<std::size_t>(id) * width_,
                static_cast<std::size_t>(width_)};
    }
    [[nodiscard]] std::span<const PackedCell> row(int y, int z) const { return row(rowId(y, z)); }
    /// The same for equal rows, on every machine.
    [[nodiscard]] std::uint64_t hashOfRow(int y, int z) const { return hashes_[rowId(y, z)]; }
    /// Fills in its part.
    void describeIn(Scan& scan) const;

    /// The cells are not those of row().
    void setRow(int y, int z, std::span<const PackedCell> cells);
    /// Frees the rows that setRow has replaced everywhere, unless they are few. Changes the ids.
    void dropUnusedRows();

    [[nodiscard]] std::size_t memoryUsed() const;

private:
    static constexpr std::size_t spare = 16; ///< Before the first row and after the last: the widest vector.

    RowId idFor(std::span<const PackedCell> cells);

    int width_;
    int height_;
    std::vector<RowId> ids_;
    // These three are by id.
    std::vector<PackedCell> cells_ = std::vector<PackedCell>(2 * spare);
    std::vector<RowSummary> summaries_;
    std::vector<std::uint64_t> hashes_;
    std::unordered_multimap<std::uint64_t, RowId> idsByHash_;
    std::size_t rowsReplaced_ = 0; ///< Since the unused ones were last dropped.
};

} // namespace cellarium::heat
