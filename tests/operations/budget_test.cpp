#include "operations/operations.hpp"
#include "support/platform.hpp"
#include "support/scratch_folder.hpp"

namespace cellarium::test {
namespace {

/// The process's own peak, since the account could only tell of what is booked in it.
TEST_P(EveryOperation, StaysWithinAQuarterMoreThanTheBudget) {
    constexpr double budget = 24 << 20;
    constexpr double fixedBuffers = 10 << 20; // Of zstd, HDF5, a picture's band and the like.
    const Operation& operation = GetParam();
    const ScratchFolder folder;
    Progress takeScratchMemory; // Brings in the program's own code, which is no part of the budget.
    operation.run(*operation.makeWorld(1e5, {}), ScratchFolder().path(), takeScratchMemory);

    // With a third of the budget most operations can be done. With nearly all of it they must be refused in
    // time.
    for (const double share : {0.3, 0.9}) {
        SCOPED_TRACE(share);
        if (!resetResidentPeak()) {
            GTEST_SKIP() << "this system cannot reset a process's peak";
        }
        const double bare = memoryOfProcess().resident;
        const Machine machine{.workers = Workers(2),
                              .memory = MemoryAccount(static_cast<std::size_t>(budget))};
        auto world = operation.makeWorld(share * budget, machine);
        const std::uint64_t before = world->checksum();
        try {
            Progress progress;
            operation.run(*world, folder.path(), progress);
        } catch (const BudgetError& error) {
            EXPECT_TRUE(operation.kind != Operation::Kind::Exports) << error.what();
            EXPECT_TRUE(operation.kind == Operation::Kind::Steps || world->checksum() == before);
        }
        EXPECT_LE(memoryOfProcess().residentPeak - bare, 1.25 * budget + fixedBuffers);
        world.reset();
        EXPECT_EQ(machine.memory.used(), 0);
        std::filesystem::remove_all(folder.path());
        create_directory(folder.path());
    }
}

} // namespace
} // namespace cellarium::test
