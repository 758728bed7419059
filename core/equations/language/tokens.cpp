#include "equations/language/tokens.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace cellarium::equations {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view plain;
};

/// Longer ones come first. Those beyond ASCII arrive when a formula is pasted from a paper.
constexpr auto signSpellings = std::to_array<Spelling>(
    {{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"−", "-"},  {"–", "-"},
     {"×", "*"},  {"·", "*"},   {"⋅", "*"},   {"÷", "/"},   {"≤", "<="},  {"≥", ">="}, {"≠", "!="},
     {"²", "²"},  {"³", "³"},   {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},  {"^", "^"},
     {"<", "<"},  {">", ">"},   {"(", "("},   {")", ")"},   {",", ","}});

/// What other languages write, and what this one has instead.
constexpr auto foreignSigns = std::to_array<Spelling>({{"=", "== to compare"},
                                                       {".", "a function by its bare name, as in sin(e)"},
                                                       {"&", "and"},
                                                       {"|", "or, or abs(e)"},
                                                       {"!", "not"},
                                                       {"%", "mod(a, b)"},
                                                       {"?", "if(c, a, b)"},
                                                       {"[", "( ), or at(e, i, j) for another cell"},
                                                       {"{", "( )"},
                                                       {"∇", "laplace(e), ddx(e) or diffuse(D, e)"},
                                                       {"√", "sqrt(e)"}});

constexpr auto blanks =
    std::to_array<std::string_view>({" ", "\t", "\n", "\r", "\u00a0", "\u2009", "\u202f"});

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The bytes of the first character, in UTF-8.
std::string_view firstCharacter(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80) {
        ++length;
    }
    return text.substr(0, length);
}

/// UTF-8 sorts as its characters' numbers do.
bool isLetter(std::string_view character) {
    const auto within = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    return within("a", "z") || within("A", "Z") || character == "_" || character == "µ" || within("Α", "ϵ") ||
           (within("À", "ɏ") && character != "×" && character != "÷");
}

std::size_t lengthOfName(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const std::string_view character = firstCharacter(text.substr(length));
        const bool isFigure = isDigit(character.front()) || (character >= "₀" && character <= "₉");
        if (!isLetter(character) && (!isFigure || length == 0)) {
            break;
        }
        length += character.size();
    }
    return length;
}

std::size_t lengthOfNumber(std::string_view text) {
    const auto endOfDigits = [&](std::size_t from, const char* digits) {
        return std::min(text.find_first_not_of(digits, from), text.size());
    };
    const std::size_t mantissa = endOfDigits(0, "0123456789.");
    if (mantissa == 0 || !holdsAny(text.substr(mantissa, 1), "eE")) {
        return mantissa;
    }
    const std::size_t exponent = mantissa + (holdsAny(text.substr(mantissa + 1, 1), "+-") ? 2 : 1);
    const std::size_t end = endOfDigits(exponent, "0123456789");
    return end > exponent ? end : mantissa;
}

Token tokenAt(std::string_view formula, std::size_t start) {
    const std::string_view rest = formula.substr(start);
    if (const std::size_t length = lengthOfName(rest); length > 0) {
        return {Token::Type::Name, rest.substr(0, length), {start, length}};
    }
    if (const std::size_t length = lengthOfNumber(rest); length > (rest.starts_with('.') ? 1 : 0)) {
        const std::string_view text = rest.substr(0, length);
        if (const auto number = parseReal(text)) {
            return {Token::Type::Number, text, {start, length}, *number};
        }
        throw FormulaError({start, length}, fmt::format("{} is no finite number", excerpt(text)));
    }
    const auto begins = [&](const Spelling& sign) { return rest.starts_with(sign.typed); };
    if (const auto* sign = std::ranges::find_if(signSpellings, begins); sign != signSpellings.end()) {
        return {Token::Type::Sign, sign->plain, {start, sign->typed.size()}};
    }
    const std::string_view character = firstCharacter(rest);
    const auto* foreign = std::ranges::find_if(foreignSigns, begins);
    throw FormulaError(
        {start, character.size()},
        fmt::format("a formula cannot have {}{}", excerpt(character),
                    foreign == foreignSigns.end() ? "" : "; write " + std::string(foreign->plain)));
}

} // namespace

std::vector<Token> tokensOf(std::string_view formula) {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < formula.size();) {
        if (const std::string_view character = firstCharacter(formula.substr(at));
            std::ranges::count(blanks, character) > 0) {
            at += character.size();
        } else if (character == "#") {
            at = std::min(formula.find('\n', at), formula.size());
        } else {
            tokens.push_back(tokenAt(formula, at));
            at += tokens.back().where.length;
        }
    }
    tokens.push_back(
        {.where = {tokens.empty() ? 0 : tokens.back().where.start + tokens.back().where.length, 0}});
    return tokens;
}

bool isName(std::string_view text) {
    return !text.empty() && lengthOfName(text) == text.size();
}

} // namespace cellarium::equations
