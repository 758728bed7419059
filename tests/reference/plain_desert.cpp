#include "reference/plain_desert.hpp"

#include "world/field_access.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cellarium::reference {
namespace {

std::uint32_t founderOf(const Settings& settings) {
    std::uint32_t genome = 0;
    for (const char* name : {"founder-thorns", "founder-grazing", "founder-roots", "founder-leaves"}) {
        genome =
            genome << 6 | static_cast<std::uint32_t>(std::lround(63 * settings[SettingKey<double>{name}]));
    }
    return genome;
}

/// One step. Single letters are the symbols of docs/desert-model.md.
class PlainDesertStep {
public:
    explicit PlainDesertStep(PlainDesert& desert)
        : desert_(desert), land_(desert.land), weather_(desert.settings, desert.step) {}

    void run() {
        const std::vector<std::uint32_t> heirs = evolves_ ? inherit() : desert_.genomes;
        for (int cell = 0; cell < width_ * height_; ++cell) {
            const float fallen =
                isOutside(cell) ? 0 : rounded(rain_ * weather_.stormAt(cell % width_, cell / width_));
            desert_.water[cell] += fallen;
            desert_.waterIn += inQuanta(fallen);
        }
        transport();
        desert_.genomes = heirs;
        for (int cell = 0; cell < width_ * height_; ++cell) {
            if (isOutside(cell)) {
                loseWater("runoff", std::exchange(desert_.water[cell], 0));
                for (auto* pool : {&desert_.dissolved, &desert_.organics, &desert_.life}) {
                    loseMatter("runoff", std::exchange((*pool)[cell], 0));
                }
            }
            react(cell % width_, cell / width_);
            drain(cell % width_, cell / width_);
        }
        for (const auto& [cause, quanta] : waterOut_) {
            desert_.outByCause["water_out." + std::string(cause)] += quanta;
        }
        for (const auto& [cause, quanta] : matterOut_) {
            desert_.outByCause["matter_out." + std::string(cause)] += quanta;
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

    void loseWater(const char* cause, float amount) {
        desert_.waterOut += inQuanta(amount);
        waterOut_[cause] += inQuanta(amount);
    }

    void loseMatter(const char* cause, float amount) {
        desert_.matterOut += inQuanta(amount);
        matterOut_[cause] += inQuanta(amount);
    }

    [[nodiscard]] bool isOutside(int cell) const { return land_.ground[cell] == 4; }

    [[nodiscard]] int at(int x, int y) const {
        if (wrap_) {
            return (y + height_) % height_ * width_ + (x + width_) % width_;
        }
        return std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1);
    }

    struct Genes {
        float leaves, roots, grazing, thorns;
        [[nodiscard]] float vigour() const { return (1 - 0.9F * grazing) * (1 - 0.2F * thorns); }
        [[nodiscard]] float selfFeeding() const { return plus(1 - 2 * grazing); }
        [[nodiscard]] float yield() const { return selfFeeding() * (1 - 0.2F * thorns); }
        [[nodiscard]] float bite() const { return grazing * (1 - 0.25F * leaves); }
    };

    /// Life that does not evolve behaves as if its genes were all 0.
    [[nodiscard]] Genes genesAt(int cell) const {
        const auto gene = [&](int k) {
            return evolves_ ? static_cast<float>(desert_.genomes[cell] >> 6 * k & 63) * (1.0F / 63) : 0;
        };
        return {gene(0), gene(1), gene(2), gene(3)};
    }

    [[nodiscard]] std::uint32_t hashOf(std::uint32_t salt, int cell) const {
        return desertHash(seed_, salt, static_cast<std::uint32_t>(desert_.step), cell);
    }

    [[nodiscard]] std::vector<std::uint32_t> inherit() const {
        std::vector<std::uint32_t> heirs = desert_.genomes;
        for (int cell = 0; cell < width_ * height_; ++cell) {
            const int x = cell % width_;
            const int y = cell / width_;
            const int around[] = {at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)};
            const float k = spread_ * wetness(desert_.water[cell]);
            float sums[4];
            for (int i = 0; i < 4; ++i) {
                sums[i] = (i == 0 ? 0 : sums[i - 1]) + k * desert_.life[around[i]];
            }
            const std::uint32_t hash = hashOf(31, cell);
            const float u = static_cast<float>(hash >> 8) * 0x1p-24F * (sums[3] + desert_.life[cell]);
            const float* first = std::ranges::find_if(sums, [u](float sum) { return sum > u; });
            if (first == std::end(sums)) {
                continue;
            }
            std::uint32_t& genome = heirs[cell] = desert_.genomes[around[first - sums]];
            if (desertMix(hash) < std::floor(mutation_ * 0x1p32)) {
                const std::uint32_t n = desertMix(desertMix(hash));
                const std::uint32_t hue = ((genome >> 24) + (n >> 8 & 31) + 256 - 16) % 256;
                genome =
                    (genome & 0xffffff & ~(63U << 6 * (n & 3))) | (n >> 2 & 63) << 6 * (n & 3) | hue << 24;
            }
        }
        return heirs;
    }

