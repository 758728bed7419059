#pragma once

#include "life/hash/memo/store.hpp"
#include "life/hash/node_maker.hpp"
#include "life/hash/quadtree.hpp"

namespace cellarium::life::memo {

/// Carries patterns between Quadtrees and one Store. It remembers the nodes that it has made, so a tree
/// costs only what has changed since the last, and shares the rest with it.
class TreeBridge {
public:
    Root load(const Quadtree& tree, Store& store, const Progress& progress);
    /// Throws StoreFull rather than let bytes() pass the limit.
    Quadtree extract(const Root& root, Store& store, std::size_t byteLimit, const Progress& progress);
    /// For when the store's numbers change.
    void forget();

    /// About what the latest tree and the remembered nodes take.
    [[nodiscard]] std::size_t bytes() const { return treeBytes_ + rememberedBytes_; }

private:
    quad::Map<std::uint64_t, quad::NodePtr> remembered_; ///< By level and number.
    std::size_t rememberedBytes_ = 0;
    std::size_t treeBytes_ = 0; ///< As counted when a whole tree last crossed.
};

} // namespace cellarium::life::memo
