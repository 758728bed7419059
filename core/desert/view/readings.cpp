#include "base/text.hpp"
#include "desert/desert_world.hpp"
#include "desert/step/weather.hpp"
#include "desert/story/cell_outlook.hpp"
#include "desert/story/names.hpp"
#include "desert/table.hpp"
#include "desert/view/species.hpp"
#include "desert/view/survey.hpp"
#include "fields/budget.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::desert {
namespace {

double inUnits(std::int64_t quanta) {
    return static_cast<double>(quanta) / quantaPerUnit;
}

struct LossSpec {
    const char* key;
    const char* label;
};

/// In the order of Loss.
constexpr LossSpec lossSpecs[lossCount] = {
    {"evaporation", "Evaporation"}, {"seepage", "Seepage"}, {"transpiration", "Used by leaves"},
    {"runoff", "Water run off"},    {"burial", "Buried"},   {"runoff", "Matter run off"}};

/// The parts of the `out` of one account, which add up to it.
void addCausesOfOut(Readings& readings, const State& state, std::size_t account) {
    const std::string& stuff = state.table().accounts()[account];
    std::int64_t rest = state.ledger[account].out;
    const auto add = [&](const std::string& key, const std::string& label, std::int64_t quanta) {
        readings.push_back(
            {lowerCase(stuff) + "_out." + key, label, inUnits(quanta), stuff + " out, by cause"});
        rest -= quanta;
    };
    for (int loss = 0; loss < lossCount; ++loss) {
        if (accountOf(Loss{loss}) == account) {
            add(lossSpecs[loss].key, lossSpecs[loss].label, state.lost[loss]);
        }
    }
    if (state.lostToUnknown[account] > 0) {
        add("unknown", stuff + " out, cause unknown", state.lostToUnknown[account]);
    }
    add("edits", stuff + " removed by edits", rest);
}

/// A cell without life has none of them.
void addGenes(Readings& readings, Genome genome, bool alive) {
    const auto add = [&](const char* key, const char* label, ReadingValue value) {
        readings.push_back({key, label, alive ? std::move(value) : ReadingValue()});
    };
    add("kind", "Kind", std::string(specOf(kindOf(genome)).name));
    for (int gene = 0; gene < geneCount; ++gene) {
        add(genes[gene].name, genes[gene].label, traitOf(genome, Gene{gene}));
    }
    add("hue", "Hue", BigInt(std::int64_t{hueOf(genome)}));
    add("name", "", nameOf(genome)); // People read it in the explanation.
}

void addCommunity(Readings& readings, const Community& community) {
    for (int index = 0; index < lifeKindCount; ++index) {
        const LifeKindSpec& kind = lifeKinds[index];
        readings.push_back({.key = std::string("kinds.") + kind.plural,
                            .label = kind.label,
                            .value = community.kindShares[index],
                            .chart = "Kinds, as shares of all life",
                            .colour = Rgb::fromHex(kind.colour),
                            .stacked = true});
    }
    for (int gene = 0; gene < geneCount; ++gene) {
        readings.push_back({std::string("traits.") + genes[gene].name, genes[gene].label,
                            community.meanTraits[gene], "Mean genes"});
    }
    readings.push_back({"species", "Species", BigInt(std::ssize(community.species)), "Species", true});
}

/// People get as many decimals as tell a cell from the next, which the usual few digits do not.
void addCoordinate(Readings& readings, const char* key, const char* label, double value, double cellSize) {
    const double decimals = std::clamp(std::ceil(1 - std::log10(cellSize)), 0.0, 12.0);
    readings.push_back({key, "", value});
    readings.push_back({"", label, fmt::format("{:.{}f}", value, static_cast<int>(decimals))});
}

constexpr const char* lifeCoverKey = "life_cover";

/// For the statistics that are such a sum over the number of cells in the world.
std::optional<CellSum> sumBehind(std::string_view key) {
    constexpr std::string_view prefix = "means.";
    for (int field = 0; field < fieldCount && key.starts_with(prefix); ++field) {
        if (key.substr(prefix.size()) == fieldTable()[field].name) {
            return CellSum{true, Field{field}};
        }
    }
    return key == lifeCoverKey ? std::optional(CellSum{}) : std::nullopt;
}

double meanOfSum(CellSum summed, std::int64_t sum, double cells) {
    return (summed.isOfField ? inUnits(sum) : static_cast<double>(sum)) / cells;
}

} // namespace

