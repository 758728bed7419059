#include "desert/view/sprites.hpp"

#include "base/geometry.hpp"
#include "desert/noise.hpp"

#include <array>
#include <mutex>

namespace cellarium::desert {
namespace {

/// A place in a figure, from its foot. y goes up, and a figure is about 1 wide.
struct Spot {
    float x;
    float y;
    Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
    Spot operator*(float factor) const { return {x * factor, y * factor}; }
};

/// How much of each of the figure's two colours a part has. With neither, it is black.
struct Ink {
    float main = 0;
    float accent = 0;
    float opacity = 1;
    float roundness = 0; ///< How much lighter its top left is, and how much darker its bottom right.
};

/// Draws one sprite, with smooth edges, from back to front.
class Sketch {
public:
    Sketch(float pixelsPerUnit, int shape)
        : scale_(pixelsPerUnit),
          mirror_(shape % 2 == 0 ? 1 : -1),
          random_(shape),
          foot_(static_cast<int>(1.3F * pixelsPerUnit) + 1),
          side_(2 * foot_ + 1),
          pixels_(static_cast<std::size_t>(side_) * side_) {}

    /// The next of a fixed series of numbers between these.
    float any(float low, float high) {
        random_ = mix(random_ + 0x9e3779b9U);
        return low + (high - low) * static_cast<float>(random_ >> 8) / (1 << 24);
    }

    /// A line with round ends, whose radius changes evenly. `flatness` squeezes it from above.
    void line(Spot from, Spot to, float fromRadius, float toRadius, Ink ink, float flatness = 1) {
        const Spot a{mirror_ * from.x * scale_, -from.y * scale_};
        const Spot way = Spot{mirror_ * to.x * scale_, -to.y * scale_} + a * -1;
        const float margin = std::max(fromRadius, toRadius) * scale_ + 1.5F;
        const auto pixelAt = [&](float place) {
            return std::clamp(static_cast<int>(place) + foot_, 0, side_);
        };
        const Rect box = Rect::between(pixelAt(a.x + std::min(way.x, 0.0F) - margin),
                                       pixelAt(a.y + std::min(way.y, 0.0F) - margin),
                                       pixelAt(a.x + std::max(way.x, 0.0F) + margin + 1),
                                       pixelAt(a.y + std::max(way.y, 0.0F) + margin + 1));
        const float perLength = 1 / (way.x * way.x + way.y * way.y + 1e-6F);
        for (auto y = box.y; y < box.bottom(); ++y) {
            for (auto x = box.x; x < box.right(); ++x) {
                const Spot here{static_cast<float>(x - foot_) - a.x, static_cast<float>(y - foot_) - a.y};
                const float along = std::clamp((here.x * way.x + here.y * way.y) * perLength, 0.0F, 1.0F);
                const Spot off{here.x - way.x * along, (here.y - way.y * along) * flatness};
                const float radius = (fromRadius + (toRadius - fromRadius) * along) * scale_;
                // What is thinner than a pixel is drawn a pixel wide, and fainter.
                const float inside = std::max(radius, 0.5F) + 0.5F - std::sqrt(off.x * off.x + off.y * off.y);
                if (inside > 0) {
                    const float light = 1 - ink.roundness * (0.5F * off.x + 0.85F * off.y) / (radius + 0.5F);
                    cover(x, y, std::min(inside, 1.0F) * std::min(2.5F * radius, 1.0F) * ink.opacity,
                          {1, ink.main * light, ink.accent * light});
                }
            }
        }
    }

    void ball(Spot middle, float radius, Ink ink, float flatness = 1) {
        line(middle, middle, radius, radius, ink, flatness);
    }

    /// It falls to the right whichever way the figure faces.
    void shadow(float radius) { ball({0.3F * radius * mirror_, 0}, radius, {.opacity = 0.28F}, 2.6F); }

    /// Only the pixels that were drawn on. The result points into `values`.
    Sprite finish(std::vector<float>& values) const {
        const auto width = static_cast<int>(drawn_.width);
        const int stride = width + spritePadding;
        values.assign(3 * drawn_.height * stride, 0);
        for (int y = 0; y < drawn_.height; ++y) {
            for (int x = 0; x < width; ++x) {
                for (int plane = 0; plane < 3; ++plane) {
                    values[(3 * y + plane) * stride + x] =
                        pixels_[(drawn_.y + y) * side_ + drawn_.x + x][plane];
                }
            }
        }
        return {static_cast<int>(drawn_.x) - foot_, static_cast<int>(drawn_.y) - foot_, width,
                static_cast<int>(drawn_.height), values.data()};
    }

private:
    using Planes = std::array<float, 3>; ///< Those of a Sprite.

