#include "life/rules/lowering.hpp"

#include "base/assert.hpp"
#include "life/rules/states.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace cellarium::life {
namespace {

using Form = Stencil::Form;

NineCells neighboursOf(Form form) {
    return form == Form::VonNeumann  ? nine::vonNeumann
           : form == Form::Hexagonal ? nine::hexagonal
                                     : nine::moore;
}

/// With the masks that are right if only the count of the form's neighbours matters.
Stencil countingStencil(Form form, const RuleTable& table) {
    Stencil stencil{.form = form};
    for (NineCells live = 0; live <= nine::all; ++live) {
        unsigned& mask = (live & nine::centre) != 0 ? stencil.survival : stencil.birth;
        mask |= (table[live] ? 1U : 0U) << std::popcount(live & neighboursOf(form));
    }
    return stencil;
}

bool canRun(Form form, const RuleTable& table) {
    const Stencil masks = form == Form::Conway ? Stencil{.birth = 1 << 3, .survival = 1 << 2 | 1 << 3}
                                               : countingStencil(form, table);
    return form == Form::Any || table == tableOf([&](NineCells live) {
                                    const unsigned mask =
                                        (live & nine::centre) != 0 ? masks.survival : masks.birth;
                                    return (mask >> std::popcount(live & neighboursOf(form)) & 1) != 0;
                                });
}

/// The states that differ from 0 as neighbours, if those are all alike. Else none.
unsigned countedStatesOf(const StateTree& tree) {
    std::set<std::uint32_t> nodes{tree.root()};
    std::vector<std::vector<std::uint32_t>> effects(
        tree.states); // Of each state, at every node for a neighbour.
    for (const NineCells cell : tree.cells) {
        std::set<std::uint32_t> below;
        for (const std::uint32_t node : nodes) {
            for (int state = 0; state < tree.states; ++state) {
                below.insert(tree.entries[node + state]);
                effects[state].push_back(cell == nine::centre ? 0 : tree.entries[node + state]);
            }
        }
        nodes = std::move(below);
    }
    unsigned counted = 0;
    for (int state = 1; state < tree.states; ++state) {
        counted |= effects[state] != effects[0] ? 1U << state : 0;
        if (effects[state] != effects[0] && effects[state] != effects[std::countr_zero(counted)]) {
            return 0;
        }
    }
    return counted;
}

Stencil stencilFor(Form form, RuleTable table) {
    CELLARIUM_ASSERT(!table[0]);
    Stencil stencil = countingStencil(form, table);
    for (NineCells cells = 0; cells <= nine::all; ++cells) {
        stencil.outcomes[cells % 128] |= static_cast<std::uint8_t>(table[cells] ? 0x11 << cells / 128 : 0);
    }
    // The Möbius transform: afterwards an entry tells whether the and of its cells is one of the terms.
    for (NineCells cell = 1; cell < nine::all; cell *= 2) {
        table = tableOf(
            [&](NineCells cells) { return table[cells] != ((cells & cell) != 0 && table[cells ^ cell]); });
    }
    for (NineCells cells = 0; cells <= nine::all; ++cells) {
        stencil.terms[cells / 4] |= static_cast<std::uint8_t>(table[cells] ? 16 << cells % 4 : 0);
    }
    return stencil;
}

/// Where the weights change both across and down. `filling` is added to the middle one.
std::vector<SumStencil::Corner> cornersOf(const SumRule& rule, int filling) {
    const auto weight = [&](int x, int y) { return rule.weightAt(x, y) + (x == 0 && y == 0 ? filling : 0); };
    std::vector<SumStencil::Corner> corners;
    for (int y = -rule.range - 1; y <= rule.range; ++y) {
        for (int x = -rule.range - 1; x <= rule.range; ++x) {
            if (const int factor = weight(x, y) - weight(x + 1, y) - weight(x, y + 1) + weight(x + 1, y + 1);
                factor != 0) {
                corners.push_back({x, y, factor, SumStencil::Table::Totals});
            }
        }
    }
    return corners;
}

/// The same sum, with three corners in place of each long diagonal of equal ones. They are in reading order.
std::vector<SumStencil::Corner> joinedAlongDiagonals(const std::vector<SumStencil::Corner>& corners,
                                                     int range) {
    using Table = SumStencil::Table;
    const std::ptrdiff_t side = 2 * range + 4; // With an empty border, at which each diagonal ends.
    const auto placeOf = [=](const SumStencil::Corner& corner) {
        return (corner.y + range + 2) * side + corner.x + range + 2;
    };
    std::vector<int> factorsLeft(side * side);
    for (const SumStencil::Corner& corner : corners) {
        factorsLeft[placeOf(corner)] = corner.factor;
    }
    std::vector<SumStencil::Corner> joined;
    for (const SumStencil::Corner& first : corners) {
        if (factorsLeft[placeOf(first)] == 0) {
            continue;
        }
        joined.push_back(first);
        const auto followers = [&](int step) {
            int count = 0;
            while (factorsLeft[placeOf(first) + (count + 1) * (side + step)] == first.factor) {
                ++count;
            }
            return count;
        };
        const int step = followers(1) >= followers(-1) ? 1 : -1;
        if (const int count = followers(step); count > 2) {
            const Table table = step == 1 ? Table::DownRight : Table::DownLeft;
            joined.push_back({first.x, first.y, -first.factor, table});
            joined.push_back({first.x + count * step, first.y + count, first.factor, table});
            for (int i = 1; i <= count; ++i) {
                factorsLeft[placeOf(first) + i * (side + step)] = 0;
            }
        }
    }
    return joined;
}

} // namespace

