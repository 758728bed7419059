#include "life/life_kind.hpp"

#include "life/life_world.hpp"
#include "life/objects/identify.hpp"
#include "life/objects/object_names.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

Findings findIdentity(const World& world, Progress& progress) {
    const Identity found = identify(asLife(world).engine(), std::nullopt, progress);
    const auto orNull = [](bool known, Findings::Value value) {
        return known ? std::move(value) : Findings::Value();
    };
    const std::vector<ReadingValue> displacement{BigInt(found.displacement.x), BigInt(found.displacement.y)};
    std::string text = found.summary() + '\n';
    for (const auto& [label, value] : Assignments{{"name", found.name}, {"apgcode", found.apgcode}}) {
        text += value.empty() ? "" : fmt::format("{}: {}\n", label, value);
    }
    if (found.heat && found.period > 1) {
        text += fmt::format("heat: {:.4g}\nmod: {}\n", *found.heat, found.mod.value_or(found.period));
    }
    if (found.volatility && found.period > 1) {
        text += fmt::format("volatility: {:.2f}, strictly {:.2f}\n", *found.volatility,
                            found.strictVolatility.value_or(0));
    }
    const RuleRange rules = found.rules.value_or(RuleRange());
    if (found.rules) {
        text += fmt::format("minimum rule: {}\nmaximum rule: {}\n", rules.minimum, rules.maximum);
    }
    const auto [least, greatest] = found.populations.value_or(std::pair(0, 0));
    if (found.populations) {
        text += least == greatest ? fmt::format("population: {}\n", least)
                                  : fmt::format("population: {} to {}\n", least, greatest);
    }
    Findings findings{
        text,
        {{"kind", std::string(nameOf(found.kind))},
         {"period", orNull(found.period > 0, BigInt(found.period))},
         {"displacement", orNull(found.period > 0 && found.kind != ObjectKind::Ash, displacement)},
         {"speed", orNull(!found.speed.empty(), found.speed)},
         {"apgcode", orNull(!found.apgcode.empty(), found.apgcode)},
         {"settles_after", orNull(found.kind != ObjectKind::Unknown, BigInt(found.settlesAfter))},
         {"searched", BigInt(found.searched)},
         {"name", orNull(!found.name.empty(), found.name)},
         {"heat", orNull(found.heat.has_value(), found.heat.value_or(0))},
         {"mod", orNull(found.mod.has_value(), BigInt(found.mod.value_or(0)))},
         {"minimum", orNull(found.populations.has_value(), BigInt(least))},
         {"maximum", orNull(found.populations.has_value(), BigInt(greatest))},
         {"minimum_rule", orNull(found.rules.has_value(), rules.minimum)},
         {"maximum_rule", orNull(found.rules.has_value(), rules.maximum)},
         {"volatility", orNull(found.volatility.has_value(), found.volatility.value_or(0))},
         {"strict_volatility", orNull(found.volatility.has_value(), found.strictVolatility.value_or(0))}}};
    for (const auto& [period, count] : found.cellPeriods.counts()) {
        findings.values.emplace_back(fmt::format("cells_by_period.{}", period), BigInt(count));
    }
    const bool produces = found.kind == ObjectKind::Gun || found.kind == ObjectKind::Puffer;
    const Rule& rule = asLife(world).engine().laws().rule;
    for (const auto& [code, count] : byFallingCount(found.census)) {
        findings.values.emplace_back((produces ? "output." : "census.") + code, BigInt(count));
        findings.text +=
            code == found.apgcode && count == 1 ? "" : censusLine(code, count, nameOfObject(code, rule));
    }
    return findings;
}

} // namespace

WorldCommand identifyCommand() {
    return {
        "identify",
        "Says what a Life pattern is or turns into: a still life, oscillator, spaceship, gun, puffer or ash.",
        "Searching", findIdentity};
}

} // namespace cellarium::life
