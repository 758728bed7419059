#include "life/objects/fate.hpp"

#include "base/text.hpp"
#include "life/objects/growth_codes.hpp"
#include "life/objects/walls.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::life {
namespace {

void requireCountable(const BigInt& population) {
    if (population > FateLimits::largestPattern) {
        throw LimitError(
            fmt::format("A census takes up to {} cells, and the pattern has {}. Select a part of it.",
                        grouped(FateLimits::largestPattern), grouped(population)));
    }
}

Census censusOf(const Scene& scene, const RunContext& context, const Progress& progress) {
    Census census = Separator::countsIn(scene, context, progress);
    if (const auto unknown = census.extract("")) {
        census[pathological] = unknown.mapped();
    }
    return census;
}

/// At the pattern's generation if that is even, and else at the next.
Figure evenFigureOf(const Pattern& pattern, const RunContext& context, const Progress& progress) {
    requireCountable(pattern.cells.population());
    if (!liesNearOrigin(pattern.cells)) {
        throw LimitError("The pattern reaches too far from the origin for a census. Select a part of it.");
    }
    PatternRun run(pattern.cells, pattern.generation % 2 == 0 ? 0 : 1, context, progress);
    run.advance(run.generation(), progress);
    return run.figure(progress);
}

/// The populations of one period of what has settled; none if they are too many.
CountedVector<std::int64_t> populationsOf(const Settled& settled, const MemoryAccount& memory) {
    constexpr std::int64_t longestPeriod = 1 << 19;
    if (settled.whole) {
        return {settled.whole->populations().begin(), settled.whole->populations().end(), memory};
    }
    const ScenePopulation population(settled.scene);
    std::int64_t period = 1;
    for (const std::int64_t each : population.periods()) {
        period = std::min(std::lcm(period, each), longestPeriod + 1);
        if (period > longestPeriod) {
            return {};
        }
    }
    CountedVector<std::int64_t> populations(period, 0, memory);
    for (std::int64_t time = 0; time < period; ++time) {
        populations[time] = population.at(time);
    }
    return populations;
}

/// Follows one pattern until its fate is known, or a limit is met. After each stretch of the SettlingSearch
/// that proves nothing, it asks whether the population grows in a straight line, and if so tries
/// proveGrowth().
class FateSearch {
public:
    /// What a population that grows in a straight line is taken for.
    enum class Growth { NeedsProof, IsEnough };

    FateSearch(const Pattern& pattern, Separator& separator, const Machine& machine, const FateLimits& limits,
               Progress& progress)
        : separator_(separator),
          limits_(limits),
          progress_(progress),
          search_(pattern, separator, separator.contextFor(pattern.grid, machine),
                  SettlingSearch::Counting::EveryGeneration, FateLimits::largestPattern, progress),
          start_(search_.run().generation()) {
        constexpr double slowerRules = 20; // See FateLimits.
        const std::int64_t first = search_.counts().front();
        const bool isFast = separator.rule().hasTable();
        const std::int64_t leastGenerations = isFast && first <= FateLimits::largestPattern ? 50'000 : 300;
        limits_.cells = std::max(limits.cells / (isFast ? 1 : slowerRules),
                                 static_cast<double>(leastGenerations * first));
        limits_.population = std::max(limits.population, 4 * first);
    }

    Fate fate(Growth growth) {
        while (true) {
            if (auto settled = search_.runOn(limits_.generations, limits_.population, progress_)) {
                return fateOfSettled(std::move(*settled));
            }
            Fate found{.searched = search_.run().generation() - start_};
            found.leastPopulation = found.greatestPopulation = search_.counts().back();
            found.doubt = limitMet();
            const bool mayGrow =
                !search_.context().grid.isFinite() && search_.counts().back() <= FateLimits::largestPattern;
            const auto linear = mayGrow ? linearGrowthIn(search_.counts()) : std::nullopt;
            if (linear && growth == Growth::IsEnough) {
                found.census = {{linearCodeOf(search_.counts(), linear->period), 1}};
                return found;
            }
            if (linear && judgeGrowth(*linear, found)) {
                found.census =
                    censusOfGrowth(evenFigureOf(growth_->firstSeen, search_.context(), progress_),
                                   linear->period, separator_, search_.context(), limits_, progress_);
                return found;
            }
            if (!found.doubt.empty()) {
                found.census = {{irregularCodeOf(search_.counts()), 1}};
                return mayGrow && found.census.contains(pathological) ? afterLastLook(std::move(found))
                                                                      : found;
            }
        }
    }

