#include "life/objects/settling.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/walls.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// The first stretches are short, since most patterns that are asked about are objects already.
constexpr std::int64_t leastStretch = 32;
constexpr std::int64_t cheapToFollow = 4096; ///< In cells.

/// From the longest start that is also an end, which is found as in the Knuth-Morris-Pratt search.
std::int64_t leastPeriodOf(std::span<const std::int64_t> values, const MemoryAccount& memory) {
    CountedVector<std::size_t> overlaps(values.size(), 0, memory);
    for (std::size_t end = 1; end < values.size(); ++end) {
        std::size_t length = overlaps[end - 1];
        while (length > 0 && values[end] != values[length]) {
            length = overlaps[length - 1];
        }
        overlaps[end] = length + (values[end] == values[length] ? 1 : 0);
    }
    return static_cast<std::int64_t>(values.size() - overlaps.back());
}

/// Whether the ships of a scene are still on their way within a period of the whole, and at its end. A wall
/// may turn one back, and a seam may lead it to a reflector.
bool shipsFlyOn(Scene scene, const Cycle& whole, const Grid& grid, const Progress& progress) {
    std::erase_if(scene.objects, [](const PlacedObject& each) { return each.form->velocity == Velocity(); });
    const std::int64_t period = whole.motion().period;
    return scene.objects.empty() ||
           std::ranges::all_of(std::array{period / 3, period / 2, period}, [&](std::int64_t time) {
               return std::ranges::includes(folded(whole.at(time, progress), grid).cells,
                                            folded(scene.at(time, progress), grid).cells, ReadingOrder());
           });
}

/// What a Settled says of the generations before it was found.
class Prediction {
public:
    Prediction(const Settled& settled, const Grid& grid)
        : settled_(settled), grid_(grid), populations_(settled.scene) {}

    [[nodiscard]] std::int64_t populationAt(std::int64_t generation) const {
        const std::int64_t time = generation - settled_.generation;
        if (!settled_.whole) {
            return populations_.at(time);
        }
        const std::int64_t period = settled_.whole->motion().period;
        return settled_.whole->populations()[time - floorQuotient(time, period) * period];
    }

    /// The last generation that is known to have had another. The counts end at that of the Settled.
    [[nodiscard]] std::optional<std::int64_t>
    lastWrongPopulation(std::span<const std::int64_t> counts,
                        const std::map<std::int64_t, Shape>& checkpoints) const {
        for (std::int64_t ago = 1; ago < std::ssize(counts); ++ago) {
            if (counts.rbegin()[ago] != populationAt(settled_.generation - ago)) {
                return settled_.generation - ago;
            }
        }
        std::optional<std::int64_t> last;
        for (const auto& [generation, cells] : checkpoints) {
            last = cells.population() == populationAt(generation) ? last : generation;
        }
        return last;
    }

    [[nodiscard]] bool fits(std::int64_t generation, const Figure& found, const Progress& progress) const {
        const std::int64_t time = generation - settled_.generation;
        Figure cells =
            settled_.whole ? settled_.whole->at(time, progress) : settled_.scene.at(time, progress);
        return found == (hasSeams(grid_) ? folded(std::move(cells), grid_) : std::move(cells));
    }

private:
    const Settled& settled_;
    const Grid& grid_;
    ScenePopulation populations_;
};

/// Runs a copy ahead of the world, since only a later generation can show that an earlier one was settled.
class SettlingWatch {
public:
    SettlingWatch(const Engine& engine, const Progress& progress)
        : SettlingWatch(patternToStudy(engine, std::nullopt, progress), engine, progress) {}

