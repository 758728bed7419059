#pragma once

#include "fields/views/shading.hpp"

#include <cfloat>

namespace cellarium::fields {

class FieldWorld;

/// Float32 adds whole numbers of these quanta exactly while the sum is below 16, and so in any order.
inline constexpr float quantaPerUnit = 1 << 20;

/// A pair of brushes that raise and lower a field: `add-water` and `remove-water`.
struct FieldBrushes {
    double amount = 0; ///< On the stroke's line, at full strength. With 0, there are none.
    std::string group = "Fields";
    std::string up = "Add";
    std::string down = "Remove";
    std::string noun; ///< The field's name, if it is empty.
};

/// A view with the field's name, which shows it through a ramp of colours. If the field has categories, the
/// ramp has one colour for each.
struct FieldView {
    Ramp ramp; ///< With no colours, there is no view.
    std::string help;
    std::optional<ValueRange> scale; ///< The values at the ramp's ends, if not those of the field's range.
    std::vector<std::string> ticks;  ///< If empty, the ends and the middle of the scale.
    float (*place)(float value) = nullptr; ///< For a scale that is not linear: from 0 to 1 along the ramp.
    bool fitsRange = false;                ///< As in ViewSpec.
};

/// The values of a field in a region, by z, then y, then x.
using FieldReader = std::function<void(const FieldWorld&, const Region&, std::span<float>)>;
using FieldWriter = std::function<void(FieldWorld&, const Region&, std::span<const float>)>;

/// One row of a FieldTable: all that is particular to a field, but for how a step changes it.
struct FieldEntry {
    // These are as in FieldSpec.
    std::string name;
    std::string label;
    bool changes = true;
    std::optional<ValueRange> range;
    std::vector<std::string> categories;
    Condition needs;
    std::string unit;

    /// A field with a reader follows from other data. Any other has a plane of its own.
    FieldReader read;
    FieldWriter write; ///< For a field with a range, if setting it takes more than filling its plane.

    // These are for a field with a plane.
    ValueRange held{-FLT_MAX, FLT_MAX}; ///< What a step may leave there. A saved world with more is damaged.
    float start = 0;
    bool inQuanta = false; ///< Edits round it to whole quanta. Its values then lie from 0 to below 8.
    /// The conserved stuff that it is a form of, such as "Matter", for which the ledger has an account. It
    /// needs `inQuanta`.
    std::string account;
    bool survivesClearing = false; ///< Otherwise World::clear sets it to 0, if it changes.
    std::uint32_t savedSince = 1;  ///< Saved worlds of an earlier format lack it, and start it at 0.

    std::optional<Rgb> colour; ///< Of its brushes, and of its line in any plot.
    std::string chart;         ///< As in Reading, for the probe,
    bool headline = false;     ///< and for its mean.
    FieldBrushes brushes;
    FieldView view;
};

/// The reader that asks valueAt(world, cell) for each cell. `OwnWorld` is the class of the world.
template <class OwnWorld, class ValueAt>
FieldReader readingEachCell(ValueAt valueAt) {
    return [valueAt](const FieldWorld& world, const Region& region, std::span<float> values) {
        float* value = values.data();
        region.forEachCell([&](const Triple& cell) {
            *value++ = static_cast<float>(std::invoke(valueAt, static_cast<const OwnWorld&>(world), cell));
        });
    };
}

/// In cells across: a twentieth of a flat world of the usual size.
inline constexpr int usualBrushSize = 24;

struct Brush {
    BrushSpec spec;
    /// The stroke's size and strength are valid, and what the brush needs holds.
    std::function<void(FieldWorld&, const Stroke&, const Footprint&)> paint;
};

/// The fields of a kind of world. A field is known by its index here, which is that in WorldKind::fields.
class FieldTable {
public:
    /// The brushes come after those of the entries.
    explicit FieldTable(std::vector<FieldEntry> entries, std::vector<Brush> moreBrushes = {});

    [[nodiscard]] const std::vector<FieldEntry>& entries() const { return entries_; }
    [[nodiscard]] const FieldEntry& operator[](std::size_t field) const { return entries_[field]; }
    /// The table has an entry of that name.
    [[nodiscard]] std::size_t indexOf(std::string_view name) const;
    [[nodiscard]] const std::vector<Brush>& brushes() const { return brushes_; }
    /// In the order in which the entries first name them.
    [[nodiscard]] const std::vector<std::string>& accounts() const { return accounts_; }

    /// The fields that have planes and change, or do not, in the order of their planes.
    [[nodiscard]] const std::vector<std::size_t>& stored(bool changes) const {
        return stored_[changes ? 1 : 0];
    }
    [[nodiscard]] int planeCount(bool changes) const { return static_cast<int>(stored(changes).size()); }
    [[nodiscard]] int planeOf(std::size_t field) const { return places_[field].plane; }
    /// An index into accounts(), if it has one.
    [[nodiscard]] std::optional<std::size_t> accountOf(std::size_t field) const {
        return places_[field].account;
    }
    /// Of its view.
    [[nodiscard]] const Palette& paletteOf(std::size_t field) const { return places_[field].palette; }

    /// The kind with these fields and brushes, and with the fields' views after its own.
    [[nodiscard]] WorldKind addTo(WorldKind kind) const;

private:
    struct Place {
        int plane = 0;
        std::optional<std::size_t> account;
        Palette palette{};
    };

    std::vector<FieldEntry> entries_;
    std::vector<Place> places_; ///< By field.
    std::array<std::vector<std::size_t>, 2> stored_;
    std::vector<std::string> accounts_;
    std::vector<Brush> brushes_;
};

} // namespace cellarium::fields
