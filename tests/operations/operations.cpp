#include "operations/operations.hpp"

#include "io/document.hpp"
#include "io/world_kinds.hpp"
#include "life/editing/selection.hpp"
#include "life/objects/identify.hpp"

#include <cmath>

namespace cellarium::test {
namespace {

using Path = std::filesystem::path;
using Kind = Operation::Kind;

/// One sort of world, and what its cells take.
struct Sort {
    const char* name;
    const char* kind;
    Assignments settings;
    double bytesPerCell;

    std::unique_ptr<World> operator()(double bytes, const Machine& machine) const {
        const WorldKind& worlds = io::worldKindNamed(kind);
        const auto side = static_cast<int>(std::pow(bytes / bytesPerCell, 1.0 / worlds.dimensions));
        Assignments all = settings;
        for (const SettingSpec& spec : worlds.settings) {
            if (spec.isSize && !spec.shapesTable) { // Whole tiles, where there are several, so that the size
                                                    // is as predicted.
                all.emplace_back(
                    spec.name, std::to_string(worlds.name == "life" && side > 512 ? side / 512 * 512 : side));
            }
        }
        Progress progress;
        return io::createDocument(Settings(worlds.settings), all, machine, progress).world;
    }
};

auto saving(const std::string& name) {
    return [name](World& world, const Path& folder, Progress& progress) {
        io::saveFile(folder / name, world, {}, {}, progress);
    };
}

/// The file is written by the first call, which nothing cancels.
auto reopening(const std::string& name) {
    return [name](World& world, const Path& folder, Progress& progress) {
        if (Progress unwatched; !exists(folder / name)) {
            io::saveFile(folder / name, world, {}, {}, unwatched);
        }
        io::openFile(folder / name, {world.machine()}, progress);
    };
}

auto applying(const Assignments& changes) {
    return [changes](World& world, const Path&, Progress& progress) {
        Settings settings = world.settings();
        settings.assign(changes);
        world.apply(settings, progress);
    };
}

void shrinking(World& world, const Path& folder, Progress& progress) {
    applying({{"width", std::to_string(world.settings()[SettingKey<std::int64_t>{"width"}] - 3)}})(
        world, folder, progress);
}

/// On all but a rim of the cells.
auto editing(const std::function<void(life::LifeWorld&, const Box&, Progress&)>& edit) {
    return [edit](World& world, const Path&, Progress& progress) {
        const Box all = world.content().value();
        edit(life::asLife(world), {all.x + 21, all.y + 21, all.width - 42, all.height - 42}, progress);
    };
}

void addLifeOperations(const Sort& sort,
                       const std::function<void(const char*, Kind, decltype(Operation::run))>& add) {
    using life::LifeWorld;
    for (const char* ending : {"rle", "mc", "cells", "lif"}) {
        add(ending, Kind::Exports, saving(std::string("a.") + ending));
    }
    add("open_rle", Kind::Reads, reopening("b.rle"));
    add("open_mc", Kind::Reads, reopening("b.mc"));
    add("identify", Kind::Reads, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::identify(world.engine(), box, progress, {.generations = 2});
        }));
    add("copy", Kind::Reads, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            (void)world.engine().copy(box, progress);
        }));
    add("advanceInside", Kind::Edits, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::advanceInside(world, box, progress);
        }));
    add("advanceOutside", Kind::Edits, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::advanceOutside(world, box, progress);
        }));
    add("move", Kind::Edits, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::moveSelection(world, box, 5, -9, progress);
        }));
    add("turn", Kind::Edits, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::turnSelection(world, box, life::Turn::Clockwise, progress);
        }));
    add("fill", Kind::Edits, editing([](LifeWorld& world, const Box& box, Progress& progress) {
            life::fillSelection(world, box, 0.3, 1, progress);
        }));
    if (std::string_view(sort.name) == "tiles") {
        add("to_hashlife", Kind::Edits, applying({{"topology", "open"}, {"engine", "hashlife"}}));
    } else if (std::string_view(sort.name) == "tree") {
        add("to_tiles", Kind::Edits, applying({{"engine", "tiles"}}));
    } else if (std::string_view(sort.name) == "states") {
        add("to_two_states", Kind::Edits, applying({{"rule", "Life"}}));
    } else {
        add("to_hybrid", Kind::Edits, applying({{"colors", "hybrid"}}));
    }
}

} // namespace

std::vector<Operation> longOperations() {
    const Sort sorts[] = {{"tiles", "life", {}, 0.26},
                          {"rainbow", "life", {{"colors", "rainbow"}, {"fill-colors", "quadrants"}}, 5.2},
                          {"tree", "life", {{"topology", "open"}, {"engine", "hashlife"}}, 0.22},
                          {"states", "life", {{"rule", "345/2/6"}}, 0.78},
                          {"desert", "desert", {}, 90},
                          {"heat", "heat", {}, 11},
                          {"equations", "equations", {}, 17}};
    std::vector<Operation> operations;
    for (const Sort& sort : sorts) {
        const auto add = [&](const char* name, Kind kind, decltype(Operation::run) run) {
            operations.push_back({sort.name + std::string("_") + name, sort, std::move(run), kind});
        };
        const bool hasEdges = std::string_view(sort.name) != "tree";
        add("create", Kind::Reads, [](World& world, const Path&, Progress& progress) {
            world.kind().create(world.settings(), world.machine(), progress);
        });
        add("snapshot", Kind::Reads, [](World& world, const Path&, Progress& progress) {
            (void)world.copyOnto({.workers = world.machine().workers,
                                  .memory = MemoryAccount(world.machine().memory.available())},
                                 progress);
        });
        add("advance", Kind::Steps,
            [](World& world, const Path&, Progress& progress) { world.advance(24, progress); });
        add("save", Kind::Exports, saving("a.cellarium"));
        add("open", Kind::Reads, reopening("b.cellarium"));
        add("png", Kind::Exports, saving("a.png"));
        if (hasEdges) {
            add("netcdf", Kind::Exports, saving("a.nc"));
            add("resize", Kind::Edits, shrinking);
        }
        if (std::string_view(sort.kind) == "life") {
            addLifeOperations(sort, add);
        } else {
            add("clear", Kind::Edits,
                [](World& world, const Path&, Progress& progress) { world.clear(progress); });
            add("gif", Kind::Reads, saving("a.gif"));
        }
    }
    return operations;
}

INSTANTIATE_TEST_SUITE_P(Long, EveryOperation, testing::ValuesIn(longOperations()),
                         [](const auto& each) { return each.param.name; });

} // namespace cellarium::test
