#include "desert/view/close_up_kernels.hpp"
#include "desert/view/colours.hpp"

namespace cellarium::desert {
namespace {

void widenLine(const float* cells, int count, int steps, const float* weights, float* line) {
    // What a vector writes past a gap's steps is overwritten by the next gap, so the first steps come last.
    for (int step = (steps - 1) / lanes * lanes; step >= 0; step -= lanes) {
        Floats taps[splineTaps];
        for (int tap = 0; tap < splineTaps; ++tap) {
            taps[tap] = load(weights + tap * mostSplineSteps + step);
        }
        for (int gap = 0; gap < count; ++gap) {
            const float* near = cells + gap;
            store(line + gap * steps + step,
                  (taps[0] * near[0] + taps[1] * near[1]) + (taps[2] * near[2] + taps[3] * near[3]));
        }
    }
}

[[gnu::flatten]] void paintGroundRow(const GroundRow& ground, const Scenery& wholeScenery,
                                     std::uint32_t* pixels) {
    const GroundRow row = ground; // Local copies stay in registers, since writing a pixel cannot change them.
    const Scenery scenery = wholeScenery;
    paintVectors(row.count, pixels, [&](int x) {
        const auto smooth = [&](SurfaceValue value) {
            const auto tap = [&](int index) {
                return load(row.cells[index] + static_cast<int>(value) * row.lineStride + x) *
                       row.weights[index];
            };
            return (tap(0) + tap(1)) + (tap(2) + tap(3));
        };
        Floats grain = textureAt(row.textures, Texture::Grain, x) - 0.5F;
        Floats ripples = textureAt(row.textures, Texture::Ripples, x);
        Floats crags = textureAt(row.textures, Texture::Crags, x);
        // Rock ends in a sharp and ragged edge, where smoothing alone would blur it into the sand.
        Floats blurred = smooth(SurfaceValue::Rock);
        Floats rock = saturated(0.5F + (blurred - 0.5F + 0.22F * crags) * (2.0F + 6 * row.roughness));
        Floats moreRock = row.roughness * (rock - blurred);
        Floats rough = 0.05F * ripples * smooth(SurfaceValue::Sand) + 0.2F * crags * rock;
        Colours colours = scaled({smooth(SurfaceValue::Red) * (1.0F - 0.3F * moreRock),
                                  smooth(SurfaceValue::Green) * (1.0F - 0.45F * moreRock),
                                  smooth(SurfaceValue::Blue) * (1.0F - 0.4F * moreRock)},
                                 1.0F + 0.05F * grain + row.roughness * rough);
        Floats depth = smooth(SurfaceValue::Water);
        if (xsimd::any(depth > Floats(0))) {
            // A sharp shore, and shallows through which the ground shows.
            colours = blended(
                colours, scaled(onRamp(ramps::openWater, 0.5F * depth), 1.0F + 0.06F * row.roughness * crags),
                saturated(40.0F * (depth - 0.03F)) * atMost(0.4F + 2.0F * depth, 0.92F));
        }
        return underSky(colours, scenery, smooth(SurfaceValue::Cloud));
    });
}

[[gnu::flatten]] void stampSprite(const Stamp& stamp, int footX, int footY, const PixelWindow& wholeWindow) {
    const Sprite sprite = *stamp.sprite;
    const PixelWindow window = wholeWindow;
    const auto larger = [](int a, int b) { return a > b ? a : b; };
    const auto smaller = [](int a, int b) { return a < b ? a : b; };
    const int left = footX + sprite.left;
    const int top = footY + sprite.top;
    const int right = smaller(left + sprite.width, window.right);
    const int bottom = smaller(top + sprite.height, window.bottom);
    const int stride = sprite.width + spritePadding;
    Colours main{stamp.main[0], stamp.main[1], stamp.main[2]};
    Colours accent{stamp.accent[0], stamp.accent[1], stamp.accent[2]};
    const auto blendInto = [&](std::int32_t* pixels, const float* line) {
        Ints before = Ints::load_unaligned(pixels);
        Floats hidden = load(line);
        Ints after = toPixels(scaled(coloursOfPixels(before), 1.0F - hidden) +
                              scaled(main, load(line + stride)) + scaled(accent, load(line + 2 * stride)));
        // A pixel cannot be partly transparent, so against the sky only the figure's solid parts show.
        Ints solid = xsimd::to_int(hidden + 0.4F);
        xsimd::select((before | solid) == Ints(0), before, after).store_unaligned(pixels);
    };
    for (int y = larger(top, window.top); y < bottom; ++y) {
        auto* row = reinterpret_cast<std::int32_t*>(window.pixels) + std::ptrdiff_t{y} * window.stride;
        for (int x = larger(left, window.left); x < right; x += lanes) {
            const float* line = sprite.lines + 3 * (y - top) * stride + (x - left);
            if (x + lanes <= window.right) {
                blendInto(row + x, line);
            } else {
                std::int32_t tail[lanes]{};
                __builtin_memcpy(tail, row + x, (right - x) * sizeof(tail[0]));
                blendInto(tail, line);
                __builtin_memcpy(row + x, tail, (right - x) * sizeof(tail[0]));
            }
        }
    }
}

constexpr CloseUpKernels closeUpKernels{widenLine, paintGroundRow, stampSprite};

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::CloseUpKernels, {cellarium::desert::closeUpKernels})
