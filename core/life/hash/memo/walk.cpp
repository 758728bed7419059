#include "life/hash/memo/walk.hpp"

#include <span>

namespace cellarium::life::memo {
namespace {
using State = FutureTable::State;

/// Squares of one level are worked out so many at a time.
constexpr std::size_t batchSize = 64;

/// The eastern half of one pair of quarters with the western half of the next.
constexpr std::uint64_t between(std::uint64_t west, std::uint64_t east) {
    return west >> 32 | east << 32;
}

/// Memory for the calls that are under way. It stays where it is, unlike a vector's, and off the thread's
/// stack, which thousands of levels have to share.
class ScratchStack {
public:
    /// Gives back, at the end of a scope, what was taken within it.
    class Frame {
    public:
        explicit Frame(ScratchStack& stack) : stack_(stack), chunk_(stack.chunk_), used_(stack.used_) {}
        Frame(const Frame&) = delete;
        ~Frame() {
            stack_.chunk_ = chunk_;
            stack_.used_ = used_;
        }

        /// Not initialised.
        template <class T>
        T* take(std::size_t count) {
            return static_cast<T*>(stack_.take((count * sizeof(T) + 15) / 16 * 16));
        }

    private:
        ScratchStack& stack_;
        std::size_t chunk_;
        std::size_t used_;
    };

private:
    static constexpr std::size_t chunkBytes = 9 * batchSize * 96;

    void* take(std::size_t bytes) {
        if (used_ + bytes > chunkBytes) {
            used_ = 0;
            if (chunk_++ == chunks_.size()) {
                chunks_.push_back(std::make_unique_for_overwrite<std::byte[]>(chunkBytes));
            }
        }
        return &chunks_[chunk_ - 1][std::exchange(used_, used_ + bytes)];
    }

    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    std::size_t chunk_ = 0; ///< How many are in use.
    std::size_t used_ = chunkBytes;
};

/// One task's share of a Walk: the HashLife recursion.
///
/// Nearly all of its time would be spent waiting for memory. So it recurses on batches of squares, not single
/// ones, and each pass over a batch fetches what the next pass needs. Members that return false were
/// interrupted.
class Walker {
public:
    Walker(const Walk& walk, std::atomic<bool>& paused, int task, int tasks, Id firstStamp)
        : walk_(walk),
          leaves_(walk.store.leaves()),
          ranges_(walk.store.rangesOf(task)),
          paused_(paused),
          tasks_(tasks),
          sharing_(tasks > 1 ? Sharing::Shared : Sharing::Alone),
          firstStamp_(firstStamp),
          ownState_(FutureTable::begun | (firstStamp + task)),
          backwards_(task % 2 != 0) {}

    /// Works out the centres of at most batchSize squares above baseLevel after a stride.
    bool advance(Level& level, std::span<Square> squares, Stride stride, Id* centres) {
        Level& below = *level.below;
        const std::size_t count = squares.size();
        const auto [first, second] =
            stride == Stride::Full ? std::array{Stride::Full, Stride::Full} : level.partialStages;
        ScratchStack::Frame frame(scratch_);
        auto* parts = frame.take<Square>(9 * count);
        auto* found = frame.take<Id>(9 * count);

        prefetchQuarters(below.squares, squares);
        for (std::size_t i = 0; i < count; ++i) {
            cutIntoNine(below.squares, squares[i], parts + 9 * i);
        }
        if (!resolve(below, {parts, 9 * count}, first, found)) {
            return false;
        }
        for (std::size_t i = 0; i < count; ++i) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                const Id* corner = found + 9 * i + quarter / 2 * 3 + quarter % 2;
                parts[4 * i + quarter] = Square::of({corner[0], corner[1], corner[3], corner[4]});
            }
        }
        if (!resolve(below, {parts, 4 * count}, second, found)) {
            return false;
        }
        for (std::size_t i = 0; i < count; ++i) {
            parts[i] = Square::of({found[4 * i], found[4 * i + 1], found[4 * i + 2], found[4 * i + 3]});
        }
        return intern<Square>(below.squares, below.number, {parts, count}, centres);
    }

private:
    /// A square of a batch whose centre was not known at first glance.
    struct Missing {
        std::size_t index;
        FutureTable::Place place;
        State* state;
    };

    bool mustPause(std::size_t squares) {
        constexpr std::size_t squaresPerLook = 512; // About a twentieth of a millisecond.
        if ((sinceLook_ += squares) < squaresPerLook) {
            return paused_.load(std::memory_order_relaxed);
        }
        sinceLook_ = 0;
        return walk_.progress.cancelled() || Clock::now() >= walk_.deadline;
    }

    /// Tables can grow only while no other task uses them.
    bool makeRoom() {
        if (sharing_ == Sharing::Alone) {
            walk_.store.makeRoom(walk_.progress);
        }
        return sharing_ == Sharing::Alone;
    }

