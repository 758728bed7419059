#include "life_support.hpp"
#include "reference/golly.hpp"

#include <bit>
#include <fstream>
#include <unistd.h>

namespace cellarium::life {
namespace {

TEST(Rules, AreReadInEverySpelling) {
    for (const char* text : {"B3/S23", "b3s23", "S23/B3", "23/3", "Life", " B3 / S32 "}) {
        EXPECT_EQ(Rule::parse(text).toString(), "B3/S23") << text;
    }
    EXPECT_EQ(Rule::parse("B2/S").toString(), "B2/S");
    EXPECT_EQ(Rule::parse("/2").toString(), "B2/S");
    EXPECT_EQ(Rule::parse("day & night").toString(), "B3678/S34678");
}

/// All 512 neighbourhoods side by side, under Life and under each rule of one birth or one survival count.
TEST(KnownAnswers, TheWholeBirthAndSurvivalTable) {
    BlockMap cells({});
    for (int square = 0; square < 512; ++square) {
        for (int i = 0; i < 9; ++i) {
            cells.addRun({square * 5 + i % 3, i / 3}, square >> i & 1);
        }
    }
    std::vector<std::pair<std::string, std::string>> rules{{"3", "23"}, {"", "0"}};
    for (int count = 1; count <= 8; ++count) {
        rules.emplace_back(std::to_string(count), "");
        rules.emplace_back("", std::to_string(count));
    }
    for (const simd::Isa isa : simd::usableIsas()) {
        for (const auto& [birth, survival] : rules) {
            const std::string rule = std::string("B").append(birth).append("/S").append(survival);
            LifeWorld world =
                worldOf(Shape(cells), {{"topology", "open"}, {"rule", rule}}, {isa, Workers(1)});
            run(world, 1);
            for (unsigned square = 0; square < 512; ++square) {
                const std::string neighbours = std::to_string(std::popcount(square & ~16U));
                const bool lives =
                    ((square & 16) != 0 ? survival : birth).find(neighbours) != std::string::npos;
                ASSERT_EQ(world.engine().colourAt(square * 5 + 1, 1).has_value(), lives)
                    << rule << ' ' << square;
            }
        }
    }
}

TEST(KnownAnswers, Methuselahs) {
    for (const Machine& machine : test::everyMachine()) {
        LifeWorld pentomino = worldOf(drawing({".OO", "OO.", ".O."}), {{"topology", "open"}}, machine);
        run(pentomino, 1103);
        EXPECT_EQ(populationOf(pentomino), 116);
        LifeWorld acorn =
            worldOf(drawing({".O.....", "...O...", "OO..OOO"}), {{"topology", "open"}}, machine);
        run(acorn, 5206);
        EXPECT_EQ(populationOf(acorn), 633);
    }
}

TEST(KnownAnswers, AGliderReturnsHomeOnATorus) {
    for (const int side : {8, 100, 513, 1500}) {
        LifeWorld world =
            worldOf(glider(), {{"width", std::to_string(side)}, {"height", std::to_string(side)}});
        const std::uint64_t home = world.checksum();
        run(world, 4 * side - 4);
        EXPECT_NE(world.checksum(), home);
        run(world, 4);
        EXPECT_EQ(world.checksum(), home) << side;
    }
}

TEST(KnownAnswers, SoupsAgreeWithGolly) {
    if (!reference::gollyInstalled()) {
        GTEST_SKIP() << "bgolly is not installed";
    }
    const auto file =
        std::filesystem::temp_directory_path() / ("cellarium-soup-" + std::to_string(getpid()) + ".rle");
    for (const auto& [topology, suffix] :
         {std::pair("closed", ":P530,70"), {"wrap", ":T530,70"}, {"open", ""}}) {
        LifeWorld world = soup({{"topology", topology}, {"width", "530"}, {"height", "70"}});
        std::ofstream rle(file);
        rle << "#CXRLE Pos=-265,-35\nx = 530, y = 70, rule = B3/S23" << suffix << '\n';
        for (int i = 0; i < 530 * 70; ++i) {
            rle << (world.engine().colourAt(i % 530 - 265, i / 530 - 35) ? "o" : "b")
                << (i % 530 == 529 ? "$\n" : "");
        }
        rle << "!\n" << std::flush;
        run(world, 1500);
        EXPECT_EQ(populationOf(world), reference::runGolly(file, 1500).population) << topology;
    }
    std::filesystem::remove(file);
}

} // namespace
} // namespace cellarium::life
