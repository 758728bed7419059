// Real terrain, from files as people have them.

#include "desert/deserts.hpp"
#include "support/scratch_folder.hpp"

#include <cmath>
#include <fmt/format.h>
#include <png.h>

namespace cellarium::desert {
namespace {

constexpr int mapWidth = 37;
constexpr int mapHeight = 21;

using HeightAt = std::function<int(int x, int y)>;

/// From 10 at the top left to 226 at the bottom right.
int hillside(int x, int y) {
    return 10 + x + 9 * y;
}

std::string gridRows(const HeightAt& heightAt, std::string_view suffix = "",
                     std::string_view lineEnd = "\n") {
    std::string text;
    for (int y = 0; y < mapHeight; ++y) {
        for (int x = 0; x < mapWidth; ++x) {
            text += fmt::format("{}{}{}", heightAt(x, y), suffix, x + 1 < mapWidth ? " " : lineEnd);
        }
    }
    return text;
}

std::string gridText(const HeightAt& heightAt) {
    return "ncols 37\nnrows 21\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n" +
           gridRows(heightAt);
}

struct PngForm {
    int colourType = PNG_COLOR_TYPE_GRAY;
    int depth = 8;
    int interlace = PNG_INTERLACE_NONE;
};

/// Every file states a gamma, which must not bend the heights. A palette runs from white to black.
std::string pngBytes(const PngForm& form, const std::function<std::vector<int>(int, int)>& samplesAt,
                     int width = mapWidth, int height = mapHeight) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, width, height, form.depth, form.colourType, form.interlace, 0, 0);
    png_set_gAMA(png, info, 0.7);
    std::vector<png_color> palette;
    for (png_byte grey = 255; palette.size() < 256; --grey) {
        palette.push_back({grey, grey, grey});
    }
    if (form.colourType == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette.data(), 256);
    }
    png_write_info(png, info);
    if (samplesAt) {
        for (int row = 0, passes = png_set_interlace_handling(png); row < passes * height; ++row) {
            std::vector<png_byte> samples;
            for (int x = 0; x < width; ++x) {
                for (const int sample : samplesAt(x, row % height)) {
                    samples.insert(samples.end(), form.depth / 16, static_cast<png_byte>(sample >> 8));
                    samples.push_back(static_cast<png_byte>(sample));
                }
            }
            png_write_row(png, samples.data());
        }
        png_write_end(png, nullptr);
    } else {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
    }
    png_destroy_write_struct(&png, &info);
    return bytes;
}

class DesertTerrainFile : public testing::Test {
protected:
    std::string saved(std::string_view bytes) {
        const std::string name = fmt::format("map {}", ++files_);
        folder_.write(name, bytes);
        return folder_ / name;
    }

    std::unique_ptr<DesertWorld> open(std::string_view bytes, const Assignments& more = {}) {
        Machine machine = oneThread();
        machine.memory.setBudget(100 << 20);
        return makeDesert(settingsWith(more, settingsWith({{"terrain", saved(bytes)}, {"relief", "108"}})),
                          machine);
    }

    void expectHillside(std::string_view bytes, const char* form) {
        const auto world = open(bytes);
        EXPECT_EQ(world->extent().edges, (Box{0, 0, mapWidth, mapHeight})) << form;
        const std::vector<float> elevation = PlainDesert::of(*world).land.elevation;
        for (int i = 0; i < mapWidth * mapHeight; ++i) {
            ASSERT_NEAR(elevation.at(i), (hillside(i % mapWidth, i / mapWidth) - 10) / 2.0, 1e-4)
                << form << ", cell " << i;
        }
    }

    HeightMap read(std::string_view bytes, TerrainRequest request = {}, const std::string& system = "") {
        request.path = saved(bytes);
        folder_.write(request.path + ".prj", system);
        Progress progress;
        return readHeightMap(request, [](int, int) {}, {}, progress);
    }

    testing::AssertionResult refused(std::string_view bytes, const std::string& cause) {
        return test::refuses([&] { open(bytes); }, fmt::format("map {}: {}", files_ + 1, cause));
    }

private:
    test::ScratchFolder folder_;
    int files_ = 0;
};

