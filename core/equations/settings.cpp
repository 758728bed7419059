// The settings of a model's worlds, and what its programs take from them.
#include "base/text.hpp"
#include "equations/definition.hpp"
#include "equations/kind.hpp"
#include "fields/field_world.hpp"
#include "world/legend.hpp"
#include "world/seed_setting.hpp"

#include <fmt/format.h>

namespace cellarium::equations {
namespace {

constexpr SettingKey<Method> methodKey{"method"};
constexpr SettingKey<std::int64_t> seedKey{"seed"};
constexpr std::array axisBoundaries{"boundary-x", "boundary-y", "boundary-z"};

/// With plain line ends, no blank lines at its ends, and none of the gaps that a scenario's other keys leave.
std::string standardModelText(std::string_view typed) {
    if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; typed.starts_with(byteOrderMark)) {
        typed.remove_prefix(byteOrderMark.size());
    }
    readModel(typed);
    std::string text;
    std::size_t blankLines = 0;
    for (const std::string_view line : split(typed, '\n')) {
        if (trimmed(line).empty()) {
            ++blankLines;
            continue;
        }
        text.append(text.empty() ? 0 : blankLines > 2 ? 1 : blankLines, '\n');
        text.append(line.substr(0, line.find('\r'))) += '\n';
        blankLines = 0;
    }
    return text;
}

/// Which parameters and terms some formulas use.
class Usage {
public:
    explicit Usage(const Model& model)
        : parameters(model.parameters.size()), model_(model), terms_(model.terms.size()) {}

    void add(const Formula& formula) {
        if (formula.operation == Operation::Parameter) {
            parameters[formula.index] = true;
        } else if (formula.operation == Operation::Term && !terms_[formula.index]) {
            terms_[formula.index] = true;
            add(model_.terms[formula.index].formula);
        }
        isRandom |= formula.isRandom;
        std::ranges::for_each(formula.operands, [this](const Formula& operand) { add(operand); });
    }

    std::vector<bool> parameters;
    bool isRandom = false;

private:
    const Model& model_;
    std::vector<bool> terms_;
};

SettingSpec settingOf(const Parameter& parameter, bool onlyStarts) {
    const ValueRange range = parameter.range.value_or(ValueRange{-FLT_MAX, FLT_MAX});
    const double twice =
        parameter.value == 0 ? 1 : std::clamp<double>(2 * parameter.value, -FLT_MAX, FLT_MAX);
    return {.name = parameter.name,
            .label = withUnit(parameter.name, parameter.unit),
            .group = "Parameters",
            .help = parameter.help,
            .defaultValue = parameter.value,
            .minimum = range.low,
            .maximum = range.high,
            .effect = onlyStarts ? SettingEffect::NextWorld : SettingEffect::Live,
            .ofModel = true,
            .usualSpan = parameter.range
                             ? std::nullopt
                             : std::optional(std::pair(std::min(twice, 0.0), std::max(twice, 0.0)))};
}

void addSpaceSettings(SettingsTable& table, int dimensions) {
    for (int axis = 0; axis < 3; ++axis) {
        SettingSpec side = axis < 2 ? fields::sideSetting(axis, 256, 16384)
                                    : fields::sideSetting(axis, dimensions == 3 ? 64 : 1, 1024);
        side.minimum = 1;
        if (axis == 2) {
            side.help = "The number of cells along z. Above 1, the world has three dimensions.";
            side.shapesTable = true;
        }
        table.push_back(std::move(side));
    }
    const std::vector edges{
        choiceFor(Edge::Wrap, "wrap", "Wrap", "Opposite edges join."),
        choiceFor(Edge::Closed, "closed", "Closed",
                  "Past an edge lies a copy of its cell, and nothing crosses."),
        choiceFor(Edge::Open, "open", "Open", "As Closed, but what advect carries to an edge flows out.")};
    table.push_back(
        {.name = "boundary",
         .label = "Edges",
         .group = "Edges",
         .help = "What lies past the edges. Unless they wrap, a field with an edge value has that there.",
         .type = SettingType::Choice,
         .defaultValue = "wrap",
         .choices = edges});
    for (int axis = 0; axis < 3; ++axis) {
        SettingSpec spec{
            .name = axisBoundaries[axis],
            .label = std::array{"Left and right", "Top and bottom", "First and last layer"}[axis],
            .group = "Edges",
            .help = fmt::format("Gives the two edges along {} a boundary of their own.", "xyz"[axis]),
            .type = SettingType::Choice,
            .defaultValue = "same",
            .choices = edges};
        spec.choices.insert(spec.choices.begin(), {"same", "As the others"});
        table.push_back(std::move(spec));
    }
}

void addStepSettings(SettingsTable& table, bool stepsAreRandom) {
    const char* group = "Space and time";
    const auto addLength = [&](const char* name, const char* label, const char* help) {
        table.push_back({.name = name,
                         .label = label,
                         .group = group,
                         .help = help,
                         .defaultValue = 1.0,
                         .minimum = 1e-15,
                         .maximum = 1e15,
                         .effect = SettingEffect::Rebuilds});
    };
    const auto addUnit = [&](const char* name, const char* label, const char* help) {
        table.push_back({.name = name,
                         .label = label,
                         .group = group,
                         .help = help,
                         .type = SettingType::Text,
                         .defaultValue = ""});
    };
    addLength(dtKey.name, "Time step dt", "The time that one step takes.");
    addUnit("time-unit", "Unit of time", "Such as days or s. It labels the time, and converts nothing.");
    addLength(spacingKey.name, "Cell spacing", "The side of a cell.");
    addUnit("length-unit", "Unit of length", "Such as m. It labels the coordinates, and converts nothing.");
    table.push_back({.name = methodKey.name,
                     .label = "Method",
                     .group = group,
                     .help = "How a step follows the fields' rates.",
                     .type = SettingType::Choice,
                     .defaultValue = "euler",
                     .choices = {choiceFor(Method::Euler, "euler", "Euler",
                                           "One look at the rates. Its error goes with dt."),
                                 choiceFor(Method::Rk4, "rk4", "Runge-Kutta 4",
                                           "Four looks. Its error goes with dt⁴, and waves need it.")}});
    table.push_back(seedSetting("Start", "Picks the values of random() and normal().",
                                stepsAreRandom ? SettingEffect::Rebuilds : SettingEffect::NextWorld));
}

} // namespace

