#include "base/settings.hpp"

#include "base/assert.hpp"
#include "base/folded_name.hpp"
#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <fmt/format.h>

namespace cellarium {
namespace {

std::optional<SettingValue> parseColour(std::string_view text) {
    const auto parts = split(text, ',');
    if (parts.size() != 3) {
        return std::nullopt;
    }
    std::uint32_t hex = 0;
    for (const auto part : parts) {
        const auto channel = parseWhole(part);
        if (!channel || *channel < 0 || *channel > 255) {
            return std::nullopt;
        }
        hex = hex << 8 | static_cast<std::uint32_t>(*channel);
    }
    return Rgb::fromHex(hex);
}

template <class Number>
std::optional<SettingValue> withinRange(const SettingSpec& spec, std::optional<Number> number) {
    if (number && static_cast<double>(*number) >= spec.minimum &&
        static_cast<double>(*number) <= spec.maximum) {
        return *number;
    }
    return std::nullopt;
}

std::optional<SettingValue> parseByType(const SettingSpec& spec, std::string_view text) {
    switch (spec.type) {
    case SettingType::Whole:
        return withinRange(spec, parseWholeOrCount(text));
    case SettingType::Real:
        return withinRange(spec, parseReal(text));
    case SettingType::Choice: {
        const auto choice = std::ranges::find(spec.choices, lowerCase(trimmed(text)), &Choice::name);
        return choice == spec.choices.end() ? std::nullopt : std::optional<SettingValue>(choice->name);
    }
    case SettingType::Colour:
        return parseColour(text);
    case SettingType::Table:
        return spec.normalise(text);
    case SettingType::Text:
    case SettingType::File:
    case SettingType::Folder:
        break;
    }
    try {
        return spec.normalise != nullptr ? spec.normalise(text) : std::string(text);
    } catch (const SettingError&) {
        throw;
    } catch (const Error& error) {
        throw SettingError(error.what());
    }
}

bool isPreset(const SettingSpec& spec) {
    return spec.implied != nullptr ||
           std::ranges::any_of(spec.choices, [](const Choice& choice) { return !choice.implies.empty(); });
}

} // namespace

bool Condition::holdsIn(const Settings& settings) const {
    if (setting.empty()) {
        return true;
    }
    // A setting that itself has no effect counts as its default.
    const SettingSpec& spec = settings.spec(setting);
    return spec.needs.holdsIn(settings) ? holdsFor(settings.text(setting))
                                        : holdsFor(toText(spec.defaultValue));
}

bool Condition::holdsFor(std::string_view value) const {
    return choices.empty() ? !value.empty() : std::ranges::count(choices, value) != 0;
}

std::string Condition::toString() const {
    return choices.empty() ? fmt::format("a {} file", setting)
                           : fmt::format("{} = {}", setting, choices.front());
}

void Condition::require(const Settings& settings, std::string_view what) const {
    if (!holdsIn(settings)) {
        throw SettingError(fmt::format("{} needs {}", what, toString()));
    }
}

SettingValue SettingSpec::parse(std::string_view text) const {
    if (auto value = parseByType(*this, text)) {
        return *value;
    }
    throw SettingError(fmt::format("{} must be {}, not {}", name, allowed(), excerpt(text)));
}

Assignments SettingSpec::impliedBy(std::string_view text) const {
    if (implied != nullptr) {
        return implied(text);
    }
    const auto choice = std::ranges::find(choices, lowerCase(trimmed(text)), &Choice::name);
    return choice == choices.end() ? Assignments() : choice->implies;
}

std::string SettingSpec::allowed() const {
    switch (type) {
    case SettingType::Whole:
        return fmt::format("a whole number from {} to {}", grouped(static_cast<std::int64_t>(minimum)),
                           grouped(static_cast<std::int64_t>(maximum)));
    case SettingType::Real:
        return fmt::format("a number from {} to {}", minimum, maximum);
    case SettingType::Choice: {
        std::string list = choices.front().name;
        for (std::size_t i = 1; i < choices.size(); ++i) {
            list += (i + 1 < choices.size() ? ", " : " or ") + choices[i].name;
        }
        return list;
    }
    case SettingType::Colour:
        return "R,G,B, each from 0 to 255";
    case SettingType::File:
        return "a file name";
    case SettingType::Folder:
        return "a folder's name";
    case SettingType::Table:
        return "a table, or the name of its file";
    case SettingType::Text:
        break;
    }
    return "text";
}

const RetiredSetting* SettingsTable::findRetired(std::string_view name, std::string_view text) const {
    const auto found = std::ranges::find_if(retired, [&](const RetiredSetting& old) {
        return old.name == name && (old.choice.empty() || old.choice == lowerCase(trimmed(text)));
    });
    return found == retired.end() ? nullptr : &*found;
}

void SettingsTable::refuseRetired(std::string_view name, std::string_view text) const {
    if (const RetiredSetting* old = findRetired(name, text)) {
        throw SettingError(old->choice.empty()
                               ? fmt::format("the setting {} has been removed: {}", name, old->advice)
                               : fmt::format("{} = {} has been removed: {}", name, old->choice, old->advice));
    }
}

std::string toText(const SettingValue& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (std::is_same_v<T, Rgb>) {
                return fmt::format("{},{},{}", held.red, held.green, held.blue);
            } else if constexpr (std::is_same_v<T, std::string>) {
                return held;
            } else {
                return fmt::format("{}", held);
            }
        },
        value);
}

