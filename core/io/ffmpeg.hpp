#pragma once

#include "base/progress.hpp"
#include "io/output_file.hpp"

#include <span>
#include <sys/types.h>
#include <vector>

namespace cellarium::io {

/// One run of the ffmpeg program, found on the PATH and started without a shell.
///
/// It runs in a session of its own. Ctrl+C, which a terminal sends to a whole process group, therefore
/// reaches only this program, which can then end the film in good order. Failures are Errors of the file
/// being made, with ffmpeg's own reason.
class Ffmpeg {
public:
    /// The file must outlive it.
    Ffmpeg(const OutputFile& file, std::vector<std::string> arguments);
    /// Kills a run that is not finished.
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    /// An argument that names this file, whatever characters the path has.
    static std::string argumentFor(const std::filesystem::path& path) { return "file:" + path.string(); }

    /// To its standard input, taking from the front of `bytes`. After Cancelled, they are those that are
    /// left.
    void write(std::span<const std::byte>& bytes, const Progress& progress);
    /// Ends the input and waits. If the run has failed, each call throws. Throws Cancelled.
    void finish(const Progress& progress);

private:
    struct Descriptor {
        int number = -1;

        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
    };

    /// False if it is still running. `options` are those of waitpid.
    bool collectExit(int options);
    [[nodiscard]] std::string complaint() const;

    const OutputFile& file_;
    Descriptor input_;    ///< A socket: unlike a pipe, it can be written without the risk of SIGPIPE.
    Descriptor messages_; ///< A file in memory, which never makes ffmpeg wait for a reader.
    pid_t process_ = 0;   ///< 0 once it has ended.
    int status_ = 0;      ///< From waitpid.
};

} // namespace cellarium::io
