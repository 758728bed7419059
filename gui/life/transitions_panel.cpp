#include "gui/life/workbench.hpp"

#include "gui/life/rule_choice.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"
#include "life/life_settings.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <bit>

namespace cellarium::gui {
namespace {

/// A switch for some entries of the rule's table. It shows one transition as a picture above its letter, or a
/// whole count as its name.
class TransitionSwitch : public QAbstractButton {
public:
    TransitionSwitch(const QString& name, const life::RuleTable& entries,
                     std::optional<life::Transition> pictured = std::nullopt, life::NineCells neighbours = 0)
        : entries_(entries), pictured_(pictured), neighbours_(neighbours) {
        nameControl(*this, "transition-" + name, name, name);
        setText(name);
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFont(smaller(font()));
        setFixedSize(pictured ? pictureSide + 4 : fontMetrics().horizontalAdvance("B00"),
                     pictureSide + fontMetrics().height());
    }

    [[nodiscard]] const life::RuleTable& entries() const { return entries_; }
    void showTable(const life::RuleTable& table) {
        setChecked((table & entries_) == entries_);
        isPartlyOn_ = (table & entries_).any();
        update();
    }

protected:
    void nextCheckState() override {} // The rule decides.

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setOpacity(isEnabled() ? 1 : 0.4);
        const bool isFilled = pictured_ && isChecked();
        painter.setPen(hasFocus() ? QPen(palette().text(), 1) : Qt::NoPen);
        painter.setBrush(isFilled       ? palette().brush(role::accent)
                         : underMouse() ? palette().midlight()
                                        : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        const QColor ink = palette().color(isFilled ? QPalette::HighlightedText : role::muted);
        if (!pictured_) {
            QFont name = font();
            name.setBold(isChecked());
            painter.setFont(name);
            painter.setPen(isPartlyOn_ ? palette().color(role::accent) : ink);
            painter.drawText(rect(), Qt::AlignCenter, text());
            return;
        }
        QColor faint = ink;
        faint.setAlphaF(0.16F);
        const int slant =
            std::popcount(neighbours_) == 6 ? cellPitch / 2 : 0; // Of hexagons, as on the canvas.
        for (int cell = 0; cell < 9; ++cell) {
            if (((neighbours_ | life::nine::centre) >> cell & 1) != 0) {
                painter.fillRect(2 + cell % 3 * cellPitch + (1 - cell / 3) * slant, 2 + cell / 3 * cellPitch,
                                 cellPitch - 1, cellPitch - 1,
                                 (pictured_->example >> cell & 1) != 0 ? ink : faint);
            }
        }
        painter.setPen(ink);
        painter.drawText(rect().adjusted(0, pictureSide + 1, 0, 0), Qt::AlignCenter, text().mid(2));
    }

private:
    static constexpr int cellPitch = 5;
    static constexpr int pictureSide = 3 * cellPitch - 1;

