#pragma once

#include "soups/field.hpp"

namespace cellarium::soups {

/// Advances small patterns in one Field. A run takes microseconds, where an engine takes a millisecond to set
/// up.
class SmallStepper {
public:
    static bool canRun(const life::Rule& rule) {
        return life::ListRule::canRun(rule) && rule.fileText().empty();
    }

    SmallStepper(life::Rule rule, simd::Isa isa) : rule_(std::move(rule)), fields_(rule_, isa) {}

    [[nodiscard]] const life::Rule& rule() const { return rule_; }
    /// From an even generation. Empty if the cells outgrow the field.
    std::optional<CellList> advanced(const CellList& cells, std::int64_t generations);

private:
    life::Rule rule_;
    life::ListRule listRule_{rule_};
    Fields fields_;
    Field field_{fields_, 0};
};

} // namespace cellarium::soups
