#pragma once

#include "base/settings.hpp"

#include <cellarium/error.hpp>

namespace cellarium {

/// What a setting that was stored, perhaps by an earlier release, is in this one: a retired choice becomes
/// its successor, and a retired setting nothing. The same happens to the columns of a schedule. Saved worlds,
/// scenarios and the window's preferences read each of their settings through this.
///
/// Any other text is returned unchecked, but for a schedule, which may throw as Schedule::standardText does.
std::optional<std::string> migratedSetting(const SettingsTable& table, std::string_view name,
                                           std::string_view text);

/// A value within its setting's range that does not fit the others, such as more fins than the width holds. A
/// stored scenario must still open, so there it gives way to the nearest value that fits.
class UnfitSetting : public SettingError {
public:
    UnfitSetting(const std::string& message, const char* settingName, double nearestValue)
        : SettingError(message), name(settingName), nearest(nearestValue) {}

    const char* name;
    double nearest;
};

/// What is wrong at one place in a setting of several lines, such as a model.
class MistakeInText : public SettingError {
public:
    MistakeInText(int atLine, int atColumn, int letters, const std::string& why)
        : SettingError("line " + std::to_string(atLine) + ", column " + std::to_string(atColumn) + ": " +
                       why),
          line(atLine),
          column(atColumn),
          length(letters) {}

    /// The message without the line: "column 17: …".
    [[nodiscard]] std::string_view withinLine() const {
        const std::string_view all = what();
        return all.substr(all.find("column"));
    }

    int line;   ///< From 1,
    int column; ///< and so is this. It counts characters, not bytes,
    int length; ///< as does this, which is 1 or more.
};

} // namespace cellarium
