#include "reference/plain_equations.hpp"

#include "base/hash.hpp"
#include "base/lazy_library.hpp"
#include "base/text.hpp"
#include "equations/step/subnormals.hpp"
#include "world/field_access.hpp"

#include <cmath>
#include <fmt/format.h>
#include <map>
#include <numbers>
#include <numeric>

namespace cellarium::reference {
namespace {

using equations::Formula;
using equations::Offset;
using equations::Operation;

/// A double while it is the same in all cells, and a float from then on.
struct Quantity {
    Quantity(double same = 0) : value(same) {} // NOLINT(google-explicit-constructor)
    static Quantity ofCell(float own) {
        Quantity quantity(own);
        quantity.varies = true;
        return quantity;
    }
    [[nodiscard]] float single() const { return static_cast<float>(value); }

    double value;
    bool varies = false;
};

/// In floats if any operand varies.
template <class Function, class... Operands>
Quantity worked(const Function& function, Operands... operands) {
    return (operands.varies || ...) ? Quantity::ofCell(static_cast<float>(function(operands.single()...)))
                                    : Quantity(static_cast<double>(function(operands.value...)));
}

Quantity operator+(Quantity a, Quantity b) {
    return worked(std::plus(), a, b);
}
Quantity operator-(Quantity a, Quantity b) {
    return worked(std::minus(), a, b);
}
Quantity operator*(Quantity a, Quantity b) {
    return worked(std::multiplies(), a, b);
}
Quantity operator/(Quantity a, Quantity b) {
    return worked(std::divides(), a, b);
}

Quantity chosen(Quantity condition, Quantity yes, Quantity no) {
    return worked([](auto c, auto a, auto b) { return c != 0 ? a : b; }, condition, yes, no);
}
Quantity lesser(Quantity first, Quantity second) {
    return worked([](auto a, auto b) { return a < b || std::isnan(a) ? a : b; }, first, second);
}
Quantity greater(Quantity first, Quantity second) {
    return worked([](auto a, auto b) { return a > b || std::isnan(a) ? a : b; }, first, second);
}
Quantity floored(Quantity quantity) {
    return worked([](auto a) { return std::floor(a); }, quantity);
}
Quantity rootOf(Quantity quantity) {
    return worked([](auto a) { return std::sqrt(a); }, quantity);
}

/// By SLEEF's scalar functions, which the product's cells never use.
Quantity sleef(const std::string& name, Quantity first, Quantity second = {}) {
    const auto call = [&]<class Real>(Real a, Real b) {
        const bool isSingle = sizeof(Real) == sizeof(float);
        const bool isQuick = isSingle && !holds(" exp pow erf sinh cosh ", ' ' + name + ' ');
        static std::map<std::string, void*> known;
        void*& address = known[name];
        address = address != nullptr
                      ? address
                      : lazySymbol(LazyLibrary::Sleef, fmt::format("Sleef_cinz_{}{}1_u{}purec", name,
                                                                   isSingle ? 'f' : 'd', isQuick ? 35 : 10));
        return name == "pow" || name == "atan2" ? reinterpret_cast<Real (*)(Real, Real)>(address)(a, b)
                                                : reinterpret_cast<Real (*)(Real)>(address)(a);
    };
    return worked(call, first, second);
}

Quantity wholePower(Quantity base, int n) {
    if (n <= 1) {
        return n == 1 ? base : 1 / wholePower(base, -n);
    }
    const Quantity half = wholePower(base, n / 2);
    return n % 2 == 0 ? half * half : half * half * base;
}

Offset moved(Offset cell, int axis, int cells) {
    cell[axis] += cells;
    return cell;
}

/// The world at one moment.
class Moment {
public:
    Moment(const Settings& settings, const equations::Model& model,
           const std::vector<std::vector<float>>& fields, std::int64_t step, double share = 0)
        : dt(settings[SettingKey<double>{"dt"}]),
          settings_(settings),
          model_(model),
          fields_(fields),
          step_(step),
          time_(parseReal(fmt::format("{:.14g}", static_cast<double>(step) * dt)).value() + dt * share),
          h_(settings[SettingKey<double>{"spacing"}]) {
        for (int axis = 0; axis < 3; ++axis) {
            size_[axis] = static_cast<int>(
                settings[SettingKey<std::int64_t>{std::array{"width", "height", "depth"}[axis]}]);
            const std::string own = settings.text(fmt::format("boundary-{}", "xyz"[axis]));
            boundaries_[axis] = size_[axis] == 1 ? "wrap" : own == "same" ? settings.text("boundary") : own;
            if (size_[axis] > 1) {
                axes_.push_back(axis);
            }
        }
    }

    std::vector<float> everywhere(const Formula& formula) {
        std::vector<float> values(cellCount());
        for (int index = 0; index < cellCount(); ++index) {
            values[index] =
                at(formula, {index % size_[0], index / size_[0] % size_[1], index / size_[0] / size_[1]})
                    .single();
        }
        return values;
    }

