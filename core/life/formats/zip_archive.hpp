#pragma once

#include "life/formats/pattern_file.hpp"

namespace cellarium::life {

/// As readPattern(), for the archive's first pattern, with the rule files that it holds. Nothing is written
/// to disk, and no script is run.
PatternRead readZipArchive(std::span<const char> bytes, const std::string& source,
                           const MemoryAccount& memory, Progress& progress, RuleSources rules);

} // namespace cellarium::life
