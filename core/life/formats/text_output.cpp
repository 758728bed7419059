#include "life/formats/text_output.hpp"

#include <algorithm>
#include <array>
#include <ostream>
#include <zlib.h>

namespace cellarium::life {

void TextOutput::EndDeflate::operator()(z_stream_s* zlib) const {
    deflateEnd(zlib);
    delete zlib;
}

TextOutput::TextOutput(std::ostream& stream, bool gzipped, const MemoryAccount& memory, Progress& progress)
    : stream_(stream), memory_(memory), progress_(progress), buffer_(std::size_t{128} << 10) {
    // Pattern text has so few letters that zlib's higher levels take several times as long to search it.
    constexpr int level = 4;
    constexpr int defaultMemoryLevel = 8;
    if (gzipped) {
        zlib_.reset(new z_stream{});
        if (deflateInit2(zlib_.get(), level, Z_DEFLATED, MAX_WBITS + 16, defaultMemoryLevel,
                         Z_DEFAULT_STRATEGY) != Z_OK) {
            throw std::bad_alloc();
        }
    }
}

void TextOutput::write(std::string_view text) {
    while (!text.empty()) {
        const std::size_t count = std::min(text.size(), roomSize);
        commit(std::copy_n(text.begin(), count, room()));
        text.remove_prefix(count);
    }
}

void TextOutput::repeat(char letter, std::int64_t count) {
    for (; count > 0; count -= roomSize) {
        commit(std::fill_n(room(), std::min<std::int64_t>(count, roomSize), letter));
    }
}

void TextOutput::drain(bool last) {
    progress_.throwIfCancelled();
    if (zlib_) {
        zlib_->next_in = reinterpret_cast<Bytef*>(buffer_.data());
        zlib_->avail_in = static_cast<uInt>(filled_);
        std::array<char, std::size_t{16} << 10> packed{};
        do {
            zlib_->next_out = reinterpret_cast<Bytef*>(packed.data());
            zlib_->avail_out = packed.size();
            deflate(zlib_.get(), last ? Z_FINISH : Z_NO_FLUSH);
            send(packed.data(), packed.size() - zlib_->avail_out);
        } while (zlib_->avail_out == 0);
    } else {
        send(buffer_.data(), filled_);
    }
    filled_ = 0;
}

void TextOutput::send(const char* data, std::size_t size) {
    if (!stream_.write(data, static_cast<std::streamsize>(size))) {
        throw Error("the pattern cannot be written; the disk may be full");
    }
}

} // namespace cellarium::life
