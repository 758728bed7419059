// What holds for every kind of world, with no knowledge of any.

#include "window_fixture.hpp"

#include "gui/features/panels/plot.hpp"
#include "gui/support/text.hpp"
#include "io/world_kinds.hpp"

#include <QAction>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTreeWidget>

namespace cellarium::gui {
namespace {

class EveryWorldTest : public WindowTest, public testing::WithParamInterface<const WorldKind*> {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        open(QString("world = \"%1\"\n[settings]\nwidth = 48\nheight = 40\n").arg(qt(kind.name)).toUtf8());
        ASSERT_EQ(&session().kind(), &kind) << banner().toStdString();
    }

    void expectProbeShows(const Position& cell) const {
        const Readings expected = world()->probe(cell);
        const auto* table = find<QDockWidget>("probe").findChild<QTreeWidget*>();
        ASSERT_FALSE(expected.empty());
        waitFor([&] {
            QMap<QString, QString> shown;
            for (int row = 0; row < table->topLevelItemCount(); ++row) {
                for (const int column : {0, 3}) {
                    shown[table->topLevelItem(row)->text(column)] =
                        table->topLevelItem(row)->text(column + 1);
                }
            }
            return std::ranges::all_of(expected, [&](const Reading& reading) {
                return reading.label.empty() || shown[qt(reading.label)] == shortText(reading.value);
            });
        });
    }

