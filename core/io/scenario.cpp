#include "io/scenario.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "io/world_kinds.hpp"
#include "world/reading.hpp"
#include "world/toml_text.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <sstream>

namespace cellarium::io {
namespace {

const std::array<std::string, 7> scenarioKeys{"world", "name", "author",  "description",
                                              "until", "plot", "settings"};

bool isScenarioKey(std::string_view key) {
    return std::ranges::find(scenarioKeys, key) != scenarioKeys.end();
}

bool isSettingOf(const WorldKind& kind, std::string_view key) {
    return std::ranges::find(kind.settings, key, &SettingSpec::name) != kind.settings.end();
}

/// The setting whose text a scenario holds as tables of their own, such as a model. Null if there is none.
const SettingSpec* settingInTables(const SettingsTable& table) {
    const auto spec =
        std::ranges::find_if(table, [](const auto& row) { return !row.scenarioTables.empty(); });
    return spec == table.end() ? nullptr : &*spec;
}

/// Takes a value's lines, and those of all that it holds, out of a file's. Others keep their numbers.
void blankLinesOf(const toml::node& node, std::vector<std::string_view>& lines) {
    const std::size_t first = node.source().begin.line;
    std::size_t last = node.source().end.line;
    if (const toml::table* table = node.as_table()) {
        const bool hasHeading = trimmed(lines.at(first - 1)).starts_with('[');
        for (const auto& [key, value] : *table) {
            blankLinesOf(value, lines);
            last = hasHeading && !value.is_table() && !value.is_array_of_tables()
                       ? std::max<std::size_t>(last, value.source().end.line)
                       : last;
        }
    }
    std::fill(lines.begin() + std::ptrdiff_t(first) - 1,
              lines.begin() + std::ptrdiff_t(std::min(last, lines.size())), "");
}

std::string asToml(const toml::node& node) {
    std::ostringstream text;
    text << toml::toml_formatter(node, toml::format_flags::allow_multi_line_strings |
                                           toml::format_flags::allow_unicode_strings);
    return text.str();
}

std::string tomlString(std::string_view text) {
    return asToml(toml::value<std::string>(text));
}

/// A value as it would be typed in a flag.
std::string asFlagText(const toml::node& node, const SettingSpec& spec) {
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* number = node.as_floating_point()) {
        return fmt::format("{}", number->get());
    }
    if (const auto* number = node.as_integer()) {
        return std::to_string(number->get());
    }
    if (const auto* channels = node.as_array(); channels != nullptr && spec.type == SettingType::Colour) {
        return joined(*channels, ",", asToml);
    }
    return asToml(node);
}

std::string asTomlValue(const SettingSpec& spec, const SettingValue& value,
                        const std::filesystem::path& folder) {
    std::string text = toText(value);
    switch (spec.type) {
    case SettingType::Whole:
    case SettingType::Real:
        return text;
    case SettingType::Colour:
        return "[" + toText(ReadingValue(std::get<Rgb>(value))) + "]";
    case SettingType::File:
    case SettingType::Folder:
        if (std::error_code error; !text.empty()) {
            const auto nearby = std::filesystem::proximate(text, folder.empty() ? "." : folder, error);
            text = error ? text : nearby.string();
        }
        break;
    case SettingType::Choice:
    case SettingType::Text:
    case SettingType::Table:
        break;
    }
    return tomlString(text);
}

class ScenarioReader {
public:
    ScenarioReader(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {
        try {
            root_ = parsedToml(text);
        } catch (const MistakeInText& mistake) {
            fail(mistake.line, mistake.withinLine());
        }
    }

    [[nodiscard]] Scenario read(const std::filesystem::path& folder) const {
        const WorldKind* kind = worldKind();
        for (const auto& [key, value] : root_) {
            checkTopLevel(key, kind);
        }
        if (kind == nullptr) {
            fail(1, fmt::format("a scenario must begin by naming its world, as in world = \"{}\"",
                                root_.contains("fields") ? "equations" : "desert"));
        }
        return {kind, settings(*kind, folder), notes()};
    }

private:
    [[noreturn]] void fail(std::size_t line, std::string_view cause) const {
        throwAt({source_, static_cast<std::int64_t>(line)}, std::string(cause));
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        const toml::node* node = root_.get(key);
        if (node != nullptr && !node->is_string()) {
            fail(node->source().begin.line, fmt::format("{} must be text in quotes", key));
        }
        return node == nullptr ? "" : node->as_string()->get();
    }

    [[nodiscard]] const WorldKind* worldKind() const {
        const toml::node* node = root_.get("world");
        try {
            return node == nullptr ? nullptr : &worldKindNamed(text("world"));
        } catch (const SettingError& error) {
            fail(node->source().begin.line, error.what());
        }
    }

    void checkTopLevel(const toml::key& key, const WorldKind* kind) const {
        const auto line = key.source().begin.line;
        std::vector<std::string> known(scenarioKeys.begin(), scenarioKeys.end());
        if (const SettingSpec* model = kind != nullptr ? settingInTables(kind->settings) : nullptr) {
            known.insert(known.end(), model->scenarioTables.begin(), model->scenarioTables.end());
        }
        if (kind != nullptr && isSettingOf(*kind, key.str())) {
            fail(line, fmt::format("{} must stand below a line that reads [settings]", key.str()));
        }
        if (std::ranges::count(known, key.str()) == 0 && (kind != nullptr || !root_.get(key)->is_table())) {
            fail(line, fmt::format("there is no key {}; the nearest is \"{}\"", excerpt(key.str()),
                                   nearestWord(key.str(), known)));
        }
        if (key == "settings" && !root_.get(key)->is_table()) {
            fail(line,
                 "settings must be a table: a line that reads [settings], with one setting a line below");
        }
        if (key == "settings" && root_["settings"]["world"]) {
            fail(root_["settings"]["world"].node()->source().begin.line, "world must stand above [settings]");
        }
    }

    /// The defaults, with the file's model if it has one. That is the file's own text, comments and all.
    [[nodiscard]] Settings withModel(const WorldKind& kind) const {
        Settings settings(kind.settings);
        const SettingSpec* model = settingInTables(kind.settings);
        if (model == nullptr || std::ranges::none_of(model->scenarioTables,
                                                     [&](const auto& key) { return root_.contains(key); })) {
            return settings;
        }
        std::vector<std::string_view> lines = split(text_, '\n');
        for (const auto& [key, value] : root_) {
            if (isScenarioKey(key.str())) {
                blankLinesOf(value, lines);
            }
        }
        try {
            settings.set(model->name, joined(lines, "\n"));
        } catch (const MistakeInText& mistake) {
            fail(mistake.line, mistake.withinLine());
        } catch (const SettingError& error) {
            fail(0, error.what());
        }
        return settings;
    }

    [[nodiscard]] Settings settings(const WorldKind& kind, const std::filesystem::path& folder) const {
        Settings settings = withModel(kind);
        const toml::table* table = root_.get_as<toml::table>("settings");
        if (table == nullptr) {
            return settings;
        }
        Assignments assignments;
        for (const auto& [key, value] : *table) {
            const auto line = key.source().begin.line;
            if (isScenarioKey(key.str()) && !isSettingOf(kindOf(settings), key.str())) {
                fail(line, fmt::format("{} must stand above [settings]", key.str()));
            }
            if (kind.settings.findRetired(key.str()) != nullptr) {
                continue;
            }
            try {
                const SettingSpec& spec = settings.spec(key.str());
                std::string typed = asFlagText(value, spec);
                const bool namesFile =
                    spec.type == SettingType::File || spec.type == SettingType::Folder ||
                    (spec.type == SettingType::Table && typed.find('\n') == std::string::npos);
                if (namesFile && !typed.empty()) {
                    typed = (folder / typed).string();
                }
                if (const RetiredSetting* old = kind.settings.findRetired(spec.name, typed)) {
                    std::ranges::copy_if(old->implied, std::back_inserter(assignments),
                                         [&](const auto& each) { return !table->contains(each.first); });
                }
                typed = migratedSetting(settings.table(), spec.name, typed).value();
                static_cast<void>(spec.parse(typed)); // So that a bad value is reported with its line.
                assignments.emplace_back(spec.name, typed);
            } catch (const SettingError& error) {
                fail(line, error.what());
            }
        }
        settings.assign(assignments);
        return settings;
    }

    [[nodiscard]] Notes notes() const {
        Notes notes{text("name"), text("author"), {}, text("until"), text("plot")};
        const std::string description = text("description");
        if (!trimmed(description).empty()) {
            for (const std::string_view line : split(trimmed(description), '\n')) {
                notes.comments.emplace_back(line);
            }
        }
        return notes;
    }

    std::string_view text_;
    std::string source_;
    toml::table root_;
};

} // namespace

bool looksLikeScenario(std::string_view text) {
    return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
        std::string bare = lowerCase(line.substr(0, 100));
        std::erase_if(bare,
                      [](unsigned char letter) { return letter <= ' ' || letter == '"' || letter > '~'; });
        return bare.starts_with("world=") || bare.starts_with("[settings]");
    });
}

