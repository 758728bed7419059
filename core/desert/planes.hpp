#pragma once

#include "base/memory.hpp"
#include "base/pages.hpp"
#include "desert/genome.hpp"
#include "desert/model.hpp"

#include <algorithm>

namespace cellarium::desert {

/// `Count` values for each cell, zero at first. A row's planes follow each other, so a sweep down the
/// world reads memory in order. Each is aligned for a vector of 16 values, and followed by 16 zeros or more.
template <class Value, int Count = 1, class Name = int>
class Planes {
public:
    /// No cells.
    Planes() = default;
    /// Throws a BudgetError.
    Planes(int width, int height, const MemoryAccount& memory)
        : width_(width),
          height_(height),
          booking_(memory, static_cast<double>(bytesFor(width, height)), "This desert"),
          pages_(bytesFor(width, height)) {}

    static std::size_t bytesFor(int width, int height) {
        return sizeof(Value) * Count * strideFor(width) * height;
    }

    [[nodiscard]] Planes copy(const MemoryAccount& memory, const Progress& progress) const {
        if (empty()) {
            return {};
        }
        Planes twin(width_, height_, memory);
        twin.pages_ = pages_.copy(progress);
        return twin;
    }

    [[nodiscard]] const MemoryAccount& memory() const { return booking_.account(); }

    [[nodiscard]] bool empty() const { return width_ == 0; }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// The values from one plane of a row to the next.
    [[nodiscard]] std::ptrdiff_t stride() const { return strideFor(width_); }

    /// Row 0 of empty planes is null.
    [[nodiscard]] Value* row(int y, Name name = {}) { return pages_.as<Value>() + offsetOf(y, name); }
    [[nodiscard]] const Value* row(int y, Name name = {}) const {
        return pages_.as<Value>() + offsetOf(y, name);
    }

    /// As Pages::touch.
    void touch(std::size_t part, std::size_t parts) const { pages_.touch(part, parts); }

    /// Takes the values of the cells that both have.
    void takeOverlap(const Planes& other, const Progress& progress) {
        for (int y = 0; y < std::min(height_, other.height_); ++y) {
            progress.throwIfCancelled();
            for (int plane = 0; plane < Count; ++plane) {
                std::copy_n(other.row(y, Name{plane}), std::min(width_, other.width_), row(y, Name{plane}));
            }
        }
    }

private:
    static std::ptrdiff_t strideFor(int width) { return (width + 15) / 16 * 16 + 16; }
    [[nodiscard]] std::ptrdiff_t offsetOf(int y, Name name) const {
        return (y * Count + static_cast<int>(name)) * stride();
    }

    int width_ = 0;
    int height_ = 0;
    Booking booking_;
    Pages pages_;
};

using Fields = Planes<float, planeCount, Field>;
using Land = Planes<float, planeCount, Property>;
using Genomes = Planes<Genome>;
using Lakes = Planes<std::uint16_t>; ///< In layers.

} // namespace cellarium::desert
