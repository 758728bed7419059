// The desert's chronicle, tree of descent and reasons, in the window.

#include "window_fixture.hpp"

#include "desert/kind.hpp"
#include "desert/story/names.hpp"
#include "desert/view/painter.hpp"
#include "gui/desert/descent_layout.hpp"
#include "gui/desert/descent_view.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "heat/kind.hpp"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QTest>
#include <QTreeWidget>
#include <random>

namespace cellarium::gui {
namespace {

class StoryTest : public WindowTest {
protected:
    /// Shrubs are planted at step 100, and the census of step 240 finds them.
    void plantAndGrow() {
        open("world = 'desert'\n[settings]\nwidth = 48\nheight = 48\npreset = 'evolving'\norigin = "
             "0\nmutation = 0\n");
        goTo(100);
        trigger("brush-plant-shrub");
        drag({10, 10}, {30, 10});
        goTo(480);
    }
    void goTo(int step) {
        session().post(runner::goToJob("Go to", step));
        waitForStep(step);
    }
    void waitForStep(int step) {
        waitFor([&] { return frame().step == step && session().settled(); });
    }
};

TEST_F(StoryTest, EventsAreMarksThatAClickGoesToAndFollowUndo) {
    plantAndGrow();
    const Chronicle told = *frame().chronicle;
    ASSERT_FALSE(told.empty());
    EXPECT_EQ(told.front(), (ChronicleEntry{240, "life", "Life takes hold."}));

    auto& timeline = find<QWidget>("timeline");
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, {timeline.width() / 2 + 2, 5});
    waitForStep(240);
    goTo(0);
    EXPECT_EQ(*frame().chronicle, told); // They lie ahead.

    find<QDockWidget>("chronicle").raise();
    auto& list = find<QListWidget>("chronicle");
    waitFor([&] { return list.count() == std::ssize(told); });
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
    waitForStep(240);

