#pragma once

#include "window_fixture.hpp"

#include "gui/support/text.hpp"

#include <QAction>
#include <QMessageBox>

namespace cellarium::gui {

/// The window, with its questions about unsaved work left to the test.
class SavingTest : public WindowTest {
protected:
    SavingTest() { discardsUnsavedWork = false; }

    void openSmall(const std::string& kind, const QString& settings = {}) const {
        open(QString("world = '%1'\n[settings]\nwidth = 32\nheight = 24\n%2")
                 .arg(qt(kind), settings)
                 .toUtf8());
    }
    void scribble() const {
        trigger("brush-" + qt(session().kind().brushes.front().name));
        drag({2, 3}, {11, 9});
    }
    void saveAs(const QString& name) const {
        trigger("save-as");
        chooseFile(folder.filePath(name));
    }
    /// Of the world in a file, read without the window.
    [[nodiscard]] std::uint64_t checksumIn(const QString& name) const {
        Progress progress;
        return io::openFile(toPath(QDir(folder.path()).filePath(name)), {}, progress).world->checksum();
    }
    [[nodiscard]] bool asks() const { return question("unsaved-work") != nullptr; }
};

} // namespace cellarium::gui
