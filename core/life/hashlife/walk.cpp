#include "life/hashlife/walk.hpp"

#include "life/hashlife/byte_squares.hpp"
#include "life/hashlife/scratch_stack.hpp"
#include "life/hashlife/stream_stepper.hpp"

namespace cellarium::life::memo {
namespace {

using State = FutureTable::State;

/// Squares of one level are worked out so many at a time. A larger batch overlaps more waits for memory,
/// until the lines that it fetches push each other out of the cache. It is a multiple of any
/// LeafKernels::lanes.
constexpr std::size_t batchSize = 96;

class Walker;

/// What the threads of one walk share. `mayFork` and `sharing` change only while no task runs. `paused` is
/// only a request, and Workers::forEach orders everything else, so it can be read relaxed.
struct SharedWalkState {
    std::vector<Walker> walkers;  ///< By worker.
    Clock::time_point aloneUntil; ///< A short walk is over before other threads could help.
    bool mayFork = false;
    Sharing sharing = Sharing::Alone; ///< Shared while any task runs.
    std::atomic<bool> paused = false; ///< Asks all tasks to return.
};

/// One thread's share of a Walk: the HashLife recursion.
///
/// Nearly all of its time would be spent waiting for memory. So it recurses on batches of squares, not single
/// ones, and each pass over a batch fetches what the next pass needs. Members that return false were
/// interrupted.
///
/// Threads come in where a batch misses many futures: those are split into tasks, which may fork again.
/// Narrow work stays on one thread, since a helper would only take its cache lines away. A task never waits
/// for a future that another has begun. It works that out too, and soon shares in the missing parts further
/// down, so there can be no deadlock. Who does what affects the numbers that squares get, but never their
/// cells.
///
/// A task that finds a table full returns, and asks all others to. The thread that forked first then enlarges
/// the table and starts the tasks again, which find what they had finished in the tables.
///
/// A thread that waits for its tasks may take up another with the same Walker. That one ends before the wait
/// does, so the frames of the ScratchStack still nest.
class alignas(128) Walker {
public:
    Walker(const Walk& walk, SharedWalkState& shared, int worker)
        : walk_(walk),
          shared_(shared),
          leaves_(walk.store.leaves()),
          allotments_(walk.store.allotmentsOf(worker)),
          streams_(walk.store.streamCacheOf(worker)),
          stamp_(worker * (FutureTable::begun / Workers::maximumCount)) {}

