// From the TOML of a model to its parameters, terms and fields.
#include "base/folded_name.hpp"
#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "equations/language/formula_reader.hpp"
#include "equations/language/model_text.hpp"
#include "equations/language/words.hpp"
#include "world/toml_text.hpp"

#include <cfloat>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <set>

namespace cellarium::equations {
namespace {

/// Parameters stand beside these as settings, as Python's keywords and as a schedule's columns.
constexpr std::array takenFromParameters{"model",       "width",      "height",     "depth",      "method",
                                         "boundary",    "boundary_x", "boundary_y", "boundary_z", "time_unit",
                                         "length_unit", "seed",       "schedule",   "ramp",       "initial",
                                         "threads",     "memory",     "parameters", "terms",      "fields",
                                         "step",        "generation", "time",       "checksum",   "self"};
/// Fields stand beside these as the variables of NetCDF files and of xarray.
constexpr std::array takenFromFields{"time",  "step",   "row",         "column",  "x_map",
                                     "y_map", "xy_crs", "spatial_ref", "checksum"};

struct Entry {
    const toml::key* key;
    const toml::node* value;
};

std::vector<Entry> inTheirOrder(const toml::table& table) {
    std::vector<Entry> entries;
    for (const auto& [key, value] : table) {
        entries.push_back({&key, &value});
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) {
        return std::pair(entry.key->source().begin.line, entry.key->source().begin.column);
    });
    return entries;
}

class ModelReader {
public:
    explicit ModelReader(std::string_view text) : text_(text) {
        noting([&] {
            if (text.size() > most::bytes) {
                throw MistakeInText(1, 1, 1, "a model may be at most " + byteSize(most::bytes));
            }
            root_ = parsedToml(text);
            read();
        });
        std::ranges::stable_sort(mistakes, {},
                                 [](const auto& each) { return std::pair(each.line, each.column); });
    }

    Model model;
    std::vector<MistakeInText> mistakes;

private:
    /// A mistake ends only this part of the reading.
    void noting(FunctionRef<void()> readPart) {
        try {
            if (constexpr std::size_t enough = 50;
                mistakes.size() < enough && scope_.symbols <= most::symbols) {
                readPart();
            }
        } catch (const MistakeInText& mistake) {
            mistakes.push_back(mistake);
        }
    }

    [[noreturn]] void fail(const auto& keyOrValue, const std::string& cause) const {
        throw text_.mistakeAt(keyOrValue.source(), cause);
    }

    /// All names come first, so that a mistake in one entry does not make others wrong.
    void read() {
        if (const auto world = root_.find("world"); world != root_.end()) {
            fail(world->first, "this is a whole scenario, and not only its model; open it as a file");
        }
        for (const Entry& entry : inTheirOrder(root_)) {
            noting([&] { requireKnown(*entry.key, {"parameters", "terms", "fields"}); });
        }
        const std::vector<Entry> parameters = declared("parameters", most::parameters, model.parameters);
        const std::vector<Entry> terms = declared("terms", most::terms, model.terms);
        const std::vector<Entry> fields = declared("fields", most::fields, model.fields);
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            noting([&] { readParameter(parameters[index], model.parameters[index]); });
        }
        scope_.usableFields = fields.size();
        for (const Entry& term : terms) {
            noting([&] { model.terms[scope_.usableTerms].formula = formulaIn(*term.value); });
            ++scope_.usableTerms;
        }
        for (std::size_t index = 0; index < fields.size(); ++index) {
            noting([&] { readField(fields[index], index); });
        }
        if (fields.empty() && mistakes.empty()) {
            throw MistakeInText(
                1, 1, 1,
                "a model needs a field: a line such as [fields.u], with rate = \"laplace(u)\" below it");
        }
    }

    void requireKnown(const toml::key& key, const std::vector<std::string>& known) const {
        if (std::ranges::count(known, key.str()) == 0) {
            fail(key, fmt::format("there is no key {} here; the nearest is \"{}\", of {}", excerpt(key.str()),
                                  nearestWord(key.str(), known), joined(known, ", ")));
        }
    }

