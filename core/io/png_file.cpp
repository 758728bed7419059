#include "io/png_file.hpp"

#include "io/output_file.hpp"

#include <bit>
#include <png.h>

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

} // namespace

void savePng(const std::filesystem::path& path, const World& world, const Framing& framing,
             const PaintStyle& style, Progress& progress) {
    static_assert(std::endian::native == std::endian::little, "A Pixel's bytes must be B, G, R, A.");
    OutputFile file(path);
    PngEncoder encoder(file);
    encoder.call([&](png_structp png, png_infop info) {
        png_set_IHDR(png, info, framing.width(), framing.height(), 8, PNG_COLOR_TYPE_RGB_ALPHA,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        png_write_info(png, info);
        png_set_bgr(png);
        if (std::int64_t{framing.width()} * framing.height() > 1 << 22) { // Then time matters more than size.
            png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
            png_set_compression_level(png, 3);
        }
    });
    forEachRowOfPicture(world, framing, style, progress, [&](std::span<const Pixel> row) {
        encoder.call([&](png_structp png, png_infop) {
            png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
        });
    });
    encoder.call([](png_structp png, png_infop info) { png_write_end(png, info); });
    file.commit();
}

} // namespace cellarium::io
