// The vectorised, threaded desert against the plain one, bit for bit.

#include "desert/deserts.hpp"
#include "support/machines.hpp"
#include "support/unbounded.hpp"

#include <cmath>
#include <fmt/format.h>
#include <random>

namespace cellarium::desert {
namespace {

/// Storms everywhere, a short day and frequent origins, so that a few steps try every formula.
Assignments busyWeather(const std::string& boundary) {
    return {{"boundary", boundary}, {"threshold", "0"}, {"rain", "0.01"},   {"storm-size", "16"},
            {"wind", "0.7"},        {"day", "100"},     {"origin", "1e-4"}, {"advection", "0.9"}};
}

/// Between them, these have each choice of edges and weather, and a slope that wraps, with and without genes
/// and moving land.
std::vector<Assignments> variants() {
    const Assignments evolving{{"preset", "evolving"}, {"mutation", "0.01"}, {"founder-roots", "0.4"}};
    const auto joined = [](const char* boundary, Assignments all, const Assignments& more = {}) {
        std::ranges::copy(busyWeather(boundary), std::back_inserter(all));
        std::ranges::copy(more, std::back_inserter(all));
        return all;
    };
    return {busyWeather("wrap"),
            busyWeather("closed"),
            joined("wrap", evolving),
            joined("open", evolving),
            joined("closed", evolving, {{"weather", "steady"}}),
            joined("open", {{"sun", "steady"}, {"erosion", "10"}}),
            joined("wrap", {{"land", "slope"}, {"relief", "7.3"}, {"erosion", "3"}, {"sand-drift", "8"}})};
}

Assignments variant(int number) {
    return variants()[number % variants().size()];
}

/// Rough land and cells of all kinds: empty, nearly empty, ordinary and full.
State randomState(const Settings& settings, std::mt19937& random) {
    const Grid grid = Parameters(settings).grid;
    const auto share = [&] { return static_cast<float>(random() >> 8) / (1 << 24); };
    const auto upTo = [&](float limit) {
        const float scales[] = {0, 1e-5F, 0.02F, 0.1F, 0.1F, 0.5F, 1, 100};
        const float scale = scales[random() % 8];
        return std::min(scale * share(), 1.0F) * limit;
    };
    Land land = emptyLand(grid.width, grid.height, {});
    for (int y = 0; y < grid.height; ++y) {
        std::generate_n(land.row(y, Property::Elevation), grid.width, [&] { return upTo(20); });
        for (const Property property :
             {Property::Retention, Property::Permeability, Property::Catalysis, Property::Albedo}) {
            std::generate_n(land.row(y, property), grid.width, [&] { return upTo(1); });
        }
        std::generate_n(land.row(y, Property::Ground), grid.width, [&] { return random() % 2; });
        std::generate_n(land.row(y, Property::Deposit), grid.width, [&] { return upTo(8) - upTo(3); });
        std::generate_n(land.row(y, Property::Silt), grid.width, [&] { return upTo(siltLimit); });
    }
    State state(std::move(land), Parameters(settings), oneThread(), test::unwatched());
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            for (int field = 0; field < fieldCount; ++field) {
                state.set(Field{field}, x, y, upTo(Field{field} == Field::Heat ? heatLimit : poolLimit));
            }
            if (random() % 8 == 0) {
                state.set(Field::Water, x, y, random() % 20 == 0 ? 4000 : upTo(40));
            }
        }
    }
    for (int cell = 0; cell < state.genomes.width() * state.genomes.height(); ++cell) {
        const auto [y, x] = std::div(cell, grid.width);
        state.genomes.row(y)[x] = random() % 4 == 0 ? genomeOf(fullGene, fullGene, fullGene, fullGene, 0)
                                                    : static_cast<Genome>(random());
        if (x / 24 % 3 == 1) { // Whole vectors without life take a short cut.
            state.set(Field::Life, x, y, 0);
        }
    }
    state.step = random() % 100'000;
    return state;
}

/// Each rate and weather setting at one end of its range, or anywhere between.
Settings extremeSettings(Settings settings, std::mt19937& random) {
    for (const SettingSpec& spec : kind().settings) {
        if (spec.type == SettingType::Real && spec.effect == SettingEffect::Live) {
            const double inside = std::uniform_real_distribution(spec.minimum, spec.maximum)(random);
            const double values[] = {spec.minimum, spec.maximum, spec.maximum, inside};
            settings.set(spec.name, fmt::format("{}", values[random() % 4]));
        }
    }
    return settings;
}

