#pragma once

#include "image/image.hpp"
#include "image/viewport.hpp"
#include "world/reading.hpp"
#include "world/world_kind.hpp"

#include <cellarium/chronicle.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>

namespace cellarium {

/// One edge of a world, as an arrow along it. Its ends are corners of cells: (x, y) is the top left one of
/// that cell.
struct Side {
    Position from;
    Position to;
    /// Two sides with the same number above 0 are joined so that their arrows match. 0 is a wall.
    int join = 0;
    /// How many cells along its arrow, going round, the other side's start is joined to it.
    std::int64_t shift = 0;
};

/// Where a world lies on a map, with north at the top. Lengths are in the map's units.
struct MapPlace {
    double west = 0; ///< Of the world's left edge.
    double north = 0;
    double cellWidth = 1;
    double cellHeight = 1;
    std::string system; ///< The coordinate system, as WKT; empty if it is not known.

    /// Of the middle of a cell.
    [[nodiscard]] double easting(std::int64_t x) const {
        return west + (static_cast<double>(x) + 0.5) * cellWidth;
    }
    [[nodiscard]] double northing(std::int64_t y) const {
        return north - (static_cast<double>(y) + 0.5) * cellHeight;
    }
};

struct Extent {
    std::optional<Box> edges; ///< Empty where the world goes on without end in any direction.
    std::int64_t depth = 1;
    std::vector<Side> sides;       ///< For a world that shows how its edges join. A tube or a strip has two.
    bool hexagonal = false;        ///< Cells are hexagons, with each row half a cell left of the row above.
    std::optional<MapPlace> place; ///< For a world that is made from a map, or whose cells have a size.
    double cellDepth = 1;          ///< In the unit of `place`,
    std::string lengthUnit;        ///< which is this, if it is known.
};

/// The time that has passed in a world whose steps have a length.
struct Elapsed {
    double time = 0;
    std::string unit; ///< May be empty.
};

/// The columns and rows of a slice; empty where the world has no edges.
inline std::optional<Box> edgesOfSlice(const Extent& extent, Projection slice) {
    if (!extent.edges || slice == Projection::Top) {
        return extent.edges;
    }
    return slice == Projection::Front ? Box{extent.edges->x, 0, extent.edges->width, extent.depth}
                                      : Box{extent.edges->y, 0, extent.edges->height, extent.depth};
}

/// The base of choices about a picture that only one kind of world understands.
struct KindStyle {
    virtual ~KindStyle() = default;
};

struct PaintStyle {
    std::size_t view = 0;                            ///< An index into WorldKind::views.
    std::map<std::string, bool, std::less<>> layers; ///< By name; those left out keep their default.
    std::shared_ptr<const KindStyle> ofKind;         ///< May be null. Styles are equal only if they share it.
    /// For a view that shows a field: the values at the two ends of its colours, in place of its usual scale.
    std::optional<ValueRange> range;
    bool fitsRange = false; ///< The range is to follow the field: see withFittedRange().
    bool operator==(const PaintStyle&) const = default;

    [[nodiscard]] bool shows(const LayerSpec& layer) const {
        const auto chosen = layers.find(layer.name);
        return chosen == layers.end() ? layer.shownByDefault : chosen->second;
    }
};

/// One straight piece of a brush stroke. It covers the cells within size/2 of the line, without gaps.
/// In three dimensions it may also be a box, and have a depth.
struct Stroke {
    std::string brush; ///< A name from WorldKind::brushes.
    Position from;
    Position to;
    int size = 1;                       ///< In cells across, from 1 to maximumSize.
    double strength = 1;                ///< From 0 to 1.
    Projection slice = Projection::Top; ///< The plane that the brush lies in.
    int state = 1;                      ///< What it draws, in a world that has World::states().
    std::optional<Position> sample;     ///< The cell that a copying brush copies, if not that at `from`.
    bool isBox = false; ///< It covers the rectangle with the corners `from` and `to`, whatever the size.
    int depth = 1;      ///< In slices, of which that of `from` is the middle one, or the lower of two.

