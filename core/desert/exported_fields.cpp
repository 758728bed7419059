#include "desert/exported_fields.hpp"

namespace cellarium::desert {
namespace {

constexpr int firstGeneField = 2 * planeCount;
constexpr int hueField = firstGeneField + geneCount;

std::vector<FieldSpec> makeFieldSpecs() {
    std::vector<FieldSpec> specs{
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
    for (const GeneSpec& gene : genes) {
        specs.push_back({.name = gene.name, .label = gene.label, .needs = whileEvolving()});
    }
    specs.push_back({.name = "hue", .label = "Hue", .needs = whileEvolving()});
    specs.push_back({"kind", "Kind", true, {"none"}, whileEvolving()});
    for (const LifeKindSpec& kind : lifeKinds) {
        specs.back().categories.emplace_back(kind.name);
    }
    return specs;
}

} // namespace

const std::vector<FieldSpec>& fieldSpecs() {
    static const std::vector<FieldSpec> specs = makeFieldSpecs();
    return specs;
}

void readFieldRow(const State& state, std::size_t field, int y, float* values) {
    const auto index = static_cast<int>(field);
    const int width = state.fields.width();
    const auto fill = [&](const auto& valueAt) {
        for (int x = 0; x < width; ++x) {
            values[x] = static_cast<float>(valueAt(x));
        }
    };
    if (Field{index} == Field::Water) {
        fill([&](int x) { return state.waterAt(x, y); });
    } else if (index < planeCount) {
        std::copy_n(state.fields.row(y, Field{index}), width, values);
    } else if (index < firstGeneField) {
        std::copy_n(state.land().row(y, Property{index - planeCount}), width, values);
    } else if (const Genome* genomes = state.genomes.row(y); index < hueField) {
        fill([&](int x) { return traitOf(genomes[x], Gene{index - firstGeneField}); });
    } else if (index == hueField) {
        fill([&](int x) { return hueOf(genomes[x]); });
    } else {
        const float* life = state.fields.row(y, Field::Life);
        fill([&](int x) { return life[x] > 0 ? 1 + static_cast<int>(kindOf(genomes[x])) : 0; });
    }
}

} // namespace cellarium::desert
