#include "life/hash/memo/tree_bridge.hpp"

namespace cellarium::life::memo {
namespace {

constexpr std::size_t bytesOfNode(int level) {
    return level == quad::leafLevel ? quad::leafBytes : quad::branchBytes;
}

/// The store has plain binary digits, where a tree has the live cells and digits with the lowest inverted.
Id internLeaf(const quad::Node* leaf, Store& store, const Progress& progress) {
    if (store.digits() == 1) {
        return store.intern(Leaf{quad::rowsOf(leaf)}, progress);
    }
    Stack stack;
    for (int digit = 0; digit < store.digits(); ++digit) {
        Leaf plane{quad::rowsOf(leaf, digit + 1)};
        if (digit == 0) {
            std::ranges::transform(plane.rows, quad::rowsOf(leaf), plane.rows.begin(), std::bit_xor());
        }
        stack.digits[digit] = store.intern(plane, progress);
    }
    return store.intern(stack, progress);
}

quad::Planes planesOfLeaf(Id id, Store& store) {
    if (store.digits() == 1) {
        return {store.leaves()[id].rows};
    }
    quad::Planes planes(1);
    for (int digit = 0; digit < store.digits(); ++digit) {
        planes.push_back(store.leaves()[store.stacks()[id].digits[digit]].rows);
        std::ranges::transform(planes[0], planes.back(), planes[0].begin(), std::bit_or());
    }
    std::ranges::transform(planes[1], planes[0], planes[1].begin(), std::bit_xor());
    return planes;
}

/// A hash map's entry, with its share of the empty ones.
constexpr std::size_t bytesToRemember = 96;

} // namespace

Root TreeBridge::load(const Quadtree& tree, Store& store, const Progress& progress) {
    treeBytes_ = 0;
    quad::Map<const quad::Node*, Id> loaded(memory_);
    loaded.emplace(nullptr, 0);
    const auto quartersIn = [&](const auto& self, const quad::Node* branch, int level) -> Square {
        progress.throwIfCancelled();
        std::array<Id, 4> ids;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const quad::NodePtr& part = quad::quartersOf(branch)[quarter];
            const quad::Node* node = part.get();
            if (const auto found = loaded.find(node); found != loaded.end()) {
                ids[quarter] = found->second;
                continue;
            }
            treeBytes_ += bytesOfNode(level - 1);
            ids[quarter] = level == baseLevel
                               ? internLeaf(node, store, progress)
                               : store.intern(level - 1, self(self, node, level - 1), progress);
            if (quad::mayBeShared(part)) {
                loaded.emplace(node, ids[quarter]);
            }
        }
        return Square::of(ids);
    };
    const int level = std::max(tree.level(), Root().level);
    return {quartersIn(quartersIn, tree.rootAt(level).get(), level), level};
}

Quadtree TreeBridge::extract(const Root& root, Store& store, const Progress& progress) {
    // Nodes of past generations pile up. Starting afresh costs about as much as they did.
    if (rememberedBytes_ > 4 * treeBytes_ + std::min<std::size_t>(memory_.available() / 16, 4 << 20)) {
        forget();
    }
    const bool whole = remembered_.empty();
    std::size_t madeBytes = 0;
    const auto branchOf = [&](const auto& self, const Square& square, int level) -> quad::NodePtr {
        progress.throwIfCancelled();
        quad::Quarters quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Id id = square.quarter(quarter);
            if (id == 0) {
                continue;
            }
            const std::uint64_t key = Square::pair(id, level - 1);
            if (const auto found = remembered_.find(key); found != remembered_.end()) {
                quarters[quarter] = found->second;
                continue;
            }
            madeBytes += bytesOfNode(level - 1);
            rememberedBytes_ += bytesOfNode(level - 1) + bytesToRemember;
            if (memory_.available() == 0) {
                throw StoreFull();
            }
            quarters[quarter] = level == baseLevel
                                    ? quad::makeLeaf(planesOfLeaf(id, store), memory_)
                                    : self(self, store.level(level - 1).squares[id], level - 1);
            remembered_.emplace(key, quarters[quarter]);
        }
        return quad::makeBranch(std::move(quarters), memory_);
    };
    Quadtree tree(branchOf(branchOf, root.square, root.level), root.level);
    treeBytes_ = whole ? madeBytes : treeBytes_;
    return tree;
}

void TreeBridge::forget() {
    remembered_ = decltype(remembered_)(memory_);
    rememberedBytes_ = 0;
}

} // namespace cellarium::life::memo