std::array<Stencil, 2> stencilsFor(const std::array<RuleTable, 2>& tables) {
    constexpr std::array forms{Form::Conway, Form::VonNeumann, Form::Hexagonal, Form::Moore, Form::Any};
    const Form form = *std::ranges::find_if(
        forms, [&](Form each) { return canRun(each, tables[0]) && canRun(each, tables[1]); });
    return {stencilFor(form, tables[0]), stencilFor(form, tables[1])};
}

StateStencil stateStencilFor(const RuleDefinition& rule, const StateTree& tree) {
    StateStencil stencil{.law = rule.law, .states = rule.states, .digits = digitsFor(rule.states)};
    if (rule.law == StateLaw::History) {
        const RuleTable any = tableOf([&](NineCells cells) { return (cells & rule.neighbours) != 0; });
        stencil.neighbours = rule.neighbours;
        stencil.anyNeighbour = stencilsFor({any, any})[0];
    }
    if (rule.law != StateLaw::Tree) {
        return stencil;
    }
    stencil.entries = tree.entries.data();
    stencil.root = tree.root();
    // All that can be reached with an empty centre, level by level.
    std::vector<std::uint32_t> reached{tree.root()};
    for (const NineCells cell : tree.cells) {
        stencil.places[stencil.depth++] = std::countr_zero(cell);
        std::vector<std::uint32_t> below;
        for (const std::uint32_t node : reached) {
            std::copy_n(&tree.entries[node], cell == nine::centre ? 1 : tree.states,
                        std::back_inserter(below));
        }
        std::ranges::sort(below);
        reached.assign(below.begin(), std::unique(below.begin(), below.end()));
    }
    stencil.zeroStays = reached.back() == 0;
    return stencil;
}

std::vector<std::uint8_t> lowerToBytes(const StateTree& tree, StateStencil& stencil) {
    constexpr std::size_t mostNodes = 256;
    constexpr std::size_t granule = 128;
    std::vector<std::uint8_t> entries;
    std::vector<std::pair<std::size_t, std::size_t>> levels; // The start and the size of each.
    std::vector<std::uint32_t> nodes{tree.root()};
    while (levels.size() < tree.cells.size()) {
        const auto [start, size] = levels.emplace_back(entries.size(), nodes.size() << stencil.digits);
        entries.resize(start + (size + granule - 1) / granule * granule);
        std::vector<std::uint32_t> below;
        const auto entryFor = [&](std::uint32_t node) {
            const auto number = std::ranges::find(below, node) - below.begin();
            if (number == std::ssize(below)) {
                below.push_back(node);
            }
            return std::rotl(static_cast<std::uint8_t>(number), stencil.digits);
        };
        for (std::size_t number = 0; number < nodes.size(); ++number) {
            for (int state = 0; state < tree.states; ++state) {
                const std::uint32_t next = tree.entries[nodes[number] + state];
                entries[start + (number << stencil.digits) + state] =
                    levels.size() == tree.cells.size() ? static_cast<std::uint8_t>(next) : entryFor(next);
            }
            if (below.size() > mostNodes) {
                return {};
            }
        }
        nodes = std::move(below);
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        stencil.byteLevels[level] = {&entries[levels[level].first], static_cast<int>(levels[level].second)};
    }
    return entries;
}