    BigInt stepsToTake(const Engine& engine, const Progress& progress) {
        // A small pattern is cheap to follow far, and then stops at the first steady generation even if the
        // proof takes long.
        constexpr double cellsAlwaysStepped = 2e8;
        constexpr std::int64_t generationsAlwaysStepped = 8192;
        const auto isCheap = [&] {
            return search_.cellsStepped() < cellsAlwaysStepped &&
                   search_.stepped() < generationsAlwaysStepped;
        };
        if (isOnHashLife(engine) && !since_) {
            search_.allowHashLife(progress);
        }
        const BigInt now = engine.generation() - offset_;
        while (!since_ && (now >= search_.likelyUnsettledUntil() || isCheap())) {
            if (const auto settled = search_.runOn(INT64_MAX, INT64_MAX, progress)) {
                since_ = settled->since;
            }
        }
        return std::max<BigInt>(since_.value_or(search_.likelyUnsettledUntil()) - now, 0);
    }

private:
    SettlingWatch(const Pattern& pattern, const Engine& engine, const Progress& progress)
        : offset_(engine.generation() - pattern.generation),
          separator_(pattern.rule),
          search_(pattern, separator_, contextLike(engine), SettlingSearch::Counting::WhereCheap, INT64_MAX,
                  progress) {}

    static bool isOnHashLife(const Engine& engine) { return engine.name() == "hashlife"; }

    /// The copy stays on tiles for as long as the world does. Left to itself, the automatic engine would
    /// take the cost of the single generations for that of tiles, and try HashLife again and again.
    [[nodiscard]] RunContext contextLike(const Engine& engine) const {
        RunContext context = separator_.contextFor(engine.laws().grid, engine.machine());
        context.engine = isOnHashLife(engine) ? EngineChoice::Auto : EngineChoice::Tiles;
        return context;
    }

    BigInt offset_; ///< From the search's generations to the world's.
    Separator separator_;
    SettlingSearch search_;
    std::optional<std::int64_t> since_;
};

} // namespace

Pattern patternToStudy(const Engine& engine, const std::optional<Box>& selection, const Progress& progress) {
    return patternToStudy(engine.pattern(selection, progress), {engine.machine().memory, progress});
}

Pattern patternToStudy(const Pattern& given, WorkContext context) {
    constexpr std::int64_t mostBlocks = 1 << 20;
    Pattern pattern{given.cells.withoutColours(context), given.rule, given.grid,
                    given.rule.phaseAt(given.generation)};
    const Box box = pattern.cells.bounds().value_or(Box{});
    if (pattern.cells.blockCount(context.progress) > mostBlocks ||
        std::max(box.width, box.height) > rectRange.width / 4) {
        throw LimitError(
            fmt::format("The pattern is too large to identify: the limit is {} squares of 64 × 64 "
                        "with live cells, within 2^60 cells of each other. Select a part of it.",
                        grouped(mostBlocks)));
    }
    if (!given.grid.edges()) {
        pattern.cells = pattern.cells.translated(-box.x, -box.y, context);
    }
    return withoutTrail(std::move(pattern), context);
}

SettlingSearch::SettlingSearch(const Pattern& pattern, Separator& separator, RunContext context,
                               Counting counting, std::int64_t mostCellsSeparated, const Progress& progress)
    : separator_(separator),
      context_(std::move(context)),
      counting_(counting),
      mostCellsSeparated_(mostCellsSeparated),
      run_(pattern.cells, pattern.rule.phaseAt(pattern.generation), context_, progress),
      skipped_(run_.generation()),
      counts_(context_.machine.memory) {
    restart(progress);
}

void SettlingSearch::allowHashLife(const Progress& progress) {
    if (std::exchange(context_.engine, EngineChoice::Auto) != EngineChoice::Auto) {
        run_ = PatternRun(run_.shape(progress), run_.generation(), context_, progress);
    }
}

void SettlingSearch::restart(const Progress& progress) {
    constexpr std::int64_t firstForcedLook = 2048; // Younger patterns are mostly still in chaos.
    origin_ = run_.generation();
    nextForcedLook_ = firstForcedLook;
    counts_.assign(1, run_.population());
    samples_.clear();
    checkpoints_.clear();
    takeSample(progress);
}

bool SettlingSearch::isLargeAndSpreading() const {
    constexpr std::size_t samplesCompared = 4;
    if (counts_.back() <= cheapToFollow || samples_.size() < samplesCompared) {
        return false;
    }
    const std::span latest = std::span(samples_).last(samplesCompared);
    const auto spreadOf = [](const Sample& sample) { return sample.outline[1] + sample.outline[2]; };
    return std::ranges::adjacent_find(latest, std::greater_equal(), spreadOf) == latest.end();
}