    static constexpr int maximumSize = 256;
};

/// What the user should know before new settings apply, or about a run.
struct Advice {
    std::string message;
    /// An optional way out, for a button: "Fit to pattern".
    std::string offer;
    Assignments offeredSettings; ///< Taking the offer makes these changes to the new settings,
    std::function<void(World&, Progress&)> offeredAction; ///< or does this to the world once they apply.
};

/// Why a cell will do what it does next.
struct Explanation {
    /// A pixel for each cell, with this one in the middle. Those that play no part are transparent.
    Image surroundings;
    std::string reason; ///< Whole sentences; empty if there is no explanation.
};

class Schedule;

/// A running world. The runner, the window, the command line and the exporters know no more than this.
///
/// One thread at a time may call it, const members included; it spreads its own work over the machine's
/// workers. The same settings and calls give the same bits on any Machine and for any split of the steps.
/// A member that throws Error or Cancelled has changed nothing, unless it says otherwise. All that grows with
/// the world is booked in the machine's MemoryAccount, so any member that takes memory may throw a
/// BudgetError.
class World {
public:
    virtual ~World() = default;

    /// Settings of another table, as a new model has, change it. A copy of settings() keeps this one alive.
    [[nodiscard]] const WorldKind& kind() const { return kindOf(settings()); }
    [[nodiscard]] virtual const Machine& machine() const = 0;
    [[nodiscard]] virtual const Settings& settings() const = 0;

    /// What apply() would drop or rebuild. Changes nothing.
    [[nodiscard]] virtual std::vector<Advice> review(const Settings& proposed) const = 0;
    /// Takes new settings and keeps the step. A new schedule at once sets all that it would have set by now.
    void apply(const Settings& settings, Progress& progress);
    /// The same for the schedule that a new world was made with.
    void catchUpWithSchedule(Progress& progress);
    /// That of the settings.
    [[nodiscard]] const Schedule& schedule() const;

    /// The number of steps taken.
    [[nodiscard]] virtual BigInt step() const = 0;
    [[nodiscard]] virtual std::optional<Elapsed> elapsed() const { return std::nullopt; }
    /// Follows the schedule. Returns early, at a whole step, when cancelled or asked to yield. A LimitError
    /// also leaves a whole step.
    void advance(const BigInt& steps, Progress& progress);
    /// What a jump of this many steps should be preceded by, such as why it will be slow.
    [[nodiscard]] virtual std::vector<Advice> reviewJump(const BigInt& /*steps*/) const { return {}; }

    /// Parts of the stroke outside the edges do nothing.
    virtual void brush(const Stroke& stroke) = 0;
    /// Removes what lives or flows, and keeps the settings.
    virtual void clear(Progress& progress) = 0;

