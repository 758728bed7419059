#include "heat/scan.hpp"
#include "base/hash.hpp"
#include "simd/vector.hpp"

namespace cellarium::heat {
namespace {

using Floats = simd::Vector<float>;
using Ints = simd::Vector<std::int32_t>;
constexpr int lanes = Floats::size;

/// Adds vectors whose lanes are from 0 to 2^23, without overflow.
class LaneSum {
public:
    /// `terms` is the number of such vectors that `values` sums up: a row's at most.
    void add(Ints values, int terms = 1) {
        if (terms_ + terms >= 512) { // That many would overflow 32 bits without a sign.
            carry();
        }
        partial_ += values;
        terms_ += terms;
    }

    std::int64_t total() {
        carry();
        return total_;
    }

private:
    void carry() {
        std::int32_t each[lanes];
        partial_.store_unaligned(each);
        for (const std::int32_t value : each) {
            total_ += static_cast<std::uint32_t>(value);
        }
        partial_ = Ints(0);
        terms_ = 0;
    }

    Ints partial_ = Ints(0);
    int terms_ = 0;
    std::int64_t total_ = 0;
};

/// The x of each lane.
Floats columnsFrom(int x) {
    static constexpr float offsets[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return Floats::load_unaligned(offsets) + static_cast<float>(x);
}

/// A vector of cells.
struct Cells {
    Floats temperature;
    Ints packed;

    [[nodiscard]] Floats bits(PackedCell mask, int shift = 0) const {
        return xsimd::to_float(packed >> shift & Ints(mask));
    }
};

/// A row of cells, and what lies beyond their faces.
class Row {
public:
    Row(const Scan& body, int y, int z) : body_(body), y_(y), z_(z) {
        const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(z) * body.size[1] + y;
        temperatures_ = body.temperatures + index * body.rowStride;
        cells_ = body.cells + body.rowIds[index] * body.idStride;
        summary_ = body.summaries + body.rowIds[index];
    }

    [[nodiscard]] const RowSummary& summary() const { return *summary_; }
    [[nodiscard]] Cells at(int x) const {
        return {Floats::load_unaligned(temperatures_ + x), Ints::load_unaligned(cells_ + x)};
    }

    /// Whether the next row in a direction (+1 or -1) along y or z lies beyond a Fixed boundary.
    [[nodiscard]] bool facesOutside(int axis, int direction) const {
        return isLast(axis, direction) && body_.boundaries[axis] == Boundary::Fixed;
    }
    /// That row. Beyond a boundary that does not wrap it is this one, from which no heat flows.
    [[nodiscard]] Row next(int axis, int direction) const {
        const int move = !isLast(axis, direction)                   ? direction
                         : body_.boundaries[axis] == Boundary::Wrap ? -direction * (body_.size[axis] - 1)
                                                                    : 0;
        return {body_, axis == 1 ? y_ + move : y_, axis == 2 ? z_ + move : z_};
    }

    /// Whether a free cell may have a fixed neighbour in that direction.
    [[nodiscard]] bool mayMeetFixed(int axis, int direction) const {
        if (axis == 0) {
            return summary_->anyFixed || body_.boundaries[0] == Boundary::Fixed;
        }
        const Row other = next(axis, direction);
        return facesOutside(axis, direction) || (other.summary_->anyFixed && other.cells_ != cells_);
    }

    /// The neighbours of at(x). The outside is a fixed cell of the same material.
    [[nodiscard]] Cells beside(int x, int axis, int direction) const {
        if (axis != 0) {
            return facesOutside(axis, direction)
                       ? Cells{body_.outsideTemperature, at(x).packed | Ints(fixedBit)}
                       : next(axis, direction).at(x);
        }
        Cells cells = at(x + direction);
        if (const int end = direction < 0 ? 0 : body_.size[0] - 1; end >= x && end < x + lanes) {
            const bool isFixed = body_.boundaries[0] == Boundary::Fixed;
            const int beyond = body_.boundaries[0] == Boundary::Wrap ? body_.size[0] - 1 - end : end;
            const Floats columns = columnsFrom(x);
            cells.temperature = xsimd::select(
                columns == Floats(static_cast<float>(end)),
                Floats(isFixed ? body_.outsideTemperature : temperatures_[beyond]), cells.temperature);
            cells.packed = xsimd::select(xsimd::to_int(columns) == Ints(end),
                                         Ints(cells_[beyond] | (isFixed ? fixedBit : 0)), cells.packed);
        }
        return cells;
    }

    /// The energy that one step brings to cells from their neighbours, by the step's own arithmetic.
    [[nodiscard]] Floats inflow(Cells to, Cells from) const {
        const Floats first = conductivityOf(to);
        const Floats second = conductivityOf(from);
        // On NEON, xsimd's / only estimates.
        const Floats conductance = (2.0F * first * second).data / (first + second).data;
        return (conductance * (from.temperature - to.temperature) + roundingOffset) - roundingOffset;
    }

private:
    [[nodiscard]] bool isLast(int axis, int direction) const {
        return (axis == 1 ? y_ : z_) == (direction < 0 ? 0 : body_.size[axis] - 1);
    }

    [[nodiscard]] Floats conductivityOf(Cells cells) const {
        const Floats material = cells.bits(materialBits);
        Floats conductivity = body_.conductivities[0];
        for (int index = 1; index < materialCount; ++index) {
            conductivity = xsimd::select(material == Floats(static_cast<float>(index)),
                                         Floats(body_.conductivities[index]), conductivity);
        }
        return conductivity;
    }

    const Scan& body_;
    int y_;
    int z_;
    const float* temperatures_;
    const PackedCell* cells_;
    const RowSummary* summary_;
};

[[gnu::flatten]] void totals(const Scan& body, int z, int firstY, int endY, Totals& found) {
    const int width = body.size[0];
    const int whole = width / lanes * lanes;
    const auto inRow = columnsFrom(whole) < Floats(static_cast<float>(width));
    LaneSum quanta;
    LaneSum grains;
    Floats coldest = maximumTemperature;
    Floats hottest = 0;
    for (int y = firstY; y < endY; ++y) {
        const Row row(body, y, z);
        Ints rowQuanta = 0;
        Ints rowGrains = 0;
        const auto add = [&](Cells cells) {
            rowQuanta +=
                xsimd::to_int(cells.temperature * (1 / quantum) * cells.bits(capacityBits, capacityShift));
            rowGrains += xsimd::to_int(cells.temperature * (1 / temperatureGrain));
            hottest = xsimd::max(hottest, cells.temperature);
        };
        for (int x = 0; x < whole; x += lanes) {
            add(row.at(x));
            coldest = xsimd::min(coldest, row.at(x).temperature);
        }
        if (whole < width) {
            Cells last = row.at(whole);
            add({xsimd::select(inRow, last.temperature, Floats(0)), last.packed});
            coldest = xsimd::min(coldest, xsimd::select(inRow, last.temperature, coldest));
        }
        quanta.add(rowQuanta, width / lanes + 1);
        grains.add(rowGrains, width / lanes + 1);
    }
    found.quanta += quanta.total();
    found.grains += grains.total();
    float least[lanes];
    float most[lanes];
    coldest.store_unaligned(least);
    hottest.store_unaligned(most);
    for (int lane = 0; lane < lanes; ++lane) {
        found.coldest = least[lane] < found.coldest ? least[lane] : found.coldest;
        found.hottest = most[lane] > found.hottest ? most[lane] : found.hottest;
    }
}

[[gnu::flatten]] void power(const Scan& shared, int z, int firstY, int endY, Power& found) {
    const Scan body = shared; // A local copy stays in registers.
    const int width = body.size[0];
    LaneSum in;
    LaneSum out;
    const auto areFree = [width](Cells cells, int x) {
        return (cells.bits(fixedBit) == Floats(0)) & (columnsFrom(x) < Floats(static_cast<float>(width)));
    };
    for (int y = firstY; y < endY; ++y) {
        const Row row(body, y, z);
        if (row.summary().allFixed) {
            continue;
        }
        Ints gained = 0; // A cell's source and its six faces bring less than 2^23 quanta.
        Ints net = 0;
        const auto add = [&](Floats quanta) {
            gained += xsimd::to_int(xsimd::max(quanta, Floats(0)));
            net += xsimd::to_int(quanta);
        };
        for (int x = 0; x < width && row.summary().anySource; x += lanes) {
            Cells cells = row.at(x);
            add(xsimd::select(areFree(cells, x), xsimd::to_float(cells.packed >> sourceShift), Floats(0)));
        }
        const auto addFaces = [&](int axis, int direction) {
            const bool meetsFixed = row.mayMeetFixed(axis, direction);
            for (int x = 0; x < width && meetsFixed; x += lanes) {
                Cells cells = row.at(x);
                Cells beyond = row.beside(x, axis, direction);
                if (const auto counts = areFree(cells, x) & (beyond.bits(fixedBit) > Floats(0));
                    xsimd::any(counts)) {
                    add(xsimd::select(counts, row.inflow(cells, beyond) * (1 / quantum), Floats(0)));
                }
            }
        };
#pragma GCC unroll 6
        for (int face = 0; face < 6; ++face) {
            addFaces(face / 2, face % 2 * 2 - 1);
        }
        in.add(gained, width / lanes + 1);
        out.add(gained - net, width / lanes + 1);
    }
    found.in += in.total();
    found.out += out.total();
}

[[gnu::flatten]] void flux(const Scan& body, int first, int y, int z, int count, float* values) {
    const Row row(body, y, z);
    for (int done = 0; done < count; done += lanes) {
        const int x = first + done;
        const auto squareAlong = [&](int axis) {
            const Floats through = row.inflow(row.at(x), row.beside(x, axis, -1)) -
                                   row.inflow(row.at(x), row.beside(x, axis, 1));
            return through * through;
        };
        float squares[lanes];
        (squareAlong(0) + squareAlong(1) + squareAlong(2)).store_unaligned(squares);
        for (int lane = 0; lane < (count - done < lanes ? count - done : lanes); ++lane) {
            values[done + lane] = __builtin_sqrtf(squares[lane]) / 2;
        }
    }
}

[[gnu::flatten]] std::uint64_t hashRow(const float* temperatures, int count) {
    std::uint64_t sum = 0;
    for (std::uint64_t x = 0; x < static_cast<std::uint64_t>(count); ++x) {
        sum += scramble(~(x << 32 | __builtin_bit_cast(std::uint32_t, temperatures[x])));
    }
    return sum;
}

constexpr ScanKernels scanKernels{totals, power, flux, hashRow};

} // namespace
} // namespace cellarium::heat

CELLARIUM_DEFINE_KERNELS(cellarium::heat::ScanKernels, {cellarium::heat::scanKernels})
