#include "desert/view/tilted.hpp"

#include "desert/noise.hpp"
#include "desert/view/close_up.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace cellarium::desert {
namespace {

/// In cells, as hill shading takes it.
constexpr float heightPerElevation = 0.25F;

/// A place on the block's top, in squares from its north-west corner. A square is 2^level cells a side.
struct BlockPlace {
    float x;
    float y;
};

/// The height of the ground, or of the water on it, in the middle of each square. Heights are in squares too.
class Relief {
public:
    Relief(const Scene& scene, const Rect& squares, int level)
        : width_(static_cast<int>(squares.width)),
          height_(static_cast<int>(squares.height)),
          heights_(scene.machine.memory) {
        heights_.resize(static_cast<std::size_t>(width_ + 1) * (height_ + 1));
        const Grid& grid = scene.parameters.grid;
        const ShownCells across(squares.x, width_, level, grid.width);
        const ShownCells down(squares.y, height_, level, grid.height);
        const float scale = heightPerElevation / static_cast<float>(1 << level);
        using Span = std::ranges::minmax_result<float>;
        std::vector<Span> spans(height_ + 1);
        forEachBand(scene.machine.workers, height_ + 1, [&](int top, int bottom, int) {
            for (int row = top; row < bottom; ++row) {
                const int y = down.cells[std::min(row, height_ - 1)];
                const float* elevations = elevationsOf(scene.state, y);
                const std::span line(&heights_[static_cast<std::size_t>(row) * (width_ + 1)], width_ + 1);
                std::ranges::transform(across.cells, line.begin(), [&](int x) {
                    return (elevations[x] + static_cast<float>(scene.state.waterAt(x, y))) * scale;
                });
                line[width_] = line[width_ - 1];
                // Without the water, so that a flood does not move the eye.
                Span span{INFINITY, -INFINITY};
                for (const int x : across.cells) {
                    span = {std::min(span.min, elevations[x]), std::max(span.max, elevations[x])};
                }
                spans[row] = span;
            }
        });
        highest = std::ranges::max(spans, {}, &Span::max).max * scale;
        base = std::ranges::min(spans, {}, &Span::min).min * scale -
               0.03F * static_cast<float>(std::max(width_, height_));
    }

    /// The place is on the block, or less than half a square off it.
    [[nodiscard]] float at(BlockPlace place) const {
        // Within half a square of the north and west edges, the slope goes on.
        const float x = place.x - 0.5F;
        const float y = place.y - 0.5F;
        const auto column = static_cast<int>(x);
        const auto row = static_cast<int>(y);
        const float* above = &heights_[static_cast<std::size_t>(row) * (width_ + 1) + column];
        const float* below = above + width_ + 1;
        const float right = x - static_cast<float>(column);
        const float upper = above[0] + (above[1] - above[0]) * right;
        return upper + (below[0] + (below[1] - below[0]) * right - upper) * (y - static_cast<float>(row));
    }

    float highest;
    float base; ///< Of the block's underside.

private:
    int width_;
    int height_;
    CountedVector<float> heights_; ///< The last column and the last row are there twice.
};

/// Takes `share` 256ths of the second. Two channels share each multiplication.
[[gnu::always_inline]] inline Pixel mixedPixels(Pixel from, Pixel to, std::uint32_t share) {
    const auto part = [&](Pixel mask) {
        return ((from & mask) * (256 - share) + (to & mask) * share) >> 8 & mask;
    };
    return 0xff000000 | part(0xff00ff) | part(0xff00);
}

Pixel dimmedPixel(Pixel pixel, float light) {
    return mixedPixels(0, pixel, static_cast<std::uint32_t>(256 * std::clamp(light, 0.0F, 1.0F)));
}

/// Gives the colour at any place of a picture, from the four nearest pixels.
class CoverSampler {
public:
    explicit CoverSampler(const Image& image)
        : pixels_(image.row(0)), width_(image.width()), height_(image.height()) {}

