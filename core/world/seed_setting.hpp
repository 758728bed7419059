#pragma once

#include "base/settings.hpp"

#include <limits>

namespace cellarium {

/// Every world's `seed`, which fits 32 bits.
inline SettingSpec seedSetting(const char* group, const char* help, SettingEffect effect) {
    return {.name = "seed",
            .label = "Seed",
            .group = group,
            .help = help,
            .type = SettingType::Whole,
            .defaultValue = std::int64_t{1},
            .maximum = std::numeric_limits<std::uint32_t>::max(),
            .effect = effect};
}

} // namespace cellarium
