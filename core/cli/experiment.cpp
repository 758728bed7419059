#include "cli/experiment.hpp"

#include "base/text.hpp"
#include "cli/commands.hpp"

#include <fmt/format.h>

namespace cellarium::cli {
namespace {

/// A mean over more steps than this is taken from so many evenly spaced ones.
constexpr int samplesOfMean = 1000;

} // namespace

Experiment::Experiment(const RunRequest& request, const Document& document)
    : request_(request),
      world_(*document.world),
      first_(world_.step()),
      last_(first_ + request.steps),
      recent_(samplesOfMean + 2, runner::Series::WhenFull::DropOldest) {
    // A saved world keeps its scenario's condition, but is opened in order to go on.
    if (request.until || (document.content == FileContent::Scenario && !document.notes.until.empty())) {
        try {
            until_.emplace(request.until.value_or(document.notes.until), world_.kind(), world_.statistics());
        } catch (const SettingError& error) {
            throw SettingError(fmt::format("--until: {}", error.what()));
        }
    }
}

BigInt Experiment::look(Progress& progress) {
    const BigInt step = world_.step();
    BigInt next = last_;
    if (request_.meanOver) {
        const BigInt interval = (*request_.meanOver + samplesOfMean - 1) / samplesOfMean;
        const BigInt start = until_ ? first_ : std::max(first_, last_ - *request_.meanOver);
        if (step >= start && (step - start) % interval == 0) {
            recent_.add(step, world_.statistics());
        }
        next = step < start ? start : step + interval - (step - start) % interval;
    }
    if (until_) {
        hasAnswer_ = until_->reached(world_, progress);
        next = std::min(next, until_->nextLook());
    }
    return std::min(next, last_);
}

void Experiment::addTo(Report& report) {
    if (until_) {
        report.add("", "Outcome", until_->outcome(world_));
        report.add("until.reached", "", hasAnswer_);
        report.add("until.step", "", hasAnswer_ ? ReadingValue(world_.step()) : ReadingValue());
    }
    if (request_.meanOver) {
        recent_.add(world_.step(), world_.statistics());
        const BigInt steps = std::min(*request_.meanOver, world_.step() - recent_.samples().front()->step);
        if (steps < *request_.meanOver) {
            warn({fmt::format("The means cover only {} of the {} steps.", grouped(steps),
                              grouped(*request_.meanOver))});
        }
        Readings means = recent_.meansOver(steps);
        std::erase_if(means, [](const Reading& reading) { return !numberOf(reading.value); });
        report.addHeading(fmt::format("Means over {} steps", grouped(steps)));
        report.add("mean_over.steps", "", steps);
        report.addAll(means, "mean_over");
    }
}

} // namespace cellarium::cli
