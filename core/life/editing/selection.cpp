#include "life/editing/selection.hpp"

#include "life/random_fill.hpp"

#include <cmath>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

/// Puts what `change` makes of the selected cells in their place.
void relocate(LifeWorld& world, const Box& selection, const Progress& progress,
              FunctionRef<Shape(const Shape&, WorkContext)> change) {
    const WorkContext context{world.machine().memory, progress};
    const Shape cells = change(world.engine().view(selection, progress), context).detached(context);
    const auto bounds = cells.bounds();
    if (!bounds) {
        return;
    }
    if (const auto edges = world.engine().laws().grid.edges(); edges && !edges->contains(*bounds)) {
        throw Error(
            "The selection would not fit within the world's edges. Move it inwards or enlarge the world.");
    }
    // Cells bring no colours when the whole world has one, which need not be the scheme's.
    world.engine().replace({&selection, 1}, cells, world.engine().sharedColour().value_or(world.ink()),
                           progress);
}

Shape randomCells(const Box& area, double density, std::uint64_t seed, const MemoryAccount& memory,
                  Progress& progress) {
    const auto blocksAlong = [](const BigInt& side) { return side.toDouble() / Block::side + 1; };
    const double blocks = std::min(blocksAlong(area.width) * blocksAlong(area.height), 1e300);
    memory.requireRoom(blocks * BlockMap::bytesPerBlock, "A random fill of this selection");

    const Position origin = toBox(rectRange).contains(area) ? Position{} : Position{area.x, area.y};
    const RandomFill fill{clipped({area.x - origin.x, area.y - origin.y, area.width, area.height}), density,
                          seed};
    return randomShape(fill, memory, progress).translated(origin.x, origin.y, {memory, progress});
}

} // namespace

Pattern viewSelection(const LifeWorld& world, const std::optional<Box>& selection, const Progress& progress) {
    return {world.engine().view(selection, progress), world.engine().laws().rule};
}

void clearInside(LifeWorld& world, const Box& selection, const Progress& progress) {
    world.engine().erase({&selection, 1}, progress);
}

void clearOutside(LifeWorld& world, const Box& selection, const Progress& progress) {
    const Box all = world.engine().bounds().value_or(Box{});
    const Box kept = all.intersected(selection);
    if (kept.empty()) {
        world.engine().clear();
        return;
    }
    const std::array sides{Box::between(all.x, all.y, all.right(), kept.y),
                           Box::between(all.x, kept.bottom(), all.right(), all.bottom()),
                           Box::between(all.x, kept.y, kept.x, kept.bottom()),
                           Box::between(kept.right(), kept.y, all.right(), kept.bottom())};
    world.engine().erase(sides, progress);
}

BigInt paste(LifeWorld& world, const Shape& cells, PasteMode mode, const Progress& progress) {
    const WorkContext context{world.machine().memory, progress};
    const auto edges = world.engine().laws().grid.edges();
    const Shape inserted = (edges ? cells.cropped(*edges, context) : cells)
                               .withoutColours(context)
                               .mapped(world.engine().laws().rule.statesFrom(Rule()), context);
    BigInt leftOut = edges ? cells.population() - inserted.population() : 0;
    std::vector<Box> beneath;
    if (mode == PasteMode::Replace && !cells.empty()) {
        beneath.push_back(*cells.bounds());
    }
    world.engine().replace(beneath, inserted, world.ink(), progress);
    return leftOut;
}

Box moveSelection(LifeWorld& world, const Box& selection, const BigInt& right, const BigInt& down,
                  const Progress& progress) {
    relocate(world, selection, progress,
             [&](const Shape& cells, WorkContext context) { return cells.translated(right, down, context); });
    return {selection.x + right, selection.y + down, selection.width, selection.height};
}

Box turnSelection(LifeWorld& world, const Box& selection, Turn turn, const Progress& progress) {
    relocate(world, selection, progress,
             [&](const Shape& cells, WorkContext context) { return cells.turned(selection, turn, context); });
    return turnedBox(selection, turn);
}

void fillSelection(LifeWorld& world, const Box& selection, double density, std::uint64_t seed,
                   Progress& progress) {
    if (std::isnan(density) || density < 0 || density > 1) {
        throw SettingError(fmt::format("The density must be from 0 to 1, not {}", density));
    }
    const Box area = selection.intersected(world.engine().laws().grid.edges().value_or(selection));
    if (area.empty()) {
        return;
    }
    const Shape cells =
        density > 0 ? randomCells(area, density, seed, world.machine().memory, progress) : Shape();
    world.engine().replace({&area, 1}, cells, world.ink(), progress);
}

} // namespace cellarium::life
