#pragma once

#include "equations/language/tokens.hpp"
#include "world/stored_settings.hpp"

#include <toml++/toml.h>

namespace cellarium::equations {

/// Finds places in the text of a model, for its mistakes.
class ModelText {
public:
    /// The text must outlive it.
    explicit ModelText(std::string_view text);

    /// Marks the first line of a key or a value.
    [[nodiscard]] MistakeInText mistakeAt(const toml::source_region& region, const std::string& cause) const;
    /// Marks a part of a string's value, which quotes, escapes and line breaks have moved in the text.
    [[nodiscard]] MistakeInText mistakeIn(const toml::value<std::string>& string,
                                          const FormulaError& error) const;

private:
    [[nodiscard]] std::size_t byteAt(toml::source_position position) const;
    [[nodiscard]] MistakeInText mistakeBetween(std::size_t first, std::size_t end,
                                               const std::string& cause) const;

    std::string_view text_;
    std::vector<std::size_t> lineStarts_{0};
};

} // namespace cellarium::equations
