#pragma once

#include "life/cells/engine.hpp"
#include "life/cells/pattern.hpp"
#include "world/world.hpp"

namespace cellarium::life {

/// Life's description. Its worlds are LifeWorlds, and start as a random fill.
const WorldKind& kind();

/// The default settings with the pattern's rule and grid.
Settings settingsFor(const Pattern& pattern);

/// Life as a World, and what only Life has: patterns and the engine's cells.
class LifeWorld final : public World {
public:
    /// A random fill.
    LifeWorld(const Settings& settings, const Machine& machine, Progress& progress);
    /// The pattern's cells, at its generation, in the scheme's colour. The rule and grid are the settings',
    /// and the cells take Rule::statesFrom the pattern's rule.
    LifeWorld(const Pattern& pattern, const Settings& settings, const Machine& machine,
              const Progress& progress);
    /// As WorldKind::load.
    static std::unique_ptr<World> load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress);

    /// The rule, grid and generation, and a view of the cells (see Engine::view); no notes.
    [[nodiscard]] Pattern pattern(const Progress& progress) const {
        return engine_->pattern(std::nullopt, progress);
    }
    [[nodiscard]] Engine& engine() { return *engine_; }
    [[nodiscard]] const Engine& engine() const { return *engine_; }
    /// The colour that an inserted cell takes now.
    [[nodiscard]] Rgb ink() const { return engine_->laws().colouring.ink(engine_->generation()); }

    [[nodiscard]] const Machine& machine() const override { return engine_->machine(); }
    [[nodiscard]] const Settings& settings() const override { return settings_; }
    [[nodiscard]] std::vector<Advice> review(const Settings& proposed) const override;
    [[nodiscard]] BigInt step() const override { return engine_->generation(); }
    [[nodiscard]] std::vector<Advice> reviewJump(const BigInt& steps) const override;
    [[nodiscard]] std::vector<Advice> cautions() const override;
    void brush(const Stroke& stroke) override;
    void clear(Progress& /*progress*/) override { engine_->clear(); }
    [[nodiscard]] Extent extent() const override;
    [[nodiscard]] std::vector<LegendSwatch> states() const override;
    [[nodiscard]] std::optional<Box> content() const override;
    void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const override;
    [[nodiscard]] Readings probe(const Position& cell) const override;
    [[nodiscard]] Explanation explain(const Position& cell, const PaintStyle& style) const override;
    [[nodiscard]] std::uint64_t checksum() const override { return engine_->checksum(); }
    void readArea(std::size_t field, const Rect& area, std::int64_t z,
                  std::span<float> values) const override;
    void writeArea(std::size_t field, const Rect& area, std::int64_t z,
                   std::span<const float> values) override;
    /// The same from cells that lie within the area.
    void replaceArea(const Rect& area, const Shape& written);
    [[nodiscard]] std::optional<double> statistic(std::string_view key) const override {
        return key == "population" ? engine_->livePopulation().toDouble() : World::statistic(key);
    }
    [[nodiscard]] std::unique_ptr<World> copyOnto(const Machine& machine, Progress& progress) const override;
    void dropCaches() override { engine_->dropCaches(); }
    [[nodiscard]] std::size_t memoryUsed() const override { return engine_->memoryUsed(); }
    void save(StateWriter& writer, Progress& progress) const override;

private:
    void takeSettings(const Settings& settings, Progress& progress) override;
    void takeSteps(const BigInt& steps, Progress& progress) override { engine_->advance(steps, progress); }
    [[nodiscard]] Readings measure() const override;

    LifeWorld(Settings settings, std::unique_ptr<Engine> engine);

    /// Notes in the settings what the engine has made of them, so that they need no file any more.
    void completeSettings();

    Settings settings_;
    std::unique_ptr<Engine> engine_;
};

/// A world of Life's kind as what it is.
inline const LifeWorld& asLife(const World& world) {
    return dynamic_cast<const LifeWorld&>(world);
}
inline LifeWorld& asLife(World& world) {
    return dynamic_cast<LifeWorld&>(world);
}

} // namespace cellarium::life
