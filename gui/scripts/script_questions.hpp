#pragma once

#include "gui/shell/workspace.hpp"

/// What a script can ask the user. `answered` is called once, with nothing after Cancel. Deleting the result
/// withdraws the question.
namespace cellarium::gui {

struct ValueQuestion {
    enum class Type { Text, Whole, Real };
    struct Field {
        Type type;
        QString text; ///< What is offered.
    };

    QString title;
    QString question;
    QStringList choices;
    /// If there are no choices. Each number has its own, so that a comma can only group digits.
    std::vector<Field> fields;
};

/// The answer is the choice, or a text for each field, with numbers spelled as Python reads them.
QObject* askForValues(Workspace& workspace, const ValueQuestion& asked,
                      const std::function<void(const std::optional<QStringList>&)>& answered);
/// The answer is a click on the canvas.
QObject* askForCell(Workspace& workspace, const QString& question,
                    std::function<void(const std::optional<Position>&)> answered);

} // namespace cellarium::gui