void SettlingSearch::takeSample(const Progress& progress) {
    constexpr std::size_t mostCheckpoints = 5; // The origin, and looks that reach back to half the age.
    samples_.push_back({run_.generation(), run_.outline()});
    if (!isLargeAndSpreading()) {
        samples_.back().hash = run_.hash(progress);
    }
    checkpoints_.emplace(run_.generation(), run_.shape(progress));
    if (checkpoints_.size() > mostCheckpoints) {
        checkpoints_.erase(std::next(checkpoints_.begin()));
    }
}

void SettlingSearch::step(const Progress& progress) {
    run_.advance(1, progress);
    counts_.push_back(run_.population());
    cellsStepped_ += static_cast<double>(counts_.back());
}

std::optional<std::int64_t> SettlingSearch::lagOfRepeat(const Progress& progress) const {
    std::optional<PatternRun::Outline> outline;
    std::optional<std::uint64_t> hash;
    for (const Sample& sample : samples_) {
        if (sample.hash && sample.outline.front() == counts_.back() &&
            sample.outline == (outline ? *outline : outline.emplace(run_.outline())) &&
            sample.hash == (hash ? *hash : hash.emplace(run_.hash(progress)))) {
            return run_.generation() - sample.generation;
        }
    }
    return std::nullopt;
}

std::optional<Settled> SettlingSearch::runOn(std::int64_t mostGenerations, std::int64_t mostCells,
                                             const Progress& progress) {
    constexpr std::int64_t leastCounted = 128;
    // In generations. A shorter wait is stepped through, since a skip forgets the past, and with it any loop.
    constexpr std::int64_t longWait = 100'000;
    const std::int64_t stretch = std::min(
        age() < leastCounted ? leastStretch : std::max(leastCounted, age() / 4), mostGenerations - stepped());
    const std::int64_t goal = run_.generation() + stretch;
    // The generations at the end of a stretch that are always counted. Each costs as much as ten in a leap.
    const std::int64_t counted =
        isLargeAndSpreading() ? std::max(leastStretch, stretch / 32) : std::max(leastCounted, stretch / 8);
    if (const std::int64_t leap = stretch - counted;
        counting_ == Counting::WhereCheap && leap > 0 && counts_.back() > cheapToFollow) {
        run_.advance(leap, progress);
        cellsStepped_ += static_cast<double>(leap) * static_cast<double>(counts_.back());
        counts_.assign(1, run_.population());
    }
    std::optional<std::int64_t> period;
    while (!period && run_.generation() < goal && counts_.back() > 0 && counts_.back() <= mostCells) {
        step(progress);
        period = lagOfRepeat(progress);
    }
    if (run_.generation() % context_.rule->phases() != 0) {
        step(progress);
    }
    if (counts_.back() == 0) {
        return withFirstGeneration({.generation = run_.generation(), .scene = {.isSettled = true}}, progress);
    }
    if (auto settled = period ? proveRepeat(*period, progress) : std::nullopt) {
        return settled;
    }
    if (const auto separation = separationToTry(stretch)) {
        Scene scene = sceneNow(*separation, progress);
        if (scene.isSettled) {
            return withFirstGeneration({.generation = run_.generation(), .scene = std::move(scene)},
                                       progress);
        }
        if (const std::int64_t wait = scene.nextCollision.value_or(0);
            wait > longWait && run_.generation() + wait < Scene::forEver / 2 && !context_.grid.edges()) {
            skipTo(wait - wait % 2, scene, progress);
            return std::nullopt;
        }
    }
    takeSample(progress);
    return std::nullopt;
}

