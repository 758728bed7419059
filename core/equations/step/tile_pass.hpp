#pragma once

#include "equations/compiler/program.hpp"
#include "fields/region.hpp"

namespace cellarium::equations {

/// Cells in memory. Rows are padded to a multiple of 16 floats, all of which may be read and written.
struct Grid {
    float* cells = nullptr; ///< The cell `first`.
    fields::Triple first{}; ///< Its x is a multiple of 16.
    std::int64_t yStride = 0;
    std::int64_t zStride = 0;
};

/// What a pass reads and writes.
struct PassData {
    std::span<const Grid> fields; ///< Each covers the world. They are only read.
    std::span<const Grid> results;
    std::span<const std::uint32_t> words; ///< Those of Program::writeWords, for one step after another.
    bool prefetches = false; ///< For a flat world that no cache holds, and results that cover it.
};

/// The cells of one row within a tile, just after a step.
struct ResultRow {
    int step; ///< From 0, within the pass.
    int result;
    fields::Triple first;
    std::span<const float> cells;
};

/// Takes one tile of a world through one or more steps, in a single sweep over its memory.
///
/// The sweep goes slab by slab: along y in a flat world, and along z in a deep one. Each stage of each step
/// follows the one before it by as many slabs as it looks ahead. So what lies between two stages is only a
/// *ring* of the latest few slabs, which stays in the cache:
///
///     fields → ring → step 1 → ring → step 2 → results
///     slab 9          slab 8          slab 7
///
/// Tiles share nothing. Each works out the margin around it again, which is wider for earlier stages. Where a
/// margin lies past the world's edge, it is a copy of the edge; where the tile spans an axis that wraps, it
/// is a copy of the other side. Along the sweep, the table of a ring's slabs says that, and nothing is
/// copied.
///
/// One thread at a time may use it.
class TilePass {
public:
    /// The program must outlive it. With several steps, `fieldOfResult` says which field each result
    /// replaces.
    TilePass(const Program& program, fields::Triple worldSize, std::vector<int> fieldOfResult,
             const MemoryAccount& memory);

    /// Is shown each row of each result within the tile, after each step, and returns false to end the pass.
    using Check = FunctionRef<bool(const ResultRow&)>;
    /// Returns false if it was cancelled or the check has ended it. The tile's first x is a multiple of 16.
    /// Throws a BudgetError.
    bool run(const fields::Region& tile, int steps, const PassData& data, Check check,
             const Progress& progress);

    /// The slabs in all rings, for choosing the size of tiles.
    [[nodiscard]] int ringSlabs(int steps);

private:
    // Here the axes are columns, rows and slabs. A flat world has one row in each slab.
    struct Span {
        int first = INT32_MAX;
        int end = INT32_MIN;
        void include(Span other) { *this = {std::min(first, other.first), std::max(end, other.end)}; }
        [[nodiscard]] int size() const { return end - first; }
        bool operator==(const Span&) const = default;
    };
    using Cells = std::array<Span, 3>;
    struct Copy {
        int to;
        int from;
    };

    struct Buffer {
        Cells needed;          ///< By later stages. This may reach past the world's edges.
        Cells written;         ///< With what is needed, this is what a ring has room for.
        int lead = 0;          ///< Of its writer: the slabs that it is ahead of the last stage.
        int trail = INT32_MAX; ///< The same for the earliest slab that is still to be read.
        int field = -1;        ///< Which one it is, before the first step.
        int result = -1;       ///< Which one it is, after its step.
        bool isReadSideways = false;
        bool isRing = true; ///< Otherwise it is a Grid.

        std::vector<float*> slabs; ///< From needed[2].first on.
        int firstColumn = 0;
        int firstRow = 0;
        std::int64_t rowStride = 0;
        std::vector<Copy> marginColumns; ///< Columns of the world.
        std::vector<Copy> marginRows;

        [[nodiscard]] bool isUsed() const { return needed[0].first < needed[0].end; }
        [[nodiscard]] std::int64_t offsetOf(int column, int row) const {
            return (row - firstRow) * rowStride + column - firstColumn;
        }
    };

    /// One stage of one step.
    struct Task {
        int step = 0;
        std::size_t stage = 0;
        std::vector<int> reads; ///< Indices into buffers_, as the stage lists them.
        std::vector<int> writes;
        Cells cells;
        int lead = 0;
        std::vector<Operand> operands;
        KernelCall call{};
    };

    [[nodiscard]] Offset inPassOrder(const std::array<int, 3>& xyz) const;
    /// The cell of the world that stands for one past its edge.
    [[nodiscard]] int inside(int axis, int cell) const;
    /// The part of what is needed that is worked out. The rest is copied from it.
    [[nodiscard]] Cells computedPartOf(Cells needed) const;

    void listTasks(int steps);
    void findMargins();
    void layOutRings();
    void listCopies(Buffer& buffer) const;
    void pointAt(const Grid& grid, Buffer& buffer) const;
    void prepareCalls(const PassData& data);

    void copyIn(const Buffer& buffer, const Grid& grid, int slab) const;
    void fillMargins(const Buffer& buffer, int slab) const;
    void prefetch(std::size_t task, int last, const PassData& data) const;
    [[nodiscard]] bool passes(const Task& task, int slab, Check check) const;

    const Program& program_;
    Offset size_;
    std::array<bool, 3> wraps_{};
    std::vector<int> fieldOfResult_;

    // The plan, which is kept while the tile and the steps stay the same.
    Cells tile_;
    int steps_ = 0;
    std::vector<Buffer> buffers_;
    std::vector<Task> tasks_;
    std::array<std::vector<float>, 3> cellNumbers_; ///< For Op::Cell, from all_'s first cells on.
    Cells all_;                                     ///< Of all tasks.
    Booking booking_;
    Pages rings_;
};

} // namespace cellarium::equations
