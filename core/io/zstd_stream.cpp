#include "io/zstd_stream.hpp"

#include "world/state_stream.hpp"

#include <cellarium/error.hpp>

#include <cerrno>
#include <istream>
#include <zstd.h>

namespace cellarium::io {
namespace {

/// 8 MB, the window that RFC 8878 asks every decoder to allow.
constexpr int zstdWindowBits = 23;

} // namespace

ZstdOutput::ZstdOutput(std::ostream& output, int level)
    : output_(output),
      context_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      plain_(ZSTD_CStreamInSize()),
      packed_(ZSTD_CStreamOutSize()) {
    if (!context_) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
    setp(plain_.data(), plain_.data() + plain_.size());
}

void ZstdOutput::finish() {
    compress(true);
}

ZstdOutput::int_type ZstdOutput::overflow(int_type next) {
    compress(false);
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
}

void ZstdOutput::compress(bool last) {
    ZSTD_inBuffer from{pbase(), static_cast<std::size_t>(pptr() - pbase()), 0};
    for (bool more = true; more;) {
        ZSTD_outBuffer to{packed_.data(), packed_.size(), 0};
        const std::size_t left =
            ZSTD_compressStream2(context_.get(), &to, &from, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left) != 0) {
            throw Error(ZSTD_getErrorName(left));
        }
        if (!output_.write(packed_.data(), static_cast<std::streamsize>(to.pos))) {
            throw Error("the output takes no more");
        }
        more = last ? left != 0 : from.pos < from.size;
    }
    setp(plain_.data(), plain_.data() + plain_.size());
}

ZstdInput::ZstdInput(std::istream& input)
    : input_(input), context_(ZSTD_createDCtx(), ZSTD_freeDCtx), plain_(ZSTD_DStreamOutSize()) {
    if (!context_) {
        throw std::bad_alloc();
    }
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, zstdWindowBits);
}

ZstdInput::int_type ZstdInput::underflow() {
    ZSTD_outBuffer to{plain_.data(), plain_.size(), 0};
    // A full buffer at a time, so that the checksum of a small file is known before any of it is believed.
    while (to.pos < to.size && !frameEnded_) {
        const bool starved = !hasPackedBytes();
        const std::size_t had = to.pos;
        ZSTD_inBuffer from{packed_.data(), packed_.size(), used_};
        const std::size_t left = ZSTD_decompressStream(context_.get(), &to, &from);
        if (ZSTD_isError(left) != 0) {
            StateReader::refuse(std::string("zstd says \"") + ZSTD_getErrorName(left) + '"');
        }
        used_ = from.pos;
        frameEnded_ = left == 0;
        if (starved && !frameEnded_ && to.pos == had) {
            StateReader::refuse("it is cut short");
        }
    }
    if (frameEnded_ && hasPackedBytes()) {
        StateReader::refuse("more follows the end of the world");
    }
    setg(plain_.data(), plain_.data(), plain_.data() + to.pos);
    return to.pos == 0 ? traits_type::eof() : traits_type::to_int_type(plain_.front());
}

bool ZstdInput::hasPackedBytes() {
    if (used_ == packed_.size()) {
        packed_.resize(ZSTD_DStreamInSize());
        input_.read(packed_.data(), std::ssize(packed_));
        if (input_.bad()) {
            throw Error(std::generic_category().message(errno));
        }
        packed_.resize(input_.gcount());
        used_ = 0;
    }
    return !packed_.empty();
}

} // namespace cellarium::io
