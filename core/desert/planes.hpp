#pragma once

#include "base/memory.hpp"
#include "base/pages.hpp"
#include "desert/model.hpp"

namespace cellarium::desert {

/// Six floats for each cell, zero at first. A row's six planes follow each other, so a sweep down the
/// world reads memory in order. Each is aligned for any vector and followed by at least one vector of zeros.
template <class Name>
class Planes {
public:
    Planes() = default;
    /// Throws a BudgetError.
    Planes(int width, int height, const MemoryAccount& memory)
        : width_(width),
          height_(height),
          booking_(memory, static_cast<double>(bytesFor(width, height)), "This desert"),
          pages_(bytesFor(width, height)) {}

    static std::size_t bytesFor(int width, int height) {
        return sizeof(float) * planeCount * strideFor(width) * height;
    }

    [[nodiscard]] Planes copy(const MemoryAccount& memory, const Progress& progress) const {
        Planes twin(width_, height_, memory);
        twin.pages_ = pages_.copy(progress);
        return twin;
    }

    [[nodiscard]] const MemoryAccount& memory() const { return booking_.account(); }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// The floats from one plane of a row to the next.
    [[nodiscard]] std::ptrdiff_t stride() const { return strideFor(width_); }

    [[nodiscard]] float* row(int y, Name name = {}) { return pages_.as<float>() + offsetOf(y, name); }
    [[nodiscard]] const float* row(int y, Name name = {}) const {
        return pages_.as<float>() + offsetOf(y, name);
    }

private:
    static std::ptrdiff_t strideFor(int width) { return (width + 15) / 16 * 16 + 16; }
    [[nodiscard]] std::ptrdiff_t offsetOf(int y, Name name) const {
        return (y * planeCount + static_cast<int>(name)) * stride();
    }

    int width_ = 0;
    int height_ = 0;
    Booking booking_;
    Pages pages_;
};

using Fields = Planes<Field>;
using Land = Planes<Property>;

} // namespace cellarium::desert
