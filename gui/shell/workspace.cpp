#include "gui/shell/workspace.hpp"

#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QTabBar>
#include <QToolBar>

namespace cellarium::gui {
namespace {

QToolBar* newBar(const QString& name, const QString& title) {
    auto* bar = new QToolBar(title);
    bar->setObjectName(name);
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    return bar;
}

bool holdsFocus(const QWidget* region) {
    return region->isAncestorOf(QApplication::focusWidget()); // A widget counts as its own ancestor.
}

/// Qt ignores a change of focus that comes while a popup is open, such as a file dialog's list of
/// completions. The window behind a dialog then stays active, and its shortcuts would swallow the dialog's
/// keys.
bool isActiveBehindADialog() {
    const QWidget* dialog = QApplication::activeModalWidget();
    return dialog != nullptr && dialog != QApplication::activeWindow();
}

} // namespace

Workspace::Workspace(Session& session, QWidget& window)
    : session_(session),
      window_(window),
      view_(new WorldView(session)),
      footers_(new QGridLayout),
      toolActions_(new QActionGroup(this)) {
    setWindowFlags(Qt::Widget);
    setAcceptDrops(true);
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setFocusProxy(view_);
    qApp->installEventFilter(this);

    menuBar()->setNativeMenuBar(false); // Each workspace has its own.
    menuPlaces_ = layOutMenus(*menuBar());
    panelsMenu_ = at(InMenu::ViewPanels).addMenu(tr("&Panels"));

    // Stored layouts know the bars by these names.
    QToolBar* main = newBar("mainBar", tr("Main"));
    QToolBar* options = newBar("optionsBar", tr("Options"));
    QToolBar* tools = newBar("toolsBar", tr("Tools"));
    addToolBar(Qt::TopToolBarArea, main);
    addToolBar(Qt::LeftToolBarArea, tools);
    barPlaces_ = layOutBars(*main, *options, *tools);
    regions_ = {view_, main, options, tools};

    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(options);
    column->addWidget(view_, 1);
    column->addLayout(footers_);
    footers_->setColumnStretch(0, 1);
}

QAction* Workspace::addAction(Where where, const ActionSpec& spec, std::function<void()> triggered) {
    auto* action = new QAction(icon(spec.icon), spec.text, this);
    action->setObjectName(spec.name);
    action->setShortcuts(spec.keys);
    if (spec.reach == Reach::Canvas) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        view_->addAction(action);
    }
    QString tooltip = action->iconText().remove(u'…');
    if (!spec.keys.empty()) {
        tooltip += "  (" + spec.keys.front().toString(QKeySequence::NativeText) + ')';
    }
    action->setToolTip(spec.help.isEmpty() ? tooltip : plainTooltip(tooltip + '\n' + spec.help));
    connect(action, &QAction::triggered, this, std::move(triggered));
    if (const auto* place = std::get_if<InMenu>(&where)) {
        at(*place).add({action});
    } else {
        std::get<QMenu*>(where)->addAction(action);
    }
    return action;
}

QAction* Workspace::addToggle(Where where, const ActionSpec& spec, bool on,
                              std::function<void(bool)> toggled) {
    QAction* action = addAction(where, spec, [] {});
    action->setCheckable(true);
    action->setChecked(on);
    action->setIconVisibleInMenu(false); // The tick takes its place.
    connect(action, &QAction::triggered, this, std::move(toggled));
    return action;
}

void Workspace::buildForEachKind(std::function<QObjectList()> build) {
    const auto built = std::make_shared<QObjectList>(build());
    connect(&session_, &Session::kindChanged, this, [built, build = std::move(build)] {
        qDeleteAll(*built);
        *built = build();
    });
}

QAction* Workspace::addTool(const ActionSpec& spec, Tool* tool, ToolUse use) {
    tool->setParent(this);
    const bool edits = use == ToolUse::Editing;
    QAction* action =
        addToggle(edits ? InMenu::ToolsEditing : InMenu::ToolsViewing, spec, false, [this, tool](bool) {
            chosenTool_ = tool;
            activate(tool);
            toolChosen();
            view_->currentCanvas().setFocus();
        });
    toolActions_->addAction(action);
    at(edits ? OnBar::ToolsEditing : OnBar::ToolsViewing).add({action});
    if (!chosenTool_) {
        action->trigger();
    }
    return action;
}

void Workspace::activate(Tool* tool) {
    const QPointer<Tool> before = std::exchange(activeTool_, tool);
    if (before == tool) {
        return;
    }
    for (Canvas* canvas : view_->allCanvases()) {
        canvas->setTool(tool);
    }
    if (before) {
        before->deactivate();
    }
}

void Workspace::addOverlay(const Canvas::Overlay& overlay) {
    for (Canvas* canvas : view_->allCanvases()) {
        canvas->addOverlay(overlay);
    }
}

void Workspace::repaintCanvases() const {
    for (Canvas* canvas : view_->canvases()) {
        canvas->update();
    }
}

QDockWidget* Workspace::addDock(const QString& name, const QString& title, QWidget* panel, DockPlace place) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    QFont titleFont = font();
    titleFont.setBold(true);
    dock->setFont(titleFont);
    dock->setWidget(panel);
    titleFont.setBold(false);
    panel->setFont(titleFont);
    addDockWidget(place == DockPlace::Left     ? Qt::LeftDockWidgetArea
                  : place == DockPlace::Bottom ? Qt::BottomDockWidgetArea
                                               : Qt::RightDockWidgetArea,
                  dock);
    if (QDockWidget* first = firstDock(place)) {
        tabifyDockWidget(first, dock);
        first->raise();
    }
    docks_.emplace_back(place, dock);
    panelsMenu_->addAction(dock->toggleViewAction());
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    return dock;
}

