#include "base/hash.hpp"
#include "desert/genes.hpp"
#include "desert/view/view_kernels.hpp"

namespace cellarium::desert {
namespace {

/// One vector of a run's cells.
struct CellVector {
    const CellRun& run;
    int x;

    Floats operator[](Field field) const { return load(run.fields[static_cast<int>(field)] + x); }
    Floats operator[](Property property) const { return load(run.land[static_cast<int>(property)] + x); }
    Floats operator[](Gene gene) const { return traitOf(genomes(), gene); }
    [[nodiscard]] Words genomes() const { return load(run.genomes + x); }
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

Floats wetnessOf(const CellVector& cells) {
    return atMost(16.0F * cells[Field::Water], 1);
}

Floats suitabilityOf(const CellVector& cells) {
    const Floats fit = wetnessOf(cells) * heatWindow(cells[Field::Heat]);
    const Floats pond = saturated(cells[Field::Water] - 0.3F);
    return fit * (1.0F - 0.6F * pond) * atMost(cells[Field::Organics] + cells[Field::Dissolved], 1) *
           atMost(0.3F + 1.5F * cells[Property::Catalysis], 1);
}

/// 0xRRGGBB as a number: 24 bits fit a float exactly.
Floats packed(std::uint32_t hex) {
    return static_cast<float>(hex);
}

Colours unpacked(Floats hex) {
    const Ints bits = xsimd::to_int(hex);
    return {xsimd::to_float(bits >> 16), xsimd::to_float(bits >> 8 & Ints(0xff)),
            xsimd::to_float(bits & Ints(0xff))};
}

Colours scaled(const Colours& colours, Floats factor) {
    return {colours.red * factor, colours.green * factor, colours.blue * factor};
}

Colours groundColoursOf(const CellVector& cells, const Scenery& scenery) {
    Floats hex = packed(scenery.groundColours[0]);
    for (int ground = 1; ground < groundCount; ++ground) {
        hex = xsimd::select(cells[Property::Ground] == Floats(static_cast<float>(ground)),
                            packed(scenery.groundColours[ground]), hex);
    }
    return unpacked(hex);
}

Colours kindColoursOf(Words genomes) {
    Floats hex = packed(lifeKinds[static_cast<int>(LifeKind::Microbe)].colour);
    const auto overrule = [&](Gene gene, LifeKind kind) {
        hex = xsimd::select(traitOf(genomes, gene) > Floats(0.5F),
                            packed(lifeKinds[static_cast<int>(kind)].colour), hex);
    };
    overrule(Gene::Leaves, LifeKind::Plant);
    overrule(Gene::Thorns, LifeKind::Thorny);
    overrule(Gene::Grazing, LifeKind::Grazer);
    return unpacked(hex);
}

/// Denser life is darker. Where kinds mingle cell by cell, each cell takes a share of its neighbours'
/// colours, which shows a soft border instead of speckles.
Colours lifeColoursOf(const CellVector& cells) {
    const CellRun& run = cells.run;
    const Floats life = cells[Field::Life];
    if (run.genomes == nullptr) {
        return onRamp(ramps::vegetation, 3.0F * life);
    }
    Colours colours = kindColoursOf(cells.genomes());
    Floats weight = 1.5F * life + 1 / quantaPerUnit;
    const auto takeIn = [&](const Genome* genomes, const float* lives) {
        weight += load(lives + cells.x);
        colours =
            blended(colours, kindColoursOf(load(genomes + cells.x)), quotient(load(lives + cells.x), weight));
    };
    takeIn(run.genomesAround.left, run.lifeAround.left);
    takeIn(run.genomesAround.right, run.lifeAround.right);
    takeIn(run.genomesAround.above, run.lifeAround.above);
    takeIn(run.genomesAround.below, run.lifeAround.below);
    return scaled(colours, 1.08F - 0.3F * atMost(life, 1));
}

Colours hueColoursOf(const CellVector& cells) {
    return onRamp(ramps::hues, converted(cells.genomes() >> hueShift) * (1.0F / 256));
}

/// How much of a cell its life hides.
Floats coverOf(const CellVector& cells) {
    return atMost(10.0F * cells[Field::Life], 1);
}

Floats hillShadeOf(const CellVector& cells, float east) {
    const Floats u = 0.125F * (load(cells.run.elevationAround.right + cells.x) -
                               load(cells.run.elevationAround.left + cells.x));
    const Floats v = 0.125F * (load(cells.run.elevationAround.below + cells.x) -
                               load(cells.run.elevationAround.above + cells.x));
    return 0.4F + quotient(0.6F * positivePart(1.0F - east * u + 0.7F * v), squareRoot(1.0F + u * u + v * v));
}

/// The depth of water that shows as such. In a gully or a hollow, that is all the free water. A plain or an
/// even slope can be sodden under steady rain without being a lake, so there it takes more.
Floats openWaterOf(const CellVector& cells) {
    const Neighbours<float>& around = cells.run.elevationAround;
    const Floats hollowness = (load(around.left + cells.x) + load(around.right + cells.x)) +
                              (load(around.above + cells.x) + load(around.below + cells.x)) -
                              4.0F * cells[Property::Elevation];
    const Floats mobile = cells[Field::Water] - (0.04F + 0.3F * cells[Property::Retention]);
    return positivePart(mobile - 0.4F * (1.0F - saturated(4.0F * hollowness)));
}

Floats stormOver(const CellVector& cells, float threshold) {
    Floats sum = load(cells.run.stormColumns[0] + cells.x) * cells.run.stormRow[0];
    for (int layer = 1; layer < stormLayers; ++layer) {
        sum += load(cells.run.stormColumns[layer] + cells.x) * cells.run.stormRow[layer];
    }
    return saturated(2.0F * (sum - threshold));
}

Colours landscapeOf(const CellVector& cells, const Scenery& scenery) {
    Colours colours = groundColoursOf(cells, scenery);
    colours =
        blended(colours, coloursOf(crustColour), 0.7F * saturated(0.5F * cells[Field::Minerals] - 0.75F));
    colours = blended(colours, coloursOf(dampColour), 0.2F * wetnessOf(cells));
    const Floats shade = hillShadeOf(cells, scenery.east);
    colours = scaled(colours, shade);
    const Floats open = openWaterOf(cells);
    colours = blended(colours, onRamp(ramps::openWater, 0.5F * open), 0.9F * atMost(4.0F * open, 1));
    colours = blended(colours, scaled(lifeColoursOf(cells), 0.5F + 0.5F * shade), 0.9F * coverOf(cells));
    // Night dims, and cools only a little, so that the legend still holds.
    colours = {colours.red * (1 - 0.24F * scenery.night), colours.green * (1 - 0.23F * scenery.night),
               colours.blue * (1 - 0.18F * scenery.night)};
    return blended(colours, coloursOf(cloudColour),
                   scenery.clouds * stormOver(cells, scenery.stormThreshold));
}

/// Where a value lies on its view's ramp: at `usual`, unless a range has been chosen.
Floats placeOnRamp(const Scenery& scenery, Floats value, Floats usual) {
    return scenery.perUnit == 0 ? usual : (value - scenery.low) * scenery.perUnit;
}

/// A contour runs through each cell that lies in a higher band than one of its neighbours.
Colours contourMapOf(const CellVector& cells, const Scenery& scenery) {
    const Neighbours<float>& around = cells.run.elevationAround;
    const auto bandOf = [&](Floats elevation) {
        return xsimd::floor(contoursPerRelief * scenery.perUnit * (elevation - scenery.low));
    };
    const Floats lowest = xsimd::min(xsimd::min(load(around.left + cells.x), load(around.right + cells.x)),
                                     xsimd::min(load(around.above + cells.x), load(around.below + cells.x)));
    const Floats elevation = cells[Property::Elevation];
    return scaled(onRamp(ramps::elevation, placeOnRamp(scenery, elevation, elevation)),
                  xsimd::select(bandOf(elevation) > bandOf(lowest), Floats(0.68F), Floats(1)));
}

/// Paints a run in the colours that a function gives for each vector of it.
struct RunPainter {
    const CellRun& cells;
    const Scenery& scenery;
    std::uint32_t* pixels;

