#pragma once

#include "gui/shell/canvas/world_view.hpp"
#include "gui/shell/kind_hooks.hpp"
#include "gui/shell/places.hpp"
#include "io/document.hpp"

#include <QMainWindow>
#include <variant>

class QActionGroup;
class QDockWidget;
class QGridLayout;
class QMimeData;

namespace cellarium::gui {

/// Where an action's keys work.
enum class Reach {
    Window,
    Canvas ///< Only while the canvas has the focus: for plain keys, which would get in the way of typing.
};

struct ActionSpec {
    QString name; ///< Tests find the action by it, and a remembered switch is stored under it.
    QString text;
    QString icon; ///< A name from data/icons; may be empty.
    QList<QKeySequence> keys;
    Reach reach = Reach::Window;
    QString help; ///< Follows the text and the key in the tooltip.
};

class Workspace;

/// A file that has been read, on its way to the workspace of its kind.
struct OpenedDocument {
    Document document;
    QString title;
    QString fileName;  ///< Empty unless it is a file of the user's.
    bool runs = false; ///< Whether to start it at once.
    bool inNewTab = false;
    QString recoveredFrom; ///< The autosaved copy, if it is one. It then begins as unsaved work.
    std::string fileStamp; ///< io::stampOf() the file, from before it was read.
    std::function<void(Workspace&)> whenShown; ///< May be empty.
    std::string plot;                          ///< For runner::Origin.
};

/// Docks in one place are tabs.
enum class DockPlace {
    Upper, ///< At the right, on top.
    Lower, ///< At the right, below.
    Left,
    Bottom ///< Below the canvas, between the others.
};

/// What Esc can call off, the most urgent first.
enum class Escape {
    Gesture, ///< A drag, a floating paste, or marks on the canvas.
    Message, ///< One that does not go away by itself.
    Work,    ///< A job, or the run.
    Selection
};

/// What one feature chooses for the tools of others.
struct ToolState {
    std::optional<Box>
        selection;        ///< In a world that has a tool for that. Pictures and films can show it alone.
    int drawingState = 1; ///< What brushes draw, where cells have many states.
};

/// All that the window shows for one open world: menus, bars, canvas and docks around one Session, which
/// it keeps for life. It starts empty, and knows none of its features.
///
/// A feature is a function `void addThings(Workspace&)`, with one line in gui/all_features.cpp. From there:
///
///     workspace.addAction(InMenu::EditClipboard, {.name = "cut", .text = tr("Cu&t")}, [=] { … });
///     workspace.at(OnBar::OptionsBrush).addWidget(list);
///     workspace.addDock("library", tr("Library"), new LibraryPanel(…), DockPlace::Left);
///     workspace.addOverlay([=](const Canvas& canvas, QPainter& painter) { … });
///
/// The world itself is reached through session(): edit() changes it, undoably, and ask() reads it.
/// Objects of a feature should be children of the workspace, which dies before its session.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    /// It will be put into `window` once it has its features.
    Workspace(Session& session, QWidget& window);

    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] WorldView& view() const { return *view_; }
    [[nodiscard]] ToolState& toolState() { return toolState_; }
    [[nodiscard]] KindHooks& hooks() { return hooks_; }
    /// The one object of this type that all tabs share. The first call makes it, as a child of the window.
    template <class Shared>
    [[nodiscard]] Shared& ofWindow() const {
        for (QObject* object : window_.findChildren<QObject*>()) {
            if (auto* made = dynamic_cast<Shared*>(object)) {
                return *made;
            }
        }
        return *new Shared(window_);
    }

    [[nodiscard]] const Place& at(InMenu place) const { return menuPlaces_[static_cast<std::size_t>(place)]; }
    [[nodiscard]] const Place& at(OnBar place) const { return barPlaces_[static_cast<std::size_t>(place)]; }

    /// A place in the menus, or the end of a feature's own submenu.
    using Where = std::variant<InMenu, QMenu*>;
    /// Every action stands in a menu. Add it to a bar as well if it is used often.
    QAction* addAction(Where where, const ActionSpec& spec, std::function<void()> triggered);
    /// The same for a switch.
    QAction* addToggle(Where where, const ActionSpec& spec, bool on, std::function<void(bool)> toggled);

    /// For what a feature builds from the kind's views, brushes, layers or parameters, which a new model
    /// changes. It calls `build` now and for each new kind, and first deletes what that has returned before.
    void buildForEachKind(std::function<QObjectList()> build);

    enum class ToolUse { Editing, Viewing };
    /// Owns the tool, and gives it a place in the Tools menu and bar. Trigger the action to choose it. The
    /// first tool is chosen at once.
    QAction* addTool(const ActionSpec& spec, Tool* tool, ToolUse use = ToolUse::Editing);
    /// Gives the mouse to a tool that has no button, such as a floating paste, until returnMouse() or until
    /// the user chooses a tool. Either way its deactivate() is called. The caller keeps owning it.
    void lendMouse(Tool* tool) { activate(tool); }
    void returnMouse() { activate(chosenTool_); }

    /// Drawn on every canvas, whichever tool is active. Call repaintCanvases() when it has changed.
    void addOverlay(const Canvas::Overlay& overlay);
    void repaintCanvases() const;

    /// The dock gets a switch in the View menu. Layouts are stored under its name, so that must stay.
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* panel, DockPlace place);
    /// While `dock` is in front, the probe above it folds up to its title, unless that is pinned.
    void foldProbeFor(QDockWidget* dock);
    /// The first that was added there; null if none was.
    [[nodiscard]] QDockWidget* firstDock(DockPlace place) const;
    /// View ▸ Panels.
    [[nodiscard]] QMenu& panelsMenu() const { return *panelsMenu_; }
    /// False until they have been fitted to their content, or restored as the user left them.
    [[nodiscard]] bool docksHaveSizes() const { return docksHaveSizes_; }
    void setDocksHaveSizes(bool sized) { docksHaveSizes_ = sized; }
    /// The places of the docks of a workspace of the same kind, whether or not that is in sight.
    void takeLayoutOf(const Workspace& other);
    /// Above the canvas and its options.
    void addHeader(QWidget* widget);
    /// Below the canvas and the footers before it. `beside` stands at the right of them all.
    void addFooter(QWidget* widget, QWidget* beside = nullptr);

    /// Esc asks these in turn until one returns true: by urgency, and among equals the latest first.
    void onEscape(Escape urgency, std::function<bool()> handler) {
        escapeHandlers_.emplace_hint(escapeHandlers_.lower_bound(urgency), urgency, std::move(handler));
    }
    void escape();

    /// A drop of files or text is offered to these, the latest first, with the cell if it is over the canvas.
    /// The last to be asked opens it as a new world.
    using DropHandler = std::function<bool(const QMimeData&, const std::optional<Position>& cell)>;
    void onDrop(DropHandler handler) { dropHandlers_.push_back(std::move(handler)); }

    /// F6: from the canvas through the bars and docks, and round again.
    void focusNextRegion();

