#include "equations/steadiness.hpp"

#include "base/text.hpp"
#include "equations/equation_world.hpp"
#include "equations/summary.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::equations {
namespace {

/// A prime, so that a cycle of a few steps does not pass for rest.
constexpr int stepsBetweenLooks = 101;

/// Rounding can flip a cell's last bits for ever, so equality would be too much to ask. A millionth of the
/// field's present size is about ten times that noise. So a field that is tiny but grows is not at rest, and
/// one that fades away is only when it has reached 0.
double toleranceOf(const EquationWorld& world, std::size_t field) {
    const Summary summary = summaryOf(world.state(), field, world.machine());
    return 1e-6 * std::max(-summary.least, summary.greatest);
}

bool isWithin(double most, const fields::State& before, const fields::State& now, std::size_t field) {
    bool within = true;
    fields::Region{{}, now.size()}.forEachRow([&](int y, int z) {
        const float* row = now.row(field, y, z);
        within = within && std::equal(row, row + now.size()[0], before.row(field, y, z),
                                      [most](float a, float b) { return std::abs(a - b) <= most; });
    });
    return within;
}

struct LargeRate {
    std::size_t field;
    fields::Triple cell;
    float rate;
    bool operator==(const LargeRate&) const = default;
};

/// Cells also stand still where dt is so short that their changes are rounded away. What a small rate is must
/// depend on neither dt nor the model's units. So it is one that a slight change of the fields could cancel:
/// each field is nudged in turn, and what that does to a cell's rate adds to its allowance.
std::optional<LargeRate> findLargeRate(const EquationWorld& world, Progress& progress) {
    const fields::State& state = world.state();
    const MemoryAccount& memory = world.machine().memory;
    const Model& model = definitionOf(world.settings()).model;
    const double dt = world.settings()[dtKey];
    std::vector<std::size_t> rated; // By plane of the rates.
    std::vector<const Formula*> formulas;
    for (std::size_t field = 0; field < model.fields.size(); ++field) {
        if (model.fields[field].change == ModelField::Change::Rate) {
            rated.push_back(field);
            formulas.push_back(&model.fields[field].formula);
        }
    }
    if (rated.empty()) {
        return std::nullopt;
    }
    const int count = static_cast<int>(rated.size());
    const Scheme scheme = schemeOf(world.settings());
    Evaluator evaluator(valuesOf(model, scheme, formulas), scheme, state, world.machine());
    const auto ratesIn = [&](const fields::State& cells) {
        fields::Planes<float> found(state.size(), memory, count);
        std::vector<Grid> results(count);
        for (int plane = 0; plane < count; ++plane) {
            results[plane] = gridOf(found, plane);
        }
        evaluator.run(cells, world.inputs(), 1, results, [](const ResultRow&) { return true; }, progress);
        progress.throwIfCancelled();
        return found;
    };
    const auto forEachCell = [&](const auto& visit) {
        fields::forEachRow(state.size(), progress, [&](int y, int z) {
            for (int x = 0; x < state.size()[0]; ++x) {
                visit(x, y, z);
            }
        });
    };

    const fields::Planes<float> rates = ratesIn(state);
    fields::Planes<float> allowances(state.size(), memory, count);
    const auto allowFor = [&](int nudgedPlane, const auto& nudge) {
        fields::State nudged(state, memory, progress);
        forEachCell([&](int x, int y, int z) {
            float& value = nudged.editRow(rated[nudgedPlane], y, z)[x];
            value += static_cast<float>(nudge(value, x, y, z));
        });
        const fields::Planes<float> others = ratesIn(nudged);
        forEachCell([&](int x, int y, int z) {
            for (int plane = 0; plane < count; ++plane) {
                const float change = std::abs(others.row(y, z, plane)[x] - rates.row(y, z, plane)[x]);
                allowances.row(y, z, plane)[x] += std::isfinite(change) ? change : 0;
            }
        });
    };
    for (int plane = 0; plane < count; ++plane) {
        // Reactions answer to the first. Diffusion answers only to a ripple, and strongly, so that is
        // smaller.
        const double tolerance = toleranceOf(world, rated[plane]);
        allowFor(plane, [](float value, int, int, int) { return -1e-4 * value; });
        allowFor(plane, [&](float, int x, int y, int z) {
            return (x + y + z) % 2 == 0 ? tolerance : 3 * tolerance;
        });
    }
    for (int plane = 0; plane < count; ++plane) {
        // A position's rate is a velocity, which is itself known no better than its own rate allows.
        allowFor(plane, [&](float, int x, int y, int z) {
            return stepsBetweenLooks * dt * allowances.row(y, z, plane)[x];
        });
    }

    const double leastRate =
        1e-30 / dt; // A field that fades away stops short of 0, where its changes underflow.
    std::optional<LargeRate> largest;
    forEachCell([&](int x, int y, int z) {
        for (int plane = 0; plane < count; ++plane) {
            const float rate = rates.row(y, z, plane)[x];
            if (std::abs(rate) > allowances.row(y, z, plane)[x] + leastRate &&
                (!largest || std::abs(rate) > std::abs(largest->rate))) {
                largest = {rated[plane], {x, y, z}, rate};
            }
        }
    });
    return largest;
}

} // namespace

Watch watchForRest() {
    struct Look {
        Settings settings; ///< They keep the state's table alive.
        fields::State state;
        std::optional<LargeRate> large;
    };
    return [last = std::shared_ptr<const Look>()](const World& any, Progress& progress) mutable {
        const auto& world = dynamic_cast<const EquationWorld&>(any);
        const fields::State& now = world.state();
        const std::vector<std::size_t>& changing = now.table().stored(true);
        const auto rests = [&](std::size_t field) {
            return isWithin(toleranceOf(world, field), last->state, now, field);
        };
        const auto isStuck = [&](std::size_t field) { return isWithin(0, last->state, now, field); };

        const bool atRest =
            last && last->settings == world.settings() && std::ranges::all_of(changing, rests);
        const auto stuckWith = atRest && std::ranges::all_of(changing, isStuck) ? last->large : std::nullopt;
        last.reset(); // Makes room for the next copies.
        std::optional<LargeRate> large;
        if (atRest) {
            large = findLargeRate(world, progress);
            if (!large) {
                return BigInt();
            }
            if (large == stuckWith) {
                throw LimitError(fmt::format("the world stands still but is not steady: {} has a rate of "
                                             "{:.3g} at {}, and with dt = {} "
                                             "each step's change is lost in rounding; take a longer dt",
                                             now.table()[large->field].name, large->rate,
                                             cellText(large->cell, world.kind().dimensions),
                                             world.settings()[dtKey]));
            }
        }
        last = std::make_shared<const Look>(
            Look{world.settings(), {now, world.machine().memory, progress}, large});
        return BigInt(stepsBetweenLooks);
    };
}

} // namespace cellarium::equations
