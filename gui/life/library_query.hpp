#pragma once

#include "gui/life/library.hpp"

#include <QRegularExpression>

namespace cellarium::gui {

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
