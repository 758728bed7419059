#pragma once

#include "desert/ledger.hpp"
#include "desert/planes.hpp"
#include "world/machine.hpp"

#include <memory>

namespace cellarium::desert {

/// All that a desert is, apart from its settings.
class State {
public:
    /// Step 0 on this land.
    State(Land land, const Machine& machine);
    State(Land land, Fields cells, const Ledger& books, std::int64_t stepsTaken);

    /// Shares the land until one of the two edits it.
    [[nodiscard]] State copy() const;
    enum class OldFields { KeepWhereTheyFit, Drop };
    /// This state on other land, of any size. Cells that keep no fields start as at step 0, and the ledger
    /// books the difference.
    [[nodiscard]] State movedTo(Land land, OldFields old, const Machine& machine) const;

    [[nodiscard]] const Land& land() const { return *land_; }
    [[nodiscard]] Land& editLand();

    /// Sets a cell to the nearest whole number of quanta within the field's limits, and books the change.
    void set(Field field, int x, int y, double value);
    /// Removes water, dissolved matter, organics and life, and books them.
    void clear(const Machine& machine);

    [[nodiscard]] std::uint64_t checksum(const Workers& workers) const;

    Fields fields;
    Ledger ledger;
    std::int64_t step = 0;

private:
    State() = default;

    std::shared_ptr<Land> land_;
};

} // namespace cellarium::desert
