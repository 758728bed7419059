#include "gui/canvas/tools.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "gui/window/features.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QSlider>
#include <QSpinBox>
#include <QToolBar>

namespace cellarium::gui {
namespace {

/// The common tools, and the choice of brush, size and strength.
class ToolControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ToolControls)

public:
    explicit ToolControls(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          brushes_(workspace.session().kind().brushes),
          bar_(workspace.bar(Bar::Options)) {
        for (const BrushSpec& brush : brushes_) {
            sizes_.push_back(brush.defaultSize);
        }
        if (workspace.session().kind().dimensions == 3) {
            workspace.addTool({"focus-tool",
                               tr("&Move slices"),
                               "point",
                               {Qt::Key_F3},
                               Reach::Canvas,
                               tr("Click or drag on a slice to move the point that all three pass through.")},
                              new FocusTool);
        }
        constexpr std::size_t mostButtons = 2;
        if (brushes_.size() > mostButtons) {
            addBrushList();
        } else {
            addBrushButtons();
        }
        workspace.addTool({"pan-tool",
                           tr("&Pan"),
                           "pan",
                           {Qt::Key_F5},
                           Reach::Canvas,
                           tr("The middle button pans with any tool.")},
                          new PanTool);
        if (!brushes_.empty()) {
            addSizeAndStrength();
            choose(0);
        }
    }

private:
    [[nodiscard]] BrushTool* newBrushTool() const {
        return new BrushTool(
            [this] { return BrushState{&brushes_[chosen_], sizes_[chosen_], strength_->value() / 100.0}; });
    }

    /// A brush or two are tools of their own.
    void addBrushButtons() {
        for (std::size_t i = 0; i < brushes_.size(); ++i) {
            const BrushSpec& brush = brushes_[i];
            QAction* action = workspace_.addTool({"brush-" + qt(brush.name),
                                                  literalLabel(brush.label),
                                                  qt(brush.name),
                                                  {i == 0 ? Qt::Key_F2 : Qt::Key_F3},
                                                  Reach::Canvas,
                                                  qt(brush.help)},
                                                 newBrushTool());
            connect(action, &QAction::triggered, this, [this, i] { choose(i); });
        }
    }

    void addBrushList() {
        QAction* tool = workspace_.addTool({"brush-tool",
                                            tr("&Brush"),
                                            "brush",
                                            {Qt::Key_F2},
                                            Reach::Canvas,
                                            tr("Hold Shift for the opposite: remove in place of add.")},
                                           newBrushTool());
        auto* list = new QComboBox;
        list->setObjectName("brush");
        list->setAccessibleName(tr("Brush"));
        list->setToolTip(plainTooltip(qt(brushes_.front().help)));
        list->setFocusPolicy(Qt::TabFocus);
        list->setMaxVisibleItems(40);
        bar_.addWidget(plainLabel(tr("Brush")));
        bar_.addWidget(list);

        QMenu* menu = workspace_.menu(Menu::Tools).addMenu(tr("Brush&es"));
        auto* group = new QActionGroup(menu);
        for (std::size_t i = 0; i < brushes_.size(); ++i) {
            const BrushSpec& brush = brushes_[i];
            if (i > 0 && brush.group != brushes_[i - 1].group) {
                menu->addSeparator();
                list->insertSeparator(list->count());
            }
            const int row = list->count();
            list->addItem(qt(brush.label), static_cast<int>(i));
            list->setItemData(row, plainTooltip(qt(brush.help)), Qt::ToolTipRole);
            group->addAction(workspace_.addToggle(*menu,
                                                  {"brush-" + qt(brush.name), literalLabel(brush.label)},
                                                  i == 0, [this, i, list, row, tool](bool) {
                                                      list->setCurrentIndex(row);
                                                      list->setToolTip(plainTooltip(qt(brushes_[i].help)));
                                                      choose(i);
                                                      tool->trigger();
                                                  }));
            workspace_.session().watch(brush.needs, this, [this, i, list, row, group](bool holds) {
                const BrushSpec& spec = brushes_[i];
                const QString help =
                    holds ? qt(spec.help) : onlyWhile(spec.needs, workspace_.session().frame().settings);
                group->actions().at(static_cast<qsizetype>(i))->setEnabled(holds);
                enableRow(*list, row, holds);
                list->setItemData(row, plainTooltip(help), Qt::ToolTipRole);
                if (!holds && chosen_ == i) {
                    group->actions().front()->setChecked(true);
                    list->setCurrentIndex(0);
                    choose(0);
                }
            });
        }
        connect(list, &QComboBox::activated, group,
                [list, group] { group->actions().at(list->currentData().toInt())->trigger(); });
    }

    void addSizeAndStrength() {
        size_ = new QSpinBox;
        size_->setObjectName("brush-size");
        size_->setAccessibleName(tr("Brush size"));
        size_->setToolTip(tr("The brush's width, in cells  (, and .)"));
        size_->setRange(1, Stroke::maximumSize);
        bar_.addWidget(plainLabel(brushes_.size() > 2 ? tr("Size") : tr("Brush size")));
        bar_.addWidget(size_);
        connect(size_, &QSpinBox::valueChanged, this, [this](int size) {
            sizes_[chosen_] = size;
            workspace_.repaintCanvases();
        });
        connect(size_, &QSpinBox::editingFinished, this, [this] {
            if (size_->hasFocus()) {
                workspace_.view().setFocus();
            }
        });
        workspace_.addAction(Menu::Tools,
                             {"larger-brush", tr("&Larger brush"), {}, {Qt::Key_Period}, Reach::Canvas},
                             [this] { size_->setValue(size_->value() + 1 + size_->value() / 4); });
        workspace_.addAction(Menu::Tools,
                             {"smaller-brush", tr("Sm&aller brush"), {}, {Qt::Key_Comma}, Reach::Canvas},
                             [this] { size_->setValue(size_->value() - 1 - size_->value() / 5); });

        strength_ = new QSlider(Qt::Horizontal, &workspace_);
        strength_->setObjectName("brush-strength");
        strength_->setAccessibleName(tr("Brush strength"));
        strength_->setToolTip(tr("How much one touch of the brush does"));
        strength_->setFocusPolicy(Qt::TabFocus);
        strength_->setRange(1, 100);
        strength_->setValue(50);
        strength_->setFixedWidth(70);
        if (std::ranges::any_of(brushes_, &BrushSpec::hasStrength)) {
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

    void choose(std::size_t index) {
        chosen_ = index;
        size_->setValue(sizes_[index]);
        strength_->setEnabled(brushes_[index].hasStrength);
    }

    Workspace& workspace_;
    const std::vector<BrushSpec>& brushes_;
    QToolBar& bar_;
    std::size_t chosen_ = 0;
    std::vector<int> sizes_; ///< Each brush keeps its own.
    QSpinBox* size_ = nullptr;
    QSlider* strength_ = nullptr;
};

} // namespace

void addToolControls(Workspace& workspace) {
    new ToolControls(workspace);
}

} // namespace cellarium::gui
