#include "heat/heat_worlds.hpp"

#include "base/hash.hpp"
#include "support/driving.hpp"
#include "support/machines.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace cellarium::heat {
namespace {

/// Every material and extreme. Some rows have no source and no fixed cell, which is a path of its own.
/// Sources start in the middle of the range, and are weak enough to stay within it for 50 steps.
Cell randomCell(Triple at) {
    const std::uint64_t bits = scramble((at[2] * 1024 + at[1]) * 1024 + at[0]);
    const bool driven = scramble(at[2] * 1024 + at[1]) % 2 == 0;
    const auto share = [bits](int shift) { return static_cast<double>(bits >> shift & 0xffff) / 0xffff; };
    const bool hasSource = driven && bits % 3 == 0;
    return {{static_cast<Material>(bits % 5), driven && bits % 11 == 0,
             hasSource ? static_cast<float>(0.004 * share(16) - 0.002) : 0},
            hasSource ? 1 : 2.4 * share(32) - 0.2};
}

/// The same without extremes, so that a pass takes several steps.
Cell mildCell(Triple at) {
    Cell cell = randomCell(at);
    cell.temperature = 1 + (cell.temperature - 1) / 2;
    return cell;
}

void expectSameAsPlain(World& world, const reference::PlainHeat& plain) {
    EXPECT_TRUE(wholeField(world, "energy") == plain.energies());
    EXPECT_EQ(statistic(world, "energy_budget.sources"), plain.ledger().sources);
    EXPECT_EQ(statistic(world, "energy_budget.clamping"), plain.ledger().clamping);
    EXPECT_EQ(statistic(world, "energy_budget.fixed_cells"), plain.ledger().fixedCells);
    EXPECT_EQ(statistic(world, "energy_budget.boundaries"), plain.ledger().boundaries);
    EXPECT_EQ(statistic(world, "ledger_error.energy"), 0);
}

void expectEveryMachineMatchesPlain(const Settings& settings, const std::function<Cell(Triple)>& cellAt,
                                    const std::vector<int>& batches) {
    static const std::vector<Machine> machines = test::everyMachine();
    reference::PlainHeat plain(*worldOf(settings, cellAt));
    for (const int steps : batches) {
        for (int step = 0; step < steps; ++step) {
            ASSERT_TRUE(plain.step());
        }
    }
    for (const Machine& machine : machines) {
        SCOPED_TRACE(test::describe(machine));
        const auto world = worldOf(settings, cellAt, machine);
        for (const int steps : batches) {
            run(*world, steps);
        }
        expectSameAsPlain(*world, plain);
    }
}

TEST(HeatStep, EqualsThePlainModelForEveryMixOfBoundaries) {
    const std::array names{"insulated", "wrap", "fixed"};
    const std::vector<Triple> sizes{{4, 4, 4},   {15, 21, 5}, {16, 5, 19}, {17, 33, 4},
                                    {32, 11, 7}, {47, 6, 6},  {65, 14, 9}};
    for (int mix = 0; mix < 27; ++mix) {
        SCOPED_TRACE(mix);
        Settings settings = boxSettings(sizes[mix % sizes.size()], "wrap");
        settings.assign({{"boundary-x", names[mix % 3]},
                         {"boundary-y", names[mix / 3 % 3]},
                         {"boundary-z", names[mix / 9]},
                         {"outside-temperature", "0.7"}});
        expectEveryMachineMatchesPlain(settings, mix % 2 == 0 ? mildCell : randomCell, {1, 2, 3, 35});
    }
}

TEST(HeatStep, EqualsThePlainModelAcrossStripsAndSlabs) {
    expectEveryMachineMatchesPlain(boxSettings({520, 130, 4}, "fixed"), mildCell, {19});
    expectEveryMachineMatchesPlain(boxSettings({9, 5, 600}, "fixed"), mildCell, {37});
    expectEveryMachineMatchesPlain(boxSettings({1000, 50, 32}, "wrap"), mildCell, {17});
}

TEST(HeatStep, BooksTheLargestFluxesWithoutOverflow) {
    const auto chequer = [](Triple at) {
        const bool hot = (at[0] + at[1] + at[2]) % 2 == 0;
        return Cell{{Material::Metal, hot}, hot ? 2.0 : 0.0};
    };
    expectEveryMachineMatchesPlain(boxSettings({1024, 40, 4}, "wrap"), chequer, {1});
}

TEST(HeatStep, BooksClampingThatRoundingAloneCauses) {
    // Five quanta lose 0.625, rounded to 1, through each of six faces.
    const auto speck = [](Triple at) {
        return Cell{{Material::Metal}, at == Triple{2, 2, 2} ? 2.5 * quantum : 0};
    };
    const auto world = worldOf(boxSettings({5, 5, 5}, "insulated"), speck);
    run(*world, 1);
    EXPECT_EQ(statistic(*world, "energy_budget.clamping"), quantum);
    EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
}

TEST(HeatStep, StopsBeforeASourceOrASinkLeavesTheRangeAndLosesNothing) {
    for (const float source : {0.1F, 0.013F, -0.1F, -0.006F}) {
        // A cell that is fixed at the end of the range does not stop it, but leaves no step sure beforehand.
        for (const bool hasExtreme : {false, true}) {
            const auto cellAt = [&](Triple at) {
                return hasExtreme && at == Triple{0, 0, 0}
                           ? Cell{{Material::Air, true}, source > 0 ? 2.0 : 0.0}
                           : Cell{{Material::Metal, false, at[0] > 16 && at[2] > 3 ? source : 0}, 1};
            };
            const Settings settings = boxSettings({21, 5, 20}, "insulated");
            reference::PlainHeat plain(*worldOf(settings, cellAt));
            int steps = 0;
            while (plain.step()) {
                ++steps;
            }
            for (const Machine& machine : test::everyMachine()) {
                SCOPED_TRACE(test::describe(machine));
                const auto world = worldOf(settings, cellAt, machine);
                for (int attempt = 0; attempt < 2; ++attempt) {
                    EXPECT_TRUE(test::refuses<LimitError>([&] { run(*world, 100'000); },
                                                          source > 0 ? "past the highest temperature"
                                                                     : "past the lowest temperature"));
                    EXPECT_EQ(world->step(), steps);
                }
                expectSameAsPlain(*world, plain);
                EXPECT_EQ(statistic(*world, "energy_budget.clamping"), 0);

                world->brush(
                    {.brush = "no-source", .from = {0, 0, 9}, .to = {20, 4, 9}, .isBox = true, .depth = 20});
                run(*world, 20);
                EXPECT_EQ(world->step(), steps + 20);
            }
        }
    }
}

TEST(HeatStep, FollowsEditsAndNewBoundariesInMidRun) {
    const auto world = worldOf(boxSettings({20, 18, 9}, "wrap"), randomCell);
    const std::vector<std::function<void()>> changes{
        [&] { change(*world, {{"boundary-x", "fixed"}, {"boundary-z", "insulated"}}); },
        [&] { change(*world, {{"outside-temperature", "1.5"}}); },
        [&] { world->brush({"metal", {0, 3, 4}, {19, 9, 4}, 5}); },
        [&] { change(*world, {{"boundary-x", "wrap"}}); },
        [&] { world->brush({"fix", {0, 2, 0}, {0, 17, 8}, 3, 0.9, Projection::Side}); },
        [&] { change(*world, {{"width", "33"}, {"depth", "6"}}); },
        [&] {
            world->brush(
                {.brush = "no-source", .from = {0, 0, 2}, .to = {32, 17, 2}, .isBox = true, .depth = 6});
            test::clear(*world);
        }};
    for (const auto& makeChange : changes) {
        run(*world, 3);
        makeChange();
        reference::PlainHeat plain(*world);
        plain.step();
        plain.step();
        run(*world, 2);
        ASSERT_TRUE(wholeField(*world, "energy") == plain.energies());
        ASSERT_EQ(statistic(*world, "ledger_error.energy"), 0);
    }
}

TEST(HeatStep, FollowsManySmallEditsAsAFreshCopyDoes) {
    const auto withoutSource = [](Triple at) {
        Cell cell = mildCell(at);
        cell.properties.source = 0;
        return cell;
    };
    for (const char* boundary : {"wrap", "fixed", "insulated"}) {
        const auto world = worldOf(boxSettings({19, 6, 5}, boundary), withoutSource);
        for (std::uint64_t edit = 0; edit < 400; ++edit) { // Enough for the plan to start afresh, too.
            const auto below = [edit](int salt, int count) {
                return static_cast<std::int64_t>(scramble(edit * 8 + salt) % count);
            };
            const auto [name, value] = std::array{
                std::pair("temperature", 1.1F), std::pair("material", static_cast<float>(below(0, 5))),
                std::pair("source", 0.00001F * static_cast<float>(below(0, 3) - 1)),
                std::pair("fixed", static_cast<float>(below(0, 2)))}[below(1, 4)];
            world->writeArea(fieldNamed(*world, name), {below(2, 19), below(3, 6), 1, 1}, below(4, 5),
                             {&value, 1});
            const auto fresh = test::snapshotOf(*world);
            run(*world, 1 + below(5, 3));
            run(*fresh, 1 + below(5, 3));
            ASSERT_EQ(world->checksum(), fresh->checksum()) << boundary << ", edit " << edit;
            ASSERT_EQ(statistic(*world, "ledger_error.energy"), 0);
        }
        EXPECT_LT(world->memoryUsed(),
                  3 * test::snapshotOf(*worldOf(world->settings(), mildCell))->memoryUsed());
    }
}

TEST(HeatStep, ALargeBodyForecastsWhatSingleStepsReport) {
    for (const char* boundary : {"wrap", "fixed"}) {
        const auto world = worldOf(boxSettings({260, 110, 37}, boundary), mildCell, {.workers = Workers(2)});
        const auto singly = test::snapshotOf(*world);
        for (const auto& [key, steps] :
             {std::pair("means.temperature", 4), {"minima.temperature", 3}, {"maxima.temperature", 2}}) {
            const std::vector<double> values = world->forecast(key, steps, test::unwatched());
            ASSERT_EQ(values.size(), steps);
            for (const double value : values) {
                run(*singly, 1);
                EXPECT_EQ(value, singly->statistic(key));
            }
            run(*world, steps);
        }
        // A forecast leaves no trace, if fewer steps or an edit follow it.
        for (World* each : {world.get(), singly.get()}) {
            EXPECT_FALSE(world->forecast("means.temperature", 4, test::unwatched()).empty());
            run(*each, 2);
            EXPECT_FALSE(world->forecast("means.temperature", 4, test::unwatched()).empty());
            each->brush({"warm", {0, 5, 5}, {9, 5, 5}, 3, 0.1});
            run(*each, 4);
        }
        EXPECT_EQ(world->checksum(), singly->checksum());
        EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
    }
}

TEST(HeatStep, ReportsTheTemperaturesFluxesAndPowerOfThePlainModel) {
    const std::array names{"insulated", "wrap", "fixed"};
    for (int mix = 0; mix < 27; ++mix) {
        Settings settings = boxSettings({std::array{4, 16, 21, 48}[mix % 4], 5, 4}, "wrap");
        settings.assign({{"boundary-x", names[mix % 3]},
                         {"boundary-y", names[mix / 3 % 3]},
                         {"boundary-z", names[mix / 9]}});
        for (const simd::Isa isa : simd::usableIsas()) {
            SCOPED_TRACE(testing::Message() << mix << nameOf(isa));
            const auto world = worldOf(settings, randomCell, {isa, Workers(1)});
            run(*world, 1);
            const std::vector<float> all = wholeField(*world, "temperature");
            EXPECT_EQ(world->statistic("means.temperature"),
                      std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size()));
            EXPECT_EQ(world->statistic("minima.temperature"), std::ranges::min(all));
            EXPECT_EQ(world->statistic("maxima.temperature"), std::ranges::max(all));
            const reference::PlainHeat::Flows flows = reference::PlainHeat(*world).flows();
            EXPECT_EQ(world->statistic("power.in"), flows.powerIn);
            EXPECT_EQ(world->statistic("power.out"), flows.powerOut);
            EXPECT_TRUE(wholeField(*world, "flux") == flows.fluxes);
            EXPECT_EQ(probed(*world, {3, 0, 0}, "flux"), flows.fluxes[3]);
        }
    }
}

TEST(HeatChecks, AGaussianSpreadsAtTheRateOfDiffusion) {
    const auto gaussian = [](Triple at) {
        const double distance = std::hypot(at[0] - 24, at[1] - 24, at[2] - 24);
        return Cell{{Material::Rock}, std::exp(-distance * distance / (2 * 3 * 3))};
    };
    const auto world = worldOf(boxSettings({49, 49, 49}, "wrap"), gaussian);
    const auto variance = [&](int stride) {
        double mass = 0;
        double moment = 0;
        int index = 0;
        for (const double energy : wholeField(*world, "energy")) {
            mass += energy;
            moment += energy * std::pow(index++ / stride % 49 - 24, 2);
        }
        return moment / mass;
    };
    const double before = variance(1);
    run(*world, 100);
    for (const int stride : {1, 49, 49 * 49}) {
        EXPECT_NEAR(variance(stride) - before, 2 * (0.08 / 2) * 100, 0.005);
    }
}

TEST(HeatChecks, ACosineDecaysByItsEigenvalue) {
    const auto wave = [](int x) { return std::cos(2 * std::numbers::pi * x / 32); };
    const auto world = worldOf(boxSettings({32, 4, 4}, "wrap"),
                               [&](Triple at) { return Cell{{Material::Metal}, 0.5 + 0.25 * wave(at[0])}; });
    run(*world, 200);
    double amplitude = 0;
    for (int x = 0; x < 32; ++x) {
        amplitude += probed(*world, {x, 1, 2}, "temperature") * wave(x) / 16;
    }
    const double factor = 1 - 4 * (0.25 / 2) * std::pow(std::sin(std::numbers::pi / 32), 2);
    EXPECT_NEAR(amplitude / 0.25, std::pow(factor, 200), 0.0001);
}

TEST(HeatChecks, TwoMaterialsSettleToTwoStraightProfiles) {
    const auto world = worldOf(boxSettings({32, 4, 4}, "insulated"), [](Triple at) {
        return Cell{{at[0] < 16 ? Material::Metal : Material::Rock, at[0] == 0 || at[0] == 31},
                    at[0] == 0 ? 1.0 : 0.0};
    });
    run(*world, 30'000);
    const double flux = 1 / (15.5 / 0.25 + 15.5 / 0.08);
    for (int x = 0; x < 32; ++x) {
        EXPECT_NEAR(probed(*world, {x, 2, 1}, "temperature"),
                    x < 16 ? 1 - flux * x / 0.25 : flux * (31 - x) / 0.08, 0.0002);
    }
    EXPECT_NEAR(probed(*world, {15, 2, 1}, "flux"), flux, 0.00001);
}

TEST(HeatChecks, MetalAndWaterMeetAtTheMeanWeightedByCapacity) {
    const auto world = worldOf(boxSettings({8, 4, 4}, "insulated"), [](Triple at) {
        return at[0] < 4 ? Cell{{Material::Metal}, 1} : Cell{{Material::Water}, 0};
    });
    run(*world, 20'000);
    EXPECT_NEAR(statistic(*world, "minima.temperature"), 1.0 / 3, 0.0001);
    EXPECT_NEAR(statistic(*world, "maxima.temperature"), 1.0 / 3, 0.0001);
}

TEST(HeatChecks, TheLedgerClosesExactlyInEveryScene) {
    for (const Choice& scene : sceneChoices()) {
        SCOPED_TRACE(scene.name);
        const auto world = sceneWorld(settingsWith({{"scene", scene.name}}));
        run(*world, 3000);
        double stored = 0;
        for (const float energy : wholeField(*world, "energy")) {
            stored += energy;
        }
        double booked = 0;
        for (const std::string entry : {"initial", "sources", "fixed_cells", "boundaries", "clamping"}) {
            booked += statistic(*world, "energy_budget." + entry);
        }
        EXPECT_EQ(stored, booked);
        EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
    }
}

TEST(HeatChecks, NoArrangementOfMaterialsIsUnstable) {
    for (std::size_t cell = 0; cell < materials.size(); ++cell) {
        for (std::size_t other = 0; other < materials.size(); ++other) {
            EXPECT_LE(6 * conductance(static_cast<Material>(cell), static_cast<Material>(other)),
                      0.75 * materials[cell].capacity);
        }
    }
}

} // namespace
} // namespace cellarium::heat
