#include "base/text.hpp"
#include "io/document.hpp"
#include "io/shipped_patterns.hpp"
#include "library/internals.hpp"
#include "life/cells/block_gatherer.hpp"
#include "life/cells/block_list.hpp"
#include "life/cells/checksum_terms.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/set_operations.hpp"
#include "life/cells/state_arrays.hpp"
#include "life/formats/packed_cells.hpp"
#include "life/formats/pattern_file.hpp"
#include "life/objects/figure.hpp"
#include "life/rules/grid.hpp"
#include "world/names.hpp"

#include <fmt/format.h>
#include <sstream>

namespace cellarium {
namespace {

using life::Shape;

void requireState(int state, const life::Rule& rule, std::int64_t x, std::int64_t y) {
    if (state < 0 || state >= rule.states()) {
        throw SettingError(
            fmt::format("the cell at x = {}, y = {} has the state {}, but the rule {} has the states 0 to {}",
                        x, y, state, rule.toString(), rule.states() - 1));
    }
}

/// cellAt(index) gives a LiveCell, whose state may be any number.
template <class CellAt>
Pattern patternOfList(std::size_t count, const CellAt& cellAt, const Rule& rule) {
    return changed(Pattern(rule), [&](const Shape&, WorkContext context) {
        constexpr int side = life::Block::side;
        life::BlockGatherer blocks(context);
        life::Block* block = nullptr;
        Point corner{1, 1}; // That of no block.
        for (std::size_t index = 0; index < count; ++index) {
            const auto [x, y, state] = cellAt(index);
            if (const Point next{x & -side, y & -side}; next != corner) {
                if (!rectRange.contains(x, y)) {
                    throw LimitError("a list of cells reaches only as far as 2^61 from the origin");
                }
                block = &blocks.at(corner = next);
            }
            const std::uint64_t bit = std::uint64_t{1} << (x & (side - 1));
            const auto row = static_cast<int>(y & (side - 1));
            if (state == 1 && block->digits.empty()) {
                block->rows[row] |= bit;
            } else if (state != 0) {
                requireState(state, Internals::of(rule), x, y);
                block->setState(bit, row, state);
            }
        }
        return blocks.shape();
    });
}

Shape turnedAboutOrigin(const Shape& cells, life::Turn turn, WorkContext context) {
    const Box box = cells.bounds().value_or(Box());
    const BigInt reach = std::max({-box.x, -box.y, box.right(), box.bottom()});
    return cells.turned({-reach, -reach, reach * 2 + 1, reach * 2 + 1}, turn, context);
}

} // namespace

Pattern withinEdges(life::Pattern pattern, const MemoryAccount& memory, int unions) {
    pattern.grid = pattern.grid.widenedFor(pattern.rule.range());
    const auto edges = pattern.grid.edges();
    if (const auto bounds = edges ? pattern.cells.bounds() : std::nullopt;
        bounds && !edges->contains(*bounds)) {
        throw SettingError(
            fmt::format("that would put cells beyond the edges of the pattern's grid, {}; give "
                        "the pattern a larger grid, or none, first",
                        nameOfGrid(pattern.grid)));
    }
    return Internals::wrap(std::move(pattern), memory, unions);
}

void requireSameBackground(const life::Pattern& first, const life::Pattern& second) {
    if (first.generation != second.generation) {
        throw SettingError(
            "in this rule the background flashes, and only one of the patterns is at an odd generation");
    }
}

Pattern::Pattern(State state) {
    const Progress brief; // Making the blocks took longer.
    state.pattern.cells = life::withEqualBlocksShared(state.pattern.cells, {state.memory, brief});
    state_ = std::make_shared<const State>(std::move(state));
}

Pattern::Pattern(const Rule& rule) : Pattern(State{{{}, Internals::of(rule)}, usualAccount()}) {}

Pattern Pattern::parse(std::string_view text) {
    return guarded([&](Progress& progress) {
        const MemoryAccount memory = usualAccount();
        std::istringstream input{std::string(text)};
        life::PatternRead read = life::readPattern(input, "the text", memory, progress);
        read.pattern.generation = read.pattern.rule.phaseAt(read.pattern.generation);
        return Pattern(State{std::move(read.pattern), memory, std::move(read.warnings)});
    });
}

Pattern Pattern::open(const std::filesystem::path& file) {
    return guarded([&](Progress& progress) {
        const Machine machine = machineFor({});
        Document document = io::openFile(file, {machine, &life::kind()}, progress);
        life::Pattern own = life::asLife(*document.world).pattern(progress);
        const WorkContext context{machine.memory, progress};
        // As in Simulation::pattern(), cells leave their world's edges behind.
        return Pattern(State{{own.cells.withoutColours(context).detached(context), own.rule,
                              document.content == FileContent::Pattern ? own.grid : life::Pattern().grid,
                              own.rule.phaseAt(own.generation)},
                             machine.memory,
                             std::move(document.warnings)});
    });
}

Pattern Pattern::named(std::string_view name) {
    return guarded([&](Progress&) { return parse(io::shippedPattern(name).rle); });
}

std::vector<std::string> Pattern::names() {
    return guarded([&](Progress&) {
        std::vector<std::string> all;
        for (const io::ShippedPattern& each : io::shippedPatterns()) {
            all.emplace_back(each.name);
        }
        return all;
    });
}

Pattern Pattern::fromCells(std::span<const LiveCell> cells, const Rule& rule) {
    return patternOfList(cells.size(), [cells](std::size_t index) { return cells[index]; }, rule);
}

Pattern Pattern::fromTable(std::span<const std::int64_t> numbers, int columns, const Rule& rule) {
    if ((columns != 2 && columns != 3) || numbers.size() % columns != 0) {
        throw SettingError("a table of cells has whole rows of two columns or three");
    }
    const auto cellAt = [numbers, columns](std::size_t index) {
        const std::int64_t* row = &numbers[index * columns];
        return LiveCell{row[0], row[1],
                        columns == 2 ? 1 : static_cast<int>(std::clamp<std::int64_t>(row[2], -1, 1 << 30))};
    };
    return patternOfList(numbers.size() / columns, cellAt, rule);
}

Pattern Pattern::fromArray(const Region& region, std::span<const std::uint8_t> states, const Rule& rule) {
    return changed(Pattern(rule), [&](const Shape&, WorkContext context) {
        const Rect area = areaOf({region.first, region.width, region.height}, states.size());
        std::optional<Shape> cells = life::shapeOfStates(area, states, rule.states(), context.memory);
        if (!cells) {
            const std::int64_t cell = std::ranges::max_element(states) - states.begin();
            requireState(states[cell], Internals::of(rule), area.x + cell % area.width,
                         area.y + cell / area.width);
        }
        return std::move(cells).value();
    });
}

std::string Pattern::toText(std::string_view format) const {
    return guarded([&](Progress& progress) {
        using enum life::PatternFormat;
        const std::vector<Choice> formats{choiceFor(Rle, "rle", ""), choiceFor(Plaintext, "cells", ""),
                                          choiceFor(Life106, "lif", ""), choiceFor(Macrocell, "mc", "")};
        std::ostringstream output;
        life::writePattern(output, state_->pattern,
                           {life::PatternFormat{*formats[indexByName("format", formats, format)].value}},
                           state_->memory, progress);
        return std::move(output).str();
    });
}

std::vector<LiveCell> Pattern::cells() const {
    return guarded([&](Progress& progress) {
        const double count = state_->pattern.cells.population().toDouble();
        state_->memory.requireRoom(count * sizeof(LiveCell), "A list of these cells");
        std::vector<LiveCell> list;
        list.reserve(static_cast<std::size_t>(count));
        std::vector<std::pair<Point, life::Block>> band; // Blocks that lie side by side.
        const auto listBand = [&] {
            for (int y = 0; y < life::Block::side; ++y) {
                for (const auto& [corner, block] : band) {
                    for (std::uint64_t row = block.rows[y]; row != 0; row &= row - 1) {
                        const int x = std::countr_zero(row);
                        list.push_back(
                            {corner.x + x, corner.y + y, block.digits.empty() ? 1 : block.stateAt(x, y)});
                    }
                }
            }
            band.clear();
        };
        state_->pattern.cells.forEachBlock(life::BlockOrder::Rows, progress,
                                           [&](Point corner, const life::Block& block) {
                                               if (!band.empty() && band.front().first.y != corner.y) {
                                                   listBand();
                                               }
                                               band.emplace_back(corner, block);
                                           });
        listBand();
        return list;
    });
}

void Pattern::read(const Region& region, std::span<std::uint8_t> states) const {
    guarded([&](Progress& progress) {
        const Rect area = areaOf({region.first, region.width, region.height}, states.size());
        life::readStates(state_->pattern.cells.cropped(toBox(area), {state_->memory, progress}), area,
                         states);
    });
}

std::optional<std::string> Pattern::packedCells() const {
    return guarded([&](Progress& progress) {
        const Shape& own = state_->pattern.cells;
        return own.tree() == nullptr ? std::optional(life::packedCellsOf(own, {state_->memory, progress}))
                                     : std::nullopt;
    });
}

std::vector<std::string> Pattern::warnings() const {
    return state_->warnings;
}

Rule Pattern::rule() const {
    return Internals::wrap(state_->pattern.rule);
}

std::string Pattern::grid() const {
    return guarded([&](Progress&) { return nameOfGrid(state_->pattern.grid); });
}

BigInt Pattern::population() const {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = state_->pattern;
        return own.cells.onlyLife(own.rule, {state_->memory, progress}).population();
    });
}

