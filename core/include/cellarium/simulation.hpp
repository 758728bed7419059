#pragma once

#include <cellarium/chronicle.hpp>
#include <cellarium/pattern.hpp>

#include <filesystem>
#include <map>
#include <variant>
#include <vector>

namespace cellarium {

/// Settings by name, with values written as on the command line: {{"width", "200"}, {"rule", "B36/S23"}}.
using SettingTexts = std::map<std::string, std::string>;

/// std::monostate is "none". A colour is text, "255,0,0".
using Value = std::variant<std::monostate, bool, BigInt, double, std::string, Region>;
/// Under the keys of the command line's JSON, with a dot for each level: "means.water".
using Values = std::map<std::string, Value>;

struct BrushOptions {
    int size = 1;        ///< In cells across, from 1 to 256.
    double strength = 1; ///< From 0 to 1.
};

/// As the command line's flags of the same names.
struct ViewOptions {
    std::string view{}; ///< Empty is the world's first.
    int scale = 1;
    std::string projection = "top";
    std::optional<Coordinates> focus{}; ///< Empty is the middle of the world.
    std::optional<double> yaw{};   ///< In degrees, for "volume" and "tilted": the turn, from -360 to 360,
    std::optional<double> pitch{}; ///< and the eye's height above the horizon, from -90 to 90.
    std::map<std::string, bool> layers{}; ///< Such as "clouds", and whether it is shown.
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels{}; ///< 0xAARRGGBB, row by row from the top.
};

/// One of the settings that a kind of world has.
struct SettingInfo {
    enum class Type { Whole, Real, Choice, Colour, Text };

    std::string name{};
    Type type = Type::Text;
    std::string usual{};   ///< The default.
    std::string allowed{}; ///< In words.
    std::string help{};
};

struct FieldInfo {
    std::string name{};
    std::string label{};
    std::vector<std::string> categories{}; ///< If not empty, the values are indices into these names.
    bool writable = false;
    std::string unit{};
};

/// Where a world lies on a map with north at the top, in the map's units. Without a real terrain, the middle
/// of the cell (x, y) is at (x, -y).
struct MapPosition {
    double west = 0;  ///< Of the left edge of the column x = 0.
    double north = 0; ///< Of the top edge of the row y = 0.
    double cellWidth = 1;
    double cellHeight = 1;
    std::string system{}; ///< As WKT; empty if it is not known.
    double cellDepth = 1;
    std::string unit{}; ///< Of these lengths, where a model names one.
};

/// All that one call of Simulation::perform can do. No part of it changes how the world runs.
struct RunPlan {
    BigInt steps{};                     ///< With `until`, the most to take.
    std::optional<std::string> until{}; ///< As for Simulation::runUntil.
    std::optional<BigInt> meanOver{};   ///< Asks for the statistics' means over so many of the last steps.
    BigInt every = 1;
    /// Is called at the start, after each `every` steps, and at the end. It may use the simulation's const
    /// members. What it throws ends the run, and is passed on.
    std::function<void()> onSample{};
};

struct RunResult {
    bool reached = false; ///< The plan's `until` holds.
    /// With `meanOver`: the command line's JSON object `mean_over`, whose `steps` and `exact` say what the
    /// means cover, and whether every step was measured.
    Values means{};
};

/// One world: Life, the desert, heat or equations.
///
///     auto life = cellarium::Simulation::create("life", {{"width", "512"}, {"seed", "7"}});
///     life.advance(1000);
///     life.save("after.png");
///
/// The same settings and calls give the same bits on every machine. Failures throw a cellarium::Error, or
/// one of its kinds, and leave the world whole. One thread at a time may call a Simulation, const members
/// included; it spreads its own work over the cores. A copy is independent, and runs on to the same bits.
/// One that has been moved from may only be assigned to or destroyed.
class Simulation {
public:
    /// A new "life", "desert", "heat" or "equations". Settings that are left out take their defaults. The
    /// setting "model" gives equations their text, and its parameters are then settings too.
    static Simulation create(std::string_view world, const SettingTexts& settings = {},
                             const Resources& resources = {});
    /// From a saved world, a scenario or a pattern. `overrides` win over the file's settings.
    static Simulation open(const std::filesystem::path& file, const SettingTexts& overrides = {},
                           const Resources& resources = {});

