#include "life/cells/checksum_terms.hpp"

#include "life/cells/quadtree/quadtree.hpp"

namespace cellarium::life::checksum {

Terms::Terms() {
    columns_[0] = rows_[0] = 1;
    for (int i = 1; i < side; ++i) {
        columns_[i] = multiply(columns_[i - 1], columnBase);
        rows_[i] = multiply(rows_[i - 1], rowBase);
    }
    for (int byte = 0; byte < 8; ++byte) {
        for (unsigned bits = 1; bits < 256; ++bits) {
            bytes_[byte][bits] =
                add(bytes_[byte][bits & (bits - 1)], columns_[byte * 8 + std::countr_zero(bits)]);
        }
    }
}

const Terms& Terms::shared() {
    static const Terms terms;
    return terms;
}

std::uint64_t of(const Shape& cells, const Rule& rule, const Progress& progress) {
    if (const Quadtree* tree = cells.tree()) {
        return tree->checksum({}, rule);
    }
    const Terms& terms = Terms::shared();
    std::uint64_t sum = 0;
    Point last;
    std::uint64_t factor =
        1; // place(last), which is slow to work out but mostly follows from the one before.
    cells.forEachBlock(BlockOrder::Rows, progress, [&](Point corner, const Block& block) {
        const Point step = corner - std::exchange(last, corner);
        factor = Rect{0, 0, Terms::side, Terms::side}.contains(step.x, step.y)
                     ? multiply(factor, terms.cell(static_cast<int>(step.x), static_cast<int>(step.y)))
                     : place(corner.x, corner.y);
        std::uint64_t own = 0;
        if (block.digits.empty()) {
            __uint128_t total = 0;
            for (int y = 0; y < Block::side; ++y) {
                total += terms.unreducedWord(y, block.rows[y]);
            }
            own = multiply(static_cast<std::uint64_t>(total % modulus), weight(rule, 1, {}));
        } else {
            for (int y = 0; y < Block::side; ++y) {
                block.forEachStateInRow(y, [&](int state, std::uint64_t word) {
                    own = add(own, multiply(terms.word(0, y, word), weight(rule, state, {})));
                });
            }
        }
        sum = add(sum, multiply(own, factor));
    });
    return sum;
}

} // namespace cellarium::life::checksum
