#include "equations/step/row_kernels.hpp"
#include "simd/vector.hpp"

namespace cellarium::equations {
namespace {

using Floats = simd::Vector<float>;

bool allFinite(const float* row, int count) {
    constexpr int lanes = Floats::size;
    const auto residue = [](auto value) { return value * 0.0F; }; // NaN unless it is finite.
    Floats some(0.0F);
    int x = 0;
    for (; x + lanes <= count; x += lanes) {
        some |= residue(Floats::load_unaligned(row + x));
    }
    bool isFinite = xsimd::all(some == 0.0F);
    for (; x < count; ++x) {
        isFinite &= residue(row[x]) == 0;
    }
    return isFinite;
}

/// The compiler splits the 16 sums into vectors of whatever width it has.
RowSummary summarise(const float* row, int count) {
    constexpr int lanes = 16;
    using Lanes [[gnu::vector_size(lanes * sizeof(float)), gnu::aligned(4)]] = float;
    using Sums [[gnu::vector_size(lanes * sizeof(double))]] = double;
    Sums sums{};
    Floats least(row[0]);
    Floats greatest(row[0]);
    int x = 0;
    for (; x + lanes <= count; x += lanes) {
        sums += __builtin_convertvector(*reinterpret_cast<const Lanes*>(row + x), Sums);
        for (int lane = 0; lane < lanes; lane += Floats::size) {
            least = xsimd::min(least, Floats::load_unaligned(row + x + lane));
            greatest = xsimd::max(greatest, Floats::load_unaligned(row + x + lane));
        }
    }
    RowSummary summary{0, row[0], row[0]};
    const auto take = [&](float low, float high) {
        summary.least = low < summary.least ? low : summary.least;
        summary.greatest = high > summary.greatest ? high : summary.greatest;
    };
    for (std::size_t lane = 0; lane < Floats::size; ++lane) {
        take(least.get(lane), greatest.get(lane));
    }
    for (int lane = 0; lane < lanes; ++lane) {
        summary.sum += sums[lane];
    }
    for (; x < count; ++x) {
        summary.sum += row[x];
        take(row[x], row[x]);
    }
    return summary;
}

} // namespace
} // namespace cellarium::equations

CELLARIUM_DEFINE_KERNELS(cellarium::equations::RowKernels, {.allFinite = cellarium::equations::allFinite,
                                                            .summarise = cellarium::equations::summarise})