    [[nodiscard]] Pixel at(float x, float y) const {
        // In 256ths of a pixel, from the middle of the first.
        const int across = std::min(std::max(static_cast<int>(256 * x) - 128, 0), 256 * (width_ - 1));
        const int down = std::min(std::max(static_cast<int>(256 * y) - 128, 0), 256 * (height_ - 1));
        const Pixel* above = pixels_ + std::ptrdiff_t{down >> 8} * width_;
        const Pixel* below = pixels_ + std::ptrdiff_t{(down + 255) >> 8} * width_;
        const int left = across >> 8;
        const int right = (across + 255) >> 8;
        return mixedPixels(mixedPixels(above[left], above[right], across & 255),
                           mixedPixels(below[left], below[right], across & 255), down & 255);
    }

private:
    const Pixel* pixels_;
    int width_;
    int height_;
};

/// Lights a picture that has a pixel for each square from the top left, so that its slopes show.
void shadeSlopes(Image& cover, const Relief& relief, const Workers& workers) {
    forEachBand(workers, cover.height(), [&](int top, int bottom, int) {
        for (int row = top; row < bottom; ++row) {
            for (int column = 0; column < cover.width(); ++column) {
                const auto x = static_cast<float>(column);
                const auto y = static_cast<float>(row);
                const float rise = relief.at({x + 1, y + 1}) - relief.at({x, y});
                cover.row(row)[column] =
                    dimmedPixel(cover.row(row)[column], std::max(0.9F + 0.25F * rise, 0.55F));
            }
        }
    });
}

/// Looks at the middle of the block. At yaw 0, north is at the back. A place is `across` squares to the right
/// of the middle, and `near` squares from it towards the eye.
struct TiltedEye {
    TiltedEye(const Viewport& viewport, const Rect& squares)
        : sinYaw(static_cast<float>(std::sin(viewport.yaw))),
          cosYaw(static_cast<float>(std::cos(viewport.yaw))),
          sinPitch(static_cast<float>(
              std::sin(std::clamp(viewport.pitch, Viewport::lowestTilt, std::numbers::pi / 2)))),
          cosPitch(std::sqrt(1 - sinPitch * sinPitch)),
          middle{static_cast<float>(squares.width) / 2, static_cast<float>(squares.height) / 2},
          radius(std::sqrt(middle.x * middle.x + middle.y * middle.y)),
          halfWidth(static_cast<float>(viewport.width) / 2),
          halfHeight(static_cast<float>(viewport.rowsAbove + viewport.height + viewport.rowsBelow) / 2) {
        fit(0, 0);
    }

    /// As large as lets a block between these heights fit at every yaw.
    void fit(float low, float high) {
        scale = 0.98F *
                std::min(halfWidth / radius, halfHeight / (radius * sinPitch + (high - low) / 2 * cosPitch));
        middleHeight = (low + high) / 2;
    }

    [[nodiscard]] BlockPlace placeAt(float across, float near) const {
        return {middle.x + across * cosYaw + near * sinYaw, middle.y - across * sinYaw + near * cosYaw};
    }
    [[nodiscard]] float acrossAt(int column) const {
        return (static_cast<float>(column) + 0.5F - halfWidth) / scale;
    }
    [[nodiscard]] float nearnessOf(BlockPlace place) const {
        return (place.x - middle.x) * sinYaw + (place.y - middle.y) * cosYaw;
    }
    [[nodiscard]] float columnOf(BlockPlace place) const {
        return halfWidth + scale * ((place.x - middle.x) * cosYaw - (place.y - middle.y) * sinYaw);
    }
    [[nodiscard]] float rowOf(float near, float height) const {
        return halfHeight + scale * (near * sinPitch - (height - middleHeight) * cosPitch);
    }

    float sinYaw;
    float cosYaw;
    float sinPitch;
    float cosPitch;
    BlockPlace middle;
    float radius;
    float halfWidth; ///< Of the picture, in pixels.
    float halfHeight;
    float scale = 0; ///< Pixels per square.
    float middleHeight = 0;
};

/// A figure, with the pixel of its foot.
struct PlacedFigure {
    float near;
    int column;
    int row;
    const StandingFigure* figure;
    bool shows = false; ///< No nearer ground hides its foot.
};

/// Without perspective, a column of pixels shows one straight line across the land. It is followed from the
/// front to the back, and ground shows where it rises above all that came before, as in the "voxel space" of
/// early flight games. So each pixel is painted once.
class BlockPainter {
public:
    BlockPainter(const TiltedEye& eye, const Relief& relief, const Image& cover, Image& image)
        : eye_(eye), relief_(relief), cover_(cover), image_(image) {}

