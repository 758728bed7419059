#pragma once

#include "io/patterns/pattern_file.hpp"

#include <QString>

namespace cellarium::gui {

/// A pattern that has not been read yet: a file, or else text.
struct PatternSource {
    QString title;    ///< Names it in messages.
    QString fileName; ///< On disk, or built in and starting with a colon.
    QByteArray text;

    [[nodiscard]] bool isBuiltIn() const { return fileName.startsWith(':'); }
    /// As io::readPattern. Any thread may call it.
    [[nodiscard]] io::PatternRead read(std::size_t memoryBudget, Progress& progress) const;
};

} // namespace cellarium::gui
