#include "life/objects/cell_periods.hpp"

#include "base/assert.hpp"

#include <numeric>

namespace cellarium::life {
namespace {

/// A cell that is alive at one time.
struct Sighting {
    Point cell;
    std::int32_t time;
    std::int32_t state;
};

/// `sightings` are those of one cell, in order. The times by which they can be moved onto each other are the
/// multiples of its period, so that is found by dividing the whole period by its primes for as long as it can
/// be.
std::int64_t periodOfSightings(std::span<const Sighting> sightings, std::int64_t period,
                               std::span<const std::int64_t> primes) {
    for (const std::int64_t prime : primes) {
        const auto matches = [shorter = period / prime](const Sighting& early, const Sighting& late) {
            return late.time == early.time + shorter && late.state == early.state;
        };
        const std::size_t part = sightings.size() / prime;
        if (sightings.size() % prime == 0 &&
            std::ranges::equal(sightings.first(sightings.size() - part), sightings.subspan(part), matches)) {
            period /= prime;
            sightings = sightings.first(part);
        }
    }
    return period;
}

} // namespace

std::map<std::int64_t, std::int64_t> CellPeriods::counts() const {
    std::map<std::int64_t, std::int64_t> counts;
    for (const std::int64_t period : periods) {
        ++counts[period];
    }
    return counts;
}

CellPeriods cellPeriodsOf(const Cycle& cycle, WorkContext context) {
    CELLARIUM_ASSERT(cycle.holdsPhases() && cycle.motion().shift == Point());
    const std::int64_t period = cycle.motion().period;
    std::vector<std::int64_t> primes; // Each as often as it divides the period.
    for (std::int64_t rest = period, factor = 2; rest > 1;) {
        if (rest % factor == 0) {
            primes.push_back(factor);
            rest /= factor;
        } else {
            ++factor;
        }
    }
    CountedVector<Sighting> all(context.memory);
    all.reserve(std::reduce(cycle.populations().begin(), cycle.populations().end()));
    std::vector<std::ptrdiff_t> starts{0};
    cycle.forEachPhase(context.progress, [&](std::int64_t time, const Figure& phase) {
        for (std::size_t i = 0; i < phase.cells.size(); ++i) {
            all.push_back({phase.cells[i], static_cast<std::int32_t>(time), phase.stateAt(i)});
        }
        starts.push_back(std::ssize(all));
    });
    // Each phase is in reading order already, so they are merged in pairs, which keeps a cell's times in
    // order.
    for (std::int64_t width = 1; width < period; width *= 2) {
        for (std::int64_t first = 0; first + width < period; first += 2 * width) {
            context.progress.throwIfCancelled();
            std::ranges::inplace_merge(all.begin() + starts[first], all.begin() + starts[first + width],
                                       all.begin() + starts[std::min(first + 2 * width, period)],
                                       ReadingOrder(), &Sighting::cell);
        }
    }
    CellPeriods found;
    for (auto first = all.begin(); first != all.end();) {
        const auto end =
            std::find_if(first, all.end(), [&](const Sighting& each) { return each.cell != first->cell; });
        found.cells.push_back(first->cell);
        found.periods.push_back(periodOfSightings({first, end}, period, primes));
        first = end;
    }
    return found;
}

} // namespace cellarium::life