Q_SIGNALS:
    void probeUnfolded();
    /// By the user, even if it is the one that they had.
    void toolChosen();
    /// For the MainWindow, which knows the other workspaces. To open a file, see opening.hpp.
    void kindChosen(const WorldKind* kind);
    void documentRead(const std::shared_ptr<OpenedDocument>& opened);
    void memoryBudgetChosen(std::size_t bytes);
    void worldChosen(const Session* session);
    void closingAsked(const Session* session);
    /// From the MainWindow, while this workspace is shown: all of them, whenever one may have changed.
    void openWorldsChanged(const std::vector<const Session*>& sessions);
    /// While the floating docks are still shown.
    void aboutToHide();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void activate(Tool* tool);
    /// One of its actions, or a widget in it that belongs to no dialog.
    [[nodiscard]] bool isOwn(const QObject* object) const;

    Session& session_;
    QWidget& window_;
    WorldView* view_;
    QGridLayout* footers_;
    QWidgetList regions_; ///< The view, the bars and the footers, in the order in which F6 visits them.
    std::vector<Place> menuPlaces_;
    std::vector<Place> barPlaces_;
    QMenu* panelsMenu_;
    QActionGroup* toolActions_;
    QPointer<Tool> chosenTool_;
    QPointer<Tool> activeTool_;
    std::vector<std::pair<DockPlace, QDockWidget*>> docks_;
    QStringList hiddenFloatingDocks_; ///< By name. They come back with the workspace.
    std::multimap<Escape, std::function<bool()>> escapeHandlers_;
    std::vector<DropHandler> dropHandlers_;
    ToolState toolState_;
    KindHooks hooks_;
    bool docksHaveSizes_ = false;
};

} // namespace cellarium::gui