    /// By how much the land falls from (x, y) to a neighbour.
    [[nodiscard]] float drop(int x, int y, int dx, int dy) const {
        const float difference = land_.elevation[at(x, y)] - land_.elevation[at(x + dx, y + dy)];
        const bool crossesSeam = endlessSlope_ && (y + dy < 0 || y + dy == height_);
        return crossesSeam ? difference + static_cast<float>(dy) * relief_ : difference;
    }

    [[nodiscard]] float resistanceAt(int cell) const {
        const auto fall = [&](int dx, int dy) { return plus(drop(cell % width_, cell / width_, dx, dy)); };
        const float drops = (fall(-1, 0) + fall(1, 0)) + (fall(0, -1) + fall(0, 1));
        return 1 / (flow_ * (0.25F + land_.permeability[cell])) + 2 * drops;
    }

    void crossFace(const PlainDesert& old, int i, int j, float d) {
        const auto m = [&](int cell) {
            return std::min(
                plus(old.water[cell] - ((0.04F + 0.3F * land_.retention[cell]) +
                                        hold_ * genesAt(cell).roots * std::min(old.life[cell], 1.0F))),
                4.0F);
        };
        const auto flow = [&](int cell, float head, float fall) {
            const float u = resistanceAt(cell) + 5 * m(cell);
            return rounded(std::min(plus(head), plus(fall) + (u + 10 * m(cell)) / 16) * (m(cell) / u));
        };
        const auto room = [&](int cell) { return std::floor((6 - old.dissolved[cell]) / q / 4) * q; };
        const auto c = [&](int cell) {
            return plus(old.dissolved[cell] - 4 * q) / (old.water[cell] + 0.01F);
        };
        const auto k = [&](int cell) { return diffusion_ * land_.permeability[cell] * old.water[cell]; };
        const auto move = [&](std::vector<float>& pool, float amount) {
            pool[i] -= amount;
            pool[j] += amount;
        };
        const auto depth = [&](int cell) { return old.water[cell] + desert_.lake[cell]; };
        const float delta = d + (depth(i) - depth(j));
        const float v = std::min(wetness(depth(i)), wetness(depth(j)));
        const float f = flow(i, delta, d);
        const float b = flow(j, -delta, -d);
        move(desert_.water, f - b);
        move(desert_.dissolved,
             std::clamp(rounded(advection_ * (f * c(i) - b * c(j)) + std::min(k(i), k(j)) * (c(i) - c(j))),
                        -room(i), room(j)));
        move(desert_.organics, rounded(mixing_ * v * (old.organics[i] - old.organics[j])));
        if (!evolves_) {
            move(desert_.life, rounded(spread_ * v * (old.life[i] - old.life[j])));
            return;
        }
        const Genes from = genesAt(i);
        const Genes to = genesAt(j);
        const float e = appetite_ * (to.bite() * (from.leaves * (1 - from.thorns)) -
                                     from.bite() * (to.leaves * (1 - to.thorns))) +
                        crowding_ * (to.vigour() - from.vigour());
        move(desert_.life,
             rounded(v * (spread_ * (old.life[i] - old.life[j]) + e * std::min(old.life[i], old.life[j]))));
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
                crossFace(old, at(x, y), at(x + 1, y), drop(x, y, 1, 0));
                crossFace(old, at(x, y), at(x, y + 1), drop(x, y, 0, 1));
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
        const Genes genes = genesAt(cell);
        move(rounded(o *
                     std::min(growth_ * fit * l * (0.02F + l) * (genes.yield() * (1 - genes.leaves)), 0.5F)),
             o, l);
        const float share = photosynthesis_ * genes.leaves * genes.yield() * fit *
                            (0.5F + 0.5F * weather_.sun) * l * plus(1 - l) *
                            std::min((2.5F + taproot_ * genes.roots * (1 - s)) * w, 1.0F) *
                            (1 + genes.roots * (reach_ * l - 1));
        const float made = rounded(std::min(d * std::min(share, 0.5F), 4.0F));
        move(made, d, l);
        const float hardiness = std::max(genes.leaves, 1 - genes.selfFeeding());
        const float died =
            rounded(std::min(death_ * (0.1F + wet) * (l + 0.002F) * (1 - longevity_ * hardiness) +
                                 wilting_ * genes.leaves * (1 - wet) * l,
                             l));
        move(rounded(0.125F * died), l, d);
        move(died - rounded(0.125F * died), l, m);
        if (hashOf(30, cell) < std::floor(origin_ * 0x1p32)) {
            const float arisen = rounded(fit * std::min(o, 1.0F));
            if (arisen > l) {
                desert_.genomes[cell] = founderOf(desert_.settings) | desertMix(hashOf(30, cell)) << 24;
            }
            move(arisen, o, l);
        }
        const float renewed = isOutside(cell) ? 0 : rounded(bedrock_ * (1 - m));
        m += renewed;
        desert_.matterIn += inQuanta(plus(renewed));
        loseMatter("burial", plus(-renewed));

        const float exposed = (1 - 0.8F * land_.retention[cell]) * (w + 0.02F);
        for (const auto& [cause, amount] : {std::pair{"evaporation", evaporation_ * t * exposed},
                                            {"seepage", seepage_ * land_.permeability[cell] * exposed},
                                            {"transpiration", std::min(thirst_ * made, 4.0F)}}) {
            const float lost = std::min(w, rounded(amount));
            w -= lost;
            loseWater(cause, lost);
        }
        const float tilt = std::clamp(0.15F * weather_.east *
                                          (land_.elevation[at(x - 1, y)] - land_.elevation[at(x + 1, y)]),
                                      -0.5F, 0.5F);
        const float light = weather_.sun * (1 - 0.7F * s) * (1 - land_.albedo[cell]) * (1 + tilt);
        t = rounded(t +
                    exchange_ * (1 - 0.75F * pond) * (0.25F + light * (0.8F - 0.3F * wet) - 0.1F * s - t));
        float excess = 0;
        for (float* pool : {&m, &d, &o, &l}) {
            move(plus(*pool - 6), *pool, excess);
        }
        for (float* pool : {&m, &d, &o, &l}) {
            move(std::min(excess, 6 - *pool), excess, *pool);
        }
        loseMatter("burial", excess);
    }

