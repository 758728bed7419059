#pragma once

#include <cellarium/basics.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <vector>

namespace cellarium {

namespace life {
class Rule;
}

/// A rule of Life's world, of any family. It never changes, and is cheap to copy.
class Rule {
public:
    /// Conway's B3/S23.
    Rule();
    /// Such as "B36/S23", "HighLife" or "WireWorld", without a grid. Throws a SettingError.
    explicit Rule(std::string_view text);

    /// Its standard spelling.
    [[nodiscard]] std::string toString() const;
    /// The text of its .rule file; empty for a rule that needs none.
    [[nodiscard]] std::string fileText() const;
    [[nodiscard]] int states() const;
    /// How many cells away a cell can see.
    [[nodiscard]] int range() const;
    bool operator==(const Rule& other) const;

private:
    friend struct Internals;
    std::shared_ptr<const life::Rule> rule_;
};

struct LiveCell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    int state = 1;
    bool operator==(const LiveCell&) const = default;
};

/// How many there are of each object, by apgcode.
using ObjectCounts = std::map<std::string, std::int64_t>;

/// What a pattern is or turns into. The members are the keys of `cellarium-cli identify`.
struct Identification {
    std::string kind{};
    std::string summary{};
    std::int64_t settlesAfter = 0;
    std::int64_t period = 0;
    std::int64_t right = 0; ///< With `down`, the displacement in one period.
    std::int64_t down = 0;
    std::string speed{};
    std::string apgcode{};
    std::string name{};
    std::optional<double> heat{};
    std::optional<std::int64_t> mod{};
    std::optional<std::int64_t> minimum{};
    std::optional<std::int64_t> maximum{};
    ObjectCounts census{}; ///< Of a gun or a puffer, what it makes in one period.
    std::string minimumRule{};
    std::string maximumRule{};
    std::optional<double> volatility{};
    std::optional<double> strictVolatility{};
};

struct Matches;

/// Life's cells and their rule, as a value: it never changes, is cheap to copy, and any thread may read it.
///
///     const auto glider = cellarium::Pattern::parse("bo$2bo$3o!");
///     const auto ash = (glider | glider.flippedLeftRight().shifted(12, 1)).advanced(256);
///
/// Failures throw an Error. A pattern, with all that is made from it, draws on one memory budget of the usual
/// size.
class Pattern {
public:
    /// No cells.
    explicit Pattern(const Rule& rule = {});
    /// From the text of any pattern file, or an apgcode.
    static Pattern parse(std::string_view text);
    /// From a pattern file, or the cells of a saved Life world.
    static Pattern open(const std::filesystem::path& file);
    /// One of the library's, such as "glider" or "Kok's galaxy". Only letters and digits count, in any case.
    static Pattern named(std::string_view name);
    static std::vector<std::string> names();
    static Pattern fromCells(std::span<const LiveCell> cells, const Rule& rule = {});
    /// The same from a table, row by row. Its 2 or 3 columns are x, y and perhaps the state.
    static Pattern fromTable(std::span<const std::int64_t> numbers, int columns, const Rule& rule = {});
    /// A state for each cell of the region, row by row.
    static Pattern fromArray(const Region& region, std::span<const std::uint8_t> states,
                             const Rule& rule = {});
    /// One of each object whose code spells out its cells, in rows, so that none ever disturbs another.
    static Pattern sheet(const ObjectCounts& census, const Rule& rule = {}, const Control& control = {});

    /// "rle", "cells", "lif" or "mc". Only the last suits patterns that are too large to list.
    [[nodiscard]] std::string toText(std::string_view format = "rle") const;
    /// In reading order.
    [[nodiscard]] std::vector<LiveCell> cells() const;
    void read(const Region& region, std::span<std::uint8_t> states) const;
    /// The cells alone, as bytes that are quick to write and that every later release reads. Empty where they
    /// are held as a tree, which only "mc" and saved worlds keep small.
    [[nodiscard]] std::optional<std::string> packedCells() const;
    /// What parse() or open() had to say of the text, in whole sentences.
    [[nodiscard]] std::vector<std::string> warnings() const;

    [[nodiscard]] Rule rule() const;
    /// The grid that its text gave it after the rule, such as "T30,20"; empty for the open plane. It holds
    /// while the pattern is advanced, and putting a cell beyond its edges is a SettingError.
    [[nodiscard]] std::string grid() const;
    /// Of the live cells, as a world counts them: in History and Super rules, only those in odd states.
    [[nodiscard]] BigInt population() const;
    [[nodiscard]] std::optional<Region> bounds() const;
    /// Of the cells, their places and their states.
    [[nodiscard]] std::uint64_t checksum() const;
    /// By rule, grid, bounds and checksum, and by the background where that flashes.
    bool operator==(const Pattern& other) const;

