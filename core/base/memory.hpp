#pragma once

#include <cellarium/error.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace cellarium {

/// A memory budget, and the bytes that are in use under it. Worlds, their caches, the past, edits and exports
/// all draw on one account, in one of two ways:
///
/// - A Booking stands for memory whose size is known beforehand, such as a world's cells.
///   Bookings stay within the budget.
/// - A Counted allocator books what a container or a tree takes as it grows. It may overdraw the budget by an
///   eighth (at least 4 MB), so that a world which has filled the budget can still be saved.
///
/// Before it refuses with a BudgetError, the account empties the caches that are registered with it.
///
/// Copies are the same account, and any thread may call any member.
class MemoryAccount {
public:
    /// No budget and no books: for data that is known to be small.
    MemoryAccount() = default;
    explicit MemoryAccount(std::size_t budgetBytes);

    bool operator==(const MemoryAccount&) const = default;

    [[nodiscard]] std::size_t budget() const;
    /// A lower one empties the caches if it must. What is still too much stays, but cannot grow.
    void setBudget(std::size_t bytes) const;

    [[nodiscard]] std::size_t used() const;
    /// What is left of the budget, as long as the caches stay.
    [[nodiscard]] std::size_t available() const;
    /// The most that has been in use.
    [[nodiscard]] std::size_t peak() const;

    /// Empties caches until so many more bytes fit. False if they still do not.
    [[nodiscard]] bool makeRoom(double bytes) const;
    /// The same, but throws a BudgetError. `what` begins its message: "This desert".
    void requireRoom(double bytes, std::string_view what) const;
    /// For work that has run out of room. `what` begins the message.
    [[nodiscard]] BudgetError refusal(std::string_view what, double bytesOfWork, double moreBytes) const;

private:
    friend class Booking;
    friend class CacheRegistration;
    friend class CountedHeap;
    struct Books;

    std::shared_ptr<Books> books_;
};

/// What a user is told in place of a std::bad_alloc.
inline LimitError outOfMemory() {
    return LimitError("The system has not enough memory for that");
}

/// So many bytes of an account, for as long as it lives.
class Booking {
public:
    Booking() = default;
    explicit Booking(MemoryAccount account) : account_(std::move(account)) {}
    /// Throws a BudgetError, as resize() does.
    Booking(MemoryAccount account, double bytes, std::string_view what) : Booking(std::move(account)) {
        resize(bytes, what);
    }
    Booking(Booking&& other) noexcept { *this = std::move(other); }
    Booking& operator=(Booking&& other) noexcept;
    ~Booking() { record(0); }

    [[nodiscard]] const MemoryAccount& account() const { return account_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Call before taking the memory. Growing may throw a BudgetError, whose message `what` begins.
    void resize(double bytes, std::string_view what);
    /// The same, for bytes that the caller has already found room for.
    void record(std::size_t bytes) noexcept;

private:
    MemoryAccount account_;
    std::size_t bytes_ = 0;
};

/// While it lives, an account that is short of room calls `dropSome` until that returns false. The call may
/// come from any thread. It must neither take memory from the account nor end a registration.
class CacheRegistration {
public:
    CacheRegistration(MemoryAccount account, std::function<bool()> dropSome);
    ~CacheRegistration();
    CacheRegistration(const CacheRegistration&) = delete;
    CacheRegistration& operator=(const CacheRegistration&) = delete;

private:
    friend class MemoryAccount;

    MemoryAccount account_;
    std::function<bool()> dropSome_;
};

/// The part of Counted that does not depend on the type.
class CountedHeap {
public:
    /// About what the heap adds to each allocation.
    static constexpr std::size_t overhead = 16;

    bool operator==(const CountedHeap&) const = default;

protected:
    CountedHeap() = default;
    explicit CountedHeap(const MemoryAccount& account) : books_(account.books_.get()) {}

    [[nodiscard]] void* take(std::size_t bytes) const;
    void give(void* start, std::size_t bytes) const noexcept;

private:
    MemoryAccount::Books* books_ = nullptr;
};

/// An allocator that books its memory, and throws a BudgetError where there is no room. It is one plain
/// pointer, since every node of a tree holds one. So the account must exist while it allocates; freeing may
/// come later.
template <class T>
class Counted : public CountedHeap {
public:
    // NOLINTBEGIN(readability-identifier-naming, google-explicit-constructor): as containers ask.
    using value_type = T;
    using propagate_on_container_copy_assignment = std::true_type;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    Counted() = default;
    Counted(const MemoryAccount& account) : CountedHeap(account) {}
    template <class Other>
    Counted(const Counted<Other>& other) : CountedHeap(other) {}
    // NOLINTEND(readability-identifier-naming, google-explicit-constructor)

    // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
    [[nodiscard]] T* allocate(std::size_t count) const {
        static_assert(alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
        return static_cast<T*>(take(count * sizeof(T)));
    }
    void deallocate(T* start, std::size_t count) const noexcept {
        give(static_cast<void*>(start), count * sizeof(T));
    }
    // NOLINTEND(bugprone-sizeof-expression)
};

template <class T>
using CountedVector = std::vector<T, Counted<T>>;

} // namespace cellarium
