#pragma once

#include "desert/kind.hpp"
#include "desert/land/height_map.hpp"
#include "desert/step/stepper.hpp"
#include "desert/story/story.hpp"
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
    DesertWorld(Setup setup, State state, Machine machine, Story story = {});

    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    /// Empty for generated terrain.
    [[nodiscard]] const Georeference& georeference() const;

    /// It has the censuses of the steps before the present one.
    [[nodiscard]] const Story& story() const { return story_; }

    [[nodiscard]] const State& state() const override { return state_; }
    [[nodiscard]] State& state() override {
        forgetWorkAhead(); // The caller may edit it.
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
    [[nodiscard]] Explanation explain(const Position& cell, const PaintStyle& style) const override;
    [[nodiscard]] std::shared_ptr<const Chronicle> chronicle() const override { return story_.chronicle(); }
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
    /// Call when the state or the parameters change.
    void forgetWorkAhead() {
        stepper_.forgetPass();
        nextStory_.reset();
    }
    /// The steps do not pass the next census. Throws Cancelled during one that is due now.
    void stepWithCensus(std::int64_t steps, Progress& progress);

    Parameters parameters_;
    std::shared_ptr<const HeightMap> map_;
    State state_;
    mutable Stepper stepper_; ///< A forecast leaves its work here.
    Story story_;
    /// With the census of the present step. It counts only once the world has moved on, as an edit may come
    /// first.
    std::optional<Story> nextStory_;
};

/// Days and storms never let a desert rest. It counts as steady when the fields' means and the life cover,
/// averaged over a period, are those of the period before: within 0.5%, or within half the standard deviation
/// of their daily values. The period is a day or, under storms, a third of at least 21 watched days.
Watch watchForSteadyAverages();

} // namespace cellarium::desert
