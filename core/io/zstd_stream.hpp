#pragma once

#include <memory>
#include <streambuf>
#include <vector>

struct ZSTD_CCtx_s; // NOLINT(readability-identifier-naming): zstd's names.
struct ZSTD_DCtx_s; // NOLINT(readability-identifier-naming)

/// One zstd frame with a checksum, as stream buffers. Every failure is an Error that gives the cause.
namespace cellarium::io {

class ZstdOutput : public std::streambuf {
public:
    /// Levels above 1 gain little on cells and floats, and a save holds up the run. Those below 0 are faster
    /// still.
    static constexpr int usualLevel = 1;

    explicit ZstdOutput(std::ostream& output, int level = usualLevel);
    /// Ends the frame.
    void finish();

private:
    int_type overflow(int_type next) override;
    void compress(bool last);

    std::ostream& output_;
    std::shared_ptr<ZSTD_CCtx_s> context_;
    std::vector<char> plain_;
    std::vector<char> packed_;
};

/// It reports its end only after the checksum has matched, with nothing behind the frame.
class ZstdInput : public std::streambuf {
public:
    explicit ZstdInput(std::istream& input);

private:
    int_type underflow() override;
    /// False at the end of the input.
    bool hasPackedBytes();

    std::istream& input_;
    std::shared_ptr<ZSTD_DCtx_s> context_;
    std::vector<char> plain_;
    std::vector<char> packed_;
    std::size_t used_ = 0; ///< Of packed_.
    bool frameEnded_ = false;
};

} // namespace cellarium::io