TEST_F(DesertTerrainFile, CroppingAndResamplingKeepRealHeightsAndPlaces) {
    for (const auto& [side, cell] : {std::pair{"0", 30.0}, {"16", 37.5}, {"40", 15.0}}) {
        const auto world = open(gridText(hillside), {{"crop", "5,1,20,20"}, {"resample", side}});
        EXPECT_EQ(world->extent().edges->width.toDouble(), 600 / cell);
        const Readings probe = world->probe({7, 9});
        EXPECT_EQ(numberIn(probe, "easting"), 5 * 30 + 7.5 * cell);
        EXPECT_EQ(numberIn(probe, "northing"), 20 * 30 - 9.5 * cell);
        const double column = numberIn(probe, "easting") / 30 - 0.5;
        const double row = 20.5 - numberIn(probe, "northing") / 30;
        EXPECT_NEAR(numberIn(probe, "height"), 10 + column + 9 * row, 0.7) << side;
    }
    EXPECT_TRUE(
        test::refuses([&] { open(gridText(hillside), {{"crop", "20,0,20,20"}}); }, "reaches to column 39"));
}

/// A slope with a round hole, and without its first columns and its last.
int clippedHillside(int x, int y) {
    return x < 3 || x == mapWidth - 1 || std::hypot(x - 20, y - 9) < 4 ? -9999 : hillside(x, y);
}

TEST_F(DesertTerrainFile, CellsOutsideTheWorldStepAsTheReferenceDoes) {
    for (const char* preset : {"living", "evolving"}) {
        const auto world = open(gridText(clippedHillside), {{"no-data", "outside"},
                                                            {"preset", preset},
                                                            {"sowing", "0.5"},
                                                            {"weather", "steady"},
                                                            {"rain", "0.01"}});
        PlainDesert plain = PlainDesert::of(*world);
        for (int cell = 0; cell < mapWidth * mapHeight;
             ++cell) { // An export has NaN where cells are outside.
            const auto at = [&](const auto& planes, auto plane) {
                return planes.row(cell / mapWidth, plane)[cell % mapWidth];
            };
            const std::array fields{&plain.water,    &plain.minerals, &plain.dissolved,
                                    &plain.organics, &plain.heat,     &plain.life};
            const std::array land{&plain.land.elevation, &plain.land.retention, &plain.land.permeability,
                                  &plain.land.catalysis, &plain.land.albedo,    &plain.land.ground};
            plain.land.deposit[cell] = plain.land.silt[cell] = 0;
            for (int plane = 0; plane < fieldCount; ++plane) {
                (*fields[plane])[cell] = at(world->state().fields, Field{plane});
                (*land[plane])[cell] = at(world->state().land(), Property{plane});
            }
        }
        run(*world, 150);
        plain.advance(150);
        for (int cell = 0; cell < mapWidth * mapHeight; ++cell) {
            ASSERT_EQ(world->state().waterAt(cell % mapWidth, cell / mapWidth),
                      plain.water[cell] + plain.lake[cell])
                << cell;
            ASSERT_EQ(world->state().fields.row(cell / mapWidth, Field::Life)[cell % mapWidth],
                      plain.life[cell])
                << cell;
        }
        EXPECT_EQ(world->state().landAccount.out, plain.landOut);
        EXPECT_EQ(plain.landOut > 0, world->parameters().landMoves());
        EXPECT_EQ(
            world->state().ledger[waterAccount],
            (fields::Account{world->state().ledger[waterAccount].initial, plain.waterIn, plain.waterOut}));
        EXPECT_EQ(
            world->state().ledger[matterAccount],
            (fields::Account{world->state().ledger[matterAccount].initial, plain.matterIn, plain.matterOut}));
        EXPECT_TRUE(ledgersClose(*world));
    }
}

TEST_F(DesertTerrainFile, CellsOutsideTheWorldDoNotCountAndTakeItsWater) {
    const auto world = open(gridText(clippedHillside), {{"no-data", "outside"},
                                                        {"sowing", "1"},
                                                        {"weather", "steady"},
                                                        {"evaporation", "0"},
                                                        {"seepage", "0"}});
    EXPECT_EQ(statistic(*world, "life_cover"), 1);
    EXPECT_EQ(statistic(*world, "means.heat"), 0.5);
    EXPECT_TRUE(world->probe({20, 9}).empty());
    run(*world, 6000);
    EXPECT_LT(numberIn(world->probe({3, 0}), "water"), 3); // The lowest cell, where a lake would stand.

    change(*world, {{"no-data", "fill"}, {"boundary", "closed"}});
    run(*world, 6000);
    EXPECT_GT(numberIn(world->probe({3, 0}), "water"), 6);
}

TEST_F(DesertTerrainFile, BritishKeysAndADosEndMarkAreRead) {
    expectHillside("ncols 37\r\nnrows 21\r\nxllcentre 0\r\nyllcentre 0\r\n" + gridRows(hillside, "", "\r\n") +
                       '\x1a',
                   "DOS");
}

