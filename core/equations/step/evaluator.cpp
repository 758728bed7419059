#include "equations/step/evaluator.hpp"

namespace cellarium::equations {
namespace {

// These were measured on a core with 1 MB of second cache. Each is indexed by whether the world is deep.
/// The cells that a pass may look ahead, through all its steps. More saves little memory traffic, and widens
/// the margins that are worked out twice.
constexpr std::array reachOfPass{8, 4};
/// Wider rows would push the rings out of the cache. Narrower ones have more margin, and more calls.
constexpr std::array widestTile{1024, 256};
constexpr int mostRingBytes = 640 << 10;
/// In slabs. It bounds their tables.
constexpr int longestTile = 1024;
/// In operations on cells: about 20 µs. For less, a thread is not worth waking.
constexpr double leastWorkOfThread = 1e6;

int partsOf(std::int64_t whole, std::int64_t largestPart) {
    return static_cast<int>((whole + largestPart - 1) / largestPart);
}

} // namespace

std::vector<int> columnCutsOf(fields::Triple size) {
    const int parts = partsOf(size[0], widestTile[size[2] > 1 ? 1 : 0]);
    std::vector<int> cuts(parts + 1, size[0]);
    for (int part = 0; part < parts; ++part) {
        cuts[part] = partsOf(size[0], 16) * part / parts * 16;
    }
    return cuts;
}

Grid gridOf(const fields::Planes<float>& planes, int plane) {
    const std::int64_t yStride = planes.stride() * planes.count();
    return {const_cast<float*>(planes.row(0, 0, plane)), {}, yStride, yStride * planes.height()};
}

Evaluator::Evaluator(Calculation calculation, const Scheme& scheme, const fields::State& state,
                     const Machine& machine, const std::vector<int>& fieldOfResult)
    : program_(std::move(calculation), scheme, static_cast<int>(state.table().entries().size()), machine.isa),
      workers_(machine.workers) {
    for (int worker = 0; worker < workers_.count(); ++worker) {
        passes_.emplace_back(program_, state.size(), fieldOfResult, machine.memory);
    }
    const int furthest = std::max(std::ranges::max(program_.reach()), 1);
    stepsPerPass_ = fieldOfResult.empty() ? 1 : std::max(reachOfPass[scheme.dimensions - 2] / furthest, 1);
    chooseTiles(state.size());
}

void Evaluator::chooseTiles(fields::Triple size) {
    const int sweptAxis = program_.scheme().dimensions - 1;
    const auto marginAlong = [&](int axis) { return stepsPerPass_ * program_.reach()[axis]; };
    const std::vector<int> columnCuts = columnCutsOf(size);
    fields::Triple parts{static_cast<int>(columnCuts.size()) - 1, 1, 1};
    if (sweptAxis == 2) {
        const std::int64_t slabs = std::max(passes_.front().ringSlabs(stepsPerPass_), 1);
        const std::int64_t rowBytes = slabs * partsOf(size[0], parts[0]) * std::int64_t{sizeof(float)};
        parts[1] = partsOf(size[1], std::max<std::int64_t>(mostRingBytes / rowBytes, 8 * marginAlong(1) + 1));
    }

    std::int64_t operations = 0;
    for (const Stage& stage : program_.stages().list) {
        operations += std::ssize(stage.computed) + std::ssize(stage.reads);
    }
    const double work = 1.0 * size[0] * size[1] * size[2] * stepsPerPass_ * static_cast<double>(operations);
    const int threads = static_cast<int>(std::clamp<double>(work / leastWorkOfThread, 1, workers_.count()));
    // Each thread gets as many tiles as the others, unless there are so many that it does not matter.
    const int columns = parts[0] * parts[1];
    int bands = partsOf(size[sweptAxis], longestTile);
    while (bands * columns % threads != 0 && bands * columns < 8 * threads) {
        ++bands;
    }
    parts[sweptAxis] = std::min(bands, partsOf(size[sweptAxis], 2 * marginAlong(sweptAxis) + 1));

    const auto cut = [&](int axis, int part) {
        return axis == 0 ? columnCuts[part] : size[axis] * part / parts[axis];
    };
    fields::Region{{}, parts}.forEachCell([&](const fields::Triple& part) {
        tiles_.push_back({{cut(0, part[0]), cut(1, part[1]), cut(2, part[2])},
                          {cut(0, part[0] + 1), cut(1, part[1] + 1), cut(2, part[2] + 1)}});
    });
}

PassData Evaluator::dataFor(const fields::State& state, const Inputs& inputs, int steps,
                            std::span<const Grid> results) {
    const fields::FieldTable& table = state.table();
    fields_.clear();
    for (std::size_t field = 0; field < table.entries().size(); ++field) {
        fields_.push_back(gridOf(table[field].changes ? state.fields : state.fixed(), table.planeOf(field)));
    }
    const std::size_t count = program_.stages().wordCount();
    words_.resize(count * steps);
    for (int step = 0; step < steps; ++step) {
        program_.writeWords(inputs, state.step + step, std::span(words_).subspan(step * count, count));
    }
    return {fields_, results, words_};
}

bool Evaluator::run(const fields::State& state, const Inputs& inputs, int steps,
                    std::span<const Grid> results, TilePass::Check check, const Progress& progress) {
    PassData data = dataFor(state, inputs, steps, results);
    constexpr std::size_t cachedBytes = 8 << 20; // With its second copy, about what a third cache keeps.
    data.prefetches = program_.scheme().dimensions == 2 && state.memoryUsed() > cachedBytes;
    if (tiles_.size() == 1) {
        return passes_.front().run(tiles_.front(), steps, data, check, progress);
    }
    std::atomic<bool> goesOn = true;
    workers_.forEach(tiles_.size(), [&](std::size_t tile, int worker) {
        if (goesOn && !passes_[worker].run(tiles_[tile], steps, data, check, progress)) {
            goesOn = false;
        }
    });
    return goesOn;
}

std::vector<std::vector<float>> Evaluator::valuesInRow(const fields::State& state, const Inputs& inputs,
                                                       fields::Triple first, int end) {
    const int skipped = first[0] % 16;
    first[0] -= skipped;
    std::vector rows(program_.stages().resultCount, std::vector<float>(end - first[0] + 16));
    std::vector<Grid> results(rows.size());
    std::ranges::transform(rows, results.begin(),
                           [&](std::vector<float>& row) { return Grid{row.data(), first}; });
    passes_.front().run(
        {first, {end, first[1] + 1, first[2] + 1}}, 1, dataFor(state, inputs, 1, results),
        [](const ResultRow&) { return true; }, Progress());
    for (std::vector<float>& row : rows) {
        row = {row.begin() + skipped, row.end() - 16};
    }
    return rows;
}

} // namespace cellarium::equations
