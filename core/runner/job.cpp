#include "runner/job.hpp"

#include "run/run.hpp"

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

run::Subject subjectOf(JobContext& job) {
    return {[&job]() -> const World& { return job.timeline.world(); }, job.advanceTo};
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

Job notesJob(const std::string& label, Gesture gesture, std::function<void(Notes&)> change) {
    return {label, Access::Changes, [label, gesture, change = std::move(change)](JobContext& job) {
                Notes notes = job.timeline.notes();
                change(notes);
                if (notes != job.timeline.notes()) {
                    job.timeline.editNotes(label, gesture, std::move(notes));
                }
            }};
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
    return {
        label, Access::MovesInTime, [=, sample = std::move(sample)](JobContext& job) {
            job.timeline.openRun(label);
            run::Run(subjectOf(job), {.steps = steps, .samplers = {{every, sample}}}).perform(job.progress);
        }};
}

Job untilJob(const std::string& label, std::string condition, const BigInt& mostSteps,
             std::function<void(std::string outcome)> ended) {
    return {label, Access::MovesInTime,
            [=, text = std::move(condition), ended = std::move(ended)](JobContext& job) {
                run::Run search(subjectOf(job), {.steps = mostSteps, .until = text});
                job.timeline.openRun(label);
                search.perform(job.progress);
                ended(search.outcome());
            }};
}

Job meansJob(const std::string& label, const BigInt& steps) {
    return {label, Access::Changes, [steps](JobContext& job) { job.means.setWindow(steps, job.progress); }};
}

Job resetJob(const std::string& label, Timeline::ResetTo where) {
    return {label, Access::MovesInTime,
            [=](JobContext& job) { job.timeline.reset(label, job.progress, where); }};
}

Job undoJob(std::string label) {
    return {std::move(label), Access::MovesInTime, [](JobContext& job) { job.timeline.undo(job.progress); }};
}

Job redoJob(std::string label) {
    return {std::move(label), Access::MovesInTime, [](JobContext& job) { job.timeline.redo(job.progress); }};
}

} // namespace cellarium::runner
