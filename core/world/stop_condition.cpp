#include "world/stop_condition.hpp"

#include "base/text.hpp"
#include "world/schedule.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

constexpr std::string_view steadyWord = "steady";

/// No world counts as steady while its schedule still has changes to make.
Watch steadinessAfterSchedule(const WorldKind& kind) {
    return [watch = kind.watchForSteadiness()](const World& world, Progress& progress) mutable {
        if (const std::optional<BigInt> change = world.schedule().nextChangeAfter(world.step())) {
            watch = world.kind().watchForSteadiness(); // So a watch sees the same settings at every look.
            return *change - world.step();
        }
        return watch(world, progress);
    };
}

/// A model's names keep their case. Any other key may be typed in any case.
std::string numericStatisticNamed(std::string_view typed, const Readings& statistics) {
    std::vector<std::string> keys;
    for (const Reading& reading : forPrograms(statistics)) {
        if (numberOf(reading.value)) {
            keys.push_back(reading.key);
        }
    }
    std::string key = std::ranges::count(keys, typed) > 0 ? std::string(typed) : lowerCase(typed);
    if (std::ranges::count(keys, key) == 0) {
        throw SettingError(fmt::format("no statistic that is a number is called {}; the nearest is \"{}\"",
                                       excerpt(typed), nearestWord(key, keys)));
    }
    return key;
}

/// The steps up to the first at which the comparison is forecast to hold, or to the forecast's end.
std::int64_t stepsUntilItMayHold(const World& world, std::string_view key, FunctionRef<bool(double)> holds,
                                 const BigInt& lastStep, const Progress& progress) {
    const BigInt end = std::min(lastStep, world.schedule().nextChangeAfter(world.step()).value_or(lastStep));
    const std::vector<double> values = world.forecast(
        key, (end - world.step()).toInt64().value_or(std::numeric_limits<std::int64_t>::max()), progress);
    return values.empty() ? 1 : std::find_if(values.begin(), values.end() - 1, holds) - values.begin() + 1;
}

Watch comparisonIn(std::string_view text, const Readings& statistics, const BigInt& lastStep) {
    const std::size_t every = std::min(lowerCase(text).find(" every "), text.size());
    const std::string_view comparison = text.substr(0, every);
    const std::size_t sign = std::min(comparison.find_first_of("<>="), comparison.size());
    const std::size_t number = std::min(comparison.find_first_not_of("<>=", sign), comparison.size());
    const std::string signs(comparison.substr(sign, number - sign));
    const auto whole = parseWhole(comparison.substr(number));
    const auto bound = whole ? static_cast<double>(*whole) : parseReal(comparison.substr(number));
    const BigInt interval = every == text.size() ? 1 : parseCount(text.substr(every + sizeof("every ")));
    constexpr std::array allowed{"<", "<=", ">", ">=", "=", "=="};
    if (!bound || interval == 0 || std::ranges::count(allowed, signs) == 0) {
        throw SettingError(fmt::format("{} must be steady, or a comparison such as life_cover<0.01 or "
                                       "population>=1000 every 100",
                                       excerpt(text)));
    }
    const std::string key = numericStatisticNamed(trimmed(comparison.substr(0, sign)), statistics);
    const auto holds = [=](double value) {
        return signs.find(value < bound ? '<' : value > bound ? '>' : '=') != signs.npos;
    };
    return [=](const World& world, Progress& progress) -> BigInt {
        if (const auto value = world.statistic(key); value && holds(*value)) { // A schedule may take it away.
            return 0;
        }
        return interval == 1 ? stepsUntilItMayHold(world, key, holds, lastStep, progress) : interval;
    };
}

} // namespace

StopCondition::StopCondition(std::string_view text, const WorldKind& kind, const Readings& statistics,
                             const BigInt& lastStep)
    : text_(lowerCase(trimmed(text)) == steadyWord ? steadyWord : trimmed(text)),
      watch_(text_ == steadyWord ? steadinessAfterSchedule(kind)
                                 : comparisonIn(text_, statistics, lastStep)) {}

bool StopCondition::reached(const World& world, Progress& progress) {
    if (!reached_ && world.step() >= nextLook_) {
        nextLook_ = world.step() + watch_(world, progress);
        reached_ = nextLook_ == world.step();
    }
    return reached_;
}

std::string StopCondition::outcome(const World& world) const {
    const std::string when = fmt::format("{} {}", world.kind().stepName, grouped(world.step()));
    if (text_ == steadyWord) {
        return fmt::format("{} {}.", reached_ ? "Steady at" : "Not yet steady at", when);
    }
    return fmt::format("{} {} {}.", text_, reached_ ? "holds at" : "has not held by", when);
}

} // namespace cellarium
