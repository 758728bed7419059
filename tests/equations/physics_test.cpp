// Against exact solutions, conservation laws, and figures from NumPy in doubles.
#include "equations/models.hpp"

#include <cmath>

namespace cellarium::equations {
namespace {

/// The largest of a formula's magnitudes, in a world of this width and height whose sides are 2π.
double largestOf(const std::string& formula, int cells, Assignments others = {}) {
    others.emplace_back("spacing", fmt::format("{}", 2 * M_PI / cells));
    return *worldOf(modelOfU("abs(" + formula + ")"), sized(cells, cells, 1, others))->statistic("maxima.u");
}

TEST(EquationOperators, ConvergeAtTheirOrder) {
    for (const auto& [error, order] :
         {std::pair{"ddx(sin(x) * cos(y)) - cos(x) * cos(y)", 2},
          {"ddy(sin(x) * cos(y)) + sin(x) * sin(y)", 2},
          {"laplace(sin(x) * cos(2 * y)) + 5 * sin(x) * cos(2 * y)", 2},
          {"diffuse(2 + cos(x), sin(x) + sin(y)) + 2 * sin(x) * (1 + cos(x)) + (2 + cos(x)) * sin(y)", 2},
          {"advect(2 + sin(x), cos(x), -1) + cos(x)^2 - sin(x) * (2 + sin(x))", 1},
          {"advect(sin(y), 1, -1) - cos(y)", 1}}) {
        EXPECT_NEAR(std::log2(largestOf(error, 32) / largestOf(error, 64)), order, 0.1) << error;
    }
    // A cosine has no slope at the walls, and so fits them.
    const char* walled = "laplace(cos(x / 2) * cos(y)) + 1.25 * cos(x / 2) * cos(y)";
    EXPECT_NEAR(std::log2(largestOf(walled, 16, {{"boundary", "closed"}}) /
                          largestOf(walled, 32, {{"boundary", "closed"}})),
                2, 0.1);
    const auto inDepth = [](int cells) {
        const Assignments box = sized(2, 2, cells, {{"spacing", fmt::format("{}", 2 * M_PI / cells)}});
        return *worldOf(modelOfU("abs(ddz(sin(z)) + laplace(cos(z)))"), box)->statistic("maxima.u");
    };
    EXPECT_NEAR(std::log2(inDepth(16) / inDepth(32)), 2, 0.1);
}

TEST(EquationMethods, ConvergeAtTheirOrder) {
    const auto errorWith = [](const char* method, int steps) {
        const auto world = worldOf(modelOfU("1", "rate", "u * cos(t)"),
                                   {{"method", method}, {"dt", fmt::format("{}", 2.0 / steps)}});
        run(*world, steps);
        return std::abs(*world->statistic("means.u") - std::exp(std::sin(2.0)));
    };
    EXPECT_NEAR(std::log2(errorWith("euler", 100) / errorWith("euler", 200)), 1, 0.05);
    EXPECT_NEAR(std::log2(errorWith("rk4", 4) / errorWith("rk4", 8)), 4, 0.3);
}

TEST(EquationEdges, ClosedOnesKeepAllAndOpenOnesLetItFlowOut) {
    const auto meanAfter = [](const char* boundary) {
        const auto world =
            worldOf(modelOfU("1", "rate", "advect(u, 1, 0)"), sized(20, 3, 1, {{"boundary", boundary}}));
        run(*world, 5);
        return *world->statistic("means.u");
    };
    EXPECT_EQ(meanAfter("wrap"), 1);
    EXPECT_EQ(meanAfter("closed"), 1);
    EXPECT_EQ(meanAfter("open"), 0.75);
}

TEST(EquationEdges, FixedValuesGiveAStraightLineBetweenThem) {
    const auto world = worldOf(modelOfU("0", "rate", "laplace(0.4 * u)") + "edge = 'if(x < 0, 10, 0)'",
                               sized(9, 4, 1, {{"boundary-x", "closed"}, {"dt", "0.5"}}));
    run(*world, 2000);
    for (int x = 0; x < 9; ++x) {
        EXPECT_NEAR(probed(*world, {x, 2}, "u"), 9 - x, 1e-3);
    }
}

TEST(EquationChance, HasTheRightMomentsAndNoCorrelation) {
    const auto world = worldOf(R"toml(
fields.u = { start = "random()", next = "random()" }
fields.n.next = "normal()"
fields.variance.next = "n^2"
fields.tails.next = "abs(n) > 2"
fields.beside.next = "(u - 0.5) * (at(u, 1, 0) + at(u, 0, 1) + at(u, 0, 0, 1) - 1.5)"
fields.later.next = "(u - 0.5) * (random() - 0.5)")toml",
                               sized(128, 128, 16));
    run(*world, 2);
    for (const auto& [field, mean, deviation] : {std::tuple{"u", 0.5, 0.29},
                                                 {"n", 0.0, 1.0},
                                                 {"variance", 1.0, 1.42},
                                                 {"tails", 0.0455, 0.21},
                                                 {"beside", 0.0, 0.15},
                                                 {"later", 0.0, 0.09}}) {
        EXPECT_NEAR(*world->statistic(std::string("means.") + field), mean, 4 * deviation / 512) << field;
    }
    EXPECT_GE(world->statistic("minima.u"), 0);
    EXPECT_LT(world->statistic("maxima.u"), 1);
}

struct KnownAnswer {
    const char* model;
    Assignments settings;
    int steps;
    const char* field;
    std::array<double, 4> figures; ///< The mean, least and greatest value, and that in the cell (5, 7, 0).
};

TEST(EquationModels, GiveWhatNumPyDoesInDoubles) {
    const KnownAnswer answers[] = {
        {R"toml(terms.reaction = "a * b^2"
fields.a = { start = 1, rate = "0.164 * laplace(a) - reaction + 0.035 * (1 - a)" }
[fields.b]
start = "0.5 * exp(-((x - 9)^2 + (y - 14)^2) / 40)"
rate = "0.082 * laplace(b) + reaction - 0.095 * b")toml",
         sized(96, 80),
         200,
         "a",
         {0.949824, 0.292579, 1, 0.467862}},
        {R"toml(terms.near = "convolve(A, 13, (4 * r * (1 - r))^4)"
[fields.A]
start = "0.4 * exp(-((x - 14)^2 + (y - 12)^2) / 200) * (1 + 0.6 * sin(x / 2))"
next = "clamp(A + 0.1 * (2 * exp(-(near - 0.15)^2 / (2 * 0.03^2)) - 1), 0, 1)")toml",
         sized(72, 64),
         10,
         "A",
         {0.047762, 0, 1, 0.805151}},
        {R"toml(fields.land.start = "0.3 * y + cos(x / 3)"
fields.water = { start = 1, rate = "advect(water, -ddx(land), -ddy(land)) + diffuse(0.02 * water, water)" })toml",
         sized(53, 37, 1, {{"spacing", "0.5"}, {"dt", "0.05"}, {"boundary", "closed"}}),
         200,
         "water",
         {1, 0.00370715, 15.7426, 0.417257}},
        {R"toml([fields.u]
start = "0.2 * cos(2 * pi * 9 * x / Lx) + 0.1 * sin(2 * pi * (2 * x / Lx + 7 * y / Ly))"
rate = "0.3 * u - (u + 2 * laplace(u) + laplace(laplace(u))) - u^3")toml",
         sized(64, 48, 1, {{"dt", "0.02"}, {"method", "rk4"}}),
         200,
         "u",
         {0, -0.511806, 0.511806, 0.231031}},
        {R"toml(fields.u.rate = "v"
fields.v.rate = "laplace(u) - 0.05 * v + sin(t) * exp(-((x - 6)^2 + (y - 9)^2 + (z - 4)^2) / 8)")toml",
         sized(24, 20, 18, {{"dt", "0.2"}, {"method", "rk4"}, {"boundary", "closed"}}),
         200,
         "v",
         {0.0119335, -0.548285, 1.77589, -0.226196}}};
    for (const KnownAnswer& answer : answers) {
        const auto world = worldOf(answer.model, answer.settings);
        run(*world, answer.steps);
        const auto statistic = [&](const char* group) {
            return *world->statistic(group + std::string(answer.field));
        };
        const std::array found{statistic("means."), statistic("minima."), statistic("maxima."),
                               probed(*world, {5, 7}, answer.field)};
        for (std::size_t figure = 0; figure < found.size(); ++figure) {
            EXPECT_NEAR(found[figure], answer.figures[figure], 2e-5 * answer.figures[2]) << answer.model;
        }
        EXPECT_TRUE(world->cautions().empty());
    }
}

} // namespace
} // namespace cellarium::equations
