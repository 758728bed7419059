#include "limits/bombs.hpp"

#include <zlib.h>

namespace cellarium::test {
namespace {

constexpr std::size_t megabyte = 1 << 20;

enum class Wrapper { Zlib = MAX_WBITS, Gzip = MAX_WBITS + 16, None = -MAX_WBITS };

std::string packed(std::string bytes, Wrapper wrapper, int flush) {
    std::string result(bytes.size() + 100, '\0');
    z_stream zlib{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(result.data()),
                  .avail_out = static_cast<uInt>(result.size())};
    deflateInit2(&zlib, 9, Z_DEFLATED, static_cast<int>(wrapper), 8, Z_DEFAULT_STRATEGY);
    deflate(&zlib, flush);
    result.resize(zlib.total_out);
    deflateEnd(&zlib);
    return result;
}

std::string bigEndian(std::uint64_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

} // namespace

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

std::string gzipBomb(const std::string& head, const std::string& filler) {
    return packed(head, Wrapper::Gzip, Z_FINISH) +
           repeated(packed(repeated(filler, megabyte / filler.size()), Wrapper::Gzip, Z_FINISH), 1000);
}

std::string littleEndian(std::uint64_t number, std::size_t bytes) {
    return {reinterpret_cast<const char*>(&number), bytes};
}

std::string savedText(const std::string& text) {
    return littleEndian(text.size(), 4) + text;
}

std::string zstdBomb(const std::string& head, char filler) {
    // RFC 8878: a frame with a window of 128 KB, one raw block, and blocks that each repeat a byte.
    const std::string frame = littleEndian(0xfd2fb528, 4) + littleEndian(0x3800, 2);
    const std::string run = littleEndian((128 << 10) << 3 | 2, 3) + filler;
    return "\211Cellarium\r\n" + littleEndian(1, 4) + frame + littleEndian(head.size() << 3, 3) + head +
           repeated(run, 800'000);
}

std::string deflatedZeros(std::size_t megabytes) {
    const std::string zeros(megabyte, '\0');
    return packed(zeros, Wrapper::Zlib, Z_FULL_FLUSH) +
           repeated(packed(zeros, Wrapper::None, Z_FULL_FLUSH), megabytes - 1);
}

std::string deflated(const std::string& bytes) {
    return packed(bytes, Wrapper::Zlib, Z_FINISH);
}

std::string pngChunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string greyPng(std::uint32_t side, const std::string& chunks) {
    return "\x89PNG\r\n\x1a\n" +
           pngChunk("IHDR", bigEndian(side) + bigEndian(side) + std::string{8, 0, 0, 0, 0}) + chunks +
           pngChunk("IEND", "");
}

} // namespace cellarium::test
