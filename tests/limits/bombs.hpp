#pragma once

#include <cstdint>
#include <string>

/// Small files that unpack to vast ones. Each packs one piece and repeats it, so making them takes no time.
namespace cellarium::test {

std::string repeated(const std::string& text, std::size_t count);

/// `head`, and then about a gigabyte of `filler`.
std::string gzipBomb(const std::string& head, const std::string& filler);

/// A saved world whose body is `head` and then about a hundred gigabytes of one byte.
std::string zstdBomb(const std::string& head, char filler);
/// Numbers and texts as a saved world holds them.
std::string littleEndian(std::uint64_t number, std::size_t bytes);
std::string savedText(const std::string& text);

/// A zlib stream of zeros that does not end.
std::string deflatedZeros(std::size_t megabytes);
std::string deflated(const std::string& bytes);

std::string pngChunk(const std::string& type, const std::string& data);
/// A square of 8-bit grey, with these chunks between its header and its end.
std::string greyPng(std::uint32_t side, const std::string& chunks);

} // namespace cellarium::test
