#include "base/text.hpp"
#include "gui/features/features.hpp"
#include "gui/features/settings/settings_dialog.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>

namespace cellarium::gui {
namespace {

/// A Choice that is changed often, as a list on the toolbar and as a submenu.
void addQuickChoice(Workspace& workspace, PresetMemory& presets, const SettingSpec& spec) {
    Session& session = workspace.session();
    auto* list = new QComboBox;
    nameControl(*list, "quick-" + qt(spec.name), qt(spec.label));
    list->setFocusPolicy(Qt::TabFocus);
    QLabel* label =
        plainLabel(qt(holds(spec.label, " ") ? spec.group : spec.label)); // The bar has room for a word.
    label->setObjectName("quick-" + qt(spec.name) + "-label");
    workspace.at(OnBar::MainWorld).addWidget(label);
    workspace.at(OnBar::MainWorld).addWidget(list);
    QMenu* menu = workspace.at(InMenu::WorldQuickSettings).addMenu(literalLabel(spec.label));
    menu->setToolTipsVisible(true);
    auto* group = new QActionGroup(menu);

    const auto show = [&workspace, &spec, label, list, menu, group] {
        const Settings& settings = workspace.session().frame().settings;
        const auto textOf = [&settings](const std::string& name) { return settings.text(name); };
        const auto index = static_cast<int>(
            std::ranges::find(spec.choices, textOf(spec.name), &Choice::name) - spec.choices.begin());
        const QString whyIdle = workspace.hooks().whyIdle(spec.name, textOf);
        const Choice& chosen = spec.choices[index];
        list->setCurrentIndex(index);
        list->setToolTip(plainTooltip(
            whyIdle.isEmpty() ? qt(spec.label + ": " + chosen.label + '\n' + chosen.help) : whyIdle));
        for (QWidget* part : std::array<QWidget*, 3>{label, list, menu}) {
            part->setEnabled(whyIdle.isEmpty());
        }
        group->actions().at(index)->setChecked(true);
    };
    for (const Choice& choice : spec.choices) {
        const auto choose = [&workspace, &session, &presets, &spec, &choice, show](bool) {
            const auto done = [show](bool succeeded) {
                if (!succeeded) {
                    show();
                }
            };
            if (spec.effect == SettingEffect::NextWorld || spec.startsRun) {
                Settings settings = session.frame().settings;
                settings.set(spec.name, choice.name);
                createWorld(workspace, qt(spec.label), settings, {}, done);
            } else {
                Assignments changes = presets.impliedBy(spec, choice.name, session.frame().settings);
                changes.emplace(changes.begin(), spec.name, choice.name);
                applySettings(session, &workspace, qt(spec.label), changes, done);
            }
        };
        const ActionSpec action{.name = qt(spec.name + '-' + choice.name),
                                .text = literalLabel(choice.label),
                                .help = qt(choice.help)};
        group->addAction(workspace.addToggle(menu, action, false, choose));
        list->addItem(qt(choice.label));
        list->setItemData(list->count() - 1, plainTooltip(qt(choice.help)), Qt::ToolTipRole);
    }
    QObject::connect(list, &QComboBox::activated, group,
                     [group](int index) { group->actions().at(index)->trigger(); });
    QObject::connect(&session, &Session::settingsChanged, list, show);
    show();
}

} // namespace

void addWorldControls(Workspace& workspace) {
    Session& session = workspace.session();
    PresetMemory& presets = *new PresetMemory(session, &workspace);
    for (const SettingSpec& spec : session.kind().settings) {
        if (spec.onToolbar) {
            addQuickChoice(workspace, presets, spec);
        }
    }
    QAction* settings =
        workspace.addAction(InMenu::WorldSettings,
                            {"settings", Workspace::tr("&Settings…"), "settings", {Qt::CTRL | Qt::Key_Comma}},
                            [&] { (new SettingsDialog(workspace, presets))->open(); });
    QAction* random = workspace.addAction(InMenu::WorldReplacing,
                                          {"random",
                                           Workspace::tr("&New random world"),
                                           "random",
                                           {QKeySequence::New},
                                           Reach::Window,
                                           Workspace::tr("The same settings, with another seed.")},
                                          [&] { createRandomWorld(workspace); });
    QAction* clear = workspace.addAction(
        InMenu::WorldReplacing,
        {"clear", Workspace::tr("&Clear"), "clear", {Qt::CTRL | Qt::SHIFT | Qt::Key_N}}, [&] {
            session.setRunning(false); // What is drawn next should wait for Run.
            editRemovingCells(workspace,
                              {.label = Workspace::tr("Clear").toStdString(),
                               .apply = [](World& world, Progress& progress) { world.clear(progress); },
                               .startsRun = true});
        });
    workspace.at(OnBar::MainWorld).add({random, clear, settings});
}

} // namespace cellarium::gui
