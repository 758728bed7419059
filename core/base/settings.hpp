#pragma once

#include "base/rgb.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cellarium {

/// Settings by name, as text: what flags and scenario files hold.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// Whole holds an int64, Real a double, Colour an Rgb, and the others a string. A Table is text of several
/// lines. It may be given as the name of a file, and then takes the file's text.
enum class SettingType { Whole, Real, Choice, Colour, Text, File, Folder, Table };
using SettingValue = std::variant<std::int64_t, double, std::string, Rgb>;

/// What changing a setting does to a world that exists.
enum class SettingEffect {
    Live,      ///< Acts at once and is cheap: fit for a slider.
    Rebuilds,  ///< Remakes part of the world; World::review says what.
    NextWorld, ///< Matters only when a world is made.
};

struct Choice {
    std::string name; ///< As typed in flags and files.
    std::string label;
    std::string help;
    Assignments implies;      ///< For presets: the other settings that choosing this one sets.
    std::optional<int> value; ///< What a SettingKey reads it as. See choiceFor().
};

/// A Choice that stands for a value of an enumeration.
template <class Enum>
Choice choiceFor(Enum value, std::string name, std::string label, std::string help = {}) {
    return {std::move(name), std::move(label), std::move(help), {}, static_cast<int>(value)};
}

/// A setting's name, with the type that it is read as: one of SettingValue's, or the enumeration of its
/// choices.
///
///     constexpr SettingKey<Topology> topologyKey{"topology"};
///     const Topology topology = settings[topologyKey];
template <class T>
struct SettingKey {
    const char* name;
};

class Settings;

/// Says that a setting, view, brush or field exists only while a Choice has one of some values.
struct Condition {
    std::string setting;              ///< Empty where it always holds.
    std::vector<std::string> choices; ///< With none, it holds while a File is not empty.

    [[nodiscard]] bool holdsIn(const Settings& settings) const;
    /// The same, by the value of its setting.
    [[nodiscard]] bool holdsFor(std::string_view value) const;
    /// "preset = evolving"
    [[nodiscard]] std::string toString() const;
    /// Throws a SettingError unless it holds: "the view roots needs preset = evolving".
    void require(const Settings& settings, std::string_view what) const;
};

/// One row of a world's settings table. The dialog, the flags and the scenario keys all come from it.
struct SettingSpec {
    std::string name; ///< Kebab case.
    std::string label;
    std::string group;
    std::string help;
    SettingType type = SettingType::Real;
    SettingValue defaultValue;
    double minimum = 0; ///< Whole and Real; inclusive.
    double maximum = 0;
    std::vector<Choice> choices; ///< All the values of a Choice, or suggestions for a Text.
    SettingEffect effect = SettingEffect::Live;
    bool isSize = false;    ///< Width, height or depth: in a dialog, a bad value becomes the default.
    bool onToolbar = false; ///< A Choice that is changed often.
    bool startsRun = false; ///< It replaces every cell, so the window makes a new world when it changes.
    /// Text and Table only: gives the standard spelling, or throws an Error that says what is wrong.
    std::function<std::string(std::string_view)> normalise;
    /// Text only: the other settings that a valid text sets, as a Choice does.
    Assignments (*implied)(std::string_view) = nullptr;
    /// Whether a world that takes this text reads a file.
    bool (*namesFile)(std::string_view) = nullptr;
    bool hidden =
        false;       ///< The world keeps it, and nobody types it: it has no flag and no place in a dialog.
    Condition needs; ///< Otherwise it has no effect.

    /// Its value decides which rows the table has: see SettingsTable::defaultsFor. No schedule can set it.
    bool shapesTable = false;
    /// Such a value brings this row. So it has no flag of its own, and a scenario has it only if it is
    /// changed.
    bool ofModel = false;
    /// Text only: it is TOML with these tables, and a scenario holds it as it is, beside [settings].
    std::vector<std::string> scenarioTables;
    /// Real only: the ends of a slider, where the minimum and the maximum are too far apart for one.
    std::optional<std::pair<double, double>> usualSpan;

