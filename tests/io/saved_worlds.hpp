#pragma once

#include "io/documents.hpp"
#include "io/saved_world.hpp"

namespace cellarium::io {

inline std::string savedBytes(const World& world, const Notes& notes = {}) {
    std::ostringstream output;
    Progress progress;
    writeSavedWorld(output, world, notes, progress);
    return output.str();
}

/// One of the files in tests/io/saved. They stay as they are for good: never write them anew.
inline std::string keptFile(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(CELLARIUM_SOURCE_DIR "/tests/io/saved/" + name + ".cellarium", std::ios::binary)
                 .rdbuf();
    return bytes.str();
}

} // namespace cellarium::io