TEST_F(DesertTerrainFile, AMarkersValueIsAHeightWhereOthersAreAsLow) {
    expectHillside(gridText([](int x, int y) { return (hillside(x, y) - 10) * 300 - 32768; }),
                   "signed 16 bits");
}

TEST_F(DesertTerrainFile, TerrainRgbIsDecoded) {
    expectHillside(pngBytes({PNG_COLOR_TYPE_RGB},
                            [](int x, int y) {
                                const int tenths =
                                    100'000 + 170 * hillside(x, y); // Up to 3,842 m, where red is 2.
                                return std::vector{tenths >> 16, tenths >> 8 & 255, tenths & 255};
                            }),
                   "Terrain-RGB");
}

TEST_F(DesertTerrainFile, TerrariumIsDecodedAndATintedPictureIsNot) {
    for (const int metresPerStep : {1, 17}) { // Within one value of red, and across many.
        const std::string tile = pngBytes({PNG_COLOR_TYPE_RGB}, [&](int x, int y) {
            const int metres = 32'768 + metresPerStep * hillside(x, y);
            return std::vector{metres >> 8, metres & 255, 128};
        });
        expectHillside(tile, "Terrarium");
        EXPECT_EQ(read(tile).georeference.heights,
                  (ValueRange{10 * metresPerStep + 0.5, 226 * metresPerStep + 0.5}));
    }
    const auto sepia = [](int x, int y) { return std::vector{100 + x + y, 80 + x + y, 40 + x + y}; };
    EXPECT_FALSE(read(pngBytes({PNG_COLOR_TYPE_RGB}, sepia)).georeference.heights);
}

TEST_F(DesertTerrainFile, OnlyAValueFarOutsideAllOthersIsAMarker) {
    const auto withWall = [&](int wall, const HeightAt& land) {
        return read(gridText([&](int x, int y) { return x == 9 && y > 0 && y < 9 ? wall : land(x, y); }));
    };
    const auto plain = [](int, int) { return 7; };
    EXPECT_EQ(withWall(700, hillside).georeference.heights, (ValueRange{10, 700}));
    EXPECT_EQ(withWall(2000, plain).georeference.heights, (ValueRange{7, 2000}));
    EXPECT_EQ(withWall(-32768, plain).georeference.heights, (ValueRange{7, 7}));
    EXPECT_EQ(withWall(-32768, [](int x, int) { return 2000 * x; }).georeference.heights,
              (ValueRange{0, 72'000}));
    EXPECT_TRUE(withWall(700, hillside).warnings.empty());
    EXPECT_NE(withWall(9999, hillside).warnings.at(0).find("9999"), std::string::npos);
}

TEST_F(DesertTerrainFile, GapsAtTheEdgeAreOutsideAndHolesAreFilled) {
    const HeightMap map = read(gridText(clippedHillside));
    for (int cell = 0; cell < mapWidth * mapHeight; ++cell) {
        const int x = cell % mapWidth;
        ASSERT_EQ(map.outside.at(cell), x < 3 || x == mapWidth - 1) << cell;
    }
    EXPECT_NEAR(13 + map.heights[9 * mapWidth + 20] * (225 - 13), hillside(20, 9), 3);
    EXPECT_TRUE(read(gridText(hillside)).outside.empty());
}

TEST_F(DesertTerrainFile, OblongCellsBecomeSquares) {
    const std::string oblong = "ncols 37\nnrows 21\ndx 10\ndy 30\n" + gridRows(hillside);
    for (const auto& [side, size, cell] : {std::tuple{std::optional<int>(), Point{37, 63}, 10.0},
                                           {0, Point{37, 21}, std::sqrt(300.0)},
                                           {126, Point{74, 126}, 5.0}}) {
        const HeightMap map = read(oblong, {.longestSide = side});
        EXPECT_EQ((Point{map.width, map.height}), size);
        EXPECT_NEAR(map.georeference.cellSize.value(), cell, 1e-9);
        EXPECT_EQ(Georeference::parse(map.georeference.toString()).cellSize, map.georeference.cellSize);
    }
    EXPECT_FALSE(read("ncols 37\nnrows 21\n" + gridRows(hillside)).georeference.cellSize);
    EXPECT_EQ(Georeference::parse("10 226;0 630 30 30;").toString(), "10 226;0 630 30 30;");
}

TEST_F(DesertTerrainFile, CellsAreMeasuredOnTheGround) {
    const std::string globe = R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)"
                              R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])";
    const auto projected = [&](const char* projection, const char* unit) {
        return fmt::format(R"(PROJCS["Map",{},PROJECTION["{}"],PARAMETER["central_meridian",0],UNIT[{}]])",
                           globe, projection, unit);
    };
    const auto at = [](const char* place) {
        return fmt::format("ncols 37\nnrows 21\n{}\n{}", place, gridRows(hillside));
    };
    // At 60° north, a degree of longitude is 55,800 m, and one of latitude 111,412 m.
    for (const std::string& system : {globe, std::string()}) {
        const HeightMap map = read(at("xllcorner 10\nyllcorner 59.9895\ncellsize 0.001"), {}, system);
        EXPECT_EQ((Point{map.width, map.height}), (Point{37, 42}));
        EXPECT_NEAR(map.georeference.cellSize.value(), std::sqrt(55.8 * 111.412 / 2), 0.01);
    }
    // Mercator's projection doubles lengths there.
    const HeightMap mercator =
        read(at("yllcorner 8362700\ncellsize 30"), {}, projected("Mercator_1SP", R"("metre",1)"));
    EXPECT_EQ(mercator.height, mapHeight);
    EXPECT_NEAR(mercator.georeference.cellSize.value(), 15, 0.1);
    EXPECT_NEAR(read(at("cellsize 30"), {}, projected("Transverse_Mercator", R"("foot",0.3048)"))
                    .georeference.cellSize.value(),
                30, 1e-9);
}

