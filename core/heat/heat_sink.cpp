#include "heat/heat_sink.hpp"

#include "heat/scenes.hpp"

#include <cmath>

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
                         .help = "In cells. Fins that touch become one.",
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
         .help = "The energy that the chip in the base gives off in a step, up to 0.1 for each of its cells.",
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
      source_(
          static_cast<float>(settings[powerKey] / (chip_[0].size() * chip_[1].size() * base_[2].size()))) {
    const auto fins = static_cast<int>(settings[finsKey]);
    const int thickness = std::min(static_cast<int>(settings[finThicknessKey]), base_[0].size());
    for (int fin = 0; fin < fins; ++fin) {
        const double share = fins == 1 ? 0.5 : fin / (fins - 1.0);
        std::fill_n(hasFin_.begin() + base_[0].first + std::lround(share * (base_[0].size() - thickness)),
                    thickness, true);
    }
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
