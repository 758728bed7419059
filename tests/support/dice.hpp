#pragma once

#include "base/settings.hpp"
#include "support/long_tests.hpp"

#include <algorithm>
#include <random>

namespace cellarium::test {

/// Random choices that follow from a seed.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    /// Both ends included.
    std::int64_t between(std::int64_t lowest, std::int64_t highest) {
        return lowest + static_cast<std::int64_t>(random_() % (highest - lowest + 1));
    }
    bool oneIn(int count) { return between(1, count) == 1; }

    template <class Range>
    auto oneOf(const Range& values) {
        return std::begin(values)[between(0, std::ssize(values) - 1)];
    }
    template <class T>
    T oneOf(std::initializer_list<T> values) {
        return oneOf<std::initializer_list<T>>(values);
    }

    /// Any Life rule without B0.
    std::string rule() {
        std::string text = "B";
        for (const char letter : std::string_view("12345678/S012345678")) {
            text.append(letter == '/' || letter == 'S' || oneIn(3) ? 1 : 0, letter);
        }
        return text;
    }

    /// A value that the setting allows. Sizes stay small, and files unnamed.
    std::string valueFor(const SettingSpec& spec) {
        const auto lowest = static_cast<std::int64_t>(spec.minimum);
        switch (spec.type) {
        case SettingType::Whole:
            return std::to_string(
                between(lowest, spec.isSize ? lowest + 20 : static_cast<std::int64_t>(spec.maximum)));
        case SettingType::Real:
            return toText(
                SettingValue(oneOf({spec.minimum, spec.maximum,
                                    std::uniform_real_distribution(spec.minimum, spec.maximum)(random_)})));
        case SettingType::Colour:
            return toText(SettingValue(Rgb::fromHex(static_cast<std::uint32_t>(between(0, 0xffffff)))));
        case SettingType::Choice:
        case SettingType::Text:
            return spec.shapesTable       ? toText(spec.defaultValue)
                   : spec.choices.empty() ? ""
                                          : oneOf(spec.choices).name;
        case SettingType::Table:
        case SettingType::File:
        case SettingType::Folder:
            break;
        }
        return "";
    }

private:
    std::mt19937_64 random_;
};

/// A property is tried on the seeds below this.
inline unsigned seedCount(unsigned usual) {
    return runsLongTests() ? 100 * usual : usual;
}

} // namespace cellarium::test
