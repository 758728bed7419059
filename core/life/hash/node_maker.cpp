#include "life/hash/node_maker.hpp"

namespace cellarium::life::quad {

NodePtr NodeMaker::leaf(const Rows& rows) {
    checker_.turn();
    if (rows == Rows{}) {
        return nullptr;
    }
    const std::size_t hash = WordHash()(rows);
    if (const auto known = leaves_.find(rows, hash); known != leaves_.end()) {
        return *known;
    }
    return *leaves_.insert(makeLeaf(rows, memory_)).first;
}

NodePtr NodeMaker::branch(const Quarters& quarters) {
    checker_.turn();
    NodePtr& node = branches_[{quarters[0].get(), quarters[1].get(), quarters[2].get(), quarters[3].get()}];
    if (!node) {
        node = makeBranch(quarters, memory_);
    }
    return node;
}

} // namespace cellarium::life::quad
