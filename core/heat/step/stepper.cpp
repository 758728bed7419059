#include "heat/step/stepper.hpp"

#include "base/assert.hpp"

#include <chrono>
#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <utility>

namespace cellarium::heat {
namespace {

/// Of one strip in one plane. A pass works in about two such for each step, which should stay in the cache.
constexpr int stripBytes = 100 << 10;
/// From twice this, a thread's share is cut into more slabs, so that a faster core can take more of them.
constexpr int thickestSlab = 128;

/// So many cells stay in the cache from one step to the next.
constexpr std::int64_t cellsInCache = 1 << 20;
constexpr int mostStepsInPass = 16;

std::int64_t cellsIn(Triple size) {
    return std::int64_t{size[0]} * size[1] * size[2];
}

/// A large body needs long passes to hide the time that memory takes. But a pass of several steps overwrites
/// its own start, so it cannot be cancelled, and has to be short: 2^30 cell steps for each thread, which is
/// under a second.
int longestPass(Triple size, int threads) {
    return static_cast<int>(std::clamp<std::int64_t>((std::int64_t{threads} << 30) / cellsIn(size), 1,
                                                     cellsIn(size) > cellsInCache ? mostStepsInPass : 8));
}

/// What one thread adds up in a pass.
struct SlabSums {
    Tally tally;
    std::array<Totals, mostStepsInPass> totals; ///< After each step.
};

/// Step s of a pass covers the planes from first - growth·s up to end + growth·s, wrapped round the depth.
struct Trapezoid {
    int first;
    int end;
    int growth;
};

/// Several steps between two sets of temperatures.
struct Pass {
    const Kernels& kernels;
    std::array<Sweep, 3> sweeps; ///< For step 0, for the odd steps, and for the other even ones.
    int steps;
    int stripRows;
    const Progress& progress;
    decltype(ScanKernels::totals) addTotals; ///< Null unless they are wanted.
    Scan scan;

    void stepRows(int step, int z, int firstY, int endY, SlabSums& sums) const {
        const Sweep& sweep = sweeps[step == 0 ? 0 : 2 - step % 2];
        kernels.stepRows(sweep, z, firstY, endY, sums.tally);
        if (addTotals != nullptr) {
            Scan stepped = scan;
            stepped.temperatures = sweep.to;
            addTotals(stepped, z, firstY, endY, sums.totals[step]);
        }
    }

    /// Step s starts at row s and goes once round y, two rows behind the step before it. That meets its
    /// needs even where y wraps.
    void stepStrip(int strip, int step, int z, SlabSums& sums) const {
        const int height = sweeps[0].size[1];
        const int from = std::max(strip * stripRows - 2 * step, 0);
        const int count = std::min((strip + 1) * stripRows - 2 * step, height) - from;
        const int first = (from + step) % height;
        if (count > 0) {
            stepRows(step, z, first, std::min(first + count, height), sums);
        }
        if (first + count > height) {
            stepRows(step, z, 0, first + count - height, sums);
        }
    }

