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

TEST_P(EveryOperation, LooksAtTheProgressOften) {
    const Operation& operation = GetParam();
    const ScratchFolder folder;
    const auto world = operation.makeWorld(bytesOfWorld, oneThread());
    if (Progress unwatched; operation.name.find("open") != std::string::npos) {
        operation.run(*world, folder.path(), unwatched); // Writes the file.
    }
    const std::uint64_t first = callsMade;
    ASSERT_GT(first, 0);
    std::uint64_t last = first;
    std::uint64_t longest = 0;
    const auto look = [&] {
        const std::uint64_t now = callsMade;
        longest = std::max(longest, now - std::exchange(last, now));
    };
    Progress progress(look);
    operation.run(*world, folder.path(), progress);
    look();
    // Unoptimised, so many calls are a few milliseconds of a release build.
    constexpr std::uint64_t brief = 5'000'000;
    printf("GAP %s %.1f of %.1f\n", operation.name.c_str(), longest / 1e6, (last - first) / 1e6);
    EXPECT_LE(longest, std::max(brief, (last - first) / 5));
}

#endif

} // namespace
} // namespace cellarium::test
