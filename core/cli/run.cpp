#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "io/file_formats.hpp"
#include "io/output_file.hpp"
#include "io/time_series.hpp"

#include <fmt/core.h>

namespace cellarium::cli {
namespace {

io::Document startingWorld(const RunRequest& request) {
    if (request.file) {
        return openArgument(*request.file, {request.machine, request.kind, request.settings});
    }
    Settings settings(request.kind->settings);
    settings.assign(request.settings);
    try {
        requireMemory(request.kind->memoryNeeded(settings), request.machine.memoryBudget, "this size");
    } catch (const LimitError& error) {
        throw SettingError(fmt::format("{}; choose a smaller size or raise --memory", error.what()));
    }
    Progress progress;
    const ProgressBar bar("Creating", progress);
    return io::createDocument(*request.kind, settings, request.settings, request.machine, progress);
}

void requireInside(const World& world, const std::optional<Position>& cell, std::string_view flag) {
    const auto [edges, depth] = world.extent();
    if (!cell || !edges || (edges->contains(cell->x, cell->y) && cell->z >= 0 && cell->z < depth)) {
        return;
    }
    throw SettingError(fmt::format(
        "{}: the cell must lie in the world, with x from {} to {}, y from {} to {}{}", flag,
        edges->x.toString(), (edges->right() - 1).toString(), edges->y.toString(),
        (edges->bottom() - 1).toString(), depth > 1 ? fmt::format(", z from 0 to {}", depth - 1) : ""));
}

/// One run of a world, from its first sample to its files and its report.
class Run {
public:
    Run(const RunRequest& request, io::Document document, Progress& progress)
        : request_(request),
          world_(std::move(document.world)),
          notes_(std::move(document.notes)),
          start_(world_->step()) {
        for (const auto& path : request.outputs) {
            const io::FileFormat format = io::formatToSave(path, *request.kind);
            if (format.isTimeSeries()) {
                recordings_.push_back({io::openTimeSeries(path, *world_, notes_), intervalFor(format)});
            } else if (format.content == io::FileContent::Film) {
                addFilm(path, intervalFor(format), progress);
            } else {
                endFiles_.push_back(path);
            }
        }
        if (request.every && recordings_.empty()) {
            warn({"--every has no effect without --out to a film, or a .csv or .nc file."});
        }
        for (const Advice& advice : world_->reviewJump(request.steps)) {
            warn({advice.message});
        }
    }

    /// Returns early, at a whole step, when cancelled or at a limit.
    void advance(Progress& progress) {
        ProgressBar bar("Running", progress);
        const auto share = [this](const BigInt& steps) {
            return ((steps << 20) / request_.steps).toDouble() / (1 << 20);
        };
        while (taken() < request_.steps && !progress.cancelled() && !limitReached_) {
            BigInt stop = request_.steps;
            for (const auto& [series, interval] : recordings_) {
                if (taken() % interval == 0) {
                    Progress whole; // A sample is never left half written.
                    series->append(*world_, whole);
                }
                stop = std::min(stop, (taken() / interval + 1) * interval);
            }
            bar.beginPart(share(taken()), share(stop));
            seconds_ += secondsFor([&] { advanceTo(stop, progress); });
        }
    }

    /// The samples of a long run are kept whatever happens; only the other files can be cancelled.
    void writeFiles(Progress& progress) {
        for (const Recording& recording : recordings_) {
            Progress whole;
            const ProgressBar bar("Writing", whole);
            recording.series->append(*world_, whole);
            recording.series->finish();
        }
        for (const auto& path : endFiles_) {
            warn([&] {
                const ProgressBar bar("Writing", progress);
                return io::saveFile(path, *world_, notes_, request_.picture, progress);
            }());
        }
    }

