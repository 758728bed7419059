#pragma once

#include "life/cells/quadtree/node_maker.hpp"
#include "life/cells/shape.hpp"

#include <forward_list>
#include <span>

namespace cellarium::life {

/// Plane 0 tells the live cells, and the others are Block::digits, even past the last.
inline const Block::Rows& planeOf(const Block& block, std::size_t plane) {
    static constexpr Block::Rows none{};
    return plane == 0 ? block.rows : plane <= block.digits.size() ? block.digits[plane - 1] : none;
}

/// A shape's blocks in reading order, for work that needs several at a time. Equal blocks mostly have one
/// address, so that work on a regular pattern can be done once for all of them: see BlockMemo and
/// RegularSample. Colours are ignored.
///
/// It is filled from the top left, and never changes once it is shared.
class BlockList final : public BlockSource, public std::enable_shared_from_this<BlockList> {
public:
    struct Entry {
        Point corner;
        const Block* block;
    };

    explicit BlockList(const MemoryAccount& memory)
        : memory_(memory), own_(memory), byHash_(memory), entries_(memory) {}

    /// Null unless the shape keeps its cells in a list.
    static const BlockList* in(const Shape& cells) { return dynamic_cast<const BlockList*>(cells.blocks()); }
    /// That, or else a new one. The blocks of a BlockMap are only pointed to. A tree is expanded, or refused
    /// as by Shape::forEachBlock.
    static std::shared_ptr<const BlockList> of(const Shape& cells, WorkContext context);

    /// The list's own block with these cells; null if there are none.
    const Block* keep(const Block& block);
    /// Puts a block that keep() gave after all others.
    void append(Point corner, const Block* block) {
        if (block != nullptr) {
            entries_.push_back({corner, block});
        }
    }
    void reserve(std::size_t entries) { entries_.reserve(entries); }

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// An empty block where it has none.
    [[nodiscard]] const Block& at(Point corner) const;
    static const Block& emptyBlock() { return nothing; }
    /// Whether it is large, and most of its blocks are repeats.
    [[nodiscard]] bool isRegular() const { return entries_.size() > fewBlocks + 3 * different_; }

    void forEachBlock(const Rect& area, BlockOrder order, BlockVisitor visit) const override;
    [[nodiscard]] bool hasColours() const override { return false; }
    [[nodiscard]] int digits() const override { return digits_; }
    [[nodiscard]] bool empty() const override { return entries_.empty(); }
    [[nodiscard]] std::int64_t population() const override;
    [[nodiscard]] Rect bounds() const override;

    /// Among so few, looking for equal blocks costs more than it can save.
    static constexpr std::size_t fewBlocks = 8;

private:
    /// An earlier block with the same cells, or else what store() gives, which must last.
    template <class Store>
    const Block* shared(const Block& block, const Store& store);

    static inline const Block nothing{};

    MemoryAccount memory_;
    std::optional<Shape> lender_; ///< The BlockMap that holds the blocks, if `own_` does not.
    std::forward_list<Block, Counted<Block>> own_;
    quad::Map<std::uint64_t, const Block*> byHash_;
    CountedVector<Entry> entries_;
    std::size_t different_ = 0;
    int digits_ = 0;
};

/// The same cells, as a BlockList if they are a large BlockMap without colours.
Shape withEqualBlocksShared(const Shape& cells, WorkContext context);

/// Remembers what work on so many blocks gave, by their addresses. Unless they are of regular lists, that
/// would seldom help, so it then only does the work.
template <std::size_t count, class Result>
class BlockMemo {
public:
    using Key = std::array<const Block*, count>;

    BlockMemo(bool isRegular, const MemoryAccount& memory) : isRegular_(isRegular), known_(memory) {}

    template <class Work>
    Result at(const Key& key, const Work& work) {
        // Neighbours are often the same, and this comparison is quicker than the call of memcmp in `==`.
        bool isLast = isRegular_;
        for (std::size_t each = 0; each < count; ++each) {
            isLast = isLast && key[each] == lastKey_[each];
        }
        if (!isLast) {
            const auto found = isRegular_ ? known_.find(key) : known_.end();
            last_ = found != known_.end() ? found->second : work();
            lastKey_ = key;
            if (isRegular_ && found == known_.end()) {
                known_.emplace(key, last_);
            }
        }
        return last_;
    }

private:
    bool isRegular_;
    quad::Map<Key, Result> known_;
    Key lastKey_{}; ///< No key has a null.
    Result last_{};
};

} // namespace cellarium::life
