#include "life/objects/object_rule.hpp"

#include "life/objects/neighbourhoods.hpp"
#include "life/objects/walls.hpp"

namespace cellarium::life {
namespace {

/// For a rule of range 1 in which only state 1 counts as a neighbour.
bool tableIsTheSameAfter(const Transform& orientation, const std::array<RuleTable, 2>& tables,
                         NineCells seen) {
    std::array<NineCells, nine::all + 1> turned{};
    for (NineCells live = 1; live <= nine::all; ++live) {
        if ((live & ~seen) != 0) {
            continue;
        }
        const int bit = std::countr_zero(live);
        const Point cell = orientation({bit % 3 - 1, bit / 3 - 1});
        turned[live] = turned[live & (live - 1)] | 1U << (3 * cell.y + cell.x + 4);
        if (tables[0][live] != tables[0][turned[live]] || tables[1][live] != tables[1][turned[live]]) {
            return false;
        }
    }
    return true;
}

/// The weight that a long range gives each neighbour.
class NeighbourWeights {
public:
    explicit NeighbourWeights(const SumStencil& stencil)
        : range_(stencil.range), side_(2 * range_ + 3), weights_(side_ * side_) {
        // A corner adds its factor to all cells above it and to its left.
        for (const SumStencil::Corner& corner : std::span(stencil.corners, stencil.cornerCount)) {
            // One in a table of diagonals stands for all those before it on its diagonal.
            const Point back{corner.table == SumStencil::Table::DownRight ? -1 : 1, -1};
            Point place{corner.x, corner.y};
            do {
                weights_[placeOf(place)] += corner.factor;
                place = place + back;
            } while (corner.table != SumStencil::Table::Totals &&
                     std::max(std::abs(place.x), std::abs(place.y)) <= range_ + 1);
        }
        for (std::int64_t y = range_; y >= -range_; --y) {
            for (std::int64_t x = range_; x >= -range_; --x) {
                weights_[placeOf({x, y})] += at({x + 1, y}) + at({x, y + 1}) - at({x + 1, y + 1});
            }
        }
    }

    [[nodiscard]] bool areTheSameAfter(const Transform& orientation) const {
        for (std::int64_t y = -range_; y <= range_; ++y) {
            for (std::int64_t x = -range_; x <= range_; ++x) {
                if (at({x, y}) != at(orientation({x, y}))) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    [[nodiscard]] std::size_t placeOf(Point cell) const {
        return (cell.y + range_ + 1) * side_ + cell.x + range_ + 1;
    }
    [[nodiscard]] int at(Point cell) const {
        return std::max(std::abs(cell.x), std::abs(cell.y)) > range_ ? 0 : weights_[placeOf(cell)];
    }

    std::int64_t range_;
    std::int64_t side_;
    std::vector<int> weights_;
};

} // namespace

ObjectRule::ObjectRule(const Rule& rule)
    : rule_(rule.keepsHistory() ? withoutTrail(rule) : rule),
      phases_(rule_.alternates() ? 2 : 1),
      symmetries_(orientationsOf(rule_)) {
    for (int phase = 0; phase < phases_ && rule_.range() == 1 && hasApgcodes(); ++phase) {
        tables_[phase] = tableOf([&](NineCells live) {
            const auto stateAt = [live](int x, int y) {
                return static_cast<int>(live >> (3 * y + x + 4) & 1);
            };
            return rule_.next(stateAt, phase) == 1;
        });
    }
    if (!hasApgcodes()) {
        symmetries_.resize(1);
    } else if (const SumStencil* stencil = rule_.sumStencil()) {
        const NeighbourWeights weights(*stencil);
        std::erase_if(symmetries_, [&](const Transform& each) { return !weights.areTheSameAfter(each); });
    } else {
        const NineCells seen = rule_.isHexagonal() ? nine::hexagonal | nine::centre : nine::all;
        std::erase_if(symmetries_,
                      [&](const Transform& each) { return !tableIsTheSameAfter(each, tables_, seen); });
    }
}

std::shared_ptr<const ObjectRule> ObjectRule::shared(const Rule& rule) {
    thread_local std::shared_ptr<const ObjectRule> last;
    if (!last || last->rule() != rule) {
        last = std::make_shared<const ObjectRule>(rule);
    }
    return last;
}

bool ObjectRule::hasApgcodes() const {
    return rule_.states() == 2 || rule_.stencilsFrom(0).states->law == StateLaw::Decay;
}

CellList ObjectRule::next(const CellList& cells, std::int64_t generation) const {
    return nextCells(cells, tableAt(generation), [](Point, NineCells) {});
}

Figure ObjectRule::next(const Figure& figure, std::int64_t generation) const {
    if (hasTable()) {
        return {next(figure.cells, generation)};
    }
    Figure after;
    forEachNeighbourhood(figure.cells, [&](Point place, NineCells live) {
        const auto stateAt = [&](int x, int y) {
            const bool isListed = (live >> (3 * y + x + 4) & 1) != 0;
            return isListed ? figure.stateAt(indexOf(figure.cells, place + Point{x, y})) : 0;
        };
        if (const int state = rule_.next(stateAt, static_cast<int>(generation % phases())); state != 0) {
            after.cells.push_back(place);
            if (rule_.states() > 2) {
                after.states.push_back(static_cast<std::uint8_t>(state));
            }
        }
    });
    return after;
}

} // namespace cellarium::life
