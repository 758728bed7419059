#include "heat/body.hpp"

#include "base/hash.hpp"
#include "heat/table.hpp"

#include <numeric>

namespace cellarium::heat {
namespace {

std::int32_t quantaOf(float temperature, PackedCell cell) {
    return static_cast<std::int32_t>(temperature * capacityOf(cell) / quantum);
}

/// What a kernel finds in each plane.
template <class Found>
std::vector<Found> scanPlanes(const Scan& scan, void (*kernel)(const Scan&, int, int, int, Found&),
                              const Workers& workers, const Progress& progress) {
    std::vector<Found> planes(scan.size[2]);
    const auto scanPlane = [&](std::size_t z, int) {
        progress.throwIfCancelled();
        kernel(scan, static_cast<int>(z), 0, scan.size[1], planes[z]);
    };
    constexpr std::int64_t cellsWorthThreads = 1 << 16;
    const bool isSmall = std::int64_t{scan.size[0]} * scan.size[1] * scan.size[2] < cellsWorthThreads;
    (isSmall ? Workers(1) : workers).forEach(planes.size(), scanPlane);
    return planes;
}

/// To the nearest, and ties to even, as std::nearbyint would but without a call for each cell.
double roundedToWhole(double number) {
    return (number + 0x1.8p52) - 0x1.8p52;
}

} // namespace

Body::Body(Triple size, Boundaries boundaries, const MemoryAccount& memory)
    : State(fieldTable(), size, memory),
      boundaries_(boundaries),
      structureBooking_(memory),
      structure_(size) {}

Body::Body(const Body& other, const MemoryAccount& memory, const Progress& progress)
    : State(other, memory, progress),
      boundaries_(other.boundaries_),
      structureBooking_(memory, static_cast<double>(other.structure_.memoryUsed()), "This heat world"),
      structure_(other.structure_) {}

std::optional<Triple> Body::neighbour(Triple cell, int axis, int direction) const {
    cell[axis] += direction;
    if (cell[axis] >= 0 && cell[axis] < size()[axis]) {
        return cell;
    }
    cell[axis] -= direction * size()[axis];
    return boundaries_.kinds[axis] == Boundary::Wrap ? std::optional(cell) : std::nullopt;
}

float Body::faceConductance(Triple cell, int axis, int direction) const {
    const auto other = neighbour(cell, axis, direction);
    if (!other && boundaries_.kinds[axis] == Boundary::Insulated) {
        return 0;
    }
    return conductance(properties(cell).material, properties(other.value_or(cell)).material);
}

Scan Body::scan() const {
    static constexpr auto conductivities = [] {
        std::array<float, materials.size()> all{};
        std::ranges::transform(materials, all.begin(), &MaterialSpec::conductivity);
        return all;
    }();
    static_assert(conductivities.size() == materialCount);
    const auto& kinds = boundaries_.kinds;
    Scan described{.temperatures = fields.row(0, 0),
                   .rowStride = fields.stride(),
                   .size = {size()[0], size()[1], size()[2]},
                   .boundaries = {kinds[0], kinds[1], kinds[2]},
                   .outsideTemperature = boundaries_.outsideTemperature,
                   .conductivities = conductivities.data()};
    structure_.describeIn(described);
    return described;
}

std::int64_t Body::editRow(int y, int z, int first, int end, FunctionRef<void(int, Cell&)> change) {
    const auto stored = structure_.row(y, z);
    std::vector<PackedCell> cells(stored.begin(), stored.end());
    float* temperatures = fields.row(y, z);
    std::int64_t added = 0;
    for (int x = first; x < end; ++x) {
        Cell cell{unpacked(cells[x]), temperatures[x]};
        change(x, cell);
        const double capacity = specOf(cell.properties.material).capacity;
        const double quanta =
            roundedToWhole(std::clamp<double>(cell.temperature, 0, maximumTemperature) * capacity / quantum);
        added += static_cast<std::int64_t>(quanta) - quantaOf(temperatures[x], cells[x]);
        temperatures[x] = static_cast<float>(quanta * quantum / capacity);
        cell.properties.source = quantised(std::clamp(cell.properties.source, -maximumSource, maximumSource));
        cells[x] = packed(cell.properties);
    }
    structure_.setRow(y, z, cells);
    structureBooking_.record(structure_.memoryUsed());
    return added;
}

/// This rounds as editRow() does, and keeps air blown, in a loop that is vectorised.
std::int64_t Body::setTemperatures(Triple first, std::span<const float> values) {
    constexpr float rounder = 1 << 23; // A float of this size has no fraction.
    const PackedCell* cells = structure_.row(first[1], first[2]).data() + first[0];
    float* temperatures = fields.row(first[1], first[2]) + first[0];
    const PackedCell blown = boundaries_.blownAir ? static_cast<PackedCell>(Material::Air) : -1;
    const float outside = boundaries_.outsideTemperature;
    std::int64_t added = 0;
    for (std::size_t x = 0; x < values.size(); ++x) {
        const float isBlown = static_cast<float>(int{(cells[x] & materialBits) == blown});
        const float wanted = isBlown * outside + (1 - isBlown) * values[x];
        const float quantaPerDegree = capacityOf(cells[x]) / quantum;
        const float quanta = wanted * quantaPerDegree + rounder - rounder;
        added += static_cast<std::int32_t>(quanta - temperatures[x] * quantaPerDegree);
        temperatures[x] = quanta / quantaPerDegree;
    }
    return added;
}

void Body::requireRoom() const {
    if (const MemoryAccount& memory = structureBooking_.account(); !memory.makeRoom(0)) {
        throw memory.refusal("This heat world", static_cast<double>(memoryUsed()), 0);
    }
}

void Body::tidy() {
    structure_.dropUnusedRows();
    structureBooking_.record(structure_.memoryUsed());
}

std::int64_t Body::cool(const Progress& progress) {
    Temperatures cooled(size(), structureBooking_.account());
    std::int64_t added = 0;
    for (int z = 0; z < size()[2]; ++z) {
        progress.throwIfCancelled();
        for (int y = 0; y < size()[1]; ++y) {
            const float* before = fields.row(y, z);
            float* after = cooled.row(y, z);
            for (const PackedCell cell : structure_.row(y, z)) {
                const bool isFixed = (cell & fixedBit) != 0;
                added -= isFixed ? 0 : quantaOf(*before, cell);
                *after++ = isFixed ? *before : 0;
                ++before;
            }
        }
    }
    fields = std::move(cooled);
    return added;
}

Totals Body::totals(const Machine& machine, const Progress& progress) const {
    Totals all;
    for (const Totals& plane :
         scanPlanes(scan(), simd::kernelsFor<ScanKernels>(machine.isa).totals, machine.workers, progress)) {
        all = all + plane;
    }
    return all;
}

Power Body::power(const Machine& machine) const {
    Power all;
    for (const Power& plane :
         scanPlanes(scan(), simd::kernelsFor<ScanKernels>(machine.isa).power, machine.workers, Progress())) {
        all = {all.in + plane.in, all.out + plane.out};
    }
    return all;
}

std::uint64_t Body::checksum(const Workers& workers) const {
    const auto hashRow = simd::kernelsFor<ScanKernels>(simd::bestIsa()).hashRow;
    std::vector<std::uint64_t> planes(size()[2]);
    workers.forEach(planes.size(), [&](std::size_t index, int) {
        const auto z = static_cast<int>(index);
        std::uint64_t plane = 0;
        for (int y = 0; y < size()[1]; ++y) {
            plane = scramble(plane ^ (structure_.hashOfRow(y, z) + hashRow(fields.row(y, z), size()[0])));
        }
        planes[z] = plane;
    });
    return std::accumulate(planes.begin(), planes.end(), std::uint64_t{0},
                           [](std::uint64_t sum, std::uint64_t plane) { return scramble(sum ^ plane); });
}

} // namespace cellarium::heat
