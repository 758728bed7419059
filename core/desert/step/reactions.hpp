#pragma once

#include "desert/noise.hpp"
#include "desert/step/rows.hpp"

/// Stage 4 of a step, for one row. Part of step.kernel.cpp.
namespace cellarium::desert {
namespace {

/// The cells of one row where life may begin.
struct RowOrigins {
    const std::uint32_t* first;
    const std::uint32_t* last;
    std::uint32_t rowStart;
    std::uint32_t stem; ///< The hash that chose a cell is mix(stem + cell).
    Genome founder;
};

/// Lines of the world that the tile will soon need. They are fetched bit by bit during the reactions, which
/// leave the memory bus idle.
struct Upcoming {
    const char* const* first; ///< Each has four bytes for a column.
    const char* const* last;

    void prefetch(int x) const {
        for (const char* const* line = first; line != last; ++line) {
            for (int offset = 0; offset < Pair::size; offset += 16) {
                __builtin_prefetch(*line + sizeof(float) * (x + offset), 0, 2);
            }
        }
    }
};

struct Drying {
    Pair evaporated, seeped;
};

/// The reactions of two vectors of cells.
class Reactions {
public:
    Reactions(Row& row, int x, const Rates& rates)
        : row_(row),
          x_(x),
          rates_(rates),
          water_(at(row.water)),
          heat_(at(row.heat)),
          storm_(at(row.storm)),
          wet_(wetOf(water_)),
          pond_(atMost(positivePart(scaledPlus(1 / unit, water_, -0.3F)), 1)),
          minerals_(at(row.minerals)),
          dissolved_(at(row.dissolved)),
          organics_(at(row.organics)),
          life_(at(row.life)) {}

    void weatherAndPrecipitate() {
        move(rounded(rates_.weathering * (0.2F + at(row_.catalysis)) * scaledPlus(0.5F, wet_, storm_) *
                     minerals_),
             minerals_, dissolved_);
        move(rounded(rates_.precipitation * positivePart(dissolved_ - scaledPlus(2, water_, 0.25F * unit))),
             dissolved_, minerals_);
    }

    void synthesiseAndDecay() {
        move(rounded(rates_.synthesis * at(row_.catalysis) * wet_ * (1 - 0.8F * pond_) * heat_ *
                     atMost(dissolved_, unit) * positivePart(scaledPlus(-0.5F / unit, organics_, 1))),
             dissolved_, organics_);
        Pair decayed = rounded(rates_.decay * (0.1F + wet_) * heat_ * organics_);
        move(decayed, organics_, minerals_);
        move(rounded(0.75F * decayed), minerals_, dissolved_);
    }

    /// `growth` is the rate for pools in quanta.
    void growAndDie(float growth) {
        if (!anyAbove(life_, 0)) {
            return;
        }
        move(rounded(organics_ * atMost(growth * fit() * life_ * (0.02F * unit + life_), 0.5F)), organics_,
             life_);
        die(rates_.death * (0.1F + wet_) * (life_ + 0.002F * unit));
    }

    /// Takes the place of growAndDie. Returns the water that the leaves use.
    Pair liveByGenes(float growth, float sun) {
        if (!anyAbove(life_, 0)) {
            return 0;
        }
        Pair leaves = trait(Gene::Leaves);
        Pair roots = trait(Gene::Roots);
        Pair selfFeeding = selfFeedingOf(trait(Gene::Grazing));
        Pair yield = selfFeeding * leftByThorns(trait(Gene::Thorns));
        Pair fitness = fit();
        move(
            rounded(organics_ *
                    atMost(growth * fitness * life_ * (0.02F * unit + life_) * (yield * (1 - leaves)), 0.5F)),
            organics_, life_);

        Pair density = 1 / unit * life_;
        Pair watered = atMost((2.5F + rates_.taproot * roots * (1 - storm_)) * (1 / unit * water_), 1);
        Pair share = rates_.photosynthesis * leaves * yield * fitness * (0.5F + 0.5F * sun) * density *
                     positivePart(1 - density) * watered * (1 + roots * (rates_.reach * density - 1));
        Pair made = rounded(atMost(dissolved_ * atMost(share, 0.5F), largestAmount));
        move(made, dissolved_, life_);

        Pair hardiness = atLeast(leaves, 1 - selfFeeding);
        die(rates_.death * (0.1F + wet_) * (life_ + 0.002F * unit) * (1 - rates_.longevity * hardiness) +
            rates_.wilting * leaves * (1 - wet_) * life_);
        return rounded(atMost(rates_.thirst * made, largestAmount));
    }

    /// In the cells whose x in the world is `place`. Those whose new life exceeds their old take the genome.
    void originate(const std::int32_t* worldX, std::int32_t place, Genome genome) {
        float amounts[Pair::size];
        float lives[Pair::size];
        store(amounts, rounded(fit() * atMost(organics_, unit)));
        store(lives, life_);
        for (int lane = 0; lane < Pair::size; ++lane) {
            if (worldX[x_ + lane] != place) {
                amounts[lane] = 0;
            } else if (amounts[lane] > lives[lane]) {
                row_.genome[x_ + lane] = genome;
            }
        }
        move(Pair::at(amounts), organics_, life_);
    }

    /// Returns what the minerals gained.
    Pair exchangeWithBedrock() {
        Pair gained = rounded(rates_.bedrock * (unit - minerals_));
        minerals_ += gained;
        return gained;
    }

    [[nodiscard]] bool overflows() const {
        return anyAbove(atLeast(atLeast(minerals_, dissolved_), atLeast(organics_, life_)), poolLimit * unit);
    }

