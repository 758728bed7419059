#pragma once

#include "world/world.hpp"

#include <array>

namespace cellarium::reference {

/// The heat model as docs/heat.md states it, one cell and one face at a time.
class PlainHeat {
public:
    /// Takes the cells and the boundaries of a heat world.
    explicit PlainHeat(const World& world);

    /// False, with nothing changed, if a source or a sink would take its cell out of the range.
    bool step();

    /// By z, then y, then x.
    [[nodiscard]] const std::vector<float>& energies() const { return energies_; }

    /// The energy that has entered in these steps.
    struct Ledger {
        double sources = 0;
        double clamping = 0;
        double fixedCells = 0;
        double boundaries = 0;
    };
    [[nodiscard]] const Ledger& ledger() const { return ledger_; }

    /// Of the coming step.
    struct Flows {
        double powerIn = 0;
        double powerOut = 0;
        std::vector<float> fluxes; ///< By cell.
    };
    [[nodiscard]] Flows flows() const;

private:
    using Place = std::array<int, 3>;
    enum class Edge { Insulated, Wrap, Fixed };

    [[nodiscard]] std::size_t indexOf(Place place) const;
    float outflow(Place place, int axis, int direction);
    float nextEnergy(Place place);

    Place size_{};
    std::array<Edge, 3> edges_{};
    float outsideTemperature_;
    std::vector<float> energies_;
    std::vector<float> conductivities_;
    std::vector<float> capacities_;
    std::vector<float> sources_;
    std::vector<float> fixed_;
    Ledger ledger_;
    bool leavesRange_ = false;
};

} // namespace cellarium::reference
