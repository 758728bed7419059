#pragma once

#include "desert/view/row_sampler.hpp"
#include "desert/view/sprites.hpp"

namespace cellarium::desert {

/// A plant or an animal, with the place of its foot in cells.
struct StandingFigure {
    float x;
    float y;
    Stamp stamp;
};

/// Paints the landscape at several pixels a cell: smooth ground, and the figures that stand on it. A pixel
/// depends only on its place in the world, so parts of a picture fit together. Threads may share one.
class CloseUp {
public:
    /// `detail` is the pixels along a cell, from 2 to Viewport::mostDetail.
    CloseUp(const Scene& scene, int detail);

    /// Paints the cells of `area`, which lie within the world, with their top left corner at that pixel.
    void paint(const Rect& area, bool withFigures, Image& image, Point corner) const;
    /// Adds those that stand on these cells, and perhaps some beside them, from north to south.
    void findFigures(const Rect& area, std::vector<StandingFigure>& figures) const;
    /// In pixels: no figure reaches further from its foot.
    [[nodiscard]] int reach() const { return SpriteSheet::reach * plot_ * detail_; }
    void stamp(const StandingFigure& figure, int x, int y, const PixelWindow& window) const {
        kernels_.stamp(figure.stamp, x, y, window);
    }

private:
    void paintGround(const Rect& area, const PixelWindow& window) const;

    Scene scene_;
    const CloseUpKernels& kernels_;
    int detail_;
    int plot_; ///< One figure stands for a square of this many cells a side, so that none is a mere speck.
    std::shared_ptr<const SpriteSheet> sprites_;
    /// For each tap, its weight at each pixel from the middle of one cell to the middle of the next.
    std::array<float, std::size_t{splineTaps} * mostSplineSteps> weights_{};
};

} // namespace cellarium::desert
