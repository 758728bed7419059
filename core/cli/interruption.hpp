#pragma once

#include "base/progress.hpp"

/// Ctrl+C, SIGTERM and a closed terminal, for a run that has something to lose.
namespace cellarium::cli {

/// From now on those signals only cancel what is watched, and end the program in endByHeldSignal(). A closed
/// pipe no longer ends it either, since Ctrl+C also ends the `tee` that a warning is written to.
void holdSignals();
[[nodiscard]] bool interrupted();
/// Tells the user, once, why the program goes on after a signal, and how to stop it. A handler may call it.
void explainWaiting();
/// Ends the program as the first signal would have, if one came.
void endByHeldSignal();

/// While one lives, signals cancel the Progress. Only one may live at a time.
class Interruption {
public:
    /// A signal counts as the second only a second or more after the first, because `timeout` and
    /// impatient fingers send two at once.
    enum class At { FirstSignal = 1, SecondSignal = 2 };

    /// Signals that came earlier count too.
    Interruption(Progress& progress, At when);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
};

} // namespace cellarium::cli
