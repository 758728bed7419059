#include "life/engines/make_engine.hpp"

#include "life/tiles/tile_engine.hpp"

namespace cellarium::life {

std::vector<Choice> engineChoices() {
    return {{"auto", "Automatic", "The engine that suits the pattern."},
            {"tiles", "Tiles", "Steps every active cell, many at a time."}};
}

std::unique_ptr<Engine> makeEngine(EngineChoice /*choice*/, const Laws& laws, const BigInt& generation,
                                   const Machine& machine) {
    return std::make_unique<TileEngine>(laws, generation, machine);
}

void reconfigure(std::unique_ptr<Engine>& engine, EngineChoice /*choice*/, const Laws& laws,
                 const Machine& /*machine*/) {
    engine->setLaws(laws);
}

std::vector<Advice> reviewJump(const Engine& /*engine*/, EngineChoice /*choice*/,
                               const BigInt& /*generations*/) {
    return {};
}

} // namespace cellarium::life
