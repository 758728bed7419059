#include "desert/step/drainage.hpp"
#include "desert/step/heredity.hpp"
#include "desert/step/reactions.hpp"
#include "desert/step/transport.hpp"

namespace cellarium::desert {
namespace {

/// The rows in flight: one for each step, and the one below the first step's.
constexpr int ringRows = stepsPerPass + 1;

constexpr int propertiesUsed = static_cast<int>(Property::Ground);

struct Scratch {
    Row ring[ringRows];
    Front fronts[stepsPerPass];
    StormColumns storms[stepsPerPass];
    Line elevations; ///< Of the row being read, from the left neighbour of its first column.
    std::int32_t worldX[tileColumns];
    std::int32_t owned[tileColumns];
};

int wrapped(int place, int size) {
    return place >= 0 && place < size ? place : (place % size + size) % size;
}

float greatestLane(Floats values) {
    float each[lanes];
    store(each, values);
    for (int half = lanes / 2; half > 0; half /= 2) {
        for (int lane = 0; lane < half; ++lane) {
            each[lane] = each[lane] > each[lane + half] ? each[lane] : each[lane + half];
        }
    }
    return each[0];
}

/// Takes a tile through all the steps of a pass in one sweep from top to bottom. Each step follows one row
/// behind the step before, so a row is read once, stays in the cache for all its steps and is written once.
///
/// The tile and its halo are treated as a small world with closed edges. Where those are not the world's,
/// the cells beside them go wrong, one cell further in with each step; that is what the halo is for.
template <bool Evolves>
class TileSweep {
public:
    TileSweep(const Pass& pass, const Tile& tile, Scratch& scratch)
        : pass_(pass), tile_(tile), scratch_(scratch) {
        const bool wraps = pass.boundary == Boundary::Wrap;
        const bool wholeWidth = tile.right - tile.left == pass.width;
        const auto within = [wraps](int place, int size) {
            return wraps ? place : place < 0 ? 0 : place > size ? size : place;
        };
        left_ = wholeWidth ? 0 : within(tile.left - stepsPerPass, pass.width);
        const int right = wholeWidth ? pass.width : within(tile.right + stepsPerPass, pass.width);
        top_ = within(tile.top - pass.steps, pass.height);
        bottom_ = within(tile.bottom + pass.steps, pass.height);
        columns_ = {right - left_, wraps && wholeWidth, scratch.worldX, scratch.owned};

        for (int x = 0; x < tileColumns; ++x) {
            scratch.worldX[x] = wrapped(left_ + x, pass.width);
            scratch.owned[x] = left_ + x >= tile.left && left_ + x < tile.right ? -1 : 0;
        }
        for (int step = 0; step < pass.steps; ++step) {
            scratch.storms[step].band = -1;
        }
    }

    Flows run(TileEnd end) {
        for (int front = top_; front < tile_.bottom + pass_.steps; ++front) {
            tile_.bottom = end.atRow(end.context, front);
            if (front < bottom_) {
                read(front);
            }
            listUpcoming(front + 1, front - pass_.steps);
            for (int step = 0; step < pass_.steps; ++step) {
                advance(front - step, step);
            }
            if (owns(front - pass_.steps)) {
                write(front - pass_.steps);
            }
        }
        for (int step = 0; step < pass_.steps && pass_.sums != nullptr; ++step) {
            __atomic_fetch_add(pass_.sums + step, sums_[step], __ATOMIC_RELAXED);
        }
        return flows_;
    }

private:
    static constexpr int upcomingLines = 2 * fieldCount + propertiesUsed + (Evolves ? 2 : 0);