    void drain(int x, int y) {
        const int cell = at(x, y);
        float& w = desert_.water[cell];
        if (open_ && (x == 0 || y == 0 || x == width_ - 1 || y == height_ - 1)) {
            float& d = desert_.dissolved[cell];
            const float drained = rounded(std::min(plus(w - (0.04F + 0.3F * land_.retention[cell])), 4.0F));
            const float carried =
                rounded(std::min(advection_ * (drained * (plus(d - 4 * q) / (w + 0.01F))), 4.0F));
            w -= drained;
            d -= carried;
            loseWater("runoff", drained);
            loseMatter("runoff", carried);
        }
        float& lake = desert_.lake[cell];
        const float settled = std::clamp(lake + std::nearbyint(16 * (w - 5)) / 16, 0.0F, 65535.0F / 16);
        w -= settled - lake;
        lake = settled;
    }

    PlainDesert& desert_;
    const PlainTerrain& land_;
    const PlainWeather weather_;
    std::map<std::string_view, std::int64_t> waterOut_, matterOut_; ///< By cause.
    const int width_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"width"}]);
    const int height_ = static_cast<int>(desert_.settings[SettingKey<std::int64_t>{"height"}]);
    const bool wrap_ = desert_.settings.text("boundary") == "wrap";
    const bool open_ = desert_.settings.text("boundary") == "open";
    const bool endlessSlope_ = wrap_ && desert_.settings.text("land") == "slope";
    const bool evolves_ = desert_.settings.text("preset") == "evolving";
    const std::uint32_t seed_ =
        static_cast<std::uint32_t>(desert_.settings[SettingKey<std::int64_t>{"seed"}]);
    const float relief_ = rate("relief");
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
    const float mutation_ = rate("mutation");
    const float photosynthesis_ = rate("photosynthesis");
    const float longevity_ = rate("longevity");
    const float wilting_ = rate("wilting");
    const float reach_ = rate("reach");
    const float thirst_ = rate("thirst");
    const float hold_ = rate("hold");
    const float appetite_ = rate("appetite");
    const float crowding_ = rate("crowding");
    const float taproot_ = rate("taproot");
};

