#include "gui/life/workbench.hpp"

#include "gui/life/rule_choice.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"
#include "life/life_settings.hpp"
#include "life/rules/notation/rule_notation.hpp"

#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QStyle>
#include <QTimer>

namespace cellarium::gui {
namespace {

/// Empty for a rule that has none.
QString wellKnownNameOf(const QString& rule) {
    const auto* named = std::ranges::find(life::namedRules, rule.toStdString(), &life::NamedRule::rule);
    return named == std::end(life::namedRules) ? QString() : qt(named->name);
}

/// Shows the world's rule, with its name if it has one, and takes another with Enter.
class RuleField : public QLineEdit {
    Q_DECLARE_TR_FUNCTIONS(RuleField)

public:
    RuleField(Workspace& workspace, const SettingSpec& spec, QMenu& menu) : workspace_(workspace) {
        nameControl(*this, "quick-rule", qt(spec.label),
                    plainTooltip(tr("Type or paste a rule, and press Enter  (R)") + '\n' + qt(spec.help)));
        setFocusPolicy(Qt::StrongFocus);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        QAction* more = addAction(icon("control-down"), TrailingPosition);
        more->setText(tr("Recent and well-known rules"));
        connect(more, &QAction::triggered, this,
                [this, &menu] { menu.popup(mapToGlobal(rect().bottomLeft())); });
        popUp_ = more;

        problem_->setParent(&workspace);
        problem_->setObjectName("rule-problem");
        problem_->setWordWrap(true);
        problem_->hide();

        connect(this, &QLineEdit::returnPressed, this, [this] { check(); });
        connect(this, &QLineEdit::textEdited, this, [this] { showProblem({}); });
        connect(this, &QLineEdit::textChanged, this, &QWidget::updateGeometry);
        connect(&workspace.session(), &Session::settingsChanged, this, [this] {
            if (!isModified()) {
                showRule();
            }
        });
        showRule();
    }

    /// It grows with a long rule.
    [[nodiscard]] QSize sizeHint() const override {
        const int digit = fontMetrics().horizontalAdvance('0');
        const int wanted = fontMetrics().horizontalAdvance(text() + wellKnownNameOf(text())) + 8 * digit;
        return {std::clamp(wanted, 22 * digit, 44 * digit), QLineEdit::sizeHint().height()};
    }
    [[nodiscard]] QSize minimumSizeHint() const override {
        return {16 * fontMetrics().horizontalAdvance('0'), QLineEdit::minimumSizeHint().height()};
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            // With nothing typed, Undo is the world's.
            const auto* key = static_cast<QKeyEvent*>(event);
            if (!isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
                return false;
            }
            if (key->key() == Qt::Key_Escape) {
                event->accept();
                return true;
            }
        }
        return QLineEdit::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) {
            showRule();
            workspace_.view().setFocus();
        } else if (event->key() == Qt::Key_Down) {
            popUp_->trigger();
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

    void focusInEvent(QFocusEvent* event) override {
        QLineEdit::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason) { // After the click, so that a paste replaces the rule.
            QTimer::singleShot(0, this, &QLineEdit::selectAll);
        }
    }

    /// The field never goes on showing a rule that the world does not have.
    void focusOutEvent(QFocusEvent* event) override {
        QLineEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) {
            showRule();
        }
    }

    void paintEvent(QPaintEvent* event) override {
        QLineEdit::paintEvent(event);
        const int digit = fontMetrics().horizontalAdvance('0');
        const QRect room =
            rect().adjusted(fontMetrics().horizontalAdvance(text()) + 2 * digit, 0, -4 * digit, 0);
        QPainter painter(this);
        painter.setPen(palette().color(role::muted));
        painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(wellKnownNameOf(text()), Qt::ElideRight, room.width()));
    }