    template <class Content>
    static void prefetchQuarters(const SquareTable<Content>& table, std::span<const Square> squares) {
        for (const Square& square : squares) {
#pragma GCC unroll 4
            for (int quarter = 0; quarter < 4; ++quarter) {
                table.prefetchContent(square.quarter(quarter));
            }
        }
    }

    /// The nine overlapping squares of half the side, row by row.
    static void cutIntoNine(const SquareTable<Square>& table, const Square& square, Square* nine) {
        const Square nw = table[square.quarter(0)];
        const Square ne = table[square.quarter(1)];
        const Square sw = table[square.quarter(2)];
        const Square se = table[square.quarter(3)];
        const Square north{between(nw.north, ne.north), between(nw.south, ne.south)};
        const Square south{between(sw.north, se.north), between(sw.south, se.south)};
        nine[0] = nw;
        nine[1] = north;
        nine[2] = ne;
        nine[3] = {nw.south, sw.north};
        nine[4] = {north.south, south.north};
        nine[5] = {ne.south, se.north};
        nine[6] = sw;
        nine[7] = south;
        nine[8] = se;
    }

    template <class Content>
    bool intern(SquareTable<Content>& table, int level, std::span<const Content> contents, Id* ids) {
        ScratchStack::Frame frame(scratch_);
        auto* hashes = frame.take<std::uint64_t>(contents.size());
        for (std::size_t i = 0; i < contents.size(); ++i) {
            hashes[i] = hashOf(contents[i]);
            table.prefetchIndex(hashes[i]);
        }
        for (std::size_t i = 0; i < contents.size(); ++i) {
            table.prefetchContent(table.guess(hashes[i]));
        }
        for (std::size_t i = 0; i < contents.size(); ++i) {
            while ((ids[i] = table.intern(contents[i], hashes[i], ranges_[level], sharing_)) == interrupted) {
                if (!makeRoom()) {
                    return false;
                }
            }
        }
        return true;
    }

