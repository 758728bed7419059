#include "gui/shell/preferences.hpp"

#include "gui/support/text.hpp"
#include "io/world_kinds.hpp"
#include "runner/edit.hpp"
#include "world/stored_settings.hpp"

#include <QCryptographicHash>
#include <QFileInfo>

namespace cellarium::gui {
namespace {

QStringList themeNames() {
    return {"system", "light", "dark"};
}

QString keyOfSetting(const WorldKind& kind, const std::string& name) {
    return qt(kind.name + "-settings/" + name);
}

QByteArray layoutChecksum(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5);
}

} // namespace

QStringList Preferences::recentFiles() const {
    QStringList files = store_.value("window/recent-files").toStringList();
    files.removeIf([](const QString& file) { return !file.startsWith('/'); });
    files.removeDuplicates();
    return files.mid(0, mostRecentFiles);
}

void Preferences::addRecentFile(const QString& fileName) {
    QStringList files = recentFiles();
    files.prepend(QFileInfo(fileName).absoluteFilePath());
    files.removeDuplicates();
    store_.setValue("window/recent-files", QStringList(files.mid(0, mostRecentFiles)));
}

void Preferences::clearRecentFiles() {
    store_.remove("window/recent-files");
}

QStringList Preferences::recentRules() const {
    constexpr qsizetype mostRecentRules = 12;
    return store_.value("window/recent-rules").toStringList().mid(0, mostRecentRules);
}

void Preferences::addRecentRules(QStringList rules) {
    rules += recentRules();
    rules.removeDuplicates();
    store_.setValue("window/recent-rules", rules);
}

std::size_t Preferences::memoryBudget() const {
    const std::size_t megabytes = store_.value("window/memory-budget-mb").toULongLong();
    const bool inRange =
        megabytes >= (smallestMemoryBudget >> 20) && megabytes <= (largestMemoryBudget() >> 20);
    return inRange ? megabytes << 20 : defaultMemoryBudget();
}

void Preferences::setMemoryBudget(std::size_t bytes) {
    store_.setValue("window/memory-budget-mb", static_cast<qulonglong>(bytes >> 20));
}

Theme Preferences::theme() const {
    return static_cast<Theme>(
        std::max<qsizetype>(themeNames().indexOf(store_.value("window/theme").toString()), 0));
}

void Preferences::setTheme(Theme theme) {
    store_.setValue("window/theme", themeNames().at(static_cast<int>(theme)));
}

const WorldKind& Preferences::shownKind() const {
    const auto kinds = io::worldKinds();
    const auto named =
        std::ranges::find(kinds, store_.value("window/world").toString().toStdString(), &WorldKind::name);
    return named == kinds.end() ? *kinds.front() : **named;
}

void Preferences::setShownKind(const WorldKind& kind) {
    store_.setValue("window/world", qt(kind.name));
}

Settings Preferences::worldSettings(const WorldKind& kind) const {
    Settings settings(kind.settings);
    Assignments remembered;
    // Those that shape the table come first, since a model brings rows of its own.
    for (const bool shaping : {true, false}) {
        for (const SettingSpec& spec : settings.table()) {
            const QVariant value = store_.value(keyOfSetting(kind, spec.name));
            if (spec.shapesTable == shaping && value.isValid() && spec.type != SettingType::File &&
                spec.type != SettingType::Table) {
                try {
                    const auto text =
                        migratedSetting(settings.table(), spec.name, value.toString().toStdString());
                    remembered.emplace_back(spec.name, toText(spec.parse(text.value())));
                } catch (const SettingError&) {
                    continue;
                }
            }
        }
        settings.reshape(remembered);
    }
    // A user whose only stored settings have been retired had a choice of their own, and gets the defaults.
    const bool hadRetired = std::ranges::any_of(kind.settings.retired, [&](const RetiredSetting& old) {
        return store_.contains(keyOfSetting(kind, old.name));
    });
    settings.assign(remembered.empty() && !hadRetired ? kind.openingSettings : remembered);

    constexpr double mostBytes = 256 << 20; // A larger world would delay the start noticeably.
    if (kindOf(settings).memoryNeeded(settings) > mostBytes) {
        for (const SettingSpec& spec : kind.settings) {
            if (spec.isSize) {
                settings.set(spec.name, toText(spec.defaultValue));
            }
        }
    }
    return settings;
}

void Preferences::setWorldSettings(const Settings& settings) {
    const WorldKind& kind = io::worldKindNamed(kindOf(settings).name);
    // Only what the user has changed, so that the rest follows the defaults of later versions.
    store_.remove(qt(kind.name + "-settings"));
    for (const auto& [name, text] : runner::changesBetween(Settings(kind.settings), settings)) {
        store_.setValue(keyOfSetting(kind, name), qt(text));
    }
}

bool Preferences::isOn(const QString& key, bool byDefault) const {
    const QString text = store_.value(key).toString();
    return byDefault ? text != "false" : text == "true";
}

void Preferences::setOn(const QString& key, bool on) {
    store_.setValue(key, on);
}

QByteArray Preferences::layout(const QString& key) const {
    const QByteArray kept = QByteArray::fromBase64(store_.value(key).toString().toLatin1());
    const QByteArray bytes = kept.mid(QCryptographicHash::hashLength(QCryptographicHash::Md5));
    return kept.startsWith(layoutChecksum(bytes)) ? bytes : QByteArray();
}

void Preferences::setLayout(const QString& key, const QByteArray& bytes) {
    store_.setValue(key, QString::fromLatin1((layoutChecksum(bytes) + bytes).toBase64()));
}

QString Preferences::libraryFolder() const {
    return store_.value("library/folder").toString();
}

void Preferences::setLibraryFolder(const QString& folder) {
    store_.setValue("library/folder", folder);
}

} // namespace cellarium::gui
