#pragma once

#include "equations/language/model.hpp"
#include "world/world.hpp"

namespace cellarium::reference {

/// Walks a model's formulas cell by cell, as docs/equations.md defines them. It shares only the reader with
/// the product, and has the same order of sums, so that the bits agree.
class PlainEquations {
public:
    /// At its start.
    explicit PlainEquations(const Settings& settings);

    void step();
    /// The first cell whose bits differ in the world, in words; empty if none does.
    [[nodiscard]] std::string differenceFrom(const World& world) const;
    [[nodiscard]] float term(std::size_t index, equations::Offset cell) const;

private:
    Settings settings_;
    equations::Model model_;
    std::vector<std::vector<float>> fields_; ///< By z, then y, then x.
    std::int64_t step_ = 0;
};

} // namespace cellarium::reference
