#include "heat/saved_heat.hpp"

#include "heat/scenes.hpp"

namespace cellarium::heat {
namespace {

constexpr std::array savedLedgerEntries{&Ledger::initial,    &Ledger::sources,    &Ledger::clamping,
                                        &Ledger::fixedCells, &Ledger::boundaries, &Ledger::edits};

/// The materials, fixed cells and sources of one row, each side by side as in the file.
struct SavedMakeups {
    explicit SavedMakeups(std::size_t width) : material(width), fixed(width), source(width) {}

    void write(StateWriter& writer, std::span<const Makeup> row) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            material[x] = static_cast<std::uint8_t>(row[x].material);
            fixed[x] = row[x].fixed ? 1 : 0;
            source[x] = row[x].source;
        }
        writer.integers<std::uint8_t>(material);
        writer.integers<std::uint8_t>(fixed);
        writer.floats(source);
    }

    void read(StateReader& reader) {
        reader.integers<std::uint8_t>(material);
        StateReader::requireInRange(std::ranges::max(material) < materials.size(), "a material");
        reader.integers<std::uint8_t>(fixed);
        StateReader::requireInRange(std::ranges::max(fixed) <= 1, "the mark of a fixed cell");
        reader.floats("a source", -maximumSource - quantum, maximumSource + quantum, source);
    }

    [[nodiscard]] Makeup at(int x) const { return {Material{material[x]}, fixed[x] != 0, source[x]}; }

    std::vector<std::uint8_t> material;
    std::vector<std::uint8_t> fixed;
    std::vector<float> source;
};

} // namespace

void saveLedger(StateWriter& writer, const Ledger& ledger) {
    for (const auto entry : savedLedgerEntries) {
        writer.bigInteger(ledger.*entry);
    }
}

Ledger loadLedger(StateReader& reader) {
    Ledger ledger;
    for (const auto entry : savedLedgerEntries) {
        ledger.*entry = reader.bigInteger("the ledger");
        StateReader::requireInRange((ledger.*entry).bitWidth() <= 256, "the ledger");
    }
    return ledger;
}

void saveBody(StateWriter& writer, const Body& body, Progress& progress) {
    const auto [width, height, depth] = body.size();
    SavedMakeups makeups(width);
    std::optional<Structure::RowId> previous;
    for (int z = 0; z < depth; ++z) {
        progress.throwIfCancelled();
        progress.report(static_cast<double>(z) / depth);
        for (int y = 0; y < height; ++y) {
            const Structure::RowId id = body.structure().rowId(y, z);
            writer.flag(id != previous);
            if (id != previous) {
                makeups.write(writer, body.structure().row(id));
            }
            previous = id;
            writer.floats(std::span(body.temperatures().row(y, z), width));
        }
    }
}

Body loadBody(StateReader& reader, const Settings& settings, const MemoryAccount& memory,
              Progress& progress) {
    Body body(sizeOf(settings), boundariesOf(settings), memory);
    const auto [width, height, depth] = body.size();
    SavedMakeups makeups(width);
    std::vector<float> temperatures(width);
    for (int z = 0; z < depth; ++z) {
        progress.throwIfCancelled();
        progress.report(static_cast<double>(z) / depth);
        for (int y = 0; y < height; ++y) {
            if (reader.flag("the mark of a row")) {
                makeups.read(reader);
            }
            reader.floats("a temperature", 0, maximumTemperature, temperatures);
            body.editRow(y, z, 0, width, [&](int x, Cell& cell) { cell = {makeups.at(x), temperatures[x]}; });
        }
        body.requireRoom(); // Rows that all differ take more than the size alone tells.
    }
    body.tidy();
    return body;
}

} // namespace cellarium::heat
