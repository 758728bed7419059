#include "life/formats/rule_files/rule_sources.hpp"

#include "base/text.hpp"
#include "life/formats/rule_files/rule_file_reader.hpp"
#include "life/rules/notation/rule_notation.hpp"

#include <fmt/format.h>
#include <fstream>

namespace cellarium::life {
namespace {

namespace fs = std::filesystem;

/// One or more rule files in a row.
struct FoundText {
    std::string name;
    std::string text;
    std::string source; ///< Of the first.

    [[nodiscard]] bool definesRule() const { return hasSection(text, "@TABLE") || hasSection(text, "@TREE"); }
};

std::vector<fs::path> gollyRuleFolders() {
    std::vector<fs::path> folders{"/usr/local/share/golly/Rules", "/usr/share/golly/Rules"};
    if (const char* home = std::getenv("HOME")) { // NOLINT(concurrency-mt-unsafe): nothing sets it.
        folders.insert(folders.begin(), fs::path(home) / ".golly" / "Rules");
    }
    return folders;
}

enum class Reach { SourcesOnly, Everywhere };

/// The files of a name, up to the first with a table or a tree. Those before it only restyle it.
FoundText findText(std::string_view name, const RuleSources& sources, Reach reach, const Progress& progress) {
    FoundText found{std::string(name)};
    const auto add = [&](std::string_view text, const std::string& source) {
        found.source = found.text.empty() ? source : found.source;
        found.text += text;
    };
    const auto addFrom = [&](const fs::path& folder) {
        std::string file = fmt::format("{}.rule", name);
        std::ranges::replace_if(file, [](char letter) { return letter == '/' || letter == '\\'; }, '_');
        const fs::path path = folder / file;
        if (std::error_code ignored; !found.definesRule() && is_regular_file(path, ignored)) {
            std::ifstream input(path, std::ios::binary);
            if (!input) {
                throw Error(
                    fmt::format("cannot open {}: {}", path.string(), std::generic_category().message(errno)));
            }
            const std::string text = readRuleText(input, path.string(), progress);
            // The text is known by its first line from here on, whatever the file calls itself.
            add(nameInRuleText(text) == name ? text : fmt::format("@RULE {}\n{}", name, text), path.string());
        }
    };
    for (const std::string& text : sources.texts) {
        if (nameInRuleText(text) == name && !found.definesRule()) {
            add(text, fmt::format("@RULE {}", name));
        }
    }
    std::ranges::for_each(sources.folders, addFrom);
    if (reach == Reach::Everywhere) {
        const auto isAskedFor = [name](std::string_view known) {
            return !known.empty() && lowerCase(known) == lowerCase(name);
        };
        for (const ShippedRule& shipped : shippedRules()) {
            if ((isAskedFor(shipped.name) || isAskedFor(shipped.formerName)) && !found.definesRule()) {
                found.name = found.text.empty() ? shipped.name : name;
                add(shipped.text(), found.name);
            }
        }
        std::ranges::for_each(gollyRuleFolders(), addFrom);
    }
    return found;
}

/// With the colours, names and icons that a family of rules shares.
FoundText findStyledText(std::string_view name, const RuleSources& sources, Reach reach,
                         const Progress& progress) {
    FoundText found = findText(name, sources, reach, progress);
    const std::size_t hyphen = name.rfind('-');
    if (hyphen != std::string_view::npos && found.definesRule()) {
        const FoundText shared =
            findText(fmt::format("{}-shared", name.substr(0, hyphen)), sources, reach, progress);
        const auto adds = [&](std::string_view section) {
            return hasSection(shared.text, section) && !hasSection(found.text, section);
        };
        found.text += adds("@COLORS") || adds("@ICONS") ? shared.text : "";
    }
    return found;
}

Error ruleNotFound(std::string_view name, const RuleSources& sources) {
    std::string places;
    for (const fs::path& folder : sources.folders) {
        places += folder.string() + ", ";
        for (const auto& [ending, section] : {std::pair(".table", "@TABLE"), std::pair(".tree", "@TREE")}) {
            if (std::error_code ignored;
                is_regular_file(folder / fmt::format("{}{}", name, ending), ignored)) {
                return Error(fmt::format("{0}{1} is in Golly's old format; put the lines \"@RULE {0}\" and "
                                         "\"{2}\" at its top, and save it as {0}.rule",
                                         name, ending, section));
            }
        }
    }
    std::vector<std::string> known;
    for (const NamedRule& named : namedRules) {
        known.emplace_back(named.name);
    }
    for (const ShippedRule& shipped : shippedRules()) {
        known.emplace_back(shipped.name);
    }
    std::vector<std::string> folded;
    std::ranges::transform(known, std::back_inserter(folded), lowerCase);
    const std::string& nearest = known[std::ranges::find(folded, nearestWord(name, folded)) - folded.begin()];
    return Error(fmt::format("the rule {} is not a rule such as B3/S23, nor a name such as \"{}\", and its "
                             ".rule file is not in {}{}an installed Golly",
                             excerpt(name), nearest, places, places.empty() ? "" : "or "));
}

/// What a text means without any file. Both members are empty if it can only be a file's name.
struct Spelled {
    std::optional<Rule> builtIn;
    std::exception_ptr mistake;
};

Spelled spelledBy(std::string_view text) {
    try {
        return {Rule::namesFile(text) ? std::nullopt : std::optional(Rule::parse(text))};
    } catch (const Error&) {
        return {std::nullopt, std::current_exception()};
    }
}

} // namespace

Rule findRule(std::string_view text, const RuleSources& sources, WorkContext context) {
    const std::string_view name = ruleFileName(trimmed(text));
    const auto [builtIn, mistake] = spelledBy(text);
    if (builtIn && !isRuleAlias(text)) {
        return *builtIn;
    }
    FoundText found =
        findStyledText(name, sources, builtIn ? Reach::SourcesOnly : Reach::Everywhere, context.progress);
    if (builtIn && !found.definesRule()) {
        return *builtIn;
    }
    if (mistake && !found.definesRule()) {
        std::rethrow_exception(mistake);
    }
    if (found.text.empty()) {
        throw ruleNotFound(name, sources);
    }
    found.name += Rule::namesFile(found.name) ? "" : ruleFileEnding;
    return Rule(readRuleFile(std::move(found.name), std::move(found.text), found.source, context));
}

std::string_view nameInPatterns(const Rule& rule) {
    const std::string_view name = ruleFileName(rule.toString());
    const bool hidesFile = rule.isFromFile() && spelledBy(name).builtIn && !isRuleAlias(name);
    return hidesFile ? std::string_view(rule.toString()) : name;
}

bool isInstalled(const Rule& rule) {
    return !rule.isFromFile() ||
           findStyledText(rule.toString(), {}, Reach::Everywhere, Progress()).text == rule.fileText();
}

} // namespace cellarium::life
