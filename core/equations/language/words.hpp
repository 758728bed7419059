#pragma once

#include "equations/language/model.hpp"

#include <array>
#include <span>

/// The words that formulas have before a model adds its own.
namespace cellarium::equations {

struct Function {
    std::string_view name;
    Operation operation;
    std::size_t fewest; ///< Of its arguments.
    std::size_t most;
    std::string_view usage; ///< What stands between its brackets.
    int index = 0;
};

const std::vector<Function>& functions();

struct BuiltInValue {
    std::string_view name;
    Operation operation;
    int index = 0;
};

inline constexpr auto builtInValues = std::to_array<BuiltInValue>({{"x", Operation::Coordinate, 0},
                                                                   {"y", Operation::Coordinate, 1},
                                                                   {"z", Operation::Coordinate, 2},
                                                                   {"Lx", Operation::Side, 0},
                                                                   {"Ly", Operation::Side, 1},
                                                                   {"Lz", Operation::Side, 2},
                                                                   {"t", Operation::Time},
                                                                   {"dt", Operation::Dt},
                                                                   {"spacing", Operation::Spacing},
                                                                   {"pi", Operation::Number},
                                                                   {"π", Operation::Number}});

bool isKeyword(std::string_view name);
/// Whether the language has this word, so that a model cannot give it another meaning.
bool isReservedWord(std::string_view name);

/// What to write for an unknown name: the nearest of `known`, or our way to say a word of another language,
/// whose nearest name would give a wrong model that runs.
std::string insteadOf(std::string_view name, std::span<const std::string> known);

} // namespace cellarium::equations
