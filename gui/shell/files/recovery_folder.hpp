#pragma once

#include "world/notes.hpp"
#include "world/world.hpp"

#include <QDateTime>
#include <QLockFile>
#include <filesystem>

namespace cellarium::gui {

/// One window's copies of its unsaved work, under a root that all windows share. A world is
/// `ID/NAME.cellarium`, with `.title`, `.summary`, `.file` and `.stamp` beside it; other work is
/// `ID/NAME.json`, with its
/// `.title`. A name begins with that of a kind of world. Whoever holds `ID.lock` owns the folder, and the
/// lock is free only when its process is gone.
///
/// Any thread may call the members, but one at a time for each name.
class RecoveryFolder {
public:
    struct Copy {
        const WorldKind* kind;
        QString name;
        QString fileName;
        QString title;
        QString summary; ///< What tells a world from others without a title. May be empty.
        QString ownFile; ///< Where Save put the world, if anywhere.
        QString ownFileStamp;
        QDateTime written;
        bool isWorld;
    };
    struct OwnFile {
        std::filesystem::path path;
        std::string stamp; ///< See SaveState::fileStamp().
    };

    /// A new one, which appears with its first copy.
    explicit RecoveryFolder(const QString& root);
    /// All with copies whose windows are gone, the latest first.
    static std::vector<std::unique_ptr<RecoveryFolder>> claimAbandoned(const QString& root);
    /// Removes the folder, unless copies are left in it.
    ~RecoveryFolder();

    [[nodiscard]] std::vector<Copy> copies() const;
    /// Throws Error or Cancelled, and then the copy before it stays.
    void store(const QString& name, const World& world, const Notes& notes, const QString& title,
               const OwnFile& ownFile, Progress& progress, std::string_view plot = {}) const;
    void storeOtherWork(const QString& name, const std::string& json, const QString& title) const;
    void remove(const QString& name) const;
    void removeAll() const;

private:
    RecoveryFolder(const QString& root, const QString& id);
    /// Throws an Error unless this window holds the lock.
    void prepareToStore() const;
    void storeText(const QString& name, const char* ending, const std::string& text) const;
    [[nodiscard]] QString fileOf(const QString& name, const char* ending) const;

    QString path_;
    QLockFile lock_;
};

} // namespace cellarium::gui
