#pragma once

#include "equations/step/row_kernels.hpp"
#include "fields/state.hpp"

namespace cellarium::equations {

struct Summary {
    double mean = 0;
    double least = 0;
    double greatest = 0;
};

/// Sums up one field from the pieces of its rows, which may come in any order and on any threads. The pieces
/// are those of the tiles, so a pass can sum up the steps that it never stores, to the same bits.
class Summariser {
public:
    /// Throws a BudgetError.
    Summariser(fields::Triple size, const Machine& machine);

    /// `first` is the piece's first cell.
    void take(const fields::Triple& first, std::span<const float> piece);
    [[nodiscard]] Summary result() const;

private:
    fields::Triple size_;
    std::vector<int> cuts_;
    const RowKernels* kernels_;
    CountedVector<RowSummary> pieces_;
};

Summary summaryOf(const fields::State& state, std::size_t field, const Machine& machine);

} // namespace cellarium::equations
