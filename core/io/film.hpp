#pragma once

#include "io/picture.hpp"
#include "io/time_series.hpp"

namespace cellarium::io {

/// The area is that of H.264's level 5.2, beyond which few players go.
inline constexpr SizeLimit filmLimit{4096, 4096 * 2304, 2048};

struct FilmPlan {
    PictureOptions picture;
    /// The run that the film will be given, from the world's present step.
    BigInt steps;
    BigInt every = 1;
    int framesPerSecond = usualFramesPerSecond;
    bool loops = false; ///< The sample at the run's end gives no frame, since it is the first one again.
    Motion followed;    ///< The frames move along with this, by whole cells.

    [[nodiscard]] BigInt frames() const { return (steps + every - 1) / every + (loops ? 0 : 1); }
    /// The cells of an area, after so many steps of following.
    [[nodiscard]] Box followedFor(const BigInt& done, const Box& area) const {
        return {area.x + done * followed.shift.x / followed.period,
                area.y + done * followed.shift.y / followed.period, area.width, area.height};
    }

    static constexpr int usualFramesPerSecond = 25;
    /// GIF counts time in hundredths of a second, and browsers slow down a frame of only one.
    static constexpr int mostFramesPerSecond = 50;
    /// After the first frame, where the user does not choose.
    static constexpr int usualFrames = 250;
};

/// An empty GIF, MP4 or WebM film, by the name's ending, in which each sample is a frame.
///
/// All frames have the same size. Where neither the world's edges nor the plan say which, a copy of the
/// world rehearses the run to find all that the pattern will cover. Cancelling cuts that rehearsal short, and
/// throws nothing. A missing ffmpeg is an Error before any step is taken.
std::unique_ptr<TimeSeries> openFilm(const std::filesystem::path& path, const World& world, FilmPlan plan,
                                     std::vector<std::string>& warnings, Progress& progress);

} // namespace cellarium::io
