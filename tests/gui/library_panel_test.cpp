#include "workbench_fixture.hpp"

#include "gui/life/library_list.hpp"
#include "io/shipped_patterns.hpp"
#include "io/world_kinds.hpp"

#include <QDockWidget>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>

namespace cellarium::gui {
namespace {

class LibraryPanelTest : public WorkbenchTest {
protected:
    void SetUp() override {
        WorkbenchTest::SetUp();
        trigger("library-search");
    }

    [[nodiscard]] LibraryList& list() const { return find<LibraryList>("library-list"); }
    [[nodiscard]] QString description() const {
        return find<QPlainTextEdit>("library-description").toPlainText();
    }

    /// Headings and names.
    [[nodiscard]] QString shownRows() const {
        QStringList rows;
        for (QTreeWidgetItemIterator item(&list()); *item != nullptr; ++item) {
            rows << (*item)->text(0);
        }
        return rows.join('|');
    }

    void write(const QString& name, const QByteArray& content) const {
        QDir().mkpath(QFileInfo(folder.filePath(name)).path());
        QFile file(folder.filePath(name));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(content);
    }

    void waitForNote(const QWidget& parent, const QString& text) const {
        waitFor([&] { return parent.findChild<QLabel*>("library-note")->text().contains(text); });
    }
};

TEST(Library, DescribesEveryBuiltInPattern) {
    const std::vector<LibraryEntry> entries = builtInPatterns();
    EXPECT_EQ(entries.size(), io::shippedPatterns().size());
    for (const LibraryEntry& entry : entries) {
        EXPECT_FALSE(entry.thumbnail.isNull() || entry.fact.isEmpty() || entry.description.isEmpty())
            << entry.name.toStdString();
    }
    const auto glider = std::ranges::find(entries, "Glider", &LibraryEntry::name);
    EXPECT_EQ(glider->fact, "Period 4, c/4 diagonal");
    EXPECT_EQ(glider->thumbnail.size(), QSize(3, 3));
}

TEST_F(LibraryPanelTest, SearchesStampsAndOpens) {
    type("library-words", "GUN  simkin");
    EXPECT_EQ(shownRows(), "Simkin glider gun");
    type("library-words", "no such thing");
    EXPECT_EQ(shownRows(), "");
    EXPECT_FALSE(find<QAction>("library-stamp").isEnabled());

    type("library-words", "glider");
    EXPECT_TRUE(description().contains("c/4 diagonal"));
    press(Qt::Key_Return);
    EXPECT_TRUE(canvas().hasFocus());
    click({0, 0}, Qt::ShiftModifier);
    click({8, 0});
    EXPECT_EQ(population(), 10);

    type("library-words", "pulsar");
    QTest::mouseClick(&find<QWidget>("library-open-button"), Qt::LeftButton);
    waitFor([this] { return population() == 48; });
    EXPECT_TRUE(window.windowTitle().startsWith("Pulsar"));
}

TEST_F(LibraryPanelTest, MatchesPhrasesRanksByNameAndNamesAnUnsupportedRule) {
    write("mine/a.rle", "#N Two\n#C A period 2 oscillator, 3 cells wide, that beats a Snark.\n3o!");
    write("mine/b.rle", "#N Thirty\n#C Of period 30.\n3o!");
    write("mine/c.rle", "#N Three\n#C A period-3 oscillator.\n3o!");
    write("mine/d.rle", "#N Snark loop\n3o!");
    write("mine/odd.rle", "x = 1, y = 1, rule = CopperMaze\no!");
    trigger("library-folder");
    chooseFile(folder.filePath("mine"));
    waitForNote(window, "5 pattern files");
    type("library-words", "mine period 3");
    EXPECT_EQ(shownRows(), "Three");
    type("library-words", "snark");
    EXPECT_EQ(shownRows(), "Snark|Snark loop|Two");
    type("library-words", "odd.rle");
    EXPECT_EQ(list().currentEntry()->fact, "Rule not supported");
    trigger("library-forget");
}

TEST_F(LibraryPanelTest, AllTabsShareOneLibraryWhichFollowsTheRuleFolder) {
    write("mine/odd.rle", "x = 1, y = 1, rule = Copper\no!");
    write("rules/Copper.rule",
          "@RULE Copper\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n100000\n");
    const Workspace* first = &workspace();
    const LibraryList* shared = &list();
    trigger("new-pattern");
    waitFor([&] { return &workspace() != first && session().hasWorld(); });
    trigger("library-folder");
    chooseFile(folder.filePath("mine"));
    waitForNote(window, "1 cannot be read");
    trigger("close-tab");
    waitFor([&] { return &workspace() == first; });
    EXPECT_EQ(&list(), shared);
    EXPECT_TRUE(list().isVisible());

    session().edit(runner::settingsEdit("Rules", frame().settings.table(),
                                        {{"rules", folder.filePath("rules").toStdString()}}));
    waitFor([&] { return find<QLabel>("library-note").text() == "Your folder has 1 pattern file."; });
    type("library-words", "odd.rle");
    trigger("library-stamp");
    click({0, 0});
    EXPECT_EQ(population(), 1);

    write("mine/unseen.rle", "o!");
    trigger("new-pattern");
    waitFor([&] { return &workspace() != first && session().hasWorld(); });
    EXPECT_EQ(find<QLabel>("library-note").text(), "Your folder has 1 pattern file.");
    EXPECT_EQ(shownRows(), "odd.rle");
}

TEST_F(LibraryPanelTest, APatternDroppedOnTheCanvasLandsThere) {
    type("library-words", "block");
    const std::unique_ptr<QMimeData> data(list().model()->mimeData({list().currentIndex()}));
    drop(*data, canvas().mapTo(&workspace(), pointOf({4, 7})));
    EXPECT_EQ(cells(), (Cells{{3, 6}, {4, 6}, {3, 7}, {4, 7}}));
}

TEST_F(LibraryPanelTest, TheUsersFolderIsListedRememberedAndForgotten) {
    const QString builtIn = shownRows();
    write("mine/Row.RLE", "#N <b>Row</b>\r\n#C Made on a Tuesday.\r\nx = 7, y = 1\r\n7o!\r\n");
    write("mine/broken.rle", "<html>404</html>");
    write("mine/letter.doc", "Dear all");
    write("mine/älter/dot.cells", "O\n");
    trigger("library-folder");
    chooseFile(folder.filePath("mine"));
    waitForNote(window, "3 pattern files. 1 cannot be read.");
    EXPECT_EQ(shownRows(), "mine|älter|dot.cells|broken.rle|<b>Row</b>|" + builtIn);

    type("library-words", "broken");
    EXPECT_TRUE(description().startsWith("In broken.rle at line 1,"));
    EXPECT_FALSE(find<QAction>("library-open").isEnabled());
    type("library-words", "tuesday");
    trigger("library-stamp");
    click({0, 0});
    EXPECT_EQ(population(), 7);

    {
        MainWindow next(installFeatures);
        next.start();
        waitForNote(next, "3 pattern files");
    }
    QDir(folder.filePath("mine")).removeRecursively();
    trigger("library-stamp");
    EXPECT_TRUE(banner().startsWith("Row.RLE: "));
    trigger("library-reload");
    waitForNote(window, "missing");
    trigger("library-forget");
    type("library-words", "");
    EXPECT_EQ(shownRows(), builtIn);
    EXPECT_FALSE(find<QLabel>("library-note").isVisible());
}

TEST_F(LibraryPanelTest, AFloatingPanelIsOpenOrClosedInAllTabsAlike) {
    const auto dock = [this] { return workspace().findChild<QDockWidget*>("library"); };
    const Session* first = &session();
    dock()->setFloating(true);
    trigger("new-pattern");
    waitFor([&] { return &session() != first && session().hasWorld(); });
    const Session* second = &session();
    window.showWorld(io::worldKindNamed("heat"));
    session().setRunning(false);
    workspace().worldChosen(first);
    EXPECT_TRUE(dock()->isVisible());
    dock()->close();
    workspace().worldChosen(second);
    EXPECT_FALSE(dock()->isVisible());
}

} // namespace
} // namespace cellarium::gui
