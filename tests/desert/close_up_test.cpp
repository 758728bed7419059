// The textured landscape, the close-up and the tilted land.

#include "desert/deserts.hpp"
#include "desert/table.hpp"
#include "desert/view/painter.hpp"
#include "support/machines.hpp"
#include "support/unbounded.hpp"

#include <cmath>
#include <numbers>

namespace cellarium::desert {
namespace {

PaintStyle clearDay() {
    return {0, {{"daylight", false}, {"clouds", false}}};
}

Image paintedWith(const World& world, const Viewport& viewport, const PaintStyle& style = clearDay()) {
    Image image(3, 3, 0x12345678);
    world.paint(viewport, style, image);
    return image;
}

std::unique_ptr<DesertWorld> barePlain(int side) {
    return makeDesert(sized(side, side, {{"preset", "evolving"}, {"land", "flat"}, {"ground", "sand"}}));
}

/// Hills with a lake and every kind of life.
std::unique_ptr<DesertWorld> peopledHills() {
    auto world = makeDesert(sized(53, 41, {{"preset", "evolving"}, {"relief", "40"}, {"storm-size", "24"}}));
    int x = 0;
    for (const char* brush :
         {"plant-microbe", "plant-plant", "plant-shrub", "plant-thorn-bush", "plant-grazer", "add-water"}) {
        world->brush({brush, {x, 0}, {x + 12, 40}, 12});
        x += 9;
    }
    run(*world, 20);
    return world;
}

int colourDistance(Pixel a, Pixel b) {
    const Rgb one = Rgb::fromHex(a);
    const Rgb other = Rgb::fromHex(b);
    return std::abs(one.red - other.red) + std::abs(one.green - other.green) +
           std::abs(one.blue - other.blue);
}

TEST(DesertCloseUps, AndTiltedLandAreTheSameOnEveryMachine) {
    const auto expected = peopledHills();
    const Viewport viewports[] = {{.left = -1, .width = 55, .height = 41, .detail = 2},
                                  {.left = 30, .top = 20, .width = 30, .height = 25, .detail = 7},
                                  {.left = 20, .top = 9, .width = 7, .height = 6, .detail = 24},
                                  {.width = 301, .height = 190, .projection = Projection::Tilted}};
    for (const Viewport& viewport : viewports) {
        const Image wanted = paintedWith(*expected, viewport, {});
        for (const Machine& machine : test::everyMachine()) {
            const DesertWorld world({expected->settings()}, State(expected->state(), {}, test::unwatched()),
                                    machine);
            EXPECT_TRUE(paintedWith(world, viewport, {}) == wanted)
                << test::describe(machine) << viewport.width;
        }
    }
}

TEST(DesertCloseUps, APartIsCutFromTheWhole) {
    const auto world = peopledHills();
    for (const int detail : {1, 2, 3, 5, 8, 19}) {
        const Image whole = paintedWith(*world, {.width = 53, .height = 41, .detail = detail});
        ASSERT_EQ(whole.width(), 53 * detail);
        for (const auto& [left, top] : {std::pair{-3, -2}, {1, 1}, {22, 17}, {52, 40}, {10, 41}}) {
            const Image part =
                paintedWith(*world, {.left = left, .top = top, .width = 9, .height = 7, .detail = detail});
            for (int i = 0; i < std::ssize(part.pixels()); ++i) {
                const int x = left * detail + i % part.width();
                const int y = top * detail + i / part.width();
                const bool isInside = x >= 0 && y >= 0 && x < whole.width() && y < whole.height();
                ASSERT_EQ(part.pixels()[i], isInside ? whole.row(y)[x] : transparent)
                    << detail << ": " << x << ", " << y;
            }
        }
    }
}

TEST(DesertCloseUps, TheGroundHasItsCellsColoursWithoutTheirEdges) {
    constexpr int detail = 8;
    const auto world = makeDesert(sized(48, 48, {{"relief", "40"}}));
    const Image cells = paintedWith(*world, {.width = 48, .height = 48});
    const Image close = paintedWith(*world, {.width = 48, .height = 48, .detail = detail});
    std::array<double, detail> jumps{}; // From a pixel to the next, by its place in the cell.
    double distance = 0;
    for (int y = 0; y < close.height(); ++y) {
        for (int x = 0; x < close.width() - detail; ++x) {
            jumps[x % detail] += colourDistance(close.row(y)[x], close.row(y)[x + 1]);
            distance += colourDistance(close.row(y)[x], cells.row(y / detail)[x / detail]);
        }
    }
    EXPECT_LT(std::ranges::max(jumps) / std::ranges::min(jumps), 1.5);
    EXPECT_LT(distance / static_cast<double>(close.pixels().size()), 30);
}

TEST(DesertCloseUps, FiguresFollowTheGenesAndTheAmount) {
    const Viewport close{.width = 24, .height = 24, .detail = 12};
    const auto meadowOf = [&](const char* brush, float life) {
        const auto world = barePlain(24);
        world->brush({brush, {12, 12}, {12, 12}, 60});
        for (int cell = 0; cell < 24 * 24; ++cell) {
            world->state().set(Field::Life, cell % 24, cell / 24, life);
        }
        return paintedWith(*world, close);
    };
    const auto pixelsLike = [](const Image& image, LifeKind kind) {
        return std::ranges::count_if(
            image.pixels(), [kind](Pixel pixel) { return colourDistance(pixel, specOf(kind).colour) < 50; });
    };
    for (const auto& [brush, kind] : {std::pair{"plant-plant", LifeKind::Plant},
                                      {"plant-thorn-bush", LifeKind::Thorny},
                                      {"plant-grazer", LifeKind::Grazer}}) {
        const Image dense = meadowOf(brush, 0.5F);
        const auto few = pixelsLike(meadowOf(brush, 0.03F), kind);
        EXPECT_EQ(pixelsLike(meadowOf(brush, 0), kind), 0) << brush;
        EXPECT_GT(few, 0) << brush;
        EXPECT_GT(pixelsLike(dense, kind), 3 * few) << brush;
        EXPECT_EQ(pixelsLike(dense, LifeKind::Grazer) > 1000, kind == LifeKind::Grazer) << brush;
    }
}

TEST(DesertCloseUps, GrazersWadeButDeepWaterHidesThem) {
    const auto grazersIn = [](float water) {
        const auto world = barePlain(24);
        world->brush({"plant-grazer", {12, 12}, {12, 12}, 60});
        for (int cell = 0; cell < 24 * 24; ++cell) {
            world->state().set(Field::Life, cell % 24, cell / 24, 0.5);
            world->state().set(Field::Water, cell % 24, cell / 24, water);
        }
        const Image image = paintedWith(*world, {.width = 24, .height = 24, .detail = 12});
        return std::ranges::count_if(image.pixels(), [](Pixel pixel) {
            return colourDistance(pixel, specOf(LifeKind::Grazer).colour) < 50;
        });
    };
    EXPECT_GT(grazersIn(0.55F), 1000);
    EXPECT_EQ(grazersIn(2), 0);
}

TEST(DesertCloseUps, OtherViewsAndTheLandscapeWithoutTextureKeepTheirSquares) {
    const auto world = peopledHills();
    for (const PaintStyle& style : {PaintStyle{1}, PaintStyle{0, {{"texture", false}}}}) {
        EXPECT_TRUE(paintedWith(*world, {.width = 53, .height = 41, .detail = 8}, style) ==
                    paintedWith(*world, {.width = 53, .height = 41}, style));
    }
}

TEST(TiltedLand, ShowsEachPlaceWhereAParallelProjectionPutsIt) {
    const auto world = barePlain(64);
    world->brush({"paint-rock", {50, 20}, {50, 20}, 7});
    const Pixel rock = paintedWith(*world, {50, 20, 0, 1, 1}).pixels()[0];
    for (const auto& [yaw, pitch] :
         {std::pair{0.0, 1.0}, {0.6, 0.5}, {2.5, 0.8}, {-std::numbers::pi / 2, 1.2}, {4.0, 1.57}}) {
        const Image image = paintedWith(
            *world,
            {.width = 300, .height = 400, .projection = Projection::Tilted, .yaw = yaw, .pitch = pitch});
        // The diagonal fills the width, and the block is 3% of its side thick.
        const double scale = 0.98 * 300 / (64 * std::numbers::sqrt2);
        const double thickness = 0.03 * 64;
        const double x = 150 + scale * (18.5 * std::cos(yaw) + 11.5 * std::sin(yaw));
        const double y = 200 + scale * ((18.5 * std::sin(yaw) - 11.5 * std::cos(yaw)) * std::sin(pitch) -
                                        thickness / 2 * std::cos(pitch));
        EXPECT_LT(colourDistance(image.row(static_cast<int>(y))[static_cast<int>(x)], rock), 30) << yaw;
        const double area = scale * scale * 64 *
                            (64 * std::sin(pitch) + thickness * std::cos(pitch) *
                                                        (std::abs(std::sin(yaw)) + std::abs(std::cos(yaw))));
        EXPECT_NEAR(static_cast<double>(300 * 400 - std::ranges::count(image.pixels(), transparent)) / area,
                    1, 0.015)
            << yaw;
    }
}

TEST(TiltedLand, ARidgeHidesWhatLiesBehindIt) {
    const auto world = barePlain(64);
    world->brush({"plant-thorn-bush", {20, 26}, {44, 26}, 6});
    for (int x = 0; x < 64; ++x) {
        for (int y = 32; y < 36; ++y) {
            world->state().set(indexOf(Property::Elevation), {x, y, 0}, 60);
        }
    }
    const auto greenPixelsAt = [&](double yaw) {
        const Image image =
            paintedWith(*world, {.width = 500, .height = 400, .projection = Projection::Tilted, .yaw = yaw});
        return std::ranges::count_if(
            image.pixels(), [](Pixel pixel) { return Rgb::fromHex(pixel).green > Rgb::fromHex(pixel).red; });
    };
    EXPECT_EQ(greenPixelsAt(0), 0);
    EXPECT_GT(greenPixelsAt(std::numbers::pi), 200);
}

TEST(TiltedLand, ComesInEveryViewSizeAndBand) {
    const auto world = peopledHills();
    for (std::size_t view = 0; view < kind().views.size(); ++view) {
        for (const int width : {1, 16, 200}) {
            const Viewport viewport{.width = width,
                                    .height = 30,
                                    .projection = Projection::Tilted,
                                    .area = Box{40, -5, 99, static_cast<int>(view) + 6}};
            const Image whole = paintedWith(*world, viewport, {view});
            EXPECT_TRUE(width == 1 || std::ranges::max(whole.pixels()) != transparent) << view;
            EXPECT_TRUE(
                std::ranges::equal(paintedWith(*world, viewport.band(11, 7), {view}).pixels(),
                                   whole.pixels().subspan(std::size_t{11} * width, std::size_t{7} * width)));
        }
    }
}

} // namespace
} // namespace cellarium::desert
