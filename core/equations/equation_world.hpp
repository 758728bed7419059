#pragma once

#include "equations/stability.hpp"
#include "equations/start.hpp"
#include "fields/field_world.hpp"

namespace cellarium::equations {

/// A world that runs a user's model. New settings may bring another model, and with it another kind.
class EquationWorld final : public fields::FieldWorld {
public:
    // These two are those of WorldKind.
    static std::unique_ptr<World> create(const Settings& given, const Machine& machine, Progress& progress);
    static std::unique_ptr<World> load(StateReader& reader, const Settings& settings, const BigInt& step,
                                       const Machine& machine, Progress& progress);

    EquationWorld(const Settings& settings, fields::State state, Clock clock, MapFacts maps,
                  const Machine& machine);

    [[nodiscard]] const fields::State& state() const override { return state_; }
    [[nodiscard]] fields::State& state() override {
        stepsInNext_ = 0; // The caller may edit it.
        return state_;
    }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] std::optional<Elapsed> elapsed() const override;
    [[nodiscard]] Extent extent() const override;
    [[nodiscard]] std::vector<Advice> review(const Settings& proposed) const override;
    [[nodiscard]] std::vector<Advice> cautions() const override;
    void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const override;
    /// The fields, and then the terms.
    [[nodiscard]] Readings probe(const Position& cell) const override;
    [[nodiscard]] std::unique_ptr<World> copyOnto(const Machine& machine, Progress& progress) const override;
    [[nodiscard]] std::optional<double> statistic(std::string_view key) const override;
    [[nodiscard]] std::vector<double> forecast(std::string_view key, std::int64_t mostSteps,
                                               const Progress& progress) const override;
    void dropCaches() override;
    void save(StateWriter& writer, Progress& progress) const override;

    static LayerSpec hideLowLayer() { return {"hide-low", "Hide the lower half of the values", false}; }

private:
    void takeSettings(const Settings& settings, Progress& progress) override;
    void takeSteps(const BigInt& steps, Progress& progress) override;
    [[nodiscard]] Readings measure() const override;
    void findSolids(const PaintStyle& style, int y, int z, std::span<const int> xs,
                    std::uint8_t* solids) const override;

    [[nodiscard]] const Model& model() const { return definition_->model; }
    /// Writes the cells after so many steps into next_, and shows each row on the way. False as
    /// Evaluator::run.
    bool takePass(int steps, TilePass::Check check, const Progress& progress) const;
    /// Whether the row is finite, or need not be looked at yet.
    [[nodiscard]] bool isSound(const ResultRow& row, int steps) const;
    /// Throws the LimitError that says where the next step goes wrong, unless it is cancelled.
    void refuseStep(const Progress& progress);
    [[nodiscard]] std::string adviceAfterFailure() const;
    [[nodiscard]] std::optional<Stability::Limit> exceededLimit(bool looksEverywhere) const;

    const Definition* definition_;
    fields::State state_;
    Scheme scheme_;
    Inputs inputs_;
    MapFacts maps_;
    mutable std::optional<double> dtFirstOffered_; ///< Under these settings, before the run had blown up.

    // These are made when they are first needed.
    mutable fields::Planes<float> next_;
    mutable int stepsInNext_ = 0; ///< Above 0, forecast() has left the cells after so many steps there.
    std::unique_ptr<Evaluator> stepper_;
    mutable std::unique_ptr<Evaluator> terms_;
    mutable std::unique_ptr<Stability> stability_;
};

} // namespace cellarium::equations
