#pragma once

#include "desert/step/rows.hpp"

/// Stage 4 of a step, for one row. Part of step.kernel.cpp.
namespace cellarium::desert {
namespace {

/// The cells of one row where life may begin.
struct RowOrigins {
    const std::uint32_t* first;
    const std::uint32_t* last;
    std::uint32_t rowStart;
};

/// Lines of the world that the tile will soon need. They are fetched bit by bit during the reactions, which
/// leave the memory bus idle.
struct Upcoming {
    const float* const* first;
    const float* const* last;

    void prefetch(int x) const {
        for (const float* const* line = first; line != last; ++line) {
            for (int offset = 0; offset < Pair::size; offset += 16) {
                __builtin_prefetch(*line + x + offset, 0, 2);
            }
        }
    }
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
          wet_(atMost(16 / unit * water_, 1)),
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
        Pair died = atMost(rounded(rates_.death * (0.1F + wet_) * (life_ + 0.002F * unit)), life_);
        move(died, life_, minerals_);
        move(rounded(0.125F * died), minerals_, dissolved_);
    }

    /// In the cells where `distance` is 0.
    void originate(Pair distance) {
        Pair amount = rounded(fit() * atMost(organics_, unit));
        const auto chosen = [](Floats place, Floats value) {
            return xsimd::select(place == Floats(0), value, Floats(0));
        };
        move({chosen(distance.first, amount.first), chosen(distance.second, amount.second)}, organics_,
             life_);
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

    /// Returns what it cut from the pools. Each cut is exact, and together they are far below 16.
    Pair bury() {
        const auto cut = [](Pair& pool) {
            Pair excess = positivePart(pool - poolLimit * unit);
            pool -= excess;
            return excess;
        };
        return cut(minerals_) + cut(dissolved_) + cut(organics_) + cut(life_);
    }

    void storeMatter() const {
        store(row_.minerals + x_, minerals_);
        store(row_.dissolved + x_, dissolved_);
        store(row_.organics + x_, organics_);
        store(row_.life + x_, life_);
    }

    /// Stores the water that is left, and returns what evaporated, seeped or drained away.
    [[nodiscard]] Pair dry() const {
        Pair dried = rounded((rates_.evaporation * heat_ + rates_.seepage * at(row_.permeability)) *
                             (1 - 0.8F * at(row_.retention)) * (water_ + 0.02F * unit));
        Pair kept = atMost(positivePart(water_ - dried), poolLimit * unit);
        store(row_.water + x_, kept);
        return water_ - kept;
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
[[gnu::flatten, gnu::noinline]] Flows reactRow(Row& row, const Columns columns, const Rates rates,
                                               const Sky& sky, const RowOrigins origins,
                                               const Upcoming upcoming) {
    const float sun = sky.sun;
    const float sunward = 0.15F * sky.east / unit;
    const float growth = rates.growth / (unit * unit);
    Ints waterOut = 0;
    Ints renewed = 0;
    Ints netFromBedrock = 0;
    std::int64_t buried = 0;
    for (int x = 0; x < columns.count; x += Pair::size) {
        upcoming.prefetch(x);
        Reactions cells(row, x, rates);
        // Water and heat stand between the reactions, to give the processor independent work.
        cells.weatherAndPrecipitate();
        waterOut += columns.booked(cells.dry(), x);
        cells.synthesiseAndDecay();
        cells.growAndDie(growth);
        cells.warm(sun, sunward);
        for (const std::uint32_t* cell = origins.first; cell != origins.last; ++cell) [[unlikely]] {
            cells.originate(Pair::at(columns.worldX + x) - static_cast<float>(*cell - origins.rowStart));
        }
        Pair gained = cells.exchangeWithBedrock();
        const Ints first = columns.booked(gained.first, x);
        const Ints second = columns.booked(gained.second, x + lanes);
        netFromBedrock += first + second;
        renewed += xsimd::max(first, Ints(0)) + xsimd::max(second, Ints(0));
        if (cells.overflows()) [[unlikely]] {
            buried += sumOfLanes(columns.booked(cells.bury(), x));
        }
        cells.storeMatter();
    }
    upcoming.prefetch(columns.count); // The world's lines do not start where the tile's do.
    return {.waterOut = sumOfLanes(waterOut),
            .matterIn = sumOfLanes(renewed),
            .matterOut = buried + sumOfLanes(renewed - netFromBedrock)};
}

} // namespace
} // namespace cellarium::desert