    /// Works out the centres of at most batchSize squares after a stride.
    bool advance(Level& level, std::span<const Square> squares, Stride stride, Id* centres) {
        if (level.below == nullptr) {
            const std::int64_t generations =
                stride == Stride::Full ? 1 << (level.number - 2) : *level.partialGenerations.toInt64();
            return advanceLeaves(squares, static_cast<int>(generations), centres);
        }
        Level& below = *level.below;
        const std::size_t count = squares.size();
        const auto [first, second] =
            stride == Stride::Full ? std::array{Stride::Full, Stride::Full} : level.partialStages;
        ScratchStack::Frame frame(scratch_);
        Square* parts = frame.take<Square>(9 * count).data();
        Id* found = frame.take<Id>(9 * count).data();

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
    /// A square that this call has to work out, and the entry for its centre.
    struct Job {
        Square square;
        State* entry;
    };
    // resolve() gets up to nine squares for each of a batch, and Jobs are its largest array.
    static_assert(9 * batchSize * sizeof(Job) < ScratchStack::chunkBytes);
    static_assert(9 * batchSize <= FutureTable::Query::largestBatch);

    bool mustPause(std::size_t squares) {
        constexpr std::size_t squaresPerCheck = 512; // About a tenth of a millisecond.
        squaresSinceCheck_ += squares;
        if (squaresSinceCheck_ >= squaresPerCheck) {
            squaresSinceCheck_ = 0;
            const auto now = Clock::now();
            if (shared_.sharing == Sharing::Alone) {
                shared_.mayFork = shared_.walkers.size() > 1 && now >= shared_.aloneUntil;
            }
            return walk_.progress.shouldYield() || now >= walk_.deadline;
        }
        return shared_.paused.load(std::memory_order_relaxed);
    }

    /// Tables can grow only while no task runs. The calls under way keep pointers to entries, but only of
    /// higher levels than the one that is being booked, so their tables are not full and stay in place.
    bool makeRoom() {
        if (shared_.sharing == Sharing::Alone) {
            walk_.store.makeRoom(walk_.progress);
        }
        return shared_.sharing == Sharing::Alone;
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

    template <class Content>
    bool intern(SquareTable<Content>& table, int level, std::span<const Content> contents, Id* ids) {
        if (contents.size() == 1) { // There are no waits to overlap.
            ids[0] = internOne(table, level, contents[0], hashOf(contents[0]));
            return ids[0] != interrupted;
        }
        ScratchStack::Frame frame(scratch_);
        const auto hashes = frame.take<std::uint64_t>(contents.size());
        for (std::size_t i = 0; i < contents.size(); ++i) {
            hashes[i] = hashOf(contents[i]);
            table.prefetchIndex(hashes[i]);
        }
        for (std::size_t i = 0; i < contents.size(); ++i) {
            table.prefetchMatch(hashes[i]);
        }
        for (std::size_t i = 0; i < contents.size(); ++i) {
            ids[i] = internOne(table, level, contents[i], hashes[i]);
            if (ids[i] == interrupted) {
                return false;
            }
        }
        return true;
    }

    template <class Content>
    Id internOne(SquareTable<Content>& table, int level, const Content& content, std::uint64_t hash) {
        Id id = 0;
        do {
            id = table.intern(content, hash, allotments_[level].ids, shared_.sharing);
        } while (id == interrupted && makeRoom());
        return id;
    }

    [[gnu::noinline]] bool advanceLeaves(std::span<const Square> squares, int generations, Id* centres) {
        if (const LeafForm form = walk_.store.leafForm(); form != LeafForm::Bits) {
            return form == LeafForm::Digits ? advanceStacks(squares, generations, centres)
                                            : advanceBytes(squares, generations, centres);
        }
        prefetchQuarters(leaves_, squares);
        std::array<const std::uint32_t*, 4 * batchSize> quarters;
        for (std::size_t i = 0; i < 4 * squares.size(); ++i) {
            quarters[i] = leaves_[squares[i / 4].quarter(static_cast<int>(i % 4))].rows.data();
        }
        std::array<Leaf, batchSize> results;
        const LeafKernels& kernels = walk_.kernels;
        std::size_t done = 0;
        // advanceMany has to transpose its squares, which a few generations do not pay for.
        for (; generations > 4 && done + kernels.lanes <= squares.size(); done += kernels.lanes) {
            kernels.advanceMany(&quarters[4 * done], generations, walk_.stencils, results[done].rows.data());
        }
        for (; done < squares.size(); ++done) {
            kernels.advance(&quarters[4 * done], generations, walk_.stencils,
                            {.centre = results[done].rows.data()});
        }
        return intern<Leaf>(leaves_, quad::leafLevel, {results.data(), squares.size()}, centres);
    }

    [[gnu::noinline]] bool advanceStacks(std::span<const Square> squares, int generations, Id* centres) {
        SquareTable<Stack>& stacks = walk_.store.stacks();
        const std::size_t digits = walk_.store.digits();
        prefetchQuarters(stacks, squares);
        std::array<Stack, batchSize> results;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            std::array<const std::uint32_t*, std::size_t{4} * maximumDigits> quarters;
            for (std::size_t part = 0; part < 4 * digits; ++part) {
                quarters[part] =
                    leaves_[stacks[squares[i].quarter(static_cast<int>(part % 4))].entries[part / 4]]
                        .rows.data();
            }
            std::array<std::uint32_t, std::size_t{maximumDigits} * quad::leafSide> rows;
            walk_.stateKernels.advanceCentre(quarters.data(), generations, walk_.stencils, rows.data());
            const auto planes = std::bit_cast<std::array<Leaf, maximumDigits>>(rows);
            squaresSinceCheck_ += 16; // Such a square takes far longer than one of two states.
            if (!intern<Leaf>(leaves_, quad::leafLevel, {planes.data(), digits}, results[i].entries.data())) {
                return false;
            }
        }
        return intern<Stack>(stacks, stackLevel, {results.data(), squares.size()}, centres);
    }

    [[gnu::noinline]] bool advanceBytes(std::span<const Square> squares, int generations, Id* centres) {
        SquareTable<Stack>& stacks = walk_.store.stacks();
        std::array<Stack, batchSize> results;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const auto quarter = [&](int index) { return &stacks[squares[i].quarter(index)]; };
            results[i] = centreOfBytes({quarter(0), quarter(1), quarter(2), quarter(3)}, generations,
                                       *walk_.stencils.states);
        }
        return intern<Stack>(stacks, stackLevel, {results.data(), squares.size()}, centres);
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

    /// Books more than is needed, because a counter that threads share is slow. All workers together hold
    /// back one entry for 16 buckets, so a table counts as full only a little early.
    bool book(FutureTable& futures, std::ptrdiff_t& room, std::ptrdiff_t needed) const {
        if (room < needed) {
            const auto more =
                needed - room +
                static_cast<std::ptrdiff_t>(futures.bucketCount() / 16 / shared_.walkers.size());
            if (!futures.book(more)) {
                return false;
            }
            room += more;
        }
        return true;
    }

    /// Finds or works out the centres of the squares, and may overwrite those.
    bool resolve(Level& level, std::span<Square> squares, Stride stride, Id* centres) {
        if (stride == Stride::Still) {
            return takeCentres(level, squares, centres);
        }
        FutureTable& futures = level.futures(stride);
        ScratchStack::Frame frame(scratch_);
        const std::span missing =
            futures.lookUpHomes(squares, centres, frame.take<FutureTable::Query>(squares.size()).data());
        if (missing.empty()) {
            return true;
        }
        std::ptrdiff_t& room = allotments_[level.number].entriesFor(stride);
        while (!book(futures, room, std::ssize(missing))) {
            if (!makeRoom()) {
                return false;
            }
            for (FutureTable::Query& query : missing) {
                query = futures.queryFor(squares[query.index()], query.index());
            }
        }
        const std::span entries = frame.take<State*>(missing.size());
        const std::span jobs = frame.take<Job>(missing.size());
        std::size_t count = 0;
        for (std::size_t i = 0; i < missing.size(); ++i) {
            const Square& square = squares[missing[i].index()];
            const auto [entry, isNew] =
                futures.enter(square, missing[i], FutureTable::begun, shared_.sharing);
            entries[i] = entry;
            jobs[count] = {square, entry};
            count += isNew ? 1 : 0;
        }
        room -= static_cast<std::ptrdiff_t>(count);

        // Entries that another task has begun, or an interrupted one, are left until last. If they are still
        // not known then, this task works them out too. It stamps each, so that equal squares give one job.
        // An exchange cannot overwrite a centre that has just become known. If it fails, or an entry has the
        // same stamp by chance, the next round looks again.
        for (bool allKnown = false; !allKnown;) {
            if (count > 0 && !share(level, stride, jobs.first(count))) {
                return false;
            }
            const State stamp = FutureTable::begun | FutureTable::valueOf(++stamp_);
            allKnown = true;
            count = 0;
            for (std::size_t i = 0; i < missing.size(); ++i) {
                State state = std::atomic_ref(*entries[i]).load(std::memory_order_acquire);
                centres[missing[i].index()] = FutureTable::valueOf(state);
                if ((state & FutureTable::known) == 0) {
                    allKnown = false;
                    if (state != stamp && exchange(*entries[i], state, stamp, shared_.sharing)) {
                        jobs[count++] = {squares[missing[i].index()], entries[i]};
                    }
                }
            }
        }
        return true;
    }

    /// Does the jobs, as tasks where they are enough work for that.
    bool share(Level& level, Stride stride, std::span<const Job> jobs) {
        // Fewer squares take less time to work out than to hand to another core.
        constexpr std::size_t fewest = 20;
        constexpr int highestLevel = 64; // Each fork takes room on the stack.
        if (!shared_.mayFork || jobs.size() < 2 * fewest || level.number > highestLevel) {
            return work(level, stride, jobs);
        }
        const std::size_t tasks = std::max(std::min(shared_.walkers.size(), jobs.size() / fewest),
                                           (jobs.size() + batchSize - 1) / batchSize);
        return fork(level, stride, jobs, tasks);
    }

    [[gnu::noinline]] bool fork(Level& level, Stride stride, std::span<const Job> jobs, std::size_t tasks) {
        const auto runTasks = [&] {
            walk_.workers.forEach(tasks, [&](std::size_t task, int worker) {
                const std::size_t first = jobs.size() * task / tasks;
                const std::size_t last = jobs.size() * (task + 1) / tasks;
                if (!shared_.walkers[worker].work(level, stride, jobs.subspan(first, last - first))) {
                    shared_.paused = true;
                }
            });
            return !shared_.paused;
        };
        if (shared_.sharing == Sharing::Shared) {
            return runTasks();
        }
        // The outermost fork is where tasks pause for tables to grow.
        while (!walk_.progress.shouldYield() && Clock::now() < walk_.deadline) {
            shared_.sharing = Sharing::Shared;
            const bool done = runTasks();
            shared_.sharing = Sharing::Alone;
            shared_.paused = false;
            if (done) {
                return true;
            }
            makeRoom();
        }
        return false;
    }

    /// Does those of the jobs that hold nothing but streams.
    [[gnu::noinline]] bool moveStreams(Level& level, std::span<const Job> jobs) {
        const auto internSquare = [&](Level& at, const Square& square) {
            return internOne(at.squares, at.number, square, hashOf(square));
        };
        const auto internLeaf = [&](const Leaf& leaf) {
            return internOne(leaves_, quad::leafLevel, leaf, hashOf(leaf));
        };
        const auto pauses = [&] { return mustPause(1); };
        const StreamStepper::Host host{walk_.store,  walk_.kernels, walk_.stencils,
                                       internSquare, internLeaf,    pauses};
        StreamStepper stepper(host, streams_);
        return std::ranges::all_of(jobs, [&](const Job& job) {
            const std::atomic_ref entry(*job.entry);
            const bool isKnown = (entry.load(std::memory_order_relaxed) & FutureTable::known) != 0;
            const std::optional<Id> centre = isKnown ? std::nullopt : stepper.centreOf(level, job.square);
            if (centre && centre != interrupted) {
                entry.store(FutureTable::known | *centre, std::memory_order_release);
            }
            return centre != interrupted;
        });
    }

    /// Does the jobs that nobody else has finished meanwhile, in batches of equal size. A relaxed load is
    /// enough to skip one, since resolve() reads every centre again.
    bool work(Level& level, Stride stride, std::span<const Job> jobs) {
        if (stride == Stride::Full && StreamStepper::suits(walk_.store, level) &&
            StreamStepper::isWorthTrying(streams_, jobs.size()) && !moveStreams(level, jobs)) {
            return false;
        }
        ScratchStack::Frame frame(scratch_);
        const std::size_t batches = (jobs.size() + batchSize - 1) / batchSize;
        const std::span squares =
            frame.take<Square>(batches > 1 ? (jobs.size() + batches - 1) / batches : jobs.size());
        const std::span entries = frame.take<State*>(squares.size());
        const std::span centres = frame.take<Id>(squares.size());
        for (auto job = jobs.begin(); job != jobs.end();) {
            std::size_t count = 0;
            for (; job != jobs.end() && count < squares.size(); ++job) {
                squares[count] = job->square;
                entries[count] = job->entry;
                const State state = std::atomic_ref(*job->entry).load(std::memory_order_relaxed);
                count += (state & FutureTable::known) == 0 ? 1 : 0;
            }
            if (mustPause(count) ||
                (count > 0 && !advance(level, squares.first(count), stride, centres.data()))) {
                return false;
            }
            for (std::size_t i = 0; i < count; ++i) {
                std::atomic_ref(*entries[i])
                    .store(FutureTable::known | centres[i], std::memory_order_release);
            }
        }
        return true;
    }

    const Walk& walk_;
    SharedWalkState& shared_;
    SquareTable<Leaf>& leaves_;
    std::span<Allotment> allotments_;
    StreamCache& streams_;
    State stamp_; ///< The last one that resolve() used. Workers start far apart, so theirs seldom agree.
    std::size_t squaresSinceCheck_ = 0;
    ScratchStack scratch_;
};

} // namespace

Id Walk::run(const Root& root) const {
    Level& top = store.level(root.level);
    CELLARIUM_ASSERT(top.below != nullptr && top.partialGenerations > 0);
    store.prepareAllotments();
    SharedWalkState shared{.aloneUntil = Clock::now() + std::chrono::microseconds(500)};
    shared.walkers.reserve(workers.count());
    for (int worker = 0; worker < workers.count(); ++worker) {
        shared.walkers.emplace_back(*this, shared, worker);
    }
    Id centre = 0;
    const bool done = shared.walkers.front().advance(top, {&root.square, 1}, Stride::Partial, &centre);
    return done ? centre : interrupted;
}

} // namespace cellarium::life::memo
