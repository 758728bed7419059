#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace cellarium::gui {

/// A line of text and a row of buttons, which float over the foot of the canvas.
class SelectionBar : public QFrame {
public:
    /// It has a button for each of the actions, for as long as that is enabled. It starts hidden.
    SelectionBar(QWidget* view, const QList<QAction*>& actions);

    /// Empty text hides the bar.
    void showText(const QString& text);

protected:
    bool eventFilter(QObject* view, QEvent* event) override;

private:
    void place();

    QLabel* text_;
    std::vector<QToolButton*> buttons_;
};

} // namespace cellarium::gui
