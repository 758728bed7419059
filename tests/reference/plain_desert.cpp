#include "reference/plain_desert.hpp"

#include <algorithm>
#include <cmath>

namespace cellarium::reference {
namespace {

/// One step. Single letters are the symbols of docs/desert-model.md.
class PlainDesertStep {
public:
    explicit PlainDesertStep(PlainDesert& desert)
        : desert_(desert), land_(desert.land), weather_(desert.settings, desert.step) {}

    void run() {
        for (int cell = 0; cell < width_ * height_; ++cell) {
            const float fallen = rounded(rain_ * weather_.stormAt(cell % width_, cell / width_));
            desert_.water[cell] += fallen;
            desert_.waterIn += inQuanta(fallen);
        }
        transport();
        for (int cell = 0; cell < width_ * height_; ++cell) {
            react(cell % width_, cell / width_);
        }
        ++desert_.step;
    }

private:
    static constexpr float q = 0x1p-20F;

    static float rounded(float x) { return (x + 12) - 12; }
    static float sat(float x) { return std::clamp(x, 0.0F, 1.0F); }
    static float plus(float x) { return std::max(x, 0.0F); }
    static float wetness(float water) { return std::min(16 * water, 1.0F); }
    static std::int64_t inQuanta(float amount) { return static_cast<std::int64_t>(amount / q); }

    [[nodiscard]] float rate(std::string_view name) const {
        return static_cast<float>(std::get<double>(desert_.settings.value(name)));
    }

    [[nodiscard]] int at(int x, int y) const {
        if (wrap_) {
            return (y + height_) % height_ * width_ + (x + width_) % width_;
        }
        return std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1);
    }

    void crossFace(const PlainDesert& old, int i, int j) {
        const auto m = [&](int cell) {
            return plus(old.water[cell] - (0.04F + 0.3F * land_.retention[cell]));
        };
        const auto a = [&](int cell) {
            return std::min(flow_ * (0.25F + land_.permeability[cell]) * m(cell), 0.2F);
        };
        const auto c = [&](int cell) {
            return plus(old.dissolved[cell] - 4 * q) / (old.water[cell] + 0.01F);
        };
        const auto k = [&](int cell) { return diffusion_ * land_.permeability[cell] * old.water[cell]; };
        const auto move = [&](std::vector<float>& pool, float amount) {
            pool[i] -= amount;
            pool[j] += amount;
        };
        const float delta = (land_.elevation[i] - land_.elevation[j]) + (old.water[i] - old.water[j]);
        const float v = std::min(wetness(old.water[i]), wetness(old.water[j]));
        const float f = rounded(std::min(plus(delta) * a(i), 0.1875F * m(i)));
        const float b = rounded(std::min(plus(-delta) * a(j), 0.1875F * m(j)));
        move(desert_.water, f - b);
        move(desert_.dissolved,
             rounded(advection_ * (f * c(i) - b * c(j)) + std::min(k(i), k(j)) * (c(i) - c(j))));
        move(desert_.organics, rounded(mixing_ * v * (old.organics[i] - old.organics[j])));
        move(desert_.life, rounded(spread_ * v * (old.life[i] - old.life[j])));
    }

