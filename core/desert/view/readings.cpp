#include "desert/view/readings.hpp"

#include "desert/step/weather.hpp"
#include "desert/view/survey.hpp"

#include <cmath>

namespace cellarium::desert {
namespace {

double inUnits(std::int64_t quanta) {
    return static_cast<double>(quanta) / quantaPerUnit;
}

void addBudget(Readings& readings, const std::string& key, const std::string& label, const Account& account,
               std::int64_t stored) {
    const std::string chart = label + " budget";
    readings.push_back({key + "_budget.initial", label + " at the start", inUnits(account.initial)});
    readings.push_back({key + "_budget.in", label + " in", inUnits(account.in), chart});
    readings.push_back({key + "_budget.out", label + " out", inUnits(account.out), chart});
    readings.push_back({key + "_budget.stored", label + " stored", inUnits(stored), chart});
    readings.push_back({"ledger_error." + key, label + " error", inUnits(account.error(stored)), chart});
}

} // namespace

const std::vector<FieldSpec>& fieldSpecs() {
    static const std::vector<FieldSpec> specs{
        {"water", "Water"},
        {"minerals", "Minerals"},
        {"dissolved", "Dissolved"},
        {"organics", "Organics"},
        {"heat", "Heat"},
        {"life", "Life"},
        {"elevation", "Elevation", false},
        {"retention", "Retention", false},
        {"permeability", "Permeability", false},
        {"catalysis", "Catalysis", false},
        {"albedo", "Albedo", false},
        {"ground", "Ground", false, {grounds[0].name, grounds[1].name, grounds[2].name, grounds[3].name}},
    };
    return specs;
}

Readings cellReadings(const State& state, const Parameters& parameters, simd::Isa isa, int x, int y) {
    const CellRun cell = runAt(state, x, y, 1);
    const auto ground = static_cast<std::size_t>(*cell.land[static_cast<int>(Property::Ground)]);
    Readings readings{{"ground", "Ground", std::string(grounds[ground].name)}};
    for (int property = 0; property < static_cast<int>(Property::Ground); ++property) {
        const FieldSpec& spec = fieldSpecs()[planeCount + property];
        readings.push_back({spec.name, spec.label, double{*cell.land[property]}});
    }
    for (int field = 0; field < planeCount; ++field) {
        const FieldSpec& spec = fieldSpecs()[field];
        readings.push_back({spec.name, spec.label, double{*cell.fields[field]}, "Fields"});
    }
    const float storm = Weather(parameters, state.step, isa).stormAt(x, y);
    readings.push_back({"storm", "Storm strength", double{storm}, "Conditions"});
    readings.push_back({"rain", "Rain", inUnits(std::llrint(parameters.rates.rain * storm * quantaPerUnit))});
    readings.push_back({"suitability", "Suitability",
                        double{simd::kernelsFor<ViewKernels>(isa).suitability(cell)}, "Conditions"});
    return readings;
}

Readings worldReadings(const State& state, const Machine& machine) {
    const Totals totals = survey(state, machine);
    const double cells = static_cast<double>(state.fields.width()) * state.fields.height();
    Readings readings;
    for (int index = 0; index < planeCount; ++index) {
        const Field field{index};
        const FieldSpec& spec = fieldSpecs()[index];
        const bool headline = field != Field::Minerals && field != Field::Dissolved;
        readings.push_back({"means." + spec.name, "Mean " + spec.name, inUnits(totals.of(field)) / cells,
                            "Means", headline});
    }
    const std::string shares = "Share of the land";
    readings.push_back({"life_cover", "Life cover", static_cast<double>(totals.livingCells) / cells, shares});
    readings.push_back(
        {"suitable_area", "Suitable area", static_cast<double>(totals.suitableCells) / cells, shares});
    addBudget(readings, "water", "Water", state.ledger.water, totals.water());
    addBudget(readings, "matter", "Matter", state.ledger.matter, totals.matter());
    return readings;
}

} // namespace cellarium::desert
