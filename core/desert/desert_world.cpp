#include "desert/desert_world.hpp"

#include "base/text.hpp"
#include "desert/land/soil.hpp"
#include "desert/land/terrain.hpp"
#include "desert/table.hpp"
#include "desert/view/survey.hpp"
#include "world/schedule.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::desert {
namespace {

using Setup = DesertWorld::Setup;

Settings fittedTo(const HeightMap& map, Settings settings) {
    settings.assign({{"width", std::to_string(map.width)},
                     {"height", std::to_string(map.height)},
                     {"georeference", map.georeference.toString()}});
    if (settings.text("boundary") == "wrap") {
        settings.set("boundary", "open");
    }
    return settings;
}

Setup readSetup(Settings settings, const Machine& machine, Progress& progress) {
    const TerrainRequest request = TerrainRequest::of(settings);
    if (request.path.empty()) {
        settings.set("georeference", "");
        // A relief that is given for generated land says nothing about a file that is loaded later.
        settings.set(exaggerationKey.name, toText(SettingValue(usualExaggeration)));
        return {settings};
    }
    const auto checkSize = [&](int width, int height) {
        const Parameters parameters(settings);
        DesertWorld::requireRoomFor({width, height, parameters.evolves}, machine);
    };
    const auto map = std::make_shared<HeightMap>(readHeightMap(request, checkSize, machine.memory, progress));
    return {fittedTo(*map, settings), map};
}

Parameters parametersOf(const Setup& setup) {
    Parameters parameters(setup.settings);
    parameters.hasOutside = setup.map && !setup.map->outside.empty(); // The step is faster without.
    return parameters;
}

Land landFor(const Setup& setup, const Machine& machine, Progress& progress) {
    const Parameters parameters(setup.settings);

    return setup.map ? landFromMap(*setup.map, parameters, machine, progress)
                     : generateLand(parameters, machine, progress);
}

bool rebuildsLand(const Settings& current, const Settings& next) {
    return std::ranges::any_of(current.table(), [&](const SettingSpec& spec) {
        const bool acts = spec.name != exaggerationKey.name || spec.needs.holdsIn(next);
        return spec.effect == SettingEffect::Rebuilds && acts &&
               current.value(spec.name) != next.value(spec.name);
    });
}

/// Another landscape altogether, on which the old lakes and life would be a meaningless patch.
bool loadsTerrainFile(const Settings& current, const Settings& next) {
    return !next.text("terrain").empty() && TerrainRequest::of(next) != TerrainRequest::of(current);
}

std::string rebuildingMessage(const Settings& current, const Settings& next) {
    const Grid before = Parameters(current).grid;
    const Grid after = Parameters(next).grid;
    const std::string message =
        "The terrain will be made anew, which undoes any painted ground and raised or lowered land. ";
    if (loadsTerrainFile(current, next)) {
        return message +
               "The world takes the size of the file, and its edges do not wrap. Water, matter, heat and "
               "life start afresh.";
    }
    if (before.width == after.width && before.height == after.height) {
        return message + "Water, matter, heat and life stay where they are.";
    }
    return message + "Water, matter, heat and life stay where they fit, and the rest is lost.";
}

} // namespace

double DesertWorld::memoryNeeded(const Layout& layout) {
    // The land, and the cells before and after a pass.
    return static_cast<double>(Land::bytesFor(layout.size(), propertyCount) + 2 * Cells::bytesFor(layout));
}

void DesertWorld::requireRoomFor(const Layout& layout, const Machine& machine) {
    machine.memory.requireRoom(memoryNeeded(layout), fmt::format("A desert of {} × {}", grouped(layout.width),
                                                                 grouped(layout.height)));
}

std::unique_ptr<DesertWorld> DesertWorld::create(const Settings& settings, const Machine& machine,
                                                 Progress& progress) {
    if (settings.text("terrain").empty()) {
        requireRoomFor(Parameters(settings).layout(), machine);
    }
    Setup setup = readSetup(settings, machine, progress);
    State state(landFor(setup, machine, progress), Parameters(setup.settings), machine, progress);
    auto world = std::make_unique<DesertWorld>(std::move(setup), std::move(state), machine);
    // Taking the stepper's memory now reuses the pages that making the terrain has just freed.
    world->stepper_.prepare(world->state_, machine, progress);
    return world;
}

DesertWorld::DesertWorld(Setup setup, State state, Machine machine, Story story)
    : FieldWorld(setup.settings, std::move(machine)),
      parameters_(parametersOf(setup)),
      map_(std::move(setup.map)),
      state_(std::move(state)),
      story_(std::move(story)) {}

bool DesertWorld::keepsMap(const Settings& proposed) const {
    return map_ && TerrainRequest::of(proposed) == TerrainRequest::of(settings());
}

std::vector<Advice> DesertWorld::review(const Settings& proposed) const {
    std::vector<Advice> advice;
    const Settings next = keepsMap(proposed) ? fittedTo(*map_, proposed) : proposed;
    if (next != proposed) {
        advice.push_back(
            {fmt::format("The terrain file keeps the world at {} × {} cells, with edges that do not wrap.",
                         grouped(map_->width), grouped(map_->height)),
             "Use generated terrain",
             {{"terrain", ""}}});
    }
    if (rebuildsLand(settings(), next)) {
        advice.push_back({rebuildingMessage(settings(), next)});
    }
    if (parameters_.evolves && !Parameters(next).evolves &&
        survey(state_, machine()).quanta[static_cast<int>(Field::Life)] > 0) {
        advice.push_back({"Only the Evolving preset has genes, so all life will lose its genes."});
    }
    return advice;
}

