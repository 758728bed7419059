#include "world/legend.hpp"
#include "gui/features/features.hpp"
#include "gui/shell/session/session.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QWidget>

namespace cellarium::gui {
namespace {

/// Says what the colours of the chosen view mean. It is as tall as the tallest view needs, so that choosing
/// another does not move the canvas.
class Legend : public QWidget {
public:
    explicit Legend(Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Lays a view's legend out, paints it if there is a painter, and returns its height.
    int arrange(const ViewSpec& view, int width, QPainter* painter) const;
    /// The kind's views or, for a world whose cells have many states, one that lists those.
    [[nodiscard]] std::vector<ViewSpec> views() const;
    void fitHeight();

    Session& session_;
    std::optional<ValueRange> shownRange_;
    QList<QIcon> stateIcons_;
};

constexpr int legendMargin = 12;
constexpr int barHeight = 10;

void paintScale(QPainter& painter, const LegendScale& scale, const QRect& bar, const QPalette& palette) {
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    const auto& stops = scale.ramp.stops();
    for (std::size_t i = 0; i < stops.size(); ++i) {
        gradient.setColorAt(static_cast<double>(i) / static_cast<double>(stops.size() - 1), qt(stops[i]));
    }
    painter.setPen(palette.color(role::border));
    painter.setBrush(gradient);
    painter.drawRoundedRect(QRectF(bar).translated(0.5, 0.5), 3, 3);

    painter.setPen(palette.color(role::muted));
    const int gaps = std::max(1, static_cast<int>(scale.ticks.size()) - 1);
    for (int i = 0; i < std::ssize(scale.ticks); ++i) {
        const QString text = qt(scale.ticks[i]);
        const int width = painter.fontMetrics().horizontalAdvance(text);
        const int x = std::max(0, std::min(bar.width() * i / gaps - width / 2, bar.width() - width));
        painter.drawText(bar.left() + x, bar.bottom() + 4 + painter.fontMetrics().ascent(), text);
    }
}

Legend::Legend(Workspace& workspace) : session_(workspace.session()) {
    Session& session = session_;
    nameControl(*this, "legend", QCoreApplication::translate("Legend", "Legend"));
    setFont(smaller(font()));
    const auto describe = [this] {
        setAccessibleDescription(qt(session_.kind().views[session_.viewpoint().style().view].help));
        setToolTip(plainTooltip(accessibleDescription()));
        update();
    };
    QObject::connect(&session.viewpoint(), &Viewpoint::styleChanged, this, describe);
    QObject::connect(&session, &Session::kindChanged, this, describe);
    describe();
    QObject::connect(&session, &Session::settingsChanged, this, [this, &workspace] {
        stateIcons_ = workspace.hooks().iconsOfStates();
        fitHeight();
    });
    QObject::connect(&session, &Session::frameArrived, this, [this] {
        if (std::exchange(shownRange_, session_.frame().style.range) != session_.frame().style.range) {
            update();
        }
    });
    fitHeight();
}

std::vector<ViewSpec> Legend::views() const {
    const runner::Frame& frame = session_.frame();
    std::vector<ViewSpec> views;
    for (PaintStyle style{.range = frame.style.range}; style.view < session_.kind().views.size();
         ++style.view) {
        views.push_back(legendOf(session_.kind(), frame.settings, frame.states, style));
    }
    return views;
}

void Legend::fitHeight() {
    int tallest = 0;
    for (const ViewSpec& view : views()) {
        const bool empty = view.scales.empty() && view.swatches.empty();
        tallest = std::max(tallest, empty ? 0 : arrange(view, width(), nullptr));
    }
    setFixedHeight(tallest);
    if ((tallest == 0) != isHidden() && (tallest == 0 || parentWidget() != nullptr)) {
        setHidden(tallest == 0);
    }
    update();
}

void Legend::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    arrange(views()[session_.viewpoint().style().view], width(), &painter);
}

int Legend::arrange(const ViewSpec& view, int width, QPainter* painter) const {
    const QFontMetrics metrics = fontMetrics();
    const int line = metrics.height();
    constexpr int top = 4;
    constexpr int gap = 12;
    int rowStart = legendMargin;
    QRect last(rowStart, top, 0, 0);
    int bottom = top - 3; // Of the rows that begin at rowStart.
    // Puts an item after the last one, or at the start of a new row, and writes its label at `indent`.
    const auto place = [&](QSize size, const std::string& label, int indent) {
        const int left = last.isEmpty() ? rowStart : last.right() + gap;
        const bool fits = left + size.width() <= width - legendMargin || last.isEmpty();
        last = {fits ? QPoint(left, last.top()) : QPoint(rowStart, bottom + 3), size};
        bottom = std::max(bottom, last.bottom());
        if (painter != nullptr) {
            painter->setPen(palette().color(QPalette::WindowText));
            painter->drawText(last.left() + indent, last.top() + metrics.ascent(), qt(label));
        }
        return last;
    };

    for (const LegendScale& scale : view.scales) {
        const int titleWidth = metrics.horizontalAdvance(qt(scale.title)) + 8;
        const int forTicks = 46 * static_cast<int>(scale.ticks.size());
        const int wanted = !view.swatches.empty() ? 100 : std::max(view.help.empty() ? 260 : 110, forTicks);
        const int barWidth = std::clamp(width - 2 * legendMargin - titleWidth, 60, wanted);
        const QRect box = place({titleWidth + barWidth, 2 * line + 1}, scale.title, 0);
        if (painter != nullptr) {
            paintScale(*painter, scale,
                       {box.left() + titleWidth, box.top() + (line - barHeight) / 2, barWidth, barHeight},
                       palette());
        }
    }
    const int scalesBottom = bottom;
    if (!last.isEmpty() && last.top() == top &&
        width - last.right() > 16 * line) { // The rest goes beside them.
        rowStart = last.right() + 2 * gap;
        last = {rowStart, top, 0, 0};
        bottom = top - 3;
    }
    const int firstRow = last.top();
    const bool listsEachState = std::ssize(view.swatches) == stateIcons_.size();
    for (int i = 0; i < std::ssize(view.swatches); ++i) {
        const LegendSwatch& swatch = view.swatches[i];
        const QRect box =
            place({line + 4 + metrics.horizontalAdvance(qt(swatch.label)), line}, swatch.label, line + 4);
        if (painter != nullptr) {
            (listsEachState ? stateIcons_[i] : swatchIcon(qt(swatch.colour)))
                .paint(painter, {box.left(), box.top(), line, line});
        }
    }

    if (!view.help.empty() && last.top() == firstRow) { // After more rows, the tooltip is enough.
        const QRect help = metrics.boundingRect({rowStart, bottom + 3, width - legendMargin - rowStart, 0},
                                                Qt::TextWordWrap, qt(view.help));
        bottom = help.bottom();
        if (painter != nullptr) {
            painter->setPen(palette().color(role::muted));
            painter->drawText(help.adjusted(0, 0, 1, 0), Qt::TextWordWrap, qt(view.help));
        }
    }
    return std::max(bottom, scalesBottom) + 6;
}

/// Chooses the range of the colours: the usual one, an automatic one or one that is typed. Each view keeps
/// its own.
class RangeBox : public QComboBox {
    Q_DECLARE_TR_FUNCTIONS(RangeBox)

public:
    explicit RangeBox(Session& session) : session_(session) {
        nameControl(*this, "range", tr("Colour range"),
                    tr("The values at the two ends of the colours. Type your own as in 0.1 to 0.6."));
        setEditable(true);
        setCompleter(nullptr);
        setInsertPolicy(QComboBox::NoInsert);
        addItems({tr("Usual"), tr("Automatic")});
        setMinimumContentsLength(10);

        connect(this, &QComboBox::activated, this, [this] { take(currentText()); });
        connect(lineEdit(), &QLineEdit::editingFinished, this, [this] { take(currentText()); });
        connect(&session.viewpoint(), &Viewpoint::styleChanged, this, [this] {
            if (shownName_ != view().name) {
                takeThatOfView();
            }
        });
        connect(&session, &Session::kindChanged, this, [this] { takeThatOfView(); });
        takeThatOfView();
    }

