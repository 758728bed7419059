#include "life/editing/selection.hpp"

#include "life/cells/set_operations.hpp"
#include "life/objects/motion.hpp"

namespace cellarium::life {
namespace {

/// A view brings no colours when all of the world's cells share one, which need not be the scheme's.
Rgb colourOfPlainCells(const LifeWorld& world) {
    return world.engine().sharedColour().value_or(world.ink());
}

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
    world.engine().replace({&selection, 1}, cells, colourOfPlainCells(world), progress);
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

} // namespace

LifeWorld worldWith(const LifeWorld& world, const Shape& cells, const BigInt& generation,
                    const Progress& progress) {
    const Laws& laws = world.engine().laws();
    LifeWorld part({{}, laws.rule, laws.grid, generation}, world.settings(), world.machine(), progress);
    part.engine().paste(cells, colourOfPlainCells(world), progress);
    return part;
}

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
            world, combined(own, inserted, mode == PasteMode::And ? setIntersection : setDifference, context),
            world.step(), progress);
        if (mode == PasteMode::Xor) {
            result.engine().paste(combined(inserted, own, setDifference, context), world.ink(), progress);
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

BigInt repeatSelection(LifeWorld& world, const Box& selection, const BigInt& across, const BigInt& down,
                       const Progress& progress) {
    const WorkContext context{world.machine().memory, progress};
    LifeWorld copies = worldWith(world, world.engine().view(selection, progress), world.step(), progress);
    Engine& engine = copies.engine();
    const BigInt cellsOfOne = engine.population(std::nullopt);
    // Each turn doubles the copies along one axis, so their number hardly matters to a tree.
    Box filled = selection;
    const auto grow = [&](BigInt Box::* side, const BigInt& wanted) {
        while (filled.*side < wanted) {
            Box part = filled;
            part.*side = std::min<BigInt>(filled.*side, wanted - filled.*side);
            const Shape cells = engine.copy(part, progress);
            engine.paste(side == &Box::width ? cells.translated(filled.width, 0, context)
                                             : cells.translated(0, filled.height, context),
                         colourOfPlainCells(copies), progress);
            filled.*side += part.*side;
        }
    };
    grow(&Box::width, selection.width * across);
    grow(&Box::height, selection.height * down);
    takeCells(world, selection, copies, progress);
    return cellsOfOne * across * down - engine.population(std::nullopt);
}

Box advanceInside(LifeWorld& world, const Box& selection, const Progress& progress) {
    const LifeWorld part =
        advancedAlone(world, world.engine().view(selection, progress), std::nullopt, progress);
    takeCells(world, selection, part, progress);
    return selection.united(part.engine().bounds().value_or(selection));
}

Box retreatInside(LifeWorld& world, const Box& selection, const Progress& progress) {
    Box grown = selection;
    relocate(world, selection, progress, [&](const Shape& cells, WorkContext context) {
        if (cells.empty()) {
            return Shape();
        }
        Shape earlier =
            takenBack({cells.withoutColours(context), world.engine().laws().rule, {}, world.step()},
                      world.machine(), progress);
        grown = selection.united(earlier.bounds().value());
        return earlier;
    });
    return grown;
}

void advanceOutside(LifeWorld& world, const Box& selection, const Progress& progress) {
    LifeWorld part = advancedAlone(world, world.engine().view(std::nullopt, progress), selection, progress);
    part.engine().replace({&selection, 1}, world.engine().view(selection, progress),
                          colourOfPlainCells(world), progress);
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
