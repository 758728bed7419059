#include "base/hash.hpp"
#include "desert/genes.hpp"
#include "desert/view/colours.hpp"

namespace cellarium::desert {
namespace {

/// One vector of a run's cells.
struct CellVector {
    const CellRun& run;
    int x;

    Floats operator[](Field field) const { return load(run.fields[static_cast<int>(field)] + x); }
    Floats operator[](Property property) const { return load(run.land[static_cast<int>(property)] + x); }
    Floats operator[](Gene gene) const { return traitOf(genomes(), gene); }
    Floats operator[](Texture texture) const { return textureAt(run.textures, texture, x); }
    [[nodiscard]] Words genomes() const { return load(run.genomes + x); }
};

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
    return coloursOfPixels(xsimd::to_int(hex));
}

/// 1 for a cell of this ground, and else 0.
Floats isOf(const CellVector& cells, Ground ground) {
    return xsimd::select(cells[Property::Ground] == Floats(static_cast<float>(ground)), Floats(1), Floats(0));
}

/// How far loose sand hides what lies beneath. Other grounds always show through a little, since they still
/// decide what water and life do there.
Floats sandCoverOf(const CellVector& cells, const Scenery& scenery) {
    const Floats isSand = isOf(cells, Ground::Sand);
    return saturated(0.5F * (cells[Property::Deposit] + scenery.sandDepth * isSand)) *
           (1.0F - 0.25F * (1.0F - isSand));
}

/// Under the loose sand of the ground `sand` lies gravel.
Colours groundColoursOf(const CellVector& cells, const Scenery& scenery) {
    Floats hex = packed(gravelColour);
    for (int ground = 1; ground < groundCount; ++ground) {
        hex = xsimd::select(cells[Property::Ground] == Floats(static_cast<float>(ground)),
                            packed(scenery.groundColours[ground]), hex);
    }
    return blended(unpacked(hex), coloursOf(scenery.groundColours[static_cast<int>(Ground::Sand)]),
                   sandCoverOf(cells, scenery));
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

Floats hillShadeOf(const CellVector& cells, const Scenery& scenery) {
    const Floats u = 0.125F * (load(cells.run.elevationAround.right + cells.x) -
                               load(cells.run.elevationAround.left + cells.x));
    const Floats v = 0.125F * (load(cells.run.elevationAround.below + cells.x) -
                               load(cells.run.elevationAround.above + cells.x));
    return 0.4F + quotient(0.6F * positivePart(1.0F - scenery.east * u + scenery.north * v),
                           squareRoot(1.0F + u * u + v * v));
}

/// The depth of water that shows as such. In a gully or a hollow, that is all the free water. A plain or an
/// even slope can be sodden under steady rain without being a lake, so there it takes more. It is below 0
/// where there is none.
Floats openWaterOf(const CellVector& cells) {
    const Neighbours<float>& around = cells.run.elevationAround;
    const Floats hollowness = (load(around.left + cells.x) + load(around.right + cells.x)) +
                              (load(around.above + cells.x) + load(around.below + cells.x)) -
                              4.0F * cells[Property::Elevation];
    const Floats mobile = cells[Field::Water] - (0.04F + 0.3F * cells[Property::Retention]);
    return mobile - 0.4F * (1.0F - saturated(4.0F * hollowness));
}

Floats stormOver(const CellVector& cells, float threshold) {
    Floats sum = load(cells.run.stormColumns[0] + cells.x) * cells.run.stormRow[0];
    for (int layer = 1; layer < stormLayers; ++layer) {
        sum += load(cells.run.stormColumns[layer] + cells.x) * cells.run.stormRow[layer];
    }
    return saturated(2.0F * (sum - threshold));
}

Floats cloudOver(const CellVector& cells, const Scenery& scenery) {
    return scenery.clouds * stormOver(cells, scenery.stormThreshold);
}

/// 1 for a cell that is no part of the world, and else 0.
Floats outsideOf(const CellVector& cells) {
    return positivePart(cells[Property::Ground] - (outsideGround - 1));
}

/// Unlit, with its salt and its damp.
Colours soilColoursOf(const CellVector& cells, const Scenery& scenery) {
    const Colours colours = blended(groundColoursOf(cells, scenery), coloursOf(crustColour),
                                    0.7F * saturated(0.5F * cells[Field::Minerals] - 0.75F));
    return blended(colours, coloursOf(dampColour), 0.2F * wetnessOf(cells));
}

/// Shade in a desert is warm, since sunlit sand lights it.
Colours sunlitSoilOf(const CellVector& cells, const Scenery& scenery, Floats shade) {
    const Colours soil = soilColoursOf(cells, scenery);
    return {soil.red * (0.12F + 0.88F * shade), soil.green * (0.03F + 0.97F * shade),
            soil.blue * (0.06F + 0.94F * shade)};
}

Colours underOpenWater(const Colours& ground, const CellVector& cells) {
    const Floats open = positivePart(openWaterOf(cells));
    return blended(ground, onRamp(ramps::openWater, 0.5F * open), 0.9F * atMost(4.0F * open, 1));
}

Colours plainLandscapeOf(const CellVector& cells, const Scenery& scenery) {
    const Floats shade = hillShadeOf(cells, scenery);
    Colours colours = underOpenWater(scaled(soilColoursOf(cells, scenery), shade), cells);
    colours = blended(colours, scaled(lifeColoursOf(cells), 0.5F + 0.5F * shade), 0.9F * coverOf(cells));
    return underSky(colours, scenery, cloudOver(cells, scenery));
}

/// How life looks in a textured landscape, from any distance.
struct Growth {
    Colours colours;
    Floats density; ///< From 0 to 1. It rises fast at first, so that pioneers show.
    Floats grazers; ///< 1 for grazers,
    Floats mats;    ///< 1 for microbes,
    Floats woody;   ///< and from 0 for grass to 1 for bushes.

    explicit Growth(const CellVector& cells)
        : density(saturated(1.8F * squareRoot(cells[Field::Life]) - 0.1F)), grazers(0), mats(0) {
        if (cells.run.genomes == nullptr) {
            colours = onRamp(ramps::vegetation, 2.0F * cells[Field::Life]);
            woody = 0.6F * density * density;
            return;
        }
        const auto has = [&](Gene gene) {
            return xsimd::select(cells[gene] > Floats(0.5F), Floats(1), Floats(0));
        };
        grazers = has(Gene::Grazing);
        const Floats thorny = has(Gene::Thorns) * (1.0F - grazers);
        const Floats leafy = has(Gene::Leaves) * (1.0F - grazers - thorny);
        mats = 1.0F - grazers - thorny - leafy;
        woody = thorny + leafy * cells[Gene::Roots];
        // Leaves are darker on deep roots, and without them turn to straw in dry ground.
        colours = blended(kindColoursOf(cells.genomes()), coloursOf(shrubColour), 0.7F * leafy * woody);
        colours = blended(colours, coloursOf(strawColour),
                          0.5F * leafy * (1.0F - woody) * (1.0F - wetnessOf(cells)));
        // Each species is a little warmer or cooler than its kind, by its hue, which is a circle.
        const Floats warmth =
            xsimd::abs(converted(cells.genomes() >> hueShift) - 128.0F) * (1.0F / 64) - 1.0F;
        colours = colours + Colours{14.0F * warmth, 5.0F * warmth, -9.0F * warmth};
    }

    /// The ground between the plants takes some of their colour, and grazers leave it trodden.
    [[nodiscard]] Colours tinted(const Colours& ground, Floats light) const {
        const Colours tint = blended(colours, coloursOf(troddenColour), grazers);
        return blended(ground, scaled(tint, light), density * (0.62F - 0.15F * mats));
    }
};

Floats lightOnLife(Floats shade) {
    return 0.35F + 0.65F * shade;
}

/// Bushes are round crowns with a lit side, grass is finer, and grazers are specks. A pixel shows life where
/// that is denser than the texture there, so the edge of a stand breaks up into single plants.
Colours texturedLandscapeOf(const CellVector& cells, const Scenery& scenery) {
    const Floats shade = hillShadeOf(cells, scenery);
    const Floats grain = cells[Texture::Grain];
    Colours colours = underOpenWater(sunlitSoilOf(cells, scenery, shade), cells);
    if (xsimd::any(cells[Field::Life] > Floats(0))) {
        const Growth growth(cells);
        const Floats light = lightOnLife(shade);
        const Floats round = (0.35F + 0.6F * growth.woody) * (1.0F - growth.grazers);
        const Floats need = grain + (cells[Texture::Crowns] - grain) * round;
        const Floats shown = saturated(4.0F * (growth.density * (1.05F - 0.72F * growth.grazers) - need));
        const Floats relief = 0.36F * round * cells[Texture::CrownLight] + 0.2F * (0.5F - grain);
        colours = blended(growth.tinted(colours, light),
                          scaled(growth.colours, light * (1.0F + relief * (1.0F - 0.6F * growth.mats))),
                          shown * (0.95F - 0.5F * growth.mats));
    }
    return underSky(colours, scenery, cloudOver(cells, scenery));
}

[[gnu::flatten]] void describeSurface(const CellRun& cellRun, const Scenery& wholeScenery, float* lines,
                                      std::ptrdiff_t lineStride) {
    const CellRun run = cellRun; // Local copies stay in registers, since writing a value cannot change them.
    const Scenery scenery = wholeScenery;
    for (int x = 0; x < run.count; x += lanes) {
        const CellVector cells{run, x};
        const auto put = [&](SurfaceValue which, Floats values) {
            store(lines + static_cast<int>(which) * lineStride + x, values);
        };
        const Floats sand = sandCoverOf(cells, scenery);
        const Growth growth(cells);
        const Floats shade = hillShadeOf(cells, scenery);
        const Colours ground = blended(growth.tinted(sunlitSoilOf(cells, scenery, shade), lightOnLife(shade)),
                                       coloursOf(outsideColour), outsideOf(cells));
        put(SurfaceValue::Red, ground.red);
        put(SurfaceValue::Green, ground.green);
        put(SurfaceValue::Blue, ground.blue);
        put(SurfaceValue::Water, atMost(openWaterOf(cells), 2));
        put(SurfaceValue::Cloud, cloudOver(cells, scenery) * (1.0F - outsideOf(cells)));
        put(SurfaceValue::Sand, sand * (1.0F - growth.density) * (1.0F - 0.6F * wetnessOf(cells)));
        put(SurfaceValue::Rock, isOf(cells, Ground::Rock) * (1.0F - sand));
        put(SurfaceValue::LifeRed, growth.colours.red);
        put(SurfaceValue::LifeGreen, growth.colours.green);
        put(SurfaceValue::LifeBlue, growth.colours.blue);
        put(SurfaceValue::Light, lightOnLife(shade));
        put(SurfaceValue::Density, growth.density);
        put(SurfaceValue::Wetness, wetnessOf(cells));
    }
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
        paintVectors(run.count, pixels, [&](int x) {
            Colours colours = colouring(CellVector{run, x});
            if (scenery.highlights) {
                colours = highlighted(colours, {run, x});
            }
            const Floats outside = outsideOf({run, x});
            return xsimd::any(outside > Floats(0)) ? blended(colours, coloursOf(outsideColour), outside)
                                                   : colours;
        });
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
        if (scenery.textured) {
            return paintWith(
                [scenery](const CellVector& cells) { return texturedLandscapeOf(cells, scenery); });
        }
        return paintWith([scenery](const CellVector& cells) { return plainLandscapeOf(cells, scenery); });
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
            const Floats outside = outsideOf(cells);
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

constexpr ViewKernels viewKernels{paint,           describeSurface,       sum, scoreSuitability,
                                  hashRow<Genome>, hashRow<std::uint16_t>};

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::ViewKernels, {cellarium::desert::viewKernels})
