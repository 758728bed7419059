#include "heat/heat_worlds.hpp"
#include "support/driving.hpp"

#include <cmath>
#include <numbers>

namespace cellarium::heat {
namespace {

std::string materialAt(const World& world, const Position& cell) {
    return probed<std::string>(world, cell, "material");
}

Image painted(const World& world, const Viewport& viewport, const PaintStyle& style) {
    Image image;
    world.paint(viewport, style, image);
    return image;
}

constexpr std::size_t materialView = 1;

Pixel pixelOf(Material material) {
    return toPixel(specOf(material).colour);
}

TEST(HeatScenes, TheMagmaChamberIsTheDefault) {
    const auto world = sceneWorld(settingsWith({}));
    EXPECT_EQ(world->settings(), settingsWith({{"scene", "magma-chamber"}}));
    EXPECT_EQ(materialAt(*world, {5, 5, 44}), "rock"); // 44.5 / 64 < 0.7 < 45.5 / 64
    EXPECT_EQ(materialAt(*world, {5, 5, 45}), "water");
    EXPECT_EQ(materialAt(*world, {29, 19, 44}), "metal");
    EXPECT_EQ(materialAt(*world, {28, 19, 44}), "rock");
    EXPECT_EQ(probed(*world, {32, 32, 19}, "temperature"), 1);
    EXPECT_NEAR(probed(*world, {0, 0, 63}, "temperature"), 0.1, quantum);
    const double sphere = 4 * std::numbers::pi / 3 * std::pow(0.18 * 64, 3);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(wholeField(*world, "fixed"), 1)), sphere + 64 * 64,
                sphere / 100);
}

TEST(HeatScenes, TheHeatSinkHasAsManyFinsAsItIsAskedForOrRefuses) {
    const auto sink = [](int fins, const char* power = "1") {
        return sceneWorld(settingsWith({{"scene", "finned-sink"},
                                        {"height", "10"},
                                        {"depth", "10"},
                                        {"power", power},
                                        {"fins", std::to_string(fins)}}));
    };
    for (int fins = 0; fins <= 22; ++fins) { // The base is 44 cells wide.
        const auto world = sink(fins);
        int found = 0;
        for (int x = 1; x < 64; ++x) {
            found += materialAt(*world, {x, 5, 3}) == "metal" && materialAt(*world, {x - 1, 5, 3}) == "air"
                         ? 1
                         : 0;
        }
        EXPECT_EQ(found, fins);
        EXPECT_EQ(world->cautions().size(), 4 * fins - 1 > 44 ? 1 : 0) << fins;
        EXPECT_NEAR(statistic(*world, "power.in"), 1, 0.001);
    }
    EXPECT_TRUE(test::refuses<SettingError>([&] { sink(23); }, "the base has room for 22"));
    EXPECT_NEAR(statistic(*sink(6, "10.4"), "power.in"), 10.4, 0.001);
    EXPECT_TRUE(test::refuses<SettingError>([&] { sink(6, "10.5"); }, "at most 10.4"));
    EXPECT_TRUE(test::refuses<SettingError>([&] { change(*sink(6), {{"power", "11"}}); }, "at most 10.4"));
}

TEST(HeatScenes, TheThermalBridgeLeaksThroughItsRod) {
    const auto world = sceneWorld(settingsWith({{"scene", "thermal-bridge"}}));
    EXPECT_EQ(materialAt(*world, {32, 32, 32}), "metal");
    EXPECT_EQ(materialAt(*world, {32, 5, 5}), "insulator");
    EXPECT_EQ(statistic(*world, "means.temperature"), 0.5);
    run(*world, 500);
    EXPECT_GT(probed(*world, {40, 32, 32}, "temperature"), 100 * probed(*world, {40, 2, 2}, "temperature"));
    EXPECT_EQ(statistic(*world, "energy_budget.stored"), statistic(*world, "energy_budget.initial"));
}

TEST(HeatScenes, TheSeedPicksTheNoise) {
    const auto checksum = [](const char* noise, const char* seed) {
        return sceneWorld(settingsWith({{"depth", "8"}, {"noise", noise}, {"seed", seed}}))->checksum();
    };
    EXPECT_EQ(checksum("0", "1"), checksum("0", "2"));
    EXPECT_EQ(checksum("0.5", "1"), checksum("0.5", "1"));
    EXPECT_NE(checksum("0.5", "1"), checksum("0.5", "2"));
}

