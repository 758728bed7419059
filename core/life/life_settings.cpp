#include "life/life_settings.hpp"

#include "life/engines/make_engine.hpp"
#include "life/formats/rule_files/rule_file_reader.hpp"
#include "life/formats/rule_files/rule_sources.hpp"
#include "life/rules/grid.hpp"
#include "life/rules/notation/rule_notation.hpp"
#include "world/seed_setting.hpp"
#include <fmt/format.h>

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

SettingSpec shiftSetting(const char* name, const char* label, const char* help) {
    return {.name = name,
            .label = label,
            .group = "Edges",
            .help = help,
            .type = SettingType::Whole,
            .defaultValue = 0,
            .minimum = -Grid::maximumSide,
            .maximum = Grid::maximumSide,
            .effect = SettingEffect::Rebuilds};
}

std::vector<Choice> topologyChoices() {
    return {
        choiceFor(Topology::Closed, "closed", "Closed", "Nothing is born past the edges."),
        choiceFor(Topology::Wrap, "wrap", "Wrap", "The top joins the bottom, and the right joins the left."),
        choiceFor(Topology::Open, "open", "Open",
                  "There are no edges. Width and height only size the random fill."),
        choiceFor(Topology::Klein, "klein", "Klein bottle",
                  "As Wrap, but one pair of edges joins in reverse."),
        choiceFor(Topology::Cross, "cross", "Cross-surface", "Both pairs of edges join in reverse."),
        choiceFor(Topology::Sphere, "sphere", "Sphere",
                  "The top joins the left, and the bottom joins the right. It is as high as it is wide.")};
}

std::vector<Choice> endlessChoices() {
    return {choiceFor(Endless::Neither, "neither", "Neither", "The grid has its width and its height."),
            choiceFor(Endless::Width, "width", "Width", "It goes on to the left and right."),
            choiceFor(Endless::Height, "height", "Height", "It goes on upwards and downwards.")};
}

std::vector<Choice> twistChoices() {
    return {choiceFor(Twist::TopAndBottom, "top-bottom", "Top and bottom"),
            choiceFor(Twist::LeftAndRight, "left-right", "Left and right")};
}

std::vector<Choice> engineChoices() {
    return {choiceFor(EngineChoice::Auto, "auto", "Automatic",
                      "Moves between the other two, to whichever proves faster."),
            choiceFor(EngineChoice::Tiles, "tiles", "Tiles",
                      "Steps every active cell, many at a time. Best for chaos."),
            choiceFor(EngineChoice::HashLife, "hashlife", "HashLife",
                      "Remembers what repeats and leaps ahead. For Open worlds of one colour and range 1.")};
}

template <class Enum>
std::string nameAmong(const std::vector<Choice>& choices, Enum value) {
    return std::ranges::find(choices, static_cast<int>(value), &Choice::value)->name;
}

/// The name of a file is only looked up when a world takes it.
std::string standardRule(std::string_view text) {
    static_cast<void>(parseGridSuffix(text));
    const std::string_view body = withoutGridSuffix(text);
    return Rule::namesFile(body) ? std::string(body) : Rule::parse(body).toString();
}

Assignments impliedByRule(std::string_view text) {
    if (text.find(':') == std::string_view::npos) {
        return {};
    }
    const Grid grid = parseGridSuffix(text);
    return grid.edges() ? assignmentsFor(grid) : Assignments{{keys::topology.name, "open"}};
}

