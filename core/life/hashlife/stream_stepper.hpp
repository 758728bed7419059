#pragma once

#include "life/hashlife/store.hpp"
#include "life/kernels/leaf_kernels.hpp"

namespace cellarium::life::memo {

/// A short cut for squares that hold nothing but streams: see lanes.hpp.
///
/// Where streams pass each other, every square is a new pairing of them, and HashLife remembers nothing of
/// use. This sorts the lanes into one layer for each drift, moves each layer as a whole, and unites them
/// again. The result is an ordinary future. Adam P. Goucher's StreamLife (in lifelib, 2018) first adapted
/// HashLife to such streams.
///
/// Most patterns have none, and must pay little for the search. So each axis has a *credit*, which rises by
/// the work that a try saves and falls by the work that it costs. While that is negative, the axis is
/// skipped, and each skipped square pays off a little. Credits affect only the speed, so the estimates are
/// rough.
class StreamStepper {
public:
    /// What it needs of the walk. Both that number a square give `interrupted` when the walk has to pause.
    struct Host {
        Store& store;
        const LeafKernels& kernels;
        Stencils stencils;
        FunctionRef<Id(Level&, const Square&)> internSquare;
        FunctionRef<Id(const Leaf&)> internLeaf;
        FunctionRef<bool()> mustPause; ///< Is asked for each new square.
    };

    static bool suits(const Store& store, const Level& level) {
        constexpr int lowestLevel = 10;  // Smaller squares are stepped as quickly as they are examined.
        constexpr int highestLevel = 29; // In larger ones the numbers of the lines would not fit.
        return level.number >= lowestLevel && level.number <= highestLevel &&
               store.leafForm() == LeafForm::Bits;
    }

    /// False if so many squares would all be skipped. Then this has done what skipping them does.
    static bool isWorthTrying(StreamCache& cache, std::size_t squares) {
        const float gain = gainOfWaiting * static_cast<float>(squares);
        if (std::ranges::max(cache.credits) + gain >= 0) {
            return true;
        }
        for (float& credit : cache.credits) {
            credit += gain;
        }
        return false;
    }

    StreamStepper(const Host& host, StreamCache& cache) : host_(host), cache_(cache) {}

    /// The centre after a Full stride, or `interrupted`. Empty if the square holds more than streams, or if
    /// tries have failed so often of late that it is not looked at.
    std::optional<Id> centreOf(Level& level, const Square& square);

private:
    /// Where nothing is gained, at most one square in 256 is tried.
    static constexpr float gainOfWaiting = 1.0F / 256;

    using LanesId = StreamCache::LanesId;
    static constexpr LanesId notStreams = ~LanesId{0};
    enum class Work { FindLanes = 1, Layer, Union };

    [[nodiscard]] StreamCache::Question question(Work work, const Level& level, const Square& about) const;
    [[nodiscard]] float gainOfNewPart(const Level& level, const Square& part, const Lanes& lanes) const;
    Id moveLayers(Level& level, const Square& square, LanesId lanes);

    // A `level` is that of the squares that are given.

    LanesId lanesOf(const Level& level, const Square& square);
    LanesId findLanesOf(const Level& level, const Square& square);
    [[nodiscard]] bool findLanesOfWindow(const Square& square, Lanes& lanes) const;
    /// The cells in those of the square's lanes whose bits are set.
    Square layerOf(Level& level, const Square& square, LanesId lanes, std::uint64_t chosen);
    Id layerOf(Level& level, Id square, LanesId lanes, std::uint64_t chosen);
    Square layerOfWindow(const Square& square, LanesId lanes, std::uint64_t chosen);
    /// The square of half the side that begins so many cells from the corner.
    Id partAt(Level& level, const Square& square, Point corner);
    /// Null is the level of leaves.
    Id united(Level* level, Id first, Id second);

    const Host& host_;
    StreamCache& cache_;
    // Of the present try.
    int level_ = 0;
    std::size_t axis_ = 0; ///< Among driftAxes.
    float gain_ = 0;       ///< The work saved less the work spent, in the unit of StreamCache::credits.
};

} // namespace cellarium::life::memo