std::optional<Region> Pattern::bounds() const {
    const std::optional<Box> box = state_->pattern.cells.bounds();
    return box ? std::optional(regionOf(*box)) : std::nullopt;
}

std::uint64_t Pattern::checksum() const {
    return guarded([&](Progress& progress) {
        // A History world's checksum leaves out trails and walls. Under any other rule, every state counts.
        static const life::Rule everyState = life::Rule::parse("/2/32");
        const life::Pattern& own = state_->pattern;
        return life::checksum::of(own.cells, own.rule.keepsHistory() ? everyState : own.rule, progress);
    });
}

bool Pattern::operator==(const Pattern& other) const {
    const life::Pattern& own = state_->pattern;
    const life::Pattern& theirs = other.state_->pattern;
    const auto haveSameCells = [&](Progress& progress) {
        return life::areEqual(own.cells, theirs.cells, {state_->memory, progress});
    };
    return own.rule == theirs.rule && own.generation == theirs.generation && grid() == other.grid() &&
           guarded(haveSameCells);
}

Pattern Pattern::withRule(const Rule& rule) const {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = state_->pattern;
        const life::Rule& other = Internals::of(rule);
        const bool keepsStates = other == own.rule || own.rule.states() == 2;
        return withinEdges({keepsStates
                                ? own.cells
                                : own.cells.mapped(other.statesFrom(own.rule), {state_->memory, progress}),
                            other, own.grid, other == own.rule ? own.generation : 0},
                           state_->memory);
    });
}

