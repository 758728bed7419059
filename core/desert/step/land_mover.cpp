#include "desert/step/land_mover.hpp"

#include "desert/step/land_kernels.hpp"

namespace cellarium::desert {

void moveLand(State& state, Cells& spare, const Parameters& parameters, const Machine& machine,
              std::vector<Pages>& scratch) {
    const auto& kernels = simd::kernelsFor<LandKernels>(machine.isa);
    const Grid& grid = parameters.grid;
    Land& land = state.editLand();
    const LandMove move{.land = land.row(0),
                        .fields = state.fields.row(0),
                        .genomes = parameters.evolves ? state.genomes.row(0) : nullptr,
                        .lakes = state.lakes.row(0),
                        .moved = spare.fields.row(0),
                        .stride = land.stride(),
                        .width = grid.width,
                        .height = grid.height,
                        .boundary = grid.boundary,
                        .seamDrop = parameters.seamDrop(),
                        .rates = parameters.rates};
    while (std::ssize(scratch) < machine.workers.count()) {
        scratch.emplace_back(kernels.scratchBytes);
    }
    const int across = (grid.width + landBlockWidth - 1) / landBlockWidth;
    const int down = (grid.height + landBlockHeight - 1) / landBlockHeight;
    std::vector<LandFlows> flows(static_cast<std::size_t>(across) * down);
    machine.workers.forEach(flows.size(), [&](std::size_t block, int worker) {
        const auto [row, column] = std::div(static_cast<int>(block), across);
        flows[block] = kernels.moveBlock(move, column * landBlockWidth, row * landBlockHeight,
                                         scratch[worker].as<void>());
    });
    forEachBand(machine.workers, grid.height, [&](int top, int bottom, int) {
        for (int y = top; y < bottom; ++y) {
            int plane = 0;
            for (const Property property : {Property::Elevation, Property::Deposit, Property::Silt}) {
                std::copy_n(spare.fields.row(y, 0, plane++), grid.width, land.row(y, property));
            }
        }
    });
    for (const LandFlows& crossed : flows) {
        state.landAccount.in += crossed.in;
        state.landAccount.out += crossed.out;
    }
}

} // namespace cellarium::desert
