#include "base/workers.hpp"

#include "base/plain_threads.hpp"
#include "base/system_limits.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <fmt/format.h>
#include <mutex>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <optional>
#include <thread>
#include <vector>

namespace cellarium {

namespace {

/// How many of these threads, the caller's included, the system allows. oneTBB ends the program when it
/// cannot start one, so this is found out beforehand.
int obtainableThreads(int wanted) {
    // A thread reserves its stack and a heap of its own. Together they may take a quarter of the limit.
    constexpr std::size_t addressSpacePerThread = std::size_t{72} << 20;
    if (const auto limit = addressSpaceLimit()) {
        wanted = static_cast<int>(std::min<std::size_t>(wanted, 1 + *limit / 4 / addressSpacePerThread));
    }
    // Limits on the number of threads are shared with other processes, and show only by trying.
    std::mutex allStarted;
    std::vector<std::jthread> trials;
    const std::scoped_lock starting(allStarted);
    try {
        while (std::ssize(trials) + 1 < wanted) {
            trials.emplace_back([&] { const std::scoped_lock wait(allStarted); });
        }
    } catch (const std::system_error&) {
        return 1 + static_cast<int>(trials.size()) / 2; // The others are for timers and for ffmpeg.
    }
    return wanted;
}

} // namespace

struct Workers::Arena {
    explicit Arena(int count) : threads(count) {
        if (count > tbb::info::default_concurrency()) {
            oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> oversubscription; ///< Without it oneTBB stops at one thread a core.
    tbb::task_arena threads;
};

int Workers::hardwareCount() {
    return std::min(
        {tbb::info::default_concurrency(), readCgroupLimits().cores.value_or(maximumCount), maximumCount});
}

Workers::Threads Workers::usualThreads() {
#ifdef CELLARIUM_PLAIN_THREADS
    return Threads::Plain;
#else
    return Threads::Tbb;
#endif
}

Workers::Workers(int wanted, Threads threads) {
    if (wanted < 1 || wanted > maximumCount) {
        throw SettingError(fmt::format("threads must be from 1 to {}, not {}", maximumCount, wanted));
    }
    count_ = wanted == 1 ? 1 : obtainableThreads(wanted); // Asking the system takes a millisecond.
    if (count_ > 1 && threads == Threads::Tbb) {
        arena_ = std::make_shared<Arena>(count_);
    } else if (count_ > 1) {
        plain_ = std::make_shared<PlainThreads>(count_);
    }
}

void Workers::forEach(std::size_t size, FunctionRef<void(std::size_t, int)> job) const {
    if (plain_) {
        plain_->forEach(size, job);
        return;
    }
    if (!arena_) {
        for (std::size_t index = 0; index < size; ++index) {
            job(index, 0);
        }
        return;
    }
    arena_->threads.execute([&] {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, size), [&](const auto& range) {
            const int worker = tbb::this_task_arena::current_thread_index();
            for (std::size_t index = range.begin(); index != range.end(); ++index) {
                job(index, worker);
            }
        });
    });
}

} // namespace cellarium
