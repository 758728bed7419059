#include "life/life_world.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "life/cells/set_operations.hpp"
#include "life/cells/state_arrays.hpp"
#include "life/engines/make_engine.hpp"
#include "life/engines/saved_cells.hpp"
#include "life/icon_painter.hpp"
#include "life/life_settings.hpp"
#include "life/readings.hpp"
#include "life/rules/grid.hpp"
#include "world/world.hpp"

#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// For Extent::sides.
std::vector<Side> sidesOf(const Grid& grid) {
    if (grid.topology == Topology::Open) {
        return {};
    }
    const Rect all = grid.limits();
    const bool closed = grid.topology == Topology::Closed;
    const bool sphere = grid.topology == Topology::Sphere;
    const Side top{{all.x, all.y}, {all.right(), all.y}, closed ? 0 : 1};
    Side bottom{{all.x, all.bottom()}, {all.right(), all.bottom()}, closed ? 0 : sphere ? 2 : 1};
    const Side left{{all.x, all.y}, {all.x, all.bottom()}, closed ? 0 : sphere ? 1 : 2};
    Side right{{all.right(), all.y}, {all.right(), all.bottom()}, closed ? 0 : 2};
    const auto join = [&](Side& side, Twist twist, std::int64_t shift) {
        const bool reversed =
            grid.topology == Topology::Cross || (grid.topology == Topology::Klein && grid.twist == twist);
        side.shift = reversed ? shift : -shift;
        if (reversed) {
            std::swap(side.from, side.to);
        }
    };
    join(bottom, Twist::TopAndBottom, grid.shift.x);
    join(right, Twist::LeftAndRight, grid.shift.y);
    if (grid.endless == Endless::Neither) {
        return {top, bottom, left, right};
    }
    return grid.endless == Endless::Width ? std::vector{top, bottom} : std::vector{left, right};
}

/// Visits the cells under a stroke, one run for each row, measured from where the stroke starts.
void forEachRunOf(const Stroke& stroke, FunctionRef<void(const Rect&)> visit) {
    const double dx = (stroke.to.x - stroke.from.x).toDouble();
    const double dy = (stroke.to.y - stroke.from.y).toDouble();
    const double length = std::max(std::abs(dx), std::abs(dy));
    if (length > 100'000) {
        throw LimitError("A stroke can be at most 100,000 cells long. Zoom in to draw.");
    }

    // A disc slides along the line. What it covers in each row is one run.
    const int size = std::clamp(stroke.size, 1, Stroke::maximumSize);
    std::vector<std::int64_t> insets(size);
    for (int row = 0; row < size; ++row) {
        const double height = row - (size - 1) / 2.0;
        insets[row] = std::lround(size / 2.0 - std::sqrt(size * size / 4.0 - height * height));
    }
    const std::int64_t top = std::min(std::lround(dy), 0L) - size / 2;
    std::vector<Rect> runs(static_cast<std::size_t>(std::abs(dy)) + size);
    for (int step = 0; step <= length; ++step) {
        const double along = length == 0 ? 0 : step / length;
        const Point corner{std::lround(dx * along) - size / 2, std::lround(dy * along) - size / 2};
        for (int row = 0; row < size; ++row) {
            Rect& run = runs[corner.y + row - top];
            run = run.united({corner.x + insets[row], corner.y + row, size - 2 * insets[row], 1});
        }
    }
    for (const Rect& run : runs) {
        visit(run);
    }
}

} // namespace

LifeWorld::LifeWorld(Settings settings, std::unique_ptr<Engine> engine)
    : settings_(std::move(settings)), engine_(std::move(engine)) {
    completeSettings();
}

void LifeWorld::completeSettings() {
    const Laws& laws = engine_->laws();
    if (laws.rule.isFromFile()) {
        settings_.set(keys::rule.name, laws.rule.toString());
    }
    settings_.set(keys::ruleText.name, laws.rule.fileText());
    if (laws.grid != gridOf(settings_)) {
        // It was widened for a long range. A shift by a whole side was none, and must not become one.
        settings_.set(keys::shiftAcross.name, "0");
        settings_.set(keys::shiftDown.name, "0");
    }
    if (laws.rule.range() > 1) {
        settings_.set(keys::endless, laws.grid.endless);
    }
    settings_.set(keys::width.name, std::to_string(laws.grid.width));
    settings_.set(keys::height.name, std::to_string(laws.grid.height));
    CELLARIUM_ASSERT(gridOf(settings_) == laws.grid); // Or else a saved world would open as another.
}

LifeWorld::LifeWorld(const Settings& settings, const Machine& machine, Progress& progress)
    : LifeWorld(settings, makeEngine(settings[keys::engine], lawsOf(settings, {machine.memory, progress}), 0,
                                     machine)) {
    if (!settings_.text("initial").empty()) {
        return; // Its file gives every cell, and none is to inherit a colour from the fill.
    }
    RandomFill fill = fillOf(settings_);
    fill.colours = engine_->laws().rule.states() > 2 ? FillColours::Scheme : fill.colours;
    machine.memory.requireRoom(
        memoryFor(fill, engine_->laws()),
        fmt::format("A random fill of {} × {}", grouped(fill.area.width), grouped(fill.area.height)));
    fillRandomly(*engine_, fill, progress);
}

