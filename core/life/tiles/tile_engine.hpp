#pragma once

#include "life/engine.hpp"
#include "life/tiles/scheduler.hpp"

namespace cellarium::life {

/// Life on bit-packed tiles: every topology and colour scheme, within ±2^61 cells. Its cost follows the
/// activity. docs/life.md tells how it works, and tiles/layout.hpp is the place to start reading.
class TileEngine final : public Engine {
public:
    /// An empty world.
    TileEngine(const Laws& laws, BigInt generation, const Machine& machine);

    /// The bytes that a world takes when an area of this size is full of cells.
    static double memoryFor(std::int64_t width, std::int64_t height, Colouring colouring, bool anyColours);

    [[nodiscard]] std::string_view name() const override { return "tiles"; }
    [[nodiscard]] const Laws& laws() const override { return laws_; }
    void setLaws(const Laws& laws) override;
    [[nodiscard]] BigInt generation() const override { return generation_; }
    void advance(const BigInt& generations, Progress& progress) override;
    [[nodiscard]] BigInt population(const std::optional<Box>& area) const override;
    [[nodiscard]] std::optional<Box> bounds() const override;
    [[nodiscard]] std::uint64_t checksum() const override;
    [[nodiscard]] std::optional<Rgb> colourAt(const BigInt& x, const BigInt& y) const override;
    [[nodiscard]] std::optional<Rgb> sharedColour() const override;
    void paint(const Viewport& viewport, Palette palette, Image& image) const override;
    [[nodiscard]] Shape copy(const std::optional<Box>& area) const override;
    void paste(const Shape& shape, Rgb ink) override;
    void erase(const std::optional<Box>& area) override;
    void recolour(Rgb colour) override { colours_.unify(store_, colour); }
    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    [[nodiscard]] std::size_t memoryUsed() const override;
    void save(StateWriter& writer, Progress& progress) const override;

    /// While an empty world is filled with cells of several colours: see CellColours::takeAsCommon.
    bool takeAsOldColour(Rgb colour) { return colours_.takeAsCommon(colour); }

private:
    /// Calls its argument with every block of some cells. It may be called twice.
    using BlockSource = FunctionRef<void(BlockVisitor)>;

    void pasteBlocks(BlockSource blocks, Rgb ink);
    void requireRoom(std::size_t tiles, std::size_t colourBytesPerTile) const;
    tiles::Tile& makeTile(Point index);
    void mixColours(std::size_t tiles, bool anyColours);
    void keepColoursLean();
    [[nodiscard]] Rect within(const std::optional<Box>& area) const;
    [[nodiscard]] const tiles::ScanKernels& kernels() const;

    Laws laws_;
    BigInt generation_;
    Machine machine_;
    tiles::TileStore store_;
    tiles::CellColours colours_;
    tiles::Scheduler scheduler_;
    std::uint64_t generationsMixed_ = 0;
};

} // namespace cellarium::life
