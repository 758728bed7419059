#include <cellarium/simulation.hpp>

#include <iostream>

int main() try {
    auto life = cellarium::Simulation::create("life", {{"topology", "open"}});
    life.clear();
    life.brush("draw", {0, 0}, {9, 0}); // Ten cells in a row become a pentadecathlon.
    life.advance(1000);
    std::cout << life.population().toString() << '\n';
    life.save("row.png", {.scale = 8});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
