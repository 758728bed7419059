#include "life/cells/quadtree/quadtree.hpp"

#include "life/cells/checksum.hpp"
#include "life/cells/quadtree/node_maker.hpp"

#include <cellarium/error.hpp>

#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

using quad::leafLevel;
using quad::leafSide;
using quad::Node;
using quad::quartersOf;
using quad::rowsOf;

/// Works out a value for each different node once: ofBottom(node) at the level `bottom`, and
/// ofBranch(the quarters' values, level) above it. Empty squares have the value Value().
template <class Value, class OfBottom, class OfBranch>
Value foldTree(const Quadtree& tree, int bottom, OfBottom ofBottom, OfBranch ofBranch) {
    quad::Map<const Node*, Value> known;
    const auto fold = [&](const auto& self, const quad::NodePtr& node, int level) -> Value {
        if (!node) {
            return Value();
        }
        const bool remembers = quad::mayBeShared(node);
        if (const auto found = remembers ? known.find(node.get()) : known.end(); found != known.end()) {
            return found->second;
        }
        std::array<Value, 4> parts{};
        for (int quarter = 0; quarter < 4 && level > bottom; ++quarter) {
            parts[quarter] = self(self, quartersOf(node.get())[quarter], level - 1);
        }
        Value value = level > bottom ? ofBranch(parts, level) : ofBottom(node.get(), level);
        if (remembers) {
            known.emplace(node.get(), value);
        }
        return value;
    };
    return fold(fold, tree.root(), tree.level());
}

/// Moving a root up or down takes a few nodes a level, which are not worth booking.
quad::NodePtr makeSpine(quad::Quarters quarters) {
    return quad::makeBranch(std::move(quarters), {});
}

constexpr auto sumOfParts = [](const auto& parts, int) { return parts[0] + parts[1] + parts[2] + parts[3]; };

/// One of a square's four sides.
struct SquareSide {
    int axisBit; ///< In a quarter's index: 1 for left and right, 2 for top and bottom.
    bool far;    ///< Right or bottom.
};

/// The empty columns or rows between a side of a leaf and its nearest live cell.
int marginOfLeaf(const quad::Rows& rows, SquareSide side) {
    std::uint32_t occupied = 0;
    for (int y = 0; y < leafSide; ++y) {
        occupied |= side.axisBit == 1 ? rows[y] : static_cast<std::uint32_t>(rows[y] != 0) << y;
    }
    return side.far ? std::countl_zero(occupied) : std::countr_zero(occupied);
}

/// The same for a tree that has cells. Only the nodes nearest to the side are opened.
BigInt marginOfTree(const Quadtree& tree, SquareSide side) {
    BigInt margin;
    std::vector<const Node*> nearest{tree.root().get()};
    for (int level = tree.level(); level > leafLevel; --level) {
        std::array<std::vector<const Node*>, 2> halves; // The outer one first.
        for (const Node* node : nearest) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                if (const Node* part = quartersOf(node)[quarter].get()) {
                    halves[((quarter & side.axisBit) != 0) == side.far ? 0 : 1].push_back(part);
                }
            }
        }
        const int half = halves[0].empty() ? 1 : 0;
        margin = (margin << 1) + half;
        nearest = std::move(halves[half]);
        std::sort(nearest.begin(), nearest.end());
        nearest.erase(std::unique(nearest.begin(), nearest.end()), nearest.end());
    }
    int withinLeaf = leafSide;
    for (const Node* leaf : nearest) {
        withinLeaf = std::min(withinLeaf, marginOfLeaf(rowsOf(leaf), side));
    }
    return (margin << leafLevel) + withinLeaf;
}

bool hasOnlyCentre(const Node* root) {
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int part = 0; part < 4; ++part) {
            if (part != 3 - quarter && quartersOf(quartersOf(root)[quarter].get())[part]) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Quadtree::Quadtree(quad::NodePtr root, int level)
    : root_(std::move(root)), level_(root_ ? level : minimumLevel) {
    for (; level_ > minimumLevel && hasOnlyCentre(root_.get()); --level_) {
        quad::Quarters centre;
        for (int quarter = 0; quarter < 4; ++quarter) {
            centre[quarter] = quartersOf(quartersOf(root_.get())[quarter].get())[3 - quarter];
        }
        root_ = makeSpine(std::move(centre));
    }
    if (level_ > maximumLevel) {
        throw LimitError(fmt::format("Cells must lie within 2^{} of the origin", maximumLevel - 1));
    }
}

quad::NodePtr Quadtree::rootAt(int level) const {
    if (level == level_) {
        return root_;
    }
    quad::Quarters quarters = quartersOf(root_.get());
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int grown = level_; grown < level; ++grown) {
            quad::Quarters around;
            around[3 - quarter] = std::move(quarters[quarter]);
            quarters[quarter] = makeSpine(std::move(around));
        }
    }
    return makeSpine(std::move(quarters));
}

quad::NodePtr Quadtree::nodeAt(int level, const BigInt& column, const BigInt& row) const {
    const int rootLevel = std::max(level_, level + 1);
    const BigInt reach = BigInt(1) << (rootLevel - 1 - level);
    if (!Box::between(-reach, -reach, reach, reach).contains(column, row)) {
        return nullptr;
    }
    const quad::Path across(column << level, rootLevel);
    const quad::Path down(row << level, rootLevel);
    quad::NodePtr node = rootAt(rootLevel);
    for (int at = rootLevel; at > level && node; --at) {
        node = quad::NodePtr(quartersOf(node.get())[across.half(at) + 2 * down.half(at)]);
    }
    return node;
}

