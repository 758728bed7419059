#include "life/analysis/settling.hpp"

#include "base/hash.hpp"

namespace cellarium::life {
namespace {

std::uint64_t weightedCount(const World& world) {
    const Engine& engine = asLife(world).engine();
    const auto bitsOf = [](const BigInt& count) { return *(count % (std::int64_t{1} << 62)).toInt64(); };
    if (engine.laws().rule.states() == 2) {
        return bitsOf(engine.population(std::nullopt));
    }
    std::uint64_t sum = 0;
    std::uint64_t state = 0;
    for (const BigInt& count : engine.tally().counts) {
        sum += scramble(++state) * bitsOf(count);
    }
    return sum;
}

/// From the longest start that is also an end, which is found as in the Knuth-Morris-Pratt search.
std::int64_t leastPeriodOf(std::span<const std::uint64_t> values, const MemoryAccount& memory) {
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

} // namespace

SettlingSearch::SettlingSearch(const World& world, Progress& progress)
    : copy_(world.snapshot(progress)),
      first_(world.step()),
      counts_(1, weightedCount(world), world.machine().memory) {}

void advanceWhole(World& world, const BigInt& generations, const Progress& progress) {
    Progress stepping = progress.unyieldingPart();
    world.advance(generations, stepping);
    progress.throwIfCancelled();
}

void SettlingSearch::runOn(const Progress& progress, std::uint64_t mostCells) {
    constexpr std::int64_t leastStretch = 128;
    for (const std::int64_t goal = searched() + std::max(leastStretch, searched() / 4);
         searched() < goal && counts_.back() <= mostCells;) {
        advanceWhole(*copy_, 1, progress);
        counts_.push_back(weightedCount(*copy_));
    }
}

std::optional<SettlingSearch::Regularity> SettlingSearch::settling(Progress& progress) const {
    const std::span later = counts().subspan(counts_.size() / 2);
    const std::int64_t period = leastPeriodOf(later, copy_->machine().memory);
    auto farOn = 3 * period <= std::ssize(later) ? confirmedFarOn(period, progress) : nullptr;
    if (!farOn) {
        return std::nullopt;
    }
    std::int64_t start = searched() - period;
    while (start > 0 && counts_[start - 1] == counts_[start - 1 + period]) {
        --start;
    }
    return Regularity{first_ + start, period, false, std::move(farOn)};
}

bool SettlingSearch::gainsEvenly(std::int64_t from, std::int64_t period) const {
    return counts_[from] + counts_[from + 2 * period] == 2 * counts_[from + period];
}

std::optional<SettlingSearch::Regularity> SettlingSearch::growth(Progress& progress) const {
    for (std::int64_t period = 1; period <= std::min(longestGrowthPeriod, searched() / 8); ++period) {
        progress.throwIfCancelled();
        std::int64_t start = searched() - 2 * period + 1;
        while (start > 0 && gainsEvenly(start - 1, period)) {
            --start;
        }
        if (start <= searched() / 2) {
            const bool grows =
                !std::ranges::equal(counts().last(period), counts().last(2 * period).first(period));
            auto farOn = grows ? confirmedFarOn(period, progress) : nullptr;
            return farOn ? std::optional(Regularity{first_ + start, period, true, std::move(farOn)})
                         : std::nullopt;
        }
    }
    return std::nullopt;
}

std::shared_ptr<World> SettlingSearch::confirmedFarOn(std::int64_t period, Progress& progress) const {
    constexpr int generationsPerCell = 64; // Ships that close in on each other at c/64 have met by then.
    std::shared_ptr<World> ahead = copy_->snapshot(progress);
    const auto isAsForetold = [&] {
        const BigInt beyond = ahead->step() - copy_->step() + period - 1; // From the last period's start.
        const std::int64_t like = searched() - period + 1 + *(beyond % period).toInt64();
        const std::uint64_t periods = *(beyond / period % (std::int64_t{1} << 62)).toInt64();
        return weightedCount(*ahead) == counts_[like] + periods * (counts_[like] - counts_[like - period]);
    };
    const Box box = copy_->content().value_or(Box());
    // What grows takes ever longer to run, so it is followed less far.
    const bool grows = counts_.back() != counts_[searched() - period];
    const BigInt enough =
        grows ? BigInt(4 * searched()) : std::max(box.width, box.height) * generationsPerCell;
    for (BigInt hop = period; hop < enough; hop = hop * 2) { // A pattern that explodes is given up early.
        advanceWhole(*ahead, hop, progress);
        if (!isAsForetold()) {
            return nullptr;
        }
    }
    for (std::int64_t i = 0; i < period; ++i) {
        advanceWhole(*ahead, 1, progress);
        if (!isAsForetold()) {
            return nullptr;
        }
    }
    return ahead;
}

Watch watchForSettling() {
    struct Found {
        std::optional<SettlingSearch> search;
        BigInt first;
        std::optional<SettlingSearch::Regularity> settled;
    };
    return [found = std::make_shared<Found>()](const World& world, Progress& progress) {
        if (!found->search) {
            found->search.emplace(world, progress);
            found->first = world.step();
        }
        // The search can rule out a repeat only in its first half, so the world may run that far and no
        // further.
        const auto room = [&] { return found->first + found->search->searched() / 2 - world.step(); };
        while (!found->settled && room() <= 0) {
            found->search->runOn(progress);
            found->settled = found->search->settling(progress);
        }
        return std::max<BigInt>(found->settled ? found->settled->generation - world.step() : room(), 0);
    };
}

} // namespace cellarium::life
