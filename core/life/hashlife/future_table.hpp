#pragma once

#include "base/assert.hpp"
#include "life/hashlife/square.hpp"
#include "life/hashlife/zeroed.hpp"

#include <atomic>
#include <bit>
#include <span>

namespace cellarium::life::memo {

/// Remembers, for squares of one level, their centre after one number of generations.
///
/// It is a hash table whose buckets are one cache line each. The squares stand in it themselves, so those
/// that are only ever advanced need no numbers, and most look-ups read one line.
///
/// Any threads may look up and add at once, without locks; growing and sweeping need them all to pause.
/// - A thread claims a slot by a compare-and-exchange on the bucket's tags, writes the square, and then
///   stores a state other than 0. Readers load the state first, and ignore the square while that is 0. The
///   store releases and the load acquires, so the square itself and the tags can be relaxed.
/// - A thread that meets a slot in state 0 passes it by, and may add the same square again. That wastes a
///   slot and some work, but both entries get the same centre.
/// - Every store of a `known` state releases, so whoever reads a centre's number also sees the contents that
///   it stands for, down to the leaves.
/// - Several threads may store a `known` state in one entry. They store the same number, since a SquareTable
///   has only one for each content. At worst a `reused` mark is lost, and the future is forgotten too soon.
/// - Room is booked before it is used, so a search for a free slot always ends. The counter guards no other
///   data, and is relaxed.
class FutureTable {
public:
    /// An entry's state: 0 while it is being written, then `begun` (perhaps with a stamp) while its centre is
    /// worked out, and at last `known` with the centre's Id. A look-up adds `reused`, until the next sweep.
    using State = std::uint32_t;
    static constexpr State begun = 1U << idBits;
    static constexpr State reused = 2U << idBits;
    static constexpr State known = 4U << idBits;
    static constexpr Id valueOf(State state) { return state & (begun - 1); }

    static constexpr int slots = 3; ///< As many as fit in a cache line.
    struct alignas(64) Bucket {
        std::array<Square, slots> squares;
        std::array<State, slots> states;
        /// A byte for each slot: 0 while it is free, then its query's tag. Slots fill in order.
        std::uint32_t tags;

        [[nodiscard]] std::uint32_t readTags() {
            return std::atomic_ref(tags).load(std::memory_order_relaxed);
        }

        /// The slot's state if it holds the square, else 0.
        [[nodiscard]] State stateIn(std::size_t slot, const Square& square) {
            const State state = std::atomic_ref(states[slot]).load(std::memory_order_acquire);
            const std::uint64_t difference =
                (std::atomic_ref(squares[slot].north).load(std::memory_order_relaxed) ^ square.north) |
                (std::atomic_ref(squares[slot].south).load(std::memory_order_relaxed) ^ square.south);
            return state & -static_cast<State>(difference == 0);
        }

        /// The first slot with this tag, or else the last slot. It has no branches to mispredict: subtracting
        /// 1 from each byte sets the top bit of one that was zero.
        [[nodiscard]] std::size_t likeliestSlot(std::uint32_t tag) {
            const std::uint32_t difference = readTags() ^ tag * 0x0101;
            const std::uint32_t equalBytes = (difference - 0x0101) & ~difference & 0x8080;
            return static_cast<unsigned>(std::countr_zero(equalBytes | 0x800000)) / 8;
        }
    };

    static_assert(sizeof(Bucket) == 64);

    /// A look-up of one square of a batch.
    struct Query {
        static constexpr std::size_t largestBatch = 1 << 16;

        std::uint64_t bits;

        /// The square's *home*: the bucket where a search starts. If that was full, the entry is in a later
        /// one.
        [[nodiscard]] std::size_t bucket() const { return bits >> 32; }
        /// Seven more bits of the hash, and a 1 so that it is never 0.
        [[nodiscard]] std::uint32_t tag() const { return static_cast<std::uint32_t>(bits) >> 24; }
        /// In the batch.
        [[nodiscard]] std::size_t index() const { return bits % largestBatch; }
    };

    struct Entry {
        State* state;
        bool isNew;
    };

