// Patterns as sets of cells: combining, splitting, matching and replacing them.

#include "library/internals.hpp"
#include "life/cells/convolution.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/set_operations.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/forms.hpp"
#include "life/rules/history.hpp"

#include <climits>
#include <fmt/format.h>

namespace cellarium {
namespace {

using life::Shape;

SettingError differentRules(const life::Rule& first, const life::Rule& second) {
    return SettingError{
        fmt::format("the patterns have different rules, {} and {}", first.toString(), second.toString())};
}

void requireCombinable(const life::Pattern& first, const life::Pattern& second) {
    if (first.rule != second.rule) {
        throw differentRules(first.rule, second.rule);
    }
    if (first.grid.edges() && second.grid.edges() && first.grid != second.grid) {
        throw SettingError(fmt::format("the patterns have different grids, {} and {}", nameOfGrid(first.grid),
                                       nameOfGrid(second.grid)));
    }
    requireSameBackground(first, second);
}

/// Uniting blocks copies all of them, while a tree shares what is unchanged. Making a tree costs several
/// copies, so it pays only for a large pattern that gains one small part after another.
bool growsPieceByPiece(const Shape& first, const Shape& second, int unions, const Progress& progress) {
    constexpr int leastUnions = 8;
    constexpr double leastRatio = 16;
    if (unions <= leastUnions) {
        return false;
    }
    const auto [fewer, more] = std::minmax({first.blockCount(progress), second.blockCount(progress)});
    return more > leastRatio * std::max(fewer, 2.0);
}

/// This is the last of so many `unions` in a row.
Pattern combinedPatterns(const Pattern& first, const Pattern& second, life::SetOperation operation,
                         int unions = 0) {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = Internals::of(first);
        const life::Pattern& other = Internals::of(second);
        requireCombinable(own, other);
        const WorkContext context{Internals::memoryOf(first), progress};
        Shape cells =
            growsPieceByPiece(own.cells, other.cells, unions, progress)
                ? Shape(combined(own.cells.toTree(context), other.cells.toTree(context), operation, context))
                : combined(own.cells, other.cells, operation, context);
        return withinEdges(
            {std::move(cells), own.rule, own.grid.edges() ? own.grid : other.grid, own.generation},
            context.memory, unions);
    });
}

/// An argument's cells in the pattern's rule, on the open plane. Those of two states fit any rule.
life::Pattern argumentOf(const life::Pattern& pattern, const Pattern& argument) {
    const life::Pattern& given = Internals::of(argument);
    const bool isSameRule = given.rule == pattern.rule;
    if (!isSameRule && given.rule.states() > 2) {
        throw differentRules(pattern.rule, given.rule);
    }
    return {given.cells, pattern.rule, {}, isSameRule ? given.generation : pattern.generation};
}

/// A History pattern's live cells and walls.
Shape withoutMarks(const Shape& cells, WorkContext context) {
    life::StateMap map{};
    for (int state = 0; state < life::maximumStates; ++state) {
        map[state] = static_cast<std::uint8_t>(state % 2 != 0 || state == life::wallState ? state : 0);
    }
    return cells.mapped(map, context);
}

/// The copies of an object in one of its forms.
struct FormFound {
    life::SoughtForm form;
    Shape places; ///< Not empty.
};

std::vector<FormFound> formsFound(const life::Pattern& pattern, const Pattern& live,
                                  const std::optional<Pattern>& dead, bool anyForm, WorkContext context) {
    if (hasSeams(pattern.grid)) {
        throw SettingError(
            fmt::format("copies are not looked for across the joined edges of the grid {}; put the "
                        "pattern on the open plane first",
                        nameOfGrid(pattern.grid)));
    }
    // A trail touches every ship, so only the live cells of a History pattern are compared.
    life::Pattern object = argumentOf(pattern, live);
    object.cells = object.cells.onlyLife(pattern.rule, context);
    object.rule = pattern.rule.base();
    const Shape* deadCells = dead ? &Internals::of(*dead).cells : nullptr;
    if (object.cells.empty()) {
        throw SettingError("the pattern to look for has no live cells");
    }
    if (!life::liesNearOrigin(object.cells) || (dead && !life::liesNearOrigin(*deadCells))) {
        throw LimitError("the cells to look for must lie within 2^60 cells of the origin");
    }
    std::vector<life::SoughtForm> forms =
        life::formsOf(object,
                      {.anyForm = anyForm,
                       .comparesStates = true,
                       .dead = deadCells,
                       .background = pattern.rule.phaseAt(pattern.generation)},
                      {simd::bestIsa(), Workers(1), context.memory}, context.progress);
    if (forms.empty()) {
        requireSameBackground(pattern, object);
    }
    const std::vector<Shape> places =
        life::placesOfForms(forms, pattern.cells.onlyLife(pattern.rule, context), context);
    std::vector<FormFound> found;
    for (std::size_t form = 0; form < forms.size(); ++form) {
        if (!places[form].empty()) {
            found.push_back({std::move(forms[form]), places[form]});
        }
    }
    return found;
}

} // namespace

