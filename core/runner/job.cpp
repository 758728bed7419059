#include "runner/job.hpp"

#include "world/stop_condition.hpp"

namespace cellarium::runner {
namespace {

void moveInTime(JobContext& job, const BigInt& step, const std::string& label, Gesture gesture) {
    if (step < job.timeline.world().step()) {
        job.timeline.goBack(step, label, gesture, job.progress);
    } else {
        job.timeline.openRun(label, gesture);
        job.advanceTo(step, job.progress);
    }
}

} // namespace

Job beginJob(const std::string& label, std::function<Beginning(Progress&)> make) {
    return {label, Access::Begins, [label, make = std::move(make)](JobContext& job) {
                Beginning beginning = make(job.progress);
                job.timeline.begin(label, std::move(beginning.world), std::move(beginning.origin),
                                   job.progress);
            }};
}

Job editJob(Edit edit) {
    std::string label = edit.label;
    return {std::move(label), Access::Changes,
            [edit = std::move(edit)](JobContext& job) { job.timeline.edit(edit, job.progress); }};
}

Job stepJob(const std::string& label, const BigInt& steps, Gesture gesture) {
    return {label, Access::MovesInTime, [=](JobContext& job) {
                moveInTime(job, std::max(job.timeline.world().step() + steps, job.timeline.earliestStep()),
                           label, gesture);
            }};
}

Job goToJob(const std::string& label, const BigInt& step, Gesture gesture) {
    return {label, Access::MovesInTime, [=](JobContext& job) { moveInTime(job, step, label, gesture); }};
}

Job recordJob(const std::string& label, const BigInt& steps, const BigInt& every,
              std::function<void(const World&, Progress&)> sample) {
    return {label, Access::MovesInTime, [=, sample = std::move(sample)](JobContext& job) {
                const BigInt first = job.timeline.world().step();
                job.timeline.openRun(label);
                sample(job.timeline.world(), job.progress);
                for (BigInt done = 0; done < steps;) {
                    const BigInt next = std::min(done + every, steps);
                    Progress stepping = job.progress.part(ratio(done, steps), ratio(next, steps));
                    job.advanceTo(first + next, stepping);
                    job.progress.throwIfCancelled();
                    Progress sampling = job.progress.quietPart();
                    sample(job.timeline.world(), sampling);
                    done = next;
                }
            }};
}

Job untilJob(const std::string& label, std::string condition, const BigInt& mostSteps,
             std::function<void(std::string outcome)> ended) {
    return {label, Access::MovesInTime,
            [=, text = std::move(condition), ended = std::move(ended)](JobContext& job) {
                const Timeline& timeline = job.timeline; // Its world may be replaced on the way.
                StopCondition stop(text, timeline.world().kind(), timeline.world().statistics());
                const BigInt last = timeline.world().step() + mostSteps;
                job.timeline.openRun(label);
                Progress quiet = job.progress.quietPart();
                while (!stop.reached(timeline.world(), quiet) && timeline.world().step() < last) {
                    job.advanceTo(std::min(stop.nextLook(), last), quiet);
                    job.progress.throwIfCancelled();
                    job.progress.report(1 - ratio(last - timeline.world().step(), mostSteps));
                }
                ended(stop.outcome(timeline.world()));
            }};
}

Job resetJob(const std::string& label) {
    return {label, Access::MovesInTime,
            [label](JobContext& job) { job.timeline.reset(label, job.progress); }};
}

Job undoJob(std::string label) {
    return {std::move(label), Access::MovesInTime, [](JobContext& job) { job.timeline.undo(job.progress); }};
}

Job redoJob(std::string label) {
    return {std::move(label), Access::MovesInTime, [](JobContext& job) { job.timeline.redo(job.progress); }};
}

} // namespace cellarium::runner
