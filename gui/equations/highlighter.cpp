#include "gui/equations/highlighter.hpp"

#include "equations/language/formula.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QRegularExpression>

#include <algorithm>

namespace cellarium::gui {
namespace {

/// Each has a contrast of at least 4.5 to 1 on its theme's fields.
struct Ink {
    QRgb onLight;
    QRgb onDark;

    [[nodiscard]] QColor colour() const {
        return {QApplication::palette().color(QPalette::Base).lightness() < 128 ? onDark : onLight};
    }
};
constexpr Ink functionInk{0x1a63c4, 0x74b4ff};
constexpr Ink builtInInk{0x8a3fb8, 0xd2a2f5};
constexpr Ink numberInk{0x96590a, 0xe8bd6d};
constexpr Ink wordsInk{0x3d7a2a, 0x9ccc84};

const QString numberPattern = R"((?<number>(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))";

} // namespace

void ModelHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression piece(
        R"re((?<comment>#.*)|^\s*(?<table>\[[^#]*)|(?<quotes>"""|'''|"|')|(?<key>[\p{L}_][\p{L}\d_-]*)|)re" +
        numberPattern);
    static const QStringList formulaKeys{"start", "rate", "next", "edge"};
    const QPalette colours = QApplication::palette();
    int state = std::max(previousBlockState(), 0);
    int at = 0;
    if ((state & (InDoubleQuotes | InSingleQuotes)) != 0) {
        at = highlightQuoted(line, 0, (state & InDoubleQuotes) != 0 ? R"(""")" : "'''", state);
    }
    for (auto found = piece.match(line, at); found.hasMatch(); found = piece.match(line, at)) {
        const auto start = static_cast<int>(found.capturedStart());
        const auto length = static_cast<int>(found.capturedLength());
        at = start + length;
        QTextCharFormat format;
        if (found.capturedLength("comment") > 0) {
            format.setForeground(colours.color(role::muted));
            format.setFontItalic(true);
        } else if (found.capturedLength("table") > 0) {
            state = found.captured().contains(QRegularExpression(R"(\[\s*terms\s*\])")) ? InTerms : 0;
            format.setForeground(colours.color(role::accent));
            format.setFontWeight(QFont::Bold);
        } else if (found.capturedLength("quotes") > 0) {
            format.setForeground(colours.color(role::muted));
            at = highlightQuoted(line, at, found.captured(), state);
        } else if (found.capturedLength("key") > 0) {
            state = (state & InTerms) | (formulaKeys.contains(found.captured()) ? IsFormula : 0);
        } else {
            format.setForeground(numberInk.colour());
        }
        setFormat(start, length, format);
    }
    setCurrentBlockState(state);
}

int ModelHighlighter::highlightQuoted(const QString& line, int start, const QString& quotes, int& state) {
    const auto size = static_cast<int>(line.size());
    int end = start;
    while (end < size && !QStringView(line).mid(end).startsWith(quotes)) {
        end = std::min(end + (line[end] == '\\' && quotes.front() == '"' ? 2 : 1), size);
    }
    if ((state & (InTerms | IsFormula)) != 0) {
        highlightFormula(line, start, end);
    } else {
        setFormat(start, end - start, wordsInk.colour());
    }
    state &= InTerms | IsFormula;
    if (end == size && quotes.size() > 1) {
        state |= quotes.front() == '"' ? InDoubleQuotes : InSingleQuotes;
    }
    setFormat(end, static_cast<int>(quotes.size()), QApplication::palette().color(role::muted));
    return std::min(end + static_cast<int>(quotes.size()), size);
}

void ModelHighlighter::highlightFormula(const QString& line, int start, int end) {
    static const QRegularExpression piece(R"([\p{L}_][\p{L}\d_]*(?<call>(?=\s*\())?|)" + numberPattern);
    static const std::vector<std::string> functions = equations::functionNames();
    static const std::vector<std::string> values = equations::builtInValueNames();
    for (const QRegularExpressionMatch& found : piece.globalMatch(line.left(end), start)) {
        const std::string word = found.captured().toStdString();
        const bool isCall = found.capturedStart("call") >= 0 && std::ranges::count(functions, word) != 0;
        const Ink* ink = found.capturedLength("number") > 0                         ? &numberInk
                         : isCall || word == "and" || word == "or" || word == "not" ? &functionInk
                         : std::ranges::count(values, word) != 0                    ? &builtInInk
                                                                                    : nullptr;
        if (ink != nullptr) {
            setFormat(static_cast<int>(found.capturedStart()), static_cast<int>(found.capturedLength()),
                      ink->colour());
        }
    }
}

} // namespace cellarium::gui
