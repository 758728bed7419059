#include "world/field_access.hpp"

#include "base/text.hpp"
#include "world/names.hpp"

#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace cellarium {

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
    constexpr std::size_t lanes = 16; // A loop of a fixed length is vectorised.
    std::array<int, lanes> inside{};
    const auto isInside = [=](float value) { return int{value >= low} & int{value <= high}; };
    std::size_t done = 0;
    for (; done + lanes <= values.size(); done += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            inside[lane] += isInside(values[done + lane]);
        }
    }
    return std::reduce(inside.begin(), inside.end(), std::size_t{0}) != done ||
           !std::ranges::all_of(values.subspan(done), isInside);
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
    if (spec.categories.empty() && !anyOutside(values, low, high)) {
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
