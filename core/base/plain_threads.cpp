#include "base/plain_threads.hpp"

#include <atomic>
#include <exception>
#include <numeric>

namespace cellarium {

PlainThreads::PlainThreads(int count) : freeNumbers_(count - 1) {
    std::iota(freeNumbers_.begin(), freeNumbers_.end(), 1);
}

int PlainThreads::numberOfThisThread() {
    const std::scoped_lock lock(mutex_);
    const auto found = numbers_.find(std::this_thread::get_id());
    return found == numbers_.end() ? 0 : found->second;
}

void PlainThreads::forEach(std::size_t size, FunctionRef<void(std::size_t, int)> job) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    const auto work = [&] {
        const int worker = numberOfThisThread();
        try {
            // Relaxed, so that taking an index orders nothing and hides no race.
            for (std::size_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < size;) {
                job(index, worker);
            }
        } catch (...) {
            next = size;
            const std::scoped_lock lock(mutex_);
            failure = std::current_exception();
        }
    };

    std::vector<std::thread> helpers;
    for (const std::scoped_lock lock(mutex_); helpers.size() + 1 < size && !freeNumbers_.empty();) {
        numbers_[helpers.emplace_back(work).get_id()] = freeNumbers_.back();
        freeNumbers_.pop_back();
    }
    work();
    for (std::thread& helper : helpers) {
        const std::thread::id id = helper.get_id();
        // The system may reuse the id once the thread is joined, so its number is looked up before that.
        const int number = [&] {
            const std::scoped_lock lock(mutex_);
            return numbers_.at(id);
        }();
        helper.join();
        const std::scoped_lock lock(mutex_);
        if (numbers_.at(id) == number) {
            numbers_.erase(id);
        }
        freeNumbers_.push_back(number);
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace cellarium
