// Films are read back by ffprobe and ffmpeg, and compared with what the world paints or with known cells.

#include "io/film.hpp"

#include "io/documents.hpp"

#include <cstring>

namespace cellarium::io {
namespace {

class Filming : public testing::Test {
protected:
    void TearDown() override { setenv("PATH", searchPath_.c_str(), 1); }

    /// Returns the warnings, and fills `painted` with a picture for each frame.
    std::vector<std::string> record(const std::string& name, World& world, const FilmPlan& plan) {
        std::vector<std::string> warnings;
        Progress progress;
        const auto film = openFilm(folder / name, world, plan, warnings, progress);
        painted.clear();
        for (BigInt taken = 0; taken <= plan.steps; taken += plan.every) {
            world.advance(taken > 0 ? plan.every : 0, progress);
            film->append(world, progress);
            painted.push_back(
                pictureOf(world, framingOf(world, plan.picture, filmLimit), plan.picture.style, progress));
        }
        film->finish(progress);
        return warnings;
    }

    /// What the command writes to "$OUT" about the file "$FILM".
    [[nodiscard]] std::string inspect(const std::string& name, const std::string& command) const {
        setenv("FILM", (folder / name).c_str(), 1);
        setenv("OUT", (tools / "out").c_str(), 1);
        EXPECT_EQ(std::system(command.c_str()), 0) << command;
        return tools.read("out");
    }

    [[nodiscard]] std::string probe(const std::string& name, const std::string& entries) const {
        return inspect(name, "ffprobe -v error -count_frames -of csv=p=0 -show_entries stream=" + entries +
                                 R"( "file:$FILM" >"$OUT")");
    }

    [[nodiscard]] std::vector<Image> framesOf(const std::string& name, int width, int height) const {
        const std::string bytes = inspect(
            name,
            R"(ffmpeg -v error -nostdin -i "file:$FILM" -fps_mode passthrough -f rawvideo -pix_fmt bgra - >"$OUT")");
        const std::size_t size = sizeof(Pixel) * width * height;
        EXPECT_EQ(bytes.size() % size, 0);
        std::vector<Image> frames(bytes.size() / size, Image(width, height));
        for (std::size_t i = 0; i < frames.size(); ++i) {
            std::memcpy(frames[i].pixels().data(), bytes.data() + i * size, size);
        }
        return frames;
    }

    /// Leaves only `tools` on the PATH, with this script as its ffmpeg unless it is empty.
    void replaceFfmpeg(const std::string& script) const {
        if (!script.empty()) {
            tools.write("ffmpeg", "#!/bin/sh\n" + script + "\n");
            permissions(tools / "ffmpeg", std::filesystem::perms::owner_all);
        }
        setenv("PATH", tools.path().c_str(), 1);
    }

    /// The mean difference of a colour channel. The frame may be larger than the picture.
    static double meanError(const Image& frame, const Image& picture) {
        double sum = 0;
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                const Pixel expected =
                    picture.row(std::min(y, picture.height() - 1))[std::min(x, picture.width() - 1)];
                for (const int shift : {0, 8, 16}) {
                    sum += std::abs(static_cast<int>(frame.row(y)[x] >> shift & 255) -
                                    static_cast<int>(expected >> shift & 255));
                }
            }
        }
        return sum / (3.0 * frame.width() * frame.height());
    }

    const test::ScratchFolder folder;
    const test::ScratchFolder tools;
    std::vector<Image> painted;

private:
    const std::string searchPath_ = std::getenv("PATH");
};

TEST_F(Filming, AGifOfEveryWorldShowsWhatItPaints) {
    for (const WorldKind* kind : worldKinds()) {
        SCOPED_TRACE(kind->name);
        record("a.gif", *smallWorld(*kind).world, {.picture = {.scale = 2}, .steps = 12, .every = 4});
        const std::vector<Image> frames = framesOf("a.gif", 80, 48);
        ASSERT_EQ(frames.size(), 4);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            EXPECT_LT(meanError(frames[i], painted[i]), 3);
        }
    }
    EXPECT_EQ(folder.names(), std::set<std::string>{"a.gif"});
}

TEST_F(Filming, AGifWithFewColoursIsExact) {
    const Document life = openText("world = 'life'\n[settings]\nwidth = 31\nheight = 17\ncolors = 'rainbow'");
    record("a.gif", *life.world, {.steps = 30});
    EXPECT_TRUE(framesOf("a.gif", 31, 17) == painted);
}

TEST_F(Filming, VideosRepeatTheLastPixelsOfAnOddSide) {
    for (const auto& [name, codec] : {std::pair{"a.mp4", "h264"}, {"a.WebM", "vp9"}}) {
        const Document life = openText(
            "world = 'life'\n[settings]\nwidth = 13\nheight = 9\ncolors = 'rgb'\nrgb = [40, 160, 90]");
        record(name, *life.world, {.picture = {.scale = 15}, .steps = 5, .framesPerSecond = 10});
        EXPECT_EQ(probe(name, "codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames"),
                  codec + std::string(",196,136,yuv420p,10/1,6\n"));
        EXPECT_EQ(probe(name, "color_space,color_transfer,color_primaries"), "bt709,iec61966-2-1,bt709\n");
        const std::vector<Image> frames = framesOf(name, 196, 136);
        ASSERT_EQ(frames.size(), 6);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            EXPECT_LT(meanError(frames[i], painted[i]), 4) << name;
        }
    }
}

