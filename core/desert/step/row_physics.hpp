#pragma once

#include "desert/floats.hpp"
#include "desert/step/step_kernels.hpp"

/// The model's equations for one row of a tile. Part of step.kernel.cpp.
///
/// Pools and elevation are counted in quanta here, so that the model's Q is one rounding instruction.
/// Scaling by a power of two changes no digit of a float, so the results are those of the formulas as
/// written. For the same reason, a product by a power of two may be fused with the sum that follows it.
namespace cellarium::desert {
namespace {

constexpr float unit = quantaPerUnit;

/// A value for each column of a tile, and room for the neighbour of the last.
using Line = float[tileColumns + 16];

struct alignas(64) Row {
    Line water, minerals, dissolved, organics, heat, life;
    // The parts of the formulas that depend on the land and the rates alone.
    Line elevation, slope, retained, runoff, diffusivity, weathering, synthesis, seepage, drying, absorption;
    // Set by rainOn().
    Line storm, conductance, outflowLimit, concentration, dispersal;
    // Set by transport() of the row above.
    Line waterFromAbove, dissolvedFromAbove, organicsFromAbove, lifeFromAbove, heatAbove;
};

/// The columns of a tile, halo included.
struct Columns {
    int count;
    bool wrap;           ///< The last is the left neighbour of the first. Otherwise the ends are closed.
    const float* worldX; ///< Each one's place in the world.
    const std::int32_t* owned; ///< All ones where the tile keeps the result, and so the books.
};

/// The cells of one row where life may begin.
struct RowOrigins {
    const std::uint32_t* first;
    const std::uint32_t* last;
    std::uint32_t rowStart;
};

/// To the nearest whole number, ties to even; for up to 2^22.
[[gnu::always_inline]] inline Floats rounded(Floats quanta) {
    if constexpr (simd::thisIsa == simd::Isa::Sse2) {
        return (quanta + 12 * unit) - 12 * unit;
    } else {
        return xsimd::nearbyint(quanta);
    }
}

/// powerOfTwo·x + y
[[gnu::always_inline]] inline Floats scaledPlus(float powerOfTwo, Floats x, Floats y) {
    return xsimd::fma(Floats(powerOfTwo), x, y);
}

/// The last lane of `before`, then all but the last of `values`.
template <std::size_t... Lane>
[[gnu::always_inline]] inline Floats slidIn(Floats before, Floats values, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(before.data, values.data, (Lane + lanes - 1)...);
}

[[gnu::always_inline]] inline Floats leftNeighbours(Floats before, Floats values) {
    return slidIn(before, values, std::make_index_sequence<lanes>());
}

[[gnu::always_inline]] inline Ints booked(Floats quanta, const Columns& columns, int x) {
    return xsimd::to_int(quanta) & Ints::load_aligned(columns.owned + x);
}

/// Stage 1, and each cell's own part of stage 2. Returns the rain that fell on owned cells.
/// `stormColumns` are the sky's, for the tile's columns.
inline std::int64_t rainOn(Row& row, const Columns columns, const Line* stormColumns, const Sky& sky, int y,
                           const Rates& rates) {
    Floats stormRow[stormLayers];
    for (int layer = 0; layer < stormLayers; ++layer) {
        stormRow[layer] = 2 * sky.stormRows[layer][y];
    }
    const Floats threshold = 2 * sky.threshold;
    const Floats peakRain = rates.rain * unit;
    Ints fallen = 0;
    for (int x = 0; x < columns.count; x += lanes) {
        Floats cloud = load(stormColumns[0] + x) * stormRow[0];
        for (int layer = 1; layer < stormLayers; ++layer) {
            cloud += load(stormColumns[layer] + x) * stormRow[layer];
        }
        const Floats storm = saturated(cloud - threshold);
        const Floats rain = rounded(peakRain * storm);
        const Floats water = load(row.water + x) + rain;
        const Floats mobile = positivePart(water - load(row.retained + x));
        fallen += booked(rain, columns, x);
        store(row.storm + x, storm);
        store(row.water + x, water);
        store(row.conductance + x, atMost(load(row.runoff + x) * mobile, 0.2F));
        store(row.outflowLimit + x, 0.1875F * mobile);
        store(row.concentration + x, positivePart(load(row.dissolved + x) - 4.0F) / (water + 0.01F * unit));
        store(row.dispersal + x, load(row.diffusivity + x) * water);
    }
    const int beyond = columns.wrap ? 0 : columns.count - 1;
    const auto addNeighbour = [&](auto&... lines) { ((lines[columns.count] = lines[beyond]), ...); };
    addNeighbour(row.water, row.organics, row.heat, row.life, row.conductance, row.outflowLimit,
                 row.concentration, row.dispersal);
    return sumOfLanes(fallen);
}

/// What a face needs to know of the cell on one side.
struct Side {
    Floats elevation, water, organics, life, conductance, outflowLimit, concentration, dispersal;
};

struct Flux {
    Floats water, dissolved, organics, life;
};

[[gnu::always_inline]] inline Side sideAt(const Row& row, int x) {
    return {load(row.elevation + x),     load(row.water + x),       load(row.organics + x),
            load(row.life + x),          load(row.conductance + x), load(row.outflowLimit + x),
            load(row.concentration + x), load(row.dispersal + x)};
}

/// Water runs one way only, so the model's forward and backward flows are one signed number.
[[gnu::always_inline]] inline Flux fluxBetween(const Side& from, const Side& to, const Rates& rates) {
    const Floats head = (from.elevation - to.elevation) + (from.water - to.water);
    const auto forward = head > Floats(0);
    const Floats unlimited = head * xsimd::select(forward, from.conductance, to.conductance);
    const Floats water = rounded(xsimd::max(atMost(unlimited, from.outflowLimit), -to.outflowLimit));
    const Floats carried = water * xsimd::select(forward, from.concentration, to.concentration);
    const Floats diffused =
        xsimd::min(from.dispersal, to.dispersal) * (from.concentration - to.concentration);
    const Floats damp = atMost(xsimd::min(from.water, to.water), unit / 16);
    return {water, rounded(rates.advection * carried + diffused),
            rounded(rates.mixing * (16 / unit) * damp * (from.organics - to.organics)),
            rounded(rates.spread * (16 / unit) * damp * (from.life - to.life))};
}

/// Makes this a row with a closed edge above it.
inline void closeAbove(Row& row, int count) {
    for (int x = 0; x < count; x += lanes) {
        store(row.waterFromAbove + x, 0);
        store(row.dissolvedFromAbove + x, 0);
        store(row.organicsFromAbove + x, 0);
        store(row.lifeFromAbove + x, 0);
        store(row.heatAbove + x, load(row.heat + x));
    }
}

/// Stages 2 and 3, in place. Each face is computed once. At a closed edge, `below` is the row itself.
inline void transport(Row& row, Row& below, const Columns columns, const Rates rates) {
    Flux earlier{0, 0, 0, 0};
    Floats earlierHeat = row.heat[0];
    if (columns.wrap) {
        earlier =
            fluxBetween(sideAt(row, columns.count - lanes), sideAt(row, columns.count - lanes + 1), rates);
        earlierHeat = row.heat[columns.count - 1];
    }
    for (int x = 0; x < columns.count; x += lanes) {
        const Side here = sideAt(row, x);
        const Flux right = fluxBetween(here, sideAt(row, x + 1), rates);
        const Flux down = fluxBetween(here, sideAt(below, x), rates);
        const auto apply = [&](Line Row::* pool, Line Row::* fromAbove, Floats Flux::* flux) {
            const Floats across = leftNeighbours(earlier.*flux, right.*flux) - right.*flux;
            store(row.*pool + x, (load(row.*pool + x) + load(row.*fromAbove + x)) + (across - down.*flux));
            store(below.*fromAbove + x, down.*flux);
        };
        apply(&Row::water, &Row::waterFromAbove, &Flux::water);
        apply(&Row::dissolved, &Row::dissolvedFromAbove, &Flux::dissolved);
        apply(&Row::organics, &Row::organicsFromAbove, &Flux::organics);
        apply(&Row::life, &Row::lifeFromAbove, &Flux::life);

        const Floats heat = load(row.heat + x);
        const Floats around = (leftNeighbours(earlierHeat, heat) + load(row.heat + x + 1)) +
                              (load(row.heatAbove + x) + load(below.heat + x));
        store(below.heatAbove + x, heat);
        store(row.heat + x, heat + rates.conduction * scaledPlus(-4, heat, around));
        earlier = right;
        earlierHeat = heat;
    }
}

/// Stage 4, in place. Returns what crossed the border in owned cells.
inline Flows react(Row& row, const Columns columns, const Sky& sky, const RowOrigins origins,
                   const Rates rates) {
    const Floats sun = sky.sun;
    const Floats sunward = 0.15F * sky.east;
    Ints waterOut = 0;
    Ints renewed = 0;
    Ints fromBedrock = 0;
    Flows flows;
    for (int x = 0; x < columns.count; x += lanes) {
        Floats water = load(row.water + x);
        Floats minerals = load(row.minerals + x);
        Floats dissolved = load(row.dissolved + x);
        Floats organics = load(row.organics + x);
        Floats life = load(row.life + x);
        const Floats heat = load(row.heat + x);
        const Floats storm = load(row.storm + x);
        const Floats wet = atMost(16 / unit * water, 1);
        const Floats pond = saturated(scaledPlus(1 / unit, water, -0.3F));
        const Floats fit = wet * heatWindow(heat);
        const auto move = [](Floats amount, Floats& from, Floats& to) {
            from -= amount;
            to += amount;
        };

        move(rounded(load(row.weathering + x) * scaledPlus(0.5F, wet, storm) * minerals), minerals,
             dissolved);
        move(rounded(rates.precipitation * positivePart(dissolved - scaledPlus(2, water, 0.25F * unit))),
             dissolved, minerals);
        move(rounded(load(row.synthesis + x) * wet * (1.0F - 0.8F * pond) * heat * atMost(dissolved, unit) *
                     positivePart(scaledPlus(-0.5F / unit, organics, 1))),
             dissolved, organics);
        const Floats decayed = rounded(rates.decay * (0.1F + wet) * heat * organics);
        move(decayed, organics, minerals);
        move(rounded(0.75F * decayed), minerals, dissolved);
        move(rounded(organics *
                     atMost(rates.growth / (unit * unit) * fit * life * (0.02F * unit + life), 0.5F)),
             organics, life);
        const Floats died = atMost(rounded(rates.death * (0.1F + wet) * (life + 0.002F * unit)), life);
        move(died, life, minerals);
        move(rounded(0.125F * died), minerals, dissolved);
        for (const std::uint32_t* cell = origins.first; cell != origins.last; ++cell) [[unlikely]] {
            const auto chosen =
                load(columns.worldX + x) == Floats(static_cast<float>(*cell - origins.rowStart));
            move(xsimd::select(chosen, rounded(fit * atMost(organics, unit)), Floats(0)), organics, life);
        }
        const Floats exchanged = rounded(rates.bedrock * (unit - minerals));
        minerals += exchanged;
        const Ints exchangedQuanta = booked(exchanged, columns, x);
        fromBedrock += exchangedQuanta;
        renewed += xsimd::max(exchangedQuanta, Ints(0));

        const Floats dried = rounded((rates.evaporation * heat + load(row.seepage + x)) *
                                     load(row.drying + x) * (water + 0.02F * unit));
        const Floats kept = atMost(positivePart(water - dried), poolLimit * unit);
        waterOut += booked(water - kept, columns, x);

        const Floats tilt = atMost(xsimd::max(sunward * load(row.slope + x), Floats(-0.5F)), 0.5F);
        const Floats light = sun * (1.0F - 0.7F * storm) * load(row.absorption + x) * (1.0F + tilt);
        const Floats warmed = heat + rates.exchange * (1.0F - 0.75F * pond) *
                                         (0.25F + light * (0.8F - 0.3F * wet) - 0.1F * storm - heat);

        if (xsimd::any(xsimd::max(xsimd::max(minerals, dissolved), xsimd::max(organics, life)) >
                       Floats(poolLimit * unit))) [[unlikely]] {
            const auto bury = [&](Floats& pool) {
                const Floats excess = positivePart(pool - poolLimit * unit);
                pool -= excess;
                return booked(excess, columns, x);
            };
            flows.matterOut += sumOfLanes(bury(minerals) + bury(dissolved) + bury(organics) + bury(life));
        }
        store(row.water + x, kept);
        store(row.minerals + x, minerals);
        store(row.dissolved + x, dissolved);
        store(row.organics + x, organics);
        store(row.life + x, life);
        store(row.heat + x, (warmed + 12.0F) - 12.0F);
    }
    flows.waterOut = sumOfLanes(waterOut);
    flows.matterIn = sumOfLanes(renewed);
    flows.matterOut += sumOfLanes(renewed - fromBedrock);
    return flows;
}

} // namespace
} // namespace cellarium::desert
