#include "equations/summary.hpp"

#include "equations/step/evaluator.hpp"
#include "fields/field_world.hpp"

#include <cmath>

namespace cellarium::equations {

Summariser::Summariser(fields::Triple size, const Machine& machine)
    : size_(size),
      cuts_(columnCutsOf(size)),
      kernels_(&simd::kernelsFor<RowKernels>(machine.isa)),
      pieces_((cuts_.size() - 1) * size[1] * size[2], machine.memory) {}

void Summariser::take(const fields::Triple& first, std::span<const float> piece) {
    const auto column = std::ranges::find(cuts_, first[0]) - cuts_.begin();
    pieces_[(column * size_[2] + first[2]) * size_[1] + first[1]] =
        kernels_->summarise(piece.data(), static_cast<int>(piece.size()));
}

Summary Summariser::result() const {
    RowSummary all{0, INFINITY, -INFINITY};
    for (const RowSummary& piece : pieces_) {
        all = {all.sum + piece.sum, std::min(all.least, piece.least), std::max(all.greatest, piece.greatest)};
    }
    // Adding 0 turns -0 into 0, since the two tie, and which is found first goes by the vectors' width.
    return {all.sum / size_[0] / size_[1] / size_[2], all.least + 0.0, all.greatest + 0.0};
}

Summary summaryOf(const fields::State& state, std::size_t field, const Machine& machine) {
    const fields::Triple size = state.size();
    const std::vector<int> cuts = columnCutsOf(size);
    Summariser summariser(size, machine);
    const auto takeRows = [&](int top, int bottom, int) {
        for (int line = top; line < bottom; ++line) {
            const int y = line % size[1];
            const int z = line / size[1];
            for (std::size_t cut = 0; cut + 1 < cuts.size(); ++cut) {
                summariser.take({cuts[cut], y, z},
                                std::span(state.row(field, y, z), cuts[cut + 1]).subspan(cuts[cut]));
            }
        }
    };
    constexpr std::size_t worthThreads = 1 << 20; // In bytes of the world.
    state.memoryUsed() < worthThreads ? takeRows(0, size[1] * size[2], 0)
                                      : fields::forEachBand(machine.workers, size[1] * size[2], takeRows);
    return summariser.result();
}

} // namespace cellarium::equations
