#include "reference/plain_heat.hpp"

#include "world/field_access.hpp"

#include <cmath>

namespace cellarium::reference {
namespace {

float roundedFlux(float flux) {
    return (flux + 12) - 12;
}

} // namespace

PlainHeat::PlainHeat(const World& world)
    : outsideTemperature_(static_cast<float>(world.settings()[SettingKey<double>{"outside-temperature"}])),
      energies_(wholeField(world, "energy")),
      sources_(wholeField(world, "source")),
      fixed_(wholeField(world, "fixed")) {
    for (int axis = 0; axis < 3; ++axis) {
        size_[axis] = static_cast<int>(
            world.settings()[SettingKey<std::int64_t>{std::array{"width", "height", "depth"}[axis]}]);
        const std::string edge = world.settings().text(std::string("boundary-") + "xyz"[axis]);
        edges_[axis] = edge == "wrap" ? Edge::Wrap : edge == "fixed" ? Edge::Fixed : Edge::Insulated;
    }
    // Air, insulator, rock, water, metal.
    constexpr std::array conductivity{0.005F, 0.001F, 0.08F, 0.04F, 0.25F};
    constexpr std::array capacity{1.0F, 1.0F, 2.0F, 4.0F, 2.0F};
    for (const float material : wholeField(world, "material")) {
        conductivities_.push_back(conductivity.at(static_cast<std::size_t>(material)));
        capacities_.push_back(capacity.at(static_cast<std::size_t>(material)));
    }
}

bool PlainHeat::step() {
    const Ledger before = ledger_;
    leavesRange_ = false;
    std::vector<float> next;
    next.reserve(energies_.size());
    for (int z = 0; z < size_[2]; ++z) {
        for (int y = 0; y < size_[1]; ++y) {
            for (int x = 0; x < size_[0]; ++x) {
                next.push_back(nextEnergy({x, y, z}));
            }
        }
    }
    if (leavesRange_) {
        ledger_ = before;
        return false;
    }
    energies_ = std::move(next);
    return true;
}

PlainHeat::Flows PlainHeat::flows() const {
    PlainHeat copy = *this; // outflow() books.
    Flows found;
    const auto addPower = [&](float inflow) {
        (inflow > 0 ? found.powerIn : found.powerOut) += std::abs(inflow);
    };
    for (int i = 0; i < std::ssize(energies_); ++i) {
        const Place place{i % size_[0], i / size_[0] % size_[1], i / size_[0] / size_[1]};
        const bool isFree = fixed_[i] == 0;
        addPower(isFree ? sources_[i] : 0);
        float squares = 0;
        for (int axis = 0; axis < 3; ++axis) {
            for (const int direction : {-1, 1}) {
                Place other = place;
                other[axis] = (place[axis] + direction + size_[axis]) % size_[axis];
                const bool leaves = other[axis] != place[axis] + direction && edges_[axis] != Edge::Wrap;
                addPower(isFree && (leaves || fixed_[indexOf(other)] != 0)
                             ? -copy.outflow(place, axis, direction)
                             : 0);
            }
            const float through = copy.outflow(place, axis, 1) - copy.outflow(place, axis, -1);
            squares += through * through;
        }
        found.fluxes.push_back(std::sqrt(squares) / 2);
    }
    return found;
}

std::size_t PlainHeat::indexOf(Place place) const {
    return (place[2] * size_[1] + place[1]) * size_[0] + place[0];
}

float PlainHeat::outflow(Place place, int axis, int direction) {
    const std::size_t i = indexOf(place);
    place[axis] += direction;
    const bool leaves = (place[axis] < 0 || place[axis] == size_[axis]) && edges_[axis] != Edge::Wrap;
    if (leaves && edges_[axis] == Edge::Insulated) {
        return 0;
    }
    place[axis] = (place[axis] + size_[axis]) % size_[axis];
    const std::size_t j = leaves ? i : indexOf(place);
    const float there = leaves ? outsideTemperature_ : energies_[j] / capacities_[j];
    const float conductance =
        2 * conductivities_[i] * conductivities_[j] / (conductivities_[i] + conductivities_[j]);
    const float flux = roundedFlux(conductance * (energies_[i] / capacities_[i] - there));
    if (leaves) {
        ledger_.boundaries -= flux;
    }
    return flux;
}

float PlainHeat::nextEnergy(Place place) {
    const std::size_t i = indexOf(place);
    float lost = 0;
    for (int axis = 0; axis < 3; ++axis) {
        lost += outflow(place, axis, -1) + outflow(place, axis, 1);
    }
    if (fixed_[i] != 0) {
        ledger_.fixedCells += lost;
        return energies_[i];
    }
    const float free = energies_[i] - lost + sources_[i];
    const float clamped = std::clamp(free, 0.0F, 2 * capacities_[i]);
    leavesRange_ |= (free > clamped && sources_[i] > 0) || (free < clamped && sources_[i] < 0);
    ledger_.sources += sources_[i];
    ledger_.clamping += clamped - free;
    return clamped;
}

} // namespace cellarium::reference
