#pragma once

#include <filesystem>
#include <fstream>

namespace cellarium::io {

/// A file that appears whole or not at all. Writing goes to a temporary file in the same folder, which
/// commit() flushes to the disk and renames. Without commit(), a file that was there stays as it was.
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
    void commit();

    /// Throws the Error "cannot write PATH: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[noreturn]] void failWithErrno() const;

    std::filesystem::path shown_;  ///< As the user gave it.
    std::filesystem::path target_; ///< With symbolic links followed.
    std::filesystem::path temporary_;
    std::ofstream stream_;
};

} // namespace cellarium::io