std::optional<double> DesertWorld::statistic(std::string_view key) const {
    const std::optional<CellSum> summed = sumBehind(key);
    if (!summed) {
        return World::statistic(key);
    }
    const Survey totals = survey(state_, machine());
    return meanOfSum(*summed,
                     summed->isOfField ? totals.quanta[static_cast<int>(summed->field)] : totals.livingCells,
                     cellsInWorld(parameters_.grid, totals));
}

std::vector<double> DesertWorld::forecast(std::string_view key, std::int64_t mostSteps,
                                          const Progress& progress) const {
    const std::optional<CellSum> summed = sumBehind(key);
    mostSteps = std::min(mostSteps, lastStep - state_.step);
    if (!summed || mostSteps < 2) {
        return {};
    }
    const double cells =
        cellsInWorld(parameters_.grid, parameters_.hasOutside ? survey(state_, machine()) : Survey());
    std::vector<double> values;
    std::ranges::transform(stepper_.lookAhead(state_, parameters_, *summed, mostSteps, machine(), progress),
                           std::back_inserter(values),
                           [&](std::int64_t sum) { return meanOfSum(*summed, sum, cells); });
    return values;
}

Readings DesertWorld::probe(const Position& cell) const {
    const std::optional<Triple> at = cellAt(cell);
    if (!at || state_.isOutside((*at)[0], (*at)[1])) {
        return {};
    }
    const auto [x, y, z] = *at;
    Readings readings{readingOf(indexOf(Property::Ground), *at)};
    if (parameters_.evolves) {
        addGenes(readings, state_.genomes.row(y)[x], state_.fields.row(y, Field::Life)[x] > 0);
    }
    if (const auto& place = georeference().place) {
        addCoordinate(readings, "easting", "Easting", place->easting(x), place->cellWidth);
        addCoordinate(readings, "northing", "Northing", place->northing(y), place->cellHeight);
    }
    if (const auto& ends = georeference().heights) {
        readings.push_back({"height", "Real height",
                            realHeightOf(state_.land().row(y, Property::Elevation)[x], parameters_, *ends)});
    }
    for (const bool changes : {false, true}) {
        for (const std::size_t field : fieldTable().stored(changes)) {
            if (field != indexOf(Property::Ground)) {
                readings.push_back(readingOf(field, *at));
            }
        }
    }
    const float storm = Weather(parameters_, state_.step).stormAt(x, y);
    readings.push_back({"storm", "Storm strength", double{storm}, "Conditions"});
    readings.push_back({"rain", "Rain", double{rainOf(storm, parameters_)}});
    readings.push_back(readingOf(fieldTable().indexOf("suitability"), *at));
    return readings;
}

Explanation DesertWorld::explain(const Position& cell, const PaintStyle& /*style*/) const {
    const std::optional<Triple> at = cellAt(cell);
    if (!at || state_.isOutside((*at)[0], (*at)[1])) {
        return {};
    }
    return {.reason = explanationOf(outlookOf(state_, parameters_, (*at)[0], (*at)[1], machine().isa))};
}

Readings DesertWorld::measure() const {
    const Survey totals = survey(state_, machine());
    const double cells = cellsInWorld(parameters_.grid, totals);
    Readings readings{
        {.label = "Day", .value = calendarText(parameters_.climate, state_.step), .headline = true}};
    if (parameters_.evolves) {
        addCommunity(readings, communityOf(lifeByGenome(state_, machine())));
    }
    for (std::size_t field = 0; field < fieldCount; ++field) {
        readings.push_back(meanReading(field, inUnits(totals.quanta[field]) / cells));
    }
    const std::string shares = "Share of the land";
    readings.push_back({lifeCoverKey, "Life cover", static_cast<double>(totals.livingCells) / cells, shares,
                        false, fieldTable()[static_cast<int>(Field::Life)].colour});
    readings.push_back(
        {"suitable_area", "Suitable area", static_cast<double>(totals.suitableCells) / cells, shares});
    addBudgets(readings, holdingsOf(totals));
    fields::addBudget(readings, "Land", state_.landAccount, state_.landHeld(machine()), 1 / grainsPerUnit);
    addCausesOfOut(readings, state_, waterAccount);
    addCausesOfOut(readings, state_, matterAccount);
    return readings;
}

} // namespace cellarium::desert
