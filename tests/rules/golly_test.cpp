// Cell for cell against bgolly, which shares no code with us.
#include "base/text.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/rules/grid.hpp"
#include "reference/golly.hpp"
#include "rules/rule_support.hpp"
#include "support/dice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cellarium::life {
namespace {

class CellsOfGolly : public testing::Test {
protected:
    void SetUp() override {
        if (!reference::gollyInstalled()) {
            GTEST_SKIP() << "bgolly is not installed";
        }
    }

    /// bgolly's RLE has no position, so both are moved to the origin.
    static std::uint64_t fingerprintOf(const Shape& cells) {
        const Box box = cells.bounds().value_or(Box{});
        return cells.toTree(test::unbounded())
            .translated(-box.x, -box.y, test::unbounded())
            .checksum({}, anyRule("1/2/256"));
    }

    /// `file` holds the pattern.
    testing::AssertionResult agree(const Pattern& pattern, const std::filesystem::path& file,
                                   int generations) const {
        const Rule& rule = pattern.rule;
        const std::string name = rule.toString();
        const bool tree = pattern.cells.tree() != nullptr;
        const bool fromFile = rule.isFromFile() || rule.keepsHistory();
        const bool builds = name == "JvN29" || name == "Nobili32" || name == "Hutton32";
        const char* algorithm = builds                                                    ? "JvN"
                                : fromFile                                                ? "RuleLoader"
                                : name.starts_with('R')                                   ? "Larger than Life"
                                : std::ranges::count(name, '/') == 2 || rule.states() > 2 ? "Generations"
                                : tree                                                    ? "HashLife"
                                                                                          : "QuickLife";
        const auto result = folder / (tree ? "result.mc" : "result.rle");
        std::filesystem::remove(result);
        const std::string output =
            reference::stepWithGolly(file, pattern.generation + generations, algorithm, result, rules);
        if (!exists(result)) {
            return testing::AssertionFailure() << name << ": " << output;
        }
        // Only the cells count. On a bounded grid, bgolly's RLE has no position to keep them within it.
        std::string text = folder.read(result.filename());
        const std::size_t header = tree ? text.find("#R ") + 3 : text.find("rule = ") + 7;
        text.replace(header, text.find('\n', header) - header, "1/2/256");
        LifeWorld world = worldFor(pattern);
        run(world, generations);
        if (fingerprintOf(world.engine().copy(std::nullopt, test::unwatched())) !=
            fingerprintOf(readText(text, std::size_t{4} << 30).pattern.cells)) {
            return testing::AssertionFailure() << ruleWithBounds(rule, pattern.grid) << " differs";
        }
        return testing::AssertionSuccess();
    }

    testing::AssertionResult agreeOnSoup(const Rule& rule, const Grid& grid, unsigned seed,
                                         PatternFormat format = PatternFormat::Rle) const {
        const Shape cells =
            randomStates(Rect{-15, -15, 30, 30}.intersected(grid.limits()), rule.states(), seed);
        const std::string text = written({cells, rule, grid}, {format});
        const auto file = format == PatternFormat::Rle ? "soup.rle" : "soup.mc";
        folder.write(file, text);
        return agree(readText(text).pattern, folder / file, 21);
    }

