#include "reference/plain_desert.hpp"

#include <algorithm>
#include <cmath>

namespace cellarium::reference {
namespace {

/// One move. Each cell in turn hands out what leaves it, and amounts are added up as integers.
class PlainLandMove {
public:
    explicit PlainLandMove(PlainDesert& desert) : desert_(desert), land_(desert.land) {}

    void run() {
        for (int cell = 0; cell < width_ * height_; ++cell) {
            if (canMove(cell % width_, cell / width_)) {
                handOut(cell % width_, cell / width_);
            }
        }
        for (int cell = 0; cell < width_ * height_; ++cell) {
            const bool moves = canMove(cell % width_, cell / width_);
            const std::int64_t before = grains(land_.elevation[cell]);
            const std::int64_t wantedSilt = grains(land_.silt[cell]) + siltChange_[cell];
            const std::int64_t after =
                moves ? std::clamp(before + bedChange_[cell], grains(-3000), grains(3000)) : before;
            const std::int64_t silt =
                keepsSilt(cell % width_, cell / width_) ? std::min(wantedSilt, grains(16)) : 0;
            const std::int64_t lost =
                (before + bedChange_[cell] + wantedSilt) - (after + silt) + blownAway_[cell];
            (lost > 0 ? desert_.landOut : desert_.landIn) += std::abs(lost);
            land_.elevation[cell] = inUnits(after);
            land_.silt[cell] = inUnits(silt);
            land_.deposit[cell] =
                std::clamp(land_.deposit[cell] + inUnits(after - before), -3000.0F, 3000.0F);
        }
    }

private:
    using BySide = std::array<float, 4>;
    static constexpr std::array<std::array<int, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

    static std::int64_t grains(float amount) { return static_cast<std::int64_t>(4096 * amount); }
    static float inUnits(std::int64_t count) { return static_cast<float>(count) / 4096; }
    static float whole(float amount) { return inUnits(grains(amount)); }
    static float plus(float x) { return std::max(x, 0.0F); }
    static float sat(float x) { return std::clamp(x, 0.0F, 1.0F); }
    static float total(const BySide& each) { return (each[0] + each[1]) + (each[2] + each[3]); }
    static float across(const BySide& each) { return std::max(each[0], each[1]); }
    static float down(const BySide& each) { return std::max(each[2], each[3]); }
    static float length(const BySide& each) {
        return std::sqrt(across(each) * across(each) + down(each) * down(each));
    }

    [[nodiscard]] float rate(std::string_view name) const {
        return static_cast<float>(std::get<double>(desert_.settings.value(name)));
    }

    [[nodiscard]] int at(int x, int y) const {
        return wrap_ ? (y + height_) % height_ * width_ + (x + width_) % width_
                     : std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1);
    }

    [[nodiscard]] bool exists(int x, int y) const {
        return wrap_ || (x >= 0 && y >= 0 && x < width_ && y < height_);
    }

    [[nodiscard]] bool canMove(int x, int y) const { return land_.ground[at(x, y)] != 4; }

    [[nodiscard]] bool keepsSilt(int x, int y) const {
        return canMove(x, y) && (!open_ || (exists(x - 1, y - 1) && exists(x + 1, y + 1)));
    }

    [[nodiscard]] float z(int x, int y) const {
        return whole(land_.elevation[at(x, y)]) + (y < 0 ? seam_ : y >= height_ ? -seam_ : 0);
    }

    [[nodiscard]] float depth(int x, int y) const { return desert_.water[at(x, y)] + desert_.lake[at(x, y)]; }

    [[nodiscard]] float running(int x, int y) const {
        const float m = plus(desert_.water[at(x, y)] - (0.04F + 0.3F * land_.retention[at(x, y)]));
        return m / (m + 1);
    }

    static float meanAround(int x, int y, const auto& valueAt) {
        float sum = 0;
        for (int row = y - 2; row <= y + 2; ++row) {
            sum += (valueAt(x - 2, row) + valueAt(x - 1, row)) + valueAt(x, row) +
                   (valueAt(x + 1, row) + valueAt(x + 2, row));
        }
        return 0.04F * sum;
    }

