#pragma once

#include <QFile>

namespace cellarium::gui {

/// The content of built-in data, such as ":/patterns/spaceships/glider.rle". Empty if there is none.
inline QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace cellarium::gui
