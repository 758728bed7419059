// What Identify says of a pattern's rules and of its cells' periods, and the sheet of a census.

#include "editing/known_objects.hpp"
#include "life/objects/census_sheet.hpp"
#include "life/objects/object_names.hpp"
#include "life/rules/transitions.hpp"

namespace cellarium::life {
namespace {

LifeWorld worldInRule(const Figure& cells, const std::string& rule, int generation = 0) {
    Pattern pattern = known::patternOf("x=0,y=0,rule=" + rule + "\n!");
    pattern.cells = shapeOf(cells, test::unbounded());
    pattern.generation = generation;
    Settings settings = settingsFor(pattern);
    settings.set("engine", "tiles");
    return {pattern, settings, {.workers = Workers(1)}, test::unwatched()};
}

Identity identityInRule(const Figure& cells, const std::string& rule, int generation = 0) {
    Progress progress;
    return identify(worldInRule(cells, rule, generation).engine(), std::nullopt, progress,
                    {.generations = 600});
}

RuleTransitions transitionsNamed(const std::string& rule) {
    return RuleTransitions::of(Rule::parse(rule)).value();
}

/// Switches each transition in turn, and runs the engine for longer than the pattern can do anything new.
void expectExactRange(const Figure& cells, const std::string& ruleWithGrid, const Identity& found,
                      int generation = 0) {
    SCOPED_TRACE(ruleWithGrid + ": " + found.summary());
    ASSERT_TRUE(found.rules);
    const std::string rule(withoutGridSuffix(ruleWithGrid));
    const RuleTransitions own = transitionsNamed(rule);
    std::vector<std::uint64_t> history;
    LifeWorld original = worldInRule(cells, ruleWithGrid, generation);
    while (std::ssize(history) < found.settlesAfter + 2 * found.period + 60) {
        run(original, 1);
        history.push_back(original.checksum());
    }
    const auto runsTheSameIn = [&](const std::string& other) {
        LifeWorld world = worldInRule(cells, other + ruleWithGrid.substr(rule.size()), generation);
        return std::ranges::all_of(history, [&](std::uint64_t checksum) {
            run(world, 1);
            return world.checksum() == checksum;
        });
    };
    EXPECT_TRUE(runsTheSameIn(found.rules->minimum));
    EXPECT_TRUE(runsTheSameIn(found.rules->maximum));
    const RuleTable free =
        transitionsNamed(found.rules->minimum).table() ^ transitionsNamed(found.rules->maximum).table();
    int freeCount = 0;
    for (const Transition& each : own.all()) {
        freeCount += free[each.example] ? 1 : 0;
        if (each.entries[0] || (own.table()[0] && each.entries[nine::all])) {
            EXPECT_FALSE(free[each.example]) << each.name();
        } else if (!free[each.example]) { // The free ones have all been switched by the two ends.
            EXPECT_FALSE(runsTheSameIn(own.textWith(own.table() ^ each.entries))) << each.name();
        }
    }
    EXPECT_EQ(found.rules->freeTransitions, freeCount);
}

TEST(RuleTransitions, SpellEveryFamilyAsItsReaderDoes) {
    std::mt19937_64 random(1);
    for (const auto& [text, count] : {std::pair{"B3/S2-i34q", 102},
                                      {"B2/S34H", 14},
                                      {"B13/S012V", 10},
                                      {"345/2/4", 102},
                                      {"/2/3V", 10},
                                      {"LifeHistory", 102},
                                      {"B36/S23Super", 102},
                                      {"MAPAAD//w", 32},
                                      {"MAPFgFoF2gXgH5oF4B+gH4A6A", 128},
                                      {"MAPFgFoF2gXgH5oF4B+gH4A6A/3", 128}}) {
        const RuleTransitions own = transitionsNamed(text);
        EXPECT_EQ(std::ssize(own.all()), count) << text;
        EXPECT_EQ(own.textWith(own.table()), Rule::parse(text).toString());
        for (const RuleTable& table :
             {own.randomTable(random), own.table() ^ own.randomSwitch(random).entries}) {
            EXPECT_EQ(transitionsNamed(own.textWith(table)).table(), table) << text;
            EXPECT_EQ(Rule::parse(own.textWith(table)).states(), Rule::parse(text).states());
        }
    }
    const RuleTransitions life = transitionsNamed("B3/S23");
    EXPECT_EQ(life.at(nine::moore ^ nine::north ^ nine::south).name(), "B6i");
    EXPECT_EQ(life.textWith(life.table() ^ life.at(nine::west | nine::centre | nine::east).entries),
              "B3/S2-i3");
    EXPECT_FALSE(RuleTransitions::of(Rule::parse("W110")));
    EXPECT_FALSE(RuleTransitions::of(Rule::parse("Bosco")));
}

TEST(RuleRange, OfTheBlockAndTheGlider) {
    const RuleRange block = identityInRule(known::object("xs4_33"), "B3/S23").rules.value();
    EXPECT_EQ(block.minimum, "B/S3a");
    EXPECT_EQ(block.maximum, "B1e2-a345678/S012345678");
    const RuleRange glider = identityInRule(known::object("xq4_153"), "LifeHistory").rules.value();
    EXPECT_EQ(glider.minimum, "B3aijn/S2ae3jnr");
    EXPECT_EQ(glider.maximum, "B2ikn34-r5-n678/S0234-k5678");
}

TEST(RuleRange, IsExactForWhatKnownPatternsDo) {
    const Figure ship = known::object("xq4_153");
    const Figure diehard = known::object("6bo$2o$bo3b3o!");
    for (const auto& [cells, rule] :
         {std::pair{ship, "B3/S23"},
          {ship, "B3/S23:T5,5"},
          {ship, "B3/S23:P12,12"},
          {ship, "B3/S23:K8*,8"},
          {known::object("xq4_6frc"), "B3/S23:T0,9"},
          {diehard, "B3/S23"},
          {known::together({known::object("xp2_7"), known::object("xp15_4r4z4r4", {30, 0})}), "B3/S23"}}) {
        expectExactRange(cells, rule, identityInRule(cells, rule));
    }
}

TEST(RuleRange, CountsWhatAShipAsksForWhenItPassesUnharmed) {
    int passes = 0;
    std::set<std::string> greatest;
    for (int lane = 5; lane <= 8; ++lane) {
        const Figure cells =
            known::together({known::object("bo$2bo$3o!"), known::object("xs4_33", {25 + lane, 25})});
        const Identity found = identityInRule(cells, "B3/S23");
        if (found.kind == ObjectKind::Ash && found.settlesAfter == 0) {
            ++passes;
            greatest.insert(found.rules.value().maximum);
            Identity longer = found;
            longer.settlesAfter = 100;
            expectExactRange(cells, "B3/S23", longer);
        }
    }
    EXPECT_GE(passes, 2);
    EXPECT_GE(greatest.size(), 2U); // The nearest pass narrows the range.
}

TEST(RuleRange, IsExactForSmallSoupsInEveryFamilyAndGrid) {
    std::mt19937_64 random(7);
    for (const std::string rule :
         {"B3/S2-i34q", "B2/S34H", "B2/S013V", "23/3/4", "3/2/4H", "MAPFgFoF2gXgH5oF4B+gH4A6A",
          "B0123478/S01234678", "B0124/S1V", "B017/S1", "B2/S34H:T6,5+2", "B36/S23:S6", "B36/S23:C6,5",
          "23/3/3:T5,6", "B017/S1:P5,5"}) {
        int tried = 0;
        for (int soup = 0; soup < 40 && tried < 2; ++soup) {
            Figure cells;
            for (int place = 0; place < 16; ++place) {
                if (random() % 2 != 0) {
                    cells.cells.push_back({place % 4 - 2, place / 4 - 2});
                }
            }
            const int generation = tried;
            if (const Identity found = identityInRule(cells, rule, generation); found.rules) {
                expectExactRange(cells, rule, found, generation);
                ++tried;
            }
        }
        EXPECT_EQ(tried, 2) << rule;
    }
}

TEST(RuleRange, IsLeftOutWhereItIsNotKnown) {
    EXPECT_FALSE(identityInRule(known::object(known::gosperGun), "B3/S23").rules);
    EXPECT_FALSE(identityInRule(known::object("b2o$2o$bo!"), "B3/S23").rules); // It is cut short.
    for (const char* rule : {"WireWorld", "R2,C2,S3,B7", "W0"}) {
        const Identity found = identityInRule(known::object("xs4_33"), rule);
        EXPECT_NE(found.kind, ObjectKind::Unknown);
        EXPECT_FALSE(found.rules) << rule;
    }
}

TEST(Volatility, OfWellKnownOscillators) {
    for (const auto& [code, volatility, strict] : {std::tuple{"xs4_33", 0.0, 0.0},
                                                   {"xp2_7", 0.8, 0.8},
                                                   {"xp2_318c", 0.25, 0.25},
                                                   {known::pulsar, 0.73, 0.73},
                                                   {"xp15_4r4z4r4", 1.0, 1.0}}) {
        const Identity found = identityInRule(known::object(code), "B3/S23");
        EXPECT_NEAR(found.volatility.value(), volatility, 0.005) << code;
        EXPECT_NEAR(found.strictVolatility.value(), strict, 0.005) << code;
    }
    EXPECT_FALSE(identityInRule(known::object("xq4_153"), "B3/S23").volatility);
}

TEST(Volatility, EachCellHasTheLeastPeriodOfItsOwnHistory) {
    const Figure cells =
        known::together({known::object("xp2_7"), known::object(known::pulsar, {10, 0}),
                         known::object(known::shuttle, {40, 0}), known::object("xp8_g3jgz1ut", {0, 30})});
    const Identity found = identityInRule(cells, "B3/S23");
    ASSERT_EQ(found.period, 120);
    std::map<Point, std::string, ReadingOrder> histories;
    reference::PlainLife plain = reference::PlainLife::of(worldInRule(cells, "B3/S23").engine());
    for (int time = 0; time < 120; ++time, plain.advance(1)) {
        for (const auto& [cell, colour] : plain.cells) {
            histories.try_emplace({cell.first, cell.second}, 120, '.').first->second[time] = 'O';
        }
    }
    CellPeriods expected;
    for (const auto& [cell, history] : histories) {
        expected.cells.push_back(cell);
        expected.periods.push_back(static_cast<std::int64_t>((history + history).find(history, 1)));
    }
    EXPECT_TRUE(shiftBetween(found.cellPeriods.cells, expected.cells));
    EXPECT_EQ(found.cellPeriods.periods, expected.periods);
    EXPECT_EQ(found.strictVolatility, 0);
}

TEST(CensusSheet, HoldsEachObjectOnceAndForEver) {
    Census census{{"PATHOLOGICAL", 1}};
    Census once;
    for (const NamedObject& object : namedObjects()) {
        census[std::string(object.code)] = std::ssize(object.name);
        if (object.code.starts_with('x')) {
            once[std::string(object.code)] = 1;
        }
    }
    const Pattern sheet = sheetOf(census, Rule(), {}, test::unwatched());
    Progress progress;
    const Identity found = identify(sheet, {}, progress);
    EXPECT_EQ(found.settlesAfter, 0);
    EXPECT_EQ(found.census, once);
    EXPECT_TRUE(sheet.notes.comments.back().starts_with("Left out"));
    EXPECT_THROW(sheetOf({{"xp2_7", 1}}, Rule::parse("B2/S"), {}, test::unwatched()), Error);
    EXPECT_TRUE(sheetOf({}, Rule(), {}, test::unwatched()).cells.empty());
}

TEST(CensusSheet, ACodeGivesItsSpeed) {
    EXPECT_EQ(speedOfCode("xq4_153", Rule(), {}, Progress()), "c/4 diagonal");
    EXPECT_EQ(speedOfCode("xq7_3nw17862z6952", Rule(), {}, Progress()), "c/7 orthogonal");
    EXPECT_EQ(speedOfCode("xq1_114_66o_228", Rule::parse("345/2/4"), {}, Progress()), "c orthogonal");
    for (const char* code : {"xp2_7", "ov_q4", "xq4_33", "xq4_?", "x", ""}) {
        EXPECT_EQ(speedOfCode(code, Rule(), {}, Progress()), "") << code;
    }
}

} // namespace
} // namespace cellarium::life
