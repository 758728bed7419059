#include "base/workers.hpp"

#include <cellarium/error.hpp>

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <optional>

namespace cellarium {

struct Workers::Arena {
    explicit Arena(int count) : threads(count) {
        if (count > hardwareCount()) {
            oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> oversubscription; ///< Without it oneTBB stops at one thread a core.
    tbb::task_arena threads;
};

int Workers::hardwareCount() {
    return tbb::info::default_concurrency();
}

Workers::Workers(int count) : count_(count) {
    if (count < 1 || count > maximumCount) {
        throw SettingError(fmt::format("threads must be from 1 to {}, not {}", maximumCount, count));
    }
    if (count > 1) {
        arena_ = std::make_shared<Arena>(count);
    }
}

void Workers::forEach(std::size_t size, FunctionRef<void(std::size_t, int)> job) const {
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
