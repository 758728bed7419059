#include "life/tiles/stepping/small_pattern.hpp"

namespace cellarium::life::tiles {

std::optional<SmallPattern> SmallPattern::of(const Engine& engine) {
    const Rule& rule = engine.laws().rule;
    const SumStencil* stencil = rule.sumStencil();
    if (stencil == nullptr || stencil->stateValues != nullptr || stencil->hasDiagonals || rule.states() > 2) {
        return std::nullopt;
    }
    const Box bounds = engine.bounds().value_or(Box());
    if (bounds.empty() || std::max(bounds.width, bounds.height) > wordCells - 2 * rule.range()) {
        return std::nullopt;
    }
    return SmallPattern(engine, bounds);
}

SmallPattern::SmallPattern(const Engine& engine, Box bounds)
    : engine_(engine),
      firstBounds_(std::move(bounds)),
      corner_{*firstBounds_.x.toInt64(), *firstBounds_.y.toInt64()} {
    block_.phase = engine.laws().rule.phaseAt(engine.generation());
    block_.height = static_cast<int>(*firstBounds_.height.toInt64());
    const Progress progress; // So few cells are read at once.
    engine.view(std::nullopt, progress)
        .forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block& block) {
            block.forEachCell([&](int x, int y) {
                const Point cell = corner + Point{x, y} - corner_;
                block_.rows[cell.y] |= Word{1} << cell.x;
            });
        });
}

int SmallPattern::advance(int generations) {
    const Rule& rule = engine_.laws().rule;
    const Rect limits = engine_.laws().grid.limits();
    const Point corner = corner_ + Point{block_.x, block_.y};
    const std::int64_t gap =
        std::min({corner.x - limits.x, corner.y - limits.y, limits.right() - corner.x - wordCells,
                  limits.bottom() - corner.y - wordCells});
    const auto clear = static_cast<int>(std::clamp<std::int64_t>(gap / rule.range(), 0, generations));
    return simd::kernelsFor<SumKernels>(engine_.machine().isa)
        .advanceSmall(*rule.sumStencil(), clear, block_);
}

Shape SmallPattern::cells() const {
    Block block;
    std::copy_n(block_.rows, block_.height, block.rows.begin());
    BlockMap cells({});
    cells.add(corner_ + Point{block_.x, block_.y}, block);
    return Shape(std::move(cells));
}

} // namespace cellarium::life::tiles