    test::ScratchFolder folder;
    std::filesystem::path rules = "/usr/share/golly/Rules";
};

TEST_F(CellsOfGolly, EveryFamilyOnEveryGrid) {
    unsigned seed = 0;
    for (const char* rule :
         {"B3/S23", "B2n34ek/S234it", "B2/S34H", "B13/S012V", "W110", "B0123478/S01234678", "B017/S1",
          "B02/S3H", "MAPARYXfg", "MAPFgFoF2gXgH5oF4B+gH4A6A", "345/2/4", "2-a3/2e3/7", "3/24/5H",
          "MAPFgFoF2gXgH5oF4B+gH4A6A/3", "LifeHistory", "WireWorld"}) {
        for (const char* grid : {"", ":P25,20", ":T25,20", ":T24+5,20", ":T24,21-4", ":K24*,19", ":K24*+1,19",
                                 ":K23,20*+1", ":C25,20", ":S22", ":T0,17", ":P18,0"}) {
            EXPECT_TRUE(agreeOnSoup(anyRule(rule), parseGridSuffix(grid), ++seed));
        }
    }
    for (const char* rule : {"R5,C0,M1,S34..58,B34..45,NM", "R3,C6,M0,S5..12,B6..9,NN",
                             "R4,C0,M1,S20..38,B20..28,NC", "R1,C0,M1,S1..1,B1..1,NN"}) {
        for (const char* grid : {":P41,30", ":T41,30"}) {
            EXPECT_TRUE(agreeOnSoup(anyRule(rule), parseGridSuffix(grid), ++seed));
        }
    }
    EXPECT_TRUE(agreeOnSoup(anyRule("345/2/30"), {}, 1, PatternFormat::Macrocell));
    EXPECT_TRUE(agreeOnSoup(anyRule("WireWorld"), {}, 1, PatternFormat::Macrocell));
}

TEST_F(CellsOfGolly, EveryHenselLetter) {
    const std::array<std::string_view, 5> letters{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
    for (int count = 1; count < 8; ++count) {
        for (const char letter : letters[std::min(count, 8 - count)]) {
            EXPECT_TRUE(agreeOnSoup(anyRule(fmt::format("B{0}{1}/S{0}-{1}08", count, letter)), {}, letter));
        }
    }
}

TEST_F(CellsOfGolly, RandomTablesInEverySymmetry) {
    rules = folder.path();
    unsigned seed = 0;
    for (const auto& [neighbourhood, ring, symmetries] :
         std::vector<std::tuple<std::string, int, std::vector<std::string>>>{
             {"vonNeumann", 4, {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"}},
             {"Moore",
              8,
              {"none", "permute", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect",
               "reflect_horizontal"}},
             {"hexagonal", 6, {"none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"}},
             {"oneDimensional", 2, {"none", "permute", "reflect"}}}) {
        for (const std::string& symmetry : symmetries) {
            test::Dice dice(++seed);
            std::string text = fmt::format("@RULE T\n@TABLE\nn_states:4\nneighborhood:{}\nsymmetries:{}\nvar "
                                           "y={{2,1,3}}\nvar x={{3,1}}\n",
                                           neighbourhood, symmetry);
            for (int i = 0; i < ring; ++i) {
                text += fmt::format("var a{}={{0,1,2,3}}\n", i);
            }
            for (int line = 0; line < 12; ++line) {
                std::vector<std::string> fields{std::to_string(dice.between(0, 3))};
                for (int i = 0; i < ring; ++i) {
                    fields.push_back(dice.oneOf<std::string>({"0", "1", "x", fmt::format("a{}", i),
                                                              fmt::format("a{}", i), fmt::format("a{}", i)}));
                }
                fields[dice.between(1, ring)] = "y";
                fields.push_back(dice.oneOf<std::string>({"0", "1", "2", "y"}));
                text += fmt::format("{}\n", fmt::join(fields, ","));
            }
            folder.write("T.rule", text);
            EXPECT_TRUE(agreeOnSoup(anyRule("T", {{text}}), {}, seed)) << text;
        }
    }
}

/// All states are equally likely, so that rare meetings, such as a crossing of four wires, come up.
TEST_F(CellsOfGolly, TheConstructorRulesAgreeOnAnyNeighbourhood) {
    const int side = test::runsLongTests() ? 4000 : 500;
    for (const char* name : {"JvN29", "Nobili32", "Hutton32"}) {
        const Rule rule = anyRule(name);
        std::mt19937 random(7);
        BlockMap cells({});
        for (int i = 0; i < side * side; ++i) {
            const int state = static_cast<int>(random() % rule.states());
            cells.addRun({i % side, i / side}, state == 0 ? 0 : 1, std::max(state, 1));
        }
        const Pattern soup{Shape(std::move(cells)), rule};
        folder.write("soup.rle", written(soup, {PatternFormat::Rle}));
        EXPECT_TRUE(agree(soup, folder / "soup.rle", 1));
    }
}

TEST_F(CellsOfGolly, EachOfItsPatternsAgreesOrIsAScript) {
    int agreed = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(reference::gollyPatterns())) {
        std::filesystem::path path = entry.path();
        if (entry.is_directory() || path.extension() == ".lua") {
            continue;
        }
        SCOPED_TRACE(path.string());
        Pattern pattern;
        try {
            pattern = readPath(path).pattern;
        } catch (const Error& error) {
            EXPECT_TRUE(holds(error.what(), "scripts are not run")) << error.what();
            continue;
        }
        rules = "/usr/share/golly/Rules";
        if (path.extension() == ".zip") { // bgolly reads none, so it gets our reading.
            path = folder / (pattern.cells.tree() != nullptr ? "unpacked.mc" : "unpacked.rle");
            folder.write(path.filename(),
                         written(pattern, {pattern.cells.tree() != nullptr ? PatternFormat::Macrocell
                                                                           : PatternFormat::Rle}));
            if (!isInstalled(pattern.rule)) {
                folder.write(pattern.rule.toString() + ".rule", pattern.rule.fileText());
                rules = folder.path();
            }
        }
        // Stepping the largest trees takes bgolly seconds.
        const bool large = pattern.cells.blockCount(Progress{}) > 2000 && !test::runsLongTests();
        EXPECT_TRUE(agree(pattern, path, large ? 1 : 16));
        ++agreed;
    }
    EXPECT_GE(agreed, 319);
}

} // namespace
} // namespace cellarium::life
