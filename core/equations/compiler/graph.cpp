#include "equations/compiler/graph.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "equations/compiler/elementary.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <cmath>

namespace cellarium::equations {
namespace {

double resultOf(const Node& node, std::span<const double> values) {
    const auto operand = [&](int which) {
        return node.operands[which] == Value::None ? 0
                                                   : values[static_cast<std::size_t>(node.operands[which])];
    };
    const double a = operand(0);
    const double b = operand(1);
    switch (node.op) {
    case Op::Number:
        return std::bit_cast<double>(node.numberBits);
    case Op::Add:
        return a + b;
    case Op::Subtract:
        return a - b;
    case Op::Multiply:
        return a * b;
    case Op::Divide:
        return a / b;
    case Op::Negate:
        return -a;
    case Op::Less:
        return static_cast<double>(a < b);
    case Op::LessOrEqual:
        return static_cast<double>(a <= b);
    case Op::Equal:
        return static_cast<double>(a == b);
    case Op::And:
        return static_cast<double>(a != 0 && b != 0);
    case Op::Or:
        return static_cast<double>(a != 0 || b != 0);
    case Op::Not:
        return static_cast<double>(a == 0);
    case Op::Select:
        return a != 0 ? b : operand(2);
    case Op::Sqrt:
        return std::sqrt(a);
    case Op::Abs:
        return std::abs(a);
    case Op::Floor:
        return std::floor(a);
    case Op::Min:
        return a < b || std::isnan(a) ? a : b;
    case Op::Max:
        return a > b || std::isnan(a) ? a : b;
    default:
        CELLARIUM_ASSERT(node.op == Op::Elementary);
        return elementary(static_cast<Elementary>(node.index), a, b);
    }
}

} // namespace

Value Graph::neighbour(Value value, Offset offset) {
    return isUniform(value) || offset == Offset()
               ? value
               : add({Op::Neighbour, {value, Value::None, Value::None}, 0, offset});
}

Value Graph::add(const Node& node) {
    const auto [known, isNew] = known_.try_emplace(node, static_cast<Value>(nodes_.size()));
    const Value value = known->second;
    if (!isNew) {
        return value;
    }
    const bool varies = node.op == Op::Field || node.op == Op::Cell || node.op == Op::Random ||
                        std::ranges::any_of(node.operands, [&](Value each) {
                            return each != Value::None && !isUniform(each);
                        });
    nodes_.push_back(node);
    varies_.push_back(varies);
    if (!varies && ((node.op == Op::Input && node.index == inputs::time) ||
                    std::ranges::any_of(node.operands, [&](Value each) {
                        return std::ranges::binary_search(timed_, each);
                    }))) {
        timed_.push_back(value);
    }
    varyingCount_ += varies ? 1 : 0;
    if (varyingCount_ > mostVaryingNodes || nodes_.size() > mostNodes) {
        throw LimitError(
            "the model is too large: a step may take " + grouped(mostVaryingNodes) +
            " operations a cell; rk4 takes four times those of euler, and convolve many at a large radius");
    }
    return value;
}

void Graph::evaluate(std::span<const double> inputValues, std::span<double> values) const {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (const Node& node = nodes_[index]; !varies_[index]) {
            values[index] = node.op == Op::Input ? inputValues[node.index] : resultOf(node, values);
        }
    }
}

void Graph::evaluateAtTime(double time, std::span<double> values) const {
    for (const Value value : timed_) {
        const Node& node = (*this)[value];
        values[static_cast<std::size_t>(value)] = node.op == Op::Input ? time : resultOf(node, values);
    }
}

} // namespace cellarium::equations
