#include "life/objects/parts.hpp"

#include "base/assert.hpp"
#include "life/objects/apgcode.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/disjoint_sets.hpp"
#include "life/objects/neighbourhoods.hpp"
#include "life/objects/scene.hpp"

#include <map>
#include <set>

namespace cellarium::life {
namespace {

/// One period, and then the first phase again, where it has come to.
using ClosedPhases = std::vector<CellList>;
using Islands = std::vector<std::size_t>;

/// A dead cell that stays dead, with the neighbours that each island gives it.
struct Contact {
    std::int64_t phase;
    std::map<std::size_t, NineCells> neighbours;

    bool operator<(const Contact& other) const {
        return std::tie(phase, neighbours) < std::tie(other.phase, other.neighbours);
    }
};

/// apgsearch's limits. Within them, the search for groups is a backtracking over all ways to assign them.
constexpr std::size_t mostGroupsTried = 4;
constexpr std::size_t mostIslandsGrouped = 16;
/// For each set of islands. Past this it stays whole, so that no object takes long to count.
constexpr int mostAssignments = 1 << 20;

class PartFinder {
public:
    /// Cells touch if they are neighbours, or if one lies at any of the further offsets from the other.
    /// Islands are tried in the reading order of the phase `first`.
    PartFinder(const ClosedPhases& whole, std::int64_t first, const ObjectRule& rule,
               std::span<const Point> furtherOffsets, const Progress& progress)
        : whole_(whole),
          rule_(rule),
          seen_(rule.rule().neighbours() | nine::centre),
          checker_(progress),
          starts_(startsOf(whole, first)),
          islands_(starts_.back()) {
        for (std::int64_t time = 0; time < period(); ++time) {
            joinTouchingCells(time);
            for (const Point offset : furtherOffsets) {
                joinCellsAt(offset, time);
            }
        }
    }

    /// Whether parts() had a choice, so that the same object might be parted otherwise in another pose.
    [[nodiscard]] bool hadChoice() const { return hadChoice_; }

    std::vector<ClosedPhases> parts() {
        Islands all;
        for (std::size_t cell = 0; cell < starts_.back(); ++cell) {
            if (islands_.find(cell) == cell) {
                all.push_back(cell);
            }
        }
        for (std::int64_t time = 0; time < period() && all.size() > 1; ++time) {
            findContacts(time);
        }
        split(all);
        std::vector<ClosedPhases> cycles(partCount_, ClosedPhases(whole_.size()));
        for (std::int64_t time = 0; time <= period(); ++time) {
            for (std::size_t i = 0; i < whole_[time].size(); ++i) {
                cycles[partOf_.at(islands_.find(starts_[time % period()] + i))][time].push_back(
                    whole_[time][i]);
            }
        }
        for (ClosedPhases& cycle : cycles) {
            std::size_t own = rule_.phases();
            while (!shiftBetween(cycle.front(), cycle[own])) {
                own += rule_.phases();
                CELLARIUM_ASSERT(own < cycle.size()); // Each part comes again with the whole, or sooner.
            }
            cycle.resize(own + 1);
        }
        return cycles;
    }

private:
    /// The cells of all phases are numbered in one run, from the phase `first` round. These are each phase's
    /// first number, and their count.
    static std::vector<std::size_t> startsOf(const ClosedPhases& whole, std::size_t first) {
        const std::size_t period = whole.size() - 1;
        std::vector<std::size_t> starts(period + 1);
        for (std::size_t time = first; time < first + period; ++time) {
            starts[time % period] = starts.back();
            starts.back() += whole[time % period].size();
        }
        return starts;
    }

    [[nodiscard]] std::int64_t period() const { return std::ssize(whole_) - 1; }
    [[nodiscard]] std::size_t numberOf(std::int64_t time, Point cell) const {
        return starts_[time % period()] + indexOf(whole_[time], cell);
    }

    /// Calls visit(number, bit) for the live ones among the nine cells that the rule sees.
    void forEachLive(std::int64_t time, Point place, NineCells live,
                     FunctionRef<void(std::size_t, NineCells)> visit) {
        checker_.turn();
        for (live &= seen_; live != 0; live &= live - 1) {
            const int bit = std::countr_zero(live);
            visit(numberOf(time, place + Point{bit % 3 - 1, bit / 3 - 1}), 1U << bit);
        }
    }

