#pragma once

#include "life/formats/pattern_file.hpp"

#include <QString>

namespace cellarium::gui {

/// A pattern that has not been read yet: a file, or else text.
struct PatternSource {
    QString title;    ///< Names it in messages.
    QString fileName; ///< On disk, or a colon and the name of a built-in pattern.
    QByteArray text;

    [[nodiscard]] bool isBuiltIn() const { return fileName.startsWith(':'); }
    [[nodiscard]] QByteArray builtInText() const;
    /// As life::readPattern; a rule's file is also looked for beside the pattern's. Any thread may call it.
    [[nodiscard]] life::PatternRead read(const MemoryAccount& memory, Progress& progress,
                                         life::RuleSources rules = {}) const;
};

} // namespace cellarium::gui
