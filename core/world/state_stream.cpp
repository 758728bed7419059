#include "world/state_stream.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <fmt/format.h>
#include <streambuf>

namespace cellarium {

static_assert(sizeof(Rgb) == 3);

void StateWriter::floats(std::span<const float> numbers) {
    const std::size_t count = numbers.size();
    shuffled_.resize(sizeof(float) * count);
    std::uint8_t* const bytes = shuffled_.data();
    for (std::size_t byte = 0; byte < sizeof(float); ++byte) {
        std::ranges::transform(
            numbers, bytes + byte * count, [shift = 8 * static_cast<int>(byte)](float number) {
                return static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(number) >> shift);
            });
    }
    integers<std::uint8_t>(shuffled_);
}

void StateWriter::text(std::string_view text) {
    integer<std::uint32_t>(static_cast<std::uint32_t>(text.size()));
    write(text.data(), text.size());
}

void StateWriter::write(const void* bytes, std::size_t count) {
    const auto size = static_cast<std::streamsize>(count);
    if (output_.sputn(static_cast<const char*>(bytes), size) != size) {
        throw Error("the output takes no more");
    }
}

void StateReader::floats(std::string_view what, float least, float most, std::span<float> numbers) {
    const std::size_t count = numbers.size();
    shuffled_.resize(sizeof(float) * count);
    integers<std::uint8_t>(shuffled_);
    const std::uint8_t* bytes = shuffled_.data();
    int inRange = 1; // NaN is in none.
    for (std::size_t i = 0; i < count; ++i) {
        const auto byte = [&](std::size_t place) {
            return std::uint32_t{bytes[place * count + i]} << 8 * place;
        };
        numbers[i] = std::bit_cast<float>(byte(0) | byte(1) | byte(2) | byte(3));
        inRange &= int{numbers[i] >= least} & int{numbers[i] <= most};
    }
    requireInRange(inRange != 0, what);
}

std::string StateReader::text(std::string_view what, std::size_t mostBytes) {
    const auto size = integer<std::uint32_t>();
    if (size > mostBytes) {
        refuse(fmt::format("{} is too long", what));
    }
    std::string text(size, '\0');
    read(text.data(), size);
    return text;
}

BigInt StateReader::bigInteger(std::string_view what) {
    const auto number = BigInt::parse(text(what, maximumDigits));
    if (!number) {
        refuse(fmt::format("{} is not a number", what));
    }
    return *number;
}

void StateReader::requireEnd() {
    if (input_.sgetc() != std::streambuf::traits_type::eof()) {
        refuse("more follows the end of the world");
    }
}

void StateReader::requireInRange(bool holds, std::string_view what) {
    if (!holds) {
        refuse(fmt::format("{} is out of range", what));
    }
}

void StateReader::refuse(std::string_view cause) {
    throw Error(fmt::format("the file is damaged: {}", cause));
}

void StateReader::read(void* bytes, std::size_t count) {
    const auto size = static_cast<std::streamsize>(count);
    if (input_.sgetn(static_cast<char*>(bytes), size) != size) {
        refuse("it ends before the world does");
    }
}

} // namespace cellarium
