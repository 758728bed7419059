// The common parts of the window that the desert and heat bring out.

#include "window_fixture.hpp"

#include "gui/shell/canvas/volume_view.hpp"
#include "gui/support/text.hpp"
#include "io/world_kinds.hpp"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

namespace cellarium::gui {
namespace {

class LaboratoryTest : public WindowTest {
protected:
    void openDesert() const { open("world = 'desert'\n[settings]\nwidth = 48\nheight = 48\n"); }
    void openHeat() const { open("world = 'heat'\n[settings]\nwidth = 24\nheight = 20\ndepth = 16\n"); }
    [[nodiscard]] ReadingValue read(const Position& cell, std::string_view key) const {
        return valueOf(world()->probe(cell), key);
    }
};

TEST_F(LaboratoryTest, ThePresetIsOnTheToolbarAndMovesTheSliders) {
    openDesert();
    ASSERT_GT(find<QSlider>("slider-growth").value(), 0);
    find<QComboBox>("quick-preset").setFocus();
    press(Qt::Key_Down);
    EXPECT_EQ(frame().settings.text("preset"), "classic");
    EXPECT_EQ(find<QSlider>("slider-growth").value(), 0);
    trigger("undo");
    EXPECT_EQ(find<QComboBox>("quick-preset").currentText(), "Living");
}

TEST_F(LaboratoryTest, APresetThatIsLeftAndChosenAgainKeepsTheScenariosSettings) {
    open("world = 'desert'\n[settings]\nwidth = 48\nheight = 48\ngrowth = 2.5\nmixing = 0\n");
    const Settings own = frame().settings;
    trigger("preset-classic");
    EXPECT_EQ(frame().settings.text("growth"), "0");
    trigger("preset-living");
    EXPECT_EQ(frame().settings, own);
    trigger("preset-living");
    EXPECT_EQ(frame().settings.text("growth"), "0.9");
}

TEST_F(LaboratoryTest, ViewsBrushesAndSlidersOfGenesNeedTheEvolvingPreset) {
    openDesert();
    const auto available = [&] {
        return std::tuple(find<QAction>("view-roots").isEnabled(),
                          find<QAction>("brush-plant-shrub").isEnabled(),
                          !find<QSlider>("slider-mutation").isHidden());
    };
    EXPECT_EQ(available(), std::tuple(false, false, false));
    trigger("preset-evolving");
    EXPECT_EQ(available(), std::tuple(true, true, true));
    trigger("view-roots");
    trigger("brush-plant-shrub");
    trigger("undo");
    settle();
    EXPECT_EQ(find<QComboBox>("view").currentText(), "Landscape");
    EXPECT_EQ(find<QLabel>("brush-name").text(), "Add water");
}

TEST_F(LaboratoryTest, PlantedSpeciesAreListedLitUpCopiedAndUndone) {
    open("world = 'desert'\n[settings]\nwidth = 48\nheight = 48\npreset = 'evolving'\n");
    find<QDockWidget>("species").raise();
    trigger("brush-plant-shrub");
    drag({10, 10}, {30, 10});
    trigger("brush-plant-grazer");
    find<QSpinBox>("brush-size").setValue(5);
    drag({10, 40}, {10, 40});
    auto& list = find<QTreeWidget>("species-list");
    waitFor([&] { return list.topLevelItemCount() == 2; });
    EXPECT_EQ(list.topLevelItem(0)->text(0), qt(toText(read({20, 10}, "name"))));
    EXPECT_EQ(list.topLevelItem(1)->text(0), qt(toText(read({10, 40}, "name"))));

    const auto isLit = [&](int x, int y) {
        Image image;
        world()->paint({x, y, 0, 1, 1}, session().viewpoint().style(), image);
        return Rgb::fromHex(image.pixels()[0]).red != Rgb::fromHex(image.pixels()[0]).blue;
    };
    list.setCurrentItem(list.topLevelItem(1));
    EXPECT_TRUE(isLit(10, 40));
    EXPECT_FALSE(isLit(20, 10));
    workspace().escape();
    EXPECT_TRUE(isLit(20, 10));

    session().viewpoint().setPinned(Position{10, 40});
    trigger("brush-plant-probed");
    drag({20, 10}, {20, 10});
    EXPECT_EQ(toText(read({20, 10}, "kind")), "grazer");
    trigger("undo");
    EXPECT_EQ(toText(read({20, 10}, "kind")), "plant");
}

TEST_F(LaboratoryTest, TheFirstDesertHasTheUsualSeed) {
    const WorldKind& desert = io::worldKindNamed("desert");
    window.showWorld(desert);
    waitFor([&] { return session().hasWorld(); });
    Settings expected(desert.settings);
    expected.set("preset", "evolving");
    EXPECT_EQ(frame().settings, expected);
}

TEST_F(LaboratoryTest, TheDesertIsDrawnFromCloseUpAndTiltsUntilAToolIsChosen) {
    openDesert();
    const Viewport flat = frame().request.viewports.front();
    EXPECT_GT(flat.detail, 4);
    EXPECT_EQ(frame().pictures.front()->width(), flat.width * flat.detail);

    press(Qt::Key_V);
    press(Qt::Key_Left);
    const Viewport tilted = frame().request.viewports.back();
    EXPECT_GT(tilted.yaw, Viewport().yaw);
    EXPECT_EQ(tilted.area, (Box{0, 0, 48, 48}));
    Image expected;
    world()->paint(tilted, {}, expected);
    EXPECT_FALSE(expected.pixels().empty());
    EXPECT_EQ(*frame().pictures.back(), expected);
    EXPECT_TRUE(frame().pictures.front()->pixels().empty());
    trigger("zoom-in");
    trigger("zoom-in");
    EXPECT_LT(frame().request.viewports.back().area->width, 48);

    trigger("brush-add-heat");
    EXPECT_EQ(workspace().view().tilted(), nullptr);
    EXPECT_TRUE(frame().pictures.back()->pixels().empty());
    EXPECT_FALSE(frame().pictures.front()->pixels().empty());
}

TEST_F(LaboratoryTest, ADragOfASliderActsLiveAndIsOneUndoStep) {
    openDesert();
    auto& slider = find<QSlider>("slider-rain");
    const int notch = slider.value();
    slider.setSliderDown(true);
    for (const int value : {0, slider.maximum()}) {
        slider.setValue(value);
        settle();
        EXPECT_EQ(frame().settings[SettingKey<double>{"rain"}], value == 0 ? 0 : 0.01);
    }
    slider.setSliderDown(false);
    trigger("undo");
    EXPECT_EQ(frame().settings[SettingKey<double>{"rain"}], 0.001);
    EXPECT_EQ(slider.value(), notch);
}

TEST_F(LaboratoryTest, ABrushHasASizeAStrengthAndAnOpposite) {
    openDesert();
    const auto water = [&](int x) { return std::get<double>(read({x, 20}, "water")); };
    const double dry = water(20);
    const double outside = water(27);
    find<QSpinBox>("brush-size").setValue(9);
    find<QSlider>("brush-strength").setValue(20);
    drag({20, 20}, {20, 20});
    const double gently = water(20) - dry;
    EXPECT_GT(gently, 0);
    EXPECT_EQ(water(27), outside);
    trigger("undo");
    find<QSlider>("brush-strength").setValue(100);
    drag({20, 20}, {20, 20});
    const double wet = water(20);
    EXPECT_GT(wet - dry, 2 * gently);
    drag({20, 20}, {20, 20}, Qt::ShiftModifier);
    EXPECT_LT(water(20), wet);
}

TEST_F(LaboratoryTest, TerrainFromAFileIsAnnouncedAndOutlivesTheFile) {
    openDesert();
    QFile grid(folder.filePath("slope.asc"));
    ASSERT_TRUE(grid.open(QIODevice::WriteOnly));
    grid.write("ncols 20\nnrows 16\nxllcorner 0\nyllcorner 0\ncellsize 1\n");
    for (int cell = 0; cell < 20 * 16; ++cell) {
        grid.write(QByteArray::number(cell) + (cell % 20 == 19 ? '\n' : ' '));
    }
    grid.close();
    trigger("load-terrain");
    chooseFile(grid.fileName());
    find<QMessageBox>("advice").defaultButton()->click();
    settle();
    EXPECT_EQ(frame().extent.edges, (Box{0, 0, 20, 16}));

    trigger("step");
    const std::uint64_t loaded = world()->checksum();
    ASSERT_TRUE(grid.remove());
    trigger("undo");
    trigger("undo");
    EXPECT_EQ(frame().extent.edges, (Box{0, 0, 48, 48}));
    trigger("redo");
    trigger("redo");
    EXPECT_EQ(world()->checksum(), loaded);
}

TEST_F(LaboratoryTest, ALongJumpShowsProgressAndCanBeCancelled) {
    openDesert();
    session().post(runner::goToJob("Jump", 1'000'000'000));
    waitFor([&] { return find<QWidget>("activity").isVisible() && frame().step > 0; });
    find<QAbstractButton>("cancel-activity").click();
    waitFor([&] { return session().settled() && !find<QWidget>("activity").isVisible(); });
    EXPECT_EQ(frame().undoLabel, "Jump");

    session().post(runner::goToJob("Jump", 1'000'000'000));
    waitFor([&] { return find<QAction>("run").text() == "&Pause"; });
    trigger("run");
    EXPECT_FALSE(session().running());
}

TEST_F(LaboratoryTest, ASavedScenarioOpensAsTheSameWorld) {
    openDesert();
    trigger("random");
    const auto saved = world();
    trigger("save-scenario");
    chooseFile(folder.filePath("mine"));
    trigger("world-life");
    session().setRunning(false);
    trigger("open");
    chooseFile(folder.filePath("mine.toml"));
    waitFor([&] { return window.windowTitle().startsWith("mine.toml"); });
    EXPECT_EQ(frame().settings, saved->settings());
    EXPECT_EQ(world()->checksum(), saved->checksum());
}

TEST_F(LaboratoryTest, TheGalleryShowsEveryScenarioAndRunsTheChosenOne) {
    trigger("gallery");
    auto& list = find<QListWidget>("gallery");
    ASSERT_GE(list.count(), 6);
    EXPECT_EQ(list.count(), QDir(CELLARIUM_SOURCE_DIR "/data/scenarios", "*.toml").count());
    list.setCurrentRow(list.count() - 1);
    const QString title = list.currentItem()->text();
    find<QDialog>("gallery-dialog").accept();
    waitFor([&] { return window.windowTitle().startsWith(title) && frame().step > 0; });
}

TEST_F(LaboratoryTest, TheSlicesAreLinkedAndABrushPaintsOnItsOwn) {
    openHeat();
    EXPECT_EQ(session().viewpoint().focus(), (Position{12, 10, 8}));
    workspace().view().canvases()[1]->setFocus();
    drag({3, 10, 13}, {3, 10, 13});
    press(Qt::Key_PageUp);
    find<QSlider>("slice-x").setValue(4);
    settle();
    for (const Viewport& viewport : frame().request.viewports) {
        EXPECT_EQ(viewport.focus, (Position{4, 11, 13}));
    }

    const ReadingValue before = read({20, 11, 2}, "temperature");
    press(Qt::Key_F2);
    drag({20, 11, 2}, {20, 11, 2});
    EXPECT_NE(read({20, 11, 2}, "temperature"), before);
    EXPECT_EQ(read({20, 11, 9}, "temperature"), before);
}

TEST_F(LaboratoryTest, DraggingTurnsTheVolume) {
    openHeat();
    VolumeView* volume = workspace().view().volume();
    const QImage before = volume->grab().toImage();
    QTest::mousePress(volume, Qt::LeftButton, {}, {50, 50});
    QTest::mouseMove(volume, {120, 70});
    QTest::mouseRelease(volume, Qt::LeftButton, {}, {120, 70});
    settle();
    EXPECT_NE(volume->grab().toImage(), before);
}

TEST_F(LaboratoryTest, ADeepWorldsSizesFallBackLikeAnyOthers) {
    openHeat();
    trigger("settings");
    type("depth", "3");
    find<QPushButton>("create").click();
    settle();
    EXPECT_EQ(frame().extent.depth, 64);
}

TEST_F(LaboratoryTest, TheBenchmarkCanBeCancelledAndBeginsWithTheWorldInSight) {
    trigger("run");
    trigger("benchmark");
    find<QDialog>("benchmark-dialog").reject();
    waitFor([&] { return workspace().findChild<QDialog*>() == nullptr; });
    trigger("benchmark");
    const auto& kernels = find<QTreeWidget>("benchmark-kernels");
    EXPECT_EQ(kernels.topLevelItemCount(), io::worldKinds().size());
    EXPECT_EQ(kernels.currentItem()->parent()->text(0), qt(workspace().session().kind().label));
    const auto& chart = find<QWidget>("benchmark-chart");
    waitFor([&] { return !chart.accessibleDescription().isEmpty(); });
    EXPECT_TRUE(chart.accessibleDescription().contains(qt(nameOf(simd::bestIsa()))));
    EXPECT_GT(kernels.currentItem()->text(1).toDouble(), 0);
    EXPECT_EQ(banner(), "");
}

} // namespace
} // namespace cellarium::gui