SettingsTable settingsOf(const Model& model, const std::string& text, int dimensions) {
    SettingsTable table{{.name = modelKey.name,
                         .label = "Model",
                         .help = "The TOML tables [parameters], [terms] and [fields].",
                         .type = SettingType::Text,
                         .defaultValue = text,
                         .effect = SettingEffect::Rebuilds,
                         .normalise = standardModelText,
                         .hidden = true,
                         .shapesTable = true,
                         .scenarioTables = {"parameters", "terms", "fields"}}};
    Usage inStarts(model);
    Usage inSteps(model);
    for (const ModelField& field : model.fields) {
        inStarts.add(field.start);
        inSteps.add(field.formula);
        inSteps.add(field.edge.value_or(Formula()));
    }
    for (std::size_t index = 0; index < model.parameters.size(); ++index) {
        table.push_back(
            settingOf(model.parameters[index], inStarts.parameters[index] && !inSteps.parameters[index]));
    }
    addStepSettings(table, inSteps.isRandom);
    addSpaceSettings(table, dimensions);
    for (const ModelField& field : model.fields) {
        table.push_back({.name = mapSettingOf(field),
                         .label = "Map of " + field.name,
                         .group = "Maps",
                         .help = "A GeoTIFF, NetCDF, PNG or ESRI grid that the field starts from. It is "
                                 "stretched to the world's size.",
                         .type = SettingType::File,
                         .defaultValue = "",
                         .effect = SettingEffect::Rebuilds,
                         .ofModel = true});
    }
    return table;
}

Scheme schemeOf(const Settings& settings) {
    Scheme scheme{.method = settings[methodKey], .dimensions = kindOf(settings).dimensions};
    const fields::Triple size = fields::sizeOf(settings);
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] > 1) {
            const char* name =
                settings.chosen(axisBoundaries[axis]).value ? axisBoundaries[axis] : "boundary";
            scheme.edges[axis] = settings[SettingKey<Edge>{name}];
        }
    }
    return scheme;
}

Inputs inputsOf(const Model& model, const Settings& settings, Clock clock) {
    Inputs given{
        {0, settings[dtKey], settings[spacingKey]}, static_cast<std::uint64_t>(settings[seedKey]), clock};
    std::ranges::copy(fields::sizeOf(settings), std::back_inserter(given.values));
    for (const Parameter& parameter : model.parameters) {
        given.values.push_back(std::get<double>(settings.value(parameter.name)));
    }
    return given;
}

} // namespace cellarium::equations
