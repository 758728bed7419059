#pragma once

#include "world/notes.hpp"
#include "world/world.hpp"

#include <QDateTime>
#include <QLockFile>

namespace cellarium::gui {

/// One window's copies of its unsaved worlds: `ID/KIND.cellarium` and `ID/KIND.title` under a root that all
/// windows share. Whoever holds `ID.lock` owns the folder, and the lock is free only when its process is
/// gone.
///
/// Any thread may call the members, but one at a time for each kind of world.
class RecoveryFolder {
public:
    struct Copy {
        const WorldKind* kind;
        QString fileName;
        QString title;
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
    void store(const World& world, const Notes& notes, const QString& title, Progress& progress) const;
    void remove(const WorldKind& kind) const;
    void removeAll() const;

private:
    RecoveryFolder(const QString& root, const QString& id);
    [[nodiscard]] QString fileOf(const WorldKind& kind, const char* ending) const;

    QString path_;
    QLockFile lock_;
};

} // namespace cellarium::gui
