#include "gui/features/features.hpp"
#include "gui/shell/canvas/tools.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QActionGroup>
#include <QGridLayout>
#include <QMenu>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// The common tools, and the choice of brush, size and strength.
class ToolControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ToolControls)

public:
    explicit ToolControls(Workspace& workspace)
        : QObject(&workspace), workspace_(workspace), bar_(workspace.at(OnBar::OptionsBrush)) {
        const bool hasPalette = kind().continuous;
        if (workspace.view().allCanvases().size() > 1) {
            focusTool_ = workspace.addTool(
                {"focus-tool",
                 tr("&Move slices"),
                 "point",
                 {Qt::Key_F3},
                 Reach::Canvas,
                 tr("Click or drag on a slice to move the point that all three pass through.")},
                new FocusTool);
            forDepth_ << focusTool_;
        }
        hasPalette ? addBrushTools() : addBrushButtons();
        workspace.addTool({"pan-tool",
                           tr("&Pan"),
                           "pan",
                           {Qt::Key_F5},
                           Reach::Canvas,
                           tr("The middle button pans with any tool.")},
                          new PanTool, Workspace::ToolUse::Viewing);
        addSizeAndStrength();
        workspace.buildForEachKind([this, hasPalette] {
            followDimensions();
            const auto kept = std::ranges::find(kind().brushes, chosen_.name, &BrushSpec::name);
            choose(kept != kind().brushes.end() ? *kept : kind().brushes.front());
            return hasPalette ? addPalette() : QObjectList();
        });
    }

