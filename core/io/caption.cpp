#include "io/caption.hpp"

#include "base/lazy_library.hpp"
#include "base/text.hpp"
#include "world/legend.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <cairo.h>
#include <cmath>

#define CELLARIUM_CAIRO(function) CELLARIUM_LAZY(Cairo, cairo_##function)

namespace cellarium::io {
namespace {

/// Cairo takes sides of up to 32,767 pixels, and a caption needs far fewer.
constexpr int widestCaption = 4096;
constexpr Rgb captionGround = Rgb::fromHex(0xe6e9ee);
constexpr Rgb captionInk = Rgb::fromHex(0x1d2127);

/// Lays its items out from left to right, in rows, and draws as much of them as its image holds.
class Caption {
public:
    Caption(int width, Image& image)
        : surface_(CELLARIUM_CAIRO(image_surface_create_for_data)(
                       reinterpret_cast<unsigned char*>(image.pixels().data()), CAIRO_FORMAT_RGB24,
                       std::min(image.width(), widestCaption), image.height(),
                       image.width() * static_cast<int>(sizeof(Pixel))),
                   CELLARIUM_CAIRO(surface_destroy)),
          cairo_(CELLARIUM_CAIRO(create)(surface_.get()), CELLARIUM_CAIRO(destroy)),
          width_(std::min(width, widestCaption)),
          em_(std::clamp(width / 48, 10, 48)) {
        CELLARIUM_CAIRO(select_font_face)(cairo_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                                          CAIRO_FONT_WEIGHT_NORMAL);
        CELLARIUM_CAIRO(set_font_size)(cairo_.get(), em_);
    }

    /// Returns the height that it all takes.
    int draw(const World& world, const PaintStyle& style) {
        std::string step = world.kind().stepName + ' ' + grouped(world.step());
        step.front() = static_cast<char>(std::toupper(step.front()));
        place(width_, 1);
        write(step, left_, 0);
        const ViewSpec legend = legendOf(world.kind(), world.settings(), world.states(), style);
        for (const LegendScale& scale : legend.scales) {
            drawScale(scale);
        }
        for (const LegendSwatch& swatch : legend.swatches) {
            place(1.3 * em_ + widthOf(swatch.label), 1);
            fill(swatch.colour, left_, 0, em_);
            write(swatch.label, left_ + 1.3 * em_, 0);
        }
        CELLARIUM_CAIRO(surface_flush)(surface_.get());
        return static_cast<int>(bottom_ + em_ / 2);
    }

private:
    void drawScale(const LegendScale& scale) {
        const double bar = std::floor(std::min((scale.ticks.size() > 3 ? 19 : 13) * em_, width_ - 2 * em_));
        place(bar, 3);
        write(scale.title, left_, 0);
        for (int x = 0; x < bar; ++x) {
            fill(scale.ramp.at((x + 0.5) / bar), left_ + x, 1, 1);
        }
        for (std::size_t i = 0; i < scale.ticks.size(); ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(scale.ticks.size() - 1);
            const double text = widthOf(scale.ticks[i]);
            write(scale.ticks[i], left_ + std::max(std::min(share * bar - text / 2, bar - text), 0.0), 2);
        }
    }

    /// Moves left_ and top_ to the place of the next item.
    void place(double width, int lines) {
        left_ = right_ + 1.5 * em_;
        if (left_ + width > width_ - em_ / 2) {
            left_ = em_;
            top_ = bottom_ + em_ / 3;
        }
        right_ = left_ + width;
        bottom_ = std::max(bottom_, topOf(lines));
    }

    [[nodiscard]] double topOf(int line) const { return std::round(top_ + 1.3 * em_ * line); }

    [[nodiscard]] double widthOf(const std::string& text) const {
        cairo_text_extents_t extents{};
        CELLARIUM_CAIRO(text_extents)(cairo_.get(), drawable(text).c_str(), &extents);
        return extents.x_advance;
    }

    /// Cairo gives up for good on text that is not UTF-8, as a rule file's names may be.
    static std::string drawable(const std::string& text) {
        return boost::locale::conv::utf_to_utf<char>(text);
    }

    void use(Rgb colour) {
        CELLARIUM_CAIRO(set_source_rgb)(cairo_.get(), colour.red / 255.0, colour.green / 255.0,
                                        colour.blue / 255.0);
    }

    void write(const std::string& text, double x, int line) {
        use(captionInk);
        CELLARIUM_CAIRO(move_to)(cairo_.get(), x, topOf(line) + em_);
        CELLARIUM_CAIRO(show_text)(cairo_.get(), drawable(text).c_str());
    }

    void fill(Rgb colour, double x, int line, double width) {
        use(colour);
        CELLARIUM_CAIRO(rectangle)(cairo_.get(), std::round(x), topOf(line) + std::round(em_ / 6), width,
                                   em_);
        CELLARIUM_CAIRO(fill)(cairo_.get());
    }

    std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
    std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_;
    double width_;
    double em_; ///< The size of the font.
    // The last item.
    double left_ = 0;
    double right_ = 0;
    double top_ = 0;
    double bottom_ = 0;
};

} // namespace

int captionHeight(const World& world, const PaintStyle& style, int width) {
    Image unseen(1, 1);
    return Caption(width, unseen).draw(world, withFittedRange(world, style));
}

void paintCaption(const World& world, const PaintStyle& style, Image& image) {
    std::ranges::fill(image.pixels(), toPixel(captionGround));
    Caption(image.width(), image).draw(world, style);
    for (Pixel& pixel : image.pixels()) { // Cairo leaves the alpha byte undefined.
        pixel = toPixel(Rgb::fromHex(pixel));
    }
}

} // namespace cellarium::io
