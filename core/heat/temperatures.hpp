#pragma once

#include "base/memory.hpp"
#include "heat/step/stencil.hpp"
#include "heat/structure.hpp"

#include <cstring>

namespace cellarium::heat {

/// One float for each cell. Rows start on a cache line and have a spare line between them, which holds
/// the cells beyond both ends: row[-1] and row[width].
class Temperatures {
public:
    /// All zero.
    explicit Temperatures(Triple size)
        : size_(size), rowStride_(rowStrideFor(size[0])), pages_(bytesFor(size)) {}
    Temperatures(const Temperatures& other) : Temperatures(other.size_) {
        std::memcpy(pages_.as<char>(), other.pages_.as<char>(), bytesFor(size_));
    }
    Temperatures(Temperatures&&) = default;
    Temperatures& operator=(Temperatures&&) = default;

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
    Pages pages_;
};

} // namespace cellarium::heat
