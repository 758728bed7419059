#pragma once

#include <QSyntaxHighlighter>

namespace cellarium::gui {

/// Colours the TOML of a model, and the formulas inside its quotes. Call rehighlight() for a new theme.
class ModelHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;

private:
    /// What one line hands to the next, as the bits of a block's state.
    enum State : int { InTerms = 1, IsFormula = 2, InDoubleQuotes = 4, InSingleQuotes = 8 };

    /// Colours quoted text from just after its opening `quotes`, and returns where it ends.
    int highlightQuoted(const QString& line, int start, const QString& quotes, int& state);
    void highlightFormula(const QString& line, int start, int end);
};

} // namespace cellarium::gui
