#pragma once

#include <cstdint>
#include <span>
#include <string>

/// Names for patterns that grow for ever. `populations` has one for each generation.
namespace cellarium::life {

/// Catagolue's name for linear growth, from the populations of its last periods.
std::string linearCodeOf(std::span<const std::uint64_t> populations, std::int64_t period);
/// Catagolue's name for other growth, by the power of time at which the sum of the populations rises.
std::string irregularCodeOf(std::span<const std::uint64_t> populations);

} // namespace cellarium::life
