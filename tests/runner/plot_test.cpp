#include "runner/plot_stops.hpp"
#include "runner/series.hpp"

#include <gtest/gtest.h>

namespace cellarium::runner {
namespace {

/// The stops of a jump, and the share of its time that the readings take.
std::pair<int, double> stopsOfJump(std::int64_t steps, Seconds perStep, Seconds perReading) {
    Instant time;
    PlotStops stops(0, time);
    int count = 0;
    for (BigInt step = 0; stops.next(steps) < steps; ++count) {
        time += perStep * (stops.next(steps) - step).toDouble();
        step = stops.next(steps);
        stops.stopped(step, time, time + perReading);
        time += perReading;
    }
    return {count, count * perReading / (static_cast<double>(steps) * perStep)};
}

TEST(PlotStops, AreManyWhereReadingsAreCheapAndFewWhereTheyAreDear) {
    EXPECT_EQ(stopsOfJump(100, Seconds(1e-6), Seconds(1e-6)).first, 99);
    EXPECT_EQ(stopsOfJump(17'100, Seconds(1e-3), Seconds(1e-3)).first, 17'100 / 128);
    EXPECT_EQ(stopsOfJump(std::int64_t{1} << 40, Seconds(1e-15), Seconds(1e-6)).first, 31);
    const auto [count, share] = stopsOfJump(2000, Seconds(0.01), Seconds(0.03));
    EXPECT_GE(count, 12);
    EXPECT_LT(share, 0.04);
}

TEST(Series, ComesBackFromItsText) {
    const auto readingsAt = [](int step) {
        return Readings{{"huge", "", (BigInt(1) << 200) + step},
                        {"words", "", std::string("a\tb")},
                        {"", "Real", step == 1 ? 1e22 : step / 3.0},
                        {"even", "", step % 2 == 0}};
    };
    Series series(16, Series::WhenFull::Thin);
    for (int step = 0; step < 5; ++step) {
        series.add(step, readingsAt(step));
    }
    Readings others = readingsAt(9);
    std::ranges::reverse(others);
    others.push_back({"new", "", 1.0});
    Series read(16, Series::WhenFull::Thin);
    read.read(series.text() + "\n3\t1\t\t1.\tno\n7\t1\nx\t\t\t\t", others);
    ASSERT_EQ(read.samples().size(), 5);
    for (int step = 0; step < 5; ++step) {
        const Readings own = readingsAt(step);
        EXPECT_EQ(read.samples()[step]->step, step);
        EXPECT_EQ(read.samples()[step]->values,
                  (std::vector<ReadingValue>{own[3].value, own[2].value, {}, own[0].value, {}}));
    }
}

} // namespace
} // namespace cellarium::runner
