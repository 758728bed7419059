#pragma once

#include "gui/life/library_list.hpp"
#include "gui/life/paste_tool.hpp"

#include <thread>

class QLabel;
class QPlainTextEdit;

namespace cellarium::gui {

/// The built-in patterns and those of the user's folder, to search, open and stamp.
/// It adds its actions to the File menu.
class LibraryPanel : public QWidget {
    Q_OBJECT

public:
    LibraryPanel(Workspace& workspace, PasteTool& paste);
    ~LibraryPanel() override;

    [[nodiscard]] QSize sizeHint() const override;

Q_SIGNALS:
    /// One of its actions needs it to be seen.
    void wanted();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    QMenu* addMenu();
    void layOut(QMenu* folderMenu);
    void showCurrent();
    void openCurrent();
    void stampCurrent();

    void chooseFolder();
    /// Remembers it, and lists it as it is read. Empty for none.
    void useFolder(const QString& folder);
    void readFolder();
    void stopReading();
    void say(const QString& text, bool problem = false);

    Workspace& workspace_;
    PasteTool& paste_;
    QLineEdit* search_;
    LibraryList* list_ = new LibraryList;
    QLabel* folderNote_;
    QPlainTextEdit* description_;
    QAction* open_ = nullptr;
    QAction* stamp_ = nullptr;
    QList<QAction*> folderActions_;

    QString folder_;
    /// Of the folder's reader, which has its own thread so that the world runs on meanwhile.
    std::shared_ptr<Progress> reading_;
    std::thread reader_;
};

} // namespace cellarium::gui
