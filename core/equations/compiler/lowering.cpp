#include "equations/compiler/lowering.hpp"

#include "base/assert.hpp"

#include <cmath>
#include <numbers>

namespace cellarium::equations {
namespace {

Offset opposite(Offset offset) {
    return {-offset[0], -offset[1], -offset[2]};
}

Offset along(int axis, int cells) {
    Offset offset{};
    offset[axis] = cells;
    return offset;
}

std::vector<Value> fieldsBeforeStep(const Model& model, Graph& graph) {
    std::vector<Value> fields(model.fields.size());
    for (int field = 0; field < std::ssize(fields); ++field) {
        fields[field] = graph.leaf(Op::Field, field);
    }
    return fields;
}

} // namespace

Lowering::Lowering(const Model& model, const Scheme& scheme, Graph& graph)
    : Lowering(model, scheme, graph, fieldsBeforeStep(model, graph), graph.leaf(Op::Input, inputs::time)) {}

Lowering::Lowering(const Model& model, const Scheme& scheme, Graph& graph, std::vector<Value> fields,
                   Value time)
    : model_(model), scheme_(scheme), graph_(graph), fields_(std::move(fields)), time_(time) {
    for (std::size_t field = 0; field < model.fields.size(); ++field) {
        fieldsWithEdges_ |= model.fields[field].edge ? std::uint64_t{1} << field : 0;
    }
}

bool Lowering::seesEdgeValue(const Formula& formula, Offset offset) const {
    const auto mayLeave = [&](int axis) { return offset[axis] != 0 && !scheme_.wraps(axis); };
    return (formula.directFields & fieldsWithEdges_) != 0 && (mayLeave(0) || mayLeave(1) || mayLeave(2));
}

/// A formula in another cell is its own result, read from there. Past an edge that gives a copy, which is
/// wrong only for fields with edge values. So a formula that has one is worked out anew for each offset.
Value Lowering::valueOf(const Formula& formula, Site site) {
    for (int axis = 0; axis < 3; ++axis) {
        site.offset[axis] = scheme_.edges[axis] ? site.offset[axis] : 0;
    }
    if (site.offset != Offset() && !site.isEdgeValue && !seesEdgeValue(formula, site.offset)) {
        return graph_.neighbour(valueOf(formula), site.offset);
    }
    if (formula.operation == Operation::Term) {
        site.distance = Value::None; // No term has r, so one result serves all weights.
    }
    const auto [known, isNew] = known_.try_emplace({&formula, site});
    if (constexpr std::size_t mostResults = 1 << 20; known_.size() > mostResults) {
        throw LimitError("the model is too large: a long formula is read at too many distances");
    }
    if (isNew) {
        known->second = formula.operation < Operation::Add  ? leafOf(formula, site)
                        : formula.operation < Operation::At ? arithmeticOf(formula, site)
                                                            : stencilOf(formula);
    }
    return known->second;
}

Value Lowering::leafOf(const Formula& formula, const Site& site) {
    switch (formula.operation) {
    case Operation::Number:
        return graph_.number(formula.number);
    case Operation::Parameter:
        return graph_.leaf(Op::Input, inputs::firstParameter + formula.index);
    case Operation::Field:
        if (site.offset == Offset()) {
            return fields_[formula.index];
        } else {
            const Value outside = isOutside(site.offset);
            const Value edge = valueOf(model_.fields[formula.index].edge.value(), {site.offset, true});
            return graph_.apply(Op::Select, outside, edge,
                                graph_.neighbour(fields_[formula.index], site.offset));
        }
    case Operation::Term:
        return valueOf(model_.terms[formula.index].formula, site);
    case Operation::Coordinate:
        return coordinate(formula.index, site);
    case Operation::Side:
        return product(graph_.leaf(Op::Input, inputs::cellsAlongX + formula.index), spacing());
    case Operation::Time:
        return time_;
    case Operation::Dt:
        return graph_.leaf(Op::Input, inputs::dt);
    case Operation::Spacing:
        return spacing();
    case Operation::Distance:
        return site.distance;
    case Operation::Random:
        return graph_.leaf(Op::Random, 2 * formula.index);
    default:
        return normal(formula.index);
    }
}

Value Lowering::arithmeticOf(const Formula& formula, const Site& site) {
    static const std::map<Operation, Op> sameAs{{Operation::Add, Op::Add},
                                                {Operation::Subtract, Op::Subtract},
                                                {Operation::Multiply, Op::Multiply},
                                                {Operation::Divide, Op::Divide},
                                                {Operation::Negate, Op::Negate},
                                                {Operation::Less, Op::Less},
                                                {Operation::LessOrEqual, Op::LessOrEqual},
                                                {Operation::Equal, Op::Equal},
                                                {Operation::And, Op::And},
                                                {Operation::Or, Op::Or},
                                                {Operation::Not, Op::Not},
                                                {Operation::If, Op::Select},
                                                {Operation::Sqrt, Op::Sqrt},
                                                {Operation::Abs, Op::Abs},
                                                {Operation::Floor, Op::Floor}};
    const std::size_t count = formula.operands.size();
    std::vector<Value> of(std::max<std::size_t>(count, 3), Value::None);
    for (std::size_t index = 0; index < count; ++index) {
        of[index] = valueOf(formula.operands[index], site);
    }
    switch (formula.operation) {
    case Operation::Power:
        return power(of[0], formula.operands[1], site);
    case Operation::Min:
    case Operation::Max:
        for (std::size_t next = 1; next < count; ++next) {
            of[0] = graph_.apply(formula.operation == Operation::Min ? Op::Min : Op::Max, of[0], of[next]);
        }
        return of[0];
    case Operation::Clamp:
        return graph_.apply(Op::Min, graph_.apply(Op::Max, of[0], of[1]), of[2]);
    case Operation::Mod:
        return modulo(of[0], of[1], formula.operands[1]);
    case Operation::Elementary:
        return graph_.call(static_cast<Elementary>(formula.index), of[0], of[1]);
    default:
        return graph_.apply(sameAs.at(formula.operation), of[0], of[1], of[2]);
    }
}

/// A small whole exponent is done by squaring, from its highest bit down.
Value Lowering::power(Value base, const Formula& exponent, const Site& site) {
    constexpr double largestBySquaring = 32;
    const double n = exponent.operation == Operation::Number ? exponent.number : NAN;
    if (n == 0.5) {
        return graph_.apply(Op::Sqrt, base);
    }
    if (n == 0 || n != std::floor(n) || std::abs(n) > largestBySquaring) {
        return graph_.call(Elementary::Pow, base, valueOf(exponent, site));
    }
    const auto bits = static_cast<unsigned>(std::abs(n));
    Value result = base;
    for (unsigned bit = std::bit_floor(bits) / 2; bit > 0; bit /= 2) {
        result = product(result, result);
        result = (bits & bit) != 0 ? product(result, base) : result;
    }
    return n < 0 ? graph_.apply(Op::Divide, graph_.number(1), result) : result;
}

/// For a divisor of 1, 2, 4 and so on, the quick way by floor is exact. For any other it is not.
Value Lowering::modulo(Value a, Value b, const Formula& divisor) {
    if (int exponent = 0; divisor.operation == Operation::Number && divisor.number >= 1 &&
                          std::frexp(divisor.number, &exponent) == 0.5) {
        return difference(a,
                          product(b, graph_.apply(Op::Floor, product(a, graph_.number(1 / divisor.number)))));
    }
    const Value zero = graph_.number(0);
    const Value rest = graph_.call(Elementary::Fmod, a, b); // It has the sign of a.
    const Value signedRest =
        graph_.apply(Op::Select, graph_.apply(Op::Less, b, zero), graph_.apply(Op::Negate, rest), rest);
    return sum(rest, graph_.apply(Op::Select, graph_.apply(Op::Less, signedRest, zero), b, zero));
}

/// By Box and Muller's method: √(−2 log(1 − u)) cos(2πv).
Value Lowering::normal(int place) {
    const Value above0 = difference(graph_.number(1), graph_.leaf(Op::Random, 2 * place));
    const Value radius =
        graph_.apply(Op::Sqrt, product(graph_.call(Elementary::Log, above0), graph_.number(-2)));
    const Value angle = product(graph_.leaf(Op::Random, 2 * place + 1), graph_.number(2 * std::numbers::pi));
    return product(radius, graph_.call(Elementary::Cos, angle));
}

Value Lowering::coordinate(int axis, const Site& site) {
    if (!scheme_.edges[axis]) {
        return product(graph_.number(0.5), spacing());
    }
    const Value own = graph_.leaf(Op::Cell, axis);
    const int cells = site.offset[axis];
    const bool wraps = scheme_.wraps(axis);
    const Value cell = wraps ? graph_.neighbour(own, along(axis, cells)) : own;
    return product(sum(cell, graph_.number(wraps ? 0.5 : cells + 0.5)), spacing());
}

Value Lowering::isOutside(Offset offset) {
    Value outside = Value::None;
    for (int axis = 0; axis < 3; ++axis) {
        if (offset[axis] != 0 && !scheme_.wraps(axis)) {
            const Value cell = graph_.leaf(Op::Cell, axis);
            const Value back = graph_.number(-offset[axis]);
            const Value past =
                offset[axis] < 0
                    ? graph_.apply(Op::Less, cell, back)
                    : graph_.apply(Op::LessOrEqual,
                                   sum(graph_.leaf(Op::Input, inputs::cellsAlongX + axis), back), cell);
            outside = outside == Value::None ? past : graph_.apply(Op::Or, outside, past);
        }
    }
    return outside;
}

Value Lowering::sumOverAxes(FunctionRef<Value(Offset)> term) {
    Value total = Value::None;
    for (int axis = 0; axis < 3; ++axis) {
        total = scheme_.edges[axis] ? sum(total, term(along(axis, 1))) : total;
    }
    return total == Value::None ? graph_.number(0) : total;
}

Value Lowering::inverseArea() {
    return graph_.apply(Op::Divide, overSpacing(1), spacing());
}

Value Lowering::stencilOf(const Formula& formula) {
    const Formula& first = formula.operands.front();
    switch (formula.operation) {
    case Operation::At:
        return valueAt(first, formula.offset);
    case Operation::Derivative: {
        const Value ahead = valueAt(first, along(formula.index, 1));
        return product(difference(ahead, valueAt(first, along(formula.index, -1))), overSpacing(0.5));
    }
    case Operation::Laplace: {
        double faces = 0;
        const Value around = sumOverAxes([&](Offset ahead) {
            faces += 2;
            const Value behind = valueAt(first, opposite(ahead));
            return sum(behind, valueAt(first, ahead));
        });
        return product(difference(around, product(valueOf(first), graph_.number(faces))), inverseArea());
    }
    case Operation::Diffuse:
        return diffusion(first, [&](Offset face) {
            const Value there = valueAt(formula.operands[1], face);
            return difference(there, valueOf(formula.operands[1]));
        });
    case Operation::Advect:
        return advection(formula);
    default:
        return convolution(formula);
    }
}

/// Both cells of a face work out the same product with opposite signs, so nothing is made or lost there.
Value Lowering::diffusion(const Formula& diffusivity, FunctionRef<Value(Offset)> ofFace) {
    const auto through = [&](Offset face) {
        const Value there = valueAt(diffusivity, face);
        const Value both = sum(valueOf(diffusivity), there);
        return product(both, ofFace(face));
    };
    const Value total = sumOverAxes([&](Offset ahead) {
        const Value behind = through(opposite(ahead));
        return sum(behind, through(ahead));
    });
    return product(total, product(inverseArea(), graph_.number(0.5)));
}

Value Lowering::advection(const Formula& formula) {
    Value total = Value::None;
    for (int axis = 0; axis + 1 < std::ssize(formula.operands); ++axis) {
        if (scheme_.edges[axis]) {
            const Value in = fluxThroughFace(formula.operands[0], formula.operands[axis + 1], axis, -1);
            total = sum(total, difference(in, fluxThroughFace(formula.operands[0], formula.operands[axis + 1],
                                                              axis, 1)));
        }
    }
    return total == Value::None ? graph_.number(0) : product(total, overSpacing(0.5));
}

/// Twice the flux along the axis, through the face behind the cell (side -1) or ahead of it (side 1).
Value Lowering::fluxThroughFace(const Formula& carried, const Formula& velocity, int axis, int side) {
    const Offset face = along(axis, side);
    const Value zero = graph_.number(0);
    const Value outside = isOutside(face);
    const Value speedThere = valueAt(velocity, face);
    const Value speed = sum(valueOf(velocity), speedThere);
    const Value own = valueOf(carried);
    Value other = valueAt(carried, face);
    if (scheme_.edges[axis] == Edge::Open && !seesEdgeValue(carried, face)) {
        other = graph_.apply(Op::Select, outside, zero, other); // Nothing is out there to flow in.
    }
    const Value upwind = graph_.apply(Op::Select, graph_.apply(Op::Less, zero, speed), side < 0 ? other : own,
                                      side < 0 ? own : other);
    const Value flux = product(speed, upwind);
    return scheme_.edges[axis] == Edge::Closed ? graph_.apply(Op::Select, outside, zero, flux) : flux;
}

/// The weights are the same left and right, above and below. So the cells that mirror each other in y and z
/// are added first. For each distance i along x, those sums are weighted and added into a *column*, and a
/// cell then adds the columns i to its left and right. That takes a quarter of the multiplications.
Value Lowering::convolution(const Formula& formula) {
    const Formula& mixed = formula.operands[0];
    const Value radius = valueOf(formula.operands[1]);
    const auto reachAlong = [&](int axis) {
        return scheme_.edges[axis] ? static_cast<int>(formula.number) : 0;
    };

    struct Tap {
        int y;
        int z;
        Value weight;
    };
    std::vector<std::vector<Tap>> columns(reachAlong(0) + 1);
    Value allWeight = Value::None;
    for (int x = 0; x <= reachAlong(0); ++x) {
        for (int z = 0; z <= reachAlong(2); ++z) {
            for (int y = 0; y <= reachAlong(1) && std::sqrt(x * x + y * y + z * z) <= formula.number; ++y) {
                const Value cells = graph_.number(std::sqrt(x * x + y * y + z * z));
                const Value inside =
                    valueOf(formula.operands[2], {.distance = graph_.apply(Op::Divide, cells, radius)});
                const Value weight = graph_.apply(Op::Select, graph_.apply(Op::LessOrEqual, cells, radius),
                                                  inside, graph_.number(0));
                const int mirrors = (x > 0 ? 2 : 1) * (y > 0 ? 2 : 1) * (z > 0 ? 2 : 1);
                allWeight = sum(allWeight, product(weight, graph_.number(mirrors)));
                columns[x].push_back({y, z, weight});
            }
        }
    }

    const auto mirrored = [&](int distance, const auto& term) {
        const Value behind = distance > 0 ? term(-distance) : Value::None;
        return sum(behind, term(distance));
    };
    const auto columnAt = [&](const std::vector<Tap>& taps, int x) {
        const int ownX = seesEdgeValue(mixed, {x, 0, 0}) ? x : 0; // Past an edge, that column is no copy.
        Value column = Value::None;
        for (const Tap& tap : taps) {
            const Value cells = mirrored(tap.z, [&](int z) {
                return mirrored(tap.y, [&](int y) { return valueAt(mixed, {ownX, y, z}); });
            });
            column = sum(column, product(cells, graph_.apply(Op::Divide, tap.weight, allWeight)));
        }
        return graph_.neighbour(column, {x - ownX, 0, 0});
    };
    Value total = Value::None;
    for (int distance = 0; distance <= reachAlong(0); ++distance) {
        total = sum(total, mirrored(distance, [&](int x) { return columnAt(columns[distance], x); }));
    }
    return total;
}

namespace {

/// For each field that has a rate, u + factor × slope. The others stay as they are.
std::vector<Value> movedAlong(Graph& graph, std::vector<Value> fields, const std::vector<Value>& slopes,
                              Value factor) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (slopes[field] != Value::None) {
            fields[field] =
                graph.apply(Op::Add, fields[field], graph.apply(Op::Multiply, factor, slopes[field]));
        }
    }
    return fields;
}

