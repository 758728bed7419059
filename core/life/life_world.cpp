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

EngineChoice engineChoiceOf(const Settings& settings) {
    return settings.choice<EngineChoice>("engine");
}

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
void recolourByQuadrant(World& world) {
    Engine& engine = dynamic_cast<LifeWorld&>(world).engine();
    const RandomFill quadrants{.area = clipped(engine.bounds().value_or(Box{})),
                               .colours = FillColours::Quadrants};
    BlockMap coloured;
    engine.copy(std::nullopt).forEachBlock([&](Point corner, Block block) {
        colourAsFill(quadrants, corner, block);
        coloured.add(corner, block);
    });
    engine.paste(Shape(std::move(coloured)), {});
}

} // namespace

LifeWorld::LifeWorld(Settings settings, Machine machine, std::unique_ptr<Engine> engine)
    : settings_(std::move(settings)), machine_(std::move(machine)), engine_(std::move(engine)) {}

LifeWorld::LifeWorld(const Settings& settings, const Machine& machine, Progress& progress)
    : LifeWorld(settings, machine, makeEngine(engineChoiceOf(settings), lawsOf(settings), 0, machine)) {
    const RandomFill fill = fillOf(settings);
    requireMemory(
        kind().memoryNeeded(settings), machine.memoryBudget,
        fmt::format("A random fill of {} × {}", grouped(fill.area.width), grouped(fill.area.height)));
    fillRandomly(*engine_, fill, progress);
}

LifeWorld::LifeWorld(const Pattern& pattern, const Settings& settings, const Machine& machine)
    : LifeWorld(settings, machine,
                makeEngine(engineChoiceOf(settings), lawsOf(settings), pattern.generation, machine)) {
    engine_->paste(pattern.cells, ink());
}

std::unique_ptr<World> LifeWorld::load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress) {
    auto engine = loadCells(reader, engineChoiceOf(settings), lawsOf(settings), step, machine, progress);
    return std::unique_ptr<World>(new LifeWorld(settings, machine, std::move(engine)));
}

Pattern LifeWorld::pattern() const {
    return {engine_->copy(std::nullopt), engine_->laws().rule, engine_->laws().grid, engine_->generation()};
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

void LifeWorld::apply(const Settings& settings, Progress& /*progress*/) {
    reconfigure(engine_, engineChoiceOf(settings), lawsOf(settings), machine_);
    settings_ = settings;
}

std::vector<Advice> LifeWorld::reviewJump(const BigInt& steps) const {
    return life::reviewJump(*engine_, engineChoiceOf(settings_), steps);
}

void LifeWorld::brush(const Stroke& stroke) {
    if (stroke.brush == "erase") {
        forEachRunOf(stroke, [&](const Rect& run) {
            engine_->erase(Box{stroke.from.x + run.x, stroke.from.y + run.y, run.width, run.height});
        });
    } else if (stroke.brush == "draw") {
        BlockMap cells;
        forEachRunOf(stroke, [&](const Rect& run) { cells.addRun({run.x, run.y}, run.width); });
        engine_->paste(Shape(std::move(cells)).translated(stroke.from.x, stroke.from.y), ink());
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
                          std::span<float> row) const {
    const Rect area = engine_->laws().grid.area();
    std::ranges::fill(row, 0.0F);
    const Rect wanted{area.x, area.y + y, std::ssize(row), 1};
    engine_->copy(toBox(wanted)).forEachBlock([&](Point corner, const Block& block) {
        for (std::uint64_t cells = block.rows[wanted.y - corner.y]; cells != 0; cells &= cells - 1) {
            row[corner.x + std::countr_zero(cells) - wanted.x] = 1;
        }
    });
}

std::unique_ptr<World> LifeWorld::snapshot() const {
    return std::unique_ptr<World>(new LifeWorld(settings_, machine_, engine_->clone()));
}

} // namespace cellarium::life
