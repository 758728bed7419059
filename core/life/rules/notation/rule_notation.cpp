#include "life/rules/notation/rule_notation.hpp"

#include "base/text.hpp"
#include "life/rules/notation/families.hpp"

namespace cellarium::life {

namespace {

/// A MAP takes under 100 characters. This leaves room for a table of weights, and keeps pasted prose from
/// being parsed or quoted at length.
constexpr std::size_t longestRule = 2000;
constexpr auto noPlace = std::string_view::npos;

/// Without case, spaces and apostrophes.
std::string nameKey(std::string_view name) {
    std::string key(RuleSpelling(name).folded());
    std::erase_if(key, [](char letter) { return std::string_view("'’").find(letter) != noPlace; });
    return key == "conwayslife" || key == "conway" ? "life" : key == "boscosrule" ? "bosco" : key;
}

std::optional<std::string_view> ruleNamed(std::string_view text) {
    static const auto keys = [] { // Each pattern that is read looks its rule up here.
        std::array<std::string, std::size(namedRules)> all;
        std::ranges::transform(namedRules, all.begin(), nameKey, &NamedRule::name);
        return all;
    }();
    const std::size_t index = std::ranges::find(keys, nameKey(text)) - keys.begin();
    return index == keys.size() ? std::nullopt : std::optional(namedRules[index].rule);
}

/// Whether the text starts as the rules of some family do.
bool looksLikeNotation(std::string_view folded) {
    const std::size_t letters = std::min(folded.find_first_of("0123456789/_"), folded.size());
    const std::string_view start = folded.substr(0, letters);
    const std::string_view after =
        folded.substr(std::min(folded.find_first_not_of("0123456789", letters), folded.size()), 1);
    const bool numbered = letters < folded.size();
    return start.empty() || start == "b" || start == "s" || start == "bs" || start == "sb" ||
           folded.starts_with("map") || (numbered && start == "w" && (after.empty() || after == "/")) ||
           (numbered && start == "r" && (after == "," || after == "b")) ||
           (numbered && start == "g" && holdsAny(after, "/bsr"));
}

/// Empty unless the rule is of a kind that we know and lack.
std::string_view whyUnsupported(std::string_view folded) {
    if (folded.ends_with("investigator")) {
        return "it is an Investigator rule";
    }
    if (folded.find('|') != noPlace) {
        return "it alternates between two rules";
    }
    if (folded.starts_with("2pca") || (folded.starts_with('m') && std::ranges::count(folded, ',') == 15)) {
        return "it is a Margolus or partitioned rule";
    }
    if (!looksLikeNotation(folded) || folded.starts_with("map") || folded.starts_with('r')) {
        return {};
    }
    if (folded.find('l', std::max<std::size_t>(folded.size(), 2) - 2) != noPlace) {
        return "it is a rule for triangles";
    }
    if (folded.ends_with("ht") || (folded.ends_with('h') && folded.find_first_of("omp") != noPlace)) {
        return "it is one of LifeViewer's tripod or isotropic hexagonal rules";
    }
    return {};
}

std::string_view historyEnding(int states) {
    return states == historyStates ? "History" : states == superStates ? "Super" : "";
}

/// The rule before a final History or Super, and the states that this word gives it.
std::pair<RuleSpelling, int> splitOffHistory(const RuleSpelling& spelling) {
    const std::string_view folded = spelling.folded();
    const int states = folded.ends_with("history") ? historyStates
                       : folded.ends_with("super") ? superStates
                                                   : 2;
    const std::size_t length = historyEnding(states).size();
    return {spelling.without(folded.size() - length, length), states};
}

RuleDefinition defineWithoutHistory(const RuleSpelling& spelling, MapOrder order) {
    if (const auto named = ruleNamed(spelling.folded())) {
        return defineWithoutHistory(RuleSpelling(*named), order);
    }
    if (const std::string_view why = whyUnsupported(spelling.folded()); !why.empty()) {
        throw spelling.refusal(why);
    }
    if (looksLikeNotation(spelling.folded())) {
        for (const auto read : {readSumRule, readGenerationsRule, readWolframRule}) {
            if (auto definition = read(spelling)) {
                return std::move(*definition);
            }
        }
        auto definition = readMapRule(spelling, order);
        if (definition = definition ? definition : readBirthSurvivalRule(spelling); definition) {
            return std::move(*definition);
        }
    }
    throw spelling.refusal("it is neither a rule such as B3/S23, B2-a/S12 or 345/2/4, nor the name of one");
}

} // namespace

RuleDefinition defineRule(std::string_view text) {
    const RuleSpelling whole(text.substr(0, longestRule + 1));
    if (text.size() > longestRule) {
        throw whole.refusal("a rule has at most 2,000 characters");
    }
    const auto [spelling, states] = splitOffHistory(whole);
    if (states == 2) {
        return defineWithoutHistory(spelling, MapOrder::TwoStates);
    }
    // A lone "History" or "Super" is Life's.
    auto rule = withHistory(defineWithoutHistory(spelling.folded().empty() ? RuleSpelling("Life") : spelling,
                                                 MapOrder::ManyStates),
                            states);
    if (!rule) {
        throw whole.refusal(
            "History and Super need a two-state rule of range 1 whose background does not flash");
    }
    return std::move(*rule);
}

bool namesRuleFile(std::string_view text) {
    const RuleSpelling whole(text.substr(0, longestRule));
    const RuleSpelling spelling = splitOffHistory(whole).first;
    return text.size() <= longestRule &&
           (text.ends_with(ruleFileEnding) ||
            (!looksLikeNotation(spelling.folded()) && !ruleNamed(spelling.folded()) &&
             whyUnsupported(whole.folded()).empty()));
}

bool isRuleAlias(std::string_view text) {
    return ruleNamed(text).value_or("B3/S23") != "B3/S23";
}

std::optional<RuleDefinition> withHistory(RuleDefinition rule, int states) {
    if (rule.states != 2 || rule.sumRule || (rule.table[0] && !rule.table[nine::all])) {
        return std::nullopt;
    }
    if (rule.text.starts_with("MAP")) {
        rule.text = mapText(rule.table, rule.neighbours, MapOrder::ManyStates);
    }
    rule.text = (rule.text == "B3/S23" ? "Life" : rule.text).append(historyEnding(states));
    rule.states = states;
    rule.law = StateLaw::History;
    return rule;
}

RuleDefinition withoutHistory(RuleDefinition rule) {
    rule.text.resize(rule.text.size() - historyEnding(rule.states).size());
    if (rule.text.starts_with("MAP")) {
        rule.text = mapText(rule.table, rule.neighbours, MapOrder::TwoStates);
    }
    rule.text = rule.text == "Life" ? "B3/S23" : rule.text;
    rule.states = 2;
    rule.law = StateLaw::Decay;
    return rule;
}

} // namespace cellarium::life
