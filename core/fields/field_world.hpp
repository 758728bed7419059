#pragma once

#include "fields/state.hpp"

namespace cellarium::fields {

/// A World whose cells are the fields of a FieldTable.
///
/// A field is described once, by its entry in the table. From the entries, State lays out the planes and
/// keeps the ledger, checksum and saved rows, and this class makes the brushes, the probe, the views and the
/// access for exports, Python and initial fields. What is left to a world is how it starts, steps and takes
/// settings.
class FieldWorld : public World {
public:
    [[nodiscard]] virtual const State& state() const = 0;
    [[nodiscard]] virtual State& state() = 0;

    [[nodiscard]] const Machine& machine() const final { return machine_; }
    [[nodiscard]] const Settings& settings() const final { return settings_; }
    [[nodiscard]] BigInt step() const final { return state().step; }
    [[nodiscard]] std::uint64_t checksum() const final { return state().checksum(machine_.workers); }
    [[nodiscard]] std::size_t memoryUsed() const final { return state().memoryUsed(); }
    /// Throws an Error for an unknown brush, size or strength.
    void brush(const Stroke& stroke) final;
    void clear(Progress& progress) override;
    [[nodiscard]] Extent extent() const override;
    /// For the views of the table's entries.
    void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const override;
    /// Each field that the world has, in the table's order.
    [[nodiscard]] Readings probe(const Position& cell) const override;
    void readArea(std::size_t field, const Rect& area, std::int64_t z,
                  std::span<float> values) const override;
    void writeArea(std::size_t field, const Rect& area, std::int64_t z, std::span<const float> values) final;

    /// Empty outside the edges.
    [[nodiscard]] std::optional<Triple> cellAt(const Position& position) const;
    /// For the probe.
    [[nodiscard]] Reading readingOf(std::size_t field, const Triple& cell) const;
    /// For the statistics.
    [[nodiscard]] Reading meanReading(std::size_t field, double mean) const;
    /// Adds each account's budget, and its error against State::holdings.
    void addBudgets(Readings& readings, const std::vector<std::int64_t>& holdings) const;

protected:
    FieldWorld(Settings settings, Machine machine)
        : settings_(std::move(settings)), machine_(std::move(machine)) {}

    void setSettings(const Settings& settings) { settings_ = settings; }
    /// Asserts what World::readArea asks of its caller.
    [[nodiscard]] Region regionOf(std::size_t field, const Rect& area, std::int64_t z) const;
    /// paint() for any colouring of the cells.
    void paintShades(const Palette& palette, FunctionRef<int(const Triple&)> shade, const Viewport& viewport,
                     const PaintStyle& style, Image& image) const;

private:
    /// As Shading::solids. Unless a world knows better, it is one solid.
    virtual void findSolids(const PaintStyle& style, int y, int z, std::span<const int> xs,
                            std::uint8_t* solids) const;

    Settings settings_; ///< They keep the kind alive, and it the table.
    Machine machine_;
};

/// The setting `width`, `height` or `depth`, for axis 0, 1 or 2.
SettingSpec sideSetting(int axis, std::int64_t usual, double most);
/// From those settings.
Triple sizeOf(const Settings& settings);
/// Of a saved world, for State::step. Throws an Error if it is too large.
std::int64_t savedStep(const BigInt& step);

} // namespace cellarium::fields
