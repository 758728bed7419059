#pragma once

#include "heat/views/quad.hpp"

#include <cmath>

namespace cellarium::heat {

/// Looks at the middle of a box from just far enough that the box fits at every angle. At yaw 0 it sees
/// the Front slice's face, and at a pitch of 90° the Top's.
class Camera {
public:
    using Vector = std::array<float, 3>; ///< In cells.

    Camera(Triple size, const Viewport& viewport)
        : centreX_(static_cast<float>(viewport.width) / 2),
          centreY_(static_cast<float>(viewport.rowsAbove + viewport.height + viewport.rowsBelow) / 2) {
        const auto yaw = static_cast<float>(viewport.yaw);
        const auto pitch = static_cast<float>(viewport.pitch);
        back_ = {std::sin(yaw) * std::cos(pitch), std::cos(yaw) * std::cos(pitch), std::sin(pitch)};
        right_ = {std::cos(yaw), -std::sin(yaw), 0};
        up_ = {-std::sin(yaw) * std::sin(pitch), -std::cos(yaw) * std::sin(pitch), std::cos(pitch)};

        const Vector middle{static_cast<float>(size[0]) / 2, static_cast<float>(size[1]) / 2,
                            static_cast<float>(size[2]) / 2};
        const float distance = distanceInRadii * std::sqrt(dot(middle, middle));
        for (int axis = 0; axis < 3; ++axis) {
            eye_[axis] = middle[axis] + distance * back_[axis];
        }
        focalLength_ =
            0.98F * std::min(centreX_, centreY_) * std::sqrt(distanceInRadii * distanceInRadii - 1);
    }

    [[nodiscard]] const Vector& eye() const { return eye_; }

    [[nodiscard]] Corner project(const Vector& point, float shade) const {
        const Vector ray{point[0] - eye_[0], point[1] - eye_[1], point[2] - eye_[2]};
        const float scale = focalLength_ / -dot(ray, back_);
        return {centreX_ + scale * dot(ray, right_), centreY_ - scale * dot(ray, up_), shade};
    }

    /// From 0 to 1, for a face across that axis. The lamp is above the eye and to its left.
    [[nodiscard]] float light(int axis) const {
        const float lamp = 0.72F * back_[axis] + 0.62F * up_[axis] - 0.31F * right_[axis];
        return std::clamp(0.68F + 0.38F * (back_[axis] < 0 ? -lamp : lamp), 0.55F, 1.0F);
    }

private:
    static constexpr float distanceInRadii = 4.5F;
    static float dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

    Vector eye_{};
    Vector back_{};
    Vector right_{};
    Vector up_{};
    float centreX_;
    float centreY_;
    float focalLength_ = 0;
};

} // namespace cellarium::heat