TEST(HeatWorld, ABrushPaintsOnlyItsSliceWithoutGaps) {
    const auto world = sceneWorld(boxSettings({20, 20, 20}, "insulated"));
    world->brush({"rock", {-50, 7, 3}, {500, 7, 3}, 1, 1, Projection::Front});
    EXPECT_EQ(std::ranges::count(wholeField(*world, "material"), static_cast<float>(Material::Rock)), 20);
    world->brush({"water", {4, 10, 10}, {4, 10, 10}, 3, 1, Projection::Side});
    EXPECT_EQ(std::ranges::count(wholeField(*world, "material"), static_cast<float>(Material::Water)), 9);
    EXPECT_EQ(materialAt(*world, {4, 11, 9}), "water");

    const std::uint64_t before = world->checksum();
    world->brush({"metal", {5, 5, 20}, {5, 5, 20}, 9});
    world->brush({"metal", {BigInt(1) << 2000, 5, 5}, {BigInt(1) << 2001, 5, 5}, 9});
    EXPECT_EQ(world->checksum(), before);
    EXPECT_TRUE(test::refuses([&] { world->brush({"lava"}); }, "or metal, not \"lava\""));
}

TEST(HeatWorld, EveryBrushChangesTheChecksumAndKeepsTheLedger) {
    for (const BrushSpec& brush : kind().brushes) {
        SCOPED_TRACE(brush.name);
        const auto world = worldOf(boxSettings({8, 8, 8}, "wrap"), [](Triple at) {
            return Cell{{static_cast<Material>(at[0] % 5), true, 0.01F}, 0.3};
        });
        const std::uint64_t before = world->checksum();
        world->brush({brush.name, {2, 2, 2}, {6, 3, 2}, 3, 0.77});
        EXPECT_NE(world->checksum(), before);
        run(*world, 5);
        EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
    }
}

TEST(HeatWorld, ASnapshotRunsOnToTheSameBits) {
    const auto world = sceneWorld(settingsWith({{"scene", "finned-sink"}, {"width", "30"}}));
    run(*world, 11);
    const auto copy = test::snapshotOf(*world);
    run(*world, 20);
    EXPECT_EQ(copy->step(), 11);
    run(*copy, 20);
    EXPECT_EQ(copy->checksum(), world->checksum());
    EXPECT_EQ(statistic(*copy, "energy_budget.boundaries"), statistic(*world, "energy_budget.boundaries"));
}

TEST(HeatWorld, ResizingStretchesWhatHasRunAndRelaysWhatHasNot) {
    const auto world = sceneWorld(settingsWith({{"width", "16"}}));
    change(*world, {{"width", "24"}});
    EXPECT_EQ(world->checksum(), sceneWorld(world->settings())->checksum());

    run(*world, 10);
    EXPECT_EQ(world->review(settingsWith({{"depth", "10"}})).size(), 1);
    change(*world, {{"depth", "10"}});
    EXPECT_EQ(world->step(), 10);
    EXPECT_TRUE(probed<bool>(*world, {0, 0, 9}, "fixed"));
    EXPECT_TRUE(world->probe({0, 0, 10}).empty());
    EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
}

TEST(HeatWorld, AStretchedHeatSinkKeepsItsPower) {
    const auto world =
        sceneWorld(settingsWith({{"scene", "finned-sink"}, {"height", "20"}, {"depth", "20"}}));
    for (const char* side : {"47", "23", "30"}) {
        run(*world, 1);
        change(*world, {{"width", side}, {"depth", side}});
        const double before = statistic(*world, "energy_budget.sources");
        run(*world, 1);
        EXPECT_NEAR(statistic(*world, "energy_budget.sources") - before, 12, 0.01) << side;
        EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
    }
}

TEST(HeatWorld, NewPowerAndAirInMidRunAreThoseOfARebuiltBody) {
    const auto world =
        sceneWorld(settingsWith({{"scene", "finned-sink"}, {"height", "20"}, {"depth", "20"}}));
    run(*world, 30);
    const Settings before = world->settings();
    Settings after = before;
    after.assign({{"power", "5"}, {"outside-temperature", "0.3"}});
    Progress progress;
    HeatWorld expected(rebuilt(dynamic_cast<HeatWorld&>(*world).state(), before, after, {}, progress), after,
                       {}, progress);
    world->apply(after, progress);
    run(*world, 9);
    run(expected, 9);
    EXPECT_EQ(world->checksum(), expected.checksum());
    EXPECT_EQ(statistic(*world, "ledger_error.energy"), 0);
}

TEST(HeatWorld, ARefusedOrCancelledChangeLeavesItWhole) {
    Progress progress;
    const auto world = kind().create(settingsWith({}), {.memory = MemoryAccount(8 << 20)}, progress);
    const std::uint64_t before = world->checksum();
    EXPECT_TRUE(test::refuses<LimitError>([&] { change(*world, {{"depth", "1024"}}); }, "memory budget"));
    progress.cancel();
    EXPECT_THROW(world->apply(settingsWith({{"scene", "empty"}}), progress), Cancelled);
    world->advance(BigInt(1) << 100, progress);
    EXPECT_EQ(world->settings(), settingsWith({}));
    EXPECT_EQ(world->step(), 0);
    EXPECT_EQ(world->checksum(), before);
}

