#include "life/hashlife/stepper.hpp"

#include "base/text.hpp"
#include "life/hashlife/walk.hpp"

#include <fmt/format.h>

namespace cellarium::life::memo {

using namespace std::chrono_literals;

namespace {

/// A tree of this size is handed back within the time that Cancel may take.
constexpr std::size_t quickTreeBytes = 16 << 20;

/// Publishing serves Cancel and a later failure, which lose only the work since. It happens no more often
/// than a window draws, and takes at most a fiftieth of the time.
constexpr Clock::duration leastPublicationGap = 30ms;
constexpr int workPerPublication = 50;

Clock::time_point timeAfter(Clock::time_point start, double seconds) {
    constexpr double forEver = 1e9;
    return start + std::chrono::duration_cast<Clock::duration>(
                       std::chrono::duration<double>(std::min(seconds, forEver)));
}

} // namespace

void Stepper::advance(PatternRef now, const GenerationRange& range, const TimeLimit& limit,
                      Progress& progress) {
    if (now.cells.empty()) {
        now.generation = range.end;
        return;
    }
    // Each try after the first starts with nothing remembered, and after the account has emptied other
    // caches.
    for (std::optional<BigInt> failedAt;;) {
        try {
            leapThrough(now, range, limit, progress);
            return;
        } catch (const Cancelled&) {
            return;                    // `now` is at a whole generation.
        } catch (const StoreFull&) {   // NOLINT(bugprone-empty-catch): both go on below.
        } catch (const BudgetError&) { // NOLINT(bugprone-empty-catch)
        } catch (const std::bad_alloc&) {
            *this = Stepper(rule_, machine_);
            throw LimitError(fmt::format("HashLife stopped at generation {}: the next one needs more than "
                                         "the memory that the system has left",
                                         grouped(now.generation)));
        }
        *this = Stepper(rule_, machine_);
        const MemoryAccount& memory = machine_.memory;
        const std::size_t before = memory.used();
        static_cast<void>(memory.makeRoom(static_cast<double>(memory.budget())));
        if (memory.used() >= before || std::exchange(failedAt, now.generation) == now.generation) {
            throw memory.refusal(
                fmt::format("HashLife stopped at generation {}: the next one", grouped(now.generation)), 0,
                static_cast<double>(memory.available()));
        }
    }
}

void Stepper::leapThrough(PatternRef now, const GenerationRange& range, const TimeLimit& limit,
                          Progress& progress) {
    const auto start = Clock::now();
    load(now.cells, progress);
    if (leapLength_ == 0) {
        // Shorter leaps than the root's level suggests cross every part of the pattern for little gain. Fewer
        // than 16 generations save nothing, since the smallest square takes so many at once.
        leapLength_ = BigInt(1) << std::min(root_.level - 3, std::ilogb(std::max(limit.firstLeap, 16.0)));
    }
    auto nextPublication = start + leastPublicationGap;
    BigInt reached = now.generation;
    double allowedSeconds = limit.seconds; // From the start.
    while (reached < range.end && !progress.shouldYield()) {
        const auto leapStart = Clock::now();
        if (leapStart >= timeAfter(start, std::min(allowedSeconds, limit.mostSeconds))) {
            break;
        }
        const BigInt length = nextLeap(reached, range, leapStart - start);
        const double allowedAfterLeap =
            allowedSeconds + limit.secondsPerGeneration * std::min(length.toDouble(), 1e100);
        const auto deadline = timeAfter(start, std::min(allowedAfterLeap, limit.mostSeconds));
        try {
            if (!leap(length, rule_.phaseAt(reached), deadline, progress)) {
                continue;
            }
        } catch (const StoreFull&) {
            tryToPublish(now, reached, progress); // In case the collection fails.
            recover(length, progress);
            continue;
        }
        const auto leapEnd = Clock::now();
        failures_ = 0;
        reached += length;
        generationsSinceCollection_ += length;
        allowedSeconds = allowedAfterLeap;
        // A leap of twice the length must still fit the time with room to spare, and more than one of this
        // length must have fitted in memory.
        const bool hasTime = leapEnd + 3 * (leapEnd - leapStart) < timeAfter(start, allowedSeconds);
        if (hasTime && generationsSinceCollection_ * 2 > leapLength_ * 3) {
            leapLength_ = leapLength_ << 1;
        }
        progress.report(range.fractionAt(reached));
        if (leapEnd >= nextPublication) {
            publish(now, reached, progress);
            nextPublication =
                leapEnd + std::max(leastPublicationGap, workPerPublication * (Clock::now() - leapEnd));
        }
    }
    if (!progress.cancelled()) {
        publish(now, reached, progress);
    } else if (bridge_.treeBytes() <= quickTreeBytes && storeIsSound_) {
        tryToPublish(now, reached, Progress());
    }
}

BigInt Stepper::nextLeap(const BigInt& reached, const GenerationRange& range, Clock::duration elapsed) const {
    // What is remembered holds for one phase of the rule, so the other is entered and left by single steps.
    const BigInt left = range.end - rule_.phaseAt(range.end) - reached;
    if (rule_.phaseAt(reached) != 0 || left == 0) {
        return 1;
    }
    BigInt longest = leapLength_;
    if (elapsed > 200ms) {
        // A slow range gets 16 to 32 stops, to show its progress, and to keep it when cancelled.
        longest = std::min(longest, BigInt(1) << std::max((range.end - range.start).bitWidth() - 5, 0));
    }
    // The odd part goes first, while the pattern is young. The rest are powers of two, which cost least.
    return (left - 1) % longest + 1;
}

void Stepper::recover(const BigInt& failedLeap, const Progress& progress) {
    if (failedLeap == 1 && failures_ > 0 && !keptFutures_) {
        throw StoreFull();
    }
    // The first time, earlier leaps may be to blame. After that the leap is halved 1, 2, 4 … times, up
    // to more times than any leap has digits.
    const int halvings = (1 << std::min(failures_++, 14)) / 2;
    leapLength_ = BigInt(1) << std::max((failedLeap - 1).bitWidth() - halvings, 0);
    collect(failedLeap > 1, progress);
}

void Stepper::load(const Quadtree& cells, const Progress& progress) {
    if (storeIsSound_ && rootAsTree_ == cells.root()) {
        return;
    }
    if (rootAsTree_) {
        leapLength_ = 0; // After an edit, leaps as long as the old ones might take for ever.
    }
    rootAsTree_.reset();
    if (storeIsSound_) {
        try {
            root_ = bridge_.load(cells, *store_, progress);
        } catch (const StoreFull&) {
            storeIsSound_ = false;
        }
    }
    if (!storeIsSound_) {
        bridge_.forget();
        store_.reset();
        store_ = std::make_unique<Store>(rule_, storeLimit(), machine_.memory, machine_.workers);
        root_ = bridge_.load(cells, *store_, progress);
        storeIsSound_ = true;
    }
    rootAsTree_ = cells.root();
}

bool Stepper::tryToPublish(PatternRef now, const BigInt& generation, const Progress& progress) {
    if (!rootAsTree_) {
        try {
            now.cells = bridge_.extract(root_, *store_, progress);
        } catch (const StoreFull&) {
            return false;
        } catch (const BudgetError&) {
            return false;
        }
        now.generation = generation;
        rootAsTree_ = now.cells.root();
    }
    return true;
}

void Stepper::publish(PatternRef now, const BigInt& generation, const Progress& progress) {
    if (!tryToPublish(now, generation, progress)) {
        collect(false, progress);
        if (!tryToPublish(now, generation, progress)) {
            throw StoreFull();
        }
    }
}

bool Stepper::leap(const BigInt& generations, int phase, Clock::time_point deadline,
                   const Progress& progress) {
    store_->setLimit(storeLimit());
    store_->makeRoom(progress);
    const Root root = padded(generations, progress);
    store_->plan(root.level, generations, phase);
    const Walk walk{*store_,
                    simd::kernelsFor<LeafKernels>(machine_.isa),
                    simd::kernelsFor<tiles::StateKernels>(machine_.isa),
                    machine_.workers,
                    rule_.stencilsFrom(phase),
                    progress,
                    deadline};
    const Id centre = Clock::now() < deadline ? walk.run(root) : interrupted;
    if (centre != interrupted) {
        root_ = trimmed({store_->level(root.level - 1).squares[centre], root.level - 1});
        rootAsTree_.reset();
    }
    return centre != interrupted;
}

Root Stepper::padded(const BigInt& generations, const Progress& progress) {
    // The cells stand within the middle quarter of the side, and have an eighth of it to spread over.
    const int level = std::max(root_.level + 2, (generations - 1).bitWidth() + 3);
    if (level > maximumLevel) {
        throw LimitError(fmt::format("HashLife follows cells up to 2^{} from the origin", maximumLevel - 3));
    }
    Root root = root_;
    for (; root.level < level; ++root.level) {
        std::array<Id, 4> quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            std::array<Id, 4> around{};
            around[3 - quarter] = root.square.quarter(quarter);
            quarters[quarter] = store_->intern(root.level, Square::of(around), progress);
        }
        root.square = Square::of(quarters);
    }
    return root;
}

