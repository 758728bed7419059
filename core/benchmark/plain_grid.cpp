#include "benchmark/plain_grid.hpp"

namespace cellarium {

PlainGrid::PlainGrid(const life::Engine& engine)
    : wraps_(engine.laws().grid.topology == life::Topology::Wrap),
      width_(static_cast<int>(engine.laws().grid.width)),
      height_(static_cast<int>(engine.laws().grid.height)),
      cells_(static_cast<std::size_t>(width_) * height_) {
    for (int state = 0; state < 2; ++state) {
        for (int count = 0; count <= 8; ++count) {
            const auto stateAt = [=](int x, int y) {
                const int place = 3 * y + x + 4;
                return place == 4 ? state : place - (place > 4 ? 1 : 0) < count ? 1 : 0;
            };
            next_[state][count] = static_cast<std::uint8_t>(engine.laws().rule.next(stateAt, 0));
        }
    }
    const Rect area = engine.laws().grid.area();
    const Progress unwatched;
    engine.view(std::nullopt, unwatched)
        .forEachBlock(life::BlockOrder::Any, unwatched, [&](Point corner, const life::Block& block) {
            block.forEachCell([&](int x, int y) {
                cells_.at((corner.y + y - area.y) * width_ + corner.x + x - area.x) = 1;
            });
        });
}

int PlainGrid::cell(int x, int y) const {
    if (x >= 0 && x < width_ && y >= 0 && y < height_) {
        return cells_[y * width_ + x];
    }
    return wraps_ ? cells_[(y + height_) % height_ * width_ + (x + width_) % width_] : 0;
}

void PlainGrid::advance(int generations) {
    std::vector<std::uint8_t> next(cells_.size());
    for (int generation = 0; generation < generations; ++generation) {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                const int neighbours = cell(x - 1, y - 1) + cell(x, y - 1) + cell(x + 1, y - 1) +
                                       cell(x - 1, y) + cell(x + 1, y) + cell(x - 1, y + 1) + cell(x, y + 1) +
                                       cell(x + 1, y + 1);
                next[y * width_ + x] = next_[cell(x, y)][neighbours];
            }
        }
        cells_.swap(next);
    }
}

} // namespace cellarium
