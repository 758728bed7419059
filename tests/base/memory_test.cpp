#include "base/memory.hpp"
#include "base/progress.hpp"
#include "base/system_limits.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace cellarium {
namespace {

constexpr std::size_t megabyte = 1 << 20;

TEST(MemoryAccount, BookingsShareOneBudgetAndTheErrorHasTheFigures) {
    const MemoryAccount memory(100 * megabyte);
    Booking first(memory, 60 * megabyte, "One");
    try {
        const Booking second(memory, 50 * megabyte, "Two");
        FAIL() << "nothing was thrown";
    } catch (const BudgetError& error) {
        EXPECT_EQ(error.needed(), 110 * megabyte);
        EXPECT_EQ(error.budget(), 100 * megabyte);
        EXPECT_STREQ(error.what(),
                     "Two needs 50 MB beside the 60 MB in use, more than the memory budget of 100 MB");
    }
    first = {};
    EXPECT_EQ(memory.used(), 0);
    EXPECT_EQ(memory.peak(), 60 * megabyte);
}

TEST(MemoryAccount, CachesGiveWayOnlyAsFarAsTheyMustAndNotForWhatCouldNeverFit) {
    const MemoryAccount memory(100);
    std::vector<Booking> cache;
    cache.reserve(9);
    while (cache.size() < 9) {
        cache.emplace_back(memory, 10, "A part");
    }
    const CacheRegistration registration(memory, [&] { return !cache.empty() && (cache.pop_back(), true); });
    EXPECT_FALSE(memory.makeRoom(101));
    EXPECT_EQ(cache.size(), 9);
    const Booking world(memory, 35, "The world");
    EXPECT_EQ(cache.size(), 6);
}

TEST(MemoryAccount, ContainersMayOverdrawByAnEighthAndMayOutliveIt) {
    std::optional<MemoryAccount> memory(64 * megabyte);
    std::optional<Booking> full(std::in_place, *memory, 64 * megabyte, "The world");
    CountedVector<char> bytes(*memory);
    EXPECT_THROW(bytes.resize(9 * megabyte), BudgetError);
    bytes.resize(7 * megabyte);
    EXPECT_EQ(memory->used(), 71 * megabyte + CountedHeap::overhead);
    full.reset();
    memory.reset(); // AddressSanitizer sees whether the books last exactly as long as the bytes.
}

TEST(Progress, APartReportsWithinItsRangeAndHearsItsParentButNotTheReverse) {
    Progress whole;
    Progress half = whole.part(0.5, 1);
    Progress quarter = half.part(0, 0.5);
    quarter.report(0.5);
    EXPECT_EQ(whole.fraction(), 0.625);
    whole.quietPart().report(1);
    EXPECT_EQ(whole.fraction(), 0.625);

    half.askToYield();
    EXPECT_TRUE(quarter.shouldYield());
    EXPECT_FALSE(quarter.cancelled());
    EXPECT_FALSE(whole.shouldYield());
    whole.cancel();
    EXPECT_THROW(quarter.throwIfCancelled(), Cancelled);
}

TEST(CgroupLimits, Version2TakesTheTightestOfTheGroupsAbove) {
    const test::ScratchFolder root;
    root.write("proc/self/cgroup", "0::/slurm/job:7/step\n");
    root.write("sys/fs/cgroup/slurm/memory.max", "8589934592\n");
    root.write("sys/fs/cgroup/slurm/job:7/memory.max", "536870912\n");
    root.write("sys/fs/cgroup/slurm/job:7/cpu.max", "250000 100000\n");
    root.write("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n");
    root.write("sys/fs/cgroup/slurm/job:7/step/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/other/memory.max", "4096\n");
    const CgroupLimits limits = readCgroupLimits(root.path());
    EXPECT_EQ(limits.memoryBytes, 512 * megabyte);
    EXPECT_EQ(limits.cores, 3);
    EXPECT_EQ(defaultMemoryBudget(limits), 256 * megabyte);
}

TEST(CgroupLimits, Version1InAContainerHasItsOwnGroupAtTheTop) {
    const test::ScratchFolder root;
    root.write("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n1:name=systemd:/\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(readCgroupLimits(root.path()).memoryBytes, 256 * megabyte);
    EXPECT_EQ(readCgroupLimits(root.path()).cores, 1);

    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(readCgroupLimits(root.path()).cores, std::nullopt);
    EXPECT_EQ(readCgroupLimits(root / "nothing").memoryBytes, std::nullopt);
}

} // namespace
} // namespace cellarium
