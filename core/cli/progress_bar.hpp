#pragma once

#include "base/progress.hpp"

#include <mutex>
#include <string>
#include <thread>

namespace cellarium::cli {

/// Shows a Progress on standard error for as long as it lives: only on a terminal, and only once the work
/// has lasted long enough to wonder about.
class ProgressBar {
public:
    ProgressBar(std::string label, Progress& progress);

    /// For work done in parts: from now on, the Progress goes over this share of the bar.
    void beginPart(double from, double to);

private:
    void show(const std::stop_token& stop);

    std::string label_;
    Progress& progress_;
    std::mutex mutex_;
    double from_ = 0;
    double to_ = 1;
    std::jthread thread_; ///< Last, so that it stops first.
};

} // namespace cellarium::cli
