#pragma once

#include "base/progress.hpp"

namespace cellarium::cli {

/// While one lives, Ctrl+C and SIGTERM cancel the Progress, so that temporary files are cleared away. The
/// signal ends the program when this is destroyed. Only one may live at a time.
class Interruption {
public:
    explicit Interruption(Progress& progress);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
};

} // namespace cellarium::cli