    /// The cell may lie past the edges.
    Quantity at(const Formula& formula, Offset cell) {
        Offset nearest{};
        for (int axis = 0; axis < 3; ++axis) {
            const int side = size_[axis];
            cell[axis] = boundaries_[axis] == "wrap" ? (cell[axis] % side + side) % side : cell[axis];
            nearest[axis] = std::clamp(cell[axis], 0, side - 1);
        }
        const bool hasEdgeValue = formula.operation == Operation::Field && model_.fields[formula.index].edge;
        if (cell != nearest && hasEdgeValue) {
            return Quantity::ofCell(pointwise(*model_.fields[formula.index].edge, cell, true).single());
        }
        if (cell != nearest && readsEdgeValue(formula)) {
            return pointwise(formula, cell, false);
        }
        if (!formula.varies && formula.reach == 0) {
            return pointwise(formula, nearest, false);
        }
        auto& known = known_.try_emplace(&formula, cellCount()).first->second[indexOf(nearest)];
        return known ? *known
                     : *(known = formula.operation < Operation::At ? pointwise(formula, nearest, false)
                                                                   : stencil(formula, nearest));
    }

    double dt;

private:
    [[nodiscard]] int cellCount() const { return size_[0] * size_[1] * size_[2]; }
    [[nodiscard]] int indexOf(Offset cell) const {
        return (cell[2] * size_[1] + cell[1]) * size_[0] + cell[0];
    }

