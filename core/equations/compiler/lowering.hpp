#pragma once

#include "base/function_ref.hpp"
#include "equations/compiler/graph.hpp"
#include "equations/language/model.hpp"

namespace cellarium::equations {

enum class Method { Euler, Rk4 };
enum class Edge { Wrap, Closed, Open };

/// The settings that the code of a model depends on. All others are inputs to it.
struct Scheme {
    Method method = Method::Euler;
    /// By axis. One that is a single cell long is absent: it wraps, and has no operators.
    std::array<std::optional<Edge>, 3> edges;
    int dimensions = 2;
    bool operator==(const Scheme&) const = default;

    [[nodiscard]] bool wraps(int axis) const { return edges[axis].value_or(Edge::Wrap) == Edge::Wrap; }
};

/// What is to be worked out in every cell.
struct Calculation {
    Graph graph;
    std::vector<Value> results;
};

/// Writes formulas as the nodes of a graph, for one moment: a set of values of the fields, and a time.
///
/// The order of every sum and product is part of a model's bits. tests/reference has the same orders.
class Lowering {
public:
    /// With the fields as they are before the step.
    Lowering(const Model& model, const Scheme& scheme, Graph& graph);
    Lowering(const Model& model, const Scheme& scheme, Graph& graph, std::vector<Value> fields, Value time);

    [[nodiscard]] const std::vector<Value>& fields() const { return fields_; }
    Value valueOf(const Formula& formula) { return valueOf(formula, {}); }
    /// 1 ÷ spacing², which second differences are multiplied by.
    Value inverseArea();
    /// Σ (D + D of the neighbour) × ofFace(offset of the neighbour) ÷ (2 spacing²), over a cell's faces.
    Value diffusion(const Formula& diffusivity, FunctionRef<Value(Offset)> ofFace);

private:
    /// Where a formula is read.
    struct Site {
        Offset offset{};
        bool isEdgeValue = false;     ///< The cell lies past an edge, and so do its coordinates.
        Value distance = Value::None; ///< In a weight: r.
        auto operator<=>(const Site&) const = default;
    };

    Value valueOf(const Formula& formula, Site site);
    Value valueAt(const Formula& formula, Offset offset) { return valueOf(formula, {offset}); }
    Value leafOf(const Formula& formula, const Site& site);
    Value arithmeticOf(const Formula& formula, const Site& site);
    Value stencilOf(const Formula& formula);

    Value power(Value base, const Formula& exponent, const Site& site);
    Value modulo(Value a, Value b, const Formula& divisor);
    Value normal(int place);
    Value coordinate(int axis, const Site& site);
    /// 1 where the cell so far away lies past an edge that does not wrap; None if no cell's does.
    Value isOutside(Offset offset);
    /// Whether a field with an edge value makes the formula differ there from its value in the nearest cell.
    [[nodiscard]] bool seesEdgeValue(const Formula& formula, Offset offset) const;
    /// Adds up term(offset of one cell along it) over the axes that are present. 0 if there are none.
    Value sumOverAxes(FunctionRef<Value(Offset)> term);
    Value advection(const Formula& formula);
    Value fluxThroughFace(const Formula& carried, const Formula& velocity, int axis, int side);
    Value convolution(const Formula& formula);

    Value sum(Value a, Value b) { return a == Value::None ? b : graph_.apply(Op::Add, a, b); }
    Value difference(Value a, Value b) { return graph_.apply(Op::Subtract, a, b); }
    Value product(Value a, Value b) { return graph_.apply(Op::Multiply, a, b); }
    Value overSpacing(double factor) { return graph_.apply(Op::Divide, graph_.number(factor), spacing()); }
    Value spacing() { return graph_.leaf(Op::Input, inputs::spacing); }

    const Model& model_;
    const Scheme& scheme_;
    Graph& graph_;
    std::vector<Value> fields_;
    Value time_;
    std::uint64_t fieldsWithEdges_ = 0; ///< As Formula::fields.
    std::map<std::pair<const Formula*, Site>, Value> known_;
};

/// The fields that change, in their order, after one step. A value that a field has no name for becomes NaN.
Calculation stepOf(const Model& model, const Scheme& scheme);
/// Of these formulas, in the present state.
Calculation valuesOf(const Model& model, const Scheme& scheme, std::span<const Formula* const> formulas);

} // namespace cellarium::equations
