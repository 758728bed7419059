#pragma once

#include "base/function_ref.hpp"
#include "base/workers.hpp"
#include "heat/temperatures.hpp"

#include <optional>

namespace cellarium::heat {

struct Boundaries {
    std::array<Boundary, 3> kinds{};
    float outsideTemperature = 0; ///< Beyond Fixed boundaries.
    bool blownAir = false;        ///< All air is fixed at that temperature: see keepAirBlown().
};

/// A whole cell, as scenes and brushes make it.
struct Cell {
    Makeup makeup;
    double temperature = 0; ///< Rounded when stored, so that the energy is whole quanta.
};

/// Where air is blown, fixes a cell that is air, and frees one that has ceased to be air.
inline void keepAirBlown(const Boundaries& boundaries, Material before, Cell& cell) {
    if (boundaries.blownAir && cell.makeup.material == Material::Air) {
        cell.makeup.fixed = true;
        cell.temperature = boundaries.outsideTemperature;
    } else if (boundaries.blownAir && before == Material::Air) {
        cell.makeup.fixed = false;
    }
}

/// The cells of a heat world, and what lies beyond them.
class Body {
public:
    /// Air at temperature 0. Throws a BudgetError.
    Body(Triple size, Boundaries boundaries, const MemoryAccount& memory);

    /// Throws a BudgetError or Cancelled.
    [[nodiscard]] Body copy(const MemoryAccount& memory, const Progress& progress) const;

    [[nodiscard]] Triple size() const { return size_; }
    [[nodiscard]] const Boundaries& boundaries() const { return boundaries_; }
    void setBoundaries(const Boundaries& boundaries) { boundaries_ = boundaries; }
    [[nodiscard]] const Structure& structure() const { return structure_; }
    [[nodiscard]] const Temperatures& temperatures() const { return temperatures_; }
    [[nodiscard]] Temperatures& temperatures() { return temperatures_; }

    [[nodiscard]] const Makeup& makeup(Triple cell) const {
        return structure_.row(cell[1], cell[2])[cell[0]];
    }
    [[nodiscard]] float temperature(Triple cell) const {
        return temperatures_.row(cell[1], cell[2])[cell[0]];
    }
    [[nodiscard]] float energy(Triple cell) const {
        return temperature(cell) * specOf(makeup(cell).material).capacity;
    }
    /// The cell one step (+1 or -1) along an axis. Empty past a boundary that does not wrap.
    [[nodiscard]] std::optional<Triple> neighbour(Triple cell, int axis, int step) const;
    /// Of the face that the cell shares with that neighbour, or with the outside.
    [[nodiscard]] float faceConductance(Triple cell, int axis, int step) const;
    /// The length of the vector whose parts are the mean fluxes through the two faces on each axis.
    [[nodiscard]] float flux(Triple cell) const;

    /// Lets `change` rewrite the cells of a row from x = first up to `end`. Returns the quanta that it added.
    std::int64_t editRow(int y, int z, int first, int end, FunctionRef<void(int x, Cell&)> change);
    /// Edits book the rows that they add, but never fail half way. This throws a BudgetError if they have
    /// passed the budget, so call it before a stroke, and between the planes of a new body.
    void requireRoom() const;
    /// Call after a series of edits.
    void tidy();
    /// Sets every cell that is not fixed to temperature 0, and returns the quanta that this added. After a
    /// BudgetError or Cancelled, nothing has changed.
    std::int64_t cool(const Progress& progress);

    struct Totals {
        std::int64_t quanta = 0;
        double meanTemperature = 0;
        float coldest = maximumTemperature;
        float hottest = 0;
    };
    [[nodiscard]] Totals totals(const Workers& workers, const Progress& progress = Progress()) const;
    [[nodiscard]] std::uint64_t checksum(const Workers& workers) const;
    [[nodiscard]] std::size_t memoryUsed() const {
        return Temperatures::bytesFor(size_) + structure_.memoryUsed();
    }

private:
    Body(const Body& other, const MemoryAccount& memory, const Progress& progress);

    Triple size_;
    Boundaries boundaries_;
    Booking structureBooking_;
    Structure structure_;
    Temperatures temperatures_;
};

} // namespace cellarium::heat
