#include "life/analysis/settling.hpp"

#include "base/hash.hpp"

namespace cellarium::life {
namespace {

std::uint64_t hashOfCounts(const World& world) {
    const Engine& engine = asLife(world).engine();
    const auto bitsOf = [](const BigInt& count) { return *(count % (std::int64_t{1} << 62)).toInt64(); };
    if (engine.laws().rule.states() == 2) {
        return bitsOf(engine.population(std::nullopt));
    }
    std::uint64_t hash = 0;
    for (const BigInt& count : engine.tally().counts) {
        hash = scramble(hash + bitsOf(count));
    }
    return hash;
}

void advanceOrCancel(World& world, const BigInt& generations, const Progress& progress) {
    Progress stepping = progress.unyieldingPart();
    world.advance(generations, stepping);
    progress.throwIfCancelled();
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
      counts_(1, hashOfCounts(world), world.machine().memory) {}

std::optional<SettlingSearch::Settled> SettlingSearch::searchOn(Progress& progress) {
    constexpr std::int64_t leastStretch = 128;
    for (const std::int64_t goal = searched() + std::max(leastStretch, searched() / 4); searched() < goal;) {
        advanceOrCancel(*copy_, 1, progress);
        counts_.push_back(hashOfCounts(*copy_));
    }
    const std::span later = std::span(counts_).subspan(counts_.size() / 2);
    const std::int64_t period = leastPeriodOf(later, copy_->machine().memory);
    if (3 * period > std::ssize(later) || !repeatsForGood(period, progress)) {
        return std::nullopt;
    }
    std::int64_t start = searched() - period;
    while (start > 0 && counts_[start - 1] == counts_[start - 1 + period]) {
        --start;
    }
    return Settled{first_ + start, period};
}

bool SettlingSearch::repeatsForGood(std::int64_t period, Progress& progress) const {
    constexpr int generationsPerCell = 64; // Ships that close in on each other at c/64 have met by then.
    const Box box = copy_->content().value_or(Box());
    const BigInt enough = std::max(box.width, box.height) * generationsPerCell;
    const std::unique_ptr<World> ahead = copy_->snapshot(progress);
    for (BigInt hop = period; hop < enough; hop = hop * 2) { // A pattern that explodes is given up early.
        advanceOrCancel(*ahead, hop, progress);
        if (hashOfCounts(*ahead) != counts_.back()) {
            return false;
        }
    }
    return std::ranges::all_of(std::span(counts_).last(period), [&](std::uint64_t expected) {
        advanceOrCancel(*ahead, 1, progress);
        return hashOfCounts(*ahead) == expected;
    });
}

Watch watchForSettling() {
    struct Found {
        std::optional<SettlingSearch> search;
        BigInt first;
        std::optional<SettlingSearch::Settled> settled;
    };
    return [found = std::make_shared<Found>()](const World& world, Progress& progress) {
        if (!found->search) {
            found->search.emplace(world, progress);
            found->first = world.step();
        }
        // The world stays behind the half of the search in which a repeat would have been seen.
        const auto room = [&] { return found->first + found->search->searched() / 2 - world.step(); };
        while (!found->settled && room() <= 0) {
            found->settled = found->search->searchOn(progress);
        }
        return std::max<BigInt>(found->settled ? found->settled->generation - world.step() : room(), 0);
    };
}

} // namespace cellarium::life
