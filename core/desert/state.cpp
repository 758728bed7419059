#include "desert/state.hpp"

#include "base/hash.hpp"
#include "desert/grid.hpp"
#include "desert/view/survey.hpp"

#include <atomic>
#include <bit>
#include <cmath>

namespace cellarium::desert {
namespace {

/// The model's Q: the sum has no bits below a quantum.
float quantised(float amount) {
    return (amount + 12) - 12;
}

void startRow(Fields& fields, const Land& land, int y) {
    const int width = fields.width();
    std::transform(land.row(y, Property::Retention), land.row(y, Property::Retention) + width,
                   fields.row(y, Field::Water), [](float retention) { return quantised(0.3F * retention); });
    std::transform(land.row(y, Property::Catalysis), land.row(y, Property::Catalysis) + width,
                   fields.row(y, Field::Organics),
                   [](float catalysis) { return quantised(0.25F + 0.5F * catalysis); });
    std::fill_n(fields.row(y, Field::Minerals), width, 1.0F);
    std::fill_n(fields.row(y, Field::Dissolved), width, 0.25F);
    std::fill_n(fields.row(y, Field::Heat), width, 0.5F);
}

void bookDifference(Ledger& ledger, const Totals& before, const Totals& after) {
    ledger.water.book(after.water() - before.water());
    ledger.matter.book(after.matter() - before.matter());
}

} // namespace

State::State(Land land, const Machine& machine, const Progress& progress)
    : fields(land.width(), land.height(), machine.memory), land_(std::make_shared<Land>(std::move(land))) {
    forEachBand(machine.workers, fields.height(), [&](int top, int bottom, int) {
        progress.throwIfCancelled();
        for (int y = top; y < bottom; ++y) {
            startRow(fields, *land_, y);
        }
    });
    const Totals totals = survey(*this, machine);
    ledger.water.initial = totals.water();
    ledger.matter.initial = totals.matter();
}

State::State(Land land, Fields cells, const Ledger& books, std::int64_t stepsTaken)
    : fields(std::move(cells)),
      ledger(books),
      step(stepsTaken),
      land_(std::make_shared<Land>(std::move(land))) {}

State State::copy(const MemoryAccount& memory, const Progress& progress) const {
    State twin;
    twin.fields = fields.copy(memory, progress);
    twin.ledger = ledger;
    twin.step = step;
    twin.land_ = memory == land_->memory() ? land_ : std::make_shared<Land>(land_->copy(memory, progress));
    return twin;
}

State State::movedTo(Land land, OldFields old, const Machine& machine, const Progress& progress) const {
    State moved(std::move(land), machine, progress);
    const int width = std::min(fields.width(), moved.fields.width());
    const int keptRows = old == OldFields::Drop ? 0 : std::min(fields.height(), moved.fields.height());
    for (int y = 0; y < keptRows; ++y) {
        progress.throwIfCancelled();
        for (int field = 0; field < planeCount; ++field) {
            std::copy_n(fields.row(y, Field{field}), width, moved.fields.row(y, Field{field}));
        }
    }
    moved.step = step;
    moved.ledger = ledger;
    bookDifference(moved.ledger, survey(*this, machine), survey(moved, machine));
    return moved;
}

Land& State::editLand(const Progress& progress) {
    if (land_.use_count() > 1) {
        land_ = std::make_shared<Land>(land_->copy(land_->memory(), progress));
    }
    return *land_;
}

void State::set(Field field, int x, int y, double value) {
    const double limit = std::floor((field == Field::Heat ? heatLimit : poolLimit) * quantaPerUnit);
    const std::int64_t quanta = std::llrint(std::clamp(value * quantaPerUnit, 0.0, limit));
    float& cell = fields.row(y, field)[x];
    ledger.book(field, quanta - static_cast<std::int64_t>(cell * quantaPerUnit));
    cell = static_cast<float>(quanta) / quantaPerUnit;
}

void State::clear(const Machine& machine, const Progress& progress) {
    Fields cleared(fields.width(), fields.height(), machine.memory);
    for (int y = 0; y < fields.height(); ++y) {
        progress.throwIfCancelled();
        for (const Field kept : {Field::Minerals, Field::Heat}) {
            std::copy_n(fields.row(y, kept), fields.width(), cleared.row(y, kept));
        }
    }
    const Totals before = survey(*this, machine);
    fields = std::move(cleared);
    bookDifference(ledger, before, survey(*this, machine));
}

std::uint64_t State::checksum(const Workers& workers) const {
    std::atomic<std::uint64_t> total = 0;
    forEachBand(workers, fields.height(), [&](int top, int bottom, int) {
        std::uint64_t sum = 0;
        for (int y = top; y < bottom; ++y) {
            for (int plane = 0; plane < planeCount; ++plane) {
                const float* changing = fields.row(y, Field{plane});
                const float* fixed = land_->row(y, Property{plane});
                const std::uint64_t rowKey = scramble(y * planeCount + plane);
                for (int x = 0; x < fields.width(); ++x) {
                    const std::uint64_t high = std::bit_cast<std::uint32_t>(changing[x]);
                    sum += scramble(scramble(rowKey + x) ^
                                    (high << 32 | std::bit_cast<std::uint32_t>(fixed[x])));
                }
            }
        }
        total += sum;
    });
    return total;
}

} // namespace cellarium::desert
