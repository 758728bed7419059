#pragma once

#include "desert/parameters.hpp"
#include "fields/state.hpp"

namespace cellarium::desert {

/// A plane for each Property.
using Land = fields::Planes<float>;
/// All zero. Throws a BudgetError.
inline Land emptyLand(int width, int height, const MemoryAccount& memory) {
    return {{width, height, 1}, memory, propertyCount};
}

/// Indices into the ledger. Matter is minerals, dissolved matter, organics and life together.
inline constexpr std::size_t waterAccount = 0;
inline constexpr std::size_t matterAccount = 1;

constexpr std::size_t accountOf(Loss loss) {
    return loss < Loss::Burial ? waterAccount : matterAccount;
}

/// A second set of all the planes that a step changes, for it to write to.
struct Cells {
    Cells() = default;
    /// All zero. Throws a BudgetError.
    Cells(const Layout& layout, const MemoryAccount& memory);
    static std::size_t bytesFor(const Layout& layout);
    [[nodiscard]] Layout layout() const { return {fields.width(), fields.height(), !genomes.empty()}; }

    fields::Planes<float> fields;
    fields::Planes<Genome> genomes;
    fields::Planes<std::uint16_t> lakes;
};

/// All that a desert is, apart from its settings. To its fields it adds genomes and lakes. The value of water
/// is that of the pool and the lake together, and edits leave a cell that is outside the world as it is. The
/// spare values after each row stay zero, so that sums may take in whole vectors.
class State final : public fields::State {
public:
    /// All zero, but for the land if it is given. Throws a BudgetError.
    State(const Parameters& parameters, const MemoryAccount& memory, Land land = {});
    /// Step 0 on this land.
    State(Land land, const Parameters& parameters, const Machine& machine, const Progress& progress);
    /// A copy.
    State(const State& other, const MemoryAccount& memory, const Progress& progress);

    enum class OldFields { KeepWhereTheyFit, Drop };
    /// This state on other land, of any size. Cells that keep no fields start as at step 0, and the ledger
    /// books the difference.
    [[nodiscard]] State movedTo(Land land, OldFields old, const Parameters& parameters,
                                const Machine& machine, const Progress& progress) const;
    [[nodiscard]] Layout layout() const { return {fields.width(), fields.height(), !genomes.empty()}; }
    /// Gains or loses genomes. New ones are the founder's.
    void changeLayout(const Parameters& parameters, const Machine& machine);

    [[nodiscard]] const Land& land() const { return fixed(); }
    [[nodiscard]] Land& editLand(const Progress& progress = Progress()) { return editFixed(progress); }
    [[nodiscard]] bool isOutside(int x, int y) const {
        return land().row(y, Property::Ground)[x] == outsideGround;
    }
    [[nodiscard]] double waterAt(int x, int y) const {
        return double{fields.row(y, Field::Water)[x]} + lakes.row(y)[x] / double{layersPerUnit};
    }
    void set(Field field, int x, int y, double value) {
        set(static_cast<std::size_t>(field), {x, y, 0}, value);
    }

    /// What the cells hold of the land's account, counted afresh.
    [[nodiscard]] std::int64_t landHeld(const Machine& machine) const;

    // These two take the results of steps.
    void swapCells(Cells& cells);
    void book(const Flows& flows);

    [[nodiscard]] double value(std::size_t field, const Triple& cell) const override;
    void set(std::size_t field, const Triple& cell, double value) override;
    void readRun(std::size_t field, Triple first, std::span<float> values) const override;
    void writeRun(std::size_t field, Triple first, std::span<const float> values) override;
    [[nodiscard]] std::vector<std::int64_t> holdings(const Machine& machine) const override;
    void clear(const Machine& machine, const Progress& progress) override;
    [[nodiscard]] std::uint64_t checksum(const Workers& workers) const override;
    [[nodiscard]] std::size_t memoryUsed() const override {
        return Cells::bytesFor(layout()) + land().bytes();
    }

    fields::Planes<Genome> genomes;      ///< Empty unless life evolves.
    fields::Planes<std::uint16_t> lakes; ///< In layers.
    /// Of the elevation and the silt together, in grains. Each cell counts with its whole ones.
    fields::Account landAccount;
    /// By Loss: the parts of the accounts' `out` that the steps took.
    std::array<std::int64_t, lossCount> lost{};
    /// By account: the parts that a saved world of format 1 or 2 brought, which knew only the totals. The
    /// rest is edits.
    std::array<std::int64_t, 2> lostToUnknown{};

private:
    [[nodiscard]] bool hasLakeIn(std::size_t field, Triple first, std::size_t count) const;
    /// Books an edit, if the field is part of the land's account.
    void bookLand(std::size_t field, std::span<const float> before, std::span<const float> after);
    /// Books nothing.
    void emptyOutside(const Progress& progress);

    bool hasOutside_; ///< As in Parameters.
};

} // namespace cellarium::desert