    /// Clusters that do not repeat are run alone. Some are the parts that grow, which Catagolue names by
    /// their populations. Others may be exhaust, which has yet to settle.
    static Census censusOfGrowth(const Figure& cells, std::int64_t period, Separator& separator,
                                 const RunContext& context, const FateLimits& limits,
                                 const Progress& progress) {
        // A trace of two periods joins a source to its sparks. The bounds, and those on the runs alone, keep
        // the census from costing much more than the search did.
        const std::int64_t span = std::clamp<std::int64_t>(2 * period, 256, 2400);
        Scene scene = separator.sceneOf(cells, {Separation::Aim::Lasting, span, span}, context, progress);
        Census census;
        for (int runsLeft = 64; runsLeft > 0 && !scene.leftovers.empty(); --runsLeft) {
            Progress quiet = progress.quietPart();
            const Pattern alone{shapeOf(scene.leftovers.back(), {context.machine.memory, progress}),
                                separator.rule().rule()};
            scene.leftovers.pop_back();
            FateSearch search(alone, separator, context.machine,
                              {limits.generations / 8, limits.population, limits.cells / 8}, quiet);
            for (const auto& [code, count] : search.fate(Growth::IsEnough).census) {
                census[code.starts_with("zz_") ? pathological : code] += count;
            }
        }
        for (const auto& [code, count] : censusOf(scene, context, progress)) {
            census[code] += count;
        }
        return census;
    }

private:
    /// Empty if the search may go on.
    std::string limitMet() {
        const double cells = search_.cellsStepped() / limits_.cells;
        const double generations =
            static_cast<double>(search_.stepped()) / static_cast<double>(limits_.generations);
        progress_.report(std::min(std::max(cells, generations), 1.0));
        const std::string reached = grouped(search_.run().generation() - start_);
        if (generations >= 1) {
            return fmt::format("No repeat was found within the limit of {} generations.",
                               grouped(limits_.generations));
        }
        if (search_.counts().back() > limits_.population) {
            return fmt::format(
                "No repeat was found before the population passed the limit of {}, at generation {}.",
                grouped(limits_.population), reached);
        }
        return cells < 1
                   ? ""
                   : fmt::format(
                         "No repeat was found before the sum of the populations passed the limit of {}, "
                         "at generation {}.",
                         grouped(static_cast<std::int64_t>(limits_.cells)), reached);
    }

    /// Notes what is known of the growth. False if the search should go on.
    bool judgeGrowth(const LinearGrowth& linear, Fate& fate) {
        const std::int64_t held = std::ssize(search_.counts()) - linear.start;
        if (!growth_ || growth_->since != fate.searched - held + 1) {
            const PatternRun& run = search_.run();
            growth_ = {fate.searched - held + 1,
                       {run.shape(progress_), separator_.rule().rule(), {}, run.generation()}};
        }
        if (held < growth_->nextProof && fate.doubt.empty()) {
            return false;
        }
        growth_->nextProof = held * 3 / 2; // A proof is costly, so failed ones are repeated ever more rarely.
        const RunContext& context = search_.context();
        const GrowthVerdict verdict =
            proveGrowth(search_.run().figure(progress_), linear.period, separator_, context, progress_);
        fate.after = growth_->since;
        fate.period = linear.period;
        if (verdict.production) {
            fate.outcome = Fate::Outcome::Grows;
            fate.production = verdict.production;
            fate.doubt.clear();
            return true;
        }
        // Generations in which a gun or puffer would have been seen.
        constexpr std::int64_t enoughToTell = 1024;
        if (fate.doubt.empty() &&
            (verdict.workingCellsRepeat || held < std::max(enoughToTell, 16 * linear.period))) {
            return false;
        }
        fate.doubt = fmt::format(
            "Its population gains the same every {} generations, but no gun or puffer could be "
            "shown to go on for ever. {}",
            grouped(linear.period),
            fate.doubt.empty() ? "It grows in a way for which there is no proof here." : fate.doubt);
        return true;
    }

    /// What neither grows nor was seen to settle may be a collection, of which most objects can be counted.
    Fate afterLastLook(Fate unknown) {
        Settled last = search_.tryLongerPeriods(progress_);
        if (last.scene.isSettled) {
            return fateOfSettled(std::move(last));
        }
        unknown.census = censusOf(last.scene, search_.context(), progress_);
        unknown.census.try_emplace(pathological, 1);
        return unknown;
    }

