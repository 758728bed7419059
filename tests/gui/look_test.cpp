#include "gui/life/library_list.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/workbench_fixture.hpp"
#include "io/world_kinds.hpp"

#include <QDialog>
#include <QTabBar>

namespace cellarium::gui {
namespace {

/// What a user sees of the window as a whole.
class LookTest : public WorkbenchTest {
protected:
    void goTo(const BigInt& step) const {
        session().post(runner::goToJob("Go to", step));
        settle();
    }
    [[nodiscard]] QString written(const QString& name, const QByteArray& content) const {
        QFile file(folder.filePath(name));
        EXPECT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(content);
        return file.fileName();
    }
    void openInNewTab(const QString& file) const {
        const Workspace* before = &workspace();
        openFile(workspace(), file, true);
        waitFor([&] { return &workspace() != before && session().hasWorld() && session().settled(); });
    }
};

TEST_F(LookTest, TheCanvasHasMostOfALaptopsScreenAndTheLibraryManyRows) {
    window.resize(1280, 800);
    openInNewTab(written("a.rle", "3o!"));
    const auto canvasShare = [&] { return canvas().width() * canvas().height() / (1280.0 * 800); };
    workspace().kindChosen(&io::worldKindNamed("desert"));
    session().setRunning(false);
    waitFor([&] { return workspace().docksHaveSizes() && canvas().height() > 580; });

    workspace().kindChosen(&io::worldKindNamed("life"));
    trigger("library-search");
    auto& list = find<LibraryList>("library-list");
    const int row = list.visualItemRect(list.topLevelItem(0)->child(0)).height();
    waitFor([&] { return list.viewport()->height() >= 16 * row && canvasShare() > 0.55; });
    EXPECT_TRUE(find<QWidget>("probe-cell").visibleRegion().isEmpty());
    for (const char* action : {"pin", "pin", "identify"}) { // The first and the last bring the probe back.
        const bool wasFolded = find<QWidget>("probe-cell").visibleRegion().isEmpty();
        trigger(action);
        waitFor([&] { return find<QWidget>("probe-cell").visibleRegion().isEmpty() != wasFolded; });
    }
    EXPECT_EQ(find<QLabel>("quick-topology-label").text(), "Topology");
    EXPECT_TRUE(find<QLabel>("quick-colors-label").isVisible());
}

TEST_F(LookTest, EightTabsKeepRoomForTheirNames) {
    for (int tab = 1; tab < 8; ++tab) {
        openInNewTab(written(QString("a long name of a pattern %1.rle").arg(tab), "3o!"));
    }
    const auto& tabs = find<QTabBar>("worlds");
    waitFor([&] { return tabs.tabRect(7).width() > tabs.fontMetrics().horizontalAdvance(tabs.tabText(7)); });
    for (int tab = 1; tab < 8; ++tab) {
        EXPECT_GT(tabs.tabRect(tab).width(), tabs.fontMetrics().horizontalAdvance("a long…tern 7") + 16);
    }
}

TEST_F(LookTest, EachThemeHasItsOwnCanvas) {
    const auto isDark = [&] {
        settle();
        return qGray(canvas().grab().toImage().pixel(pointOf({1, 1}))) < 128;
    };
    EXPECT_FALSE(isDark());
    trigger("theme-dark");
    EXPECT_TRUE(isDark());
    openInNewTab(written("a.rle", "o!"));
    EXPECT_TRUE(find<QAction>("layer-dark").isChecked());
    trigger("next-tab");
    trigger("theme-light");
    EXPECT_FALSE(isDark());
    trigger("layer-dark");
    trigger("theme-dark");
    trigger("theme-light");
    EXPECT_TRUE(isDark());
}

TEST_F(LookTest, ABannerCoversNoOtherNote) {
    goTo(5);
    click({0, 0});
    goTo(0);
    trigger("library-search");
    type("library-words", "glider");
    trigger("library-stamp");
    session().messages().say(Notice::Problem, QString("A long message. ").repeated(20));
    waitFor([&] { return find<QWidget>("paste-forecast").isVisible(); });
    QList<QRect> areas;
    for (const char* name : {"banner", "edits-note", "selection-bar", "paste-forecast"}) {
        const auto& note = find<QWidget>(name);
        EXPECT_TRUE(note.isVisible()) << name;
        EXPECT_TRUE(std::ranges::none_of(areas, [&](const QRect& area) {
            return area.intersects(note.geometry());
        })) << name;
        areas << note.geometry();
    }
}

TEST_F(LookTest, ASavedWorldReopensWithItsPlot) {
    open("b2o$2o$bo!");
    goTo(100);
    const runner::Series before = frame().statistics;
    ASSERT_GT(before.samples().size(), 5);
    trigger("save-as");
    chooseFile(folder.filePath("r.cellarium"));
    openInNewTab(folder.filePath("r.cellarium"));
    ASSERT_EQ(frame().statistics.samples().size(), before.samples().size());
    for (std::size_t i = 0; i < before.samples().size(); ++i) {
        EXPECT_EQ(frame().statistics.samples()[i]->step, before.samples()[i]->step);
        EXPECT_EQ(frame().statistics.samples()[i]->values[0], before.samples()[i]->values[0]);
    }
    trigger("step");
    EXPECT_EQ(frame().statistics.samples().size(), before.samples().size() + 1);
}

TEST_F(LookTest, AMissingFfmpegIsReportedBeforeAnyDialog) {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", QFile::encodeName(folder.path()));
    trigger("record-film");
    qputenv("PATH", path);
    EXPECT_TRUE(banner().contains("ffmpeg"));
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
}

TEST_F(LookTest, AMapOfHeightsOpensAsADesert) {
    drop(written("broken.rle", "x = 3, y = 1\n3q?!"));
    EXPECT_TRUE(banner().contains("broken.rle at line 2"));
    drop(written("short.asc", "ncols 20\nnrows 16\n1 2 3"));
    EXPECT_FALSE(banner().contains("pattern"));
    QByteArray grid = "ncols 20\nnrows 16\n";
    for (int cell = 0; cell < 20 * 16; ++cell) {
        grid += QByteArray::number(cell) + ' ';
    }
    for (const char* name : {"slope.asc", "slope.txt"}) {
        drop(written(name, grid));
        waitFor([&] { return session().saveState().title() == name; });
        EXPECT_EQ(session().kind().name, "desert");
        EXPECT_EQ(frame().settings.text("terrain"), folder.filePath(name).toStdString());
    }
}

} // namespace
} // namespace cellarium::gui
