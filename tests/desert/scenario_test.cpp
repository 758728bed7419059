// The scenarios that ship in data/scenarios.

#include "desert/deserts.hpp"
#include "io/document.hpp"

#include <set>

namespace cellarium::desert {
namespace {

TEST(DesertScenarios, EachOpensRunsAndHasItsOwnSettingsAndAThumbnail) {
    std::vector<Settings> seen;
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(CELLARIUM_SOURCE_DIR "/data/scenarios")) {
        if (entry.path().extension() != ".toml") {
            continue;
        }
        SCOPED_TRACE(entry.path());
        Progress progress;
        const Document scenario = io::openFile(entry.path(), {oneThread()}, progress);
        World& world = *scenario.world;
        if (&world.kind() != &kind()) {
            continue;
        }
        EXPECT_TRUE(scenario.warnings.empty());
        EXPECT_FALSE(scenario.notes.name.empty());
        EXPECT_FALSE(scenario.notes.comments.empty());
        EXPECT_TRUE(names.insert(scenario.notes.name).second);
        EXPECT_EQ(std::ranges::count(seen, world.settings()), 0);
        seen.push_back(world.settings());
        EXPECT_TRUE(exists(std::filesystem::path(entry.path()).replace_extension(".png")));

        const std::uint64_t start = world.checksum();
        run(world, 100);
        EXPECT_NE(world.checksum(), start);
        EXPECT_TRUE(ledgersClose(world));
    }
    EXPECT_GE(seen.size(), 6U);
}

} // namespace
} // namespace cellarium::desert
