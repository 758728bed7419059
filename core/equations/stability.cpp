#include "equations/stability.hpp"

#include "base/text.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::equations {
namespace {

/// How a formula answers a small checkerboard in one field: with that checkerboard, times the sum of these.
/// Value::None is 0.
struct Gain {
    Value direct = Value::None;
    Value diffusive = Value::None; ///< By way of laplace, diffuse or advect.
};

/// Follows sums, products, quotients, powers and if. Any other operation counts as a constant.
class GainFinder {
public:
    GainFinder(const Model& model, const Scheme& scheme, Graph& graph, Lowering& lowering, int field)
        : model_(model),
          scheme_(scheme),
          graph_(graph),
          lowering_(lowering),
          field_(field),
          axes_(static_cast<double>(
              std::ranges::count_if(scheme.edges, [](const auto& edge) { return edge.has_value(); }))) {}

    Gain gainOf(const Formula& formula) {
        if ((formula.fields >> field_ & 1) == 0) {
            return {};
        }
        const auto [known, isNew] = known_.try_emplace(&formula);
        return isNew ? known->second = workedOut(formula) : known->second;
    }

    bool hasFlow = false;

private:
    Value plus(Value a, Value b) {
        return a == Value::None ? b : b == Value::None ? a : graph_.apply(Op::Add, a, b);
    }
    Gain plus(Gain a, Gain b) { return {plus(a.direct, b.direct), plus(a.diffusive, b.diffusive)}; }
    Gain scaled(Gain gain, Op op, Value factor) {
        const auto scale = [&](Value part) {
            return part == Value::None ? part : graph_.apply(op, part, factor);
        };
        return {scale(gain.direct), scale(gain.diffusive)};
    }
    Gain diffused(Gain gain, Value factor) {
        return scaled({Value::None, plus(gain.direct, gain.diffusive)}, Op::Multiply, factor);
    }

    Gain workedOut(const Formula& formula) {
        const auto gain = [&](int operand) { return gainOf(formula.operands[operand]); };
        const auto value = [&](int operand) { return lowering_.valueOf(formula.operands[operand]); };
        const auto negated = [&](Gain part) { return scaled(part, Op::Multiply, graph_.number(-1)); };
        switch (formula.operation) {
        case Operation::Field:
            return {graph_.number(1)};
        case Operation::Term:
            return gainOf(model_.terms[formula.index].formula);
        case Operation::Add:
            return plus(gain(0), gain(1));
        case Operation::Subtract:
            return plus(gain(0), negated(gain(1)));
        case Operation::Negate:
            return negated(gain(0));
        case Operation::Multiply:
            return plus(scaled(gain(0), Op::Multiply, value(1)), scaled(gain(1), Op::Multiply, value(0)));
        case Operation::Divide:
            return scaled(gain(0), Op::Divide, value(1));
        case Operation::Power: {
            const Value lower = graph_.call(Elementary::Pow, value(0),
                                            graph_.apply(Op::Subtract, value(1), graph_.number(1)));
            return scaled(gain(0), Op::Multiply, graph_.apply(Op::Multiply, value(1), lower));
        }
        case Operation::If: {
            const Value isTrue = graph_.apply(Op::And, value(0), value(0));
            return plus(scaled(gain(1), Op::Multiply, isTrue),
                        scaled(gain(2), Op::Multiply, graph_.apply(Op::Not, isTrue)));
        }
        case Operation::Laplace:
            return diffused(gain(0),
                            graph_.apply(Op::Multiply, lowering_.inverseArea(), graph_.number(-4 * axes_)));
        case Operation::Diffuse:
            return diffused(
                gain(1), lowering_.diffusion(formula.operands[0], [&](Offset) { return graph_.number(-2); }));
        case Operation::Advect: {
            Value speeds = graph_.number(0);
            for (int axis = 0; axis + 1 < std::ssize(formula.operands); ++axis) {
                speeds = scheme_.edges[axis] ? plus(speeds, graph_.apply(Op::Abs, value(axis + 1))) : speeds;
            }
            hasFlow = true;
            const Value factor =
                graph_.apply(Op::Divide, graph_.number(-2), graph_.leaf(Op::Input, inputs::spacing));
            return diffused(gain(0), graph_.apply(Op::Multiply, speeds, factor));
        }
        default:
            return {};
        }
    }

