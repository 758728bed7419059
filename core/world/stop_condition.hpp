#pragma once

#include "world/world.hpp"

#include <limits>

namespace cellarium {

/// When a run has its answer: "steady", or a comparison such as "life_cover < 0.01". A comparison is made at
/// every step, or less often if it ends as in "… every 100".
///
///     while (!condition.reached(world, progress)) {
///         world.advance(condition.nextLook() - world.step(), progress);
///     }
class StopCondition {
public:
    /// The statistics are the world's. Throws a SettingError that shows the forms, or the nearest key.
    /// It works out no step beyond `lastStep` in advance.
    StopCondition(std::string_view text, const WorldKind& kind, const Readings& statistics,
                  const BigInt& lastStep = std::numeric_limits<std::int64_t>::max());

    /// Looks at the world, unless it is not yet at nextLook(). Throws Error or Cancelled.
    [[nodiscard]] bool reached(const World& world, Progress& progress);
    [[nodiscard]] const BigInt& nextLook() const { return nextLook_; }

    /// A sentence on how a run has ended: "Steady at step 1,200."
    [[nodiscard]] std::string outcome(const World& world) const;

private:
    std::string text_;
    Watch watch_;
    BigInt nextLook_;
    bool reached_ = false;
};

} // namespace cellarium
