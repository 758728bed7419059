#pragma once

#include "base/text.hpp"

#include <array>

namespace cellarium {

/// Names are the same if this is. Python writes _ for a hyphen, and turns a letter's second forms into its
/// first, which look alike and are typed by chance.
inline std::string foldedName(std::string_view name) {
    constexpr auto forms = std::to_array<std::array<std::string_view, 2>>({{"-", "_"},
                                                                           {"\u00b5", "μ"},
                                                                           {"ϵ", "ε"},
                                                                           {"ϕ", "φ"},
                                                                           {"ϑ", "θ"},
                                                                           {"ϰ", "κ"},
                                                                           {"ϱ", "ρ"},
                                                                           {"₀", "0"},
                                                                           {"₁", "1"},
                                                                           {"₂", "2"},
                                                                           {"₃", "3"},
                                                                           {"₄", "4"},
                                                                           {"₅", "5"},
                                                                           {"₆", "6"},
                                                                           {"₇", "7"},
                                                                           {"₈", "8"},
                                                                           {"₉", "9"}});
    std::string folded(name);
    for (const auto& [second, first] : forms) {
        if (holds(folded, second)) {
            folded = replaced(folded, second, first);
        }
    }
    return folded;
}

} // namespace cellarium
