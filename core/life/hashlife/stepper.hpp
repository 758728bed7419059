#pragma once

#include "life/cells/generation_range.hpp"
#include "life/hashlife/tree_bridge.hpp"
#include "life/rules/rule.hpp"
#include "world/machine.hpp"

#include <atomic>
#include <thread>

namespace cellarium::life::memo {

/// Where the caller keeps its pattern. The two always change together.
struct PatternRef {
    Quadtree& cells;
    BigInt& generation;
};

/// Advances trees by one rule, within the machine's memory budget. All that it holds is a cache.
///
/// It goes in *leaps*, each one Walk of the root, which is first padded with empty space so that all cells
/// stay within its centre. A long leap is far cheaper than many short ones, but needs more memory and shows
/// nothing until it ends. So leaps double while they fit in memory and time, and shrink when not. Between
/// two, the cells are now and then *published*: handed back to the caller as a Quadtree.
class Stepper {
public:
    /// The recursion is as deep as the root's level, and has to fit on a thread's stack. This is a
    /// little more than the longest run needs, which has 2^4096 steps.
    static constexpr int maximumLevel = 4200;

    Stepper(Rule rule, Machine machine)
        : rule_(std::move(rule)), machine_(std::move(machine)), bridge_(machine_.memory) {}

    /// About what the latest tree takes.
    [[nodiscard]] std::size_t treeBytes() const { return bridge_.treeBytes(); }
    /// How often it has collected garbage.
    [[nodiscard]] int collections() const { return collections_; }

    /// Moves `now` to the range's end, or to a whole generation before it when the Progress asks, at the
    /// time limit, or when it throws a LimitError. A leap that was cut short goes on quickly in the next
    /// call.
    void advance(PatternRef now, const GenerationRange& range, const TimeLimit& limit, Progress& progress);

private:
    void leapThrough(PatternRef now, const GenerationRange& range, const TimeLimit& limit,
                     Progress& progress);
    [[nodiscard]] BigInt nextLeap(const BigInt& reached, const GenerationRange& range,
                                  Clock::duration elapsed) const;
    void recover(const BigInt& failedLeap, const Progress& progress);
    void load(const Quadtree& cells, const Progress& progress);
    /// Hands root_ back as a tree. False if that does not fit beside the store.
    bool tryToPublish(PatternRef now, const BigInt& generation, const Progress& progress);
    void publish(PatternRef now, const BigInt& generation, const Progress& progress);
    /// False when interrupted.
    bool leap(const BigInt& generations, int phase, Clock::time_point deadline, const Progress& progress);
    [[nodiscard]] Root padded(const BigInt& generations, const Progress& progress);
    [[nodiscard]] Root trimmed(Root root);
    void collect(bool keepFutures, const Progress& progress);

    [[nodiscard]] std::size_t storeLimit() const;

    Rule rule_;
    Machine machine_;
    std::unique_ptr<Store> store_;
    bool storeIsSound_ = false;
    TreeBridge bridge_;
    Root root_;
    std::optional<quad::NodePtr> rootAsTree_; ///< Empty while root_ is ahead of every tree.
    BigInt leapLength_;                       ///< In generations; 0 before the first.
    bool keptFutures_ = false;                ///< In the last collection.
    int failures_ = 0;                        ///< Collections since a leap last finished.
    int collections_ = 0;
    BigInt generationsSinceCollection_;
};

/// A Stepper whose memory the account takes back, from any thread, whenever it is short and no step is under
/// way.
class CachedStepper {
public:
    CachedStepper(Rule rule, Machine machine)
        : rule_(std::move(rule)),
          machine_(std::move(machine)),
          registration_(machine_.memory, [this] { return drop(); }) {}

    /// Calls `use` with the stepper, which is made anew if it has been dropped.
    void use(FunctionRef<void(Stepper&)> use) {
        while (inUse_.test_and_set(std::memory_order_acquire)) { // Another thread is dropping it.
            std::this_thread::yield();
        }
        const Release release{inUse_};
        use(stepper_ ? *stepper_ : stepper_.emplace(rule_, machine_));
    }

private:
    struct Release {
        std::atomic_flag& flag;
        ~Release() { flag.clear(std::memory_order_release); }
    };

    bool drop() {
        if (!inUse_.test_and_set(std::memory_order_acquire)) {
            const Release release{inUse_};
            stepper_.reset();
        }
        return false;
    }

    Rule rule_;
    Machine machine_;
    /// A lock on stepper_. It is no mutex, since the thread that steps may itself ask for it to be dropped.
    std::atomic_flag inUse_;
    std::optional<Stepper> stepper_;
    CacheRegistration registration_; ///< Last, so that it ends first.
};

} // namespace cellarium::life::memo