    [[nodiscard]] bool owns(int y) const { return y >= tile_.top && y < tile_.bottom; }
    [[nodiscard]] Row& rowAt(int y) const { return scratch_.ring[(y - top_) % ringRows]; }
    /// The column or row that stands for one beside the world's: the opposite one, or the nearest.
    [[nodiscard]] int inside(int place, int size) const {
        return pass_.boundary == Boundary::Wrap ? wrapped(place, size)
               : place < 0                      ? 0
               : place < size                   ? place
                                                : size - 1;
    }
    /// Of a row, in Planes that have so many values for each cell.
    [[nodiscard]] std::ptrdiff_t offsetOf(int y, int planes = fieldCount) const {
        return wrapped(y, pass_.height) * pass_.stride * planes;
    }
    [[nodiscard]] const float* landOf(int y) const { return pass_.land + offsetOf(y, propertyCount); }

    /// Calls copy(x, worldX) for vectors that cover the columns, from left to right. A vector that runs past
    /// the world's edge takes padding, which the next one overwrites.
    template <class Copy>
    void forEachVector(const Copy& copy) const {
        for (int start = 0; start < columns_.count;) {
            const int worldStart = wrapped(left_ + start, pass_.width);
            const int edge = start + pass_.width - worldStart;
            const int end = edge < columns_.count ? edge : columns_.count;
            for (int x = start; x < end; x += lanes) {
                copy(x, worldStart + x - start);
            }
            start = end;
        }
    }

    /// Row `arrived` has just become ready for the step, which lets the row above it take that step.
    void advance(int arrived, int step) {
        const int needed = tile_.top - (pass_.steps - step);
        const int first = needed > top_ ? needed : top_;
        if (arrived < first || arrived > bottom_) {
            return;
        }
        Front& front = scratch_.fronts[step];
        if (arrived < bottom_) {
            rain(arrived, step);
        }
        if (arrived == first) {
            if constexpr (Evolves) {
                LifeTransport(front, columns_, pass_.rates).start(rowAt(arrived));
            }
            Transport<Evolves>(front, columns_, pass_.rates).start(rowAt(arrived));
            return;
        }
        const int y = arrived - 1;
        if (arrived < bottom_) {
            transport<false>(y, step);
        } else {
            transport<true>(y, step);
        }
        if (y != needed) { // Of that row, only the flux into the next one counts.
            react(y, step);
        }
    }

    void book(int y, const Flows& crossed) {
        if (owns(y)) {
            flows_.waterIn += crossed.waterIn;
            flows_.matterIn += crossed.matterIn;
            for (int loss = 0; loss < lossCount; ++loss) {
                flows_.lost[loss] += crossed.lost[loss];
            }
        }
    }

    void bookRunoff(int y, Runoff runoff) {
        if (owns(y)) {
            lostIn(flows_, Loss::WaterRunoff) += runoff.water;
            lostIn(flows_, Loss::MatterRunoff) += runoff.matter;
        }
    }

    void rain(int y, int step) {
        const Sky& sky = pass_.inputs[step].sky;
        const int worldY = wrapped(y, pass_.height);
        StormColumns& storms = scratch_.storms[step];
        if (storms.band != sky.bands[worldY]) {
            readStorms(sky, sky.bands[worldY], storms);
        }
        if constexpr (Evolves) {
            noteSeeding(rowAt(y), columns_.count, pass_.rates.spread);
        }
        book(y, {.waterIn = rainOn(rowAt(y), storms, columns_, sky, worldY, pass_.rates.rain)});
        if (pass_.hasOutside) { // Rain on cells outside the world does not count as coming in.
            book(y, {.waterIn = -emptyOutside(rowAt(y), columns_).water});
        }
    }

    template <bool ClosedBelow>
    void transport(int y, int step) {
        Front& front = scratch_.fronts[step];
        Row& below = rowAt(ClosedBelow ? y : y + 1);
        if constexpr (Evolves) {
            transportLife<ClosedBelow>(front, columns_, pass_.rates, rowAt(y), below,
                                       pass_.inputs[step].heredityStem + firstCellOf(y));
        }
        transportRow<Evolves, ClosedBelow>(front, columns_, pass_.rates, rowAt(y), below);
    }

