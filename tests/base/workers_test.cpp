#include "base/workers.hpp"
#include "support/expect.hpp"

#include <atomic>
#include <numeric>

namespace cellarium {
namespace {

TEST(Workers, VisitEachIndexOnceWithTheirOwnScratch) {
    for (const int threads : {1, 2, 5}) {
        std::vector<std::size_t> sums(threads);
        Workers(threads).forEach(10'000,
                                 [&](std::size_t index, int worker) { sums.at(worker) += index + 1; });
        EXPECT_EQ(std::reduce(sums.begin(), sums.end()), 10'000U * 10'001 / 2);
    }
}

TEST(Workers, PassAnErrorToTheCaller) {
    EXPECT_TRUE(test::refuses([] { Workers(2).forEach(100, [](std::size_t, int) { throw Error("full"); }); },
                              "full"));
}

} // namespace
} // namespace cellarium
