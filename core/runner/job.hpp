#pragma once

#include "runner/recent_means.hpp"
#include "runner/series.hpp"

/// Work for the simulation thread, and the usual kinds of it.
namespace cellarium::runner {

/// What a job does with the world.
enum class Access {
    None,       ///< It needs none, as for reading a file.
    Reads,      ///< This and those below Begins are skipped while there is no world.
    Begins,     ///< It puts a new one in place.
    Changes,    ///< It edits the world, its past or what is measured of it.
    MovesInTime ///< It pauses a run. Cancel also calls it off while it waits its turn.
};

/// What a job is given.
struct JobContext {
    Timeline& timeline;
    Progress& progress;
    /// Goes forwards to a step, or until it is cancelled. Unlike Timeline::advance, it shows frames on the
    /// way.
    FunctionRef<void(const BigInt& step, Progress&)> advanceTo;
    RecentMeans& means;
    FunctionRef<Series()> statistics; ///< What the plots show, up to the state in which the job began.
};

struct Job {
    std::string label; ///< Names it in the Activity and in "Undo …".
    Access access = Access::Reads;
    /// Runs on the simulation thread. If it throws, it has left the world as it was.
    std::function<void(JobContext&)> work;
};

/// What beginJob() puts in place.
struct Beginning {
    std::unique_ptr<World> world;
    Origin origin;
};

Job beginJob(const std::string& label, std::function<Beginning(Progress&)> make);
Job editJob(Edit edit);
/// Changes the name, author or comments. Changes with one gesture are one undo step.
Job notesJob(const std::string& label, Gesture gesture, std::function<void(Notes&)> change);

// Cancel leaves a move forwards where it has got to, and calls off a move back.

/// Backwards if negative, but not past the beginning. Moves with one gesture are one undo step.
Job stepJob(const std::string& label, const BigInt& steps, Gesture gesture);
Job goToJob(const std::string& label, const BigInt& step, Gesture gesture = Gesture::None);
/// A run that hands the world to `sample` at its start, at even intervals and at its end.
Job recordJob(const std::string& label, const BigInt& steps, const BigInt& every,
              std::function<void(const World&, Progress&)> sample);
/// A run that ends when the StopCondition of this text is reached, or after the most steps. `ended` is told
/// how, unless it is cancelled.
Job untilJob(const std::string& label, std::string condition, const BigInt& mostSteps,
             std::function<void(std::string outcome)> ended);
/// Has the frames hold the means over so many of the last steps; with 0, no longer.
Job meansJob(const std::string& label, const BigInt& steps);
Job resetJob(const std::string& label, Timeline::ResetTo where = Timeline::ResetTo::Start);
Job undoJob(std::string label);
Job redoJob(std::string label);

} // namespace cellarium::runner
