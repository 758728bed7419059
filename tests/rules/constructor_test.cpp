#include "rules/rule_support.hpp"

namespace cellarium::life {
namespace {

/// A wire runs east, with these pulses in it, to the empty cell at (0, 0). What is there in the end?
int builtBy(std::string_view rule, std::string_view pulses) {
    BlockMap cells({});
    for (std::int64_t i = 0; i < std::ssize(pulses); ++i) {
        cells.addRun({-1 - i, 0}, 1, pulses[i] == '1' ? 13 : 9);
    }
    LifeWorld world = worldFor({Shape(std::move(cells)), anyRule(rule)});
    run(world, 12);
    return statesOf(world)[{0, 0}];
}

/// The codes are those of the Theory of Self-Reproducing Automata (1966).
TEST(Constructors, EachOfVonNeumannsCodesBuildsItsCell) {
    for (const auto& [code, state] : {std::pair("10000", 9),
                                      {"10001", 10},
                                      {"1001", 11},
                                      {"1010", 12},
                                      {"1011", 17},
                                      {"1100", 18},
                                      {"1101", 19},
                                      {"1110", 20},
                                      {"1111", 25}}) {
        EXPECT_EQ(builtBy("JvN29", code), state) << code;
        EXPECT_EQ(builtBy("Nobili32", code), state) << code;
    }
}

TEST(Constructors, FormerNamesMeanTheSameRules) {
    EXPECT_EQ(anyRule("JvN-29"), anyRule("jvn29"));
    EXPECT_EQ(anyRule("JvN-32").toString(), "Nobili32");
    EXPECT_EQ(anyRule("modJvN-32").toString(), "Hutton32");
}

} // namespace
} // namespace cellarium::life
