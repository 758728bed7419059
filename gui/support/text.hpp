#pragma once

#include "base/settings.hpp"
#include "world/reading.hpp"

#include <QColor>
#include <QFile>
#include <QString>
#include <filesystem>

/// Between the core's values and Qt's.
namespace cellarium::gui {

inline QString qt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QColor qt(Rgb colour) {
    return {colour.red, colour.green, colour.blue};
}

std::filesystem::path toPath(const QString& fileName);

/// With its first letter in upper case.
QString capitalised(QString text);
/// One of the core's messages, such as "a.rle:3: a cause", as people would write it.
QString asSentence(const QString& message);
/// For a menu or a button, where & would mark a key.
QString literalLabel(std::string_view text);
/// For a tooltip, which would otherwise take text with < in it for HTML.
QString plainTooltip(const QString& text);

/// 1,234,567 while that is short enough to read, and then 1.268e30.
QString shortText(const BigInt& number);
/// As toText(), but short, and with digits that keep their places while the value changes.
QString shortText(const ReadingValue& value);
/// "12, -7", with z in three dimensions.
QString shortText(const Position& cell, int dimensions);

/// "1 cell", or "1,234 cells".
QString cellsText(const BigInt& count);

/// Such as "Only while Preset is Evolving."
QString onlyWhile(const Condition& condition, const Settings& settings);

/// The content of built-in data, such as ":/help/life.html". Empty if there is none.
inline QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace cellarium::gui
