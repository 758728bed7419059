#include "io/documents.hpp"

#include "io/file_formats.hpp"
#include "io/output_file.hpp"
#include "io/time_series.hpp"
#include "support/driving.hpp"

#include <png.h>

namespace cellarium::io {
namespace {

Image wholePicture(const World& world, const PictureOptions& options, Warnings& warnings) {
    Progress progress;
    return pictureOf(world, framingOf(world, options, warnings), options.style, progress);
}

using Names = std::set<std::string>;

Image readPng(const std::filesystem::path& path) {
    png_image png{.version = PNG_IMAGE_VERSION};
    EXPECT_NE(png_image_begin_read_from_file(&png, path.c_str()), 0);
    png.format = PNG_FORMAT_BGRA;
    Image image(static_cast<int>(png.width), static_cast<int>(png.height));
    EXPECT_NE(png_image_finish_read(&png, nullptr, image.pixels().data(), 0, nullptr), 0);
    return image;
}

void advanceBy(const Document& document, int steps) {
    Progress progress;
    document.world->advance(steps, progress);
}

TEST(Opening, GoesByContentAndNotByName) {
    const test::ScratchFolder folder;
    folder.write("a.rle", "# world = 'desert'\n  world='heat'");
    folder.write("b", std::string("#C world = \"heat\"\n") + gliderRle);
    EXPECT_EQ(openPath(folder / "a.rle").world->kind().name, "heat");
    EXPECT_EQ(openPath(folder / "b").notes.name, "Glider");
}

TEST(Opening, SaysWhatIsWrongWithTheFile) {
    const test::ScratchFolder folder;
    const OpenOptions desert{.kind = &worldKindNamed("desert")};
    EXPECT_TRUE(test::refuses([&] { openPath(folder / "none.rle"); }, "none.rle: No such file"));
    EXPECT_TRUE(test::refuses([&] { openPath(folder.path()); }, "Is a directory"));
    EXPECT_TRUE(test::refuses([&] { openText(gliderRle, desert); }, "no scenario or saved world for desert"));
    EXPECT_TRUE(test::refuses([&] { openText("world = 'heat'", desert); }, "is a scenario for heat"));
}

TEST(Opening, WarnsWhenOverridesCropAPattern) {
    const std::string row = "#CXRLE Pos=-5,0\nx = 10, y = 1\n10o!";
    EXPECT_TRUE(openText(row, {.overrides = {{"topology", "wrap"}, {"width", "10"}}}).warnings.empty());
    const Document cropped = openText(row, {.overrides = {{"topology", "closed"}, {"width", "6"}}});
    ASSERT_EQ(cropped.warnings.size(), 1);
    EXPECT_NE(cropped.warnings[0].find("4 of 10"), std::string::npos);
}

TEST(Opening, OverriddenEdgesCentreAPatternWithoutAPosition) {
    const Document row = openText("10o!", {.overrides = {{"topology", "closed"}, {"width", "10"}}});
    EXPECT_TRUE(row.warnings.empty());
    EXPECT_EQ(row.world->checksum(), openText("x = 10, y = 1, rule = Life:P10,100\n10o!").world->checksum());
}

TEST(Opening, ARuleMayLeaveOutSurvivalAsInFiles) {
    EXPECT_EQ(openText(gliderRle, {.overrides = {{"rule", "B234"}}}).world->settings().text("rule"),
              "B234/S");
}

TEST(Opening, NeverDropsCellsInSilence) {
    for (const char* text : {"x = 3, y = 3\nbo$\n!junk\n2bo$\n3o!", "x = 3, y = 3\nbo$\nboo!\n2bo$3o!",
                             ".O\n```\n..O\nOOO\n", "#Life 1.06\n0 0\n```\n1 1\n"}) {
        const Document document = openText(text);
        ASSERT_EQ(document.warnings.size(), 1) << text;
        EXPECT_NE(document.warnings[0].find("looks like cells"), std::string::npos);
    }
    EXPECT_TRUE(test::refuses([] { openText("x = 3, y = 3\nbo$\n2bo$ [code]\n3o!"); }, "text:3: a code tag"));
    EXPECT_TRUE(test::refuses([] { openText("\x89PNG\r\n"); }, "PNG picture"));
}

TEST(Saving, EveryWorldWritesEveryFormatThatItOffers) {
    for (const WorldKind* kind : worldKinds()) {
        const test::ScratchFolder folder;
        const Document document = smallWorld(*kind);
        test::change(*document.world,
                     kind->openingSettings); // Only the evolving desert has a tree of descent.
        Names expected;
        for (const FileFormat& format : formatsToSave(*kind)) {
            for (const std::string& ending : format.endings) {
                saveAs(folder / *expected.insert("world" + ending).first, document);
                const bool isEmptyTree = format.endings.front() == ".nwk"; // That is ";" and a line end.
                EXPECT_GT(file_size(folder / ("world" + ending)), isEmptyTree ? 1 : 20);
            }
        }
        EXPECT_EQ(folder.names(), expected);
        EXPECT_TRUE(
            test::refuses<SettingError>([&] { saveAs(folder / "world.xyz", document); }, ".toml .png"));
    }
}

TEST(Saving, APatternKeepsItsCellsStepAndNotes) {
    const test::ScratchFolder folder;
    const Document glider = openText(gliderRle);
    advanceBy(glider, 41);
    for (const char* name : {"a.RLE", "a.mc.gz"}) {
        saveAs(folder / name, glider);
        const Document opened = openPath(folder / name);
        EXPECT_EQ(opened.world->checksum(), glider.world->checksum());
        EXPECT_EQ(opened.world->step(), 41);
        EXPECT_EQ(opened.notes.name, "Glider");
    }
}

TEST(OutputFile, BringsItsCopyUpToDate) {
    const test::ScratchFolder folder;
    OutputFile file(folder / "a");
    const auto copyAfter = [&](std::string_view more, std::string_view ending) {
        file.stream() << more;
        file.publishCopy(ending);
        return folder.read("a");
    };
    EXPECT_EQ(copyAfter("one ", "a long ending"), "one a long ending");
    create_hard_link(folder / "a", folder / "same");
    EXPECT_EQ(copyAfter("", "end"), "one end");
    EXPECT_EQ(copyAfter("two ", ""), "one two ");
    EXPECT_EQ(folder.read("same"), "one two "); // It was not written anew.
    folder.write("a", "someone else's");
    EXPECT_EQ(copyAfter("three ", "end"), "one two three end");
}

TEST(Recording, ANetcdfFileStaysReadableLongAfterACheckpoint) {
    const test::ScratchFolder folder;
    const std::string scenario = "world = 'heat'\n[settings]\nwidth = 4\nheight = 4\ndepth = 256";
    const Document heat = openText(scenario);
    const auto series = openTimeSeries(folder / "run.nc", *heat.world, {});
    Progress progress;
    series->append(*heat.world, progress);
    series->checkpoint(*heat.world);
    for (int step = 1; step <= 300; ++step) { // The chunks' index outgrows HDF5's cache.
        advanceBy(heat, 1);
        series->append(*heat.world, progress);
        if (step % 50 == 0) {
            const std::filesystem::path killed = folder / (std::to_string(step) + ".nc");
            copy_file(folder / "run.nc", killed);
            EXPECT_NO_THROW(openText(scenario, {.overrides = {{"initial", killed.string()}}})) << step;
        }
    }
}

TEST(OutputFile, LeavesTheOldFileUntilItCommits) {
    const test::ScratchFolder folder;
    folder.write("real", "old");
    permissions(folder / "real", std::filesystem::perms(0640));
    create_symlink(folder / "real", folder / "link");
    OutputFile(folder / "link").stream() << "abandoned";
    EXPECT_EQ(folder.names(), (Names{"link", "real"}));

    OutputFile file(folder / "link");
    file.stream() << "new" << std::flush;
    EXPECT_EQ(folder.read("real"), "old");
    file.commit();
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_TRUE(is_symlink(folder / "link"));
    EXPECT_EQ(status(folder / "real").permissions(), std::filesystem::perms(0640));
    EXPECT_TRUE(
        test::refuses([&] { const OutputFile none(folder / "no/file"); }, "its folder does not exist"));
    EXPECT_TRUE(test::refuses([&] { const OutputFile none(folder.path()); }, "it is a folder"));
}

TEST(Pictures, ABoundedWorldIsOnePixelACellTimesTheScale) {
    const test::ScratchFolder folder;
    for (const WorldKind* kind : worldKinds()) {
        const Document document = smallWorld(*kind);
        const Box edges = document.world->extent().edges.value();
        Image painted;
        Viewport whole{
            edges.x, edges.y, 0, 40, 24, Projection::Top, {0, 0, document.world->extent().depth / 2}};
        document.world->paint(whole, {}, painted);
        saveAs(folder / "a.png", document);
        EXPECT_TRUE(readPng(folder / "a.png") == painted);

        saveAs(folder / "a.png", document, {.scale = 3});
        whole.detail = 3;
        document.world->paint(whole, {}, painted);
        const int square = kind->isLand ? 1 : 3;
        const Image large = readPng(folder / "a.png");
        ASSERT_EQ(large.pixels().size(), 120 * 72);
        for (int pixel = 0; pixel < 120 * 72; ++pixel) {
            ASSERT_EQ(large.pixels()[pixel], painted.row(pixel / 120 / square)[pixel % 120 / square]);
        }
    }
}

TEST(Pictures, APngOfAnyNumberOfColoursReadsBackAsItWasPainted) {
    const test::ScratchFolder folder;
    const auto expectSame = [&](const Document& document, const PictureOptions& options) {
        Progress progress;
        saveAs(folder / "a.png", document, options);
        EXPECT_TRUE(readPng(folder / "a.png") == pictureOf(*document.world,
                                                           framingOf(*document.world, options, pictureLimit),
                                                           options.style, progress));
    };
    for (const int states : {2, 3, 4, 5, 16, 17, 256}) {
        const Document life =
            openText("world = 'life'\n[settings]\nrule = '/2/" + std::to_string(states) + "'\ndensity = 0.1");
        Progress progress;
        life.world->advance(states / 2, progress);
        for (const int width : {1, 2, 7, 8, 33}) {
            SCOPED_TRACE(testing::Message() << states << " states, " << width << " wide");
            expectSame(life, {.area = Box{0, -40, width, 80}});
        }
    }
    expectSame(openText("world = 'life'\n[settings]\nwidth = 2100\nheight = 2100"), {});
    expectSame(smallWorld(worldKindNamed("desert")), {.scale = 25});
    for (const char* settings : {"scene = 'empty'", "noise = 0.9"}) { // Both have transparent corners.
        expectSame(openText(std::string("world = 'heat'\n[settings]\n") + settings),
                   {.projection = Projection::Volume, .fit = 90});
    }
}

TEST(Pictures, FarFlungCellsAreZoomedOutAndStillShow) {
    std::vector<std::string> warnings;
    const Image image = wholePicture(*openText("#Life 1.06\n-7 0\n999999999 3\n").world, {}, warnings);
    EXPECT_LE(image.width(), 4097);
    EXPECT_EQ(image.height(), 1);
    EXPECT_EQ(std::ranges::count(image.pixels(), image.row(0)[image.width() / 2]), image.width() - 2);
    EXPECT_EQ(warnings.size(), 1);
    EXPECT_EQ(wholePicture(*openText(gliderRle).world, {}, warnings).pixels().size(), 9);
}

TEST(Pictures, BandsAddUpToWhatOnePaintingGives) {
    Warnings warnings;
    for (const WorldKind* kind : worldKinds()) {
        const Document document = smallWorld(*kind);
        const PictureOptions options{.scale = kind->dimensions == 3 ? 2 : 1,
                                     .projection =
                                         kind->dimensions == 3 ? Projection::Volume : Projection::Top};
        const Viewport whole = framingOf(*document.world, options, warnings).viewport;
        Image expected;
        document.world->paint(whole, {}, expected);
        Image band;
        const int first = whole.height / 3;
        document.world->paint(whole.band(first, 7), {}, band);
        EXPECT_TRUE(std::ranges::equal(band.pixels(), std::span(expected.row(first), 7 * whole.width)))
            << kind->name;
        EXPECT_TRUE(wholePicture(*document.world, options, warnings) == expected) << kind->name;
    }
}

TEST(Pictures, OnlyADeepWorldHasOtherProjections) {
    std::vector<std::string> warnings;
    const Document heat = smallWorld(worldKindNamed("heat"));
    const auto size = [&](Projection projection) {
        const Image image = wholePicture(*heat.world, {.projection = projection}, warnings);
        return std::pair(image.width(), image.height());
    };
    EXPECT_EQ(size(Projection::Front), std::pair(40, 64));
    EXPECT_EQ(size(Projection::Side), std::pair(24, 64));
    EXPECT_EQ(size(Projection::Volume), std::pair(512, 512));
    EXPECT_TRUE(test::refuses(
        [&] { wholePicture(*openText(gliderRle).world, {.projection = Projection::Side}, warnings); },
        "flat"));
}

TEST(TimeSeries, SkipsRepeatsAndAppearsOnlyWhenFinished) {
    const test::ScratchFolder folder;
    const Document glider =
        openText("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!", {.overrides = {{"engine", "tiles"}}});
    const auto series = openTimeSeries(folder / "a.csv", *glider.world, {});
    Progress progress;
    for (const int steps : {0, 0, 4}) {
        advanceBy(glider, steps);
        series->append(*glider.world, progress);
    }
    EXPECT_FALSE(exists(folder / "a.csv"));
    series->finish(progress);
    EXPECT_EQ(folder.read("a.csv"), "step,population,bounds,engine\n0,5,0 0 3 3,tiles\n4,5,1 1 3 3,tiles\n");
}

TEST(TimeSeries, NetcdfNeedsEdgesThatStayPut) {
    const test::ScratchFolder folder;
    EXPECT_TRUE(
        test::refuses([&] { saveAs(folder / "a.nc", openText(gliderRle)); }, "needs a world with edges"));
    EXPECT_TRUE(folder.names().empty());

    const auto series = openTimeSeries(folder / "a.nc", *smallWorld(worldKindNamed("heat")).world, {});
    Progress progress;
    EXPECT_TRUE(test::refuses([&] { series->append(*openText("world = 'heat'").world, progress); },
                              "now has another size"));
    series->finish(progress);
    EXPECT_EQ(folder.names(), Names{"a.nc"});
}

} // namespace
} // namespace cellarium::io
