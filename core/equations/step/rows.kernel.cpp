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

/// Combines the halves of an array, then the halves of that, and so on. The compiler makes vectors of it.
template <int Count, class Number, class Combine>
Number folded(const Number* values, const Combine& combine) {
    if constexpr (Count == 1) {
        return values[0];
    } else {
        Number halves[Count / 2]; // NOLINT(modernize-avoid-c-arrays): a kernel shares no template.
        for (int lane = 0; lane < Count / 2; ++lane) {
            halves[lane] = combine(values[lane], values[lane + Count / 2]);
        }
        return folded<Count / 2>(halves, combine);
    }
}

/// There are 16 sums, whatever the vectors' width.
RowSummary summarise(const float* row, int count) {
    constexpr int lanes = 16;
    const auto lesser = [](float a, float b) { return a < b ? a : b; };
    const auto greater = [](float a, float b) { return a > b ? a : b; };
    double sums[lanes] = {}; // NOLINT(modernize-avoid-c-arrays)
    Floats least(row[0]);
    Floats greatest(row[0]);
    int x = 0;
    for (; x + lanes <= count; x += lanes) {
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            sums[lane] += row[x + lane];
        }
        for (int lane = 0; lane < lanes; lane += Floats::size) {
            least = xsimd::min(least, Floats::load_unaligned(row + x + lane));
            greatest = xsimd::max(greatest, Floats::load_unaligned(row + x + lane));
        }
    }
    float ends[2][Floats::size]; // NOLINT(modernize-avoid-c-arrays)
    least.store_unaligned(ends[0]);
    greatest.store_unaligned(ends[1]);
    RowSummary summary{folded<lanes>(sums, [](double a, double b) { return a + b; }),
                       folded<Floats::size>(ends[0], lesser), folded<Floats::size>(ends[1], greater)};
    for (; x < count; ++x) {
        summary = {summary.sum + row[x], lesser(summary.least, row[x]), greater(summary.greatest, row[x])};
    }
    return summary;
}

} // namespace
} // namespace cellarium::equations

CELLARIUM_DEFINE_KERNELS(cellarium::equations::RowKernels, {.allFinite = cellarium::equations::allFinite,
                                                            .summarise = cellarium::equations::summarise})
