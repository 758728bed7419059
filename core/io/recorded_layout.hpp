#pragma once

#include "world/world.hpp"

namespace cellarium::io {

/// What all the samples in one NetCDF file have in common.
struct RecordedLayout {
    explicit RecordedLayout(const World& world);

    /// What the world has now that no longer fits, such as "another size"; empty if all does.
    [[nodiscard]] std::string misfitOf(const World& world) const;

    Settings settings; ///< They keep the kind alive.
    Extent extent;
    std::vector<std::string> states; ///< If there are any, they take the place of a field's categories.
    std::vector<std::size_t> fields; ///< Indices into WorldKind::fields.
};

/// For each of WorldKind::fields, whether it may change before or at the last step: by stepping, or by the
/// schedule. Throws a SettingError if the schedule would change the RecordedLayout.
std::vector<bool> fieldsThatChange(const World& world, const BigInt& lastStep, const Progress& progress);

} // namespace cellarium::io