    void transport() {
        const PlainDesert old{.settings = desert_.settings,
                              .water = desert_.water,
                              .dissolved = desert_.dissolved,
                              .organics = desert_.organics,
                              .heat = desert_.heat,
                              .life = desert_.life};
        const std::vector<float>& t = old.heat;
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                crossFace(old, at(x, y), at(x + 1, y));
                crossFace(old, at(x, y), at(x, y + 1));
                desert_.heat[at(x, y)] +=
                    conduction_ *
                    (((t[at(x - 1, y)] + t[at(x + 1, y)]) + (t[at(x, y - 1)] + t[at(x, y + 1)])) -
                     4 * t[at(x, y)]);
            }
        }
    }

    void react(int x, int y) {
        const int cell = at(x, y);
        float& w = desert_.water[cell];
        float& m = desert_.minerals[cell];
        float& d = desert_.dissolved[cell];
        float& o = desert_.organics[cell];
        float& t = desert_.heat[cell];
        float& l = desert_.life[cell];
        const float c = land_.catalysis[cell];
        const float s = weather_.stormAt(x, y);
        const float wet = wetness(w);
        const float pond = sat(w - 0.3F);
        const float fit = wet * sat(5 * std::min(t - 0.05F, 0.95F - t));
        const auto move = [](float amount, float& from, float& to) {
            from -= amount;
            to += amount;
        };

        move(rounded(weathering_ * (0.2F + c) * (s + 0.5F * wet) * m), m, d);
        move(rounded(precipitation_ * plus(d - (0.25F + 2 * w))), d, m);
        move(rounded(synthesis_ * c * wet * (1 - 0.8F * pond) * t * std::min(d, 1.0F) * plus(1 - 0.5F * o)),
             d, o);
        const float decayed = rounded(decay_ * (0.1F + wet) * t * o);
        move(rounded(0.75F * decayed), o, d);
        move(decayed - rounded(0.75F * decayed), o, m);
        move(rounded(o * std::min(growth_ * fit * l * (0.02F + l), 0.5F)), o, l);
        const float died = rounded(std::min(death_ * (0.1F + wet) * (l + 0.002F), l));
        move(rounded(0.125F * died), l, d);
        move(died - rounded(0.125F * died), l, m);
        if (desertHash(seed_, 30, static_cast<std::uint32_t>(desert_.step), cell) <
            std::floor(origin_ * 0x1p32)) {
            move(rounded(fit * std::min(o, 1.0F)), o, l);
        }
        const float renewed = rounded(bedrock_ * (1 - m));
        m += renewed;
        (renewed > 0 ? desert_.matterIn : desert_.matterOut) += inQuanta(std::abs(renewed));

        const float lost = std::min(w, rounded((evaporation_ * t + seepage_ * land_.permeability[cell]) *
                                               (1 - 0.8F * land_.retention[cell]) * (w + 0.02F)));
        w -= lost;
        desert_.waterOut += inQuanta(lost);
        const float tilt = std::clamp(0.15F * weather_.east *
                                          (land_.elevation[at(x - 1, y)] - land_.elevation[at(x + 1, y)]),
                                      -0.5F, 0.5F);
        const float light = weather_.sun * (1 - 0.7F * s) * (1 - land_.albedo[cell]) * (1 + tilt);
        t = rounded(t +
                    exchange_ * (1 - 0.75F * pond) * (0.25F + light * (0.8F - 0.3F * wet) - 0.1F * s - t));
        for (float* pool : {&w, &m, &d, &o, &l}) {
            (pool == &w ? desert_.waterOut : desert_.matterOut) += inQuanta(plus(*pool - 6));
            *pool = std::min(*pool, 6.0F);
        }
    }

    PlainDesert& desert_;
    const PlainTerrain& land_;
    const PlainWeather weather_;
    const int width_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"width"}]);
    const int height_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"height"}]);
    const bool wrap_ = desert_.settings.text("boundary") == "wrap";
    const std::uint32_t seed_ =
        static_cast<std::uint32_t>(desert_.settings[SettingKey<std::int64_t>{"seed"}]);
    const float rain_ = rate("rain");
    const float flow_ = rate("flow");
    const float evaporation_ = rate("evaporation");
    const float seepage_ = rate("seepage");
    const float conduction_ = rate("conduction");
    const float exchange_ = rate("exchange");
    const float diffusion_ = rate("diffusion");
    const float advection_ = rate("advection");
    const float mixing_ = rate("mixing");
    const float weathering_ = rate("weathering");
    const float precipitation_ = rate("precipitation");
    const float synthesis_ = rate("synthesis");
    const float decay_ = rate("decay");
    const float bedrock_ = rate("bedrock");
    const float growth_ = rate("growth");
    const float death_ = rate("death");
    const float spread_ = rate("spread");
    const float origin_ = rate("origin");
};

} // namespace

PlainDesert PlainDesert::generate(const Settings& settings) {
    PlainDesert desert{settings, 0, PlainTerrain::generate(settings)};
    for (std::size_t cell = 0; cell < desert.land.ground.size(); ++cell) {
        desert.water.push_back((0.3F * desert.land.retention[cell] + 12) - 12);
        desert.minerals.push_back(1);
        desert.dissolved.push_back(0.25F);
        desert.organics.push_back((0.25F + 0.5F * desert.land.catalysis[cell] + 12) - 12);
        desert.heat.push_back(0.5F);
        desert.life.push_back(0);
    }
    return desert;
}

PlainDesert PlainDesert::of(const World& world) {
    PlainDesert desert{world.settings(), *world.step().toInt64()};
    const std::int64_t width = desert.settings[SettingKey<std::int64_t>{"width"}];
    const std::int64_t height = desert.settings[SettingKey<std::int64_t>{"height"}];
    for (std::size_t index = 0; index < world.kind().fields.size(); ++index) {
        std::vector<float>& cells = desert.field(world.kind().fields[index].name);
        cells.resize(width * height);
        for (std::int64_t y = 0; y < height; ++y) {
            world.readField(index, y, 0, std::span(cells).subspan(y * width, width));
        }
    }
    return desert;
}

void PlainDesert::advance(std::int64_t steps) {
    for (std::int64_t i = 0; i < steps; ++i) {
        PlainDesertStep(*this).run();
    }
}

std::vector<float>& PlainDesert::field(std::string_view name) {
    const std::map<std::string_view, std::vector<float>*> fields{{"water", &water},
                                                                 {"minerals", &minerals},
                                                                 {"dissolved", &dissolved},
                                                                 {"organics", &organics},
                                                                 {"heat", &heat},
                                                                 {"life", &life},
                                                                 {"elevation", &land.elevation},
                                                                 {"retention", &land.retention},
                                                                 {"permeability", &land.permeability},
                                                                 {"catalysis", &land.catalysis},
                                                                 {"albedo", &land.albedo},
                                                                 {"ground", &land.ground}};
    return *fields.at(name);
}

} // namespace cellarium::reference
