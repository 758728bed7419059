#include "life/cells/quadtree/quad_node.hpp"

#include <algorithm>
#include <bit>

namespace cellarium::life::quad {

int stateAt(const Node* leaf, int x, int y) {
    auto state = static_cast<int>(rowsOf(leaf)[y] >> x & 1);
    for (int plane = 1; plane < planeCountOf(leaf); ++plane) {
        state ^= static_cast<int>(rowsOf(leaf, plane)[y] >> x & 1) << (plane - 1);
    }
    return state;
}

void addCells(Planes& planes, std::uint32_t cells, int y, int state) {
    const auto bits = static_cast<unsigned>(state ^ 1) << 1 | 1;
    planes.resize(std::max<std::size_t>(planes.size(), std::bit_width(bits)));
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        planes[plane][y] |= cells * (bits >> plane & 1);
    }
}

NodePtr makeLeaf(const Planes& planes, const MemoryAccount& memory) {
    const Rows& rows = planes.front();
    int count = 0;
    for (int y = 0; y < leafSide; y += 2) {
        const std::uint64_t pair = std::uint64_t{rows[y]} << leafSide | rows[y + 1];
        count += pair != 0 ? std::popcount(pair) : 0;
    }
    if (count == 0) {
        return nullptr;
    }
    auto end = planes.end();
    while (*(end - 1) == Rows{}) {
        --end;
    }
    auto digits = end - planes.begin() > 1
                      ? std::make_unique<const CountedVector<Rows>>(planes.begin() + 1, end, memory)
                      : nullptr;
    return new (Counted<Leaf>(memory).allocate(1))
        Leaf{{count / double{leafSide * leafSide}, memory, 0}, rows, std::move(digits)};
}

NodePtr makeBranch(Quarters quarters, const MemoryAccount& memory) {
    if (quarters == Quarters{}) {
        return nullptr;
    }
    double sum = 0;
    float blocks = 0;
    for (const NodePtr& quarter : quarters) {
        sum += quarter ? quarter->share : 0;
        blocks += quarter ? quarter->blocks : 0;
    }
    return new (Counted<Branch>(memory).allocate(1))
        Branch{{sum / 4, memory, std::max(blocks, 1.0F)}, std::move(quarters)};
}

void destroy(const Node* node) noexcept {
    const auto destroyAs = []<class Kind>(const Kind* whole) {
        const Counted<Kind> allocator(whole->allocator);
        std::destroy_at(whole);
        allocator.deallocate(const_cast<Kind*>(whole), 1);
    };
    node->blocks == 0 ? destroyAs(static_cast<const Leaf*>(node))
                      : destroyAs(static_cast<const Branch*>(node));
}

Path::Path(const BigInt& coordinate, int rootLevel) : bits_(rootLevel) {
    constexpr int chunkBits = 60; // So many are taken from the BigInt at once, and fit a signed word.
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