    const WorldKind& kind = *GetParam();
};

TEST_P(EveryWorldTest, TheProbeShowsTheCoresValuesAndPinsWithoutDrawing) {
    const std::uint64_t untouched = world()->checksum();
    const Position cell{7, 9, session().viewpoint().focus().z};
    QTest::mouseMove(window.windowHandle(), canvas().mapTo(&window, pointOf(cell)));
    expectProbeShows(cell);
    EXPECT_EQ(find<QLabel>("probe-note").text().contains("no physical units"),
              kind.continuous && modelOf(frame().settings).empty());

    QTest::mouseClick(&canvas(), Qt::RightButton, {}, pointOf(cell));
    QTest::mouseMove(window.windowHandle(), canvas().mapTo(&window, pointOf({1, 1})));
    EXPECT_EQ(world()->checksum(), untouched);
    trigger("step");
    expectProbeShows(cell);
    EXPECT_EQ(frame().probe.samples().size(), 2);

    press(Qt::Key_P);
    EXPECT_EQ(session().viewpoint().pinned(), (Position{1, 1, cell.z}));
    type("probe-cell", kind.dimensions == 3 ? "(3, 4, 5)" : "(3, 4)");
    QTest::keyClick(&find<QLineEdit>("probe-cell"), Qt::Key_Return);
    ASSERT_EQ(session().viewpoint().pinned(), (Position{3, 4, kind.dimensions == 3 ? 5 : 0}));
    expectProbeShows(*session().viewpoint().pinned());
    EXPECT_FALSE(session().running()); // Enter in a field is not the canvas's Enter.
}

TEST_P(EveryWorldTest, NumberKeysChooseViewsThatAreTheCoresPictures) {
    for (std::size_t view = 0; view < kind.views.size() && view < 9; ++view) {
        if (const Condition& needs = kind.views[view].needs; !needs.holdsIn(frame().settings)) {
            trigger(qt(needs.setting + '-' + needs.choices.front()));
        }
        press(static_cast<Qt::Key>(Qt::Key_1 + view));
        Image expected;
        world()->paint(frame().request.viewports.front(), {view}, expected);
        EXPECT_EQ(*frame().pictures.front(), expected) << view;
        EXPECT_EQ(find<QWidget>("legend").accessibleDescription(), qt(kind.views[view].help));
    }
    for (const LayerSpec& layer : kind.layers) {
        trigger("layer-" + qt(layer.name));
        EXPECT_NE(frame().request.style.shows(layer), layer.shownByDefault);
    }
}

TEST_P(EveryWorldTest, BrushesClearAndRunsAreUndoneAndRedone) {
    std::vector<std::uint64_t> states{world()->checksum()};
    trigger("brush-" + qt(kind.brushes.front().name));
    drag({2, 3}, {15, 12});
    states.push_back(world()->checksum());
    for (const char* action : {"step-frame", "clear", "random"}) {
        trigger(action);
        states.push_back(world()->checksum());
    }
    EXPECT_NE(states[0], states[1]);
    for (std::size_t i = states.size() - 1; i-- > 0;) {
        trigger("undo");
        EXPECT_EQ(world()->checksum(), states[i]) << i;
    }
    for (std::size_t i = 1; i < states.size(); ++i) {
        trigger("redo");
        EXPECT_EQ(world()->checksum(), states[i]) << i;
    }
}

TEST_P(EveryWorldTest, TheWorldLeftBehindStaysPausedAndIntact) {
    const auto kinds = io::worldKinds();
    const WorldKind& other = *kinds[&kind == kinds.front() ? kinds.size() - 1 : 0];
    const auto expected = world();
    trigger("run");
    trigger("world-" + qt(other.name));
    EXPECT_EQ(&session().kind(), &other);
    trigger("world-" + qt(kind.name));
    EXPECT_FALSE(session().running());
    Progress progress;
    expected->advance(frame().step, progress);
    EXPECT_EQ(world()->checksum(), expected->checksum());
}

TEST_P(EveryWorldTest, RecordingStreamsRowsAndFillsThePlot) {
    trigger("record-statistics");
    auto& dialog = find<QDialog>("counts");
    dialog.findChildren<QLineEdit*>().front()->setText("25");
    dialog.accept();
    chooseFile(folder.filePath("run.csv"));
    EXPECT_EQ(frame().step, 25);

    QFile file(folder.filePath("run.csv"));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    const QByteArrayList rows = file.readAll().trimmed().split('\n');
    ASSERT_EQ(rows.size(), 5);
    EXPECT_TRUE(rows[3].startsWith("20,"));

    trigger("export-plot");
    chooseFile(folder.filePath("plot.csv"));
    QFile plotted(folder.filePath("plot.csv"));
    ASSERT_TRUE(plotted.open(QIODevice::ReadOnly));
    const QByteArrayList plottedRows = plotted.readAll().trimmed().split('\n');
    EXPECT_EQ(plottedRows.front(), rows.front());
    EXPECT_EQ(plottedRows.back(), rows.back());
    find<QDockWidget>("statistics").raise();
    const auto* plot = dynamic_cast<Plot*>(find<QDockWidget>("statistics").findChild<QWidget*>("plot"));
    waitFor([&] { return plot->pointCount() == plottedRows.size() - 1; });
}

TEST_P(EveryWorldTest, EveryActionIsInAMenuAndNoKeyIsTakenTwice) {
    QList<QAction*> inMenus;
    for (const QMenu* menu : workspace().findChildren<QMenu*>()) {
        inMenus << menu->actions();
    }
    QList<QKeySequence> keys;
    for (QAction* action : workspace().findChildren<QAction*>(Qt::FindDirectChildrenOnly)) {
        EXPECT_TRUE(inMenus.contains(action)) << action->text().toStdString();
        for (const QKeySequence& key : action->shortcuts()) {
            EXPECT_FALSE(keys.contains(key)) << key.toString().toStdString();
            keys << key;
        }
    }
}

TEST_P(EveryWorldTest, ALaterFeatureStandsInItsPlaceAndNoLineStandsAlone) {
    QAction* late = workspace().addAction(InMenu::RunStepping, {"late", "Late"}, [] {});
    for (const QWidget* host : workspace().findChildren<QWidget*>()) {
        QList<QAction*> shown = host->actions();
        shown.removeIf([](const QAction* action) { return !action->isVisible(); });
        if (shown.contains(late)) {
            EXPECT_EQ(shown[shown.indexOf(late) + 1], &find<QAction>("reset"));
        }
        for (qsizetype i = 0; i < shown.size(); ++i) {
            EXPECT_FALSE(shown[i]->isSeparator() &&
                         (i == 0 || i + 1 == shown.size() || shown[i + 1]->isSeparator()))
                << host->metaObject()->className() << " at " << i;
        }
    }
    EXPECT_EQ(workspace().at(InMenu::RunStepping).actions().back(), late);
}

TEST(ShortText, AReadingThatIsNoFiniteNumberSaysSo) {
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(shortText(ReadingValue(Limits::quiet_NaN())).toStdString(), "nan");
    EXPECT_EQ(shortText(ReadingValue(-Limits::infinity())).toStdString(), "-inf");
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryWorldTest,
                         testing::ValuesIn(io::worldKinds().begin(), io::worldKinds().end()),
                         [](const auto& kind) { return kind.param->name; });

} // namespace
} // namespace cellarium::gui