    template <class Named>
    std::vector<Entry> declared(const std::string& tableName, std::size_t mostEntries,
                                std::vector<Named>& list) {
        const toml::node* table = root_.get(tableName);
        if (table == nullptr) {
            return {};
        }
        if (!table->is_table()) {
            fail(*table, fmt::format("{} must be a table, which begins with a line such as [{}]", tableName,
                                     tableName == "fields" ? "fields.u" : tableName));
        }
        std::vector<Entry> entries = inTheirOrder(*table->as_table());
        if (entries.size() > mostEntries) {
            fail(*entries[mostEntries].key, fmt::format("a model may have {} {}", mostEntries, tableName));
        }
        for (const Entry& entry : entries) {
            list.push_back({std::string(entry.key->str())});
            noting([&] { declare(*entry.key, tableName); });
        }
        return entries;
    }

    void declare(const toml::key& key, const std::string& tableName) {
        const std::string_view name = key.str();
        if (constexpr std::size_t longest = 64; !isName(name) || name.size() > longest) {
            fail(key, fmt::format("{} cannot be a name, which is a letter and then letters, digits and _, {} "
                                  "in all at most",
                                  excerpt(name), longest));
        }
        if (tableName == "parameters" && (name == "dt" || name == "spacing" || name == "seed")) {
            fail(key, fmt::format("{} is a setting: it belongs under [settings]", name));
        }
        const bool namesMap = name.ends_with("_map") && root_["fields"][name.substr(0, name.size() - 4)];
        if (isReservedWord(name) ||
            (tableName == "parameters" && (namesMap || std::ranges::count(takenFromParameters, name) > 0)) ||
            (tableName == "fields" && std::ranges::count(takenFromFields, name) > 0)) {
            fail(key, fmt::format("{0} has a meaning already; choose another name, such as {0}_1", name));
        }
        if (const auto [known, isNew] = tablesOfNames_.emplace(foldedName(name), tableName); !isNew) {
            fail(key, fmt::format("{} is also the name of one of the {}", name, known->second));
        }
    }

    [[nodiscard]] double numberIn(const toml::node& node) const {
        const double number =
            node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(double{NAN});
        if (!node.is_number() || !(std::abs(number) <= FLT_MAX)) {
            fail(node, node.is_string()
                           ? "this must be a number, without quotes; a formula belongs under [terms]"
                           : "this must be a number from -3.4e38 to 3.4e38");
        }
        return number;
    }

    [[nodiscard]] std::string textIn(const toml::node& node) const {
        if (!node.is_string() || holds(node.as_string()->get(), {"\0", 1})) {
            fail(node, "this must be text in quotes");
        }
        return std::string(trimmed(node.as_string()->get()));
    }

    [[nodiscard]] const toml::array& listIn(const toml::node& node, std::size_t fewest, std::size_t mostItems,
                                            std::string_view example) const {
        const toml::array* list = node.as_array();
        if (list == nullptr || list->size() < fewest || list->size() > mostItems) {
            fail(node, fmt::format("this must be a list of {}, such as {}",
                                   fewest == mostItems ? std::to_string(fewest)
                                                       : fmt::format("{} to {}", fewest, mostItems),
                                   example));
        }
        return *list;
    }

    [[nodiscard]] ValueRange rangeIn(const toml::node& node) const {
        const toml::array& ends = listIn(node, 2, 2, "[0, 1]");
        const ValueRange range{numberIn(ends[0]), numberIn(ends[1])};
        if (range.low >= range.high) {
            fail(node, "a range must go from a number to a greater one");
        }
        return range;
    }