int Quadtree::stateAt(const BigInt& x, const BigInt& y) const {
    const quad::NodePtr leaf = nodeAt(leafLevel, x >> leafLevel, y >> leafLevel);
    const auto within = [](const BigInt& cell) { return static_cast<int>(*(cell % leafSide).toInt64()); };
    return quad::stateAt(leaf.get(), within(x), within(y));
}

int Quadtree::digits() const {
    return foldTree<int>(
        *this, leafLevel, [](const Node* leaf, int) { return quad::planeCountOf(leaf) - 1; },
        [](const auto& parts, int) { return std::ranges::max(parts); });
}

std::vector<BigInt> Quadtree::stateCounts() const {
    using Counts = std::vector<BigInt>;
    const auto add = [](Counts& counts, std::size_t state, const BigInt& more) {
        counts.resize(std::max(counts.size(), state + 1));
        counts[state] += more;
    };
    const auto ofLeaf = [&](const Node* leaf, int) {
        Counts counts;
        for (int y = 0; y < leafSide; ++y) {
            quad::forEachStateInRow(
                leaf, y, [&](int state, std::uint32_t cells) { add(counts, state, std::popcount(cells)); });
        }
        return counts;
    };
    return foldTree<Counts>(*this, leafLevel, ofLeaf, [&](const std::array<Counts, 4>& parts, int) {
        Counts counts;
        for (const Counts& part : parts) {
            for (std::size_t state = part.size(); state > 1; --state) {
                add(counts, state - 1, part[state - 1]);
            }
        }
        return counts;
    });
}

BigInt Quadtree::population() const {
    const auto count = [](const Node* node, int level) {
        return BigInt(static_cast<std::int64_t>(std::ldexp(node->share, 2 * level)));
    };
    return foldTree<BigInt>(*this, quad::exactShareLevel, count, sumOfParts);
}

std::optional<Box> Quadtree::bounds() const {
    if (empty()) {
        return std::nullopt;
    }
    const BigInt reach = BigInt(1) << (level_ - 1);
    return Box::between(marginOfTree(*this, {1, false}) - reach, marginOfTree(*this, {2, false}) - reach,
                        reach - marginOfTree(*this, {1, true}), reach - marginOfTree(*this, {2, true}));
}

std::uint64_t Quadtree::checksum(Rgb colour, const Rule& rule) const {
    using checksum::add;
    using checksum::multiply;
    std::array<std::uint64_t, leafSide> columnFactors{1};
    for (int x = 1; x < leafSide; ++x) {
        columnFactors[x] = multiply(columnFactors[x - 1], checksum::columnBase);
    }
    std::array<std::uint64_t, maximumStates> weights{};
    for (int state = 1; state < rule.states(); ++state) {
        weights[state] = checksum::weight(rule, state, colour);
    }
    // The factors for a move by the side of a node of each level.
    std::vector<std::uint64_t> east{checksum::columnBase};
    std::vector<std::uint64_t> south{checksum::rowBase};
    for (int level = 1; level < level_; ++level) {
        east.push_back(multiply(east.back(), east.back()));
        south.push_back(multiply(south.back(), south.back()));
    }
    const auto ofLeaf = [&](const Node* leaf, int) {
        std::uint64_t sum = 0;
        for (int y = leafSide - 1; y >= 0; --y) {
            sum = multiply(sum, checksum::rowBase);
            quad::forEachStateInRow(leaf, y, [&](int state, std::uint32_t row) {
                std::uint64_t columns = 0;
                for (; row != 0; row &= row - 1) {
                    columns = add(columns, columnFactors[std::countr_zero(row)]);
                }
                sum = add(sum, multiply(columns, weights[state]));
            });
        }
        return sum;
    };
    const auto ofBranch = [&](const std::array<std::uint64_t, 4>& parts, int level) {
        const std::uint64_t top = add(parts[0], multiply(parts[1], east[level - 1]));
        const std::uint64_t bottom = add(parts[2], multiply(parts[3], east[level - 1]));
        return add(top, multiply(bottom, south[level - 1]));
    };
    const BigInt corner = -(BigInt(1) << (level_ - 1));
    return multiply(foldTree<std::uint64_t>(*this, leafLevel, ofLeaf, ofBranch),
                    checksum::place(corner, corner));
}

std::size_t Quadtree::memoryUsed() const {
    std::size_t bytes = 0;
    foldTree<std::size_t>(
        *this, leafLevel,
        [&](const Node* leaf, int) {
            return bytes += quad::leafBytes + (quad::planeCountOf(leaf) - 1) * sizeof(quad::Rows);
        },
        [&](const auto&, int) { return bytes += quad::branchBytes; });
    return bytes;
}

double Quadtree::blockCount() const {
    // Past some 2^128 blocks a float is infinite.
    return level_ > minimumLevel && std::isfinite(root_->blocks) ? root_->blocks : squareCount(minimumLevel);
}

double Quadtree::squareCount(int level) const {
    // A root of their size or less straddles four of them.
    if (level_ <= level) {
        return static_cast<double>(4 - std::ranges::count(quartersOf(root_.get()), nullptr));
    }
    return foldTree<double>(*this, level, [](const Node*, int) { return 1.0; }, sumOfParts);
}

} // namespace cellarium::life
