#include "life/hash/hash_engine.hpp"

#include "life/hash/memo/stepper.hpp"
#include "life/saving/saved_cells.hpp"

#include <bit>

namespace cellarium::life {
namespace {

/// The colour that all of a shape's cells would have; empty if they differ.
std::optional<Rgb> colourOfShape(const Shape& shape, Rgb ink) {
    if (!shape.hasColours()) {
        return ink;
    }
    std::optional<Rgb> first;
    bool mixed = false;
    shape.forEachBlock([&](Point, const Block& block) {
        for (int y = 0; y < Block::side && !mixed; ++y) {
            for (std::uint64_t row = block.rows[y]; row != 0; row &= row - 1) {
                const Rgb colour =
                    block.colours ? (*block.colours)[y * Block::side + std::countr_zero(row)] : ink;
                first = first.value_or(colour);
                mixed = mixed || colour != first;
            }
        }
    });
    return mixed ? std::nullopt : std::optional(first.value_or(ink));
}

} // namespace

std::optional<std::string> obstacleToHashLife(const Laws& laws, std::optional<Rgb> sharedColour) {
    if (laws.grid.topology != Topology::Open) {
        return "it has edges, and HashLife needs the Open topology";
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

HashEngine::~HashEngine() = default;

Rgb HashEngine::colourUnder(const Laws& laws) const {
    return cells_.empty() ? laws.colouring.ink(generation_) : colour_;
}

std::optional<Rgb> HashEngine::colourWith(const Shape& shape, Rgb ink) const {
    const std::optional<Rgb> colour = shape.empty() ? sharedColour() : colourOfShape(shape, ink);
    return cells_.empty() || colour == colour_ ? colour : std::nullopt;
}

std::optional<std::string> HashEngine::obstacleTo(const Laws& laws) const {
    return obstacleToHashLife(laws, colourUnder(laws));
}

std::optional<std::string> HashEngine::obstacleTo(const Shape& shape, Rgb ink) const {
    return obstacleToHashLife(laws_, colourWith(shape, ink));
}

void HashEngine::setLaws(const Laws& laws) {
    requireHashLife(laws, colourUnder(laws));
    if (laws.rule != laws_.rule) {
        stepper_.reset();
    }
    laws_ = laws;
}

void HashEngine::advance(const BigInt& generations, Progress& progress) {
    advanceWithin({generation_, generation_ + generations}, {}, progress);
}

void HashEngine::advanceWithin(const Journey& journey, const TimeLimit& limit, Progress& progress) {
    if (generation_ >= journey.end) {
        return;
    }
    requireHashLife(laws_, sharedColour());
    if (!stepper_) {
        stepper_ = std::make_unique<memo::Stepper>(laws_.rule, machine_);
    }
    stepper_->advance({cells_, generation_}, journey, limit, progress);
}

BigInt HashEngine::population(const std::optional<Box>& area) const {
    return (area ? cells_.cropped(*area) : cells_).population();
}

std::optional<Rgb> HashEngine::colourAt(const BigInt& x, const BigInt& y) const {
    return cells_.alive(x, y) ? std::optional(colour_) : std::nullopt;
}

void HashEngine::paint(const Viewport& viewport, Palette palette, Image& image) const {
    cells_.paint(viewport, palette, colour_, image);
}

Shape HashEngine::copy(const std::optional<Box>& area) const {
    return Shape(area ? cells_.cropped(*area) : cells_);
}

void HashEngine::paste(const Shape& shape, Rgb ink) {
    const std::optional<Rgb> colour = colourWith(shape, ink);
    requireHashLife(laws_, colour);
    cells_ = cells_.united(shape.toTree());
    colour_ = *colour;
}

void HashEngine::erase(const std::optional<Box>& area) {
    cells_ = area ? cells_.erased(*area) : Quadtree();
}

std::unique_ptr<Engine> HashEngine::clone() const {
    auto twin = std::make_unique<HashEngine>(laws_, generation_, machine_);
    twin->cells_ = cells_;
    twin->colour_ = colour_;
    return twin;
}

void HashEngine::save(StateWriter& writer, Progress& progress) const {
    saveCells(writer, cells_, colourUnder(laws_), progress);
}

} // namespace cellarium::life