    template <class Colouring>
    [[gnu::flatten]] void operator()(const Colouring colouring) const {
        // A local copy stays in registers, since writing a pixel cannot change it.
        const CellRun run = cells;
        auto* out = reinterpret_cast<std::int32_t*>(pixels);
        std::int32_t tail[lanes];
        for (int x = 0; x < run.count; x += lanes) {
            Colours colours = colouring(CellVector{run, x});
            if (scenery.highlights) {
                colours = highlighted(colours, {run, x});
            }
            const Floats outside = positivePart(CellVector{run, x}[Property::Ground] - (outsideGround - 1));
            if (xsimd::any(outside > Floats(0))) {
                colours = blended(colours, coloursOf(outsideColour), outside);
            }
            toPixels(colours).store_unaligned(x + lanes <= run.count ? out + x : tail);
        }
        const int left = run.count % lanes;
        __builtin_memcpy(out + run.count - left, tail, left * sizeof(tail[0]));
    }

    /// The chosen species has the colour of its hue, on a dark grey picture of the rest.
    [[nodiscard]] Colours highlighted(const Colours& colours, const CellVector& vector) const {
        const Floats grey = 0.12F * (colours.red + colours.green + colours.blue);
        const Words same = xsimd::select(vector.genomes() == Words(scenery.highlighted), Words(1), Words(0));
        return blended({grey, grey, grey}, hueColoursOf(vector),
                       converted(same) * squareRoot(coverOf(vector)));
    }
};

void paint(View view, const CellRun& run, const Scenery& scenery, std::uint32_t* pixels) {
    const RunPainter paintWith{run, scenery, pixels};
    const auto byRoot = [&](const auto& ramp, Field field) {
        paintWith([&ramp, field, scenery](const CellVector& cells) {
            return onRamp(ramp, placeOnRamp(scenery, cells[field], squareRoot(0.25F * cells[field])));
        });
    };
    switch (view) {
    case View::Landscape:
        return paintWith([scenery](const CellVector& cells) { return landscapeOf(cells, scenery); });
    case View::Water:
        return byRoot(ramps::water, Field::Water);
    case View::Heat:
        return paintWith([scenery](const CellVector& cells) {
            return onRamp(ramps::heat, placeOnRamp(scenery, cells[Field::Heat], cells[Field::Heat] - 0.1F));
        });
    case View::Minerals:
        return byRoot(ramps::minerals, Field::Minerals);
    case View::Dissolved:
        return byRoot(ramps::dissolved, Field::Dissolved);
    case View::Organics:
        return paintWith([scenery](const CellVector& cells) {
            const Floats organics = cells[Field::Organics];
            return blended(onRamp(ramps::organics, placeOnRamp(scenery, organics, quotient(organics, 1.7F))),
                           onRamp(ramps::life, 2.0F * cells[Field::Life]), coverOf(cells));
        });
    case View::Suitability:
        return paintWith([scenery](const CellVector& cells) {
            const Floats score = suitabilityOf(cells);
            return onRamp(ramps::suitability, placeOnRamp(scenery, score, score));
        });
    case View::Elevation:
        return paintWith([scenery](const CellVector& cells) { return contourMapOf(cells, scenery); });
    case View::Species:
    case View::Leaves:
    case View::Roots:
    case View::Grazing:
    case View::Thorns:
        return paintWith([view](const CellVector& cells) {
            if (cells.run.genomes == nullptr) {
                return coloursOf(bareColour);
            }
            const auto gene = static_cast<Gene>(static_cast<int>(view) - static_cast<int>(View::Leaves));
            return blended(coloursOf(bareColour),
                           view == View::Species ? hueColoursOf(cells) : onRamp(ramps::trait, cells[gene]),
                           coverOf(cells));
        });
    }
}

[[gnu::flatten]] void sum(const CellRun& run, Survey& sums) {
    constexpr int batch = 256 * lanes; // So many full pools fit the 32 bits of a lane.
    for (int start = 0; start < run.count; start += batch) {
        Ints quanta[fieldCount] = {};
        Floats living = 0;
        Floats suitable = 0;
        Floats outsiders = 0;
        for (int x = start; x < start + batch && x < run.count; x += lanes) {
            const CellVector cells{run, x};
            const Floats outside = positivePart(cells[Property::Ground] - (outsideGround - 1));
            for (int field = 0; field < fieldCount; ++field) {
                const Floats value = cells[Field{field}];
                quanta[field] += xsimd::to_int(
                    quantaPerUnit * (Field{field} == Field::Heat ? value * (1.0F - outside) : value));
            }
            outsiders += outside;
            living += xsimd::select(cells[Field::Life] > Floats(leastCover), Floats(1), Floats(0));
            suitable += xsimd::select(suitabilityOf(cells) > Floats(0.5F), Floats(1), Floats(0));
        }
        for (int field = 0; field < fieldCount; ++field) {
            sums.quanta[field] += sumOfLanes(quanta[field]);
        }
        sums.outsideCells += sumOfLanes(xsimd::to_int(outsiders));
        sums.livingCells += sumOfLanes(xsimd::to_int(living));
        sums.suitableCells += sumOfLanes(xsimd::to_int(suitable));
    }
}

void scoreSuitability(const CellRun& run, float* scores) {
    for (int x = 0; x < run.count; x += lanes) {
        float vector[lanes];
        store(vector, suitabilityOf({run, x}));
        __builtin_memcpy(scores + x, vector, (run.count - x < lanes ? run.count - x : lanes) * sizeof(float));
    }
}

template <class Value>
[[gnu::flatten]] std::uint64_t hashRow(const Value* values, int count, std::uint64_t key) {
    std::uint64_t total = 0;
    for (int x = 0; x < count; ++x) {
        const std::uint64_t value = values[x];
        total += scramble(scramble(key + x) ^ value) & (0 - std::uint64_t{value != 0});
    }
    return total;
}

constexpr ViewKernels viewKernels{paint, sum, scoreSuitability, hashRow<Genome>, hashRow<std::uint16_t>};

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::ViewKernels, {cellarium::desert::viewKernels})
