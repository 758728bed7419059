#pragma once

#include <CLI/CLI.hpp>

namespace cellarium::cli {

/// The text of --help, as CLI11's formatter. CLI11's own layout differs between its versions, and the later
/// ones break our examples across lines.
std::string helpOf(const CLI::App* command, const std::string& name, CLI::AppFormatMode mode);

} // namespace cellarium::cli
