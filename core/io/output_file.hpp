#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

namespace cellarium::io {

/// A file that appears whole or not at all. Writing goes to a temporary file in the same folder, which
/// commit() flushes to the disk and renames. Without commit(), a file that was there stays as it was.
///
/// A file that is replaced keeps its owner, group and permissions. Where a rename could not keep them, as for
/// another user's file, the finished content is copied into it instead.
class OutputFile {
public:
    /// Throws an Error if the path cannot be written, so making one is also the way to check ahead.
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    [[nodiscard]] std::ostream& stream() { return stream_; }
    /// For a library that opens files itself, in place of stream().
    [[nodiscard]] const std::filesystem::path& temporaryPath() const { return temporary_; }

    /// Throws an Error if any write to stream() has failed.
    void check() const;
    /// If the finished file cannot take its place, it stays beside it, and the Error names it.
    void commit();
    /// Gives the real name to what has been written so far, while the writing goes on.
    void publish();
    /// The same for a copy of the stream so far, followed by `ending`. Later calls write only what is new,
    /// unless someone else has changed the copy.
    void publishCopy(std::string_view ending);
    /// Waits until the temporary file is on the disk.
    void sync() const;
    /// Moves the file that is there to a free name like "run.earlier.csv", which it returns.
    std::filesystem::path setOlderAside();
    /// For content that is cut short: commit() then leaves an older file whole, and takes a name beside it.
    void spareOlderFile() { sparesOlder_ = true; }
    /// For messages. After commit(), it says where the content is.
    [[nodiscard]] const std::filesystem::path& path() const { return shown_; }
    /// Leaves the file that is there alone, and returns the free name that this one gets, like "run.new.csv".
    std::filesystem::path commitBeside();

    /// Throws an Error unless the disk has room for so many bytes.
    void requireDiskSpace(double bytes) const;
    /// For a table whose stream() has failed. Keeps the whole lines that reached the disk, if there are any
    /// after the heading, and throws the Error, which says where they are. They never replace a file.
    [[noreturn]] void failKeepingLines();

    /// Throws the Error "cannot write PATH: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    void finishWriting();
    [[noreturn]] void failWithErrno() const;
    /// Keeps the temporary file for good, under a free name like "run.LABEL.csv" if it can, and returns its
    /// path.
    std::filesystem::path keepAs(std::string_view label);
    /// Gives a file such a name, and returns its path, which is the old one if that fails.
    [[nodiscard]] std::filesystem::path renamedAs(const std::filesystem::path& file,
                                                  std::string_view label) const;

    std::filesystem::path shown_;          ///< As the user gave it.
    std::filesystem::path target_;         ///< With symbolic links followed.
    std::optional<std::string> copyStamp_; ///< Of the target, as publishCopy() left it.
    std::streamoff copiedBytes_ = 0;       ///< What it then had of the stream.
    std::filesystem::path temporary_;
    std::ofstream stream_;
    bool copiesInPlace_ = false;
    bool sparesOlder_ = false;
};

/// A text that differs whenever the file has been written since; empty if there is no file.
std::string stampOf(const std::filesystem::path& path);

} // namespace cellarium::io
