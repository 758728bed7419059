#include "io/png_file.hpp"

#include "io/colour_list.hpp"
#include "io/output_file.hpp"

#include <bit>
#include <png.h>
#include <zlib.h>

namespace cellarium::io {
namespace {

class PngEncoder {
public:
    explicit PngEncoder(OutputFile& file)
        : file_(file),
          png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                       [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_write_struct(&png_, nullptr);
            throw std::bad_alloc();
        }
        png_set_write_fn(png_, &file.stream(), write, [](png_structp) {});
    }
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;

    /// libpng reports errors by longjmp, so the calls must own nothing that has a destructor.
    void call(FunctionRef<void(png_structp, png_infop)> calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            file_.fail(problem_);
        }
        calls(png_, info_);
        file_.check();
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngEncoder*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    static void write(png_structp png, png_bytep bytes, std::size_t count) {
        static_cast<std::ostream*>(png_get_io_ptr(png))
            ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
    }

    OutputFile& file_;
    png_structp png_;
    png_infop info_;
    std::string problem_;
};

/// Of a pixel's number: 1, 2, 4 or 8.
int bitsFor(const ColourList& list) {
    return static_cast<int>(std::bit_ceil<std::size_t>(std::bit_width(list.colours().size() - 1)));
}

/// Packs numbers of so many bits into bytes, from the top bits down, and returns the first. `numbers` has
/// whole bytes' worth, and `spare` the same size.
const std::uint8_t* packNumbers(std::span<std::uint8_t> numbers, std::span<std::uint8_t> spare, int bits) {
    for (; bits < 8; bits *= 2) { // Pair by pair, which is vectorised.
        spare = spare.first(numbers.size() / 2);
        for (std::size_t pair = 0; pair < spare.size(); ++pair) {
            spare[pair] = static_cast<std::uint8_t>(numbers[2 * pair] << bits | numbers[2 * pair + 1]);
        }
        std::swap(numbers, spare);
    }
    return numbers.data();
}

/// The kind of PNG that is the smallest for a picture: with a palette, or else with alpha only if it is
/// needed.
void writeHeading(png_structp png, png_infop info, const Framing& framing, const ColourList& list,
                  bool isOpaque) {
    const bool hasPalette = !list.hasOverflowed();
    png_set_IHDR(png, info, framing.width(), framing.height(), hasPalette ? bitsFor(list) : 8,
                 hasPalette ? PNG_COLOR_TYPE_PALETTE
                 : isOpaque ? PNG_COLOR_TYPE_RGB
                            : PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (hasPalette) {
        std::array<png_color, 256> colours{};
        std::array<png_byte, 256> alphas{};
        int count = 0;
        for (const Pixel pixel : list.colours()) {
            const Rgb colour = Rgb::fromHex(pixel);
            colours[count] = {colour.red, colour.green, colour.blue};
            alphas[count++] = static_cast<png_byte>(pixel >> 24);
        }
        png_set_PLTE(png, info, colours.data(), count);
        if (!isOpaque) {
            png_set_tRNS(png, info, alphas.data(), count, nullptr);
        }
    }
    png_set_compression_buffer_size(png, 1 << 18); // Each buffer's worth costs twelve bytes.
    // In a large picture time matters too. These settings take a third of the usual time, and pack soups and
    // deserts about as well.
    if (std::int64_t{framing.width()} * framing.height() > (hasPalette ? 1 << 22 : 1 << 19)) {
        png_set_filter(png, PNG_FILTER_TYPE_BASE, hasPalette ? PNG_FILTER_NONE : PNG_FILTER_PAETH);
        png_set_compression_level(png, hasPalette ? 4 : 3);
        png_set_compression_strategy(png, Z_FILTERED);
        png_set_compression_mem_level(png, MAX_MEM_LEVEL);
    }
    png_write_info(png, info);
    if (!hasPalette) {
        png_set_bgr(png);
    }
    if (!hasPalette && isOpaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
}

} // namespace

void savePng(const std::filesystem::path& path, const World& world, const Framing& framing,
             const PaintStyle& style, Progress& progress) {
    static_assert(std::endian::native == std::endian::little, "A Pixel's bytes must be B, G, R, A.");
    OutputFile file(path);

    // The picture is painted twice, first for its colours. That is quick beside compressing it.
    ColourList list(256);
    std::vector<std::uint8_t> numbers(framing.width() + (-framing.width() & 7));
    std::vector<std::uint8_t> spare(numbers.size());
    bool isOpaque = true;
    Progress surveying = progress.part(0, 0.2);
    forEachRowOfPicture(world, framing, style, surveying, [&](std::span<const Pixel> row) {
        if (!list.number(row, numbers.data())) {
            isOpaque = isOpaque && std::ranges::count(row, transparent) == 0;
        }
    });
    isOpaque = isOpaque && std::ranges::count(list.colours(), transparent) == 0;

    PngEncoder encoder(file);
    encoder.call([&](png_structp png, png_infop info) { writeHeading(png, info, framing, list, isOpaque); });
    Progress writing = progress.part(0.2, 1);
    forEachRowOfPicture(world, framing, style, writing, [&](std::span<const Pixel> row) {
        std::fill(numbers.begin() + std::ssize(row), numbers.end(), 0);
        const std::uint8_t* bytes = list.number(row, numbers.data())
                                        ? packNumbers(numbers, spare, bitsFor(list))
                                        : reinterpret_cast<const std::uint8_t*>(row.data());
        encoder.call([bytes](png_structp png, png_infop) { png_write_row(png, bytes); });
    });
    encoder.call([](png_structp png, png_infop info) { png_write_end(png, info); });
    file.commit();
}

} // namespace cellarium::io
