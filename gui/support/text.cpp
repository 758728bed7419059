#include "gui/support/text.hpp"

#include "base/text.hpp"

#include <QCoreApplication>
#include <QFile>
#include <QRegularExpression>
#include <cmath>

namespace cellarium::gui {
namespace {

constexpr int mostExactBits = 56;

QString coordinateText(const BigInt& number) {
    return number.bitWidth() <= mostExactBits ? qt(number.toString()) : shortText(number);
}

} // namespace

std::filesystem::path toPath(const QString& fileName) {
    return QFile::encodeName(fileName).toStdString();
}

QString capitalised(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

QString asSentence(const QString& message) {
    static const QRegularExpression place(R"(^([^\n]+?):(\d+): )");
    static const QRegularExpression plainWord(R"(^\p{Ll}+ )"); // A file's name keeps its spelling.
    QString text = message;
    if (const auto found = place.match(text); found.hasMatch()) {
        text = QCoreApplication::translate("Text", "In %1 at line %2, %3")
                   .arg(found.captured(1), found.captured(2), text.mid(found.capturedLength()));
    } else if (plainWord.match(text).hasMatch()) {
        text = capitalised(text);
    }
    return text.isEmpty() || QString(".?!").contains(text.back()) ? text : text + '.';
}

QString literalLabel(std::string_view text) {
    return qt(text).replace('&', "&&");
}

QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString shortText(const BigInt& number) {
    if (number.bitWidth() <= mostExactBits) {
        return qt(grouped(number));
    }
    const QString digits = qt((number < 0 ? -number : number).toString());
    return QString(number < 0 ? "-" : "") + digits[0] + '.' + digits.mid(1, 5) + 'e' +
           QString::number(digits.size() - 1);
}

QString cellsText(const BigInt& count) {
    return count == 1 ? QCoreApplication::translate("Text", "1 cell")
                      : QCoreApplication::translate("Text", "%1 cells").arg(shortText(count));
}

QString shortText(const ReadingValue& value) {
    if (const auto* number = std::get_if<BigInt>(&value)) {
        return shortText(*number);
    }
    if (const auto* number = std::get_if<double>(&value); number != nullptr && *number != 0) {
        const double size = std::abs(*number);
        if (size < 1e-4 || size >= 1e9 || std::isnan(size)) {
            return QString::number(*number, 'e', 2);
        }
        return size < 1000 ? QString::number(*number, 'f', size < 10 ? 4 : 2)
                           : qt(grouped(std::llround(*number)));
    }
    if (const auto* box = std::get_if<Box>(&value)) {
        return shortText(box->width) + " × " + shortText(box->height);
    }
    return qt(toText(value));
}

QString shortText(const Position& cell, int dimensions) {
    const QString flat = coordinateText(cell.x) + ", " + coordinateText(cell.y);
    return dimensions == 3 ? flat + ", " + coordinateText(cell.z) : flat;
}

QString onlyWhile(const Condition& condition, const Settings& settings) {
    const SettingSpec& spec = settings.spec(condition.setting);
    if (condition.choices.empty()) {
        return QObject::tr("Only with a %1.").arg(qt(spec.label).toLower());
    }
    QStringList labels;
    for (const std::string& name : condition.choices) {
        labels << qt(std::ranges::find(spec.choices, name, &Choice::name)->label);
    }
    return QObject::tr("Only while %1 is %2.").arg(qt(spec.label), labels.join(QObject::tr(" or ")));
}

} // namespace cellarium::gui
