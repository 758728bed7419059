#pragma once

#include "desert/view/close_up_kernels.hpp"

#include <memory>
#include <vector>

namespace cellarium::desert {

/// What life looks like from close up.
enum class Figure { Mat, Tuft, Flowers, Shrub, ThornBush, ThornTree, Grazer };
inline constexpr int figureCount = 7;

/// Every Figure in several shapes and sizes, drawn for one scale. They are seen from the side, stand on their
/// shadows, and get their two colours only when they are stamped.
class SpriteSheet {
public:
    /// A grazer faces left in the odd ones, and has its head down in the last two.
    static constexpr int shapes = 4;
    static constexpr int sizes = 6;
    /// In spacings: no figure reaches further than this from its foot.
    static constexpr int reach = 2;

    /// For figures that stand `spacing` pixels apart. The last sheet is kept, which takes up to some 12 MB.
    /// Any thread may call it.
    static std::shared_ptr<const SpriteSheet> forSpacing(int spacing);

    explicit SpriteSheet(int spacing);

    [[nodiscard]] const Sprite& at(Figure figure, int shape, int size) const {
        return sprites_[(static_cast<int>(figure) * shapes + shape) * sizes + size];
    }

private:
    int spacing_;
    std::vector<std::vector<float>> values_; ///< What the sprites point into.
    std::vector<Sprite> sprites_;
};

} // namespace cellarium::desert
