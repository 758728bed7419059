#pragma once

#include "life/hash/memo/square.hpp"
#include "life/hash/memo/zeroed.hpp"

#include <atomic>
#include <bit>
#include <span>

namespace cellarium::life::memo {

/// Remembers, for squares of one level, their centre after one number of generations.
///
/// The squares stand in the table themselves, so they need no numbers and a look-up reads one cache line.
/// Any threads may look up and add at once, without locks; growing needs them all to pause.
class FutureTable {
public:
    /// An entry's state: 0 while it is being written, then `begun` with the stamp of whoever is working the
    /// centre out, and at last `known` with the centre's Id.
    using State = std::uint32_t;
    static constexpr State begun = 1U << idBits;
    static constexpr State reused = 2U
                                    << idBits; ///< Joins `known` when the entry is looked up, until a sweep.
    static constexpr State known = 4U << idBits;
    static constexpr Id valueOf(State state) { return state & (begun - 1); }

    static constexpr int slots = 3;
    struct alignas(64) Bucket {
        std::array<Square, slots> squares;
        std::array<State, slots> states;
        /// A byte for each slot: 0 while it is free, then tagOf its square. Slots fill in order.
        std::uint32_t tags;

        [[nodiscard]] std::uint32_t readTags() {
            return std::atomic_ref(tags).load(std::memory_order_relaxed);
        }

        /// The slot's state if it holds the square, else 0.
        [[nodiscard]] State stateIn(unsigned slot, const Square& square) {
            const State state = std::atomic_ref(states[slot]).load(std::memory_order_acquire);
            const std::uint64_t difference =
                (std::atomic_ref(squares[slot].north).load(std::memory_order_relaxed) ^ square.north) |
                (std::atomic_ref(squares[slot].south).load(std::memory_order_relaxed) ^ square.south);
            return state & -static_cast<State>(difference == 0);
        }

        /// Nearly always the square's state if it stands in this bucket, else 0. It tries only the first slot
        /// with the right tag, or else the last, and so has no branches to mispredict.
        [[nodiscard]] State glance(const Square& square, std::uint32_t tag) {
            const std::uint32_t difference = readTags() ^ tag * 0x0101;
            const std::uint32_t equalBytes = (difference - 0x0101) & ~difference & 0x8080;
            const unsigned slot = static_cast<unsigned>(std::countr_zero(equalBytes | 0x800000)) / 8;
            const State state = stateIn(slot, square);
            State unmarked = 0;
            std::atomic_ref(*((state & (known | reused)) == known ? &states[slot] : &unmarked))
                .store(state | reused, std::memory_order_relaxed);
            return state;
        }
    };

    /// A look-up of one square of a batch.
    struct Query {
        std::uint32_t bucket; ///< Its home. It may have overflowed into a later one.
        std::uint16_t tag;
        std::uint16_t index; ///< In the batch.
    };

    struct Entry {
        State* state;
        bool isNew;
    };

    explicit FutureTable(std::size_t buckets = 8) : buckets_(buckets), room_(capacity()) {}
    FutureTable& operator=(FutureTable&& other) noexcept {
        buckets_ = std::move(other.buckets_);
        swept_ = other.swept_;
        room_ = other.room_.load();
        return *this;
    }

    /// The order of homes is kept as the table grows, so moving to a larger one streams through both.
    [[nodiscard]] Query queryFor(const Square& square, std::size_t index = 0) const {
        const std::uint64_t spread = (hashOf(square) >> 32) * buckets_.size();
        return {static_cast<std::uint32_t>(spread >> 32),
                static_cast<std::uint16_t>((spread >> 24 & 0xff) | 1), static_cast<std::uint16_t>(index)};
    }

    /// Sets the centres that are known at first glance, and returns the queries for the other squares.
    /// `queries` is room for one per square.
    [[gnu::noinline]] std::span<Query> glance(std::span<const Square> squares, Id* centres,
                                              Query* queries) const {
        Bucket* const buckets = &buckets_[0];
        Query* occupiedEnd = queries;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const Square square = squares[i];
            const Query query = queryFor(square, i);
            __builtin_prefetch(buckets + query.bucket);
            centres[i] = 0;
            *occupiedEnd = query;
            occupiedEnd += (square.north | square.south) != 0 ? 1 : 0;
        }
        Query* missingEnd = queries;
        for (const Query* query = queries; query != occupiedEnd; ++query) {
            const std::size_t index = query->index;
            const State state = buckets[query->bucket].glance(squares[index], query->tag);
            centres[index] = valueOf(state);
            *missingEnd = *query;
            missingEnd += state / known ^ 1;
        }
        for (const Query* query = queries; query != missingEnd; ++query) {
            Bucket* home = buckets + query->bucket;
            prefetchToWrite(home + (home->readTags() >> 16 & 1)); // The next one, if this is full.
        }
        return {queries, missingEnd};
    }

    /// Books room for so many new entries, or with a negative count gives it back. After a booking that
    /// fails, the table is full().
    bool book(std::ptrdiff_t count) { return room_.fetch_sub(count, std::memory_order_relaxed) >= count; }
    [[nodiscard]] bool full() const { return room_.load(std::memory_order_relaxed) < 0; }

    /// Finds the square's entry, or adds one in this state, in room that was booked. Two threads may, rarely
    /// and harmlessly, both add the same square.
    Entry enter(const Square& square, Query query, State initial, Sharing sharing) {
        for (std::size_t index = query.bucket;;) {
            Bucket& bucket = buckets_[index];
            std::uint32_t tags = bucket.readTags();
            const std::uint32_t difference = tags ^ query.tag * 0x010101;
            for (std::uint32_t equal = (difference - 0x010101) & ~difference & 0x808080; equal != 0;
                 equal &= equal - 1) {
                if (const int slot = std::countr_zero(equal) / 8; bucket.stateIn(slot, square) != 0) {
                    return {&bucket.states[slot], false};
                }
            }
            const int slot = std::countr_zero(~tags & 0x01010101) / 8;
            if (slot == slots) {
                index = index + 1 < buckets_.size() ? index + 1 : 0;
            } else if (exchange(bucket.tags, tags, tags | query.tag << 8 * slot, sharing)) {
                std::atomic_ref(bucket.squares[slot].north).store(square.north, std::memory_order_relaxed);
                std::atomic_ref(bucket.squares[slot].south).store(square.south, std::memory_order_relaxed);
                std::atomic_ref(bucket.states[slot]).store(initial, std::memory_order_release);
                return {&bucket.states[slot], true};
            }
        }
    }

    /// Forgets the entries of a range of buckets that were not reused, and returns how many are left.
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
    /// Whether the table is worth sweeping once before it grows. In most patterns few futures are needed a
    /// second time, and this halves the memory; those that were wrongly forgotten are soon worked out again.
    [[nodiscard]] bool needsSweep() const { return !swept_ && bytes() >= smallestSwept; }
    /// Call before sweeping. What is left has then to be booked.
    void beginSweep() {
        swept_ = true;
        room_ = capacity();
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
    static constexpr std::size_t smallestSwept = 2 << 20;

    [[nodiscard]] std::ptrdiff_t capacity() const {
        return static_cast<std::ptrdiff_t>(buckets_.size() * slots * 3 / 4);
    }

    Zeroed<Bucket> buckets_;
    bool swept_ = false;
    alignas(64) std::atomic<std::ptrdiff_t> room_;
};

} // namespace cellarium::life::memo
