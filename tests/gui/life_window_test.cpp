#include "window_fixture.hpp"

#include "gui/shell/files/opening.hpp"
#include "gui/support/text.hpp"
#include "life/life_world.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTest>

namespace cellarium::gui {
namespace {

constexpr const char* gliderText = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!";

class LifeWindowTest : public WindowTest {
protected:
    [[nodiscard]] int darkPixels() const {
        const QImage shown = canvas().grab().toImage();
        int count = 0;
        for (int y = 0; y < shown.height(); ++y) {
            for (int x = 0; x < shown.width(); ++x) {
                count += qGray(shown.pixel(x, y)) < 200 ? 1 : 0;
            }
        }
        return count;
    }
    void goTo(const QString& text) const {
        trigger("go-to");
        auto* dialog = workspace().findChildren<QDialog*>("counts").last();
        dialog->findChild<QLineEdit*>()->setText(text);
        dialog->accept();
        settle();
    }
};

TEST(MainWindow, StartsWithLifeRunningEvenIfItsFileIsMissing) {
    MainWindow window(installFeatures);
    window.start("no such file.rle");
    window.show();
    EXPECT_TRUE(QTest::qWaitFor([&] { return window.current()->session().frame().step > 1; }, 30'000));
    EXPECT_TRUE(window.findChild<QLabel*>("banner-text")->text().contains("no such file.rle"));
}

TEST_F(LifeWindowTest, TheMouseDrawsAndErasesWithoutGaps) {
    trigger("clear");
    drag({-40, -10}, {39, 20});
    EXPECT_EQ(population(), 80);
    EXPECT_EQ(canvas().grab().toImage().pixelColor(pointOf({39, 20})), QColor(Qt::black));
    drag({-40, -10}, {39, 20}); // From a live cell, the pencil erases.
    EXPECT_EQ(population(), 0);
    trigger("undo");
    press(Qt::Key_F3);
    drag({39, 25}, {39, 15});
    EXPECT_EQ(population(), 79);
    trigger("undo");
    trigger("undo");
    EXPECT_EQ(population(), 0);
}

TEST_F(LifeWindowTest, WhatIsDrawnWhileRunningIsReplayed) {
    trigger("clear");
    trigger("run");
    waitFor([&] { return frame().step > 1; });
    drag({-20, 0}, {20, 0});
    waitFor([&] { return population() > 0; });
    const BigInt drawn = frame().step;
    waitFor([&] { return frame().step > drawn + 3; });
    trigger("run");
    const auto end = world();
    goTo("1");
    EXPECT_EQ(population(), 0);
    goTo(qt(end->step().toString()));
    EXPECT_EQ(world()->checksum(), end->checksum());
}

TEST_F(LifeWindowTest, KeysFollowGollyWhileTheCanvasHasTheFocus) {
    const std::uint64_t start = world()->checksum();
    press(Qt::Key_Space);
    press(Qt::Key_Plus);
    press(Qt::Key_Plus);
    EXPECT_EQ(find<QComboBox>("speed").currentText(), "4 per frame");
    press(Qt::Key_Tab);
    EXPECT_EQ(frame().step, 5);
    press(Qt::Key_Backspace);
    EXPECT_EQ(frame().step, 4);
    waitFor([&] {
        return find<QWidget>("world-status")
            .accessibleDescription()
            .startsWith("Generation 4; Population " + shortText(population()));
    });

    const double fitted = canvas().camera().cellSize();
    press(Qt::Key_BracketRight);
    EXPECT_GT(canvas().camera().cellSize(), fitted);
    press(Qt::Key_F);
    EXPECT_EQ(canvas().camera().cellSize(), fitted);

    press(Qt::Key_Return);
    EXPECT_TRUE(session().running());
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_EQ(world()->checksum(), start);

    press(Qt::Key_F6);
    ASSERT_FALSE(canvas().hasFocus());
    press(Qt::Key_Plus);
    EXPECT_EQ(find<QComboBox>("speed").currentText(), "4 per frame");
    for (int region = 0; region < 10 && !canvas().hasFocus(); ++region) {
        press(Qt::Key_F6);
    }
    EXPECT_TRUE(canvas().hasFocus());
}

TEST_F(LifeWindowTest, ALoneGliderShowsFromFarOutAndAutoFitFollowsIt) {
    open(gliderText);
    canvas().zoom(-90, {100, 100});
    settle();
    EXPECT_GT(canvas().camera().level(), 70);
    EXPECT_GT(darkPixels(), 0);

    trigger("auto-fit");
    goTo("4e3");
    EXPECT_TRUE(canvas().rect().contains(pointOf({1001, 1001})));
    EXPECT_GE(canvas().camera().cellSize(), 8);
}

TEST_F(LifeWindowTest, GoToReachesAstronomicalGenerationsAndComesBack) {
    open(gliderText);
    goTo("2^100");
    const BigInt far = BigInt(1) << 98;
    press(Qt::Key_F);
    EXPECT_EQ(canvas().grab().toImage().pixelColor(pointOf({far + 1, far})), QColor(Qt::black));
    waitFor([&] {
        return find<QWidget>("world-status").accessibleDescription() ==
               "Generation 1,267,650,600,228,229,401,496,703,205,376; Population 5; Engine hashlife";
    });
    drag({far - 5, far}, {far - 5, far + 2});
    EXPECT_EQ(population(), 8);
    EXPECT_EQ(frame().content, (Box{far - 5, far, 8, 3}));
    goTo("1,000,000");
    EXPECT_EQ(frame().content, (Box{250'000, 250'000, 3, 3}));
}

TEST_F(LifeWindowTest, ALongJumpInMixedColoursOffersOneColour) {
    open("world = 'life'\n[settings]\ntopology = 'open'\nwidth = 16\nheight = 16\nfill-colors = 'random'\n");
    trigger("colors-rainbow");
    goTo("1e12");
    const auto& question = find<QMessageBox>("advice");
    const auto buttons = question.buttons();
    (*std::ranges::find_if(buttons, [](auto* button) {
        return button->text().contains("one colour");
    }))->click();
    settle();
    EXPECT_EQ(frame().step, 1'000'000'000'000);
}

TEST_F(LifeWindowTest, APatternKeepsTheUsersColoursAndAScenarioBringsItsOwn) {
    const auto colourOfCells = [&] {
        return dynamic_cast<life::LifeWorld&>(*world()).engine().sharedColour();
    };
    const auto engine = [&] { return toText(valueOf(world()->statistics(), "engine")); };
    QByteArray vast = "[M2]\n**$**$\n";
    for (int level = 4; level <= 40; ++level) {
        vast += QString("%1 %2 %2 %2 %2\n").arg(level).arg(level - 3).toUtf8();
    }
    const QByteArray scenario = "world = 'life'\n[settings]\ncolors = 'rgb'\nrgb = '10,20,30'\n";
    open(scenario);
    open(gliderText);
    EXPECT_EQ(frame().settings.text("colors"), "rgb");
    EXPECT_EQ(colourOfCells(), (Rgb{10, 20, 30}));
    open(vast);
    EXPECT_EQ(colourOfCells(), (Rgb{10, 20, 30}));
    EXPECT_EQ(engine(), "hashlife");

    open(gliderText);
    trigger("colors-rainbow");
    open(gliderText);
    EXPECT_EQ(frame().settings.text("colors"), "rainbow");
    EXPECT_EQ(colourOfCells(), (Rgb{255, 0, 0}));
    open(vast);
    EXPECT_EQ(banner(), "");
    EXPECT_EQ(frame().settings.text("colors"), "black");
    EXPECT_EQ(frame().settings[SettingKey<Rgb>{"rgb"}], (Rgb{10, 20, 30}));
    open(scenario);
    EXPECT_EQ(frame().settings.text("colors"), "rgb");
}

TEST_F(LifeWindowTest, AJumpStopsInTheWorldLeftBehind) {
    open("x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!"); // A soup may settle, and so arrive at once.
    // This rule never settles. A soup that does is at any generation at once.
    open("world = 'life'\n[settings]\nrule = 'B2/S'\n");
    const auto expected = world();
    Session& left = session();
    left.post(runner::goToJob("Jump", BigInt(1) << 60));
    left.post(runner::goToJob("Waiting jump", BigInt(1) << 61));
    waitFor([&] { return frame().step > 0; });
    trigger("world-heat");
    waitFor([&] { return left.settled(); });
    ASSERT_LT(left.frame().step, BigInt(1) << 60);

    trigger("world-life");
    EXPECT_FALSE(session().running());
    Progress progress;
    expected->advance(frame().step, progress);
    EXPECT_EQ(world()->checksum(), expected->checksum());
}

TEST_F(LifeWindowTest, ExamplesHaveTheirKnownFates) {
    for (const auto& [name, step, cells] :
         {std::tuple{"glider", "100", 5}, {"gosper-glider-gun", "30", 41}, {"acorn", "5,206", 633}}) {
        trigger(QString("example-") + name);
        goTo(step);
        EXPECT_EQ(population(), cells) << name;
    }
}

TEST_F(LifeWindowTest, AMalformedFileIsNamedAndTheWorldStays) {
    const std::uint64_t before = world()->checksum();
    QFile file(folder.filePath("<b>bad.rle"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    file.write("#C fine\nx = 3, y = 3, rule = B9/S23\nbo$2bo$3o!");
    file.close();
    trigger("open");
    chooseFile(file.fileName());
    EXPECT_TRUE(banner().contains("<b>bad.rle at line 2,")) << banner().toStdString();
    EXPECT_EQ(find<QLabel>("banner-text").textFormat(), Qt::PlainText);
    EXPECT_EQ(world()->checksum(), before);
    press(Qt::Key_Escape);
    EXPECT_EQ(banner(), "");
}

TEST_F(LifeWindowTest, TheClipboardOpensAndSavingKeepsItsComments) {
    QApplication::clipboard()->setText(QString("#N <i>Walker</i>\n#C Goes & goes\n") + gliderText);
    trigger("open-clipboard");
    trigger("step");
    const std::uint64_t saved = world()->checksum();
    trigger("save-pattern");
    chooseFile(folder.filePath("walker"));
    trigger("random");

    drop(folder.filePath("walker.rle"));
    EXPECT_EQ(world()->checksum(), saved);
    EXPECT_EQ(frame().step, 1);
    EXPECT_EQ(find<QLineEdit>("notes-name").text(), "<i>Walker</i>");
    EXPECT_EQ(find<QPlainTextEdit>("comments").toPlainText(), "Goes & goes");
    EXPECT_TRUE(window.windowTitle().startsWith("walker.rle"));
}

} // namespace
} // namespace cellarium::gui
