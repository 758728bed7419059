#pragma once

#include <cellarium/pattern.hpp>

#include "life/engines/make_engine.hpp"
#include "life/life_world.hpp"

#include <chrono>
#include <thread>

/// Between the public interface and what lies behind it.
namespace cellarium {

struct Pattern::State {
    life::Pattern pattern;
    MemoryAccount memory;
    std::vector<std::string> warnings;
    int unions = 0; ///< How many in a row have made it.
    /// Kept by Internals::motionOf, under its lock. The period is 0 for what does not repeat.
    mutable std::optional<Motion> motion;
};

/// Reaches the private parts of Rule and Pattern.
struct Internals {
    static const life::Rule& of(const Rule& rule) { return *rule.rule_; }
    static const life::Pattern& of(const Pattern& pattern) { return pattern.state_->pattern; }
    static const MemoryAccount& memoryOf(const Pattern& pattern) { return pattern.state_->memory; }
    /// How it comes again, if it does. That is worked out only once.
    static std::optional<Motion> motionOf(const Pattern& pattern, Progress& progress);
    static Rule wrap(const life::Rule& rule) {
        Rule wrapped;
        wrapped.rule_ = std::make_shared<const life::Rule>(rule);
        return wrapped;
    }
    /// The cells are no view, and may draw on the account.
    static Pattern wrap(life::Pattern pattern, MemoryAccount memory, int unions = 0) {
        return Pattern({std::move(pattern), std::move(memory), {}, unions});
    }
};

Machine machineFor(const Resources& resources);
/// A new one, with the default budget.
MemoryAccount usualAccount();

inline Region regionOf(const Box& box, std::int64_t depth = 1) {
    return {{box.x, box.y}, box.width, box.height, depth};
}
/// Throws a SettingError for a negative size.
Box boxOf(const Region& region);
/// The same, and also unless the region has just so many cells and lies within rectRange.
Rect areaOf(const Region& region, std::size_t cells);

/// As Internals::wrap, but throws a SettingError for cells beyond the grid's edges, which an engine would
/// drop.
Pattern withinEdges(life::Pattern pattern, const MemoryAccount& memory, int unions = 0);
/// Throws a SettingError if only one of the two is at an odd generation of a rule whose background flashes.
void requireSameBackground(const life::Pattern& first, const life::Pattern& second);

/// A few generations are over before HashLife would have its tree. So they are left to tiles, unless the
/// cells are a tree already, or so far apart that most of each tile would be empty.
life::EngineChoice engineForShortRun(const life::Shape& cells, const Progress& progress);
inline constexpr std::int64_t longestShortRun = 64;

/// How a regular pattern comes again, if it does so within a few generations.
std::optional<Motion> motionOfRegular(const life::Pattern& pattern, const MemoryAccount& memory,
                                      Progress& progress);

/// Such as "T30,20"; empty for the open plane.
std::string nameOfGrid(const life::Grid& grid);

/// Throws a LimitError if cells cannot be shifted so far.
void requireShift(const BigInt& right, const BigInt& down);
/// Throws a SettingError unless it is a count of steps.
void requireCount(const BigInt& steps);

/// Every public member that may allocate goes through this, so that it throws nothing but Errors.
template <class Work>
decltype(auto) guarded(const Work& work, const Control& control = {}) {
    using Clock = std::chrono::steady_clock;
    struct Watcher {
        const Control& control;
        std::thread::id caller = std::this_thread::get_id();
        std::optional<Clock::time_point> told;
        Progress progress{[this] { look(); }};

        void look() {
            if (control.onProgress && std::this_thread::get_id() == caller) {
                const Clock::time_point now = Clock::now();
                told = told.value_or(now);
                if (now - *told >= std::chrono::milliseconds(50)) {
                    told = now;
                    control.onProgress(progress.fraction());
                }
            }
            if (control.stop.stop_requested()) {
                progress.cancel();
            }
        }
    };
    try {
        Watcher watcher{control};
        return work(watcher.progress);
    } catch (const std::bad_alloc&) {
        throw outOfMemory();
    }
}

/// A pattern like this one, with the cells that change(cells, context) gives.
template <class Change>
Pattern changed(const Pattern& pattern, const Change& change, const Control& control = {}) {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern& own = Internals::of(pattern);
            const MemoryAccount& memory = Internals::memoryOf(pattern);
            return withinEdges(
                {change(own.cells, WorkContext{memory, progress}), own.rule, own.grid, own.generation},
                memory);
        },
        control);
}

} // namespace cellarium
