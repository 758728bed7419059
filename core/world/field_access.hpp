#pragma once

#include "world/world.hpp"

namespace cellarium {

/// Those that it has with its present settings, as indices into WorldKind::fields.
std::vector<std::size_t> presentFieldsOf(const World& world);
/// Of World::states(). If there are any, they take the place of a field's categories.
std::vector<std::string> stateNamesOf(const World& world);

/// The named field of every cell, by z, then y, then x. Throws an Error for a world without edges.
std::vector<float> wholeField(const World& world, std::string_view name);

/// Throws a SettingError that suggests a name, or says what the field needs.
std::size_t fieldNamed(const World& world, std::string_view name);

/// Throws a SettingError that names the first cell whose value World::writeArea would not take.
void requireInRange(const World& world, std::size_t field, const Rect& area, std::int64_t z,
                    std::span<const float> values);

/// NaN is outside any range.
bool anyOutside(std::span<const float> values, float low, float high);

} // namespace cellarium
