#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "cli/commands.hpp"
#include "cli/experiment.hpp"
#include "cli/interruption.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "io/output_file.hpp"
#include "runner/time_slicer.hpp"

#include <fmt/format.h>

namespace cellarium::cli {
namespace {

Document startingWorld(const RunRequest& request) {
    if (request.file) {
        return openArgument(*request.file, {request.machine, request.kind, request.settings});
    }
    Settings settings(request.kind->settings);
    settings.assign(request.settings);
    try {
        request.machine.memory.requireRoom(request.kind->memoryNeeded(settings), "this size");
    } catch (const BudgetError& error) {
        throw SettingError(fmt::format("{}; choose a smaller size or raise --memory", error.what()));
    }
    Document document = [&] {
        Progress progress;
        const ProgressBar bar("Creating", progress);
        return io::createDocument(*request.kind, settings, request.settings, request.machine, progress);
    }();
    warn(document.warnings);
    return document;
}

void requireInside(const World& world, const std::optional<Position>& cell, std::string_view flag) {
    const std::optional<Box> edges = world.extent().edges;
    const std::int64_t depth = world.extent().depth;
    if (!cell || !edges || (edges->contains(cell->x, cell->y) && cell->z >= 0 && cell->z < depth)) {
        return;
    }
    throw SettingError(fmt::format(
        "{}: the cell must lie in the world, with x from {} to {}, y from {} to {}{}", flag,
        edges->x.toString(), (edges->right() - 1).toString(), edges->y.toString(),
        (edges->bottom() - 1).toString(), depth > 1 ? fmt::format(", z from 0 to {}", depth - 1) : ""));
}

/// One run of a world, from its first step to its report.
class Run {
public:
    Run(const RunRequest& request, World& world, Outputs& outputs, Experiment& experiment)
        : request_(request), world_(world), outputs_(outputs), experiment_(experiment), start_(world.step()) {
        for (const Advice& advice : world.reviewJump(request.steps)) {
            warn({advice.message});
        }
    }

    /// Returns early, at a whole step, after a signal, at a limit or when a recording has failed.
    void advance() {
        Progress progress;
        const ProgressBar bar("Running", progress);
        if (request_.checkpointSeconds) {
            advanceWithCheckpoints(progress);
        } else {
            advanceUntilAsked(progress);
        }
        const Interruption interruption(progress, Interruption::At::FirstSignal);
        lookAtExperiment(progress); // The last step counts too.
    }

    [[nodiscard]] Report report() const {
        Report report;
        std::string stepLabel = request_.kind->stepName;
        stepLabel.front() = static_cast<char>(std::toupper(stepLabel.front()));
        report.add("world", "World", request_.kind->name);
        report.add("step", stepLabel, world_.step());
        report.addAll(world_.statistics());
        report.add("checksum", "Checksum", fmt::format("{:016x}", world_.checksum()));
        report.add("seconds", "Seconds stepping", seconds_);
        report.add("isa", "Instruction set", std::string(nameOf(request_.machine.isa)));
        report.add("threads", "Threads", BigInt(request_.machine.workers.count()));
        experiment_.addTo(report);
        if (request_.probe) {
            report.addHeading("Probe");
            report.addAll(probeReadings(*request_.probe), "probe");
        }
        return report;
    }

    /// Throws what went wrong, or warns of the signal that ended the run.
    void explainEnd() const {
        for (const Advice& caution : world_.cautions()) {
            if (caution.offer.empty()) {
                warn({caution.message});
            }
        }
        const std::string place = fmt::format("{} {}", request_.kind->stepName, grouped(world_.step()));
        if (limitReached_ && !outputs_.failed()) {
            throw LimitError(fmt::format("stopped at {}: {}", place, *limitReached_));
        }
        if (taken() < request_.steps && !experiment_.hasAnswer()) {
            warn({fmt::format("{} at {}{}.", interrupted() ? "Interrupted" : "Stopped", place,
                              limitReached_ ? ": " + *limitReached_ : "")});
        }
        outputs_.rethrowFailure();
    }

private:
    [[nodiscard]] BigInt taken() const { return world_.step() - start_; }
    [[nodiscard]] bool goesOn() const {
        return taken() < request_.steps && !interrupted() && !limitReached_ && !outputs_.failed() &&
               !experiment_.hasAnswer();
    }

