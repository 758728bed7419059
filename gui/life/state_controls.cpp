#include "gui/life/workbench.hpp"

#include "gui/life/rule_choice.hpp"
#include "gui/shell/canvas/drawing.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/formats/rule_files/icon_section.hpp"
#include "life/life_settings.hpp"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace cellarium::gui {
namespace {

void addColourSwatch(Workspace& workspace) {
    Session& session = workspace.session();
    const QString title = Workspace::tr("Drawing colour");
    const auto choose = [&workspace, title](const QColor& colour) {
        applySettings(workspace.session(), &workspace, title,
                      {{life::keys::chosenColour.name, toText(SettingValue(Rgb::fromHex(colour.rgb())))}});
    };
    QMenu* menu = workspace.at(InMenu::ToolsOther).addMenu(title);
    for (const auto& [name, hex] : {std::pair{Workspace::tr("Red"), 0xff0000},
                                    {Workspace::tr("Orange"), 0xff8800},
                                    {Workspace::tr("Yellow"), 0xe6c800},
                                    {Workspace::tr("Green"), 0x00aa00},
                                    {Workspace::tr("Cyan"), 0x00b4c8},
                                    {Workspace::tr("Blue"), 0x0000ff},
                                    {Workspace::tr("Magenta"), 0xc800c8},
                                    {Workspace::tr("Black"), 0}}) {
        const QColor colour = QColor::fromRgb(hex);
        workspace
            .addAction(menu, {"colour-" + colour.name().mid(1), name}, [choose, colour] { choose(colour); })
            ->setIcon(swatchIcon(colour));
    }
    workspace.addAction(menu, {"colour-other", Workspace::tr("Another…")}, [&workspace, choose, title] {
        askColour(&workspace, title, qt(life::colouringOf(workspace.session().frame().settings).chosen),
                  choose);
    });
    auto* button = new QPushButton;
    nameControl(*button, "drawing-colour", title,
                Workspace::tr("The colour of the cells that you draw or paste"));
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(menu);
    QAction* place = workspace.at(OnBar::OptionsBrush).addWidget(button);
    const auto refresh = [&session, button, menu, place] {
        const life::Colouring colouring = life::colouringOf(session.frame().settings);
        const bool applies = session.frame().states.empty() && (colouring.scheme == life::Scheme::Rgb ||
                                                                colouring.scheme == life::Scheme::Hybrid);
        button->setIcon(swatchIcon(qt(colouring.chosen)));
        place->setVisible(applies);
        menu->setEnabled(applies);
    };
    QObject::connect(&session, &Session::settingsChanged, button, refresh);
    refresh();
}

/// One for each state: its icon in the rule's file, or else its colour.
QList<QIcon> iconsOfStates(const Session& session) {
    constexpr int side = 32;
    std::vector<Rgb> colours;
    std::ranges::transform(session.frame().states, std::back_inserter(colours), &LegendSwatch::colour);
    const Image sheet =
        life::iconSheet(life::readIcons(session.frame().settings[life::keys::ruleText]), colours, side);
    QList<QIcon> icons;
    for (int state = 0; state < std::ssize(colours); ++state) {
        icons << (sheet.pixels().empty()
                      ? swatchIcon(qt(colours[state]))
                      : QPixmap::fromImage(wrapped(sheet).copy(0, state * side, side, side)));
    }
    return icons;
}

void addStatePicker(Workspace& workspace) {
    Session& session = workspace.session();
    auto* list = new QComboBox;
    nameControl(*list, "state", Workspace::tr("State to draw"),
                Workspace::tr("The state that the pencil draws  (Page Up, Page Down)"));
    list->setFocusPolicy(Qt::TabFocus);
    list->setMaxVisibleItems(26);
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    list->setMaximumWidth(list->fontMetrics().horizontalAdvance('0') * 26);
    QAction* place = workspace.at(OnBar::OptionsBrush).addWidget(list);

    // The choice outlasts a rule that lacks the state, and meanwhile the pencil draws 1.
    const auto chosen = std::make_shared<int>(1);
    const auto choose = [&workspace, list, chosen](int state) {
        *chosen = state;
        workspace.toolState().drawingState = state < list->count() ? state : 1;
        list->setCurrentIndex(workspace.toolState().drawingState);
    };
    const auto turn = [list, choose](int by) {
        choose((list->currentIndex() + by + list->count()) % list->count());
    };
    const QList<QAction*> actions{
        workspace.addAction(
            InMenu::ToolsOther,
            {"next-state", Workspace::tr("Draw the ne&xt state"), {}, {Qt::Key_PageDown}, Reach::Canvas},
            [turn] { turn(1); }),
        workspace.addAction(InMenu::ToolsOther,
                            {"previous-state",
                             Workspace::tr("Draw the pre&vious state"),
                             {},
                             {Qt::Key_PageUp},
                             Reach::Canvas},
                            [turn] { turn(-1); })};
    const auto refresh = [=, &session] {
        list->clear();
        const QList<QIcon> icons = iconsOfStates(session);
        for (const LegendSwatch& state : session.frame().states) {
            const QString number = QString::number(list->count());
            const QString name = qt(state.label);
            list->addItem(icons[list->count()], name == "State " + number ? name : number + "  " + name);
        }
        choose(*chosen);
        place->setVisible(list->count() > 0);
        for (QAction* action : actions) {
            action->setEnabled(list->count() > 0);
        }
    };
    workspace.hooks().iconsOfStates = [&session] { return iconsOfStates(session); };
    QObject::connect(list, &QComboBox::activated, list, choose);
    QObject::connect(&session, &Session::settingsChanged, list, refresh);
    refresh();
}

void addHistorySwitch(Workspace& workspace) {
    Session& session = workspace.session();
    QAction* action =
        workspace.addToggle(InMenu::WorldQuickSettings,
                            {"history",
                             Workspace::tr("S&how trails (History)"),
                             {},
                             {Qt::Key_H},
                             Reach::Canvas,
                             Workspace::tr("Turns a two-state rule into its History form, and back.")},
                            false, [](bool) {});
    const auto show = [&session, action] {
        const auto rule = builtInRuleOf(session);
        action->setChecked(rule && rule->keepsHistory());
    };
    QObject::connect(action, &QAction::triggered, &workspace, [&workspace, &session, show] {
        show();
        const auto rule = builtInRuleOf(session);
        const auto other = !rule                  ? std::nullopt
                           : rule->keepsHistory() ? std::optional(rule->base().toString())
                                                  : rule->historyText();
        if (other) {
            applySettings(session, &workspace, Workspace::tr("Trails"), {{life::keys::rule.name, *other}});
        } else {
            session.messages().say(Notice::Passing,
                                   Workspace::tr("Trails need a built-in rule of two states and "
                                                 "range 1, whose background does not flash."));
        }
    });
    QObject::connect(&session, &Session::settingsChanged, action, show);
}

} // namespace

void addStateControls(Workspace& workspace) {
    addStatePicker(workspace);
    addColourSwatch(workspace);
    addHistorySwitch(workspace);
    workspace.hooks().whyIdle = [&session = workspace.session()](std::string_view setting,
                                                                 TextOfSetting textOf) {
        constexpr std::array ofColours{"colors", "rgb", "fill-colors"};
        const runner::Frame& frame = session.frame();
        return std::ranges::count(ofColours, setting) != 0 && !frame.states.empty() &&
                       textOf(life::keys::rule.name) == frame.settings[life::keys::rule]
                   ? Workspace::tr("In this rule, each state has a colour of its own.")
                   : QString();
    };
}

} // namespace cellarium::gui
