#include "io/ffmpeg.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cellarium::io {
namespace {

/// How long it waits for ffmpeg between two looks at a Progress.
constexpr int waitMilliseconds = 5;

/// Returns 0, or the error's number.
int spawnInOwnSession(std::vector<std::string> command, int input, int output, pid_t& process) {
    std::vector<char*> words(command.size() + 1, nullptr);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error =
        posix_spawnp(&process, words.front(), &streams, &attributes, words.data(), platform::environment());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return error;
}

} // namespace

Ffmpeg::Descriptor::~Descriptor() {
    if (number >= 0) {
        close(number);
    }
}

Ffmpeg::Ffmpeg(const OutputFile& file, std::vector<std::string> arguments) : file_(file) {
    // Without -xerror, a disk that fills up at the very end does not count as a failure.
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"});

    messages_.number = platform::openAnonymousFile();
    const auto ends = messages_.number < 0 ? std::nullopt : platform::openSocketPair();
    if (!ends) {
        file.fail(std::generic_category().message(errno));
    }
    input_.number = ends->front();
    const int error = spawnInOwnSession(std::move(arguments), ends->back(), messages_.number, process_);
    close(ends->back());
    if (error == ENOENT) {
        file.fail("films need the ffmpeg program, which is not on the PATH; install the package ffmpeg");
    }
    if (error != 0) {
        file.fail("ffmpeg cannot be started: " + std::generic_category().message(error));
    }
}

Ffmpeg::~Ffmpeg() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        collectExit(0);
    }
}

void Ffmpeg::write(std::span<const std::byte>& bytes, const Progress& progress) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno == EAGAIN) {
            progress.throwIfCancelled();
            pollfd room{input_.number, POLLOUT};
            poll(&room, 1, waitMilliseconds);
        } else if (errno != EINTR) {
            finish(progress);
            status_ = W_EXITCODE(EXIT_FAILURE, 0); // It claims success, but has not taken all of its input.
            finish(progress);
        }
    }
}

void Ffmpeg::finish(const Progress& progress) {
    shutdown(input_.number, SHUT_WR);
    while (process_ != 0 && !collectExit(WNOHANG)) {
        progress.throwIfCancelled();
        poll(nullptr, 0, waitMilliseconds);
    }
    if (WIFSIGNALED(status_)) {
        file_.fail(fmt::format("ffmpeg was ended by a signal: {}", strsignal(WTERMSIG(status_))));
    }
    if (WEXITSTATUS(status_) != 0) {
        file_.fail("ffmpeg failed: " + complaint());
    }
}

bool Ffmpeg::collectExit(int options) {
    pid_t ended = 0;
    while ((ended = waitpid(process_, &status_, options)) < 0 && errno == EINTR) {
    }
    process_ = ended == 0 ? process_ : 0;
    return process_ == 0;
}

/// The first line gives the cause, and any others its consequences.
std::string Ffmpeg::complaint() const {
    std::string text(1024, '\0');
    text.resize(
        static_cast<std::size_t>(std::max<ssize_t>(0, pread(messages_.number, text.data(), text.size(), 0))));
    const std::string_view lines = trimmed(text);
    return lines.empty() ? "it gave no reason" : std::string(lines.substr(0, lines.find('\n')));
}

} // namespace cellarium::io
