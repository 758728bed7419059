#pragma once

#include "base/settings.hpp"
#include "world/world_kind.hpp"

#include <algorithm>

/// Finding a view, layer, brush or field by the name that a user typed.
namespace cellarium {

/// The names as a Choice, which checks and lists them as it does for a setting. `what` begins its messages.
template <class Named>
SettingSpec choiceAmong(const std::string& what, const std::vector<Named>& things) {
    SettingSpec spec{.name = what, .type = SettingType::Choice};
    for (const Named& thing : things) {
        spec.choices.push_back({thing.name});
    }
    return spec;
}

/// A name in lower case may be typed in any case. Throws a SettingError that lists the names.
template <class Named>
std::size_t indexByName(const std::string& what, const std::vector<Named>& things, std::string_view name) {
    const bool exact = std::ranges::count(things, name, &Named::name) > 0;
    const std::string standard = exact ? std::string(name) : toText(choiceAmong(what, things).parse(name));
    return static_cast<std::size_t>(std::ranges::find(things, standard, &Named::name) - things.begin());
}

/// The same for a layer, and gives the name that a PaintStyle takes.
inline const std::string& layerNamed(const WorldKind& kind, std::string_view name) {
    if (kind.layers.empty()) {
        throw SettingError("a flat model has no layers");
    }
    return kind.layers[indexByName("layer", kind.layers, name)].name;
}

} // namespace cellarium
