#include "run/run.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "cli/run_flags.hpp"
#include "io/output_file.hpp"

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
        request.machine.memory.requireRoom(kindOf(settings).memoryNeeded(settings), "this size");
    } catch (const BudgetError& error) {
        throw SettingError(fmt::format("{}; choose a smaller size or raise --memory", error.what()));
    }
    Document document = [&] {
        Progress progress;
        const ProgressBar bar("Creating", progress);
        return io::createDocument(settings, request.settings, request.machine, progress);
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

run::Run runFor(const RunRequest& request, const Document& document) {
    run::Plan plan{.steps = request.steps, .until = request.until, .meanOver = request.meanOver};
    // A saved world keeps its scenario's condition, but is opened in order to go on.
    if (!plan.until && document.content == FileContent::Scenario && !document.notes.until.empty()) {
        plan.until = document.notes.until;
    }
    try {
        return {*document.world, std::move(plan)};
    } catch (const SettingError& error) {
        throw SettingError(fmt::format("--until: {}", error.what()));
    }
}

/// Returns early, at a whole step, after a signal, when a recording has failed, or with the error that has
/// stopped the world.
std::optional<std::string> performUntilStopped(run::Run& run) {
    try {
        Progress progress;
        const ProgressBar bar("Running", progress);
        const Interruption interruption(progress, Interruption::At::FirstSignal);
        run.perform(progress);
    } catch (const Cancelled&) {
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    } catch (const std::bad_alloc&) {
        return outOfMemory().what();
    }
    return std::nullopt;
}

/// The coordinates come first, once, whether or not the world's own readings give them.
Readings probeReadings(const World& world, const Position& cell) {
    Readings readings{{"x", "x", cell.x}, {"y", "y", cell.y}, {"z", "z", cell.z}};
    readings.resize(world.kind().dimensions);
    for (const Reading& reading : world.probe(cell)) {
        if (reading.key.empty() ||
            std::ranges::find(readings, reading.key, &Reading::key) == readings.end()) {
            readings.push_back(reading);
        }
    }
    return readings;
}

Report reportOf(const RunRequest& request, const World& world, const run::Run& run) {
    Report report;
    std::string stepLabel = request.kind->stepName;
    stepLabel.front() = static_cast<char>(std::toupper(stepLabel.front()));
    report.add("world", "World", request.kind->name);
    report.add("step", stepLabel, world.step());
    report.addAll(forPrograms(world.statistics()));
    report.add("checksum", "Checksum", fmt::format("{:016x}", world.checksum()));
    report.add("seconds", "Seconds stepping", run.seconds());
    report.add("isa", "Instruction set", std::string(nameOf(request.machine.isa)));
    report.add("threads", "Threads", BigInt(request.machine.workers.count()));
    if (const std::string outcome = run.outcome(); !outcome.empty()) {
        report.add("", "Outcome", outcome);
        report.add("until.reached", "", run.reached());
        report.add("until.step", "", run.reached() ? ReadingValue(world.step()) : ReadingValue());
    }
    if (const std::optional<run::Means> means = run.means()) {
        report.addHeading(fmt::format("{} over {} steps", means->isExact ? "Means" : "Estimated means",
                                      grouped(means->steps)));
        report.add("mean_over.steps", "", means->steps);
        report.add("mean_over.exact", "", means->isExact);
        report.addAll(forPrograms(means->readings), "mean_over");
    }
    if (request.probe) {
        report.addHeading("Probe");
        report.addAll(probeReadings(world, *request.probe), "probe");
    }
    if (const auto chronicle = world.chronicle()) {
        report.addChronicle(*chronicle);
    }
    return report;
}

} // namespace

void perform(RunRequest request) {
    for (const auto& path : request.outputs) {
        const io::OutputFile trial(path); // Fails now, not after the run.
    }
    if (const int threads = request.machine.workers.count(); threads < request.wantedThreads) {
        warn({fmt::format("The system's limits leave room for {} of the {} threads.", threads,
                          request.wantedThreads)});
    }
    const Document document = startingWorld(request);
    if (takesModels(*request.kind)) {
        readWorldFlags(request, document.world->kind());
    }
    for (const auto& path : request.outputs) {
        io::requireWritable(path, *document.world);
    }
    requireInside(*document.world, request.probe, "--probe");
    requireInside(*document.world, request.picture.focus, "--focus");
    if (request.picture.area || request.picture.style.view != 0 ||
        request.picture.projection != Projection::Top) {
        // Refuses an area outside the world, or a view or a projection that it lacks.
        io::framingOf(*document.world, request.picture, io::pictureLimit);
    }

    warn(request.warnings);
    const World& world = *document.world;
    run::Run run = runFor(request, document);

    holdSignals();
    Outputs outputs(request, document);
    outputs.attachTo(run);
    for (const Advice& advice : world.reviewJump(request.steps)) {
        warn({advice.message});
    }
    Warnings earlyCautions; // Such as an unstable step, which is better known now.
    std::ranges::transform(world.cautions(), std::back_inserter(earlyCautions), &Advice::message);
    warn(earlyCautions);
    const std::optional<std::string> obstacle = performUntilStopped(run);
    outputs.finish();
    reportOf(request, world, run).print(request.json);

    Warnings lateCautions = run.cautions();
    std::erase_if(lateCautions,
                  [&](const std::string& each) { return std::ranges::count(earlyCautions, each) > 0; });
    warn(lateCautions);
    const std::string place = fmt::format("{} {}", request.kind->stepName, grouped(world.step()));
    if (obstacle && !outputs.failed()) {
        throw LimitError(fmt::format("stopped at {}: {}", place, *obstacle));
    }
    if (!run.hasEnded()) {
        warn({fmt::format("{} at {}{}.", interrupted() ? "Interrupted" : "Stopped", place,
                          obstacle ? ": " + *obstacle : "")});
    }
    outputs.rethrowFailure();
}

} // namespace cellarium::cli
