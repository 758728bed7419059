#include "life/rules/transitions.hpp"

#include "life/rules/notation/families.hpp"
#include "life/rules/notation/rule_notation.hpp"

#include <bit>
#include <fmt/format.h>
#include <map>

namespace cellarium::life {
namespace {

std::vector<Transition> listTransitions(NineCells neighbours, bool isMap) {
    std::map<std::tuple<bool, int, NineCells>, Transition> sorted;
    for (NineCells live = 0; live <= nine::all; ++live) {
        const Transition own{live & (neighbours | nine::centre),
                             neighbours == nine::moore && !isMap ? henselLetterOf(live) : '\0'};
        const NineCells place = isMap ? own.example : static_cast<NineCells>(own.letter);
        sorted.try_emplace({own.isSurvival(), own.count(), place}, own).first->second.entries.set(live);
    }
    std::vector<Transition> list;
    list.reserve(sorted.size());
    for (const auto& [key, transition] : sorted) {
        list.push_back(transition);
    }
    return list;
}

template <NineCells Neighbours, bool IsMap>
std::span<const Transition> sharedTransitions() {
    static const std::vector<Transition> list = listTransitions(Neighbours, IsMap);
    return list;
}

template <bool IsMap>
std::span<const Transition> sharedTransitions(NineCells neighbours) {
    return neighbours == nine::moore       ? sharedTransitions<nine::moore, IsMap>()
           : neighbours == nine::hexagonal ? sharedTransitions<nine::hexagonal, IsMap>()
                                           : sharedTransitions<nine::vonNeumann, IsMap>();
}

/// With B0, B1 or B2a, the edge of a soup moves outwards at the speed of light. Dying cells can stop B2a.
bool makesSoupsExplode(const Transition& transition, bool cellsDecay) {
    return !transition.isSurvival() &&
           (transition.count() < 2 || (transition.count() == 2 && transition.letter == 'a' && !cellsDecay));
}

/// Unlike the standard distributions, it is the same with every library.
bool happensInPercent(int percent, std::mt19937_64& random) {
    return static_cast<int>(random() % 100) < percent;
}

} // namespace

int Transition::count() const {
    return std::popcount(example & nine::moore);
}

std::string Transition::arrangement() const {
    return std::to_string(count()) + std::string(letter != 0 ? 1 : 0, letter);
}

std::string Transition::name() const {
    return (isSurvival() ? 'S' : 'B') + arrangement();
}

std::optional<RuleTransitions> RuleTransitions::of(const Rule& rule) {
    const std::string& text = rule.toString();
    if (rule.isTree() || rule.isFromFile() || rule.sumStencil() != nullptr || text.starts_with('W')) {
        return std::nullopt;
    }
    RuleTransitions own;
    own.isMap_ = text.starts_with("MAP");
    own.neighbours_ = rule.neighbours();
    own.states_ = rule.states();
    own.keepsHistory_ = rule.keepsHistory();
    own.all_ =
        own.isMap_ ? sharedTransitions<true>(own.neighbours_) : sharedTransitions<false>(own.neighbours_);
    own.table_ = rule.writtenTable();
    return own;
}

const Transition& RuleTransitions::at(NineCells live) const {
    return *std::ranges::find_if(all_, [live](const Transition& each) { return each.entries[live]; });
}

bool RuleTransitions::tellsApart(const Transition& transition) const {
    return std::ranges::any_of(all_, [&](const Transition& other) {
        return other.isSurvival() == transition.isSurvival() && other.count() == transition.count() &&
               has(other) != has(transition);
    });
}

RuleTable RuleTransitions::wholeTransitionsOf(const RuleTable& entries) const {
    RuleTable whole;
    for (const Transition& transition : all_) {
        if ((transition.entries & entries).any()) {
            whole |= transition.entries;
        }
    }
    return whole;
}

std::string RuleTransitions::textWith(const RuleTable& table) const {
    const MapOrder order = states_ == 2 ? MapOrder::TwoStates : MapOrder::ManyStates;
    std::string text = isMap_ ? mapText(table, neighbours_, order) : birthSurvivalText(table, neighbours_);
    if (states_ == 2) {
        return text;
    }
    const std::string ending = !keepsHistory_             ? fmt::format("/{}", states_)
                               : states_ == historyStates ? "History"
                                                          : "Super";
    return defineRule(text + ending).text;
}

RuleTable RuleTransitions::randomBetween(const RuleTable& least, const RuleTable& greatest,
                                         std::mt19937_64& random) const {
    RuleTable table = least;
    for (const Transition& transition : all_) {
        if (greatest[transition.example] && happensInPercent(50, random)) {
            table |= transition.entries;
        }
    }
    return table;
}

RuleTable RuleTransitions::randomTable(std::mt19937_64& random) const {
    // In percent, by count. Life's own counts are the likeliest, since without them nearly all dies out.
    constexpr std::array births{0, 0, 10, 75, 15, 15, 20, 25, 25};
    constexpr std::array survivals{15, 15, 70, 70, 20, 20, 25, 25, 25};
    RuleTable table;
    for (const Transition& transition : all_) {
        const int count = transition.count();
        // No ship moves without B3a and B3i, or some B2; and with fewer neighbours nothing spreads without
        // B2.
        const bool isNeeded =
            !transition.isSurvival() &&
            (neighbours_ == nine::moore ? count == 3 && (transition.letter == 'a' || transition.letter == 'i')
                                        : count == 2 && !isMap_);
        if (!makesSoupsExplode(transition, states_ > 2 && !keepsHistory_) &&
            (isNeeded ||
             happensInPercent((transition.isSurvival() ? survivals : births).at(count), random))) {
            table |= transition.entries;
        }
    }
    return table;
}

const Transition& RuleTransitions::randomSwitch(std::mt19937_64& random) const {
    while (true) {
        const Transition& transition = all_[random() % all_.size()];
        const bool setsBackground = transition.entries[0] || (table_[0] && transition.entries[nine::all]);
        if (!setsBackground &&
            (has(transition) || table_[0] || !makesSoupsExplode(transition, states_ > 2 && !keepsHistory_))) {
            return transition;
        }
    }
}

} // namespace cellarium::life
