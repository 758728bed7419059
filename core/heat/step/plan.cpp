#include "heat/step/plan.hpp"

#include <map>
#include <utility>

namespace cellarium::heat {
namespace {

/// A row and its four neighbours, which together decide its blocks.
using Surroundings = std::array<Structure::RowId, 5>;

Surroundings surroundingsOf(const Body& body, int y, int z) {
    const auto idBeside = [&](int axis, int step) {
        const auto other = body.neighbour({0, y, z}, axis, step);
        return other ? body.structure().rowId((*other)[1], (*other)[2]) : ~Structure::RowId{0};
    };
    return {body.structure().rowId(y, z), idBeside(1, -1), idBeside(1, 1), idBeside(2, -1), idBeside(2, 1)};
}

/// Of a row's faces towards the lower (0) or the higher (1) side along an axis.
void setConductances(const Body& body, const Triple& row, int axis, int side, Block* blocks) {
    const auto [first, y, z] = row;
    const int width = body.size()[0];
    const int direction = 2 * side - 1;
    const PackedCell* cells = body.structure().row(y, z).data();
    const auto other = axis == 0 ? std::nullopt : body.neighbour(row, axis, direction);
    const PackedCell* beside = axis == 0 ? cells + direction
                               : other   ? body.structure().row((*other)[1], (*other)[2]).data()
                                         : nullptr;
    const int end = axis == 0 ? side * (width - 1) : -1; // Whose face lies on a boundary of x.
    for (int x = first; x < width; ++x) {
        blocks[x / blockCells].conductance[axis][side][x % blockCells] =
            beside == nullptr || x == end
                ? body.faceConductance({x, y, z}, axis, direction)
                : conductance(unpacked(cells[x]).material, unpacked(beside[x]).material);
    }
}

constexpr RowPlan staleRow{.stale = 1};

} // namespace

void Plan::Sources::add(const Sources& more) {
    *this = {quanta + more.quanta, std::max(fastestRise, more.fastestRise),
             std::max(fastestFall, more.fastestFall)};
}

Plan::Plan(Triple size, const MemoryAccount& memory)
    : booking_(memory),
      blocksPerRow_((size[0] + blockCells - 1) / blockCells),
      rows_(static_cast<std::size_t>(size[1]) * size[2], staleRow) {}

void Plan::noteNewRow(const Body& body, int y, int z) {
    const auto note = [&](const Triple& cell) { rows_[cell[2] * body.size()[1] + cell[1]] = staleRow; };
    note({0, y, z});
    for (const auto& [axis, step] : {std::pair(1, -1), {1, 1}, {2, -1}, {2, 1}}) {
        note(body.neighbour({0, y, z}, axis, step).value_or(Triple{0, y, z}));
    }
    isStale_ = true;
}

void Plan::update(const Body& body, const Progress& progress) {
    if (!isStale_) {
        return;
    }
    // Near the budget, old blocks must not take the room of new ones.
    if (blocks_.size() > mostBlocks_ || booking_.account().available() < 4 * bytes()) {
        blocks_ = std::vector<Block>(); // Unlike clear(), this frees them.
        sourcesOfBlocks_.clear();
        booking_.record(bytes());
        std::ranges::fill(rows_, staleRow);
        mostBlocks_ = 0;
    }

    const std::size_t mostBefore = std::exchange(mostBlocks_, 0); // So a failure leads to a fresh start.
    const std::vector<Triple> models = groupStaleRows(body, progress);
    // A vector that grows holds its old items twice for a moment.
    booking_.resize(static_cast<double>(bytes() + blocks_.size() * sizeof(Block) +
                                        models.size() * (blocksPerRow_ * sizeof(Block) + sizeof(Sources))),
                    "A heat world of so many different rows");
    if (blocks_.empty()) {
        blocks_.reserve(models.size() * blocksPerRow_);
    }
    std::vector<RowPlan> planned;
    for (const Triple& model : models) {
        progress.throwIfCancelled();
        planned.push_back(appendBlocks(body, model[1], model[2]));
    }
    sources_ = {};
    for (RowPlan& row : rows_) {
        row = row.stale != 0 ? planned[row.firstBlock] : row;
        if (row.driven != 0) {
            sources_.add(sourcesOfBlocks_[row.firstBlock / blocksPerRow_]);
        }
    }
    booking_.record(bytes());
    constexpr std::size_t spareRows = 256; // So that a plain body too takes many edits between fresh starts.
    mostBlocks_ = mostBefore > 0 ? mostBefore : 2 * blocks_.size() + spareRows * blocksPerRow_;
    isStale_ = false;
}

std::vector<Triple> Plan::groupStaleRows(const Body& body, const Progress& progress) {
    std::vector<Triple> models;
    std::map<Surroundings, std::size_t, std::less<>, Counted<std::pair<const Surroundings, std::size_t>>>
        groups(booking_.account());
    auto known = groups.end();
    RowPlan* row = rows_.data();
    for (int z = 0; z < body.size()[2]; ++z) {
        progress.throwIfCancelled();
        for (int y = 0; y < body.size()[1]; ++y, ++row) {
            if (row->stale == 0) {
                continue;
            }
            if (const Surroundings surroundings = surroundingsOf(body, y, z);
                known == groups.end() || known->first != surroundings) {
                known = groups.try_emplace(surroundings, models.size()).first;
            }
            if (known->second == models.size()) {
                models.push_back({0, y, z});
            }
            row->firstBlock = known->second & 0x3fffffff;
        }
    }
    return models;
}

RowPlan Plan::appendBlocks(const Body& body, int y, int z) {
    RowPlan row{};
    row.firstBlock = blocks_.size() & 0x3fffffff;
    Sources& sources = sourcesOfBlocks_.emplace_back();
    blocks_.resize(blocks_.size() + blocksPerRow_);
    Block* const blocks = &blocks_[row.firstBlock];

    const std::span<const PackedCell> cells = body.structure().row(y, z);
    for (int axis = 0; axis < 3; ++axis) {
        setConductances(body, {0, y, z}, axis, 0, blocks);
        setConductances(body, {0, y, z}, axis, 1, blocks);
    }
    for (int x = 0; x < body.size()[0]; ++x) {
        const int lane = x % blockCells;
        Block& block = blocks[x / blockCells];
        const Properties cell = unpacked(cells[x]);
        if (cell.fixed) {
            block.fixedMask[lane] = -1;
        } else {
            block.quantaPerDegree[lane] = capacityOf(cells[x]) / quantum;
            block.warming[lane] = 1 / block.quantaPerDegree[lane];
            block.source[lane] = cells[x] >> sourceShift;
            const float change = static_cast<float>(block.source[lane]) * block.warming[lane];
            sources.add({block.source[lane], change, -change});
        }
        if (cell.fixed || cell.source != 0) {
            row.driven = 1;
        }
    }
    return row;
}

std::size_t Plan::bytes() const {
    return blocks_.size() * sizeof(Block) + sourcesOfBlocks_.size() * sizeof(Sources) +
           rows_.size() * sizeof(RowPlan);
}

} // namespace cellarium::heat
