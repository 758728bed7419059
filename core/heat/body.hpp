#pragma once

#include "fields/state.hpp"
#include "heat/structure.hpp"

namespace cellarium::heat {

/// One plane. The spare values row[-1] and row[width] hold what lies beyond the ends of a row.
using Temperatures = fields::Planes<float>;

/// Every way that energy has entered the world, in quanta; what has left counts as negative. Sources
/// can run for so long that these outgrow the 64 bits of a fields::Account.
struct EnergyBudget {
    BigInt initial;
    BigInt sources;
    /// Single quanta, where rounding has overdrawn a cell. Older saved worlds may have more.
    BigInt clamping;
    BigInt fixedCells;
    BigInt boundaries;
    BigInt edits; ///< Brushes, clearing, and settings that rebuild the world.

    /// What the cells must hold.
    [[nodiscard]] BigInt total() const {
        return initial + sources + clamping + fixedCells + boundaries + edits;
    }
};

struct Boundaries {
    std::array<Boundary, 3> kinds{};
    float outsideTemperature = 0; ///< Beyond Fixed boundaries.
    bool blownAir = false;        ///< All air is fixed at that temperature: see keepAirBlown().
};

/// A whole cell, as scenes and brushes make it.
struct Cell {
    Properties properties;
    double temperature = 0; ///< Rounded when stored, so that the energy is whole quanta.
};

/// Where air is blown, fixes a cell that is air, and frees one that has ceased to be air.
inline void keepAirBlown(const Boundaries& boundaries, Material before, Cell& cell) {
    if (boundaries.blownAir && cell.properties.material == Material::Air) {
        cell.properties.fixed = true;
        cell.temperature = boundaries.outsideTemperature;
    } else if (boundaries.blownAir && before == Material::Air) {
        cell.properties.fixed = false;
    }
}

inline Totals operator+(const Totals& a, const Totals& b) {
    return {a.quanta + b.quanta, a.grains + b.grains, std::min(a.coldest, b.coldest),
            std::max(a.hottest, b.hottest)};
}

/// The cells of a heat world, and what lies beyond them. Only the temperature has a plane: the
/// rest is the Structure, which takes far less room.
class Body final : public fields::State {
public:
    /// Air at temperature 0. Throws a BudgetError.
    Body(Triple size, Boundaries boundaries, const MemoryAccount& memory);

    /// A copy. Throws a BudgetError or Cancelled.
    Body(const Body& other, const MemoryAccount& memory, const Progress& progress);

    [[nodiscard]] const Boundaries& boundaries() const { return boundaries_; }
    void setBoundaries(const Boundaries& boundaries) { boundaries_ = boundaries; }
    [[nodiscard]] const Structure& structure() const { return structure_; }
    [[nodiscard]] const Temperatures& temperatures() const { return fields; }
    [[nodiscard]] Temperatures& temperatures() { return fields; }

    [[nodiscard]] Properties properties(Triple cell) const {
        return unpacked(structure_.row(cell[1], cell[2])[cell[0]]);
    }
    [[nodiscard]] float temperature(Triple cell) const { return fields.row(cell[1], cell[2])[cell[0]]; }
    [[nodiscard]] float energy(Triple cell) const {
        return temperature(cell) * capacityOf(structure_.row(cell[1], cell[2])[cell[0]]);
    }
    /// The next cell in a direction (+1 or -1) along an axis. Empty past a boundary that does not wrap.
    [[nodiscard]] std::optional<Triple> neighbour(Triple cell, int axis, int direction) const;
    /// Of the face that the cell shares with that neighbour, or with the outside.
    [[nodiscard]] float faceConductance(Triple cell, int axis, int direction) const;
    /// For ScanKernels. It holds until the body changes.
    [[nodiscard]] Scan scan() const;

    /// Lets `change` rewrite the cells of a row from x = first up to `end`. Returns the quanta that it added.
    std::int64_t editRow(int y, int z, int first, int end, FunctionRef<void(int x, Cell&)> change);
    /// The same for temperatures alone, which are within their range, from `first` on along x.
    std::int64_t setTemperatures(Triple first, std::span<const float> values);
    /// Edits book the rows that they add, but never fail half way. This throws a BudgetError if they have
    /// passed the budget, so call it before a stroke, and between the planes of a new body.
    void requireRoom() const;
    /// Call after a series of edits.
    void tidy();
    /// Sets every cell that is not fixed to temperature 0, and returns the quanta that this added. After a
    /// BudgetError or Cancelled, nothing has changed.
    std::int64_t cool(const Progress& progress);

    [[nodiscard]] Totals totals(const Machine& machine, const Progress& progress = Progress()) const;
    [[nodiscard]] Power power(const Machine& machine) const;
    [[nodiscard]] std::uint64_t checksum(const Workers& workers) const override;
    [[nodiscard]] std::size_t memoryUsed() const override { return fields.bytes() + structure_.memoryUsed(); }

private:
    Boundaries boundaries_;
    Booking structureBooking_;
    Structure structure_;
};

} // namespace cellarium::heat
