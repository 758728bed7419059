#include "life/rules/grid.hpp"
#include "rules/rule_support.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

TEST(Notation, EverySpellingGivesTheCanonicalOne) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> spellings{
        {"B3/S23", {"b3s23", "S23/B3", "S23B3", "23/3", "Conway's Life", "conways life"}},
        {"B3/S", {"B3", "/3", "B2-aceikn3/S"}},
        {"B2-a/S12", {"B2ceikn/S12", "b2-a_s12", "Just Friends"}},
        {"B23/S", {"B2-3/S"}},
        {"B2/S34H", {"34/2h", "b2s34h"}},
        {"B13/S012V", {"012/13v"}},
        {"W110", {"w110"}},
        {"MAPARYXfg", {"mapARYXfg=="}},
        {"B37/S23", {"DryLife"}},
        {"345/2/4",
         {"B2/S345/4", "S345/B2/4", "B2/S345/C4", "B2/S345/G4", "G4/B2/S345", "b2s345g4", "g4b2s345",
          "Star Wars"}},
        {"/2/3", {"Brian's Brain", "Brian’s Brain", "BriansBrain"}},
        {"/2/3V", {"B2/S/3v"}},
        {"R5,C0,M1,S34..58,B34..45,NM",
         {"5,34,45,34,58", "r5b34t45s34t58", "Bosco", "r5,c2,m1,s34..58,b34..45,nm"}},
        {"R2,C4,M1,S5..9,B7..8,NM", {"g4r2b7t8s5t9"}},
        {"R5,C0,S33-57,B34-45", {"R5,C2,S33-40,41-57,B34-45,NM"}},
        {"LifeHistory", {"B3/S23History", "lifehistory"}},
        {"B36/S23Super", {"HighLifeSuper", "23/36super"}},
        {"WireWorld", {"wireworld"}}};
    for (const auto& [canonical, others] : spellings) {
        EXPECT_EQ(anyRule(canonical).toString(), canonical);
        for (const std::string& other : others) {
            EXPECT_EQ(anyRule(other).toString(), canonical) << other;
        }
    }
}

TEST(Notation, MistakesAreExplainedByTheirPlace) {
    for (const auto& [text, place] : {std::pair("B39/S23", 3),
                                      {"B3/S2z", 6},
                                      {"B3/S1-5", 6},
                                      {"B2/S37H", 6},
                                      {"345/2/400", 7},
                                      {"R501,C0,S1,B2", 2},
                                      {"R2,C0,S1,B2-99", 13},
                                      {"R2,C0,S1,B2,NQ", 14},
                                      {"W111", 2}}) {
        EXPECT_TRUE(test::refuses([rule = text] { anyRule(rule); }, fmt::format("at character {}:", place)))
            << text;
    }
}

TEST(Notation, WhatStaysOutIsRefusedByName) {
    for (const auto& [text, why] : {std::pair("B4/S34L", "triangles"),
                                    {"R2,D0,S1-2,B3,NM", "CAViewer"},
                                    {"R2,C0,S1,B2,NL", "triangles"},
                                    {"LifeInvestigator", "Investigator"},
                                    {"B3/S23|B2/S", "alternates"},
                                    {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
                                    {"B2o/S2m34H", "LifeViewer"},
                                    {"1/02/3", "no neighbours"},
                                    {"WireWorlds", "\"WireWorld\""}}) {
        EXPECT_TRUE(test::refuses([rule = text] { anyRule(rule); }, why)) << text;
    }
}

TEST(Notation, GridsHaveGollysCanonicalSuffix) {
    for (const auto& [typed, canonical] : {std::pair(":t30", ":T30,30"),
                                           {":T30+35,20", ":T30+5,20"},
                                           {":T30,20-21", ":T30,20-1"},
                                           {":K8,6", ":K8,6*"},
                                           {":K8*+3,6", ":K8*+1,6"},
                                           {":K7*+1,6", ":K7*,6"},
                                           {":s9", ":S9"},
                                           {":P0,68", ":P0,68"},
                                           {":T0,0", ""}}) {
        EXPECT_EQ(gridSuffix(parseGridSuffix(typed)), canonical);
    }
}

/// With birth on one neighbour, a lone cell draws its neighbourhood, turned half round.
TEST(Neighbourhoods, AreTheirFormulas) {
    constexpr int r = 6;
    using Holds = bool (*)(int, int);
    const std::vector<std::pair<char, Holds>> shapes{
        {'M', [](int, int) { return true; }},
        {'N', [](int x, int y) { return std::abs(x) + std::abs(y) <= r; }},
        {'C', [](int x, int y) { return x * x + y * y <= r * r + r; }},
        {'2', [](int x, int y) { return x * x + y * y <= r * r; }},
        {'+', [](int x, int y) { return x * y == 0; }},
        {'X', [](int x, int y) { return x * x == y * y; }},
        {'*', [](int x, int y) { return x * y == 0 || x * x == y * y; }},
        {'#', [](int x, int y) { return x * x == 1 || y * y == 1; }},
        {'B', [](int x, int y) { return (x + y) % 2 != 0; }},
        {'D', [](int x, int y) { return (x + y) % 2 == 0; }},
        {'H', [](int x, int y) { return std::abs(x - y) <= r; }},
        {'A', [](int x, int y) { return x * y == 0 || x == y; }},
        {'3', [](int x, int y) { return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0); }}};
    for (const auto& [letter, holds] : shapes) {
        LifeWorld world = worldFor({drawing({"O"}), anyRule(fmt::format("R{},C0,S,B1,N{}", r, letter))});
        run(world, 1);
        States expected;
        for (int y = -r; y <= r; ++y) {
            for (int x = -r; x <= r; ++x) {
                if (holds(x, y) && (x != 0 || y != 0)) {
                    expected[{-x, -y}] = 1;
                }
            }
        }
        EXPECT_EQ(statesOf(world), expected) << letter;
    }
}

TEST(Neighbourhoods, ReachFiveHundredCells) {
    LifeWorld world = worldFor({drawing({"O"}), anyRule("R500,C0,S,B1")});
    run(world, 1);
    EXPECT_EQ(populationOf(world), 1001 * 1001 - 1);
    EXPECT_EQ(world.engine().bounds(), (Box{-500, -500, 1001, 1001}));
}

TEST(Super, FollowsItsDefinition) {
    const auto after = [](const std::string& row, int x, int y) {
        LifeWorld world = worldFor(readText("x = 3, y = 3, rule = LifeSuper\n" + row + "!").pattern);
        run(world, 1);
        return world.engine().stateAt(x, y);
    };
    EXPECT_EQ(after("3I", 1, 1), 9);  // One high state is handed on.
    EXPECT_EQ(after("3I", 0, 0), 10); // And leaves its own trail.
    EXPECT_EQ(after("CMC", 1, 1), 13);
    EXPECT_EQ(after("GKG", 1, 1), 11);
    EXPECT_EQ(after("MOM", 1, 1), 13);
    EXPECT_EQ(after("AOA", 1, 1), 1);
    EXPECT_EQ(after("3A$.H", 1, 1), 7);
    EXPECT_EQ(after("3A$F", 1, 0), 2); // A wall kills.
    EXPECT_EQ(after("PN", 0, 0), 14);
    EXPECT_EQ(after("PN", 1, 0), 0);
    EXPECT_EQ(after("RV", 0, 0), 22);
}

} // namespace
} // namespace cellarium::life
