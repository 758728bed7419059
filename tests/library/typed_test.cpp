#include <cellarium/search.hpp>
#include <cellarium/simulation.hpp>

#include <algorithm>
#include <gtest/gtest.h>

namespace cellarium {
namespace {

TEST(Typed, APatternIsAValue) {
    const Pattern glider = Pattern::parse("bo$2bo$3o!").shifted(1, 1);
    const Pattern pair = glider | glider.rotated(2).shifted(-20, 0);
    EXPECT_TRUE(glider.advanced(4) == glider.shifted(1, 1));
    EXPECT_TRUE((pair ^ glider) == pair - glider);
    EXPECT_TRUE(Pattern::fromCells(pair.cells()) == pair);
    EXPECT_EQ(pair.advanced(7).find(glider, true).size(), 2);
    EXPECT_EQ(pair.census(), (ObjectCounts{{"xq4_153", 2}}));
    EXPECT_EQ(glider.identify().name, "glider");
    EXPECT_THROW(glider | glider.withRule(Rule("HighLife")), SettingError);
}

TEST(Typed, PatternsAreSplitMatchedAndReplaced) {
    const Pattern glider = Pattern::named("Glider");
    const Pattern block = Pattern::named("block");
    const Pattern far = glider.advanced(1).oriented(2).shifted(40, -7);
    const Pattern both = far | block;
    EXPECT_TRUE(both.components() == (std::vector{far, block}));
    const std::vector<Matches> found = both.match(glider);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(std::pair(found[0].orientation, found[0].phase), (std::pair<int, std::int64_t>(2, 1)));
    EXPECT_TRUE(found[0].places.convolve(glider.advanced(1).oriented(2)) == far);
    EXPECT_TRUE(both.replace(glider, Pattern()) == block && block <= both && !(both <= block));
    EXPECT_EQ(far.period(), 4);
    EXPECT_TRUE(glider.advanced(-8) == glider.shifted(-2, -2));
    EXPECT_THROW(std::ignore = both.advanced(-1), SettingError);
}

TEST(Typed, RegionsGoThroughSpans) {
    for (const auto& [world, field] :
         {std::pair{"life", "state"}, {"desert", "heat"}, {"heat", "temperature"}}) {
        Simulation simulation = Simulation::create(world, {{"width", "20"}, {"height", "20"}});
        const Region region{{2, 3}, 3, 2};
        const std::vector<float> written{1, 0, 1, 0, 0, 1};
        simulation.write(field, region, written);
        std::vector<float> read(6);
        simulation.read(field, region, read);
        for (std::size_t i = 0; i < read.size(); ++i) {
            EXPECT_NEAR(read[i], written[i], 1e-5) << world;
        }
        const std::uint64_t before = simulation.checksum();
        EXPECT_THROW(simulation.write(field, region, std::vector<float>{0, 0, 0, 0, 0, 9}), SettingError);
        EXPECT_THROW(simulation.write(field, region, std::vector<float>(5)), SettingError);
        EXPECT_THROW(simulation.read(field, {{19, 3}, 3, 2}, read), SettingError);
        EXPECT_EQ(Simulation::fromBytes(simulation.toBytes()).checksum(), before);
    }
}

TEST(Typed, ARunCanBeStoppedFromItsProgress) {
    Simulation life = Simulation::create("life");
    life.change({{"colors", "rainbow"}, {"rule", "B2/S"}});
    Simulation twin = life;
    std::stop_source source;
    EXPECT_THROW(life.run(BigInt(1) << 60, {source.get_token(), [&](double) { source.request_stop(); }}),
                 Cancelled);
    twin.advance(life.step());
    EXPECT_EQ(twin.checksum(), life.checksum());
    EXPECT_TRUE(life.population() == life.pattern().population());
}

TEST(Typed, SearchesAddUpAndSettingsAreListed) {
    const SoupCensus both = SoupCensus::search({"benchseed", 1, 3}) + SoupCensus::search({"benchseed", 1, 4});
    EXPECT_EQ(SoupCensus::fromJson(both.toJson()).counts(),
              (ObjectCounts{{"xp2_7", 7}, {"xs4_33", 7}, {"xs6_696", 2}}));
    const std::vector<SettingInfo> settings = Simulation::settingsOf("life");
    EXPECT_EQ(std::ranges::find(settings, "width", &SettingInfo::name)->usual, "100");
}

} // namespace
} // namespace cellarium
