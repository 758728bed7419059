// A table's symmetries cannot turn the states along with the neighbours, so these tables are written out by
// code. As in any table, the first line that fits a cell decides.
#include "life/formats/rule_files/constructor_rules.hpp"

#include "base/rgb.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fmt/format.h>
#include <functional>
#include <set>
#include <vector>

namespace cellarium::life {
namespace constructors {
namespace {

/// Directions count anticlockwise from east, and so do the sides of a cell.
constexpr std::array directions{0, 1, 2, 3};
constexpr int turned(int direction, int quarters) {
    return (direction + quarters) % 4;
}

// The states. 1 to 8 are cells under construction, which have had the pulses 1, 10, 11, 100, ... 1000.
constexpr int ground = 0;
constexpr int lastUnfinished = 8;
/// Arrows pass a pulse on, and destroy those of the other kind with it. Add the direction.
constexpr int ordinary = 9;
constexpr int special = 17;
constexpr int excited = 4; ///< What a pulse adds to an arrow's state.
/// A junction fires two steps after all its ordinary inputs have.
constexpr int junction = 25;
constexpr int firesNext = 26;
constexpr int firesNow = 27;
constexpr int firesTwice = 28;
constexpr int crossesAcross = 29;
constexpr int crossesUpright = 30;
constexpr int crossesBoth = 31;

using StateBits = std::uint32_t;

template <class... States>
constexpr StateBits anyOf(States... states) {
    return ((StateBits{1} << states) | ...);
}
constexpr StateBits between(int first, int last) {
    return (~StateBits{0} >> (31 - last)) & (~StateBits{0} << first);
}
constexpr StateBits anyState = between(0, 31);
constexpr StateBits crossings = between(crossesAcross, crossesBoth);

// What a neighbour on a given side may be.
constexpr StateBits quietOrdinaryInput(int side) {
    return anyOf(ordinary + turned(side, 2));
}
constexpr StateBits ordinaryPulse(int side) {
    return quietOrdinaryInput(side) << excited;
}
constexpr StateBits specialPulse(int side) {
    return anyOf(special + excited + turned(side, 2));
}
constexpr StateBits anyPulse(int side) {
    return ordinaryPulse(side) | specialPulse(side);
}
constexpr StateBits ordinaryInput(int side) {
    return quietOrdinaryInput(side) | ordinaryPulse(side);
}
constexpr StateBits anyInput(int side) {
    return anyPulse(side) | anyPulse(side) >> excited;
}
constexpr StateBits output(int side) {
    return between(ordinary, junction - 1) & ~anyInput(side);
}
constexpr StateBits firingJunction(int side) {
    return anyOf(firesNow, firesTwice, crossesBoth, side % 2 == 0 ? crossesAcross : crossesUpright);
}

/// A condition on the four neighbours. It holds if, in one of its cases, each is among the states of its
/// side.
struct When {
    std::vector<std::array<StateBits, 4>> cases;

    When operator|(When other) const {
        other.cases.insert(other.cases.end(), cases.begin(), cases.end());
        return other;
    }
    When operator&(const When& other) const {
        When both;
        for (const auto& mine : cases) {
            for (auto sides : other.cases) {
                std::ranges::transform(sides, mine, sides.begin(), std::bit_and());
                if (std::ranges::count(sides, 0U) == 0) {
                    both.cases.push_back(sides);
                }
            }
        }
        return both;
    }
};

When always() {
    return {{{anyState, anyState, anyState, anyState}}};
}
When at(int side, StateBits states) {
    When when = always();
    when.cases.front()[side] = states;
    return when;
}
using StatesOnSide = StateBits (*)(int side);
/// On either side of an axis: 0 is across, and 1 upright.
When along(int axis, StatesOnSide states) {
    return at(axis, states(axis)) | at(axis + 2, states(axis + 2));
}
When somewhere(StatesOnSide states) {
    return along(0, states) | along(1, states);
}
When nowhere(StatesOnSide states) {
    return {{{~states(0), ~states(1), ~states(2), ~states(3)}}};
}
/// An arrow takes no pulse from the side that it points to.
When behind(int direction, StatesOnSide states) {
    const int back = turned(direction, 2);
    return along((direction + 1) % 2, states) | at(back, states(back));
}

class Table {
public:
    explicit Table(int states) : states_(states) {}

