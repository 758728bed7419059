#include "life/analysis/separator.hpp"

#include "life/analysis/disjoint_sets.hpp"
#include "life/analysis/parts.hpp"

namespace cellarium::life {
namespace {

CellList unionOf(const CellList& a, const CellList& b) {
    CellList both;
    both.reserve(std::max(a.size(), b.size()));
    std::ranges::set_union(a, b, std::back_inserter(both), ReadingOrder());
    return both;
}

/// All cells that are alive in the first so many generations.
CellList traceOf(const CellList& cells, const ListRule& rule, std::int64_t span, const Progress& progress) {
    CellList trace;
    CellList recent = cells; // Far smaller than a ship's trace, and so quicker to add to.
    CellList now = cells;
    for (std::int64_t time = 1; time <= span; ++time) {
        progress.throwIfCancelled();
        now = rule.next(now, time - 1);
        if (time % rule.phases() == 0 && now == cells) {
            break;
        }
        recent = unionOf(recent, now);
        if (time % 32 == 0) {
            trace = unionOf(trace, std::exchange(recent, {}));
        }
    }
    return unionOf(trace, recent);
}

std::vector<CellList> clustersOf(const CellList& cells, const CellList& trace, const Progress& progress) {
    CancelChecker checker(progress, 4096);
    DisjointSets sets(trace.size());
    // The first cell that may be near, in the cell's own row and in the two above. These indexes only rise.
    std::array<std::size_t, 3> firstNear{};
    for (std::size_t cell = 0; cell < trace.size(); ++cell) {
        checker.turn();
        for (int up = 0; up < 3; ++up) {
            while (ReadingOrder()(trace[firstNear[up]], trace[cell] - Point{2, up})) {
                ++firstNear[up];
            }
            for (std::size_t near = firstNear[up];
                 near < cell && ReadingOrder()(trace[near], trace[cell] + Point{3, -up}); ++near) {
                sets.join(near, cell);
            }
        }
    }
    std::map<std::size_t, CellList> bySet;
    for (const Point cell : cells) {
        checker.turn();
        bySet[sets.find(indexOf(trace, cell))].push_back(cell);
    }
    std::vector<CellList> clusters;
    clusters.reserve(bySet.size());
    for (auto& [set, cluster] : bySet) {
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

} // namespace

std::vector<FoundObject> Separator::objectsOfCluster(const CellList& cluster, std::int64_t longestPeriod,
                                                     const Progress& progress) {
    if (const auto known = known_.find(cluster);
        known != known_.end() && known->second.first <= longestPeriod) {
        return known->second.second;
    }
    const Cycle whole = cycleOf(cluster, rule_, longestPeriod, progress);
    if (whole.empty()) {
        return {};
    }
    std::vector<FoundObject> objects;
    for (const Cycle& part : partsOf(whole, rule_, progress)) {
        objects.push_back({codeOf(part, rule_, progress), part.front()});
    }
    constexpr std::size_t mostKnown = 4096;
    if (constexpr std::size_t largestKnown = 128; cluster.size() <= largestKnown) {
        if (known_.size() == mostKnown) {
            known_.clear();
        }
        known_[cluster] = {std::ssize(whole) - 1, objects};
    }
    return objects;
}

std::vector<FoundObject> Separator::objectsIn(const CellList& cells, std::int64_t span,
                                              std::int64_t longestPeriod, const Progress& progress) {
    CancelChecker checker(progress);
    std::vector<FoundObject> all;
    for (CellList& cluster : clustersOf(cells, traceOf(cells, rule_, span, progress), progress)) {
        checker.turn();
        const Point first = cluster.front();
        std::vector<FoundObject> objects =
            objectsOfCluster(shifted(cluster, Point() - first), longestPeriod, progress);
        for (FoundObject& object : objects) {
            all.push_back({std::move(object.code), shifted(std::move(object.cells), first)});
        }
        if (objects.empty()) {
            all.push_back({"", std::move(cluster)});
        }
    }
    return all;
}

} // namespace cellarium::life