void Workspace::foldProbeFor(QDockWidget* dock) {
    QDockWidget* probe = firstDock(DockPlace::Upper);
    const auto inFront = std::make_shared<QSet<QDockWidget*>>();
    const auto fold = [=, this] {
        const bool folds = inFront->size() == 2 && !session_.viewpoint().pinned() && !probe->isFloating() &&
                           !dock->isFloating() && dockWidgetArea(probe) == dockWidgetArea(dock);
        const bool wasFolded = probe->widget()->maximumHeight() == 0;
        for (const auto& [place, each] : docks_) { // The tabs behind the probe would hold it open.
            const bool isFolded = folds && (each == probe || tabifiedDockWidgets(probe).contains(each));
            each->widget()->setMaximumHeight(isFolded ? 0 : QWIDGETSIZE_MAX);
        }
        if (wasFolded && !folds) {
            probeUnfolded();
        }
    };
    for (QDockWidget* each : {probe, dock}) {
        connect(each, &QDockWidget::visibilityChanged, dock->widget(), [=](bool isVisible) {
            isVisible ? void(inFront->insert(each)) : void(inFront->remove(each));
            fold();
        });
    }
    connect(&session_.viewpoint(), &Viewpoint::probeMoved, dock->widget(), fold);
}

QDockWidget* Workspace::firstDock(DockPlace place) const {
    const auto first = std::ranges::find(docks_, place, [](const auto& entry) { return entry.first; });
    return first == docks_.end() ? nullptr : first->second;
}

void Workspace::takeLayoutOf(const Workspace& other) {
    restoreState(other.saveState());
    docksHaveSizes_ = other.docksHaveSizes_;
    hiddenFloatingDocks_ = other.hiddenFloatingDocks_;
}

void Workspace::addHeader(QWidget* widget) {
    static_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, widget);
}

void Workspace::addFooter(QWidget* widget, QWidget* beside) {
    footers_->addWidget(widget, footers_->rowCount(), 0);
    regions_ << widget;
    if (beside != nullptr) {
        footers_->addWidget(beside, 0, 1, -1, 1);
        regions_ << beside;
    }
}

void Workspace::escape() {
    std::ignore = std::ranges::any_of(escapeHandlers_, [](const auto& entry) { return entry.second(); });
}

void Workspace::focusNextRegion() {
    QWidgetList regions = regions_;
    for (const auto& [place, dock] : docks_) {
        regions << dock;
    }
    // Qt makes and deletes the rows of tabs itself, as docks are stacked.
    for (QTabBar* tabs : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        regions << tabs;
    }
    const auto current = std::ranges::find_if(regions, holdsFocus);
    for (QWidget* region : regions.mid(current == regions.end() ? 0 : current - regions.begin() + 1)) {
        for (QWidget* widget : region->findChildren<QWidget*>() + QWidgetList{region}) {
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isEnabled() &&
                !widget->visibleRegion().isEmpty()) {
                widget->activateWindow();
                widget->setFocus(Qt::TabFocusReason);
                return;
            }
        }
    }
    activateWindow();
    view_->setFocus(Qt::TabFocusReason);
}

bool Workspace::isOwn(const QObject* object) const {
    const auto* widget = qobject_cast<const QWidget*>(object);
    return widget != nullptr ? isAncestorOf(widget)
                             : object->parent() == this && qobject_cast<const QAction*>(object) != nullptr;
}

bool Workspace::eventFilter(QObject* receiver, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isActiveBehindADialog()) {
        event->accept();
        return false;
    }
    // Some window managers give the keyboard to the window behind a question when it is clicked.
    if (QWidget* question = QApplication::activeModalWidget();
        question != nullptr && (event->type() == QEvent::Shortcut || event->type() == QEvent::KeyPress) &&
        isOwn(receiver)) {
        question->activateWindow();
        return true;
    }
    if (receiver == this && event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) { // No bar or panel had a use for it.
        view_->setFocus();
    }
    // Qt would also hear a canvas's key in an open menu, and on any bar that shows its action.
    if (event->type() != QEvent::ShortcutOverride || !isVisible() ||
        (holdsFocus(view_) && QApplication::activePopupWidget() == nullptr)) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    const auto hasKey = [&](const QAction* action) { return action->shortcuts().contains(key->key()); };
    if ((key->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) != 0 ||
        std::ranges::none_of(view_->actions(), hasKey)) {
        return false;
    }
    event->accept();
    return false; // An open drop-down list takes this very event for its Enter.
}

void Workspace::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) {
        event->setDropAction(Qt::CopyAction); // A move would delete the source.
        event->accept();
    }
}

void Workspace::dropEvent(QDropEvent* event) {
    std::optional<Position> cell;
    if (const auto* canvas = dynamic_cast<Canvas*>(childAt(event->position().toPoint()))) {
        cell = canvas->cellAt(canvas->mapFrom(this, event->position()));
    }
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(std::any_of(dropHandlers_.rbegin(), dropHandlers_.rend(),
                                   [&](auto& handler) { return handler(*event->mimeData(), cell); }));
}

void Workspace::showEvent(QShowEvent* /*event*/) {
    // Only now, since a stored layout brings corners of its own.
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const QStringList hidden = std::exchange(hiddenFloatingDocks_, {});
    for (const auto& [place, dock] : docks_) {
        if (hidden.contains(dock->objectName())) {
            dock->show();
        }
    }
}

void Workspace::hideEvent(QHideEvent* /*event*/) {
    aboutToHide();
    for (const auto& [place, dock] : docks_) {
        if (dock->isFloating() && dock->isVisible()) {
            hiddenFloatingDocks_ << dock->objectName();
            dock->hide();
        }
    }
}

} // namespace cellarium::gui