LifeWorld::LifeWorld(const Pattern& pattern, const Settings& settings, const Machine& machine,
                     const Progress& progress)
    : LifeWorld(settings,
                makeEngine(settings[keys::engine], lawsOf(settings, {machine.memory, progress}, pattern.rule),
                           pattern.generation, machine)) {
    const Rule& rule = engine_->laws().rule;
    engine_->paste(rule == pattern.rule
                       ? pattern.cells
                       : pattern.cells.mapped(rule.statesFrom(pattern.rule), {machine.memory, progress}),
                   ink(), progress);
}

std::unique_ptr<World> LifeWorld::load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress) {
    auto engine = loadCells(reader, settings[keys::engine], lawsOf(settings, {machine.memory, progress}),
                            step, machine, progress);
    return std::unique_ptr<World>(new LifeWorld(settings, std::move(engine)));
}

void LifeWorld::save(StateWriter& writer, Progress& progress) const {
    saveCells(writer, *engine_, progress);
}

void LifeWorld::takeSettings(const Settings& settings, Progress& progress) {
    reconfigure(engine_, settings[keys::engine],
                lawsOf(settings, {machine().memory, progress}, engine_->laws().rule), progress);
    settings_ = settings;
    completeSettings();
}

void LifeWorld::brush(const Stroke& stroke) {
    const Progress brief; // A stroke is limited in length and width.
    if (stroke.brush == "erase" || (stroke.brush == "draw" && stroke.state == 0)) {
        std::vector<Box> runs;
        forEachRunOf(stroke, [&](const Rect& run) {
            runs.push_back({stroke.from.x + run.x, stroke.from.y + run.y, run.width, run.height});
        });
        engine_->erase(runs, brief);
    } else if (stroke.brush == "draw") {
        BlockMap cells(machine().memory);
        const int state = std::clamp(stroke.state, 1, engine_->laws().rule.states() - 1);
        forEachRunOf(stroke, [&](const Rect& run) { cells.addRun({run.x, run.y}, run.width, state); });
        engine_->paste(
            Shape(std::move(cells)).translated(stroke.from.x, stroke.from.y, {machine().memory, brief}),
            ink(), brief);
    } else {
        throw SettingError(fmt::format("Life's brushes are draw and erase, not {}", excerpt(stroke.brush)));
    }
}

Extent LifeWorld::extent() const {
    const auto& [rule, grid, colouring] = engine_->laws();
    return {.edges = grid.isFinite() ? grid.edges() : std::nullopt,
            .sides = sidesOf(grid),
            .hexagonal = rule.isHexagonal()};
}

std::vector<LegendSwatch> LifeWorld::states() const {
    const Rule& rule = engine_->laws().rule;
    std::vector<LegendSwatch> swatches(rule.names().size());
    for (std::size_t state = 0; state < swatches.size(); ++state) {
        swatches[state] = {rule.names()[state], rule.colours()[state]};
    }
    return swatches;
}

std::optional<Box> LifeWorld::content() const {
    const Grid& grid = engine_->laws().grid;
    if (grid.isFinite()) {
        return grid.edges();
    }
    // A tube or a strip is shown from side to side.
    std::optional<Box> box = engine_->bounds();
    if (box && grid.endless == Endless::Width) {
        box = Box{box->x, grid.area().y, box->width, grid.height};
    } else if (box && grid.endless == Endless::Height) {
        box = Box{grid.area().x, box->y, grid.width, box->height};
    }
    return box;
}

void LifeWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    const Palette palette = Palette::of(engine_->laws().rule, style.shows(kind().layers.front()));
    if (!style.shows(kind().layers.back()) || !paintIcons(*engine_, viewport, palette, image)) {
        engine_->paint(viewport, palette, image);
    }
}

Readings LifeWorld::probe(const Position& cell) const {
    return probeCell(*engine_, cell);
}

Explanation LifeWorld::explain(const Position& cell, const PaintStyle& style) const {
    return explainCell(*engine_, cell, Palette::of(engine_->laws().rule, style.shows(kind().layers.front())));
}

Readings LifeWorld::measure() const {
    return statisticsOf(*engine_);
}

void LifeWorld::readArea(std::size_t /*field*/, const Rect& area, std::int64_t /*z*/,
                         std::span<float> values) const {
    const Progress brief; // The caller asks for as much at a time as it can wait for.
    readStates(engine_->view(toBox(area), brief), area, values);
}

void LifeWorld::writeArea(std::size_t /*field*/, const Rect& area, std::int64_t /*z*/,
                          std::span<const float> values) {
    replaceArea(area, shapeOfStates(area, values, engine_->laws().rule.states(), machine().memory).value());
}

void LifeWorld::replaceArea(const Rect& area, const Shape& written) {
    const Box replaced = toBox(area);
    const Progress brief;
    const WorkContext context{machine().memory, brief};
    if (engine_->laws().rule.states() > 2 || engine_->sharedColour() == ink()) {
        engine_->replace({&replaced, 1}, written, ink(), brief);
        return;
    }
    // The cells that stay alive keep their colours.
    const Rgb shared = engine_->sharedColour().value_or(ink());
    const Shape survivors = combined(engine_->copy(replaced, brief), written, setIntersection, context);
    engine_->replace({&replaced, 1}, written, ink(), brief);
    engine_->paste(survivors, shared, brief);
}

std::unique_ptr<World> LifeWorld::copyOnto(const Machine& machine, Progress& progress) const {
    return std::unique_ptr<World>(new LifeWorld(settings_, engine_->copyOnto(machine, progress)));
}

} // namespace cellarium::life
