#include "life/editing/selection.hpp"

#include "base/memory.hpp"
#include "life/random_fill.hpp"
#include "life/tiles/tile_engine.hpp"

#include <cmath>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

/// Each call to an engine is all or nothing. This makes a series of them so.
void editAtomically(LifeWorld& world, FunctionRef<void(Engine&)> edit) {
    const std::unique_ptr<World> before = world.snapshot();
    try {
        edit(world.engine());
    } catch (...) {
        world = std::move(dynamic_cast<LifeWorld&>(*before));
        throw;
    }
}

/// Puts what `change` makes of the selected cells in their place.
void relocate(LifeWorld& world, const Box& selection, FunctionRef<Shape(const Shape&)> change) {
    const Shape cells = change(world.engine().copy(selection));
    const auto bounds = cells.bounds();
    if (!bounds) {
        return;
    }
    if (const auto edges = world.extent().edges; edges && !edges->contains(*bounds)) {
        throw Error(
            "The selection would not fit within the world's edges. Move it inwards or enlarge the world.");
    }
    // Cells bring no colours when the whole world has one, which need not be the scheme's.
    const Rgb colour = world.engine().sharedColour().value_or(world.ink());
    editAtomically(world, [&](Engine& engine) {
        engine.erase(selection);
        engine.paste(cells, colour);
    });
}

Shape randomCells(const Box& area, double density, std::uint64_t seed, const Machine& machine,
                  Progress& progress) {
    // The cells exist three times at once: in the tiles that they are drawn on, as blocks and in the world.
    const auto blocksAlong = [](const BigInt& side) { return side.toDouble() / Block::side + 1; };
    const double blocks = std::min(blocksAlong(area.width) * blocksAlong(area.height), 1e300);
    requireMemory(3 * blocks * BlockMap::bytesPerBlock, machine.memoryBudget,
                  "A random fill of this selection");
    const bool near = toBox(rectRange).contains(area);
    const Position origin = near ? Position{} : Position{area.x, area.y};
    TileEngine tiles({}, 0, machine);
    fillRandomly(tiles,
                 {clipped({area.x - origin.x, area.y - origin.y, area.width, area.height}), density, seed},
                 progress);
    return tiles.copy(std::nullopt).translated(origin.x, origin.y);
}

} // namespace

Pattern copySelection(const LifeWorld& world, const std::optional<Box>& selection) {
    return {world.engine().copy(selection), world.engine().laws().rule};
}

void clearInside(LifeWorld& world, const Box& selection) {
    world.engine().erase(selection);
}

void clearOutside(LifeWorld& world, const Box& selection) {
    const Box all = world.engine().bounds().value_or(Box{});
    const Box kept = all.intersected(selection);
    if (kept.empty()) {
        world.clear();
        return;
    }
    editAtomically(world, [&](Engine& engine) {
        for (const Box& side : {Box::between(all.x, all.y, all.right(), kept.y),
                                Box::between(all.x, kept.bottom(), all.right(), all.bottom()),
                                Box::between(all.x, kept.y, kept.x, kept.bottom()),
                                Box::between(kept.right(), kept.y, all.right(), kept.bottom())}) {
            if (!side.empty()) {
                engine.erase(side);
            }
        }
    });
}

BigInt paste(LifeWorld& world, const Shape& cells, PasteMode mode) {
    const auto edges = world.extent().edges;
    const Shape inserted = (edges ? cells.cropped(*edges) : cells).withoutColours();
    if (mode == PasteMode::Replace && !cells.empty()) {
        editAtomically(world, [&](Engine& engine) {
            engine.erase(cells.bounds());
            engine.paste(inserted, world.ink());
        });
    } else {
        world.engine().paste(inserted, world.ink());
    }
    return edges ? cells.population() - inserted.population() : 0;
}

Box moveSelection(LifeWorld& world, const Box& selection, const BigInt& right, const BigInt& down) {
    relocate(world, selection, [&](const Shape& cells) { return cells.translated(right, down); });
    return {selection.x + right, selection.y + down, selection.width, selection.height};
}

Box turnSelection(LifeWorld& world, const Box& selection, Turn turn) {
    relocate(world, selection, [&](const Shape& cells) { return cells.turned(selection, turn); });
    return turnedBox(selection, turn);
}

void fillSelection(LifeWorld& world, const Box& selection, double density, std::uint64_t seed,
                   Progress& progress) {
    if (std::isnan(density) || density < 0 || density > 1) {
        throw SettingError(fmt::format("The density must be from 0 to 1, not {}", density));
    }
    const Box area = selection.intersected(world.extent().edges.value_or(selection));
    if (area.empty()) {
        return;
    }
    const Shape cells = density > 0 ? randomCells(area, density, seed, world.machine(), progress) : Shape();
    editAtomically(world, [&](Engine& engine) {
        engine.erase(area);
        engine.paste(cells, world.ink());
    });
}

} // namespace cellarium::life
