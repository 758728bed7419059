#pragma once

#include "desert/kind.hpp"
#include "desert/land/height_map.hpp"
#include "desert/step/stepper.hpp"
#include "fields/field_world.hpp"

namespace cellarium::desert {

/// The desert as a World.
class DesertWorld final : public fields::FieldWorld {
public:
    /// Settings as they hold, with the heights that their terrain file had when it was read.
    struct Setup {
        Settings settings;
        std::shared_ptr<const HeightMap> map; ///< Null for generated terrain.
    };

    /// The weather counts time in float64, which still tells cells apart at this step.
    static constexpr std::int64_t lastStep = 1'000'000'000'000;

    /// The bytes that a running desert takes.
    static double memoryNeeded(const Layout& layout);
    /// Throws a BudgetError unless there is room for those.
    static void requireRoomFor(const Layout& layout, const Machine& machine);
    /// A terrain file overrides the settings' size and edges. Throws Error or Cancelled.
    static std::unique_ptr<DesertWorld> create(const Settings& settings, const Machine& machine,
                                               Progress& progress);
    /// As WorldKind::load. It never opens the terrain file that the settings name.
    static std::unique_ptr<World> load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress);

    /// The state has the size that the settings give.
    DesertWorld(Setup setup, State state, Machine machine);

    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    /// Empty for generated terrain.
    [[nodiscard]] const Georeference& georeference() const;

    [[nodiscard]] const State& state() const override { return state_; }
    [[nodiscard]] State& state() override {
        stepper_.forgetPass(); // The caller may edit it.
        return state_;
    }
    [[nodiscard]] std::optional<double> statistic(std::string_view key) const override;
    /// For the fields' means and the life cover.
    [[nodiscard]] std::vector<double> forecast(std::string_view key, std::int64_t mostSteps,
                                               const Progress& progress) const override;
    [[nodiscard]] std::vector<Advice> review(const Settings& proposed) const override;
    [[nodiscard]] Extent extent() const override;
    void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const override;
    [[nodiscard]] Readings probe(const Position& cell) const override;
    [[nodiscard]] std::vector<Advice> cautions() const override;
    void readArea(std::size_t field, const Rect& area, std::int64_t z,
                  std::span<float> values) const override;
    [[nodiscard]] std::unique_ptr<World> copyOnto(const Machine& machine, Progress& progress) const override;
    void dropCaches() override { stepper_ = {}; }
    void save(StateWriter& writer, Progress& progress) const override;

private:
    void takeSettings(const Settings& settings, Progress& progress) override;
    void takeSteps(const BigInt& steps, Progress& progress) override;
    [[nodiscard]] Readings measure() const override;

    [[nodiscard]] bool keepsMap(const Settings& proposed) const;

    Parameters parameters_;
    std::shared_ptr<const HeightMap> map_;
    State state_;
    mutable Stepper stepper_; ///< A forecast leaves its work here.
};

/// Days and storms never let a desert rest. It counts as steady when the fields' means and the life cover,
/// averaged over a period, are those of the period before: within 0.5%, or within half the standard deviation
/// of their daily values. The period is a day or, under storms, a third of at least 21 watched days.
Watch watchForSteadyAverages();

} // namespace cellarium::desert