Root Stepper::trimmed(Root root) {
    for (; root.level > Root().level; --root.level) {
        std::array<Id, 4> centre;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Square part = store_->level(root.level - 1).squares[root.square.quarter(quarter)];
            std::array<Id, 4> onlyInner{};
            centre[quarter] = onlyInner[3 - quarter] = part.quarter(3 - quarter);
            if (part != Square::of(onlyInner)) {
                return root;
            }
        }
        root.square = Square::of(centre);
    }
    return root;
}

void Stepper::collect(bool keepFutures, const Progress& progress) {
    bridge_.forget();
    auto fresh =
        std::make_unique<Store>(rule_, machine_.memory.available(), machine_.memory, machine_.workers);
    storeIsSound_ = false;
    // The more futures are kept, the less is worked out again, but the sooner the next collection comes.
    std::move(*store_).moveInto(*fresh, root_, keepFutures ? storeLimit() / 3 : 0, progress);
    store_ = std::move(fresh);
    storeIsSound_ = true;
    ++collections_;
    generationsSinceCollection_ = 0;
    keptFutures_ = keepFutures;
}

std::size_t Stepper::storeLimit() const {
    const MemoryAccount& memory = machine_.memory;
    const std::size_t others = memory.used() - (store_ ? store_->bytes() : 0);
    // The last quarter is for the new store, which a collection fills while the old one still stands.
    return (memory.budget() - std::min(others, memory.budget())) / 4 * 3;
}

} // namespace cellarium::life::memo
