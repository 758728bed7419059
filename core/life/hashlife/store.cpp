#include "life/hashlife/store.hpp"

#include "base/assert.hpp"
#include "base/platform.hpp"

namespace cellarium::life::memo {

Level& Store::level(int number) {
    while (levelEnd() <= number) {
        auto next = std::make_unique<Level>(levelEnd(), levels_.empty() ? nullptr : levels_.back().get());
        const std::size_t more =
            sizeof(Level) + next->squares.bytes() + next->full.bytes() + next->partial.bytes();
        requireRoom(more);
        booking_.record(bytes() + more);
        levels_.push_back(std::move(next));
        allotments_[0].resize(std::max<std::size_t>(levelEnd(), allotments_[0].size()));
    }
    return *levels_[number - baseLevel()];
}

void Store::prepareAllotments() {
    while (std::ssize(streamCaches_) < workers_.count()) {
        streamCaches_.emplace_back(booking_.account());
    }
    allotments_.resize(workers_.count());
    for (auto& allotments : allotments_) {
        allotments.resize(levelEnd() + 4); // The spare ones keep workers' cache lines apart.
    }
}

Id Store::intern(const Leaf& leaf, const Progress& progress) {
    if (leaves_.full()) {
        enlarge(leaves_, progress);
    }
    return leaves_.intern(leaf, hashOf(leaf), allotments_[0][quad::leafLevel].ids, Sharing::Alone);
}

Id Store::intern(const Stack& stack, const Progress& progress) {
    if (stacks_.full()) {
        enlarge(stacks_, progress);
    }
    return stacks_.intern(stack, hashOf(stack), allotments_[0][stackLevel].ids, Sharing::Alone);
}

Id Store::intern(int levelNumber, const Square& square, const Progress& progress) {
    SquareTable<Square>& table = level(levelNumber).squares;
    if (table.full()) {
        enlarge(table, progress);
    }
    return table.intern(square, hashOf(square), allotments_[0][levelNumber].ids, Sharing::Alone);
}

void Store::plan(int rootLevel, const BigInt& generations, int phase) {
    CELLARIUM_ASSERT(generations > 0 && generations.bitWidth() <= rootLevel - 2);
    CELLARIUM_ASSERT(phase == 0 || generations == 1);
    // Each level takes one binary digit of the number as a Full stride of the level below, and leaves the
    // lower digits to that level's Partial stride. The base level steps whatever is left.
    BigInt rest = generations;
    for (Level* at = &level(rootLevel); at != nullptr && rest != 0; at = at->below) {
        if (at->partialGenerations != rest || at->partialPhase != phase) {
            const std::size_t others = bytes() - at->partial.bytes();
            at->partial = FutureTable();
            booking_.record(others + at->partial.bytes());
            at->partialGenerations = rest;
            at->partialPhase = phase;
            cancelBookings(*at, Stride::Partial);
        }
        const BigInt stage = BigInt(1) << (at->number - 3);
        at->partialStages = {rest > stage ? Stride::Full : Stride::Still,
                             rest == stage ? Stride::Full : Stride::Partial};
        rest -= rest >= stage ? stage : 0;
    }
}

void Store::requireRoom(std::size_t moreBytes) const {
    if (bytes() + moreBytes > limit_) {
        throw StoreFull();
    }
}

void Store::inChunks(std::size_t size, const Progress& progress,
                     FunctionRef<void(std::size_t, std::size_t, Sharing)> work) {
    constexpr std::size_t chunk = 4096; // Enough work to pay for a task.
    if (size <= 2 * chunk) {
        work(0, size, Sharing::Alone);
        return;
    }
    workers_.forEach((size + chunk - 1) / chunk, [&](std::size_t index, int) {
        // A small table ignores Cancel. It takes hundredths of a second, and could otherwise be interrupted
        // for ever.
        if (size > 64 * chunk) {
            progress.throwIfCancelled();
        }
        work(index * chunk, std::min(size, (index + 1) * chunk),
             workers_.count() > 1 ? Sharing::Shared : Sharing::Alone);
    });
}

/// Has the system back the pages in bulk, which is far quicker than a fault for each.
void Store::takeMemory(const Pages& pages, const Progress& progress) {
    constexpr std::size_t unit = 64; // In bytes. It makes a chunk 256 KiB, which is whole pages.
    if (pages.bytes() == 0) {
        return;
    }
    inChunks(pages.bytes() / unit, progress, [&](std::size_t first, std::size_t last, Sharing) {
        platform::populatePages(pages.as<char>() + first * unit, (last - first) * unit);
    });
}

template <class Content>
void Store::enlarge(SquareTable<Content>& table, const Progress& progress) {
    if (!table.canGrow()) {
        throw StoreFull();
    }
    requireRoom(table.bytes());
    Zeroed<Id> index = table.largerIndex();
    takeMemory(index.pages(), progress);
    inChunks(table.end(), progress, [&](std::size_t first, std::size_t last, Sharing sharing) {
        table.reindex(index, static_cast<Id>(first), static_cast<Id>(last), sharing);
    });
    booking_.record(bytes() + table.bytes());
    table.grow(std::move(index));
}

void Store::cancelBookings(const Level& at, Stride stride) {
    for (auto& allotments : allotments_) {
        if (at.number < std::ssize(allotments)) {
            allotments[at.number].entriesFor(stride) = 0;
        }
    }
}

void Store::enlarge(Level& at, Stride stride, const Progress& progress) {
    FutureTable& table = at.futures(stride);
    cancelBookings(at, stride);
    // A table that cannot grow forgets instead, if it is large enough for every worker's batch. A sweep
    // clears the marks, so if it frees too little, the next one empties the table.
    const bool mustForget =
        bytes() + 2 * table.bytes() > limit_ && table.bucketCount() >= 1024U * workers_.count();
    if (table.needsSweep(at.squares.end()) || mustForget) {
        std::atomic<std::ptrdiff_t> left = 0;
        inChunks(table.bucketCount(), progress,
                 [&](std::size_t first, std::size_t last, Sharing) { left += table.sweep(first, last); });
        table.endSweep(left, at.squares.end(), mustForget);
        return;
    }
    // Each growth pauses all tasks, so a table grows faster while its memory is negligible.
    const std::size_t factor = table.bucketCount() < 512 ? 4 : 2;
    requireRoom(factor * table.bytes());
    FutureTable larger(factor * table.bucketCount());
    takeMemory(larger.pages(), progress);
    inChunks(table.bucketCount(), progress, [&](std::size_t first, std::size_t last, Sharing sharing) {
        std::ptrdiff_t count = 0;
        table.forEachKnown(first, last, [&](const Square& square, Id centre) {
            larger.enter(square, larger.queryFor(square), FutureTable::known | centre, sharing);
            ++count;
        });
        larger.book(count);
    });
    booking_.record(bytes() + larger.bytes() - table.bytes());
    table = std::move(larger);
}

void Store::makeRoom(const Progress& progress) {
    if (leaves_.full()) {
        enlarge(leaves_, progress);
    }
    if (stacks_.full()) {
        enlarge(stacks_, progress);
    }
    for (const auto& at : levels_) {
        if (at->squares.full()) {
            enlarge(at->squares, progress);
        }
        for (const Stride stride : {Stride::Partial, Stride::Full}) {
            if (at->futures(stride).full()) {
                enlarge(*at, stride, progress);
            }
        }
    }
}

/// Copies squares, and all that they are made of, from one store to another. It notes each one's new number,
/// so a square that many others share is visited once.
class Store::Mover {
public:
    Mover(Store& from, Store& to, const Progress& progress)
        : from_(from), to_(to), progress_(progress), newIds_(from.levelEnd()) {
        // The old store's hash indexes are no longer needed. Freeing them makes room for the tables of new
        // numbers.
        from.stacks_.dropIndex();
        newIds_[stackLevel] = Zeroed<Id>(from.stacks_.end());
        from.leaves_.dropIndex();
        newIds_[quad::leafLevel] = Zeroed<Id>(from.leaves_.end());
        for (const auto& at : from.levels_) {
            at->squares.dropIndex();
            newIds_[at->number] = Zeroed<Id>(at->squares.end());
        }
    }

