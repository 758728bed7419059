#include "desert/brushes.hpp"

#include "base/text.hpp"
#include "desert/land/soil.hpp"
#include "world/capsule.hpp"

#include <cmath>
#include <fmt/format.h>
#include <variant>

namespace cellarium::desert {
namespace {

constexpr int usualBrushSize = 24;

/// The genome to plant, or none for that of a sampled cell.
using Planting = std::optional<Genome>;

struct Brush {
    BrushSpec spec;
    std::variant<Field, Property, Ground, Planting> target; ///< The only Property is the elevation.
    double amount = 0;                                      ///< On the stroke's line, at full strength.
};

std::vector<Brush> makeBrushes() {
    std::vector<Brush> all;
    const auto addPair = [&](const char* up, const char* down, const char* noun, const char* group,
                             decltype(Brush::target) target, double amount) {
        const auto* field = std::get_if<Field>(&target);
        const Rgb colour = Rgb::fromHex(field != nullptr ? fieldColours[static_cast<int>(*field)] : 0x7a5238);
        const auto nameFor = [&](const char* verb) { return fmt::format("{}-{}", lowerCase(verb), noun); };
        const auto add = [&](const char* verb, const char* opposite, double change) {
            const std::string help =
                fmt::format("{}s {} by up to {} at a touch, fading towards the rim.",
                            change > 0 ? "Raise" : "Lower", fmt::format("the {}", noun), amount);
            all.push_back({{nameFor(verb),
                            fmt::format("{} {}", verb, noun),
                            group,
                            help,
                            nameFor(opposite),
                            usualBrushSize,
                            true,
                            {},
                            colour,
                            change > 0 ? "+" : "−"},
                           target,
                           change});
        };
        add(up, down, amount);
        add(down, up, -amount);
    };
    addPair("Add", "Remove", "water", "Water and heat", Field::Water, 0.5);
    addPair("Add", "Remove", "heat", "Water and heat", Field::Heat, 0.25);
    addPair("Add", "Remove", "minerals", "Matter", Field::Minerals, 0.5);
    addPair("Add", "Remove", "dissolved", "Matter", Field::Dissolved, 0.5);
    addPair("Add", "Remove", "organics", "Matter", Field::Organics, 0.5);
    addPair("Add", "Remove", "life", "Matter", Field::Life, 0.25);
    addPair("Raise", "Lower", "land", "Land", Property::Elevation, 4);
    for (int index = 0; index < groundCount; ++index) {
        const std::string label = lowerCase(grounds[index].label);
        all.push_back({{fmt::format("paint-{}", grounds[index].name),
                        "Paint " + label,
                        "Ground",
                        fmt::format("Turns the ground into {}.", label),
                        "",
                        usualBrushSize,
                        false,
                        {},
                        Rgb::fromHex(grounds[index].colour),
                        std::string(1, static_cast<char>(std::toupper(*grounds[index].name)))},
                       Ground{index}});
    }
    const auto addPlanting = [&](const char* name, const char* label, const char* what, Planting genome) {
        all.push_back({{.name = fmt::format("plant-{}", name),
                        .label = label,
                        .group = "Plant",
                        .help = fmt::format("Replaces life with {}, and sows it on bare ground.", what),
                        .opposite = "remove-life",
                        .defaultSize = usualBrushSize,
                        .hasStrength = true,
                        .needs = whileEvolving(),
                        .colour = Rgb::fromHex(genome ? specOf(kindOf(*genome)).colour : 0x5b6472),
                        .symbol = genome ? std::string(1, static_cast<char>(std::toupper(*name))) : "?"},
                       genome,
                       1});
    };
    addPlanting("microbe", "Plant microbes", "a microbe, which eats organics", genomeOf(0, 0, 0, 0, 40));
    addPlanting("plant", "Plant a meadow", "a plant that has only leaves", genomeOf(fullGene, 0, 0, 0, 80));
    addPlanting("shrub", "Plant shrubs", "a plant that has leaves and roots",
                genomeOf(fullGene, fullGene, 0, 0, 120));
    addPlanting("thorn-bush", "Plant thorn bushes", "a plant that grazers cannot eat",
                genomeOf(fullGene, fullGene / 2, 0, fullGene, 170));
    addPlanting("grazer", "Release grazers", "a grazer, which eats plants",
                genomeOf(fullGene / 2, 0, fullGene, 0, 240));
    addPlanting("probed", "Plant the probed life", "the species under the probe", std::nullopt);
    return all;
}

const std::vector<Brush>& allBrushes() {
    static const std::vector<Brush> brushes = makeBrushes();
    return brushes;
}

/// Calls touch(x, y, weight) for each cell within size/2 of the line. The weight is 1 on the line and
/// would reach 0 half a cell past the rim.
void forEachCovered(const Stroke& stroke, const State& state, FunctionRef<void(int, int, double)> touch) {
    const Capsule capsule({stroke.from.x, stroke.from.y}, {stroke.to.x, stroke.to.y}, stroke.size);
    const double reach = capsule.radius() + 0.5;
    const auto [left, right] = capsule.span(0, state.fields.width());
    const auto [top, bottom] = capsule.span(1, state.fields.height());
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            if (capsule.covers(x, y) && !state.isOutside(x, y)) {
                const double closeness = 1 - capsule.squaredDistance(x, y) / (reach * reach);
                touch(x, y, closeness * closeness);
            }
        }
    }
}

