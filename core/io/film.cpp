#include "io/film.hpp"

#include "base/text.hpp"
#include "io/ffmpeg.hpp"
#include "io/film_palette.hpp"
#include "io/zstd_stream.hpp"

#include <fmt/format.h>

namespace cellarium::io {
namespace {

using FfmpegArguments = std::vector<std::string>;

/// A run that is meant to be interrupted may have no end in sight.
constexpr int mostRehearsedFrames = 10'000;
constexpr int rehearsalMargin = 2; ///< In cells.
/// Room is kept for so many frames that ffmpeg has taken and not yet written. Version 7 holds about 45, and
/// more with more cores. The rest is margin, since those frames also make the mean frame seem smaller.
constexpr double framesInEncoder = 128;

/// All that the live cells cover in the film's frames, with a margin; empty if there never are any.
std::optional<Box> rehearsedArea(const World& world, const FilmPlan& plan, Warnings& warnings,
                                 Progress& progress) {
    const BigInt steps = std::min(plan.steps, plan.every * mostRehearsedFrames);
    const double frames = ((steps + plan.every - 1) / plan.every).toDouble();
    Box area = world.content().value_or(Box());
    try {
        const std::unique_ptr<World> copy = world.snapshot(progress);
        for (int frame = 0; frame < frames && !progress.cancelled(); ++frame) {
            Progress stepping = progress.part(frame / frames, (frame + 1) / frames);
            copy->advance(std::min(plan.every, steps - plan.every * frame), stepping);
            area =
                area.united(plan.followedFor(world.step() - copy->step(), copy->content().value_or(Box())));
            stepping.report(1);
        }
    } catch (const BudgetError&) {
        warnings.emplace_back("The memory budget had no room to try the whole run beforehand, so the pattern "
                              "may leave the film's frame.");
    } catch (const LimitError&) { // NOLINT(bugprone-empty-catch): the run itself will meet it, and say so.
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the area so far will do.
    }
    if (area.empty()) {
        return std::nullopt;
    }
    return Box::between(area.x - rehearsalMargin, area.y - rehearsalMargin, area.right() + rehearsalMargin,
                        area.bottom() + rehearsalMargin);
}

/// The words of `options`, and then the file that they apply to.
FfmpegArguments argumentsWithFile(std::string_view options, const OutputFile& file) {
    FfmpegArguments arguments;
    for (const std::string_view word : split(options, ' ')) {
        arguments.emplace_back(word);
    }
    arguments.push_back(Ffmpeg::argumentFor(file.temporaryPath()));
    return arguments;
}

/// Paints the frames of a film.
class FilmCamera {
public:
    FilmCamera(Framing framing, FilmPlan plan, const World& world)
        : framing_(std::move(framing)),
          plan_(std::move(plan)),
          firstStep_(world.step()),
          pixels_(world.machine().memory) {
        pixels_.reserve(pixelCount());
    }

    [[nodiscard]] const Framing& framing() const { return framing_; }
    /// For frames on ffmpeg's standard input.
    [[nodiscard]] std::string inputOptions(std::string_view pixelFormat) const {
        return fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
                           pixelFormat, framing_.width(), framing_.height(), plan_.framesPerSecond);
    }
    [[nodiscard]] std::size_t pixelCount() const {
        return static_cast<std::size_t>(framing_.width()) * framing_.height();
    }

    /// The frame lasts until the next call. It is empty at the end of a loop, which is the start again. Each
    /// row is shown to `retouch`.
    std::span<const std::byte> paint(const World& world, FunctionRef<void(std::span<Pixel>)> retouch,
                                     Progress& progress) {
        const BigInt done = world.step() - firstStep_;
        if (plan_.loops && done == plan_.steps) {
            return {};
        }
        Framing framing = framing_;
        const Box moved = plan_.followedFor(done, {});
        framing.viewport.left += moved.x >> framing.viewport.level;
        framing.viewport.top += moved.y >> framing.viewport.level;
        if (plan_.steps > 0) {
            framing.viewport.yaw += plan_.picture.turn * done.toDouble() / plan_.steps.toDouble();
        }
        pixels_.clear();
        forEachRowOfPicture(world, framing, plan_.picture.style, progress, [&](std::span<const Pixel> row) {
            pixels_.insert(pixels_.end(), row.begin(), row.end());
            retouch(std::span(pixels_).last(row.size()));
        });
        return std::as_bytes(std::span(pixels_));
    }

private:
    Framing framing_;
    FilmPlan plan_;
    BigInt firstStep_;
    CountedVector<Pixel> pixels_;
};

/// MP4 or WebM, in the form that every player takes: BT.709 colour, at half the resolution of brightness.
/// Transparent pixels come out black, as the alpha byte is ignored.
class Video final : public TimeSeries {
public:
    Video(const std::filesystem::path& path, FilmCamera camera, std::string_view codecOptions)
        : camera_(std::move(camera)),
          file_(path),
          encoder_(
              file_,
              argumentsWithFile(
                  fmt::format("{} -vf {},scale=out_color_matrix=bt709:flags=area+accurate_rnd,format=yuv420p,"
                              "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
                              "-flush_packets 1 {}",
                              camera_.inputOptions("bgr0"), evenSidesFilter(), codecOptions),
                  file_)) {}

