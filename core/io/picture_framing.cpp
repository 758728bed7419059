#include "io/picture.hpp"

#include "base/text.hpp"
#include "image/hexagons.hpp"
#include "io/caption.hpp"
#include "world/names.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::io {
namespace {

constexpr int volumeSide = 512;
constexpr int largestVolumeScale = 8;
constexpr int emptyWorldSide = 64;

Box cellsToShow(const Extent& extent, const std::optional<Box>& content, const PictureOptions& options) {
    const std::optional<Box> edges = edgesOfSlice(extent, options.projection);
    if (!options.area) {
        return edges.value_or(content.value_or(Box{0, 0, emptyWorldSide, emptyWorldSide}));
    }
    Box cells = options.area->intersected(edges.value_or(*options.area));
    if (cells.empty()) {
        throw SettingError("the area to show holds no cell of the world");
    }
    return cells;
}

Position middleOf(const Extent& extent) {
    const Box area = extent.edges.value_or(Box());
    return {area.x + area.width / 2, area.y + area.height / 2, extent.depth / 2};
}

BigInt longestSideOf(const Box& box) {
    return std::max(box.width, box.height);
}

/// The least level that leaves no more than `side` squares a side.
int zoomOutLevel(const Box& cells, int side) {
    int level = ((longestSideOf(cells) - 1) / side).bitWidth();
    while (longestSideOf(squaresAround(cells, level)) > side) {
        ++level;
    }
    return level;
}

bool isWithin(const SizeLimit& limit, const Box& cells, int scale) {
    return longestSideOf(cells) * scale <= limit.side &&
           cells.width * cells.height * scale * scale <= limit.area;
}

/// A picture is enlarged or zoomed out, never both.
struct Zoom {
    int scale = 1;
    int level = 0;
    bool operator==(const Zoom&) const = default;
};

Zoom wantedZoom(const Box& cells, const PictureOptions& options) {
    if (!options.fit) {
        return {options.scale};
    }
    const BigInt scale =
        std::clamp<BigInt>(*options.fit / longestSideOf(cells), 1, PictureOptions::maximumScale);
    return {static_cast<int>(*scale.toInt64()), zoomOutLevel(cells, *options.fit)};
}

Zoom limitedZoom(const Box& cells, Zoom zoom, const SizeLimit& limit) {
    const Box squares = squaresAround(cells, zoom.level);
    while (zoom.scale > 1 && !isWithin(limit, squares, zoom.scale)) {
        --zoom.scale;
    }
    if (!isWithin(limit, squares, zoom.scale)) {
        zoom.level = zoomOutLevel(cells, limit.zoomedOutSide);
    }
    return zoom;
}

std::string shrinkageWarning(Zoom wanted, Zoom taken) {
    if (taken == wanted) {
        return {};
    }
    if (taken.level > 0) {
        return fmt::format("The picture is zoomed out to fit: one pixel stands for {0} × {0} cells.",
                           taken.level < 20 ? grouped(1 << taken.level) : fmt::format("2^{}", taken.level));
    }
    return fmt::format("The picture would be too large at scale {}, so its scale is {}.", wanted.scale,
                       taken.scale);
}

Framing frameTurned(const PictureOptions& options, const SizeLimit& limit) {
    const int largest =
        volumeSide * limitedZoom({0, 0, volumeSide, volumeSide}, {largestVolumeScale}, limit).scale;
    const int wanted = options.fit.value_or(volumeSide * options.scale);
    const int side = std::min(wanted, largest);
    const bool isTilted = options.projection == Projection::Tilted;
    return {.viewport = {.width = side, .height = isTilted ? side * 5 / 8 : side},
            .warning = side == wanted ? ""
                                      : fmt::format("The {} is drawn at its largest, {} pixels {}.",
                                                    isTilted ? "land" : "volume", grouped(side),
                                                    isTilted ? "wide" : "a side")};
}

Framing frameSlice(const Box& cells, bool hexagonal, const PictureOptions& options, const SizeLimit& limit) {
    // Hexagons lean, and are wider than their rows are high. At one pixel for each, cells stay squares.
    const Box leaning{0, 0, (cells.width + (cells.height + 1) / 2) * 1155 / 1000 + 1, cells.height};
    hexagonal = hexagonal && limitedZoom(leaning, wantedZoom(leaning, options), limit).scale > 1;
    const Zoom wanted = wantedZoom(hexagonal ? leaning : cells, options);
    const Zoom zoom = limitedZoom(hexagonal ? leaning : cells, wanted, limit);
    const Box squares = squaresAround(cells, zoom.level);
    return {.viewport = {.left = squares.x,
                         .top = squares.y,
                         .level = zoom.level,
                         .width = static_cast<int>(*squares.width.toInt64()),
                         .height = static_cast<int>(*squares.height.toInt64())},
            .enlargement = zoom.scale,
            .warning = shrinkageWarning(wanted, zoom),
            .hexagonal = hexagonal,
            .hasGrid = options.hasGrid && !hexagonal && zoom.scale >= PictureOptions::smallestGridScale};
}

void requireProjection(const WorldKind& kind, const PictureOptions& options) {
    if (options.projection == Projection::Tilted && kind.isLand) {
        if (options.pitch < Viewport::lowestTilt) {
            throw SettingError(fmt::format("land is seen from above, so its pitch must be from {:.0f} to 90",
                                           std::ceil(Viewport::lowestTilt / radiansPerDegree)));
        }
    } else if (options.projection != Projection::Top && kind.dimensions < 3) {
        throw SettingError(fmt::format("{} is flat, and can only be seen from the top{}", kind.name,
                                       kind.isLand ? ", or tilted" : ""));
    } else if (options.projection == Projection::Tilted) {
        throw SettingError(
            fmt::format("{} has no land to tilt; its projection \"volume\" can be turned", kind.name));
    }
}

} // namespace