    /// The same from the bytes of such a file, which toBytes() gives.
    static Simulation fromBytes(std::string_view bytes, const SettingTexts& overrides = {},
                                const Resources& resources = {});
    /// A Life world of these cells, with their rule and grid unless the settings say otherwise.
    static Simulation fromPattern(const Pattern& pattern, const SettingTexts& settings = {},
                                  const Resources& resources = {});
    static std::vector<SettingInfo> settingsOf(std::string_view world);

    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// "life", "desert", "heat" or "equations".
    [[nodiscard]] std::string world() const;
    [[nodiscard]] SettingTexts settings() const;
    /// As settingsOf(), with the parameters of this world's model.
    [[nodiscard]] std::vector<SettingInfo> settingInfos() const;
    /// Changes these settings and keeps the rest, and the step.
    void change(const SettingTexts& settings);

    /// The number of steps taken.
    [[nodiscard]] BigInt step() const;
    /// After a LimitError, step() says how far it got.
    void advance(const BigInt& steps = 1);
    /// The same. After Cancelled, it stands at a whole step.
    void run(const BigInt& steps, const Control& control);
    /// Until it is "steady", or a comparison such as "life_cover<0.01" holds. False if the steps ran out
    /// first.
    bool runUntil(std::string_view condition, const BigInt& mostSteps, const Control& control = {});
    /// The same with samples on the way, or with means.
    RunResult perform(const RunPlan& plan, const Control& control = {});

    /// Empty for a world without edges.
    [[nodiscard]] std::optional<Region> edges() const;
    [[nodiscard]] Values statistics() const;
    /// What has mattered so far. Only the desert keeps one.
    [[nodiscard]] Chronicle chronicle() const;
    [[nodiscard]] MapPosition mapPosition() const;
    /// Of the cells' whole state.
    [[nodiscard]] std::uint64_t checksum() const;

    /// All about one cell; nothing outside the edges.
    [[nodiscard]] Values probe(const Coordinates& cell) const;
    /// Why the cell will do what it does next, in words for people. Empty unless it is Life's or the
    /// desert's.
    [[nodiscard]] std::string explain(const Coordinates& cell) const;
    /// One number for every cell within the edges, by z, then y, then x. The names are those of NetCDF files.
    [[nodiscard]] std::vector<float> field(std::string_view name) const;
    /// Those that it has with its present settings.
    [[nodiscard]] std::vector<FieldInfo> fields() const;
    /// As field(), for a region within any edges. The time goes by the region's size.
    void read(std::string_view field, const Region& region, std::span<float> values) const;
    /// The reverse. A value out of range is a SettingError, and then nothing is written.
    void write(std::string_view field, const Region& region, std::span<const float> values);
    /// The same from whole numbers, which for Life's states is several times as fast.
    void writeBytes(std::string_view field, const Region& region, std::span<const std::uint8_t> values);

    // These seven are for Life only.
    [[nodiscard]] BigInt population() const;
    /// Its size and edges, as Pattern::grid gives them.
    [[nodiscard]] std::string grid() const;
    /// The cells and their rule, on the open plane whatever edges the world has.
    [[nodiscard]] Pattern pattern(const std::optional<Region>& region = std::nullopt) const;
    /// Adds the live cells, where they stand.
    void paste(const Pattern& pattern);
    /// Empties a region of any size.
    void erase(const Region& region);
    /// A region's cells keep their colours, and join those that they meet. None may cross an edge.
    void move(const Region& region, const BigInt& right, const BigInt& down, const Control& control = {});
    /// Makes a region the first of so many copies side by side, in its cells' colours.
    void repeat(const Region& region, const BigInt& across, const BigInt& down, const Control& control = {});

    /// Writes the cells along a line, with one of the world's brushes, in the plane of `from`'s z.
    void brush(std::string_view name, const Coordinates& from, const Coordinates& to,
               const BrushOptions& options = {});
    /// Removes what lives or flows, and keeps the settings.
    void clear();

    /// The whole world; without edges, its live cells.
    [[nodiscard]] Picture paint(const ViewOptions& options = {}) const;
    /// As large as keeps both sides within so many pixels, in place of the options' scale.
    [[nodiscard]] Picture paintToFit(int pixels, const std::optional<Region>& region = std::nullopt,
                                     const ViewOptions& options = {}) const;
    /// Those of a .cellarium file.
    [[nodiscard]] std::string toBytes() const;
    /// The name's ending picks the format; ".cellarium" keeps everything, for open() to go on from.
    /// After an Error, a file that was there is unchanged.
    void save(const std::filesystem::path& file, const ViewOptions& options = {}) const;

    /// What the last open, change, paste, paint or save had to drop or shrink, in whole sentences. Any call
    /// that brings about one of the cautions, such as a run, adds it to these.
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// All that makes the results so far doubtful, such as cells that a schedule has dropped.
    [[nodiscard]] std::vector<std::string> cautions() const;

private:
    struct State;
    explicit Simulation(State state);
    std::unique_ptr<State> state_;
};

} // namespace cellarium