    explicit FutureTable(std::size_t buckets = 8) : buckets_(buckets), room_(capacity()) {}
    FutureTable& operator=(FutureTable&& other) noexcept {
        buckets_ = std::move(other.buckets_);
        sweeps_ = other.sweeps_;
        squaresAtSweep_ = other.squaresAtSweep_;
        marksReuse_ = other.marksReuse_;
        room_ = other.room_.load();
        return *this;
    }

    /// The order of homes is kept as the table grows, so moving to a larger one streams through both.
    [[nodiscard]] Query queryFor(const Square& square, std::size_t index = 0) const {
        return queryAmong(buckets_.size(), square, index);
    }

    /// Sets the centres that are known in their home buckets, and returns the queries for the other squares,
    /// which enter() may still find. `queries` is room for one per square.
    std::span<Query> lookUpHomes(std::span<const Square> squares, Id* centres, Query* queries) const {
        const std::span occupied = fetchHomes(squares, centres, queries);
        const std::span missing = marksReuse_ ? readHomes<true>(squares.data(), centres, occupied)
                                              : readHomes<false>(squares.data(), centres, occupied);
        for (const Query query : missing) {
            Bucket* home = &buckets_[query.bucket()];
            // Adding the square will write to its home bucket or, if that is full, to one of the next.
            const std::size_t isFull = home->readTags() >> 16 & 1;
            prefetchToWrite(home + isFull);
            __builtin_prefetch(home + 2 * isFull);
        }
        return missing;
    }

    /// Books room for so many new entries, or with a negative count gives it back. After a booking that
    /// fails, the table is full().
    bool book(std::ptrdiff_t count) { return room_.fetch_sub(count, std::memory_order_relaxed) >= count; }
    [[nodiscard]] bool full() const { return room_.load(std::memory_order_relaxed) < 0; }

    /// Finds the square's entry, or adds one in this state, in room that was booked.
    Entry enter(const Square& square, Query query, State initial, Sharing sharing) {
        for (std::size_t index = query.bucket();;) {
            Bucket& bucket = buckets_[index];
            std::uint32_t tags = bucket.readTags();
            const std::uint32_t difference = tags ^ query.tag() * 0x010101;
            for (std::uint32_t equal = (difference - 0x010101) & ~difference & 0x808080; equal != 0;
                 equal &= equal - 1) {
                if (const int slot = std::countr_zero(equal) / 8; bucket.stateIn(slot, square) != 0) {
                    return {&bucket.states[slot], false};
                }
            }
            const int slot = std::countr_zero(~tags & 0x01010101) / 8;
            if (slot == slots) {
                index = index + 1 < buckets_.size() ? index + 1 : 0;
            } else if (exchange(bucket.tags, tags, tags | query.tag() << 8 * slot, sharing)) {
                std::atomic_ref(bucket.squares[slot].north).store(square.north, std::memory_order_relaxed);
                std::atomic_ref(bucket.squares[slot].south).store(square.south, std::memory_order_relaxed);
                std::atomic_ref(bucket.states[slot]).store(initial, std::memory_order_release);
                return {&bucket.states[slot], true};
            }
        }
    }

    /// Forgets the entries of a range of buckets that were not reused, and returns how many are left. One
    /// that had overflowed may no longer be found, and is then worked out again.
    std::ptrdiff_t sweep(std::size_t first, std::size_t last) {
        std::ptrdiff_t left = 0;
        for (std::size_t index = first; index < last; ++index) {
            Bucket& bucket = buckets_[index];
            const Bucket old = bucket;
            bucket.tags = 0;
            int count = 0;
            for (int slot = 0; slot < slots; ++slot) {
                const State keep = old.states[slot] / reused % 2;
                bucket.squares[count] = old.squares[slot];
                bucket.states[slot] = 0;
                bucket.states[count] = (old.states[slot] - reused) * keep;
                bucket.tags |= (old.tags >> 8 * slot & 0xff) * keep << 8 * count;
                count += static_cast<int>(keep);
            }
            left += count;
        }
        return left;
    }