    void advanceWithCheckpoints(Progress& progress) {
        runner::TimeSlicer slicer;
        while (goesOn()) {
            Progress slice = progress.part(0, 1);
            slicer.open(runner::Seconds(*request_.checkpointSeconds), slice);
            const BigInt before = world_.step();
            slicer.run([&] {
                advanceUntilAsked(slice);
                return world_.step() != before;
            });
            if (goesOn() && world_.step() != before) {
                outputs_.checkpoint();
            }
        }
    }

    void advanceUntilAsked(Progress& progress) {
        const Interruption interruption(progress, Interruption::At::FirstSignal);
        while (goesOn() && !progress.shouldYield()) {
            const BigInt nextSample = outputs_.sample(taken(), progress);
            const BigInt stop = std::min(nextSample, lookAtExperiment(progress) - start_);
            if (!goesOn()) {
                return;
            }
            Progress stretch = progress.part(ratio(taken(), request_.steps), ratio(stop, request_.steps));
            seconds_ += secondsFor([&] { withinLimits([&] { world_.advance(stop - taken(), stretch); }); });
        }
    }

    /// Returns the step of the next look.
    BigInt lookAtExperiment(Progress& progress) {
        BigInt next = world_.step();
        withinLimits([&] { next = experiment_.look(progress); });
        return next;
    }

    void withinLimits(FunctionRef<void()> work) {
        try {
            work();
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the Progress ends the loop.
        } catch (const LimitError& error) {
            limitReached_ = error.what();
        } catch (const std::bad_alloc&) {
            limitReached_ = outOfMemory().what();
        }
    }

    /// The coordinates come first, once, whether or not the world's own readings give them.
    [[nodiscard]] Readings probeReadings(const Position& cell) const {
        Readings readings{{"x", "x", cell.x}, {"y", "y", cell.y}, {"z", "z", cell.z}};
        readings.resize(request_.kind->dimensions);
        for (const Reading& reading : world_.probe(cell)) {
            if (std::ranges::find(readings, reading.key, &Reading::key) == readings.end()) {
                readings.push_back(reading);
            }
        }
        return readings;
    }

    const RunRequest& request_;
    World& world_;
    Outputs& outputs_;
    Experiment& experiment_;
    BigInt start_;
    double seconds_ = 0;
    std::optional<std::string> limitReached_;
};

} // namespace

void perform(const RunRequest& request) {
    for (const auto& path : request.outputs) {
        const io::OutputFile trial(path); // Fails now, not after the run.
    }
    if (const int threads = request.machine.workers.count(); threads < request.wantedThreads) {
        warn({fmt::format("The system's limits leave room for {} of the {} threads.", threads,
                          request.wantedThreads)});
    }
    const Document document = startingWorld(request);
    for (const auto& path : request.outputs) {
        io::requireWritable(path, *document.world);
    }
    requireInside(*document.world, request.probe, "--probe");
    requireInside(*document.world, request.picture.focus, "--focus");
    if (request.picture.area || request.picture.style.view != 0) {
        // Refuses an area outside the world, or a view that it lacks.
        io::framingOf(*document.world, request.picture, io::pictureLimit);
    }

    warn(request.warnings);
    Experiment experiment(request, document);

    holdSignals();
    Outputs outputs(request, document);
    Run run(request, *document.world, outputs, experiment);
    run.advance();
    outputs.finish();
    run.report().print(request.json);
    run.explainEnd();
}

} // namespace cellarium::cli