    void cover(std::int64_t x, std::int64_t y, float share, const Planes& paint) {
        Planes& pixel = pixels_[y * side_ + x];
        for (int plane = 0; plane < 3; ++plane) {
            pixel[plane] += (paint[plane] - pixel[plane]) * share;
        }
        drawn_ = drawn_.united({x, y, 1, 1});
    }

    float scale_;
    float mirror_;
    std::uint32_t random_;
    int foot_; ///< Its column and its row.
    int side_;
    std::vector<Planes> pixels_;
    Rect drawn_;
};

/// Flat cushions, as of lichen.
void drawMat(Sketch& sketch) {
    for (int patch = 0; patch < 7; ++patch) {
        const Spot middle{sketch.any(-0.42F, 0.42F), 0.3F - 0.09F * static_cast<float>(patch)};
        const float radius = sketch.any(0.07F, 0.2F);
        sketch.ball(middle + Spot{0, -0.025F}, radius, {.main = 0.55F, .opacity = 0.6F}, 1.6F);
        sketch.ball(middle, radius, {.main = sketch.any(0.85F, 1.1F), .opacity = 0.9F, .roundness = 0.15F},
                    1.6F);
    }
}

/// A fan of bent blades, of which the nearer ones are lighter.
void drawTuft(Sketch& sketch, bool flowers) {
    constexpr int blades = 11;
    sketch.shadow(0.3F);
    for (int blade = 0; blade < blades; ++blade) {
        const float lean = static_cast<float>(blade * 4 % blades) / 5 - 1 + sketch.any(-0.1F, 0.1F);
        const float height = sketch.any(0.6F, 0.9F) * (1 - 0.4F * lean * lean);
        const Spot knee{0.24F * lean, 0.6F * height};
        const Spot tip{0.52F * lean, height};
        const float tone = 0.55F + 0.06F * static_cast<float>(blade);
        sketch.line({0.08F * lean, 0}, knee, 0.04F, 0.036F, {tone});
        sketch.line(knee, tip, 0.036F, 0.008F, {1.12F * tone});
        if (flowers && blade % 3 == 1) {
            sketch.ball(tip, 0.085F, {.accent = 1, .roundness = 0.15F});
        }
    }
}

/// Balls of leaves that fill an ellipse, from its dark underside to its lit top.
void drawCrown(Sketch& sketch, Spot middle, Spot radii, float leaf, float tone) {
    constexpr int balls = 26;
    sketch.ball(middle, radii.x, {0.55F * tone}, radii.x / radii.y);
    for (int ball = 0; ball < balls; ++ball) {
        const float up = 1.7F * static_cast<float>(ball) / (balls - 1) - 0.8F;
        const float across = sketch.any(-0.9F, 0.9F) * std::sqrt(1 - up * up);
        sketch.ball(middle + Spot{across * radii.x, up * radii.y}, leaf * sketch.any(0.75F, 1.2F),
                    {.main = tone * (0.92F + 0.26F * up), .roundness = 0.22F}, 1.15F);
    }
}

void drawShrub(Sketch& sketch) {
    sketch.shadow(0.5F);
    for (const float lean : {-0.2F, 0.02F, 0.18F}) {
        sketch.line({0, 0}, {lean, 0.35F}, 0.04F, 0.025F, {.accent = 1});
    }
    drawCrown(sketch, {0, 0.46F}, {sketch.any(0.38F, 0.46F), sketch.any(0.26F, 0.33F)}, 0.14F, 1.05F);
}

/// Crooked canes with pale spines.
void drawThornBush(Sketch& sketch) {
    constexpr int canes = 9;
    sketch.shadow(0.42F);
    sketch.ball({0, 0.2F}, 0.3F, {0.8F}, 1.3F);
    for (int cane = 0; cane < canes; ++cane) {
        const float lean = static_cast<float>(cane * 4 % canes) / 4 - 1;
        const Spot stride = Spot{0.19F * lean, 0.27F - 0.16F * lean * lean} * sketch.any(0.85F, 1.1F);
        Spot from{0, 0.03F};
        for (int joint = 0; joint < 3; ++joint) {
            const float side = (joint + cane) % 2 == 0 ? 1 : -1;
            const Spot out = Spot{stride.y, -stride.x} * side;
            const Spot to = from + stride + out * 0.2F;
            const float radius = 0.055F - 0.014F * static_cast<float>(joint);
            sketch.line(from, to, radius, radius - 0.014F,
                        {.main = 1 + 0.09F * static_cast<float>(cane), .roundness = 0.3F});
            if (joint > 0) {
                sketch.line(to, to + out * 0.42F + stride * 0.25F, 0.016F, 0.004F, {.accent = 1});
            }
            from = to;
        }
    }
}

/// A flat crown on a forked trunk, like an acacia.
void drawThornTree(Sketch& sketch) {
    sketch.shadow(0.55F);
    const Spot fork{sketch.any(-0.08F, 0.08F), 0.3F};
    const float height = sketch.any(0.66F, 0.85F);
    sketch.line({0, 0}, fork, 0.05F, 0.035F, {.accent = 0.35F});
    for (const float lean : {-0.36F, 0.04F, 0.33F}) {
        sketch.line(fork, {lean, height}, 0.03F, 0.018F, {.accent = 0.35F});
    }
    drawCrown(sketch, {0, height}, {0.56F, 0.15F}, 0.1F, 1.5F);
    for (int spine = 0; spine < 9; ++spine) {
        const Spot root{0.13F * static_cast<float>(spine - 4), height + sketch.any(-0.04F, 0.12F)};
        sketch.line(root, root + Spot{0.15F * root.x, 0.1F}, 0.014F, 0.004F, {.accent = 1});
    }
}

/// A small antelope.
void drawGrazer(Sketch& sketch, bool feeds) {
    sketch.shadow(0.42F);
    for (const float leg : {-0.19F, 0.13F, -0.28F, 0.21F}) {
        sketch.line({0.9F * leg, 0.38F}, {leg, 0}, 0.045F, 0.022F, {std::abs(leg) > 0.2F ? 0.8F : 0.55F});
    }
    sketch.line({-0.33F, 0.52F}, {-0.44F, 0.58F}, 0.035F, 0.02F, {.accent = 1});
    sketch.line({-0.12F, 0.4F}, {0.06F, 0.4F}, 0.11F, 0.11F, {.accent = 0.85F});
    const Ink coat{.main = 1.05F, .accent = 0.05F, .roundness = 0.35F};
    sketch.line({-0.21F, 0.46F}, {0.15F, 0.46F}, 0.14F, 0.145F, coat);
    const Spot head = feeds ? Spot{0.42F, 0.22F} : Spot{0.35F, 0.76F};
    const Spot horn = feeds ? Spot{0.15F, 0.24F} : Spot{-0.15F, 0.26F};
    sketch.line({0.2F, 0.48F}, head, 0.09F, 0.055F, coat);
    sketch.line(head, head + horn, 0.026F, 0.01F, {.accent = 1});
    sketch.line(head, head + (feeds ? Spot{0.05F, -0.15F} : Spot{0.16F, -0.06F}), 0.072F, 0.04F, coat);
}

void drawFigure(Sketch& sketch, Figure figure, int shape) {
    switch (figure) {
    case Figure::Mat:
        return drawMat(sketch);
    case Figure::Tuft:
    case Figure::Flowers:
        return drawTuft(sketch, figure == Figure::Flowers);
    case Figure::Shrub:
        return drawShrub(sketch);
    case Figure::ThornBush:
        return drawThornBush(sketch);
    case Figure::ThornTree:
        return drawThornTree(sketch);
    case Figure::Grazer:
        return drawGrazer(sketch, shape >= 2);
    }
}

} // namespace

std::shared_ptr<const SpriteSheet> SpriteSheet::forSpacing(int spacing) {
    static std::mutex mutex;
    static std::shared_ptr<const SpriteSheet> last;
    const std::scoped_lock lock(mutex);
    if (!last || last->spacing_ != spacing) {
        last = std::make_shared<SpriteSheet>(spacing);
    }
    return last;
}

SpriteSheet::SpriteSheet(int spacing) : spacing_(spacing) {
    // The pixels per unit of the smallest and the largest, in spacings, by Figure.
    constexpr std::array<std::array<float, 2>, figureCount> spans{{{0.6F, 1.3F},
                                                                   {0.55F, 1.35F},
                                                                   {0.55F, 1.35F},
                                                                   {0.55F, 1.6F},
                                                                   {0.55F, 1.4F},
                                                                   {0.7F, 1.75F},
                                                                   {0.95F, 1.35F}}};
    for (int figure = 0; figure < figureCount; ++figure) {
        for (int shape = 0; shape < shapes; ++shape) {
            for (int size = 0; size < sizes; ++size) {
                const auto [least, most] = spans[figure];
                const float span = least + (most - least) * static_cast<float>(size) / (sizes - 1);
                Sketch sketch(span * static_cast<float>(spacing), shape);
                drawFigure(sketch, Figure{figure}, shape);
                sprites_.push_back(sketch.finish(values_.emplace_back()));
            }
        }
    }
}

} // namespace cellarium::desert
