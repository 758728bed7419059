#include "equations/language/formula_reader.hpp"

#include "base/folded_name.hpp"
#include "base/text.hpp"
#include "equations/language/words.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <numbers>

namespace cellarium::equations {
namespace {

/// Reads by recursive descent, with one function for each strength of binding, the weakest first.
class FormulaReader {
public:
    FormulaReader(std::string_view text, Scope& scope) : tokens_(tokensOf(text)), scope_(scope) {}

    Formula read() {
        Formula formula = disjunction();
        if (next().text == ")") {
            fail(next().where, "this bracket closes none");
        }
        if (next().type != Token::Type::End) {
            refuseNext("an operator");
        }
        return formula;
    }

private:
    using enum Operation;

    /// A formula, and where it stands.
    struct Argument {
        Formula formula;
        Stretch where;
    };

    [[noreturn]] static void fail(Stretch where, const std::string& cause) {
        throw FormulaError(where, cause);
    }

    [[nodiscard]] const Token& next() const { return tokens_[at_]; }
    /// From the start of a token to the end of the last that has been taken.
    [[nodiscard]] Stretch since(const Token& first) const {
        const Stretch last = tokens_[at_ - 1].where;
        return {first.where.start, last.start + last.length - first.where.start};
    }

    bool take(std::string_view text) {
        const bool isThere = next().text == text;
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    [[noreturn]] void refuseNext(std::string_view wanted) const {
        const Token& token = next();
        if (token.type == Token::Type::End) {
            fail(token.where,
                 at_ == 0 ? "the formula is empty" : fmt::format("the formula ends without {}", wanted));
        }
        const bool beginsValue = token.type != Token::Type::Sign || token.text == "(";
        fail(token.where,
             beginsValue && !isKeyword(token.text)
                 ? fmt::format("an operator is missing before {}; a product needs *", excerpt(token.text))
                 : fmt::format("{} must stand here, not {}", wanted, excerpt(token.text)));
    }

    /// Fills in what sums up the tree, and checks the limits.
    Formula finished(Formula formula) {
        const auto absorb = [&](const Formula& part, bool isDirect) {
            formula.varies |= part.varies;
            formula.isRandom |= part.isRandom;
            formula.fields |= part.fields;
            formula.directFields |= isDirect ? part.directFields : 0;
            formula.depth = std::max(formula.depth, part.depth + 1);
            return part.reach;
        };
        int furthest = formula.operation == Operation::Term
                           ? absorb(scope_.model.terms[formula.index].formula, true)
                           : 0;
        for (const Formula& operand : formula.operands) {
            furthest = std::max(furthest, absorb(operand, formula.operation < At));
        }
        formula.reach += furthest;

        const Stretch here = tokens_[at_ - 1].where;
        if (++scope_.symbols > most::symbols) {
            fail(here,
                 fmt::format("a model may have {} numbers, names and operators", grouped(most::symbols)));
        }
        if (formula.depth > most::depth) {
            fail(here, fmt::format(
                           "a formula and its terms may chain {} operations; put brackets around parts of a "
                           "long sum",
                           most::depth));
        }
        if (formula.reach > most::reach) {
            fail(here, fmt::format("this looks {} cells away, and a formula may look {}", formula.reach,
                                   most::reach));
        }
        return formula;
    }

    template <class... Operands>
    Formula combined(Operation operation, Operands... operands) {
        Formula formula{operation};
        (formula.operands.push_back(std::move(operands)), ...);
        return finished(std::move(formula));
    }

    /// Every cycle of the recursion passes through here.
    Formula nested(Formula (FormulaReader::*part)()) {
        if (++nesting_ > most::brackets) {
            fail(next().where, fmt::format("brackets and signs may nest {} deep", most::brackets));
        }
        Formula formula = (this->*part)();
        --nesting_;
        return formula;
    }

    Formula disjunction() {
        Formula formula = conjunction();
        while (take("or")) {
            formula = combined(Or, std::move(formula), conjunction());
        }
        return formula;
    }

    Formula conjunction() {
        Formula formula = negation();
        while (take("and")) {
            formula = combined(And, std::move(formula), negation());
        }
        return formula;
    }

    Formula negation() {
        return take("not") ? combined(Not, nested(&FormulaReader::negation)) : comparison();
    }

    [[nodiscard]] bool comparisonFollows() const {
        return next().type == Token::Type::Sign && holdsAny(next().text, "<>=");
    }

    /// As in mathematics, a < b < c means a < b and b < c.
    Formula comparison() {
        Formula left = sum();
        std::optional<Formula> chain;
        while (comparisonFollows()) {
            const std::string_view sign = tokens_[at_++].text;
            const int symbolsBefore = scope_.symbols;
            Formula right = sum();
            Formula first = std::exchange(left, comparisonFollows() ? right : Formula());
            scope_.symbols += comparisonFollows() ? scope_.symbols - symbolsBefore : 0; // For that copy.
            if (sign.starts_with('>')) {
                std::swap(first, right);
            }
            Formula link = combined(sign.size() == 1       ? Less
                                    : holdsAny(sign, "<>") ? LessOrEqual
                                                           : Equal,
                                    std::move(first), std::move(right));
            if (sign == "!=") {
                link = combined(Not, std::move(link));
            }
            chain = chain ? combined(And, std::move(*chain), std::move(link)) : std::move(link);
        }
        return chain ? std::move(*chain) : std::move(left);
    }

    Formula sum() {
        Formula formula = product();
        while (next().text == "+" || next().text == "-") {
            const Operation operation = tokens_[at_++].text == "+" ? Add : Subtract;
            formula = combined(operation, std::move(formula), product());
        }
        return formula;
    }

    Formula product() {
        Formula formula = withSign();
        while (next().text == "*" || next().text == "/") {
            const Operation operation = tokens_[at_++].text == "*" ? Multiply : Divide;
            formula = combined(operation, std::move(formula), withSign());
        }
        return formula;
    }

    Formula withSign() {
        if (take("-")) {
            return combined(Negate, nested(&FormulaReader::withSign));
        }
        return take("+") ? nested(&FormulaReader::withSign) : power();
    }

    Formula power() {
        Formula base = value();
        if (take("^")) {
            return raised(std::move(base), nested(&FormulaReader::withSign));
        }
        if (next().text == "²" || next().text == "³") {
            return raised(std::move(base), {.number = tokens_[at_++].text == "²" ? 2.0 : 3.0});
        }
        return base;
    }

    /// An exponent that is a constant becomes one Number, since some of those have a quicker way.
    Formula raised(Formula base, Formula exponent) {
        const std::optional<double> constant = constantOf(exponent);
        return combined(Power, std::move(base),
                        constant ? Formula{.number = *constant} : std::move(exponent));
    }

    Formula value() {
        const Token& token = next();
        if (token.type == Token::Type::Number) {
            ++at_;
            return finished({.number = token.number});
        }
        if (take("(")) {
            Formula inner = nested(&FormulaReader::disjunction);
            close(token);
            return inner;
        }
        if (token.type != Token::Type::Name || (isKeyword(token.text) && token.text != "if")) {
            refuseNext("a value");
        }
        ++at_;
        return finished(next().text == "(" ? call(token) : named(token));
    }

    void close(const Token& opening) {
        if (next().type == Token::Type::End) {
            fail(opening.where, "this bracket is not closed");
        }
        if (!take(")")) {
            refuseNext("an operator or )");
        }
    }

    /// Empty unless it is made of numbers, + - * / and terms that are.
    [[nodiscard]] std::optional<double> constantOf(const Formula& formula) {
        if (formula.operation == Operation::Term) { // Terms that each use the last twice would take for ever.
            const auto [known, isNew] = constantTerms_.try_emplace(formula.index);
            return isNew ? known->second = constantOf(scope_.model.terms[formula.index].formula)
                         : known->second;
        }
        std::vector<double> parts;
        for (const Formula& operand : formula.operands) {
            const std::optional<double> part = constantOf(operand);
            if (!part) {
                return std::nullopt;
            }
            parts.push_back(*part);
        }
        switch (formula.operation) {
        case Number:
            return formula.number;
        case Negate:
            return -parts[0];
        case Add:
            return parts[0] + parts[1];
        case Subtract:
            return parts[0] - parts[1];
        case Multiply:
            return parts[0] * parts[1];
        case Divide:
            return parts[0] / parts[1];
        default:
            return std::nullopt;
        }
    }

    template <class Named>
    static std::optional<int> indexIn(const std::vector<Named>& list, std::string_view name) {
        auto found = std::ranges::find(list, name, &Named::name);
        if (found == list.end() && std::ranges::any_of(name, [](unsigned char byte) { return byte > '~'; })) {
            found = std::ranges::find(list, foldedName(name),
                                      [](const Named& each) { return foldedName(each.name); });
        }
        return found == list.end() ? std::nullopt : std::optional(static_cast<int>(found - list.begin()));
    }

    [[nodiscard]] std::vector<std::string> valueNames() const {
        std::vector<std::string> names; // The model's own come first, and so win a tie.
        const auto add = [&](const auto& list) {
            for (const auto& each : list) {
                names.emplace_back(each.name);
            }
        };
        add(scope_.model.fields);
        add(scope_.model.parameters);
        add(scope_.model.terms);
        add(builtInValues);
        return names;
    }

    [[nodiscard]] Formula named(const Token& token) const {
        const Model& model = scope_.model;
        const std::string_view name = token.text;
        const auto requireUsable = [&](std::uint64_t fields) {
            if (const auto last = std::bit_width(fields); std::cmp_greater(last, scope_.usableFields)) {
                fail(token.where,
                     fmt::format("a start may read only the fields above its own, and {} is not above",
                                 model.fields[last - 1].name));
            }
        };
        if (name == "r" && inWeight_) {
            return {Distance};
        }
        if (const auto index = indexIn(model.parameters, name)) {
            return {.operation = Operation::Parameter, .index = *index};
        }
        if (const auto index = indexIn(model.fields, name)) {
            const std::uint64_t bit = std::uint64_t{1} << *index;
            requireUsable(bit);
            return {.operation = Field, .index = *index, .varies = true, .fields = bit, .directFields = bit};
        }
        if (const auto index = indexIn(model.terms, name)) {
            if (std::cmp_greater_equal(*index, scope_.usableTerms)) {
                fail(token.where,
                     fmt::format("a term may use only those above it, and {} is not above", name));
            }
            requireUsable(model.terms[*index].formula.fields);
            return {.operation = Operation::Term, .index = *index};
        }
        if (const auto* found = std::ranges::find(builtInValues, name, &BuiltInValue::name);
            found != builtInValues.end()) {
            return {.operation = found->operation,
                    .number = std::numbers::pi,
                    .index = found->index,
                    .varies = found->operation == Coordinate};
        }
        if (const auto function = indexIn(functions(), name)) {
            fail(token.where,
                 fmt::format("{0} is a function: write {0}({1})", name, functions()[*function].usage));
        }
        const std::vector<std::string> names = valueNames();
        fail(token.where, fmt::format("there is no name {}; {}", excerpt(name), insteadOf(name, names)));
    }

    Formula call(const Token& name) {
        const auto found = indexIn(functions(), name.text);
        if (!found) {
            const std::vector<std::string> names = functionNames();
            fail(name.where,
                 std::ranges::count(valueNames(), name.text) > 0
                     ? fmt::format("{0} is no function; a product needs *, as in {0} * (…)", name.text)
                     : fmt::format("there is no function {}; {}", excerpt(name.text),
                                   insteadOf(name.text, names)));
        }
        const Function& function = functions()[*found];
        std::vector<Argument> given = arguments(function);
        if (given.size() < function.fewest || given.size() > function.most) {
            fail(since(name),
                 fmt::format("{0} is written {0}({1}), but here it has {2} argument{3}", function.name,
                             function.usage, given.size(), given.size() == 1 ? "" : "s"));
        }
        Formula formula{.operation = function.operation, .index = function.index};
        switch (function.operation) {
        case Power:
            return raised(std::move(given[0].formula), std::move(given[1].formula));
        case Random:
        case Normal:
            return {.operation = function.operation,
                    .index = scope_.randomCalls++,
                    .varies = true,
                    .isRandom = true};
        case At:
            takeOffset(given, formula);
            break;
        case Convolve:
            takeRadius(given, formula);
            break;
        default:
            formula.reach = function.operation > At ? 1 : 0;
        }
        formula.varies = function.operation == Advect; // Edges stop even a flow that is the same everywhere.
        for (Argument& argument : given) {
            formula.operands.push_back(std::move(argument.formula));
        }
        return formula;
    }

    std::vector<Argument> arguments(const Function& function) {
        const Token& opening = tokens_[at_++];
        std::vector<Argument> given;
        if (take(")")) {
            return given;
        }
        const bool wasInWeight = inWeight_;
        do {
            inWeight_ = wasInWeight || (function.operation == Convolve && given.size() == 2);
            const Token& first = next();
            if (first.type == Token::Type::End) {
                break;
            }
            Formula formula = nested(&FormulaReader::disjunction);
            given.push_back({std::move(formula), since(first)});
        } while (take(","));
        inWeight_ = wasInWeight;
        close(opening);
        return given;
    }

    void takeOffset(std::vector<Argument>& given, Formula& formula) {
        for (std::size_t axis = 0; axis + 1 < given.size(); ++axis) {
            const Argument& argument = given[axis + 1];
            const std::optional<double> cells = constantOf(argument.formula);
            if (!cells || *cells != std::floor(*cells) || std::abs(*cells) > most::reach) {
                fail(argument.where,
                     fmt::format("at needs a fixed whole number of cells here, from -{0} to {0}",
                                 most::reach));
            }
            formula.offset[axis] = static_cast<int>(*cells);
            formula.reach = std::max(formula.reach, std::abs(formula.offset[axis]));
        }
        given.resize(1);
    }

    /// The code is made for the largest radius, so that changing a parameter needs no compiling.
    void takeRadius(std::vector<Argument>& given, Formula& formula) {
        Formula& radius = given[1].formula;
        std::optional<ValueRange> range;
        if (const std::optional<double> constant = constantOf(radius)) {
            radius = {.number = *constant};
            range = {*constant, *constant};
        } else if (radius.operation == Operation::Parameter) {
            range = scope_.model.parameters[radius.index].range;
        }
        if (!range || std::isnan(range->low) || range->low <= 0 || range->high > most::reach) {
            fail(given[1].where,
                 fmt::format("a radius must be above 0 and at most {} cells: a number, or a parameter "
                             "with such a range, as in {{ value = 13, range = [1, 20] }}",
                             most::reach));
        }
        if (given[2].formula.varies || given[2].formula.reach > 0) {
            fail(given[2].where, "a weight may depend on r, parameters and t, but not on the cell");
        }
        formula.number = range->high;
        formula.reach = std::max(static_cast<int>(range->high), 1);
    }

    std::vector<Token> tokens_;
    Scope& scope_;
    std::size_t at_ = 0;
    int nesting_ = 0;
    bool inWeight_ = false;
    std::map<int, std::optional<double>> constantTerms_;
};

} // namespace

Formula readFormula(std::string_view text, Scope& scope) {
    return FormulaReader(text, scope).read();
}

} // namespace cellarium::equations