    Fate fateOfSettled(Settled settled) {
        const RunContext& context = search_.context();
        Fate fate{.outcome = Fate::Outcome::Settles,
                  .after = settled.since - start_,
                  .searched = settled.generation - start_,
                  .leastPopulation = search_.counts().back(),
                  .greatestPopulation = search_.counts().back(),
                  .census = censusOf(settled.scene, context, progress_)};
        if (const auto populations = populationsOf(settled, context.machine.memory); !populations.empty()) {
            const auto isPeriod = [&](std::int64_t lag) {
                return std::ssize(populations) % lag == 0 &&
                       std::equal(populations.begin() + lag, populations.end(), populations.begin());
            };
            for (fate.period = 1; !isPeriod(fate.period);) {
                ++fate.period;
            }
            fate.leastPopulation = std::ranges::min(populations);
            fate.greatestPopulation = std::ranges::max(populations);
        }
        fate.settled = std::make_shared<const Settled>(std::move(settled));
        return fate;
    }

    Separator& separator_;
    FateLimits limits_;
    Progress& progress_;
    SettlingSearch search_;
    std::int64_t start_;

    /// The latest stretch of generations in which the population has grown in a straight line.
    struct RegularGrowth {
        std::int64_t since;
        Pattern firstSeen;          ///< The census is taken there, before debris has piled up.
        std::int64_t nextProof = 0; ///< For how long it must have held before a proof is tried again.
    };
    std::optional<RegularGrowth> growth_;
};

} // namespace

std::int64_t objectCount(const Census& census) {
    return std::accumulate(census.begin(), census.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& entry) { return sum + entry.second; });
}

std::string Fate::onlyGrowthCode() const {
    const auto linear = census.lower_bound("yl"); // Only codes of growth come after it.
    return linear != census.end() && std::next(linear) == census.end() && linear->second == 1 ? linear->first
                                                                                              : "";
}

Fate fateOfAnySize(const Pattern& pattern, Separator& separator, const Machine& machine, Progress& progress,
                   const FateLimits& limits) {
    return FateSearch(pattern, separator, machine, limits, progress).fate(FateSearch::Growth::NeedsProof);
}

Fate fateOf(const Pattern& pattern, Separator& separator, const Machine& machine, Progress& progress,
            const FateLimits& limits) {
    requireCountable(pattern.cells.population());
    Fate fate = fateOfAnySize(pattern, separator, machine, progress, limits);
    if (fate.settled && fate.census.empty()) { // It may have grown too large on the way.
        requireCountable(fate.greatestPopulation);
    }
    return fate;
}

Census censusAfter(const Pattern& pattern, const BigInt& generations, Separator& separator,
                   const Machine& machine, Progress& progress) {
    const auto engine = engineFor(pattern, machine, progress);
    engine->advance(generations, progress);
    progress.throwIfCancelled();
    const RunContext context = separator.contextFor(pattern.grid, machine);
    Pattern now = withoutTrail(engine->pattern(std::nullopt, progress), {machine.memory, progress});
    now.generation = now.rule.phaseAt(now.generation);
    const Figure cells = evenFigureOf(now, context, progress);
    Census shortPeriods = censusOf(
        separator.sceneOf(cells, {Separation::Aim::Present, 8, 64}, context, progress), context, progress);
    if (!shortPeriods.contains(pathological)) {
        return shortPeriods;
    }
    // What does not repeat at once may have a longer period, or grow, or still be on its way.
    const Fate fate = fateOf({shapeOf(cells, {machine.memory, progress}), pattern.rule, pattern.grid},
                             separator, machine, progress, {.generations = 8192});
    const bool growsLinearly = fate.census.lower_bound("yl") != fate.census.lower_bound("z");
    if (fate.after > 0 || (!fate.settled && !growsLinearly)) {
        return shortPeriods;
    }
    return fate.settled ? fate.census
                        : FateSearch::censusOfGrowth(cells, fate.period, separator, context, {}, progress);
}

std::vector<Box> placesOf(const std::string& code, const Engine& engine, const Progress& progress) {
    const Pattern pattern = patternToStudy(engine, std::nullopt, progress);
    const Box origin = pattern.grid.edges() ? Box() : engine.bounds().value_or(Box());
    Separator separator(pattern.rule);
    const RunContext context = separator.contextFor(pattern.grid, engine.machine());
    const std::string_view sort = std::string_view(code).substr(code.starts_with("ov_") ? 3 : 1);
    const std::int64_t period =
        sort.starts_with('p') || sort.starts_with('q') ? std::stoll(std::string(sort.substr(1))) : 1;
    const Scene scene = separator.sceneOf(
        evenFigureOf(pattern, context, progress),
        {Separation::Aim::Present, std::max<std::int64_t>(period, 4), std::max<std::int64_t>(period, 32)},
        context, progress);
    std::vector<Box> boxes;
    for (const FoundObject& object : Separator::objectsIn(scene, context, progress)) {
        if (object.code == code) {
            const Box box = toBox(boundsOf(object.cells));
            boxes.push_back({origin.x + box.x, origin.y + box.y, box.width, box.height});
        }
    }
    return boxes;
}

} // namespace cellarium::life
