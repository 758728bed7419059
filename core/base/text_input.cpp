#include "base/text_input.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <istream>
#include <utility>
#include <zlib.h>

namespace cellarium {
namespace {

bool isAscii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

} // namespace

/// The stream's bytes, unpacked if they are gzip.
class TextInput::Bytes {
public:
    Bytes(std::istream& stream, Progress& progress) : stream_(stream), progress_(progress) {
        auto& file = *stream.rdbuf();
        if (const auto start = file.pubseekoff(0, std::ios::cur, std::ios::in); start != -1) {
            size_ = file.pubseekoff(0, std::ios::end, std::ios::in) - start;
            file.pubseekpos(start, std::ios::in);
        }
        fetch();
        gzipped_ = atGzipMember();
        if (gzipped_ && inflateInit2(&zlib_, MAX_WBITS + 16) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    Bytes(const Bytes&) = delete;
    Bytes& operator=(const Bytes&) = delete;
    ~Bytes() { inflateEnd(&zlib_); }

    /// Returns the number of bytes read, which is 0 only at the end.
    std::size_t read(std::span<char> target) {
        zlib_.next_out = reinterpret_cast<Bytef*>(target.data());
        zlib_.avail_out = static_cast<uInt>(target.size());
        while (zlib_.avail_out > 0 && (gzipped_ ? unpack() : copy())) {
            progress_.throwIfCancelled();
            if (size_ == 0 && zlib_.avail_in == 0 && zlib_.avail_out < target.size()) {
                break; // More would mean waiting for the pipe.
            }
        }
        const std::size_t count = target.size() - zlib_.avail_out;
        delivered_ += count;
        if (delivered_ > freeBytes + maximumGzipRatio * consumed()) {
            throw LimitError(fmt::format("the gzip data unpacks to more than {} times its size; if it is "
                                         "what you meant, unpack it first",
                                         maximumGzipRatio));
        }
        return count;
    }

    /// What has been fetched and not yet read, as it is in the stream.
    [[nodiscard]] std::string_view ahead() const {
        return {reinterpret_cast<const char*>(zlib_.next_in), zlib_.avail_in};
    }
    /// At the start, a size of buffer that is enough. Clearing a whole one takes longer than a short text
    /// does.
    [[nodiscard]] std::size_t bufferNeeded() const {
        return stream_.eof() && !gzipped_ ? fetched_ + 1 : bufferSize;
    }
    [[nodiscard]] std::size_t consumed() const { return fetched_ - zlib_.avail_in; }

private:
    /// A small file must not keep the reader busy for minutes. Past the free bytes, gzip may gain this much.
    static constexpr std::size_t freeBytes = std::size_t{64} << 20;
    static constexpr std::size_t maximumGzipRatio = 400;

    static constexpr std::streamsize rawSize = bufferSize / 4;

    /// Of a pipe, only what has arrived, but at least the bytes that tell its format.
    std::streamsize bytesToFetch() {
        constexpr std::streamsize longestSignature = 4;
        const bool isPipe = size_ == 0 && stream_.peek() != std::istream::traits_type::eof();
        const std::streamsize arrived = isPipe ? stream_.rdbuf()->in_avail() : 0;
        return arrived > 0 ? std::clamp(arrived, fetched_ == 0 ? longestSignature : 1, rawSize) : rawSize;
    }

    /// Reads more input if none is left; false at the end.
    bool fetch() {
        if (zlib_.avail_in == 0) {
            stream_.read(reinterpret_cast<char*>(raw_.get()), bytesToFetch());
            if (stream_.bad()) {
                throw Error("the file cannot be read");
            }
            zlib_.next_in = raw_.get();
            zlib_.avail_in = static_cast<uInt>(stream_.gcount());
            fetched_ += stream_.gcount();
            if (size_ > 0) {
                progress_.report(std::min(static_cast<double>(fetched_) / static_cast<double>(size_), 1.0));
            }
        }
        return zlib_.avail_in > 0;
    }

    [[nodiscard]] bool atGzipMember() const {
        return zlib_.avail_in > 0 && zlib_.next_in[0] == 0x1f &&
               (zlib_.avail_in == 1 || zlib_.next_in[1] == 0x8b);
    }

    bool copy() {
        if (!fetch()) {
            return false;
        }
        const uInt count = std::min(zlib_.avail_in, zlib_.avail_out);
        zlib_.next_out = std::copy_n(zlib_.next_in, count, zlib_.next_out);
        zlib_.avail_out -= count;
        zlib_.next_in += count;
        zlib_.avail_in -= count;
        return true;
    }

    bool unpack() {
        fetch();
        if (memberEnded_) {
            // As in gzip itself, members may follow each other, and anything else after one is padding.
            if (!atGzipMember()) {
                return false;
            }
            inflateReset(&zlib_);
        }
        const int status = inflate(&zlib_, Z_NO_FLUSH);
        memberEnded_ = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR) {
            throw Error("the gzip data ends early, so the file is incomplete");
        }
        if (status != Z_OK && !memberEnded_) {
            throw Error(fmt::format("the gzip data is damaged ({})", zlib_.msg ? zlib_.msg : zError(status)));
        }
        return true;
    }

    std::istream& stream_;
    Progress& progress_;
    std::unique_ptr<Bytef[]> raw_ = std::make_unique_for_overwrite<Bytef[]>(rawSize);
    z_stream zlib_{};         ///< Its input and output ranges also serve plain text.
    std::streamoff size_ = 0; ///< 0 for a pipe.
    std::size_t fetched_ = 0;
    std::size_t delivered_ = 0;
    bool gzipped_ = false;
    bool memberEnded_ = false;
};

TextInput::TextInput(std::istream& stream, Progress& progress, std::int64_t firstLine)
    : bytes_(std::make_unique<Bytes>(stream, progress)),
      buffer_(bytes_->bufferNeeded()),
      linesBefore_(firstLine - 1) {}

TextInput::~TextInput() = default;

std::size_t TextInput::fileBytes() const {
    return bytes_->consumed();
}

bool TextInput::isZipArchive() const {
    return bytes_->ahead().starts_with(zipSignature);
}

CountedVector<char> TextInput::allBytes(const MemoryAccount& memory) {
    CountedVector<char> all(memory);
    while (const std::size_t count = bytes_->read(buffer_)) {
        all.insert(all.end(), buffer_.data(), buffer_.data() + count);
    }
    return all;
}

void TextInput::refill(Fill wanted) {
    // Short lines take far longer than their bytes suggest. Only gzip can hold more lines than bytes.
    constexpr std::size_t freeLines = 1'000'000;
    constexpr std::size_t linesPerByte = 8;
    if (static_cast<std::size_t>(lineNumber_) > freeLines + linesPerByte * fileBytes()) {
        throw LimitError(
            fmt::format("the gzip data unpacks to more than {} lines for each of its bytes; if it "
                        "is what you meant, unpack it first",
                        linesPerByte));
    }
    std::memmove(buffer_.data(), buffer_.data() + start_, filled_ - start_);
    filled_ -= start_;
    next_ -= start_;
    start_ = 0;
    while (!drained_ && filled_ < buffer_.size() && (wanted == Fill::Buffer || !hasLineAtHand())) {
        const std::span<char> room = std::span(buffer_).subspan(filled_);
        const std::string_view fresh(room.data(), bytes_->read(room));
        drained_ = fresh.empty();
        // Most text has none of the bytes that end what appendPlain() changes, and searching for them is
        // fast.
        if (afterReturn_ || holds(fresh, "\r") || holds(fresh, "\xa0") || holds(fresh, "\xbf")) {
            appendPlain(fresh);
        } else {
            filled_ += fresh.size();
        }
    }
    constexpr char dosEndOfFile = 0x1a;
    while (drained_ && filled_ > next_ && buffer_[filled_ - 1] == dosEndOfFile) {
        --filled_;
    }
}

/// The text only shrinks here, so it can be rewritten where it was read.
void TextInput::appendPlain(std::string_view fresh) {
    const auto text = [this] { return std::string_view(buffer_.data(), filled_); };
    std::size_t lineStart = text().rfind('\n') + 1;
    const auto isInComment = [&] {
        lineStart =
            std::min(text().find_first_not_of(" \t>", lineStart), filled_); // Indentation is passed once.
        return holdsAny(text().substr(lineStart, 1), "#!");
    };
    for (const char letter : fresh) {
        if (std::exchange(afterReturn_, letter == '\r') && letter == '\n') {
            continue;
        }
        if (letter == '\r' || letter == '\n') {
            buffer_[filled_++] = '\n';
            lineStart = filled_;
        } else if (letter == '\xbf' && text().ends_with("\xef\xbb") && !isInComment()) { // A byte order mark.
            filled_ -= 2;
        } else if (letter == '\xa0' && text().ends_with('\xc2') && !isInComment()) { // A no-break space.
            buffer_[filled_ - 1] = ' ';
        } else if (letter == '\xa0' && (filled_ == 0 || isAscii(text().back())) && !isInComment()) {
            buffer_[filled_++] = ' '; // The same in Windows-1252.
        } else {
            buffer_[filled_++] = letter;
        }
    }
}

void TextInput::advance() {
    start_ = next_;
    startsLine_ = endsLine_;
    const auto rest = [this] { return std::string_view(buffer_.data() + start_, filled_ - start_); };
    auto end = rest().find('\n');
    if (end == std::string_view::npos) {
        refill(Fill::Line);
        end = rest().find('\n');
    }
    ended_ = rest().empty() && drained_;
    endsLine_ = end != std::string_view::npos || drained_;
    length_ = std::min(end, rest().size());
    // A long line's piece leaves its last character to the next, so that appendPlain() sees all of its bytes.
    for (int bytes = 0; !endsLine_ && bytes < 3 && !isAscii(piece().back()); ++bytes) {
        --length_;
    }
    next_ = std::min(start_ + length_ + (endsLine_ ? 1 : 0), filled_);
    lineNumber_ += startsLine_ && !ended_ ? 1 : 0;
}

bool TextInput::hasLineAtHand() const {
    return holds(std::string_view(buffer_.data(), filled_).substr(std::min(next_, filled_)), "\n");
}

std::string_view TextInput::line() const {
    if (!startsLine_ || !endsLine_) {
        throw LimitError(
            fmt::format("the line is longer than {}, which only rows of cells may be", byteSize(bufferSize)));
    }
    return piece();
}

std::string_view TextInput::lookAhead() {
    refill(Fill::Buffer);
    return {buffer_.data(), filled_};
}

} // namespace cellarium
