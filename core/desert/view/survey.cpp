#include "desert/view/survey.hpp"

#include "desert/table.hpp"

#include <mutex>
#include <numeric>

namespace cellarium::desert {

Survey survey(const State& state, const Machine& machine, const Progress& progress) {
    const auto& kernels = simd::kernelsFor<ViewKernels>(machine.isa);
    Survey totals;
    std::mutex adding;
    forEachBand(machine.workers, state.fields.height(), [&](int top, int bottom, int) {
        progress.throwIfCancelled();
        Survey band;
        for (int y = top; y < bottom; ++y) {
            kernels.sum(runAt(state, 0, y, state.fields.width()), band);
            band.quanta[static_cast<int>(Field::Water)] +=
                quantaPerLayer *
                std::accumulate(state.lakes.row(y), state.lakes.row(y) + state.lakes.width(), 0);
        }
        const std::scoped_lock lock(adding);
        for (int field = 0; field < fieldCount; ++field) {
            totals.quanta[field] += band.quanta[field];
        }
        totals.outsideCells += band.outsideCells;
        totals.livingCells += band.livingCells;
        totals.suitableCells += band.suitableCells;
    });
    return totals;
}

double cellsInWorld(const Grid& grid, const Survey& totals) {
    return static_cast<double>(grid.cells()) - static_cast<double>(totals.outsideCells);
}

std::vector<std::int64_t> holdingsOf(const Survey& totals) {
    std::vector<std::int64_t> held(fieldTable().accounts().size());
    for (std::size_t field = 0; field < fieldCount; ++field) {
        if (const auto account = fieldTable().accountOf(field)) {
            held[*account] += totals.quanta[field];
        }
    }
    return held;
}

CellRun runAt(const State& state, int x, int y, int count) {
    CellRun run{count};
    for (int plane = 0; plane < fieldCount; ++plane) {
        run.fields[plane] = state.fields.row(y, Field{plane}) + x;
    }
    for (int plane = 0; plane < propertyCount; ++plane) {
        run.land[plane] = state.land().row(y, Property{plane}) + x;
    }
    return run;
}

} // namespace cellarium::desert
