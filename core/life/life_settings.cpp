#include "life/life_settings.hpp"

#include "life/engines/make_engine.hpp"

namespace cellarium::life {
namespace {

SettingSpec sideSetting(const char* name, const char* label, const char* help) {
    return {.name = name,
            .label = label,
            .group = "Grid",
            .help = help,
            .type = SettingType::Whole,
            .defaultValue = 100,
            .minimum = 1,
            .maximum = Grid::maximumSide,
            .effect = SettingEffect::Rebuilds,
            .isSize = true};
}

std::vector<Choice> ruleSuggestions() {
    std::vector<Choice> choices;
    for (const NamedRule& named : namedRules) {
        choices.push_back({std::string(named.rule), std::string(named.name)});
    }
    return choices;
}

} // namespace

SettingsTable settingsTable() {
    return {
        {.name = "topology",
         .label = "Topology",
         .group = "Grid",
         .help = "What happens at the edges.",
         .type = SettingType::Choice,
         .defaultValue = "wrap",
         .choices = {choiceFor(Topology::Closed, "closed", "Closed", "Nothing is born past the edges."),
                     choiceFor(Topology::Wrap, "wrap", "Wrap",
                               "The top joins the bottom, and the right joins the left."),
                     choiceFor(Topology::Open, "open", "Open",
                               "There are no edges. Width and height only size the random fill.")},
         .effect = SettingEffect::Rebuilds,
         .onToolbar = true},
        sideSetting("width", "Width", "Cells across."),
        sideSetting("height", "Height", "Cells down."),
        {.name = "rule",
         .label = "Rule",
         .group = "Rule",
         .help = "The numbers of neighbours for birth and survival, such as B3/S23, or a rule's name.",
         .type = SettingType::Text,
         .defaultValue = "B3/S23",
         .choices = ruleSuggestions(),
         .normalise = [](std::string_view text) { return Rule::parse(text).toString(); }},
        {.name = "engine",
         .label = "Engine",
         .group = "Rule",
         .help = "How generations are computed. The result is the same.",
         .type = SettingType::Choice,
         .defaultValue = "auto",
         .choices = engineChoices()},
        {.name = "colors",
         .label = "Colour scheme",
         .group = "Colours",
         .help = "The colour of new cells. A cell keeps its colour until it dies.",
         .type = SettingType::Choice,
         .defaultValue = "black",
         .choices = {choiceFor(Scheme::Black, "black", "Black", "New cells are black."),
                     choiceFor(Scheme::Rainbow, "rainbow", "Rainbow",
                               "New cells take a hue that goes round the colour wheel in 120 generations."),
                     choiceFor(Scheme::Rgb, "rgb", "RGB", "New cells take the chosen colour."),
                     choiceFor(
                         Scheme::Hybrid, "hybrid", "Hybrid RGB",
                         "Born cells take the mean of their parents; drawn cells take the chosen colour.")},
         .onToolbar = true},
        {.name = "rgb",
         .label = "Chosen colour",
         .group = "Colours",
         .help = "Red, green and blue for RGB and Hybrid RGB.",
         .type = SettingType::Colour,
         .defaultValue = Rgb{255, 0, 0}},
        {.name = "density",
         .label = "Density",
         .group = "Random fill",
         .help = "The chance that a cell starts alive.",
         .defaultValue = 0.5,
         .maximum = 1,
         .effect = SettingEffect::NextWorld},
        {.name = "fill-colors",
         .label = "Colours",
         .group = "Random fill",
         .help = "How a random fill is coloured.",
         .type = SettingType::Choice,
         .defaultValue = "scheme",
         .choices = {choiceFor(FillColours::Scheme, "scheme", "Scheme", "The scheme's colour."),
                     choiceFor(FillColours::Random, "random", "Random", "A random colour for each cell."),
                     choiceFor(FillColours::Quadrants, "quadrants", "Quadrants",
                               "One colour for each quarter.")},
         .effect = SettingEffect::NextWorld},
        {.name = "seed",
         .label = "Seed",
         .group = "Random fill",
         .help = "The same seed gives the same fill.",
         .type = SettingType::Whole,
         .defaultValue = 1,
         .maximum = 4294967295.0,
         .effect = SettingEffect::NextWorld},
    };
}

Laws lawsOf(const Settings& settings) {
    return {Rule::parse(settings[keys::rule]),
            {settings[keys::topology], settings[keys::width], settings[keys::height]},
            {settings[keys::colours], settings[keys::chosenColour]}};
}

RandomFill fillOf(const Settings& settings) {
    return {lawsOf(settings).grid.area(), settings[keys::density],
            static_cast<std::uint64_t>(settings[keys::seed]), settings[keys::fillColours]};
}

} // namespace cellarium::life
