#pragma once

#include "heat/body.hpp"
#include "world/world.hpp"

namespace cellarium::heat {

std::vector<ViewSpec> viewSpecs();
LayerSpec cutAwayLayer();
LayerSpec marksLayer();

/// The colours of one view of a body. A cell has a shade, which indexes the view's palette.
class Shading {
public:
    static constexpr int shadeCount = 256;
    using Palette = std::array<Rgb, shadeCount>;

    Shading(const Body& body, const PaintStyle& style);

    [[nodiscard]] const Body& body() const { return body_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }
    [[nodiscard]] int shade(Triple cell) const;

    /// From 0 to 1: how far a shade shines by itself, and so keeps the legend's colour in shadow.
    [[nodiscard]] float radiance(int shade) const {
        return view_ == View::Material ? 0 : 0.8F * static_cast<float>(shade) / shadeCount;
    }

    /// Neighbours with the same number are drawn as one solid, across which shades may blend. Plain air is 0.
    [[nodiscard]] std::uint8_t appearance(const Makeup& cell) const {
        const bool isBlown = cell.material == Material::Air && body_.boundaries().blownAir;
        if (showsMarks_ && !isBlown && (cell.fixed || cell.source != 0)) {
            return static_cast<std::uint8_t>(materials.size() + (cell.fixed ? 0 : cell.source > 0 ? 1 : 2));
        }
        return static_cast<std::uint8_t>(cell.material);
    }

private:
    enum class View { Temperature, Material, Flux };

    const Body& body_;
    View view_;
    bool showsMarks_;
    const Palette& palette_;
    std::optional<ValueRange> range_;
};

} // namespace cellarium::heat
