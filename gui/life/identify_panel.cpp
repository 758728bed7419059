#include "gui/life/workbench.hpp"

#include "gui/life/census_view.hpp"
#include "gui/life/live_query.hpp"
#include "gui/life/period_map.hpp"
#include "gui/life/rule_choice.hpp"
#include "gui/life/selection.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/life_settings.hpp"
#include "life/objects/identify.hpp"
#include "life/objects/object_names.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTextBlock>
#include <QtMath>

namespace cellarium::gui {
namespace {

/// All of a rule, to read and to copy. A label would not break it into lines.
class RuleText : public ReadOnlyText {
public:
    RuleText() {
        setProperty("rule", true);
        setWordWrapMode(QTextOption::WrapAnywhere);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff); // It would cover the last line.
        document()->setDocumentMargin(2);
        connect(this, &QPlainTextEdit::textChanged, this, [this] { fitHeight(); });
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        ReadOnlyText::resizeEvent(event);
        fitHeight();
    }

private:
    void fitHeight() {
        const QRectF lines = blockBoundingRect(document()->firstBlock());
        setFixedHeight(qCeil(lines.height() + document()->documentMargin()) + contentsMargins().top() +
                       contentsMargins().bottom() + 1);
    }
};

QString powerOfTwoText(int power) {
    if (constexpr int longestToWriteOut = 19; power <= longestToWriteOut) {
        return shortText(BigInt(1) << power);
    }
    QString text = "2";
    for (const QChar digit : QString::number(power)) {
        text += QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    }
    return text;
}

class IdentifyPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(IdentifyPanel)

public:
    struct Verdict {
        life::Identity identity;
        life::Rule rule;
        BigInt generation; ///< At which it was asked.
        bool ofSelection = false;
        std::weak_ptr<const runner::Origin> world;
        runner::LatestEdits edits;     ///< As a Frame counts them.
        BigInt holdsFrom = generation; ///< Later, once another rule of its range has been tried.
        life::Pattern studied;         ///< Kept only where there is a range of rules.

        /// Whether the frame shows the pattern that was identified, or what it has become by running alone.
        [[nodiscard]] bool holdsFor(const runner::Frame& frame) const {
            const auto cameLater = [this](const runner::EditMark& mark) {
                return !mark.liesAhead && mark.step > holdsFrom;
            };
            return frame.origin == world.lock() && frame.latestEdits == edits && frame.step >= holdsFrom &&
                   std::ranges::none_of(*frame.editMarks, cameLater);
        }
    };

