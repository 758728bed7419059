#include "io/time_series.hpp"

#include "base/text.hpp"
#include "io/csv_series.hpp"
#include "io/file_formats.hpp"
#include "io/netcdf_series.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

namespace cellarium::io {
namespace {

double bytesWrittenTo(const OutputFile& file) {
    std::error_code error;
    const std::uintmax_t size = file_size(file.temporaryPath(), error);
    return error ? 0 : static_cast<double>(size);
}

} // namespace

Warnings TimeSeries::keepEarlierSamples(const World& world) {
    if (std::error_code absent;
        world.step() == 0 || !exists(file().path(), absent) || takeOverEarlierSamples(world)) {
        return {};
    }
    return {fmt::format("{} begins anew at {} {}. What it held is now in {}.", file().path().string(),
                        world.kind().stepName, grouped(world.step()), file().setOlderAside().string())};
}

void TimeSeries::append(const World& world, Progress& progress) {
    if (!lastStep_ || world.step() > *lastStep_) {
        write(world, progress);
        lastStep_ = world.step();
        ++sampleCount_;
    }
}

void TimeSeries::record(const World& world, Progress& progress) {
    const auto keepSamples = [&](const Error& failure) {
        try {
            if (empty()) {
                return;
            }
            file().spareOlderFile();
            finish(progress);
        } catch (const Error&) {
            return; // The first failure is the one to tell of.
        }
        throw Error(fmt::format("{}; its samples up to {} {} are in {}", failure.what(),
                                world.kind().stepName, grouped(lastStep_.value_or(0)),
                                file().path().string()));
    };
    try {
        append(world, progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& failure) {
        keepSamples(failure);
        throw;
    } catch (const std::bad_alloc&) {
        keepSamples(outOfMemory());
        throw;
    }
}

void TimeSeries::requireRoom(const OutputFile& growing, double bytes) const {
    growing.requireDiskSpace(bytes);
    if (rlimit most{}; !empty() && getrlimit(RLIMIT_FSIZE, &most) == 0 &&
                       bytesWrittenTo(growing) + bytes > static_cast<double>(most.rlim_cur)) {
        growing.fail(std::generic_category().message(EFBIG));
    }
}

void TimeSeries::requireRoomFor(double moreSamples, const OutputFile& growing) const {
    constexpr double bytesOfEnding = 32 << 10;
    if (!empty()) {
        requireRoom(growing, bytesWrittenTo(growing) / static_cast<double>(sampleCount_) * moreSamples +
                                 bytesOfEnding);
    }
}

std::unique_ptr<TimeSeries> openTimeSeries(const std::filesystem::path& path, const World& world,
                                           const Notes& notes, const std::optional<Position>& probe,
                                           const BigInt& steps, const Progress& progress) {
    requireWritable(path, world);
    switch (formatToSave(path, world.kind()).content) {
    case FileContent::Statistics:
        return openCsvSeries(path, world, probe);
    case FileContent::Fields:
        return openNetcdfSeries(path, world, notes, world.step() + steps, progress);
    default:
        throw SettingError(
            fmt::format("cannot record to {}: the name must end in .csv or .nc", path.string()));
    }
}

} // namespace cellarium::io
