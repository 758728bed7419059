#include "gui/features/chronicle_colour.hpp"
#include "gui/features/features.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolBar>
#include <QToolTip>

namespace cellarium::gui {
namespace {

/// The run from its earliest step to the furthest that it has reached, with a stroke for each edit and a
/// pointer for each entry of the chronicle.
class TimelineBar : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TimelineBar)

public:
    explicit TimelineBar(Session& session) : session_(session) {
        nameControl(*this, "timeline", tr("Timeline"),
                    tr("The run so far, with a mark for each edit and event. Drag to go back and forwards."));
        setFocusPolicy(Qt::TabFocus);
        setFont(smaller(font()));
        setMinimumSize(80, static_cast<int>(middle) + 6 + fontMetrics().height());
        connect(&session, &Session::frameArrived, this, [this] {
            goToWanted();
            update();
        });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const runner::Frame& frame = session_.frame();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double now = placeOf(wanted_.value_or(frame.step));
        painter.setPen(QPen(palette().color(role::border), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(margin, middle), QPointF(width() - margin, middle));
        painter.setPen(QPen(palette().color(role::accent), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(margin, middle), QPointF(now, middle));
        for (const runner::EditMark& mark : *frame.editMarks) {
            painter.setPen(QPen(palette().color(mark.liesAhead ? role::problem : role::muted), 2));
            painter.drawLine(QPointF(placeOf(mark.step), middle - 8),
                             QPointF(placeOf(mark.step), middle + 6));
        }
        painter.setPen(Qt::NoPen);
        for (const ChronicleEntry& entry : entriesOnBar()) {
            const QPointF tip(placeOf(entry.step), middle - 2);
            painter.setBrush(colourOfEntry(entry));
            painter.drawPolygon(QPolygonF{tip, tip + QPointF(-4, -8), tip + QPointF(4, -8)});
        }
        painter.setPen(palette().color(role::muted));
        painter.setBrush(palette().color(hasFocus() ? role::accent : QPalette::Base));
        painter.drawEllipse(QPointF(now, middle), 6, 6);
        drawNumbers(painter);
    }

    void mousePressEvent(QMouseEvent* event) override {
        dragging_ = runner::newGesture();
        session_.standStill();
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr std::int64_t parts = 1 << 20; // Steps are BigInts, so the share becomes a whole fraction.
        const runner::Frame& frame = session_.frame();
        const double share = std::clamp((event->position().x() - margin) / (width() - 2 * margin), 0.0, 1.0);
        wanted_ =
            markNear(event->position().x())
                .value_or(frame.earliestStep +
                          ((frame.furthestStep - frame.earliestStep) * qRound64(share * parts) + parts / 2) /
                              parts);
        goToWanted();
        update();
    }

    /// Left and Right go to the next mark, or to that end.
    void keyPressEvent(QKeyEvent* event) override {
        const runner::Frame& frame = session_.frame();
        BigInt before = frame.earliestStep;
        BigInt after = frame.furthestStep;
        forEachMark([&](const BigInt& step, const std::string&) {
            before = step < frame.step ? std::max(before, step) : before;
            after = step > frame.step ? std::min(after, step) : after;
        });
        event->setAccepted(event->key() == Qt::Key_Left || event->key() == Qt::Key_Right);
        if (event->isAccepted()) {
            wanted_ = event->key() == Qt::Key_Left ? before : after;
            goToWanted();
        }
    }

    bool event(QEvent* event) override {
        if (const auto* help = dynamic_cast<QHelpEvent*>(event);
            help != nullptr && event->type() == QEvent::ToolTip) {
            if (const std::optional<BigInt> step = markNear(help->x())) {
                QToolTip::showText(help->globalPos(), plainTooltip(textAt(*step)));
                return true;
            }
        }
        return QWidget::event(event);
    }

private:
    static constexpr double margin = 8;
    static constexpr double middle = 10; ///< How far down the line is. The numbers stand below it.

    /// The present step, the ends, and round steps between them: in that order, as far as there is room.
    void drawNumbers(QPainter& painter) const {
        const runner::Frame& frame = session_.frame();
        std::vector<BigInt> steps{wanted_.value_or(frame.step), frame.earliestStep, frame.furthestStep};
        const BigInt least = (frame.furthestStep - frame.earliestStep) / std::max(1, width() / 140);
        BigInt spacing = 1;
        for (int round = 0; spacing < least; ++round) { // 1, 2, 5, 10, 20 and so on.
            spacing = round % 3 == 1 ? spacing * 5 / 2 : spacing * 2;
        }
        for (BigInt step = (frame.earliestStep / spacing + 1) * spacing; step < frame.furthestStep;
             step += spacing) {
            steps.push_back(step);
        }
        QList<QRectF> taken;
        for (const BigInt& step : steps) {
            const QString text = shortText(step);
            const double length = fontMetrics().horizontalAdvance(text) + 1;
            const QRectF area(std::max(std::min(placeOf(step) - length / 2, width() - length - 1), 1.0),
                              middle + 6, length, fontMetrics().height());
            if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(area); })) {
                painter.setPen(palette().color(taken.empty() ? QPalette::WindowText : role::muted));
                painter.drawText(area, text);
                taken << area.adjusted(-10, 0, 10, 0);
            }
        }
    }

    [[nodiscard]] double placeOf(const BigInt& step) const {
        const runner::Frame& frame = session_.frame();
        const BigInt length = frame.furthestStep - frame.earliestStep;
        return margin + (length > 0 ? ratio(step - frame.earliestStep, length) * (width() - 2 * margin) : 0);
    }

    /// An opened world's chronicle begins before its timeline does.
    [[nodiscard]] std::span<const ChronicleEntry> entriesOnBar() const {
        const runner::Frame& frame = session_.frame();
        if (!frame.chronicle) {
            return {};
        }
        return {std::ranges::lower_bound(*frame.chronicle, frame.earliestStep, std::less(),
                                         &ChronicleEntry::step),
                frame.chronicle->end()};
    }

    void forEachMark(FunctionRef<void(const BigInt& step, const std::string& text)> visit) const {
        for (const runner::EditMark& mark : *session_.frame().editMarks) {
            visit(mark.step, mark.label);
        }
        for (const ChronicleEntry& entry : entriesOnBar()) {
            visit(entry.step, entry.text);
        }
    }

    /// Its step.
    [[nodiscard]] std::optional<BigInt> markNear(double x) const {
        std::optional<BigInt> nearest;
        double distance = 3;
        forEachMark([&](const BigInt& step, const std::string&) {
            if (std::abs(placeOf(step) - x) <= distance) {
                distance = std::abs(placeOf(step) - x);
                nearest = step;
            }
        });
        return nearest;
    }

    /// A heading, and the last few marks of that step.
    [[nodiscard]] QString textAt(const BigInt& wanted) const {
        constexpr qsizetype mostLines = 6;
        QStringList lines;
        forEachMark([&](const BigInt& step, const std::string& text) {
            if (step == wanted) {
                lines << qt(text);
            }
        });
        return capitalised(qt(session_.kind().stepName)) + ' ' + shortText(wanted) + '\n' +
               lines.last(std::min(lines.size(), mostLines)).join('\n');
    }

    /// One move at a time, so that a drag queues none.
    void goToWanted() {
        if (!wanted_ || isMoving_) {
            return;
        }
        if (wanted_ == session_.frame().step && session_.settled()) {
            wanted_.reset();
            return;
        }
        isMoving_ = true;
        session_.post(runner::goToJob(tr("Go to %1").arg(qt(session_.kind().stepName)).toStdString(),
                                      *wanted_, dragging_),
                      [this, alive = QPointer(this), step = *wanted_](bool succeeded) {
                          if (alive) {
                              isMoving_ = false;
                              wanted_ = succeeded && wanted_ != step ? wanted_ : std::nullopt;
                              goToWanted();
                          }
                      });
    }

    Session& session_;
    std::optional<BigInt> wanted_;
    runner::Gesture dragging_{};
    bool isMoving_ = false;
};

