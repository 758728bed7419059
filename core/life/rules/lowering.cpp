#include "life/rules/lowering.hpp"

#include "base/assert.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace cellarium::life {
namespace {

using Form = Stencil::Form;

/// With the masks that are right if only the count of neighbours matters.
Stencil countingStencil(const RuleTable& table) {
    Stencil stencil{.form = Form::Counts};
    for (NineCells live = 0; live <= nine::all; ++live) {
        unsigned& mask = (live & nine::centre) != 0 ? stencil.survival : stencil.birth;
        mask |= (table[live] ? 1U : 0U) << std::popcount(live & nine::moore);
    }
    return stencil;
}

NineCells cellsOf(Form form) {
    return nine::centre | (form == Form::VonNeumann  ? nine::vonNeumann
                           : form == Form::Hexagonal ? nine::hexagonal
                                                     : nine::moore);
}

bool canRun(Form form, const RuleTable& table) {
    if (form != Form::Conway && form != Form::Counts) {
        return table == tableOf([&](NineCells live) { return table[live & cellsOf(form)]; });
    }
    const Stencil masks =
        form == Form::Conway ? Stencil{.birth = 1 << 3, .survival = 1 << 2 | 1 << 3} : countingStencil(table);
    return table == tableOf([&](NineCells live) {
               const unsigned mask = (live & nine::centre) != 0 ? masks.survival : masks.birth;
               return (mask >> std::popcount(live & nine::moore) & 1) != 0;
           });
}

Stencil stencilFor(Form form, RuleTable table) {
    CELLARIUM_ASSERT(!table[0]);
    Stencil stencil = countingStencil(table);
    stencil.form = form;
    // The Möbius transform: afterwards an entry tells whether the and of its cells is one of the terms.
    for (NineCells cell = 1; cell < nine::all; cell *= 2) {
        table = tableOf(
            [&](NineCells cells) { return table[cells] != ((cells & cell) != 0 && table[cells ^ cell]); });
    }
    int term = 0;
    for (NineCells cells = 0; cells <= nine::all; ++cells) {
        if ((cells & ~cellsOf(form)) == 0) {
            stencil.terms[term / 4] |= static_cast<std::uint8_t>(table[cells] ? 16 << term % 4 : 0);
            ++term;
        }
    }
    return stencil;
}

} // namespace

std::array<Stencil, 2> stencilsFor(const std::array<RuleTable, 2>& tables) {
    constexpr std::array forms{Form::Conway, Form::Counts, Form::VonNeumann, Form::Hexagonal, Form::Moore};
    const Form form = *std::ranges::find_if(
        forms, [&](Form each) { return canRun(each, tables[0]) && canRun(each, tables[1]); });
    return {stencilFor(form, tables[0]), stencilFor(form, tables[1])};
}

StateStencil stateStencilFor(const RuleDefinition& rule, const StateTree& tree) {
    StateStencil stencil{.law = rule.law,
                         .states = rule.states,
                         .digits = 32 - std::countl_zero(static_cast<unsigned>(rule.states - 1))};
    if (rule.law == StateLaw::History) {
        const RuleTable any = tableOf([&](NineCells cells) { return (cells & rule.neighbours) != 0; });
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

LoweredSumRule::LoweredSumRule(const SumRule& rule) {
    // A hole in the middle would take four more corners, so it is filled, and live cells count one more.
    const int filling = rule.weightAt(0, 0) == 0 && rule.stateValues.empty() ? 1 : 0;
    const auto weight = [&](int x, int y) { return rule.weightAt(x, y) + (x == 0 && y == 0 ? filling : 0); };
    for (int y = -rule.range - 1; y <= rule.range; ++y) {
        for (int x = -rule.range - 1; x <= rule.range; ++x) {
            if (const int factor = weight(x, y) - weight(x + 1, y) - weight(x, y + 1) + weight(x + 1, y + 1);
                factor != 0) {
                corners_.push_back({x, y, factor});
            }
        }
    }
    const auto [least, most] = rule.extremes();
    const int spread = most + filling - least;
    stencil_ = {.range = rule.range,
                .sumBytes = spread <= 0xff     ? 1
                            : spread <= 0xffff ? 2
                                               : 4,
                .corners = corners_.data(),
                .cornerCount = static_cast<int>(corners_.size()),
                .stateValues = rule.stateValues.empty() ? nullptr : rule.stateValues.data()};

    const int all = std::accumulate(rule.weights.begin(), rule.weights.end(), 0);
    for (int i = 0; i < 4; ++i) {
        const bool alive = i % 2 != 0;
        const Background background =
            backgroundIn(i / 2, rule.birth.contains(0), rule.survival.contains(all));
        const Sums& sums = alive != background.before ? rule.survival : rule.birth;
        const auto lives = [&](int sum) {
            return sums.contains(background.before ? all - sum : sum) != background.after;
        };
        for (const auto& [first, last] :
             (background.before || background.after ? Sums::where(least, most, lives) : sums).intervals) {
            intervals_[i].push_back({first + (alive ? filling : 0), last + (alive ? filling : 0)});
        }
        (alive ? stencil_.survival : stencil_.birth)[i / 2] = {intervals_[i].data(),
                                                               static_cast<int>(intervals_[i].size())};
    }
}

} // namespace cellarium::life
