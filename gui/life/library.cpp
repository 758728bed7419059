#include "gui/life/library.hpp"

#include "base/text.hpp"
#include "gui/life/thumbnail.hpp"
#include "gui/support/text.hpp"
#include "io/file_formats.hpp"
#include "io/shipped_patterns.hpp"
#include "life/life_world.hpp"

#include <QCoreApplication>
#include <QDirIterator>

namespace cellarium::gui {
namespace {

struct LibraryText {
    Q_DECLARE_TR_FUNCTIONS(LibraryText)
};

// Larger patterns are listed unread, so that a folder of them costs little time and memory.
constexpr qint64 largestPreviewedFile = 2 << 20;
constexpr std::size_t previewBudget = 64 << 20;

/// A built-in pattern's last comment states what it is: "Oscillator: period 3."
QString statedFact(const Notes& notes) {
    return capitalised(
        qt(notes.comments.back()).section(": ", 1).chopped(1).remove("speed ").section(" each time", 0, 0));
}

void describe(LibraryEntry& entry, const life::Pattern& pattern) {
    constexpr qsizetype longestDescription = 4000;
    const Notes& notes = pattern.notes;
    const std::optional<Box> bounds = pattern.cells.bounds();
    if (!notes.name.empty()) {
        entry.name = qt(notes.name);
    }
    QStringList lines;
    for (const std::string& comment : notes.comments) {
        lines << qt(comment);
    }
    if (!notes.author.empty()) {
        lines << LibraryText::tr("By %1").arg(qt(notes.author));
    }
    entry.description = lines.join('\n').left(longestDescription);
    if (!bounds) {
        entry.fact = LibraryText::tr("No live cells");
        return;
    }
    entry.thumbnail = thumbnailOf(pattern.cells, pattern.rule);
    entry.fact = entry.source.isBuiltIn() ? statedFact(notes)
                                          : LibraryText::tr("%1 × %2, %3")
                                                .arg(shortText(bounds->width), shortText(bounds->height),
                                                     qt(pattern.rule.toString()));
}

LibraryEntry readEntry(const QFileInfo& file, const QString& group, Progress& progress,
                       const life::RuleSources& rules) {
    LibraryEntry entry{.source = {file.fileName(), file.filePath()},
                       .group = group,
                       .name = file.fileName(),
                       .fact = qt(byteSize(static_cast<double>(file.size()))),
                       .description = LibraryText::tr("This pattern is too large for a preview.")};
    try {
        if (file.size() <= largestPreviewedFile) {
            describe(entry, entry.source.read(MemoryAccount(previewBudget), progress, rules).pattern);
        }
    } catch (const LimitError& error) { // Too large for a preview, but it may still open.
        entry.description += '\n' + qt(error.what());
    } catch (const Error& error) {
        progress.throwIfCancelled();
        entry.unreadable = true;
        entry.fact = dynamic_cast<const life::RuleError*>(&error) != nullptr
                         ? LibraryText::tr("Rule not supported")
                         : LibraryText::tr("Cannot be read");
        entry.description = asSentence(qt(error.what()));
    }
    return entry;
}

QStringList patternFileFilters() {
    QStringList filters;
    for (const FileFormat& format : io::formatsToOpen(life::kind())) {
        if (format.content == FileContent::Pattern) {
            for (const std::string& ending : format.endings) {
                filters << '*' + qt(ending);
            }
        }
    }
    filters.removeAll("*.rule"); // It opens as an empty world, so there is nothing to show.
    return filters;
}

} // namespace

std::vector<LibraryEntry> builtInPatterns() {
    const std::pair<QString, QString> groups[] = {{"still-lifes", LibraryText::tr("Still lifes")},
                                                  {"oscillators", LibraryText::tr("Oscillators")},
                                                  {"spaceships", LibraryText::tr("Spaceships")},
                                                  {"guns", LibraryText::tr("Guns")},
                                                  {"eaters", LibraryText::tr("Eaters")},
                                                  {"reflectors", LibraryText::tr("Reflectors")},
                                                  {"conduits", LibraryText::tr("Conduits")},
                                                  {"puffers", LibraryText::tr("Puffers")},
                                                  {"methuselahs", LibraryText::tr("Methuselahs")},
                                                  {"isotropic", LibraryText::tr("Isotropic rules")},
                                                  {"hexagonal", LibraryText::tr("Hexagonal rules")},
                                                  {"other-rules", LibraryText::tr("Other two-state rules")},
                                                  {"generations", LibraryText::tr("Generations")},
                                                  {"larger-than-life", LibraryText::tr("Larger than Life")},
                                                  {"history", LibraryText::tr("History and Super")},
                                                  {"rule-files", LibraryText::tr("Rule files")},
                                                  {"grids", LibraryText::tr("Grids")}};
    std::vector<LibraryEntry> entries;
    Progress progress;
    for (const auto& [folder, group] : groups) {
        for (const io::ShippedPattern& shipped : io::shippedPatterns()) {
            if (qt(shipped.folder) == folder) {
                LibraryEntry entry{.source = {qt(shipped.name), ':' + qt(shipped.name)}, .group = group};
                describe(entry, entry.source.read(MemoryAccount(previewBudget), progress).pattern);
                entry.source.title = entry.name;
                entries.push_back(std::move(entry));
            }
        }
    }
    return entries;
}

bool readPatternFolder(const QString& folder, const life::RuleSources& rules, Progress& progress,
                       FunctionRef<void(const LibraryEntry&)> visit) {
    const QStringList filters = patternFileFilters();
    QFileInfoList files;
    bool complete = true;
    for (QDirIterator walk(folder, QDir::Files, QDirIterator::Subdirectories); complete && walk.hasNext();) {
        progress.throwIfCancelled();
        walk.next();
        if (QDir::match(filters, walk.fileName())) {
            complete = files.size() < mostLibraryFiles;
            if (complete) {
                files << walk.fileInfo();
            }
        }
    }
    std::ranges::sort(
        files, {}, [](const QFileInfo& file) { return std::pair(file.path(), file.fileName().toLower()); });
    const QDir above(QFileInfo(folder).path());
    for (const QFileInfo& file : files) {
        progress.throwIfCancelled();
        visit(readEntry(file, above.relativeFilePath(file.path()), progress, rules));
    }
    return complete;
}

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
