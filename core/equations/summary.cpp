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

/// Rounding can flip a cell's last bits for ever, so equality would be too much to ask. A millionth of the
/// field's present size is about ten times that noise. So a field that is tiny but grows is not at rest, and
/// one that fades away is only when it has reached 0.
Watch watchForRest() {
    struct Look {
        Settings settings; ///< They keep the state's table alive.
        fields::State state;
    };
    return [last = std::shared_ptr<const Look>()](const World& world, Progress& progress) mutable {
        const fields::State& now = dynamic_cast<const fields::FieldWorld&>(world).state();
        bool rests = last && last->settings == world.settings();

        for (const std::size_t field : now.table().stored(true)) {
            const Summary summary = summaryOf(now, field, world.machine());

            const auto isNear = [most = 1e-6 * std::max(-summary.least, summary.greatest)](float a, float b) {
                return std::abs(a - b) <= most;
            };
            fields::Region{{}, now.size()}.forEachRow([&](int y, int z) {
                const auto rowOf = [&](const fields::State& state) {
                    return std::span(state.row(field, y, z), now.size()[0]);
                };
                rests = rests && std::ranges::equal(rowOf(last->state), rowOf(now), isNear);
            });
        }
        if (rests) {
            return BigInt();
        }
        last.reset(); // Makes room for the next copy.
        last = std::make_shared<const Look>(Look{world.settings(), {now, world.machine().memory, progress}});
        return BigInt(101); // A prime, so that a cycle of a few steps does not pass for rest.
    };
}

} // namespace cellarium::equations