int Framing::width() const {
    return hexagonal ? static_cast<int>((viewport.width + viewport.height / 2.0) * hexagonWidth * enlargement)
                     : viewport.width * enlargement;
}

Projection projectionNamed(std::string_view name) {
    const std::vector<Choice> projections{
        choiceFor(Projection::Top, "top", ""), choiceFor(Projection::Front, "front", ""),
        choiceFor(Projection::Side, "side", ""), choiceFor(Projection::Volume, "volume", ""),
        choiceFor(Projection::Tilted, "tilted", "")};
    return static_cast<Projection>(*projections[indexByName("projection", projections, name)].value);
}

Framing framingOf(const Extent& extent, const std::optional<Box>& content, const PictureOptions& options,
                  const SizeLimit& limit) {
    if (options.scale < 1 || options.scale > PictureOptions::maximumScale) {
        throw SettingError(
            fmt::format("scale must be from 1 to {}, not {}", PictureOptions::maximumScale, options.scale));
    }
    if (options.fit && *options.fit < PictureOptions::smallestFit) {
        throw SettingError(
            fmt::format("fit must be {} or more, not {}", PictureOptions::smallestFit, *options.fit));
    }
    Framing framing = canBeTurned(options.projection) ? frameTurned(options, limit)
                                                      : frameSlice(cellsToShow(extent, content, options),
                                                                   extent.hexagonal, options, limit);
    if (options.projection == Projection::Tilted) {
        framing.viewport.area = cellsToShow(extent, content, {.area = options.area});
    }
    framing.viewport.projection = options.projection;
    framing.viewport.focus = options.focus.value_or(middleOf(extent));
    framing.viewport.yaw = options.yaw;
    framing.viewport.pitch = options.pitch;
    return framing;
}

Framing framingOf(const World& world, const PictureOptions& options, const SizeLimit& limit) {
    requireProjection(world.kind(), options);
    const ViewSpec& view = world.kind().views.at(options.style.view);
    view.needs.require(world.settings(), "the view " + view.name);
    Framing framing = framingOf(world.extent(), world.content(), options, limit);
    framing.captionRows = options.hasCaption ? captionHeight(world, options.style, framing.width()) : 0;
    return framing;
}

Framing framingOf(const World& world, const PictureOptions& options, Warnings& warnings,
                  const SizeLimit& limit) {
    Framing framing = framingOf(world, options, limit);
    if (!framing.warning.empty()) {
        warnings.push_back(framing.warning);
    }
    return framing;
}

} // namespace cellarium::io
