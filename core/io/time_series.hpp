#pragma once

#include "io/output_file.hpp"
#include "world/notes.hpp"
#include "world/world.hpp"

#include <filesystem>

namespace cellarium::io {

/// A file that records a world as it runs: its statistics (.csv), all its fields (.nc) or a film (film.hpp).
///
/// Samples stream to a temporary file, which takes the real name in finish(). A series that is destroyed
/// unfinished leaves nothing behind. Every member throws an Error that names the file and the cause.
class TimeSeries {
public:
    virtual ~TimeSeries() = default;

    /// Before the first sample. Keeps what a file of this name holds of the steps before the world's: the
    /// series goes on from it if it can, and otherwise moves it aside, with a warning.
    Warnings keepEarlierSamples(const World& world);
    /// Puts the samples so far under the real name, where a kill leaves them. A film cannot, and does
    /// nothing. The series goes on after an Error.
    virtual void checkpoint(const World& /*world*/) {}
    /// Adds the world's present state. A step that is not later than the last one recorded is skipped.
    /// A world that no longer fits the file, such as a resized one in NetCDF, is an Error; after that, or
    /// after Cancelled, finish() still keeps the earlier samples.
    void append(const World& world, Progress& progress);
    /// The same within a run. On an Error it finishes the file with the earlier samples, if it can, and the
    /// Error says where they are. They never replace a file. The series is of no more use then.
    void record(const World& world, Progress& progress);
    /// Whether no sample has been added.
    [[nodiscard]] bool empty() const { return !lastStep_; }
    /// Returns warnings. After Cancelled, there is no file.
    virtual Warnings finish(Progress& progress) = 0;

protected:
    /// For a format that cannot be read without its ending, and so has to stop before the disk is full.
    /// Throws an Error unless the file can grow by so many bytes.
    void requireRoom(const OutputFile& growing, double bytes) const;
    /// The same by so many samples, of the mean size of those that it holds.
    void requireRoomFor(double moreSamples, const OutputFile& growing) const;
    [[nodiscard]] std::int64_t samples() const { return sampleCount_; }
    [[nodiscard]] const std::optional<BigInt>& lastStep() const { return lastStep_; }

private:
    virtual void write(const World& world, Progress& progress) = 0;
    /// Takes over the samples before the world's step from the file that is there. False if that may leave
    /// some.
    virtual bool takeOverEarlierSamples(const World& /*world*/) { return false; }
    /// The one that finish() commits.
    [[nodiscard]] virtual OutputFile& file() = 0;

    std::optional<BigInt> lastStep_;
    std::int64_t sampleCount_ = 0;
};

/// An empty series of statistics or fields for this world, by the name's ending. Statistics also get
/// the readings of the probed cell. `steps` is the most that it will record.
std::unique_ptr<TimeSeries> openTimeSeries(const std::filesystem::path& path, const World& world,
                                           const Notes& notes, const std::optional<Position>& probe = {},
                                           const BigInt& steps = 0, const Progress& progress = {});

} // namespace cellarium::io
