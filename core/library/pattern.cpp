#include "base/text.hpp"
#include "io/document.hpp"
#include "library/internals.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/state_arrays.hpp"
#include "life/engines/make_engine.hpp"
#include "life/formats/pattern_file.hpp"
#include "life/rules/grid.hpp"
#include "soups/small_stepper.hpp"
#include "world/names.hpp"

#include <climits>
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

/// Small, short work is quickest on tiles and one thread, which take no time to set up.
bool isSmall(const Shape& cells, const BigInt& generations) {
    return cells.tree() == nullptr && generations <= 2048 && cells.population() <= 2048 &&
           life::liesNearOrigin(cells);
}

/// Setting up even a tile engine takes longer than a short run, so each thread keeps the last that it ran a
/// small pattern on.
Shape advancedOnEngine(const life::Pattern& pattern, const BigInt& generations, const MemoryAccount& memory,
                       Progress& progress) {
    thread_local std::unique_ptr<life::Engine> idle;
    const life::Laws laws{pattern.rule, pattern.grid.widenedFor(pattern.rule.range())};
    const bool small = isSmall(pattern.cells, generations);
    // It is taken out while it works, since a callback for progress may call this again.
    std::unique_ptr<life::Engine> engine = small ? std::move(idle) : nullptr;
    if (!engine || engine->laws().rule != laws.rule || engine->laws().grid != laws.grid) {
        engine = life::makeEngine(
            small ? life::EngineChoice::Tiles : life::EngineChoice::Auto, laws, pattern.generation,
            {simd::bestIsa(), small ? Workers(1) : Workers(), small ? usualAccount() : memory});
    } else if (laws.rule.phaseAt(engine->generation()) != pattern.generation) {
        engine->advance(1, progress);
    }
    // Clearing it would give its memory back, so the last pattern's cells stay until these replace them.
    const std::optional<Box> last = engine->bounds();
    engine->replace(last ? std::span(&*last, 1) : std::span<const Box>(), pattern.cells, {}, progress);
    engine->advance(generations, progress);
    progress.throwIfCancelled();
    Shape cells = engine->view(std::nullopt, progress).detached({memory, progress});
    if (constexpr std::size_t mostBytesKept = 4 << 20; small && engine->memoryUsed() <= mostBytesKept) {
        idle = std::move(engine);
    }
    return cells;
}

/// Empty unless the pattern is one that a SmallStepper takes.
std::optional<Shape> advancedOnBoard(const life::Pattern& pattern, const BigInt& generations,
                                     WorkContext context) {
    if (!isSmall(pattern.cells, generations) || pattern.cells.empty() || pattern.grid.edges() ||
        pattern.generation != 0 || !soups::SmallStepper::canRun(pattern.rule)) {
        return std::nullopt;
    }
    thread_local std::unique_ptr<soups::SmallStepper>
        stepper; // A megabyte of scratch memory, which is slow to set up.
    if (!stepper || stepper->rule() != pattern.rule) {
        stepper = std::make_unique<soups::SmallStepper>(pattern.rule, simd::bestIsa());
    }
    const auto cells =
        stepper->advanced(life::listOf(pattern.cells, context.progress), *generations.toInt64());
    return cells ? std::optional(life::shapeOf(*cells, context.memory)) : std::nullopt;
}

/// The cells of the first win where both have one. `unions` have come in a row before this one.
Shape united(const Shape& first, const Shape& second, int unions, WorkContext context) {
    // Uniting blocks copies all of them, while a tree shares what is unchanged. Making a tree costs several
    // copies, so it pays only for a large pattern that gains one small part after another.
    const auto growsPieceByPiece = [&] {
        constexpr int leastUnions = 8;
        constexpr double leastRatio = 16;
        if (unions < leastUnions) {
            return false;
        }
        const auto [fewer, more] =
            std::minmax({first.blockCount(context.progress), second.blockCount(context.progress)});
        return more > leastRatio * std::max(fewer, 2.0);
    };
    if (first.tree() != nullptr || second.tree() != nullptr || growsPieceByPiece()) {
        return Shape(second.toTree(context).united(first.toTree(context), context));
    }
    life::BlockMap both(context.memory);
    for (const Shape* shape : {&second, &first}) {
        shape->forEachBlock(life::BlockOrder::Any, context.progress,
                            [&](Point corner, const life::Block& block) { both.add(corner, block); });
    }
    return Shape(std::move(both));
}

