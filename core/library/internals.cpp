#include "library/internals.hpp"

#include "base/text.hpp"

#include <cellarium/cores.hpp>

#include <fmt/format.h>

namespace cellarium {

int usableCores() {
    return Workers::hardwareCount();
}

Machine machineFor(const Resources& resources) {
    return {resources.isa.empty() ? simd::bestIsa() : simd::parseIsa(resources.isa),
            resources.threads == 0 ? Workers() : Workers(resources.threads),
            resources.memoryBytes == 0 ? usualAccount() : MemoryAccount(resources.memoryBytes)};
}

MemoryAccount usualAccount() {
    static const std::size_t budget =
        defaultMemoryBudget(); // Asking the system takes longer than most work on a small world.
    return MemoryAccount(budget);
}

Box boxOf(const Region& region) {
    if (std::min({region.width, region.height, region.depth}) < 0) {
        throw SettingError("a region's width, height and depth must not be negative");
    }
    return {region.first.x, region.first.y, region.width, region.height};
}

Rect areaOf(const Region& region, std::size_t cells) {
    const Box box = boxOf(region);
    if (const BigInt count = box.width * box.height * region.depth;
        count != static_cast<std::int64_t>(cells)) {
        throw SettingError(
            fmt::format("the region has {} cells, but there are {} values", grouped(count), cells));
    }
    if (cells > 0 && !toBox(rectRange).contains(box)) {
        throw LimitError("arrays reach only as far as 2^61 from the origin");
    }
    return cells > 0 ? clipped(box) : Rect();
}

std::string nameOfGrid(const life::Grid& grid) {
    return replaced(gridSuffix(grid), ":", "");
}

void requireShift(const BigInt& right, const BigInt& down) {
    if (std::max(right.bitWidth(), down.bitWidth()) > maximumCountBits) {
        throw LimitError(fmt::format("a pattern can be shifted by less than 2^{}", maximumCountBits));
    }
}

void requireCount(const BigInt& steps) {
    if (steps < 0 || (steps.bitWidth() > maximumCountBits && steps > (BigInt(1) << maximumCountBits))) {
        throw SettingError(fmt::format("steps must be from 0 to 2^{}", maximumCountBits));
    }
}

} // namespace cellarium
