#pragma once

#include "life/cells/engine.hpp"
#include "life/cells/generation_range.hpp"
#include "life/tiles/lone_ships.hpp"
#include "life/tiles/scheduler.hpp"

namespace cellarium::life {

/// Life on bit-packed tiles: every rule, topology and colour scheme, within ±2^61 cells. Its cost follows the
/// activity, not the area or the population.
///
/// Read its parts in this order: kernels/layout.hpp for how cells lie in memory, store/tile.hpp for why most
/// of them need no stepping, stepping/tile_pass.hpp for what happens to one tile, and scheduler.hpp for all
/// tiles together. Then come colours/cell_colours.hpp, painting/page_reader.hpp and lone_ships.hpp.
class TileEngine final : public Engine {
public:
    /// An empty world.
    TileEngine(const Laws& laws, BigInt generation, const Machine& machine);

    /// The bytes that a world takes when an area of this size is full of cells.
    static double memoryFor(std::int64_t width, std::int64_t height, const Laws& laws, bool anyColours);

    [[nodiscard]] std::string_view name() const override { return "tiles"; }
    [[nodiscard]] const Laws& laws() const override { return laws_; }
    void setLaws(const Laws& laws, const Progress& progress) override;
    [[nodiscard]] const Machine& machine() const override { return machine_; }
    [[nodiscard]] BigInt generation() const override { return generation_; }
    void advance(const BigInt& generations, Progress& progress) override;
    /// Returns early after the first pass that ends past the deadline.
    void advanceUntil(const BigInt& generations, Clock::time_point deadline, Progress& progress);
    [[nodiscard]] BigInt population(const std::optional<Box>& area) const override;
    [[nodiscard]] std::optional<Box> bounds() const override;
    [[nodiscard]] StateTally tally() const override;
    [[nodiscard]] int stateAt(const BigInt& x, const BigInt& y) const override;
    [[nodiscard]] std::uint64_t checksum() const override;
    [[nodiscard]] std::optional<Rgb> colourAt(const BigInt& x, const BigInt& y) const override;
    [[nodiscard]] std::optional<Rgb> sharedColour() const override;
    void paint(const Viewport& viewport, Palette palette, Image& image) const override;
    [[nodiscard]] Shape view(const std::optional<Box>& area, const Progress& progress) const override;
    void replace(std::span<const Box> areas, const Shape& shape, Rgb ink, const Progress& progress) override;
    void clear() override;
    void recolour(Rgb colour) override;

    [[nodiscard]] std::unique_ptr<Engine> copyOnto(const Machine& machine,
                                                   const Progress& progress) const override;
    void dropCaches() override;
    [[nodiscard]] std::size_t memoryUsed() const override;

    /// While an empty world is filled with cells of several colours: see CellColours::takeAsCommon.
    bool takeAsOldColour(Rgb colour) { return colours_.takeAsCommon(colour); }

private:
    /// What a paste will take.
    struct PasteNeeds {
        std::vector<Point> newTiles;
        bool anyCells = false;          ///< Within the edges.
        bool bringsColours = false;     ///< Of its own.
        bool needsColourArrays = false; ///< Some colour can only be stored cell by cell.
    };

    // Editing, in tile_engine_editing.cpp.
    [[nodiscard]] PasteNeeds needsOf(const Shape& shape, Rgb ink, const Progress& progress) const;
    void makeTiles(std::span<const Point> indexes, const Progress& progress);
    [[nodiscard]] bool coversAllCells(std::span<const Box> areas) const;
    void eraseAreas(std::span<const Box> areas);
    void addCells(const Shape& shape, Rgb ink, const Progress& progress);

    /// `ships` may be null.
    void runPasses(const BigInt& generations, Clock::time_point deadline, tiles::LoneShips* ships,
                   Progress& progress);

    /// Takes up to so many generations as a tiles::SmallPattern, if it is one, and returns how many.
    std::int64_t stepIfSmall(const BigInt& generations, Clock::time_point deadline, const Progress& progress);

    /// Books a store of this capacity, and colours for so many tiles. Throws a BudgetError.
    void book(std::size_t capacity, std::size_t tiles, std::size_t colourBytesPerTile);
    /// Frees what is spare beyond so many tiles, and books just what is left.
    void giveBackMemory(std::size_t spareTiles);
    tiles::Tile& makeTile(Point index);
    void mixColours(bool anyColours, const Progress& progress);
    void unifyColoursIfShared();
    /// The most generations that cannot take a cell past the limits of an Open world. Throws a LimitError for
    /// none.
    [[nodiscard]] std::int64_t generationsWithinLimits() const;
    [[nodiscard]] Rect within(const std::optional<Box>& area) const;
    [[nodiscard]] const tiles::ScanKernels& kernels() const;

    Laws laws_;
    BigInt generation_;
    Machine machine_;
    Booking booking_; ///< Of the store and the colours.
    tiles::TileStore store_;
    tiles::CellColours colours_;
    tiles::Scheduler scheduler_;
    std::uint64_t generationsMixed_ = 0;
};

} // namespace cellarium::life
