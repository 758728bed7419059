#pragma once

#include "base/memory.hpp"
#include "life/hashlife/square.hpp"
#include "life/hashlife/zeroed.hpp"
#include "life/kernels/lanes.hpp"

#include <optional>
#include <vector>

namespace cellarium::life::memo {

/// What one thread remembers of streams: see stream_stepper.hpp. A question has one place, by its hash, and a
/// new answer pushes out the one that was there.
class alignas(128) StreamCache {
public:
    /// A question about a square, or about anything else of that size. No `kind` is 0.
    struct Question {
        Square about;
        std::uint32_t kind;
    };

    /// Stands for a list of lanes until the next tidy(). 0 is the empty one.
    using LanesId = std::uint32_t;

    explicit StreamCache(const MemoryAccount& memory) : booking_(memory) {}

    void prefetch(const Question& question) const { __builtin_prefetch(&entryFor(question)); }
    [[nodiscard]] std::optional<std::uint32_t> find(const Question& question) const {
        const Entry& entry = entryFor(question);
        return entry.kind == question.kind && entry.about == question.about ? std::optional(entry.answer)
                                                                            : std::nullopt;
    }
    std::uint32_t remember(const Question& question, std::uint32_t answer);

    /// Equal lists mostly get the same number.
    LanesId add(const Lanes& lanes);
    /// Until the next add().
    [[nodiscard]] std::span<const Lane> lanes(LanesId id) const {
        return std::span(lanes_).subspan(id >> countBits, id & ((1U << countBits) - 1));
    }
    /// Whether the lists have outgrown the answers. Then add() must wait for tidy().
    [[nodiscard]] bool isFull() const {
        return lanes_.size() > std::min(2 * entries_.size() + 4096, mostLanes);
    }
    /// Call while no LanesId is in use.
    void tidy();

    /// By axis: see StreamStepper. A new pattern gets some tries before they have to pay.
    std::array<float, driftAxes.size()> credits{256, 256, 256, 256};

private:
    struct Entry {
        Square about;
        std::uint32_t kind;
        std::uint32_t answer;
    };

    static constexpr int countBits = 7; ///< The low bits of a LanesId. The others give the first lane.
    static constexpr std::size_t mostLanes = 1 << (31 - countBits);
    static_assert(Lanes::static_capacity < 1 << countBits);

    [[nodiscard]] Entry& entryFor(const Question& question) const {
        const std::uint64_t hash = hashOf(question.about) + question.kind * 0x94d049bb133111eb;
        return entries_[(hash >> 32) * entries_.size() >> 32];
    }
    void grow();

    Zeroed<Entry> entries_{256};
    std::size_t pushedOut_ = 0; ///< Since it last grew.
    std::vector<Lane> lanes_;
    Booking booking_;
};

} // namespace cellarium::life::memo
