#include "fields/field_world.hpp"
#include "fields/budget.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "world/field_access.hpp"
#include "world/legend.hpp"
#include "world/names.hpp"

#include <fmt/format.h>

namespace cellarium::fields {
namespace {

constexpr std::array sideNames{"width", "height", "depth"};

float readCell(const FieldWorld& world, const FieldEntry& entry, const Triple& cell) {
    const auto [x, y, z] = cell;
    float value = 0;
    entry.read(world, {{x, y, z}, {x + 1, y + 1, z + 1}}, {&value, 1});
    return value;
}

} // namespace

void FieldWorld::brush(const Stroke& stroke) {
    const Brush& brush = state().table().brushes().at(indexByName("brush", kind().brushes, stroke.brush));
    brush.spec.needs.require(settings_, "the brush " + stroke.brush);
    const bool strengthAllowed = stroke.strength >= 0 && stroke.strength <= 1;
    if (stroke.size < 1 || stroke.size > Stroke::maximumSize || !strengthAllowed) {
        throw Error(fmt::format("a brush has a size from 1 to {} and a strength from 0 to 1, not {} and {}",
                                Stroke::maximumSize, stroke.size, stroke.strength));
    }
    brush.paint(*this, stroke, Footprint(stroke, state().size(), kind().dimensions));
}

void FieldWorld::clear(Progress& progress) {
    dropCaches(); // Makes room for the cleared planes.
    state().clear(machine_, progress);
}

Extent FieldWorld::extent() const {
    const auto [width, height, depth] = state().size();
    return {Box{0, 0, width, height}, depth};
}

void FieldWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    if (style.view >= kind().views.size()) {
        throw Error(fmt::format("the {} world has no view number {}", kind().name, style.view));
    }
    const FieldTable& table = state().table();
    const std::size_t field = table.indexOf(kind().views[style.view].name);
    const FieldEntry& entry = table[field];
    const auto paintValues = [&](const auto& valueAt) {
        const auto paintPlaces = [&](const auto& placeOf) {
            const auto shade = [&](const Triple& cell) { // NaN gets the first.
                return static_cast<int>(std::min(1.0F, std::max(0.0F, placeOf(valueAt(cell)))) *
                                        (shadeCount - 1));
            };
            paintShades(table.paletteOf(field), shade, viewport, style, image);
        };
        if (!entry.categories.empty()) {
            return paintPlaces([](float value) { return (value + 0.5F) / (shadeCount - 1); });
        }
        if (entry.view.place != nullptr && !style.range) {
            return paintPlaces(entry.view.place);
        }
        const ValueRange scale = style.range        ? *style.range
                                 : entry.view.scale ? *entry.view.scale
                                                    : *entry.range;
        paintPlaces([scale](float value) {
            return static_cast<float>((value - scale.low) / (scale.high - scale.low));
        });
    };
    if (entry.read) {
        return paintValues([&](const Triple& cell) { return readCell(*this, entry, cell); });
    }
    const Planes<float>& planes = entry.changes ? state().fields : state().fixed();
    paintValues([&, plane = table.planeOf(field)](const Triple& cell) {
        return planes.row(cell[1], cell[2], plane)[cell[0]];
    });
}

void FieldWorld::paintShades(const Palette& palette, FunctionRef<int(const Triple&)> shade,
                             const Viewport& viewport, const PaintStyle& style, Image& image) const {
    image.resize(viewport.width, viewport.height);
    std::ranges::fill(image.pixels(), transparent);
    const auto solids = [&](int y, int z, std::span<const int> xs, std::uint8_t* found) {
        findSolids(style, y, z, xs, found);
    };
    const Shading shading{state().size(), palette, !kind().views[style.view].scales.empty(), shade, solids};
    if (viewport.projection == Projection::Volume) {
        paintVolume(shading, viewport, style.shows(cutAwayLayer()), machine_.workers, image);
    } else {
        paintSlice(shading, viewport, machine_.workers, image);
    }
}

void FieldWorld::findSolids(const PaintStyle& /*style*/, int /*y*/, int /*z*/, std::span<const int> xs,
                            std::uint8_t* solids) const {
    std::fill_n(solids, xs.size(), 1);
}

std::optional<Triple> FieldWorld::cellAt(const Position& position) const {
    const Triple cell = nearestCell(state().size(), position);
    return position == Position{cell[0], cell[1], cell[2]} ? std::optional(cell) : std::nullopt;
}

