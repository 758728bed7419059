#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cellarium::desert {

/// Finds the cells where life may begin, without hashing every cell at every step.
///
/// A cell is chosen when mix(stem + cell) is below a small bound. As mix is a bijection, the few numbers
/// that it sends there can be listed once; a step's cells are the ones in the list from its stem onwards.
class Origins {
public:
    /// Costs nothing if the chance is the same as before.
    void setChance(float chance);

    /// Each is y·width + x, in rising order.
    [[nodiscard]] std::vector<std::uint32_t> cellsAt(std::uint32_t seed, std::int64_t step,
                                                     std::size_t cellCount) const;

private:
    std::vector<std::uint32_t> chosen_; ///< In buckets by their top bits, which is far quicker than sorting.
    std::vector<std::uint32_t> starts_; ///< Where each bucket starts, and the last one ends.
};

} // namespace cellarium::desert
