#pragma once

#include "equations/language/model.hpp"
#include "equations/language/tokens.hpp"

namespace cellarium::equations {

/// What a formula may name, and what the formulas before it have used up.
struct Scope {
    const Model& model; ///< It has all of its names. Only the terms that may be used need their formulas.
    std::size_t usableTerms = 0;
    std::size_t usableFields = 0;
    int symbols = 0;
    int randomCalls = 0;
};

/// Throws a FormulaError.
Formula readFormula(std::string_view text, Scope& scope);

} // namespace cellarium::equations
