#pragma once

#include "base/function_ref.hpp"
#include "base/progress.hpp"
#include "runner/clock.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace cellarium::runner {

/// Cuts long stepping into slices of time, between which frames are made and commands are heard.
///
/// It cuts by cancelling, not by asking for fewer steps, because HashLife is fast only when it is asked for
/// many at once. A slice that ends without a whole step earns the next one twice the time.
class Slicer {
public:
    Slicer();
    ~Slicer();

    /// Prepares a slice of about this length. From here on, endSoon() and endNow() reach it.
    void open(Seconds length);
    /// Runs it. `work` says whether it got anywhere.
    void run(FunctionRef<bool(Progress&)> work);

    // Any thread may call these.
    void endSoon();
    void endNow();
    /// What the open slice reports; 0 if there is none.
    [[nodiscard]] double fraction() const;

private:
    void watch();
    void close(bool gotAnywhere);

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Progress> progress_; ///< Set while a slice is open.
    Instant opened_;
    Instant deadline_;
    Seconds length_{};
    Seconds earned_{};
    bool stopping_ = false;
    std::thread watchdog_;
};

} // namespace cellarium::runner