/// It lies over the foot of the canvas, so that the bar keeps its length during a drag.
class EditsAheadNote : public FloatingFrame {
    Q_DECLARE_TR_FUNCTIONS(EditsAheadNote)

public:
    EditsAheadNote(Workspace& workspace, QAction* drop)
        : FloatingFrame(workspace.view(), Qt::AlignBottom | Qt::AlignRight) {
        setObjectName("edits-note");
        QLabel* text = plainLabel();
        text->setObjectName("edits-ahead");
        text->setFont(smaller(text->font()));
        showAsProblem(*text, true);
        QPushButton* button = buttonFor(drop, tr("Drop"));
        button->setFocusPolicy(Qt::TabFocus);
        button->setFont(text->font());
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 3, 3, 3);
        row->addWidget(text);
        row->addWidget(button);

        Session& session = workspace.session();
        connect(&session, &Session::frameArrived, this, [this, &session, drop, text] {
            const auto count =
                std::ranges::count(*session.frame().editMarks, true, &runner::EditMark::liesAhead);
            drop->setEnabled(count > 0);
            setVisible(count > 0);
            if (count > 0) {
                text->setText(count == 1 ? tr("1 edit lies ahead, and will happen again")
                                         : tr("%1 edits lie ahead, and will happen again").arg(count));
                place();
            }
        });
    }
};

} // namespace

void addTimeline(Workspace& workspace) {
    Session& session = workspace.session();
    QAction* drop = workspace.addAction(
        InMenu::RunSpeed,
        {.name = "drop-edits",
         .text = TimelineBar::tr("&Drop the edits ahead"),
         .help = TimelineBar::tr("Otherwise they are kept, and happen again on the way forwards.")},
        [&session] {
            const std::string label = TimelineBar::tr("Drop edits").toStdString();
            session.post({label, runner::Access::Changes,
                          [label](runner::JobContext& job) { job.timeline.dropEditsAhead(label); }});
        });
    new EditsAheadNote(workspace, drop);
    auto* footer = new QFrame;
    footer->setObjectName("footer");
    auto* row = new QHBoxLayout(footer);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(new TimelineBar(session));
    workspace.addFooter(footer);
}

void addUndoControls(Workspace& workspace) {
    Session& session = workspace.session();
    const auto add = [&](const ActionSpec& spec, runner::Job (*job)(std::string),
                         std::string runner::Frame::* label) {
        const QString name = QString(spec.text).remove('&');
        QAction* action = workspace.addAction(
            InMenu::EditUndo, spec, [&session, job, name] { session.post(job(name.toStdString())); });
        action->setWhatsThis(name);
        action->setEnabled(false);
        workspace.at(OnBar::MainUndo).add({action});
        QObject::connect(&session, &Session::frameArrived, action,
                         [&session, action, label, text = spec.text] {
                             action->setEnabled(!(session.frame().*label).empty());
                             action->setText((text + ' ' + literalLabel(session.frame().*label)).trimmed());
                         });
    };
    add({"undo", Workspace::tr("&Undo"), "undo", {Qt::CTRL | Qt::Key_Z}}, runner::undoJob,
        &runner::Frame::undoLabel);
    add({"redo", Workspace::tr("&Redo"), "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
        runner::redoJob, &runner::Frame::redoLabel);
}

} // namespace cellarium::gui
