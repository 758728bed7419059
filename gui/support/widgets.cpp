#include "gui/support/widgets.hpp"

#include "gui/support/theme.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QLayout>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>
#include <QStandardItemModel>
#include <QStyle>
#include <QToolButton>

namespace cellarium::gui {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* noteLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setFont(smaller(label->font()));
    label->setForegroundRole(role::muted);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

void showAsProblem(QLabel& note, bool problem) {
    note.setForegroundRole(problem ? role::problem : role::muted);
}

void enableRow(QComboBox& list, int row, bool enabled) {
    qobject_cast<QStandardItemModel*>(list.model())->item(row)->setEnabled(enabled);
}

QWidget* stretch() {
    auto* widget = new QWidget;
    widget->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    return widget;
}

void nameControl(QWidget& control, const QString& name, const QString& spoken, const QString& tooltip) {
    control.setObjectName(name);
    control.setAccessibleName(spoken);
    control.setToolTip(tooltip);
}

QPushButton* buttonFor(QAction* action, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(action->objectName() + "-button");
    button->setToolTip(action->toolTip());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QObjectList withItsActions(QActionGroup* group) {
    const QList<QAction*> actions = group->actions();
    return QObjectList(actions.begin(), actions.end()) << group;
}

void popUpOnClick(QToolButton& button, QMenu& menu) {
    QObject::connect(&button, &QToolButton::clicked, &menu,
                     [&] { menu.popup(button.mapToGlobal(button.rect().bottomLeft())); });
}

void reveal(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

FloatingFrame::FloatingFrame(QWidget& parent, Qt::Alignment alignment)
    : QFrame(&parent), alignment_(alignment) {
    setAttribute(Qt::WA_NoMousePropagation);
    parent.installEventFilter(this);
    hide();
}

void FloatingFrame::place() {
    constexpr int margin = 12;
    const QRect room = parentWidget()->rect().adjusted(margin, margin, -margin, -margin);
    QList<QRect> taken;
    for (QObject* child : parent()->children()) { // From the lowest up.
        auto* frame = dynamic_cast<FloatingFrame*>(child);
        if (frame == nullptr || frame->isHidden()) {
            continue;
        }
        frame->layout()->invalidate();
        QRect area =
            QStyle::alignedRect(Qt::LeftToRight, frame->alignment_, frame->sizeWithin(room.size()), room);
        for (const QRect& other : taken) {
            if (area.intersects(other)) {
                frame->alignment_.testFlag(Qt::AlignTop) ? area.moveTop(other.bottom() + margin / 2)
                                                         : area.moveBottom(other.top() - margin / 2);
            }
        }
        frame->setGeometry(taken.emplace_back(area));
    }
}

bool FloatingFrame::event(QEvent* event) {
    if (event->type() == QEvent::ShowToParent) {
        raise();
    }
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        place();
    }
    return QFrame::event(event);
}

bool FloatingFrame::eventFilter(QObject* /*parent*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

void assignMnemonics(const QMenu& menu) {
    QList<QKeySequence> taken;
    const auto take = [&taken](const QString& text) {
        const QKeySequence key = QKeySequence::mnemonic(text);
        const bool isFree = !key.isEmpty() && !taken.contains(key);
        taken << key;
        return isFree;
    };
    QList<QAction*> wanting = menu.actions();
    wanting.removeIf([&](const QAction* action) { return action->isSeparator() || take(action->text()); });

    static const QRegularExpression marker("(&&)|&");
    static const QRegularExpression initial(R"(\b\w)");
    static const QRegularExpression letter(R"(\w)");
    for (const QRegularExpression& place : {initial, letter}) {
        wanting.removeIf([&](QAction* action) {
            const QString plain = action->text().replace(marker, "\\1");
            action->setText(plain);
            for (const QRegularExpressionMatch& match : place.globalMatch(plain.section('\t', 0, 0))) {
                if (take('&' + match.captured())) {
                    action->setText(QString(plain).insert(match.capturedStart(), '&'));
                    return true;
                }
            }
            return false;
        });
    }
}

} // namespace cellarium::gui
