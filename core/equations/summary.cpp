#include "equations/summary.hpp"

#include "equations/step/row_kernels.hpp"
#include "fields/field_world.hpp"

#include <cmath>

namespace cellarium::equations {

std::vector<Summary> summariesOf(const fields::State& state, const Machine& machine) {
    const RowKernels& kernels = simd::kernelsFor<RowKernels>(machine.isa);
    const fields::Triple size = state.size();
    const std::size_t fieldCount = state.table().entries().size();
    const int rows = size[1] * size[2];
    const int bandRows = std::max((1 << 16) / size[0], 1); // Enough cells to be worth a task.
    const RowSummary nothing{0, INFINITY, -INFINITY};
    const auto join = [](RowSummary& whole, const RowSummary& part) {
        whole = {whole.sum + part.sum, std::min(whole.least, part.least),
                 std::max(whole.greatest, part.greatest)};
    };

    const std::size_t bands = (rows + bandRows - 1) / bandRows;
    std::vector<RowSummary> parts(bands * fieldCount);
    const auto summariseBand = [&](std::size_t band, int) {
        const int top = static_cast<int>(band) * bandRows;
        for (std::size_t field = 0; field < fieldCount; ++field) {
            RowSummary part = nothing;
            for (int row = top; row < std::min(top + bandRows, rows); ++row) {
                join(part, kernels.summarise(state.row(field, row % size[1], row / size[1]), size[0]));
            }
            parts[band * fieldCount + field] = part;
        }
    };
    bands == 1 ? summariseBand(0, 0) : machine.workers.forEach(bands, summariseBand);

    std::vector<Summary> summaries;
    for (std::size_t field = 0; field < fieldCount; ++field) {
        RowSummary whole = nothing;
        for (std::size_t band = 0; band < bands; ++band) {
            join(whole, parts[band * fieldCount + field]);
        }
        // Adding 0 turns -0 into 0, since the two tie, and which is found first goes by the vectors' width.
        summaries.push_back({whole.sum / rows / size[0], whole.least + 0.0, whole.greatest + 0.0});
    }
    return summaries;
}

/// Rounding can flip a cell's last bits for ever, so equality would be too much to ask. A millionth is about
/// ten times that noise. A field's size is the largest that it has had in any look, so that one which only
/// fades away comes to rest too.
Watch watchForRest() {
    struct Look {
        Settings settings; ///< They keep the state's table alive.
        fields::State state;
    };
    return [last = std::shared_ptr<const Look>(), sizes = std::vector<double>()](const World& world,
                                                                                 Progress& progress) mutable {
        const fields::State& now = dynamic_cast<const fields::FieldWorld&>(world).state();
        bool rests = last && last->settings == world.settings();
        const std::vector<Summary> summaries = summariesOf(now, world.machine());
        sizes.resize(summaries.size());
        for (const std::size_t field : now.table().stored(true)) {
            sizes[field] = std::max({sizes[field], -summaries[field].least, summaries[field].greatest});
            const auto isNear = [most = 1e-6 * sizes[field]](float a, float b) {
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
