#pragma once

#include "life/engines/referee.hpp"
#include "life/hash/hash_engine.hpp"

namespace cellarium::life {

/// Holds the world in the tile engine or in HashLife, and moves it to the one that a Referee finds faster or
/// that an edit needs. The choice depends on the clock, but no result does.
class AutoEngine final : public Engine {
public:
    /// Takes over a TileEngine or a HashEngine.
    AutoEngine(std::unique_ptr<Engine> engine, Machine machine);

    [[nodiscard]] std::string_view name() const override { return engine_->name(); }
    [[nodiscard]] const Laws& laws() const override { return engine_->laws(); }
    void setLaws(const Laws& laws) override;
    [[nodiscard]] BigInt generation() const override { return engine_->generation(); }
    void advance(const BigInt& generations, Progress& progress) override;

    [[nodiscard]] BigInt population(const std::optional<Box>& area) const override {
        return engine_->population(area);
    }
    [[nodiscard]] std::optional<Box> bounds() const override { return engine_->bounds(); }
    [[nodiscard]] std::uint64_t checksum() const override { return engine_->checksum(); }
    [[nodiscard]] std::optional<Rgb> colourAt(const BigInt& x, const BigInt& y) const override {
        return engine_->colourAt(x, y);
    }
    [[nodiscard]] std::optional<Rgb> sharedColour() const override { return engine_->sharedColour(); }
    void paint(const Viewport& viewport, Palette palette, Image& image) const override {
        engine_->paint(viewport, palette, image);
    }

    [[nodiscard]] Shape copy(const std::optional<Box>& area) const override { return engine_->copy(area); }
    void paste(const Shape& shape, Rgb ink) override;
    void erase(const std::optional<Box>& area) override;
    void recolour(Rgb colour) override { engine_->recolour(colour); }

    [[nodiscard]] std::unique_ptr<Engine> clone() const override;
    [[nodiscard]] std::size_t memoryUsed() const override { return engine_->memoryUsed(); }
    void save(StateWriter& writer, Progress& progress) const override { engine_->save(writer, progress); }

private:
    /// Null while on tiles.
    [[nodiscard]] HashEngine* hashLife() const { return dynamic_cast<HashEngine*>(engine_.get()); }
    /// Moves to HashLife if a trial is due.
    bool startTrial(const Journey& journey);
    /// Each runs one stretch of the journey. HashLife may be dismissed instead.
    void runTiles(const Journey& journey, Progress& progress);
    void runHashLife(const Journey& journey, Progress& progress);
    /// After a LimitError. False if the other engine is no way out.
    bool escape();
    [[nodiscard]] bool canAffordTree(const Footprint& footprint) const;
    [[nodiscard]] std::optional<Footprint> footprintIfTilesSuit() const;
    [[nodiscard]] bool favoursTree(const Shape& shape) const;
    /// Tiles, which a world that has met this obstacle must go to.
    [[nodiscard]] std::unique_ptr<Engine> forcedOntoTiles(const Laws& laws,
                                                          const std::string& obstacle) const;

    std::unique_ptr<Engine> engine_;
    Machine machine_;
    Referee referee_;
    std::int64_t stretch_ = 0; ///< The generations that tiles run between two looks at the clock.
};

} // namespace cellarium::life