    explicit IdentifyPanel(Workspace& workspace)
        : session_(workspace.session()),
          marks_(new ObjectMarks(workspace, [this] { showFound(); })),
          census_(new CensusView(workspace, "identity-census", Qt::DescendingOrder,
                                 CensusView::Opening::InNewTab)) {
        summary_->setObjectName("identity-summary");
        summary_->setWordWrap(true);
        summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        figures_->setObjectName("identity-figures");
        nameControl(*code_, "identity-code", tr("apgcode"),
                    tr("The apgcode: the object's name in Catagolue, the same in any phase or orientation"));
        nameControl(*minimum_, "minimum-rule", tr("Least rule"),
                    tr("The least rule in which it runs the same"));
        nameControl(*maximum_, "maximum-rule", tr("Greatest rule"),
                    tr("The greatest rule in which it runs the same"));
        code_->setMaxLength(std::numeric_limits<int>::max());
        code_->setReadOnly(true);
        code_->setProperty("compact", true);
        ruleCount_->setObjectName("identity-rules");
        found_->setObjectName("identity-found");
        copy_->setObjectName("copy-identity");
        keep_->setObjectName("keep-identity");
        goTo_->setObjectName("go-to-settled");
        tryRule_->setObjectName("try-rule");
        tryRule_->setToolTip(tr("Gives the world a random rule of this range"));

        auto* heading = new QHBoxLayout;
        heading->addWidget(ruleCount_, 1);
        heading->addWidget(tryRule_);
        auto* ends = new QFormLayout(rules_);
        ends->setContentsMargins({});
        ends->setVerticalSpacing(3);
        ruleCount_->setWordWrap(true);
        ends->addRow(heading);
        ends->addRow(tr("From"), minimum_);
        ends->addRow(tr("To"), maximum_);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(keep_);
        buttons->addWidget(copy_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(10, 4, 10, 8);
        for (QWidget* line : std::initializer_list<QWidget*>{name_, summary_, figures_, code_, periods_}) {
            column->addWidget(line);
        }
        column->addWidget(census_, 1);
        for (QWidget* line : std::initializer_list<QWidget*>{found_, goTo_, rules_}) {
            column->addWidget(line);
        }
        column->addLayout(buttons);
        column->addStretch();

        connect(&census_->table(), &QTreeWidget::itemActivated, census_, &CensusView::openChosen);
        connect(tryRule_, &QPushButton::clicked, this, [this] { tryRule(); });
        connect(keep_, &QPushButton::clicked, this, [this] { addToComments(); });
        connect(&census_->table(), &QTreeWidget::itemSelectionChanged, this, [this] {
            const std::string code = census_->table().chosenCode();
            marks_->set(code.empty() ? ObjectMarks::Question() : std::bind_front(life::placesOf, code));
            showFound();
        });
        connect(copy_, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(report()); });
        connect(goTo_, &QPushButton::clicked, this, [this] {
            session_.post(runner::goToJob(tr("Go to generation").toStdString(), settledAt()));
        });
        connect(&session_, &Session::frameArrived, this, [this] {
            if (currentAnswer() != answer_) {
                showAnswer();
            }
        });
        showAnswer();
    }

    void setAnswer(std::shared_ptr<const Verdict> answer) {
        latest_ = std::move(answer);
        showAnswer();
    }

    /// False if there were none.
    bool dropMarks() {
        const bool hadSome = !census_->table().chosenCode().empty();
        census_->table().clearSelection();
        return hadSome;
    }

private:
    [[nodiscard]] std::shared_ptr<const Verdict> currentAnswer() const {
        return latest_ && latest_->holdsFor(session_.frame()) ? latest_ : nullptr;
    }

    void showAnswer() {
        answer_ = currentAnswer();
        const life::Identity identity = answer_ ? answer_->identity : life::Identity();
        const bool isOneObject = identity.kind != life::ObjectKind::Gun &&
                                 identity.kind != life::ObjectKind::Puffer &&
                                 life::objectCount(identity.census) == 1;
        name_->setText(capitalised(qt(identity.name)));
        name_->setVisible(!identity.name.empty());
        summary_->setText(answer_ ? qt(identity.summary()) : QString());
        summary_->setVisible(answer_ != nullptr);
        figures_->setText(
            answer_ ? (figures() + ' ' + occasion()).trimmed()
            : latest_
                ? tr("The pattern has changed since it was identified. Press Ctrl+I to identify it again.")
                : tr("Press Ctrl+I to find out what the selection, or the whole pattern, is or turns into."));
        code_->setText(answer_ ? codeWithRule(identity.apgcode, answer_->rule) : QString());
        code_->setCursorPosition(0);
        code_->setVisible(!identity.apgcode.empty());
        census_->showCensus({}, {});
        census_->showCensus(identity.census, answer_ ? answer_->rule : life::Rule());
        census_->setVisible(!identity.census.empty() && !isOneObject);
        periods_->showPeriods(identity.cellPeriods, answer_ && answer_->rule.isHexagonal());
        showRules(identity.rules);
        copy_->setVisible(answer_ != nullptr);
        keep_->setVisible(answer_ != nullptr);
        goTo_->setText(tr("Go to generation %1").arg(answer_ ? shortText(settledAt()) : QString()));
        goTo_->setVisible(identity.settlesAfter > 0);
        marks_->set({});
        showFound();
    }

