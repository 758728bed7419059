#include "life/hash/macrocell_nodes.hpp"

#include "life/hash/node_maker.hpp"

#include <cellarium/error.hpp>

#include <fmt/core.h>

namespace cellarium::life {
namespace {

/// Numbers a tree's nodes by their content, and passes on each new one.
class MacrocellLister {
public:
    explicit MacrocellLister(FunctionRef<void(const MacrocellNode&)> visit) : visit_(visit) {}

    std::size_t list(const quad::Node* node, int level) {
        if (const auto found = listed_.find(node); found != listed_.end()) {
            return found->second;
        }
        if (level == quad::leafLevel) {
            return listed_[node] = listPart(quad::rowsOf(node), level, 0, 0);
        }
        MacrocellNode line{level};
        for (int quarter = 0; quarter < 4; ++quarter) {
            line.quarters[quarter] = list(quad::quartersOf(node)[quarter].get(), level - 1);
        }
        return listed_[node] = numberOf(line);
    }

private:
    std::size_t listPart(const quad::Rows& rows, int level, int left, int top) {
        MacrocellNode line{level};
        if (level == MacrocellNode::leafLevel) {
            for (int y = 0; y < 8; ++y) {
                line.cells |= std::uint64_t{rows[top + y] >> left & 0xff} << 8 * y;
            }
        } else {
            const int half = 1 << (level - 1);
            for (int quarter = 0; quarter < 4; ++quarter) {
                line.quarters[quarter] =
                    listPart(rows, level - 1, left + quarter % 2 * half, top + quarter / 2 * half);
            }
        }
        return numberOf(line);
    }

    std::size_t numberOf(const MacrocellNode& line) {
        if (line.cells == 0 && line.quarters == decltype(line.quarters){}) {
            return 0;
        }
        std::size_t& number = line.cells != 0 ? leaves_[line.cells] : branches_[line.quarters];
        if (number == 0) {
            number = ++count_;
            visit_(line);
        }
        return number;
    }

    FunctionRef<void(const MacrocellNode&)> visit_;
    std::size_t count_ = 0;
    quad::Map<const quad::Node*, std::size_t> listed_{{nullptr, 0}};
    quad::Map<std::uint64_t, std::size_t> leaves_;
    quad::Map<std::array<std::size_t, 4>, std::size_t> branches_;
};

} // namespace

struct MacrocellBuilder::State {
    struct Entry {
        MacrocellNode line;
        quad::NodePtr node; ///< From quad::leafLevel up.
    };

    /// Draws a node of at most a tree leaf's size.
    void draw(const MacrocellNode& line, int left, int top, quad::Rows& rows) const {
        if (line.level == MacrocellNode::leafLevel) {
            for (int y = 0; y < 8; ++y) {
                rows[top + y] |= static_cast<std::uint32_t>(line.cells >> 8 * y & 0xff) << left;
            }
            return;
        }
        const int half = 1 << (line.level - 1);
        for (int quarter = 0; quarter < 4; ++quarter) {
            draw(entries[line.quarters[quarter]].line, left + quarter % 2 * half, top + quarter / 2 * half,
                 rows);
        }
    }

    std::vector<Entry> entries{1}; ///< By number.
    quad::NodeMaker maker;
};

MacrocellBuilder::MacrocellBuilder() : state_(std::make_unique<State>()) {}
MacrocellBuilder::~MacrocellBuilder() = default;

void MacrocellBuilder::add(const MacrocellNode& node) {
    if (node.level < MacrocellNode::leafLevel || node.level > Quadtree::maximumLevel) {
        throw Error(fmt::format("a node's level must be from {} to {}, not {}", MacrocellNode::leafLevel + 1,
                                Quadtree::maximumLevel, node.level));
    }
    auto& entries = state_->entries;
    if (entries.size() > quad::NodeMaker::maximumNodes) {
        throw LimitError(fmt::format("there are more than {} nodes", quad::NodeMaker::maximumNodes));
    }
    quad::Quarters quarters;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const std::size_t number = node.quarters[quarter];
        if (number >= entries.size()) {
            throw Error(fmt::format("node {} refers to node {}, which does not come before it",
                                    entries.size(), number));
        }
        if (number != 0 && entries[number].line.level != node.level - 1) {
            throw Error(
                fmt::format("node {} has level {}, so its quarters need level {}, but node {} has level {}",
                            entries.size(), node.level, node.level - 1, number, entries[number].line.level));
        }
        quarters[quarter] = entries[number].node;
    }
    State::Entry entry{node};
    if (node.level == quad::leafLevel) {
        quad::Rows rows{};
        state_->draw(node, 0, 0, rows);
        entry.node = state_->maker.leaf(rows);
    } else if (node.level > quad::leafLevel) {
        entry.node = state_->maker.branch(quarters);
    }
    entries.push_back(std::move(entry));
}

Quadtree MacrocellBuilder::finish() const {
    const auto& [line, node] = state_->entries.back();
    if (line.level >= Quadtree::minimumLevel) {
        // Real patterns grow a few times in the move, but a small file can be made to grow a thousandfold.
        return Quadtree(node, line.level).translated(0, 1, 500'000 + 16 * state_->entries.size());
    }
    quad::Rows rows{};
    state_->draw(line, 0, 0, rows);
    const int half = 1 << (line.level - 1);
    return Quadtree(quad::makeBranch({nullptr, nullptr, nullptr, quad::makeLeaf(rows)}),
                    Quadtree::minimumLevel)
        .translated(-half, 1 - half);
}

void forEachMacrocellNode(const Quadtree& tree, FunctionRef<void(const MacrocellNode&)> visit) {
    const Quadtree moved = tree.translated(0, -1);
    MacrocellLister(visit).list(moved.root().get(), moved.level());
}

} // namespace cellarium::life