Genome sampledGenome(const State& state, const Position& cell) {
    if (Box{0, 0, state.fields.width(), state.fields.height()}.contains(cell.x, cell.y)) {
        const auto x = static_cast<int>(*cell.x.toInt64());
        const auto y = static_cast<int>(*cell.y.toInt64());
        if (state.fields.row(y, Field::Life)[x] > 0) {
            return state.genomes.row(y)[x];
        }
    }
    throw SettingError(
        fmt::format("nothing lives at ({}, {}), so there is no species to plant; probe a living cell",
                    cell.x.toString(), cell.y.toString()));
}

} // namespace

std::vector<BrushSpec> brushSpecs() {
    std::vector<BrushSpec> specs(allBrushes().size());
    std::ranges::transform(allBrushes(), specs.begin(), &Brush::spec);
    return specs;
}

void applyStroke(State& state, const Settings& settings, const Parameters& parameters, const Stroke& stroke) {
    const auto brush =
        std::ranges::find(allBrushes(), stroke.brush, [](const Brush& each) { return each.spec.name; });
    if (brush == allBrushes().end()) {
        throw Error(fmt::format("the desert has no brush {}", excerpt(stroke.brush)));
    }
    brush->spec.needs.require(settings, "the brush " + stroke.brush);
    const bool strengthAllowed = stroke.strength >= 0 && stroke.strength <= 1;
    if (stroke.size < 1 || stroke.size > Stroke::maximumSize || !strengthAllowed) {
        throw Error(fmt::format("a brush has a size from 1 to {} and a strength from 0 to 1, not {} and {}",
                                Stroke::maximumSize, stroke.size, stroke.strength));
    }
    const double amount = brush->amount * stroke.strength;
    if (const auto* field = std::get_if<Field>(&brush->target)) {
        forEachCovered(stroke, state, [&](int x, int y, double weight) {
            const double held = *field == Field::Water ? state.waterAt(x, y) : state.fields.row(y, *field)[x];
            state.set(*field, x, y, held + amount * weight);
        });
    } else if (const auto* planting = std::get_if<Planting>(&brush->target)) {
        const Genome genome =
            *planting ? **planting : sampledGenome(state, stroke.sample.value_or(stroke.from));
        forEachCovered(stroke, state, [&](int x, int y, double weight) {
            state.genomes.row(y)[x] = genome;
            state.set(Field::Life, x, y,
                      std::max<double>(state.fields.row(y, Field::Life)[x], amount * weight));
        });
    } else if (const auto* ground = std::get_if<Ground>(&brush->target)) {
        const SoilMixer mixer(parameters);
        forEachCovered(stroke, state, [&](int x, int y, double) {
            state.editLand().row(y, Property::Ground)[x] = static_cast<float>(*ground);
            mixer.fill(state.editLand(), y, x, x + 1);
        });
    } else {
        forEachCovered(stroke, state, [&](int x, int y, double weight) {
            float& elevation = state.editLand().row(y, Property::Elevation)[x];
            elevation =
                static_cast<float>(std::clamp(elevation + amount * weight, -elevationLimit, elevationLimit));
        });
    }
}

} // namespace cellarium::desert
