#pragma once

#include "desert/state.hpp"
#include "desert/view/view_kernels.hpp"

#include <utility>

namespace cellarium::desert {

/// Room for a neighbour at each end of a line, and for a vector past it.
inline constexpr int linePadding = 18;

/// All that one picture is painted from.
struct Scene {
    const State& state;
    const Parameters& parameters;
    const Machine& machine;
    const Sky& sky;
    Scenery scenery;

    /// Whether the landscape shows more than squares from close up. A highlight is about whole cells.
    [[nodiscard]] bool drawsDetail() const { return scenery.textured && !scenery.highlights; }
};

inline const float* elevationsOf(const State& state, int y) {
    return state.land().row(y, Property::Elevation);
}

/// The pixels along one axis that show cells, and the cell that each shows.
struct ShownCells {
    ShownCells(const BigInt& start, int pixels, int level, int size) {
        const int shift = std::min(level, 20); // One such pixel holds any desert.
        const Rect part = clipped({start, 0, pixels, 1}, {0, 0, ((size - 1) >> shift) + 1, 1});
        firstPixel = part.empty() ? 0 : static_cast<int>(*(part.x - start).toInt64());
        firstSquare = static_cast<int>(part.x);
        for (auto pixel = firstSquare; pixel < part.right(); ++pixel) {
            cells.push_back(((pixel << shift) + std::min((pixel + 1) << shift, size)) / 2);
        }
    }

    int firstPixel;
    int firstSquare; ///< The same pixel, counted from the world's edge.
    std::vector<int> cells;
};

/// Picks the shown columns out of rows. What it returns is valid until restart().
template <class Value>
class ColumnPicker {
public:
    ColumnPicker(const Grid& grid, const std::vector<int>& columns)
        : grid_(grid),
          columns_(columns),
          dense_(columns.back() - columns.front() + 1 == std::ssize(columns)) {}

    void restart() { linesUsed_ = 0; }

    const Value* pick(const Value* row) {
        return dense_ ? row + columns_.front() : gather([row](int x) { return row[x]; });
    }

    /// rowAt(y) gives a row of one plane.
    template <class RowAt>
    Neighbours<Value> around(int y, const RowAt& rowAt) {
        const Value* row = rowAt(y);
        const Value* above = pick(rowAt(grid_.row(y - 1)));
        const Value* below = pick(rowAt(grid_.row(y + 1)));
        if (!dense_) {
            return {gather([&](int x) { return row[grid_.column(x - 1)]; }),
                    gather([&](int x) { return row[grid_.column(x + 1)]; }), above, below};
        }
        Value* line = nextLine();
        line[0] = row[grid_.column(columns_.front() - 1)];
        *std::copy_n(row + columns_.front(), columns_.size(), line + 1) =
            row[grid_.column(columns_.back() + 1)];
        return {line, line + 2, above, below};
    }

    /// A line that pick() has given, with an amount added.
    const Value* raised(const Value* picked, Value amount) {
        Value* line = nextLine();
        std::transform(picked, picked + columns_.size(), line,
                       [amount](Value value) { return value + amount; });
        return line;
    }

private:
    Value* nextLine() {
        if (linesUsed_ == lines_.size()) {
            lines_.emplace_back(columns_.size() + linePadding);
        }
        return lines_[linesUsed_++].data();
    }

    template <class ValueAt>
    const Value* gather(const ValueAt& valueAt) {
        Value* line = nextLine();
        std::ranges::transform(columns_, line, valueAt);
        return line;
    }

    const Grid& grid_;
    const std::vector<int>& columns_;
    bool dense_; ///< The columns follow each other, so the world's own rows will do.
    std::vector<std::vector<Value>> lines_;
    std::size_t linesUsed_ = 0;
};

/// Puts the cells of one row of pixels side by side, as the kernels want them.
class RowSampler {
public:
    RowSampler(const Scene& scene, const std::vector<int>& columns, View view)
        : state_(scene.state),
          sky_(scene.sky),
          columns_(columns),
          view_(view),
          blendsKinds_(!scene.scenery.textured),
          seamDrop_(scene.parameters.seamDrop()),
          floats_(scene.parameters.grid, columns),
          genomes_(scene.parameters.grid, columns) {}

    /// Valid until the next call.
    CellRun at(int y) {
        floats_.restart();
        genomes_.restart();
        CellRun run{static_cast<int>(columns_.size())};
        for (int plane = 0; plane < fieldCount; ++plane) {
            run.fields[plane] = floats_.pick(state_.fields.row(y, Field{plane}));
        }
        for (const Property property : {Property::Elevation, Property::Retention, Property::Catalysis,
                                        Property::Ground, Property::Deposit}) {
            run.land[static_cast<int>(property)] = floats_.pick(state_.land().row(y, property));
        }
        if (!state_.genomes.empty()) {
            run.genomes = genomes_.pick(state_.genomes.row(y));
        }
        if (view_ == View::Landscape) {
            run.elevationAround = elevationAround(y);
            if (blendsKinds_) {
                addLifeAround(run, y);
            }
            addStorms(run, y);
        } else if (view_ == View::Elevation) {
            run.elevationAround = elevationAround(y);
        }
        return run;
    }

private:
    Neighbours<float> elevationAround(int y) {
        Neighbours<float> around = floats_.around(y, [&](int row) { return elevationsOf(state_, row); });
        if (y == 0) {
            around.above = floats_.raised(around.above, seamDrop_);
        } else if (y == state_.fields.height() - 1) {
            around.below = floats_.raised(around.below, -seamDrop_);
        }
        return around;
    }

    void addLifeAround(CellRun& run, int y) {
        if (run.genomes != nullptr) {
            run.lifeAround = floats_.around(y, [&](int row) { return state_.fields.row(row, Field::Life); });
            run.genomesAround = genomes_.around(y, [&](int row) { return state_.genomes.row(row); });
        }
    }

    void addStorms(CellRun& run, int y) {
        const bool newBand = std::exchange(band_, sky_.bands[y]) != sky_.bands[y];
        for (int layer = 0; layer < stormLayers; ++layer) {
            if (newBand) {
                storms_[layer].resize(columns_.size() + linePadding);
                sky_.fillStormColumns(band_, layer, columns_.data(), run.count, storms_[layer].data());
            }
            run.stormColumns[layer] = storms_[layer].data();
            run.stormRow[layer] = sky_.stormRows[layer][y];
        }
    }

    const State& state_;
    const Sky& sky_;
    const std::vector<int>& columns_;
    View view_;
    bool blendsKinds_;
    float seamDrop_;
    ColumnPicker<float> floats_;
    ColumnPicker<Genome> genomes_;
    std::array<std::vector<float>, stormLayers> storms_;
    int band_ = -1; ///< The band of the sky whose values storms_ holds.
};

} // namespace cellarium::desert
