#pragma once

#include "gui/shell/workspace.hpp"

/// What a script can ask the user. `answered` is called once, with nothing after Cancel. Deleting the result
/// withdraws the question.
namespace cellarium::gui {

struct ValueQuestion {
    QString title;
    QString question;
    QString text;        ///< What is offered.
    QStringList choices; ///< If there are none, any text can be typed.
    QString problem;     ///< With the answer before this one.
};

QObject* askForValue(Workspace& workspace, const ValueQuestion& asked,
                     const std::function<void(const std::optional<QString>&)>& answered);
/// The answer is a click on the canvas.
QObject* askForCell(Workspace& workspace, const QString& question,
                    std::function<void(const std::optional<Position>&)> answered);

} // namespace cellarium::gui
