// Whatever goes wrong with a write, in any format, the old file stays whole.

#include "io/documents.hpp"

#include <csignal>
#include <sys/resource.h>

namespace cellarium::io {
namespace {

class FailedWrite : public testing::TestWithParam<const char*> {
protected:
    FailedWrite() { folder.write(name, "old"); }

    /// For a child process: saves with room for 20 bytes, and prints the Error.
    [[noreturn]] void saveOnAFullDisk(void (*whenFull)(int)) const {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{20, usual.rlim_max};
        std::signal(SIGXFSZ, whenFull);
        setrlimit(RLIMIT_FSIZE, &full);
        try {
            saveAs(folder / name, document);
        } catch (const Error& error) {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::fputs(error.what(), stderr);
        }
        std::_Exit(0);
    }

    const test::ScratchFolder folder;
    const std::string name = std::string("world.") + GetParam();
    /// On one thread, so that a child process can use it.
    const Document document = openText("world = 'life'", {Machine{.workers = Workers(1)}});
};

TEST_P(FailedWrite, OnAFullDisk) {
    EXPECT_EXIT(saveOnAFullDisk(SIG_IGN), testing::ExitedWithCode(0),
                "cannot write .*" + name + ": File too large");
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.names().size(), 1);
}

TEST_P(FailedWrite, ByAKillInTheMiddle) {
    EXPECT_EXIT(saveOnAFullDisk([](int) { std::raise(SIGKILL); }), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(folder.read(name), "old");
    saveAs(folder / name, document);
    EXPECT_GT(file_size(folder / name), 20);
}

TEST_P(FailedWrite, ToAReadOnlyFileOrAMissingFolder) {
    permissions(folder / name, std::filesystem::perms(0444));
    create_symlink(name, folder / ("link-" + name));
    for (const std::string& target : {name, "link-" + name}) {
        EXPECT_TRUE(test::refuses([&] { saveAs(folder / target, document); }, target + ": it is read-only"));
    }
    EXPECT_TRUE(
        test::refuses([&] { saveAs(folder / "gone" / name, document); }, "its folder does not exist"));
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.names().size(), 2);
}

TEST_P(FailedWrite, NeverReplacesALink) {
    create_symlink("yet-to-come", folder / ("link-" + name));
    saveAs(folder / ("link-" + name), document);
    EXPECT_TRUE(is_symlink(folder / ("link-" + name)));
    EXPECT_GT(file_size(folder / "yet-to-come"), 20);

    create_symlink("loop-" + name, folder / ("loop-" + name));
    EXPECT_TRUE(test::refuses([&] { saveAs(folder / ("loop-" + name), document); }, "symbolic links"));
}

INSTANTIATE_TEST_SUITE_P(EveryFormat, FailedWrite,
                         testing::Values("cellarium", "rle", "mc.gz", "toml", "png", "csv", "nc"));

} // namespace
} // namespace cellarium::io
