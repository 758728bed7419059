#include "fields/state.hpp"

#include "base/assert.hpp"
#include "base/hash.hpp"
#include "fields/row_kernels.hpp"

#include <cmath>
#include <cstring>

namespace cellarium::fields {
namespace {

/// What both its range and its plane allow.
ValueRange settableRange(const FieldEntry& entry) {
    const ValueRange range = entry.range.value_or(entry.held);
    return {std::max(range.low, entry.held.low), std::min(range.high, entry.held.high)};
}

const RowKernels& bestRowKernels() {
    return simd::kernelsFor<RowKernels>(simd::bestIsa());
}

} // namespace

State::State(const FieldTable& table, Triple size, const MemoryAccount& memory, Planes<float> fixed)
    : fields(size, memory, table.planeCount(true)),
      ledger(table.accounts().size()),
      table_(&table),
      size_(size),
      fixed_(std::make_shared<Planes<float>>(
          fixed.empty() ? Planes<float>(size, memory, table.planeCount(false)) : std::move(fixed))) {
    CELLARIUM_ASSERT(fixed_->bytes() == Planes<float>::bytesFor(size, table.planeCount(false)));
}

State::State(const State& other, const MemoryAccount& memory, const Progress& progress)
    : fields(other.fields.copy(memory, progress)),
      ledger(other.ledger),
      step(other.step),
      table_(other.table_),
      size_(other.size_),
      fixed_(memory == other.fixed_->memory()
                 ? other.fixed_
                 : std::make_shared<Planes<float>>(other.fixed_->copy(memory, progress))) {}

double State::memoryNeeded(const FieldTable& table, Triple size) {
    return static_cast<double>(2 * Planes<float>::bytesFor(size, table.planeCount(true)) +
                               Planes<float>::bytesFor(size, table.planeCount(false)));
}

Planes<float>& State::editFixed(const Progress& progress) {
    if (fixed_.use_count() > 1) {
        fixed_ = std::make_shared<Planes<float>>(fixed_->copy(fixed_->memory(), progress));
    }
    return *fixed_;
}

double State::value(std::size_t field, const Triple& cell) const {
    return row(field, cell[1], cell[2])[cell[0]];
}

void State::set(std::size_t field, const Triple& cell, double value) {
    const auto [low, high] = settableRange(table()[field]);
    float& stored = editRow(field, cell[1], cell[2])[cell[0]];
    if (table()[field].inQuanta) {
        const std::int64_t quanta = std::llrint(
            std::clamp(value * quantaPerUnit, low * quantaPerUnit, std::floor(high * quantaPerUnit)));
        book(field, quanta - static_cast<std::int64_t>(stored * quantaPerUnit));
        stored = static_cast<float>(quanta) / quantaPerUnit;
    } else {
        stored = static_cast<float>(std::clamp(value, low, high));
    }
}

void State::readRun(std::size_t field, Triple first, std::span<float> values) const {
    std::copy_n(row(field, first[1], first[2]) + first[0], values.size(), values.data());
}

void State::writeRun(std::size_t field, Triple first, std::span<const float> values) {
    float* cell = editRow(field, first[1], first[2]) + first[0];
    if (!table()[field].inQuanta) {
        std::ranges::copy(values, cell);
        return;
    }
    // This rounds and books as set() does.
    const auto limit = static_cast<float>(std::floor(settableRange(table()[field]).high * quantaPerUnit));
    const auto [added, removed] =
        bestRowKernels().writeQuanta(values.data(), values.size(), quantaPerUnit, limit, cell);
    book(field, added);
    book(field, -removed);
}

void State::startRow(int y, int z) {
    for (std::size_t field = 0; field < table().entries().size(); ++field) {
        if (table()[field].start != 0) {
            std::fill_n(editRow(field, y, z), size_[0], table()[field].start);
        }
    }
}

std::vector<std::int64_t> State::holdings(const Machine& /*machine*/) const {
    std::vector<std::int64_t> quanta(ledger.size());
    for (std::size_t field = 0; field < table().entries().size(); ++field) {
        if (const auto account = table().accountOf(field)) {
            Region{{}, size_}.forEachCell([&](const Triple& cell) {
                quanta[*account] += std::llrint(value(field, cell) * quantaPerUnit);
            });
        }
    }
    return quanta;
}

void State::openLedger(const Machine& machine) {
    std::ranges::transform(holdings(machine), ledger.begin(),
                           [](std::int64_t held) { return Account{held}; });
}

void State::succeed(const State& old, const Machine& machine) {
    step = old.step;
    ledger = old.ledger;
    bookDifference(old.holdings(machine), machine);
}

void State::clear(const Machine& machine, const Progress& progress) {
    Planes<float> cleared(size_, machine.memory, fields.count()); // A copy, so that a Cancel changes nothing.
    Region{{}, size_}.forEachRow([&](int y, int z) {
        progress.throwIfCancelled();
        for (const std::size_t field : table().stored(true)) {
            if (table()[field].survivesClearing) {
                std::copy_n(row(field, y, z), size_[0], cleared.row(y, z, table().planeOf(field)));
            }
        }
    });
    const std::vector<std::int64_t> before = holdings(machine);
    fields = std::move(cleared);
    bookDifference(before, machine);
}

/// A sum of one hash for each place, so threads may add in any order. A hash has room for two floats, so the
/// nth plane that changes goes with the nth fixed one. Planes that a later format brought come last, and
/// count only in rows where they are not all zero, so that a world without them keeps its checksum.
std::uint64_t State::checksum(const Workers& workers) const {
    const auto countFirst = [&](bool changes) {
        return static_cast<int>(std::ranges::count(
            table().stored(changes), 1U, [&](std::size_t field) { return table()[field].savedSince; }));
    };
    const int pairs = std::max(countFirst(true), countFirst(false));
    const std::vector<float> zeros(size_[0]);
    std::atomic<std::uint64_t> total = 0;
    forEachBand(workers, size_[1] * size_[2], [&](int top, int bottom, int) {
        std::uint64_t sum = 0;
        for (int line = top; line < bottom; ++line) {
            for (int plane = 0; plane < std::max(fields.count(), fixed_->count()); ++plane) {
                const auto rowOf = [&](const Planes<float>& planes) {
                    return plane < planes.count() ? planes.row(line % size_[1], line / size_[1], plane)
                                                  : zeros.data();
                };
                const auto isZero = [&](const Planes<float>& planes) {
                    return std::memcmp(rowOf(planes), zeros.data(), sizeof(float) * zeros.size()) == 0;
                };
                if (plane < pairs || !isZero(fields) || !isZero(*fixed_)) {
                    const std::int64_t place =
                        plane < pairs ? std::int64_t{line} * pairs + plane : std::int64_t{plane} << 40 | line;
                    sum +=
                        bestRowKernels().hashPairs(rowOf(fields), rowOf(*fixed_), size_[0], scramble(place));
                }
            }
        }
        total += sum;
    });
    return total;
}

void State::saveLedger(StateWriter& writer) const {
    for (const Account& account : ledger) {
        writer.integers<std::int64_t>(std::array{account.initial, account.in, account.out});
    }
}

void State::loadLedger(StateReader& reader) {
    // Below these, the ledger's sums cannot overflow.
    const auto entry = [&](int bits) { return reader.integer<std::int64_t>("the ledger", 0, 1LL << bits); };
    std::ranges::generate(ledger, [&] { return Account{entry(60), entry(62), entry(62)}; });
}

void State::saveRow(StateWriter& writer, int y, int z) const {
    for (std::size_t field = 0; field < table().entries().size(); ++field) {
        if (!table()[field].read) {
            writer.floats(std::span(row(field, y, z), size_[0]));
        }
    }
}

void State::loadRow(StateReader& reader, int y, int z) {
    for (std::size_t field = 0; field < table().entries().size(); ++field) {
        if (const FieldEntry& entry = table()[field];
            !entry.read && entry.savedSince <= reader.format.version) {
            const std::span values(editRow(field, y, z), size_[0]);
            reader.floats(entry.name, static_cast<float>(entry.held.low), static_cast<float>(entry.held.high),
                          values);
            const auto isCategory = [&](float value) {
                return value >= 0 && value < static_cast<float>(entry.categories.size()) &&
                       value == std::floor(value);
            };
            StateReader::requireInRange(entry.categories.empty() || std::ranges::all_of(values, isCategory),
                                        entry.name);
        }
    }
}

void State::book(std::size_t field, std::int64_t change) {
    if (const auto account = table().accountOf(field)) {
        ledger[*account].book(change);
    }
}

void State::bookDifference(const std::vector<std::int64_t>& before, const Machine& machine) {
    const std::vector<std::int64_t> after = holdings(machine);
    for (std::size_t account = 0; account < ledger.size(); ++account) {
        ledger[account].book(after[account] - before[account]);
    }
}

} // namespace cellarium::fields
