#pragma once

#include <QLabel>

class QComboBox;
class QDialog;
class QMessageBox;

/// Widgets that show their text as it is, never as rich text: it may come from a user's file.
namespace cellarium::gui {

QLabel* plainLabel(const QString& text = {});
/// Small, muted and wrapped: for help beside a control.
QLabel* noteLabel(const QString& text = {});
QLabel* headingLabel(const QString& text = {});
/// Turns a note into a problem, in the theme's warning colour, or back.
void showAsProblem(QLabel& note, bool problem);

/// A row that is not enabled is greyed out, and cannot be chosen.
void enableRow(QComboBox& list, int row, bool enabled);

/// Pushes what follows it in a toolbar to the far end.
QWidget* stretch();

/// Not yet shown; it deletes itself when it is closed.
QMessageBox* plainMessageBox(QWidget* parent, const QString& title, const QString& text);

/// For a dialog that comes when some work is done: it waits for any that the user has opened meanwhile, and
/// for the end of a drag.
void openInTurn(QDialog* dialog);

/// A little smaller than `font`.
QFont smaller(QFont font);

} // namespace cellarium::gui
