#include "base/text.hpp"
#include "support/expect.hpp"

#include <limits>

namespace cellarium {
namespace {

TEST(BigInt, CrossesSixtyFourBitsBothWays) {
    const BigInt largest = std::numeric_limits<std::int64_t>::max();
    EXPECT_EQ((largest + 1).toString(), "9223372036854775808");
    EXPECT_FALSE((largest + 1).toInt64());
    EXPECT_EQ((largest + 1 - 2).toInt64(), std::numeric_limits<std::int64_t>::max() - 1);
    EXPECT_EQ((BigInt(1) << 100).toString(), "1267650600228229401496703205376");
    EXPECT_EQ((BigInt(1) << 100).bitWidth(), 101);
    EXPECT_EQ(largest * largest / largest, largest);
    EXPECT_EQ(BigInt(0) << 200, 0);
    EXPECT_EQ((BigInt(-3) << 1022).toDouble(), -0x3p1022);
    EXPECT_EQ(((BigInt(1) << 4000) - 1).toDouble(), std::numeric_limits<double>::infinity());
}

TEST(BigInt, DivisionAndShiftsRoundDown) {
    EXPECT_EQ(BigInt(-7) / 2, -4);
    EXPECT_EQ(BigInt(-7) % 3, 2);
    EXPECT_EQ(BigInt(-7) >> 1, -4);
    EXPECT_EQ((-(BigInt(1) << 100) - 1) >> 100, -2);
    EXPECT_EQ((-(BigInt(1) << 100) - 1) / (BigInt(1) << 100), -2);
}

TEST(BigInt, ReadsDecimalOnly) {
    EXPECT_EQ(BigInt::parse("-010"), BigInt(-10));
    for (const char* text : {"", "-", "0x10", "1 2", "1.0"}) {
        EXPECT_FALSE(BigInt::parse(text)) << text;
    }
}

TEST(Count, IsReadInEveryForm) {
    for (const char* text : {"1000000", " 1,000,000 ", "1e6", "1E6", "0.1e7", "1.00e6", "10^6", "1000 ^ 2"}) {
        EXPECT_EQ(parseCount(text), 1'000'000) << text;
    }
    EXPECT_EQ(parseCount("2^100"), BigInt(1) << 100);
}

TEST(Count, RefusesWhatIsNotWholeOrIsVast) {
    for (const char* text :
         {"", "abc", "-5", "1,5", "1.5", "1.25e1", "2^-1", "2^4097", "9^999999999999", "1e99999"}) {
        EXPECT_TRUE(test::refuses<SettingError>([&] { parseCount(text); }, "2^100")) << text;
    }
}

TEST(Text, FormatsForPeople) {
    EXPECT_EQ(grouped(-123456), "-123,456");
    EXPECT_EQ(grouped(1234567), "1,234,567");
    EXPECT_EQ(byteSize(1536), "1.5 KB");
    EXPECT_EQ(excerpt("a\nb"), "\"a b\"");
}

} // namespace
} // namespace cellarium
