#include "desert/floats.hpp"
#include "desert/view/view_kernels.hpp"

namespace cellarium::desert {
namespace {

/// One vector of a run's cells.
struct Cells {
    const CellRun& run;
    int x;

    Floats operator[](Field field) const { return load(run.fields[static_cast<int>(field)] + x); }
    Floats operator[](Property property) const { return load(run.land[static_cast<int>(property)] + x); }
};

/// Each channel from 0 to 255.
struct Colours {
    Floats red, green, blue;
};

constexpr float channelOf(std::uint32_t hex, int shift) {
    return static_cast<float>(hex >> shift & 0xff);
}

Colours coloursOf(std::uint32_t hex) {
    return {channelOf(hex, 16), channelOf(hex, 8), channelOf(hex, 0)};
}

Colours blended(const Colours& from, const Colours& to, Floats share) {
    return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
            from.blue + (to.blue - from.blue) * share};
}

/// Adds the part of each segment that lies below the position, which needs no table look-up.
template <int Count>
Colours onRamp(const std::uint32_t (&stops)[Count], Floats position) {
    Colours colours = coloursOf(stops[0]);
    for (int stop = 1; stop < Count; ++stop) {
        const Floats share =
            saturated(position * static_cast<float>(Count - 1) - static_cast<float>(stop - 1));
        const auto rise = [&](int shift) {
            return share * (channelOf(stops[stop], shift) - channelOf(stops[stop - 1], shift));
        };
        colours = {colours.red + rise(16), colours.green + rise(8), colours.blue + rise(0)};
    }
    return colours;
}

Ints toPixels(const Colours& colours) {
    const auto byte = [](Floats channel) { return xsimd::to_int(atMost(channel + 0.5F, 255)); };
    return Ints(~0xffffff) | byte(colours.red) << 16 | byte(colours.green) << 8 | byte(colours.blue);
}

Floats wetnessOf(const Cells& cells) {
    return atMost(16.0F * cells[Field::Water], 1);
}

Floats suitabilityOf(const Cells& cells) {
    const Floats fit = wetnessOf(cells) * heatWindow(cells[Field::Heat]);
    const Floats pond = saturated(cells[Field::Water] - 0.3F);
    return fit * (1.0F - 0.6F * pond) * atMost(cells[Field::Organics] + cells[Field::Dissolved], 1) *
           atMost(0.3F + 1.5F * cells[Property::Catalysis], 1);
}

Colours groundColoursOf(const Cells& cells, const Scenery& scenery) {
    Floats hex = static_cast<float>(scenery.groundColours[0]); // 24 bits fit a float exactly.
    for (int ground = 1; ground < groundCount; ++ground) {
        hex = xsimd::select(cells[Property::Ground] == Floats(static_cast<float>(ground)),
                            Floats(static_cast<float>(scenery.groundColours[ground])), hex);
    }
    const Ints bits = xsimd::to_int(hex);
    return {xsimd::to_float(bits >> 16), xsimd::to_float(bits >> 8 & Ints(0xff)),
            xsimd::to_float(bits & Ints(0xff))};
}

Floats hillShadeOf(const Cells& cells, float east) {
    const Floats u =
        0.125F * (load(cells.run.elevationRight + cells.x) - load(cells.run.elevationLeft + cells.x));
    const Floats v =
        0.125F * (load(cells.run.elevationBelow + cells.x) - load(cells.run.elevationAbove + cells.x));
    return 0.4F + quotient(0.6F * positivePart(1.0F - east * u + 0.7F * v), squareRoot(1.0F + u * u + v * v));
}

Floats stormOver(const Cells& cells, float threshold) {
    Floats sum = load(cells.run.stormColumns[0] + cells.x) * cells.run.stormRow[0];
    for (int layer = 1; layer < stormLayers; ++layer) {
        sum += load(cells.run.stormColumns[layer] + cells.x) * cells.run.stormRow[layer];
    }
    return saturated(2.0F * (sum - threshold));
}

Colours landscapeOf(const Cells& cells, const Scenery& scenery) {
    Colours colours = groundColoursOf(cells, scenery);
    colours =
        blended(colours, coloursOf(crustColour), 0.7F * saturated(0.5F * cells[Field::Minerals] - 0.75F));
    colours = blended(colours, coloursOf(dampColour), 0.2F * wetnessOf(cells));
    const Floats shade = hillShadeOf(cells, scenery.east);
    colours = {colours.red * shade, colours.green * shade, colours.blue * shade};
    const Floats mobile = positivePart(cells[Field::Water] - (0.04F + 0.3F * cells[Property::Retention]));
    colours = blended(colours, onRamp(ramps::openWater, 0.5F * mobile), 0.9F * atMost(4.0F * mobile, 1));
    const Floats life = cells[Field::Life];
    colours = blended(colours, onRamp(ramps::vegetation, 3.0F * life), 0.9F * atMost(10.0F * life, 1));
    colours =
        blended(colours, {0.45F * colours.green, 0.7F * colours.green, 1.2F * colours.green}, scenery.night);
    return blended(colours, coloursOf(cloudColour),
                   scenery.clouds * stormOver(cells, scenery.stormThreshold));
}

template <class Colouring>
[[gnu::flatten]] void paintWith(const CellRun& cells, std::uint32_t* pixels, const Colouring colouring) {
    const CellRun run = cells; // The compiler knows that no pixel is stored over a copy.
    auto* out = reinterpret_cast<std::int32_t*>(pixels);
    std::int32_t tail[lanes];
    for (int x = 0; x < run.count; x += lanes) {
        toPixels(colouring(Cells{run, x})).store_unaligned(x + lanes <= run.count ? out + x : tail);
    }
    const int left = run.count % lanes;
    __builtin_memcpy(out + run.count - left, tail, left * sizeof(tail[0]));
}

void paint(View view, const CellRun& run, const Scenery& scenery, std::uint32_t* pixels) {
    const auto byRoot = [&](const auto& ramp, Field field) {
        paintWith(run, pixels, [&ramp, field](const Cells& cells) {
            return onRamp(ramp, squareRoot(0.25F * cells[field]));
        });
    };
    switch (view) {
    case View::Landscape:
        return paintWith(run, pixels, [scenery](const Cells& cells) { return landscapeOf(cells, scenery); });
    case View::Water:
        return byRoot(ramps::water, Field::Water);
    case View::Heat:
        return paintWith(run, pixels,
                         [](const Cells& cells) { return onRamp(ramps::heat, cells[Field::Heat] - 0.1F); });
    case View::Minerals:
        return byRoot(ramps::minerals, Field::Minerals);
    case View::Dissolved:
        return byRoot(ramps::dissolved, Field::Dissolved);
    case View::Organics:
        return paintWith(run, pixels, [](const Cells& cells) {
            const Floats life = cells[Field::Life];
            return blended(onRamp(ramps::organics, quotient(cells[Field::Organics], 1.7F)),
                           onRamp(ramps::life, 2.0F * life), atMost(10.0F * life, 1));
        });
    case View::Suitability:
        return paintWith(run, pixels,
                         [](const Cells& cells) { return onRamp(ramps::suitability, suitabilityOf(cells)); });
    }
}

[[gnu::flatten]] void sum(const CellRun& run, Sums& sums) {
    constexpr int batch = 256 * lanes; // So many full pools fit the 32 bits of a lane.
    for (int start = 0; start < run.count; start += batch) {
        Ints quanta[planeCount] = {0, 0, 0, 0, 0, 0};
        Floats living = 0;
        Floats suitable = 0;
        for (int x = start; x < start + batch && x < run.count; x += lanes) {
            const Cells cells{run, x};
            for (int field = 0; field < planeCount; ++field) {
                quanta[field] += xsimd::to_int(quantaPerUnit * cells[Field{field}]);
            }
            living += xsimd::select(cells[Field::Life] > Floats(0.02F), Floats(1), Floats(0));
            suitable += xsimd::select(suitabilityOf(cells) > Floats(0.5F), Floats(1), Floats(0));
        }
        for (int field = 0; field < planeCount; ++field) {
            sums.quanta[field] += sumOfLanes(quanta[field]);
        }
        sums.livingCells += sumOfLanes(xsimd::to_int(living));
        sums.suitableCells += sumOfLanes(xsimd::to_int(suitable));
    }
}

float firstSuitability(const CellRun& run) {
    float scores[lanes];
    store(scores, suitabilityOf({run, 0}));
    return scores[0];
}

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::ViewKernels, {.paint = cellarium::desert::paint,
                                                          .sum = cellarium::desert::sum,
                                                          .suitability = cellarium::desert::firstSuitability})