    [[nodiscard]] Pattern withRule(const Rule& rule) const;
    /// The same cells on another grid; by default, on the open plane.
    [[nodiscard]] Pattern withGrid(std::string_view grid = {}) const;
    /// With those cells in place of its own.
    [[nodiscard]] Pattern withPackedCells(std::string_view bytes) const;
    [[nodiscard]] Pattern shifted(const BigInt& right, const BigInt& down) const;
    // These four keep the cell (0, 0) in its place.
    [[nodiscard]] Pattern rotated(int quarterTurnsClockwise = 1) const;
    [[nodiscard]] Pattern flippedLeftRight() const;
    [[nodiscard]] Pattern flippedTopBottom() const;
    /// Turned clockwise orientation / 2 times, and then, if that is odd, with x and y swapped. A turn is a
    /// quarter, or in a hexagonal rule a sixth, so there are 8 or 12 orientations.
    [[nodiscard]] Pattern oriented(int orientation) const;
    [[nodiscard]] Pattern cropped(const Region& region) const;

    // Both must have the same rule, and the same grid if both have one. Where both have a cell, it takes this
    // one's state.
    Pattern operator|(const Pattern& other) const;
    Pattern operator&(const Pattern& other) const;
    Pattern operator-(const Pattern& other) const;
    Pattern operator^(const Pattern& other) const;
    /// Whether the other has each of its cells, in the same state.
    bool operator<=(const Pattern& other) const;

    // These four list blocks of 64 × 64 cells, and refuse with a LimitError what reaches past 2^61 or is a
    // tree of more than 2^20 of them. Their arguments have this rule, or any of two states.

    /// The parts in which steps of at most `distance`, from 1 to 1,000, join all cells. Steps follow a
    /// hexagonal rule's lattice, and cross joined edges. The parts come in the reading order of their first
    /// cells.
    [[nodiscard]] std::vector<Pattern> components(int distance = 1, const Control& control = {}) const;
    /// A copy of either at each cell of the other. Where cells meet, the highest state wins.
    [[nodiscard]] Pattern convolve(const Pattern& other, const Control& control = {}) const;
    /// Where it has the cells of `live` in their states, and none of the others of `dead`. By default, those
    /// are the cells that touch `live`. In History and Super rules, only life counts. A grid with joined
    /// edges is refused.
    ///
    /// With `anyForm`, `live` may have up to 10,000 cells. It is tried in each orientation, which turns
    /// `dead` too, and if it comes again within 128 generations, in each phase. A copy counts once, for the
    /// least phase and then the least orientation that fit.
    [[nodiscard]] std::vector<Matches> match(const Pattern& live, const std::optional<Pattern>& dead = {},
                                             bool anyForm = true, const Control& control = {}) const;
    /// Without all that match() finds of `old`, and then with `replacement` in each of those places,
    /// orientations and phases.
    [[nodiscard]] Pattern replace(const Pattern& old, const Pattern& replacement,
                                  const std::optional<Pattern>& dead = {}, bool anyForm = true,
                                  const Control& control = {}) const;

    /// Only what has a period() can go back, by a negative number.
    [[nodiscard]] Pattern advanced(const BigInt& generations, const Control& control = {}) const;
    /// The bounds of the object's copies that no other cell touches: as it is, or in any orientation and
    /// phase.
    [[nodiscard]] std::vector<Region> find(const Pattern& object, bool anyForm = false,
                                           const Control& control = {}) const;
    [[nodiscard]] Identification identify(const Control& control = {}) const;
    /// The generations until it comes again, perhaps moved. Empty unless identify() would find a still life,
    /// an oscillator or a spaceship as it stands, which may be of many parts.
    [[nodiscard]] std::optional<std::int64_t> period(const Control& control = {}) const;
    /// Empty unless it is a still life, an oscillator or a spaceship as it stands, and identify() has a code.
    [[nodiscard]] std::string apgcode(const Control& control = {}) const;
    /// What is left when it has settled. With a yl or zz code or PATHOLOGICAL it may be a guess.
    [[nodiscard]] ObjectCounts census(const Control& control = {}) const;
    /// The same, and adds a warning that names the limit if the census is only a guess.
    [[nodiscard]] ObjectCounts census(std::vector<std::string>& warnings, const Control& control = {}) const;

private:
    friend struct Internals;
    struct State;
    explicit Pattern(State state);
    std::shared_ptr<const State> state_;
};

/// The copies in one form. For each cell (x, y) of `places`, there is
/// `live.advanced(phase).oriented(orientation).shifted(x, y)`.
struct Matches {
    int orientation = 0;
    std::int64_t phase = 0;
    Pattern places;
};

} // namespace cellarium
