#pragma once

#include <cellarium/big_int.hpp>
#include <cellarium/error.hpp>

#include <filesystem>
#include <map>
#include <variant>
#include <vector>

namespace cellarium {

/// Settings by name, with values written as on the command line: {{"width", "200"}, {"rule", "B36/S23"}}.
using SettingTexts = std::map<std::string, std::string>;

/// What a simulation may use of the machine. None of it changes a result.
struct Resources {
    int threads = 0;             ///< 0 is all cores that the process may use.
    std::string isa{};           ///< "sse2", "avx2", "avx512" or "neon"; empty is the best there is.
    std::size_t memoryBytes = 0; ///< 0 is half of the memory that the process may use.
};

/// x grows rightwards, y downwards and z upwards. In a flat world z is 0.
struct Coordinates {
    BigInt x{};
    BigInt y{};
    BigInt z{};
    bool operator==(const Coordinates&) const = default;
};

/// The cells from `first` on, so many along each axis.
struct Region {
    Coordinates first{};
    BigInt width{};
    BigInt height{};
    BigInt depth = 1;
    bool operator==(const Region&) const = default;
};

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
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels{}; ///< 0xAARRGGBB, row by row from the top.
};

/// One world: Life, the desert or heat.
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
    /// A new "life", "desert" or "heat". Settings that are left out take their defaults.
    static Simulation create(std::string_view world, const SettingTexts& settings = {},
                             const Resources& resources = {});
    /// From a saved world, a scenario or a pattern. `overrides` win over the file's settings.
    static Simulation open(const std::filesystem::path& file, const SettingTexts& overrides = {},
                           const Resources& resources = {});

    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// "life", "desert" or "heat".
    [[nodiscard]] std::string world() const;
    [[nodiscard]] SettingTexts settings() const;
    /// Changes these settings and keeps the rest, and the step.
    void change(const SettingTexts& settings);

    /// The number of steps taken.
    [[nodiscard]] BigInt step() const;
    /// After a LimitError, step() says how far it got.
    void advance(const BigInt& steps = 1);

    /// Empty for a world without edges.
    [[nodiscard]] std::optional<Region> edges() const;
    [[nodiscard]] Values statistics() const;
    /// Of the cells' whole state.
    [[nodiscard]] std::uint64_t checksum() const;

    /// All about one cell; nothing outside the edges.
    [[nodiscard]] Values probe(const Coordinates& cell) const;
    /// One number for every cell within the edges, by z, then y, then x. The names are those of NetCDF files.
    [[nodiscard]] std::vector<float> field(std::string_view name) const;
    /// Writes the cells along a line, with one of the world's brushes, in the plane of `from`'s z.
    void brush(std::string_view name, const Coordinates& from, const Coordinates& to,
               const BrushOptions& options = {});
    /// Removes what lives or flows, and keeps the settings.
    void clear();

    /// The whole world; without edges, its live cells.
    [[nodiscard]] Picture paint(const ViewOptions& options = {}) const;
    /// The name's ending picks the format; ".cellarium" keeps everything, for open() to go on from.
    /// After an Error, a file that was there is unchanged.
    void save(const std::filesystem::path& file, const ViewOptions& options = {}) const;

    /// What the last open, change, paint or save had to drop or shrink, in whole sentences.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct State;
    explicit Simulation(State state);
    std::unique_ptr<State> state_;
};

} // namespace cellarium
