#pragma once

#include "life/cells/engine.hpp"
#include "life/cells/generation_range.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "world/machine.hpp"

namespace cellarium::life {

namespace memo {
class CachedStepper;
}

/// Why HashLife cannot run cells of this colour (empty: of several) by these laws, as the end of a sentence.
/// Empty when it can.
std::optional<std::string> obstacleToHashLife(const Laws& laws, std::optional<Rgb> sharedColour);
/// Throws a SettingError that gives the obstacle, if there is one.
void requireHashLife(const Laws& laws, std::optional<Rgb> sharedColour);

/// HashLife: an Open world of one colour, as a Quadtree. Whatever would need edges or a second colour throws
/// an Error that says why, and changes nothing. A snapshot shares the tree, and remembers no futures.
///
/// Everything but stepping works on the tree. The algorithm is in the namespace `memo`, which holds only a
/// cache that can be dropped between steps; square.hpp is the place to start reading.
class HashEngine final : public Engine {
public:
    /// An empty world.
    HashEngine(const Laws& laws, BigInt generation, Machine machine);
    /// These cells, in this colour.
    HashEngine(const Laws& laws, BigInt generation, Machine machine, Quadtree cells, Rgb colour);
    ~HashEngine() override;

    /// What setLaws() or replace() would refuse, as obstacleToHashLife puts it.
    [[nodiscard]] std::optional<std::string> obstacleTo(const Laws& laws) const;
    [[nodiscard]] std::optional<std::string> obstacleTo(std::span<const Box> erased, const Shape& shape,
                                                        Rgb ink, const Progress& progress) const;
    /// As advance(), up to the range's end, but it also returns at the time limit.
    void advanceWithin(const GenerationRange& range, const TimeLimit& limit, Progress& progress);

    /// It takes no walk of the tree.
    [[nodiscard]] double blockCount() const { return cells_.blockCount(); }
    /// How often its present cache has collected garbage.
    [[nodiscard]] int collections() const;

    [[nodiscard]] std::string_view name() const override { return "hashlife"; }
    [[nodiscard]] const Laws& laws() const override { return laws_; }
    void setLaws(const Laws& laws, const Progress& progress) override;
    [[nodiscard]] const Machine& machine() const override { return machine_; }
    [[nodiscard]] BigInt generation() const override { return generation_; }
    void advance(const BigInt& generations, Progress& progress) override;

    [[nodiscard]] BigInt population(const std::optional<Box>& area) const override;
    [[nodiscard]] std::optional<Box> bounds() const override { return cells_.bounds(); }
    [[nodiscard]] StateTally tally() const override;
    [[nodiscard]] int stateAt(const BigInt& x, const BigInt& y) const override {
        return cells_.stateAt(x, y);
    }
    [[nodiscard]] std::uint64_t checksum() const override { return cells_.checksum(colour_, laws_.rule); }
    [[nodiscard]] std::optional<Rgb> colourAt(const BigInt& x, const BigInt& y) const override;
    [[nodiscard]] std::optional<Rgb> sharedColour() const override { return colourUnder(laws_); }
    void paint(const Viewport& viewport, Palette palette, Image& image) const override;

    [[nodiscard]] Shape view(const std::optional<Box>& area, const Progress& progress) const override;
    void replace(std::span<const Box> areas, const Shape& shape, Rgb ink, const Progress& progress) override;
    void clear() override;
    void recolour(Rgb colour) override { colour_ = colour; }

    [[nodiscard]] std::unique_ptr<Engine> copyOnto(const Machine& machine,
                                                   const Progress& progress) const override;
    void dropCaches() override;
    [[nodiscard]] std::size_t memoryUsed() const override;

private:
    [[nodiscard]] Rgb colourUnder(const Laws& laws) const;
    [[nodiscard]] Quadtree cellsOutside(std::span<const Box> areas, const Progress& progress) const;
    /// The one colour of the kept cells and the shape's, if they have one.
    [[nodiscard]] std::optional<Rgb> colourWith(const Quadtree& kept, const Shape& shape, Rgb ink,
                                                const Progress& progress) const;

    Laws laws_;
    Machine machine_;
    Quadtree cells_;
    Rgb colour_;
    BigInt generation_;
    /// An estimate, since counting takes a walk of the tree. A new tree is not counted until someone asks.
    mutable std::optional<std::size_t> treeBytes_;
    std::unique_ptr<memo::CachedStepper> stepper_; ///< Made by the first step.
};

} // namespace cellarium::life