    void showRules(const std::optional<life::RuleRange>& range) {
        rules_->setVisible(range.has_value());
        if (!range) {
            return;
        }
        const int power = range->freeTransitions;
        ruleCount_->setText(power == 0 ? tr("Only in this rule")
                                       : tr("The same in %1 rules").arg(powerOfTwoText(power)));
        tryRule_->setEnabled(power > 0);
        minimum_->setPlainText(qt(range->minimum));
        maximum_->setPlainText(qt(range->maximum));
    }

    /// The pattern is identified again as it was, because its name and its parts may differ in the new rule.
    void tryRule() {
        if (session_.saveState().hasWorkUnderWay()) {
            return;
        }
        const life::RuleRange& range = answer_->identity.rules.value();
        const auto tableOfRule = [](const std::string& rule) {
            return life::Rule::parse(rule).writtenTable();
        };
        const life::RuleTransitions own = life::RuleTransitions::of(answer_->rule).value();
        life::RuleTable table = own.table();
        while (table == own.table()) {
            table =
                own.randomBetween(tableOfRule(range.minimum), tableOfRule(range.maximum), chanceOfRules());
        }
        const std::string text = own.textWith(table);
        const std::string label = tr("Try a rule").toStdString();
        Preferences().addRecentRules({qt(text), qt(answer_->rule.toString())});
        const auto next = std::make_shared<Verdict>(*answer_);
        const auto work = [next, text, label](runner::JobContext& job) {
            runner::Timeline& timeline = job.timeline;
            const bool stillHolds = timeline.furthestVersion().edits == next->edits;
            next->rule = life::Rule::parse(text);
            next->studied.rule = next->rule.base();
            next->identity = life::identify(next->studied, timeline.world().machine(), job.progress);
            timeline.edit(runner::settingsEdit(label, timeline.world().kind().settings,
                                               {{life::keys::rule.name, text}}),
                          job.progress);
            next->edits = stillHolds ? timeline.furthestVersion().edits : next->edits;
            next->holdsFrom = timeline.world().step();
        };
        session_.postEditOrSave({label, runner::Access::Changes, work},
                                [this, next, alive = QPointer(this)](bool succeeded) {
                                    if (succeeded && alive) {
                                        latest_ = next; // It is shown with the frame that follows.
                                    }
                                });
    }

    void addToComments() {
        const auto append = [lines = report().trimmed().split('\n')](Notes& notes) {
            if (!notes.comments.empty() && !notes.comments.back().empty()) {
                notes.comments.emplace_back();
            }
            for (const QString& line : lines) {
                notes.comments.push_back(line.toStdString());
            }
        };
        session_.postEditOrSave(runner::notesJob(keep_->text().toStdString(), runner::Gesture::None, append));
        session_.messages().say(Notice::Passing,
                                tr("Added. The Comments panel also takes a name and an author."));
    }

    [[nodiscard]] BigInt settledAt() const { return answer_->generation + answer_->identity.settlesAfter; }

    /// What the summary leaves out.
    [[nodiscard]] QString figures() const {
        const life::Identity& identity = answer_->identity;
        QStringList parts;
        if (const auto& range = identity.populations) {
            const QString least = shortText(BigInt(range->first));
            parts << (range->first == range->second
                          ? tr("Population %1.").arg(least)
                          : tr("Population %1 to %2.").arg(least, shortText(BigInt(range->second))));
        }
        if (identity.heat && identity.mod && identity.period > 1) {
            parts << tr("Heat %1.").arg(*identity.heat, 0, 'g', 4) << tr("Mod %1.").arg(*identity.mod);
        }
        if (identity.volatility && identity.strictVolatility && identity.period > 1) {
            parts << tr("Volatility %1, strictly %2.")
                         .arg(*identity.volatility, 0, 'f', 2)
                         .arg(*identity.strictVolatility, 0, 'f', 2);
        }
        return parts.join(' ');
    }

    [[nodiscard]] QString occasion() const {
        return (answer_->ofSelection ? tr("Selected at generation %1.") : tr("Identified at generation %1."))
            .arg(shortText(answer_->generation));
    }

