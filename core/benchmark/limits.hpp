#pragma once

#include "simd/isa.hpp"

/// What one core could do if it did nothing but arithmetic. Each call measures for a few hundredths of a
/// second.
namespace cellarium {

/// Life cells a second: independent register-only logic instructions a second, times the bits of a vector,
/// over the shortest known circuit (8 instructions with ternary logic, 19 without).
double logicLimit(simd::Isa isa);

/// Cells a second: independent register-only float adds and multiplies a second, alternating, times the
/// lanes of a vector, over the operations that a cell needs.
double floatLimit(simd::Isa isa, int operationsPerCell);

inline constexpr int desertOperationsPerCell = 280;
inline constexpr int heatOperationsPerCell = 30;

} // namespace cellarium