    [[nodiscard]] Report report() const {
        Report report;
        std::string stepLabel = request_.kind->stepName;
        stepLabel.front() = static_cast<char>(std::toupper(stepLabel.front()));
        report.add("world", "World", request_.kind->name);
        report.add("step", stepLabel, world_->step());
        report.addAll(world_->statistics());
        report.add("checksum", "Checksum", fmt::format("{:016x}", world_->checksum()));
        report.add("seconds", "Seconds stepping", seconds_);
        report.add("isa", "Instruction set", std::string(nameOf(request_.machine.isa)));
        report.add("threads", "Threads", BigInt(request_.machine.workers.count()));
        if (request_.probe) {
            report.addHeading("Probe");
            report.addAll(probeReadings(*request_.probe), "probe");
        }
        return report;
    }

    /// Throws the LimitError that ended the run early, or warns of the signal that did.
    void explainEarlyEnd() const {
        const std::string place = fmt::format("{} {}", request_.kind->stepName, grouped(world_->step()));
        if (limitReached_) {
            throw LimitError(fmt::format("stopped at {}: {}", place, *limitReached_));
        }
        if (taken() < request_.steps) {
            warn({fmt::format("Interrupted at {}.", place)});
        }
    }

private:
    struct Recording {
        std::unique_ptr<io::TimeSeries> series;
        BigInt interval;
    };

    [[nodiscard]] BigInt taken() const { return world_->step() - start_; }

    void addFilm(const std::filesystem::path& path, const BigInt& every, Progress& progress) {
        const io::FilmPlan plan{request_.picture, request_.steps, every, request_.framesPerSecond};
        std::vector<std::string> warnings;
        {
            const ProgressBar bar("Framing", progress);
            recordings_.push_back({io::openFilm(path, *world_, plan, warnings, progress), every});
        }
        warn(warnings);
    }

    void advanceTo(const BigInt& stop, Progress& progress) {
        try {
            world_->advance(stop - taken(), progress);
        } catch (const LimitError& error) {
            limitReached_ = error.what();
        }
    }

    /// A sample of the fields is large, so without --every there are only two.
    [[nodiscard]] BigInt intervalFor(const io::FileFormat& format) const {
        const int intervals = format.content == io::FileContent::Statistics ? 1000
                              : format.content == io::FileContent::Film     ? io::FilmPlan::usualFrames
                                                                            : 1;
        return request_.every.value_or(std::max<BigInt>(1, (request_.steps + intervals - 1) / intervals));
    }

    /// The coordinates come first, once, whether or not the world's own readings give them.
    [[nodiscard]] Readings probeReadings(const Position& cell) const {
        Readings readings{{"x", "x", cell.x}, {"y", "y", cell.y}, {"z", "z", cell.z}};
        readings.resize(request_.kind->dimensions);
        for (const Reading& reading : world_->probe(cell)) {
            if (std::ranges::find(readings, reading.key, &Reading::key) == readings.end()) {
                readings.push_back(reading);
            }
        }
        return readings;
    }

    const RunRequest& request_;
    std::unique_ptr<World> world_;
    Notes notes_;
    BigInt start_;
    std::vector<Recording> recordings_;
    std::vector<std::filesystem::path> endFiles_;
    double seconds_ = 0;
    std::optional<std::string> limitReached_;
};

} // namespace

void perform(const RunRequest& request) {
    for (const auto& path : request.outputs) {
        const io::OutputFile trial(path); // Fails now, not after the run.
    }
    io::Document document = startingWorld(request);
    requireInside(*document.world, request.probe, "--probe");
    requireInside(*document.world, request.picture.focus, "--focus");
    io::framingOf(*document.world, request.picture, io::pictureLimit); // Refuses an --area outside the world.

    Progress progress;
    const Interruption interruption(progress);
    Run run(request, std::move(document), progress);
    run.advance(progress);
    Progress afterSignal; // An interrupted run still writes its files.
    run.writeFiles(progress.cancelled() ? afterSignal : progress);
    run.report().print(request.json);
    run.explainEarlyEnd();
}

} // namespace cellarium::cli