    [[gnu::noinline]] bool advanceLeaves(std::span<const Square> squares, int generations, Id* centres) {
        prefetchQuarters(leaves_, squares);
        std::array<Leaf, batchSize> results;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            std::array<const std::uint32_t*, 4> quarters;
#pragma GCC unroll 4
            for (int quarter = 0; quarter < 4; ++quarter) {
                quarters[quarter] = leaves_[squares[i].quarter(quarter)].rows.data();
            }
            walk_.kernels.advanceCentre(quarters.data(), generations, walk_.rule.birth, walk_.rule.survival,
                                        results[i].rows.data());
        }
        return intern<Leaf>(leaves_, quad::leafLevel, {results.data(), squares.size()}, centres);
    }

    /// The centres as they are now. Overwrites the squares.
    bool takeCentres(Level& level, std::span<Square> squares, Id* centres) {
        if (level.below == nullptr) {
            for (std::size_t first = 0; first < squares.size(); first += batchSize) {
                if (!advanceLeaves(squares.subspan(first, std::min(batchSize, squares.size() - first)), 0,
                                   centres + first)) {
                    return false;
                }
            }
            return true;
        }
        SquareTable<Square>& table = level.below->squares;
        prefetchQuarters(table, squares);
        for (Square& square : squares) {
            const auto inner = [&](int quarter) {
                return table[square.quarter(quarter)].quarter(3 - quarter);
            };
            square = Square::of({inner(0), inner(1), inner(2), inner(3)});
        }
        return intern<Square>(table, level.number - 1, squares, centres);
    }

    /// Finds or works out the centres of the squares, and may overwrite those.
    bool resolve(Level& level, std::span<Square> squares, Stride stride, Id* centres) {
        if (stride == Stride::Still) {
            return takeCentres(level, squares, centres);
        }
        FutureTable& futures = level.futures(stride);
        ScratchStack::Frame frame(scratch_);
        const std::span<Missing> missing =
            glance(futures, squares, centres, frame.take<Missing>(squares.size()));
        if (missing.empty()) {
            return true;
        }
        while (!futures.book(std::ssize(missing))) {
            if (!makeRoom()) {
                return false;
            }
            for (Missing& each : missing) {
                each.place = futures.placeOf(squares[each.index]);
            }
        }
        if (backwards_) {
            std::ranges::reverse(missing);
        }
        if (!workOut(level, squares.data(), stride, missing)) {
            return false;
        }
        for (const Missing& each : missing) {
            centres[each.index] =
                FutureTable::valueOf(std::atomic_ref(*each.state).load(std::memory_order_acquire));
        }
        return true;
    }

    /// Sets the centres that are found at once, and lists the other squares.
    [[gnu::noinline]] static std::span<Missing>
    glance(const FutureTable& futures, std::span<const Square> squares, Id* centres, Missing* missing) {
        FutureTable::Bucket* const buckets = futures.buckets();
        std::fill_n(centres, squares.size(), 0);
        Missing* occupiedEnd = missing;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const Square square = squares[i];
            const FutureTable::Place place = futures.placeOf(square);
            __builtin_prefetch(buckets + place.bucket);
            occupiedEnd->index = i;
            occupiedEnd->place = place;
            occupiedEnd += (square.north | square.south) != 0 ? 1 : 0;
        }
        Missing* missingEnd = missing;
        for (const Missing* each = missing; each != occupiedEnd; ++each) {
            const std::size_t index = each->index;
            const FutureTable::Place place = each->place;
            const State state = buckets[place.bucket].glance(squares[index], place.tag);
            centres[index] = FutureTable::valueOf(state);
            missingEnd->index = index;
            missingEnd->place = place;
            missingEnd += state / FutureTable::known ^ 1;
        }
        for (const Missing* each = missing; each != missingEnd; ++each) {
            FutureTable::Bucket* home = buckets + each->place.bucket;
            __builtin_prefetch(home + (home->readTags() >> 16 & 1)); // The next one, if this is full.
        }
        return {missing, missingEnd};
    }

    /// Stamps an entry as this task's work, unless it is known or this task has it already. An entry that
    /// another task has begun is taken only to help it.
    bool adopt(State& entry, bool helping) const {
        State state = std::atomic_ref(entry).load(std::memory_order_acquire);
        const bool isOthers = FutureTable::valueOf(state) - firstStamp_ < tasks_;
        if ((state & FutureTable::known) != 0 || state == ownState_ || (isOthers && !helping)) {
            return false;
        }
        // If another task comes between, at worst both do the work.
        exchange(entry, state, ownState_, sharing_);
        return true;
    }

    /// Makes every entry known. Those that another task has begun are left until last. If they are still not
    /// known then, this task enters them too and takes on parts of them, so no task ever waits.
    bool workOut(Level& level, const Square* squares, Stride stride, std::span<Missing> missing) {
        FutureTable& futures = level.futures(stride);
        const std::size_t limit = std::clamp<std::size_t>(missing.size() / tasks_, 8, batchSize);
        ScratchStack::Frame frame(scratch_);
        auto* batch = frame.take<Square>(limit);
        auto* states = frame.take<State*>(limit);
        auto* centres = frame.take<Id>(limit);
        std::ptrdiff_t unused = std::ssize(missing);
        for (int pass = 0; pass < (sharing_ == Sharing::Shared ? 2 : 1); ++pass) {
            for (auto next = missing.begin(); next != missing.end();) {
                std::size_t count = 0;
                for (; next != missing.end() && count < limit; ++next) {
                    bool isNew = false;
                    if (pass == 0) {
                        const auto entry =
                            futures.enter(squares[next->index], next->place, ownState_, sharing_);
                        next->state = entry.state;
                        isNew = entry.isNew;
                        unused -= isNew ? 1 : 0;
                    }
                    if (isNew || adopt(*next->state, pass == 1)) {
                        batch[count] = squares[next->index];
                        states[count++] = next->state;
                    }
                }
                if (count > 0 && !runBatch(level, {batch, count}, stride, centres)) {
                    futures.book(-unused);
                    return false;
                }
                for (std::size_t i = 0; i < count; ++i) {
                    std::atomic_ref(*states[i])
                        .store(FutureTable::known | centres[i], std::memory_order_release);
                }
            }
        }
        futures.book(-unused);
        return true;
    }

    bool runBatch(Level& level, std::span<Square> batch, Stride stride, Id* centres) {
        if (mustPause(batch.size())) {
            return false;
        }
        if (level.below != nullptr) {
            return advance(level, batch, stride, centres);
        }
        const std::int64_t generations =
            stride == Stride::Full ? quad::leafSide / 2 : *level.partialGenerations.toInt64();
        return advanceLeaves(batch, static_cast<int>(generations), centres);
    }

    const Walk& walk_;
    SquareTable<Leaf>& leaves_;
    std::span<IdRange> ranges_;
    std::atomic<bool>& paused_;
    unsigned tasks_;
    Sharing sharing_;
    Id firstStamp_; ///< This walk's tasks have the stamps from here on. Any other was left by an earlier
                    ///< walk.
    State ownState_;
    bool backwards_; ///< Tasks that start at opposite ends meet less often.
    std::size_t sinceLook_ = 0;
    ScratchStack scratch_;
};

} // namespace

Id Walk::run(const Root& root, const Workers& workers) const {
    struct alignas(64) {
        std::atomic<bool> paused = false;
        std::atomic<Id> centre = interrupted;
    } shared;
    Level& top = store.level(root.level);
    const Id firstStamp = store.beginWalk(workers.count());
    workers.forEach(workers.count(), [&](std::size_t task, int) {
        Walker walker(*this, shared.paused, static_cast<int>(task), workers.count(), firstStamp);
        Square square = root.square;
        if (Id centre = 0; walker.advance(top, {&square, 1}, Stride::Partial, &centre)) {
            shared.centre = centre;
        }
        shared.paused = true;
    });
    return shared.centre;
}

} // namespace cellarium::life::memo
