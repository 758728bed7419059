#pragma once

#include "base/settings.hpp"

#include <map>

namespace cellarium::gui {

/// What the settings that a preset sets were when it was left, so that coming back to it loses nothing.
class PresetMemory {
public:
    /// The other settings to set with a new value of `spec`, which replaces that in `current`. To choose the
    /// present preset again gives its usual values. Throws an Error for a text that `spec` cannot take.
    Assignments impliedBy(const SettingSpec& spec, const std::string& text, const Settings& current);

private:
    std::map<std::pair<std::string, std::string>, Assignments> left_; ///< By setting and choice.
};

} // namespace cellarium::gui
