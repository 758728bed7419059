#pragma once

#include "life/analysis/cell_list.hpp"

#include <map>

namespace cellarium::life {

struct FoundObject {
    std::string code; ///< Empty for a cluster that does not repeat when it is run alone.
    CellList cells;
};

/// Separates ash into objects, as Catagolue counts them. It remembers small clusters that it has seen.
class Separator {
public:
    /// Throws as ListRule does.
    explicit Separator(const Rule& rule) : rule_(rule) {}

    [[nodiscard]] const ListRule& rule() const { return rule_; }

    /// Cells are in one cluster if their traces over `span` generations come within two cells of each other.
    /// Each cluster is run alone for up to `longestPeriod` generations, and split into its parts. Throws
    /// Cancelled.
    std::vector<FoundObject> objectsIn(const CellList& cells, std::int64_t span, std::int64_t longestPeriod,
                                       const Progress& progress);

private:
    struct ListOrder {
        bool operator()(const CellList& a, const CellList& b) const {
            return std::ranges::lexicographical_compare(a, b, ReadingOrder());
        }
    };

    /// Empty if it does not repeat.
    std::vector<FoundObject> objectsOfCluster(const CellList& cluster, std::int64_t longestPeriod,
                                              const Progress& progress);

    ListRule rule_;
    /// The period and the objects of clusters whose first cell is at (0, 0).
    std::map<CellList, std::pair<std::int64_t, std::vector<FoundObject>>, ListOrder> known_;
};

} // namespace cellarium::life