    /// Throws a SettingError that names the setting and what it allows, or an Error for a Table's file.
    [[nodiscard]] SettingValue parse(std::string_view text) const;
    /// The other settings that a valid text sets.
    [[nodiscard]] Assignments impliedBy(std::string_view text) const;
    /// Such as "a whole number from 1 to 1,000,000".
    [[nodiscard]] std::string allowed() const;
};

/// A setting, or one choice of a setting, that an earlier release had. Stored settings that have it are
/// migrated (see world/stored_settings.hpp), and whoever types it is told what to do instead.
struct RetiredSetting {
    std::string name;
    std::string choice;    ///< Empty where the whole setting has gone.
    std::string successor; ///< The choice that a stored `choice` becomes.
    std::string advice;    ///< The upgrade step, as the end of a sentence.
    Assignments implied{}; ///< What `choice` set otherwise than its successor does.
};

/// The rows of a kind of world, and what it no longer has.
struct SettingsTable : std::vector<SettingSpec> {
    using vector::vector;

    /// The entry for this setting, or for this value of it. Null if there is none.
    [[nodiscard]] const RetiredSetting* findRetired(std::string_view name, std::string_view text = {}) const;
    /// Throws a SettingError with that entry's advice.
    void refuseRetired(std::string_view name, std::string_view text = {}) const;

    std::vector<RetiredSetting> retired;
    /// What the table is a part of: a kind of world. Settings of the table keep that alive.
    std::weak_ptr<const void> owner;
    /// For a table with rows that shape it: the defaults of the table that these values of them call for.
    std::function<Settings(const Settings&)> defaultsFor;
};

/// The text that parses back to the same value.
std::string toText(const SettingValue& value);

/// A valid value for every row of a table. A failed change throws a SettingError and changes nothing.
///
/// Changing a row that shapes the table, such as a model, moves the settings to another table, and so to
/// another kind of world of the same name. The values that had been changed come along.
class Settings {
public:
    /// The defaults. A table without an owner must outlive this and its copies.
    explicit Settings(const SettingsTable& table);

    [[nodiscard]] const SettingsTable& table() const { return *table_; }
    /// That of the table, or null.
    [[nodiscard]] const void* owner() const { return owner_.get(); }
    /// A hyphen may stand for an underscore. For an unknown name, the SettingError suggests the nearest one.
    [[nodiscard]] const SettingSpec& spec(std::string_view name) const { return (*table_)[indexOf(name)]; }

    [[nodiscard]] const SettingValue& value(std::string_view name) const { return *values_[indexOf(name)]; }
    template <class T>
    [[nodiscard]] T operator[](SettingKey<T> key) const {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(chosen(key.name).value.value());
        } else {
            return std::get<T>(value(key.name));
        }
    }
    /// A setting of any type, as text.
    [[nodiscard]] std::string text(std::string_view name) const { return toText(value(name)); }
    /// Of a Choice.
    [[nodiscard]] const Choice& chosen(std::string_view name) const;

    /// Parses and sets a value, and whatever it implies.
    void set(std::string_view name, std::string_view text);
    template <class Enum>
        requires std::is_enum_v<Enum>
    void set(SettingKey<Enum> key, Enum value) {
        set(key.name, choiceWithValue(key.name, static_cast<int>(value)).name);
    }
    /// Sets presets first, so that the other assignments override them whatever their order.
    void assign(const Assignments& assignments);
    /// Makes only those that shape the table, which then has the rows that the others may name.
    void reshape(const Assignments& assignments);

    bool operator==(const Settings& other) const;

private:
    [[nodiscard]] std::size_t indexOf(std::string_view name) const;
    /// Of the table that these values call for, but for those that are about to be replaced.
    [[nodiscard]] Settings inFittingTable(const Assignments& replacements) const;
    [[nodiscard]] const Choice& choiceWithValue(std::string_view name, int value) const;

    const SettingsTable* table_;
    std::shared_ptr<const void> owner_;
    /// Copies share the values, since a schedule or a rule's file may be megabytes long.
    std::vector<std::shared_ptr<const SettingValue>> values_;
};

} // namespace cellarium
