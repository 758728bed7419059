#include "cli/outputs.hpp"

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_bar.hpp"

#include <fmt/format.h>
#include <utility>

namespace cellarium::cli {

Outputs::Outputs(const RunRequest& request, const Document& document)
    : request_(request), document_(document) {
    for (const auto& path : request.outputs) {
        const FileFormat format = io::formatToSave(path, *request.kind);
        if (format.isTimeSeries()) {
            // Ahead of the films, which are slow to finish: a SIGKILL often follows a SIGTERM.
            recordings_.insert(recordings_.begin(), {path,
                                                     io::openTimeSeries(path, *document.world, document.notes,
                                                                        request.probe, request.steps),
                                                     intervalFor(format)});
        } else if (format.content == FileContent::Film) {
            addFilm(path, intervalFor(format));
        } else {
            (format.content == FileContent::World ? savedWorlds_ : otherFiles_).push_back(path);
        }
    }
    for (const Recording& recording : recordings_) {
        warn(recording.series->keepEarlierSamples(*document.world));
    }
}

void Outputs::attachTo(run::Run& run) {
    for (Recording& recording : recordings_) {
        run.add({recording.interval,
                 [this, &recording](const World&, Progress& progress) { sample(recording, progress); }});
    }
    if (request_.checkpointSeconds) {
        run.setCheckpoint({std::chrono::duration<double>(*request_.checkpointSeconds),
                           [this](const World&, Progress& progress) { checkpoint(progress); }});
    }
}

void Outputs::sample(Recording& recording, Progress& progress) {
    const bool succeeded = attempt([&] {
        try {
            Progress sampling = progress.quietPart();
            recording.series->record(*document_.world, sampling);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): finish() tries again.
        }
    });
    if (!succeeded) {
        recording.series.reset();
        throw Cancelled();
    }
}

void Outputs::checkpoint(Progress& progress) const {
    // These come first, so that a kill in between leaves no gap before the saved step.
    for (const Recording& recording : recordings_) {
        try {
            recording.series->checkpoint(*document_.world);
        } catch (const Error& error) {
            warn({fmt::format("This checkpoint lacks its samples: {}.", error.what())});
        }
    }
    for (const auto& path : savedWorlds_) {
        try {
            const ProgressBar bar("Saving", progress);
            io::saveFile(path, *document_.world, document_.notes, {}, progress);
        } catch (const Cancelled&) {
            throw; // The run ends, and saves then.
        } catch (const Error& error) {
            warn({fmt::format("The run goes on without this checkpoint: {}.", error.what())});
        }
    }
}

void Outputs::finish() {
    constexpr std::size_t quickToWrite = 16 << 20;
    if (interrupted() && !request_.outputs.empty() && document_.world->memoryUsed() > quickToWrite) {
        explainWaiting();
    }
    const auto save = [this](const std::filesystem::path& path) {
        writeAtTheEnd(path, [&](Progress& progress) {
            progress.throwIfCancelled();
            return io::saveFile(path, *document_.world, document_.notes, request_.picture, progress);
        });
    };
    std::ranges::for_each(savedWorlds_, save);
    for (const Recording& recording : std::exchange(recordings_, {})) {
        if (recording.series) {
            finishRecording(recording);
        }
    }
    std::ranges::for_each(otherFiles_, save);
}

void Outputs::finishRecording(const Recording& recording) {
    writeAtTheEnd(recording.path, [&](Progress& progress) {
        io::TimeSeries& series = *recording.series;
        try {
            series.record(*document_.world, progress);
        } catch (const Cancelled&) { // The earlier samples are kept, if that takes no time.
            if (series.empty()) {
                throw;
            }
        }
        return series.finish(progress);
    });
}

void Outputs::rethrowFailure() const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

/// A sample of the fields is large, so without --every there are only two.
BigInt Outputs::intervalFor(const FileFormat& format) const {
    const int intervals = format.content == FileContent::Statistics ? 1000
                          : format.content == FileContent::Film     ? io::FilmPlan::usualFrames
                                                                    : 1;
    return request_.every.value_or(std::max<BigInt>(1, (request_.steps + intervals - 1) / intervals));
}

void Outputs::addFilm(const std::filesystem::path& path, const BigInt& every) {
    const io::FilmPlan plan{request_.picture, request_.steps, every, request_.framesPerSecond};
    std::vector<std::string> warnings;
    {
        Progress progress;
        const Interruption interruption(progress, Interruption::At::FirstSignal);
        const ProgressBar bar("Framing", progress);
        recordings_.push_back({path, io::openFilm(path, *document_.world, plan, warnings, progress), every});
    }
    warn(warnings);
}

void Outputs::writeAtTheEnd(const std::filesystem::path& path, FunctionRef<Warnings(Progress&)> write) {
    std::vector<std::string> warnings;
    attempt([&] {
        try {
            Progress progress;
            const Interruption interruption(progress, Interruption::At::SecondSignal);
            const ProgressBar bar("Writing", progress);
            warnings = write(progress);
        } catch (const Cancelled&) {
            throw Error(fmt::format("{} was not written, because of a second interruption", path.string()));
        }
    });
    warn(warnings);
}

bool Outputs::attempt(FunctionRef<void()> write) {
    try {
        write();
        return true;
    } catch (const std::exception& error) {
        if (failure_) {
            warn({error.what()});
        } else {
            failure_ = std::current_exception();
        }
        return false;
    }
}

} // namespace cellarium::cli
