#include "desert/view/textures.hpp"

#include "desert/noise.hpp"

#include <array>
#include <vector>

namespace cellarium::desert {
namespace {

/// From 0 up to 1, for a node of a lattice that repeats after `nodes`.
double latticeValue(std::uint32_t salt, int column, int row, int nodes) {
    return mix(hashStem(0, salt, (row + nodes) % nodes) + (column + nodes) % nodes) / 4294967296.0;
}

/// Value noise from 0 to 1, with nodes `spacing` pixels apart.
double smoothNoise(std::uint32_t salt, int x, int y, int spacing) {
    const auto node = [&](int right, int down) {
        return latticeValue(salt, x / spacing + right, y / spacing + down, texturePeriod / spacing);
    };
    const double across = smoothstep(1.0 * (x % spacing) / spacing);
    return between(between(node(0, 0), node(1, 0), across), between(node(0, 1), node(1, 1), across),
                   smoothstep(1.0 * (y % spacing) / spacing));
}

/// Texture::Crowns and Texture::CrownLight, from the nearest of some scattered points (Worley's noise).
std::array<double, 2> crownAt(int x, int y) {
    constexpr int spacing = 4;
    constexpr double radius = 2.6;
    std::array<double, 2> nearest{1, -0.6};
    for (int row = y / spacing - 1; row <= y / spacing + 1; ++row) {
        for (int column = x / spacing - 1; column <= x / spacing + 1; ++column) {
            const auto chance = [&](std::uint32_t salt) {
                return latticeValue(salt, column, row, texturePeriod / spacing);
            };
            const double right = (x - (column + chance(1)) * spacing) / radius;
            const double down = (y - (row + chance(2)) * spacing) / radius;
            if (const double depth = right * right + down * down + 0.3 * chance(3); depth < nearest[0]) {
                nearest = {depth, std::clamp(0.45 - 0.9 * depth - 1.1 * (right + down), -1.0, 1.0)};
            }
        }
    }
    return nearest;
}

/// Crests that run nearly north and south, as a west wind leaves them, and that fade in places.
double rippleAt(int x, int y) {
    const double phase = (x * 28.0 + y * 9.0) / texturePeriod + 2.2 * smoothNoise(4, x, y, 32) +
                         0.7 * smoothNoise(5, x, y, 16);
    const double wave = 2 * smoothstep(2 * std::abs(phase - std::floor(phase) - 0.5)) - 1;
    return wave * smoothNoise(6, x, y, 32);
}

double cragAt(int x, int y) {
    const auto heightAt = [](int column, int row) {
        return 5 * std::abs(smoothNoise(7, column, row, 16) - 0.5) + 2 * smoothNoise(8, column, row, 8) +
               smoothNoise(9, column, row, 4);
    };
    return heightAt(x + 1, y + 1) - heightAt(x, y);
}

/// Row by row, and within a row in the order of Texture.
std::vector<float> makeTextures() {
    std::vector<float> values(std::size_t{texturePeriod} * textureCount * textureRowLength);
    for (int y = 0; y < texturePeriod; ++y) {
        for (int x = 0; x < textureRowLength; ++x) {
            const int column = x % texturePeriod;
            const auto [crown, light] = crownAt(column, y);
            const std::array<double, textureCount> each{latticeValue(0, column, y, texturePeriod), crown,
                                                        light, rippleAt(column, y), cragAt(column, y)};
            for (int texture = 0; texture < textureCount; ++texture) {
                values[(y * textureCount + texture) * textureRowLength + x] =
                    static_cast<float>(each[texture]);
            }
        }
    }
    return values;
}

} // namespace

TextureRows texturesAt(int x, int y) {
    static const std::vector<float> values = makeTextures();
    TextureRows found{.start = x % texturePeriod};
    for (int texture = 0; texture < textureCount; ++texture) {
        found.rows[texture] = &values[(y % texturePeriod * textureCount + texture) * textureRowLength];
    }
    return found;
}

} // namespace cellarium::desert
