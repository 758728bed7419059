#include "life/rules/rule.hpp"

#include "base/rgb.hpp"
#include "image/ramp.hpp"
#include "life/rules/colouring.hpp"
#include "life/rules/history.hpp"
#include "life/rules/lowering.hpp"
#include "life/rules/notation/rule_notation.hpp"
#include "life/rules/palette.hpp"
#include "life/rules/stencil.hpp"

#include <array>
#include <fmt/format.h>
#include <numeric>
#include <string>

namespace cellarium::life {

namespace {

using StateAt = FunctionRef<int(int, int)>;

int stateAtCell(StateAt stateAt, NineCells cell) {
    return stateAt(std::countr_zero(cell) % 3 - 1, std::countr_zero(cell) / 3 - 1);
}

/// `flipped` says that the background is alive, so that a cell which is kept as live is really dead.
int sumAround(const SumRule& rule, StateAt stateAt, bool flipped) {
    int sum = 0;
    for (int y = -rule.range; y <= rule.range; ++y) {
        for (int x = -rule.range; x <= rule.range; ++x) {
            sum += rule.weightAt(x, y) * rule.valueOf(flipped ? 1 - stateAt(x, y) : stateAt(x, y));
        }
    }
    return sum;
}

RuleDefinition definitionOf(const RuleFile& file) {
    const NineCells cells =
        std::accumulate(file.tree.cells.begin(), file.tree.cells.end(), 0U, std::bit_or());
    // With two states it needs no more than the table, and runs as fast as the built-in rules.
    const RuleTable table = tableOf([&](NineCells live) {
        return file.tree.next([live](NineCells cell) { return (live & cell) != 0 ? 1 : 0; }) != 0;
    });
    return {.text = file.name,
            .neighbours = cells & nine::moore,
            .table = table,
            .states = file.tree.states,
            .law = StateLaw::Tree};
}

/// How a state of a many-state rule appears, unless its file says otherwise.
Rgb defaultColourOf(int state, int states, StateLaw law) {
    const Rgb background = Palette{.dark = true}.background();
    if (state == 0) {
        return background;
    }
    if (law != StateLaw::History) { // From red to yellow, as in Golly.
        return {255, static_cast<std::uint8_t>(255 * (state - 1) / std::max(states - 2, 1)), 0};
    }
    constexpr std::array<std::uint32_t, 6> history{0x3ce65a, 0x23409c, 0xffffff,
                                                   0xe03131, 0xffd83d, 0x8a8f98};
    if (state <= std::ssize(history)) {
        return Rgb::fromHex(history[state - 1]);
    }
    // Each of Super's live states shares a hue with the dead one after it, which is darker. A stride of 47
    // hues is near the golden angle, so no two pairs look alike.
    const Rgb hue = hueColour((state - 1) / 2 * 47 % hueCount);
    return state % 2 != 0 ? blend(hue, {255, 255, 255}, 0.35) : blend(hue, background, 0.55);
}

std::string defaultNameOf(int state, int states, StateLaw law) {
    constexpr std::array history{"Off", "On", "Once on", "Marked on", "Marked off", "Start", "Wall"};
    if (law == StateLaw::History) {
        return state < std::ssize(history) ? history[state] : fmt::format("{} {}", history[state % 2], state);
    }
    if (law == StateLaw::Tree) {
        return fmt::format("State {}", state);
    }
    return state == 0    ? "Dead"
           : state == 1  ? "Alive"
           : states == 3 ? "Dying"
                         : fmt::format("Dying {}", state - 1);
}

} // namespace

struct Rule::Data {
    Data(RuleDefinition givenDefinition, RuleFile givenFile)
        : definition(std::move(givenDefinition)), file(std::move(givenFile)) {
        const auto& sumRule = definition.sumRule;
        if (sumRule) {
            loweredSums.emplace(*sumRule);
        }
        const bool bornAlone = sumRule ? sumRule->birth.contains(0) : definition.table[0];
        const bool survivesAmongAll =
            sumRule
                ? sumRule->survival.contains(std::reduce(sumRule->weights.begin(), sumRule->weights.end()))
                : definition.table[nine::all];
        for (const int phase : {0, 1}) {
            const Background background = backgrounds[phase] =
                backgroundIn(phase, bornAlone, survivesAmongAll);
            tables[phase] = tableOf([&](NineCells live) {
                return !sumRule &&
                       definition.table[background.before ? live ^ nine::all : live] != background.after;
            });
        }
        stencils = stencilsFor(tables);
        if (definition.states == 2) {
            return;
        }
        stateStencil = stateStencilFor(definition, file.tree);
        byteEntries = lowerToBytes(file.tree, stateStencil);
        if (const auto verdict = lowerToChoice(file.tree, stateStencil)) {
            stencils = stencilsFor({*verdict, *verdict});
        }
        file.colours.resize(definition.states);
        file.names.resize(definition.states);
        for (int state = 0; state < definition.states; ++state) {
            colours.push_back(
                file.colours[state].value_or(defaultColourOf(state, definition.states, definition.law)));
            names.push_back(file.names[state].empty()
                                ? defaultNameOf(state, definition.states, definition.law)
                                : file.names[state]);
        }
    }