    /// Within a strip, each step follows one plane behind the step before it.
    void run(Trapezoid planes, SlabSums& sums) const {
        const int depth = sweeps[0].size[2];
        for (int strip = 0; strip * stripRows < sweeps[0].size[1] + 2 * (steps - 1); ++strip) {
            for (int front = planes.first; front < planes.end + 2 * steps; ++front) {
                if (steps == 1 && progress.cancelled()) {
                    return;
                }
                for (int step = 0; step < steps; ++step) {
                    const int z = front - step;
                    if (z >= planes.first - planes.growth * step && z < planes.end + planes.growth * step) {
                        stepStrip(strip, step, (z + depth) % depth, sums);
                    }
                }
            }
        }
    }
};

/// Names the first cell that a void step has left at an end of the range, against its source or sink.
LimitError rangeError(const Body& body, const Temperatures& clamped) {
    const auto [width, height, depth] = body.size();
    for (int index = 0;; ++index) {
        const auto [x, y, z] = Triple{index % width, index / width % height, index / width / height};
        CELLARIUM_ASSERT(z < depth);
        const Properties cell = body.properties({x, y, z});
        const float temperature = clamped.row(y, z)[x];
        if (!cell.fixed && cell.source > 0 && temperature == maximumTemperature) {
            return LimitError(
                fmt::format("in the next step, the source at ({}, {}, {}) would heat its cell past "
                            "the highest temperature, {}; lower the power, or cool it better",
                            x, y, z, maximumTemperature));
        }
        if (!cell.fixed && cell.source < 0 && temperature == 0) {
            return LimitError(
                fmt::format("in the next step, the sink at ({}, {}, {}) would cool its cell past the "
                            "lowest temperature, 0; weaken it, or bring it more heat",
                            x, y, z));
        }
    }
}

} // namespace

Stepper::Stepper(Body& body, Machine machine, const Progress& progress)
    : machine_(std::move(machine)),
      plan_(body.size(), machine_.memory),
      outside_({body.size()[0], 1, 1}, machine_.memory),
      spare_(body.size(), machine_.memory) {
    replan(body, progress);
    const int depth = body.size()[2];
    const int threads = machine_.workers.count();
    const int slabs = std::min(threads * std::max(1, depth / (threads * thickestSlab)), depth);
    for (int slab = 0; slab <= slabs; ++slab) {
        cuts_.push_back(slab * depth / slabs);
    }
    stepsPerPass_ = std::min(longestPass(body.size(), threads), depth / slabs / 2 + 1);
    stripRows_ = stripBytes / static_cast<int>(spare_.stride() * sizeof(float));
    for (int z = 0; z < depth; ++z) {
        progress.throwIfCancelled();
        noteTemperatures(body, {{0, 0, z}, {0, body.size()[1], z + 1}});
    }
}

void Stepper::noteTemperatures(Body& body, const fields::Region& rows) {
    safeSteps_ = stepsUntilSurvey_ = 0;
    ahead_.reset();
    third_ = {};
    const int width = body.size()[0];
    const bool wraps = body.boundaries().kinds[0] == Boundary::Wrap;
    const float outside = body.boundaries().outsideTemperature;
    std::fill_n(outside_.row(0, 0), width, outside);
    rows.forEachRow([&](int y, int z) {
        float* row = body.temperatures().row(y, z);
        spare_.row(y, z)[-1] = row[-1] = wraps ? row[width - 1] : outside;
        spare_.row(y, z)[width] = row[width] = wraps ? row[0] : outside;
    });
}

std::int64_t Stepper::stepsWithinRange(const Body& body) const {
    constexpr std::int64_t forever = std::numeric_limits<std::int64_t>::max();
    const Plan::Sources& sources = plan_.sources();
    if (sources.fastestRise == 0 && sources.fastestFall == 0) {
        return forever;
    }
    const Totals totals = body.totals(machine_);
    double coldest = totals.coldest;
    double hottest = totals.hottest;
    if (std::ranges::count(body.boundaries().kinds, Boundary::Fixed) > 0) {
        coldest = std::min<double>(coldest, body.boundaries().outsideTemperature);
        hottest = std::max<double>(hottest, body.boundaries().outsideTemperature);
    }
    // Conduction gives a cell a weighted mean of old temperatures, so in a step the extremes move at most by
    // the strongest source or sink, and by the rounding of six fluxes.
    const auto stepsToCross = [](double margin, double rate) {
        return rate == 0 ? forever : static_cast<std::int64_t>(margin / (rate + 4 * double{quantum}));
    };
    return std::min(stepsToCross(maximumTemperature - hottest, sources.fastestRise),
                    stepsToCross(coldest, sources.fastestFall));
}

int Stepper::stepsOfNextPass(const Body& body, int limit) {
    if (limit > 1 && stepsUntilSurvey_ <= 0) {
        constexpr std::int64_t fewestStepsPerSurvey = 64; // A survey takes a good part of a step.
        safeSteps_ = stepsWithinRange(body);
        stepsUntilSurvey_ = std::max(safeSteps_, fewestStepsPerSurvey);
    }
    return static_cast<int>(std::clamp<std::int64_t>(safeSteps_, 1, std::min(limit, stepsPerPass_)));
}

int Stepper::pass(Body& body, int limit, EnergyBudget& budget, const Progress& progress) {
    std::optional<FinishedPass> finished = std::exchange(ahead_, std::nullopt);
    if (!finished || finished->steps > limit) {
        third_ = {};
        finished = runPass(body, body.temperatures(), stepsOfNextPass(body, limit), {}, progress);
    }
    if (!finished) {
        return 0;
    }
    const int steps = finished->steps;
    if (std::ranges::any_of(finished->tallies, &Tally::leavesRange)) {
        CELLARIUM_ASSERT(steps == 1);
        throw rangeError(body, spare_);
    }
    safeSteps_ -= steps;
    stepsUntilSurvey_ -= steps;
    body.step += steps;
    if (steps % 2 != 0 || !third_.empty()) {
        std::swap(body.temperatures(), steps % 2 != 0 ? spare_ : third_);
    }

    budget.sources += plan_.sources().quanta * steps;
    for (const Tally& tally : finished->tallies) {
        budget.clamping += tally.clamping;
        budget.fixedCells += tally.fixedCells;
        budget.boundaries += tally.boundaries;
    }
    return steps;
}

std::vector<Totals> Stepper::lookAhead(const Body& body, int limit, const Progress& progress) {
    const bool hasRoom = !third_.empty() || machine_.memory.available() >= 2 * spare_.bytes();
    if (limit < 2 || cellsIn(body.size()) <= cellsInCache || !hasRoom) {
        return {};
    }
    std::vector<Totals> totals(stepsOfNextPass(body, limit));
    if (totals.size() == 1) {
        return {};
    }
    if (third_.empty()) {
        third_ = spare_.copy(machine_.memory, progress); // With what lies beyond the ends of its rows.
    }
    ahead_ = runPass(body, third_, static_cast<int>(totals.size()), totals, progress);
    return totals;
}

std::optional<Stepper::FinishedPass> Stepper::runPass(const Body& body, Temperatures& other, int steps,
                                                      std::span<Totals> totals, const Progress& progress) {
    const Triple size = body.size();
    const auto& kinds = body.boundaries().kinds;
    const auto sweep = [&](const Temperatures& from, Temperatures& to) {
        return Sweep{
            from.row(0, 0), to.row(0, 0),    outside_.row(0, 0),          plan_.blocks(),
            plan_.rows(),   spare_.stride(), {size[0], size[1], size[2]}, {kinds[0], kinds[1], kinds[2]}};
    };
    const Pass work{simd::kernelsFor<Kernels>(machine_.isa),
                    {sweep(body.temperatures(), spare_), sweep(spare_, other), sweep(other, spare_)},
                    steps,
                    stripRows_,
                    progress,
                    totals.empty() ? nullptr : simd::kernelsFor<ScanKernels>(machine_.isa).totals,
                    body.scan()};

    const std::size_t slabs = cuts_.size() - 1;
    for (std::size_t slab = 0; slab < slabs; ++slab) {
        CELLARIUM_ASSERT(cuts_[slab + 1] - cuts_[slab] >= 2 * (steps - 1)); // Its seams do not overlap.
    }
    std::vector<SlabSums> sums(slabs);
    std::vector<double> seconds(slabs);
    machine_.workers.forEach(slabs, [&](std::size_t slab, int) {
        const auto start = std::chrono::steady_clock::now();
        work.run({cuts_[slab], cuts_[slab + 1], -1}, sums[slab]);
        seconds[slab] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
    if (steps == 1 && progress.cancelled()) {
        return std::nullopt;
    }
    if (steps > 1) {
        machine_.workers.forEach(
            slabs, [&](std::size_t seam, int) { work.run({cuts_[seam], cuts_[seam], 1}, sums[seam]); });
    }
    balance(seconds);
    FinishedPass finished{steps};
    for (const SlabSums& slab : sums) {
        finished.tallies.push_back(slab.tally);
        std::transform(totals.begin(), totals.end(), slab.totals.begin(), totals.begin(), std::plus());
    }
    return finished;
}

void Stepper::balance(std::span<const double> seconds) {
    const int thinnest = std::max(1, 2 * (stepsPerPass_ - 1)); // Or two seams would meet.
    for (std::size_t upper = 1; upper < seconds.size(); ++upper) {
        const std::size_t slower = seconds[upper] > seconds[upper - 1] ? upper : upper - 1;
        const int planes = cuts_[slower + 1] - cuts_[slower];
        // Moving a plane changes the difference by two planes' time, so a small one would only swing back.
        if (planes > thinnest &&
            std::abs(seconds[upper] - seconds[upper - 1]) > 1.5 * seconds[slower] / planes) {
            cuts_[upper] += slower == upper ? 1 : -1;
        }
    }
}

} // namespace cellarium::heat