TEST_F(Filming, AGliderCrossesASteadyFrame) {
    const Document glider = openText(gliderRle);
    record("a.gif", *glider.world, {.steps = 40, .every = 4});
    EXPECT_EQ(glider.world->step(), 40);

    // It is 3 cells wide and moves by 10, between margins of 2.
    const std::vector<Image> frames = framesOf("a.gif", 17, 17);
    ASSERT_EQ(frames.size(), 11);
    for (int i = 0; i < 11; ++i) {
        Image expected(17, 17, 0xffffffff);
        for (const auto& [x, y] : {std::pair{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
            expected.row(2 + i + y)[2 + i + x] = 0xff000000;
        }
        EXPECT_TRUE(frames[i] == expected) << i;
    }
}

TEST_F(Filming, ALoopFollowsAGliderWithoutADoubledFrame) {
    const Document glider = openText(gliderRle);
    const Motion motion = glider.world->kind().findMotion(*glider.world, std::nullopt, Progress()).value();
    record("a.gif", *glider.world,
           {.picture = {.scale = 4, .hasGrid = true},
            .steps = 2 * motion.period,
            .loops = true,
            .followed = motion});
    const std::vector<Image> frames = framesOf("a.gif", 32, 28);
    ASSERT_EQ(frames.size(), 8);
    for (int i = 0; i < 4; ++i) {
        EXPECT_TRUE(frames[i] == frames[i + 4]) << i;
        EXPECT_FALSE(frames[i] == frames[7 - i]) << i;
    }
    const Image& first = frames.front();
    EXPECT_EQ(first.row(2)[2], 0xffffffff);
    EXPECT_NE(first.row(2)[3], 0xffffffff);
    EXPECT_EQ(first.row(3)[2], first.row(2)[3]);
}

TEST_F(Filming, AVastRunIsZoomedOut) {
    const BigInt leap = BigInt(1) << 80;
    const auto warnings = record("a.gif", *openText(gliderRle).world,
                                 {.picture = {.fit = 64}, .steps = leap * 3, .every = leap});
    EXPECT_TRUE(warnings.empty());
    // 3·2^78 cells are 48 squares of 2^74, and the margins reach into one more at each end.
    EXPECT_EQ(probe("a.gif", "width,height,nb_read_frames"), "50,50,4\n");
}

TEST_F(Filming, AnyFileNameIsSafe) {
    const std::string name = "-y pipe:1 100%d 'a' \"b\" $(c);.gif";
    create_directory(folder / name);
    record(name + "/" + name, *openText(gliderRle).world, {.steps = 1});
    EXPECT_EQ(probe(name + "/" + name, "nb_read_frames"), "2\n");
    EXPECT_EQ(folder.names(), std::set{name});
}

TEST_F(Filming, AMissingFfmpegIsReportedAtOnce) {
    replaceFfmpeg("");
    for (const Document& document : {openText(gliderRle), smallWorld(worldKindNamed("heat"))}) {
        EXPECT_TRUE(test::refuses([&] { record("a.mp4", *document.world, {.steps = 5}); },
                                  "a.mp4: films need the ffmpeg program"));
        EXPECT_EQ(document.world->step(), 0);
    }
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(Filming, AFailingFfmpegGivesItsReasonAndLeavesTheOldFile) {
    folder.write("a.gif", "old");
    for (const auto& [script, message] :
         {std::pair{"echo 'Unknown encoder' >&2; echo more >&2; exit 1", "ffmpeg failed: Unknown encoder"},
          {"kill -KILL $$", "ffmpeg was ended by a signal"},
          {"exit 0", "ffmpeg failed: it gave no reason"}}) {
        replaceFfmpeg(script);
        // A frame is more than the socket holds, so the writing outlasts the reader.
        EXPECT_TRUE(test::refuses(
            [&] { record("a.gif", *smallWorld(worldKindNamed("life")).world, {{.scale = 32}}); }, message));
        EXPECT_EQ(folder.read("a.gif"), "old");
        EXPECT_EQ(folder.names().size(), 1);
    }
}

TEST(Framing, FitsCropsAndKeepsToTheLimit) {
    const Extent extent{Box{-50, -20, 100, 40}};
    const auto size = [&](const PictureOptions& options) {
        const Framing framing = framingOf(extent, {}, options, filmLimit);
        return std::tuple(framing.width(), framing.height(), !framing.warning.empty());
    };
    EXPECT_EQ(size({.fit = 512}), std::tuple(500, 200, false));
    EXPECT_EQ(size({.fit = 99}), std::tuple(50, 20, false));
    EXPECT_EQ(size({.scale = 3, .area = Box{40, 0, 1000, 7}}), std::tuple(30, 21, false));
    EXPECT_EQ(size({.scale = 64}), std::tuple(4000, 1600, true));
    EXPECT_EQ(size({.projection = Projection::Volume, .fit = 300}), std::tuple(300, 300, false));
    EXPECT_EQ(size({.scale = 64, .projection = Projection::Volume}), std::tuple(3072, 3072, true));
    EXPECT_TRUE(test::refuses([&] { size({.area = Box{50, 0, 5, 5}}); }, "holds no cell"));
}

} // namespace
} // namespace cellarium::io
