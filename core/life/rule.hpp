#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cellarium::life {

/// A birth/survival rule on the eight neighbours, without B0. The default is Conway's B3/S23.
struct Rule {
    std::uint16_t birth = 1 << 3;             ///< Bit n: a dead cell with n live neighbours is born.
    std::uint16_t survival = 1 << 2 | 1 << 3; ///< Bit n: a live cell with n live neighbours stays.

    bool operator==(const Rule&) const = default;

    [[nodiscard]] constexpr bool next(bool alive, int neighbours) const {
        return ((alive ? survival : birth) >> neighbours & 1) != 0;
    }

    /// "B3/S23"
    [[nodiscard]] std::string toString() const;

    /// Reads B3/S23, b3s23, S23/B3, 23/3 and well-known names, without a bounds suffix.
    /// Throws an Error that names the rule and, for one of another family, the family.
    static Rule parse(std::string_view text);
};

struct NamedRule {
    std::string_view name;
    std::string_view rule;
};

inline constexpr NamedRule namedRules[] = {
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Life without Death", "B3/S012345678"},
    {"Maze", "B3/S12345"},
    {"Replicator", "B1357/S1357"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Diamoeba", "B35678/S5678"},
    {"Morley", "B368/S245"},
    {"Anneal", "B4678/S35678"},
    {"Coral", "B3/S45678"},
};

} // namespace cellarium::life
