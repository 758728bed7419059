#include "life/hash/node_maker.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

namespace cellarium::life::quad {

NodePtr NodeMaker::leaf(const Rows& rows) {
    if (rows == Rows{}) {
        return nullptr;
    }
    const std::size_t hash = WordHash()(rows);
    if (const auto known = leaves_.find(rows, hash); known != leaves_.end()) {
        return *known;
    }
    requireRoom();
    return *leaves_.insert(makeLeaf(rows)).first;
}

NodePtr NodeMaker::branch(const Quarters& quarters) {
    NodePtr& node = branches_[{quarters[0].get(), quarters[1].get(), quarters[2].get(), quarters[3].get()}];
    if (!node) {
        requireRoom();
        node = makeBranch(quarters);
    }
    return node;
}

void NodeMaker::requireRoom() const {
    if (leaves_.size() + branches_.size() > maximumNodes) {
        throw LimitError("This pattern needs more than " + grouped(maximumNodes) + " different squares");
    }
}

} // namespace cellarium::life::quad
