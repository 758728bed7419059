#pragma once

#include "runner/clock.hpp"
#include "runner/event.hpp"

namespace cellarium::runner {

/// Snapshots to replay from. They thin out with age, so the recent past is quick to reach.
class Checkpoints {
public:
    enum class Kind {
        Spare,    ///< Only saves time.
        Essential ///< Cannot be computed again; stays as long as its event.
    };

    /// `budget` is the most that they may ever take, in bytes.
    explicit Checkpoints(std::size_t budget) : budget_(budget) {}
    void setBudget(std::size_t budget) { budget_ = budget; }

    /// Books the time that stepping or an edit took: what a replay would take again.
    void addWork(Seconds work) { work_ += work; }
    /// Copies a world, whose last edit was `event`, if enough work has been done to be worth it.
    void consider(const EventPointer& event, const World& world);
    /// Copies it in any case, unless it is larger than the budget.
    void copy(const EventPointer& event, const World& world, Kind kind);
    void keep(const EventPointer& event, std::unique_ptr<World> world, Kind kind);

    /// The latest with this last edit, up to `step`. May be null.
    [[nodiscard]] const World* find(const EventPointer& event, const BigInt& step) const;

    /// Forgets those of events that are gone, and spares until the rest and `otherBytes` fit the allowance.
    void trim(std::size_t otherBytes);
    /// The part of the budget that worlds of the present size have a use for.
    [[nodiscard]] std::size_t allowance() const;
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::size_t essentialBytes() const;

private:
    struct Checkpoint {
        std::weak_ptr<Event> event;
        std::unique_ptr<World> world;
        std::size_t bytes;
        Kind kind;
        Seconds work; ///< All work done before it was taken.
    };

    /// False when there is none.
    bool dropLeastUsefulSpare();

    std::size_t budget_;
    std::vector<Checkpoint> kept_; ///< Oldest first.
    Seconds work_{};
    Seconds nextDue_{};
};

} // namespace cellarium::runner
