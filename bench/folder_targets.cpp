#include "folder_targets.hpp"

#include "flat_out.hpp"
#include "jump.hpp"

#include <set>

namespace cellarium::bench {

void addFolderRows(const std::filesystem::path& folder) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(absolute(folder)), {});
    Jumps jumps;
    for (const std::filesystem::path& file : files) {
        if (is_regular_file(file)) {
            jumps.push_back(std::make_shared<Jump>(file, std::nullopt));
            addTarget("folder/" + jumps.back()->name() + ", as fast as possible against the best fixed step",
                      atMost(1.5, "×"), [file] { return flatOutAgainstFixedSteps(file); });
        }
    }
    addJumpRows("folder", jumps, "against HashLife", atLeast(3, "×"), &Jump::againstGolly);
    addMeanRow("folder/Geometric mean, against HashLife", jumps, atLeast(5, "×"), &Jump::againstGolly);
    addJumpRows("folder", jumps, "memory against HashLife", atMost(1, "×"), &Jump::memoryAgainstGolly);
    addJumpRows("folder", jumps, "auto against the better engine", atMost(1.2, "×"),
                &Jump::againstBetterEngineAtAnyLength);
    addJumpRows("folder", jumps, "two threads against one", atLeast(1.7, "×"), &Jump::twoThreadsAgainstOne);
}

} // namespace cellarium::bench
