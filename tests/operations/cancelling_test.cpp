#include "operations/operations.hpp"
#include "support/dice.hpp"
#include "support/driving.hpp"
#include "support/scratch_folder.hpp"

namespace cellarium::test {
namespace {

constexpr double bytesOfWorld = 1.2e6;

Machine oneThread() {
    return {.workers = Workers(1)};
}

TEST_P(EveryOperation, LeavesTheWorldWholeWhereverItIsCancelled) {
    const Operation& operation = GetParam();
    const ScratchFolder folder;
    const auto start = operation.makeWorld(bytesOfWorld, oneThread());
    const std::uint64_t before = start->checksum();
    const auto fresh = [&] {
        Progress progress;
        return start->copyOnto(oneThread(), progress);
    };

    std::int64_t looks = 0;
    Progress counting([&] { ++looks; });
    const auto finished = fresh();
    operation.run(*finished, folder.path(), counting);
    ASSERT_GT(looks, 0);
    const std::set<std::string> files = folder.names();

    Dice dice(static_cast<unsigned>(operation.name.size()));
    for (unsigned trial = 0; trial < seedCount(3); ++trial) {
        const auto world = fresh();
        std::int64_t looksLeft = dice.between(1, looks);
        SCOPED_TRACE(looksLeft);
        Progress progress([&] {
            if (--looksLeft == 0) {
                progress.cancel();
            }
        });
        bool wasCancelled = false;
        try {
            operation.run(*world, folder.path(), progress);
        } catch (const Cancelled&) {
            wasCancelled = true;
        }
        if (operation.kind == Operation::Kind::Steps) {
            ASSERT_FALSE(wasCancelled);
            run(*world, finished->step() - world->step());
        } else if (wasCancelled) {
            ASSERT_EQ(world->checksum(), before);
            ASSERT_EQ(world->settings(), start->settings());
            Progress again;
            operation.run(*world, folder.path(), again);
        }
        ASSERT_EQ(world->checksum(), finished->checksum());
        ASSERT_EQ(folder.names(), files);
    }
}

#ifdef CELLARIUM_COUNTS_CALLS // As in ./run sanitize.

/// The function calls that this thread has made: a measure of work that does not depend on the machine.
thread_local std::uint64_t callsMade = 0;

/// The compiler calls this on entering any function.
extern "C" __attribute__((no_sanitize("coverage"))) void __sanitizer_cov_trace_pc_guard(std::uint32_t*) {
    ++callsMade;
}

/// The most calls between two looks at the Progress, in a world of about so many bytes.
std::uint64_t longestStretch(const Operation& operation, double bytes) {
    const ScratchFolder folder;
    const auto world = operation.makeWorld(bytes, oneThread());
    if (Progress unwatched; operation.name.find("open") != std::string::npos) {
        operation.run(*world, folder.path(), unwatched); // Writes the file.
    }
    (void)world->statistics(); // Counting is always finished, as docs/limits.md says, and then remembered.
    std::uint64_t last = callsMade;
    std::uint64_t longest = 0;
    const auto look = [&] {
        const std::uint64_t now = callsMade;
        longest = std::max(longest, now - std::exchange(last, now));
    };
    Progress progress(look);
    operation.run(*world, folder.path(), progress);
    look();
    return longest;
}

TEST_P(EveryOperation, LooksAtTheProgressOften) {
    if (GetParam().name == "heat_netcdf" || GetParam().name == "states_netcdf") {
        GTEST_SKIP() << "A sample this small is always finished. tiles_netcdf has a larger one.";
    }
    // These are calls of unoptimised code. In a release build they take a few milliseconds.
    constexpr std::uint64_t brief = 5'000'000;
    const std::uint64_t longest = longestStretch(GetParam(), bytesOfWorld);
    ASSERT_GT(longest, 0);
    if (longest > brief) { // Such as the colours of a whole tile. It must not grow with the world.
        EXPECT_LE(longest, 10 * brief);
        EXPECT_LE(longestStretch(GetParam(), 4 * bytesOfWorld), 2 * longest);
    }
}

#endif

} // namespace
} // namespace cellarium::test