std::optional<Separation> SettlingSearch::separationToTry(std::int64_t stretch) {
    const std::span recent = counts().last(std::min<std::size_t>(stretch, counts_.size()));
    const std::span latest = recent.subspan(recent.size() / 2);
    looksSettled_ = 2 * leastPeriodOf(latest, context_.machine.memory) <= std::ssize(latest);
    if (counts_.back() > mostCellsSeparated_) {
        return std::nullopt;
    }
    const auto wasInRange = [&, range = std::ranges::minmax(recent)](std::size_t looksAgo) {
        const std::int64_t earlier =
            samples_[samples_.size() - std::min(looksAgo, samples_.size())].outline.front();
        return earlier >= range.min && earlier <= range.max;
    };
    // Objects of many periods make a population that never repeats, but that keeps to its range.
    constexpr std::size_t looksToHalfTheAge = 3; // 1.25³ is about 2.
    if (!looksSettled_ && (age() < nextForcedLook_ || !wasInRange(looksToHalfTheAge))) {
        return std::nullopt;
    }
    // The traces of a large pattern cost more than all its stepping, and most ash needs none. So they wait
    // for a second sign that it has settled.
    const bool traces = !isLargeAndSpreading() || wasInRange(1);
    if (traces && !looksSettled_) {
        nextForcedLook_ = 2 * age();
    }
    return Separation{Separation::Aim::Proof, traces ? age() / 8 : 0, std::max(age() / 2, leastStretch)};
}

Scene SettlingSearch::sceneNow(const Separation& separation, const Progress& progress) {
    CELLARIUM_ASSERT(run_.generation() % context_.rule->phases() == 0);
    const auto tracer = [&](std::int64_t generations) {
        return traceOf(runAt(run_.generation() - generations, progress), generations,
                       {context_.machine.memory, progress});
    };
    return separator_.sceneOf(run_.figure(progress), separation, tracer, context_, progress);
}

PatternRun SettlingSearch::runAt(std::int64_t generation, const Progress& progress) const {
    CELLARIUM_ASSERT(generation >= checkpoints_.begin()->first);
    const auto& [start, cells] = *std::prev(checkpoints_.upper_bound(generation));
    PatternRun run(cells, start, context_, progress);
    run.advance(generation - start, progress);
    return run;
}

std::optional<Scene> SettlingSearch::sceneOfFreeObjects(std::int64_t period, const Progress& progress) {
    // A ship may be passing another object just now, and so hide both. So it looks again
    // after an even number of generations, in which a glider gets some nine cells further.
    constexpr std::int64_t passingTime = 38;
    for (int triesLeft = period > passingTime ? 4 : 0; triesLeft > 0; --triesLeft) {
        checkpoints_.emplace(run_.generation(), run_.shape(progress));
        for (std::int64_t time = 0; time < passingTime; ++time) {
            step(progress);
        }
        Scene scene = sceneNow({Separation::Aim::Lasting, 32, std::min<std::int64_t>(period, 512)}, progress);
        if (scene.leftovers.empty() && std::ranges::none_of(scene.objects, [](const PlacedObject& each) {
                return each.form->needsEdges;
            })) {
            return scene;
        }
    }
    return std::nullopt;
}

std::optional<Settled> SettlingSearch::proveRepeat(std::int64_t period, const Progress& progress) {
    const bool separates = counts_.back() <= mostCellsSeparated_;
    std::optional<Scene> free =
        separates && hasSeams(context_.grid) ? sceneOfFreeObjects(period, progress) : std::nullopt;
    Settled settled{.generation = run_.generation()};
    const auto confirm = [&] {
        if (!settled.whole) {
            settled.whole = Cycle::confirm(run_, period, context_, progress);
        }
        return settled.whole.has_value(); // Hashes may be equal by chance.
    };
    if (separates) {
        const Figure cells = run_.figure(progress);
        // The envelope joins all that belongs together, however long a ship's debris waits to be used.
        const auto tracer = [&](std::int64_t /*generations*/) {
            return confirm() ? folded({settled.whole->envelope(progress)}, context_.grid).cells : cells.cells;
        };
        const auto sceneOf = [&](bool countsShips) {
            return separator_.sceneOf(cells, {Separation::Aim::Lasting, 1, period, countsShips}, tracer,
                                      context_, progress);
        };
        settled.scene = free ? std::move(*free) : sceneOf(true);
        if (!settled.scene.isSettled && confirm() &&
            !shipsFlyOn(settled.scene, *settled.whole, context_.grid, progress)) {
            settled.scene = sceneOf(false);
        }
    }
    if (settled.scene.isSettled) {
        settled.whole.reset();
    } else if (!confirm()) {
        return std::nullopt;
    }
    return withFirstGeneration(std::move(settled), progress);
}