Pattern Pattern::operator|(const Pattern& other) const {
    const int unions = std::min(std::max(state_->unions, other.state_->unions), INT_MAX - 1) + 1;
    return combinedPatterns(*this, other, life::setUnion, unions);
}

Pattern Pattern::operator&(const Pattern& other) const {
    return combinedPatterns(*this, other, life::setIntersection);
}

Pattern Pattern::operator-(const Pattern& other) const {
    return combinedPatterns(*this, other, life::setDifference);
}

Pattern Pattern::operator^(const Pattern& other) const {
    return combinedPatterns(*this, other, life::setExclusion);
}

bool Pattern::operator<=(const Pattern& other) const {
    return guarded([&](Progress& progress) {
        requireCombinable(state_->pattern, other.state_->pattern);
        return life::isSubset(state_->pattern.cells, other.state_->pattern.cells, {state_->memory, progress});
    });
}

std::vector<Pattern> Pattern::components(int distance, const Control& control) const {
    constexpr int longestDistance = 1000;
    if (distance < 1 || distance > longestDistance) {
        throw SettingError("the distance must be from 1 to 1,000");
    }
    return guarded(
        [&](Progress& progress) {
            const life::Pattern& own = state_->pattern;
            constexpr double bytesPerCell = 112; // In the list, its runs and sets, and the largest cluster.
            const Booking room(state_->memory, bytesPerCell * own.cells.population().toDouble(),
                               "Splitting this pattern");
            const life::Figure all = figureOf(own.cells, own.rule, progress);
            std::vector<Pattern> parts;
            CancelChecker checker(progress, 4096);
            // A cluster's own figure is unfolded across seams, while a part's cells stay where they are.
            const auto addPart = [&](const life::Cluster& cluster) {
                life::BlockMap blocks(state_->memory);
                for (const std::size_t cell : cluster.members) {
                    checker.turn();
                    blocks.addRun(all.cells[cell], 1, all.stateAt(cell));
                }
                parts.push_back(Internals::wrap(
                    {Shape(std::move(blocks)), own.rule, own.grid, own.generation}, state_->memory));
            };
            forEachCluster(all, all.cells, distance, own.grid, progress, addPart,
                           own.rule.isHexagonal() ? life::Lattice::Hexagons : life::Lattice::Squares);
            return parts;
        },
        control);
}

Pattern Pattern::convolve(const Pattern& other, const Control& control) const {
    return changed(
        *this,
        [&](const Shape& own, WorkContext context) {
            return convolved(own, argumentOf(state_->pattern, other).cells, context);
        },
        control);
}

std::vector<Matches> Pattern::match(const Pattern& live, const std::optional<Pattern>& dead, bool anyForm,
                                    const Control& control) const {
    return guarded(
        [&](Progress& progress) {
            const life::Pattern& own = state_->pattern;
            std::vector<Matches> all;
            for (const FormFound& found : formsFound(own, live, dead, anyForm, {state_->memory, progress})) {
                all.push_back(
                    {found.form.orientation, found.form.phase,
                     Internals::wrap({found.places, own.rule, {}, own.generation}, state_->memory)});
            }
            return all;
        },
        control);
}

Pattern Pattern::replace(const Pattern& old, const Pattern& replacement, const std::optional<Pattern>& dead,
                         bool anyForm, const Control& control) const {
    const auto replaced = [&](const Shape& own, WorkContext context) {
        const life::Pattern& pattern = state_->pattern;
        life::Pattern given = argumentOf(pattern, replacement);
        const BigInt oldBackground = argumentOf(pattern, old).generation;
        requireSameBackground(given, {.generation = oldBackground});
        const Pattern start = Internals::wrap(std::move(given), context.memory);
        Shape kept = own;
        Shape added;
        Shape trails; // They cover nothing.
        for (const auto& [form, places] : formsFound(pattern, old, dead, anyForm, context)) {
            const Shape taken = life::shapeOf(life::shifted(form.mask.live, form.firstCell), context.memory);
            kept = combined(kept, convolved(places, taken, context), life::setDifference, context);
            Shape put =
                Internals::of(
                    (form.phase > 0 ? start.advanced(form.phase, control) : start).oriented(form.orientation))
                    .cells;
            if (pattern.rule.keepsHistory()) {
                const Shape whole = std::exchange(put, withoutMarks(put, context));
                trails = combined(
                    trails, convolved(places, combined(whole, put, life::setDifference, context), context),
                    life::setUnion, context);
            }
            const Shape copies = convolved(places, put, context);
            added = added.empty() ? copies : combined(added, copies, life::setUnion, context);
        }
        kept = trails.empty() ? kept : combined(kept, trails, life::setUnion, context);
        return combined(added, kept, life::setUnion, context);
    };
    return changed(*this, replaced, control);
}

} // namespace cellarium
