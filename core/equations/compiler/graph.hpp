#pragma once

#include "equations/language/formula.hpp"

#include <bit>
#include <map>

namespace cellarium::equations {

/// The instructions that all formulas are made of. A comparison gives 1 or 0.
enum class Op : std::uint8_t {
    Number,
    Input,     ///< A number that is given when the program runs: see inputs::.
    Field,     ///< Its value before the step.
    Cell,      ///< The cell's column, row or layer, as a whole number.
    Random,    ///< From 0 to below 1.
    Neighbour, ///< Its operand in another cell. Past an edge that does not wrap, that is the nearest inside.
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Less,
    LessOrEqual,
    Equal,
    And,
    Or,
    Not,
    Select,
    Sqrt,
    Abs,
    Floor,
    Min, ///< NaN if either operand is, so that no formula hides one,
    Max, ///< and so is this.
    Elementary,
};

/// The indices of Op::Input.
namespace inputs {
inline constexpr int time = 0;
inline constexpr int dt = 1;
inline constexpr int spacing = 2;
inline constexpr int cellsAlongX = 3; ///< Then y and z.
inline constexpr int firstParameter = 6;
} // namespace inputs

/// An index into Graph::nodes().
enum class Value : int { None = -1 };

struct Node {
    Op op = Op::Number;
    std::array<Value, 3> operands{Value::None, Value::None, Value::None};
    int index = 0;                ///< Which input, field, axis, stream of random numbers, or Elementary.
    Offset offset{};              ///< Of a Neighbour.
    std::uint64_t numberBits = 0; ///< Of a Number. As bits, NaN has its place in the order too.
    auto operator<=>(const Node&) const = default;
};

/// Arithmetic in which each value stands once, and after its operands.
///
/// A *uniform* value is the same in every cell. It is worked out in doubles, once a step, and rounded to a
/// float where a value that varies uses it. Those are floats, and each instruction rounds.
class Graph {
public:
    /// Of those that vary. The time to compile grows faster than their number.
    static constexpr int mostVaryingNodes = 12'000;
    static constexpr int mostNodes = 200'000;

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const Node& operator[](Value value) const {
        return nodes_[static_cast<std::size_t>(value)];
    }
    [[nodiscard]] bool isUniform(Value value) const { return !varies_[static_cast<std::size_t>(value)]; }

    // These throw a LimitError for a graph that grows too large.
    Value number(double number) { return add({.numberBits = std::bit_cast<std::uint64_t>(number)}); }
    Value leaf(Op op, int index) { return add({.op = op, .index = index}); }
    Value apply(Op op, Value a, Value b = Value::None, Value c = Value::None) { return add({op, {a, b, c}}); }
    Value call(Elementary function, Value a, Value b = Value::None) {
        return add({Op::Elementary, {a, b, Value::None}, static_cast<int>(function)});
    }
    Value neighbour(Value value, Offset offset);

    /// Sets the uniform ones among the values, which go by node, from the inputs.
    void evaluate(std::span<const double> inputValues, std::span<double> values) const;
    /// The same if only the time has changed since.
    void evaluateAtTime(double time, std::span<double> values) const;

private:
    Value add(const Node& node);

    std::vector<Node> nodes_;
    std::vector<bool> varies_;
    std::vector<Value> timed_; ///< The uniform ones that follow from the time, in their order.
    std::map<Node, Value> known_;
    int varyingCount_ = 0;
};

} // namespace cellarium::equations
