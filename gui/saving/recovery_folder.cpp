#include "gui/saving/recovery_folder.hpp"

#include "gui/support/text.hpp"
#include "io/document.hpp"
#include "io/output_file.hpp"
#include "io/world_kinds.hpp"

#include <QDir>
#include <QUuid>

#include <algorithm>

namespace cellarium::gui {

RecoveryFolder::RecoveryFolder(const QString& root, const QString& id)
    : path_(root + '/' + id), lock_(path_ + ".lock") {
    QDir().mkpath(root);
    lock_.setStaleLockTime(0); // However old it is, it holds while its process lives.
    lock_.tryLock(0);
}

RecoveryFolder::RecoveryFolder(const QString& root)
    : RecoveryFolder(root, QUuid::createUuid().toString(QUuid::WithoutBraces)) {}

std::unique_ptr<RecoveryFolder> RecoveryFolder::claimAbandoned(const QString& root) {
    std::unique_ptr<RecoveryFolder> latest;
    for (const QFileInfo& entry :
         QDir(root).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Time)) {
        if (QUuid(entry.baseName()).isNull()) {
            continue;
        }
        // Claiming the others too clears away those that are empty.
        std::unique_ptr<RecoveryFolder> folder(new RecoveryFolder(root, entry.baseName()));
        if (!latest && folder->lock_.isLocked() && !folder->copies().empty()) {
            latest = std::move(folder);
        }
    }
    return latest;
}

RecoveryFolder::~RecoveryFolder() {
    if (lock_.isLocked() && copies().empty()) {
        QDir(path_).removeRecursively();
    }
}

std::vector<RecoveryFolder::Copy> RecoveryFolder::copies() const {
    const auto textOf = [this](const QFileInfo& copy, const char* ending) {
        constexpr qint64 longest = 4096;
        QFile file(fileOf(copy.baseName(), ending));
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(longest)) : QString();
    };
    std::vector<Copy> found;
    for (const WorldKind* kind : io::worldKinds()) {
        QFileInfoList files = QDir(path_).entryInfoList({qt(kind->name) + "*.cellarium"}, QDir::Files);
        // In the order of the tabs: life, life-2, ... life-10.
        std::stable_sort(files.begin(), files.end(), [](const QFileInfo& a, const QFileInfo& b) {
            return a.baseName().size() < b.baseName().size();
        });
        for (const QFileInfo& file : files) {
            found.push_back({kind, file.baseName(), file.filePath(), textOf(file, ".title"),
                             textOf(file, ".file"), file.lastModified()});
        }
    }
    return found;
}

void RecoveryFolder::store(const QString& name, const World& world, const Notes& notes, const QString& title,
                           const std::filesystem::path& ownFile, Progress& progress) const {
    if (!lock_.isLocked()) { // Another window would take the folder for abandoned.
        throw Error("cannot write " + path_.toStdString() + ".lock");
    }
    QDir().mkpath(path_);
    io::saveFile(toPath(fileOf(name, ".cellarium")), world, notes, {}, progress);
    for (const auto& [ending, text] :
         {std::pair{".title", title.toStdString()}, {".file", ownFile.string()}}) {
        io::OutputFile file(toPath(fileOf(name, ending)));
        file.stream() << text;
        file.commit();
    }
}

void RecoveryFolder::remove(const QString& name) const {
    QFile::remove(fileOf(name, ".cellarium"));
}

void RecoveryFolder::removeAll() const {
    for (const Copy& copy : copies()) {
        remove(copy.name);
    }
}

QString RecoveryFolder::fileOf(const QString& name, const char* ending) const {
    return path_ + '/' + name + ending;
}

} // namespace cellarium::gui
