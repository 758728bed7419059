#include "desert/state.hpp"

#include "base/hash.hpp"
#include "desert/noise.hpp"
#include "desert/step/land_kernels.hpp"
#include "desert/table.hpp"
#include "desert/view/survey.hpp"
#include "world/field_access.hpp"

#include <cmath>
#include <numeric>

namespace cellarium::desert {
namespace {

static_assert(quantaPerUnit == fields::quantaPerUnit);

constexpr auto waterField = static_cast<std::size_t>(Field::Water);

/// The model's Q: the sum has no bits below a quantum.
float quantised(float amount) {
    return (amount + 12) - 12;
}

/// The fields whose start depends on the soil.
void startFromSoil(fields::Planes<float>& fields, const Land& land, int y) {
    const int width = fields.width();
    std::transform(land.row(y, Property::Retention), land.row(y, Property::Retention) + width,
                   fields.row(y, Field::Water), [](float retention) { return quantised(0.3F * retention); });
    std::transform(land.row(y, Property::Catalysis), land.row(y, Property::Catalysis) + width,
                   fields.row(y, Field::Organics),
                   [](float catalysis) { return quantised(0.25F + 0.5F * catalysis); });
}

void sowRow(fields::Planes<float>& fields, const Parameters& parameters, int y) {
    constexpr int patch = 4; // Life is sown in squares of this side.
    const std::uint32_t stem = hashStem(parameters.seed, SowingSalt, y / patch);
    for (int x = 0; x < fields.width(); ++x) {
        fields.row(y, Field::Life)[x] = mix(stem + x / patch) < parameters.sowing * 0x1p32 ? 0.25F : 0;
    }
}

void giveFounder(fields::Planes<Genome>& genomes, Genome founder) {
    for (int y = 0; y < genomes.height(); ++y) {
        std::fill_n(genomes.row(y), genomes.width(), founder);
    }
}

} // namespace

Cells::Cells(const Layout& layout, const MemoryAccount& memory)
    : fields(layout.size(), memory, fieldCount),
      genomes(layout.size(), memory, layout.evolves ? 1 : 0),
      lakes(layout.size(), memory) {}

std::size_t Cells::bytesFor(const Layout& layout) {
    return fields::Planes<float>::bytesFor(layout.size(), fieldCount) +
           fields::Planes<Genome>::bytesFor(layout.size(), layout.evolves ? 1 : 0) +
           fields::Planes<std::uint16_t>::bytesFor(layout.size());
}

State::State(const Parameters& parameters, const MemoryAccount& memory, Land land)
    : fields::State(fieldTable(), parameters.layout().size(), memory, std::move(land)),
      genomes(size(), memory, parameters.evolves ? 1 : 0),
      lakes(size(), memory),
      hasOutside_(parameters.hasOutside) {}

State::State(Land land, const Parameters& parameters, const Machine& machine, const Progress& progress)
    : State(parameters, machine.memory, std::move(land)) {
    forEachBand(machine.workers, fields.height(), [&](int top, int bottom, int) {
        progress.throwIfCancelled();
        for (int y = top; y < bottom; ++y) {
            startRow(y, 0);
            startFromSoil(fields, fixed(), y);
            if (parameters.sowing > 0) {
                sowRow(fields, parameters, y);
            }
        }
    });
    giveFounder(genomes, parameters.founder);
    emptyOutside(progress);
    openLedger(machine);
    landAccount.initial = landHeld(machine);
}

State::State(const State& other, const MemoryAccount& memory, const Progress& progress)
    : fields::State(other, memory, progress),
      genomes(other.genomes.copy(memory, progress)),
      lakes(other.lakes.copy(memory, progress)),
      landAccount(other.landAccount),
      lost(other.lost),
      lostToUnknown(other.lostToUnknown),
      hasOutside_(other.hasOutside_) {}

State State::movedTo(Land land, OldFields old, const Parameters& parameters, const Machine& machine,
                     const Progress& progress) const {
    State moved(std::move(land), parameters, machine, progress);
    if (old == OldFields::KeepWhereTheyFit) {
        moved.fields.takeOverlap(fields, progress);
        moved.genomes.takeOverlap(genomes, progress);
        moved.lakes.takeOverlap(lakes, progress);
        moved.emptyOutside(progress);
    }
    moved.succeed(*this, machine);
    moved.landAccount = landAccount;
    moved.landAccount.book(moved.landHeld(machine) - landHeld(machine));
    moved.lost = lost;
    moved.lostToUnknown = lostToUnknown;
    return moved;
}

void State::emptyOutside(const Progress& progress) {
    for (int y = 0; hasOutside_ && y < fields.height(); ++y) {
        progress.throwIfCancelled();
        for (const std::size_t field : table().stored(true)) {
            float* pool = table().accountOf(field) ? editRow(field, y, 0) : nullptr;
            for (int x = 0; pool != nullptr && x < fields.width(); ++x) {
                pool[x] = isOutside(x, y) ? 0 : pool[x];
            }
        }
    }
}

void State::changeLayout(const Parameters& parameters, const Machine& machine) {
    if (parameters.evolves != layout().evolves) {
        genomes = {size(), machine.memory, parameters.evolves ? 1 : 0};
        giveFounder(genomes, parameters.founder);
    }
}

std::int64_t State::landHeld(const Machine& machine) const {
    const auto countGrains = simd::kernelsFor<LandKernels>(machine.isa).countGrains;
    std::atomic<std::int64_t> total = 0;
    forEachBand(machine.workers, land().height(), [&](int top, int bottom, int) {
        std::int64_t sum = 0;
        for (int y = top; y < bottom; ++y) {
            sum += countGrains(land().row(y, Property::Elevation), land().width()) +
                   countGrains(land().row(y, Property::Silt), land().width());
        }
        total += sum;
    });
    return total;
}

void State::bookLand(std::size_t field, std::span<const float> before, std::span<const float> after) {
    if (field != indexOf(Property::Elevation) && field != indexOf(Property::Silt)) {
        return;
    }
    const auto grainsOf = [](float value) { return static_cast<std::int64_t>(grainsPerUnit * value); };
    for (std::size_t x = 0; x < after.size(); ++x) {
        landAccount.book(grainsOf(after[x]) - grainsOf(before[x]));
    }
}

void State::swapCells(Cells& cells) {
    std::swap(fields, cells.fields);
    std::swap(genomes, cells.genomes);
    std::swap(lakes, cells.lakes);
}

void State::book(const Flows& flows) {
    ledger[waterAccount].in += flows.waterIn;
    ledger[matterAccount].in += flows.matterIn;
    for (int loss = 0; loss < lossCount; ++loss) {
        lost[loss] += flows.lost[loss];
        ledger[accountOf(Loss{loss})].out += flows.lost[loss];
    }
}

double State::value(std::size_t field, const Triple& cell) const {
    return field == waterField ? waterAt(cell[0], cell[1]) : fields::State::value(field, cell);
}

void State::set(std::size_t field, const Triple& cell, double value) {
    if (isOutside(cell[0], cell[1])) {
        return;
    }
    if (field == waterField) {
        std::uint16_t& lake = lakes.row(cell[1])[cell[0]];
        const double layers =
            std::clamp(std::rint((value - lakeSurface) * layersPerUnit), 0.0, double{mostLayers});
        ledger[waterAccount].book(std::llrint(layers - lake) * quantaPerLayer);
        lake = static_cast<std::uint16_t>(layers);
        value -= layers / layersPerUnit;
    }
    const float before = row(field, cell[1], 0)[cell[0]];
    fields::State::set(field, cell, value);
    bookLand(field, {&before, 1}, {row(field, cell[1], 0) + cell[0], 1});
}

bool State::hasLakeIn(std::size_t field, Triple first, std::size_t count) const {
    const std::uint16_t* layers = lakes.row(first[1]) + first[0];
    return field == waterField &&
           std::accumulate(layers, layers + count, std::uint16_t{0}, std::bit_or<std::uint16_t>()) != 0;
}

void State::readRun(std::size_t field, Triple first, std::span<float> values) const {
    fields::State::readRun(field, first, values);
    if (hasLakeIn(field, first, values.size())) { // Both parts are exact, so the sum is rounded once.
        std::transform(values.begin(), values.end(), lakes.row(first[1]) + first[0], values.begin(),
                       [](float pool, std::uint16_t layers) {
                           return pool + static_cast<float>(layers) / layersPerUnit;
                       });
    }
}

void State::writeRun(std::size_t field, Triple first, std::span<const float> values) {
    const auto [left, y, z] = first;
    const auto writePlainly = [&](int x, std::span<const float> part) {
        bookLand(field, {editRow(field, first[1], 0) + x, part.size()}, part);
        fields::State::writeRun(field, {x, first[1], 0}, part);
    };
    const std::span ground(land().row(y, Property::Ground) + left, values.size());
    if ((!hasOutside_ || !anyOutside(ground, 0, groundCount - 1)) &&
        !hasLakeIn(field, first, values.size()) &&
        (field != waterField || !anyOutside(values, 0, lakeSurface))) {
        return writePlainly(left, values);
    }
    // Only the cells that are outside, or that have a lake before or after, are set one by one.
    const auto count = static_cast<int>(values.size());
    for (int x = 0, start = 0; x <= count; ++x) {
        if (x < count && !isOutside(left + x, y) &&
            (field != waterField || (lakes.row(y)[left + x] == 0 && values[x] <= lakeSurface))) {
            continue;
        }
        if (x > start) {
            writePlainly(left + start, values.subspan(start, x - start));
        }
        if (x < count) {
            set(field, {left + x, y, z}, values[x]);
        }
        start = x + 1;
    }
}

std::vector<std::int64_t> State::holdings(const Machine& machine) const {
    return holdingsOf(survey(*this, machine));
}

void State::clear(const Machine& machine, const Progress& progress) {
    fields::State::clear(machine, progress);
    for (int y = 0; y < lakes.height(); ++y) {
        ledger[waterAccount].out +=
            std::reduce(lakes.row(y), lakes.row(y) + lakes.width(), 0) * quantaPerLayer;
        std::fill_n(lakes.row(y), lakes.width(), 0);
    }
}

std::uint64_t State::checksum(const Workers& workers) const {
    const auto& kernels = simd::kernelsFor<ViewKernels>(simd::bestIsa());
    std::atomic<std::uint64_t> total = fields::State::checksum(workers);
    forEachBand(workers, fields.height(), [&](int top, int bottom, int) {
        for (int y = top; y < bottom; ++y) {
            if (!genomes.empty()) {
                total += kernels.hashGenomes(genomes.row(y), genomes.width(), scramble(~(2ULL * y)));
            }
            if (hasLakeIn(waterField, {0, y, 0}, lakes.width())) {
                total += kernels.hashLakes(lakes.row(y), lakes.width(), scramble(~(2ULL * y + 1)));
            }
        }
    });
    return total;
}

} // namespace cellarium::desert
