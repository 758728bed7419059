#pragma once

#include "runner/clock.hpp"
#include "runner/event.hpp"

#include <mutex>

namespace cellarium::runner {

/// Snapshots to replay from. They thin out with age, so the recent past is quick to reach.
///
/// The spare ones are a cache of the memory account, which may drop them from any thread. One thread at a
/// time may call the members. A snapshot that cannot be had is gone without, so none of them throws unless it
/// says so.
class Checkpoints {
public:
    enum class Kind {
        Spare,    ///< Only saves time.
        Essential ///< Cannot be computed again; stays as long as its event.
    };

    explicit Checkpoints(const MemoryAccount& memory);

    /// Books the time that stepping or an edit took: what a replay would take again.
    void addWork(Seconds work);
    /// Copies a world, whose last edit was `event`, if enough work has been done to be worth it.
    void consider(const EventPointer& event, const World& world, const Progress& progress);
    /// Copies it in any case. False if there is no room, or if it was cancelled.
    bool copy(const EventPointer& event, const World& world, Kind kind, const Progress& progress);
    /// Takes over a world that is no longer the present one.
    void keepSpare(const EventPointer& event, std::unique_ptr<World> world);

    /// The latest with this last edit, up to `step`. May be null.
    [[nodiscard]] std::shared_ptr<const World> find(const EventPointer& event, const BigInt& step) const;

    /// Forgets those of events that are gone, and spares until the rest and `otherBytes` fit the allowance.
    void trim(std::size_t otherBytes);
    void clear();
    /// The part of the budget that worlds of the present size have a use for: at most half.
    [[nodiscard]] std::size_t allowance() const;
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::size_t essentialBytes() const;

private:
    struct Checkpoint {
        std::weak_ptr<Event> event;
        std::shared_ptr<const World> world;
        BigInt step;
        std::size_t bytes;
        Kind kind;
        Seconds work; ///< All work done before it was taken.
    };
    using Lock = std::scoped_lock<std::recursive_mutex>;

    /// Throws std::bad_alloc.
    void keep(const EventPointer& event, std::unique_ptr<World> world, Kind kind);
    bool makeRoomAmongSpares(std::size_t bytes);
    /// False when there is none.
    bool dropLeastUsefulSpare();

    MemoryAccount memory_;
    Seconds nextDue_{};
    /// Guards the two below. It is never held while memory is booked, which may ask for a spare to be
    /// dropped.
    mutable std::recursive_mutex mutex_;
    std::vector<Checkpoint> kept_; ///< Oldest first.
    Seconds work_{};
    CacheRegistration registration_; ///< Last, so that it ends first.
};

} // namespace cellarium::runner