    void joinTouchingCells(std::int64_t time) {
        forEachNeighbourhood(whole_[time], [&](Point place, NineCells live) {
            const bool livesOn = rule_.lives(live, time);
            if (livesOn || (live & nine::centre) != 0) {
                const std::size_t own = numberOf(livesOn ? time + 1 : time, place);
                forEachLive(time, place, live,
                            [&](std::size_t cell, NineCells) { islands_.join(own, cell); });
            }
        });
    }

    void joinCellsAt(Point offset, std::int64_t time) {
        for (const Point cell : whole_[time]) {
            checker_.turn();
            for (const std::int64_t then : {time, time + 1}) {
                if (hasCell(whole_[then], cell + offset)) {
                    islands_.join(numberOf(time, cell), numberOf(then, cell + offset));
                }
            }
        }
    }

    void findContacts(std::int64_t time) {
        forEachNeighbourhood(whole_[time], [&](Point place, NineCells live) {
            if ((live & nine::centre) == 0 && !rule_.lives(live, time) && !std::has_single_bit(live)) {
                Contact contact{time % rule_.phases()};
                forEachLive(time, place, live, [&](std::size_t cell, NineCells bit) {
                    contact.neighbours[islands_.find(cell)] |= bit;
                });
                if (contact.neighbours.size() > 1) {
                    contacts_.insert(std::move(contact));
                }
            }
        });
    }

    /// A Contact among the members of a group, who are numbered from 0.
    struct Link {
        std::int64_t phase;
        std::vector<std::pair<std::size_t, NineCells>> neighbours; ///< By rising number.
    };

    /// Only those at which some of the members, without the others, would give a birth.
    [[nodiscard]] std::vector<Link> linksAmong(const Islands& members) {
        std::vector<Link> links;
        for (const Contact& contact : contacts_) {
            checker_.turn();
            Link link{contact.phase};
            std::vector<NineCells> unions{0};
            for (const auto& [island, cells] : contact.neighbours) {
                if (const auto member = std::ranges::lower_bound(members, island);
                    member != members.end() && *member == island) {
                    link.neighbours.emplace_back(member - members.begin(), cells);
                    for (std::size_t i = unions.size(); i-- > 0;) {
                        unions.push_back(unions[i] | cells);
                    }
                }
            }
            if (std::ranges::any_of(unions, [&](NineCells live) { return rule_.lives(live, link.phase); })) {
                links.push_back(std::move(link));
            }
        }
        return links;
    }

    /// Gives groups to the members that have none yet, so that no group alone gives a birth and at least two
    /// are used.
    bool assignGroups(std::vector<std::size_t>& groups, std::size_t members, std::size_t mostGroups,
                      const std::vector<Link>& links) {
        checker_.turn();
        const std::size_t used = groups.empty() ? 0 : std::ranges::max(groups) + 1;
        const auto givesBirth = [&](const Link& link) {
            if (link.neighbours.back().first + 1 != groups.size()) {
                return false; // It is looked at when its last member gets a group.
            }
            std::array<NineCells, mostGroupsTried> live{};
            for (const auto& [member, cells] : link.neighbours) {
                live[groups[member]] |= cells;
            }
            return std::ranges::any_of(live, [&](NineCells cells) { return rule_.lives(cells, link.phase); });
        };
        if (++tries_ > mostAssignments || std::ranges::any_of(links, givesBirth)) {
            return false;
        }
        if (groups.size() == members) {
            return used > 1;
        }
        for (std::size_t group = 0; group < std::min(used + 1, mostGroups); ++group) {
            groups.push_back(group);
            if (assignGroups(groups, members, mostGroups, links)) {
                return true;
            }
            groups.pop_back();
        }
        return false;
    }

