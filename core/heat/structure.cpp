#include "heat/structure.hpp"

#include "base/hash.hpp"

#include <bit>
#include <optional>
#include <utility>

namespace cellarium::heat {
namespace {

/// Checksums depend on it.
std::uint64_t hashOfCells(std::span<const PackedCell> row) {
    std::uint64_t hash = 0;
    for (std::uint64_t x = 0; x < row.size(); ++x) {
        const Properties cell = unpacked(row[x]);
        const std::uint64_t source = std::bit_cast<std::uint32_t>(cell.source);
        hash += scramble(source << 32 | x << 16 | static_cast<unsigned>(cell.material) << 1 |
                         (cell.fixed ? 1 : 0));
    }
    return hash;
}

} // namespace

Structure::Structure(Triple size)
    : width_(size[0]), height_(size[1]), ids_(static_cast<std::size_t>(size[1]) * size[2]) {
    idFor(std::vector(width_, packed({})));
}

void Structure::setRow(int y, int z, std::span<const PackedCell> cells) {
    const std::size_t index = static_cast<std::size_t>(z) * height_ + y;
    if (!std::ranges::equal(row(ids_[index]), cells)) {
        const RowId before = ids_[index - (index > 0 ? 1 : 0)];
        ids_[index] = std::ranges::equal(row(before), cells) ? before : idFor(cells);
        ++rowsReplaced_;
    }
}

void Structure::dropUnusedRows() {
    // This reads every id and every distinct row, so it waits until edits have done about as much.
    if (2 * rowsReplaced_ < hashes_.size() + ids_.size() / width_) {
        return;
    }
    Structure kept({width_, height_, static_cast<int>(ids_.size()) / height_});
    std::vector<std::optional<RowId>> newIds(hashes_.size());
    for (std::size_t index = 0; index < ids_.size(); ++index) {
        std::optional<RowId>& id = newIds[ids_[index]];
        kept.ids_[index] = id ? *id : id.emplace(kept.idFor(row(ids_[index])));
    }
    *this = std::move(kept);
}

std::size_t Structure::memoryUsed() const {
    return ids_.size() * sizeof(RowId) + cells_.size() * sizeof(PackedCell);
}

void Structure::describeIn(Scan& scan) const {
    scan.rowIds = ids_.data();
    scan.cells = cells_.data() + spare;
    scan.idStride = width_;
    scan.summaries = summaries_.data();
}

Structure::RowId Structure::idFor(std::span<const PackedCell> cells) {
    const std::uint64_t hash = hashOfCells(cells);
    for (auto [entry, end] = idsByHash_.equal_range(hash); entry != end; ++entry) {
        if (std::ranges::equal(row(entry->second), cells)) {
            return entry->second;
        }
    }
    const auto isFixed = [](PackedCell cell) { return (cell & fixedBit) != 0; };
    cells_.insert(cells_.end() - spare, cells.begin(), cells.end());
    summaries_.push_back(
        {std::ranges::any_of(cells, isFixed), std::ranges::all_of(cells, isFixed),
         std::ranges::any_of(cells, [](PackedCell cell) { return cell >> sourceShift != 0; })});
    hashes_.push_back(hash);
    return idsByHash_.emplace(hash, static_cast<RowId>(hashes_.size() - 1))->second;
}

} // namespace cellarium::heat