    void handOut(int x, int y) {
        const int cell = at(x, y);
        BySide drops{};
        BySide heads{};
        BySide runningBeside{};
        for (int side = 0; side < 4; ++side) {
            const auto [dx, dy] = sides.at(side);
            const float drop = z(x, y) - z(x + dx, y + dy);
            drops.at(side) = plus(drop);
            heads.at(side) = plus(drop + (depth(x, y) - depth(x + dx, y + dy)));
            runningBeside.at(side) = running(x + dx, y + dy);
        }
        const float roots = evolves_ ? static_cast<float>(desert_.genomes[cell] >> 6 & 63) * (1.0F / 63) : 0;
        const float bound = sat((4 + 28 * roots) * desert_.life[cell]);
        const float alongAxis =
            std::abs(across(heads) - down(heads)) / (across(heads) + down(heads) + 0.001F);
        const float nearby = 0.2F * (running(x, y) + total(runningBeside));
        const float widely = meanAround(x, y, [this](int i, int j) { return running(i, j); });
        const float flow = nearby + alongAxis * std::min(widely - nearby, 0.25F * nearby);

        const float silt = whole(land_.silt[cell]);
        const float room = whole(erosion_ * plus(flow * std::min(length(heads), 2.0F) - 0.02F)) - silt;
        const float softness = (0.25F + land_.permeability[cell]) * (1 - 0.75F * bound);
        const float taken = room > 0 ? whole(std::min(0.03F * softness * room, 0.125F * length(drops)))
                                     : std::max(whole(0.25F * room) - inUnits(1), room);
        bedChange_[cell] -= grains(taken);
        siltChange_[cell] += grains(taken);

        const float sandy =
            meanAround(x, y, [this](int i, int j) { return land_.ground[at(i, j)] == 0 ? 1.0F : 0.0F; });
        const float loose = plus(land_.deposit[cell] + sandDepth_ * sandy);
        const float blowing =
            0.03F * drift_ * (1 - land_.retention[cell]) * plus(1 - 16 * desert_.water[cell]) * (1 - bound);
        const auto steeperThan = [&](float limit) { return plus(1 - limit / (length(drops) + 0.001F)); };
        const float sliding =
            std::min(std::min(0.03F * drift_ + 0.01F * erosion_, 0.1F) * steeperThan(2) + 0.25F * blowing,
                     0.5F * loose / (total(drops) + 0.001F)) +
            erosion_ * (0.002F * steeperThan(8) + 0.003F * flow);
        const float spill = 0.1F * length(heads);
        const float carrying = (silt + taken) / (total(heads) + 4 * spill + 0.25F);
        const auto give = [&](std::vector<std::int64_t>& change, int dx, int dy, float amount) {
            if (exists(x + dx, y + dy)) {
                change[cell] -= grains(amount);
                change[at(x + dx, y + dy)] += grains(amount);
            }
        };
        for (int side = 0; side < 4; ++side) {
            const auto [dx, dy] = sides.at(side);
            give(bedChange_, dx, dy, sliding * drops.at(side));
            give(siltChange_, dx, dy, carrying * (heads.at(side) + spill));
        }

        const auto above = [&](int dx, int dy) {
            return 0.125F * (z(x, y) - z(x - dx, y - dy)) +
                   0.875F * (land_.deposit[cell] - land_.deposit[at(x - dx, y - dy)]);
        };
        const float rise = 0.5F * (above(2, 1) + above(3, 1));
        const float clearance = std::min({rise + 1, above(5, 2) + 2, above(10, 4) + 4});
        const float lifted = blowing * std::min(plus(1 + 0.4F * rise), 2.0F) * sat(2 * clearance);
        const float hop = open_ || exists(x + 3, y + 1) ? 0.5F * std::min(lifted, 0.5F * loose) : 0;
        for (const int dx : {2, 3}) {
            bedChange_[cell] -= grains(hop);
            (exists(x + dx, y + 1) ? bedChange_[at(x + dx, y + 1)] : blownAway_[cell]) += grains(hop);
        }
    }

    PlainDesert& desert_;
    PlainTerrain& land_;
    const int width_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"width"}]);
    const int height_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"height"}]);
    const bool wrap_ = desert_.settings.text("boundary") == "wrap";
    const bool open_ = desert_.settings.text("boundary") == "open";
    const bool evolves_ = desert_.settings.text("preset") == "evolving";
    const float seam_ = wrap_ && desert_.settings.text("land") == "slope" ? whole(rate("relief")) : 0;
    const float erosion_ = rate("erosion");
    const float drift_ = rate("sand-drift");
    const float sandDepth_ = rate("sand-depth");
    std::vector<std::int64_t> bedChange_ = std::vector<std::int64_t>(land_.elevation.size());
    std::vector<std::int64_t> siltChange_ = bedChange_;
    std::vector<std::int64_t> blownAway_ = bedChange_;
};

} // namespace

void PlainDesert::moveLand() {
    PlainLandMove(*this).run();
}

} // namespace cellarium::reference
