#include "life/life_world.hpp"

#include "base/text.hpp"
#include "life/engines/make_engine.hpp"
#include "life/life_settings.hpp"
#include "life/saving/saved_cells.hpp"
#include "life/stroke_cells.hpp"

#include <bit>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

/// The smallest side of a centred grid that holds the cells from `first` up to `end`.
BigInt sideAround(const BigInt& first, const BigInt& end) {
    return std::max({first * -2, end * 2 - 1, BigInt(1)});
}

std::optional<Advice> adviseOnCropping(const Engine& engine, const Grid& grid) {
    const auto edges = grid.edges();
    const auto bounds = edges && edges != engine.laws().grid.edges() ? engine.bounds() : std::nullopt;
    if (!bounds || edges->contains(*bounds)) {
        return std::nullopt;
    }
    const BigInt dropped = engine.population(std::nullopt) - engine.population(edges);
    Advice advice{dropped == 1 ? "1 live cell lies outside the new edges and will be dropped."
                               : fmt::format("{} live cells lie outside the new edges and will be dropped.",
                                             grouped(dropped))};
    const BigInt width = sideAround(bounds->x, bounds->right());
    const BigInt height = sideAround(bounds->y, bounds->bottom());
    if (std::max(width, height) <= Grid::maximumSide) {
        advice.offer = "Fit to pattern";
        advice.offeredSettings = {{"width", width.toString()}, {"height", height.toString()}};
    }
    return advice;
}

/// Gives each quarter of the pattern a colour of its own.
void recolourByQuadrant(World& world, Progress& progress) {
    Engine& engine = asLife(world).engine();
    const RandomFill quadrants{.area = clipped(engine.bounds().value_or(Box{})),
                               .colours = FillColours::Quadrants};
    BlockMap coloured(world.machine().memory);
    engine.view(std::nullopt, progress)
        .forEachBlock(BlockOrder::Any, progress, [&](Point corner, Block block) {
            colourAsFill(quadrants, corner, block);
            coloured.add(corner, block);
        });
    engine.paste(Shape(std::move(coloured)), {}, progress);
}

} // namespace

LifeWorld::LifeWorld(Settings settings, std::unique_ptr<Engine> engine)
    : settings_(std::move(settings)), engine_(std::move(engine)) {}

LifeWorld::LifeWorld(const Settings& settings, const Machine& machine, Progress& progress)
    : LifeWorld(settings, makeEngine(settings[keys::engine], lawsOf(settings), 0, machine)) {
    const RandomFill fill = fillOf(settings);
    machine.memory.requireRoom(
        kind().memoryNeeded(settings),
        fmt::format("A random fill of {} × {}", grouped(fill.area.width), grouped(fill.area.height)));
    fillRandomly(*engine_, fill, progress);
}

LifeWorld::LifeWorld(const Pattern& pattern, const Settings& settings, const Machine& machine,
                     const Progress& progress)
    : LifeWorld(settings, makeEngine(settings[keys::engine], lawsOf(settings), pattern.generation, machine)) {
    engine_->paste(pattern.cells, ink(), progress);
}

std::unique_ptr<World> LifeWorld::load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress) {
    auto engine = loadCells(reader, settings[keys::engine], lawsOf(settings), step, machine, progress);
    return std::unique_ptr<World>(new LifeWorld(settings, std::move(engine)));
}

Pattern LifeWorld::pattern(const Progress& progress) const {
    return {engine_->view(std::nullopt, progress), engine_->laws().rule, engine_->laws().grid,
            engine_->generation()};
}

std::vector<Advice> LifeWorld::review(const Settings& proposed) const {
    const Laws laws = lawsOf(proposed);
    std::vector<Advice> advice;
    if (auto cropping = adviseOnCropping(*engine_, laws.grid)) {
        advice.push_back(std::move(*cropping));
    }
    if (laws.colouring.scheme == Scheme::Hybrid && engine_->laws().colouring.scheme != Scheme::Hybrid &&
        engine_->sharedColour() && engine_->bounds()) {
        advice.push_back({.message = "All cells share one colour, so Hybrid RGB has nothing to mix.",
                          .offer = "Recolour",
                          .offeredAction = recolourByQuadrant});
    }
    return advice;
}

