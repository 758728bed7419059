// The compiled code against the plain evaluator, bit for bit.
#include "equations/language/formula.hpp"
#include "equations/models.hpp"
#include "reference/plain_equations.hpp"
#include "support/dice.hpp"
#include "support/machines.hpp"

namespace cellarium::equations {
namespace {

void expectPlainBits(const Settings& settings, int steps, const std::vector<Machine>& machines) {
    reference::PlainEquations plain(settings);
    for (int step = 0; step < steps; ++step) {
        plain.step();
    }
    for (const Machine& machine : machines) {
        const auto world = worldOf(settings, machine);
        run(*world, steps);
        EXPECT_EQ(plain.differenceFrom(*world), "") << test::describe(machine);
    }
}

constexpr const char* reactionModel = R"toml(
fields.land.start = "sin(x / 3) + y / 9 + z / 4"
fields.a = { start = "random()", rate = "0.1 * laplace(a) - a * b + 0.01 * at(land, 1, -1, 1)" }
fields.b = { start = "a / 2", next = "0.9 * at(b, -1, 1, -1) + 0.1 * a * random()" })toml";

/// These are cut into several tiles along each axis, or are narrower than their margins.
TEST(Equations, TilesAndLongPassesChangeNoBit) {
    for (const char* boundary : {"wrap", "closed"}) {
        for (const auto [width, height, depth] : {std::array{2100, 9, 1},
                                                  {17, 1100, 1},
                                                  {130, 120, 1},
                                                  {3, 2, 1},
                                                  {1, 40, 1},
                                                  {33, 1, 1},
                                                  {1, 1, 1},
                                                  {530, 5, 4},
                                                  {16, 700, 3},
                                                  {2, 3, 90},
                                                  {1, 1, 5}}) {
            SCOPED_TRACE(fmt::format("{} {} {} {}", boundary, width, height, depth));
            expectPlainBits(settingsFor(reactionModel, sized(width, height, depth, {{"boundary", boundary}})),
                            depth > 1 ? 5 : 11, test::everyMachine());
        }
    }
}

TEST(Equations, EveryFunctionHasTheSameBitsOnEveryInstructionSet) {
    std::string model = "fields.v.start = '(random() - 0.5) * 10^(mod(x, 7) - 4)'\n";
    for (const std::string name : std::span(elementaryNames).first(static_cast<int>(Elementary::Fmod))) {
        const char* arguments = name == "pow"                       ? "abs(v), v / 9"
                                : name == "atan2"                   ? "v, y - 4"
                                : name == "log"                     ? "abs(v)"
                                : name.starts_with('a')             ? "v / 500"
                                : name.size() == 3 && name != "exp" ? "v * 1e4"
                                                                    : "v / 8";
        model += fmt::format("fields.{0}_v.next = 'clamp({0}({1}), -1e30, 1e30)'\n", name, arguments);
    }
    model += "fields.remainders.next = 'mod(v, 0.3) + mod(v * 1e7, 7) + mod(v, -x) + mod(v, 2)'\n";
    model += "fields.rest.next = 'floor(v) + sqrt(abs(v)) + v^-3 + normal() + max(v, 1, -v)'\n";
    expectPlainBits(settingsFor(model, sized(70, 30)), 1, test::everyMachine());
}

TEST(Equations, SubnormalNumbersAreZero) {
    const Settings settings = settingsFor(modelOfU("1e-36 * random()", "next", "0.3 * u + 0.1 * laplace(u)"));
    expectPlainBits(settings, 3, test::everyMachine());
    const auto world = worldOf(settings);
    run(*world, 6);
    EXPECT_EQ(world->statistic("maxima.u"), 0);
    volatile float tiny = 1e-38F;
    EXPECT_GT(tiny / 4, 0); // The caller's arithmetic is as it was.
}

/// No part of it can give NaN, and it is too shallow to overflow.
std::string randomFormula(test::Dice& dice, int depth, std::span<const std::string_view> names) {
    if (depth == 0) {
        return std::string(dice.oneIn(3) ? dice.oneOf({"0.3", "-2", "x", "y", "z", "t", "k", "random()"})
                                         : dice.oneOf(names));
    }
    std::string formula =
        dice.oneOf({"(# + #)", "(# - #)", "(# * tanh(#))", "(# / (1 + #^2))", "if(# < # or not #, #, 1)",
                    "min(#, #)", "(0 <= # != k)", "at(#, 2, -1)", "at(#, -17, 0, 1)", "at(#, 0, 3, -2)",
                    "ddx(#)", "ddy(#)", "ddz(#)", "laplace(#)", "diffuse(tanh(#), #)", "advect(#, sin(#), k)",
                    "advect(#, -1, u, #)", "convolve(#, 1.5, 2 - r)", "convolve(#, R, exp(-r * k))"});
    for (std::size_t gap = formula.find('#'); gap != std::string::npos; gap = formula.find('#')) {
        formula.replace(gap, 1,
                        '(' + randomFormula(dice, static_cast<int>(dice.between(0, depth - 1)), names) + ')');
    }
    return formula;
}

TEST(Equations, RandomModelsStepAndProbeAsThePlainEvaluatorDoes) {
    const std::vector<Machine> machines = test::everyMachine();
    for (unsigned seed = 0; seed < test::seedCount(40); ++seed) {
        test::Dice dice(seed);
        const std::array<std::string_view, 5> names{"map", "u", "v", "w", "T"};
        const auto formula = [&](int depth, std::size_t usable) {
            return randomFormula(dice, depth, std::span(names).first(usable));
        };
        const auto edge = [&] { return dice.oneOf({"", "", "edge = 2", "edge = 'x - 2 * y + z * t'"}); };
        std::string model = "parameters = { k = 0.7, R = { value = 1.8, range = [1, 2] } }\n";
        model += fmt::format("terms.T = '{}'\n", formula(2, 4));
        model += fmt::format("[fields.map]\nstart = 'random()'\n{}\n", edge());
        for (const char* field : {"u", "v", "w"}) {
            const char* key = dice.oneIn(3) ? "next" : "rate";
            model +=
                fmt::format("[fields.{}]\nstart = 'normal()'\n{} = 'sin({})'\n", field, key, formula(2, 5));
            model += fmt::format("{}\n", edge());
        }
        const bool isDeep = dice.oneIn(3);
        const auto side = [&](int most) { return static_cast<int>(dice.between(1, most)); };
        Assignments others{
            {"method", dice.oneIn(4) && !isDeep ? "rk4" : "euler"}, {"spacing", "0.8"}, {"dt", "0.1"}};
        for (const char* axis : {"boundary-x", "boundary-y", "boundary-z"}) {
            others.emplace_back(axis, dice.oneOf({"wrap", "closed", "open"}));
        }
        const Settings settings = settingsFor(
            model, sized(side(isDeep ? 19 : 40), side(isDeep ? 5 : 12), isDeep ? side(5) : 1, others));
        SCOPED_TRACE(fmt::format("seed {}\n{}", seed, model));

        const auto world = worldOf(settings, dice.oneOf(machines));
        reference::PlainEquations plain(settings);
        const int steps = side(5);
        run(*world, steps);
        for (int step = 0; step < steps; ++step) {
            plain.step();
        }
        ASSERT_EQ(plain.differenceFrom(*world), "");
        const Rect area = clipped(*world->extent().edges);
        const Offset cell{side(static_cast<int>(area.width)) - 1, side(static_cast<int>(area.height)) - 1, 0};
        EXPECT_EQ(probed(*world, {cell[0], cell[1]}, "T"), plain.term(0, cell));
    }
}

} // namespace
} // namespace cellarium::equations
