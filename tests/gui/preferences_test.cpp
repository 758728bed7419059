#include "saving_fixture.hpp"

#include "gui/shell/preferences.hpp"
#include "io/world_kinds.hpp"

#include <QDockWidget>
#include <QMenu>

namespace cellarium::gui {
namespace {

class PreferencesTest : public SavingTest {
protected:
    /// Another start of the program, once its world has run a little.
    Workspace& startAgain() {
        next.emplace(installFeatures, session().machine());
        next->start();
        next->show();
        waitFor([&] { return next->current()->session().frame().step > 0; });
        next->current()->session().setRunning(false);
        return *next->current();
    }
    static void overwritePreferences(const QByteArray& text) {
        QFile file(QSettings("Cellarium", "Cellarium").fileName());
        ASSERT_TRUE(file.fileName().startsWith(QDir::tempPath()));
        ASSERT_TRUE(QDir().mkpath(QFileInfo(file).path()));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    std::optional<MainWindow> next;
};

TEST_F(PreferencesTest, TheNextStartHasTheLayoutTheSwitchesAndTheUsersOwnSettings) {
    trigger("colors-rainbow");
    trigger("random");
    trigger("grid");
    find<QDockWidget>("identity").close();
    workspace().addDockWidget(Qt::BottomDockWidgetArea, &find<QDockWidget>("comments"));
    openSmall("life");
    window.resize(790, 560);
    workspace().resizeDocks({&find<QDockWidget>("probe")}, {300}, Qt::Horizontal);
    settle();
    const QSize size = window.size();
    ASSERT_TRUE(window.close());

    Workspace& again = startAgain();
    EXPECT_EQ(next->size().height(), size.height());
    EXPECT_EQ(again.findChild<QDockWidget*>("probe")->width(), 300);
    EXPECT_EQ(again.session().frame().settings.text("colors"), "rainbow");
    EXPECT_EQ(again.session().frame().settings[SettingKey<std::int64_t>{"width"}], 100);
    EXPECT_FALSE(again.findChild<QAction*>("grid")->isChecked());
    EXPECT_TRUE(again.findChild<QDockWidget*>("identity")->isHidden());
    EXPECT_EQ(again.dockWidgetArea(again.findChild<QDockWidget*>("comments")), Qt::BottomDockWidgetArea);

    again.findChild<QAction*>("restore-panels")->trigger();
    EXPECT_FALSE(again.findChild<QDockWidget*>("identity")->isHidden());
    EXPECT_EQ(again.dockWidgetArea(again.findChild<QDockWidget*>("comments")), Qt::RightDockWidgetArea);
}

TEST_F(PreferencesTest, RetiredSettingsLeaveTheOthersAsTheyWere) {
    const WorldKind& desert = io::worldKindNamed("desert");
    overwritePreferences("[desert-settings]\npreset=classic\nlakes=deep\nweather=storms\nrain=0.002\n");
    const Settings settings = Preferences().worldSettings(desert);
    EXPECT_EQ(settings.text("preset"), "classic");
    EXPECT_EQ(settings.text("weather"), "round");
    EXPECT_EQ(settings.text("rain"), "0.002");

    overwritePreferences("[desert-settings]\nlakes=deep\n"); // Their user chose Living, and then deep lakes.
    EXPECT_EQ(Preferences().worldSettings(desert).text("preset"), "living");
}

TEST_F(PreferencesTest, ValuesThatAreDamagedOrOutOfRangeReadAsTheirDefaults) {
    overwritePreferences(
        "[window]\ngeometry=AAAA\ntheme=7\nworld=mars\nmemory-budget-mb=-3\n"
        "recent-files=@Rect(1 2 3 4)\n\xff\xfe[[\n"
        "[life-view]\npanels=@ByteArray(\\0\\0\\0\\xff)\ngrid=perhaps\n"
        "[life-settings]\nwidth=900000\nheight=900000\nrule=B0/S9\ndensity=nan\ntopology=closed\n");
    EXPECT_EQ(Preferences().memoryBudget(), defaultMemoryBudget());
    EXPECT_EQ(Preferences().theme(), Theme::System);
    EXPECT_EQ(Preferences().recentFiles(), QStringList());

    const Workspace& again = startAgain();
    Settings expected(io::worldKinds().front()->settings);
    expected.assign({{"topology", "closed"}, {"seed", again.session().frame().settings.text("seed")}});
    EXPECT_EQ(again.session().frame().settings, expected);
    EXPECT_TRUE(again.findChild<QAction*>("grid")->isChecked());
    waitFor([&] { return again.docksHaveSizes(); });
    next->close();
    EXPECT_FALSE(Preferences().layout("life-view/panels").isEmpty());
}

TEST_F(PreferencesTest, SettingsThatMakeNoWorldGiveWayToTheDefaults) {
    overwritePreferences("[life-settings]\nengine=hashlife\ncolors=rainbow\nfill-colors=random\n");
    EXPECT_EQ(startAgain().session().frame().settings.text("engine"), "auto");
}

TEST_F(PreferencesTest, RecentFilesOpenAndOneThatIsGoneIsGreyed) {
    const std::uint64_t first = world()->checksum();
    saveAs("first");
    trigger("random");
    saveAs("second");
    QFile::remove(folder.filePath("second.cellarium"));
    auto& recent = find<QMenu>("recent-files");
    Q_EMIT recent.aboutToShow();
    EXPECT_EQ(recent.actions()[0]->iconText(), "second.cellarium");
    EXPECT_FALSE(recent.actions()[0]->isEnabled());
    recent.actions()[1]->trigger();
    settle();
    EXPECT_EQ(world()->checksum(), first);
    EXPECT_EQ(Preferences().recentFiles().front(), folder.filePath("first.cellarium"));
}

} // namespace
} // namespace cellarium::gui