/// Neither is a tree.
bool haveSameBlocks(const Shape& first, const Shape& second, const Progress& progress) {
    const auto digitOf = [](const life::Block& block, std::size_t digit) {
        return digit < block.digits.size() ? block.digits[digit] : life::Block::Rows{};
    };
    double matches = 0;
    first.forEachBlock(life::BlockOrder::Any, progress, [&](Point corner, const life::Block& own) {
        second.blocks()->forEachBlock(
            {corner.x, corner.y, 1, 1}, life::BlockOrder::Any, [&](Point, const life::Block& theirs) {
                bool same = own.rows == theirs.rows;
                for (std::size_t digit = 0; digit < std::max(own.digits.size(), theirs.digits.size());
                     ++digit) {
                    same = same && digitOf(own, digit) == digitOf(theirs, digit);
                }
                matches += same ? 1 : 0;
            });
    });
    return matches == first.blockCount(progress) && matches == second.blockCount(progress);
}

Shape turnedAboutOrigin(const Shape& cells, life::Turn turn, WorkContext context) {
    const Box box = cells.bounds().value_or(Box());
    const BigInt reach = std::max({-box.x, -box.y, box.right(), box.bottom()});
    return cells.turned({-reach, -reach, reach * 2 + 1, reach * 2 + 1}, turn, context);
}

/// An engine would drop the cells that lie beyond a grid's edges.
Pattern withinEdges(life::Pattern pattern, const MemoryAccount& memory, int unions = 0) {
    pattern.grid = pattern.grid.widenedFor(pattern.rule.range());
    const auto edges = pattern.grid.edges();
    if (const auto bounds = edges ? pattern.cells.bounds() : std::nullopt;
        bounds && !edges->contains(*bounds)) {
        throw SettingError(
            fmt::format("that would put cells beyond the edges of the pattern's grid, {}; give "
                        "the pattern a larger grid, or none, first",
                        gridSuffix(pattern.grid).substr(1)));
    }
    return Internals::wrap(std::move(pattern), memory, unions);
}

/// A pattern like this one, with the cells that change(cells, context) gives.
template <class State, class Change>
Pattern changed(const State& state, const Change& change) {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = state.pattern;
        return withinEdges(
            {change(own.cells, WorkContext{state.memory, progress}), own.rule, own.grid, own.generation},
            state.memory);
    });
}

/// The pattern with the cells that combine(first's, second's, context) gives.
template <class State, class Combine>
Pattern combined(const State& first, const State& second, const Combine& combine, int unions = 0) {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = first.pattern;
        const life::Pattern& other = second.pattern;
        if (own.rule != other.rule) {
            throw SettingError(fmt::format("the patterns have different rules, {} and {}",
                                           own.rule.toString(), other.rule.toString()));
        }
        if (own.grid.edges() && other.grid.edges() && own.grid != other.grid) {
            throw SettingError(fmt::format("the patterns have different grids, {} and {}",
                                           gridSuffix(own.grid).substr(1), gridSuffix(other.grid).substr(1)));
        }
        if (own.generation != other.generation) {
            throw SettingError(
                "in this rule the background flashes, and only one of the patterns is at an odd generation");
        }
        return withinEdges({combine(own.cells, other.cells, WorkContext{first.memory, progress}), own.rule,
                            own.grid.edges() ? own.grid : other.grid, own.generation},
                           first.memory, unions);
    });
}

} // namespace

Pattern::Pattern(State state) : state_(std::make_shared<const State>(std::move(state))) {}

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

Pattern Pattern::fromCells(std::span<const LiveCell> cells, const Rule& rule) {
    return changed(*Pattern(rule).state_, [&](const Shape&, WorkContext context) {
        life::BlockMap blocks(context.memory);
        // Cells that follow each other in one word of a block are added together.
        LiveCell word{0, 0, 1};
        std::uint64_t bits = 0;
        for (const auto [x, y, state] : cells) {
            if (const LiveCell next{x & -life::Block::side, y, state}; bits == 0 || next != word) {
                requireState(state, Internals::of(rule), x, y);
                blocks.addWord({word.x, word.y}, std::exchange(bits, 0), word.state);
                word = next;
            }
            if (!rectRange.contains(x, y)) {
                throw LimitError("a list of cells reaches only as far as 2^61 from the origin");
            }
            bits |= std::uint64_t{state > 0} << (x - word.x);
        }
        blocks.addWord({word.x, word.y}, bits, word.state);
        return Shape(std::move(blocks));
    });
}