    [[nodiscard]] Rgb colourIn(const toml::node& node) const {
        const std::string text = textIn(node);
        if (text.size() != 7 || !text.starts_with('#') ||
            !holdsOnly(lowerCase(text).substr(1), "0123456789abcdef")) {
            fail(node, "a colour must be # and six hexadecimal digits, as in \"#2e8b57\"");
        }
        return Rgb::fromHex(static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16)));
    }

    Formula formulaIn(const toml::node& node) {
        if (node.is_number()) {
            return {.number = numberIn(node)};
        }
        if (!node.is_string()) {
            fail(node, "this must be a formula in quotes, or a number");
        }
        try {
            return readFormula(node.as_string()->get(), scope_);
        } catch (const FormulaError& error) {
            throw text_.mistakeIn(*node.as_string(), error);
        }
    }

    void readParameter(const Entry& entry, Parameter& parameter) const {
        const toml::table* table = entry.value->as_table();
        if (table == nullptr) {
            parameter.value = numberIn(*entry.value);
            return;
        }
        for (const auto& [key, value] : *table) {
            requireKnown(key, {"value", "range", "unit", "help"});
            if (key == "range") {
                parameter.range = rangeIn(value);
            } else if (key == "value") {
                parameter.value = numberIn(value);
            } else {
                (key == "unit" ? parameter.unit : parameter.help) = textIn(value);
            }
        }
        if (!table->contains("value")) {
            fail(*entry.key, fmt::format("{0} needs a value, as in {0} = {{ value = 1, range = [0, 2] }}",
                                         parameter.name));
        }
        if (const auto range = parameter.range;
            range && (parameter.value < range->low || parameter.value > range->high)) {
            fail(*table->get("value"),
                 fmt::format("the value lies outside its range, from {} to {}", range->low, range->high));
        }
    }

    void readField(const Entry& entry, std::size_t index) {
        ModelField& field = model.fields[index];
        const toml::table* table = entry.value->as_table();
        if (table == nullptr) {
            fail(*entry.key,
                 fmt::format("a field is a table: a line [fields.{}], with its start and rate below",
                             field.name));
        }
        for (const Entry& each : inTheirOrder(*table)) {
            scope_.usableFields = *each.key == "start" ? index : model.fields.size();
            noting([&] { readKeyOfField(*each.key, *each.value, field); });
        }
        if (!field.names.empty() && field.change == ModelField::Change::Rate) {
            fail(*table->get("names"),
                 "a field with names holds whole numbers, so it needs next in place of rate");
        }
        if (!field.names.empty() && !field.colours.empty() && field.colours.size() != field.names.size()) {
            fail(*table->get(table->contains("colours") ? "colours" : "colors"),
                 fmt::format("there must be a colour for each of the {} names", field.names.size()));
        }
    }

    void readKeyOfField(const toml::key& key, const toml::node& value, ModelField& field) {
        if (key == "map") {
            fail(key, fmt::format("a model names no files; a map is the setting {}", mapSettingOf(field)));
        } else if (key == "start") {
            field.start = formulaIn(value);
        } else if (key == "rate" || key == "next") {
            using enum ModelField::Change;
            if (std::exchange(field.change, key == "rate" ? Rate : Next) != None) {
                fail(key, "a field has either a rate or a next, not both");
            }
            field.formula = formulaIn(value);
        } else if (key == "edge") {
            field.edge = formulaIn(value);
            if (field.edge->fields != 0 || field.edge->isRandom || field.edge->reach > 0) {
                fail(value, "an edge's value may depend on x, y, z, t and parameters, but not on fields, "
                            "other cells or chance");
            }
        } else if (key == "range") {
            field.range = rangeIn(value);
        } else if (key == "unit" || key == "help") {
            (key == "unit" ? field.unit : field.help) = textIn(value);
        } else if (key == "names") {
            readNames(value, field);
        } else if (key == "colours" || key == "colors") {
            field.colours.clear();
            for (const toml::node& colour : listIn(value, 2, most::valueNames, R"(["#ffffff", "#2e8b57"])")) {
                field.colours.push_back(colourIn(colour));
            }
        } else {
            requireKnown(key, {"start", "rate", "next", "edge", "range", "unit", "help", "names", "colours"});
        }
    }

    void readNames(const toml::node& list, ModelField& field) const {
        std::set<std::string> known;
        for (const toml::node& name : listIn(list, 2, most::valueNames, R"(["dead", "alive"])")) {
            field.names.push_back(textIn(name));
            if (field.names.back().empty() || !known.insert(field.names.back()).second) {
                fail(name, "each value needs a name of its own");
            }
        }
    }

    ModelText text_;
    toml::table root_;
    Scope scope_{model};
    std::map<std::string, std::string, std::less<>> tablesOfNames_;
};

} // namespace

Model readModel(std::string_view text) {
    ModelReader reader(text);
    if (!reader.mistakes.empty()) {
        throw MistakeInText(reader.mistakes.front());
    }
    return std::move(reader.model);
}

std::vector<MistakeInText> mistakesIn(std::string_view text) {
    return ModelReader(text).mistakes;
}

} // namespace cellarium::equations
