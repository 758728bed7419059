#include "cli/progress_bar.hpp"

#include <algorithm>
#include <condition_variable>
#include <fmt/format.h>
#include <mutex>
#include <unistd.h>

namespace cellarium::cli {

ProgressBar::ProgressBar(std::string label, Progress& progress)
    : label_(std::move(label)), progress_(progress) {
    progress_.report(0);
    if (isatty(STDERR_FILENO) != 0) {
        thread_ = std::jthread([this](const std::stop_token& stop) { show(stop); });
    }
}

void ProgressBar::show(const std::stop_token& stop) {
    constexpr int barWidth = 40;
    std::condition_variable_any wake;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::string line;
    while (
        !wake.wait_for(lock, stop, std::chrono::milliseconds(250), [&] { return stop.stop_requested(); })) {
        const double done = progress_.fraction();
        if (done > 0) { // Until then, the program may be waiting for the user to type its input.
            const std::string bar(static_cast<std::size_t>(std::min(done, 1.0) * barWidth), '#');
            line = fmt::format("\r{} [{:<{}}] {:3.0f}%", label_, bar, barWidth, 100 * done);
            std::fputs(line.c_str(), stderr);
        }
    }
    if (!line.empty()) {
        std::fputs(fmt::format("\r{:{}}\r", "", line.size()).c_str(), stderr);
    }
}

} // namespace cellarium::cli