std::vector<Value> ratesIn(const Model& model, Lowering& lowering) {
    std::vector<Value> rates;
    rates.reserve(model.fields.size());
    for (const ModelField& field : model.fields) {
        rates.push_back(field.change == ModelField::Change::Rate ? lowering.valueOf(field.formula)
                                                                 : Value::None);
    }
    return rates;
}

/// u + dt/6 × (((k1 + 2 k2) + 2 k3) + k4)
std::vector<Value> afterRk4(const Model& model, const Scheme& scheme, Graph& graph, Lowering& before) {
    const Value dt = graph.leaf(Op::Input, inputs::dt);
    std::vector<Value> slopes = ratesIn(model, before);
    std::vector<Value> total = slopes;
    for (const double share : {0.5, 0.5, 1.0}) {
        const Value interval = graph.apply(Op::Multiply, dt, graph.number(share));
        Lowering trial(model, scheme, graph, movedAlong(graph, before.fields(), slopes, interval),
                       graph.apply(Op::Add, graph.leaf(Op::Input, inputs::time), interval));
        slopes = ratesIn(model, trial);
        total = movedAlong(graph, total, slopes, graph.number(share < 1 ? 2 : 1));
    }
    return movedAlong(graph, before.fields(), total, graph.apply(Op::Divide, dt, graph.number(6)));
}

