#pragma once

#include "gui/life/pattern_source.hpp"

#include <QImage>
#include <vector>

/// The patterns that the library shows. Any thread may call these.
namespace cellarium::gui {

struct LibraryEntry {
    PatternSource source;
    QString group; ///< The heading that it stands under.
    QString name;
    QString fact; ///< One short line.
    QString description;
    QImage thumbnail;        ///< Only its alpha counts. Null if the file has not been read.
    bool unreadable = false; ///< The description then says why.
};

/// Group by group, from Life's still lifes to the other rules and grids.
std::vector<LibraryEntry> builtInPatterns();

/// Of a user's folder, the library lists no more files than this.
inline constexpr int mostLibraryFiles = 10'000;

/// Visits the pattern files in a folder and below it, group by group. Returns false if there were too many.
/// Throws Cancelled.
bool readPatternFolder(const QString& folder, Progress& progress,
                       FunctionRef<void(const LibraryEntry&)> visit);

} // namespace cellarium::gui
