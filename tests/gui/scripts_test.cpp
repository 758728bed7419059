// cellarium.window(), the console and the Scripts menu, with real Python processes.

#include "script_fixture.hpp"

#include "gui/shell/files/opening.hpp"
#include "io/world_kinds.hpp"

#include <QAbstractButton>
#include <QDialogButtonBox>
#include <QDir>
#include <QDockWidget>
#include <QScopeGuard>
#include <QStandardPaths>

namespace cellarium::gui {
namespace {

const QString drawDot = "with cellarium.window() as world: world.paste(Pattern('o!')(5, 6))";

TEST_F(ScriptTest, InEveryWorldABlockIsOneUndoStepThatRunsOnToTheSameBits) {
    python("import warnings; warnings.simplefilter('ignore')"); // A new seed makes new land.
    for (const WorldKind* kind : io::worldKinds()) {
        SCOPED_TRACE(kind->name);
        open(QString("world = \"%1\"\n[settings]\nwidth = 24\nheight = 20\n").arg(qt(kind->name)).toUtf8());
        const std::uint64_t before = world()->checksum();
        const QStringList printed =
            python("with cellarium.window() as world:\n"
                   "    print(world.kind, world.checksum, world.copy().advance(7).checksum)\n"
                   "    world.set(seed=99).advance(3).clear()\n"
                   "    world.advance(4)\n"
                   "print('', world.checksum, world.advance(5).checksum)")
                .simplified()
                .split(' ');
        ASSERT_EQ(printed.size(), 5) << transcript().toStdString();
        const auto checksumAt = [&](int word) { return printed[word].toULongLong(nullptr, 16); };
        EXPECT_EQ(printed[0], qt(kind->name));
        EXPECT_EQ(checksumAt(1), before);
        EXPECT_EQ(frame().step, 7);
        EXPECT_EQ(frame().settings.text("seed"), "99");
        EXPECT_EQ(world()->checksum(), checksumAt(3));
        EXPECT_TRUE(session().saveState().unsaved());

        trigger("undo");
        EXPECT_EQ(frame().step, 0);
        EXPECT_EQ(world()->checksum(), before);
        trigger("redo");
        for (const int step : {2, 12}) { // Back before the edit, and through it again.
            session().post(runner::goToJob("Go", step));
        }
        EXPECT_EQ(world()->checksum(), checksumAt(4));
    }
}

TEST_F(ScriptTest, ItReadsAndSetsTheSelectionAndTheViewWithoutAnUndoStep) {
    const std::string undoLabel = frame().undoLabel;
    select(Box{-3, 4, 5, 6});
    EXPECT_EQ(python("with cellarium.window() as world:\n"
                     "    print(world.selection)\n"
                     "    world.selection = world.view = 2 ** 80, -7, 100, 50\n"
                     "x, y, width, height = cellarium.window().view\n"
                     "print(x <= 2 ** 80 < x + width - 100, y <= -7 < y + height - 50, width < 300)"),
              "(-3, 4, 5, 6)\nTrue True True");
    EXPECT_EQ(selection(), (Box{BigInt(1) << 80, -7, 100, 50}));
    EXPECT_EQ(frame().undoLabel, undoLabel);
}

TEST_F(ScriptTest, AFailureChangesNothingAndShowsItsTraceback) {
    const QString file = writeFile("broken.py", "import cellarium\n"
                                                "with cellarium.window() as world:\n"
                                                "    world.paste(cellarium.Pattern('3o!'))\n"
                                                "    world.selection = 0, 0, 3, 1\n"
                                                "    world.set(rule='nonsense')\n");
    trigger("run-script");
    chooseFile(file);
    waitForPython();
    EXPECT_TRUE(transcript().contains("broken.py\", line 5, in <module>\n    world.set(rule='nonsense')"));
    EXPECT_TRUE(transcript().contains("SettingError"));
    EXPECT_TRUE(find<QDockWidget>("console").isVisible());
    EXPECT_EQ(population(), 0);
    EXPECT_EQ(selection(), std::nullopt);

    EXPECT_TRUE(python(drawDot + "; __import__('os').abort()").contains("crashed"));
    EXPECT_EQ(population(), 0);
    EXPECT_EQ(python(drawDot), "");
    EXPECT_EQ(cells(), (Cells{{5, 6}}));
}

/// A script of the menu, with two blocks before the given end.
class MenuScriptTest : public ScriptTest {
protected:
    void run(const QByteArray& end) const {
        const QByteArray blocks = "import sys\n"
                                  "from cellarium import Pattern, window\n"
                                  "early = window()\n"
                                  "with window() as world:\n"
                                  "    world.paste(Pattern('o!')(5, 6))\n"
                                  "    world.selection = 5, 6, 1, 1\n"
                                  "with window() as world: world.repeat(world.selection, 2, 1)\n";
        console().transcript()->clear();
        console().runScript(writeFile("two.py", blocks + end), "Two");
    }
    void runUntilItWaits() const {
        run("input('go')");
        waitFor([&] { return transcript() == "go"; });
    }
};

TEST_F(MenuScriptTest, AllItsBlocksAreOneUndoStep) {
    for (const char* end :
         {"", "sys.exit('Done.')",
          "try:\n    with window() as world: world.clear(); 1 / 0\nexcept Exception: pass"}) {
        run(end);
        waitForPython();
        EXPECT_EQ(cells(), (Cells{{5, 6}, {6, 6}})) << end << transcript().toStdString();
        EXPECT_EQ(selection(), (Box{5, 6, 1, 1}));
        trigger("undo");
        EXPECT_EQ(population(), 0);
    }
}

TEST_F(MenuScriptTest, AFailureOrEscAfterABlockChangesNothing) {
    const std::string undoLabel = frame().undoLabel;
    const std::map<QByteArray, QString> toldAfter{
        {"1 / 0", "ZeroDivisionError"},
        {"with early: early.paste(Pattern('o!'))", "another block has changed"},
        {"with window(): sys.exit('No.')", ""},
        {"sys.exit(3)", ""}};
    for (const auto& [end, told] : toldAfter) {
        run(end);
        waitForPython();
        EXPECT_TRUE(transcript().contains(told)) << transcript().toStdString();
        EXPECT_EQ(population(), 0) << end.toStdString();
    }
    runUntilItWaits();
    press(Qt::Key_Escape);
    waitForPython();
    EXPECT_TRUE(transcript().endsWith("KeyboardInterrupt\n")) << transcript().toStdString();
    EXPECT_EQ(population(), 0);
    EXPECT_EQ(selection(), std::nullopt);
    EXPECT_EQ(frame().undoLabel, undoLabel);
}

TEST_F(MenuScriptTest, AForkedChildNeitherHandsItsWorkBackNorDropsIt) {
    const QByteArray fork = "import os, warnings\n"
                            "warnings.simplefilter('ignore')\n"
                            "if os.fork() == 0:\n";
    run(fork + "    with window() as world: world.paste(Pattern('o!'))\nos.wait(); 1 / 0");
    waitForPython();
    EXPECT_TRUE(transcript().contains("was forked holds the world")) << transcript().toStdString();
    EXPECT_EQ(population(), 0);

    run(fork + "    sys.exit()\nos.wait()\nwith window() as world: world.paste(Pattern('o!'))");
    waitForPython();
    EXPECT_EQ(cells(), (Cells{{0, 0}, {5, 6}, {6, 6}})) << transcript().toStdString();
}

TEST_F(MenuScriptTest, ItKeepsToItsTab) {
    run("input('go')\nwith window() as world: world.paste(Pattern('o!'))");
    waitFor([&] { return transcript() == "go"; });
    const Session* first = &session();
    trigger("new-pattern");
    waitFor([&] { return &session() != first && session().hasWorld(); });
    console().enter("");
    waitForPython();
    EXPECT_EQ(population(), 0);
    workspace().worldChosen(first);
    EXPECT_EQ(cells(), (Cells{{0, 0}, {5, 6}, {6, 6}}));
}

TEST_F(MenuScriptTest, WhatTheUserDoesMeanwhileStays) {
    runUntilItWaits();
    click({0, 0});
    console().enter("");
    waitForPython();
    EXPECT_TRUE(transcript().contains("was edited or replaced")) << transcript().toStdString();
    EXPECT_EQ(cells(), (Cells{{0, 0}}));

    runUntilItWaits();
    type("notes-author", "Ada");
    console().enter("");
    waitForPython();
    EXPECT_EQ(population(), 3);
    EXPECT_EQ(frame().notes().author, "Ada");
}

TEST_F(ScriptTest, EscStopsABlockEvenIfItCatchesThatAndThenEndsAStubbornPython) {
    begin("import time\n"
          "with cellarium.window() as world:\n"
          "    world.paste(Pattern('3o!'))\n"
          "    try:\n"
          "        world.progress(0.25)\n"
          "        time.sleep(60)\n"
          "    except KeyboardInterrupt:\n"
          "        print('caught')");
    waitFor([&] { return session().activity() && session().activity()->fraction == 0.25; });
    trigger("show-console");
    press(Qt::Key_Escape);
    waitForPython();
    EXPECT_TRUE(transcript().startsWith("caught\nTraceback")) << transcript().toStdString();
    EXPECT_EQ(population(), 0);
    EXPECT_EQ(python("world.population"), "3");
    canvas().setFocus();

    begin("print('go'); time.sleep(60)");
    waitFor([&] { return transcript() == "go\n"; });
    press(Qt::Key_Escape);
    waitForPython();
    EXPECT_TRUE(transcript().endsWith("KeyboardInterrupt\n"));

    begin("import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); print('go'); time.sleep(60)");
    waitFor([&] { return transcript() == "go\n"; });
    waitFor([&] { return !console().stop(); });
    EXPECT_TRUE(transcript().contains("Python was ended"));
    EXPECT_EQ(python("6 * 7"), "42");
}

TEST_F(ScriptTest, EscInterruptsAPythonThatTheWindowHasNotStarted) {
    QProcess notebook;
    notebook.start(
        qEnvironmentVariable("CELLARIUM_PYTHON"),
        {"-c", "import cellarium, signal, time\n"
               "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
               "with cellarium.window() as world: world.paste(cellarium.Pattern('o!')); time.sleep(60)"});
    waitFor([&] { return session().activity() && session().activity()->label == "Python"; });
    press(Qt::Key_Escape);
    waitFor([&] { return notebook.state() == QProcess::NotRunning; });
    EXPECT_TRUE(notebook.readAllStandardError().endsWith("KeyboardInterrupt\n"));
    EXPECT_EQ(population(), 0);
}

TEST_F(ScriptTest, TheWindowListensInNoFolderThatOthersCanEnter) {
    const auto restore =
        qScopeGuard([before = qgetenv("XDG_RUNTIME_DIR")] { qputenv("XDG_RUNTIME_DIR", before); });
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(folder.path()));
    const QString sockets = QFileInfo(ScriptServer(window).path()).path();
    QFile::setPermissions(sockets, QFile::permissions(sockets) | QFile::ExeOther);
    const ScriptServer server(window);
    EXPECT_TRUE(server.problem().contains("only you can enter"));
    EXPECT_FALSE(QFile::exists(server.path()));
}

TEST_F(ScriptTest, ARunningWorldStandsStillForTheBlockAndThenRunsOn) {
    open("3o!");
    session().setRunning(true);
    EXPECT_EQ(python("import time\n"
                     "world = cellarium.window()\n"
                     "while cellarium.window().step == world.step: pass\n"
                     "with world:\n"
                     "    step = cellarium.window().step\n"
                     "    time.sleep(0.1)\n"
                     "    print(cellarium.window().step == step)\n"
                     "    world.paste(Pattern('2o$2o!')(10, 10))\n"
                     "while cellarium.window().step <= step + 1: pass\n"
                     "print(cellarium.window().population)"),
              "True\n7");
    EXPECT_TRUE(session().running());
}

TEST_F(ScriptTest, AChangeOfSettingsDoesNotEndAScriptsHold) {
    open("3o!");
    session().setRunning(true);
    begin("with cellarium.window() as world: world.ask_cell()");
    waitFor([this] { return banner() == "Click a cell."; });
    trigger("colors-rgb");
    waitFor([this] { return frame().settings.text("colors") == "rgb"; });
    const BigInt held = frame().step;
    QTest::qWait(200);
    EXPECT_EQ(frame().step, held);
    press(Qt::Key_Escape);
    waitFor([&] { return frame().step > held; });
}

TEST_F(ScriptTest, AskingForACellLaysTheLandFlat) {
    open("world = \"desert\"\n[settings]\nwidth = 24\nheight = 20\n");
    trigger("tilt");
    begin("with cellarium.window() as world: print(world.ask_cell())");
    waitFor([this] { return banner() == "Click a cell."; });
    EXPECT_EQ(workspace().view().tilted(), nullptr);
    click({3, 4});
    waitForPython();
    EXPECT_EQ(transcript(), "(3, 4)\n");
}

TEST_F(ScriptTest, ACopyNeverWipesOutAnEditAndGoesBackOnlyToItsOwnTab) {
    const QString handBack = "with world: world.paste(Pattern('o!')(5, 6))";
    python("world = cellarium.window()");
    click({0, 0});
    EXPECT_TRUE(python(handBack).contains("was edited or replaced"));
    EXPECT_EQ(cells(), (Cells{{0, 0}}));
    trigger("undo");
    Workspace& first = workspace();
    openNewWorld(first, frame().settings);
    waitFor([&] { return &workspace() != &first && session().hasWorld(); });
    session().setRunning(false);
    const std::uint64_t other = world()->checksum();
    EXPECT_EQ(python(handBack), "");
    EXPECT_EQ(world()->checksum(), other);
    workspace().worldChosen(&first.session());
    EXPECT_EQ(cells(), (Cells{{5, 6}}));
    EXPECT_TRUE(python("with world:\n    with cellarium.window(): pass").contains("another `with` holds"));

    begin("with world: world.clear(); input('go')");
    waitFor([&] { return transcript() == "go"; });
    const QPointer<Workspace> closed = &first;
    trigger("close-tab");
    waitFor([&] { return closed.isNull(); });
    console().enter("");
    waitForPython();
    EXPECT_TRUE(transcript().contains("tab of this world has been closed")) << transcript().toStdString();
    EXPECT_TRUE(python(handBack).contains("tab of this world has been closed"));
    EXPECT_EQ(world()->checksum(), other);
}

TEST_F(ScriptTest, AChangeOutsideTheChecksumComesBack) {
    open("#CXRLE Pos=0,0\nx = 0, y = 0, rule = LifeHistory\n2A$2A!");
    EXPECT_EQ(python("with cellarium.window() as world: world.set_field('state', 6, (5, 0, 1, 1))"), "");
    EXPECT_EQ(asLife(*world()).engine().stateAt(5, 0), 6);
}

TEST_F(ScriptTest, ABlockThatOnlyReadsIsNoEditInAnyWorld) {
    for (const char* text : {"b2o$2o$bo!", "x = 0, y = 0, rule = LifeHistory\n.2A$2A$.A!",
                             "world = \"life\"\n[settings]\ncolors = \"rainbow\"\n",
                             "world = \"life\"\n[settings]\ntopology = \"open\"\nengine = \"hashlife\"\n",
                             "world = \"desert\"\n[settings]\nwidth = 50\nheight = 40\n",
                             "world = \"heat\"\n[settings]\nwidth = 16\nheight = 16\ndepth = 16\n",
                             "world = \"equations\"\n[settings]\nwidth = 32\nheight = 32\n"}) {
        open(text);
        ASSERT_EQ(banner(), "") << text;
        session().post(runner::goToJob("Go", 70));
        settle();
        EXPECT_EQ(python("with cellarium.window() as world: read = world.statistics, world.image()"), "");
        EXPECT_EQ(frame().undoLabel, "Go") << text;
    }
}

TEST_F(ScriptTest, AQuestionTakesOnlyAnswersThatFitAndCancelIsQuiet) {
    begin("with cellarium.window() as world:\n"
          "    print(world.ask('Size', (1, 1, 2.5)), world.ask('Way', [3, 4]), repr(world.ask('Name')))\n"
          "    world.paste(Pattern('o!'))\n"
          "    world.ask('Sure?', 1)");
    const auto* ok = scriptQuestion().findChild<QDialogButtonBox*>()->buttons().front();
    for (const char* wrong : {"seven", "1,5", "1 2", "--1", ""}) {
        type("script-answer-0", wrong);
        EXPECT_FALSE(ok->isEnabled()) << wrong;
    }
    reply({"-1,000", "2^70", "1e3"});
    QDialog& choice = scriptQuestion();
    QTest::keyClick(&find<QWidget>("script-answer-0"), Qt::Key_Down);
    choice.accept();
    QCoreApplication::sendPostedEvents(&choice, QEvent::DeferredDelete);
    reply({"a \"b\""});
    scriptQuestion().reject();
    waitForPython();
    EXPECT_EQ(transcript(), "(-1000, 1180591620717411303424, 1000.0) 4 'a \"b\"'\n");
    EXPECT_EQ(population(), 0);
}

TEST_F(ScriptTest, ClosingATabEndsItsQuestionAndLeavesTheConsoleToTheOthers) {
    Workspace& first = workspace();
    openNewWorld(first, frame().settings);
    waitFor([&] { return &workspace() != &first && session().hasWorld(); });
    begin("with cellarium.window() as world: world.ask_cell('Where?')");
    waitFor([&] { return banner() == "Where?"; });
    trigger("close-tab");
    waitForPython();
    EXPECT_EQ(&workspace(), &first);
    EXPECT_TRUE(find<QPlainTextEdit>("console-output").toPlainText().contains("has been closed"));
}

TEST_F(ScriptTest, TheConsoleTakesBlocksRemembersLinesAndOutlivesExit) {
    trigger("show-console");
    auto& input = find<QPlainTextEdit>("console-input");
    for (const char* line : {"for n in range(3):", "print(n * n)", ""}) {
        QTest::keyClicks(&input, line);
        QTest::keyClick(&input, Qt::Key_Return);
    }
    waitForPython();
    EXPECT_EQ(transcript(), ">>> for n in range(3):\n...     print(n * n)\n0\n1\n4\n");
    QTest::keyClick(&input, Qt::Key_Up);
    EXPECT_EQ(input.toPlainText(), "for n in range(3):\n    print(n * n)");
    EXPECT_EQ(python("exit()"), "");
    EXPECT_EQ(python("'é', n"), "('é', 2)");
    EXPECT_TRUE(python("1 +").contains("SyntaxError"));
}

TEST_F(ScriptTest, NothingBesideAFileOrInTheWorkingFolderIsRun) {
    for (const char* name :
         {"numpy.py", "cellarium.py", "sitecustomize.py", "json.py", "colorsys.py", "python3"}) {
        QFile::setPermissions(writeFile(name, "#!/bin/sh\nprint('planted')\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
    }
    const auto restore = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
    QDir::setCurrent(folder.path());
    qputenv("PYTHONPATH", ":.:" + qgetenv("PYTHONPATH"));
    openFile(workspace(), writeFile("dot.rle", "o!"));
    settle();
    EXPECT_EQ(python("import colorsys; cellarium.window().population"), "1");

    writeFile("helper.py", "answer = 42");
    console().runScript(writeFile("mine.py", "import colorsys, helper; print(helper.answer)"), "Mine");
    waitForPython();
    EXPECT_EQ(transcript(), "1\n42\n");

    openFile(workspace(), folder.filePath("numpy.py"));
    settle();
    EXPECT_FALSE(transcript().contains("planted"));
}

TEST_F(ScriptTest, WithoutThePackageOrPythonItSaysWhatToInstall) {
    writeFile("numpy.py", "raise ImportError('No module named numpy')");
    qputenv("PYTHONPATH", QFile::encodeName(folder.path()) + ':' + qgetenv("PYTHONPATH"));
    EXPECT_TRUE(python("1").contains("No module named numpy.\nIn a checkout, do `./run python`"));
    qputenv("CELLARIUM_PYTHON", QFile::encodeName(folder.filePath("no-python")));
    choose("invert.py");
    waitForPython();
    EXPECT_TRUE(transcript().contains("Install python3")) << transcript().toStdString();
}

TEST_F(ScriptTest, TheMenuHasTheUsersScriptsForThisKindOfWorld) {
    QDir own(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/scripts");
    const auto tidy = qScopeGuard([&] { own.removeRecursively(); });
    own.mkpath("heat");
    const QString file =
        writeFile("dot.py", "import cellarium; from cellarium import *\n" + drawDot.toUtf8());
    for (const char* name : {"draw_a_dot.py", "_helper.py", "heat/warm.py"}) {
        QFile::copy(file, own.filePath(name));
    }
    choose("draw_a_dot.py");
    waitForPython();
    EXPECT_EQ(cells(), (Cells{{5, 6}}));
    EXPECT_EQ(frame().undoLabel, "Draw a dot");
    EXPECT_THROW(choose("_helper.py"), std::out_of_range);
    EXPECT_THROW(choose("warm.py"), std::out_of_range);
    const Workspace* first = &workspace();
    trigger("new-pattern");
    waitFor([&] { return &workspace() != first && session().hasWorld(); });
    trigger("run-script-again");
    waitForPython();
    EXPECT_EQ(population(), 1);
}

TEST_F(ScriptTest, AHugePatternChangesItsRuleAndKeepsItsCells) {
    EXPECT_EQ(python("cells = Pattern('2o$2o!')\n"
                     "for level in range(101, 1, -1): cells |= cells(2 ** level, 0)\n"
                     "with cellarium.window() as world:\n"
                     "    world.set(engine='hashlife').paste(cells)\n"
                     "with cellarium.window() as world:\n"
                     "    world.set(rule='B36/S23').advance(2 ** 70)"),
              "");
    EXPECT_EQ(population(), BigInt(1) << 102);
    EXPECT_EQ(frame().step, BigInt(1) << 70);
    EXPECT_EQ(frame().settings.text("rule"), "B36/S23");
    trigger("undo");
    EXPECT_EQ(frame().step, 0);
    EXPECT_EQ(frame().settings.text("rule"), "B3/S23");
}

} // namespace
} // namespace cellarium::gui