    /// Finds what each pixel shows column by column, and then colours them row by row, which suits the cache.
    /// It marks the figures in these columns that show. Threads may paint other columns meanwhile.
    void paintColumns(int left, int right, std::span<PlacedFigure> figures) {
        const TiltedEye eye = eye_; // A local copy stays in registers.
        std::vector<Column> columns;
        std::vector<float> rows;
        const std::size_t height = image_.height();
        std::vector<float> nearness((right - left) *
                                    height); // Of the ground in each pixel, column by column.
        for (int column = left; column < right; ++column) {
            columns.push_back(followColumn(column, rows, &nearness[(column - left) * height]));
        }
        const float slack = 1 + 4 / (eye.scale * eye.sinPitch);
        for (PlacedFigure& placed : figures) {
            if (const int i = placed.column - left; i >= 0 && i < right - left) {
                // A foot on the skyline may be rounded to the pixel above the ground.
                const int row = std::max(placed.row, columns[i].top);
                placed.shows = row < columns[i].bottom && nearness[i * height + row] < placed.near + slack;
            }
        }
        const float coverScale = static_cast<float>(cover_.width()) / (2 * eye.middle.x);
        const CoverSampler cover(cover_);
        const int top = std::ranges::min(columns, {}, &Column::top).top;
        const int bottom = std::ranges::max(columns, {}, &Column::bottom).bottom;
        for (int row = top; row < bottom; ++row) {
            Pixel* pixel = image_.row(row) + left;
            std::size_t index = row;
            for (const Column column : columns) {
                if (row >= column.top && row < column.bottom) {
                    const BlockPlace place = eye.placeAt(column.across, nearness[index]);
                    *pixel = cover.at(place.x * coverScale, place.y * coverScale);
                }
                ++pixel;
                index += height;
            }
        }
    }

private:
    /// The rows in which a column shows the block's top.
    struct Column {
        int top = std::numeric_limits<int>::max();
        int bottom = 0;
        float across = 0;
    };

    /// Paints its wall, and sets the nearness that is `seen` in each row. `rows` is scratch memory.
    Column followColumn(int column, std::vector<float>& rows, float* seen) {
        const TiltedEye eye = eye_; // A local copy stays in registers.
        const float across = eye.acrossAt(column);
        // Where the line lies between the west and east edges, and between the north and south ones.
        const auto within = [](float offset, float direction, float half) {
            const float slope = std::abs(direction) < 1e-6F ? 1e-6F : direction;
            return std::pair<float, float>(std::minmax((-half - offset) / slope, (half - offset) / slope));
        };
        const auto [backX, frontX] = within(across * eye.cosYaw, eye.sinYaw, eye.middle.x);
        const auto [backY, frontY] = within(-across * eye.sinYaw, eye.cosYaw, eye.middle.y);
        const float back = std::max(backX, backY);
        float near = std::min(frontX, frontY);
        if (near <= back) {
            return {};
        }
        float row = eye.rowOf(near, relief_.at(eye.placeAt(across, near)));
        int painted = rowAtOrBelow(row); // The first of the rows that are done.
        const float facesLeft = frontX < frontY ? std::copysign(eye.cosYaw, -eye.sinYaw * eye.cosYaw)
                                                : std::copysign(eye.sinYaw, eye.sinYaw * eye.cosYaw);
        paintWall(column, row, eye.rowOf(near, relief_.base), 0.78F + 0.2F * facesLeft);

        // On flat ground, a stride rises by a pixel.
        const int strides =
            1 + static_cast<int>((near - back) * std::min(eye.scale * std::max(eye.sinPitch, 0.45F), 2.0F));
        const float stride = (near - back) / static_cast<float>(strides);
        rows.resize(strides);
        for (int i = 0; i < strides; ++i) {
            const float further = near - stride * static_cast<float>(i + 1);
            rows[i] = eye.rowOf(further, relief_.at(eye.placeAt(across, further)));
        }
        const int bottom = painted;
        for (const float nextRow : rows) {
            for (const int first = rowAtOrBelow(nextRow); painted > first;) {
                --painted;
                seen[painted] = near - stride * (row - static_cast<float>(painted) - 0.5F) / (row - nextRow);
            }
            near -= stride;
            row = nextRow;
        }
        return {painted, bottom, across};
    }

    /// The first whose middle is not above that place.
    [[nodiscard]] int rowAtOrBelow(float place) const {
        return static_cast<int>(std::clamp(place + 0.5F, 0.0F, static_cast<float>(image_.height())));
    }

    /// The block's side: beds of sandstone, which bend a little with the ground above them.
    void paintWall(int column, float top, float bottom, float light) {
        const float bedsPerRow = 60 / (eye_.scale * eye_.radius * std::max(eye_.cosPitch, 0.1F));
        for (int row = rowAtOrBelow(top); row < rowAtOrBelow(bottom); ++row) {
            const float bed = (bottom - static_cast<float>(row) - 0.25F * (bottom - top)) * bedsPerRow + 1000;
            const auto colourOfBed = [](std::uint32_t index) {
                return mixedPixels(0x8f5a3e, 0xd2a574, mix(index) & 255);
            };
            const auto index = static_cast<std::uint32_t>(bed);
            const float intoNext = std::min((bed - static_cast<float>(index)) / bedsPerRow, 1.0F);
            image_.row(row)[column] =
                dimmedPixel(mixedPixels(colourOfBed(index), colourOfBed(index + 1),
                                        static_cast<std::uint32_t>(256 * intoNext)),
                            light * (1 - 0.25F * (static_cast<float>(row) - top) / (bottom - top + 1)));
        }
    }