    /// For each member, a number that those of its group share. All are 0 if the members cannot be parted.
    std::vector<std::size_t> groupsOf(const Islands& members) {
        const std::vector<Link> links = members.size() > 1 ? linksAmong(members) : std::vector<Link>();
        DisjointSets linked(members.size());
        for (const Link& link : links) {
            for (const auto& [member, cells] : link.neighbours) {
                linked.join(link.neighbours.front().first, member);
            }
        }
        std::vector<std::size_t> groups(members.size());
        for (std::size_t member = 0; member < members.size(); ++member) {
            groups[member] = linked.find(member);
        }
        tries_ = 0;
        for (std::size_t most = 2; most <= std::min(members.size(), mostGroupsTried) &&
                                   members.size() <= mostIslandsGrouped && std::ranges::max(groups) == 0;
             ++most) {
            if (std::vector<std::size_t> found; assignGroups(found, members.size(), most, links)) {
                groups = found;
                hadChoice_ = true;
            }
        }
        hadChoice_ = hadChoice_ || tries_ > mostAssignments;
        return groups;
    }

    void split(const Islands& members) {
        const std::vector<std::size_t> groups = groupsOf(members);
        std::map<std::size_t, Islands> byGroup;
        for (std::size_t member = 0; member < members.size(); ++member) {
            byGroup[groups[member]].push_back(members[member]);
        }
        if (byGroup.size() > 1) {
            for (const auto& [group, islands] : byGroup) {
                split(islands);
            }
            return;
        }
        for (const std::size_t island : members) {
            partOf_[island] = partCount_;
        }
        ++partCount_;
    }