void expectSameRun(const Settings& settings, const State& start, std::int64_t steps,
                   const std::vector<Machine>& machines) {
    PlainDesert plain =
        plainCopyOf(DesertWorld({settings}, State(start, {}, test::unwatched()), oneThread()));
    plain.advance(steps);
    std::vector<fields::Account> books = start.ledger;
    books[waterAccount].in += plain.waterIn;
    books[waterAccount].out += plain.waterOut;
    books[matterAccount].in += plain.matterIn;
    books[matterAccount].out += plain.matterOut;
    for (const Machine& machine : machines) {
        SCOPED_TRACE(test::describe(machine));
        DesertWorld world({settings}, State(start, {}, test::unwatched()), machine);
        run(world, steps);
        ASSERT_TRUE(sameCells(world, plain));
        ASSERT_TRUE(world.state().ledger[waterAccount] == books[waterAccount] &&
                    world.state().ledger[matterAccount] == books[matterAccount]);
        ASSERT_EQ(world.state().landAccount.in, start.landAccount.in + plain.landIn);
        ASSERT_EQ(world.state().landAccount.out, start.landAccount.out + plain.landOut);
        const Readings statistics = world.statistics();
        for (const auto& [key, quanta] : plain.outByCause) {
            ASSERT_EQ(numberIn(statistics, key), static_cast<double>(quanta) * 0x1p-20) << key;
        }
        ASSERT_TRUE(ledgersClose(world));
    }
}

TEST(DesertReference, TerrainAndStartAreTheSame) {
    const auto machines = test::everyMachine();
    for (const Settings& settings :
         {sized(16, 16), sized(17, 43, {{"seed", "0"}, {"boundary", "closed"}}),
          sized(20, 18, {{"seed", "9"}}),
          sized(23, 19,
                {{"preset", "evolving"}, {"land", "slope"}, {"sowing", "0.3"}, {"founder-thorns", "0.5"}}),
          sized(70, 40, {{"land", "plateau"}, {"ground", "rock"}}),
          sized(16, 21, {{"land", "flat"}, {"ground", "clay"}, {"sowing", "1"}}),
          sized(131, 70,
                {{"seed", "4294967295"},
                 {"feature", "64"},
                 {"relief", "400"},
                 {"clay-retention", "1"},
                 {"sand-catalysis", "0"}})}) {
        PlainDesert plain = PlainDesert::generate(settings);
        for (const Machine& machine : machines) {
            EXPECT_TRUE(sameCells(*makeDesert(settings, machine), plain))
                << test::describe(machine) << ", width " << settings.text("width");
        }
    }
}

TEST(DesertReference, StepsAreTheSameAcrossVectorAndTileEdges) {
    const auto machines = test::everyMachine();
    const std::pair<int, int> sizes[] = {{16, 16},   {17, 19},   {31, 33},  {33, 16},  {47, 83},  {64, 17},
                                         {65, 35},   {255, 16},  {257, 17}, {512, 33}, {544, 16}, {545, 34},
                                         {1057, 16}, {1490, 17}, {18, 513}, {16, 1030}};
    std::mt19937 random(1);
    for (const auto& [width, height] : sizes) {
        for (int number = 0; number < std::ssize(variants()); ++number) {
            SCOPED_TRACE(fmt::format("{} × {}, variant {}", width, height, number));
            const Settings settings = sized(width, height, variant(number));
            expectSameRun(settings, randomState(settings, random), 16, machines);
        }
    }
}

TEST(DesertReference, EveryCountOfStepsIsTheSame) {
    const auto machines = test::everyMachine();
    std::mt19937 random(2);
    for (int steps = 1; steps <= 10; ++steps) {
        SCOPED_TRACE(steps);
        const Settings settings = sized(steps % 3 == 0 ? 570 : 40, 37, variant(steps));
        expectSameRun(settings, randomState(settings, random), steps, machines);
    }
}