Pattern Pattern::fromArray(const Region& region, std::span<const std::uint8_t> states, const Rule& rule) {
    return changed(*Pattern(rule).state_, [&](const Shape&, WorkContext context) {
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

std::vector<std::string> Pattern::warnings() const {
    return state_->warnings;
}

Rule Pattern::rule() const {
    return Internals::wrap(state_->pattern.rule);
}

std::string Pattern::grid() const {
    return guarded([&](Progress&) { return replaced(gridSuffix(state_->pattern.grid), ":", ""); });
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
        return own.cells.toTree({state_->memory, progress})
            .checksum({}, own.rule.keepsHistory() ? everyState : own.rule);
    });
}

bool Pattern::operator==(const Pattern& other) const {
    const life::Pattern& own = state_->pattern;
    const life::Pattern& theirs = other.state_->pattern;
    const auto haveSameCells = [&](Progress& progress) {
        const WorkContext context{state_->memory, progress};
        if (own.cells.tree() == nullptr && theirs.cells.tree() == nullptr) {
            return haveSameBlocks(own.cells, theirs.cells, progress);
        }
        return own.cells.toTree(context).equals(theirs.cells.toTree(context), context);
    };
    return own.rule == theirs.rule && own.generation == theirs.generation && grid() == other.grid() &&
           bounds() == other.bounds() && guarded(haveSameCells);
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

Pattern Pattern::shifted(const BigInt& right, const BigInt& down) const {
    if (std::max(right.bitWidth(), down.bitWidth()) > maximumCountBits) {
        throw LimitError(fmt::format("a pattern can be shifted by less than 2^{}", maximumCountBits));
    }
    return changed(*state_, [&](const Shape& cells, WorkContext context) {
        return cells.translated(right, down, context);
    });
}

Pattern Pattern::rotated(int quarterTurnsClockwise) const {
    return changed(*state_, [&](Shape cells, WorkContext context) {
        for (int turn = 0; turn < (quarterTurnsClockwise & 3); ++turn) {
            cells = turnedAboutOrigin(cells, life::Turn::Clockwise, context);
        }
        return cells;
    });
}

Pattern Pattern::flippedLeftRight() const {
    return changed(*state_, [](const Shape& cells, WorkContext context) {
        return turnedAboutOrigin(cells, life::Turn::FlipLeftRight, context);
    });
}

Pattern Pattern::flippedTopBottom() const {
    return changed(*state_, [](const Shape& cells, WorkContext context) {
        return turnedAboutOrigin(cells, life::Turn::FlipTopBottom, context);
    });
}

Pattern Pattern::cropped(const Region& region) const {
    return changed(*state_, [&](const Shape& cells, WorkContext context) {
        return cells.cropped(boxOf(region), context);
    });
}

Pattern Pattern::operator|(const Pattern& other) const {
    const int unions = std::max(state_->unions, other.state_->unions);
    const auto unite = [unions](const Shape& own, const Shape& theirs, WorkContext context) {
        return united(own, theirs, unions, context);
    };
    return combined(*state_, *other.state_, unite, std::min(unions, INT_MAX - 1) + 1);
}

Pattern Pattern::operator&(const Pattern& other) const {
    return combined(*state_, *other.state_, [](const Shape& own, const Shape& mask, WorkContext context) {
        return own.masked(mask, Shape::Mask::Keep, context);
    });
}

Pattern Pattern::operator-(const Pattern& other) const {
    return combined(*state_, *other.state_, [](const Shape& own, const Shape& mask, WorkContext context) {
        return own.masked(mask, Shape::Mask::Remove, context);
    });
}

Pattern Pattern::operator^(const Pattern& other) const {
    return (*this - other) | (other - *this);
}

Pattern Pattern::advanced(const BigInt& generations, const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            requireCount(generations);
            const life::Pattern& own = state_->pattern;
            std::optional<Shape> cells = advancedOnBoard(own, generations, {state_->memory, progress});
            if (!cells) {
                cells = advancedOnEngine(own, generations, state_->memory, progress);
            }
            return Internals::wrap(
                {std::move(*cells), own.rule, own.grid, own.rule.phaseAt(own.generation + generations)},
                state_->memory);
        },
        control);
}

} // namespace cellarium
