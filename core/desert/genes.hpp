#pragma once

#include "desert/floats.hpp"
#include "desert/genome.hpp"

#include <bit>

/// Vectors of genomes. For *.kernel.cpp files only.
namespace cellarium::desert {
namespace {

using Words = simd::Vector<std::uint32_t>;

[[gnu::always_inline]] inline Words load(const Genome* from) {
    return Words::load_unaligned(from);
}

/// The same bits. Vectors of floats have every shuffle and select, and these move bits unchanged.
[[gnu::always_inline]] inline Floats asFloats(Words words) {
    return std::bit_cast<Floats>(words);
}

/// For numbers below 2^24.
[[gnu::always_inline]] inline Floats converted(Words words) {
    return xsimd::to_float(std::bit_cast<Ints>(words));
}

/// The gene's level times the float 1/63. The shift is part of the factor, which changes no digit.
[[gnu::always_inline]] inline Floats traitOf(Words genomes, Gene gene) {
    return converted(genomes & Words(fullGene << shiftOf(gene))) *
           (1.0F / fullGene / static_cast<float>(1 << shiftOf(gene)));
}

/// The model's n: how far life with this much grazing still feeds itself, on light or organics. A grazer,
/// whose gene is above a half, does not at all.
template <class Numbers>
[[gnu::always_inline]] inline Numbers selfFeedingOf(Numbers grazing) {
    return positivePart(1.0F - 2.0F * grazing);
}

/// The share of its growth and its vigour that is left to life with such thorns.
template <class Numbers>
[[gnu::always_inline]] inline Numbers leftByThorns(Numbers thorns) {
    return 1.0F - 0.2F * thorns;
}

} // namespace
} // namespace cellarium::desert
