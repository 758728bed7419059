#pragma once

#include "gui/life/pattern_source.hpp"

#include <QImage>
#include <QRegularExpression>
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
bool readPatternFolder(const QString& folder, const life::RuleSources& rules, Progress& progress,
                       FunctionRef<void(const LibraryEntry&)> visit);

/// What is typed into the library's search. Each of its terms must occur in an entry's text, in any case. A
/// term is a word with the numbers that follow it, or anything in quotes. A hyphen counts as a space, and 3
/// is no part of 30.
class LibraryQuery {
public:
    static constexpr int ranks = 5;

    explicit LibraryQuery(const QString& text);

    [[nodiscard]] bool empty() const { return terms_.empty(); }
    /// From 0, for the entry of that very name. Empty for one that does not match.
    [[nodiscard]] std::optional<int> rankOf(const LibraryEntry& entry) const;

private:
    QString whole_;
    QList<QRegularExpression> terms_;
};

} // namespace cellarium::gui
