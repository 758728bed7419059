#include "desert/genes.hpp"
#include "desert/step/land_kernels.hpp"

namespace cellarium::desert {
namespace {

// A cell gets sand from three columns and a row upwind of it, and whether the wind lifts that depends on the
// land ten columns and four rows further on. The halos beside a block are rounded up to whole vectors.
constexpr int haloLeft = 16;
constexpr int haloRight = 32;
constexpr int haloAbove = 5;
constexpr int haloBelow = 3;
constexpr int sheetWidth = haloLeft + landBlockWidth + haloRight;

/// A value for each cell of a block and its halo, row by row.
using Sheet = float[(haloAbove + landBlockHeight + haloBelow) * sheetWidth];
/// The steps in a Sheet to the left, right, upper and lower neighbour. Side `n ^ 1` is opposite side `n`.
constexpr int sides[] = {-1, 1, -sheetWidth, sheetWidth};

/// The step to the cell that lies so far upwind.
constexpr int upwind(int columns, int rows) {
    return -columns - rows * sheetWidth;
}

struct alignas(64) LandScratch {
    // What the cells are like.
    Sheet elevation, deposit, silt, depth;
    Sheet present;   ///< 0 past an edge that does not wrap, and otherwise 1.
    Sheet movable;   ///< 1 for a cell that is present, and not outside the world.
    Sheet keepsSilt; ///< Likewise, and not on an open edge.
    Sheet running;   ///< The model's u.
    Sheet sandy;     ///< 1 where the ground is sand, and otherwise 0.
    Sheet softness, blowing;
    // What leaves each cell.
    Sheet slid[4], carried[4]; ///< By side.
    Sheet hop;                 ///< What the wind takes to each of two cells.
    Sheet bedChange, siltChange;
};

/// The model's G: whole grains, rounded towards 0.
Floats wholeGrains(Floats x) {
    return xsimd::to_float(xsimd::to_int(grainsPerUnit * x)) * (1 / grainsPerUnit);
}

Floats within(Floats x, float limit) {
    return xsimd::max(atMost(x, limit), Floats(-limit));
}

Floats totalOf(const Floats (&bySide)[4]) {
    return (bySide[0] + bySide[1]) + (bySide[2] + bySide[3]);
}

/// The mean of the 5 × 5 cells around each.
Floats meanAround(const float* cells) {
    Floats sum = 0;
    for (int row = -2 * sheetWidth; row <= 2 * sheetWidth; row += sheetWidth) {
        const float* at = cells + row;
        sum += (load(at - 2) + load(at - 1)) + load(at) + (load(at + 1) + load(at + 2));
    }
    return 0.04F * sum;
}

/// The slope along the fall line, from the drops to the four sides.
Floats steepnessOf(const Floats (&drops)[4]) {
    const Floats across = xsimd::max(drops[0], drops[1]);
    const Floats down = xsimd::max(drops[2], drops[3]);
    return squareRoot(across * across + down * down);
}

/// Every amount that leaves a cell follows from the land as it was, so blocks are independent. One that needs
/// what a cell beyond its border gives works it out again, to the same bits.
class LandBlock {
public:
    LandBlock(const LandMove& move, int left, int top, LandScratch& sheets)
        : move_(move),
          sheets_(sheets),
          left_(left),
          top_(top),
          width_(move.width - left < landBlockWidth ? move.width - left : landBlockWidth),
          height_(move.height - top < landBlockHeight ? move.height - top : landBlockHeight) {}

    LandFlows run() {
        for (int y = -haloAbove; y < height_ + haloBelow; ++y) {
            readRow(y);
        }
        for (int y = -1; y <= height_; ++y) {
            for (int x = -3; x <= width_; x += lanes) {
                findOutflows(indexAt(x, y));
            }
        }
        for (int y = 0; y < height_; ++y) {
            writeRow(y);
        }
        return flows_;
    }

private:
    static int indexAt(int x, int y) { return (y + haloAbove) * sheetWidth + haloLeft + x; }