    Warnings finish(Progress& progress) override {
        encoder_.write(unsent_, progress);
        encoder_.finish(progress);
        file_.commit();
        return {};
    }

private:
    /// Colour at half resolution needs even sides, so an odd one has its last pixels repeated.
    [[nodiscard]] std::string evenSidesFilter() const {
        return fmt::format("format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear",
                           camera_.framing().width() % 2, camera_.framing().height() % 2);
    }

    void write(const World& world, Progress& progress) override {
        requireRoomFor(framesInEncoder, file_);
        encoder_.write(unsent_, progress);
        unsent_ = camera_.paint(world, [](std::span<Pixel>) {}, progress);
        try {
            encoder_.write(unsent_, progress);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the frame counts as taken.
        }
    }
    OutputFile& file() override { return file_; }

    FilmCamera camera_;
    OutputFile file_;
    Ffmpeg encoder_;
    /// Of a frame that Cancel has cut short. It is completed before the next, or at the end.
    std::span<const std::byte> unsent_;
};

/// One palette for all frames keeps colours from flickering, and lets a frame store only what has changed. It
/// is known only after the last frame, so the frames wait on the disk, losslessly, for a second pass.
/// Dithering would crawl from frame to frame, and double the size.
class Gif final : public TimeSeries {
public:
    Gif(const std::filesystem::path& path, FilmCamera camera, const MemoryAccount& memory)
        : camera_(std::move(camera)),
          palette_(memory),
          file_(path),
          frames_(path),
          packer_(frames_.stream(), -7),
          encoder_(file_, argumentsWithFile(camera_.inputOptions("pal8") + " -f gif", file_)) {}

    Warnings finish(Progress& progress) override {
        writeToFrames([this] {
            packer_.finish();
            frames_.stream().flush();
        });
        std::array<Pixel, 256> colours{};
        std::ranges::copy(palette_.choose(progress), colours.begin());
        std::ifstream packed(frames_.temporaryPath(), std::ios::binary);
        ZstdInput frames(packed);
        const auto send = [&](std::span<const std::byte> bytes) { encoder_.write(bytes, progress); };
        std::vector<Pixel> pixels(1 << 16);
        std::vector<std::uint8_t> numbers(pixels.size());
        for (std::int64_t frame = 0; frame < frameCount_; ++frame) {
            progress.report(static_cast<double>(frame) / static_cast<double>(frameCount_));
            for (std::size_t done = 0; done < camera_.pixelCount(); done += pixels.size()) {
                progress.throwIfCancelled();
                const std::span part =
                    std::span(pixels).first(std::min(pixels.size(), camera_.pixelCount() - done));
                if (const auto size = std::ssize(std::as_bytes(part));
                    frames.sgetn(reinterpret_cast<char*>(part.data()), size) != size) {
                    file_.fail("its frames cannot be read back");
                }
                palette_.number(part, numbers.data());
                send(std::as_bytes(std::span(numbers).first(part.size())));
            }
            send(std::as_bytes(std::span(colours))); // In this format, each frame ends with the palette.
        }
        encoder_.finish(progress);
        file_.commit();
        return {};
    }

private:
    void write(const World& world, Progress& progress) override {
        requireRoomFor(framesInEncoder + static_cast<double>(samples()),
                       frames_); // The second pass needs its own.
        const std::span frame =
            camera_.paint(world, [this](std::span<Pixel> row) { palette_.count(row); }, progress);
        writeToFrames([&] { packer_.sputn(reinterpret_cast<const char*>(frame.data()), std::ssize(frame)); });
        frameCount_ += frame.empty() ? 0 : 1;
    }
    OutputFile& file() override { return file_; }

    /// So that a failure names the film and the system's reason.
    void writeToFrames(FunctionRef<void()> work) {
        try {
            work();
        } catch (const Error&) {
            frames_.check();
            throw;
        }
        frames_.check();
    }

    FilmCamera camera_;
    FilmPalette palette_;
    OutputFile file_;
    OutputFile frames_; ///< It is never committed.
    ZstdOutput packer_; ///< Of a fast level: the usual one would take longer than all the rest.
    std::int64_t frameCount_ = 0;
    Ffmpeg encoder_; ///< It waits from the start, so that a run without ffmpeg fails at once.
};

} // namespace

std::unique_ptr<TimeSeries> openFilm(const std::filesystem::path& path, const World& world, FilmPlan plan,
                                     std::vector<std::string>& warnings, Progress& progress) {
    if (!plan.picture.area && !world.extent().edges) {
        const OutputFile trial(path);
        Ffmpeg(trial, {"-version"}).finish(Progress()); // Fails now, not after the rehearsal.
        plan.picture.area = rehearsedArea(world, plan, warnings, progress);
    }
    FilmCamera camera(framingOf(world, plan.picture, warnings, filmLimit), plan, world);
    const std::string name = lowerCase(path.filename().string());
    if (name.ends_with(".gif")) {
        return std::make_unique<Gif>(path, std::move(camera), world.machine().memory);
    }
    // WebM would hold back 25 frames and a cluster of 5 MB, and so hide how near the disk is to full.
    return std::make_unique<Video>(path, std::move(camera),
                                   name.ends_with(".webm")
                                       ? "-c:v libvpx-vp9 -crf 20 -b:v 0 -deadline realtime -cpu-used 6 "
                                         "-row-mt 1 -lag-in-frames 0 -cluster_size_limit 32768 -f webm"
                                       : "-c:v libx264 -crf 16 -preset veryfast -movflags +faststart -f mp4");
}

} // namespace cellarium::io
