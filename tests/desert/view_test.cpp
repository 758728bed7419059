// Pictures, the probe and the statistics, against their formulas.

#include "desert/deserts.hpp"
#include "desert/view/painter.hpp"
#include "support/machines.hpp"
#include "support/unbounded.hpp"

#include <cmath>
#include <numeric>

namespace cellarium::desert {
namespace {

constexpr int sceneWidth = 83;
constexpr int sceneHeight = 61;

/// Lakes, crust, life and storms at dusk.
std::unique_ptr<DesertWorld> makeScene(const char* boundary, const char* preset = "living") {
    auto world = makeDesert(sized(sceneWidth, sceneHeight,
                                  {{"boundary", boundary},
                                   {"storm-size", "24"},
                                   {"threshold", "0.2"},
                                   {"relief", "40"},
                                   {"origin", "1e-5"},
                                   {"preset", preset},
                                   {"mutation", "0.01"}}));
    run(*world, 1000);
    for (int touch = 0; touch < 8; ++touch) {
        world->brush({"add-minerals", {5, 5}, {30, 50}, 15});
    }
    if (world->parameters().evolves) {
        int x = 0;
        for (const char* brush : {"plant-microbe", "plant-shrub", "plant-thorn-bush", "plant-grazer"}) {
            x += 12;
            world->brush({brush, {x, 0}, {x + 30, 60}, 14});
        }
        run(*world, 50);
    }
    return world;
}

double sat(double x) {
    return std::clamp(x, 0.0, 1.0);
}

double plainSuitability(const PlainDesert& cells, int i) {
    const double fit =
        sat(16 * cells.water[i]) * sat(5 * std::min(cells.heat[i] - 0.05, 0.95 - cells.heat[i]));
    return fit * (1 - 0.6 * sat(cells.water[i] - 0.3)) * sat(cells.organics[i] + cells.dissolved[i]) *
           sat(0.3 + 1.5 * cells.land.catalysis[i]);
}

/// The mean colour of the kinds in a cell and around it, by the life that each has.
std::array<double, 3> plainKindColour(const PlainDesert& cells, const Grid& grid, int x, int y) {
    std::array<double, 3> sum{};
    double total = 0;
    for (const auto& [dx, dy] : {std::pair{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const int i = grid.row(y + dy) * sceneWidth + grid.column(x + dx);
        const double weight = dx == dy ? 1.5 * cells.life[i] + 0x1p-20 : cells.life[i];
        const Rgb colour = kind().views[0].swatches[static_cast<int>(kindOf(cells.genomes[i]))].colour;
        sum = {sum[0] + weight * colour.red, sum[1] + weight * colour.green, sum[2] + weight * colour.blue};
        total += weight;
    }
    const double factor = (1.08 - 0.3 * sat(cells.life[y * sceneWidth + x])) / total;
    return {sum[0] * factor, sum[1] * factor, sum[2] * factor};
}

Rgb plainLandscape(const PlainDesert& cells, const reference::PlainWeather& weather, int x, int y) {
    const Grid grid = Parameters(cells.settings).grid;
    const int i = y * sceneWidth + x;
    const auto z = [&](int dx, int dy) {
        return cells.land.elevation[grid.row(y + dy) * sceneWidth + grid.column(x + dx)];
    };
    const auto channelsOf = [](Rgb colour) {
        return std::array<double, 3>{1.0 * colour.red, 1.0 * colour.green, 1.0 * colour.blue};
    };
    const std::uint32_t groundColours[] = {0xc29f7b, 0xa8765a, 0xcfa070, 0xd0c7ab};
    auto colour = channelsOf(Rgb::fromHex(groundColours[static_cast<int>(cells.land.ground[i])]));
    const auto towards = [&](std::array<double, 3> target, double share) {
        std::ranges::transform(colour, target, colour.begin(),
                               [&](double a, double b) { return a + (b - a) * share; });
    };
    const double u = (z(1, 0) - z(-1, 0)) / 8;
    const double v = (z(0, 1) - z(0, -1)) / 8;
    towards(channelsOf(Rgb::fromHex(0xe8c48c)), cells.land.ground[i] == 0
                                                    ? sat((cells.land.deposit[i] + 2) / 2)
                                                    : 0.75 * sat(cells.land.deposit[i] / 2));
    towards(channelsOf(Rgb::fromHex(0xfffaf6)), 0.7 * sat(cells.minerals[i] / 2 - 0.75));
    towards(channelsOf(Rgb::fromHex(0x7a4a2a)), 0.2 * sat(16 * cells.water[i]));
    const double shade =
        0.4 + 0.6 * std::max(1 - weather.east * u + 0.7 * v, 0.0) / std::sqrt(1 + u * u + v * v);
    towards({0, 0, 0}, 1 - shade);
    const double hollowness = z(-1, 0) + z(1, 0) + z(0, -1) + z(0, 1) - 4 * z(0, 0);
    const double open = std::max(
        cells.water[i] - (0.04 + 0.3 * cells.land.retention[i]) - 0.4 * (1 - sat(4 * hollowness)), 0.0);
    towards(channelsOf(Ramp{0x4fc3cf, 0x12508c}.at(open / 2)), 0.9 * sat(4 * open));
    auto life = cells.settings.text("preset") == "evolving"
                    ? plainKindColour(cells, grid, x, y)
                    : channelsOf(Ramp{0x6fae3a, 0x14602f}.at(3 * cells.life[i]));
    std::ranges::transform(life, life.begin(), [&](double channel) { return channel * (0.5 + 0.5 * shade); });
    towards(life, 0.9 * sat(10 * cells.life[i]));
    towards({0.76 * colour[0], 0.77 * colour[1], 0.82 * colour[2]}, sat(1 - 2 * weather.sun));
    towards(channelsOf(Rgb::fromHex(0x76839c)), 0.45 * weather.stormAt(x, y));
    const auto byte = [&](int channel) {
        return static_cast<std::uint8_t>(std::lround(std::min(colour[channel], 255.0)));
    };
    return {byte(0), byte(1), byte(2)};
}

Rgb plainFieldColour(const PlainDesert& cells, const ViewSpec& view, const std::vector<float>& field, int i) {
    const Ramp& ramp = view.scales[0].ramp; // So the legend is tested too.
    if (view.name == "heat") {
        return ramp.at(cells.heat[i] - 0.1);
    }
    if (view.name == "organics") {
        return blend(ramp.at(cells.organics[i] / 1.7), view.scales[1].ramp.at(2 * cells.life[i]),
                     sat(10 * cells.life[i]));
    }
    if (view.name == "elevation") {
        const Grid grid = Parameters(cells.settings).grid;
        const auto bandAt = [&](int dx, int dy) {
            return std::floor(
                0.4F * field[grid.row(i / sceneWidth + dy) * sceneWidth + grid.column(i % sceneWidth + dx)]);
        };
        const bool onContour =
            bandAt(0, 0) > std::min({bandAt(-1, 0), bandAt(1, 0), bandAt(0, -1), bandAt(0, 1)});
        return blend(ramp.at(field[i] / 40), Rgb{}, onContour ? 0.32 : 0);
    }
    if (!view.swatches.empty()) {
        return blend(view.swatches[0].colour, ramp.at(view.name == "species" ? field[i] / 256 : field[i]),
                     sat(10 * cells.life[i]));
    }
    return ramp.at(view.name == "suitability" ? plainSuitability(cells, i) : std::sqrt(field[i] / 4));
}

Image pictureOf(const World& world, const PaintStyle& style,
                const Viewport& viewport = {0, 0, 0, sceneWidth, sceneHeight}) {
    Image image(3, 3, 0x12345678);
    world.paint(viewport, style, image);
    return image;
}

TEST(DesertViews, FollowTheirFormulas) {
    ASSERT_EQ(kind().views.size(), 13U);
    for (const auto& [boundary, preset] :
         {std::pair{"wrap", "living"}, {"closed", "living"}, {"wrap", "evolving"}, {"open", "evolving"}}) {
        const auto world = makeScene(boundary, preset);
        ASSERT_GT(statistic(*world, "life_cover"), 0);
        PlainDesert cells = PlainDesert::of(*world);
        const reference::PlainWeather weather(cells.settings, cells.step);
        for (std::size_t view = 0; view < kind().views.size(); ++view) {
            const ViewSpec& spec = kind().views[view];
            if (!spec.needs.holdsIn(world->settings())) {
                continue;
            }
            const bool showsField = view != 0 && spec.name != "suitability";
            const std::vector<float> field =
                showsField ? cells.field(spec.name == "species" ? "hue" : spec.name) : cells.life;
            const Image image = pictureOf(*world, {view, {{"texture", false}}});
            int worst = 0;
            for (int i = 0; i < sceneWidth * sceneHeight; ++i) {
                const Rgb wanted = view == 0 ? plainLandscape(cells, weather, i % sceneWidth, i / sceneWidth)
                                             : plainFieldColour(cells, spec, field, i);
                const Rgb found = Rgb::fromHex(image.pixels()[i]);
                ASSERT_EQ(image.pixels()[i], toPixel(found));
                worst = std::max({worst, std::abs(found.red - wanted.red),
                                  std::abs(found.green - wanted.green), std::abs(found.blue - wanted.blue)});
            }
            EXPECT_LE(worst, 1) << kind().views[view].name << ", " << boundary;
        }
    }
}

TEST(DesertViews, AndReadingsAreTheSameOnEveryMachine) {
    const auto expected = makeScene("wrap", "evolving");
    for (const Machine& machine : test::everyMachine()) {
        SCOPED_TRACE(test::describe(machine));
        const DesertWorld world({expected->settings()}, State(expected->state(), {}, test::unwatched()),
                                machine);
        for (std::size_t view = 0; view < kind().views.size(); ++view) {
            EXPECT_TRUE(pictureOf(world, {view}) == pictureOf(*expected, {view})) << kind().views[view].name;
        }
        EXPECT_TRUE(std::ranges::equal(world.statistics(), expected->statistics(), {}, &Reading::value,
                                       &Reading::value));
        EXPECT_TRUE(std::ranges::equal(world.probe({82, 60}), expected->probe({82, 60}), {}, &Reading::value,
                                       &Reading::value));
        EXPECT_EQ(world.checksum(), expected->checksum());
    }
}

TEST(DesertViews, ShowAnyPartAtAnyLevel) {
    const auto world = makeScene("wrap", "evolving");
    const PaintStyle plain{0, {{"texture", false}}};
    const Image whole = pictureOf(*world, plain);
    for (const auto& [left, top, level] :
         {std::tuple{-7, -3, 0}, {20, 30, 0}, {82, 60, 0}, {83, 0, 0}, {-2, 3, 1}, {1, -1, 3}, {-5, -5, 7}}) {
        const Image part = pictureOf(*world, plain, {left, top, level, 45, 40});
        const auto middle = [level](int pixel, int size) {
            const int first = pixel * (1 << level);
            return pixel < 0 || first >= size ? -1 : (first + std::min(first + (1 << level), size)) / 2;
        };
        for (int i = 0; i < 45 * 40; ++i) {
            const int x = middle(left + i % 45, sceneWidth);
            const int y = middle(top + i / 45, sceneHeight);
            ASSERT_EQ(part.pixels()[i], x < 0 || y < 0 ? transparent : whole.row(y)[x])
                << "level " << level << ", pixel " << i;
        }
    }
    EXPECT_TRUE(pictureOf(*world, {}, {BigInt(1) << 100, 0, 0, 4, 4}) == Image(4, 4));
    EXPECT_EQ(pictureOf(*world, plain, {0, 0, 200, 1, 1}).row(0)[0], whole.row(30)[41]);
}

TEST(DesertViews, NightAndCloudsSwitchOff) {
    const auto world = makeScene("wrap");
    const PaintStyle bare{0, {{"daylight", false}, {"clouds", false}}};
    const Image before = pictureOf(*world, bare);
    EXPECT_FALSE(pictureOf(*world, {0, {{"daylight", false}}}) == before);
    EXPECT_FALSE(pictureOf(*world, {0, {{"clouds", false}}}) == before);
    change(*world, {{"day", "777"}, {"threshold", "-1"}}); // Another hour, under other clouds.
    EXPECT_TRUE(pictureOf(*world, bare) == before);
}

TEST(DesertViews, AHighlightedSpeciesKeepsItsHueAndTheRestTurnsGrey) {
    const auto world = makeScene("wrap", "evolving");
    const PlainDesert cells = PlainDesert::of(*world);
    const Genome chosen = cells.genomes[std::ranges::max_element(cells.life) - cells.life.begin()];
    const Image image = pictureOf(*world, withHighlightedSpecies({}, chosen));
    for (int i = 0; i < sceneWidth * sceneHeight; ++i) {
        const Rgb found = Rgb::fromHex(image.pixels()[i]);
        if (cells.genomes[i] != chosen || cells.life[i] == 0) {
            ASSERT_TRUE(found.red == found.green && found.green == found.blue && found.red < 110) << i;
        } else if (cells.life[i] > 0.1) {
            ASSERT_NEAR(found.red, colourOfSpecies(chosen).red, 1) << i;
            ASSERT_NEAR(found.blue, colourOfSpecies(chosen).blue, 1) << i;
        }
    }
}

using ColourMatrix = std::array<std::array<double, 3>, 3>;

/// CIELAB, after a change of the linear channels.
std::array<double, 3> labOf(Rgb colour, const ColourMatrix& sight) {
    const auto times = [](const ColourMatrix& matrix, std::array<double, 3> in) {
        std::array<double, 3> out{};
        std::ranges::transform(matrix, out.begin(), [&](const auto& row) {
            return sat(std::inner_product(row.begin(), row.end(), in.begin(), 0.0));
        });
        return out;
    };
    const auto linear = [](int byte) {
        return byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
    };
    // sRGB to XYZ, as shares of the white D65.
    const ColourMatrix toXyz{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};
    auto xyz = times(toXyz, times(sight, {linear(colour.red), linear(colour.green), linear(colour.blue)}));
    for (double& value : xyz) {
        value = value > 0.008856 ? std::cbrt(value) : 7.787 * value + 16.0 / 116;
    }
    return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

TEST(DesertViews, KindsAndPaleGroundsCanBeToldApartWithAnyColourVision) {
    // Full sight, then protanopia, deuteranopia and tritanopia after Machado, Oliveira and Fernandes (2009).
    const ColourMatrix sights[] = {
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
        {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
        {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}}};
    const std::vector<std::vector<std::string>> groups{{"Microbes", "Plants", "Thorn bushes", "Grazers"},
                                                       {"Reflective flat", "Salt crust", "Storm cloud"}};
    const auto colourOf = [](const std::string& label) {
        return std::ranges::find(kind().views[0].swatches, label, &LegendSwatch::label)->colour;
    };
    for (const ColourMatrix& sight : sights) {
        for (const auto& group : groups) {
            for (std::size_t i = 0; i < group.size(); ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    const auto a = labOf(colourOf(group[i]), sight);
                    const auto b = labOf(colourOf(group[j]), sight);
                    EXPECT_GT(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), 15)
                        << group[i] << " and " << group[j] << " in sight " << &sight - sights;
                }
            }
        }
    }
}

TEST(DesertReadings, TheProbeShowsACell) {
    const auto world = makeScene("wrap");
    PlainDesert cells = PlainDesert::of(*world);
    const reference::PlainWeather weather(cells.settings, cells.step);
    for (int i = 0; i < sceneWidth * sceneHeight; i += 97) {
        const Readings readings = world->probe({i % sceneWidth, i / sceneWidth});
        for (const FieldSpec& spec : kind().fields) {
            if (!spec.needs.holdsIn(world->settings())) {
                continue;
            }
            const float value = wholeField(*world, spec.name)[i];
            const ReadingValue wanted = spec.categories.empty() ? ReadingValue(double{value})
                                                                : spec.categories[static_cast<int>(value)];
            EXPECT_TRUE(valueOf(readings, spec.name) == wanted) << spec.name;
        }
        const float storm = weather.stormAt(i % sceneWidth, i / sceneWidth);
        EXPECT_EQ(numberIn(readings, "storm"), storm);
        EXPECT_EQ(numberIn(readings, "rain"), (0.001F * storm + 12) - 12);
        EXPECT_NEAR(numberIn(readings, "suitability"), plainSuitability(cells, i), 1e-6);
    }
    for (const Position& outside :
         {Position{-1, 0}, {sceneWidth, 0}, {0, sceneHeight}, {0, 0, 1}, {BigInt(1) << 80, 0}}) {
        EXPECT_TRUE(world->probe(outside).empty());
    }
}

TEST(DesertReadings, StatisticsSumTheCells) {
    const auto world = makeScene("closed");
    PlainDesert cells = PlainDesert::of(*world);
    const auto total = [&](const std::string& name) {
        const std::vector<float> values = cells.field(name);
        return std::accumulate(values.begin(), values.end(), 0.0);
    };
    constexpr int count = sceneWidth * sceneHeight;
    for (const std::string name : {"water", "minerals", "dissolved", "organics", "heat", "life"}) {
        EXPECT_EQ(statistic(*world, "means." + name), total(name) / count) << name;
    }
    double living = 0;
    double suitable = 0;
    for (int i = 0; i < count; ++i) {
        living += cells.life[i] > 0.02 ? 1 : 0;
        suitable += plainSuitability(cells, i) > 0.5 ? 1 : 0;
    }
    EXPECT_EQ(statistic(*world, "life_cover"), living / count);
    EXPECT_EQ(statistic(*world, "suitable_area"), suitable / count);
    for (const auto& [budget, stored] :
         {std::pair<std::string, double>{"water_budget", total("water")},
          {"matter_budget", total("minerals") + total("dissolved") + total("organics") + total("life")}}) {
        EXPECT_EQ(statistic(*world, budget + ".stored"), stored);
        EXPECT_EQ(statistic(*world, budget + ".initial") + statistic(*world, budget + ".in") -
                      statistic(*world, budget + ".out"),
                  stored);
    }
}

TEST(DesertReadings, TheLedgerNoticesOneStrayQuantum) {
    const auto honest = makeScene("wrap");
    State state(honest->state(), {}, test::unwatched());
    state.fields.row(7, Field::Water)[9] += 0x1p-20F;
    state.fields.row(9, Field::Organics)[7] -= 0x1p-19F;
    DesertWorld world({honest->settings()}, std::move(state), oneThread());
    EXPECT_NE(world.checksum(), honest->checksum());
    run(world, 20);
    EXPECT_EQ(statistic(world, "ledger_error.water"), 0x1p-20);
    EXPECT_EQ(statistic(world, "ledger_error.matter"), -0x1p-19);
}

TEST(DesertReadings, TheWidestWorldSumsFullPools) {
    State state(emptyLand(largestSide, 16, {}), Parameters(sized(largestSide, 16)), oneThread(),
                test::unwatched());
    for (int x = 0; x < largestSide; ++x) {
        state.set(Field::Water, x, 3, 6);
    }
    for (const Machine& machine : test::everyMachine()) {
        EXPECT_EQ(
            statistic(DesertWorld({sized(largestSide, 16)}, State(state, {}, test::unwatched()), machine),
                      "means.water"),
            6.0 / 16);
    }
}

} // namespace
} // namespace cellarium::desert
