#include "gui/features/features.hpp"
#include "gui/shell/canvas/volume_view.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QActionGroup>
#include <QCheckBox>
#include <QMenu>
#include <QPushButton>

namespace cellarium::gui {
namespace {

/// The layers, the camera, and the theme.
class ViewControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ViewControls)

public:
    explicit ViewControls(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),
          view_(workspace.view()),
          options_(workspace.at(OnBar::OptionsLayers)) {
        workspace.buildForEachKind([this] { return addLayers(); });
        addGrid();

        addZooming();
        addTilting();
        addPanning();
        addThemes();
        workspace.addAction(InMenu::ViewWindow, {"next-region", tr("Move the fo&cus on"), {}, {Qt::Key_F6}},
                            [this] {
                                if (!view_.focusNextPicture()) {
                                    workspace_.focusNextRegion();
                                }
                            });
    }

private:
    QObjectList addLayers() {
        QList<QAction*> actions;
        for (const LayerSpec& layer : session_.kind().layers) {
            actions << workspace_.addToggle(
                InMenu::ViewLayers, {"layer-" + qt(layer.name), literalLabel(layer.label)},
                session_.viewpoint().style().shows(layer), [this, &layer](bool on) {
                    PaintStyle style = session_.viewpoint().style();
                    style.layers[layer.name] = on;
                    session_.viewpoint().setStyle(style);
                });
        }
        QObjectList added(actions.begin(), actions.end());
        if (actions.size() > 1) { // A small screen has room for one check box.
            auto* button = new QPushButton(tr("Show"));
            button->setToolTip(tr("Parts of the picture that can be switched off"));
            button->setFocusPolicy(Qt::TabFocus);
            button->setMenu(new QMenu(button));
            button->menu()->addActions(actions);
            return added << options_.addWidget(button);
        }
        for (QAction* action : actions) {
            added << addCheckBox(action, action->text());
        }
        return added;
    }