    Square move(const Square& square, int level) {
        progress_.throwIfCancelled();
        std::array<Id, 4> quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            quarters[quarter] = move(square.quarter(quarter), tableBelow(level));
        }
        return Square::of(quarters);
    }

    Id move(Id id, int level) {
        Id& newId = newIds_[level][id];
        if (newId == 0 && id != 0 && level == stackLevel) {
            Stack stack = from_.stacks_[id];
            for (Id& entry : stack.entries) {
                entry = from_.form_ == LeafForm::Digits ? move(entry, quad::leafLevel) : entry;
            }
            newId = to_.intern(stack, progress_);
        } else if (newId == 0 && id != 0) {
            newId = level < from_.baseLevel()
                        ? to_.intern(from_.leaves_[id], progress_)
                        : to_.intern(level, move(from_.level(level).squares[id], level), progress_);
        }
        return newId;
    }

    void moveFutures(int level) {
        const FutureTable& old = from_.level(level).full;
        old.forEachKnown(0, old.bucketCount(), [&](const Square& square, Id centre) {
            const Square newSquare = move(square, level);
            const Id newCentre = move(centre, tableBelow(level));
            FutureTable& futures = to_.level(level).full;
            while (!futures.book(1)) {
                to_.enlarge(to_.level(level), Stride::Full, progress_);
            }
            futures.enter(newSquare, futures.queryFor(newSquare), FutureTable::known | newCentre,
                          Sharing::Alone);
        });
    }

private:
    [[nodiscard]] int tableBelow(int level) const {
        return level == from_.baseLevel() && from_.digits_ > 1 ? stackLevel : level - 1;
    }

    Store& from_;
    Store& to_;
    const Progress& progress_;
    std::vector<Zeroed<Id>> newIds_; ///< By level and old number.
};

void Store::moveInto(Store& fresh, Root& root, std::size_t keptBytes, const Progress& progress) && {
    CELLARIUM_ASSERT(fresh.levels_.empty() && fresh.form_ == form_);
    streamCaches_.clear();
    Mover mover(*this, fresh, progress);
    root.square = mover.move(root.square, root.level);
    const std::size_t limit = std::exchange(fresh.limit_, keptBytes);
    try {
        for (int number = levelEnd() - 1; number >= baseLevel(); --number) {
            mover.moveFutures(number);
        }
    } catch (const StoreFull&) { // NOLINT(bugprone-empty-catch): the futures that do not fit are the garbage.
    }
    fresh.limit_ = limit;
}

} // namespace cellarium::life::memo
