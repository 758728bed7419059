#include "heat/heat_sink.hpp"

#include "heat/scenes.hpp"
#include "heat/units.hpp"
#include "world/stored_settings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::heat {
namespace {

constexpr SettingKey<std::int64_t> finsKey{"fins"};
constexpr SettingKey<std::int64_t> finThicknessKey{"fin-thickness"};
constexpr SettingKey<double> finHeightKey{"fin-height"};
constexpr SettingKey<double> powerKey{"power"};

} // namespace

SettingsTable HeatSink::settings() {
    SettingsTable table{{.name = finsKey.name,
                         .label = "Fins",
                         .help = "How many fins stand on the base, evenly spaced.",
                         .type = SettingType::Whole,
                         .defaultValue = std::int64_t{6},
                         .maximum = 256},
                        {.name = finThicknessKey.name,
                         .label = "Fin thickness",
                         .help = "In cells. Fins that would touch are made thinner.",
                         .type = SettingType::Whole,
                         .defaultValue = std::int64_t{3},
                         .minimum = 1,
                         .maximum = 256},
                        {.name = finHeightKey.name,
                         .label = "Fin height",
                         .help = "As a share of the world's depth.",
                         .defaultValue = 0.4,
                         .maximum = 0.8}};
    for (SettingSpec& spec : table) {
        spec.effect = SettingEffect::Rebuilds;
        spec.startsRun = true;
    }
    table.push_back(
        {.name = powerKey.name,
         .label = "Power",
         .help =
             "The energy that the chip in the base gives off in a step; at most 0.1 for each of its cells.",
         .defaultValue = 12.0,
         .maximum = 10'000});
    for (SettingSpec& spec : table) {
        spec.group = "Heat sink";
        spec.needs = isChosen();
    }
    return table;
}

HeatSink::Span::Span(int side, double from, double to)
    : first(static_cast<int>(std::lround(from * side))),
      end(std::max(static_cast<int>(std::lround(to * side)), first + 1)) {}

HeatSink::HeatSink(const Settings& settings)
    : size_(sizeOf(settings)),
      base_{Span(size_[0], 0.15, 0.85), Span(size_[1], 0.15, 0.85), Span(size_[2], 0.1, 0.2)},
      chip_{Span(size_[0], 0.3, 0.7), Span(size_[1], 0.3, 0.7)},
      finEnd_(base_[2].end + static_cast<int>(std::lround(settings[finHeightKey] * size_[2]))),
      hasFin_(size_[0]),
      fins_(static_cast<int>(settings[finsKey])),
      wantedThickness_(static_cast<int>(settings[finThicknessKey])),
      thickness_(std::clamp((base_[0].size() + 1) / std::max(fins_, 1) - 1, 1, wantedThickness_)),
      power_(settings[powerKey]),
      hasSchedule_(!settings.text("schedule").empty()) {
    for (int fin = 0; fin < fins_; ++fin) {
        const double share = fins_ == 1 ? 0.5 : fin / (fins_ - 1.0);
        std::fill_n(hasFin_.begin() + base_[0].first + std::lround(share * (base_[0].size() - thickness_)),
                    thickness_, true);
    }
}

void HeatSink::requireRoomForFins() const {
    if (const int most = (base_[0].size() + 1) / 2; fins_ > most) {
        throw UnfitSetting(
            fmt::format("{} fins do not fit: at a width of {}, the base has room for {} with air "
                        "between them",
                        fins_, size_[0], most),
            finsKey.name, most);
    }
}

void HeatSink::requireRoomForPower() const {
    static_assert(maximumSource == 0.1F);
    if (const double most = chipCells() / 10.0; power_ > most) {
        throw UnfitSetting(
            fmt::format("a power of {} does not fit: at this size, the chip's {} cells give off at "
                        "most {}",
                        power_, chipCells(), most),
            powerKey.name, most);
    }
    // A schedule may pass through small powers, on its way from or to 0.
    if (const std::optional<std::string> loss = lossInRounding(); loss && !hasSchedule_) {
        throw UnfitSetting(*loss, powerKey.name, leastPower());
    }
}

std::optional<std::string> HeatSink::lossInRounding() const {
    if (power_ == 0 || power_ >= leastPower()) {
        return std::nullopt;
    }
    return fmt::format("a power of {} would be lost in rounding: at this size, the least is {}, and "
                       "temperatures rise in proportion to it",
                       power_, leastPower());
}

std::vector<Advice> HeatSink::cautions() const {
    if (fins_ == 0 || thickness_ == wantedThickness_) {
        return {};
    }
    return {{fmt::format("So that {} fins stand apart on a base of {} cells, their thickness is {}, not {}.",
                         fins_, base_[0].size(), thickness_, wantedThickness_)}};
}

/// A cell gives whole quanta. Where the nearest number of them would miss the power by over 1%, the chip's
/// rows take turns at rounding up and down.
float HeatSink::sourceOf(Triple cell) const {
    const double quanta = power_ / chipCells() / quantum;
    if (std::abs(std::nearbyint(quanta) - quanta) <= quanta / 100) {
        return static_cast<float>(power_ / chipCells());
    }
    const int row = (cell[2] - base_[2].first) * chip_[1].size() + cell[1] - chip_[1].first;
    return static_cast<float>(std::round((row + 1) * quanta) - std::round(row * quanta)) * quantum;
}

bool HeatSink::isMetal(Triple cell) const {
    const auto [x, y, z] = cell;
    return base_[0].has(x) && base_[1].has(y) && z >= base_[2].first &&
           z < (hasFin_[x] ? finEnd_ : base_[2].end);
}

bool HeatSink::isChip(Triple cell) const {
    return chip_[0].has(cell[0]) && chip_[1].has(cell[1]) && base_[2].has(cell[2]);
}

} // namespace cellarium::heat
