#include "heat/scenes.hpp"

#include "base/hash.hpp"
#include "heat/heat_sink.hpp"

#include <cmath>

namespace cellarium::heat {
namespace {

/// Of the surroundings: cold, but with room for a sink to cool further.
constexpr double ambient = 0.1;

/// A cell's centre, with the world scaled to 0…1.
struct Place {
    double x;
    double y;
    double z;
    bool inTopLayer;
    Triple cell;
    const HeatSink& sink;
};

double squared(double number) {
    return number * number;
}

bool between(double low, double number, double high) {
    return low < number && number < high;
}

Cell magmaChamber(const Place& at) {
    Cell cell{{at.z > 0.7 ? Material::Water : Material::Rock}, ambient};
    if (std::abs(at.x - 0.5) < 0.04 && std::abs(at.y - 0.5) < 0.2 && between(0.3, at.z, 0.7)) {
        cell.properties.material = Material::Metal;
    }
    if (squared(at.x - 0.5) + squared(at.y - 0.5) + squared(at.z - 0.3) < squared(0.18)) {
        cell.properties.fixed = true;
        cell.temperature = 1;
    }
    cell.properties.fixed |= at.inTopLayer;
    return cell;
}

Cell finnedSink(const Place& at) {
    return {{at.sink.isMetal(at.cell) ? Material::Metal : Material::Air, false,
             at.sink.isChip(at.cell) ? at.sink.sourceOf(at.cell) : 0},
            ambient};
}

Cell thermalBridge(const Place& at) {
    Cell cell{{std::abs(at.x - 0.5) < 0.06 ? Material::Insulator : Material::Rock}, at.x < 0.5 ? 1.0 : 0.0};
    if (squared(at.y - 0.5) + squared(at.z - 0.5) < squared(0.08) && std::abs(at.x - 0.5) < 0.3) {
        cell.properties.material = Material::Metal;
    }
    return cell;
}

Cell emptyBox(const Place& /*at*/) {
    return {{Material::Air}, ambient};
}

struct Scene {
    const char* name;
    const char* label;
    const char* help;
    std::array<const char*, 3> boundaries;
    Cell (*cellAt)(const Place&);
    const char* air = "still";
};

constexpr std::array scenes{
    Scene{"magma-chamber",
          "Magma chamber",
          "A hot sphere in rock under a cold sea, with a metal vein between them.",
          {"wrap", "wrap", "insulated"},
          magmaChamber},
    Scene{"finned-sink",
          "Heat sink",
          "A chip sheds its heat through fins into blown air. Its fins and its power are settings.",
          {"fixed", "fixed", "fixed"},
          finnedSink,
          "blown"},
    Scene{"thermal-bridge",
          "Thermal bridge",
          "A metal rod leaks heat through the wall between hot and cold rock.",
          {"insulated", "insulated", "insulated"},
          thermalBridge},
    Scene{"empty",
          "Empty box",
          "Only air, to build in with the brushes.",
          {"insulated", "insulated", "insulated"},
          emptyBox},
};

template <class CellAt>
Body buildBody(const Settings& settings, const MemoryAccount& memory, Progress& progress,
               const CellAt& cellAt) {
    Body body(sizeOf(settings), boundariesOf(settings), memory);
    const auto [width, height, depth] = body.size();
    for (int z = 0; z < depth; ++z) {
        progress.throwIfCancelled();
        for (int y = 0; y < height; ++y) {
            body.editRow(y, z, 0, width, [&](int x, Cell& cell) {
                cell = cellAt(Triple{x, y, z});
                keepAirBlown(body.boundaries(), cell.properties.material, cell);
            });
        }
        body.requireRoom();
        progress.report((z + 1.0) / depth);
    }
    body.tidy();
    return body;
}

} // namespace

std::vector<Choice> sceneChoices() {
    std::vector<Choice> choices;
    choices.reserve(scenes.size());
    for (const Scene& scene : scenes) {
        choices.push_back({scene.name,
                           scene.label,
                           scene.help,
                           {{"boundary-x", scene.boundaries[0]},
                            {"boundary-y", scene.boundaries[1]},
                            {"boundary-z", scene.boundaries[2]},
                            {"air", scene.air},
                            {"outside-temperature", toText(SettingValue(ambient))}}});
    }
    return choices;
}

Boundaries boundariesOf(const Settings& settings) {
    const auto boundary = [&](const char* name) { return settings[SettingKey<Boundary>{name}]; };
    return {{boundary("boundary-x"), boundary("boundary-y"), boundary("boundary-z")},
            static_cast<float>(settings[SettingKey<double>{"outside-temperature"}]),
            settings.text("air") == "blown"};
}

Body buildScene(const Settings& settings, const MemoryAccount& memory, Progress& progress) {
    const Scene& scene = *std::ranges::find(scenes, settings.text("scene"), &Scene::name);
    const Triple size = sizeOf(settings);
    const double noise = settings[SettingKey<double>{"noise"}];
    const std::uint64_t seed = scramble(settings[SettingKey<std::int64_t>{"seed"}]);
    const HeatSink sink(settings);
    if (HeatSink::isChosen().holdsIn(settings)) {
        sink.requireRoomForFins();
        sink.requireRoomForPower();
    }
    return buildBody(settings, memory, progress, [&](Triple at) {
        const auto centre = [&](int axis) { return (at[axis] + 0.5) / size[axis]; };
        Cell cell = scene.cellAt({centre(0), centre(1), centre(2), at[2] == size[2] - 1, at, sink});
        if (noise > 0 && !cell.properties.fixed) {
            const std::uint64_t random = scramble(seed + ((at[2] * size[1] + at[1]) * size[0] + at[0]));
            cell.temperature += noise * static_cast<double>(random >> 11) * 0x1p-53;
        }
        return cell;
    });
}

Body rebuilt(const Body& old, const Settings& before, const Settings& settings, const MemoryAccount& memory,
             Progress& progress) {
    const Triple size = sizeOf(settings);
    const HeatSink sink(settings);
    const HeatSink oldSink(before);
    // A stretched chip would have another number of cells, and so another power. It is laid out anew.
    const bool newChip = HeatSink::isChosen().holdsIn(settings) && size != old.size();
    const bool newPower = newChip || (HeatSink::isChosen().holdsIn(settings) &&
                                      before.value("power") != settings.value("power"));
    if (newPower) {
        sink.requireRoomForPower();
    }
    return buildBody(settings, memory, progress, [&](Triple at) {
        const bool isChip = newPower && sink.isChip(at);
        const float source = isChip ? sink.sourceOf(at) : 0;
        for (int axis = 0; axis < 3; ++axis) { // The outermost layers stay outermost.
            at[axis] = (at[axis] * (old.size()[axis] - 1) + (size[axis] - 1) / 2) / (size[axis] - 1);
        }
        Cell cell{old.properties(at), old.temperature(at)};
        cell.properties.fixed &= !old.boundaries().blownAir || cell.properties.material != Material::Air;
        if (isChip) {
            cell.properties.source = source;
            cell.properties.material = newChip ? Material::Metal : cell.properties.material;
        } else if (newChip && oldSink.isChip(at)) {
            cell.properties.source = 0;
        }
        return cell;
    });
}

} // namespace cellarium::heat