Settings::Settings(const SettingsTable& table) : table_(&table), owner_(table.owner.lock()) {
    for (const SettingSpec& row : table) {
        values_.emplace_back(std::shared_ptr<void>(), &row.defaultValue); // The table owns it.
    }
}

void Settings::set(std::string_view name, std::string_view text) {
    table_->refuseRetired(name, text);
    const std::size_t index = indexOf(name);
    const SettingSpec& row = (*table_)[index];
    if (row.type == SettingType::Table && std::get<std::string>(*values_[index]) == text) {
        return; // Reading it again would take long, and make a second copy.
    }
    if (row.shapesTable) {
        return reshape({{row.name, std::string(text)}});
    }
    values_[index] = std::make_shared<const SettingValue>(row.parse(text));
    for (const auto& [impliedName, impliedText] : row.impliedBy(text)) {
        set(impliedName, impliedText);
    }
}

void Settings::reshape(const Assignments& assignments) {
    if (!table_->defaultsFor) {
        return;
    }
    Settings changed = *this;
    for (const auto& [name, text] : assignments) {
        const auto row = std::ranges::find(*table_, name, &SettingSpec::name);
        if (row != table_->end() && row->shapesTable && text != changed.text(name)) {
            changed.values_[row - table_->begin()] = std::make_shared<const SettingValue>(row->parse(text));
        }
    }
    if (changed != *this) {
        *this = changed.inFittingTable(assignments);
    }
}

Settings Settings::inFittingTable(const Assignments& replacements) const {
    Settings moved = table_->defaultsFor(*this);
    if (moved.table_ == table_) {
        return *this;
    }
    for (std::size_t index = 0; index < moved.values_.size(); ++index) {
        const SettingSpec& row = (*moved.table_)[index];
        const auto old = std::ranges::find(*table_, row.name, &SettingSpec::name);
        if (old == table_->end() || old->type != row.type) {
            continue;
        }
        const SettingValue& held = value(row.name);
        if (row.shapesTable) {
            moved.values_[index] = std::make_shared<const SettingValue>(held);
        } else if (held != old->defaultValue && row.defaultValue == old->defaultValue &&
                   std::ranges::count(replacements, row.name, &Assignments::value_type::first) == 0 &&
                   parseByType(row, toText(held))) {
            // A model that gives a parameter a new value, or a range without the old one, has the last word.
            moved.set(row.name, toText(held));
        }
    }
    return moved;
}

void Settings::assign(const Assignments& assignments) {
    Settings shaped = *this;
    shaped.reshape(assignments);
    Settings changed = shaped;
    for (const bool presets : {true, false}) {
        for (const auto& [name, text] : assignments) {
            if (const SettingSpec& row = shaped.spec(name); !row.shapesTable && isPreset(row) == presets) {
                changed.set(name, text);
            }
        }
    }
    for (std::size_t index = 0; index < shaped.values_.size(); ++index) {
        const SettingSpec& row = shaped.table()[index];
        if (changed.values_[index] != shaped.values_[index] && !row.needs.holdsIn(changed) &&
            std::ranges::count(assignments, row.name, &Assignments::value_type::first) == 0) {
            changed.values_[index] =
                shaped.values_[index]; // It was only implied, and would act by surprise later.
        }
    }
    *this = std::move(changed);
}

bool Settings::operator==(const Settings& other) const {
    return table_ == other.table_ &&
           std::ranges::equal(values_, other.values_, [](const auto& own, const auto& theirs) {
               return own == theirs || *own == *theirs;
           });
}

std::size_t Settings::indexOf(std::string_view name) const {
    auto row = std::ranges::find(*table_, name, &SettingSpec::name);
    if (row == table_->end()) {
        row = std::ranges::find(*table_, foldedName(name),
                                [](const SettingSpec& each) { return foldedName(each.name); });
    }
    if (row == table_->end()) {
        table_->refuseRetired(name);
        std::vector<std::string> names(table_->size());
        std::ranges::transform(*table_, names.begin(), &SettingSpec::name);
        throw SettingError(fmt::format("there is no setting {}; the nearest is \"{}\"", excerpt(name),
                                       nearestWord(name, names)));
    }
    return static_cast<std::size_t>(row - table_->begin());
}

const Choice& Settings::chosen(std::string_view name) const {
    const auto& choices = spec(name).choices;
    const auto choice = std::ranges::find(choices, text(name), &Choice::name);
    CELLARIUM_ASSERT(choice != choices.end());
    return *choice;
}

const Choice& Settings::choiceWithValue(std::string_view name, int value) const {
    const auto& choices = spec(name).choices;
    const auto choice = std::ranges::find(choices, value, &Choice::value);
    CELLARIUM_ASSERT(choice != choices.end());
    return *choice;
}

} // namespace cellarium