    const ClosedPhases& whole_;
    const ObjectRule& rule_;
    NineCells seen_;
    CancelChecker checker_;
    std::vector<std::size_t> starts_;
    DisjointSets islands_; ///< Of the cells' numbers. An island is known by its least.
    std::set<Contact> contacts_;
    int tries_ = 0;
    bool hadChoice_ = false;
    std::map<std::size_t, std::size_t> partOf_; ///< By island.
    std::size_t partCount_ = 0;
};

struct Parting {
    std::vector<Cycle> parts;
    bool hadChoice; ///< See PartFinder.
};

/// The parts that the cycle has when it is seen in that pose, turned back and from its own first phase.
Parting partsIn(const Pose& pose, const Cycle& whole, std::span<const Point> furtherOffsets,
                const RunContext& context, const Progress& progress) {
    const Transform& orientation = pose.orientation;
    const auto turned = [](Figure figure, const Transform& by) {
        return by == Transform() ? std::move(figure) : transformed(std::move(figure), by);
    };
    ClosedPhases phases;
    for (std::int64_t time = 0; time <= whole.motion().period; ++time) {
        phases.push_back(turned(whole.at(time, progress), orientation).cells);
    }
    std::vector<Cycle> cycles;
    PartFinder finder(phases, pose.phase, *context.rule, furtherOffsets, progress);
    for (ClosedPhases& part : finder.parts()) {
        part.pop_back();
        std::vector<Figure> figures;
        figures.reserve(part.size());
        for (CellList& cells : part) {
            figures.push_back(turned({std::move(cells)}, orientation.inverse()));
        }
        const auto [period, shift] = whole.motion();
        const Point ownShift{shift.x * std::ssize(part) / period, shift.y * std::ssize(part) / period};
        cycles.emplace_back(std::move(figures), ownShift, context);
    }
    return {std::move(cycles), finder.hadChoice()};
}

/// apgsearch turns hexagons to the orientation of their apgcode, and then lets them touch as squares do.
void addHexagonalParts(Cycle whole, std::vector<Cycle>& parts, const RunContext& context,
                       const Progress& progress) {
    constexpr std::array<Point, 2> corners{{{1, -1}, {-1, 1}}};
    std::vector<Cycle> pieces =
        partsIn(poseOfApgcode(whole, *context.rule, progress), whole, corners, context, progress).parts;
    if (pieces.size() == 1) {
        parts.push_back(std::move(whole));
        return;
    }
    for (Cycle& piece : pieces) {
        addHexagonalParts(std::move(piece), parts, context, progress);
    }
}

Lattice latticeOf(const Rule& rule) {
    const int range = rule.range();
    bool isHexagonal = rule.isHexagonal();
    for (int x = 1; x <= range && isHexagonal; ++x) {
        for (int y = -range; x - y > range; ++y) { // Weights may fill the corners of their square.
            isHexagonal = isHexagonal && !rule.sees(x, y) && !rule.sees(-x, -y);
        }
    }
    return isHexagonal ? Lattice::Hexagons : Lattice::Squares;
}

/// The parts whose paths are out of contact. A cluster may have several, depending on how it lies: it is
/// gathered on squares, and by envelopes, which are rounded to whole cells. Empty if it stays whole.
std::vector<Cycle> partsOutOfContact(const Cycle& whole, const RunContext& context,
                                     const Progress& progress) {
    const Lattice lattice = latticeOf(context.rule->rule());
    const Motion motion = whole.motion();
    if (motion.shift == Point() && lattice == Lattice::Squares) {
        return {};
    }
    const std::int64_t distance = context.rule->contactDistance();
    const Velocity velocity = Velocity::of(motion);
    const Figure first = whole.at(0, progress);
    // In a frame that keeps up exactly, and so counts in fractions of a cell.
    const auto inFrame = [&](Point cell, std::int64_t time) {
        return Point{cell.x * velocity.generations - time * velocity.x,
                     cell.y * velocity.generations - time * velocity.y};
    };
    CellList paths;
    for (std::int64_t time = 0; time < motion.period; ++time) {
        const Figure phase = whole.at(time, progress);
        int clusters = 0;
        forEachCluster(phase, phase.cells, distance, {}, progress, [&](Cluster&) { ++clusters; }, lattice);
        if (clusters == 1) { // This is much quicker to see.
            return {};
        }
        std::ranges::transform(phase.cells, std::back_inserter(paths),
                               [&](Point cell) { return inFrame(cell, time); });
    }
    const Figure start{{paths.begin(), paths.begin() + std::ssize(first.cells)}};
    sortCells(paths, progress);
    std::vector<Cycle> parts;
    const auto addPart = [&](const Cluster& cluster) {
        Figure part;
        for (const std::size_t cell : cluster.members) {
            part.add(first.cells[cell], first, cell);
        }
        const PatternRun run(part, 0, context, progress);
        parts.push_back(Cycle::confirm(run, motion.period, context, progress).value());
    };
    forEachCluster(start, paths, distance * velocity.generations, {}, progress, addPart, lattice);
    return parts;
}

} // namespace

std::vector<Cycle> partsOf(const Cycle& whole, const RunContext& context, const Progress& progress) {
    if (!whole.holdsPhases()) {
        return {};
    }
    constexpr double bytesPerCell = 96; // The phases, the islands and the parts.
    const std::vector<std::int64_t>& populations = whole.populations();
    const Booking booking(context.machine.memory,
                          bytesPerCell * std::accumulate(populations.begin(), populations.end(), 0.0),
                          "Splitting this object");
    if (!context.rule->hasTable()) {
        return partsOutOfContact(whole, context, progress);
    }
    auto [smallest, hadChoice] = partsIn({}, whole, {}, context, progress);
    const bool isHexagonal = context.rule->rule().isHexagonal();
    if (smallest.size() == 1 || !(hadChoice || isHexagonal)) {
        return std::move(smallest);
    }
    if (!isHexagonal) {
        // There may be several ways to part it, and the first that is found must not depend on how it lies.
        return partsIn(poseOfApgcode(whole, *context.rule, progress), whole, {}, context, progress).parts;
    }
    // Which cells were gathered into the whole depends on its orientation. These groups do not.
    std::vector<Point> twoCellsAway;
    for (const Transform& orientation : orientationsOf(context.rule->rule())) {
        twoCellsAway.insert(twoCellsAway.end(), {orientation({2, 0}), orientation({2, 1})});
    }
    sortCells(twoCellsAway);
    std::vector<Cycle> groups = partsIn({}, whole, twoCellsAway, context, progress).parts;
    if (groups.size() == smallest.size()) {
        return std::move(smallest);
    }
    std::vector<Cycle> parts;
    for (Cycle& group : groups) {
        addHexagonalParts(std::move(group), parts, context, progress);
    }
    return parts;
}

} // namespace cellarium::life
