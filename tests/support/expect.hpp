#pragma once

#include "base/geometry.hpp"
#include "base/rgb.hpp"

#include <cellarium/error.hpp>

#include <gtest/gtest.h>

namespace cellarium {

inline std::ostream& operator<<(std::ostream& out, const BigInt& number) {
    return out << number.toString();
}

inline std::ostream& operator<<(std::ostream& out, Rgb colour) {
    return out << +colour.red << ',' << +colour.green << ',' << +colour.blue;
}

template <class Number>
std::ostream& operator<<(std::ostream& out, const Rectangle<Number>& box) {
    return out << box.width << 'x' << box.height << " at " << box.x << ',' << box.y;
}

} // namespace cellarium

namespace cellarium::test {

/// EXPECT_TRUE(refuses([&] { … }, "part of the message"))
template <class Kind = Error, class Work>
testing::AssertionResult refuses(const Work& work, std::string_view messagePart) {
    try {
        work();
    } catch (const Kind& error) {
        if (std::string_view(error.what()).find(messagePart) != std::string_view::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "the message was: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace cellarium::test