auto storedFieldsOf(auto& desert) {
    return std::map<std::string_view, decltype(&desert.water)>{{"water", &desert.water},
                                                               {"minerals", &desert.minerals},
                                                               {"dissolved", &desert.dissolved},
                                                               {"organics", &desert.organics},
                                                               {"heat", &desert.heat},
                                                               {"life", &desert.life},
                                                               {"elevation", &desert.land.elevation},
                                                               {"retention", &desert.land.retention},
                                                               {"permeability", &desert.land.permeability},
                                                               {"catalysis", &desert.land.catalysis},
                                                               {"albedo", &desert.land.albedo},
                                                               {"ground", &desert.land.ground},
                                                               {"deposit", &desert.land.deposit},
                                                               {"silt", &desert.land.silt}};
}

} // namespace

PlainDesert PlainDesert::generate(const Settings& settings) {
    PlainDesert desert{settings, 0, PlainTerrain::generate(settings)};
    for (std::size_t cell = 0; cell < desert.land.ground.size(); ++cell) {
        desert.water.push_back((0.3F * desert.land.retention[cell] + 12) - 12);
        desert.minerals.push_back(1);
        desert.dissolved.push_back(0.25F);
        desert.organics.push_back((0.25F + 0.5F * desert.land.catalysis[cell] + 12) - 12);
        desert.heat.push_back(0.5F);
        const auto whole = [&](const char* name) {
            return static_cast<std::uint32_t>(settings[SettingKey<std::int64_t>{name}]);
        };
        const auto place = static_cast<std::uint32_t>(cell);
        const std::uint32_t hash =
            desertHash(whole("seed"), 32, place / whole("width") / 4, place % whole("width") / 4);
        desert.life.push_back(hash < settings[SettingKey<double>{"sowing"}] * 0x1p32 ? 0.25F : 0);
        desert.lake.push_back(0);
        desert.genomes.push_back(founderOf(settings));
    }
    return desert;
}

PlainDesert PlainDesert::of(const World& world) {
    PlainDesert desert{world.settings(), *world.step().toInt64()};
    for (const auto& [name, cells] : storedFieldsOf(desert)) {
        *cells = wholeField(world, name);
    }
    desert.lake.resize(desert.water.size());
    desert.genomes.resize(desert.water.size());
    if (desert.settings.text("preset") == "evolving") {
        for (const char* name : {"hue", "thorns", "grazing", "roots", "leaves"}) {
            const float scale = name == std::string_view("hue") ? 1 : 63;
            std::ranges::transform(desert.genomes, wholeField(world, name), desert.genomes.begin(),
                                   [scale](std::uint32_t genome, float value) {
                                       return genome << 6 |
                                              static_cast<std::uint32_t>(std::lround(scale * value));
                                   });
        }
    }
    return desert;
}

void PlainDesert::advance(std::int64_t steps) {
    for (std::int64_t i = 0; i < steps; ++i) {
        PlainDesertStep(*this).run();
        if (step % 16 == 0 &&
            (settings[SettingKey<double>{"erosion"}] > 0 || settings[SettingKey<double>{"sand-drift"}] > 0)) {
            moveLand();
        }
    }
}

std::vector<float> PlainDesert::field(std::string_view name) const {
    const std::array<std::string_view, 4> genes{"leaves", "roots", "grazing", "thorns"};
    const auto gene = std::ranges::find(genes, name) - genes.begin();
    const auto valueAt = [&](std::size_t cell) -> double {
        const auto trait = [&](auto k) { return (genomes[cell] >> 6 * k & 63) / 63.0; };
        if (name == "water") {
            return double{water[cell]} + lake[cell];
        }
        if (name == "hue") {
            return genomes[cell] >> 24;
        }
        if (name == "kind") {
            return life[cell] == 0 ? 0 : trait(2) > 0.5 ? 4 : trait(3) > 0.5 ? 3 : trait(0) > 0.5 ? 2 : 1;
        }
        return trait(gene);
    };
    if (const auto stored = storedFieldsOf(*this); name != "water" && stored.contains(name)) {
        return *stored.at(name);
    }
    std::vector<float> values(water.size());
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        values[cell] = static_cast<float>(valueAt(cell));
    }
    return values;
}

} // namespace cellarium::reference
