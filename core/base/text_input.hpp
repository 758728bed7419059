#pragma once

#include "base/memory.hpp"
#include "base/progress.hpp"

#include <iosfwd>
#include <memory>
#include <string_view>
#include <vector>

namespace cellarium {

/// The first bytes of a zip archive.
inline constexpr std::string_view zipSignature = "PK\3\4";

/// Users' text as plain lines, in constant memory. This is the one place that undoes what editors,
/// spreadsheets and web pages do to a text: it unpacks gzip, takes LF, CR LF and CR alike, drops byte order
/// marks and DOS's end mark, and makes no-break spaces plain ones. Comments, which are lines that start with
/// # or !, keep their bytes. A line longer than the buffer comes in pieces.
///
///     for (input.advance(); !input.ended(); input.advance()) { use(input.piece()); }
///
/// Members that read throw Error or Cancelled, and end the life of the views given out before.
class TextInput {
public:
    static constexpr std::size_t bufferSize = std::size_t{256} << 10;

    /// A text that is cut from a longer one may start at a later line.
    TextInput(std::istream& stream, Progress& progress, std::int64_t firstLine = 1);
    ~TextInput();

    /// Both are for a stream that is no text, and come before any advance().
    [[nodiscard]] bool isZipArchive() const;
    CountedVector<char> allBytes(const MemoryAccount& memory);

    /// Moves to the next line, or to the next piece of a long one. It waits for no more of a pipe than that.
    void advance();
    /// Whether advance() can do so without reading from the stream.
    [[nodiscard]] bool hasLineAtHand() const;
    [[nodiscard]] bool ended() const { return ended_; }

    /// Without the line end.
    [[nodiscard]] std::string_view piece() const { return {buffer_.data() + start_, length_}; }
    [[nodiscard]] bool startsLine() const { return startsLine_; }
    [[nodiscard]] bool endsLine() const { return endsLine_; }
    /// The piece, where only a whole line will do: throws if it is not one.
    [[nodiscard]] std::string_view line() const;
    [[nodiscard]] std::int64_t lineNumber() const { return linesBefore_ + lineNumber_; }
    /// How much of the stream has been read, before any unpacking.
    [[nodiscard]] std::size_t fileBytes() const;

    /// As much text as the buffer holds, from the current piece on. Lines end in LF.
    std::string_view lookAhead();

private:
    class Bytes;

    enum class Fill { Line, Buffer };
    void refill(Fill wanted);
    void appendPlain(std::string_view fresh);

    std::unique_ptr<Bytes> bytes_;
    std::vector<char> buffer_;
    std::size_t start_ = 0; ///< Of the current piece.
    std::size_t length_ = 0;
    std::size_t next_ = 0; ///< Where the next piece starts.
    std::size_t filled_ = 0;
    std::int64_t linesBefore_;
    std::int64_t lineNumber_ = 0;
    bool startsLine_ = true;
    bool endsLine_ = true;
    bool afterReturn_ = false; ///< The last byte read was a CR.
    bool drained_ = false;
    bool ended_ = false;
};

} // namespace cellarium
