#pragma once

#include "gui/shell/session/session.hpp"
#include "io/file_formats.hpp"

#include <QDialog>

/// These return at once, and call `chosen` later unless the user cancels.
namespace cellarium::gui {

/// With no formats, it offers all files.
void askFileToOpen(QWidget* parent, const QString& title, const std::vector<FileFormat>& formats,
                   std::function<void(const QString&)> chosen);

void askFolder(QWidget* parent, const QString& title, const QString& start,
               std::function<void(const QString&)> chosen);

/// A name typed without an ending gets that of the chosen format. No file is replaced without a question.
void askFileToSave(
    QWidget* parent, const QString& title, const QString& suggestedName,
    const std::vector<FileFormat>& formats, std::function<void(const QString&)> chosen,
    std::function<void()> cancelled = [] {});

std::vector<FileFormat> formatsFor(const WorldKind& kind, FileContent content);

/// For an export, since a name may be typed with any ending, whichever filter the dialog shows. Throws a
/// SettingError that lists the right ones. Any thread may call it.
void requireEnding(const std::filesystem::path& path, const WorldKind& kind, FileContent content);

/// After the world's file, its new name, its title or else its kind; without an ending.
QString suggestedFileName(const Session& session);

} // namespace cellarium::gui
