#include "cli/outputs.hpp"

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_bar.hpp"

#include <fmt/core.h>

namespace cellarium::cli {

Outputs::Outputs(const RunRequest& request, const io::Document& document)
    : request_(request), document_(document) {
    for (const auto& path : request.outputs) {
        const io::FileFormat format = io::formatToSave(path, *request.kind);
        if (format.isTimeSeries()) {
            recordings_.push_back(
                {io::openTimeSeries(path, *document.world, document.notes), intervalFor(format)});
        } else if (format.content == io::FileContent::Film) {
            addFilm(path, intervalFor(format));
        } else {
            (format.content == io::FileContent::World ? savedWorlds_ : otherFiles_).push_back(path);
        }
    }
    if (request.every && recordings_.empty()) {
        warn({"--every has no effect without --out to a film, or a .csv or .nc file."});
    }
}

BigInt Outputs::sample(const BigInt& taken) {
    BigInt next = request_.steps;
    for (Recording& recording : recordings_) {
        Progress whole; // A sample is never left half written.
        if (taken % recording.interval == 0 &&
            !attempt([&] { recording.series->append(*document_.world, whole); })) {
            recording.series.reset();
        }
        next = std::min(next, (taken / recording.interval + 1) * recording.interval);
    }
    std::erase_if(recordings_, [](const Recording& recording) { return !recording.series; });
    return next;
}

void Outputs::checkpoint() const {
    for (const auto& path : savedWorlds_) {
        try {
            Progress progress;
            const Interruption interruption(progress, Interruption::At::FirstSignal);
            const ProgressBar bar("Saving", progress);
            io::saveFile(path, *document_.world, document_.notes, {}, progress);
        } catch (const Cancelled&) {
            return; // The run ends, and saves then.
        } catch (const Error& error) {
            warn({fmt::format("The run goes on without this checkpoint: {}.", error.what())});
        }
    }
}

void Outputs::finish() {
    for (const auto& path : savedWorlds_) {
        writeAtTheEnd(path);
    }
    for (const Recording& recording : recordings_) {
        attempt([&] {
            Progress whole; // The samples of a long run are kept whatever happens.
            const ProgressBar bar("Writing", whole);
            recording.series->append(*document_.world, whole);
            recording.series->finish();
        });
    }
    recordings_.clear();
    for (const auto& path : otherFiles_) {
        writeAtTheEnd(path);
    }
}

void Outputs::rethrowFailure() const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

/// A sample of the fields is large, so without --every there are only two.
BigInt Outputs::intervalFor(const io::FileFormat& format) const {
    const int intervals = format.content == io::FileContent::Statistics ? 1000
                          : format.content == io::FileContent::Film     ? io::FilmPlan::usualFrames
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
        recordings_.push_back({io::openFilm(path, *document_.world, plan, warnings, progress), every});
    }
    warn(warnings);
}

void Outputs::writeAtTheEnd(const std::filesystem::path& path) {
    std::vector<std::string> warnings;
    attempt([&] {
        try {
            Progress progress;
            const Interruption interruption(progress, Interruption::At::SecondSignal);
            const ProgressBar bar("Writing", progress);
            progress.throwIfCancelled();
            warnings = io::saveFile(path, *document_.world, document_.notes, request_.picture, progress);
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
