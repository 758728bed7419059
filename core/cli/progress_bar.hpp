#pragma once

#include "base/progress.hpp"

#include <string>
#include <thread>

namespace cellarium::cli {

/// Shows a Progress on standard error for as long as it lives: only on a terminal, and only once the work
/// has lasted long enough to wonder about.
class ProgressBar {
public:
    ProgressBar(std::string label, Progress& progress);

private:
    void show(const std::stop_token& stop);

    std::string label_;
    Progress& progress_;

    std::jthread thread_; ///< Last, so that it stops first.
};

} // namespace cellarium::cli
