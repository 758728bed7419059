#include "gui/features/features.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/world_kinds.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QMouseEvent>
#include <QRegularExpression>
#include <QStyle>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// A long name does without its ending, which would take the place of letters that say more.
QString nameOnTab(const QString& title) {
    static const QRegularExpression ending(R"((?<=.{10})\.[a-z]+(\.gz)?$)");
    return title.simplified().remove(ending).left(40);
}

/// A tab for each open world of the workspace's kind. It is hidden while there is only one.
class WorldTabs : public QTabBar {
    Q_DECLARE_TR_FUNCTIONS(WorldTabs)

public:
    explicit WorldTabs(Workspace& workspace) : workspace_(workspace) {
        nameControl(*this, "worlds", tr("Open worlds"));
        setExpanding(false);
        setElideMode(Qt::ElideMiddle);
        setFocusPolicy(Qt::NoFocus);
        hide();
        workspace.addHeader(this);
        const auto addTurn = [&](const ActionSpec& spec, int by) {
            return workspace.addAction(InMenu::WorldTabs, spec, [this, by] {
                workspace_.worldChosen(sessions_[(currentIndex() + by + count()) % count()]);
            });
        };
        actions_ = {
            addTurn({"next-tab", tr("Ne&xt tab"), {}, {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown}},
                    1),
            addTurn({"previous-tab", tr("Pre&vious tab"), {}, {Qt::CTRL | Qt::Key_PageUp}}, -1),
            workspace.addAction(InMenu::WorldTabs,
                                {"close-tab", tr("Close ta&b"), {}, {Qt::CTRL | Qt::Key_W}},
                                [this] { workspace_.closingAsked(&workspace_.session()); })};
        connect(&workspace, &Workspace::openWorldsChanged, this,
                [this](const auto& sessions) { list(sessions); });
    }

protected:
    /// Its own tab stays the current one, since another workspace takes its place.
    void mousePressEvent(QMouseEvent* event) override {
        if (const int tab = tabAt(event->pos()); tab >= 0 && event->button() == Qt::MiddleButton) {
            workspace_.closingAsked(sessions_[tab]);
        } else if (tab >= 0) {
            workspace_.worldChosen(sessions_[tab]);
        }
    }
    void wheelEvent(QWheelEvent* /*event*/) override {}

    /// Names are shortened only so far that they can still be read. Beyond that the row scrolls.
    [[nodiscard]] QSize minimumTabSizeHint(int tab) const override {
        const QSize whole = tabSizeHint(tab);
        return tab == currentIndex()
                   ? whole
                   : whole.boundedTo({fontMetrics().horizontalAdvance('0') * 15, whole.height()});
    }

private:
    void list(std::vector<const Session*> sessions) {
        std::erase_if(sessions, [this](const Session* session) {
            return session->kind().name != workspace_.session().kind().name;
        });
        sessions_ = std::move(sessions);
        while (count() > std::ssize(sessions_)) {
            removeTab(count() - 1);
        }
        for (int tab = 0; tab < std::ssize(sessions_); ++tab) {
            if (tab == count()) {
                addTab({});
            }
            const SaveState& state = sessions_[tab]->saveState();
            const QString title =
                state.title().isEmpty() ? tr("Untitled %1").arg(tab + 1) : nameOnTab(state.title());
            if (const QString text = literalLabel(title.toStdString()) + (state.unsaved() ? "*" : "");
                text != tabText(tab)) {
                setTabText(tab, text);
                setTabToolTip(tab, plainTooltip(state.title()));
            }
            if (sessions_[tab] == &workspace_.session()) {
                setCurrentIndex(tab);
            }
            if (const bool closes = sessions_[tab] == &workspace_.session(); // The others need the room.
                closes != (tabButton(tab, RightSide) != nullptr)) {
                const QWidget* old = tabButton(tab, RightSide);
                setTabButton(tab, RightSide, closes ? closeButton() : nullptr);
                delete old;
            }
        }
        setVisible(count() > 1);
        for (QAction* action : actions_) {
            action->setEnabled(count() > 1);
        }
    }

    QToolButton* closeButton() {
        auto* button = new QToolButton;
        button->setIcon(icon("close"));
        button->setIconSize({12, 12});
        button->setFixedSize(20, 20);
        button->setFocusPolicy(Qt::NoFocus);
        button->setAccessibleName(tr("Close tab"));
        button->setToolTip(tr("Close tab  (Ctrl+W)"));
        connect(button, &QToolButton::clicked, this,
                [this] { workspace_.closingAsked(&workspace_.session()); });
        return button;
    }

    Workspace& workspace_;
    std::vector<const Session*> sessions_; ///< One for each tab.
    QList<QAction*> actions_;
};

/// Where the main bar is short of room, the buttons of the other worlds show only their icons.
class WorldButtonFitter : public QObject {
public:
    WorldButtonFitter(QWidget& bar, QList<QToolButton*> buttons)
        : QObject(&bar), bar_(bar), buttons_(std::move(buttons)) {
        bar.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*bar*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            wholeWidth_ = wholeWidth_ > 0 ? wholeWidth_ : bar_.sizeHint().width();
            const bool hasRoom = bar_.width() >= wholeWidth_;
            for (QToolButton* button : buttons_) {
                button->setToolButtonStyle(hasRoom ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
                button->setProperty("iconOnly", !hasRoom);
                button->style()->polish(button);
                button->setFixedWidth(hasRoom ? button->property("labelledWidth").toInt()
                                              : button->iconSize().width() + 18);
            }
        }
        return false;
    }

private:
    QWidget& bar_;
    QList<QToolButton*> buttons_;
    int wholeWidth_ = 0;
};

} // namespace

void addTabs(Workspace& workspace) {
    new WorldTabs(workspace);
}

void addWorldSwitcher(Workspace& workspace) {

    auto* group = new QActionGroup(&workspace);
    int key = Qt::Key_1;
    QList<QToolButton*> others;
    for (const WorldKind* kind : io::worldKinds()) {
        const bool own = kind->name == workspace.session().kind().name;
        QAction* action = workspace.addToggle(InMenu::WorldKinds,
                                              {.name = "world-" + qt(kind->name),
                                               .text = literalLabel(kind->label),
                                               .icon = qt(kind->name),
                                               .keys = {Qt::CTRL | static_cast<Qt::Key>(key++)},
                                               .help = qt(kind->summary)},
                                              own, [&workspace, kind](bool) { workspace.kindChosen(kind); });
        action->setWhatsThis(qt(kind->label)); // Without the mark for unsaved work.
        group->addAction(action);
        if (own) { // Another kind has another workspace, so here this button stays checked.
            QObject::connect(group, &QActionGroup::triggered, action, [action] { action->setChecked(true); });
        }
        QObject::connect(
            &workspace, &Workspace::openWorldsChanged, action, [action, kind](const auto& sessions) {
                const bool unsaved = std::ranges::any_of(sessions, [kind](const Session* session) {
                    return session->kind().name == kind->name && session->saveState().unsaved();
                });
                action->setText(literalLabel(kind->label) + (unsaved ? "*" : ""));
            });
        QToolButton* button = workspace.at(OnBar::MainKinds).addLabelled(action);
        button->setObjectName("world");

        button->ensurePolished();
        button->setFixedWidth(button->sizeHint().width() +
                              button->fontMetrics().horizontalAdvance('*')); // So that nothing jumps.
        button->setProperty("labelledWidth", button->maximumWidth());
        if (!own) {
            others << button;
        }
    }
    new WorldButtonFitter(*others.front()->parentWidget(), others);
}

} // namespace cellarium::gui
