#include "gui/equations/typed_model.hpp"

#include "equations/kind.hpp"
#include "equations/language/model.hpp"
#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QRegularExpression>

namespace cellarium::gui {
namespace {

/// From 1; 0 if no line begins with this.
int lineBeginningWith(const QString& pattern, const QString& text) {
    const qsizetype at =
        text.indexOf(QRegularExpression("^[ \t]*" + pattern, QRegularExpression::MultilineOption));
    return at < 0 ? 0 : static_cast<int>(text.left(at).count('\n')) + 1;
}

int lineOfWorld(const QString& text) {
    return lineBeginningWith(R"(world\s*=)", text);
}

/// A scenario's error gives a line and perhaps a column. The mark then covers the word there, or else the
/// line.
Mistake mistakeOf(const Error& error, const QString& text, int linesAdded) {
    static const QRegularExpression place(R"(^(?::\d+)?: (?:column (\d+): )?)");
    static const QRegularExpression word(R"(^[\p{L}\d_]+)");
    const QString message = qt(error.what());
    const QRegularExpressionMatch found = place.match(message);
    const int line =
        std::max(error.place() != nullptr ? static_cast<int>(error.place()->line) - linesAdded : 1, 1);
    const int column = std::max(found.captured(1).toInt(), 1);
    const QString rest = text.section('\n', line - 1, line - 1).mid(column - 1);
    const qsizetype length = found.capturedLength(1) > 0 ? word.match(rest).capturedLength() : rest.size();
    return {line, column, std::max(static_cast<int>(length), 1), message.mid(found.capturedLength())};
}

TypedModel readAsScenario(const QString& text) {
    try {
        io::Scenario scenario = io::readScenario(asScenarioText(text, {}), "", {});
        if (scenario.kind->name == equations::kind().name) {
            return {.scenario = std::move(scenario)};
        }
        const QString cause = QCoreApplication::translate(
            "TypedModel", "this is a scenario of another world; copy it, and choose File ▸ Open clipboard");
        return {{{lineOfWorld(text), 1, 5, cause}}};
    } catch (const Error& error) {
        return {{mistakeOf(error, text, lineOfWorld(text) == 0 ? 1 : 0)}};
    }
}

} // namespace

TypedModel readTypedModel(const QString& text) {
    TypedModel typed;
    for (const MistakeInText& mistake : equations::mistakesIn(text.toStdString())) {
        typed.mistakes.push_back(
            {mistake.line, mistake.column, mistake.length, qt(mistake.withinLine()).section(": ", 1)});
    }
    return !typed.mistakes.empty() && io::looksLikeScenario(text.toStdString()) ? readAsScenario(text)
                                                                                : typed;
}

std::string asScenarioText(const QString& text, const Assignments& settings) {
    std::string whole = lineOfWorld(text) == 0 ? "world = \"" + equations::kind().name + "\"\n" : "";
    whole += text.toStdString();
    if (!settings.empty() && lineBeginningWith(R"(\[\s*settings\s*\])", text) == 0) {
        whole += "\n[settings]\n";
        for (const auto& [name, value] : settings) {
            whole.append(name).append(" = \"").append(value).append("\"\n");
        }
    }
    return whole;
}

} // namespace cellarium::gui
