#include "desert/story/story.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "desert/story/names.hpp"
#include "desert/story/spills.hpp"
#include "desert/view/survey.hpp"

#include <fmt/format.h>
#include <map>
#include <utility>

namespace cellarium::desert {
namespace {

/// In the order of Gene.
constexpr const char* firstDeeds[geneCount] = {
    "The first leaves: {} lives on light.", "The first roots: {} holds back the runoff.",
    "The first grazer: {} eats other life.", "The first thorns: {} fends off grazers."};

std::string percentOf(double share) {
    return fmt::format("{:.{}f}%", 100 * share, share < 0.0095 ? 1 : 0);
}

/// Empty where life has no kinds.
std::string sentenceOnCommonestKind(const Community& community) {
    const auto* const commonest = std::ranges::max_element(community.kindShares);
    return *commonest == 0
               ? ""
               : fmt::format(" {} now make up {} of it.",
                             lifeKinds[commonest - community.kindShares.data()].label, percentOf(*commonest));
}

} // namespace

Story Story::withCensus(const State& state, const Parameters& parameters, const Machine& machine,
                        const Progress& progress) const {
    CELLARIUM_ASSERT(state.step % stepsPerCensus == 0);
    const Survey totals = survey(state, machine, progress);
    const LifeByGenome life = lifeByGenome(state, machine, progress);
    const Community community = communityOf(life);
    const std::int64_t waterIn = state.ledger[waterAccount].in;
    const bool isFirst = descent_.samples.empty();

    Story next = *this;
    next.descent_.add(state, life, community.species, parameters.founder, machine, progress);
    const double cover = static_cast<double>(totals.livingCells) / cellsInWorld(parameters.grid, totals);
    next.noteLife(cover, totals.quanta[static_cast<int>(Field::Life)] > 0);
    // When all life ends, or loses its genes, no single loss is news.
    if (next.isAlive_ && !community.species.empty()) {
        next.noteSpecies(community, isFirst ? state.step : descent_.samples.back().step);
        next.noteKinds(community);
    }
    Trend& trend = next.trend_;
    trend.coverSum += cover;
    ++trend.censuses;
    const std::int64_t census = state.step / stepsPerCensus;
    if (isFirst) { // What is there from the start, or from before a file had a story, is no event.
        trend.waterIn = waterIn;
        next.chronicle_ = chronicle_;
    } else if (census % censusesPerPeriod == 0) {
        next.noteCover(std::exchange(trend.coverSum, 0) / std::exchange(trend.censuses, 0), waterIn,
                       community);
        next.noteRuler(community);
    }
    if (census % (censusesPerPeriod / 2) == 0) {
        next.noteSpills(state, parameters, machine, progress);
    }
    return next;
}

void Story::note(std::string kind, std::string text) {
    auto entries = std::make_shared<Chronicle>(*chronicle_);
    if (entries->size() == mostEntries) {
        std::map<std::string, int> counts;
        for (const ChronicleEntry& entry : *entries) {
            ++counts[entry.kind];
        }
        const auto commonest =
            std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
        entries->erase(std::ranges::find(*entries, commonest->first, &ChronicleEntry::kind));
    }
    entries->push_back({descent_.samples.back().step, std::move(kind), std::move(text)});
    chronicle_ = std::move(entries);
}

void Story::noteLife(double cover, bool isAnyAlive) {
    constexpr double leastCoverToHold = 0.005; // Most life that arises is gone within a day.
    if (isAlive_ && !isAnyAlive) {
        isAlive_ = false;
        trend_.coverSum = trend_.usualCover = trend_.coverBeforeFall = 0; // No fall is left to tell of.
        note("extinction", "All life has died out.");
    } else if (!isAlive_ && cover >= leastCoverToHold) {
        isAlive_ = true;
        note("life", std::exchange(hasLived_, true) ? "Life takes hold again." : "Life takes hold.");
    }
}

void Story::noteSpecies(const Community& community, std::int64_t censusBefore) {
    constexpr double leastShareOfFirst = 0.01; // Rarer mutants mostly come to nothing.
    constexpr double leastPeakToMiss = 0.25;
    for (const Species& species : community.species) {
        for (int gene = 0; gene < geneCount && species.share >= leastShareOfFirst; ++gene) {
            if (traitOf(species.genome, Gene{gene}) > 0.5 && !std::exchange(hasEvolved_[gene], true)) {
                note("first", fmt::format(fmt::runtime(firstDeeds[gene]), nameOf(species.genome)));
            }
        }
    }
    for (const Branch& branch : descent_.branches) {
        if (branch.last == censusBefore && !descent_.isAlive(branch) && branch.peak >= leastPeakToMiss &&
            branch.last - branch.first >= censusesPerPeriod * stepsPerCensus) {
            // The same genome may arise again and fade again, which is no second loss.
            const std::string news = nameAndKindOf(branch.genome) + ", has died out";
            const auto tellsIt = [&](const ChronicleEntry& entry) { return entry.text.starts_with(news); };
            if (std::ranges::none_of(*chronicle_, tellsIt)) {
                note("extinction", fmt::format("{}. It appeared at step {}, and once made up {} of all life.",
                                               news, grouped(branch.first), percentOf(branch.peak)));
            }
        }
    }
}

void Story::noteKinds(const Community& community) {
    constexpr double leastShareToThrive = 0.05;
    for (int kind = 0; kind < lifeKindCount; ++kind) {
        const double share = community.kindShares[kind];
        if (share >= leastShareToThrive) {
            hasThriven_[kind] = true;
            if (std::exchange(isGone_[kind], false)) {
                note("return", fmt::format("{} are back, with {} of all life.", lifeKinds[kind].label,
                                           percentOf(share)));
            }
        } else if (share * speciesPerWhole < 1 && hasThriven_[kind] && !std::exchange(isGone_[kind], true)) {
            note("extinction", fmt::format("No species of {} is left.", lowerCase(lifeKinds[kind].label)));
        }
    }
}

void Story::noteRuler(const Community& community) {
    constexpr double leastShareToRule = 0.1;
    constexpr double leastLead = 1.5; // Or two species that are level would take turns every day.
    if (!isAlive_ || community.species.empty()) {
        return;
    }
    const Species& commonest = community.species.front();
    const auto old = std::ranges::find(community.species, ruler_, &Species::genome);
    const double oldShare = hasRuler_ && old != community.species.end() ? old->share : 0;
    if (commonest.share >= std::max(leastShareToRule, leastLead * oldShare)) {
        note("ruler", fmt::format("{}, {}, with {} of all life.", nameAndKindOf(commonest.genome),
                                  hasRuler_ ? "takes over from " + nameOf(ruler_) : "rules",
                                  percentOf(commonest.share)));
        hasRuler_ = true;
        ruler_ = commonest.genome;
    }
}

void Story::noteCover(double cover, std::int64_t waterIn, const Community& community) {
    constexpr double leastCoverToFall = 0.05;
    Trend& trend = trend_;
    const auto rain = std::max(0.0, static_cast<double>(waterIn - std::exchange(trend.waterIn, waterIn)));
    // One storm can bring ten times the usual rain, and must not hide the dry days that follow it.
    trend.recentRain += 0.75 * (rain - trend.recentRain);
    trend.usualRain = trend.usualRain == 0 ? rain : trend.usualRain + (rain - trend.usualRain) / 8;
    trend.usualCover = std::max(cover, 0.98 * trend.usualCover);
    trend.lowestCover = std::min(trend.lowestCover, cover);

    if (trend.coverBeforeFall == 0 && trend.usualCover >= leastCoverToFall && cover < trend.usualCover / 2) {
        const bool isDry = trend.recentRain <= 0.75 * trend.usualRain;
        note(isDry ? "drought" : "dieback",
             fmt::format("{}: life's cover has fallen from {} to {}.", isDry ? "Drought" : "Dieback",
                         percentOf(trend.usualCover), percentOf(cover)));
        trend.coverBeforeFall = trend.usualCover;
        trend.lowestCover = cover;
    } else if (trend.coverBeforeFall > 0 && cover >= 0.75 * trend.usualCover) {
        if (cover > 1.5 * trend.lowestCover) { // Otherwise the low cover has merely become usual.
            note("recovery", fmt::format("Life recovers. Its cover fell from {} to {}, and is back at {}.{}",
                                         percentOf(trend.coverBeforeFall), percentOf(trend.lowestCover),
                                         percentOf(cover), sentenceOnCommonestKind(community)));
        }
        trend.coverBeforeFall = 0;
    }
}

/// A lake spills again with every storm, so only a new outlet is news, and of those only the largest lake's.
/// Ponds are none: every storm finds new ones.
void Story::noteSpills(const State& state, const Parameters& parameters, const Machine& machine,
                       const Progress& progress) {
    constexpr int leastCellsApart = 24;
    const double leastCells = std::min(2000.0, 0.02 * parameters.grid.width * parameters.grid.height);
    for (const Spill& spill : findSpills(state, parameters, machine.memory, progress)) {
        const auto isSame = [&](const Outlet& known) {
            return std::max(std::abs(known.x - spill.x), std::abs(known.y - spill.y)) < leastCellsApart;
        };
        if (static_cast<double>(spill.cells) >= leastCells && outlets_.size() < mostOutlets &&
            std::ranges::none_of(outlets_, isSame)) {
            outlets_.push_back({spill.x, spill.y});
            note("spill", fmt::format("A lake of {} cells, {:.0f} deep, spills over its rim at ({}, {}).",
                                      grouped(spill.cells), spill.depth, spill.x, spill.y));
            return;
        }
    }
}

} // namespace cellarium::desert
