#include "desert/step/origins.hpp"

#include "desert/noise.hpp"

namespace cellarium::desert {

void Origins::setChance(float chance) {
    const auto bound = static_cast<std::uint32_t>(chance * 0x1p32);
    if (bound == chosen_.size()) {
        return;
    }
    chosen_.resize(bound);
    for (std::uint32_t hash = 0; hash < bound; ++hash) {
        chosen_[hash] = unmix(hash);
    }
    std::ranges::sort(chosen_);
}

std::vector<std::uint32_t> Origins::cellsAt(std::uint32_t seed, std::int64_t step,
                                            std::size_t cellCount) const {
    const std::uint32_t stem = hashStem(seed, OriginSalt, static_cast<std::uint32_t>(step));
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(chosen_, stem) - chosen_.begin());
    std::vector<std::uint32_t> cells;
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
        const std::uint32_t cell =
            chosen_[(first + i) % chosen_.size()] - stem; // Modulo 2^32, as in the hash.
        if (cell >= cellCount) {
            break;
        }
        cells.push_back(cell);
    }
    return cells;
}

} // namespace cellarium::desert
