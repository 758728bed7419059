#include "hand_written.hpp"
#include "simd/vector.hpp"

namespace cellarium::bench {
namespace {

/// A cell, and the four around it.
struct Stencil {
    const float* before;
    std::ptrdiff_t cells; ///< In one field.
    std::ptrdiff_t here, left, right, above, below;

    [[nodiscard]] float value(int field) const { return before[field * cells + here]; }
    [[nodiscard]] float laplace(int field) const {
        const float* values = before + field * cells;
        return (values[left] + values[right]) + (values[above] + values[below]) - 4 * values[here];
    }
};

/// The first and last cell of a row stand apart, so that the loop between them has no branch.
template <class Update>
void forEachCell(const float* before, int side, const Update& update) {
    const std::ptrdiff_t width = side;
    for (std::ptrdiff_t y = 0; y < width; ++y) {
        const std::ptrdiff_t row = y * width;
        const std::ptrdiff_t above = (y + width - 1) % width * width;
        const std::ptrdiff_t below = (y + 1) % width * width;
        const auto cell = [&](std::ptrdiff_t x, std::ptrdiff_t left, std::ptrdiff_t right) {
            update(Stencil{before, width * width, row + x, row + left, row + right, above + x, below + x});
        };
        cell(0, width - 1, 1);
#ifndef __clang__
#pragma GCC ivdep
#endif
        for (std::ptrdiff_t x = 1; x < width - 1; ++x) {
            cell(x, x - 1, x + 1);
        }
        cell(width - 1, width - 2, 0);
    }
}

void grayScott(const float* before, float* after, int side) {
    forEachCell(before, side, [after](const Stencil& cell) {
        const float a = cell.value(0);
        const float b = cell.value(1);
        const float reaction = a * b * b;
        const float nextA = a + (0.164F * cell.laplace(0) - reaction + 0.035F * (1 - a));
        const float nextB = b + (0.082F * cell.laplace(1) + reaction - 0.095F * b);
        after[cell.here] = nextA;
        after[cell.cells + cell.here] = nextB;
    });
}

void rietkerk(const float* before, float* after, int side) {
    forEachCell(before, side, [after](const Stencil& cell) {
        constexpr float dt = 0.008F;
        const float plants = cell.value(0);
        const float soil = cell.value(1);
        const float surface = cell.value(2);
        const float uptake = 0.05F * soil / (soil + 5) * plants;
        const float infiltration = 0.2F * surface * (plants + 1) / (plants + 5);
        const float nextPlants = plants + dt * (10 * uptake - 0.25F * plants + 0.025F * cell.laplace(0));
        const float nextSoil = soil + dt * (infiltration - uptake - 0.2F * soil + 0.025F * cell.laplace(1));
        const float nextSurface = surface + dt * (1 - infiltration + 25 * cell.laplace(2));
        after[cell.here] = nextPlants;
        after[cell.cells + cell.here] = nextSoil;
        after[2 * cell.cells + cell.here] = nextSurface;
    });
}

void brusselator(const float* before, float* after, int side) {
    forEachCell(before, side, [after](const Stencil& cell) {
        constexpr float dt = 0.005F;
        const float u = cell.value(0);
        const float v = cell.value(1);
        const float made = u * u * v - 9 * u;
        const float nextU = u + dt * (4.5F - u + made + 2 * cell.laplace(0));
        const float nextV = v + dt * (16 * cell.laplace(1) - made);
        after[cell.here] = nextU;
        after[cell.cells + cell.here] = nextV;
    });
}

} // namespace
} // namespace cellarium::bench

CELLARIUM_DEFINE_KERNELS(cellarium::bench::HandWritten, {.grayScott = cellarium::bench::grayScott,
                                                         .rietkerk = cellarium::bench::rietkerk,
                                                         .brusselator = cellarium::bench::brusselator})
