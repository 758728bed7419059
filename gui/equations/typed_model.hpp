#pragma once

#include "io/scenario.hpp"

#include <QString>

namespace cellarium::gui {

/// As a MistakeInText.
struct Mistake {
    int line = 1;
    int column = 1;
    int length = 1;
    QString cause;
};

/// What the text in the editor has turned out to be: a model, or a whole scenario.
struct TypedModel {
    std::vector<Mistake> mistakes;
    std::optional<io::Scenario> scenario; ///< Empty if it has a mistake.
};

TypedModel readTypedModel(const QString& text);

/// The text of a scenario file: with a line that names the world and with these settings, where it lacks
/// them.
std::string asScenarioText(const QString& text, const Assignments& settings);

} // namespace cellarium::gui