    void forgetRanges() {
        texts_.clear();
        takeThatOfView();
    }

private:
    [[nodiscard]] const ViewSpec& view() const {
        return session_.kind().views[session_.viewpoint().style().view];
    }

    void takeThatOfView() {
        shownName_ = view().name;
        take(texts_.try_emplace(shownName_, itemText(0)).first->second);
    }

    void take(const QString& text) {
        try {
            PaintStyle style = session_.viewpoint().style();
            setRangeFromText(style, text == itemText(0)   ? ""
                                    : text == itemText(1) ? "auto"
                                                          : text.toStdString());
            texts_[shownName_] = text;
            session_.viewpoint().setStyle(style);
        } catch (const SettingError&) {
            session_.messages().say(Notice::Passing,
                                    tr("Type a number and a greater one, as in 0.1 to 0.6."));
        }
        setEditText(texts_[shownName_]);
        setEnabled(!view().field.empty());
    }

    Session& session_;
    std::map<std::string, QString> texts_; ///< By the name of the view.
    std::string shownName_;
};

/// Puts the kind's views into the list and the View menu, and returns the group of their actions.
QActionGroup* listViews(Workspace& workspace, QComboBox* list) {
    Session& session = workspace.session();
    const auto chosen = static_cast<int>(session.viewpoint().style().view);
    auto* group = new QActionGroup(list);
    list->clear();
    for (const ViewSpec& view : session.kind().views) {
        const int index = list->count();
        list->addItem(qt(view.label));
        const ActionSpec spec{"view-" + qt(view.name),
                              literalLabel(view.label),
                              {},
                              index < 9 ? QList{QKeySequence(Qt::Key_1 + index)} : QList<QKeySequence>(),
                              Reach::Canvas};
        QAction* action =
            group->addAction(workspace.addToggle(InMenu::ViewColours, spec, index == chosen,
                                                 [list, index](bool) { list->setCurrentIndex(index); }));
        session.watch(view.needs, group, [&session, &view, list, index, action](bool holds) {
            action->setEnabled(holds);
            enableRow(*list, index, holds);
            list->setItemData(index, holds ? QString() : onlyWhile(view.needs, session.frame().settings),
                              Qt::ToolTipRole);
            if (!holds && list->currentIndex() == index) {
                list->setCurrentIndex(0);
            }
        });
    }
    list->setCurrentIndex(chosen);
    QObject::connect(list, &QComboBox::currentIndexChanged, group, [&session, group](int index) {
        group->actions().at(index)->setChecked(true);
        PaintStyle style = session.viewpoint().style();
        style.view = index;
        session.viewpoint().setStyle(style);
    });
    return group;
}

QComboBox* newViewList(Workspace& workspace) {
    auto* list = new QComboBox;
    nameControl(*list, "view", Workspace::tr("View"), Workspace::tr("What the colours show  (number keys)"));
    list->setFocusPolicy(Qt::TabFocus);
    list->setMaxVisibleItems(30);
    workspace.buildForEachKind([&workspace, list] { return withItsActions(listViews(workspace, list)); });
    return list;
}

} // namespace

void addLegend(Workspace& workspace) {
    Session& session = workspace.session();
    auto* footer = new QWidget;
    auto* row = new QHBoxLayout(footer);
    row->setContentsMargins({});
    row->addWidget(new Legend(workspace), 1, Qt::AlignTop);
    QFrame* choices = nullptr;
    if (session.kind().continuous) {
        choices = new QFrame;
        choices->setObjectName("footer");
        auto* form = new QFormLayout(choices);
        form->setContentsMargins(6, 5, 10, 5);
        form->setVerticalSpacing(4);
        QComboBox* views = newViewList(workspace);
        auto* range = new RangeBox(session);
        form->addRow(Workspace::tr("View"), views);
        form->addRow(Workspace::tr("Range"), range);
        // The fields of a model from another file may share their names, but not their meaning.
        QObject::connect(&session, &Session::worldReplaced, views,
                         [&session, views, range, title = std::string()]() mutable {
                             const runner::Frame& frame = session.frame();
                             if (std::exchange(title, frame.origin->title) != frame.origin->title &&
                                 !title.empty() && !modelOf(frame.settings).empty()) {
                                 views->setCurrentIndex(0);
                                 range->forgetRanges();
                             }
                         });
    }
    workspace.addFooter(footer, choices);
    workspace.addToggle(InMenu::ViewLayers,
                        {.name = "show-legend",
                         .text = Workspace::tr("Legend"),
                         .help = Workspace::tr("Without it, the canvas is taller.")},
                        true, [footer, choices](bool on) {
                            footer->setVisible(on);
                            if (choices != nullptr) {
                                choices->setVisible(on);
                            }
                        });
}

} // namespace cellarium::gui
