#include "window_fixture.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QImage>
#include <QLabel>
#include <QProcess>
#include <QPushButton>

namespace cellarium::gui {
namespace {

class ExportTest : public WindowTest {
protected:
    void pick(const QString& box, const QString& item) const {
        auto& choices = find<QComboBox>(box);
        ASSERT_GE(choices.findText(item), 0) << item.toStdString();
        choices.setCurrentText(item);
    }

    [[nodiscard]] QString shownSize() const { return find<QLabel>("picture-size").text(); }

    void click(const QString& button) const {
        find<QPushButton>(button).click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// "width,height,frames", as ffprobe counts them.
    static QString measure(const QString& film) {
        QProcess probe;
        probe.start("ffprobe", {"-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                                "stream=width,height,nb_read_frames", film});
        probe.waitForFinished();
        return probe.readAllStandardOutput().trimmed();
    }
};

TEST_F(ExportTest, APictureHasTheSizeShownAndTheCellsOfTheWorld) {
    open("x = 3, y = 2\nobo$bo!\n");
    trigger("export-picture");
    pick("picture-scale", "4 pixels per cell");
    EXPECT_EQ(shownSize(), "12 × 8 pixels");
    click("picture-save");
    chooseFile(folder.filePath("cells.png"));

    const QImage picture(folder.filePath("cells.png"));
    ASSERT_EQ(picture.size(), QSize(12, 8));
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 12; ++x) {
            EXPECT_EQ(picture.pixel(x, y), (x / 4 + y / 4) % 2 == 0 ? 0xff000000 : 0xffffffff);
        }
    }
}

TEST_F(ExportTest, TheCopiedViewMatchesTheCanvas) {
    canvas().zoom(4, canvas().rect().center());
    const Position first = canvas().cellAt({0, 0});
    const Position last = canvas().cellAt(canvas().rect().bottomRight());
    trigger("export-picture");
    pick("picture-subject", "What is in view");
    pick("picture-scale", "1 pixel per cell");
    click("picture-copy");
    settle();

    const QImage picture = QApplication::clipboard()->image();
    ASSERT_EQ(picture.width(), last.x - first.x + 1);
    ASSERT_EQ(picture.height(), last.y - first.y + 1);
    const auto cells = world();
    for (int x = 0; x < picture.width(); ++x) {
        const bool alive =
            cells->probe({first.x + x, first.y + 3}).front().value == ReadingValue(std::string("alive"));
        EXPECT_EQ(picture.pixel(x, 3), alive ? 0xff000000 : 0xffffffff);
    }
}

TEST_F(ExportTest, AnAbsurdSizeIsRefusedBeforeAnyPainting) {
    open("#Life 1.06\n0 0\n9999999 9999999\n");
    trigger("export-picture");
    EXPECT_TRUE(find<QPushButton>("picture-save").isEnabled());
    pick("picture-scale", "1 pixel per cell");
    EXPECT_FALSE(find<QPushButton>("picture-save").isEnabled());
    EXPECT_FALSE(find<QPushButton>("picture-copy").isEnabled());
    EXPECT_TRUE(find<QLabel>("picture-note").text().startsWith("Too large"));
}

TEST_F(ExportTest, AFilmHasTheFirstStateEveryIntervalAndTheLast) {
    trigger("record-film");
    pick("picture-scale", "2 pixels per cell");
    type("film-every", "none");
    EXPECT_FALSE(find<QPushButton>("film-record").isEnabled());
    type("film-every", "4");
    type("film-steps", "10");
    EXPECT_TRUE(find<QLabel>("picture-note").text().startsWith("4 frames"));
    click("film-record");
    chooseFile(folder.filePath("run.mp4"));
    EXPECT_EQ(frame().step, 10) << banner().toStdString();
    EXPECT_EQ(measure(folder.filePath("run.mp4")), "200,200,4");
}

TEST_F(ExportTest, CancelKeepsTheFramesSoFar) {
    trigger("record-film");
    pick("picture-scale", "1 pixel per cell");
    type("film-steps", "2^60");
    click("film-record");
    bool cancelled = false;
    QObject watcher;
    QObject::connect(&session(), &Session::frameArrived, &watcher, [&] {
        if (frame().step > 2 && !std::exchange(cancelled, true)) {
            session().cancel();
        }
    });
    chooseFile(folder.filePath("run.gif"));

    // The step that was under way may or may not have become a frame.
    const BigInt frames = measure(folder.filePath("run.gif")).section(',', 2).toInt();
    EXPECT_GE(frames, frame().step);
    EXPECT_LE(frames, frame().step + 1);
}

TEST_F(ExportTest, ANameOfAnotherFormatIsRefused) {
    trigger("record-film");
    click("film-record");
    chooseFile(folder.filePath("run.avi"));
    EXPECT_TRUE(banner().contains(".gif or .mp4 or .webm")) << banner().toStdString();
    EXPECT_FALSE(QFileInfo::exists(folder.filePath("run.avi")));
    EXPECT_EQ(frame().step, 0);
}

TEST_F(ExportTest, APlotIsNotWrittenUnderTheNameOfASavedWorld) {
    trigger("export-plot");
    chooseFile(folder.filePath("run.cellarium"));
    EXPECT_TRUE(banner().contains("must end in .csv")) << banner().toStdString();
    EXPECT_FALSE(QFileInfo::exists(folder.filePath("run.cellarium")));
}

} // namespace
} // namespace cellarium::gui
