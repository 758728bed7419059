#include "world/legend.hpp"

#include "base/text.hpp"
#include "world/names.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium {
namespace {

ValueRange sampledRange(const World& world, std::size_t field) {
    constexpr std::int64_t mostCells = 1 << 18; // It is done for every frame.
    const Extent extent = world.extent();
    const Rect area = clipped(extent.edges.value());
    const std::int64_t rows = area.height * extent.depth;
    const std::int64_t stride =
        ((rows * area.width - 1) / mostCells) | 1; // Odd, to meet other rows in each layer.
    std::vector<float> values(area.width);
    float low = INFINITY;
    float high = -INFINITY;
    for (std::int64_t row = 0; row < rows; row += stride) {
        world.readField(field, row % area.height, row / area.height, values);
        for (const float value : values) { // NaN changes neither.
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    return low <= high ? ValueRange{low, high} : ValueRange();
}

/// Outwards, to whole tenths of the span's power of ten.
ValueRange roundedRange(ValueRange range) {
    const double size = std::max(-range.low, range.high);
    const double span = std::max(range.high - range.low, size > 0 ? 1e-4 * size : 1);
    const double unit = std::pow(10, std::floor(std::log10(span / 4)));
    const double low = std::floor(range.low / unit + 1e-3);
    return {low * unit, std::max(std::ceil(range.high / unit - 1e-3), low + 1) * unit};
}

/// Shortens a row of states whose names differ only in the last word. If they have one colour, they share a
/// swatch without that word. If not, all but the first are named by that word alone.
std::vector<LegendSwatch> abridged(const std::vector<LegendSwatch>& states) {
    const auto stemOf = [](const LegendSwatch& state) {
        return state.label.substr(0, state.label.rfind(' ') + 1);
    };
    std::vector<LegendSwatch> swatches;
    for (auto first = states.begin(); first != states.end();) {
        const std::string stem = stemOf(*first);
        const auto end = std::find_if(first + 1, states.end(), [&](const LegendSwatch& state) {
            return stem.empty() || stemOf(state) != stem;
        });
        swatches.push_back(*first);
        if (end - first > 1 && std::all_of(first, end, [&](const LegendSwatch& state) {
                return state.colour == first->colour;
            })) {
            swatches.back().label = trimmed(stem);
        } else {
            for (LegendSwatch state : std::span(first + 1, end)) {
                state.label.erase(0, stem.size());
                swatches.push_back(std::move(state));
            }
        }
        first = end;
    }
    return swatches;
}

ViewSpec legendOfStates(const std::vector<LegendSwatch>& states) {
    if (constexpr std::size_t mostInFull = 8; states.size() <= mostInFull) {
        return {.swatches = states};
    }
    if (constexpr std::size_t mostSwatches = 32; states.size() <= mostSwatches) {
        return {.swatches = abridged(states)};
    }
    std::vector<Rgb> colours(states.size() - 1);
    std::ranges::transform(std::span(states).subspan(1), colours.begin(), &LegendSwatch::colour);
    return {.scales = {{"State", Ramp(colours), {"1", std::to_string(colours.size())}}}};
}

} // namespace

PaintStyle withFittedRange(const World& world, PaintStyle style) {
    const WorldKind& kind = world.kind();
    if (style.view >= kind.views.size()) {
        return style; // Painting refuses it.
    }
    const ViewSpec& view = kind.views[style.view];
    if ((style.fitsRange || (view.fitsRange && !style.range)) && !view.field.empty()) {
        style.range = roundedRange(sampledRange(world, indexByName("field", kind.fields, view.field)));
    }
    return style;
}

void setRangeFromText(PaintStyle& style, std::string_view text) {
    std::string plain = lowerCase(trimmed(text));
    if (const std::size_t to = plain.find(" to "); to != std::string::npos) {
        plain.replace(to, sizeof("to "), ",");
    }
    const auto ends = split(plain, ',');
    const auto low = ends.size() == 2 ? parseReal(ends[0]) : std::nullopt;
    const auto high = ends.size() == 2 ? parseReal(ends[1]) : std::nullopt;
    const bool typed = low && high && *high - *low >= 1e-9 && std::max(-*low, *high) <= 1e9;
    if (!typed && !plain.empty() && plain != "auto") {
        throw SettingError(fmt::format(
            "a range must be auto, or a number and a greater one as in 0.1,0.6, not {}", excerpt(text)));
    }
    style.fitsRange = plain == "auto";
    style.range = typed ? std::optional(ValueRange{*low, *high}) : std::nullopt;
}

std::string withUnit(const std::string& label, const std::string& unit) {
    return unit.empty() ? label : fmt::format("{} ({})", label, unit);
}

std::vector<std::string> ticksOf(ValueRange range) {
    const auto tick = [&](double share) {
        return fmt::format("{:.6g}", std::lerp(range.low, range.high, share));
    };
    return {tick(0), tick(0.5), tick(1)};
}

ViewSpec legendOf(const WorldKind& kind, const Settings& settings, const std::vector<LegendSwatch>& states,
                  const PaintStyle& style) {
    if (!states.empty()) {
        return legendOfStates(states);
    }
    ViewSpec view = kind.views.at(style.view);
    if (style.range && !view.field.empty()) {
        LegendScale& scale = view.scales.front();
        const FieldSpec& field = kind.fields[indexByName("field", kind.fields, view.field)];
        scale.title = withUnit(field.label, field.unit);
        scale.ticks = ticksOf(*style.range);
    }
    const auto isAbsent = [&](const auto& part) { return !part.needs.holdsIn(settings); };
    std::erase_if(view.scales, isAbsent);
    std::erase_if(view.swatches, isAbsent);
    return view;
}

} // namespace cellarium
