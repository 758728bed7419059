#pragma once

#include "cli/run_flags.hpp"

/// The commands that count objects: search, census and merge.
namespace cellarium::cli {

struct SoupCommand {
    std::string name;
    std::string summary;
    std::string fileHelp; ///< Empty if it takes no file.
    int mostFiles = 0;
    std::vector<Flag> flags;
    void (*perform)(const SoupRequest&);
};

const std::vector<SoupCommand>& soupCommands();

} // namespace cellarium::cli
