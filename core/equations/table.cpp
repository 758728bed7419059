// The fields of a model as a FieldTable: their views and brushes.
#include "equations/definition.hpp"
#include "equations/summary.hpp"
#include "fields/field_world.hpp"
#include "world/legend.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::equations {
namespace {

/// Each rises evenly from dark to light, so that it also reads in grey.
Ramp usualRamp(std::size_t field) {
    static const std::array ramps{Ramp{0x10153a, 0x1d4a7a, 0x1f8a8c, 0x6cc27a, 0xf4f1a6},
                                  Ramp{0x160d2e, 0x5c1a6b, 0xb5366b, 0xf07a48, 0xfde9a9},
                                  Ramp{0x0b1626, 0x173f73, 0x2f7bc0, 0x84bde6, 0xf0f8ff},
                                  Ramp{0x1d130b, 0x5e3716, 0xa9691f, 0xe0aa4c, 0xfcf0c8}};
    return ramps[field % ramps.size()];
}

/// Dark for the first value, which usually means nothing, and then hues that differ well.
Ramp usualSwatches(std::size_t count) {
    const Ramp hues{0x4caf6a, 0xf0b429, 0xe5533d, 0xb565d8, 0x3d8be5, 0x35c4c4, 0x4caf6a};
    std::vector<Rgb> colours{Rgb::fromHex(0x161a26)};
    for (double place = 0; colours.size() < count; place += 0.382) { // The golden angle.
        colours.push_back(hues.at(place - std::floor(place)));
    }
    return Ramp(colours);
}

fields::FieldEntry entryOf(const ModelField& field, std::size_t index) {
    const bool isSigned = field.range && field.range->low == -field.range->high;
    const Ramp ramp = !field.colours.empty() ? Ramp(field.colours)
                      : !field.names.empty() ? usualSwatches(field.names.size())
                      : isSigned             ? Ramp{0x1b3f8f, 0x6f9fdc, 0xf4f1ea, 0xe58a63, 0x9c1f2e}
                                             : usualRamp(index);
    return {.name = field.name,
            .label = field.name,
            .changes = field.change != ModelField::Change::None,
            .range = field.names.empty() ? ValueRange{-FLT_MAX, FLT_MAX}
                                         : ValueRange{0, static_cast<double>(field.names.size() - 1)},
            .categories = field.names,
            .unit = field.unit,
            .colour = ramp.at(isSigned ? 0.85 : 0.55),
            .chart = field.names.empty() ? withUnit(field.name, field.unit) : "",
            .headline = field.change != ModelField::Change::None && index < 3,
            .view = {.ramp = ramp,
                     .help = field.help,
                     .scale = field.range.value_or(ValueRange{0, 1}),
                     .fitsRange = !field.range}};
}

/// A brush must not take a concentration below 0, where most models blow up. So without a range, its floor is
/// 0 unless the field is below that already, and its size is the field's.
void paintAmount(fields::FieldWorld& world, std::size_t field, const std::optional<ValueRange>& range,
                 double strength, const fields::Footprint& footprint) {
    ValueRange limits = range.value_or(ValueRange());
    double amount = limits.high - limits.low;
    if (!range) {
        const Summary summary = summaryOf(world.state(), field, world.machine());
        amount = std::max(-summary.least, summary.greatest);
        amount = amount > 0 ? amount : 1;
        limits = {summary.least < 0 ? -FLT_MAX : 0, FLT_MAX};
    }
    footprint.forEachCell([&](const fields::Triple& cell, double weight) {
        const double before = world.state().value(field, cell);
        world.state().set(field, cell,
                          std::clamp(before + amount * strength * weight, std::min(before, limits.low),
                                     std::max(before, limits.high)));
    });
}

std::vector<fields::Brush> brushesOf(const ModelField& field, const fields::FieldEntry& entry,
                                     std::size_t index) {
    std::vector<fields::Brush> brushes;
    // The first value usually stands for nothing, so its brush comes last.
    for (std::size_t turn = 1; turn <= field.names.size(); ++turn) {
        const std::size_t value = turn % field.names.size();
        brushes.push_back(
            {{.name = fmt::format("{}-{}", field.name, field.names[value]),
              .label = fmt::format("{}: {}", field.name, field.names[value]),
              .group = field.name,
              .help = fmt::format("Sets {} to {}, which is {}.", field.name, value, field.names[value]),
              .opposite = fmt::format("{}-{}", field.name, field.names[value == 0 ? 1 : 0]),
              .defaultSize = 3,
              .colour = entry.view.ramp.stops()[value],
              .symbol = std::to_string(value)},
             [=](fields::FieldWorld& world, const Stroke&, const fields::Footprint& footprint) {
                 footprint.forEachCell([&](const fields::Triple& cell, double) {
                     world.state().set(index, cell, static_cast<double>(value));
                 });
             }});
    }
    if (!brushes.empty()) {
        return brushes;
    }
    // A letter beyond ASCII is Latin or Greek, and so takes two bytes.
    const std::string initial =
        field.name.substr(0, static_cast<unsigned char>(field.name.front()) < 0x80 ? 1 : 2);
    for (const bool adds : {true, false}) {
        brushes.push_back({{.name = (adds ? "add-" : "remove-") + field.name,
                            .label = (adds ? "Add " : "Remove ") + field.name,
                            .group = field.name,
                            .help = fmt::format("{} {} by up to {} at a touch, fading towards the rim.",
                                                adds ? "Raises" : "Lowers", field.name,
                                                field.range ? "its range" : "its largest value"),
                            .opposite = (adds ? "remove-" : "add-") + field.name,
                            .defaultSize = fields::usualBrushSize / 2,
                            .hasStrength = true,
                            .colour = *entry.colour,
                            .symbol = (adds ? "+" : "−") + initial},
                           [=, range = field.range](fields::FieldWorld& world, const Stroke& stroke,
                                                    const fields::Footprint& footprint) {
                               paintAmount(world, index, range, adds ? stroke.strength : -stroke.strength,
                                           footprint);
                           }});
    }
    return brushes;
}

fields::FieldTable tableOf(const Model& model) {
    std::vector<fields::FieldEntry> entries;
    std::vector<fields::Brush> brushes;
    for (const ModelField& field : model.fields) {
        entries.push_back(entryOf(field, entries.size()));
        std::ranges::move(brushesOf(field, entries.back(), entries.size() - 1), std::back_inserter(brushes));
    }
    return fields::FieldTable(std::move(entries), std::move(brushes));
}

} // namespace

Definition::Definition(Model read) : model(std::move(read)), table(tableOf(model)) {}

} // namespace cellarium::equations
