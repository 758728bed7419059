#include "life/rules/notation/families.hpp"
#include "life/rules/rule_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <string_view>
#include <utility>

namespace cellarium::life {
namespace {

constexpr std::array<std::string_view, 5> lettersByCount{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};

/// One arrangement for each letter, as its three rows. Those of 5 to 7 neighbours are the negatives of 3
/// to 1.
constexpr std::array<std::array<std::string_view, 13>, 5> pictures{{
    {},
    {"#.. ... ...", ".#. ... ..."},
    {"##. ... ...", "#.# ... ...", ".#. #.. ...", "... #.# ...", "#.. ..# ...", "..# ... #.."},
    {"##. #.. ...", "#.# ... #..", ".#. #.# ...", "### ... ...", ".## #.. ...", ".#. ..# #..", "#.# #.. ...",
     ".## ... #..", "#.. #.# ...", "#.. ..# #.."},
    {"### #.. ...", "#.# ... #.#", ".#. #.# .#.", "#.# #.# ...", ".#. #.# #..", "##. ..# #..", "### ... #..",
     ".## ..# #..", "##. #.# ...", "#.. #.# #..", ".## #.. #..", "#.# ..# #..", "..# #.# #.."},
}};

constexpr auto indexByNeighbours = [] {
    std::array<std::uint8_t, nine::all + 1> indexes{};
    for (std::size_t count = 1; count < pictures.size(); ++count) {
        for (std::size_t index = 0; index < lettersByCount[count].size(); ++index) {
            NineCells live = 0;
            for (int cell = 0; cell < 9; ++cell) {
                live |= pictures[count][index][cell / 3 * 4 + cell % 3] == '#' ? 1U << cell : 0;
            }
            for (int move = 0; move < 8; ++move) {
                live = move % 2 == 0 ? transposed(live) : upsideDown(live);
                indexes[live] = static_cast<std::uint8_t>(index);
            }
        }
    }
    return indexes;
}();

/// Alan Hensel's notation has a letter for each way to arrange so many of the eight neighbours, where turned
/// and mirrored ones count as the same. These are the letters for a count, in alphabetical order. 0 and 8
/// have none.
std::string_view henselLetters(int count) {
    return lettersByCount.at(std::min(count, 8 - count));
}

/// The place of the live neighbours' letter among henselLetters(); 0 where there is none.
int henselIndex(NineCells live) {
    live &= nine::moore;
    return indexByNeighbours[std::popcount(live) > 4 ? live ^ nine::moore : live];
}

constexpr auto absent = std::string_view::npos;

/// The births or the survivals. For each count of live neighbours, bit i stands for its Hensel letter i.
using Conditions = std::array<unsigned, 9>;

unsigned everyLetterOf(int count) {
    return (1U << std::max<std::size_t>(henselLetters(count).size(), 1)) - 1;
}

/// A stretch of RuleSpelling::folded().
struct Half {
    std::size_t first;
    std::size_t end;
};

/// Of the letter at a place, among those that its count takes.
unsigned bitOfLetter(const RuleSpelling& spelling, std::size_t at, int count, NineCells neighbours) {
    if (neighbours != nine::moore) {
        throw spelling.mistake(at, "a rule that ends in H or V takes no letters after its numbers");
    }
    const std::string_view letters = henselLetters(count);
    const std::size_t index = letters.find(spelling.folded()[at]);
    if (index == absent) {
        throw spelling.mistake(at, letters.empty() ? fmt::format("{} takes no letters", count)
                                                   : fmt::format("{} takes only the letters {}", count,
                                                                 fmt::join(letters, " ")));
    }
    return 1U << index;
}

/// Reads digits, each perhaps with letters or with a minus and letters.
Conditions readConditions(const RuleSpelling& spelling, Half half, NineCells neighbours) {
    const std::string_view text = spelling.folded().substr(0, half.end);
    Conditions conditions{};
    std::array<std::optional<bool>, 9> negatedBefore;
    for (std::size_t at = half.first; at < text.size();) {
        const int count = text[at] - '0';
        if (count < 0 || count > 9) {
            throw spelling.mistake(at, "a number of neighbours is expected, as in B3/S23");
        }
        if (count > std::popcount(neighbours)) {
            throw spelling.mistake(
                at, fmt::format("a cell has at most {} neighbours", std::popcount(neighbours)));
        }
        const std::size_t after = ++at;
        const bool negated = text.substr(at).starts_with('-');
        if (const int last = negated && at + 1 < text.size() ? text[at + 1] - '0' : 0;
            last > count + 1 && last <= 9) {
            throw spelling.mistake(
                at, fmt::format("{0}-{1} may be a range, or only {0} and {1} as Golly reads it; "
                                "write out each number of neighbours",
                                count, last));
        }
        unsigned named = 0;
        for (at += negated ? 1 : 0; at < text.size() && text[at] >= 'a'; ++at) {
            named |= bitOfLetter(spelling, at, count, neighbours);
        }
        if (named != 0 && std::exchange(negatedBefore[count], negated) == !negated) {
            throw spelling.mistake(after, fmt::format("{} has letters both with and without a minus", count));
        }
        // Letters that are left out twice, as in 2-a2-k, are all left out.
        const unsigned allowed =
            negated && named != 0 && conditions[count] != 0 ? conditions[count] : everyLetterOf(count);
        conditions[count] = negated || named == 0 ? allowed & ~named : conditions[count] | named;
    }
    return conditions;
}

/// With the shorter of the plain and the negated letters.
std::string written(const Conditions& conditions) {
    std::string text;
    for (int count = 0; count < std::ssize(conditions); ++count) {
        std::string plain;
        std::string negated = "-";
        for (unsigned bit = 1; const char letter : henselLetters(count)) {
            ((conditions[count] & bit) != 0 ? plain : negated) += letter;
            bit *= 2;
        }
        if (conditions[count] != 0) {
            text += std::to_string(count);
            text += negated == "-" ? "" : plain.size() <= negated.size() ? plain : negated;
        }
    }
    return text;
}

std::string written(const Conditions& birth, const Conditions& survival, NineCells neighbours) {
    const char* ending = neighbours == nine::hexagonal ? "H" : neighbours == nine::vonNeumann ? "V" : "";
    return fmt::format("B{}/S{}{}", written(birth), written(survival), ending);
}

/// The births and then the survivals, without their B and S. With neither letter, survival comes first.
std::array<Half, 2> findHalves(const RuleSpelling& spelling, std::string_view text) {
    const std::size_t separator = text.find_first_of("/_");
    const std::size_t cut =
        std::min(separator != absent ? separator : text.find_first_of("bs", 1), text.size());
    std::array<Half, 2> halves{{{0, cut}, {separator != absent ? cut + 1 : cut, text.size()}}};
    std::array<char, 2> marks{};
    for (std::size_t i = 0; i < 2; ++i) {
        if (Half& half = halves[i];
            half.first < half.end && (text[half.first] == 'b' || text[half.first] == 's')) {
            marks[i] = text[half.first++];
        }
    }
    if (marks[0] != 0 && marks[0] == marks[1]) {
        throw spelling.mistake(halves[1].first - 1, "a rule has one B and one S");
    }
    return marks[0] == 'b' || marks[1] == 's' ? halves : std::array{halves[1], halves[0]};
}

} // namespace

std::optional<RuleDefinition> readBirthSurvivalRule(const RuleSpelling& spelling) {
    std::string_view text = spelling.folded();
    const NineCells neighbours = text.ends_with('h')   ? nine::hexagonal
                                 : text.ends_with('v') ? nine::vonNeumann
                                                       : nine::moore;
    text.remove_suffix(neighbours == nine::moore ? 0 : 1);
    const bool startsWell = text.find_first_of("bs/_0123456789") == 0;
    const bool isWord = text.find_first_of("/0123456789") == absent && text != "bs" && text != "sb";
    if (!startsWell || isWord || text == "b" || text == "s" || text == "_" ||
        text.find_first_of("bs/_") == absent) {
        return std::nullopt;
    }
    const auto halves = findHalves(spelling, text);
    const Conditions birth = readConditions(spelling, halves[0], neighbours);
    const Conditions survival = readConditions(spelling, halves[1], neighbours);
    const auto lives = [&](NineCells live) {
        const Conditions& conditions = (live & nine::centre) != 0 ? survival : birth;
        return (conditions[std::popcount(live & neighbours)] >> henselIndex(live & neighbours) & 1) != 0;
    };
    return RuleDefinition{written(birth, survival, neighbours), neighbours, tableOf(lives)};
}

std::string birthSurvivalText(const RuleTable& table, NineCells neighbours) {
    Conditions birth{};
    Conditions survival{};
    for (NineCells live = 0; live <= nine::all; ++live) {
        if (const int count = std::popcount(live & neighbours); table[live]) {
            ((live & nine::centre) != 0 ? survival : birth)[count] |=
                neighbours == nine::moore ? 1U << henselIndex(live) : everyLetterOf(count);
        }
    }
    return written(birth, survival, neighbours);
}

char henselLetterOf(NineCells live) {
    const std::string_view letters = henselLetters(std::popcount(live & nine::moore));
    return letters.empty() ? '\0' : letters[henselIndex(live)];
}

} // namespace cellarium::life
