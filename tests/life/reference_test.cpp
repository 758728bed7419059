// The tile engine against the plain references, on seeded random worlds.

#include "benchmark/plain_grid.hpp"
#include "life/engines/random_fill.hpp"
#include "life/formats/rule_files/rule_sources.hpp"
#include "life/hashlife/hash_engine.hpp"
#include "life/rules/grid.hpp"
#include "life/tiles/tile_engine.hpp"
#include "life_support.hpp"
#include "support/long_tests.hpp"
#include "support/unbounded.hpp"

#include <fmt/format.h>
#include <random>

namespace cellarium::life {
namespace {

using reference::PlainLife;

/// One history, played on every machine and on the plain reference at once.
class Ensemble {
public:
    Ensemble(const Laws& laws, unsigned seed) : plain_{laws}, random_(seed) {
        for (const Machine& machine : machines_) {
            engines_.push_back(std::make_unique<TileEngine>(laws, 0, machine));
        }
    }

    /// For an Open grid of one colour, before any cells.
    void addHashLife() {
        for (const Machine& machine : test::everyMachine()) {
            machines_.push_back(machine);
            engines_.push_back(std::make_unique<HashEngine>(laws(), 0, machine));
        }
    }

    [[nodiscard]] const Laws& laws() const { return plain_.laws; }

    std::int64_t between(std::int64_t lowest, std::int64_t highest) {
        return lowest + static_cast<std::int64_t>(random_() % (highest - lowest + 1));
    }

    template <class T>
    T oneOf(std::initializer_list<T> values) {
        return values.begin()[between(0, std::ssize(values) - 1)];
    }

    /// A small area on an edge or a corner of the grid or of a tile, where mistakes would be.
    Rect awkwardArea() {
        const Rect grid =
            laws().grid.topology == Topology::Open ? Rect{-512, -512, 1024, 1024} : laws().grid.area();
        const auto near = [&](std::int64_t first, std::int64_t length) {
            return first +
                   std::min(oneOf<std::int64_t>({0, 0, 448, 512, length, between(0, length)}), length) -
                   between(0, 20);
        };
        return {near(grid.x, grid.width), near(grid.y, grid.height), between(8, 28), between(8, 28)};
    }

    void sprinkle(const Rect& area, FillColours colours) {
        TileEngine source({.colouring = laws().colouring}, plain_.generation, machines_.front());
        Progress progress;
        fillRandomly(source, {area, 0.4, random_(), colours}, progress);
        for (const auto& [cell, colour] : PlainLife::of(source).cells) {
            plain_.set(cell, 1, colour);
        }
        plain_.setLaws(laws());
        for (const auto& engine : engines_) {
            engine->paste(source.copy(std::nullopt, test::unwatched()), source.sharedColour().value_or(Rgb{}),
                          test::unwatched());
        }
    }

    /// Cells in some states, or else in all of the rule's, with half of them in state 1.
    void sprinkleStates(const Rect& area, const std::vector<int>& states = {}) {
        BlockMap cells({});
        for (std::int64_t i = 0; i < area.width * area.height; ++i) {
            const Point cell{area.x + i % area.width, area.y + i / area.width};
            const int state =
                !states.empty()
                    ? oneOf({0, states[between(0, std::ssize(states) - 1)]})
                    : static_cast<int>(oneOf<std::int64_t>({0, 0, 1, between(1, laws().rule.states() - 1)}));
            if (state != 0) {
                cells.addRun(cell, 1, state);
                plain_.set({cell.x, cell.y}, state, {});
            }
        }
        plain_.setLaws(laws());
        for (const auto& engine : engines_) {
            engine->paste(Shape(cells), {}, test::unwatched());
        }
    }

    void erase(const Rect& area) {
        std::erase_if(plain_.cells,
                      [&](const auto& cell) { return area.contains(cell.first.first, cell.first.second); });
        for (const auto& engine : engines_) {
            engine->erase(std::array{toBox(area)}, test::unwatched());
        }
    }

    void setLaws(const Laws& laws) {
        plain_.setLaws(laws);
        for (const auto& engine : engines_) {
            engine->setLaws(laws, test::unwatched());
        }
    }

