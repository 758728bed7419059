#include "fields/table.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "fields/field_world.hpp"
#include "world/legend.hpp"

#include <fmt/format.h>

namespace cellarium::fields {
namespace {

Brush brushOfField(const FieldEntry& entry, std::size_t field, bool raises) {
    CELLARIUM_ASSERT(entry.range && !entry.read && !entry.write);
    const FieldBrushes& pair = entry.brushes;
    const std::string& noun = pair.noun.empty() ? entry.name : pair.noun;
    const auto nameOf = [&](bool up) {
        return fmt::format("{}-{}", lowerCase(up ? pair.up : pair.down), noun);
    };
    return {{.name = nameOf(raises),
             .label = fmt::format("{} {}", raises ? pair.up : pair.down, noun),
             .group = pair.group,
             .help = fmt::format("{} the {} by up to {} at a touch, fading towards the rim.",
                                 raises ? "Raises" : "Lowers", noun, pair.amount),
             .opposite = nameOf(!raises),
             .defaultSize = usualBrushSize,
             .hasStrength = true,
             .needs = entry.needs,
             .colour = entry.colour.value_or(Rgb::fromHex(0x7a5238)),
             .symbol = raises ? "+" : "−"},
            [field, full = raises ? pair.amount : -pair.amount](FieldWorld& world, const Stroke& stroke,
                                                                const Footprint& footprint) {
                State& state = world.state();
                footprint.forEachCell([&](const Triple& cell, double weight) {
                    state.set(field, cell, state.value(field, cell) + full * stroke.strength * weight);
                });
            }};
}

ViewSpec viewOfField(const FieldEntry& entry) {
    const FieldView& view = entry.view;
    if (!entry.categories.empty()) {
        CELLARIUM_ASSERT(view.ramp.stops().size() == entry.categories.size());
        ViewSpec spec{.name = entry.name, .label = entry.label, .help = view.help, .needs = entry.needs};
        for (std::size_t value = 0; value < entry.categories.size(); ++value) {
            spec.swatches.push_back({entry.categories[value], view.ramp.stops()[value]});
        }
        return spec;
    }
    CELLARIUM_ASSERT(view.place != nullptr ? !view.ticks.empty() : view.scale || entry.range);
    return {.name = entry.name,
            .label = entry.label,
            .help = view.help,
            .scales = {{withUnit(entry.label, entry.unit), view.ramp,
                        view.ticks.empty() ? ticksOf(view.scale ? *view.scale : *entry.range) : view.ticks}},
            .needs = entry.needs,
            .field = entry.name,
            .fitsRange = view.fitsRange};
}

} // namespace

FieldTable::FieldTable(std::vector<FieldEntry> entries, std::vector<Brush> moreBrushes)
    : entries_(std::move(entries)), places_(entries_.size()) {
    for (std::size_t field = 0; field < entries_.size(); ++field) {
        const FieldEntry& entry = entries_[field];
        CELLARIUM_ASSERT(!entry.read || entry.range.has_value() == (entry.write != nullptr));
        CELLARIUM_ASSERT(entry.inQuanta ? entry.held.low == 0 && entry.held.high < 8 : entry.account.empty());
        if (!entry.read) {
            places_[field].plane = planeCount(entry.changes);
            stored_[entry.changes ? 1 : 0].push_back(field);
        }
        if (!entry.account.empty()) {
            places_[field].account = std::ranges::find(accounts_, entry.account) - accounts_.begin();
            if (places_[field].account == accounts_.size()) {
                accounts_.push_back(entry.account);
            }
        }
        if (!entry.view.ramp.stops().empty()) {
            places_[field].palette = fields::paletteOf(viewOfField(entry));
        }
        if (entry.brushes.amount != 0) { // They go after the last brush of their group, or of all.
            const auto last = std::find_if(brushes_.rbegin(), brushes_.rend(), [&](const Brush& brush) {
                return brush.spec.group == entry.brushes.group;
            });
            brushes_.insert(last == brushes_.rend() ? brushes_.end() : last.base(),
                            {brushOfField(entry, field, true), brushOfField(entry, field, false)});
        }
    }
    std::ranges::move(moreBrushes, std::back_inserter(brushes_));
}

std::size_t FieldTable::indexOf(std::string_view name) const {
    const auto entry = std::ranges::find(entries_, name, &FieldEntry::name);
    CELLARIUM_ASSERT(entry != entries_.end());
    return entry - entries_.begin();
}

WorldKind FieldTable::addTo(WorldKind kind) const {
    kind.continuous = true;
    for (const FieldEntry& entry : entries_) {
        kind.fields.push_back(
            {entry.name, entry.label, entry.changes, entry.categories, entry.needs, entry.range, entry.unit});
        if (!entry.view.ramp.stops().empty()) {
            kind.views.push_back(viewOfField(entry));
        }
    }
    std::ranges::transform(brushes_, std::back_inserter(kind.brushes), &Brush::spec);
    if (kind.dimensions == 3) {
        kind.layers.insert(kind.layers.begin(), cutAwayLayer());
    }
    CELLARIUM_ASSERT(!kind.views.empty() && !kind.brushes.empty()); // The first of each is the default.
    return kind;
}

} // namespace cellarium::fields
