#include "gui/features/features.hpp"
#include "gui/features/panels/live_panel.hpp"
#include "gui/features/panels/series_view.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"
#include "world/world.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpression>
#include <QToolButton>
#include <QWidget>

namespace cellarium::gui {
namespace {

/// A cell among its neighbours, beside the reason for what it does next. It is hidden while there is none.
class ExplanationView : public QWidget {
public:
    static constexpr int pictureSide = 60;

    ExplanationView();
    void setExplanation(const Explanation& explanation, bool hexagonal);
    /// It goes by the paragraphs and not by their words, so that what is below stands still.
    [[nodiscard]] int heightFor(const Explanation& explanation) const {
        const auto paragraphs = static_cast<int>(std::ranges::count(explanation.reason, '\n')) + 1;
        return std::max(pictureSide, 3 * paragraphs * reason_->fontMetrics().lineSpacing()) + 8;
    }
    [[nodiscard]] QSize sizeHint() const override { return {0, maximumHeight()}; }
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Image surroundings_;
    bool isHexagonal_ = false;
    QLabel* reason_;
};

ExplanationView::ExplanationView() : reason_(plainLabel()) {
    reason_->setObjectName("probe-reason");
    reason_->setWordWrap(true);
    reason_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    (new QHBoxLayout(this))->addWidget(reason_);
    hide();
}

void ExplanationView::setExplanation(const Explanation& explanation, bool hexagonal) {
    surroundings_ = explanation.surroundings;
    isHexagonal_ = hexagonal;
    reason_->setText(qt(explanation.reason));
    // Words alone give way on a small screen. A picture keeps its room.
    setMinimumHeight(surroundings_.width() > 0 ? pictureSide + 8 : 1);
    setMaximumHeight(heightFor(explanation));
    reason_->setAlignment(surroundings_.width() > 0 ? Qt::AlignVCenter : Qt::AlignTop);
    layout()->setContentsMargins(surroundings_.width() > 0 ? pictureSide + 14 : 0, 0, 0, 0);
    setVisible(!explanation.reason.empty());
    update();
}

void ExplanationView::paintEvent(QPaintEvent* /*event*/) {
    const int count = surroundings_.width();
    if (count == 0) {
        return;
    }
    const int side = pictureSide / count;
    const int gap = side > 4 ? 1 : 0;
    const QPoint corner(2, (height() - side * count) / 2);
    const auto squareOf = [&](int x, int y) {
        const QPoint slant(isHexagonal_ ? (count / 2 - y) * side / 2 : 0, 0);
        return QRect(corner + QPoint(x, y) * side + slant, QSize(side - gap, side - gap));
    };
    QPainter painter(this);
    for (int y = 0; y < count; ++y) {
        for (int x = 0; x < count; ++x) {
            if (const Pixel pixel = surroundings_.row(y)[x]; pixel != transparent) {
                painter.fillRect(squareOf(x, y).adjusted(-gap, -gap, gap, gap),
                                 palette().color(role::border));
                painter.fillRect(squareOf(x, y), QColor(pixel));
            }
        }
    }
    painter.setPen(QPen(palette().color(role::accent), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(squareOf(count / 2, count / 2));
}

/// The readings of the cell under the mouse, or of a pinned cell with its recent history.
class ProbePanel : public LivePanel {
    Q_DECLARE_TR_FUNCTIONS(ProbePanel)

public:
    ProbePanel(Session& session, WorldView& view);

    /// With its dock's title, to show such readings in full, and their history if it is pinned.
    [[nodiscard]] int wantedHeight(const Readings& readings) const;

    void refresh() override;

private:
    void pinTypedCell();

    WorldView& worldView_;
    QLineEdit* coordinates_;
    QToolButton* pin_;
    ExplanationView* explanation_ = new ExplanationView;
    SeriesView* view_;
    QLabel* note_;
};

/// "12, -7", "12 -7" or "(12; −7)".
std::optional<Position> parseCell(QString text, int dimensions) {
    static const QRegularExpression separators(R"([\s,;()\[\]]+)");
    const QStringList parts = text.replace(u'−', u'-').split(separators, Qt::SkipEmptyParts);
    std::vector<BigInt> numbers;
    for (const QString& part : parts) {
        if (const auto number = BigInt::parse(part.toStdString())) {
            numbers.push_back(*number);
        }
    }
    if (parts.size() != dimensions || std::ssize(numbers) != dimensions) {
        return std::nullopt;
    }
    return Position{numbers[0], numbers[1], dimensions == 3 ? numbers[2] : 0};
}

QString exactText(const Position& cell, int dimensions) {
    return qt(cell.x.toString() + ", " + cell.y.toString() +
              (dimensions == 3 ? ", " + cell.z.toString() : ""));
}

/// Pins the probe to the cell under the mouse, or to its last cell. Frees it if it is pinned there already.
void togglePin(Session& session) {
    Viewpoint& viewpoint = session.viewpoint();
    const std::optional<Position> cell =
        viewpoint.hovered() ? viewpoint.hovered() : session.frame().request.probe;
    const bool frees = viewpoint.pinned() && (!viewpoint.hovered() || viewpoint.pinned() == cell);
    viewpoint.setPinned(frees ? std::nullopt : std::optional(cell.value_or(viewpoint.focus())));
}

ProbePanel::ProbePanel(Session& session, WorldView& view)
    : LivePanel(session),
      worldView_(view),
      coordinates_(new QLineEdit),
      pin_(new QToolButton),
      view_(new SeriesView(SeriesView::Emphasis::Values)),
      note_(noteLabel()) {
    nameControl(*coordinates_, "probe-cell", tr("Coordinates"));
    coordinates_->setToolTip(tr("Type a cell's coordinates and press Enter to pin the probe there"));
    pin_->setObjectName("probe-pin");
    pin_->setIcon(icon("pin"));
    pin_->setIconSize({20, 20});
    pin_->setCheckable(true);
    pin_->setAccessibleName(tr("Pin"));
    pin_->setToolTip(tr("Pin the probe to this cell  (right click, or P)"));
    note_->setObjectName("probe-note");
    note_->setAlignment(Qt::AlignTop);

    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Cell")));
    row->addWidget(coordinates_, 1);
    row->addWidget(pin_);
    column().addLayout(row);
    column().addWidget(explanation_);
    column().addWidget(view_, 1);
    column().addWidget(note_);

    connect(coordinates_, &QLineEdit::returnPressed, this, [this] { pinTypedCell(); });
    connect(pin_, &QToolButton::clicked, this, [&session] { togglePin(session); });
    QObject::connect(&session.viewpoint(), &Viewpoint::probeMoved, this, [this] { refreshSoon(); });
}

void ProbePanel::pinTypedCell() {
    const auto cell = parseCell(coordinates_->text(), session().kind().dimensions);
    if (!cell) {
        session().messages().say(Notice::Passing,
                                 tr("Type the cell as whole numbers: %1.")
                                     .arg(session().kind().dimensions == 3 ? "x, y, z" : "x, y"));
        return;
    }
    session().viewpoint().setPinned(cell);
    session().viewpoint().setFocus(*cell);
    for (Canvas* canvas : worldView_.canvases()) {
        canvas->reveal(*cell);
    }
    worldView_.setFocus();
}

int ProbePanel::wantedHeight(const Readings& readings) const {
    const bool charted = !std::ranges::all_of(readings, &std::string::empty, &Reading::chart);
    const auto listed = readings.size() - std::ranges::count(readings, "", &Reading::label);
    const int lines = SeriesView::rowsFor(listed) + (charted && session().viewpoint().pinned() ? 14 : 6);
    const bool explains = !session().frame().explanation.reason.empty();
    return lines * (fontMetrics().height() + 3) +
           (explains ? explanation_->heightFor(session().frame().explanation) - 8 : 12);
}

void ProbePanel::refresh() {
    const runner::Frame& frame = session().frame();
    const std::optional<Position>& cell = frame.request.probe;
    const bool pinned = session().viewpoint().pinned().has_value();
    pin_->setChecked(pinned);
    coordinates_->setPlaceholderText(session().kind().dimensions == 3 ? "x, y, z" : "x, y");
    if (cell && !coordinates_->hasFocus()) {
        coordinates_->setText(exactText(*cell, session().kind().dimensions));
    }
    view_->setSeries(frame.probe, pinned && !frame.probe.latest().empty());

    view_->setHidden(cell && frame.probe.latest().empty()); // The note then stands right below the cell.
    explanation_->setExplanation(frame.explanation, frame.extent.hexagonal);

    QStringList notes;
    if (!pinned) {
        notes << (session().kind().continuous ? tr("Right-click a cell to pin it and plot its history.")
                                              : tr("Right-click a cell to pin it."));
    }
    if (cell && frame.probe.latest().empty()) {
        notes.prepend(tr("This cell is outside the world."));
    } else if (session().kind().continuous && modelOf(frame.settings).empty()) {
        notes << tr("The values have no physical units.");
    }
    note_->setText(notes.join('\n'));
}

/// The probe takes the height that its first readings need, and leaves the rest to the dock below. Pinning
/// borrows room for its plot, and freeing gives that back.
void fitProbeDock(Workspace& workspace, ProbePanel& panel, QDockWidget* probe) {
    const auto setHeight = [=, &workspace](int height) {
        const int rest = std::max(1, workspace.centralWidget()->height() - height);
        workspace.resizeDocks({probe, workspace.firstDock(DockPlace::Lower)}, {height, rest}, Qt::Vertical);
    };
    const auto freeHeight = std::make_shared<std::optional<int>>(); // Set while pinned.
    Session& session = workspace.session();
    const auto wantedHeight = [=, &workspace, &session, &panel] {
        const int tabs = workspace.tabifiedDockWidgets(probe).empty() ? 0 : 2 * probe->fontMetrics().height();
        return panel.wantedHeight(session.frame().probe.latest()) + tabs;
    };
    // On a small screen, the dock below must keep enough for pinning to borrow.
    const auto usualHeight = [=, &workspace] {
        const int most = workspace.centralWidget()->height() - 23 * probe->fontMetrics().height();
        return std::min(wantedHeight(), std::max(most, 1));
    };
    const auto readingCount = std::make_shared<std::size_t>(); // A new model may bring more.
    const auto fit = [=, &workspace, &session, &panel] {
        const Readings& readings = session.frame().probe.latest();
        if (!session.viewpoint().pinned() && freeHeight->has_value()) {
            // The plot must be gone first, or its least height would keep the dock from shrinking.
            panel.refresh();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            setHeight(*std::exchange(*freeHeight, std::nullopt));
        }
        if (readings.empty()) {
            return;
        }
        const std::size_t countBefore = std::exchange(*readingCount, readings.size());
        if (!workspace.docksHaveSizes()) {
            workspace.setDocksHaveSizes(true);
            setHeight(usualHeight());
            workspace.resizeDocks({probe}, {panel.sizeHint().width()}, Qt::Horizontal);
        } else if (session.viewpoint().pinned() && !freeHeight->has_value()) {
            *freeHeight = probe->height();
            setHeight(std::max(probe->height(), wantedHeight()));
        } else if (countBefore != readings.size() && !modelOf(session.frame().settings).empty()) {
            setHeight(std::min(wantedHeight(), workspace.centralWidget()->height() * 3 / 5));
        }
    };
    QObject::connect(
        &workspace, &Workspace::probeUnfolded, probe,
        [=] { freeHeight->has_value() ? void(*freeHeight = usualHeight()) : setHeight(usualHeight()); },
        Qt::QueuedConnection); // Once the layout knows that it may grow.
    QObject::connect(&session, &Session::frameArrived, probe, fit);
    QObject::connect(&session.viewpoint(), &Viewpoint::probeMoved, probe,
                     fit); // Pinning the cell under the mouse brings no new frame.
}

} // namespace

void addProbePanel(Workspace& workspace) {
    Session& session = workspace.session();
    auto* panel = new ProbePanel(session, workspace.view());
    QDockWidget* dock = workspace.addDock("probe", Workspace::tr("Probe"), panel, DockPlace::Upper);
    fitProbeDock(workspace, *panel, dock);
    workspace.addAction(InMenu::ToolsOther,
                        {"pin", Workspace::tr("Pi&n or free the probe"), "pin", {Qt::Key_P}, Reach::Canvas},
                        [&session, dock] {
                            togglePin(session);
                            dock->setVisible(dock->isVisible() || session.viewpoint().pinned());
                            dock->raise();
                        });
}

} // namespace cellarium::gui
