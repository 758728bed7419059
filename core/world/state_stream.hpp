#pragma once

#include "base/rgb.hpp"
#include "base/settings.hpp"

#include <cellarium/big_int.hpp>

#include <bit>
#include <concepts>
#include <iosfwd>
#include <span>
#include <vector>

/// The values that a saved world is made of, as docs/formats.md spells them. What the stream's buffer
/// throws reaches the caller.
namespace cellarium {

static_assert(std::endian::native == std::endian::little, "Saved integers are the bytes in memory.");

class StateWriter {
public:
    explicit StateWriter(std::streambuf& output) : output_(output) {}

    /// Callers name the type, so that the file does not change with that of a variable.
    template <std::integral Number>
    void integer(std::type_identity_t<Number> number) {
        integers<Number>({&number, 1});
    }
    template <std::integral Number>
    void integers(std::span<const Number> numbers) {
        write(numbers.data(), numbers.size_bytes());
    }
    void flag(bool value) { integer<std::uint8_t>(value ? 1 : 0); }
    void colours(std::span<const Rgb> colours) { write(colours.data(), colours.size_bytes()); }
    /// The first bytes of all, then the second bytes and so on, which compresses better.
    void floats(std::span<const float> numbers);
    void text(std::string_view text);
    void bigInteger(const BigInt& number) { text(number.toString()); }

private:
    void write(const void* bytes, std::size_t count);

    std::streambuf& output_;
    std::vector<std::uint8_t> shuffled_;
};

/// What a kind of world needs to know of a file to read the state that an earlier release wrote.
struct SavedFormat {
    static constexpr std::uint32_t currentVersion = 4;

    std::uint32_t version = currentVersion;
    Assignments retiredSettings; ///< Those of the file's that were migrated, as it has them.
};

/// Trusts nothing: a value that is missing or out of range is an Error that begins "the file is damaged".
/// `what` names the value in it.
class StateReader {
public:
    static constexpr std::size_t maximumDigits = 4096;

    explicit StateReader(std::streambuf& input) : input_(input) {}

    template <std::integral Number>
    Number integer() {
        Number number = 0;
        integers<Number>({&number, 1});
        return number;
    }
    template <std::integral Number>
    Number integer(std::string_view what, Number least, Number most) {
        const auto number = integer<Number>();
        requireInRange(number >= least && number <= most, what);
        return number;
    }
    template <std::integral Number>
    void integers(std::span<Number> numbers) {
        read(numbers.data(), numbers.size_bytes());
    }
    bool flag(std::string_view what) { return integer<std::uint8_t>(what, 0, 1) != 0; }
    void colours(std::span<Rgb> colours) { read(colours.data(), colours.size_bytes()); }
    void floats(std::string_view what, float least, float most, std::span<float> numbers);
    std::string text(std::string_view what, std::size_t mostBytes);
    BigInt bigInteger(std::string_view what);

    void requireEnd();

    /// Filled in by the reader of the file's header and settings.
    SavedFormat format;

    static void requireInRange(bool holds, std::string_view what);
    [[noreturn]] static void refuse(std::string_view cause);

private:
    void read(void* bytes, std::size_t count);

    std::streambuf& input_;
    std::vector<std::uint8_t> shuffled_;
};

} // namespace cellarium
