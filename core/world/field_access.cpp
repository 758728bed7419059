#include "world/field_access.hpp"

#include "base/text.hpp"
#include "world/names.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium {
namespace {

/// And from `low` to `high`, which are small and not negative.
bool areAllWhole(std::span<const float> values, float low, float high) {
    constexpr float rounder = 1 << 23; // A float of this size has no fraction.
    int allWhole = 1;
    for (const float value : values) {
        allWhole &= int{value >= low} & int{value <= high} & int{value + rounder - rounder == value};
    }
    return allWhole != 0;
}

} // namespace

std::vector<std::string> stateNamesOf(const World& world) {
    std::vector<std::string> names;
    std::ranges::transform(world.states(), std::back_inserter(names), &LegendSwatch::label);
    return names;
}

std::vector<std::size_t> presentFieldsOf(const World& world) {
    std::vector<std::size_t> present;
    for (std::size_t field = 0; field < world.kind().fields.size(); ++field) {
        if (world.kind().fields[field].needs.holdsIn(world.settings())) {
            present.push_back(field);
        }
    }
    return present;
}

std::size_t fieldNamed(const World& world, std::string_view name) {
    const std::vector<FieldSpec>& specs = world.kind().fields;
    std::size_t field = 0;
    try {
        field = indexByName("field", specs, name);
    } catch (const SettingError& error) {
        std::vector<std::string> names;
        std::ranges::transform(specs, std::back_inserter(names), &FieldSpec::name);
        throw SettingError(fmt::format("{}; did you mean \"{}\"?", error.what(), nearestWord(name, names)));
    }
    specs[field].needs.require(world.settings(), "the field " + specs[field].name);
    return field;
}

bool anyOutside(std::span<const float> values, float low, float high) {
    int allInside = 1; // Without branches, so that the loop is vectorised.
    for (const float value : values) {
        allInside &= int{value >= low} & int{value <= high};
    }
    return allInside == 0;
}

void requireInRange(const World& world, std::size_t field, const Rect& area, std::int64_t z,
                    std::span<const float> values) {
    const FieldSpec& spec = world.kind().fields[field];
    if (!spec.range) {
        throw SettingError(fmt::format("the field {} follows from the others, and cannot be set", spec.name));
    }
    const auto low = static_cast<float>(spec.range->low);
    const auto high = static_cast<float>(
        world.states().empty() ? spec.range->high : static_cast<double>(world.states().size() - 1));
    if (spec.categories.empty() ? !anyOutside(values, low, high) : areAllWhole(values, low, high)) {
        return;
    }
    for (std::int64_t cell = 0; cell < std::ssize(values); ++cell) {
        const float value = values[cell];
        if (value >= low && value <= high && (spec.categories.empty() || value == std::floor(value))) {
            continue;
        }
        const Rect place{area.x + cell % area.width, area.y + cell / area.width, 1, 1};
        float present = 0;
        world.readArea(field, place, z, {&present, 1});
        if (!std::isnan(present)) { // Otherwise the cell is no part of the world.
            throw SettingError(
                fmt::format("{} is {} at x = {}, y = {}{}, but its range is the {}numbers from {:g} to {:g}",
                            spec.name, std::isnan(value) ? "missing (NaN)" : fmt::format("{}", value),
                            place.x, place.y, world.kind().dimensions == 3 ? fmt::format(", z = {}", z) : "",
                            spec.categories.empty() ? "" : "whole ", low, high));
        }
    }
}

std::vector<float> wholeField(const World& world, std::string_view name) {
    const std::size_t field = fieldNamed(world, name);
    const Extent extent = world.extent();
    if (!extent.edges) {
        throw Error("only a world with edges has whole fields");
    }
    const Rect area = clipped(*extent.edges);
    const std::int64_t rows = area.height * extent.depth;
    // The values are the caller's, not the world's, so they only have to be no larger than the budget.
    const MemoryAccount& memory = world.machine().memory;
    if (const double bytes = static_cast<double>(rows * area.width) * sizeof(float);
        bytes > static_cast<double>(memory.budget())) {
        throw memory.refusal("This field", bytes, bytes);
    }

    std::vector<float> values(rows * area.width);
    const std::int64_t layer = area.width * area.height;
    for (std::int64_t z = 0; z < extent.depth; ++z) {
        world.readField(field, 0, z, std::span(values).subspan(z * layer, layer));
    }
    return values;
}

} // namespace cellarium
