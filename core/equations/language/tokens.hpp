#pragma once

#include <cellarium/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace cellarium::equations {

/// A run of bytes in the text of one formula.
struct Stretch {
    std::size_t start = 0;
    std::size_t length = 0;
};

class FormulaError : public Error {
public:
    FormulaError(Stretch at, const std::string& cause) : Error(cause), where(at) {}

    Stretch where;
};

struct Token {
    enum class Type { Number, Name, Sign, End };

    Type type = Type::End;
    std::string_view text; ///< A sign has its plain spelling here: "*" for "×".
    Stretch where;
    double number = 0;
};

/// The last is an End. They refer to the text. Throws a FormulaError.
std::vector<Token> tokensOf(std::string_view formula);

/// Whether it is one token of the type Name. Letters are Latin or Greek.
bool isName(std::string_view text);

} // namespace cellarium::equations
