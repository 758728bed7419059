#include "world/world.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "world/schedule.hpp"
#include "world/unscheduled.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

struct SettingAsReading {
    ReadingValue operator()(std::int64_t number) const { return BigInt(number); }
    ReadingValue operator()(const auto& same) const { return same; }
};

} // namespace

std::shared_ptr<const WorldKind> makeKind(WorldKind description) {
    const auto kind = std::make_shared<WorldKind>(std::move(description));
    CELLARIUM_ASSERT(kind->memoryNeeded && kind->create && kind->watchForSteadiness && kind->load);
    addExperimentSettings(kind->settings);
    kind->settings.owner = kind;
    return kind;
}

const WorldKind& kindOf(const Settings& settings) {
    CELLARIUM_ASSERT(settings.owner() != nullptr);
    return *static_cast<const WorldKind*>(settings.owner());
}

const Schedule& World::schedule() const {
    if (!schedule_ || !schedule_->isThatOf(settings())) {
        schedule_ = std::make_shared<const Schedule>(settings());
    }
    return *schedule_;
}

void World::apply(const Settings& settings, Progress& progress) {
    const Settings due =
        schedule().isThatOf(settings) ? settings : Schedule(settings).caughtUp(settings, step());
    if (due == settings) {
        takeSettings(settings, progress);
    } else {
        takeScheduledSettings(notingScheduledChanges(settings, due), progress);
    }
}

void World::catchUpWithSchedule(Progress& progress) {
    if (const Settings due = schedule().caughtUp(settings(), step()); due != settings()) {
        takeScheduledSettings(due, progress);
    }
}

void World::takeScheduledSettings(const Settings& settings, Progress& progress) {
    const std::vector<Advice> losses = review(settings);
    takeSettings(settings, progress);
    for (const Advice& loss : losses) {
        // A schedule may have thousands of such rows. The first few and the latest are enough to tell.
        constexpr std::size_t mostKept = 20;
        scheduleCautions_.resize(std::min(scheduleCautions_.size(), mostKept - 1));
        scheduleCautions_.push_back(fmt::format("The schedule's change at {} {}: {}", kind().stepName,
                                                grouped(step()), loss.message));
    }
}

std::vector<Advice> World::allCautions() const {
    std::vector<Advice> all = cautions();
    for (const std::string& message : scheduleCautions_) {
        all.push_back({message});
    }
    return all;
}

bool World::takeScheduledChanges(const Schedule& schedule, const Progress& progress) {
    const Assignments changes = schedule.changesAt(step());
    if (changes.empty()) {
        return true;
    }
    try {
        Settings changed = settings();
        changed.assign(changes);
        if (Progress changing = progress.quietPart(); changed != settings()) {
            takeScheduledSettings(notingScheduledChanges(settings(), changed), changing);
        }
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const LimitError&) {
        throw;
    } catch (const Error& error) {
        throw LimitError(
            fmt::format("the schedule fails at {} {}: {}", kind().stepName, grouped(step()), error.what()));
    }
}

void World::advance(const BigInt& steps, Progress& progress) {
    const Schedule& plan = schedule();
    if (steps <= 0) {
        return;
    }
    const BigInt first = step();
    const BigInt last = first + steps;
    // A step's changes are made on arriving, so that they show, and again on leaving, in case the first time
    // was cancelled.
    while (takeScheduledChanges(plan, progress) && step() < last && !progress.shouldYield()) {
        const BigInt stop = std::min(plan.nextChangeAfter(step()).value_or(last), last);
        Progress stretch = progress.part(ratio(step() - first, steps), ratio(stop - first, steps));
        takeSteps(stop - step(), stretch);
        if (step() != stop) {
            return;
        }
    }
}

std::optional<double> World::statistic(std::string_view key) const {
    const Readings readings = statistics();
    const auto reading = std::ranges::find(readings, key, &Reading::key);
    return reading == readings.end() ? std::nullopt : numberOf(reading->value);
}

Readings World::statistics() const {
    Readings readings = measure();
    for (const std::string& name : schedule().names()) {
        if (std::ranges::count(readings, name, &Reading::key) == 0) {
            readings.push_back({.key = name,
                                .label = settings().spec(name).label,
                                .value = std::visit(SettingAsReading(), settings().value(name)),
                                .chart = "Schedule",
                                .scheduled = true});
        }
    }
    return readings;
}

} // namespace cellarium
