#pragma once

#include "world/notes.hpp"
#include "world/world.hpp"

#include <QDateTime>
#include <QLockFile>
#include <filesystem>

namespace cellarium::gui {

/// One window's copies of its unsaved worlds: `ID/NAME.cellarium`, `ID/NAME.title` and `ID/NAME.file` under a
/// root that all windows share. A name is that of a kind of world, perhaps with a dash and a number. Whoever
/// holds `ID.lock` owns the folder, and the lock is free only when its process is gone.
///
/// Any thread may call the members, but one at a time for each name.
class RecoveryFolder {
public:
    struct Copy {
        const WorldKind* kind;
        QString name;
        QString fileName;
        QString title;
        QString ownFile; ///< Where Save put the world, if anywhere.
        QDateTime written;
    };

    /// A new one, which appears with its first copy.
    explicit RecoveryFolder(const QString& root);
    /// The latest with copies whose window is gone, or null.
    static std::unique_ptr<RecoveryFolder> claimAbandoned(const QString& root);
    /// Removes the folder, unless copies are left in it.
    ~RecoveryFolder();

    [[nodiscard]] std::vector<Copy> copies() const;
    /// Throws Error or Cancelled, and then the copy before it stays.
    void store(const QString& name, const World& world, const Notes& notes, const QString& title,
               const std::filesystem::path& ownFile, Progress& progress) const;
    void remove(const QString& name) const;
    void removeAll() const;

private:
    RecoveryFolder(const QString& root, const QString& id);
    [[nodiscard]] QString fileOf(const QString& name, const char* ending) const;

    QString path_;
    QLockFile lock_;
};

} // namespace cellarium::gui