    void react(int y, int step) {
        const StepInputs& inputs = pass_.inputs[step];
        const Upcoming share{upcoming_ + upcomingLines * step / pass_.steps,
                             upcoming_ + upcomingLines * (step + 1) / pass_.steps};
        if (pass_.hasOutside) {
            bookRunoff(y, emptyOutside(rowAt(y), columns_));
        }
        book(y, reactRow<Evolves>(rowAt(y), columns_, pass_.rates, inputs.sky, originsIn(y, inputs), share));
        if (pass_.hasOutside) { // Outside the world, the bedrock's matter does not count as coming in.
            book(y, {.matterIn = -emptyOutside(rowAt(y), columns_).matter});
        }
        if (pass_.boundary == Boundary::Open) {
            bookRunoff(y, drainEdges(rowAt(y), columns_, pass_.width, y == 0 || y == pass_.height - 1,
                                     pass_.rates.advection));
        }
        if (settleLakes(rowAt(y), columns_) && owns(y)) {
            flows_.overfillsLake = true;
        }
        if (pass_.sums != nullptr && owns(y)) {
            sums_[step] += sumOf(rowAt(y));
        }
    }

    /// Of the owned columns. It is what a Survey would find.
    [[nodiscard, gnu::noinline]] std::int64_t sumOf(const Row& row) const {
        const auto total = [columns = columns_](const auto& wholeNumbersAt) {
            Ints sums = 0;
            for (int x = 0; x < columns.count; x += lanes) {
                sums += columns.booked(wholeNumbersAt(x), x);
            }
            return sumOfLanes(sums);
        };
        const auto totalOf = [&](const float* line, float scale = 1) {
            return total([=](int x) { return scale * load(line + x); });
        };
        if (!pass_.summed.isOfField) {
            return total([&](int x) {
                return xsimd::select(load(row.life + x) > Floats(leastCover * unit), Floats(1), Floats(0));
            });
        }
        switch (pass_.summed.field) {
        case Field::Water:
            return totalOf(row.water) + quantaPerLayer * totalOf(row.lake, layersPerUnit / unit);
        case Field::Minerals:
            return totalOf(row.minerals);
        case Field::Dissolved:
            return totalOf(row.dissolved);
        case Field::Organics:
            return totalOf(row.organics);
        case Field::Heat:
            return total([&](int x) {
                return unit * load(row.heat + x) *
                       (pass_.hasOutside ? 1.0F - load(row.outside + x) : Floats(1));
            });
        case Field::Life:
            break;
        }
        return totalOf(row.life);
    }

    /// y·width, for the row's place in the world.
    [[nodiscard]] std::uint32_t firstCellOf(int y) const {
        return static_cast<std::uint32_t>(wrapped(y, pass_.height) * pass_.width);
    }

