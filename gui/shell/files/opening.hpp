#pragma once

#include "gui/shell/files/recovery_folder.hpp"
#include "gui/shell/workspace.hpp"
#include "gui/support/text.hpp"

/// Reading happens on the simulation thread, with progress and Cancel. The world then appears in the
/// workspace of its own kind, as an undo step, after the question about unsaved work there. If reading fails,
/// the user is told why and the open world stays as it was.
namespace cellarium::gui {

inline FileFormat searchResultFormat() {
    return {.label = "Search result", .endings = {".json"}};
}

/// A map of heights opens as a new desert, and a .json file as a soup search in a Life tab.
void openFile(Workspace& workspace, const QString& fileName, bool inNewTab = false);

/// A new world of the workspace's kind, in a new tab.
void openNewWorld(Workspace& workspace, const Settings& settings, bool empty = false);

/// The same, but it runs. `whenShown` is told its tab.
void openNewModel(Workspace& workspace, const Settings& settings, std::function<void(Workspace&)> whenShown);
/// An autosaved copy, which begins as unsaved work.
void openRecovered(Workspace& workspace, const RecoveryFolder::Copy& copy, bool inNewTab);

/// The same for a copy of OtherWork, which gets a new tab with an empty world. `recovered` is told that tab.
void openRecoveredWork(Workspace& workspace, const RecoveryFolder::Copy& copy,
                       std::function<void(const Session&)> recovered);

/// `title` names the text in messages and in the title bar.
void openText(Workspace& workspace, const QByteArray& text, const QString& title, bool runs = false);
void openTextInNewTab(Workspace& workspace, const QByteArray& text, const QString& title);

/// From a drop or the clipboard: the first local file, or else the text. False if there is neither.
bool openMimeData(Workspace& workspace, const QMimeData& data, const QString& title);

/// The last step of each of these, in the workspace of the document's kind. A pattern inherits from the
/// settings.
void showDocument(Workspace& workspace, const std::shared_ptr<OpenedDocument>& opened,
                  const Settings& before);

} // namespace cellarium::gui