TEST(DesertReference, ATileMayBeCutShortAtAnyRow) {
    constexpr int height = 30;
    constexpr int steps = stepsPerPass;
    std::mt19937 random(6);
    const auto& kernels = simd::kernelsFor<StepKernels>(simd::bestIsa());
    const Pages scratch(kernels.scratchBytes);
    for (const Assignments& assignments : variants()) {
        const Settings settings =
            settingsWith({{"erosion", "0"}, {"sand-drift", "0"}}, sized(20, height, assignments));
        const std::string boundary = settings.text("boundary");
        const Parameters parameters(settings);
        const State start = randomState(settings, random);
        PlainDesert plain =
            plainCopyOf(DesertWorld({settings}, State(start, {}, test::unwatched()), oneThread()));
        plain.advance(steps);
        Origins origins;
        origins.setChance(parameters.rates.origin);
        for (int cut = 1; cut < height; ++cut) {
            State end(start, {}, test::unwatched());
            Cells after(start.layout(), {});
            const PassPlan plan(start, after, parameters, origins, steps);
            const Pass& pass = plan.pass();
            const auto atLastMoment = [](void* row, int y) {
                return y < *static_cast<int*>(row) ? height : *static_cast<int*>(row);
            };
            end.book(kernels.advanceTile(pass, {0, cut, 20, height},
                                         {[](void*, int) { return height; }, nullptr}, scratch.as<void>()));
            end.book(kernels.advanceTile(pass, {0, 0, 20, height}, {atLastMoment, &cut}, scratch.as<void>()));
            end.swapCells(after);
            const DesertWorld world({settings}, std::move(end), oneThread());
            ASSERT_TRUE(sameCells(world, plain)) << boundary << ", cut at " << cut;
            ASSERT_TRUE(ledgersClose(world)) << boundary << ", cut at " << cut;
        }
    }
}

TEST(DesertReference, ExtremeSettingsAreTheSame) {
    const auto machines = test::everyMachine();
    std::mt19937 random(3);
    for (int trial = 0; trial < 70; ++trial) {
        SCOPED_TRACE(trial);
        const Settings settings = extremeSettings(sized(35, 32, variant(trial)), random);
        expectSameRun(settings, randomState(settings, random), 18, machines);
    }
}

TEST(DesertReference, AllPresetsAreTheSameThroughADay) {
    for (const char* preset : {"living", "classic", "evolving"}) {
        SCOPED_TRACE(preset);
        const Settings settings = sized(70, 45,
                                        {{"preset", preset},
                                         {"day", "600"},
                                         {"seed", "3"},
                                         {"storm-size", "32"},
                                         {"sowing", preset[0] == 'e' ? "0.2" : "0"},
                                         {"mutation", "0.01"}});
        expectSameRun(settings, makeDesert(settings)->state(), 600, test::everyMachine());
    }
}

TEST(DesertReference, SettingsChangeInMidRun) {
    const std::vector<Assignments> changes{busyWeather("closed"),
                                           {{"preset", "classic"}},
                                           {{"boundary", "wrap"}, {"flow", "8"}},
                                           {{"preset", "living"}, {"origin", "9e-5"}},
                                           {{"day", "150"}, {"wind", "1"}}};
    PlainDesert plain = PlainDesert::generate(sized(50, 40));
    for (const Assignments& assignments : changes) {
        plain.settings.assign(assignments);
        plain.advance(29);
    }
    ASSERT_GT(std::ranges::max(plain.life), 0);
    for (const Machine& machine : test::everyMachine()) {
        const auto world = makeDesert(sized(50, 40), machine);
        for (const Assignments& assignments : changes) {
            change(*world, assignments);
            for (const int steps : {1, 3, 24, 0, 1}) {
                run(*world, steps);
            }
        }
        EXPECT_TRUE(sameCells(*world, plain)) << test::describe(machine);
        EXPECT_TRUE(ledgersClose(*world));
    }
}

TEST(DesertChecks, ExtremeSettingsKeepBoundsAndLedgers) {
    std::mt19937 random(4);
    for (int trial = 0; trial < 200; ++trial) {
        const Settings settings = extremeSettings(sized(24, 20, variant(trial)), random);
        DesertWorld world({settings}, randomState(settings, random), oneThread());
        for (const int steps : {1, 1, 1, 5, 200}) {
            run(world, steps);
            ASSERT_TRUE(ledgersClose(world)) << "trial " << trial;
            PlainDesert cells = plainCopyOf(world);
            std::ranges::fill(cells.lake, 0.0F); // The bounds are those of the pools.
            for (const std::string name : {"water", "minerals", "dissolved", "organics", "heat", "life"}) {
                const float limit = name == "heat" ? 1.45F : 6;
                const auto allowed = [limit](float value) {
                    return value >= 0 && value <= limit && std::fmod(value, 0x1p-20F) == 0;
                };
                ASSERT_TRUE(std::ranges::all_of(cells.field(name), allowed)) << name << " in trial " << trial;
            }
        }
    }
}

} // namespace
} // namespace cellarium::desert