void LifeWorld::apply(const Settings& settings, Progress& progress) {
    reconfigure(engine_, settings[keys::engine], lawsOf(settings), progress);
    settings_ = settings;
}

std::vector<Advice> LifeWorld::reviewJump(const BigInt& steps) const {
    return life::reviewJump(*engine_, settings_[keys::engine], steps);
}

void LifeWorld::brush(const Stroke& stroke) {
    const Progress brief; // A stroke is limited in length and width.
    if (stroke.brush == "erase") {
        std::vector<Box> runs;
        forEachRunOf(stroke, [&](const Rect& run) {
            runs.push_back({stroke.from.x + run.x, stroke.from.y + run.y, run.width, run.height});
        });
        engine_->erase(runs, brief);
    } else if (stroke.brush == "draw") {
        BlockMap cells(machine().memory);
        forEachRunOf(stroke, [&](const Rect& run) { cells.addRun({run.x, run.y}, run.width); });
        engine_->paste(
            Shape(std::move(cells)).translated(stroke.from.x, stroke.from.y, {machine().memory, brief}),
            ink(), brief);
    } else {
        throw SettingError(fmt::format("Life's brushes are draw and erase, not {}", excerpt(stroke.brush)));
    }
}

std::optional<Box> LifeWorld::content() const {
    const auto edges = extent().edges;
    return edges ? edges : engine_->bounds();
}

void LifeWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    engine_->paint(viewport, Palette{.dark = style.shows(kind().layers.front())}, image);
}

Readings LifeWorld::probe(const Position& cell) const {
    const Laws& laws = engine_->laws();
    const auto edges = laws.grid.edges();
    if (cell.z != 0 || (edges && !edges->contains(cell.x, cell.y))) {
        return {};
    }
    int neighbours = 0;
    for (int i = 0; i < 9; ++i) {
        BigInt x = cell.x + (i % 3 - 1);
        BigInt y = cell.y + (i / 3 - 1);
        if (laws.grid.topology == Topology::Wrap) {
            x = edges->x + (x - edges->x) % edges->width;
            y = edges->y + (y - edges->y) % edges->height;
        }
        neighbours += i != 4 && engine_->colourAt(x, y) ? 1 : 0;
    }
    const auto colour = engine_->colourAt(cell.x, cell.y);
    const auto state = [](bool alive) { return std::string(alive ? "alive" : "dead"); };
    return {{"state", "State", state(colour.has_value())},
            {"color", "Colour", colour ? ReadingValue(*colour) : ReadingValue()},
            {"neighbors", "Live neighbours", BigInt(neighbours), "Live neighbours"},
            {"next", "Next state", state(laws.rule.next(colour.has_value(), neighbours))}};
}

Readings LifeWorld::statistics() const {
    const auto bounds = engine_->bounds();
    return {{"population", "Population", engine_->population(std::nullopt), "Population", true},
            {"bounds", "Bounds", bounds ? ReadingValue(*bounds) : ReadingValue()},
            {"engine", "Engine", std::string(engine_->name()), "", true}};
}

void LifeWorld::readField(std::size_t /*field*/, std::int64_t y, std::int64_t /*z*/,
                          std::span<float> rows) const {
    const Rect area = engine_->laws().grid.area();
    std::ranges::fill(rows, 0.0F);
    const Rect wanted{area.x, area.y + y, area.width, std::ssize(rows) / area.width};
    const Progress brief; // The caller asks for as much at a time as it can wait for.
    engine_->view(toBox(wanted), brief)
        .forEachBlock(BlockOrder::Any, brief, [&](Point corner, const Block& block) {
            block.forEachCell([&](int column, int row) {
                rows[(corner.y + row - wanted.y) * wanted.width + corner.x + column - wanted.x] = 1;
            });
        });
}

std::unique_ptr<World> LifeWorld::copyOnto(const Machine& machine, Progress& progress) const {
    return std::unique_ptr<World>(new LifeWorld(settings_, engine_->copyOnto(machine, progress)));
}

} // namespace cellarium::life
