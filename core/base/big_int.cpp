#include <cellarium/big_int.hpp>

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>

namespace cellarium {

struct BigInt::Large {
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>
        value;
};

BigInt::BigInt(Large value) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (value.value >= Limits::min() && value.value <= Limits::max()) {
        small_ = value.value.convert_to<std::int64_t>();
    } else {
        large_ = std::make_shared<const Large>(std::move(value));
    }
}

BigInt::Large BigInt::widened() const {
    return large_ ? *large_ : Large{small_};
}

std::optional<BigInt> BigInt::parse(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
        return std::nullopt;
    }
    // Boost would take a leading zero for octal.
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
    const BigInt magnitude(Large{decltype(Large::value)(std::string(text))});
    return negative ? -magnitude : magnitude;
}

std::string BigInt::toString() const {
    return large_ ? large_->value.str() : std::to_string(small_);
}

double BigInt::toDouble() const {
    if (!large_) {
        return static_cast<double>(small_);
    }
    // Some versions of Boost throw for a value near the end of double's range, or past it.
    const int excess = std::max(bitWidth() - 1000, 0);
    return std::ldexp((large_->value >> excess).convert_to<double>(), excess);
}

int BigInt::bitWidth() const {
    if (large_) {
        return static_cast<int>(msb(abs(large_->value))) + 1;
    }
    const auto bits = static_cast<std::uint64_t>(small_);
    return 64 - std::countl_zero(small_ < 0 ? 0 - bits : bits);
}

BigInt operator+(const BigInt& a, const BigInt& b) {
    std::int64_t sum = 0;
    if (!a.large_ && !b.large_ && !__builtin_add_overflow(a.small_, b.small_, &sum)) {
        return sum;
    }
    return BigInt(BigInt::Large{a.widened().value + b.widened().value});
}

BigInt operator-(const BigInt& a, const BigInt& b) {
    std::int64_t difference = 0;
    if (!a.large_ && !b.large_ && !__builtin_sub_overflow(a.small_, b.small_, &difference)) {
        return difference;
    }
    return BigInt(BigInt::Large{a.widened().value - b.widened().value});
}

BigInt operator*(const BigInt& a, const BigInt& b) {
    std::int64_t product = 0;
    if (!a.large_ && !b.large_ && !__builtin_mul_overflow(a.small_, b.small_, &product)) {
        return product;
    }
    return BigInt(BigInt::Large{a.widened().value * b.widened().value});
}

BigInt operator/(const BigInt& a, const BigInt& b) {
    const bool plain = !a.large_ && !b.large_ && b.small_ > 0;
    const BigInt towardsZero =
        plain ? BigInt(a.small_ / b.small_) : BigInt(BigInt::Large{a.widened().value / b.widened().value});
    const bool roundedUp = (a < 0) != (b < 0) && towardsZero * b != a;
    return roundedUp ? towardsZero - 1 : towardsZero;
}

BigInt operator%(const BigInt& a, const BigInt& b) {
    return a - a / b * b;
}

BigInt operator<<(const BigInt& a, int bits) {
    if (a.bitWidth() + bits < 64) {
        return a.small_ << bits;
    }
    return BigInt(BigInt::Large{a.widened().value << bits});
}

BigInt operator>>(const BigInt& a, int bits) {
    if (!a.large_) {
        return a.small_ >> std::min(bits, 63);
    }
    return a < 0 ? -((-a - 1) >> bits) - 1 : BigInt(BigInt::Large{a.large_->value >> bits});
}

std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
    if (!a.large_ && !b.large_) {
        return a.small_ <=> b.small_;
    }
    return a.widened().value.compare(b.widened().value) <=> 0;
}

} // namespace cellarium
