#pragma once

#include "world/notes.hpp"
#include "world/world_kind.hpp"

#include <filesystem>
#include <iosfwd>

/// A scenario is a TOML file that says how a world starts: its kind, its settings and a description.
namespace cellarium::io {

struct Scenario {
    const WorldKind*
        kind; ///< One of worldKinds(). With a model, that of the settings is another of its name.
    Settings settings;
    Notes notes;
};

inline constexpr std::size_t maximumScenarioBytes = 8 << 20;

/// Whether a line names the world or opens the settings, as no line of a pattern does.
bool looksLikeScenario(std::string_view text);

/// File settings are relative to `folder`. Throws an Error of the form "source:line: cause".
Scenario readScenario(std::string_view text, const std::string& source, const std::filesystem::path& folder);

/// Writes every setting, so that the file does not depend on the defaults. File settings become relative
/// to `folder`.
void writeScenario(std::ostream& output, const Scenario& scenario, const std::filesystem::path& folder);

} // namespace cellarium::io
