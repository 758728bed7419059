#pragma once

#include "equations/language/formula.hpp"
#include "world/stored_settings.hpp"
#include "world/world_kind.hpp"

/// A world that a user has written as equations: see docs/equations.md.
namespace cellarium::equations {

/// The most that a model may have. They keep reading it quick, and its recursion shallow.
namespace most {
inline constexpr std::size_t bytes = 256 << 10;
inline constexpr std::size_t parameters = 256;
inline constexpr std::size_t terms = 512;
inline constexpr std::size_t fields = 64;      ///< The bits of Formula::fields.
inline constexpr std::size_t valueNames = 250; ///< Each needs a shade of its own.
inline constexpr int symbols = 20'000;         ///< Numbers, names and operators, in all formulas.
inline constexpr int brackets = 64;            ///< Inside each other.
inline constexpr int depth = 500;              ///< Of Formula::depth.
inline constexpr int reach = 64;               ///< Of Formula::reach.
} // namespace most

struct Parameter {
    std::string name;
    double value = 0;
    std::optional<ValueRange> range;
    std::string unit;
    std::string help;
};

struct Term {
    std::string name;
    Formula formula;
};

struct ModelField {
    enum class Change { None, Rate, Next };

    std::string name;
    Formula start; ///< It reads only the fields before this one.
    Change change = Change::None;
    Formula formula;             ///< Its rate or its next value.
    std::optional<Formula> edge; ///< Its value past an edge that does not wrap. It reads no cells.
    std::string unit;
    std::string help;
    std::optional<ValueRange> range; ///< Of its colours and brushes.
    std::vector<std::string> names;  ///< If there are any, its values are whole numbers that index them.
    std::vector<Rgb> colours;        ///< None, one for each name, or else a ramp.
};

/// Each list is in the order of the text.
struct Model {
    std::vector<Parameter> parameters;
    std::vector<Term> terms;
    std::vector<ModelField> fields;
};

/// The model in the TOML tables `parameters`, `terms` and `fields`. Throws the first of mistakesIn().
Model readModel(std::string_view text);
/// In the order of their places: at most one for each key, and only the first against TOML itself.
std::vector<MistakeInText> mistakesIn(std::string_view text);

/// The setting that names the map from which a field starts.
inline std::string mapSettingOf(const ModelField& field) {
    return field.name + "-map";
}

} // namespace cellarium::equations
