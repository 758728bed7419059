// Heredity, its readings and brushes, and whether an evolving desert stays alive.

#include "desert/deserts.hpp"
#include "desert/view/species.hpp"
#include "support/long_tests.hpp"
#include "support/machines.hpp"

namespace cellarium::desert {
namespace {

constexpr const char* kindKeys[] = {"kinds.microbes", "kinds.plants", "kinds.thorny", "kinds.grazers"};

std::unique_ptr<DesertWorld> makeMixedMeadow(const Machine& machine = oneThread()) {
    auto world =
        makeDesert(sized(70, 50, {{"preset", "evolving"}, {"sowing", "0.5"}, {"mutation", "0.01"}}), machine);
    world->brush({"plant-shrub", {10, 10}, {60, 20}, 16});
    world->brush({"plant-grazer", {30, 0}, {30, 49}, 5});
    world->brush({"plant-thorn-bush", {0, 40}, {69, 40}, 7});
    run(*world, 200);
    return world;
}

std::int64_t speciesIn(const Readings& statistics) {
    return *std::get<BigInt>(valueOf(statistics, "species")).toInt64();
}

/// The manual gives these figures for checking another implementation.
TEST(DesertEvolutionRuns, SeedOneHasItsKnownValues) {
    const auto world = makeDesert(sized(256, 256, {{"preset", "evolving"}}));
    const auto expectMeans = [&](std::array<double, 6> means) {
        int field = 0;
        for (const std::string name : {"water", "minerals", "dissolved", "organics", "heat", "life"}) {
            EXPECT_NEAR(statistic(*world, "means." + name), means.at(field++), 0.00001) << name;
        }
    };
    run(*world, 5000);
    expectMeans({0.10955, 0.86911, 0.46034, 0.44459, 0.60432, 0.06098});
    EXPECT_EQ(speciesIn(world->statistics()), 10);
    EXPECT_NEAR(statistic(*world, "kinds.plants"), 0.371, 0.005);
}

TEST(DesertEvolution, StatisticsWeighEachCellByItsLife) {
    const auto world = makeMixedMeadow({.workers = Workers(3)});
    const PlainDesert cells = PlainDesert::of(*world);
    const auto meanOf = [&](const std::string& name, const auto& valueOf) {
        const std::vector<float> field = cells.field(name);
        double sum = 0;
        double life = 0;
        for (std::size_t i = 0; i < field.size(); ++i) {
            sum += cells.life[i] * valueOf(double{field[i]});
            life += cells.life[i];
        }
        return sum / life;
    };
    for (int k = 0; k < 4; ++k) {
        EXPECT_GT(statistic(*world, kindKeys[k]), 0);
        EXPECT_NEAR(statistic(*world, kindKeys[k]),
                    meanOf("kind", [k](double kind) { return kind == k + 1; }), 1e-12);
    }
    for (const std::string gene : {"leaves", "roots", "grazing", "thorns"}) {
        EXPECT_NEAR(statistic(*world, "traits." + gene), meanOf(gene, std::identity()), 1e-6);
    }

    std::map<Genome, double> shares;
    const double life = statistic(*world, "means.life") * 70 * 50;
    for (std::size_t i = 0; i < cells.life.size(); ++i) {
        shares[cells.genomes[i]] += cells.life[i] / life;
    }
    ASSERT_GT(std::erase_if(shares, [](const auto& entry) { return entry.second < 0.001; }), 0U);
    EXPECT_EQ(speciesIn(world->statistics()), std::ssize(shares));
    const std::vector<Species> listed = communityOf(lifeByGenome(world->state(), world->machine())).species;
    EXPECT_TRUE(std::ranges::is_sorted(listed, std::greater(), &Species::share));
    for (const Species& species : listed) {
        EXPECT_NEAR(species.share, shares.at(species.genome), 1e-9);
    }
}

TEST(DesertEvolution, WithoutLifeThereAreNoKindsOrGenes) {
    const auto world = makeMixedMeadow();
    test::clear(*world);
    EXPECT_EQ(speciesIn(world->statistics()), 0);
    EXPECT_EQ(statistic(*world, "kinds.plants"), 0);
    EXPECT_TRUE(valueOf(world->probe({30, 15}), "kind") == ReadingValue());
}

TEST(DesertEvolution, BrushesPlantWhatTheySayAndTheProbeShowsIt) {
    const auto world = makeDesert(sized(40, 40, {{"preset", "evolving"}}));
    for (const auto& [brush, kind] : {std::pair{"plant-microbe", "microbe"},
                                      {"plant-plant", "plant"},
                                      {"plant-grazer", "grazer"},
                                      {"plant-thorn-bush", "thorny"},
                                      {"plant-shrub", "plant"}}) {
        world->brush({brush, {5, 5}, {5, 5}, 4});
        EXPECT_EQ(toText(valueOf(world->probe({5, 5}), "kind")), kind);
    }
    EXPECT_EQ(numberIn(world->probe({5, 5}), "roots"), 1);
    world->brush({.brush = "plant-probed", .from = {30, 30}, .to = {30, 30}, .sample = Position{5, 5}});
    EXPECT_EQ(world->state().genomes.row(30)[30], world->state().genomes.row(5)[5]);

    const std::uint64_t before = world->checksum();
    EXPECT_THROW(world->brush({"plant-probed", {20, 20}, {5, 5}, 9}), SettingError);
    EXPECT_THROW(world->brush({"plant-probed", {-1, 20}, {5, 5}, 9}), SettingError);
    EXPECT_EQ(world->checksum(), before);
    EXPECT_TRUE(ledgersClose(*world));
}

TEST(DesertEvolution, GenomesAreCopiedResizedAndChecksummed) {
    const auto world = makeMixedMeadow();
    const PlainDesert before = PlainDesert::of(*world);
    EXPECT_TRUE(sameCells(*test::snapshotOf(*world), before));

    const std::uint64_t checksum = world->checksum();
    world->brush({"plant-microbe", {30, 15}, {30, 15}, 1, 0});
    EXPECT_EQ(PlainDesert::of(*world).life, before.life);
    EXPECT_NE(world->checksum(), checksum);

    change(*world, {{"width", "90"}, {"height", "16"}, {"founder-leaves", "1"}});
    const PlainDesert after = PlainDesert::of(*world);
    for (int i = 0; i < 90 * 15; ++i) {
        ASSERT_EQ(after.genomes[i], i % 90 < 70 ? before.genomes[i / 90 * 70 + i % 90] : 63) << i;
    }
    EXPECT_TRUE(ledgersClose(*world));
}

TEST(DesertEvolution, LeavingThePresetIsAnnouncedAndLivingHasNoGenes) {
    const auto world = makeMixedMeadow();
    const std::vector<Advice> advice = world->review(settingsWith({{"preset", "living"}}, world->settings()));
    ASSERT_EQ(advice.size(), 1U);
    EXPECT_NE(advice[0].message.find("genes"), std::string::npos);
    change(*world, {{"preset", "living"}});
    EXPECT_THROW(wholeField(*world, "roots"), SettingError);
    EXPECT_THROW(valueOf(world->statistics(), "species"), std::out_of_range);
    for (const char* preset : {"living", "evolving"}) {
        change(*world, {{"preset", preset}});
        PlainDesert plain = plainCopyOf(*world);
        plain.advance(9);
        run(*world, 9);
        EXPECT_TRUE(sameCells(*world, plain));
        EXPECT_TRUE(ledgersClose(*world));
    }
}

/// Sown alone on damp land, on which plants thrive.
TEST(DesertEvolution, GrazersStarveWithoutPlantsEvenIfTheyHaveLeaves) {
    const auto lifeAfter = [](const char* leaves, const char* grazing, int steps) {
        const auto world = makeDesert(sized(32, 32,
                                            {{"preset", "evolving"},
                                             {"weather", "steady"},
                                             {"sowing", "0.5"},
                                             {"origin", "0"},
                                             {"mutation", "0"},
                                             {"founder-leaves", leaves},
                                             {"founder-grazing", grazing}}));
        run(*world, steps);
        return statistic(*world, "means.life");
    };
    EXPECT_GT(lifeAfter("1", "0", 6000), 0.05);
    for (const char* leaves : {"0", "1"}) {
        EXPECT_EQ(lifeAfter(leaves, "0.51", 6000), 0);
    }
}

/// At full length this takes about an hour of one core.
TEST(DesertEvolutionRuns, ItStaysADesertWithManySpeciesAndEveryKindReturns) {
    const bool full = test::runsLongTests();
    const int side = full ? 512 : 160;
    constexpr int first = 20'000;
    constexpr int every = 700;
    const int stretches = full ? 6 : 1;
    const int samplesPerStretch = full ? 150 : 75; // Six years, or three.
    for (int seed = 1; seed <= (full ? 5 : 1); ++seed) {
        SCOPED_TRACE(seed);
        Settings settings = sized(side, side, {{"preset", "evolving"}, {"seed", std::to_string(seed)}});
        if (!full) { // A tenth of the cells would otherwise wait ten times as long for each new gene.
            settings.assign({{"mutation", "0.001"}, {"origin", "1e-6"}});
        }
        const auto world = makeDesert(settings, full ? Machine() : oneThread());
        run(*world, first);
        for (int stretch = 0; stretch < stretches; ++stretch) {
            double cover = 0;
            double species = 0;
            std::array<double, 4> greatestShares{};
            for (int sample = 0; sample < samplesPerStretch; ++sample) {
                run(*world, every);
                const Readings statistics = world->statistics();
                cover += numberIn(statistics, "life_cover") / samplesPerStretch;
                species += static_cast<double>(speciesIn(statistics)) / samplesPerStretch;
                for (int k = 0; k < 4; ++k) {
                    greatestShares[k] = std::max(greatestShares[k], numberIn(statistics, kindKeys[k]));
                }
            }
            SCOPED_TRACE("up to step " + world->step().toString());
            EXPECT_GT(cover, 0.15);
            EXPECT_LT(cover, 0.5);
            EXPECT_GE(species, 10);
            EXPECT_GT(std::ranges::min(greatestShares), 0.05);
        }
        EXPECT_TRUE(ledgersClose(*world));
    }
}

/// Short runs are sown, to start sooner. The rains lie far apart, since from 0.002 on cover gains less than
/// it varies by chance.
TEST(DesertEvolutionRuns, CoverRisesWithRain) {
    const bool full = test::runsLongTests();
    const int side = full ? 256 : 96;
    double before = 0;
    for (const char* rain : {"0.0003", "0.001", "0.003"}) {
        Settings settings = sized(side, side, {{"preset", "evolving"}, {"rain", rain}});
        if (!full) {
            settings.assign({{"sowing", "0.1"}, {"founder-leaves", "1"}});
        }
        const auto world = makeDesert(settings);
        run(*world, full ? 15'000 : 3000);
        double cover = 0;
        for (int sample = 0; sample < (full ? 88 : 44); ++sample) { // Two years, or one.
            run(*world, 400);
            cover += statistic(*world, "life_cover");
        }
        EXPECT_GT(cover, std::exchange(before, cover)) << rain;
    }
}

} // namespace
} // namespace cellarium::desert
