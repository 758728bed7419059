#include "desert/story/cell_outlook.hpp"

#include "base/text.hpp"
#include "desert/step/stepper.hpp"
#include "desert/story/names.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::desert {
namespace {

using PatchLines = std::array<int, smallestSide>;

/// The world's columns or rows that a patch around `place` takes. Near an edge they are the first and the
/// last few, so that the patch's edges are the world's.
PatchLines linesAround(int place, int size) {
    constexpr int half = smallestSide / 2;
    const bool isNearEdge = place < half / 2 || place >= size - half / 2;
    const int first = isNearEdge ? 0 : std::clamp(place - half, 0, size - smallestSide);
    PatchLines lines;
    std::iota(lines.begin(), lines.end(), first);
    if (isNearEdge) {
        std::iota(lines.begin() + half, lines.end(), size - half);
    }
    return lines;
}

/// A world of the smallest size, in which one cell takes the same step as a cell of a larger world.
class Patch {
public:
    /// What a trial may change before the step.
    struct Conditions {
        State& state;
        Rates& rates;
        float& sun;
    };
    struct Outcome {
        Flows flows; ///< Of the one cell.
        double waterChange;
        double growth;
    };

    Patch(const State& state, const Parameters& parameters, int worldX, int worldY, simd::Isa isa)
        : columns_(linesAround(worldX, parameters.grid.width)),
          rows_(linesAround(worldY, parameters.grid.height)),
          x_(static_cast<int>(std::ranges::find(columns_, worldX) - columns_.begin())),
          y_(static_cast<int>(std::ranges::find(rows_, worldY) - rows_.begin())),
          cellsSkipped_(worldY * parameters.grid.width + worldX - (y_ * smallestSide + x_)),
          world_(state),
          parameters_(shrunk(parameters)),
          weather_(parameters, state.step),
          before_(parameters_, {}),
          after_(parameters_.layout(), {}),
          kernels_(simd::kernelsFor<StepKernels>(isa)),
          scratch_(kernels_.scratchBytes) {
        before_.step = state.step;
    }

    [[nodiscard]] float& at(State& state, Field field) const { return state.fields.row(y_, field)[x_]; }

    /// Calls visit(x, y, direction) for the cell's neighbours in the patch.
    void forEachNeighbour(FunctionRef<void(int, int, const char*)> visit) const {
        const Grid& grid = parameters_.grid;
        for (const auto& [x, y, direction] :
             {std::tuple(grid.column(x_ - 1), y_, "west"), std::tuple(grid.column(x_ + 1), y_, "east"),
              std::tuple(x_, grid.row(y_ - 1), "north"), std::tuple(x_, grid.row(y_ + 1), "south")}) {
            if (x != x_ || y != y_) {
                visit(x, y, direction);
            }
        }
    }

    /// Of the land and its water, beside this cell.
    [[nodiscard]] double surfaceAt(int x, int y) const {
        const int seamsDown = y_ - y == smallestSide - 1 ? 1 : y - y_ == smallestSide - 1 ? -1 : 0;
        return world_.land().row(rows_[y], Property::Elevation)[columns_[x]] +
               world_.waterAt(columns_[x], rows_[y]) - seamsDown * double{parameters_.seamDrop()};
    }

    /// Steps a fresh copy of the world's cells, after the change.
    Outcome stepWith(FunctionRef<void(Conditions)> change) {
        copy(world_.fields, before_.fields);
        copy(world_.land(), before_.editLand());
        copy(world_.genomes, before_.genomes);
        copy(world_.lakes, before_.lakes);
        Pass pass = PassPlan(before_, after_, parameters_, Origins(), 1).pass();
        StepInputs& inputs = pass.inputs[0];
        inputs = {.sky = skyOfPatch(), .heredityStem = inputs.heredityStem + cellsSkipped_};
        change({before_, pass.rates, inputs.sky.sun});

        int end = y_ + 1;
        const Flows flows = kernels_.advanceTile(
            pass, {x_, y_, x_ + 1, end}, {[](void* row, int) { return *static_cast<int*>(row); }, &end},
            scratch_.as<void>());
        const double water = before_.waterAt(x_, y_);
        const double life = at(before_, Field::Life);
        before_.swapCells(after_);
        return {flows, before_.waterAt(x_, y_) - water, life > 0 ? at(before_, Field::Life) / life - 1 : 0};
    }

private:
    static Parameters shrunk(Parameters parameters) {
        parameters.grid.width = smallestSide;
        parameters.grid.height = smallestSide;
        return parameters;
    }

    template <class Value>
    void copy(const fields::Planes<Value>& from, fields::Planes<Value>& to) const {
        for (int plane = 0; plane < from.count(); ++plane) {
            for (int y = 0; y < smallestSide; ++y) {
                pick(from.row(rows_[y], 0, plane), columns_, to.row(y, 0, plane));
            }
        }
    }

    template <class Value>
    static const Value* pick(const Value* from, const PatchLines& lines, Value* to) {
        std::ranges::transform(lines, to, [from](int line) { return from[line]; });
        return to;
    }

