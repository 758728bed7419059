#pragma once

#include "base/function_ref.hpp"

#include <cstddef>
#include <memory>

namespace cellarium {

/// The one home of parallelism: a fixed number of oneTBB threads. Copies share the threads.
///
/// With a count of 1, work runs in order on the caller's thread and oneTBB is never entered.
/// Calls may nest. An exception from a job reaches the caller once the other jobs have stopped.
class Workers {
public:
    static constexpr int maximumCount = 1024;

    /// The cores that this process may use, within its cgroup's quota.
    static int hardwareCount();

    /// ThreadSanitizer reports false races inside oneTBB, so a build for it runs on plain threads.
    enum class Threads { Tbb, Plain };
    static Threads usualThreads();

    /// Where the system's limits leave room for fewer threads than `wanted`, it goes on with those.
    explicit Workers(int wanted = hardwareCount(), Threads threads = usualThreads());

    [[nodiscard]] int count() const { return count_; }

    /// Calls job(index, worker) for each index below `size`, and waits. `worker` is below count(), and no
    /// two threads hold the same one at once, so it can pick scratch memory (in jobs that do not nest).
    void forEach(std::size_t size, FunctionRef<void(std::size_t index, int worker)> job) const;

private:
    struct Arena;
    int count_ = 1;
    std::shared_ptr<Arena> arena_; ///< At most one of the two is set.
    std::shared_ptr<class PlainThreads> plain_;
};

} // namespace cellarium
