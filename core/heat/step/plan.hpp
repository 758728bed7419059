#pragma once

#include "heat/body.hpp"
#include "heat/step/stencil.hpp"

namespace cellarium::heat {

/// A body's structure and boundaries as the constants that the kernel multiplies by. Rows that are alike,
/// and have like neighbours, share their blocks: in a scene nearly all do, so the constants stay in the
/// first cache and only temperatures come from memory.
///
/// An edited row and its neighbours get new blocks. Their old ones stay, since other rows may share them,
/// until the blocks have doubled; then all rows are planned afresh.
class Plan {
public:
    /// What the sources of some free cells do in one step.
    struct Sources {
        std::int64_t quanta = 0;
        float fastestRise = 0; ///< The most temperature that a source adds to a cell,
        float fastestFall = 0; ///< and that a sink takes.

        void add(const Sources& more);
    };

    /// It is of use only after update().
    Plan(Triple size, const MemoryAccount& memory);

    /// Call when the properties of a row have changed.
    void noteNewRow(const Body& body, int y, int z);
    /// Plans the rows that need it. Throws Cancelled, or a BudgetError if too many rows differ, and must then
    /// be called again.
    void update(const Body& body, const Progress& progress);

    [[nodiscard]] const Block* blocks() const { return blocks_.data(); }
    [[nodiscard]] const RowPlan* rows() const { return rows_.data(); }
    [[nodiscard]] const Sources& sources() const { return sources_; }

private:
    /// Returns one row of each group of stale rows that can share their blocks, and gives each stale row the
    /// number of its group in place of a first block.
    std::vector<Triple> groupStaleRows(const Body& body, const Progress& progress);
    RowPlan appendBlocks(const Body& body, int y, int z);
    [[nodiscard]] std::size_t bytes() const;

    Booking booking_;
    std::uint32_t blocksPerRow_;
    std::vector<Block> blocks_;
    std::vector<Sources> sourcesOfBlocks_; ///< One for each row's worth of blocks.
    std::vector<RowPlan> rows_;
    Sources sources_;
    bool isStale_ = true;
    std::size_t mostBlocks_ = 0; ///< With more, it is planned afresh. It is 0 until that has been done.
};

} // namespace cellarium::heat