    const Model& model_;
    const Scheme& scheme_;
    Graph& graph_;
    Lowering& lowering_;
    int field_;
    double axes_;
    std::map<const Formula*, Gain> known_;
};

} // namespace

Stability::Stability(const Model& model, const Scheme& scheme) : scheme_(scheme) {
    Lowering lowering(model, scheme, gains_.graph);
    try {
        for (std::size_t field = 0; field < model.fields.size(); ++field) {
            if (model.fields[field].change != ModelField::Change::Rate) {
                continue;
            }
            GainFinder finder(model, scheme, gains_.graph, lowering, static_cast<int>(field));
            if (const Value gain = finder.gainOf(model.fields[field].formula).diffusive;
                gain != Value::None) {
                gains_.results.push_back(gain);
                causes_.push_back((finder.hasFlow ? "transport of " : "diffusion of ") +
                                  model.fields[field].name);
            }
        }
    } catch (const LimitError&) { // The model fits, but its gains do not. A step is checked in any case.
        gains_ = {};
        causes_.clear();
    }
}

std::vector<double> Stability::leastInCells(const fields::State& state, const Inputs& inputs,
                                            bool looksEverywhere) {
    const fields::Triple size = state.size();
    const int rows = size[1] * size[2];
    std::vector<double> least(causes_.size());
    double worst = 0;
    const auto lookAt = [&](int row) {
        const auto gains = evaluator_->valuesInRow(state, inputs, {0, row % size[1], row / size[1]}, size[0]);
        for (std::size_t index = 0; index < least.size(); ++index) {
            for (const float gain : gains[index]) {
                least[index] = std::isfinite(gain) ? std::min<double>(least[index], gain) : least[index];
            }
            worstRow_ = least[index] < worst ? row : worstRow_;
            worst = std::min(worst, least[index]);
        }
    };
    lookAt(worstRow_);
    // It is odd, to meet other rows in each layer. Even "everywhere" ends at 16 million cells, to stay quick.
    const int stride =
        static_cast<int>((std::int64_t{size[0]} * rows - 1) >> (looksEverywhere ? 24 : 14)) | 1;
    for (int row = std::min(stride, rows) / 2; row < rows; row += stride) {
        lookAt(row);
    }
    return least;
}

std::optional<Stability::Limit> Stability::limitIn(const fields::State& state, const Inputs& inputs,
                                                   bool looksEverywhere, const Machine& machine) {
    const Graph& graph = gains_.graph;
    std::vector<double> least(causes_.size());
    if (std::ranges::all_of(gains_.results, [&](Value gain) { return graph.isUniform(gain); })) {
        std::vector<double> values(graph.size());
        graph.evaluate(inputs.values, values);
        graph.evaluateAtTime(inputs.timeAt(state.step), values);
        std::ranges::transform(gains_.results, least.begin(),
                               [&](Value gain) { return values[static_cast<std::size_t>(gain)]; });
    } else {
        if (!evaluator_) {
            evaluator_ = std::make_unique<Evaluator>(gains_, scheme_, state, machine);
        }
        least = leastInCells(state, inputs, looksEverywhere);
    }
    const auto worst = std::ranges::min_element(least);
    if (worst == least.end() || !(*worst < 0) || std::isinf(*worst)) {
        return std::nullopt;
    }
    const auto index = worst - least.begin();
    return Limit{(scheme_.method == Method::Rk4 ? 2.785 : 2) / -*worst, causes_[index],
                 graph.isUniform(gains_.results[index])};
}

double safeStepBelow(double limit) {
    const double unit = std::pow(10, std::floor(std::log10(0.9 * limit)) - 1); // Of the second digit.
    return parseReal(fmt::format("{:.2g}", std::floor(0.9 * limit / unit) * unit)).value();
}

} // namespace cellarium::equations
