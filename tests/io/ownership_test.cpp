#include "io/output_file.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cellarium::io {
namespace {

class Replacing : public testing::Test {
protected:
    static constexpr uid_t owner = 41001;
    static constexpr uid_t colleague = 41002;
    static constexpr gid_t group = 41003;

    void SetUp() override {
        folder.write("shared.txt", "an old and rather long text");
        if (chown(path.c_str(), owner, group) != 0) {
            GTEST_SKIP() << "only root can stand for two users";
        }
        permissions(path, std::filesystem::perms(0660));
        permissions(folder.path(), std::filesystem::perms(01777));
    }

    void replace() const {
        OutputFile file(path);
        file.stream() << "new";
        file.commit();
    }

    void expectReplacedAndStillTheOwners() const {
        struct stat after{};
        ASSERT_EQ(stat(path.c_str(), &after), 0);
        EXPECT_EQ(std::tuple(after.st_uid, after.st_gid, after.st_mode & ALLPERMS),
                  std::tuple(owner, group, 0660U));
        EXPECT_EQ(folder.read("shared.txt"), "new");
        EXPECT_EQ(folder.names().size(), 1);
    }

    const test::ScratchFolder folder;
    const std::filesystem::path path = folder / "shared.txt";
};

TEST_F(Replacing, AsRootKeepsTheOwnerAndGroup) {
    replace();
    expectReplacedAndStillTheOwners();
}

TEST_F(Replacing, AsAColleagueInAStickyFolderDoesToo) {
    const auto asColleague = [this] {
        if (setgroups(1, &group) != 0 || setgid(colleague) != 0 || setuid(colleague) != 0) {
            std::_Exit(1);
        }
        replace();
        std::_Exit(0);
    };
    EXPECT_EXIT(asColleague(), testing::ExitedWithCode(0), "");
    expectReplacedAndStillTheOwners();
}

TEST(FinishedFile, ThatCannotTakeItsPlaceStaysBesideIt) {
    const test::ScratchFolder folder;
    {
        OutputFile file(folder / "run.rle.gz");
        file.stream() << "work";
        folder.write("run.rle.gz/in-the-way", "");
        EXPECT_TRUE(test::refuses([&] { file.commit(); }, "run.new.rle.gz"));
    }
    EXPECT_EQ(folder.read("run.new.rle.gz"), "work");
}

} // namespace
} // namespace cellarium::io
