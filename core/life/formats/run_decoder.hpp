#pragma once

#include "life/formats/pattern_draft.hpp"

namespace cellarium::life {

/// Turns the runs of RLE or MCell into cells. The text may be cut anywhere, even inside a count.
class RunDecoder {
public:
    /// `firstPrefix` is the letter that adds 24 to a state: p in RLE, and a in MCell.
    RunDecoder(PatternDraft& draft, Point corner, char firstPrefix);

    /// Returns the text after the '!', once that comes.
    std::optional<std::string_view> decode(std::string_view text);
    void finish();
    [[nodiscard]] std::int64_t rows() const { return wordStart_.y - corner_.y + 1; }

private:
    std::size_t decodeShortRuns(std::string_view text, std::size_t index);
    void decodeLetter(std::string_view text);
    std::int64_t takeCount();
    void addRun(int state);
    void moveTo(Point cell);

    PatternDraft& draft_;
    Point corner_;
    char firstPrefix_;
    Point wordStart_;        ///< Of the aligned 64 cells that the next run starts in.
    std::int64_t bit_ = 0;   ///< Where among them it starts.
    std::uint64_t word_ = 0; ///< Their cells of state 1 that the draft does not have yet.
    std::int64_t count_ = 0;
    int prefix_ = 0; ///< What a prefix adds to the state that follows.
};

} // namespace cellarium::life
