#include "life/editing/selection.hpp"

#include "base/hash.hpp"
#include "life/analysis/cell_list.hpp"
#include "life/random_fill.hpp"

#include <cmath>
#include <fmt/format.h>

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

/// A world like this one, with only these of its cells.
LifeWorld worldWith(const LifeWorld& world, const Shape& cells, const BigInt& generation,
                    const Progress& progress) {
    const Laws& laws = world.engine().laws();
    LifeWorld part({{}, laws.rule, laws.grid, generation}, world.settings(), world.machine(), progress);
    part.engine().paste(cells, world.engine().sharedColour().value_or(world.ink()), progress);
    return part;
}

LifeWorld advancedAlone(const LifeWorld& world, const Shape& cells, const std::optional<Box>& without,
                        const Progress& progress) {
    LifeWorld part = worldWith(world, cells, world.step(), progress);
    if (without) {
        clearInside(part, *without, progress);
    }
    Progress stepping = progress.unyieldingPart();
    part.engine().advance(world.engine().laws().rule.alternates() ? 2 : 1, stepping);
    progress.throwIfCancelled();
    return part;
}

/// Puts all cells of another world in place of an area.
void takeCells(LifeWorld& world, const Box& area, const LifeWorld& from, const Progress& progress) {
    world.engine().replace({&area, 1}, from.engine().view(std::nullopt, progress),
                           from.engine().sharedColour().value_or(world.ink()), progress);
}

/// Of the images of a cell, the one that stands for them all. `last` is the area's bottom right cell.
Point firstImageOf(Point cell, Point last, FillSymmetry symmetry) {
    const Point mirrored = last - cell;
    const Point nearest{std::min(cell.x, mirrored.x), std::min(cell.y, mirrored.y)};
    switch (symmetry) {
    case FillSymmetry::Mirror:
        return {nearest.x, cell.y};
    case FillSymmetry::TwoMirrors:
        return nearest;
    case FillSymmetry::HalfTurn:
        return std::min(cell, mirrored, ReadingOrder());
    case FillSymmetry::Diagonal:
        return std::min(cell, {cell.y, cell.x}, ReadingOrder());
    case FillSymmetry::QuarterTurn:
        return std::min({cell, mirrored, {mirrored.y, cell.x}, {cell.y, mirrored.x}}, ReadingOrder());
    case FillSymmetry::Full:
        return std::min(nearest, {nearest.y, nearest.x}, ReadingOrder());
    case FillSymmetry::None:
        break;
    }
    return cell;
}

Shape symmetricCells(Rect area, double density, std::uint64_t seed, FillSymmetry symmetry,
                     const MemoryAccount& memory, Progress& progress) {
    if (const std::int64_t side = std::min(area.width, area.height); symmetry >= FillSymmetry::Diagonal) {
        area = {area.x + (area.width - side) / 2, area.y + (area.height - side) / 2, side, side};
    }
    BlockMap cells(memory);
    CancelChecker checker(progress, 1 << 14);
    for (std::int64_t y = 0; y < area.height; progress.report(ratio(++y, area.height))) {
        for (std::int64_t x = 0; x < area.width; ++x) {
            checker.turn();
            const Point first = firstImageOf({x, y}, {area.width - 1, area.height - 1}, symmetry);
            if (static_cast<double>(scramble(scramble(seed + first.y) + first.x) >> 11) < density * 0x1p53) {
                cells.addRun({area.x + x, area.y + y}, 1);
            }
        }
    }
    return Shape(std::move(cells));
}

Shape randomCells(const Box& area, double density, std::uint64_t seed, FillSymmetry symmetry,
                  const MemoryAccount& memory, Progress& progress) {
    const auto blocksAlong = [](const BigInt& side) { return side.toDouble() / Block::side + 1; };
    const double blocks = std::min(blocksAlong(area.width) * blocksAlong(area.height), 1e300);
    memory.requireRoom(blocks * BlockMap::bytesPerBlock, "A random fill of this selection");

    const Position origin = toBox(rectRange).contains(area) ? Position{} : Position{area.x, area.y};
    const RandomFill fill{clipped({area.x - origin.x, area.y - origin.y, area.width, area.height}), density,
                          seed};
    return (symmetry == FillSymmetry::None
                ? randomShape(fill, memory, progress)
                : symmetricCells(fill.area, density, seed, symmetry, memory, progress))
        .translated(origin.x, origin.y, {memory, progress});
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
    if (const auto bounds = cells.bounds(); bounds && (mode == PasteMode::Xor || mode == PasteMode::And)) {
        const Shape own = world.engine().view(bounds, progress);
        LifeWorld result = worldWith(
            world,
            own.masked(inserted, mode == PasteMode::And ? Shape::Mask::Keep : Shape::Mask::Remove, context),
            world.step(), progress);
        if (mode == PasteMode::Xor) {
            result.engine().paste(inserted.masked(own, Shape::Mask::Remove, context), world.ink(), progress);
        }
        takeCells(world, *bounds, result, progress);
        return leftOut;
    }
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
                   Progress& progress, FillSymmetry symmetry) {
    if (std::isnan(density) || density < 0 || density > 1) {
        throw SettingError(fmt::format("The density must be from 0 to 1, not {}", density));
    }
    const Box area = selection.intersected(world.engine().laws().grid.edges().value_or(selection));
    if (area.empty()) {
        return;
    }
    const Shape cells =
        density > 0 ? randomCells(area, density, seed, symmetry, world.machine().memory, progress) : Shape();
    world.engine().replace({&area, 1}, cells, world.ink(), progress);
}

Box advanceInside(LifeWorld& world, const Box& selection, const Progress& progress) {
    const LifeWorld part =
        advancedAlone(world, world.engine().view(selection, progress), std::nullopt, progress);
    takeCells(world, selection, part, progress);
    return selection.united(part.engine().bounds().value_or(selection));
}

void advanceOutside(LifeWorld& world, const Box& selection, const Progress& progress) {
    LifeWorld part = advancedAlone(world, world.engine().view(std::nullopt, progress), selection, progress);
    part.engine().replace({&selection, 1}, world.engine().view(selection, progress),
                          world.engine().sharedColour().value_or(world.ink()), progress);
    takeCells(world, world.engine().bounds().value_or(selection), part, progress);
}

std::unique_ptr<World> withGeneration(const LifeWorld& world, const BigInt& generation,
                                      const Progress& progress) {
    const Rule& rule = world.engine().laws().rule;
    if (rule.phaseAt(generation) != rule.phaseAt(world.step())) {
        throw Error(
            "In this rule the background flashes, so an even generation must stay even, and an odd one odd.");
    }
    return std::make_unique<LifeWorld>(
        worldWith(world, world.engine().view(std::nullopt, progress), generation, progress));
}

} // namespace cellarium::life
