#include "desert/desert_world.hpp"
#include "desert/table.hpp"
#include "world/field_access.hpp"

/// The desert's part of a saved world, which docs/formats.md describes.
namespace cellarium::desert {
namespace {

/// Calls visit(account, quanta) for the parts of each account's `out`, in the file's order.
void forEachPartOfOut(auto& state, const auto& visit) {
    for (const std::size_t account : {waterAccount, matterAccount}) {
        for (int loss = 0; loss < lossCount; ++loss) {
            if (accountOf(Loss{loss}) == account) {
                visit(account, state.lost[loss]);
            }
        }
        visit(account, state.lostToUnknown[account]);
    }
}

void loadLosses(StateReader& reader, State& state) {
    std::array left{state.ledger[waterAccount].out, state.ledger[matterAccount].out};
    if (reader.format.version < 3) {
        state.lostToUnknown = left;
        return;
    }
    forEachPartOfOut(state, [&](std::size_t account, std::int64_t& part) {
        part = reader.integer<std::int64_t>("the ledger", 0, left[account]);
        left[account] -= part;
    });
}

fields::Account loadLandAccount(StateReader& reader) {
    const auto entry = [&](std::int64_t least) { // Within these, its sums cannot overflow.
        return reader.integer<std::int64_t>("the land's ledger", least, 1LL << 61);
    };
    return {entry(-(1LL << 61)), entry(0), entry(0)};
}

/// An older file runs on without what it did not have, whatever its preset and the defaults now say.
Settings withoutLaterRates(Settings settings, const SavedFormat& format) {
    if (format.version < landMovesSince) {
        settings.assign({{"erosion", "0"}, {"sand-drift", "0"}, {"wilting", "0"}});
    }
    return settings;
}

/// Formats 1 and 2 have lakes only with the setting lakes = deep.
bool hasLakes(const SavedFormat& format) {
    return format.version >= 3 ||
           std::ranges::count(format.retiredSettings, Assignments::value_type("lakes", "deep")) > 0;
}

} // namespace

void DesertWorld::save(StateWriter& writer, Progress& progress) const {
    state_.saveLedger(writer);
    forEachPartOfOut(state_, [&](std::size_t, std::int64_t part) { writer.integer<std::int64_t>(part); });
    const fields::Account& land = state_.landAccount;
    writer.integers<std::int64_t>(std::array{land.initial, land.in, land.out});
    const std::size_t width = state_.fields.width();
    fields::forEachRow(state_.size(), progress, [&](int y, int z) {
        state_.saveRow(writer, y, z);
        if (parameters_.evolves) {
            writer.integers<std::uint32_t>({state_.genomes.row(y), width});
        }
        writer.integers<std::uint16_t>({state_.lakes.row(y), width});
        if (map_) {
            writer.floats({&map_->heights[y * width], width});
        }
    });
    story_.save(writer);
}

std::unique_ptr<World> DesertWorld::load(StateReader& reader, const Settings& settings, const BigInt& step,
                                         const Machine& machine, Progress& progress) {
    const Parameters parameters(settings);
    const Grid& grid = parameters.grid;
    requireRoomFor(parameters.layout(), machine);
    StateReader::requireInRange(step <= lastStep, "the step");
    State state(parameters, machine.memory);
    state.step = *step.toInt64();
    state.loadLedger(reader);
    loadLosses(reader, state);
    if (reader.format.version >= landMovesSince) {
        state.landAccount = loadLandAccount(reader);
    }

    std::shared_ptr<HeightMap> map;
    if (!settings.text("terrain").empty()) {
        map = std::make_shared<HeightMap>(HeightMap{grid.width, grid.height});
        map->georeference = Georeference::parse(settings.text("georeference"));
        map->booking =
            Booking(machine.memory, sizeof(float) * static_cast<double>(grid.cells()), "This desert");
        map->heights.reserve(grid.cells());
    }
    const std::size_t width = grid.width;
    fields::forEachRow(state.size(), progress, [&](int y, int z) {
        state.loadRow(reader, y, z);
        const std::span ground(state.land().row(y, Property::Ground), width);
        StateReader::requireInRange(parameters.hasOutside || !anyOutside(ground, 0, groundCount - 1),
                                    "ground");
        if (parameters.evolves) {
            reader.integers<std::uint32_t>({state.genomes.row(y), width});
        }
        if (hasLakes(reader.format)) {
            reader.integers<std::uint16_t>({state.lakes.row(y), width});
        }
        if (map) {
            map->heights.resize((y + 1) * width);
            reader.floats("a height", 0, 1, std::span(map->heights).last(width));
            std::ranges::transform(ground, std::back_inserter(map->outside),
                                   [](float each) { return each == outsideGround; });
        }
    });
    if (map && std::count(map->outside.begin(), map->outside.end(), true) == 0) {
        map->outside.clear();
    }
    if (reader.format.version < landMovesSince) {
        state.landAccount.initial = state.landHeld(machine);
    }
    Story story = Story::load(reader, state.step);
    return std::make_unique<DesertWorld>(Setup{withoutLaterRates(settings, reader.format), std::move(map)},
                                         std::move(state), machine, std::move(story));
}

} // namespace cellarium::desert
