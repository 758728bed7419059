#include "life/life_kind.hpp"

#include "base/text.hpp"
#include "life/formats/formats.hpp"
#include "life/life_settings.hpp"
#include "life/life_world.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

Document openPattern(std::istream& input, const std::string& source, const std::filesystem::path& file,
                     const Assignments& overrides, const Machine& machine, Progress& progress) {
    Settings settings(kind().settings);
    settings.assign(overrides);
    const std::filesystem::path folder = file.empty() || file.has_parent_path() ? file.parent_path() : ".";
    RuleSources rules = ruleSourcesOf(settings);
    rules.folders.insert(rules.folders.begin(), folder.empty() ? 0 : 1, folder);
    auto [pattern, warnings, namesRule, placed] = readPattern(input, source, machine.memory, progress, rules);
    const bool asksForColours = settings[keys::colours] != Scheme::Black;
    settings = settingsFor(pattern);
    if (asksForColours) { // Colour schemes need two states, so a History pattern runs in its two-state rule.
        settings.set(keys::rule.name, pattern.rule.base().toString());
    }
    settings.assign(overrides);
    settings.set(keys::ruleText.name,
                 ruleOf(settings, folder, {machine.memory, progress}, pattern.rule).fileText());
    // Edges from the overrides centre a pattern, as those from its own rule do.
    if (!placed && !pattern.grid.edges() && settings[keys::topology] != Topology::Open) {
        const Box box = pattern.cells.bounds().value_or(Box{});
        pattern.cells = pattern.cells.translated(-box.x - box.width / 2, -box.y - box.height / 2,
                                                 {machine.memory, progress});
    }
    auto world = std::make_unique<LifeWorld>(pattern, settings, machine, progress);
    if (const auto edges = world->extent().edges; edges && !overrides.empty()) {
        const BigInt dropped = pattern.cells.population() - world->engine().population(std::nullopt);
        if (dropped > 0) {
            warnings.push_back(fmt::format(
                "The pattern in {} is {} and the world {}. Cells dropped beyond the edges: {} of {}.", source,
                toText(*pattern.cells.bounds()), toText(*edges), grouped(dropped),
                grouped(pattern.cells.population())));
        }
    }
    for (const auto& [name, text] : overrides) {
        if (!world->extent().edges && (name == keys::width.name || name == keys::height.name)) {
            warnings.push_back(
                fmt::format("The setting {} has no effect on a pattern while topology is open.", name));
        }
    }
    return {std::move(world), std::move(pattern.notes), std::move(warnings), FileContent::Pattern};
}

Warnings lossesOfPattern(PatternFormat format, const Engine& engine) {
    Warnings losses = lossesIn(
        format, {.rule = engine.laws().rule, .grid = engine.laws().grid, .generation = engine.generation()});
    if (engine.sharedColour() != Rgb{} && engine.bounds()) {
        losses.emplace_back(
            "A pattern file keeps no colours, so its cells will open black; a .cellarium file keeps them.");
    }
    return losses;
}

FileFormat patternFormat(PatternFormat format, std::string label, const std::string& ending) {
    const auto requireFit = [format](const World& world) {
        // Cells that fill a world with edges stay spread over it.
        if (format == PatternFormat::Plaintext && world.extent().edges) {
            requireFitForPlaintext(asLife(world).engine().bounds().value_or(Box{}));
        }
    };
    const auto losses = [format](const World& world) {
        return lossesOfPattern(format, asLife(world).engine());
    };
    const auto write = [format](std::ostream& output, std::string_view chosenEnding, const World& world,
                                const Notes& notes, Progress& progress) {
        Pattern pattern = asLife(world).pattern(progress);
        pattern.notes = notes;
        return writePattern(output, pattern, {format, chosenEnding.ends_with(".gz")}, world.machine().memory,
                            progress);
    };
    return {std::move(label), {ending, ending + ".gz"}, FileContent::Pattern, requireFit, losses, write};
}

} // namespace

PatternReader patternReader() {
    return {"Life pattern",
            {".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".zip", ".rule", ".txt", ".gz"},
            openPattern};
}

std::vector<FileFormat> patternFormats() {
    return {patternFormat(PatternFormat::Rle, "RLE pattern", ".rle"),
            patternFormat(PatternFormat::Macrocell, "Macrocell pattern", ".mc"),
            patternFormat(PatternFormat::Plaintext, "Plaintext pattern", ".cells"),
            patternFormat(PatternFormat::Life106, "Life 1.06 pattern", ".lif")};
}

} // namespace cellarium::life