Pattern Pattern::withGrid(std::string_view grid) const {
    return guarded([&](Progress&) {
        life::Pattern moved = state_->pattern;
        try {
            moved.grid = life::parseGridSuffix(trimmed(grid).empty() ? "" : fmt::format(":{}", grid));
        } catch (const Error& error) {
            throw SettingError(error.what());
        }
        return withinEdges(std::move(moved), state_->memory);
    });
}

Pattern Pattern::withPackedCells(std::string_view bytes) const {
    return changed(*this, [&](const Shape&, WorkContext context) {
        return life::unpackCells(bytes, state_->pattern.rule.states(), context);
    });
}

Pattern Pattern::shifted(const BigInt& right, const BigInt& down) const {
    requireShift(right, down);
    return changed(*this, [&](const Shape& cells, WorkContext context) {
        return cells.translated(right, down, context);
    });
}

Pattern Pattern::rotated(int quarterTurnsClockwise) const {
    return changed(*this, [&](Shape cells, WorkContext context) {
        for (int turn = 0; turn < (quarterTurnsClockwise & 3); ++turn) {
            cells = turnedAboutOrigin(cells, life::Turn::Clockwise, context);
        }
        return cells;
    });
}

Pattern Pattern::flippedLeftRight() const {
    return changed(*this, [](const Shape& cells, WorkContext context) {
        return turnedAboutOrigin(cells, life::Turn::FlipLeftRight, context);
    });
}

Pattern Pattern::flippedTopBottom() const {
    return changed(*this, [](const Shape& cells, WorkContext context) {
        return turnedAboutOrigin(cells, life::Turn::FlipTopBottom, context);
    });
}

Pattern Pattern::oriented(int orientation) const {
    return changed(*this, [&](Shape cells, WorkContext context) {
        const life::Rule& own = state_->pattern.rule;
        if (const int count = own.isHexagonal() ? 12 : 8; orientation < 0 || orientation >= count) {
            throw SettingError(fmt::format("an orientation is from 0 to {} in this rule", count - 1));
        }
        if (own.isHexagonal() && orientation > 0) {
            if (!life::liesNearOrigin(cells)) {
                throw LimitError("hexagons are turned only within 2^60 cells of the origin");
            }
            const Booking room(context.memory, 4 * sizeof(Point) * cells.population().toDouble(),
                               "Turning these hexagons");
            return shapeOf(
                transformed(figureOf(cells, own, context.progress), orientationsOf(own)[orientation]),
                context);
        }
        // Swapping x and y is one more turn, and then a flip.
        for (int turn = 0; turn < (orientation + 1) / 2 % 4; ++turn) {
            cells = turnedAboutOrigin(cells, life::Turn::Clockwise, context);
        }
        return orientation % 2 == 0 ? cells : turnedAboutOrigin(cells, life::Turn::FlipLeftRight, context);
    });
}

Pattern Pattern::cropped(const Region& region) const {
    return changed(*this, [&](const Shape& cells, WorkContext context) {
        return cells.cropped(boxOf(region), context);
    });
}

} // namespace cellarium
