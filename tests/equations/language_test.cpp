#include "base/text.hpp"
#include "equations/language/model.hpp"
#include "equations/models.hpp"

#include <cmath>

namespace cellarium::equations {
namespace {

TEST(Formulas, ReadAsInMathematics) {
    for (const auto& [formula, value] : std::initializer_list<std::pair<const char*, double>>{
             {"-n^2", -9},
             {"2^n^2", 512},
             {"2^-n", 0.125},
             {"2 ** n", 8},
             {"24 / n / 2", 4},
             {"1 - n - 2", -4},
             {"2 * -n", -6},
             {"1 + 2 * n", 7},
             {"1 < n < 2", 0},
             {"1 < n <= 3 != 4", 1},
             {"n > 2 and not n == 4 or 0", 1},
             {"not n + -3", 1},
             {"if(n, 1e-3, .5)", 0.001},
             {"mod(-n, 5)", 2},
             {"floor(-n / 2)", -2},
             {"clamp(n, 4, 5)", 4},
             {"min(4, n, 5)", 3},
             {"n² × 2 − 1", 17},
             {"(-n)^3", -27},
             {"n^0", 1},
             {"n^(1/2)", std::sqrt(3.0)},
             {"n^1.5", std::pow(3, 1.5)},
             {"atan2(n, -3) / π", 0.75},
             {"ln(n) - log(9)", -std::log(3.0)},
             {"n # A remark.", 3},
             {"tan(n) + tanh(n) + sinh(n) + cosh(n)", std::tan(3.0) + std::tanh(3.0) + std::exp(3.0)},
             {"asin(n / 4) + 2 * acos(n / 4) + atan(n) + erf(n / 4)",
              std::asin(0.75) + 2 * std::acos(0.75) + std::atan(3.0) + std::erf(0.75)}}) {
        for (const char* three :
             {"parameters.n = 3\n", "fields.n.start = 3\n"}) { // Uniform, and in each cell.
            EXPECT_NEAR(*worldOf(three + modelOfU(formula))->statistic("means.u"), value,
                        3e-7 * std::abs(value))
                << formula;
        }
    }
}

TEST(Formulas, KnowTheirPlaceAndTime) {
    const auto world = worldOf(modelOfU("0", "next", "x + 10 * y + 100 * t + 1000 * Lx + at(x, 1, 0) - x"),
                               {{"spacing", "2"}, {"dt", "3"}});
    run(*world, 2);
    EXPECT_EQ(probed(*world, {1, 2}, "u"), 3 + 50 + 300 + 16000 + 2);
}

TEST(Mistakes, AreMarkedAtTheirPlace) {
    struct Case {
        const char* lastLine;
        const char* marked;
        const char* message;
    };
    for (const Case& each :
         std::initializer_list<Case>{{"rate = 'fed * u'", "fed", "no name \"fed\"; the nearest is \"feed\""},
                                     {"rate = 'α + FEED'", "FEED", "the nearest is \"feed\""},
                                     {"rate = \"u\\t+ laplac(u)\"", "laplac", "the nearest is \"laplace\""},
                                     {"rate = '''\n1 +\n  U'''", "U", "the nearest is \"u\""},
                                     {"rate = 'u / dx'", "dx", "write spacing"},
                                     {"rate = 'np.sin(u)'", ".", "by its bare name"},
                                     {"rate = '2 u'", "u", "a product needs *"},
                                     {"rate = 'feed(1 - u)'", "feed", "a product needs *"},
                                     {"rate = '1 + (u'", "(", "not closed"},
                                     {"rate = 'u)'", ")", "closes none"},
                                     {"rate = 'u +'", "'", "ends without a value"},
                                     {"rate = 'u = 1'", "=", "write == to compare"},
                                     {"rate = '1 + clamp(u, 0)'", "clamp(u, 0)", "clamp(e, low, high)"},
                                     {"rate = 'at(u, feed, 0)'", "feed", "fixed whole number"},
                                     {"rate = 'convolve(u, 3, r * u)'", "r * u", "not on the cell"},
                                     {"rate = 'convolve(u, feed, 1)'", "feed", "with such a range"},
                                     {"rate = 'at(at(u, 60, 0), 5, 0)'", ")", "looks 65 cells away"},
                                     {"rate = 1e99", "1e99", "from -3.4e38"},
                                     {"start = 'u'", "u", "only the fields above"},
                                     {"edge = 'u'", "'u'", "not on fields"},
                                     {"rte = 'u'", "rte", "the nearest is \"rate\""},
                                     {"map = 'dem.tif'", "map", "the setting u-map"},
                                     {"range = [1, 0]", "[1, 0]", "a greater one"},
                                     {"[fields.x]", "x", "has a meaning already"},
                                     {"[fields.feed]", "feed", "one of the parameters"},
                                     {"[terms]\na = 'b'\nb = 1", "b", "only those above it"},
                                     {"[field.v]", "field", "the nearest is \"fields\""}}) {
        const std::string text =
            "parameters = { feed = 1, 'α' = 2 }\n[fields.u]\n" + std::string(each.lastLine);
        const std::vector<MistakeInText> mistakes = mistakesIn(text);
        ASSERT_EQ(mistakes.size(), 1) << text;
        const MistakeInText& mistake = mistakes.front();
        EXPECT_TRUE(holds(mistake.what(), each.message)) << mistake.what();
        const std::string line = replaced(split(text, '\n').at(mistake.line - 1), "α", "a");
        EXPECT_EQ(line.substr(mistake.column - 1, mistake.length), each.marked) << mistake.what();
    }
}

TEST(Mistakes, DoNotHideOrCauseEachOther) {
    EXPECT_EQ(
        mistakesIn("parameters.k = 'a'\nterms.T = 'k +'\nfields.u = { start = 'T', rate = 'kk' }").size(), 3);
}

TEST(Limits, AreRefusedByName) {
    const auto repeated = [](std::string_view part, int count) {
        return joined(std::vector(count, part), "");
    };
    EXPECT_TRUE(refuses([&] { readModel(modelOfU(repeated("(", 9999))); }, "nest 64 deep"));
    EXPECT_TRUE(refuses([&] { readModel(modelOfU(repeated("-", 9999))); }, "nest 64 deep"));
    EXPECT_TRUE(refuses([&] { readModel(modelOfU(repeated("1+", 9999))); }, "chain 500 operations"));
    EXPECT_TRUE(refuses([&] { readModel(modelOfU(repeated("0<(", 30) + "1" + repeated(")<1", 30))); },
                        "20,000 numbers"));
    EXPECT_TRUE(refuses([&] { readModel(repeated("a.", 9999) + "a = 1"); }, "nest too deeply"));
    EXPECT_TRUE(refuses([&] { readModel(repeated("# \n", 99999)); }, "at most 256 KB"));
    EXPECT_TRUE(refuses<LimitError>(
        [] { worldOf(modelOfU("0", "next", "convolve(u, 64, 1)"), {{"depth", "8"}}); }, "too large"));

    // Each term uses the one before it twice, so as a tree this has 2^60 leaves.
    std::string doubling = "terms.t0 = 'u'\n";
    for (int term = 1; term <= 60; ++term) {
        doubling += fmt::format("terms.t{0} = '(t{1} + t{1}) / 2^(1 + 0 * t{1})'\n", term, term - 1);
    }
    const auto world = worldOf(doubling + modelOfU("1", "rate", "t60"));
    run(*world, 1);
    EXPECT_EQ(world->statistic("means.u"), 2);
}

} // namespace
} // namespace cellarium::equations