TEST_F(DesertTerrainFile, TheSmallestHeightsStayNumbers) {
    const HeightMap map =
        read("ncols 37\nnrows 21\n" + gridRows([](int x, int) { return x % 2 * 5; }, "e-324"));
    EXPECT_EQ(map.heights[0], 0);
    EXPECT_EQ(map.heights[1], 1);
    EXPECT_EQ(Georeference::parse(map.georeference.toString()).heights, map.georeference.heights);
}

TEST_F(DesertTerrainFile, GridsAreReadHoweverTheyAreTyped) {
    expectHillside(gridText(hillside), "plain");
    expectHillside("\xef\xbb\xbfNCOLS\t37\r\nNRows   21\r\n\r\nXLLCENTER -1.5e5\r\nDX 2\r\nDY 2\r\n" +
                       gridRows(hillside, ".0", " \r\n"),
                   "Windows");
    expectHillside("ncols 37\nnrows 21\n" + gridRows(hillside, ",250"), "three decimals after a comma");
    expectHillside("nrows 21\rncols 37\rcellsize 0,5\r" + gridRows(hillside, ",25", "\r"), "decimal commas");
    expectHillside("ncols 37\nnrows 21\n" + gridRows(hillside, "E+305", " "), "huge values on one line");
    expectHillside(gridText([](int x, int y) { return 3 * hillside(x, y) - 400; }), "below the sea");
}

TEST_F(DesertTerrainFile, EveryKindOfPngIsRead) {
    const auto scaled = [](int factor, int channels) {
        return [=](int x, int y) { return std::vector<int>(channels, 5 + factor * hillside(x, y)); };
    };
    expectHillside(pngBytes({}, scaled(1, 1)), "8 bits");
    expectHillside(pngBytes({.depth = 16}, scaled(3, 1)), "16 bits, where the low byte matters");
    expectHillside(pngBytes({PNG_COLOR_TYPE_GRAY_ALPHA, 16, PNG_INTERLACE_ADAM7}, scaled(200, 2)),
                   "interlaced");
    expectHillside(pngBytes({PNG_COLOR_TYPE_RGB_ALPHA}, scaled(1, 4)), "grey saved as colour");
    expectHillside(
        pngBytes({PNG_COLOR_TYPE_PALETTE}, [](int x, int y) { return std::vector{255 - hillside(x, y)}; }),
        "palette");
}

