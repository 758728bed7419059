#pragma once

#include "base/rgb.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cellarium {

/// Settings by name, as text: what flags and scenario files hold.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// Whole holds an int64, Real a double, Colour an Rgb, and the others a string.
enum class SettingType { Whole, Real, Choice, Colour, Text, File };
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
    Assignments implies; ///< For presets: the other settings that choosing this one sets.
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
    /// Text only: gives the standard spelling, or throws an Error that says what is wrong.
    std::string (*normalise)(std::string_view) = nullptr;

    /// Throws a SettingError that names the setting and what it allows.
    [[nodiscard]] SettingValue parse(std::string_view text) const;
    /// Such as "a whole number from 1 to 1,000,000".
    [[nodiscard]] std::string allowed() const;
};

using SettingsTable = std::vector<SettingSpec>;

/// The text that parses back to the same value.
std::string toText(const SettingValue& value);

/// A valid value for every row of a table. A failed change throws a SettingError and changes nothing.
class Settings {
public:
    /// The defaults. The table must outlive this and its copies.
    explicit Settings(const SettingsTable& table);

    [[nodiscard]] const SettingsTable& table() const { return *table_; }
    /// For an unknown name, the SettingError suggests the nearest one.
    [[nodiscard]] const SettingSpec& spec(std::string_view name) const { return (*table_)[indexOf(name)]; }

    [[nodiscard]] const SettingValue& value(std::string_view name) const { return values_[indexOf(name)]; }
    [[nodiscard]] std::int64_t whole(std::string_view name) const {
        return std::get<std::int64_t>(value(name));
    }
    [[nodiscard]] double real(std::string_view name) const { return std::get<double>(value(name)); }
    [[nodiscard]] Rgb colour(std::string_view name) const { return std::get<Rgb>(value(name)); }
    /// A setting of any type, as text.
    [[nodiscard]] std::string text(std::string_view name) const { return toText(value(name)); }
    /// A Choice, as the enumeration whose values are in the order of its choices.
    template <class Enum>
    [[nodiscard]] Enum choice(std::string_view name) const {
        return static_cast<Enum>(choiceIndex(name));
    }

    /// Parses and sets a value, and whatever it implies.
    void set(std::string_view name, std::string_view text);
    /// Sets presets first, so that the other assignments override them whatever their order.
    void assign(const Assignments& assignments);

    bool operator==(const Settings&) const = default;

private:
    [[nodiscard]] std::size_t indexOf(std::string_view name) const;
    [[nodiscard]] std::size_t choiceIndex(std::string_view name) const;

    const SettingsTable* table_;
    std::vector<SettingValue> values_;
};

} // namespace cellarium