private:
    /// Each brush keeps its own.
    struct Touch {
        int size;
        int strength; ///< In per cent.
    };

    [[nodiscard]] const WorldKind& kind() const { return workspace_.session().kind(); }

    [[nodiscard]] std::function<BrushState()> state() const {
        return [this] {
            return BrushState{&chosen_, size_->value(), strength_->value() / 100.0,
                              kind().dimensions == 3 ? depth_->value() : 1,
                              workspace_.toolState().drawingState};
        };
    }

    /// A world that gains or loses its depth gets the first of the tools that it then has.
    void followDimensions() {
        const bool isDeep = kind().dimensions == 3;
        if (focusTool_ == nullptr || focusTool_->isVisible() == isDeep) {
            return;
        }
        for (QAction* action : forDepth_) {
            action->setVisible(isDeep);
        }
        QWidget* focused = workspace_.focusWidget();
        (isDeep ? focusTool_ : painting_.front())->trigger();
        if (focused != nullptr && focused->isVisible()) { // Choosing a tool gives the canvas the keyboard.
            focused->setFocus();
        }
    }

    /// A brush or two are tools of their own.
    void addBrushButtons() {
        for (const BrushSpec& brush : kind().brushes) {
            QAction* action =
                workspace_.addTool({"brush-" + qt(brush.name),
                                    literalLabel(brush.label),
                                    qt(brush.name),
                                    {&brush == &kind().brushes.front() ? Qt::Key_F2 : Qt::Key_F3},
                                    Reach::Canvas,
                                    qt(brush.help)},
                                   new BrushTool(state()));
            connect(action, &QAction::triggered, this, [this, &brush] { choose(brush); });
        }
    }

    void addBrushTools() {
        painting_ << workspace_.addTool({"brush-tool",
                                         tr("&Brush"),
                                         "brush",
                                         {Qt::Key_F2},
                                         Reach::Canvas,
                                         tr("Hold Shift for the opposite: remove in place of add.")},
                                        new BrushTool(state()));
        const auto repaint = [this] { workspace_.repaintCanvases(); };
        painting_ << workspace_.addTool({"line-tool",
                                         tr("L&ine"),
                                         "line",
                                         {Qt::Key_I},
                                         Reach::Canvas,
                                         tr("Drag to paint a straight line with the brush.")},
                                        new FigureTool(FigureTool::Figure::Line, state(), repaint));
        if (focusTool_ != nullptr) {
            painting_ << workspace_.addTool(
                {"box-tool",
                 tr("Bo&x"),
                 "box",
                 {Qt::Key_B},
                 Reach::Canvas,
                 tr("Drag a rectangle on a slice. Depth says how thick the box is.")},
                new FigureTool(FigureTool::Figure::Box, state(), repaint));
            forDepth_ << painting_.back();
        }
        name_ = plainLabel();
        name_->setObjectName("brush-name");
        bar_.addWidget(name_);
    }

    /// The desert's "add-water" has the picture desert-water, and heat's "cool" has heat-cool. A brush
    /// without a picture has a swatch.
    [[nodiscard]] QIcon iconOf(const BrushSpec& brush) const {
        const QString name = qt(brush.name);
        const QIcon picture =
            signedIcon(qt(kind().name) + '-' + name.mid(name.indexOf('-') + 1), qt(brush.symbol));
        return picture.isNull() ? swatchIcon(qt(brush.colour), qt(brush.symbol)) : picture;
    }

    /// Two columns, so that a brush stands beside its opposite.
    QObjectList addPalette() {
        constexpr int mostButtons = 32; // The menu has the rest.
        constexpr int widestName = 160;
        auto* palette = new QWidget;
        palette->setObjectName("palette");
        auto* grid = new QGridLayout(palette);
        grid->setContentsMargins({});
        grid->setSpacing(0);
        auto* group = new QActionGroup(this);
        brushMenu_->clear();
        int place = 0;
        int nameWidth = 0;
        const BrushSpec* previous = nullptr;
        for (const BrushSpec& brush : kind().brushes) {
            if (previous != nullptr && brush.group != previous->group) {
                brushMenu_->addSeparator();
                place += place % 2;
            }
            previous = &brush;
            nameWidth = std::max(nameWidth, name_->fontMetrics().horizontalAdvance(qt(brush.label)) + 20);
            QAction* action = group->addAction(
                workspace_.addToggle(brushMenu_,
                                     {.name = "brush-" + qt(brush.name),
                                      .text = literalLabel(brush.label),
                                      .help = qt(brush.help)},
                                     brush.name == chosen_.name, [this, &brush](bool) {
                                         choose(brush);
                                         if (std::ranges::none_of(painting_, &QAction::isChecked)) {
                                             painting_.front()->trigger();
                                         } else {
                                             workspace_.toolChosen();
                                         }
                                     }));
            action->setIcon(iconOf(brush));
            if (place >= mostButtons) {
                continue;
            }
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            button->setAccessibleName(qt(brush.label));
            button->setIconSize({24, 24});
            button->setFixedSize(26, 26);
            button->setFocusPolicy(Qt::TabFocus);
            grid->addWidget(button, place / 2, place % 2);
            ++place;
            workspace_.session().watch(brush.needs, group, [this, &brush, action, button, group](bool holds) {
                action->setEnabled(holds);
                button->setVisible(holds);
                if (!holds && chosen_.name == brush.name) {
                    group->actions().front()->setChecked(true);
                    choose(kind().brushes.front());
                }
            });
        }
        name_->setFixedWidth(std::min(nameWidth, widestName));
        return QObjectList{workspace_.at(OnBar::ToolsPalette).addWidget(palette)} + withItsActions(group);
    }

    void addDepth() {
        constexpr int deepestWorld = 1024;
        depth_ = new QSpinBox;
        nameControl(*depth_, "brush-depth", tr("Brush depth"),
                    tr("How many slices to paint, half on each side of this one"));
        depth_->setRange(1, deepestWorld);
        forDepth_ << bar_.addWidget(plainLabel(tr("Depth")));
        forDepth_ << bar_.addWidget(depth_);
    }

    void addSizeAndStrength() {
        size_ = new QSpinBox;
        nameControl(*size_, "brush-size", tr("Brush size"), tr("The brush's width, in cells  (, and .)"));
        size_->setRange(1, Stroke::maximumSize);
        bar_.addWidget(plainLabel(name_ != nullptr ? tr("Size") : tr("Brush size")));
        bar_.addWidget(size_);
        connect(size_, &QSpinBox::valueChanged, this, [this](int size) {
            touches_[chosen_.name].size = size;
            workspace_.repaintCanvases();
        });
        connect(size_, &QSpinBox::editingFinished, this, [this] {
            if (size_->hasFocus()) {
                workspace_.view().setFocus();
            }
        });
        workspace_.addAction(InMenu::ToolsBrushes,
                             {"larger-brush", tr("&Larger brush"), {}, {Qt::Key_Period}, Reach::Canvas},
                             [this] { size_->setValue(size_->value() + 1 + size_->value() / 4); });
        workspace_.addAction(InMenu::ToolsBrushes,
                             {"smaller-brush", tr("Sm&aller brush"), {}, {Qt::Key_Comma}, Reach::Canvas},
                             [this] { size_->setValue(size_->value() - 1 - size_->value() / 5); });

        if (name_ != nullptr) {
            brushMenu_ = workspace_.at(InMenu::ToolsBrushes).addMenu(tr("Brush&es"));
        }
        if (focusTool_ != nullptr) {
            addDepth();
        }
        strength_ = new QSlider(Qt::Horizontal, &workspace_);
        nameControl(*strength_, "brush-strength", tr("Brush strength"),
                    tr("How much one touch of the brush does"));
        strength_->setFocusPolicy(Qt::TabFocus);
        strength_->setRange(1, 100);
        strength_->setFixedWidth(70);
        connect(strength_, &QSlider::valueChanged, this,
                [this](int percent) { touches_[chosen_.name].strength = percent; });
        if (std::ranges::any_of(kind().brushes, &BrushSpec::hasStrength)) {
            bar_.addWidget(plainLabel(tr("Strength")));
            bar_.addWidget(strength_);
            QLabel* readout = plainLabel();
            const auto show = [readout](int percent) { readout->setText(tr("%1%").arg(percent)); };
            connect(strength_, &QSlider::valueChanged, readout, show);
            show(strength_->value());
            bar_.addWidget(readout);
        } else {
            strength_->hide();
        }
    }

    void choose(const BrushSpec& brush) {
        chosen_ = brush;
        const Touch usual{brush.defaultSize, qRound(100 * brush.defaultStrength)};
        const Touch touch = touches_.try_emplace(brush.name, usual).first->second;
        size_->setValue(touch.size);
        strength_->setValue(touch.strength);
        if (name_ != nullptr) {
            name_->setText(qt(brush.label));
        }
        strength_->setEnabled(brush.hasStrength);
    }

    Workspace& workspace_;
    const Place& bar_;
    BrushSpec chosen_;
    std::map<std::string, Touch> touches_; ///< By the name of the brush.
    QList<QAction*> painting_;             ///< The tools that use a brush of the palette.
    QList<QAction*> forDepth_;             ///< What only a world in three dimensions shows.
    QAction* focusTool_ = nullptr;         ///< Null if the world can never have three.
    QMenu* brushMenu_ = nullptr;
    QLabel* name_ = nullptr;
    QSpinBox* depth_ = nullptr;
    QSpinBox* size_ = nullptr;
    QSlider* strength_ = nullptr;
};

} // namespace

void addToolControls(Workspace& workspace) {
    new ToolControls(workspace);
}

} // namespace cellarium::gui