    [[nodiscard]] RowOrigins originsIn(int y, const StepInputs& inputs) const {
        const std::uint32_t rowStart = firstCellOf(y);
        const auto firstFrom = [&](std::uint32_t cell) {
            const std::uint32_t* low = inputs.origins;
            for (const std::uint32_t* high = low + inputs.originCount; low != high;) {
                const std::uint32_t* middle = low + (high - low) / 2;
                if (*middle < cell) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        };
        return {firstFrom(rowStart), firstFrom(rowStart + pass_.width), rowStart, inputs.originStem,
                pass_.founder};
    }

    void listUpcoming(int nextRead, int nextWritten) {
        const int column = left_ < 0 ? 0 : left_;
        const char** line = upcoming_;
        const auto add = [&](const auto* row, int count) {
            for (int plane = 0; plane < count; ++plane) {
                *line++ = reinterpret_cast<const char*>(row + plane * pass_.stride + column);
            }
        };
        add(pass_.fields.after + offsetOf(nextWritten), fieldCount);
        if constexpr (Evolves) {
            add(pass_.genomes.after + offsetOf(nextWritten, 1), 1);
            add(pass_.genomes.before + offsetOf(nextRead, 1), 1);
        }
        add(pass_.fields.before + offsetOf(nextRead), fieldCount);
        // Elevation is the first property, and a row needs that of the row below it.
        add(landOf(nextRead + 1), 1);
        add(landOf(nextRead) + pass_.stride, propertiesUsed - 1);
        for (int x = column; x < column + columns_.count; x += 32) { // Lakes have two bytes for a column.
            __builtin_prefetch(pass_.lakes.before + offsetOf(nextRead, 1) + x, 0, 2);
            __builtin_prefetch(pass_.lakes.after + offsetOf(nextWritten, 1) + x, 0, 2);
        }
    }

    void readStorms(const Sky& sky, int band, StormColumns& storms) const {
        // A band shares all its rows of nodes but the last with the band above it.
        const int shared = storms.band >= 0 && band == storms.band + 1 ? stormLayers - 1 : 0;
        storms.band = band;
        __builtin_memmove(storms.values[0], storms.values[1], shared * sizeof(Line));
        for (int layer = 0; layer < stormLayers; ++layer) {
            float* values = storms.values[layer];
            if (layer >= shared) {
                sky.fillStormColumns(band, layer, columns_.worldX, columns_.count, values);
            }
            for (int block = 0; block * blockColumns < columns_.count; ++block) {
                const float* start = values + block * blockColumns;
                Floats least = load(start);
                Floats greatest = least;
                for (int x = lanes; x < blockColumns; x += lanes) {
                    least = xsimd::min(least, load(start + x));
                    greatest = xsimd::max(greatest, load(start + x));
                }
                storms.least[layer][block] = -greatestLane(-least);
                storms.greatest[layer][block] = greatestLane(greatest);
            }
        }
    }

    void read(int y) {
        Row& row = rowAt(y);
        const std::ptrdiff_t stride = pass_.stride;
        const float* fields = pass_.fields.before + offsetOf(y);
        const float* land = landOf(y);
        forEachVector([&](int x, int worldX) {
            const auto field = [&](Field name) {
                return load(fields + static_cast<int>(name) * stride + worldX);
            };
            const auto property = [&](Property name) {
                return load(land + static_cast<int>(name) * stride + worldX);
            };
            store(row.water + x, unit * field(Field::Water));
            store(row.minerals + x, unit * field(Field::Minerals));
            store(row.dissolved + x, unit * field(Field::Dissolved));
            store(row.organics + x, unit * field(Field::Organics));
            store(row.heat + x, field(Field::Heat));
            store(row.life + x, unit * field(Field::Life));

            store(row.retention + x, property(Property::Retention));
            store(row.permeability + x, property(Property::Permeability));
            store(row.catalysis + x, property(Property::Catalysis));
            store(row.albedo + x, property(Property::Albedo));
            if constexpr (Evolves) {
                load(pass_.genomes.before + offsetOf(y, 1) + worldX).store_unaligned(row.genome + x);
            }
        });
        if (pass_.hasOutside) {
            const float* grounds = land + static_cast<int>(Property::Ground) * stride;
            forEachVector([&](int x, int worldX) {
                store(row.outside + x, positivePart(load(grounds + worldX) - (outsideGround - 1)));
            });
        }
        readLakes(pass_.lakes.before + offsetOf(y, 1), row);
        readRelief(wrapped(y, pass_.height), row);
    }

    void readLakes(const std::uint16_t* layers, Row& row) const {
        forEachVector([&](int x, int worldX) {
            for (int lane = 0; lane < lanes; ++lane) {
                row.lake[x + lane] = unit / layersPerUnit * static_cast<float>(layers[worldX + lane]);
            }
        });
    }

    /// Works out all that follows from the elevation, once for all steps of the pass. The neighbours are the
    /// world's, also at the ends of the halo, whose resistance would otherwise spoil one more column.
    void readRelief(int worldY, Row& row) const {
        const auto elevationsOf = [&](int y) { return landOf(inside(y, pass_.height)); };
        const float* here = elevationsOf(worldY);
        const float* above = elevationsOf(worldY - 1);
        const float* below = elevationsOf(worldY + 1);
        const float seamAbove = worldY == 0 ? pass_.seamDrop : 0;
        const float seamBelow = worldY == pass_.height - 1 ? pass_.seamDrop : 0;
        float* elevations = scratch_.elevations;
        forEachVector([&](int x, int worldX) {
            const Floats elevation = load(here + worldX);
            const Floats dropAbove = (elevation - load(above + worldX)) - seamAbove;
            const Floats dropBelow = (elevation - load(below + worldX)) + seamBelow;
            store(elevations + 1 + x, elevation);
            store(row.dropBelow + x, unit * dropBelow);
            store(row.resistance + x,
                  positivePart(dropAbove) + positivePart(dropBelow)); // Until the loop below.
        });
        elevations[0] = here[inside(columns_.worldX[0] - 1, pass_.width)];
        elevations[1 + columns_.count] = here[inside(columns_.worldX[columns_.count - 1] + 1, pass_.width)];
        for (int x = 0; x < columns_.count; x += lanes) {
            const Floats left = load(elevations + x);
            const Floats elevation = load(elevations + x + 1);
            const Floats right = load(elevations + x + 2);
            const Floats drops =
                (positivePart(elevation - left) + positivePart(elevation - right)) + load(row.resistance + x);
            // Infinite where flow is 0, which makes the conductance 0.
            const Floats ofGround = quotient(1, pass_.rates.flow * (0.25F + load(row.permeability + x)));
            store(row.resistance + x, unit * (ofGround + 2.0F * drops));
            store(row.dropRight + x, unit * (elevation - right));
            store(row.slope + x, unit * (left - right));
        }
    }

    void write(int y) {
        const Row& row = rowAt(y);
        float* fields = pass_.fields.after + offsetOf(y);
        const int skipped = tile_.left - left_;
        const int count = tile_.right - tile_.left;
        const auto copy = [&](Field name, const Line& line, float scale) {
            const float* from = line + skipped;
            float* to = fields + static_cast<int>(name) * pass_.stride + tile_.left;
            int x = 0;
            for (; x + lanes <= count; x += lanes) {
                store(to + x, scale * load(from + x));
            }
            for (; x < count; ++x) {
                to[x] = scale * from[x];
            }
        };
        copy(Field::Water, row.water, 1 / unit);
        copy(Field::Minerals, row.minerals, 1 / unit);
        copy(Field::Dissolved, row.dissolved, 1 / unit);
        copy(Field::Organics, row.organics, 1 / unit);
        copy(Field::Heat, row.heat, 1);
        copy(Field::Life, row.life, 1 / unit);
        if constexpr (Evolves) {
            __builtin_memcpy(pass_.genomes.after + offsetOf(y, 1) + tile_.left, row.genome + skipped,
                             count * sizeof(Genome));
        }
        std::uint16_t* layers = pass_.lakes.after + offsetOf(y, 1) + tile_.left;
        for (int x = 0; x < count; ++x) {
            layers[x] = static_cast<std::uint16_t>(layersPerUnit / unit * row.lake[skipped + x]);
        }
    }

    const Pass& pass_;
    Tile tile_;
    Scratch& scratch_;
    // The tile with its halo. These lie outside a world that wraps.
    int left_;
    int top_;
    int bottom_;
    Columns columns_;
    const char* upcoming_[upcomingLines]{};
    Flows flows_;
    std::int64_t sums_[stepsPerPass]{};
};

Flows advanceTile(const Pass& pass, const Tile& tile, TileEnd end, void* scratch) {
    auto& memory = *static_cast<Scratch*>(scratch);
    return pass.genomes.before == nullptr ? TileSweep<false>(pass, tile, memory).run(end)
                                          : TileSweep<true>(pass, tile, memory).run(end);
}

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::StepKernels, {.scratchBytes = sizeof(cellarium::desert::Scratch),
                                                          .advanceTile = cellarium::desert::advanceTile})
