#pragma once

#include "gui/support/theme.hpp"
#include "world/world_kind.hpp"

#include <QSettings>

namespace cellarium::gui {

/// What the window remembers from one start to the next. Make one where it is needed, so that it sees what
/// other windows have written. A value that is missing, damaged or out of range reads as its default.
class Preferences {
public:
    static constexpr qsizetype mostRecentFiles = 10;
    /// The latest first. Some may be gone.
    [[nodiscard]] QStringList recentFiles() const;
    void addRecentFile(const QString& fileName);
    void clearRecentFiles();

    /// Life's, the latest first.
    [[nodiscard]] QStringList recentRules() const;
    void addRecentRules(QStringList rules);

    static constexpr std::size_t smallestMemoryBudget = std::size_t{64} << 20;
    /// All of the memory that the program may use.
    static std::size_t largestMemoryBudget() { return 2 * defaultMemoryBudget(); }
    [[nodiscard]] std::size_t memoryBudget() const;
    void setMemoryBudget(std::size_t bytes);

    [[nodiscard]] Theme theme() const;
    void setTheme(Theme theme);

    [[nodiscard]] const WorldKind& shownKind() const;
    void setShownKind(const WorldKind& kind);

    /// For a kind's first world, which should come at once: it reads no file, and is not huge.
    [[nodiscard]] Settings worldSettings(const WorldKind& kind) const;
    void setWorldSettings(const Settings& settings);

    [[nodiscard]] bool isOn(const QString& key, bool byDefault) const;
    void setOn(const QString& key, bool on);

    /// For the bytes of Qt's saveState() and saveGeometry(). Qt trusts what it restores, so these are kept
    /// with a checksum. Empty by default.
    [[nodiscard]] QByteArray layout(const QString& key) const;
    void setLayout(const QString& key, const QByteArray& bytes);

    [[nodiscard]] QString libraryFolder() const;
    void setLibraryFolder(const QString& folder);

private:
    QSettings store_{"Cellarium", "Cellarium"};
};

} // namespace cellarium::gui
