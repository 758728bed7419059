// A short, blind run of every fuzz target, which keeps the targets and their samples in working order.

#include "fuzz/targets.hpp"
#include "support/dice.hpp"

#include <gtest/gtest.h>

namespace cellarium::fuzz {
namespace {

std::string mutated(std::string bytes, test::Dice& dice) {
    const auto place = [&] { return static_cast<std::size_t>(dice.between(0, std::ssize(bytes) - 1)); };
    const std::size_t at = place();
    switch (dice.between(1, 4)) {
    case 1:
        bytes[at] = static_cast<char>(dice.between(0, 255));
        return bytes;
    case 2:
        return bytes.erase(at, dice.oneOf({1, 4, 1 << 30}));
    case 3:
        return bytes.insert(at, dice.oneOf({"\n", "-", "0", "999999999", "9223372036854775807"}));
    default:
        return bytes.insert(at, bytes.substr(place(), 8));
    }
}

TEST(FuzzTargets, TakeTheirSamplesAndReadOrRefuseDamagedOnes) {
    for (const Target& target : targets()) {
        for (const std::string& sample : target.samples) {
            SCOPED_TRACE(target.name);
            EXPECT_NO_THROW(target.read(sample));
            for (unsigned seed = 0; seed < test::seedCount(100); ++seed) {
                test::Dice dice(seed);
                const std::string bytes = mutated(sample, dice);
                EXPECT_NO_THROW((void)target.accepts(bytes)) << testing::PrintToString(bytes);
            }
        }
    }
}

} // namespace
} // namespace cellarium::fuzz
