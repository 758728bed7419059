#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace cellarium {

/// A signed integer of any size, for generations, populations and coordinates.
/// Values that fit in 64 bits allocate nothing. Copies are cheap and may cross threads.
class BigInt {
public:
    BigInt() = default;
    BigInt(std::int64_t value) : small_(value) {} // NOLINT(google-explicit-constructor): it is a number.

    /// Reads decimal digits with an optional sign, and nothing else.
    static std::optional<BigInt> parse(std::string_view text);

    [[nodiscard]] std::string toString() const;
    /// Empty when the value does not fit.
    [[nodiscard]] std::optional<std::int64_t> toInt64() const {
        return large_ ? std::nullopt : std::optional(small_);
    }
    /// Approximate; infinite past the range of double.
    [[nodiscard]] double toDouble() const;
    /// The number of binary digits of the magnitude: 0 for 0, 1 for ±1, 2 for ±2 and ±3.
    [[nodiscard]] int bitWidth() const;

    friend BigInt operator+(const BigInt& a, const BigInt& b);
    friend BigInt operator-(const BigInt& a, const BigInt& b);
    friend BigInt operator*(const BigInt& a, const BigInt& b);
    /// Rounds down, so `a % b` has the sign of b. Dividing by zero throws std::overflow_error.
    friend BigInt operator/(const BigInt& a, const BigInt& b);
    friend BigInt operator%(const BigInt& a, const BigInt& b);
    /// Multiplies by 2^bits; bits is not negative.
    friend BigInt operator<<(const BigInt& a, int bits);
    /// Divides by 2^bits, rounding down; bits is not negative.
    friend BigInt operator>>(const BigInt& a, int bits);
    friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b);
    friend bool operator==(const BigInt& a, const BigInt& b) { return std::is_eq(a <=> b); }

    BigInt operator-() const { return BigInt() - *this; }
    BigInt& operator+=(const BigInt& other) { return *this = *this + other; }
    BigInt& operator-=(const BigInt& other) { return *this = *this - other; }

private:
    struct Large;
    explicit BigInt(Large value);
    [[nodiscard]] Large widened() const;

    std::int64_t small_ = 0;
    std::shared_ptr<const Large> large_; ///< Set only when the value does not fit in small_.
};

} // namespace cellarium
