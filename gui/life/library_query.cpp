#include "gui/life/library_query.hpp"

namespace cellarium::gui {

LibraryQuery::LibraryQuery(const QString& text) : whole_(text.simplified().remove('"')) {
    static const QRegularExpression term(R"re("([^"]+)"?|([^\s"]+(?: \d+\b)*))re");
    for (const QRegularExpressionMatch& found :
         term.globalMatch(QString(text).replace('-', ' ').simplified())) {
        const QString words = (found.captured(1) + found.captured(2)).trimmed();
        QStringList parts;
        for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
            parts << QRegularExpression::escape(word);
        }
        if (!words.isEmpty()) {
            terms_ << QRegularExpression(
                (words.front().isDigit() ? R"((?<!\d))" : "") + parts.join(R"([\s-]+)") +
                    (words.back().isDigit() ? R"((?!\d))" : ""),
                QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
        }
    }
}

std::optional<int> LibraryQuery::rankOf(const LibraryEntry& entry) const {
    const auto allOccurIn = [this](const QString& text) {
        return std::ranges::all_of(terms_,
                                   [&](const QRegularExpression& term) { return text.contains(term); });
    };
    if (empty() || allOccurIn(entry.name)) {
        return entry.name.compare(whole_, Qt::CaseInsensitive) == 0 ? 0
               : entry.name.startsWith(whole_, Qt::CaseInsensitive) ? 1
                                                                    : 2;
    }
    const QString heading = QStringList{entry.name, entry.source.title, entry.group, entry.fact}.join('|');
    if (allOccurIn(heading)) {
        return 3;
    }
    return allOccurIn(heading + '|' + entry.description) ? std::optional(4) : std::nullopt;
}

} // namespace cellarium::gui