    /// Moves what the pools hold above their limit into those that have room, minerals first. Returns what
    /// is left once all four are full. Every sum is exact, as the excess is far below 16.
    Pair shareOutExcess() {
        Pair* const pools[] = {&minerals_, &dissolved_, &organics_, &life_};
        Pair excess = 0;
        for (Pair* pool : pools) {
            move(positivePart(*pool - poolLimit * unit), *pool, excess);
        }
        for (Pair* pool : pools) {
            move(atMost(excess, poolLimit * unit - *pool), excess, *pool);
        }
        return excess;
    }

    void storeMatter() const {
        store(row_.minerals + x_, minerals_);
        store(row_.dissolved + x_, dissolved_);
        store(row_.organics + x_, organics_);
        store(row_.life + x_, life_);
    }

    /// Stores the water that evaporation and seepage leave, and returns what each took.
    [[nodiscard]] Drying dry() const {
        Pair exposed = (1 - 0.8F * at(row_.retention)) * (water_ + 0.02F * unit);
        Pair evaporated = atMost(rounded(rates_.evaporation * heat_ * exposed), water_);
        Pair left = water_ - evaporated;
        Pair seeped = atMost(rounded(rates_.seepage * at(row_.permeability) * exposed), left);
        store(row_.water + x_, left - seeped);
        return {evaporated, seeped};
    }

    /// After dry(): takes the water that leaves use, if there is as much, and returns it.
    [[nodiscard]] Pair transpire(Pair used) const {
        Pair taken = atMost(used, at(row_.water));
        store(row_.water + x_, at(row_.water) - taken);
        return taken;
    }

    /// Stores the new heat. `sunward` turns a slope in quanta into a tilt.
    void warm(float sun, float sunward) const {
        Pair warmth = 0.25F;
        if (sun > 0) {
            Pair tilt = atMost(atLeast(sunward * at(row_.slope), -0.5F), 0.5F);
            Pair light = sun * (1 - 0.7F * storm_) * (1 - at(row_.albedo)) * (1 + tilt);
            warmth += light * (0.8F - 0.3F * wet_);
        }
        Pair heat = heat_ + rates_.exchange * (1 - 0.75F * pond_) * (warmth - 0.1F * storm_ - heat_);
        store(row_.heat + x_, (heat + 12) - 12);
    }

private:
    [[nodiscard]] Pair at(const Line& line) const { return Pair::at(line + x_); }
    [[nodiscard]] Pair fit() const { return wet_ * Pair(heatWindow(heat_.first), heatWindow(heat_.second)); }

    [[nodiscard]] Pair trait(Gene gene) const {
        return {traitOf(load(row_.genome + x_), gene), traitOf(load(row_.genome + x_ + lanes), gene)};
    }

    void die(Pair amount) {
        Pair died = atMost(rounded(amount), life_);
        move(died, life_, minerals_);
        move(rounded(0.125F * died), minerals_, dissolved_);
    }

    static void move(Pair amount, Pair& from, Pair& to) {
        from -= amount;
        to += amount;
    }

    Row& row_;
    int x_;
    const Rates& rates_;
    Pair water_, heat_, storm_, wet_, pond_; // As the transport left them.
    Pair minerals_, dissolved_, organics_, life_;
};

/// Changes the row in place, and returns what crossed the border in owned cells.
template <bool Evolves>
[[gnu::flatten, gnu::noinline]] Flows reactRow(Row& row, const Columns columns, const Rates rates,
                                               const Sky& sky, const RowOrigins origins,
                                               const Upcoming upcoming) {
    const float sun = sky.sun;
    const float sunward = 0.15F * sky.east / unit;
    const float growth = rates.growth / (unit * unit);
    Ints evaporated = 0;
    Ints seeped = 0;
    Ints transpired = 0;
    Ints renewed = 0;
    Ints netFromBedrock = 0;
    std::int64_t buried = 0;
    for (int x = 0; x < columns.count; x += Pair::size) {
        upcoming.prefetch(x);
        Reactions cells(row, x, rates);
        // Water and heat stand between the reactions, to give the processor independent work.
        cells.weatherAndPrecipitate();
        Drying drying = cells.dry();
        evaporated += columns.booked(drying.evaporated, x);
        seeped += columns.booked(drying.seeped, x);
        cells.synthesiseAndDecay();
        if constexpr (Evolves) {
            transpired += columns.booked(cells.transpire(cells.liveByGenes(growth, sun)), x);
        } else {
            cells.growAndDie(growth);
        }
        cells.warm(sun, sunward);
        for (const std::uint32_t* cell = origins.first; cell != origins.last; ++cell) [[unlikely]] {
            cells.originate(columns.worldX, static_cast<std::int32_t>(*cell - origins.rowStart),
                            origins.founder | mix(mix(origins.stem + *cell)) << hueShift);
        }
        Pair gained = cells.exchangeWithBedrock();
        const Ints first = columns.booked(gained.first, x);
        const Ints second = columns.booked(gained.second, x + lanes);
        netFromBedrock += first + second;
        renewed += xsimd::max(first, Ints(0)) + xsimd::max(second, Ints(0));
        if (cells.overflows()) [[unlikely]] {
            buried += sumOfLanes(columns.booked(cells.shareOutExcess(), x));
        }
        cells.storeMatter();
    }
    upcoming.prefetch(columns.count); // The world's lines do not start where the tile's do.
    Flows flows{.matterIn = sumOfLanes(renewed)};
    lostIn(flows, Loss::Evaporation) = sumOfLanes(evaporated);
    lostIn(flows, Loss::Seepage) = sumOfLanes(seeped);
    lostIn(flows, Loss::Transpiration) = sumOfLanes(transpired);
    lostIn(flows, Loss::Burial) = buried + sumOfLanes(renewed - netFromBedrock);
    return flows;
}

} // namespace
} // namespace cellarium::desert
