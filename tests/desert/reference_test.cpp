// The vectorised, threaded desert against the plain one, bit for bit.

#include "desert/deserts.hpp"
#include "desert/step/step_kernels.hpp"
#include "desert/step/weather.hpp"
#include "support/machines.hpp"
#include "support/unbounded.hpp"

#include <cmath>
#include <fmt/core.h>
#include <random>

namespace cellarium::desert {
namespace {

/// Storms everywhere, a short day and frequent origins, so that a few steps try every formula.
Assignments busyWeather(const std::string& boundary) {
    return {{"boundary", boundary}, {"threshold", "0"}, {"rain", "0.01"},   {"storm-size", "16"},
            {"wind", "0.7"},        {"day", "100"},     {"origin", "1e-4"}, {"advection", "0.9"}};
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
    Land land(grid.width, grid.height, {});
    for (int y = 0; y < grid.height; ++y) {
        std::generate_n(land.row(y, Property::Elevation), grid.width, [&] { return upTo(20); });
        for (const Property property :
             {Property::Retention, Property::Permeability, Property::Catalysis, Property::Albedo}) {
            std::generate_n(land.row(y, property), grid.width, [&] { return upTo(1); });
        }
    }
    State state(std::move(land), oneThread(), test::unwatched());
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            for (int field = 0; field < planeCount; ++field) {
                state.set(Field{field}, x, y, upTo(Field{field} == Field::Heat ? heatLimit : poolLimit));
            }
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
        PlainDesert::of(DesertWorld({settings}, start.copy({}, test::unwatched()), oneThread()));
    plain.advance(steps);
    Ledger books = start.ledger;
    books.book({plain.waterIn, plain.waterOut, plain.matterIn, plain.matterOut});
    for (const Machine& machine : machines) {
        SCOPED_TRACE(test::describe(machine));
        DesertWorld world({settings}, start.copy({}, test::unwatched()), machine);
        run(world, steps);
        ASSERT_TRUE(sameCells(world, plain));
        ASSERT_TRUE(world.state().ledger == books);
        ASSERT_TRUE(ledgersClose(world));
    }
}

TEST(DesertReference, TerrainAndStartAreTheSame) {
    const auto machines = test::everyMachine();
    for (const Settings& settings : {sized(16, 16), sized(17, 43, {{"seed", "0"}, {"boundary", "closed"}}),
                                     sized(20, 18, {{"seed", "9"}}),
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
    const std::pair<int, int> sizes[] = {{16, 16},  {17, 19},   {31, 33},  {33, 16},  {47, 83},  {64, 17},
                                         {65, 35},  {255, 16},  {257, 17}, {511, 16}, {512, 33}, {513, 34},
                                         {993, 16}, {1490, 17}, {18, 513}, {16, 1030}};
    std::mt19937 random(1);
    for (const auto& [width, height] : sizes) {
        for (const char* boundary : {"wrap", "closed"}) {
            SCOPED_TRACE(fmt::format("{} × {}, {}", width, height, boundary));
            const Settings settings = sized(width, height, busyWeather(boundary));
            expectSameRun(settings, randomState(settings, random), 16, machines);
        }
    }
}

TEST(DesertReference, EveryCountOfStepsIsTheSame) {
    const auto machines = test::everyMachine();
    std::mt19937 random(2);
    for (int steps = 1; steps <= 10; ++steps) {
        SCOPED_TRACE(steps);
        const Settings settings =
            sized(steps % 3 == 0 ? 530 : 40, 37, busyWeather(steps % 2 == 0 ? "wrap" : "closed"));
        expectSameRun(settings, randomState(settings, random), steps, machines);
    }
}

TEST(DesertReference, ATileMayBeCutShortAtAnyRow) {
    constexpr int height = 30;
    constexpr int steps = stepsPerPass;
    std::mt19937 random(6);
    const auto& kernels = simd::kernelsFor<StepKernels>(simd::bestIsa());
    const Pages scratch(kernels.scratchBytes);
    for (const char* boundary : {"wrap", "closed"}) {
        const Settings settings = settingsWith({{"origin", "0"}}, sized(20, height, busyWeather(boundary)));
        const Parameters parameters(settings);
        const State start = randomState(settings, random);
        PlainDesert plain =
            PlainDesert::of(DesertWorld({settings}, start.copy({}, test::unwatched()), oneThread()));
        plain.advance(steps);
        std::vector<Weather> weather;
        Pass pass{start.fields.row(0),
                  nullptr,
                  start.land().row(0),
                  start.fields.stride(),
                  20,
                  height,
                  parameters.grid.boundary,
                  parameters.rates,
                  steps};
        for (int i = 0; i < steps; ++i) {
            pass.inputs[i].sky = weather.emplace_back(parameters, start.step + i, simd::bestIsa()).sky();
        }
        for (int cut = 1; cut < height; ++cut) {
            State end = start.copy({}, test::unwatched());
            pass.after = end.fields.row(0);
            const auto atLastMoment = [](void* row, int y) {
                return y < *static_cast<int*>(row) ? height : *static_cast<int*>(row);
            };
            end.ledger.book(kernels.advanceTile(pass, {0, cut, 20, height},
                                                {[](void*, int) { return height; }, nullptr},
                                                scratch.as<void>()));
            end.ledger.book(
                kernels.advanceTile(pass, {0, 0, 20, height}, {atLastMoment, &cut}, scratch.as<void>()));
            const DesertWorld world({settings}, std::move(end), oneThread());
            ASSERT_TRUE(sameCells(world, plain)) << boundary << ", cut at " << cut;
            ASSERT_TRUE(ledgersClose(world)) << boundary << ", cut at " << cut;
        }
    }
}

TEST(DesertReference, ExtremeSettingsAreTheSame) {
    const auto machines = test::everyMachine();
    std::mt19937 random(3);
    for (int trial = 0; trial < 40; ++trial) {
        SCOPED_TRACE(trial);
        const Settings settings =
            extremeSettings(sized(35, 32, busyWeather(trial % 2 == 0 ? "wrap" : "closed")), random);
        expectSameRun(settings, randomState(settings, random), 12, machines);
    }
}

TEST(DesertReference, BothPresetsAreTheSameThroughADay) {
    for (const char* preset : {"living", "classic"}) {
        SCOPED_TRACE(preset);
        const Settings settings =
            sized(70, 45, {{"preset", preset}, {"day", "600"}, {"seed", "3"}, {"storm-size", "32"}});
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
        const Settings settings =
            extremeSettings(sized(24, 20, {{"boundary", trial % 2 == 0 ? "wrap" : "closed"}}), random);
        DesertWorld world({settings}, randomState(settings, random), oneThread());
        for (const int steps : {1, 1, 1, 5, 200}) {
            run(world, steps);
            ASSERT_TRUE(ledgersClose(world)) << "trial " << trial;
            PlainDesert cells = PlainDesert::of(world);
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
