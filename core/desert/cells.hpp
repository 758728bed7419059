#pragma once

#include "desert/parameters.hpp"
#include "desert/planes.hpp"

namespace cellarium::desert {

/// All that a step changes. Planes that the layout lacks are empty.
struct Cells {
    Cells() = default;
    /// All zero. Throws a BudgetError.
    Cells(const Layout& layout, const MemoryAccount& memory)
        : fields(layout.width, layout.height, memory),
          genomes(layout.evolves ? Genomes(layout.width, layout.height, memory) : Genomes()),
          lakes(layout.deepLakes ? Lakes(layout.width, layout.height, memory) : Lakes()) {}

    static std::size_t bytesFor(const Layout& layout) {
        return Fields::bytesFor(layout.width, layout.height) +
               (layout.evolves ? Genomes::bytesFor(layout.width, layout.height) : 0) +
               (layout.deepLakes ? Lakes::bytesFor(layout.width, layout.height) : 0);
    }

    [[nodiscard]] Layout layout() const {
        return {fields.width(), fields.height(), !genomes.empty(), !lakes.empty()};
    }

    /// In the pool and the lake together.
    [[nodiscard]] double waterAt(int x, int y) const {
        return double{fields.row(y, Field::Water)[x]} +
               (lakes.empty() ? 0 : lakes.row(y)[x] / double{layersPerUnit});
    }

    Fields fields;
    Genomes genomes;
    Lakes lakes;
};

} // namespace cellarium::desert