Settled SettlingSearch::tryLongerPeriods(const Progress& progress) {
    Settled found{.generation = run_.generation(),
                  .scene = sceneNow({Separation::Aim::Lasting, age() / 8, age()}, progress)};
    return found.scene.isSettled ? withFirstGeneration(std::move(found), progress) : std::move(found);
}

Settled SettlingSearch::withFirstGeneration(Settled settled, const Progress& progress) {
    const Prediction prediction(settled, context_.grid);
    std::int64_t lastMismatch = prediction.lastWrongPopulation(counts_, checkpoints_).value_or(origin_ - 1);
    // The generation after the last wrong population nearly always fits. Otherwise this goes on in short
    // strides while the population is wrong, which is cheap to see, and bisects where only the cells tell.
    // Going back takes a new engine, which costs about as much as 128 single generations.
    const auto strideIn = [](std::int64_t gap) { return gap <= 128 ? 1 : gap / 32; };
    std::optional<PatternRun> run;
    std::int64_t firstMatch = settled.generation;
    std::int64_t stride = strideIn(firstMatch - lastMismatch);
    for (std::int64_t probe = lastMismatch + 1; probe < firstMatch;
         probe =
             lastMismatch + std::max<std::int64_t>(std::min(stride, (firstMatch - lastMismatch) / 2), 1)) {
        const auto checkpoint = checkpoints_.find(probe);
        const bool isKept = checkpoint != checkpoints_.end();
        if (!isKept && (!run || run->generation() > probe)) {
            run.reset();
            run = runAt(probe, progress);
        } else if (!isKept) {
            run->advance(probe - run->generation(), progress);
        }
        if ((isKept ? checkpoint->second.population() : run->population()) !=
            prediction.populationAt(probe)) {
            lastMismatch = probe;
        } else if (prediction.fits(probe,
                                   isKept ? figureOf(checkpoint->second, context_.rule->rule(), progress)
                                          : run->figure(progress),
                                   progress)) {
            firstMatch = probe;
            stride = strideIn(firstMatch - lastMismatch);
        } else {
            lastMismatch = probe;
            stride = INT64_MAX;
            if (!isKept) {
                checkpoints_.emplace(probe, run->shape(progress));
            }
        }
        if (firstMatch == lastMismatch + 1 && !settled.whole) {
            // The objects may have been there before a ship disturbed one, which then recovered.
            for (const Collision& collision :
                 settled.scene.collisions(firstMatch - settled.generation, 0, context_, progress)) {
                lastMismatch = std::max(lastMismatch, settled.generation + collision.last);
                firstMatch = settled.generation;
                stride = INT64_MAX;
            }
        }
    }
    settled.since = firstMatch;
    return settled;
}

void SettlingSearch::skipTo(std::int64_t time, const Scene& scene, const Progress& progress) {
    run_ = PatternRun(scene.at(time, progress), run_.generation() + time, context_, progress);
    skipped_ += time;
    looksSettled_ = false;
    restart(progress);
}

std::int64_t SettlingSearch::likelyUnsettledUntil() const {
    return origin_ + age() / (looksSettled_ ? 4 : 2);
}

void advanceWhole(Engine& engine, const BigInt& generations, const Progress& progress) {
    Progress stepping = progress.unyieldingPart();
    engine.advance(generations, stepping);
    progress.throwIfCancelled();
}

std::function<BigInt(const Engine&, Progress&)> watchForSettling() {
    return [kept = std::shared_ptr<SettlingWatch>()](const Engine& engine, Progress& progress) mutable {
        // A watch that throws is dropped, so that the next look starts afresh.
        auto watch = kept ? std::move(kept) : std::make_shared<SettlingWatch>(engine, progress);
        BigInt steps = watch->stepsToTake(engine, progress);
        kept = std::move(watch);
        return steps;
    };
}

} // namespace cellarium::life
