#pragma once

#include "base/memory.hpp"
#include "base/pages.hpp"
#include "heat/step/stencil.hpp"
#include "heat/structure.hpp"

namespace cellarium::heat {

/// One float for each cell. Rows start on a cache line and have a spare line between them, which holds
/// the cells beyond both ends: row[-1] and row[width].
class Temperatures {
public:
    /// All zero. Throws a BudgetError.
    Temperatures(Triple size, const MemoryAccount& memory)
        : size_(size),
          rowStride_(rowStrideFor(size[0])),
          booking_(memory, static_cast<double>(bytesFor(size)), "This heat world"),
          pages_(bytesFor(size)) {}

    [[nodiscard]] Temperatures copy(const MemoryAccount& memory, const Progress& progress) const {
        Temperatures twin(size_, memory);
        twin.pages_ = pages_.copy(progress);
        return twin;
    }

    static std::size_t bytesFor(Triple size) {
        return (static_cast<std::size_t>(rowStrideFor(size[0])) * size[1] * size[2] + blockCells) *
               sizeof(float);
    }

    [[nodiscard]] std::ptrdiff_t rowStride() const { return rowStride_; }
    [[nodiscard]] float* row(int y, int z) { return pages_.as<float>() + offset(y, z); }
    [[nodiscard]] const float* row(int y, int z) const { return pages_.as<float>() + offset(y, z); }

private:
    static std::ptrdiff_t rowStrideFor(int width) { return (blocksFor(width) + 1) * blockCells; }
    static int blocksFor(int width) { return (width + blockCells - 1) / blockCells; }

    [[nodiscard]] std::ptrdiff_t offset(int y, int z) const {
        return blockCells + (static_cast<std::ptrdiff_t>(z) * size_[1] + y) * rowStride_;
    }

    Triple size_;
    std::ptrdiff_t rowStride_;
    Booking booking_;
    Pages pages_;
};

} // namespace cellarium::heat