    void add(StateBits centre, const When& when, int result) {
        for (const auto& sides : when.cases) {
            lines_ += fmt::format("{},{},{},{},{},{}\n", field('c', centre), field('n', sides[1]),
                                  field('e', sides[0]), field('s', sides[3]), field('w', sides[2]), result);
        }
    }

    [[nodiscard]] std::string text() const {
        return fmt::format("@TABLE\nn_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n{}{}", states_,
                           variables_, lines_);
    }

private:
    /// Each place has variables of its own, since one that stands twice in a line is bound.
    std::string field(char place, StateBits states) {
        std::string name = fmt::format("{}{:x}", place, states);
        if (declared_.insert(name).second) {
            variables_ += fmt::format("var {}={{", name);
            for (int state = 0; state < states_; ++state) {
                variables_ += (states & anyOf(state)) != 0 ? fmt::format("{},", state) : "";
            }
            variables_.back() = '}';
            variables_ += '\n';
        }
        return name;
    }

    int states_;
    std::set<std::string> declared_;
    std::string variables_;
    std::string lines_;
};

/// A cell under construction takes one state if there is a pulse, and another if there is none.
void addStage(Table& table, int stage, const When& pulse, int without, int with,
              const When& when = always()) {
    table.add(anyOf(stage), when & pulse, with);
    table.add(anyOf(stage), when, without);
}

void addCrossing(Table& table, StateBits centre, const When& when) {
    table.add(centre, when & along(0, ordinaryPulse) & along(1, ordinaryPulse), crossesBoth);
    table.add(centre, when & along(0, ordinaryPulse), crossesAcross);
    table.add(centre, when & along(1, ordinaryPulse), crossesUpright);
    table.add(centre, when, junction);
}

/// `passesOn` says when a junction without new input lets its pulse go.
void addJunction(Table& table, StateBits centre, const When& passesOn) {
    const StateBits charged = anyOf(firesNext, firesTwice);
    const When allInputs = somewhere(ordinaryPulse) & nowhere(quietOrdinaryInput);
    table.add(charged, allInputs, firesTwice);
    table.add(centre, allInputs, firesNext);
    table.add(charged, passesOn, firesNow);
    table.add(centre, passesOn, junction);
}

/// Nobili's junctions are crossings where two wires pass through, and keep their pulse if they have no
/// output.
Table vonNeumannTable(bool isNobilis) {
    Table table(isNobilis ? 32 : 29);
    const When pulse = somewhere(anyPulse);
    // Pulses spell a binary number, until that is 9 or more and so names what is built.
    const auto built = [](int number) {
        constexpr std::array finished{ordinary + 2, ordinary + 3, special,  special + 1, special + 2,
                                      special + 3,  junction,     ordinary, ordinary + 1};
        return number <= lastUnfinished ? number : finished[number - lastUnfinished - 1];
    };
    for (int stage = ground; stage <= lastUnfinished; ++stage) {
        addStage(table, stage, pulse, built(2 * stage), built(2 * stage + 1));
    }
    for (const int kind : {ordinary, special}) {
        for (const int direction : directions) {
            const StateBits arrow = anyOf(kind + direction, kind + excited + direction);
            table.add(arrow, somewhere(kind == ordinary ? specialPulse : ordinaryPulse), ground);
            table.add(arrow,
                      behind(direction, [](int side) { return anyPulse(side) | firingJunction(side); }),
                      kind + excited + direction);
            table.add(arrow, always(), kind + direction);
        }
    }
    const StateBits junctions = between(junction, crossesBoth);
    table.add(junctions, somewhere(specialPulse), ground);
    if (!isNobilis) {
        addJunction(table, junctions, always());
        return table;
    }
    addCrossing(table, junctions,
                along(0, ordinaryInput) & along(1, ordinaryInput) & along(0, output) & along(1, output));
    addJunction(table, junctions, somewhere(output));
    table.add(crossings, always(), junction);
    return table;
}

/// The tip of a wire that builds stays excited, so that the new cell can tell which way it is built. It is an
/// ordinary arrow for a 1, and a special one for a 0. One more pulse at the end retracts it.
void addHuttonArrows(Table& table, int direction) {
    const auto ahead = [direction](StateBits states) { return at(direction, states); };
    const int quiet = ordinary + direction;
    const int one = quiet + excited;
    const int zero = special + excited + direction;
    const When fed = behind(direction, [](int side) { return ordinaryPulse(side) | firingJunction(side); });
    table.add(anyOf(quiet, one), somewhere(specialPulse), ground);
    table.add(anyOf(quiet, one), fed & ahead(anyOf(8) | between(special, special + 3)), ground);
    table.add(anyOf(quiet), fed & ahead(anyOf(5)), ground);
    table.add(anyOf(one), fed & ahead(anyOf(4)), ground);
    table.add(anyOf(one), fed & ahead(anyOf(7)), 1);
    table.add(anyOf(quiet, one), fed, one);
    table.add(anyOf(one), ahead(anyOf(7)), ground);
    table.add(anyOf(one), ahead(between(ground, 3)), zero);
    table.add(anyOf(one), always(), quiet);

    const When pulse = somewhere(ordinaryPulse);
    addStage(table, zero, pulse, zero, one, ahead(between(1, 4)) & somewhere(ordinaryInput));
    addStage(table, zero, pulse, quiet, ground, ahead(between(5, lastUnfinished)) & somewhere(ordinaryInput));
    addStage(table, zero, somewhere(specialPulse), zero - excited, zero, ahead(anyOf(ground)));
    const StateBits specialArrow = anyOf(zero - excited, zero);
    table.add(specialArrow, pulse, ground);
    table.add(specialArrow,
              behind(direction, [](int side) { return specialPulse(side) | firingJunction(side); }), zero);
    table.add(specialArrow, always(), zero - excited);
}

void addHuttonStages(Table& table) {
    const When pulse = somewhere(ordinaryPulse);
    table.add(anyOf(ground), pulse, 1);
    for (const int stage : {1, 2, 3}) {
        addStage(table, stage, pulse, 2 * stage, 2 * stage + 1);
    }
    for (const int direction : directions) { // Of the wire that builds. Where several do, the first counts.
        const int side = turned(direction, 2);
        const When wire = at(side, anyPulse(side));
        const auto arrow = [direction](int kind, int quarters) { return kind + turned(direction, quarters); };
        table.add(anyOf(ground), wire, arrow(ordinary, 0));
        addStage(table, 4, pulse, 8, arrow(ordinary, 2), wire);
        table.add(anyOf(5), at(side, specialPulse(side)) & pulse, junction + direction);
        addStage(table, 5, pulse, arrow(ordinary, 3), arrow(special, 0), wire);
        addStage(table, 6, pulse, arrow(special, 1), arrow(special, 2), wire);
        addStage(table, 7, pulse, arrow(special, 3), junction, wire);
        addStage(table, 8, pulse, arrow(ordinary, 0), arrow(ordinary, 1), wire);
    }
    // No design leaves a stage without its wire. These are the states that Golly then gives it.
    for (const auto& [stage, next] : {std::pair(4, 8), {5, 7}, {6, 17}, {7, 15}}) {
        table.add(anyOf(stage), always(), next);
    }
}

Table huttonTable() {
    Table table(32);
    addHuttonStages(table);
    When twoInAndTwoOut;
    for (const int direction : directions) {
        addHuttonArrows(table, direction);
        for (int other = 0; other < direction; ++other) {
            auto& sides = twoInAndTwoOut.cases.emplace_back();
            for (const int side : directions) {
                sides[side] = side == direction || side == other ? anyInput(side) : output(side);
            }
        }
    }
    table.add(between(junction, crossesBoth), somewhere(specialPulse), ground);
    addCrossing(table, anyOf(junction), twoInAndTwoOut);
    addCrossing(table, crossings, always());
    addJunction(table, between(junction, firesTwice), always());
    return table;
}

struct Look {
    std::string name;
    std::uint32_t colour;
};

Look lookOf(int state) {
    if (state == ground) {
        return {"Ground", 0x14161a};
    }
    if (state <= lastUnfinished) {
        return {fmt::format("Being built: {:b}", state), 0xff6e28U + 0x001208U * state};
    }
    if (state < junction) {
        constexpr std::array ways{"east", "north", "west", "south"};
        constexpr std::array kinds{"Ordinary", "Ordinary pulse", "Special", "Special pulse"};
        constexpr std::array colours{0x5a82f0U, 0x50f078U, 0xe6504bU, 0xdc82ffU};
        const int arrow = state - ordinary;
        return {fmt::format("{} {}", kinds[arrow / 4], ways[arrow % 4]), colours[arrow / 4]};
    }
    const std::array<Look, 7> junctions{{{"Junction", 0x9aa3b0},
                                         {"Junction, fires next", 0xffb060},
                                         {"Junction, fires now", 0xfff080},
                                         {"Junction, fires twice", 0xffffff},
                                         {"Crossing, across", 0x40d8d8},
                                         {"Crossing, upright", 0x30b0e8},
                                         {"Crossing, both", 0xa8f8f8}}};
    return junctions[state - junction];
}

/// Whether a pixel of a state's icon is set. (0, 0) is its middle, and y grows downwards.
bool isInked(int state, int x, int y) {
    if (state <= lastUnfinished) {
        return x * x + y * y <= 30;
    }
    if (state < junction) {
        const int direction = (state - ordinary) % 4;
        const int forwards = std::array{x, -y, -x, y}[direction];
        const int aside = std::abs(direction % 2 == 0 ? y : x);
        return forwards > 0 ? aside <= 7 - forwards : aside <= 1;
    }
    return state < crossesAcross ? std::abs(x) + std::abs(y) <= 7
                                 : (state != crossesUpright && std::abs(y) <= 2) ||
                                       (state != crossesAcross && std::abs(x) <= 2);
}

std::string ruleText(std::string_view heading, const Table& table, int states) {
    constexpr int side = 15;
    std::string colours;
    std::string names;
    std::string icons =
        fmt::format("XPM\n\"{} {} 2 1\"\n\". c #000000\"\n\"o c #FFFFFF\"\n", side, side * (states - 1));
    for (int state = 0; state < states; ++state) {
        const Look look = lookOf(state);
        const Rgb colour = Rgb::fromHex(look.colour);
        colours += fmt::format("{} {} {} {}\n", state, colour.red, colour.green, colour.blue);
        names += fmt::format("{} {}\n", state, look.name);
        for (int y = -side / 2; state != ground && y <= side / 2; ++y) {
            icons += '"';
            for (int x = -side / 2; x <= side / 2; ++x) {
                icons += isInked(state, x, y) ? 'o' : '.';
            }
            icons += "\"\n";
        }
    }
    return fmt::format("@RULE {}\n{}@COLORS\n{}@NAMES\n{}@ICONS\n{}", heading, table.text(), colours, names,
                       icons);
}

} // namespace
} // namespace constructors

std::string vonNeumannRuleText() {
    return constructors::ruleText("JvN29\nJohn von Neumann's rule for a machine that builds its own copy.",
                                  constructors::vonNeumannTable(false), 29);
}

std::string nobiliRuleText() {
    return constructors::ruleText("Nobili32\nRenato Nobili's extension of JvN29, in which wires can cross.",
                                  constructors::vonNeumannTable(true), 32);
}

std::string huttonRuleText() {
    return constructors::ruleText("Hutton32\nTim Hutton's variant of Nobili32, in which one wire can build.",
                                  constructors::huttonTable(), 32);
}

} // namespace cellarium::life