    /// The column or row that stands for one beside the world's: the opposite one, or the nearest.
    [[nodiscard]] int inside(int place, int size) const {
        if (place >= 0 && place < size) {
            return place;
        }
        return move_.boundary == Boundary::Wrap ? (place + size) % size : place < 0 ? 0 : size - 1;
    }

    /// A vector that runs past the world's edge takes padding, which the next one overwrites.
    void readRow(int y) {
        const int end = width_ + 4;
        for (int x = -haloLeft; x < end;) {
            const int i = indexAt(x, y);
            const int worldX = inside(left_ + x, move_.width);
            readCells(i, worldX, top_ + y);
            if (move_.boundary == Boundary::Wrap || worldX == left_ + x) {
                x += move_.width - worldX < lanes ? move_.width - worldX : lanes;
                continue;
            }
            // Past this edge lie copies of the cell on it, which are not present.
            float* const copied[] = {sheets_.elevation, sheets_.deposit, sheets_.depth, sheets_.running,
                                     sheets_.sandy};
            for (float* sheet : copied) {
                store(sheet + i, Floats(sheet[i]));
            }
            store(sheets_.present + i, Floats(0));
            store(sheets_.movable + i, Floats(0));
            x += lanes;
        }
    }

    void readCells(int i, int worldX, int y) {
        const int worldY = inside(y, move_.height);
        const std::ptrdiff_t row = worldY * move_.stride;
        const auto land = [&](Property name) {
            return load(move_.land + row * propertyCount + static_cast<int>(name) * move_.stride + worldX);
        };
        const auto field = [&](Field name) {
            return load(move_.fields + row * fieldCount + static_cast<int>(name) * move_.stride + worldX);
        };
        const float seam = y == worldY ? 0 : y < 0 ? move_.seamDrop : -move_.seamDrop;
        store(sheets_.elevation + i, wholeGrains(land(Property::Elevation)) + wholeGrains(seam));
        store(sheets_.deposit + i, land(Property::Deposit));
        if (y < top_ - 3) {
            return; // These rows only cast shadows in the wind.
        }
        float places[lanes];
        float lakes[lanes];
        for (int lane = 0; lane < lanes; ++lane) {
            places[lane] = static_cast<float>(worldX + lane);
            lakes[lane] = static_cast<float>(move_.lakes[row + worldX + lane]) / layersPerUnit;
        }
        const Floats present = move_.boundary == Boundary::Wrap || y == worldY ? 1 : 0;
        const Floats ground = land(Property::Ground);
        const Floats movable = present * saturated(outsideGround - ground);
        Floats keepsSilt = movable;
        if (move_.boundary == Boundary::Open) {
            const Floats fromEdge =
                xsimd::min(load(places), static_cast<float>(move_.width - 1) - load(places));
            keepsSilt *= worldY == 0 || worldY == move_.height - 1 ? Floats(0) : saturated(fromEdge);
        }
        const Floats water = field(Field::Water);
        const Floats retention = land(Property::Retention);
        const Floats mobile = positivePart(water - (0.04F + 0.3F * retention));
        const Floats roots =
            move_.genomes == nullptr ? Floats(0) : traitOf(load(move_.genomes + row + worldX), Gene::Roots);
        const Floats bound = saturated((4.0F + 28.0F * roots) * field(Field::Life));

        store(sheets_.present + i, present);
        store(sheets_.movable + i, movable);
        store(sheets_.keepsSilt + i, keepsSilt);
        store(sheets_.silt + i, wholeGrains(land(Property::Silt)));
        store(sheets_.depth + i, water + load(lakes));
        store(sheets_.running + i, quotient(mobile, mobile + 1.0F));
        store(sheets_.sandy + i, positivePart(1.0F - ground)); // Sand is ground 0.
        store(sheets_.softness + i, (0.25F + land(Property::Permeability)) * (1.0F - 0.75F * bound));
        store(sheets_.blowing + i, 0.03F * move_.rates.sandDrift * (1.0F - retention) *
                                       positivePart(1.0F - 16.0F * water) * (1.0F - bound));
    }

