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
    addJumpRows("folder", jumps, "against Golly", atLeast(2, "×"), &Jump::againstGolly);
    addJumpRows("folder", jumps, "against the best peer", atLeast(3, "×"), &Jump::againstBestPeer);
    addMeanRow("folder/Geometric mean, against the best peer", jumps, atLeast(5, "×"),
               &Jump::againstBestPeer);
    addJumpRows("folder", jumps, "memory against Golly", atMost(1, "×"), &Jump::memoryAgainstGolly);
    addJumpRows("folder", jumps, "opening against Golly", atLeast(1, "×"), &Jump::openingAgainstGolly);
    addJumpRows("folder", jumps, "memory of opening against Golly", atMost(2, "×"),
                &Jump::memoryOfOpeningAgainstGolly);
    addJumpRows("folder", jumps, "slowest auto less 3 ms against the better engine", autoGoal(),
                &Jump::againstBetterEngineAtAnyLength);
    addJumpRows("folder", jumps, "two threads against one", atLeast(1.7, "×"), &Jump::twoThreadsAgainstOne);
}

} // namespace cellarium::bench
