#pragma once

#include "base/rgb.hpp"
#include "life/rules/rule_table.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cellarium::life {

/// A range-1 rule as a decision tree. The way down from the root asks for the state of one cell after
/// another.
struct StateTree {
    int states = 2;
    /// The cells in the order in which they are asked for, one in each. The centre is among them.
    std::vector<NineCells> cells;
    /// A node is `states` entries in a row, and the root is the last. An entry is where a node starts or, for
    /// the last cell, the centre's new state.
    std::vector<std::uint32_t> entries;

    [[nodiscard]] std::uint32_t root() const { return static_cast<std::uint32_t>(entries.size() - states); }

    /// The centre's new state, given stateOf(cell).
    template <class StateOf>
    [[nodiscard]] int next(const StateOf& stateOf) const {
        std::uint32_t node = root();
        for (const NineCells cell : cells) {
            node = entries[node + stateOf(cell)];
        }
        return static_cast<int>(node);
    }
};

/// Square icons, one below the other, for the states from 1 on. The last also serves the states after it.
struct IconSet {
    int side = 0;
    std::vector<Rgb> pixels;
    /// If so, white stands for the state's colour. Black always stands for that of state 0.
    bool isGrey = true;
};

struct RuleIcons {
    std::map<int, IconSet> bySide;
    std::string fault; ///< Why there are none, if they cannot be read. The rule runs all the same.
};

/// What a .rule file says. Empty space stays empty.
struct RuleFile {
    std::string name;
    std::string text; ///< All that is needed to read it again.
    StateTree tree;
    /// By state. Either may be short or have gaps, which get defaults.
    std::vector<std::optional<Rgb>> colours;
    std::vector<std::string> names;
    RuleIcons icons;
};

} // namespace cellarium::life
