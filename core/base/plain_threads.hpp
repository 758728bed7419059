#pragma once

#include "base/function_ref.hpp"

#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace cellarium {

/// Workers::forEach on threads that are started for each call. It is slow, but all that orders its threads is
/// what ThreadSanitizer can see.
class PlainThreads {
public:
    explicit PlainThreads(int count);

    void forEach(std::size_t size, FunctionRef<void(std::size_t index, int worker)> job);

private:
    /// 0 for a thread that this class has not started.
    int numberOfThisThread();

    std::mutex mutex_;
    std::vector<int> freeNumbers_;
    std::map<std::thread::id, int> numbers_;
};

} // namespace cellarium
