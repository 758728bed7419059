#pragma once

#include "cli/requests.hpp"

/// The flags of a world's command: the options that all share, and one for each row of its settings table.
namespace cellarium::cli {

struct Flag {
    std::string name;      ///< Without the dashes.
    std::string valueName; ///< Empty for a flag that takes no value.
    std::string group;
    std::string help;
};

std::vector<Flag> runFlags(const WorldKind& kind);
std::string fileHelp(const WorldKind& kind);

/// From flags and their values, in the order typed; of repeats the last wins, unless they add up.
/// Throws a SettingError that names the flag and what it allows.
RunRequest readRunFlags(const WorldKind& kind, const Assignments& typed,
                        const std::optional<std::string>& file = {});

/// Whether a file may bring a model, and with it other settings, views and dimensions.
inline bool takesModels(const WorldKind& kind) {
    return kind.settings.defaultsFor != nullptr;
}
/// For such a kind, readRunFlags() leaves out the flags that name those. This reads them, once it is known.
void readWorldFlags(RunRequest& request, const WorldKind& kind);

} // namespace cellarium::cli
