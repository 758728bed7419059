#pragma once

#include "world/world.hpp"

namespace cellarium {

/// The style, with the range of its view's field if it is to fit that. The ends are round numbers, so that
/// they do not flicker. Of a world of more than 2^18 cells, only some rows are looked at.
PaintStyle withFittedRange(const World& world, PaintStyle style);

/// "auto", "LOW,HIGH", or nothing for the usual scale. Throws a SettingError.
void setRangeFromText(PaintStyle& style, std::string_view text);

/// "rain (mm/d)", or the label alone.
std::string withUnit(const std::string& label, const std::string& unit);

/// For a LegendScale: the ends and the middle.
std::vector<std::string> ticksOf(ValueRange range);

/// The scales and swatches that explain a picture. `states` are those of World::states().
ViewSpec legendOf(const WorldKind& kind, const Settings& settings, const std::vector<LegendSwatch>& states,
                  const PaintStyle& style);

} // namespace cellarium