private:
    void showRule() {
        setText(qt(workspace_.session().frame().settings[life::keys::rule]));
        setCursorPosition(0);
        showProblem({});
    }

    void showProblem(const QString& problem) {
        if (property("problem").toBool() == problem.isEmpty()) {
            setProperty("problem", !problem.isEmpty());
            style()->polish(this);
        }
        setAccessibleDescription(problem);
        problem_->setText(problem);
        problem_->setVisible(!problem.isEmpty());
        if (!problem.isEmpty()) {
            const int wide = 55 * fontMetrics().horizontalAdvance('0');
            problem_->setGeometry({mapTo(&workspace_, rect().bottomLeft() + QPoint(0, 4)),
                                   QSize(wide, problem_->heightForWidth(wide))});
            problem_->raise();
        }
    }

    /// Only the world can tell whether a rule's file is there, and whether the rule suits its grid.
    void check() {
        // People paste the header of a pattern, too.
        const std::string typed =
            text().remove(QRegularExpression(R"(^.*\brule\s*=)")).trimmed().toStdString();
        if (!isModified() || typed.empty()) {
            showRule();
            workspace_.view().setFocus();
            return;
        }
        const auto findProblem = [typed](const World& world, Progress&) {
            try {
                Settings settings = world.settings();
                settings.assign({{life::keys::rule.name, typed}});
                static_cast<void>(world.review(settings));
                return std::string();
            } catch (const Error& error) {
                return std::string(error.what());
            }
        };
        workspace_.session().ask(tr("Reading the rule"), this, findProblem,
                                 [this, typed](const std::string& problem) {
                                     if (problem.empty()) {
                                         setModified(false);
                                         chooseRule(workspace_, tr("Rule"), typed);
                                         workspace_.view().setFocus();
                                     } else {
                                         showProblem(asSentence(qt(problem)));
                                     }
                                 });
    }

    Workspace& workspace_;
    QAction* popUp_ = nullptr;
    QLabel* problem_ = plainLabel();
};

QString menuTextOfRule(const QString& rule, const QFontMetrics& metrics) {
    const QString name = wellKnownNameOf(rule);
    const QString shown = metrics.elidedText(rule, Qt::ElideMiddle, 50 * metrics.horizontalAdvance('0'));
    return literalLabel((name.isEmpty() ? shown : name + '\t' + shown).toStdString());
}

void addWellKnownRules(Workspace& workspace, const SettingSpec& spec, QMenu& menu) {
    QMenu* named = menu.addMenu(RuleField::tr("&Well-known rules"));
    QMenu* files = menu.addMenu(RuleField::tr("Rule &files"));
    for (const Choice& choice : spec.choices) {
        QMenu* place = life::Rule::namesFile(choice.name) ? files : named;
        QAction* action = workspace.addToggle(
            place, {"rule-" + qt(choice.name), menuTextOfRule(qt(choice.name), menu.fontMetrics())}, false,
            [&workspace, &choice](bool) { chooseRule(workspace, RuleField::tr("Rule"), choice.name); });
        QObject::connect(place, &QMenu::aboutToShow, action, [&workspace, &choice, action] {
            action->setChecked(workspace.session().frame().settings[life::keys::rule] == choice.name);
        });
    }
}

/// At the menu's end. Other tabs and windows add to them too.
void addRecentRules(Workspace& workspace, QMenu& menu) {
    QAction* line = menu.addSeparator();
    line->setVisible(false);
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&workspace, &menu, line] {
        line->setVisible(!Preferences().recentRules().empty());
        qDeleteAll(menu.findChildren<QAction*>("recent-rule", Qt::FindDirectChildrenOnly));
        for (const QString& rule : Preferences().recentRules()) {
            QAction* action =
                menu.addAction(menuTextOfRule(rule, menu.fontMetrics()), &workspace, [&workspace, rule] {
                    chooseRule(workspace, RuleField::tr("Rule"), rule.toStdString());
                });
            action->setObjectName("recent-rule");
            action->setCheckable(true);
            action->setChecked(qt(workspace.session().frame().settings[life::keys::rule]) == rule);
        }
    });
}

} // namespace

void addRuleField(Workspace& workspace) {
    const SettingsTable& table = workspace.session().kind().settings;
    const SettingSpec& spec = *std::ranges::find(table, life::keys::rule.name, &SettingSpec::name);
    QMenu* menu = workspace.at(InMenu::WorldQuickSettings).addMenu(literalLabel(spec.label));
    menu->setObjectName("rule-menu");
    auto* field = new RuleField(workspace, spec, *menu);
    workspace.at(OnBar::OptionsSettings).addWidget(plainLabel(qt(spec.label)));
    workspace.at(OnBar::OptionsSettings).addWidget(field);
    workspace.addAction(menu, {"type-rule", RuleField::tr("T&ype a rule"), {}, {Qt::Key_R}, Reach::Canvas},
                        [field] {
                            field->setFocus();
                            field->selectAll();
                        });
    addTransitionsPanel(workspace, *menu);
    addWellKnownRules(workspace, spec, *menu);
    addRecentRules(workspace, *menu);
}

} // namespace cellarium::gui