    Sky skyOfPatch() {
        Sky sky = weather_.sky();
        for (int layer = 0; layer < stormLayers; ++layer) {
            sky.columnTables[layer] = pick(sky.columnTables[layer], columns_, stormColumns_[layer]);
            sky.stormRows[layer] = pick(sky.stormRows[layer], rows_, stormRows_[layer]);
        }
        sky.firstNodes = pick(sky.firstNodes, columns_, firstNodes_);
        sky.bands = pick(sky.bands, rows_, bands_);
        return sky;
    }

    PatchLines columns_;
    PatchLines rows_;
    int x_; ///< Of the cell, in the patch.
    int y_;
    std::uint32_t
        cellsSkipped_; ///< The cell's number in the world less that in the patch. Its luck goes by that.
    const State& world_;
    Parameters parameters_;
    Weather weather_; ///< The world's.
    State before_;
    Cells after_;
    const StepKernels& kernels_;
    Pages scratch_;
    // The tables of the patch's Sky.
    float stormColumns_[stormLayers][smallestSide]{};
    float stormRows_[stormLayers][smallestSide]{};
    int firstNodes_[smallestSide]{};
    int bands_[smallestSide]{};
};

WaterOutlook waterOutlookOf(Patch& patch) {
    const auto depthOf = [](std::int64_t quanta) { return static_cast<double>(quanta) / quantaPerUnit; };
    const auto lost = [&](const Patch::Outcome& outcome, Loss loss) {
        return depthOf(outcome.flows.lost[static_cast<int>(loss)]);
    };
    // What the ledger does not account for has crossed the cell's sides.
    const auto netInflowOf = [&](const Patch::Outcome& outcome) {
        return outcome.waterChange - depthOf(outcome.flows.waterIn) + lost(outcome, Loss::Evaporation) +
               lost(outcome, Loss::Seepage) + lost(outcome, Loss::Transpiration) +
               lost(outcome, Loss::WaterRunoff);
    };
    const Patch::Outcome actual = patch.stepWith([](Patch::Conditions) {});
    // Neighbours whose ground holds all their water give none, and take as much as before.
    const double outflow = -netInflowOf(patch.stepWith([&](Patch::Conditions conditions) {
        patch.forEachNeighbour([&](int x, int y, const char*) {
            conditions.state.editLand().row(y, Property::Retention)[x] = 100;
        });
    }));
    WaterOutlook water{.rain = depthOf(actual.flows.waterIn),
                       .inflow = netInflowOf(actual) + outflow,
                       .outflow = outflow,
                       .evaporation = lost(actual, Loss::Evaporation),
                       .seepage = lost(actual, Loss::Seepage),
                       .transpiration = lost(actual, Loss::Transpiration),
                       .runoff = lost(actual, Loss::WaterRunoff)};
    double lowest = std::numeric_limits<double>::infinity();
    patch.forEachNeighbour([&](int x, int y, const char* direction) {
        if (patch.surfaceAt(x, y) < lowest) {
            lowest = patch.surfaceAt(x, y);
            water.downhill = direction;
        }
    });
    return water;
}

/// Gives the cell what a good place has of one thing.
void removeLimit(Limit limit, const Patch& patch, Patch::Conditions conditions) {
    constexpr float plenty = 0.5F; // Of water, heat or life. Of food it is twice that.
    State& state = conditions.state;
    const auto raise = [&](Field field, float least) {
        patch.at(state, field) = std::max(patch.at(state, field), least);
    };
    const auto lower = [&](Field field, float most) {
        patch.at(state, field) = std::min(patch.at(state, field), most);
    };
    switch (limit) {
    case Limit::Water: // Grazing and being grazed take damp ground on both sides.
        patch.forEachNeighbour([&](int x, int y, const char*) {
            float& water = state.fields.row(y, Field::Water)[x];
            water = std::max(water, plenty);
        });
        return raise(Field::Water, plenty);
    case Limit::Cold:
        return raise(Field::Heat, plenty);
    case Limit::Heat:
        return lower(Field::Heat, plenty);
    case Limit::Organics:
        return raise(Field::Organics, 2 * plenty);
    case Limit::Dissolved:
        return raise(Field::Dissolved, 2 * plenty);
    case Limit::Room:
        return lower(Field::Life, plenty);
    case Limit::Light:
        conditions.sun = 1;
        return;
    case Limit::Grazers:
        conditions.rates.appetite = 0;
        return;
    case Limit::Prey:
        return patch.forEachNeighbour([&](int x, int y, const char*) {
            state.genomes.row(y)[x] = genomeOf(fullGene, 0, 0, 0, 0);
            state.fields.row(y, Field::Life)[x] = plenty;
        });
    }
}

LifeOutlook lifeOutlookOf(Patch& patch, float life, std::optional<Genome> genome) {
    constexpr float sownLife = 0.0625F;
    constexpr float leastLife = 0.001F; // The growth of less is only a few quanta.
    LifeOutlook outlook{.isSown = life < leastLife, .genome = genome};
    const auto growthWithout = [&](std::optional<Limit> limit) {
        const auto change = [&](Patch::Conditions conditions) {
            conditions.rates.spread = 0;
            conditions.rates.crowding = 0;
            patch.at(conditions.state, Field::Life) = outlook.isSown ? sownLife : life;
            if (limit) {
                removeLimit(*limit, patch, conditions);
            }
        };
        return patch.stepWith(change).growth;
    };
    outlook.growth = growthWithout(std::nullopt);

    std::vector limits{Limit::Water, Limit::Cold, Limit::Heat, Limit::Organics};
    if (genome) {
        limits.insert(limits.end(), {Limit::Dissolved, Limit::Light, Limit::Room,
                                     kindOf(*genome) == LifeKind::Grazer ? Limit::Prey : Limit::Grazers});
    }
    double best = outlook.growth + std::max(1e-4, std::abs(outlook.growth) / 10); // Less is no real help.
    for (const Limit limit : limits) {
        if (const double growth = growthWithout(limit); growth > best) {
            best = growth;
            outlook.limit = limit;
            outlook.growthUnlimited = growth;
        }
    }
    return outlook;
}

/// Such as "grow by 1.2%".
std::string changeText(double growth, std::string_view ending) {
    if (std::abs(growth) < 0.00005) { // It would read 0.00%.
        return fmt::format("change{} by under 0.01%", ending);
    }
    return fmt::format("{}{} by {:.{}f}%", growth < 0 ? "shrink" : "grow", ending, 100 * std::abs(growth),
                       std::abs(growth) < 0.01 ? 2 : 1);
}

std::string lifeText(const LifeOutlook& life) {
    // In the order of Limit.
    constexpr std::pair<const char*, const char*> words[] = {
        {"It is short of water", "with plenty"},
        {"It is too cold", "if warmer"},
        {"It is too hot", "if cooler"},
        {"It is short of organics", "with plenty"},
        {"It is short of dissolved matter", "with plenty"},
        {"It is short of light", "at noon"},
        {"It is crowded", "with room"},
        {"It is short of plants to eat", "among them"},
        {"It is being grazed", "if left alone"}};
    const std::string name = !life.genome  ? "Life"
                             : life.isSown ? "A " + nounOf(kindOf(*life.genome))
                                           : nameOf(*life.genome);
    const std::string state =
        life.isSown ? fmt::format("{} sown here would {} a step.", name, changeText(life.growth, ""))
                    : fmt::format("{} {} a step.", name, changeText(life.growth, "s"));
    if (!life.limit) {
        return state + " No one thing would help it much.";
    }
    const auto& [lack, remedy] = words[static_cast<int>(*life.limit)];
    return fmt::format("{} {}: {} it would {}.", state, lack, remedy, changeText(life.growthUnlimited, ""));
}

/// Such as "0.0012 (70% runs east, 30% evaporates)". Empty if all parts are 0.
std::string sharesText(std::vector<std::pair<double, std::string>> parts) {
    const auto sumOf = [](const auto& all) {
        return std::accumulate(all.begin(), all.end(), 0.0,
                               [](double sum, const auto& part) { return sum + part.first; });
    };
    const double total = sumOf(parts);
    if (total <= 0) {
        return "";
    }
    std::erase_if(parts, [total](const auto& part) { return part.first < total / 200; });
    std::ranges::sort(parts, std::greater());
    for (auto& part : parts) {
        part.first = std::round(100 * part.first / total);
    }
    // The largest takes up the others' rounding, so that they add up to 100.
    parts.front().first -= sumOf(parts) - 100;
    std::ranges::sort(parts, std::greater());
    const auto textOf = [&](const auto& part) {
        return (parts.size() == 1 ? "all " : fmt::format("{:.0f}% ", part.first)) + part.second;
    };
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(total))), 0, 6);
    return fmt::format("{:.{}f} ({})", total, decimals, joined(parts, ", ", textOf));
}

std::string waterText(const WaterOutlook& water) {
    const std::string gains = sharesText({{water.rain, "rain"}, {water.inflow, "from uphill"}});
    const std::string losses = sharesText({{water.outflow, fmt::format("runs {}", water.downhill)},
                                           {water.evaporation, "evaporates"},
                                           {water.seepage, "seeps away"},
                                           {water.transpiration, "goes to leaves"},
                                           {water.runoff, "runs off the edge"}});
    if (gains.empty() && losses.empty()) {
        return "No water comes or goes.";
    }
    return fmt::format("Water gains {} and loses {}.", gains.empty() ? "nothing" : gains,
                       losses.empty() ? "nothing" : losses);
}

} // namespace

CellOutlook outlookOf(const State& state, const Parameters& parameters, int x, int y, simd::Isa isa) {
    Patch patch(state, parameters, x, y, isa);
    const auto genome = parameters.evolves ? std::optional(state.genomes.row(y)[x]) : std::nullopt;
    return {waterOutlookOf(patch), lifeOutlookOf(patch, state.fields.row(y, Field::Life)[x], genome)};
}

std::string explanationOf(const CellOutlook& outlook) {
    return lifeText(outlook.life) + '\n' + waterText(outlook.water);
}

} // namespace cellarium::desert
