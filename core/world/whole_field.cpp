#include "world/whole_field.hpp"

#include "world/names.hpp"

namespace cellarium {

std::vector<float> wholeField(const World& world, std::string_view name) {
    const std::size_t field = indexByName("field", world.kind().fields, name);
    const Extent extent = world.extent();
    if (!extent.edges) {
        throw Error("only a world with edges has whole fields");
    }
    const Rect area = clipped(*extent.edges);
    const std::int64_t rows = area.height * extent.depth;
    requireMemory(static_cast<double>(rows * area.width) * sizeof(float), world.machine().memoryBudget,
                  "This field");
    std::vector<float> values(rows * area.width);
    for (std::int64_t row = 0; row < rows; ++row) {
        world.readField(field, row % area.height, row / area.height,
                        std::span(values).subspan(row * area.width, area.width));
    }
    return values;
}

} // namespace cellarium
