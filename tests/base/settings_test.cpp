#include "base/settings.hpp"
#include "support/expect.hpp"

namespace cellarium {
namespace {

const SettingsTable& exampleTable() {
    static const SettingsTable table{
        {.name = "width", .type = SettingType::Whole, .defaultValue = 100, .minimum = 1, .maximum = 1e6},
        {.name = "rain", .defaultValue = 0.001, .maximum = 0.01},
        {.name = "rgb", .type = SettingType::Colour, .defaultValue = Rgb{}},
        {.name = "preset",
         .type = SettingType::Choice,
         .defaultValue = "wet",
         .choices = {{.name = "wet"}, {.name = "dry", .implies = {{"rain", "0"}}}}},
    };
    return table;
}

TEST(Settings, ReadsValuesAsPeopleTypeThem) {
    Settings settings(exampleTable());
    settings.assign({{"width", " 200 "}, {"rain", "3e-7"}, {"rgb", "1, 2, 3"}, {"preset", "WET"}});
    EXPECT_EQ(settings[SettingKey<std::int64_t>{"width"}], 200);
    EXPECT_EQ(settings[SettingKey<double>{"rain"}], 3e-7);
    EXPECT_EQ(settings.spec("width").parse("1,000"), SettingValue(1000));
    EXPECT_EQ(settings.text("rgb"), "1,2,3");
}

TEST(Settings, RefusalsGiveTheRangeAndChangeNothing) {
    Settings settings(exampleTable());
    for (const char* text : {"abc", "0", "-5", "1e9", "", "2.5"}) {
        EXPECT_TRUE(
            test::refuses([&] { settings.assign({{"rain", "0"}, {"width", text}}); }, "1 to 1,000,000"));
    }
    EXPECT_TRUE(test::refuses([&] { settings.set("rain", "nan"); }, "0 to 0.01"));
    EXPECT_TRUE(test::refuses([&] { settings.set("preset", "damp"); }, "wet or dry"));
    EXPECT_TRUE(test::refuses([&] { settings.set("rian", "0"); }, "nearest is \"rain\""));
    EXPECT_EQ(settings, Settings(exampleTable()));
}

TEST(Settings, ExplicitValuesOverrideAPresetInAnyOrder) {
    Settings settings(exampleTable());
    settings.set("preset", "dry");
    EXPECT_EQ(settings[SettingKey<double>{"rain"}], 0);
    settings.assign({{"rain", "0.005"}, {"preset", "dry"}});
    EXPECT_EQ(settings[SettingKey<double>{"rain"}], 0.005);
}

} // namespace
} // namespace cellarium
