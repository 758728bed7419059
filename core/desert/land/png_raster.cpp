#include "base/pages.hpp"
#include "desert/land/raster.hpp"

#include <cmath>
#include <istream>
#include <png.h>

namespace cellarium::desert {
namespace {

/// libpng's full interface, because the simplified one corrects gamma, which would bend the heights.
class PngDecoder {
public:
    explicit PngDecoder(std::istream& input)
        : input_(input),
          png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, supply);
        // Lifts libpng's limits on the size, since ours are lower and have a clearer message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and colour profiles are skipped, and so never unpacked. Transparency is still read.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// libpng reports errors by longjmp, so the calls must own nothing that has a destructor.
    void call(FunctionRef<void(png_structp, png_infop)> calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw Error("the PNG cannot be read: " + problem_);
        }
        calls(png_, info_);
    }

    /// Within call(). After the last row libpng unpacks all the pixel data that is left, however much that
    /// is.
    void readRow(png_bytep row) {
        constexpr std::size_t twiceTheLongestRow = 256 << 10;
        allowance_ = twiceTheLongestRow;
        png_read_row(png_, row, nullptr);
        allowance_ = SIZE_MAX;
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep bytes, std::size_t count) {
        auto& decoder = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        if (count > decoder.allowance_) {
            png_error(png, "it holds far more pixels than its size calls for");
        }
        decoder.allowance_ -= count;
        if (!decoder.input_.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count))) {
            png_error(png, "it ends too soon");
        }
    }

    std::istream& input_;
    std::size_t allowance_ = SIZE_MAX; ///< The bytes that libpng may still take.
    std::string problem_;
    png_structp png_;
    png_infop info_;
};

/// Red, green, blue and alpha, of 16 bits each, high byte first.
constexpr std::size_t bytesPerPixel = 8;

struct MapPixel {
    int red, green, blue, alpha;
};

MapPixel pixelAt(const Pages& pixels, std::int64_t cell) {
    const png_byte* bytes = pixels.as<png_byte>() + cell * bytesPerPixel;
    const auto channel = [bytes](int index) { return bytes[2 * index] << 8 | bytes[2 * index + 1]; };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// Rec. 709 luma in whole numbers, so that a grey keeps its exact place.
double brightnessOf(const MapPixel& pixel) {
    return (2126 * pixel.red + 7152 * pixel.green + 722 * pixel.blue) / 10000.0;
}

constexpr int widenedOne = 0x101; ///< What 1 in an 8-bit channel becomes.

/// A Terrain-RGB tile counts tenths of a metre from -10,000 m, in a number whose three bytes are its
/// channels.
double terrainRgbHeightOf(const MapPixel& pixel) {
    return ((pixel.red >> 8 << 16) + (pixel.green >> 8 << 8) + (pixel.blue >> 8)) / 10.0 - 10'000;
}

/// So its red is 1 or 2 on all the Earth's land, and 0 in the deep sea. No picture meant for the eye is like
/// that.
bool isTerrainRgb(const Pages& pixels, std::int64_t count, CancelChecker& checker) {
    bool hasLand = false;
    for (std::int64_t cell = 0; cell < count; ++cell) {
        checker.turn();
        const MapPixel pixel = pixelAt(pixels, cell);
        if (pixel.alpha != 0 && (pixel.red > 2 * widenedOne || pixel.red % widenedOne != 0)) {
            return false;
        }
        hasLand = hasLand || (pixel.alpha != 0 && pixel.red > 0 && pixel.green != pixel.red);
    }
    return hasLand;
}

} // namespace

Raster readPngRaster(std::istream& input, WindowChoice choose, Progress& progress) {
    PngDecoder decoder(input);
    std::int64_t width = 0;
    std::int64_t height = 0;
    decoder.call([&](png_structp png, png_infop info) {
        png_read_info(png, info);
        width = png_get_image_width(png, info);
        height = png_get_image_height(png, info);
    });
    const Rect part = choose(width, height, true);
    Raster raster = emptyRaster(width, height);

    const Pages pixels(width * height * bytesPerPixel);
    decoder.call([&](png_structp png, png_infop info) {
        png_set_expand_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        for (std::int64_t row = 0; row < passes * height; ++row) {
            progress.throwIfCancelled();
            progress.report(rasterShare * static_cast<double>(row) / static_cast<double>(passes * height));
            decoder.readRow(pixels.as<png_byte>() + row % height * width * bytesPerPixel);
        }
        png_read_end(png, nullptr);
    });
    CancelChecker checker(progress, 1 << 14);
    raster.hasRealHeights = isTerrainRgb(pixels, width * height, checker);
    const auto heightOf = raster.hasRealHeights ? terrainRgbHeightOf : brightnessOf;
    for (std::int64_t cell = 0; cell < width * height; ++cell) {
        checker.turn();
        const MapPixel pixel = pixelAt(pixels, cell);
        raster.values.push_back(pixel.alpha == 0 ? NAN : heightOf(pixel));
    }
    return cropped(std::move(raster), part, progress);
}

} // namespace cellarium::desert