    /// What the wind takes from each cell to each of two cells downwind.
    [[nodiscard]] Floats hopFrom(int i, Floats loose) const {
        // The wind follows the hills, so they count far less than what has been piled on them. Otherwise all
        // sand would soon lie in their lee.
        const auto above = [&](int columns, int rows) {
            const int j = i + upwind(columns, rows);
            return 0.125F * (load(sheets_.elevation + i) - load(sheets_.elevation + j)) +
                   0.875F * (load(sheets_.deposit + i) - load(sheets_.deposit + j));
        };
        const Floats rise = 0.5F * (above(2, 1) + above(3, 1));
        const Floats clearance = xsimd::min(xsimd::min(rise + 1.0F, above(5, 2) + 2.0F), above(10, 4) + 4.0F);
        const Floats lifted = load(sheets_.blowing + i) * atMost(positivePart(1.0F + 0.4F * rise), 2) *
                              saturated(2.0F * clearance);
        return wholeGrains(0.5F * atMost(lifted, 0.5F * loose)) *
               (move_.boundary == Boundary::Open ? Floats(1) : load(sheets_.present + i - upwind(3, 1)));
    }

    void findOutflows(int i) const {
        const float erosion = move_.rates.erosion;
        const Floats elevation = load(sheets_.elevation + i);
        const Floats depth = load(sheets_.depth + i);
        Floats drops[4];
        Floats heads[4];
        Floats runningBeside[4];
        for (int side = 0; side < 4; ++side) {
            const Floats drop = elevation - load(sheets_.elevation + i + sides[side]);
            drops[side] = positivePart(drop);
            heads[side] = positivePart(drop + (depth - load(sheets_.depth + i + sides[side])));
            runningBeside[side] = load(sheets_.running + i + sides[side]);
        }
        const Floats movable = load(sheets_.movable + i);
        const Floats steepness = steepnessOf(drops);
        const Floats current = steepnessOf(heads);
        // Water that runs at a slant spreads sideways as it goes from cell to cell, but along an axis it does
        // not. So there it is averaged more widely, or grooves would grow along the axes first. A dry bank
        // must not get much of its river's water that way.
        const Floats across = xsimd::max(heads[0], heads[1]);
        const Floats down = xsimd::max(heads[2], heads[3]);
        const Floats alongAxis = quotient(xsimd::abs(across - down), across + down + 0.001F);
        const Floats nearby = 0.2F * (load(sheets_.running + i) + totalOf(runningBeside));
        const Floats running =
            nearby + alongAxis * atMost(meanAround(sheets_.running + i) - nearby, 0.25F * nearby);

        const Floats silt = load(sheets_.silt + i);
        const Floats room = wholeGrains(erosion * positivePart(running * atMost(current, 2) - 0.02F)) - silt;
        const Floats cut = wholeGrains(atMost(0.03F * load(sheets_.softness + i) * room, 0.125F * steepness));
        const Floats settled = xsimd::max(wholeGrains(0.25F * room) - 1 / grainsPerUnit, room);
        const Floats taken = movable * xsimd::select(room > Floats(0), cut, settled);

        const auto steeperThan = [&](float limit) {
            return positivePart(1.0F - quotient(limit, steepness + 0.001F));
        };
        const Floats loose =
            positivePart(load(sheets_.deposit + i) + move_.rates.sandDepth * meanAround(sheets_.sandy + i));
        const float pace = 0.03F * move_.rates.sandDrift + 0.01F * erosion;
        const Floats ofLoose =
            atMost(atMost(Floats(pace), 0.1F) * steeperThan(2) + 0.25F * load(sheets_.blowing + i),
                   quotient(0.5F * loose, totalOf(drops) + 0.001F));
        const Floats sliding = movable * (ofLoose + erosion * (0.002F * steeperThan(8) + 0.003F * running));
        const Floats spill = 0.1F * current;
        const Floats carrying = movable * quotient(silt + taken, totalOf(heads) + 4.0F * spill + 0.25F);
        Floats slid[4];
        Floats carried[4];
        for (int side = 0; side < 4; ++side) {
            slid[side] = wholeGrains(sliding * drops[side]);
            carried[side] =
                wholeGrains(carrying * (heads[side] + spill)) * load(sheets_.present + i + sides[side]);
            store(sheets_.slid[side] + i, slid[side]);
            store(sheets_.carried[side] + i, carried[side]);
        }
        const Floats hop = movable * hopFrom(i, loose);
        store(sheets_.hop + i, hop);
        store(sheets_.bedChange + i, -taken - totalOf(slid) - 2.0F * hop);
        store(sheets_.siltChange + i, taken - totalOf(carried));
    }