Readings FieldWorld::probe(const Position& cell) const {
    Readings readings;
    if (const std::optional<Triple> at = cellAt(cell)) {
        std::ranges::transform(presentFieldsOf(*this), std::back_inserter(readings),
                               [&](std::size_t field) { return readingOf(field, *at); });
    }
    return readings;
}

Reading FieldWorld::readingOf(std::size_t field, const Triple& cell) const {
    const FieldEntry& entry = state().table()[field];
    const double value = entry.read ? readCell(*this, entry, cell) : state().value(field, cell);
    const bool isNamed = value >= 0 && value < static_cast<double>(entry.categories.size());
    return {.key = entry.name,
            .label = withUnit(entry.label, entry.unit),
            .value = isNamed ? ReadingValue(entry.categories[static_cast<std::size_t>(value)]) : value,
            .chart = entry.chart,
            .colour = entry.colour};
}

Reading FieldWorld::meanReading(std::size_t field, double mean) const {
    const FieldEntry& entry = state().table()[field];
    return {"means." + entry.name, "Mean " + entry.name, mean, "Means", entry.headline, entry.colour};
}

void FieldWorld::addBudgets(Readings& readings, const std::vector<std::int64_t>& holdings) const {
    for (std::size_t index = 0; index < holdings.size(); ++index) {
        addBudget(readings, state().table().accounts()[index], state().ledger[index], holdings[index],
                  1 / quantaPerUnit);
    }
}

Region FieldWorld::regionOf(std::size_t field, const Rect& area, std::int64_t z) const {
    const auto [width, height, depth] = state().size();
    CELLARIUM_ASSERT(kind().fields.at(field).needs.holdsIn(settings_));
    CELLARIUM_ASSERT((Rect{0, 0, width, height}.contains(area)) && z >= 0 && z < depth);
    return {{static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(z)},
            {static_cast<int>(area.right()), static_cast<int>(area.bottom()), static_cast<int>(z + 1)}};
}

void FieldWorld::readArea(std::size_t field, const Rect& area, std::int64_t z,
                          std::span<float> values) const {
    const Region region = regionOf(field, area, z);
    if (const FieldReader& read = state().table()[field].read) {
        return read(*this, region, values);
    }
    region.forEachRow([&](int y, int layer) {
        state().readRun(field, {region.first[0], y, layer}, region.rowOf(values, y, layer));
    });
}

void FieldWorld::writeArea(std::size_t field, const Rect& area, std::int64_t z,
                           std::span<const float> values) {
    const Region region = regionOf(field, area, z);
    const FieldEntry& entry = state().table()[field];
    CELLARIUM_ASSERT(entry.range);
    const std::vector<Account> before = state().ledger;
    if (entry.write) {
        entry.write(*this, region, values);
    } else {
        region.forEachRow([&](int y, int layer) {
            state().writeRun(field, {region.first[0], y, layer}, region.rowOf(values, y, layer));
        });
    }
    // At step 0 the values count as what the world started with, unless earlier edits would make that
    // negative.
    for (std::size_t index = 0; index < before.size() && state().step == 0; ++index) {
        Account& now = state().ledger[index];
        const Account& then = before[index];
        const std::int64_t initial = now.initial + (now.in - then.in) - (now.out - then.out);
        now = initial >= 0 ? Account{initial, then.in, then.out} : now;
    }
}

SettingSpec sideSetting(int axis, std::int64_t usual, double most) {
    return {.name = sideNames[axis],
            .label = std::array{"Width", "Height", "Depth"}[axis],
            .group = "Size",
            .help = fmt::format("The number of cells along {}.",
                                std::array{"x", "y", "z, which points up"}[axis]),
            .type = SettingType::Whole,
            .defaultValue = usual,
            .minimum = 4,
            .maximum = most,
            .effect = SettingEffect::Rebuilds,
            .isSize = true};
}

Triple sizeOf(const Settings& settings) {
    Triple size{1, 1, 1};
    for (int axis = 0; axis < kindOf(settings).dimensions; ++axis) {
        size[axis] = static_cast<int>(settings[SettingKey<std::int64_t>{sideNames[axis]}]);
    }
    return size;
}

std::int64_t savedStep(const BigInt& step) {
    StateReader::requireInRange(step.bitWidth() <= 62, "the step"); // No run can add enough to overflow that.
    return *step.toInt64();
}

} // namespace cellarium::fields
