#pragma once

#include "equations/compiler/program.hpp"
#include "fields/table.hpp"

namespace cellarium::equations {

/// What all worlds of one model share. Their kind keeps it alive.
struct Definition {
    explicit Definition(Model read);

    Model model;
    fields::FieldTable table; ///< Its fields are the model's, in the same order.
};

/// Of the settings' kind.
const Definition& definitionOf(const Settings& settings);

/// The rows of a model's kind. `text` is the model's standard text.
SettingsTable settingsOf(const Model& model, const std::string& text, int dimensions);
Scheme schemeOf(const Settings& settings);
Inputs inputsOf(const Model& model, const Settings& settings, Clock clock);

inline constexpr SettingKey<double> dtKey{"dt"};
inline constexpr SettingKey<double> spacingKey{"spacing"};

} // namespace cellarium::equations