std::vector<Choice> ruleSuggestions() {
    std::vector<Choice> choices;
    for (const NamedRule& named : namedRules) {
        choices.push_back({std::string(named.rule), std::string(named.name)});
    }
    choices.push_back({"LifeHistory", "LifeHistory"});
    for (const ShippedRule& shipped : shippedRules()) {
        const std::string name(shipped.name);
        choices.push_back({name, name});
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
         .choices = topologyChoices(),
         .effect = SettingEffect::Rebuilds,
         .onToolbar = true},
        sideSetting("width", "Width", "Cells across."),
        sideSetting("height", "Height", "Cells down."),
        {.name = "rule",
         .label = "Rule",
         .group = "Rule",
         .help = "Such as B3/S23, B2-a/S12, B2/S34H, 345/2/4, R5,C2,S33-57,B34-45 or LifeHistory; or the "
                 "name of a rule or of a .rule file. A suffix such as :T30,20 sets the grid.",
         .type = SettingType::Text,
         .defaultValue = "B3/S23",
         .choices = ruleSuggestions(),
         .normalise = standardRule,
         .implied = impliedByRule,
         .namesFile = Rule::namesFile},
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
         .defaultValue = Rgb{255, 0, 0},
         .needs = {"colors", {"rgb", "hybrid"}}},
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
         .choices = {choiceFor(FillColours::Scheme, "scheme", "As new cells", "The colour scheme decides."),
                     choiceFor(FillColours::Random, "random", "Random", "A random colour for each cell."),
                     choiceFor(FillColours::Quadrants, "quadrants", "Quadrants",
                               "One colour for each quarter.")},
         .effect = SettingEffect::NextWorld},
        seedSetting("Random fill", "The same seed gives the same fill.", SettingEffect::NextWorld),
        {.name = "endless",
         .label = "Endless side",
         .group = "Edges",
         .help = "Makes a strip of a Closed grid, and a tube of a Wrap one.",
         .type = SettingType::Choice,
         .defaultValue = "neither",
         .choices = endlessChoices(),
         .effect = SettingEffect::Rebuilds},
        {.name = "twist",
         .label = "Twisted edges",
         .group = "Edges",
         .help = "The edges of a Klein bottle that join in reverse.",
         .type = SettingType::Choice,
         .defaultValue = "top-bottom",
         .choices = twistChoices(),
         .effect = SettingEffect::Rebuilds,
         .needs = {"topology", {"klein"}}},
        shiftSetting("shift-x", "Shift across",
                     "How many cells askew the top and bottom join, in Wrap or a Klein bottle."),
        shiftSetting("shift-y", "Shift down",
                     "How many cells askew the left and right join, in Wrap or a Klein bottle."),
        {.name = "rules",
         .label = "Rule folder",
         .group = "Rule",
         .help = "A folder to look in for .rule files.",
         .type = SettingType::Folder,
         .defaultValue = ""},
        {.name = "rule-text",
         .label = "Rule file",
         .group = "Rule",
         .help = "The text of the rule's file.",
         .type = SettingType::Text,
         .defaultValue = "",
         .hidden = true},
    };
}

Grid gridOf(const Settings& settings) {
    return Grid{settings[keys::topology], settings[keys::width],
                settings[keys::height],   settings[keys::endless],
                settings[keys::twist],    {settings[keys::shiftAcross], settings[keys::shiftDown]}}
        .normalised();
}

Rule ruleOf(const Settings& settings, const std::filesystem::path& folder, WorkContext context,
            const Rule& known) {
    const std::string text = settings[keys::ruleText];
    if (settings[keys::rule] == known.toString() && text == known.fileText()) {
        return known;
    }
    RuleSources sources = ruleSourcesOf(settings);
    sources.folders.insert(sources.folders.begin(), folder.empty() ? 0 : 1, folder);
    try {
        return findRule(settings[keys::rule], sources, context);
    } catch (const Cancelled&) {
        throw;
    } catch (const LimitError&) {
        throw;
    } catch (const Error& error) {
        throw SettingError(error.what());
    }
}

RuleSources ruleSourcesOf(const Settings& settings) {
    RuleSources sources{{settings[keys::ruleText]}, {settings[keys::ruleFolder]}};
    std::erase(sources.folders, "");
    return sources;
}

Colouring colouringOf(const Settings& settings) {
    return {settings[keys::colours], settings[keys::chosenColour]};
}

Laws lawsOf(const Settings& settings, WorkContext context, const Rule& known) {
    const Rule rule = ruleOf(settings, {}, context, known);
    Laws laws = lawsFor(rule, gridOf(settings));
    if (laws.rule.states() == 2) {
        laws.colouring = colouringOf(settings);
    }
    return laws;
}

Assignments assignmentsFor(const Grid& grid) {
    return {{keys::topology.name, nameAmong(topologyChoices(), grid.topology)},
            {keys::width.name, std::to_string(grid.width)},
            {keys::height.name, std::to_string(grid.height)},
            {keys::endless.name, nameAmong(endlessChoices(), grid.endless)},
            {keys::twist.name, nameAmong(twistChoices(), grid.twist)},
            {keys::shiftAcross.name, std::to_string(grid.shift.x)},
            {keys::shiftDown.name, std::to_string(grid.shift.y)}};
}

RandomFill fillOf(const Settings& settings) {
    return {gridOf(settings).area(), settings[keys::density],
            static_cast<std::uint64_t>(settings[keys::seed]), settings[keys::fillColours]};
}

} // namespace cellarium::life
