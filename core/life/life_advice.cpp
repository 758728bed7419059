// What a LifeWorld says of its rule, and before a change of settings or a long jump, with its remedies.
#include "base/text.hpp"
#include "life/hashlife/hash_engine.hpp"
#include "life/life_settings.hpp"
#include "life/life_world.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// The smallest side of a centred grid that holds the cells from `first` up to `end`.
BigInt sideAround(const BigInt& first, const BigInt& end) {
    return std::max({first * -2, end * 2 - 1, BigInt(1)});
}

std::optional<Advice> adviseOnCropping(const Engine& engine, const Grid& grid) {
    const auto edges = grid.edges();
    const auto bounds = edges && edges != engine.laws().grid.edges() ? engine.bounds() : std::nullopt;
    if (!bounds || edges->contains(*bounds)) {
        return std::nullopt;
    }
    const BigInt dropped = engine.population(std::nullopt) - engine.population(edges);
    Advice advice{dropped == 1 ? "1 live cell lies outside the new edges and will be dropped."
                               : fmt::format("{} live cells lie outside the new edges and will be dropped.",
                                             grouped(dropped))};
    const BigInt width = sideAround(bounds->x, bounds->right());
    const BigInt height = sideAround(bounds->y, bounds->bottom());
    if (std::max(width, height) <= Grid::maximumSide) {
        advice.offer = "Fit to pattern";
        advice.offeredSettings = {{"width", width.toString()}, {"height", height.toString()}};
    }
    return advice;
}

/// Gives each quarter of the pattern a colour of its own.
void recolourByQuadrant(World& world, Progress& progress) {
    Engine& engine = asLife(world).engine();
    const RandomFill quadrants{.area = clipped(engine.bounds().value_or(Box{})),
                               .colours = FillColours::Quadrants};
    BlockMap coloured(world.machine().memory);
    engine.view(std::nullopt, progress)
        .forEachBlock(BlockOrder::Any, progress, [&](Point corner, Block block) {
            colourAsFill(quadrants, corner, block);
            coloured.add(corner, block);
        });
    engine.paste(Shape(std::move(coloured)), {}, progress);
}

/// Whether tiles might take more than a few seconds, if every cell stayed busy.
bool isLongJump(const Engine& engine, const BigInt& generations) {
    constexpr double manySeconds = 5;
    constexpr double leastCells = 2000; // What a generation costs, however few cells there are.
    const Rule& rule = engine.laws().rule;
    // A live cell's generation in a young soup, in seconds.
    const double cost = rule.stencilsFrom(0).first->form == Stencil::Form::Any ||
                                rule.sumStencil() != nullptr || rule.states() > 2 ||
                                engine.laws().colouring.scheme == Scheme::Rainbow || !engine.sharedColour()
                            ? 2.5e-10
                            : 2.5e-11;
    const double population = engine.population(std::nullopt).toDouble();
    return population > 0 && generations.toDouble() * (population + leastCells) * cost > manySeconds;
}

void giveOneColour(World& world, Progress& progress) {
    LifeWorld& life = asLife(world);
    if (life.engine().laws().colouring.scheme == Scheme::Rainbow) {
        Settings settings = world.settings();
        settings.set(keys::colours, Scheme::Black);
        world.apply(settings, progress);
    }
    life.engine().recolour(life.ink());
}

} // namespace

std::vector<Advice> LifeWorld::review(const Settings& proposed) const {
    const Laws laws = lawsOf(proposed, {machine().memory, Progress()}, engine_->laws().rule);
    std::vector<Advice> advice;
    if (auto cropping = adviseOnCropping(*engine_, laws.grid)) {
        advice.push_back(std::move(*cropping));
    }
    if (laws.rule.states() > 2 && !engine_->sharedColour()) {
        advice.push_back(
            {"The cells will lose their colours, because this rule colours them by their states."});
    }
    if (laws.colouring.scheme == Scheme::Hybrid && engine_->laws().colouring.scheme != Scheme::Hybrid &&
        engine_->sharedColour() && engine_->bounds()) {
        advice.push_back({.message = "All cells share one colour, so Hybrid RGB has nothing to mix.",
                          .offer = "Recolour",
                          .offeredAction = recolourByQuadrant});
    }
    return advice;
}

std::vector<Advice> LifeWorld::cautions() const {
    const std::string& fault = engine_->laws().rule.icons().fault;
    if (fault.empty()) {
        return {};
    }
    return {{"The rule's icons are not shown. " + fault}};
}

std::vector<Advice> LifeWorld::reviewJump(const BigInt& steps) const {
    const EngineChoice choice = settings_[keys::engine];
    const Laws& laws = engine_->laws();
    const auto obstacle = obstacleToHashLife(laws, engine_->sharedColour());
    if ((!obstacle && choice != EngineChoice::Tiles) || !isLongJump(*engine_, steps)) {
        return {};
    }
    const std::string slow = "This jump may take long: the world has to compute every generation, because ";
    if (!obstacle) {
        return {{.message = slow + "the engine is set to tiles.",
                 .offer = "Use the automatic engine",
                 .offeredSettings = {{"engine", "auto"}}}};
    }
    if (laws.grid.topology != Topology::Open || laws.rule.sumStencil() != nullptr ||
        choice == EngineChoice::Tiles) {
        return {{slow + *obstacle + "."}};
    }
    return {{.message = slow + *obstacle + ".", .offer = "Use one colour", .offeredAction = giveOneColour}};
}

} // namespace cellarium::life