TEST(HeatViews, SlicesShowTheCellsThatTheProbeReads) {
    const auto materialOf = [](Triple at) {
        return static_cast<Material>((at[0] + 2 * at[1] + at[2] * at[2]) % 5);
    };
    const auto world =
        worldOf(boxSettings({6, 7, 9}, "wrap"), [&](Triple at) { return Cell{{materialOf(at)}}; });
    for (const Projection slice : {Projection::Top, Projection::Front, Projection::Side}) {
        const Viewport viewport{-2, -1, 0, 12, 12, slice, {1, 2, 3}};
        const Image image = painted(*world, viewport, {materialView});
        for (int pixel = 0; pixel < 12 * 12; ++pixel) {
            const Position cell = positionOnSlice(slice, pixel % 12 - 2, pixel / 12 - 1, viewport.focus, 9);
            const auto whole = [](const BigInt& number) { return static_cast<int>(*number.toInt64()); };
            ASSERT_EQ(image.pixels()[pixel],
                      world->probe(cell).empty()
                          ? transparent
                          : pixelOf(materialOf({whole(cell.x), whole(cell.y), whole(cell.z)})));
        }
    }
    const Image far = painted(*world, {-1, -1, 300, 3, 3}, {});
    EXPECT_EQ(std::ranges::count(far.pixels(), transparent), 8);
}

TEST(HeatViews, TheLegendsEndsAreTheColoursOfTheRangesEnds) {
    const auto world = worldOf(boxSettings({4, 4, 4}, "insulated"),
                               [](Triple at) { return Cell{{Material::Metal}, at[0] < 2 ? 0 : 2.0}; });
    for (const std::size_t view : {0, 2}) {
        const Image image = painted(*world, {0, 0, 0, 4, 4}, {view});
        const Ramp& ramp = kind().views[view].scales.front().ramp;
        EXPECT_EQ(image.row(0)[0], toPixel(ramp.at(0)));
        EXPECT_EQ(image.row(0)[2], toPixel(ramp.at(1)));
    }
}

/// The cell's colour, in whatever light: water is the only blue one.
bool looksLikeWater(Pixel pixel) {
    return Rgb::fromHex(pixel).blue > 2 * Rgb::fromHex(pixel).red;
}

TEST(HeatViews, TheVolumeHidesItsCoreUntilItIsCutFromAnySide) {
    const auto world = worldOf(boxSettings({20, 20, 20}, "wrap"), [](Triple at) {
        const bool inCore = std::ranges::all_of(at, [](int each) { return each >= 5 && each < 15; });
        return Cell{{inCore ? Material::Water : Material::Rock}};
    });
    for (int turn = 0; turn < 8; ++turn) {
        const Viewport viewport{0,
                                0,
                                0,
                                120,
                                90,
                                Projection::Volume,
                                {10, 10, 10},
                                0.3 + turn * std::numbers::pi / 4,
                                turn % 2 == 0 ? 0.4 : -0.3};
        const Image whole = painted(*world, viewport, {materialView, {{"cut-away", false}}});
        EXPECT_TRUE(std::ranges::none_of(whole.pixels(), looksLikeWater));
        EXPECT_NE(whole.row(45)[60], transparent);
        EXPECT_EQ(std::count(whole.row(0), whole.row(1), transparent), 120);
        EXPECT_GT(std::ranges::count_if(painted(*world, viewport, {materialView}).pixels(), looksLikeWater),
                  200);
    }
}

TEST(HeatViews, TheVolumeFromAboveLiesAsTheTopSliceDoes) {
    const auto waterInCorner = [](Triple at) {
        return Cell{{at[0] < 70 && at[1] < 70 ? Material::Water : Material::Rock}};
    };
    const Settings settings = boxSettings({140, 140, 4}, "wrap");
    const Viewport viewport{0, 0, 0, 100, 100, Projection::Volume, {}, 0, std::numbers::pi / 2};
    const PaintStyle style{materialView, {{"cut-away", false}}};
    const Image image = painted(*worldOf(settings, waterInCorner), viewport, style);
    EXPECT_TRUE(looksLikeWater(image.row(35)[35]));
    EXPECT_FALSE(looksLikeWater(image.row(35)[65]));
    EXPECT_FALSE(looksLikeWater(image.row(65)[35]));
    EXPECT_TRUE(image ==
                painted(*worldOf(settings, waterInCorner, {.workers = Workers(5)}), viewport, style));
}

} // namespace
} // namespace cellarium::heat