    life::RuleTable entries_;
    std::optional<life::Transition> pictured_;
    life::NineCells neighbours_;
    bool isPartlyOn_ = false;
};

class TransitionsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TransitionsPanel)

public:
    TransitionsPanel(Workspace& workspace, QAction* random, QAction* neighbour) : workspace_(workspace) {
        note_->setObjectName("transitions-note");
        scroll_->setFrameShape(QFrame::NoFrame);
        scroll_->setFocusPolicy(Qt::NoFocus);
        scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(buttonFor(random, tr("Random")));
        buttons->addWidget(buttonFor(neighbour, tr("Neighbouring")));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 4, 8, 4);
        column->addLayout(buttons);
        column->addWidget(note_);
        column->addWidget(scroll_, 1);
        connect(&workspace.session(), &Session::settingsChanged, this, [this] { showRule(); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { showRule(); }

private:
    void showRule() {
        if (!isVisible() || changesUnderWay_ > 0) {
            return;
        }
        rule_ = transitionsOf(workspace_.session());
        const bool hasPictures = rule_ && !rule_->isMap();
        note_->setText(hasPictures ? tr("Click a picture, or a whole row's name.")
                       : rule_     ? tr("A MAP rule has too many transitions to show.")
                                   : tr("Only rules such as B3/S23, B2-a/S12 or 345/2/4 have transitions."));
        if (const std::size_t count = hasPictures ? rule_->all().size() : 0; count != builtFor_) {
            builtFor_ = count;
            build(hasPictures ? rule_->all() : std::span<const life::Transition>());
        }
        if (hasPictures) {
            showTable(rule_->table());
        }
    }

    void showTable(const life::RuleTable& table) {
        table_ = table;
        for (TransitionSwitch* each : switches_) {
            each->showTable(table);
        }
    }

    /// A row for each count, births above survivals.
    void build(std::span<const life::Transition> transitions) {
        switches_.clear();
        auto* sheet = new QWidget;
        auto* grid = new QGridLayout(sheet);
        grid->setContentsMargins({});
        grid->setHorizontalSpacing(2);
        grid->setVerticalSpacing(4); // A letter stands nearer to its own picture than to the next.
        // The last is the survival among all neighbours.
        const life::NineCells neighbours =
            transitions.empty() ? 0 : transitions.back().example & ~life::nine::centre;
        const auto add = [&](TransitionSwitch* each, int row, int column) {
            grid->addWidget(switches_.emplace_back(each), row, column);
            connect(each, &QAbstractButton::clicked, this, [this, each] { flip(*each); });
        };
        for (int row = 0; !transitions.empty(); ++row) {
            const life::Transition& first = transitions.front();
            const auto count = std::ranges::count_if(transitions, [&](const life::Transition& each) {
                return each.isSurvival() == first.isSurvival() && each.count() == first.count();
            });
            if (first.count() == 0) {
                grid->addWidget(headingLabel(first.isSurvival() ? tr("Survival") : tr("Birth")), row++, 0, 1,
                                -1);
            }
            life::RuleTable entries;
            for (const life::Transition& each : transitions.first(count)) {
                entries |= each.entries;
            }
            add(new TransitionSwitch(qt(first.name()).left(2), entries), row, 0);
            for (int column = 1; const life::Transition& each : transitions.first(count)) {
                add(new TransitionSwitch(qt(each.name()), each.entries, each, neighbours), row, column++);
            }
            transitions = transitions.subspan(count);
        }
        grid->setColumnMinimumWidth(grid->columnCount(),
                                    fontMetrics().horizontalAdvance('0')); // For the scroll bar.
        scroll_->setWidget(sheet);
        scroll_->setMinimumWidth(sheet->sizeHint().width());
    }

    /// It goes on from what is shown, since a quick second click comes before the frame with the first.
    void flip(const TransitionSwitch& clicked) {
        const life::RuleTable table =
            clicked.isChecked() ? table_ & ~clicked.entries() : table_ | clicked.entries();
        Session& session = workspace_.session();
        try {
            const std::string text = rule_.value().textWith(table);
            showTable(table);
            ++changesUnderWay_;
            applySettings(session, this, tr("Switch %1").arg(clicked.text()), {{life::keys::rule.name, text}},
                          [this](bool succeeded) {
                              --changesUnderWay_;
                              if (!succeeded) {
                                  showRule();
                              }
                          });
        } catch (const Error& error) {
            session.messages().say(Notice::Passing, asSentence(qt(error.what())));
        }
    }

    Workspace& workspace_;
    QLabel* note_ = noteLabel();
    QScrollArea* scroll_ = new QScrollArea;
    std::vector<TransitionSwitch*> switches_;
    std::size_t builtFor_ = 0; ///< The number of transitions, which tells the neighbourhoods apart.
    std::optional<life::RuleTransitions> rule_;
    life::RuleTable table_;
    int changesUnderWay_ = 0;
};

} // namespace

void addTransitionsPanel(Workspace& workspace, QMenu& ruleMenu) {
    Session& session = workspace.session();
    QAction* show =
        workspace.addAction(&ruleMenu, {"show-transitions", TransitionsPanel::tr("&Transitions")}, [] {});
    QAction* random = workspace.addAction(
        &ruleMenu,
        {"random-rule",
         TransitionsPanel::tr("&Random rule"),
         {},
         {Qt::CTRL | Qt::SHIFT | Qt::Key_J},
         Reach::Window,
         TransitionsPanel::tr(
             "With the same neighbours and states, and few enough births that soups may settle.")},
        [&workspace, &session] {
            if (const auto rule = transitionsOf(session)) {
                chooseRule(workspace, TransitionsPanel::tr("Random rule"),
                           rule->textWith(rule->randomTable(chanceOfRules())));
            }
        });
    QAction* neighbour = workspace.addAction(
        &ruleMenu,
        {"neighbouring-rule",
         TransitionsPanel::tr("&Neighbouring rule"),
         {},
         {Qt::CTRL | Qt::Key_J},
         Reach::Window,
         TransitionsPanel::tr("Switches one transition, picked by chance.")},
        [&workspace, &session] {
            if (const auto rule = transitionsOf(session)) {
                const life::Transition& picked = rule->randomSwitch(chanceOfRules());
                chooseRule(workspace,
                           rule->isMap() ? TransitionsPanel::tr("Neighbouring rule")
                                         : TransitionsPanel::tr("Switch %1").arg(qt(picked.name())),
                           rule->textWith(rule->table() ^ picked.entries));
            }
        });
    QObject::connect(&session, &Session::settingsChanged, random, [&session, random, neighbour] {
        random->setEnabled(transitionsOf(session).has_value());
        neighbour->setEnabled(random->isEnabled());
    });
    QDockWidget* dock =
        workspace.addDock("transitions", TransitionsPanel::tr("Transitions"),
                          new TransitionsPanel(workspace, random, neighbour), DockPlace::Left);
    dock->hide();
    QObject::connect(show, &QAction::triggered, dock, [dock] { reveal(*dock); });
}

} // namespace cellarium::gui
