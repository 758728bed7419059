#include "library/internals.hpp"
#include "life/objects/apgcode.hpp"
#include "life/objects/census_sheet.hpp"
#include "life/objects/identify.hpp"
#include "life/objects/motion.hpp"
#include "soups/pattern_runner.hpp"

#include <mutex>

namespace cellarium {
namespace {

/// Most objects come again this soon, and then need none of the rest of the analysis.
constexpr std::int64_t longestQuickPeriod = 64;

Machine machineToStudy(const life::Pattern& pattern, const MemoryAccount& memory) {
    constexpr std::int64_t fewCells = 10'000; // Starting threads would take longer than their work.
    return {simd::bestIsa(), pattern.cells.population() <= fewCells ? Workers(1) : Workers(), memory};
}

soups::PatternAsh ashOf(const life::Pattern& pattern, const MemoryAccount& memory, Progress& progress) {
    if (!soups::PatternRunner::suitsBoard(pattern)) {
        return soups::ashByFate(pattern, machineToStudy(pattern, memory), progress);
    }
    // The thread's runner is taken out while it works, since a callback for progress may call this again.
    thread_local std::unique_ptr<soups::PatternRunner> idle;
    auto runner =
        idle ? std::move(idle)
             : std::make_unique<soups::PatternRunner>(Machine{simd::bestIsa(), Workers(1), usualAccount()});
    std::optional<soups::PatternRunner::Job> only({0, pattern});
    soups::PatternAsh found;
    runner->run([&] { return std::exchange(only, std::nullopt); },
                [&](std::int64_t /*number*/, soups::PatternAsh& ash) { found = std::move(ash); }, progress);
    idle = std::move(runner);
    return found;
}

/// With a period of 0 if there is none.
Motion motionFound(const life::Pattern& given, const MemoryAccount& memory, Progress& progress) {
    if (const auto motion = motionOfRegular(given, memory, progress)) {
        return *motion;
    }
    const life::Pattern pattern = life::patternToStudy(given, {memory, progress});
    const Machine machine = machineToStudy(pattern, memory);
    if (!pattern.grid.edges()) {
        const life::RunContext context{
            life::ObjectRule::shared(pattern.rule), {}, machine, engineForShortRun(pattern.cells, progress)};
        if (const auto motion =
                life::Cycle::findMotion(pattern.cells, pattern.rule.phaseAt(pattern.generation),
                                        longestQuickPeriod, context, progress)) {
            return *motion;
        }
    }
    return life::motionFromTheStart(pattern, machine, progress).value_or(Motion{0, {}});
}

} // namespace

std::optional<Motion> Internals::motionOf(const Pattern& pattern, Progress& progress) {
    static std::mutex mutex; // One for all patterns, since it is never held for long.
    const Pattern::State& state = *pattern.state_;
    std::unique_lock lock(mutex);
    if (!state.motion) {
        lock.unlock();
        const Motion found = motionFound(state.pattern, state.memory, progress);
        lock.lock();
        state.motion = found;
    }
    return state.motion->period > 0 ? state.motion : std::nullopt;
}

std::optional<std::int64_t> Pattern::period(const Control& control) const {
    const auto motion =
        guarded([&](Progress& progress) { return Internals::motionOf(*this, progress); }, control);
    return motion ? std::optional(motion->period) : std::nullopt;
}

std::vector<Region> Pattern::find(const Pattern& object, bool anyForm, const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            // A trail touches every ship, so only the live cells of a History pattern are compared.
            const Rule plain = Internals::wrap(state_->pattern.rule.base());
            const WorkContext context{state_->memory, progress};
            const life::Pattern searched = Internals::of(withRule(plain));
            life::Pattern wanted = Internals::of(object.withRule(plain));
            if (object.rule() != plain) {
                wanted.generation = searched.generation;
            }
            const life::ObjectForms forms({wanted.cells, wanted.rule, {}, wanted.generation}, anyForm,
                                          {simd::bestIsa(), Workers(1), state_->memory}, progress);
            if (const auto box = searched.cells.bounds(); box && !toBox(rectRange).contains(*box)) {
                throw LimitError("objects are found only within 2^61 cells of the origin; shift or crop the "
                                 "pattern first");
            }
            std::vector<Region> regions;
            for (const Box& box : forms.placesAmong(searched, context)) {
                regions.push_back(regionOf(box));
            }
            return regions;
        },
        control);
}

Identification Pattern::identify(const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern pattern = life::patternToStudy(state_->pattern, {state_->memory, progress});
            const life::Identity found =
                life::identify(pattern, machineToStudy(pattern, state_->memory), progress);
            const auto& range = found.populations;
            return Identification{std::string(nameOf(found.kind)),
                                  found.summary(),
                                  found.settlesAfter,
                                  found.period,
                                  found.displacement.x,
                                  found.displacement.y,
                                  found.speed,
                                  found.apgcode,
                                  found.name,
                                  found.heat,
                                  found.mod,
                                  range ? std::optional(range->first) : std::nullopt,
                                  range ? std::optional(range->second) : std::nullopt,
                                  found.census,
                                  found.rules ? found.rules->minimum : "",
                                  found.rules ? found.rules->maximum : "",
                                  found.volatility,
                                  found.strictVolatility};
        },
        control);
}

Pattern Pattern::sheet(const ObjectCounts& census, const Rule& rule, const Control& control) {
    return guarded(
        [&](Progress& progress) {
            const Machine machine{simd::bestIsa(), Workers(1), usualAccount()};
            return Internals::wrap(life::sheetOf(census, Internals::of(rule), machine, progress),
                                   machine.memory);
        },
        control);
}

std::string Pattern::apgcode(const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern pattern = life::patternToStudy(state_->pattern, {state_->memory, progress});
            const Machine machine = machineToStudy(pattern, state_->memory);
            if (const auto orbit = pattern.grid.edges() || pattern.generation != 0
                                       ? std::nullopt
                                       : life::orbitOf(pattern, longestQuickPeriod, machine, progress)) {
                std::string code =
                    life::apgcodeOf(*orbit->cycle, *life::ObjectRule::shared(pattern.rule), progress);
                if (code.starts_with('x')) {
                    return code;
                }
            }
            return Internals::motionOf(*this, progress) ? life::identify(pattern, machine, progress).apgcode
                                                        : "";
        },
        control);
}

ObjectCounts Pattern::census(const Control& control) const {
    std::vector<std::string> ignored;
    return census(ignored, control);
}

ObjectCounts Pattern::census(std::vector<std::string>& warnings, const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern pattern = life::patternToStudy(state_->pattern, {state_->memory, progress});
            soups::PatternAsh ash = ashOf(pattern, state_->memory, progress);
            if (ash.error) {
                std::rethrow_exception(ash.error);
            }
            if (!ash.warning.empty()) {
                warnings.push_back(std::move(ash.warning));
            }
            return std::move(ash.census);
        },
        control);
}

} // namespace cellarium