    void writeRow(int y) {
        const std::ptrdiff_t row = (top_ + y) * move_.stride;
        for (int x = 0; x < width_; x += lanes) {
            const int i = indexAt(x, y);
            const auto land = [&](Property name) {
                return load(move_.land + row * propertyCount + static_cast<int>(name) * move_.stride + left_ +
                            x);
            };
            Floats bedChange = load(sheets_.bedChange + i) + load(sheets_.hop + i + upwind(2, 1)) +
                               load(sheets_.hop + i + upwind(3, 1));
            Floats wantedSilt = load(sheets_.silt + i) + load(sheets_.siltChange + i);
            for (int side = 0; side < 4; ++side) {
                bedChange += load(sheets_.slid[side ^ 1] + i + sides[side]);
                wantedSilt += load(sheets_.carried[side ^ 1] + i + sides[side]);
            }
            const Floats elevation = load(sheets_.elevation + i);
            const auto moves = load(sheets_.movable + i) > Floats(0);
            const Floats newElevation =
                xsimd::select(moves, within(elevation + bedChange, landLimit), elevation);
            const Floats newSilt = load(sheets_.keepsSilt + i) * atMost(wantedSilt, siltLimit);
            const Floats risen = newElevation - elevation;
            const Floats blownAway =
                load(sheets_.hop + i) *
                (2.0F - load(sheets_.present + i - upwind(2, 1)) - load(sheets_.present + i - upwind(3, 1)));
            const Floats lost = (bedChange - risen) + (wantedSilt - newSilt) + blownAway;
            const Floats results[] = {newElevation, within(land(Property::Deposit) + risen, landLimit),
                                      newSilt};
            const int count = width_ - x < lanes ? width_ - x : lanes;
            for (int plane = 0; plane < 3; ++plane) {
                float* to = move_.moved + row * fieldCount + plane * move_.stride + left_ + x;
                store(to, results[plane] + 0.0F); // Never -0.
                for (int lane = count; lane < lanes; ++lane) {
                    to[lane] = 0; // The padding stays zero.
                }
            }
            if (xsimd::any(lost != Floats(0))) {
                book(lost, count);
            }
        }
    }

    void book(Floats lost, int count) {
        float grains[lanes];
        store(grains, grainsPerUnit * lost);
        for (int lane = 0; lane < count; ++lane) {
            const auto amount = static_cast<std::int64_t>(grains[lane]);
            (amount > 0 ? flows_.out : flows_.in) += amount > 0 ? amount : -amount;
        }
    }

    const LandMove& move_;
    LandScratch& sheets_;
    int left_, top_, width_, height_;
    LandFlows flows_;
};

[[gnu::flatten]] LandFlows moveBlock(const LandMove& move, int left, int top, void* scratch) {
    return LandBlock(move, left, top, *static_cast<LandScratch*>(scratch)).run();
}

std::int64_t countGrains(const float* values, int count) {
    constexpr int stretch = 128 * lanes; // A value has under 2^24 grains, so 128 of them fit 32 bits.
    std::int64_t sum = 0;
    for (int start = 0; start < count; start += stretch) {
        Ints sums = 0;
        for (int x = start; x < count && x < start + stretch; x += lanes) {
            sums += xsimd::to_int(grainsPerUnit * load(values + x));
        }
        sum += sumOfLanes(sums);
    }
    return sum;
}

} // namespace
} // namespace cellarium::desert

CELLARIUM_DEFINE_KERNELS(cellarium::desert::LandKernels,
                         {.scratchBytes = sizeof(cellarium::desert::LandScratch),
                          .moveBlock = cellarium::desert::moveBlock,
                          .countGrains = cellarium::desert::countGrains})
