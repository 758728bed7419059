#include "life/hashlife/hash_engine.hpp"

#include "life/hashlife/stepper.hpp"

#include <bit>

namespace cellarium::life {
namespace {

/// The colour that all of a shape's cells would have; empty if they differ.
std::optional<Rgb> colourOfShape(const Shape& shape, Rgb ink, const Progress& progress) {
    if (!shape.hasColours()) {
        return ink;
    }
    std::optional<Rgb> first;
    bool mixed = false;
    shape.forEachBlock(BlockOrder::Any, progress, [&](Point, const Block& block) {
        if (mixed) {
            return;
        }
        block.forEachCell([&](int x, int y) {
            const Rgb colour = block.colours ? (*block.colours)[y * Block::side + x] : ink;
            first = first.value_or(colour);
            mixed = mixed || colour != first;
        });
    });
    return mixed ? std::nullopt : std::optional(first.value_or(ink));
}

} // namespace

std::optional<std::string> obstacleToHashLife(const Laws& laws, std::optional<Rgb> sharedColour) {
    if (laws.grid.topology != Topology::Open) {
        return "it has edges, and HashLife needs the Open topology";
    }
    if (laws.rule.sumStencil() != nullptr) {
        return laws.rule.range() > 1
                   ? "its cells see further than their nearest neighbours, and HashLife's do not"
                   : "its states have weights, and HashLife's have none";
    }
    if (laws.rule.states() > 2) {
        return std::nullopt; // It has no colours.
    }
    if (laws.colouring.scheme == Scheme::Rainbow) {
        return "Rainbow gives each generation its own colour, and HashLife keeps only one";
    }
    if (!sharedColour) {
        return "its cells have several colours, and HashLife keeps only one";
    }
    if (laws.colouring.scheme != Scheme::Hybrid && laws.colouring.ink(0) != *sharedColour) {
        return "new cells would differ in colour from the present ones, and HashLife keeps only one";
    }
    return std::nullopt;
}

void requireHashLife(const Laws& laws, std::optional<Rgb> sharedColour) {
    if (const auto obstacle = obstacleToHashLife(laws, sharedColour)) {
        throw SettingError("The hashlife engine cannot run this world, because " + *obstacle +
                           ". Choose the engine auto or tiles.");
    }
}

HashEngine::HashEngine(const Laws& laws, BigInt generation, Machine machine)
    : laws_(laws), machine_(std::move(machine)), generation_(std::move(generation)) {
    requireHashLife(laws, colourUnder(laws));
}

HashEngine::HashEngine(const Laws& laws, BigInt generation, Machine machine, Quadtree cells, Rgb colour)
    : laws_(laws),
      machine_(std::move(machine)),
      cells_(std::move(cells)),
      colour_(colour),
      generation_(std::move(generation)) {}

HashEngine::~HashEngine() = default;

Rgb HashEngine::colourUnder(const Laws& laws) const {
    return cells_.empty() || laws.rule.states() > 2 || laws_.rule.states() > 2
               ? laws.colouring.ink(generation_)
               : colour_;
}

Quadtree HashEngine::cellsOutside(std::span<const Box> areas, const Progress& progress) const {
    Quadtree kept = cells_;
    for (const Box& area : areas) {
        kept = kept.erased(area, {machine_.memory, progress});
    }
    return kept;
}

std::optional<Rgb> HashEngine::colourWith(const Quadtree& kept, const Shape& shape, Rgb ink,
                                          const Progress& progress) const {
    const std::optional<Rgb> colour = shape.empty() ? sharedColour() : colourOfShape(shape, ink, progress);
    return kept.empty() || colour == colour_ ? colour : std::nullopt;
}

std::optional<std::string> HashEngine::obstacleTo(const Laws& laws) const {
    return obstacleToHashLife(laws, colourUnder(laws));
}

std::optional<std::string> HashEngine::obstacleTo(std::span<const Box> erased, const Shape& shape, Rgb ink,
                                                  const Progress& progress) const {
    if (shape.empty()) {
        return std::nullopt;
    }
    return obstacleToHashLife(laws_, colourWith(cellsOutside(erased, progress), shape, ink, progress));
}

void HashEngine::setLaws(const Laws& laws, const Progress& progress) {
    requireHashLife(laws, colourUnder(laws));
    if (laws.rule != laws_.rule) {
        cells_ = *cellsUnder(laws, *this, progress).tree();
        colour_ = colourUnder(laws);
        stepper_.reset();
    }
    laws_ = laws;
}

void HashEngine::advance(const BigInt& generations, Progress& progress) {
    advanceWithin({generation_, generation_ + generations}, {}, progress);
}

void HashEngine::advanceWithin(const GenerationRange& range, const TimeLimit& limit, Progress& progress) {
    if (generation_ >= range.end) {
        return;
    }
    requireHashLife(laws_, sharedColour());
    if (!stepper_) {
        stepper_ = std::make_unique<memo::CachedStepper>(laws_.rule, machine_);
    }
    stepper_->use([&](memo::Stepper& stepper) {
        stepper.advance({cells_, generation_}, range, limit, progress);
        treeBytes_ = stepper.treeBytes();
    });
}

int HashEngine::collections() const {
    int count = 0;
    if (stepper_) {
        stepper_->use([&](const memo::Stepper& stepper) { count = stepper.collections(); });
    }
    return count;
}

BigInt HashEngine::population(const std::optional<Box>& area) const {
    // Cropping follows only the area's edges, and is soon done.
    return view(area, Progress()).population();
}

StateTally HashEngine::tally() const {
    StateTally tally{cells_.stateCounts()};
    tally.counts.resize(laws_.rule.states());
    const Progress unwatched;
    tally.liveBounds = Shape(cells_).onlyLife(laws_.rule, {{}, unwatched}).bounds();
    return tally;
}

std::optional<Rgb> HashEngine::colourAt(const BigInt& x, const BigInt& y) const {
    return cells_.alive(x, y) ? std::optional(colour_) : std::nullopt;
}

void HashEngine::paint(const Viewport& viewport, Palette palette, Image& image) const {
    cells_.paint(viewport, palette, colour_, image);
}

Shape HashEngine::view(const std::optional<Box>& area, const Progress& progress) const {
    return Shape(area ? cells_.cropped(*area, {machine_.memory, progress}) : cells_);
}

void HashEngine::replace(std::span<const Box> areas, const Shape& shape, Rgb ink, const Progress& progress) {
    const WorkContext context{machine_.memory, progress};
    Quadtree cells = cellsOutside(areas, progress);
    std::optional<std::size_t> bytes = cells.empty() ? std::nullopt : treeBytes_;
    if (!shape.empty()) {
        const std::optional<Rgb> colour = colourWith(cells, shape, ink, progress);
        requireHashLife(laws_, colour);
        const Quadtree added = shape.toTree(context);
        cells = cells.united(added, context);
        // Cells that take the place of others have mostly been moved from there.
        if (bytes) {
            bytes = areas.empty() ? *bytes + added.memoryUsed() : std::max(*bytes, added.memoryUsed());
        }
        // The edit may have overdrawn the budget on its way, but its result has to fit.
        machine_.memory.requireRoom(0, "The pattern");
        colour_ = *colour;
    }
    cells_ = std::move(cells);
    treeBytes_ = bytes;
    if (cells_.empty()) {
        dropCaches();
    }
}

void HashEngine::clear() {
    cells_ = {};
    treeBytes_ = 0;
    dropCaches();
}

std::unique_ptr<Engine> HashEngine::copyOnto(const Machine& machine, const Progress& progress) const {
    auto twin = std::make_unique<HashEngine>(laws_, generation_, machine);
    twin->cells_ = machine.memory == machine_.memory ? cells_ : cells_.copied({machine.memory, progress});
    twin->colour_ = colour_;
    twin->treeBytes_ = treeBytes_;
    return twin;
}

std::size_t HashEngine::memoryUsed() const {
    return treeBytes_ ? *treeBytes_ : treeBytes_.emplace(cells_.memoryUsed());
}

void HashEngine::dropCaches() {
    stepper_.reset();
}

} // namespace cellarium::life