    trigger("clear");
    goTo(480);
    EXPECT_TRUE(frame().chronicle->empty());
    waitFor([&] { return list.count() == 0; });
    trigger("undo");
    trigger("undo");
    goTo(480);
    EXPECT_EQ(*frame().chronicle, told);
}

TEST_F(StoryTest, ABranchIsChosenInTheTreeAndExported) {
    plantAndGrow();
    goTo(500);
    find<QDockWidget>("species").raise();
    auto& list = find<QTreeWidget>("species-list");
    waitFor([&] {
        return list.topLevelItemCount() == 1 && list.topLevelItem(0)->toolTip(0).contains("step 240");
    });
    auto& tree = find<QWidget>("descent");
    const QPoint onBranch(tree.width() - 6, tree.height() / 4);
    QTest::mouseClick(&tree, Qt::LeftButton, {}, onBranch);
    const auto chosen = desert::highlightedSpecies(session().viewpoint().style());
    ASSERT_TRUE(chosen);
    EXPECT_TRUE(list.topLevelItem(0)->isSelected());
    EXPECT_EQ(list.topLevelItem(0)->text(0), qt(desert::nameOf(*chosen)));
    const QImage swatch = list.topLevelItem(0)->icon(0).pixmap(12).toImage();
    EXPECT_EQ(swatch.pixelColor(swatch.rect().center()), qt(desert::colourOfSpecies(*chosen)));
    EXPECT_EQ(tree.grab().toImage().pixelColor(onBranch), qt(desert::colourOfSpecies(*chosen)));

    trigger("export-tree");
    chooseFile(folder.filePath("tree.nwk"));
    settle();
    EXPECT_EQ(resource(folder.filePath("tree.nwk")),
              '(' + list.topLevelItem(0)->text(0).replace(' ', '_').toUtf8() + ":480);\n");
}

TEST_F(StoryTest, TheTreeBorrowsTheRoomOfTheProbeButNotThatOfTheSliders) {
    plantAndGrow();
    const QWidget& probe = *find<QDockWidget>("probe").widget();
    find<QDockWidget>("species").raise();
    waitFor([&] { return probe.height() == 0; });
    find<QDockWidget>("chronicle").raise();
    waitFor([&] { return probe.height() > probe.minimumSizeHint().height() + 50; });
    find<QDockWidget>("species").raise();
    waitFor([&] { return probe.height() == 0; });
    auto& sliders = find<QDockWidget>("parameters");
    sliders.raise();
    waitFor([&] { return probe.maximumHeight() > 0; });
    EXPECT_FALSE(sliders.widget()->visibleRegion().isEmpty());
}

TEST(DescentView, APeakIsNeverBelowThePresentShare) {
    DescentView view([](std::optional<desert::Genome>) {});
    view.setDescent(
        {.branches = {{7, desert::Branch::noParent, 240, 240, 0.25}}, .samples = {{240, {{7, 0.25}}}}});
    EXPECT_TRUE(view.describe(7, 0.125).endsWith("Its peak so far is 25.0%."));
    EXPECT_TRUE(view.describe(7, 0.5).endsWith("Its peak so far is 50.0%."));
}

TEST(BrushPictures, TheDesertAndHeatHaveOneForEachBrush) {
    for (const WorldKind* kind : {&desert::kind(), &heat::kind()}) {
        for (const BrushSpec& brush : kind->brushes) {
            const std::string subject = brush.name.substr(brush.name.find('-') + 1);
            EXPECT_FALSE(signedIcon(qt(kind->name + '-' + subject), {}).isNull()) << brush.name;
        }
    }
}

TEST_F(StoryTest, TheProbeSaysWhatLimitsLifeAndWhereWaterGoes) {
    plantAndGrow();
    session().viewpoint().setPinned(Position{20, 10});
    waitFor([&] { return find<QLabel>("probe-reason").text() == qt(world()->explain({20, 10}, {}).reason); });
    EXPECT_TRUE(find<QLabel>("probe-reason").text().contains(" a step."));
}

TEST(DescentLayout, GivesEachSpindleItsSharesAndRoomOfItsOwn) {
    std::mt19937 random(1);
    desert::Descent descent;
    for (int step = 0; step < 100; ++step) {
        desert::ShareSample& sample = descent.samples.emplace_back(desert::ShareSample{step});
        const int parent =
            step == 0 ? desert::Branch::noParent : std::max(0, step - 1 - static_cast<int>(random() % 9));
        descent.branches.push_back({static_cast<desert::Genome>(random()), parent, step,
                                    std::min(99, step + static_cast<int>(random() % 20))});
        for (const desert::Branch& branch : descent.branches) {
            if (branch.last >= step) {
                sample.shares.push_back({branch.genome, static_cast<double>(1 + random() % 100) / 1000});
            }
        }
    }
    const DescentLayout layout = layOut(descent, std::nullopt);
    ASSERT_GE(layout.spindles.size(), 28U);
    for (std::size_t at = 0; at < descent.samples.size(); ++at) {
        std::map<double, double> bottomsByTop;
        for (const Spindle& spindle : layout.spindles) {
            if (at >= spindle.firstSample && at < spindle.firstSample + spindle.shares.size()) {
                const double share = spindle.shares[at - spindle.firstSample];
                const auto& shares = descent.samples[at].shares;
                const auto found = std::ranges::find(shares, spindle.branch.genome, &desert::Species::genome);
                ASSERT_EQ(share, found == shares.end() ? 0 : found->share);
                bottomsByTop[spindle.middle - share / 2] = spindle.middle + share / 2;
            }
        }
        double filled = 0;
        for (const auto& [top, bottom] : bottomsByTop) {
            ASSERT_GT(top, std::exchange(filled, bottom)) << at;
        }
        ASSERT_LT(filled, layout.height);
    }
}

} // namespace
} // namespace cellarium::gui