    [[nodiscard]] virtual Extent extent() const = 0;
    /// The names and colours of the cells' states, from 0, if there are more than two.
    [[nodiscard]] virtual std::vector<LegendSwatch> states() const { return {}; }
    /// What "fit" should show: the edges, or the live cells of a world without any.
    [[nodiscard]] virtual std::optional<Box> content() const { return extent().edges; }
    /// Resizes the image to the viewport and sets every pixel; those outside the edges are transparent.
    /// Land and icons may make the image larger: see Viewport::detail.
    virtual void paint(const Viewport& viewport, const PaintStyle& style, Image& image) const = 0;
    /// No readings outside the edges.
    [[nodiscard]] virtual Readings probe(const Position& cell) const = 0;
    [[nodiscard]] virtual Explanation explain(const Position& /*cell*/, const PaintStyle& /*style*/) const {
        return {};
    }
    /// The world's own, and then the settings that its schedule sets.
    [[nodiscard]] Readings statistics() const;
    /// The number in one of those; empty if it is missing, or no number. A world that can find it without the
    /// others overrides this, since a stop condition asks at every step.
    [[nodiscard]] virtual std::optional<double> statistic(std::string_view key) const;
    /// That number after each of the next few steps, at most so many, if the world and its settings stay as
    /// they are. It is for a world that takes several steps at once much faster than singly, and that keeps
    /// the work for its next advance(). Empty where it cannot tell, or was cancelled.
    [[nodiscard]] virtual std::vector<double> forecast(std::string_view /*key*/, std::int64_t /*mostSteps*/,
                                                       const Progress& /*progress*/) const {
        return {};
    }
    /// What has mattered up to the present step; null for a world that keeps no record. It is part of the
    /// state, so snapshots and saved worlds have it too. The pointer changes only when the entries do.
    [[nodiscard]] virtual std::shared_ptr<const Chronicle> chronicle() const { return nullptr; }
    /// What makes the results doubtful, by the world's present state. Only the window makes their offers.
    [[nodiscard]] virtual std::vector<Advice> cautions() const { return {}; }
    /// Those, and what the schedule has dropped or rebuilt since this object was made. Every interface shows
    /// these.
    [[nodiscard]] std::vector<Advice> allCautions() const;
    /// Covers the whole state of the cells, whatever their layout in memory.
    [[nodiscard]] virtual std::uint64_t checksum() const = 0;
    /// WorldKind::fields[field] in an area of the layer z, row by row. The area lies within any edges, and
    /// the cost goes by its size.
    virtual void readArea(std::size_t field, const Rect& area, std::int64_t z,
                          std::span<float> values) const = 0;
    /// The reverse, for a field with a FieldSpec::range, and values within it. Both have NaN for cells that
    /// are no part of the world. At step 0, a ledger counts the values as what the world started with.
    virtual void writeArea(std::size_t field, const Rect& area, std::int64_t z,
                           std::span<const float> values) = 0;
    /// The same for as many whole rows as fill `rows`, from row y on, which counts from the top edge.
    void readField(std::size_t field, std::int64_t y, std::int64_t z, std::span<float> rows) const {
        readArea(field, areaOfRows(y, rows.size()), z, rows);
    }
    void writeField(std::size_t field, std::int64_t y, std::int64_t z, std::span<const float> rows) {
        writeArea(field, areaOfRows(y, rows.size()), z, rows);
    }

    /// An independent copy that runs on to the same bits, on a machine that may be another.
    [[nodiscard]] virtual std::unique_ptr<World> copyOnto(const Machine& machine,
                                                          Progress& progress) const = 0;
    /// A copy on the same machine. To restore a snapshot is to use it, or its copy.
    [[nodiscard]] std::unique_ptr<World> snapshot(Progress& progress) const {
        return copyOnto(machine(), progress);
    }
    /// About the bytes that a snapshot takes. It is cheap to ask.
    [[nodiscard]] virtual std::size_t memoryUsed() const = 0;
    /// Frees what only serves to step faster, so that the world takes no more than a snapshot.
    virtual void dropCaches() = 0;
    /// Writes all that WorldKind::load needs, beside the settings and the step, to run on to the same bits.
    /// It makes no copy of the cells, so it works at the memory budget.
    virtual void save(StateWriter& writer, Progress& progress) const = 0;

private:
    // These three are apply(), advance() and statistics() as they would be without any schedule.
    virtual void takeSettings(const Settings& settings, Progress& progress) = 0;
    virtual void takeSteps(const BigInt& steps, Progress& progress) = 0;
    [[nodiscard]] virtual Readings measure() const = 0;

    [[nodiscard]] Rect areaOfRows(std::int64_t y, std::size_t cells) const {
        const Rect all = clipped(extent().edges.value());
        return {all.x, all.y + y, all.width, static_cast<std::int64_t>(cells) / all.width};
    }
    /// Makes the schedule's changes for the present step. False if that was cancelled.
    bool takeScheduledChanges(const Schedule& schedule, const Progress& progress);
    /// takeSettings() for the schedule, which nobody is asked about: what review() says becomes a caution.
    void takeScheduledSettings(const Settings& settings, Progress& progress);

    std::vector<std::string> scheduleCautions_;
    mutable std::shared_ptr<const Schedule> schedule_; ///< Read from the settings when it is first needed.
};

} // namespace cellarium