    RuleDefinition definition;
    RuleFile file;
    // These three are by phase.
    std::array<Background, 2> backgrounds{};
    std::array<RuleTable, 2> tables;
    std::array<Stencil, 2> stencils{};
    StateStencil stateStencil{};
    std::vector<std::uint8_t> byteEntries;
    std::optional<LoweredSumRule> loweredSums;
    std::vector<Rgb> colours;
    std::vector<std::string> names;
};

Rule::Rule(RuleDefinition definition)
    : data_(std::make_shared<const Data>(std::move(definition), RuleFile())) {}

Rule::Rule(RuleFile file) {
    RuleDefinition definition = definitionOf(file);
    data_ = std::make_shared<const Data>(std::move(definition), std::move(file));
}

Rule::Rule() {
    static const Rule conway(defineRule("B3/S23"));
    data_ = conway.data_;
}

Rule Rule::parse(std::string_view text) {
    // Settings, and the patterns of a list, name one rule again and again, and its circuits are slow to find.
    if (Rule conway; text == conway.toString()) {
        return conway;
    }
    thread_local std::optional<std::pair<std::string, Rule>> last;
    if (!last || last->first != text) {
        last = {std::string(text), Rule(defineRule(text))};
    }
    return last->second;
}

bool Rule::namesFile(std::string_view text) {
    return namesRuleFile(text);
}

bool Rule::operator==(const Rule& other) const {
    return data_ == other.data_ || (toString() == other.toString() && fileText() == other.fileText());
}

const std::string& Rule::toString() const {
    return data_->definition.text;
}

const std::string& Rule::fileText() const {
    return data_->file.text;
}

bool Rule::isTree() const {
    return data_->definition.law == StateLaw::Tree;
}

int Rule::states() const {
    return data_->definition.states;
}

std::span<const Rgb> Rule::colours() const {
    return data_->colours;
}

std::span<const std::string> Rule::names() const {
    return data_->names;
}

const RuleIcons& Rule::icons() const {
    return data_->file.icons;
}

int Rule::range() const {
    const auto& sumRule = data_->definition.sumRule;
    return sumRule ? sumRule->range : 1;
}

NineCells Rule::neighbours() const {
    return data_->definition.neighbours;
}

bool Rule::sees(int x, int y) const {
    if (const auto& sumRule = data_->definition.sumRule) {
        return sumRule->weightAt(x, y) != 0;
    }
    return std::max(std::abs(x), std::abs(y)) == 1 && (neighbours() >> (3 * y + x + 4) & 1) != 0;
}

bool Rule::isHexagonal() const {
    return data_->definition.hexagonal;
}

bool Rule::keepsHistory() const {
    return data_->definition.law == StateLaw::History;
}

Rule Rule::base() const {
    return keepsHistory() ? Rule(withoutHistory(data_->definition)) : *this;
}

std::optional<std::string> Rule::historyText() const {
    const auto history = isTree() ? std::nullopt : withHistory(data_->definition, historyStates);
    return history ? std::optional(history->text) : std::nullopt;
}

StateMap Rule::statesFrom(const Rule& other) const {
    StateMap map{};
    for (int state = 1; state < maximumStates; ++state) {
        const bool dropsTrail = other.keepsHistory() && (!keepsHistory() || state >= states());
        map[state] =
            static_cast<std::uint8_t>(dropsTrail ? other.onlyLife(state) : std::min(state, states() - 1));
    }
    return map;
}

bool Rule::alternates() const {
    return data_->backgrounds[0].before != data_->backgrounds[0].after;
}

int Rule::phaseAt(const BigInt& generation) const {
    return alternates() && generation % 2 != 0 ? 1 : 0;
}

Background Rule::background(int phase) const {
    return data_->backgrounds.at(phase);
}

const RuleTable& Rule::writtenTable() const {
    return data_->definition.table;
}

int Rule::next(StateAt stateAt, int phase) const {
    const RuleDefinition& definition = data_->definition;
    if (isTree()) {
        return data_->file.tree.next([&](NineCells cell) { return stateAtCell(stateAt, cell); });
    }
    const int own = stateAt(0, 0);
    bool lives = false;
    std::uint32_t near = 0;
    if (const auto& sumRule = definition.sumRule) {
        const auto [flipped, flipsNext] = data_->backgrounds.at(phase);
        const int sum = sumAround(*sumRule, stateAt, flipped);
        lives = ((own == 1) != flipped ? sumRule->survival : sumRule->birth).contains(sum) != flipsNext;
    } else {
        NineCells live = 0;
        for (NineCells cell = 1; cell < nine::all; cell *= 2) {
            const int state = stateAtCell(stateAt, cell);
            live |= onlyLife(state) == 1 ? cell : 0;
            near |= keepsHistory() && (cell & neighbours()) != 0 ? 1U << state : 0;
        }
        lives = data_->tables.at(phase)[live];
    }
    if (keepsHistory()) {
        return nextWithHistory(own, near, lives);
    }
    return own <= 1 && lives ? 1 : own == 0 ? 0 : (own + 1) % states();
}

const SumStencil* Rule::sumStencil() const {
    const auto& lowered = data_->loweredSums;
    return lowered ? &lowered->stencil() : nullptr;
}

Stencils Rule::stencilsFrom(int phase) const {
    return {&data_->stencils.at(phase), &data_->stencils.at(1 - phase),
            states() > 2 ? &data_->stateStencil : nullptr};
}

} // namespace cellarium::life