    const TiltedEye& eye_;
    const Relief& relief_;
    const Image& cover_;
    Image& image_;
};

/// Those that stand on the block.
std::vector<PlacedFigure> placedOnBlock(std::span<const StandingFigure> figures, const Rect& cells,
                                        const TiltedEye& eye, const Relief& relief) {
    std::vector<PlacedFigure> placed;
    placed.reserve(figures.size());
    for (const StandingFigure& figure : figures) {
        const BlockPlace place{figure.x - static_cast<float>(cells.x),
                               figure.y - static_cast<float>(cells.y)};
        if (std::abs(place.x - eye.middle.x) < eye.middle.x &&
            std::abs(place.y - eye.middle.y) < eye.middle.y) {
            const float near = eye.nearnessOf(place);
            placed.push_back({near, static_cast<int>(eye.columnOf(place)),
                              static_cast<int>(eye.rowOf(near, relief.at(place))), &figure});
        }
    }
    return placed;
}

/// Figures stand upright, and are stamped from the back to the front.
void stampThoseThatShow(std::span<const PlacedFigure> figures, const CloseUp& closeUp, const Workers& workers,
                        Image& image) {
    forEachBand(workers, image.height(), [&](int top, int bottom, int) {
        std::vector<PlacedFigure> inBand;
        std::ranges::copy_if(figures, std::back_inserter(inBand), [&](const PlacedFigure& placed) {
            return placed.shows && placed.row + closeUp.reach() >= top &&
                   placed.row - closeUp.reach() < bottom;
        });
        std::ranges::stable_sort(inBand, {}, &PlacedFigure::near);
        for (const PlacedFigure& placed : inBand) {
            closeUp.stamp(*placed.figure, placed.column, placed.row,
                          {image.row(0), image.width(), 0, top, image.width(), bottom});
        }
    });
}

} // namespace

void paintTilted(const Scene& scene, View view, const Viewport& viewport,
                 FunctionRef<void(const Viewport&, Image&)> paintTop, Image& image) {
    const Machine& machine = scene.machine;
    const Box edges{0, 0, scene.parameters.grid.width, scene.parameters.grid.height};
    const Box cells = viewport.area.value_or(edges).intersected(edges);
    image.resize(viewport.width, viewport.rowsAbove + viewport.height + viewport.rowsBelow);
    std::ranges::fill(image.pixels(), transparent);
    if (!cells.empty() && !image.pixels().empty()) {
        int level = 0; // The cover needs no more than about a pixel for each of the picture's.
        while (TiltedEye(viewport, clipped(cells)).scale * static_cast<float>(1 << level) < 0.7F) {
            ++level;
        }
        const Rect squares = clipped(squaresAround(cells, level));
        const Relief relief(scene, squares, level);
        TiltedEye eye(viewport, squares);
        eye.fit(relief.base, relief.highest);

        const bool isLandscape = view == View::Landscape;
        const int detail = isLandscape && scene.drawsDetail() && level == 0
                               ? std::clamp(static_cast<int>(eye.scale + 0.8F), 1, Viewport::mostDetail)
                               : 1;
        const auto width = static_cast<int>(squares.width);
        const auto height = static_cast<int>(squares.height);
        const Booking booking(machine.memory, 1.0 * sizeof(Pixel) * width * height * detail * detail,
                              "This picture");
        Image cover(width * detail, height * detail);
        std::optional<CloseUp> closeUp;
        std::vector<StandingFigure> figures;
        if (detail > 1) {
            closeUp.emplace(scene, detail).paint(squares, false, cover, {});
            closeUp->findFigures(squares, figures);
        } else {
            paintTop({squares.x, squares.y, level, width, height}, cover);
        }
        if (!isLandscape) {
            shadeSlopes(cover, relief, machine.workers);
        }

        std::vector<PlacedFigure> placed = placedOnBlock(figures, squares, eye, relief);
        BlockPainter block(eye, relief, cover, image);
        forEachBand(machine.workers, image.width(),
                    [&](int left, int right, int) { block.paintColumns(left, right, placed); });
        if (closeUp) {
            stampThoseThatShow(placed, *closeUp, machine.workers, image);
        }
    }
    if (viewport.rowsAbove >
        0) { // A band is cut from the whole, since a figure needs the ground at its foot.
        std::shift_left(image.pixels().begin(), image.pixels().end(),
                        std::ptrdiff_t{viewport.rowsAbove} * viewport.width);
    }
    image.resize(viewport.width, viewport.height);
}

} // namespace cellarium::desert
