#include "gui/life/selection_bar.hpp"

#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

namespace cellarium::gui {

SelectionBar::SelectionBar(QWidget* view, const QList<QAction*>& actions)
    : QFrame(view), text_(plainLabel()) {
    setObjectName("selection-bar");
    setAttribute(Qt::WA_NoMousePropagation);
    text_->setObjectName("selection-text");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 4, 4);
    row->setSpacing(1);
    row->addWidget(text_);
    row->addSpacing(10);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setIconSize({20, 20});
        button->setFocusPolicy(Qt::NoFocus); // The keys stay with the canvas.
        row->addWidget(button);
        buttons_.push_back(button);
    }
    view->installEventFilter(this);
    hide();
}

void SelectionBar::showText(const QString& text) {
    text_->setText(text);
    for (QToolButton* button : buttons_) {
        button->setVisible(button->isEnabled());
    }
    place();
    setVisible(!text.isEmpty());
}

bool SelectionBar::eventFilter(QObject* /*view*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void SelectionBar::place() {
    constexpr int margin = 12;
    const QSize room = parentWidget()->size();
    layout()->invalidate();
    const QSize size = sizeHint().boundedTo(room);
    setGeometry((room.width() - size.width()) / 2, room.height() - size.height() - margin, size.width(),
                size.height());
}

} // namespace cellarium::gui