    QAction* addCheckBox(QAction* action, const QString& text) {
        auto* box = new QCheckBox(text);
        box->setChecked(action->isChecked());
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QCheckBox::clicked, action, &QAction::trigger);
        connect(action, &QAction::toggled, box, &QCheckBox::setChecked);
        return options_.addWidget(box);
    }

    void addGrid() {
        workspace_.addToggle(InMenu::ViewLayers, {"grid", tr("&Grid lines"), {}, {Qt::Key_L}, Reach::Canvas},
                             true, [this](bool on) {
                                 for (Canvas* canvas : view_.allCanvases()) {
                                     canvas->setGridShown(on);
                                 }
                             });
    }

    void addZooming() {
        const auto zoom = [this](int notches) {
            for (Canvas* canvas : view_.canvases()) {
                canvas->zoom(notches, QRectF(canvas->rect()).center());
            }
        };
        QAction* zoomIn = workspace_.addAction(
            InMenu::ViewFraming,
            {"zoom-in", tr("Zoom &in"), "zoom-in", {Qt::Key_BracketRight}, Reach::Canvas}, [=] { zoom(1); });
        QAction* zoomOut = workspace_.addAction(
            InMenu::ViewFraming,
            {"zoom-out", tr("Zoom &out"), "zoom-out", {Qt::Key_BracketLeft}, Reach::Canvas},
            [=] { zoom(-1); });
        QAction* fit = workspace_.addAction(
            InMenu::ViewFraming, {"fit", tr("&Fit"), "fit", {Qt::Key_F}, Reach::Canvas},
            [this] { std::ranges::for_each(view_.canvases(), [](Canvas* canvas) { canvas->fit(); }); });
        workspace_.addAction(InMenu::ViewCamera,
                             {"actual-size", tr("A pi&xel to a cell (1:1)"), {}, {Qt::Key_0}, Reach::Canvas},
                             [this] { std::ranges::for_each(view_.canvases(), &Canvas::showActualSize); });

        Canvas* canvas = view_.canvases().front();
        QAction* autoFit = workspace_.addToggle(InMenu::ViewCamera,
                                                {"auto-fit",
                                                 tr("&Auto-fit"),
                                                 "follow",
                                                 {Qt::Key_T},
                                                 Reach::Canvas,
                                                 tr("Keeps a moving pattern in view.")},
                                                false, [canvas](bool on) {
                                                    if (on) {
                                                        canvas->follow();
                                                    }
                                                });
        workspace_.at(OnBar::ToolsCamera).add({zoomIn, zoomOut, fit, autoFit});
        autoFit->setVisible(false);
        QObject::connect(canvas, &Canvas::movedByUser, autoFit, [autoFit] { autoFit->setChecked(false); });
        QObject::connect(&session_, &Session::frameArrived, autoFit, [this, autoFit, canvas] {
            autoFit->setVisible(autoFit->isVisible() || liveCells(session_.frame()));
            if (autoFit->isChecked()) {
                canvas->follow();
            }
        });
    }

    void addTilting() {
        if (!session_.kind().isLand) {
            return;
        }
        QAction* tilt = workspace_.addToggle(InMenu::ViewCamera,
                                             {"tilt",
                                              tr("&Tilt the land"),
                                              "tilt",
                                              {Qt::Key_V},
                                              Reach::Canvas,
                                              tr("Shows the relief as a block that can be turned.")},
                                             false, [this](bool on) { view_.setTilted(on); });
        addCheckBox(tilt, tr("Tilt"));
        connect(&workspace_, &Workspace::toolChosen, tilt, [tilt] { // Tools work on the flat picture.
            if (tilt->isChecked()) {
                tilt->trigger();
            }
        });
    }

    void addPanning() {
        QMenu* menu = workspace_.at(InMenu::ViewCamera).addMenu(tr("&Move"));
        const auto add = [&](const QString& name, const QString& text, Qt::Key key, QPointF direction) {
            workspace_.addAction(menu, {name, text, {}, {key}, Reach::Canvas}, [this, direction] {
                if (VolumeView* volume = view_.volume(); volume != nullptr && volume->hasFocus()) {
                    volume->turn(direction * 15);
                } else if (view_.tilted() != nullptr) {
                    view_.tilted()->turn(direction * 15);
                } else {
                    view_.currentCanvas().pan(direction * -48);
                }
            });
        };
        add("pan-left", tr("&Left"), Qt::Key_Left, {-1, 0});
        add("pan-right", tr("&Right"), Qt::Key_Right, {1, 0});
        add("pan-up", tr("&Up"), Qt::Key_Up, {0, -1});
        add("pan-down", tr("&Down"), Qt::Key_Down, {0, 1});
        workspace_.buildForEachKind([this, menu]() -> QObjectList {
            if (session_.kind().dimensions != 3) {
                return {};
            }
            return {
                workspace_.addAction(menu,
                                     {"next-slice", tr("&Next slice"), {}, {Qt::Key_PageUp}, Reach::Canvas},
                                     [this] { view_.moveSlice(1); }),
                workspace_.addAction(
                    menu, {"previous-slice", tr("&Previous slice"), {}, {Qt::Key_PageDown}, Reach::Canvas},
                    [this] { view_.moveSlice(-1); })};
        });
    }

    void addThemes() {
        QMenu* menu = workspace_.at(InMenu::ViewWindow).addMenu(tr("&Theme"));
        auto* group = new QActionGroup(menu);
        const auto add = [&](const QString& name, const QString& text, Theme theme) {
            QAction* action =
                workspace_.addToggle(menu, {name, text}, false, [theme](bool) { applyTheme(theme); });
            group->addAction(action);
            connect(menu, &QMenu::aboutToShow, action,
                    [action, theme] { action->setChecked(theme == currentTheme()); });
        };
        add("theme-system", tr("As the &desktop"), Theme::System);
        add("theme-light", tr("&Light"), Theme::Light);
        add("theme-dark", tr("Dar&k"), Theme::Dark);
    }

    Workspace& workspace_;
    Session& session_;
    WorldView& view_;
    const Place& options_;
};

} // namespace

void addViewControls(Workspace& workspace) {
    new ViewControls(workspace);
}

} // namespace cellarium::gui