    [[nodiscard]] bool readsEdgeValue(const Formula& formula) const {
        for (std::size_t field = 0; field < model_.fields.size(); ++field) {
            if (model_.fields[field].edge && (formula.directFields >> field & 1) != 0) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] Quantity chance(int stream, Offset cell) const {
        const auto mix = [](std::uint32_t bits) {
            bits = (bits ^ bits >> 16) * 0x7feb352d;
            bits = (bits ^ bits >> 15) * 0x846ca68b;
            return bits ^ bits >> 16;
        };
        const std::uint64_t key =
            scramble(scramble(scramble(settings_[SettingKey<std::int64_t>{"seed"}]) + step_) + stream);
        const std::uint32_t inLayer = mix(cell[0] + 65536U * cell[1] + static_cast<std::uint32_t>(key));
        const std::uint32_t hash =
            mix(inLayer ^ (static_cast<std::uint32_t>(key >> 32) + 0x9e3779b9 * cell[2]));
        return Quantity::ofCell(static_cast<float>(hash >> 8) / (1 << 24));
    }

    Quantity pointwise(const Formula& formula, Offset cell, bool isEdgeValue) {
        const auto valueOf = [&](const Formula& part) {
            return isEdgeValue ? pointwise(part, cell, true) : at(part, cell);
        };
        std::vector<Quantity> of;
        std::ranges::transform(formula.operands, std::back_inserter(of), valueOf);
        const int index = formula.index;
        switch (formula.operation) {
        case Operation::Number:
            return formula.number;
        case Operation::Parameter:
            return std::get<double>(settings_.value(model_.parameters[index].name));
        case Operation::Field:
            return Quantity::ofCell(fields_[index][indexOf(cell)]);
        case Operation::Term:
            return valueOf(model_.terms[index].formula);
        case Operation::Coordinate:
            return (size_[index] == 1 ? Quantity(0.5)
                                      : Quantity::ofCell(static_cast<float>(cell[index]) + 0.5F)) *
                   h_;
        case Operation::Side:
            return size_[index] * h_;
        case Operation::Time:
            return time_;
        case Operation::Dt:
            return dt;
        case Operation::Spacing:
            return h_;
        case Operation::Distance:
            return distance_;
        case Operation::Random:
            return chance(2 * index, cell);
        case Operation::Normal:
            return rootOf(sleef("log", 1 - chance(2 * index, cell)) * -2) *
                   sleef("cos", chance(2 * index + 1, cell) * (2 * std::numbers::pi));
        case Operation::Add:
            return of[0] + of[1];
        case Operation::Subtract:
            return of[0] - of[1];
        case Operation::Multiply:
            return of[0] * of[1];
        case Operation::Divide:
            return of[0] / of[1];
        case Operation::Negate:
            return worked(std::negate(), of[0]);
        case Operation::Less:
            return worked(std::less(), of[0], of[1]);
        case Operation::LessOrEqual:
            return worked(std::less_equal(), of[0], of[1]);
        case Operation::Equal:
            return worked(std::equal_to(), of[0], of[1]);
        case Operation::And:
            return worked(std::logical_and(), of[0], of[1]);
        case Operation::Or:
            return worked(std::logical_or(), of[0], of[1]);
        case Operation::Not:
            return worked(std::logical_not(), of[0]);
        case Operation::If:
            return chosen(of[0], of[1], of[2]);
        case Operation::Sqrt:
            return rootOf(of[0]);
        case Operation::Abs:
            return worked([](auto a) { return std::abs(a); }, of[0]);
        case Operation::Floor:
            return floored(of[0]);
        case Operation::Min:
            return std::accumulate(of.begin() + 1, of.end(), of[0], lesser);
        case Operation::Max:
            return std::accumulate(of.begin() + 1, of.end(), of[0], greater);
        case Operation::Clamp:
            return lesser(greater(of[0], of[1]), of[2]);
        case Operation::Mod:
            return worked(
                [](auto a, auto b) {
                    const auto rest = std::fmod(a, b);
                    return rest + ((b < 0 ? rest > 0 : rest < 0) ? b : 0);
                },
                of[0], of[1]);
        case Operation::Elementary:
            return sleef(equations::elementaryNames[index], of[0], of.back());
        default:
            break;
        }
        const double n = formula.operands[1].operation == Operation::Number ? of[1].value : 0;
        return n == 0.5                                            ? rootOf(of[0])
               : n != 0 && n == std::floor(n) && std::abs(n) <= 32 ? wholePower(of[0], static_cast<int>(n))
                                                                   : sleef("pow", of[0], of[1]);
    }

    /// Without a first term of 0, which would turn -0 into 0.
    static Quantity total(const std::vector<Quantity>& terms) {
        return terms.empty() ? 0 : std::accumulate(terms.begin() + 1, terms.end(), terms.front());
    }

    Quantity stencil(const Formula& formula, Offset cell) {
        const auto operand = [&](std::size_t which, int axis = 0, int cells = 0) {
            return at(formula.operands[which], moved(cell, axis, cells));
        };
        std::vector<Quantity> terms;
        switch (formula.operation) {
        case Operation::At:
            std::ranges::transform(cell, formula.offset, cell.begin(), std::plus());
            return operand(0);
        case Operation::Derivative:
            return (operand(0, formula.index, 1) - operand(0, formula.index, -1)) * (0.5 / h_);
        case Operation::Laplace:
            for (const int axis : axes_) {
                terms.push_back(operand(0, axis, -1) + operand(0, axis, 1));
            }
            return (total(terms) - operand(0) * (2.0 * static_cast<double>(axes_.size()))) * (1 / h_ / h_);
        case Operation::Diffuse:
            for (const int axis : axes_) {
                const auto through = [&](int side) {
                    return (operand(0) + operand(0, axis, side)) * (operand(1, axis, side) - operand(1));
                };
                terms.push_back(through(-1) + through(1));
            }
            return total(terms) * (1 / h_ / h_ * 0.5);
        case Operation::Advect:
            for (const int axis : axes_) {
                if (axis + 1 < std::ssize(formula.operands)) {
                    terms.push_back(flux(formula, cell, axis, -1) - flux(formula, cell, axis, 1));
                }
            }
            return total(terms) * (0.5 / h_);
        default:
            return convolution(formula, cell);
        }
    }

    /// Twice that along the axis, through one face.
    Quantity flux(const Formula& formula, Offset cell, int axis, int side) {
        const Offset other = moved(cell, axis, side);
        const Quantity isOutside = Quantity::ofCell(other[axis] < 0 || other[axis] >= size_[axis] ? 1 : 0);
        const Quantity speed = at(formula.operands[axis + 1], cell) + at(formula.operands[axis + 1], other);
        const Quantity own = at(formula.operands[0], cell);
        Quantity theirs = at(formula.operands[0], other);
        if (boundaries_[axis] == "open" && !readsEdgeValue(formula.operands[0])) {
            theirs = chosen(isOutside, 0, theirs);
        }
        const Quantity carried = speed * chosen(worked(std::less(), Quantity(0), speed),
                                                side < 0 ? theirs : own, side < 0 ? own : theirs);
        return boundaries_[axis] == "closed" ? chosen(isOutside, 0, carried) : carried;
    }

    /// Those of the cells to the right, below and deeper. With their mirror images, they add up to 1.
    std::vector<std::pair<Offset, double>> weightsOf(const Formula& formula, Offset cell) {
        const auto reach = [&](int axis) { return size_[axis] > 1 ? static_cast<int>(formula.number) : 0; };
        const auto mirrors = [](int cells) { return cells > 0 ? 2 : 1; };
        const double radius = at(formula.operands[1], cell).value;
        std::vector<std::pair<Offset, double>> weights;
        double all = 0;
        for (int x = 0; x <= reach(0); ++x) {
            for (int z = 0; z <= reach(2); ++z) {
                for (int y = 0; y <= reach(1); ++y) {
                    if (const double cells = std::sqrt(x * x + y * y + z * z); cells <= formula.number) {
                        distance_ = cells / radius;
                        weights.emplace_back(Offset{x, y, z},
                                             cells <= radius ? at(formula.operands[2], cell).value : 0);
                        all += weights.back().second * mirrors(x) * mirrors(y) * mirrors(z);
                    }
                }
            }
        }
        for (auto& tap : weights) {
            tap.second /= all;
        }
        return weights;
    }

    Quantity convolution(const Formula& formula, Offset cell) {
        const auto weights = weightsOf(formula, cell);
        const auto bothSides = [](int cells, const auto& term) {
            return cells > 0 ? term(-cells) + term(cells) : term(0);
        };
        std::vector<Quantity> columns;
        for (int distance = 0; distance <= weights.back().first[0]; ++distance) {
            columns.push_back(bothSides(distance, [&](int x) {
                std::vector<Quantity> terms;
                for (const auto& tap : weights) {
                    const auto inLayer = [&](int z) {
                        return bothSides(tap.first[1], [&](int y) {
                            return at(formula.operands[0], {cell[0] + x, cell[1] + y, cell[2] + z});
                        });
                    };
                    if (tap.first[0] == distance) {
                        terms.push_back(bothSides(tap.first[2], inLayer) * tap.second);
                    }
                }
                return total(terms);
            }));
        }
        return total(columns);
    }

    const Settings& settings_;
    const equations::Model& model_;
    const std::vector<std::vector<float>>& fields_;
    std::int64_t step_;
    double time_;
    double h_;
    double distance_ = 0;
    Offset size_{};
    std::array<std::string, 3> boundaries_;
    std::vector<int> axes_; ///< Those that are more than one cell long.
    std::map<const Formula*, std::vector<std::optional<Quantity>>> known_;
};

} // namespace

PlainEquations::PlainEquations(const Settings& settings)
    : settings_(settings), model_(equations::readModel(settings.text("model"))) {
    const equations::SubnormalsAsZero flushing;
    for (const equations::ModelField& field : model_.fields) {
        fields_.push_back(Moment(settings_, model_, fields_, 0).everywhere(field.start));
    }
}

void PlainEquations::step() {
    using Fields = std::vector<std::vector<float>>;
    using Change = equations::ModelField::Change;
    const equations::SubnormalsAsZero flushing;
    const auto formulasIn = [&](const Fields& fields, double share, Change change) {
        Moment moment(settings_, model_, fields, step_, share);
        Fields values;
        for (const equations::ModelField& field : model_.fields) {
            values.push_back(field.change == change ? moment.everywhere(field.formula)
                                                    : std::vector<float>());
        }
        return values;
    };
    const auto plus = [](Fields fields, double factor, const Fields& rates) {
        for (std::size_t field = 0; field < fields.size(); ++field) {
            for (std::size_t cell = 0; cell < rates[field].size(); ++cell) {
                fields[field][cell] += static_cast<float>(factor) * rates[field][cell];
            }
        }
        return fields;
    };

    const double dt = settings_[SettingKey<double>{"dt"}];
    const Fields next = formulasIn(fields_, 0, Change::Next);
    const Fields k1 = formulasIn(fields_, 0, Change::Rate);
    if (settings_.text("method") == "euler") {
        fields_ = plus(fields_, dt, k1);
    } else {
        const Fields k2 = formulasIn(plus(fields_, dt / 2, k1), 0.5, Change::Rate);
        const Fields k3 = formulasIn(plus(fields_, dt / 2, k2), 0.5, Change::Rate);
        const Fields k4 = formulasIn(plus(fields_, dt, k3), 1, Change::Rate);
        fields_ = plus(fields_, dt / 6, plus(plus(plus(k1, 2, k2), 2, k3), 1, k4));
    }
    for (std::size_t field = 0; field < next.size(); ++field) {
        for (std::size_t cell = 0; cell < next[field].size(); ++cell) {
            fields_[field][cell] =
                model_.fields[field].names.empty() ? next[field][cell] : std::abs(next[field][cell]);
        }
    }
    ++step_;
}

std::string PlainEquations::differenceFrom(const World& world) const {
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        const std::vector<float> theirs = wholeField(world, model_.fields[field].name);
        for (std::size_t cell = 0; cell < theirs.size(); ++cell) {
            if (std::bit_cast<std::uint32_t>(theirs[cell]) !=
                std::bit_cast<std::uint32_t>(fields_[field][cell])) {
                return fmt::format("{} in cell {} is {}, not {}", model_.fields[field].name, cell,
                                   theirs[cell], fields_[field][cell]);
            }
        }
    }
    return {};
}

float PlainEquations::term(std::size_t index, equations::Offset cell) const {
    const equations::SubnormalsAsZero flushing;
    return Moment(settings_, model_, fields_, step_).at(model_.terms[index].formula, cell).single();
}

} // namespace cellarium::reference