    /// Each engine splits the generations in its own way, and some go on as a clone.
    void advance(std::int64_t generations) {
        plain_.advance(generations);
        for (auto& engine : engines_) {
            for (std::int64_t left = generations; left > 0;) {
                const std::int64_t batch = std::min(left, oneOf<std::int64_t>({1, 2, 3, 7, 20, left}));
                run(*engine, batch);
                left -= batch;
            }
            if (between(0, 19) == 0) {
                engine = engine->copyOnto(engine->machine(), test::unwatched());
            }
        }
    }

    [[nodiscard]] testing::AssertionResult agrees() const {
        Rect bounds;
        for (const auto& [cell, colour] : plain_.cells) {
            bounds = bounds.united({cell.first, cell.second, 1, 1});
        }
        const std::uint64_t checksum = plain_.checksum();
        for (std::size_t i = 0; i < engines_.size(); ++i) {
            const Engine& engine = *engines_[i];
            if (engine.checksum() != checksum || engine.generation() != plain_.generation ||
                engine.population(std::nullopt) != std::ssize(plain_.cells) ||
                engine.bounds().value_or(Box{}) != toBox(bounds) ||
                ((i == 0 || laws().rule.states() > 2) && !hasSameCells(engine))) {
                return testing::AssertionFailure()
                       << test::describe(machines_[i]) << " has " << engine.population(std::nullopt)
                       << " cells for " << plain_.cells.size() << " at generation " << plain_.generation
                       << ", in " << laws().rule.toString() << " on " << laws().grid.area() << ", topology "
                       << static_cast<int>(laws().grid.topology) << ", scheme "
                       << static_cast<int>(laws().colouring.scheme);
            }
        }
        return testing::AssertionSuccess();
    }

private:
    [[nodiscard]] bool hasSameCells(const Engine& engine) const {
        const PlainLife theirs = PlainLife::of(engine);
        return theirs.cells == plain_.cells && std::ranges::all_of(plain_.cells, [&](const auto& entry) {
                   return theirs.stateAt(entry.first) == plain_.stateAt(entry.first);
               });
    }