void DesertWorld::takeSettings(const Settings& settings, Progress& progress) {
    forgetWorkAhead();
    Setup next = keepsMap(settings) ? Setup{fittedTo(*map_, settings), map_}
                                    : readSetup(settings, machine(), progress);
    const Parameters parameters = parametersOf(next);
    const bool rebuilds = rebuildsLand(this->settings(), next.settings);
    if (rebuilds || parameters.layout() != state_.layout()) {
        dropCaches(); // Makes room for the new planes.
        if (memoryNeeded(parameters.layout()) > static_cast<double>(machine().memory.budget())) {
            requireRoomFor(parameters.layout(), machine()); // It could be made, but never run.
        }
    }
    if (rebuilds) {
        const auto old = loadsTerrainFile(this->settings(), next.settings)
                             ? State::OldFields::Drop
                             : State::OldFields::KeepWhereTheyFit;
        state_ = state_.movedTo(landFor(next, machine(), progress), old, parameters, machine(), progress);
    } else {
        Land* const remixed = parameters.soils == parameters_.soils ? nullptr : &state_.editLand(progress);
        state_.changeLayout(parameters, machine());
        if (remixed != nullptr) {
            SoilMixer(parameters).fill(*remixed, machine().workers);
        }
    }
    setSettings(next.settings);
    map_ = std::move(next.map);
    parameters_ = parameters;
}

void DesertWorld::takeSteps(const BigInt& steps, Progress& progress) {
    if (steps > lastStep - state_.step) {
        throw LimitError(fmt::format("the desert can run up to step {}", grouped(lastStep)));
    }
    const std::int64_t count = *steps.toInt64();
    const std::int64_t end = state_.step + count;
    const auto shareDoneAt = [&](std::int64_t step) { return 1 - ratio(end - step, count); };
    try {
        while (state_.step < end && !progress.shouldYield()) {
            const std::int64_t stop =
                std::min(end, (state_.step / Story::stepsPerCensus + 1) * Story::stepsPerCensus);
            Progress stretch = progress.part(shareDoneAt(state_.step), shareDoneAt(stop));
            stepWithCensus(stop - state_.step, stretch);
        }
    } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): stepping just returns, at a whole step.
    }
}

void DesertWorld::stepWithCensus(std::int64_t steps, Progress& progress) {
    const std::int64_t first = state_.step;
    if (first % Story::stepsPerCensus == 0 && !nextStory_) {
        nextStory_ = story_.withCensus(state_, parameters_, machine(), progress);
    }
    const auto keepCensus = [&] {
        if (nextStory_ && state_.step > first) {
            story_ = *std::exchange(nextStory_, std::nullopt);
        }
    };
    try {
        stepper_.advance(state_, parameters_, steps, machine(), progress);
    } catch (...) { // A limit may be met after some steps.
        keepCensus();
        throw;
    }
    keepCensus();
}

Extent DesertWorld::extent() const {
    return {.edges = Box{0, 0, parameters_.grid.width, parameters_.grid.height},
            .place = georeference().place};
}

const Georeference& DesertWorld::georeference() const {
    static const Georeference none;
    return map_ ? map_->georeference : none;
}

std::vector<Advice> DesertWorld::cautions() const {
    std::vector<Advice> advice;
    if (const std::vector<std::string> scheduled = schedule().names();
        std::ranges::count(scheduled, "precipitation") > 0 && std::ranges::count(scheduled, "rain") == 0) {
        advice.push_back({"The schedule sets precipitation, the rate at which brine turns into minerals. For "
                          "rainfall, head its column rain."});
    }
    if (!map_) {
        return advice;
    }
    for (const std::string& warning : map_->warnings) {
        advice.push_back({warning});
    }
    const double exaggeration = settings()[exaggerationKey];
    if (const std::optional<double> wanted = reliefInProportion(settings()); wanted > parameters_.relief) {
        advice.push_back(
            {fmt::format("The land may rise by {} at most, so its slopes are {:.3g} times their true "
                         "ones, and not {}. Resample it to fewer cells.",
                         grouped(static_cast<int>(elevationLimit)),
                         exaggeration * parameters_.relief / *wanted, exaggeration)});
    } else if (!wanted && exaggeration > 0 && map_->georeference.heights) {
        advice.push_back(
            {fmt::format("The terrain file does not say how large its cells are, so its heights are "
                         "stretched to a relief of {}. Set relief to choose another.",
                         parameters_.relief)});
    }
    return advice;
}

void DesertWorld::readArea(std::size_t field, const Rect& area, std::int64_t z,
                           std::span<float> values) const {
    FieldWorld::readArea(field, area, z, values);
    if (parameters_.hasOutside && field != indexOf(Property::Ground)) {
        float* value = values.data();
        regionOf(field, area, z).forEachCell([&](Triple cell) {
            *value = state_.isOutside(cell[0], cell[1]) ? NAN : *value;
            ++value;
        });
    }
}

std::unique_ptr<World> DesertWorld::copyOnto(const Machine& machine, Progress& progress) const {
    return std::make_unique<DesertWorld>(Setup{settings(), map_}, State(state_, machine.memory, progress),
                                         machine, story_);
}

} // namespace cellarium::desert
