// The desktop's rules for our files, as GLib applies them beside the system's own.

#include "cli/command_line.hpp"

namespace cellarium {
namespace {

TEST_F(CommandLine, TheDesktopKnowsOurFilesAndNoOthers) {
    if (!has("update-mime-database") || !has("gio")) {
        GTEST_SKIP() << "shared-mime-info or GLib's gio is not installed";
    }
    folder.write("sendmail.mc", "divert(-1)dnl\nVERSIONID(`mail')dnl\n");
    folder.write("notes", "With size = 3, rule = none.\n");
    folder.write("pasted", "x = 3, y = 1, rule = B3/S23\n3o!\n");
    ASSERT_EQ(shell("mkdir -p mime/packages && cp '" CELLARIUM_SOURCE_DIR
                    "/data/desktop/cellarium.xml' mime/packages && "
                    "update-mime-database mime && for e in rle mc cells rle.gz mc.gz cellarium; do "
                    "cellarium-cli life r.rle --out a.$e; done")
                  .status,
              0);
    const auto typeOf = [&](const std::string& file) {
        return outputOf("XDG_DATA_HOME=$PWD gio info -a standard::content-type " + file +
                        " | sed -n 's/.*content-type: //p'");
    };
    for (const char* ours : {"a.rle", "a.mc", "a.cells", "a.rle.gz", "a.mc.gz", "pasted"}) {
        EXPECT_TRUE(mentions(typeOf(ours), "x-life-")) << ours;
    }
    EXPECT_EQ(typeOf("a.cellarium"), "application/x-cellarium-world\n");
    for (const char* other : {"sendmail.mc", "notes"}) {
        EXPECT_FALSE(mentions(typeOf(other), "x-life-")) << other;
    }
}

} // namespace
} // namespace cellarium
