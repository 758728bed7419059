#pragma once

#include "fields/field_world.hpp"
#include "heat/step/stepper.hpp"

namespace cellarium::heat {

class HeatWorld final : public fields::FieldWorld {
public:
    /// The index of the one view that shows no field's values, and its layer.
    static constexpr std::size_t materialView = 1;
    static LayerSpec marksLayer() { return {"marks", "Mark fixed cells and sources in the material view"}; }

    /// A body of the settings' size and boundaries, whose energy is what the world starts with.
    HeatWorld(Body body, Settings settings, Machine machine, const Progress& progress);

    // As those of WorldKind. The saved form is in docs/formats.md.
    static double memoryNeeded(const Settings& settings);
    static std::unique_ptr<World> create(const Settings& settings, const Machine& machine,
                                         Progress& progress);
    static std::unique_ptr<World> load(StateReader& reader, const Settings& stored, const BigInt& step,
                                       const Machine& machine, Progress& progress);

    [[nodiscard]] const Body& state() const override { return body_; }
    [[nodiscard]] Body& state() override { return body_; }
    [[nodiscard]] std::vector<Advice> review(const Settings& proposed) const override;
    void clear(Progress& progress) override;
    void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const override;
    [[nodiscard]] Readings probe(const Position& cell) const override;
    [[nodiscard]] std::vector<Advice> cautions() const override;
    [[nodiscard]] std::unique_ptr<World> copyOnto(const Machine& machine, Progress& progress) const override;
    void dropCaches() override { stepper_.reset(); }
    void save(StateWriter& writer, Progress& progress) const override;

    [[nodiscard]] std::optional<double> statistic(std::string_view key) const override;
    /// For the mean, the lowest and the highest temperature.
    [[nodiscard]] std::vector<double> forecast(std::string_view key, std::int64_t mostSteps,
                                               const Progress& progress) const override;

    enum class Edit { Stroke, Field, Setting };
    /// Calls change(place, cell) for each cell of the region, which returns whether it has touched the cell.
    void edit(const fields::Region& region, Edit what, const auto& change) {
        editRows(region, what, [&](int y, int z) {
            return body_.editRow(y, z, region.first[0], region.end[0], [&](int x, Cell& cell) {
                if (const Material before = cell.properties.material; change(Triple{x, y, z}, cell)) {
                    keepAirBlown(body_.boundaries(), before, cell);
                }
            });
        });
    }
    /// The same through editRow(y, z), which returns the quanta that it has added.
    void editRows(const fields::Region& region, Edit what, FunctionRef<std::int64_t(int y, int z)> editRow);

private:
    void takeSettings(const Settings& settings, Progress& progress) override;
    void takeSteps(const BigInt& steps, Progress& progress) override;
    [[nodiscard]] Readings measure() const override;
    void findSolids(const PaintStyle& style, int y, int z, std::span<const int> xs,
                    std::uint8_t* solids) const override;

    /// Leaves the stepper behind: a snapshot that never runs needs none.
    HeatWorld(const HeatWorld& other, const Machine& machine, const Progress& progress);

    /// Whether a resize can lay the scene afresh and lose nothing.
    [[nodiscard]] bool isPristine() const { return body_.step == 0 && !edited_; }
    /// takeSettings() for those that keep the scene, the size and the kind of air.
    void adjustTo(const Settings& settings);

    Body body_;
    EnergyBudget budget_;
    bool edited_ = false;
    std::vector<Advice> sceneCautions_;      ///< From when the scene was laid out.
    mutable std::optional<Stepper> stepper_; ///< A forecast leaves its work here.
};

} // namespace cellarium::heat