std::optional<RuleTable> lowerToChoice(const StateTree& tree, StateStencil& stencil) {
    // The kernel has a set of gates for each state, and is built for up to three digits.
    const unsigned counted = tree.states > 2 && tree.states <= 8 ? countedStatesOf(tree) : 0;
    if (counted == 0) {
        return std::nullopt;
    }
    StateStencil choice = stencil;
    std::array<RuleTable, 2> verdicts; // For centres that do not count, and that do.
    for (int state = 0; state < tree.states; ++state) {
        const auto next = [&](NineCells live) {
            return tree.next([&](NineCells cell) {
                return cell == nine::centre ? state : (live & cell) != 0 ? std::countr_zero(counted) : 0;
            });
        };
        const RuleTable changes = tableOf([&](NineCells live) { return next(live) != next(0); });
        std::set<int> others;
        for (NineCells live = 0; live <= nine::all; ++live) {
            others.insert(next(live));
        }
        others.erase(next(0));
        RuleTable& verdict = verdicts.at(counted >> state & 1);
        if (others.size() > 1 || (changes.any() && verdict.any() && changes != verdict)) {
            return std::nullopt;
        }
        verdict |= changes;
        for (int digit = 0; digit < stencil.digits; ++digit) {
            choice.nextDigits[digit][0] |= (next(0) >> digit & 1) << state;
            choice.nextDigits[digit][1] |= ((others.empty() ? next(0) : *others.begin()) >> digit & 1)
                                           << state;
        }
    }
    choice.law = StateLaw::Choice;
    choice.counted = counted;
    stencil = choice;
    return tableOf([&](NineCells live) { return verdicts.at((live & nine::centre) != 0 ? 1 : 0)[live]; });
}

LoweredSumRule::LoweredSumRule(const SumRule& rule) {
    // A hole in the middle would take four more corners, so it is filled, and live cells count one more.
    const int filling = rule.weightAt(0, 0) == 0 && rule.stateValues.empty() ? 1 : 0;
    corners_ = cornersOf(rule, filling);
    constexpr std::size_t costOfDiagonals =
        32; // Keeping their tables takes about as long as so many corners.
    auto joined = corners_.size() > costOfDiagonals ? joinedAlongDiagonals(corners_, rule.range) : corners_;
    const bool hasDiagonals = joined.size() + costOfDiagonals < corners_.size();
    if (hasDiagonals) {
        corners_ = std::move(joined);
    }
    const auto [least, most] = rule.extremes();
    const int spread = most + filling - least;
    stencil_ = {.range = rule.range,
                .sumBytes = spread <= 0xff     ? 1
                            : spread <= 0xffff ? 2
                                               : 4,
                .corners = corners_.data(),
                .cornerCount = static_cast<int>(corners_.size()),
                .hasDiagonals = hasDiagonals,
                .stateValues = rule.stateValues.empty() ? nullptr : rule.stateValues.data()};

    const int all = std::accumulate(rule.weights.begin(), rule.weights.end(), 0);
    for (int i = 0; i < 4; ++i) {
        const bool alive = i % 2 != 0;
        const Background background =
            backgroundIn(i / 2, rule.birth.contains(0), rule.survival.contains(all));
        const SumSet& sums = alive != background.before ? rule.survival : rule.birth;
        const auto lives = [&](int sum) {
            return sums.contains(background.before ? all - sum : sum) != background.after;
        };
        for (const auto& [first, last] :
             (background.before || background.after ? SumSet::where(least, most, lives) : sums).intervals) {
            intervals_[i].push_back({first + (alive ? filling : 0), last + (alive ? filling : 0)});
        }
        SumStencil::Intervals& target = alive ? stencil_.survival[i / 2] : stencil_.birth[i / 2];
        target = {intervals_[i].data(), static_cast<int>(intervals_[i].size())};
    }
}

} // namespace cellarium::life
