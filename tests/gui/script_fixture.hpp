#pragma once

#include "workbench_fixture.hpp"

#include "gui/scripts/console.hpp"
#include "gui/support/text.hpp"

#include <QDialog>
#include <QMenu>
#include <QPlainTextEdit>

namespace cellarium::gui {

/// The window with an empty, Open Life world, and the Python package of this build.
class ScriptTest : public WorkbenchTest {
protected:
    void SetUp() override {
        const QString built = QCoreApplication::applicationDirPath() + "/../../python";
        if (!QFile::exists(built + "/interpreter")) {
            GTEST_SKIP() << "the Python package is not built";
        }
        qputenv("CELLARIUM_PYTHON", resource(built + "/interpreter").trimmed());
        qputenv("PYTHONPATH", QFile::encodeName(built));
        WorkbenchTest::SetUp();
    }

    [[nodiscard]] Console& console() const { return workspace().ofWindow<Console>(); }
    [[nodiscard]] QString transcript() const { return console().transcript()->toPlainText(); }

    void waitForPython() const {
        waitFor([this] { return !console().typed().work() && !console().script().work(); });
        waitFor([this] { return session().running() || session().settled(); });
    }
    /// Leaves only what follows in the transcript.
    void begin(const QString& source) const {
        console().enter(source);
        console().transcript()->clear();
    }
    /// Returns what it has printed.
    QString python(const QString& source) const { // NOLINT(modernize-use-nodiscard)
        begin(source);
        waitForPython();
        return transcript().trimmed();
    }

    void choose(const QString& script) const {
        Q_EMIT workspace().at(InMenu::Scripts).menu().aboutToShow();
        find<QAction>(script).trigger();
    }
    /// Waits for the script's question.
    [[nodiscard]] QDialog& scriptQuestion() const {
        waitFor([this] { return workspace().findChild<QDialog*>("script-question") != nullptr; });
        return find<QDialog>("script-question");
    }
    /// A text for each field.
    void reply(const QStringList& texts) const {
        QDialog& dialog = scriptQuestion();
        for (qsizetype i = 0; i < texts.size(); ++i) {
            type(QString("script-answer-%1").arg(i), texts[i]);
        }
        dialog.accept();
        QCoreApplication::sendPostedEvents(&dialog, QEvent::DeferredDelete);
    }

    [[nodiscard]] std::optional<Box> selection() const { return workspace().toolState().selection; }
    void select(const std::optional<Box>& box) const {
        workspace().hooks().select(box, runner::Gesture::None);
    }

    QString writeFile(const QString& name, const QByteArray& text) const { // NOLINT(modernize-use-nodiscard)
        QFile file(folder.filePath(name));
        EXPECT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(text);
        return file.fileName();
    }
};

} // namespace cellarium::gui