Value namedOrNan(Graph& graph, Value value, std::size_t nameCount) {
    const Value whole = graph.apply(Op::Abs, graph.apply(Op::Floor, value)); // No negative number equals it.
    const Value isWhole = graph.apply(Op::Equal, whole, value);
    const Value isNamed = graph.apply(
        Op::And, isWhole, graph.apply(Op::Less, value, graph.number(static_cast<double>(nameCount))));
    return graph.apply(Op::Select, isNamed, whole, graph.number(NAN));
}

} // namespace

Calculation stepOf(const Model& model, const Scheme& scheme) {
    Calculation step;
    Graph& graph = step.graph;
    Lowering before(model, scheme, graph);
    const std::vector<Value> moved =
        scheme.method == Method::Rk4
            ? afterRk4(model, scheme, graph, before)
            : movedAlong(graph, before.fields(), ratesIn(model, before), graph.leaf(Op::Input, inputs::dt));
    for (std::size_t index = 0; index < moved.size(); ++index) {
        const ModelField& field = model.fields[index];
        if (field.change == ModelField::Change::Rate) {
            step.results.push_back(moved[index]);
        } else if (field.change == ModelField::Change::Next) {
            const Value next = before.valueOf(field.formula);
            step.results.push_back(field.names.empty() ? next : namedOrNan(graph, next, field.names.size()));
        }
    }
    return step;
}

Calculation valuesOf(const Model& model, const Scheme& scheme, std::span<const Formula* const> formulas) {
    Calculation values;
    Lowering lowering(model, scheme, values.graph);
    for (const Formula* formula : formulas) {
        values.results.push_back(lowering.valueOf(*formula));
    }
    return values;
}

} // namespace cellarium::equations