TEST_F(DesertTerrainFile, ColourCountsByBrightness) {
    const std::vector<int> colours[] = {{0, 0, 0}, {255, 255, 255}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
    const auto world = open(pngBytes({PNG_COLOR_TYPE_RGB}, [&](int x, int) { return colours[x % 5]; }));
    for (const auto& [x, luma] : {std::pair{2, 0.2126}, {3, 0.7152}, {4, 0.0722}}) {
        EXPECT_NEAR(numberIn(world->probe({x, 0}), "elevation"), 108 * luma, 1e-4);
    }
}

TEST_F(DesertTerrainFile, GapsAreFilledFromTheirSurroundings) {
    const auto inGap = [](int x, int y) { return x >= 10 && x < 17 && y >= 8 && y < 13; };
    const auto marked = [&](const std::string& header, const std::string& marker) {
        std::string text = "ncols 37\nnrows 21\n" + header;
        for (int i = 0; i < mapWidth * mapHeight; ++i) {
            text +=
                (inGap(i % mapWidth, i / mapWidth) ? marker
                                                   : std::to_string(hillside(i % mapWidth, i / mapWidth))) +
                " ";
        }
        return text;
    };
    const auto seeThrough = [&](int x, int y) {
        return inGap(x, y) ? std::vector{0, 0} : std::vector{hillside(x, y), 255};
    };
    for (const std::string& bytes :
         {marked("", "-9999"), marked("NODATA_value -9999\n", "-32768"),
          marked("NODATA_value null\n", "null"), marked("NODATA_value -inf\n", "-Inf"),
          marked("NODATA_value -9999.9\n", "-9999.900390625"), marked("", "-3.402823e+38"),
          marked("nodata_value 0\n", "0.0"), marked("NODATA_value nan\n", "NaN"),
          marked("NODATA_value -3.4028234663852885981e+38\n", "-3.402823e+38"),
          marked("NODATA_value -1.79769313486232E+308\nbyteorder LSBFIRST\n", "-1.79769313486232E+308"),
          marked("", "32767"), marked("", "-999"), pngBytes({PNG_COLOR_TYPE_GRAY_ALPHA}, seeThrough)}) {
        const std::vector<float> elevation = PlainDesert::of(*open(bytes)).land.elevation;
        for (int i = 0; i < mapWidth * mapHeight; ++i) {
            const int x = i % mapWidth;
            const int y = i / mapWidth;
            ASSERT_NEAR(elevation[i], (hillside(x, y) - 10) / 2.0, inGap(x, y) ? 10 : 1e-4) << x << ',' << y;
        }
    }
}

TEST_F(DesertTerrainFile, AFlatMapIsLevelSand) {
    const auto world = open(gridText([](int, int) { return 7; }));
    const PlainDesert cells = PlainDesert::of(*world);
    EXPECT_EQ(std::ranges::count(cells.land.elevation, 0.0F), mapWidth * mapHeight);
    EXPECT_EQ(std::ranges::count(cells.land.ground, static_cast<float>(Ground::Sand)), mapWidth * mapHeight);
    run(*world, 100);
    EXPECT_TRUE(ledgersClose(*world));
}

TEST_F(DesertTerrainFile, GroundsFollowTheModelsRule) {
    const auto world = open(gridText([](int x, int y) { return 1000 * x + y; }));
    const std::vector<float> ground = PlainDesert::of(*world).land.ground;
    const auto countOf = [&](Ground type) { return std::ranges::count(ground, static_cast<float>(type)); };
    constexpr int cells = mapWidth * mapHeight;
    EXPECT_EQ(countOf(Ground::Flat), cells * 5 / 100);
    EXPECT_EQ(countOf(Ground::Flat) + countOf(Ground::Clay), cells * 35 / 100);
    EXPECT_EQ(countOf(Ground::Rock), cells - cells * 80 / 100);
    EXPECT_EQ(ground.front(), static_cast<float>(Ground::Flat));
    EXPECT_EQ(ground.back(), static_cast<float>(Ground::Rock));
}

TEST_F(DesertTerrainFile, ARunningWorldTakesTheFilesSizeAndKeepsIt) {
    const auto world = makeDesert(sized(50, 16));
    run(*world, 20);
    const std::string path = saved(gridText(hillside));
    EXPECT_NE(world->review(settingsWith({{"terrain", path}}, world->settings()))
                  .at(0)
                  .message.find("size of the file"),
              std::string::npos);
    change(*world, {{"terrain", path}});
    const Settings fitted =
        sized(mapWidth, mapHeight,
              {{"terrain", path}, {"boundary", "open"}, {"georeference", "10 226 30;0 630 30 30;"}});
    EXPECT_TRUE(world->settings() == fitted);
    EXPECT_EQ(world->step(), 20);

    std::filesystem::remove(path);
    const Assignments larger{{"width", "99"}, {"boundary", "wrap"}};
    EXPECT_NE(world->review(settingsWith(larger, fitted)).at(0).message.find("37 × 21"), std::string::npos);
    change(*world, larger);
    EXPECT_TRUE(world->settings() == fitted);
    change(*world, {{"relief", "10"}});
    EXPECT_EQ(numberIn(world->probe({36, 20}), "elevation"), 10);
    EXPECT_TRUE(ledgersClose(*world));

    change(*world, {{"terrain", ""}, {"width", "99"}});
    EXPECT_EQ(PlainDesert::of(*world).land.elevation,
              reference::PlainTerrain::generate(world->settings()).elevation);
}

TEST_F(DesertTerrainFile, ANewFileLeavesNoPatchOfTheOldFields) {
    const auto world = makeDesert(sized(16, 16));
    run(*world, 50);
    change(*world, {{"terrain", saved(gridText(hillside))}});
    const auto fresh = makeDesert(world->settings());
    EXPECT_EQ(world->checksum(), fresh->checksum());
    EXPECT_TRUE(ledgersClose(*world));

    run(*world, 50);
    const double water = numberIn(world->probe({3, 3}), "water");
    change(*world, {{"relief", "10"}});
    EXPECT_EQ(numberIn(world->probe({3, 3}), "water"), water);
}

TEST_F(DesertTerrainFile, BadGridsAreRefusedWithThePlace) {
    const std::string good = gridText(hillside);
    EXPECT_TRUE(refused("", "it is no GeoTIFF"));
    EXPECT_TRUE(refused(good + '\0', "line 28: there are more elevations"));
    EXPECT_TRUE(refused("ncols 37\nnrow 21\n", "line 2: \"nrow\" is neither a number nor a key of an ESRI "
                                               "grid's header; the nearest key is \"nrows\""));
    EXPECT_TRUE(refused("ncols\n37\n", "line 1: ncols has no value"));
    EXPECT_TRUE(refused("ncols 37.5\n", "line 1: ncols must be a count of cells"));
    EXPECT_TRUE(refused("ncols 37\r\nNCOLS 38\r\n", "line 2: ncols is given twice"));
    EXPECT_TRUE(
        refused("ncols 37\nnrows 21\n1 2\n3 high", "line 4: an elevation must be a number, not \"high\""));
    EXPECT_TRUE(refused("ncols 37\nnrows 21\n1 1e999", "line 3: an elevation must be a number"));
    EXPECT_TRUE(refused(good.substr(0, good.size() - 4) + "1,001", "line 27: the comma in \"1,001\" may"));
    EXPECT_TRUE(refused(good.substr(0, good.size() - 4), "line 27: the file ends after 776 elevations"));
    EXPECT_TRUE(refused(good + "5\n", "line 28: there are more elevations"));
    EXPECT_TRUE(refused(gridText([](int, int) { return -9999; }), "no cell has an elevation"));
    EXPECT_TRUE(
        test::refuses([] { makeDesert(settingsWith({{"terrain", CELLARIUM_SOURCE_DIR}})); }, "is a folder"));
}

TEST_F(DesertTerrainFile, DamagedPngsAreRefused) {
    std::string bytes = pngBytes({}, [](int x, int y) { return std::vector{hillside(x, y)}; });
    EXPECT_TRUE(refused(bytes.substr(0, bytes.size() - 30), "the PNG cannot be read: it ends too soon"));
    bytes[bytes.size() - 30] ^= 1;
    EXPECT_TRUE(refused(bytes, "the PNG cannot be read"));
}

TEST_F(DesertTerrainFile, ClaimedSizesAreCheckedBeforeAnyCellIsRead) {
    EXPECT_TRUE(refused(
        "ncols 4000000000\nnrows 4000000000\n1",
        "the terrain is 4,000,000,000 × 4,000,000,000 cells, but each side must be from 16 to 16,384"));
    EXPECT_TRUE(refused("ncols -20\nnrows 20\n1", "the terrain is -20 × 20"));
    EXPECT_TRUE(refused("ncols 4\nnrows 4\n1", "the terrain is 4 × 4"));
    EXPECT_TRUE(refused("ncols 1e300\nnrows 20\n1", "line 1: ncols must be a count of cells"));
    EXPECT_TRUE(refused("ncols 16384\nnrows 16384\n1", "A desert of 16,384 × 16,384 needs"));
    EXPECT_TRUE(refused(pngBytes({}, nullptr, 20, 2'000'000'000), "the terrain is 20 × 2,000,000,000"));
    EXPECT_TRUE(refused(pngBytes({}, nullptr, 16000, 16000), "A desert of 16,000 × 16,000 needs"));
}

} // namespace
} // namespace cellarium::desert
