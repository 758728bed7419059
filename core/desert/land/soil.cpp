#include "desert/land/soil.hpp"

#include "desert/noise.hpp"

namespace cellarium::desert {

SoilMixer::SoilMixer(const Parameters& parameters) : soils_(parameters.soils), stems_(parameters.grid.width) {
    for (int x = 0; x < parameters.grid.width; ++x) {
        for (std::uint32_t property = 0; property < 4; ++property) {
            stems_[x][property] = hashStem(parameters.seed, PropertySalt + property, x);
        }
    }
}

void SoilMixer::fill(Land& land, int y, int left, int right) const {
    const float* types = land.row(y, Property::Ground);
    const auto fillPlane = [&](Property property, double Soil::* usual) {
        const int index = static_cast<int>(property) - static_cast<int>(Property::Retention);
        float* cells = land.row(y, property);
        for (int x = left; x < right; ++x) {
            const double noise = 0.03 * signedUnit(mix(stems_[x][index] + y));
            cells[x] = static_cast<float>(
                std::clamp(soils_[static_cast<int>(types[x]) % groundCount].*usual + noise, 0.0, 1.0));
        }
    };
    fillPlane(Property::Retention, &Soil::retention);
    fillPlane(Property::Permeability, &Soil::permeability);
    fillPlane(Property::Catalysis, &Soil::catalysis);
    fillPlane(Property::Albedo, &Soil::albedo);
}

void SoilMixer::fill(Land& land, const Workers& workers) const {
    forEachBand(workers, land.height(), [&](int top, int bottom, int) {
        for (int y = top; y < bottom; ++y) {
            fill(land, y, 0, land.width());
        }
    });
}

} // namespace cellarium::desert
