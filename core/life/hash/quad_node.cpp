#include "life/hash/quad_node.hpp"

#include <algorithm>
#include <bit>

namespace cellarium::life::quad {

NodePtr makeLeaf(const Rows& rows, const MemoryAccount& memory) {
    int count = 0;
    for (int y = 0; y < leafSide; y += 2) {
        const std::uint64_t pair = std::uint64_t{rows[y]} << leafSide | rows[y + 1];
        count += pair != 0 ? std::popcount(pair) : 0;
    }
    if (count == 0) {
        return nullptr;
    }
    return std::allocate_shared<Leaf>(Counted<Leaf>(memory),
                                      Leaf{{count / double{leafSide * leafSide}}, rows});
}

NodePtr makeBranch(Quarters quarters, const MemoryAccount& memory) {
    if (quarters == Quarters{}) {
        return nullptr;
    }
    double sum = 0;
    for (const NodePtr& quarter : quarters) {
        sum += quarter ? quarter->share : 0;
    }
    return std::allocate_shared<Branch>(Counted<Branch>(memory), Branch{{sum / 4}, std::move(quarters)});
}

Path::Path(const BigInt& coordinate, int rootLevel) : bits_(rootLevel) {
    constexpr int chunkBits = 60;
    BigInt rest = coordinate + (BigInt(1) << (rootLevel - 1));
    withinLeaf_ = static_cast<int>(*(rest % leafSide).toInt64());
    for (int first = 0; first < rootLevel; first += chunkBits) {
        const BigInt above = rest >> chunkBits;
        const std::int64_t chunk = *(rest - (above << chunkBits)).toInt64();
        for (int bit = first; bit < std::min(first + chunkBits, rootLevel); ++bit) {
            bits_[bit] = (chunk >> (bit - first) & 1) != 0;
        }
        rest = above;
    }
    trailingZeros_ = static_cast<int>(std::find(bits_.begin(), bits_.end(), true) - bits_.begin());
}

} // namespace cellarium::life::quad
