#include "base/memory.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <limits>
#include <mutex>
#include <utility>

namespace cellarium {

/// The figures are relaxed atomics. Threads that ask at the same moment may together pass the budget by a
/// little, which is cheaper than a lock for every node.
struct MemoryAccount::Books {
    std::atomic<std::size_t> budget;
    std::atomic<std::size_t> booked = 0; ///< By Bookings.
    /// The bytes of Counted allocations, plus 1 while any MemoryAccount refers to these books. Whoever takes
    /// it to 0 deletes them, so that a tree may outlive the world that made it.
    std::atomic<std::size_t> heap = 1;
    std::atomic<std::size_t> heapPeak = 0; ///< Since the heap's free pages were last given back.
    std::atomic<std::size_t> peak = 0;
    std::mutex cachesMutex;
    std::vector<const CacheRegistration*> caches;

    [[nodiscard]] std::size_t used() const { return booked + heap - 1; }

    static void raise(std::atomic<std::size_t>& mark, std::size_t value) {
        if (value > mark.load(std::memory_order_relaxed)) {
            mark.store(value, std::memory_order_relaxed);
        }
    }

    bool makeRoom(double bytes, double limit) {
        const auto fits = [&] { return static_cast<double>(used()) + bytes <= limit; };
        if (!fits() && bytes <= limit) {
            const std::scoped_lock lock(cachesMutex);
            for (const CacheRegistration* cache : caches) {
                while (!fits() && cache->dropSome_()) {
                }
            }
        }
        return fits();
    }

    /// The heap keeps the pages of small blocks that have been freed, and only small blocks can use them
    /// again. So before much is taken in another way, they go back to the system.
    void trimHeap() {
        if (const std::size_t now = heap; heapPeak > now + std::max<std::size_t>(budget / 16, 1 << 20)) {
            heapPeak = now;
            platform::trimHeap();
        }
    }

    [[nodiscard]] BudgetError refusal(std::string_view what, double bytesOfWork, double moreBytes) const {
        const double total = static_cast<double>(used()) + moreBytes;
        const auto limit = static_cast<double>(budget);
        const std::string needed = byteSize(bytesOfWork);
        const std::string allowed = byteSize(limit);
        if (bytesOfWork > 0 && bytesOfWork <= limit && total - bytesOfWork > limit / 50) {
            return {fmt::format("{} needs {} beside the {} in use, more than the memory budget of {}", what,
                                needed, byteSize(total - bytesOfWork), allowed),
                    total, budget};
        }
        return {fmt::format("{} needs {}more than the memory budget of {}", what,
                            bytesOfWork <= limit || needed == allowed ? "" : needed + ", ", allowed),
                total, budget};
    }

    static void release(Books* books, std::size_t heapBytes) {
        if (books->heap.fetch_sub(heapBytes, std::memory_order_acq_rel) == heapBytes) {
            delete books;
        }
    }
};

MemoryAccount::MemoryAccount(std::size_t budgetBytes)
    : books_(new Books{budgetBytes}, [](Books* books) { Books::release(books, 1); }) {}

std::size_t MemoryAccount::budget() const {
    return books_ ? books_->budget.load() : std::numeric_limits<std::size_t>::max() / 2;
}

void MemoryAccount::setBudget(std::size_t bytes) const {
    books_->budget = bytes;
    books_->makeRoom(0, static_cast<double>(bytes));
}

std::size_t MemoryAccount::used() const {
    return books_ ? books_->used() : 0;
}

std::size_t MemoryAccount::available() const {
    const std::size_t limit = budget();
    return limit - std::min(used(), limit);
}

std::size_t MemoryAccount::peak() const {
    return books_ ? books_->peak.load() : 0;
}

bool MemoryAccount::makeRoom(double bytes) const {
    return !books_ || books_->makeRoom(bytes, static_cast<double>(budget()));
}

void MemoryAccount::requireRoom(double bytes, std::string_view what) const {
    if (!makeRoom(bytes)) {
        throw refusal(what, bytes, bytes);
    }
}

BudgetError MemoryAccount::refusal(std::string_view what, double bytesOfWork, double moreBytes) const {
    return books_->refusal(what, bytesOfWork, moreBytes);
}

Booking& Booking::operator=(Booking&& other) noexcept {
    record(0);
    account_ = other.account_;
    bytes_ = std::exchange(other.bytes_, 0);
    return *this;
}

void Booking::resize(double bytes, std::string_view what) {
    if (const double more = bytes - static_cast<double>(bytes_); more > 0 && !account_.makeRoom(more)) {
        throw account_.refusal(what, bytes, more);
    }
    record(static_cast<std::size_t>(bytes));
}

void Booking::record(std::size_t bytes) noexcept {
    const std::size_t before = std::exchange(bytes_, bytes);
    if (MemoryAccount::Books* books = account_.books_.get(); books != nullptr && bytes != before) {
        books->booked += bytes - before;
        MemoryAccount::Books::raise(books->peak, books->used());
        books->trimHeap();
    }
}

CacheRegistration::CacheRegistration(MemoryAccount account, std::function<bool()> dropSome)
    : account_(std::move(account)), dropSome_(std::move(dropSome)) {
    if (account_.books_) {
        const std::scoped_lock lock(account_.books_->cachesMutex);
        account_.books_->caches.push_back(this);
    }
}

CacheRegistration::~CacheRegistration() {
    if (account_.books_) {
        const std::scoped_lock lock(account_.books_->cachesMutex);
        std::erase(account_.books_->caches, this);
    }
}

void* CountedHeap::take(std::size_t bytes) const {
    if (books_ == nullptr) {
        return operator new(bytes);
    }
    constexpr std::size_t smallestOverdraft = 4 << 20;
    constexpr std::size_t largeBlock = 1 << 20;
    const std::size_t budget = books_->budget;
    const std::size_t size = bytes + overhead;
    if (books_->used() + size > budget) {
        const auto limit = static_cast<double>(budget + std::max(budget / 8, smallestOverdraft));
        if (!books_->makeRoom(static_cast<double>(size), limit)) {
            throw books_->refusal("This", 0, static_cast<double>(size));
        }
    }
    if (bytes >= largeBlock) {
        books_->trimHeap();
    }
    void* start = operator new(bytes);
    const std::size_t heap = books_->heap.fetch_add(size, std::memory_order_relaxed) + size;
    MemoryAccount::Books::raise(books_->heapPeak, heap);
    MemoryAccount::Books::raise(books_->peak, heap + books_->booked);
    return start;
}

void CountedHeap::give(void* start, std::size_t bytes) const noexcept {
    operator delete(start);
    if (books_ != nullptr) {
        MemoryAccount::Books::release(books_, bytes + overhead);
    }
}

} // namespace cellarium
