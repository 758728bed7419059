#pragma once

#include <filesystem>

namespace cellarium::bench {

/// Rows named "folder/…" for each pattern in a folder: against the peers, against the fixed engines, on two
/// threads, and as fast as possible in the window's runner.
void addFolderRows(const std::filesystem::path& folder);

} // namespace cellarium::bench
