#pragma once

#include "life/engine.hpp"
#include "life/hash/journey.hpp"
#include "life/hash/quadtree.hpp"
#include "world/machine.hpp"

namespace cellarium::life {

namespace memo {
class Stepper;
}

/// Why HashLife cannot run cells of this colour (empty: of several) by these laws, as the end of a sentence.
/// Empty when it can.
std::optional<std::string> obstacleToHashLife(const Laws& laws, std::optional<Rgb> sharedColour);
/// Throws a SettingError that gives the obstacle, if there is one.
void requireHashLife(const Laws& laws, std::optional<Rgb> sharedColour);

/// HashLife: an Open world of one colour, as a Quadtree. Whatever would need edges or a second colour throws
/// an Error that says why, and changes nothing. A clone shares the tree, and remembers no futures.
class HashEngine final : public Engine {
public:
    /// An empty world.
    HashEngine(const Laws& laws, BigInt generation, Machine machine);
    ~HashEngine() override;

    /// What setLaws() or paste() would refuse, as obstacleToHashLife puts it.
    [[nodiscard]] std::optional<std::string> obstacleTo(const Laws& laws) const;
    [[nodiscard]] std::optional<std::string> obstacleTo(const Shape& shape, Rgb ink) const;
    /// As advance(), up to the journey's end, but it also returns at the deadline.
    void advanceWithin(const Journey& journey, const TimeLimit& limit, Progress& progress);

    [[nodiscard]] std::string_view name() const override { return "hashlife"; }
    [[nodiscard]] const Laws& laws() const override { return laws_; }
    void setLaws(const Laws& laws) override;
    [[nodiscard]] BigInt generation() const override { return generation_; }
    void advance(const BigInt& generations, Progress& progress) override;

    [[nodiscard]] BigInt population(const std::optional<Box>& area) const override;
    [[nodiscard]] std::optional<Box> bounds() const override { return cells_.bounds(); }
    [[nodiscard]] std::uint64_t checksum() const override { return cells_.checksum(colour_); }
    [[nodiscard]] std::optional<Rgb> colourAt(const BigInt& x, const BigInt& y) const override;
    [[nodiscard]] std::optional<Rgb> sharedColour() const override { return colourUnder(laws_); }
    void paint(const Viewport& viewport, Palette palette, Image& image) const override;

    [[nodiscard]] Shape copy(const std::optional<Box>& area) const override;
    void paste(const Shape& shape, Rgb ink) override;
    void erase(const std::optional<Box>& area) override;
    void recolour(Rgb colour) override { colour_ = colour; }

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    [[nodiscard]] std::size_t memoryUsed() const override { return cells_.memoryUsed(); }
    void save(StateWriter& writer, Progress& progress) const override;

private:
    [[nodiscard]] Rgb colourUnder(const Laws& laws) const;
    [[nodiscard]] std::optional<Rgb> colourWith(const Shape& shape, Rgb ink) const;

    Laws laws_;
    Machine machine_;
    Quadtree cells_;
    Rgb colour_;
    BigInt generation_;
    std::unique_ptr<memo::Stepper> stepper_; ///< Made by the first step.
};

} // namespace cellarium::life