    /// Whether the table is worth sweeping before it grows, now that its level has so many squares. In most
    /// patterns few futures are needed a second time, and one sweep halves the memory; those that were
    /// wrongly forgotten are soon worked out again.
    ///
    /// Where hardly any were reused, more sweeps keep the table small enough for the processor's cache. But a
    /// long cycle looks the same, until the table can hold all of it. Working a cycle out again makes no new
    /// squares, so then the table grows.
    [[nodiscard]] bool needsSweep(Id squares) const {
        return marksReuse_ && (sweeps_ == 0 || squares - squaresAtSweep_ >= capacity() / 16);
    }
    /// Call when every bucket has been swept. `cannotGrow` says that more sweeps will follow in any case.
    void endSweep(std::ptrdiff_t left, Id squares, bool cannotGrow) {
        constexpr int mostSweeps = 16; // At one size. It bounds the work that a wrong guess can cost.
        CELLARIUM_ASSERT(left <= capacity());
        squaresAtSweep_ = squares;
        sweeps_ = std::min(sweeps_ + 1, mostSweeps);
        marksReuse_ = cannotGrow || (sweeps_ < mostSweeps && left < capacity() / 12);
        room_ = capacity() - left;
    }

    [[nodiscard]] const Pages& pages() const { return buckets_.pages(); }
    [[nodiscard]] std::size_t bucketCount() const { return buckets_.size(); }
    [[nodiscard]] std::size_t bytes() const { return buckets_.bytes(); }

    /// Calls visit(square, centre) for what is known in a range of buckets.
    template <class Visit>
    void forEachKnown(std::size_t first, std::size_t last, Visit visit) const {
        for (std::size_t index = first; index < last; ++index) {
            for (int slot = 0; slot < slots; ++slot) {
                if (const State state = buckets_[index].states[slot]; (state & known) != 0) {
                    visit(buckets_[index].squares[slot], valueOf(state));
                }
            }
        }
    }

private:
    /// In bytes. Sweeping a smaller table would save too little to pay for the marks and the lost futures.
    static constexpr std::size_t smallestSwept = 2 << 20;

    static Query queryAmong(std::size_t buckets, const Square& square, std::size_t index) {
        return {((hashOf(square) >> 32) * buckets & ~0xffffffULL) | 1 << 24 | index};
    }

    /// Returns the queries for the squares that are not empty.
    std::span<Query> fetchHomes(std::span<const Square> squares, Id* centres, Query* queries) const {
        Bucket* const buckets = &buckets_[0];
        const std::size_t size = buckets_.size();
        std::size_t count = 0;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            Square square = squares[i];
            Query query = queryAmong(size, square, i);
            __builtin_prefetch(buckets + query.bucket());
            centres[i] = 0;
            queries[count] = query;
            count += (square.north | square.south) != 0 ? 1 : 0;
        }
        return {queries, count};
    }

    /// Returns the queries that are still open.
    template <bool marksReuse>
    std::span<Query> readHomes(const Square* squares, Id* centres, std::span<Query> queries) const {
        Bucket* const buckets = &buckets_[0];
        std::size_t count = 0;
        for (Query query : queries) {
            Bucket& home = buckets[query.bucket()];
            const std::size_t slot = home.likeliestSlot(query.tag());
            const State state = home.stateIn(slot, squares[query.index()]);
            if constexpr (marksReuse) {
                // Only the first time, since a needless write would take the cache line from other cores.
                // Other times it goes to a dummy, which saves a branch.
                State elsewhere = 0;
                State& target = (state & (known | reused)) == known ? home.states[slot] : elsewhere;
                std::atomic_ref(target).store(state | reused, std::memory_order_release);
            }
            centres[query.index()] = valueOf(state);
            queries[count] = query;
            count += state / known ^ 1;
        }
        return queries.first(count);
    }

    /// Three quarters of the slots. A fuller table saves memory, but more entries lie outside their homes.
    [[nodiscard]] std::ptrdiff_t capacity() const {
        return static_cast<std::ptrdiff_t>(buckets_.size() * slots * 3 / 4);
    }

    Zeroed<Bucket> buckets_;
    int sweeps_ = 0;
    Id squaresAtSweep_ = 0;
    bool marksReuse_ = bytes() >= smallestSwept;
    alignas(64) std::atomic<std::ptrdiff_t> room_;
};

} // namespace cellarium::life::memo
