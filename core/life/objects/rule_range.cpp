#include "life/objects/rule_range.hpp"

#include "base/assert.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/neighbourhoods.hpp"
#include "life/rules/transitions.hpp"

#include <set>

namespace cellarium::life {
namespace {

/// Collects the entries of a rule's table that cells ask for. A rule that agrees in those gives the same run,
/// and one that differs in any of them gives another from that generation on.
class TransitionLog {
public:
    TransitionLog(RuleTransitions transitions, const RunContext& context, const Progress& progress)
        : transitions_(transitions),
          rule_(*context.rule),
          grid_(context.grid),
          limits_(context.grid.limits()),
          memory_(context.machine.memory),
          progress_(progress) {}

    /// Of the steps from the pattern's generation on: so many until it has settled, and then so many more.
    /// False if a limit is met, or if the population that it settles to says beforehand that one would be.
    bool addRun(const Pattern& pattern, std::int64_t way, std::int64_t period,
                std::int64_t settledPopulation) {
        const std::int64_t population = pattern.cells.population().toInt64().value_or(INT64_MAX);
        if (population > RuleRange::mostCells || !liesNearOrigin(pattern.cells)) {
            return false;
        }
        if (period > RuleRange::mostCells / costOf(settledPopulation) - way) {
            return false;
        }
        // Two lists, of which the second has room to double.
        if (!memory_.makeRoom(3.0 * sizeof(Point) *
                              static_cast<double>(std::max(population, settledPopulation)))) {
            return false;
        }
        Figure cells = figureOf(pattern.cells, rule_.rule(), progress_);
        Figure next;
        const int first = rule_.rule().phaseAt(pattern.generation);
        for (std::int64_t time = 0; time < way + period; ++time) {
            addCellsBeyondSeams(cells);
            if (!addStep(cells, first + time, next)) {
                return false;
            }
            cells = withinGrid(std::move(next));
            if (time % 64 == 63 && fixedEntries().all()) { // Chaos soon leaves nothing to learn.
                break;
            }
        }
        return true;
    }

    /// Of one step, whose result in the plane it gives too. False if the limit is met.
    bool addStep(const Figure& figure, std::int64_t generation, Figure& next) {
        progress_.throwIfCancelled();
        work_ += costOf(std::ssize(figure.cells));
        if (work_ > RuleRange::mostCells) {
            return false;
        }
        auto& seen = seen_.at(generation % rule_.phases());
        const auto note = [&](Point place, NineCells around) {
            if (!seen[around]) { // A dying cell goes its way whatever is around it.
                seen[around] = limits_.contains(place.x, place.y) &&
                               ((around & nine::centre) != 0 || !hasCell(figure.cells, place));
            }
        };
        if (rule_.hasTable()) {
            next = {nextCells(figure.cells, rule_.tableAt(generation), note)};
            return true;
        }
        CellList live;
        for (std::size_t i = 0; i < figure.states.size(); ++i) {
            if (figure.states[i] == 1) {
                live.push_back(figure.cells[i]);
            }
        }
        forEachNeighbourhood(live, note);
        next = rule_.next(figure, generation);
        return true;
    }

    [[nodiscard]] RuleRange range() const {
        const RuleTable& table = transitions_.table();
        const RuleTable fixed = fixedEntries();
        const auto isFree = [&](const Transition& transition) { return !fixed[transition.example]; };
        return {transitions_.textWith(table & fixed), transitions_.textWith(table | ~fixed),
                static_cast<int>(std::ranges::count_if(transitions_.all(), isFree))};
    }

private:
    /// Those of the transitions that have been asked for.
    [[nodiscard]] RuleTable fixedEntries() const {
        const RuleTable& table = transitions_.table();
        RuleTable asked;
        asked[0] = true;
        asked[nine::all] = table[0];
        for (const int phase : {0, 1}) {
            const NineCells flip = rule_.rule().background(phase).before ? nine::all : 0;
            for (NineCells live = 0; live <= nine::all; ++live) {
                if (seen_.at(phase)[live]) {
                    asked.set(live ^ flip);
                }
            }
        }
        return transitions_.wholeTransitionsOf(asked);
    }

    [[nodiscard]] std::int64_t costOf(std::int64_t population) const {
        constexpr std::int64_t costOfDecay = 8; // Without a table, each neighbour is searched for.
        return (population + 1) * (rule_.hasTable() ? 1 : costOfDecay);
    }