    std::vector<Machine> machines_ = test::everyMachine();
    std::vector<std::unique_ptr<Engine>> engines_;
    PlainLife plain_;
    std::mt19937 random_;
};

constexpr std::array topologies{Topology::Closed, Topology::Wrap, Topology::Open};
constexpr std::array schemes{Scheme::Black, Scheme::Rainbow, Scheme::Rgb, Scheme::Hybrid};

TEST(Tiles, EqualTheReferenceInEveryTopologySchemeAndAwkwardSize) {
    unsigned seed = 0;
    for (const Point size :
         {Point{1, 1}, {2, 3}, {7, 9}, {63, 65}, {128, 64}, {512, 511}, {513, 576}, {1025, 40}}) {
        for (const Topology topology : topologies) {
            for (const Scheme scheme : schemes) {
                Ensemble worlds({.grid = {topology, size.x, size.y}, .colouring = {scheme}}, ++seed);
                worlds.sprinkle(Rect{-6, -6, 12, 12}, FillColours::Scheme);
                for (int i = 0; i < 4; ++i) {
                    worlds.sprinkle(worlds.awkwardArea(),
                                    scheme == Scheme::Black ? FillColours::Scheme : FillColours::Random);
                }
                worlds.advance(45);
                ASSERT_TRUE(worlds.agrees()) << "seed " << seed;
            }
        }
    }
}

TEST(Tiles, EqualTheReferenceThroughEditsAndChangesOfSettings) {
    for (unsigned seed = 1; seed <= 16; ++seed) {
        Ensemble worlds({.grid = {topologies[seed % 3], 600, 530}}, seed);
        const bool colourful = seed % 2 == 0;
        for (int action = 0; action < 30; ++action) {
            Laws laws = worlds.laws();
            switch (worlds.between(0, 7)) {
            case 0:
                laws.grid = {topologies[worlds.between(0, 2)], worlds.between(500, 1100),
                             worlds.between(30, 600)};
                break;
            case 1:
                laws.rule =
                    Rule::parse(worlds.oneOf({"Life", "Life", "HighLife", "Day & Night", "2x2", "B345/S5"}));
                break;
            case 2:
                laws.colouring = {schemes[colourful ? worlds.between(0, 3) : 0],
                                  Rgb::fromHex(worlds.oneOf({0U, 0x20c0ffU}))};
                break;
            case 3:
                worlds.erase(worlds.awkwardArea());
                break;
            default:
                worlds.sprinkle(worlds.awkwardArea(),
                                static_cast<FillColours>(colourful ? worlds.between(0, 2) : 0));
            }
            worlds.setLaws(laws);
            worlds.advance(worlds.oneOf({0, 1, 2, 3, 10, 41}));
            ASSERT_TRUE(worlds.agrees()) << "seed " << seed << ", action " << action;
        }
    }
}

Rule ruleNamed(std::string_view text) {
    // Only its states 2 and 5 count as neighbours.
    const std::string embers =
        "@RULE Embers\n@TABLE\nn_states:6\nneighborhood:vonNeumann\nsymmetries:permute\n"
        "var h={2,5}\nvar a={0,1,3,4}\nvar b={a}\nvar c={a}\nvar w={0,1,2,3,4,5}\nvar x={w}\nvar y={w}\nvar "
        "z={w}\n"
        "0,h,a,b,c,5\n3,h,a,b,c,2\n2,w,x,y,z,1\n5,w,x,y,z,4\n4,w,x,y,z,3\n";
    return findRule(text, {{embers}}, test::unbounded());
}

constexpr std::array twoStateRules{
    "B2n3/S23-q",
    "B2/S34H",
    "B13/S012V",
    "W110",
    "B0123478/S01234678",
    "B017/S1",
    "B02ak/S1e",
    "B01/S2H",
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgAcq3IxA7k/9AQ"};
constexpr std::array manyStateRules{
    "/2/3",      "345/2/4",        "23/3/6",    "2-a3/2e3/21", "34/2/256H", "LifeHistory", "B2/S34HHistory",
    "LifeSuper", "B36/S23-aSuper", "WireWorld", "Ant",         "Sandpile",  "Immigration", "Embers"};
constexpr std::array longRangeRules{"R2,C0,S5-9,B7-8",
                                    "R3,C5,S3-9,B5-7,NN",
                                    "R2,C0,S2,4-7,B0,3,NC",
                                    "R3,C0,S4-8,B5-6,NH",
                                    "R2,C2,S6-19,B9-14,NW1a1010202132123102010101f",
                                    "R2,C3,S4-9,B5-8,NW0111011111110111111101110,012",
                                    "R2,C0,S20-45,B25-38,NG"};

TEST(Engines, EqualTheReferenceInEveryFamilyOnEveryGrid) {
    unsigned seed = 0;
    std::vector<const char*> rules(twoStateRules.begin(), twoStateRules.end());
    rules.insert(rules.end(), manyStateRules.begin(), manyStateRules.end());
    for (const char* rule : rules) {
        for (const char* grid :
             {"", ":T513,70", ":P65,577", ":T3,2", ":T530+7,41", ":T40,520-33", ":K514*+1,30", ":K31,600*",
              ":C520,67", ":S516", ":S1", ":T0,37", ":P50,0"}) {
            if (++seed % 3 != 0 && grid[0] != 0 && !test::runsLongTests()) {
                continue;
            }
            Ensemble worlds({ruleNamed(rule), parseGridSuffix(grid)}, seed);
            if (grid[0] == 0) {
                worlds.addHashLife();
            }
            for (const int generations : {9, 17}) {
                worlds.sprinkleStates({-3, -3, 7, 7});
                worlds.sprinkleStates(worlds.awkwardArea());
                worlds.advance(generations);
                ASSERT_TRUE(worlds.agrees()) << rule << grid;
            }
        }
    }
}

TEST(Tiles, EqualTheReferenceAmongFewOfSupersStates) {
    const std::vector<std::vector<int>> mixtures{
        {1, 2, 3, 4, 5},     {1, 1, 1, 3, 5, 6},   {3, 9, 13, 4},    {7, 9, 11, 8},         {3, 7, 15, 25},
        {5, 17, 19, 21, 23}, {14, 16, 16, 24, 24}, {18, 20, 22, 24}, {6, 7, 12, 13, 16, 23}};
    unsigned seed = 0;
    for (const char* rule : {"LifeSuper", "B2/S34HSuper", "B13/S012VSuper"}) {
        for (const std::vector<int>& states : mixtures) {
            ++seed;
            Ensemble worlds({ruleNamed(rule), parseGridSuffix(seed % 2 == 0 ? ":T20,70" : ":P20,70")}, seed);
            worlds.sprinkleStates(worlds.laws().grid.area(), states);
            for (const int generations : {1, 4}) {
                worlds.advance(generations);
                ASSERT_TRUE(worlds.agrees()) << rule << ", seed " << seed;
            }
        }
    }
}

/// With so many nodes in each level. Empty space stays empty.
Rule randomTreeRule(int states, unsigned nodes, NineCells cells, std::mt19937& random) {
    StateTree tree{.states = states};
    for (NineCells cell = 1; cell < nine::all; cell *= 2) {
        if ((cells & cell) != 0) {
            tree.cells.push_back(cell);
        }
    }
    std::ranges::shuffle(tree.cells, random);
    for (std::size_t level = 0; level < tree.cells.size(); ++level) { // From the leaves up.
        const std::size_t count = level + 1 == tree.cells.size() ? 1 : nodes;
        for (std::size_t entry = 0; entry < count * states; ++entry) {
            const std::size_t choice = entry == 0 ? 0 : random() % (level == 0 ? states : nodes);
            tree.entries.push_back(
                static_cast<std::uint32_t>(level == 0 ? choice : ((level - 1) * nodes + choice) * states));
        }
    }
    return Rule(RuleFile{"Random", "Random", std::move(tree)});
}

TEST(Tiles, EqualTheReferenceInTreesOfEverySize) {
    std::mt19937 random(1);
    unsigned seed = 0;
    for (const auto& [states, nodes] : {std::pair(3, 4U),
                                        {4, 70U},
                                        {8, 256U},
                                        {9, 30U},
                                        {16, 9U},
                                        {20, 40U},
                                        {128, 5U},
                                        {200, 3U},
                                        {30, 400U}}) {
        for (const NineCells cells : {nine::all, nine::vonNeumann | nine::centre}) {
            ++seed;
            Ensemble worlds({randomTreeRule(states, nodes, cells, random),
                             parseGridSuffix(seed % 3 == 0 ? ":T61,12" : ":P70,12")},
                            seed);
            worlds.sprinkleStates({-30, -3, 20, 5});
            worlds.sprinkleStates({25, 2, 3, 3});
            worlds.advance(16);
            ASSERT_TRUE(worlds.agrees()) << states << " states, " << nodes << " nodes";
        }
    }
}

// Single generations never leave the store, and the test below checks them against the reference.
TEST(Tiles, StepASmallPatternOfALongRangeAsInSingleGenerations) {
    const Shape jitterbug =
        drawing({".OOOO", "O....O", "O....OO", "OO..OOO", "OOOOOOO", ".OOOO", ".OOOO", ".OOOO"}, {-60, -60});
    std::vector<const char*> rules(longRangeRules.begin(), longRangeRules.end());
    rules.insert(rules.end(), {"R4,C0,M1,S24..38,B22..31,NM", "Bosco", "R9,C0,M1,S20..40,B30..33,NM",
                               "R28,C0,M1,S30..45,B38..39,NM"});
    for (const char* rule : rules) {
        for (const char* grid : {"", ":T200,200", ":P200,200"}) {
            const Laws laws{ruleNamed(rule), parseGridSuffix(grid)};
            const int generations = rule[1] == '4' ? 2001 : 41;
            TileEngine expected(laws, 1, {});
            expected.paste(jitterbug, {}, test::unwatched());
            for (int i = 0; i < generations; ++i) {
                run(expected, 1);
            }
            for (const Machine& machine : test::everyMachine()) {
                TileEngine engine(laws, 1, machine);
                engine.paste(jitterbug, {}, test::unwatched());
                run(engine, generations);
                ASSERT_EQ(engine.checksum(), expected.checksum()) << rule << grid << test::describe(machine);
            }
        }
    }
}

TEST(Tiles, EqualTheReferenceAtLongRanges) {
    unsigned seed = 0;
    for (const char* rule : longRangeRules) {
        for (const char* grid : {"", ":T513,70", ":P65,577", ":T7,6"}) {
            Ensemble worlds({ruleNamed(rule), parseGridSuffix(grid)}, ++seed);
            for (const int generations : {2, 5}) {
                worlds.sprinkleStates({-5, -5, 11, 11});
                worlds.sprinkleStates(worlds.awkwardArea());
                worlds.advance(generations);
                ASSERT_TRUE(worlds.agrees()) << rule << grid;
            }
        }
    }
}

TEST(Tiles, EqualTheReferenceWithSlantingEdges) {
    unsigned seed = 0;
    for (const char* rule : {"R9,C0,S20-50,B25-40,NN", "R12,C3,S40-90,B45-70,NN", "R14,C0,S50-110,B60-90,NH",
                             "R10,C0,S3-9,B5-8,NX", "R6,C0,S18-36,B22-30,NB"}) {
        ASSERT_TRUE(ruleNamed(rule).sumStencil()->hasDiagonals) << rule;
        ++seed;
        Ensemble worlds({ruleNamed(rule), parseGridSuffix(seed % 2 == 0 ? ":T70,30" : ":P70,30")}, seed);
        worlds.sprinkleStates({-35, -15, 20, 20}, {1});
        worlds.sprinkleStates({20, 0, 15, 15}, {1});
        worlds.advance(2);
        ASSERT_TRUE(worlds.agrees()) << rule;
    }
}

TEST(Tiles, KeepColoursInEveryTwoStateFamily) {
    unsigned seed = 0;
    std::vector<const char*> rules(twoStateRules.begin(), twoStateRules.end());
    rules.insert(rules.end(), {"B3/S23", longRangeRules[0], longRangeRules[2]});
    for (const char* rule : rules) {
        for (const Scheme scheme : {Scheme::Rainbow, Scheme::Rgb, Scheme::Hybrid}) {
            constexpr std::array grids{":T520,40", ":P30,30", ":K520*,21", ":S25"};
            ++seed;
            Ensemble worlds(
                {ruleNamed(rule), parseGridSuffix(grids[seed % (rule[0] == 'R' ? 2 : 4)]), {scheme}}, seed);
            worlds.sprinkle({-8, -8, 16, 16}, FillColours::Random);
            worlds.sprinkle(worlds.awkwardArea(), FillColours::Random);
            worlds.advance(8);
            ASSERT_TRUE(worlds.agrees()) << rule;
        }
    }
}

TEST(Engines, EqualTheReferenceThroughChangesOfFamily) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        Ensemble worlds({.grid = parseGridSuffix(seed % 2 == 0 ? "" : ":T60,50")}, seed);
        if (seed % 2 == 0) {
            worlds.addHashLife();
        }
        for (int action = 0; action < 8; ++action) {
            Laws laws = worlds.laws();
            laws.rule = ruleNamed(
                worlds.oneOf({twoStateRules[worlds.between(0, 8)], manyStateRules[worlds.between(0, 12)]}));
            worlds.setLaws(laws);
            worlds.sprinkleStates({worlds.between(-20, 10), worlds.between(-20, 10), 9, 9});
            worlds.erase({worlds.between(-20, 10), worlds.between(-20, 10), 12, 7});
            worlds.advance(worlds.oneOf({0, 1, 2, 5}));
            ASSERT_TRUE(worlds.agrees()) << "seed " << seed << ", action " << action;
        }
    }
}

TEST(Engines, EqualTheReferenceWhileManyStatesSleepAndWake) {
    for (const char* rule : {"LifeHistory", "Immigration", "23/3/3", "Sandpile", "LifeSuper"}) {
        Ensemble worlds({ruleNamed(rule), parseGridSuffix(":K61*,40")}, 3);
        Ensemble flat({ruleNamed(rule), parseGridSuffix(":T61,40")}, 4);
        for (Ensemble* each : {&worlds, &flat}) {
            for (int round = 0; round < 2; ++round) {
                each->sprinkleStates({-30 + 25 * round, -20, 16, 16});
                each->advance(201);
                ASSERT_TRUE(each->agrees()) << rule;
            }
        }
    }
}

TEST(Tiles, EqualTheReferenceWhileAshSleepsAndGlidersWakeIt) {
    for (const Scheme scheme : schemes) {
        Ensemble worlds({.grid = {Topology::Wrap, 75, 61}, .colouring = {scheme}}, 7);
        worlds.sprinkle(worlds.laws().grid.area(),
                        scheme == Scheme::Black ? FillColours::Scheme : FillColours::Quadrants);
        for (int round = 0; round < 6; ++round) {
            worlds.advance(301);
            ASSERT_TRUE(worlds.agrees());
            if (round == 4) {
                worlds.sprinkle({0, 0, 5, 5}, FillColours::Scheme);
            }
        }
    }
}

TEST(Tiles, EqualThePlainGridOnDenseSoupsInAnyRule) {
    const std::vector<std::array<const char*, 4>> cases{
        {"wrap", "512", "512", "Life"},          {"closed", "512", "512", "Life"},
        {"wrap", "1027", "515", "Life"},         {"closed", "570", "1001", "Life"},
        {"wrap", "700", "9", "Replicator"},      {"closed", "33", "590", "B1/S012345678"},
        {"wrap", "31", "30", "Seeds"},           {"closed", "1100", "530", "Replicator"},
        {"closed", "577", "100", "B2468/S0357"}, {"wrap", "5", "1030", "B12/S1"}};
    for (const auto& [topology, width, height, rule] : cases) {
        const Assignments settings{
            {"topology", topology}, {"width", width}, {"height", height}, {"rule", rule}};
        PlainGrid expected(soup(settings).engine());
        expected.advance(78);
        for (const Machine& machine : test::everyMachine()) {
            LifeWorld world = soup(settings, machine);
            for (const int batch : {1, 1, 72, 4}) {
                run(world, batch);
            }
            EXPECT_TRUE(PlainGrid(world.engine()) == expected)
                << fmt::format("{} {}×{} {}, {}", topology, width, height, rule, test::describe(machine));
        }
    }
}

/// A pass of one generation sees only the cells next to a seam, and is checked against the reference above.
/// A dense soup takes long passes, and then short ones while its ash sleeps and gliders cross the seams.
TEST(Tiles, GiveTheSameOverSeamsInLongPassesAsInSingleGenerations) {
    std::uint64_t seed = 0;
    for (const char* grid : {":T600+37,70", ":T90,530-5", ":T70+66,67", ":K577*,64", ":K130*+1,33",
                             ":K31,514*+1", ":C520,67", ":C45,580", ":S531", ":S31", ":S9", ":K7*,12"}) {
        for (const char* rule : {"B3/S23", "B2n3/S23-q", "B017/S1", "345/2/4", "B2/S34H"}) {
            const Laws laws{ruleNamed(rule), parseGridSuffix(grid)};
            TileEngine single(laws, 0, {});
            Progress progress;
            fillRandomly(single, {laws.grid.area(), 0.4, ++seed}, progress);
            const auto machines = test::everyMachine();
            const auto batched = single.copyOnto(machines[seed % machines.size()], progress);
            for (int round = 0; round < (laws.rule == Rule() ? 20 : 1); ++round) {
                for (int generation = 0; generation < 100; ++generation) {
                    run(single, 1);
                }
                run(*batched, 100);
                ASSERT_EQ(batched->checksum(), single.checksum()) << rule << grid << ", round " << round;
            }
        }
    }
}

TEST(Tiles, GiveOneResultWhenThreadsWakeAndStepHundredsOfTiles) {
    BlockMap cells({});
    for (int i = 0; i < 400; ++i) {
        drawing({".OO", "OO.", ".O."}, {i % 20 * 512 - i % 7, i / 20 * 512 - i % 5})
            .forEachBlock(life::BlockOrder::Rows, test::unwatched(),
                          [&](Point corner, const Block& block) { cells.add(corner, block); });
    }
    PlainLife one{.cells = PlainLife::of(worldOf(drawing({".OO", "OO.", ".O."}), {}).engine()).cells};
    one.advance(120);
    std::optional<std::uint64_t> checksum;
    for (const int threads : {1, 2, 5}) {
        LifeWorld world = worldOf(Shape(cells), {{"topology", "open"}}, {.workers = Workers(threads)});
        run(world, 120);
        EXPECT_EQ(populationOf(world), 400 * std::ssize(one.cells));
        EXPECT_EQ(world.checksum(), checksum.value_or(world.checksum()));
        checksum = world.checksum();
    }
}

} // namespace
} // namespace cellarium::life