    [[nodiscard]] QString report() const {
        const life::Identity& identity = answer_->identity;
        QStringList lines{qt(identity.summary()), code_->text(), figures()};
        if (const auto& range = identity.rules) {
            lines << tr("Least rule: %1").arg(qt(range->minimum))
                  << tr("Greatest rule: %1").arg(qt(range->maximum));
        }
        lines.removeAll(QString());
        QString text = lines.join('\n');
        if (!census_->isHidden()) {
            text += '\n';
            for (const auto& [code, count] : life::byFallingCount(identity.census)) {
                text += qt(life::censusLine(code, count, life::nameOfObject(code, answer_->rule)));
            }
        }
        return text;
    }

    void showFound() {
        const auto& boxes = marks_->answer();
        found_->setVisible(!census_->isHidden());
        found_->setText(census_->table().chosenCode().empty() ? tr("Choose a row to see where they are.")
                        : !boxes ? tr("They are marked while the world stands still.")
                        : boxes->empty()
                            ? tr("There are none at this generation.")
                            : tr("Marked at this generation: %1.").arg(shortText(BigInt(boxes->size()))));
    }

    Session& session_;
    ObjectMarks* marks_;
    CensusView* census_;
    std::shared_ptr<const Verdict> latest_;
    std::shared_ptr<const Verdict> answer_; ///< The one that is shown: the latest, while it holds.
    QLabel* name_ = headingLabel();
    QLabel* summary_ = plainLabel();
    QLabel* figures_ = noteLabel();
    QLineEdit* code_ = new QLineEdit; ///< It may be far too long for a label.
    PeriodMap* periods_ = new PeriodMap;
    QWidget* rules_ = new QWidget;
    QLabel* ruleCount_ = plainLabel();
    QPushButton* tryRule_ = new QPushButton(tr("Try one"));
    RuleText* minimum_ = new RuleText;
    RuleText* maximum_ = new RuleText;
    QPushButton* keep_ = new QPushButton(tr("Add to comments"));
    QLabel* found_ = noteLabel();
    QPushButton* goTo_ = new QPushButton;
    QPushButton* copy_ = new QPushButton(tr("Copy"));
};

} // namespace

QAction* addIdentifyPanel(Workspace& workspace, const Selection& selection) {
    auto* panel = new IdentifyPanel(workspace);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidgetResizable(true);
    scroll->setWidget(panel);
    QDockWidget* dock =
        workspace.addDock("identity", IdentifyPanel::tr("Identify"), scroll, DockPlace::Lower);
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, [panel](bool visible) {
        if (!visible) {
            panel->dropMarks();
        }
    });
    workspace.onEscape(Escape::Gesture, [panel] { return panel->dropMarks(); });
    return workspace.addAction(
        InMenu::ToolsOther,
        {"identify",
         IdentifyPanel::tr("&Identify"),
         "identify",
         {Qt::CTRL | Qt::Key_I},
         Reach::Window,
         IdentifyPanel::tr("Says what the selection, or the whole pattern, is or turns into.")},
        [&workspace, &selection, panel, dock] {
            const auto identify = [box = selection.box()](runner::JobContext& job) {
                const World& world = job.timeline.world();
                const life::Engine& engine = asLife(world).engine();
                life::Pattern studied = life::patternToStudy(engine, box, job.progress);
                IdentifyPanel::Verdict verdict{life::identify(studied, world.machine(), job.progress),
                                               engine.laws().rule,
                                               world.step(),
                                               box.has_value(),
                                               job.timeline.origin(),
                                               job.timeline.furthestVersion().edits};
                if (verdict.identity.rules) {
                    studied.cells = studied.cells.detached({world.machine().memory, job.progress});
                    verdict.studied = std::move(studied);
                }
                return verdict;
            };
            workspace.session().postForResult(
                IdentifyPanel::tr("Identifying"), runner::Access::Reads, panel, identify,
                [panel, dock](IdentifyPanel::Verdict answer) {
                    panel->setAnswer(std::make_shared<IdentifyPanel::Verdict>(std::move(answer)));
                    reveal(*dock);
                });
        });
}

} // namespace cellarium::gui