    /// Puts the cells that are seen across the seams into the ring of places around the grid.
    void addCellsBeyondSeams(Figure& figure) {
        if (!hasSeams(grid_) || figure.cells.empty()) {
            return;
        }
        const Rect near = widened(boundsOf(figure.cells), 1);
        if (limits_.contains(near.x, near.y) && limits_.contains(near.right() - 1, near.bottom() - 1)) {
            return;
        }
        // Along a tube, the ring matters only beside the cells.
        const Rect ring = widened(limits_, 1);
        const Rect across = grid_.endless == Endless::Width ? near : ring;
        const Rect down = grid_.endless == Endless::Height ? near : ring;
        work_ += std::min(across.width + down.height, RuleRange::mostCells) / 2;
        if (work_ > RuleRange::mostCells || across.width + down.height > RuleRange::mostCells) {
            work_ = RuleRange::mostCells;
            return;
        }
        Figure beyond;
        const auto copyTo = [&](Point place) {
            if (const auto source = limits_.contains(place.x, place.y) ? std::nullopt : grid_.cellAt(place);
                source && hasCell(figure.cells, *source)) {
                beyond.add(place, figure, indexOf(figure.cells, *source));
            }
        };
        for (std::int64_t x = across.x; x < across.right(); ++x) {
            copyTo({x, down.y});
            copyTo({x, down.bottom() - 1});
        }
        for (std::int64_t y = down.y; y < down.bottom(); ++y) {
            copyTo({across.x, y});
            copyTo({across.right() - 1, y});
        }
        figure.add(beyond, {});
        figure.sort();
    }

    [[nodiscard]] Figure withinGrid(Figure figure) const {
        if (grid_.topology == Topology::Open) {
            return figure;
        }
        Figure inside;
        for (std::size_t i = 0; i < figure.cells.size(); ++i) {
            if (limits_.contains(figure.cells[i].x, figure.cells[i].y)) {
                inside.add(figure.cells[i], figure, i);
            }
        }
        return inside;
    }

    RuleTransitions transitions_;
    const ObjectRule& rule_;
    Grid grid_;
    Rect limits_;
    MemoryAccount memory_;
    const Progress& progress_;
    std::int64_t work_ = 0;
    /// By phase, and by the cells as they are kept, which under B0 is not as the rule sees them.
    std::array<std::array<bool, nine::all + 1>, 2> seen_{};
};

} // namespace

std::optional<RuleRange> ruleRangeOfRepeat(const Pattern& pattern, const Fate& fate, std::int64_t period,
                                           const RunContext& context, const Progress& progress) {
    const auto transitions = RuleTransitions::of(context.rule->rule());
    if (!transitions) {
        return std::nullopt;
    }
    TransitionLog log(*transitions, context, progress);
    return log.addRun(pattern, fate.after, period, fate.leastPopulation) ? std::optional(log.range())
                                                                         : std::nullopt;
}

std::optional<RuleRange> ruleRangeOfAsh(const Pattern& pattern, const Fate& fate, const RunContext& context,
                                        const Progress& progress) {
    const Scene& scene = fate.settled->scene;
    CELLARIUM_ASSERT(scene.isSettled && context.grid.topology == Topology::Open);
    const auto transitions = RuleTransitions::of(context.rule->rule());
    if (!transitions) {
        return std::nullopt;
    }
    // Objects that pass each other unharmed may still ask for entries that neither does alone. So all run
    // together until the last have parted, and from then on each is on its own.
    const std::int64_t together =
        fate.searched + scene.apartFrom(fate.after - fate.searched, context, progress);
    TransitionLog log(*transitions, context, progress);
    bool isWhole = log.addRun(pattern, together, 0, fate.leastPopulation);
    Figure next;
    std::set<const ObjectForm*> forms;
    for (const PlacedObject& object : scene.objects) {
        const Cycle& cycle = object.form->cycle;
        isWhole = isWhole && cycle.holdsPhases();
        if (isWhole && forms.insert(object.form.get()).second) {
            cycle.forEachPhase(progress, [&](std::int64_t time, const Figure& phase) {
                isWhole = isWhole && log.addStep(phase, time, next);
            });
        }
    }
    return isWhole ? std::optional(log.range()) : std::nullopt;
}

} // namespace cellarium::life
