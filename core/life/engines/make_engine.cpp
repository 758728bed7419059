#include "life/engines/make_engine.hpp"

#include "life/engines/auto_engine.hpp"
#include "life/engines/transfer.hpp"
#include "life/life_settings.hpp"
#include "life/life_world.hpp"
#include "life/tiles/tile_engine.hpp"

namespace cellarium::life {
namespace {

EngineChoice choiceBehind(const Engine& engine) {
    if (dynamic_cast<const AutoEngine*>(&engine) != nullptr) {
        return EngineChoice::Auto;
    }
    return dynamic_cast<const HashEngine*>(&engine) != nullptr ? EngineChoice::HashLife : EngineChoice::Tiles;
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
    auto& life = dynamic_cast<LifeWorld&>(world);
    if (life.engine().laws().colouring.scheme == Scheme::Rainbow) {
        Settings settings = world.settings();
        settings.set(keys::colours, Scheme::Black);
        world.apply(settings, progress);
    }
    life.engine().recolour(life.ink());
}

} // namespace

std::vector<Choice> engineChoices() {
    return {choiceFor(EngineChoice::Auto, "auto", "Automatic",
                      "Moves between the other two, to whichever proves faster."),
            choiceFor(EngineChoice::Tiles, "tiles", "Tiles",
                      "Steps every active cell, many at a time. Best for chaos."),
            choiceFor(EngineChoice::HashLife, "hashlife", "HashLife",
                      "Remembers what repeats and leaps ahead. For Open worlds of one colour and range 1.")};
}

std::unique_ptr<Engine> makeEngine(EngineChoice choice, const Laws& laws, const BigInt& generation,
                                   const Machine& machine) {
    if (choice == EngineChoice::HashLife) {
        return std::make_unique<HashEngine>(laws, generation, machine);
    }
    auto tiles = std::make_unique<TileEngine>(laws, generation, machine);
    if (choice == EngineChoice::Tiles) {
        return tiles;
    }
    return std::make_unique<AutoEngine>(std::move(tiles));
}

void reconfigure(std::unique_ptr<Engine>& engine, EngineChoice choice, const Laws& laws,
                 const Progress& progress) {
    const EngineChoice before = choiceBehind(*engine);
    const bool onHashLifeNow = engine->name() == "hashlife";
    if (choice == before || (choice == EngineChoice::Auto && !onHashLifeNow)) {
        engine->setLaws(laws, progress);
        if (choice != before) {
            engine = std::make_unique<AutoEngine>(std::move(engine));
        }
    } else if (choice == EngineChoice::Tiles && !onHashLifeNow) {
        engine->setLaws(laws, progress);
        engine = std::move(dynamic_cast<AutoEngine&>(*engine)).release();
    } else if (choice == EngineChoice::Tiles) {
        engine = onTiles(*engine, laws, progress);
    } else if (choice == EngineChoice::HashLife) {
        engine = onHashLife(*engine, laws, progress);
    } else {
        auto automatic = std::make_unique<AutoEngine>(
            engine->copyOnto(engine->machine(), progress)); // It shares the tree.
        automatic->setLaws(laws, progress);
        engine = std::move(automatic);
    }
}

std::vector<Advice> reviewJump(const Engine& engine, EngineChoice choice, const BigInt& generations) {
    const Laws& laws = engine.laws();
    const auto obstacle = obstacleToHashLife(laws, engine.sharedColour());
    if ((!obstacle && choice != EngineChoice::Tiles) || !isLongJump(engine, generations)) {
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