Scenario readScenario(std::string_view text, const std::string& source, const std::filesystem::path& folder) {
    if (text.size() > maximumScenarioBytes) {
        throw LimitError(
            fmt::format("{}: a scenario may be at most {}", source, byteSize(maximumScenarioBytes)));
    }
    return ScenarioReader(text, source).read(folder);
}

void writeScenario(std::ostream& output, const Scenario& scenario, const std::filesystem::path& folder) {
    const std::string description = joined(scenario.notes.comments, "\n");
    const Assignments heading{
        {"world", scenario.kind->name},    {"name", scenario.notes.name},
        {"author", scenario.notes.author}, {"description", std::string(trimmed(description))},
        {"until", scenario.notes.until},   {"plot", scenario.notes.plot}};
    for (const auto& [key, text] : heading) {
        if (!text.empty()) {
            output << key << " = " << tomlString(text) << '\n';
        }
    }
    const SettingSpec* model = settingInTables(scenario.settings.table());
    if (model != nullptr) {
        output << '\n' << scenario.settings.text(model->name);
    }
    output << "\n[settings]\n";
    for (const SettingSpec& spec : scenario.settings.table()) {
        const bool isChanged = scenario.settings.value(spec.name) != spec.defaultValue;
        if (&spec != model && (isChanged || !(spec.hidden || spec.ofModel))) {
            const bool isBare =
                std::ranges::all_of(spec.name, [](unsigned char letter) { return letter <= '~'; });
            output << (isBare ? spec.name : tomlString(spec.name)) << " = "
                   << asTomlValue(spec, scenario.settings.value(spec.name), folder) << '\n';
        }
    }
}

} // namespace cellarium::io
