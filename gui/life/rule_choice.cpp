#include "gui/life/rule_choice.hpp"

#include "gui/shell/changes.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "life/life_settings.hpp"

#include <QRandomGenerator>

namespace cellarium::gui {

std::optional<life::Rule> builtInRuleOf(const Session& session) {
    const Settings& settings = session.frame().settings;
    const std::string text = settings[life::keys::rule];
    return life::Rule::namesFile(text) || !settings[life::keys::ruleText].empty()
               ? std::nullopt
               : std::optional(life::Rule::parse(text));
}

std::optional<life::RuleTransitions> transitionsOf(const Session& session) {
    const std::optional<life::Rule> rule = builtInRuleOf(session);
    return rule ? life::RuleTransitions::of(*rule) : std::nullopt;
}

std::mt19937_64& chanceOfRules() {
    static std::mt19937_64 random(QRandomGenerator::global()->generate64());
    return random;
}

void chooseRule(Workspace& workspace, const QString& label, const std::string& rule,
                const Session::Completion& done) {
    Session& session = workspace.session();
    applySettings(session, &workspace, label, {{life::keys::rule.name, rule}},
                  [before = session.frame().settings, rule, done](bool succeeded) {
                      if (succeeded) {
                          Settings after = before;
                          after.set(life::keys::rule.name, rule);
                          Preferences().addRecentRules(
                              {qt(after[life::keys::rule]), qt(before[life::keys::rule])});
                      }
                      if (done) {
                          done(succeeded);
                      }
                  });
}

} // namespace cellarium::gui
