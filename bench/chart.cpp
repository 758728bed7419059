#include "chart.hpp"

#include "benchmark/quick_benchmark.hpp"
#include "life/life_world.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cellarium::bench {

void printChart() {
    constexpr int rowHeight = 26;
    constexpr int barsLeft = 190;
    constexpr int longestBar = 400;
    Progress progress;
    const auto bars = runQuickBenchmark(life::kind(), life::kind().kernels.front(), progress);
    const double fastest = std::ranges::max(bars, {}, &BenchmarkBar::cellsPerSecond).cellsPerSecond;

    fmt::print("<svg xmlns='http://www.w3.org/2000/svg' width='660' height='{}' font-family='sans-serif' "
               "font-size='13'>\n"
               "<rect width='100%' height='100%' fill='#fff'/>\n"
               "<text x='16' y='26' font-weight='bold'>Life soup, billions of cell updates a second</text>\n",
               54 + rowHeight * bars.size());
    int y = 42;
    for (const BenchmarkBar& bar : bars) {
        const double length = std::max(1.0, longestBar * bar.cellsPerSecond / fastest);
        fmt::print("<text x='{}' y='{}' text-anchor='end'>{}, {} thread{}</text>\n", barsLeft - 8, y + 14,
                   bar.label, bar.threads, bar.threads == 1 ? "" : "s");
        fmt::print("<rect x='{}' y='{}' width='{:.0f}' height='19' fill='{}'/>\n", barsLeft, y, length,
                   bar.threads == 1 ? "#0f8577" : "#7cc4bb");
        fmt::print("<text x='{:.0f}' y='{}'>{:.3g}</text>\n", barsLeft + length + 6, y + 14,
                   bar.cellsPerSecond / 1e9);
        y += rowHeight;
    }
    fmt::print("</svg>\n");
}

} // namespace cellarium::bench
