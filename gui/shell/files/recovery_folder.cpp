#include "gui/shell/files/recovery_folder.hpp"

#include "gui/support/text.hpp"
#include "io/document.hpp"
#include "io/output_file.hpp"
#include "io/world_kinds.hpp"

#include <QDir>
#include <QUuid>

#include <algorithm>

namespace cellarium::gui {
namespace {

/// Such as "“Loafer”, generation 12, population 20".
QString summaryOfCopy(const World& world, const Notes& notes) {
    QStringList parts{qt(world.kind().stepName) + ' ' + shortText(world.step())};
    const Readings readings = world.statistics();
    if (const auto first = std::ranges::find_if(readings, &Reading::headline); first != readings.end()) {
        parts << qt(first->label).toLower() + ' ' + shortText(first->value);
    }
    if (!notes.name.empty()) {
        parts.prepend(QString("“%1”").arg(qt(notes.name).left(60)));
    }
    return parts.join(", ");
}

} // namespace

RecoveryFolder::RecoveryFolder(const QString& root, const QString& id)
    : path_(root + '/' + id), lock_(path_ + ".lock") {
    QDir().mkpath(root);
    lock_.setStaleLockTime(0); // However old it is, it holds while its process lives.
    lock_.tryLock(0);
}

RecoveryFolder::RecoveryFolder(const QString& root)
    : RecoveryFolder(root, QUuid::createUuid().toString(QUuid::WithoutBraces)) {}

std::vector<std::unique_ptr<RecoveryFolder>> RecoveryFolder::claimAbandoned(const QString& root) {
    std::vector<std::unique_ptr<RecoveryFolder>> claimed;
    for (const QFileInfo& entry :
         QDir(root).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Time)) {
        if (QUuid(entry.baseName()).isNull()) {
            continue;
        }
        // One that is empty is cleared away as it dies.
        std::unique_ptr<RecoveryFolder> folder(new RecoveryFolder(root, entry.baseName()));
        if (folder->lock_.isLocked() && !folder->copies().empty()) {
            claimed.push_back(std::move(folder));
        }
    }
    return claimed;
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
        QFileInfoList files = QDir(path_).entryInfoList(
            {qt(kind->name) + "*.cellarium", qt(kind->name) + "*.json"}, QDir::Files);
        // In the order of the tabs: life, life-2, ... life-10, and other work last.
        std::stable_sort(files.begin(), files.end(), [](const QFileInfo& a, const QFileInfo& b) {
            return std::pair(a.suffix(), a.baseName().size()) < std::pair(b.suffix(), b.baseName().size());
        });
        for (const QFileInfo& file : files) {
            found.push_back({kind, file.baseName(), file.filePath(), textOf(file, ".title"),
                             textOf(file, ".summary"), textOf(file, ".file"), textOf(file, ".stamp"),
                             file.lastModified(), file.suffix() == "cellarium"});
        }
    }
    return found;
}

void RecoveryFolder::prepareToStore() const {
    if (!lock_.isLocked()) { // Another window would take the folder for abandoned.
        throw Error("cannot write " + path_.toStdString() + ".lock");
    }
    QDir().mkpath(path_);
}

void RecoveryFolder::storeText(const QString& name, const char* ending, const std::string& text) const {
    io::OutputFile file(toPath(fileOf(name, ending)));
    file.stream() << text;
    file.commit();
}

void RecoveryFolder::store(const QString& name, const World& world, const Notes& notes, const QString& title,
                           const OwnFile& ownFile, Progress& progress, std::string_view plot) const {
    prepareToStore();
    io::saveFile(toPath(fileOf(name, ".cellarium")), world, notes, {}, progress, plot);
    storeText(name, ".title", title.toStdString());
    storeText(name, ".summary", summaryOfCopy(world, notes).toStdString());
    storeText(name, ".stamp", ownFile.stamp);
    storeText(name, ".file", ownFile.path.string());
}

void RecoveryFolder::storeOtherWork(const QString& name, const std::string& json,
                                    const QString& title) const {
    prepareToStore();
    storeText(name, ".title", title.toStdString());
    storeText(name, ".json", json);
}

void RecoveryFolder::remove(const QString& name) const {
    QFile::remove(fileOf(name, ".cellarium"));
    QFile::remove(fileOf(name, ".json"));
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
