#include "reference/plain_life.hpp"

#include "life/checksum.hpp"
#include "support/unbounded.hpp"

#include <unordered_map>

namespace cellarium::reference {
namespace {

/// What a cell sees around it. On a tiny torus one neighbour can be seen several times.
struct Surroundings {
    int count = 0;
    int red = 0;
    int green = 0;
    int blue = 0;

    [[nodiscard]] Rgb mean() const {
        const auto rounded = [this](int sum) {
            return static_cast<std::uint8_t>((2 * sum + count) / (2 * count));
        };
        return {rounded(red), rounded(green), rounded(blue)};
    }
};

struct CellHash {
    std::size_t operator()(PlainLife::Cell cell) const { return cell.first * 1'000'003ULL + cell.second; }
};

std::optional<PlainLife::Cell> onGrid(const life::Grid& grid, std::int64_t x, std::int64_t y) {
    const Rect area = grid.area();
    if (grid.topology == life::Topology::Wrap) {
        return {{area.x + (x - area.x + area.width) % area.width,
                 area.y + (y - area.y + area.height) % area.height}};
    }
    if (grid.topology == life::Topology::Closed && !area.contains(x, y)) {
        return std::nullopt;
    }
    return {{x, y}};
}

void stepOnce(PlainLife& world) {
    std::unordered_map<PlainLife::Cell, Surroundings, CellHash> seen;
    for (const auto& [cell, colour] : world.cells) {
        seen[cell]; // A lone cell may survive on S0.
        for (int i = 0; i < 9; ++i) {
            const auto neighbour = onGrid(world.laws.grid, cell.first + i % 3 - 1, cell.second + i / 3 - 1);
            if (i != 4 && neighbour) {
                Surroundings& around = seen[*neighbour];
                around = {around.count + 1, around.red + colour.red, around.green + colour.green,
                          around.blue + colour.blue};
            }
        }
    }
    ++world.generation;
    const life::Colouring colouring = world.laws.colouring;
    const Rgb ink = colouring.ink(world.generation);
    std::map<PlainLife::Cell, Rgb> next;
    for (const auto& [cell, around] : seen) {
        const auto old = world.cells.find(cell);
        const bool alive = old != world.cells.end();
        if (world.laws.rule.next(alive, around.count)) {
            const bool mixes = colouring.scheme == life::Scheme::Hybrid;
            next[cell] = alive ? old->second : mixes ? around.mean() : ink;
        }
    }
    world.cells = std::move(next);
}

} // namespace

PlainLife PlainLife::of(const life::Engine& engine) {
    PlainLife plain{engine.laws(), *engine.generation().toInt64()};
    const auto shared = engine.sharedColour();
    engine.copy(std::nullopt, test::unwatched())
        .forEachBlock(life::BlockOrder::Rows, test::unwatched(), [&](Point corner, const life::Block& block) {
            for (int i = 0; i < 64 * 64; ++i) {
                if (block.alive(i % 64, i / 64)) {
                    plain.cells[{corner.x + i % 64, corner.y + i / 64}] =
                        block.colours ? (*block.colours)[i] : *shared;
                }
            }
        });
    return plain;
}

void PlainLife::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        stepOnce(*this);
    }
}

void PlainLife::setLaws(const life::Laws& next) {
    laws = next;
    if (laws.grid.topology != life::Topology::Open) {
        std::erase_if(cells, [&](const auto& entry) {
            return !laws.grid.area().contains(entry.first.first, entry.first.second);
        });
    }
}

std::uint64_t PlainLife::checksum() const {
    namespace sums = life::checksum;
    std::uint64_t sum = 0;
    for (const auto& [cell, colour] : cells) {
        sum = sums::add(sum, sums::multiply(sums::weight(colour), sums::place(cell.first, cell.second)));
    }
    return sum;
}

} // namespace cellarium::reference
