#include "world/whole_field.hpp"

#include "world/names.hpp"

namespace cellarium {

std::vector<float> wholeField(const World& world, std::string_view name) {
    const std::size_t field = indexByName("field", world.kind().fields, name);
    const FieldSpec& spec = world.kind().fields[field];
    spec.needs.require(world.settings(), "the field " + spec.name);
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
