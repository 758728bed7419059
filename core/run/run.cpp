#include "run/run.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "run/time_slicer.hpp"

#include <fmt/format.h>

namespace cellarium::run {

Run::Run(Subject subject, Plan plan)
    : subject_(std::move(subject)),
      plan_(std::move(plan)),
      first_(subject_.world().step()),
      last_(first_ + plan_.steps) {
    CELLARIUM_ASSERT(plan_.steps >= 0);
    const World& world = subject_.world();
    if (plan_.until) {
        until_.emplace(*plan_.until, world.kind(), world.statistics(), last_);
    }
    if (plan_.meanOver) {
        gatherer_.emplace(world, *plan_.meanOver,
                          until_ ? MeanGatherer::End::Open : MeanGatherer::End::Known);
    }
}

Run::Run(World& world, Plan plan)
    : Run({[&world]() -> const World& { return world; },
           [&world](const BigInt& step, Progress& progress) {
               world.advance(step - world.step(), progress);
           }},
          std::move(plan)) {}

void Run::perform(Progress& progress) {
    observe(progress);
    if (!plan_.checkpoint) {
        while (!hasEnded()) {
            stride(progress);
        }
        return;
    }
    TimeSlicer slicer;
    while (!hasEnded()) {
        const BigInt before = subject_.world().step();
        Progress slice = progress.part(0, 1);
        slicer.open(plan_.checkpoint->interval, slice);
        slicer.run([&] {
            do {
                stride(slice);
            } while (!hasEnded() && !slice.shouldYield());
            return subject_.world().step() != before;
        });
        if (!hasEnded() && subject_.world().step() != before) {
            Progress saving = progress.quietPart();
            plan_.checkpoint->save(subject_.world(), saving);
        }
    }
}

void Run::stride(Progress& progress) {
    const BigInt from = subject_.world().step();
    const BigInt to = nextStop(from);
    Progress stepping = progress.part(ratio(from - first_, plan_.steps), ratio(to - first_, plan_.steps));
    const auto start = std::chrono::steady_clock::now();
    const auto bookTime = [&] { stepping_ += std::chrono::steady_clock::now() - start; };
    try {
        subject_.advanceTo(to, stepping);
    } catch (...) {
        bookTime();
        throw;
    }
    bookTime();

    if (gatherer_) {
        gatherer_->measure(subject_.world());
    }
    if (subject_.world().step() != last_) {
        progress.throwIfCancelled();
    }
    if (subject_.world().step() == to) {
        stepping.report(1);
        Progress observing = progress.unyieldingPart();
        observe(observing);
    }
}

BigInt Run::nextStop(const BigInt& step) {
    const BigInt earliestEnd = until_ ? std::min(until_->nextLook(), last_) : last_;
    BigInt next = gatherer_ ? std::min(earliestEnd, gatherer_->nextStep(step, earliestEnd)) : earliestEnd;
    for (const Sampler& sampler : plan_.samplers) {
        next = std::min(next, step + sampler.every - (step - first_) % sampler.every);
    }
    return next;
}

void Run::observe(Progress& progress) {
    const World& world = subject_.world();
    const auto isDue = [&](const Sampler& sampler) { return (world.step() - first_) % sampler.every == 0; };
    // These come first, since a look at the stop condition may take long, and be cancelled.
    for (const Sampler& sampler : plan_.samplers) {
        if (isDue(sampler)) {
            sampler.take(world, progress);
        }
    }
    if (until_) {
        Progress looking = progress.quietPart();
        reached_ = until_->reached(world, looking);
    }
    for (const Sampler& sampler : plan_.samplers) {
        if (hasEnded() && !isDue(sampler)) {
            sampler.take(world, progress);
        }
    }
}

std::string Run::outcome() const {
    return until_ ? until_->outcome(subject_.world()) : "";
}

std::optional<Means> Run::means() const {
    if (!gatherer_) {
        return std::nullopt;
    }
    const World& world = subject_.world();
    Means means = gatherer_->means(world.step(), forPrograms(world.statistics()));
    std::erase_if(means.readings, [](const Reading& reading) { return !numberOf(reading.value); });
    return means;
}

Warnings Run::cautions() const {
    Warnings cautions;
    std::ranges::transform(subject_.world().allCautions(), std::back_inserter(cautions), &Advice::message);
    if (const std::optional<Means> found = means(); found && found->steps != plan_.meanOver) {
        cautions.push_back(fmt::format("The means cover only {} of the {} steps.", grouped(found->steps),
                                       grouped(plan_.meanOver.value_or(0))));
    }
    return cautions;
}

} // namespace cellarium::run
