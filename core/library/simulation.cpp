#include <cellarium/simulation.hpp>

#include "base/text.hpp"
#include "io/document.hpp"
#include "io/saved_world.hpp"
#include "io/world_kinds.hpp"
#include "library/internals.hpp"
#include "life/cells/state_arrays.hpp"
#include "life/editing/selection.hpp"
#include "life/formats/pattern_file.hpp"
#include "run/run.hpp"
#include "world/field_access.hpp"
#include "world/names.hpp"
#include "world/unscheduled.hpp"

#include <boost/interprocess/streams/bufferstream.hpp>
#include <cmath>
#include <fmt/format.h>

namespace cellarium {
namespace {

Assignments assignmentsFrom(const SettingTexts& settings) {
    return {settings.begin(), settings.end()};
}

Position positionAt(const Coordinates& cell) {
    return {cell.x, cell.y, cell.z};
}

struct PublicValue {
    Value operator()(Rgb colour) const { return toText(SettingValue(colour)); }
    Value operator()(const Box& box) const { return regionOf(box, 1); }
    Value operator()(const auto& same) const { return same; }
};

Values valuesFrom(Readings readings) {
    Values values;
    for (Reading& reading : readings) {
        if (!reading.key.empty()) {
            values.emplace(std::move(reading.key), std::visit(PublicValue(), reading.value));
        }
    }
    return values;
}

std::vector<SettingInfo> infosOf(const SettingsTable& table) {
    using enum SettingInfo::Type;
    const std::map<SettingType, SettingInfo::Type> types{{SettingType::Whole, Whole},
                                                         {SettingType::Real, Real},
                                                         {SettingType::Choice, Choice},
                                                         {SettingType::Colour, Colour}};
    std::vector<SettingInfo> infos;
    for (const SettingSpec& spec : table) {
        if (!spec.hidden || spec.shapesTable) {
            infos.push_back({spec.name, types.contains(spec.type) ? types.at(spec.type) : Text,
                             toText(spec.defaultValue), spec.allowed(), spec.help});
        }
    }
    return infos;
}

io::PictureOptions pictureOptionsFor(const WorldKind& kind, const ViewOptions& options) {
    const auto radians = [](const char* name, std::optional<double> degrees, double most, double usual) {
        if (degrees && !(std::abs(*degrees) <= most)) {
            throw SettingError(fmt::format("{} must be from -{} to {}, not {}", name, most, most, *degrees));
        }
        return degrees ? *degrees * io::radiansPerDegree : usual;
    };
    PaintStyle style{options.view.empty() ? 0 : indexByName("view", kind.views, options.view)};
    for (const auto& [name, shown] : options.layers) {
        style.layers[layerNamed(kind, name)] = shown;
    }
    return {.style = std::move(style),
            .scale = options.scale,
            .projection = io::projectionNamed(options.projection),
            .focus = options.focus ? std::optional(positionAt(*options.focus)) : std::nullopt,
            .yaw = radians("yaw", options.yaw, 360, Viewport().yaw),
            .pitch = radians("pitch", options.pitch, 90, Viewport().pitch)};
}

Picture pictureWith(const io::PictureOptions& options, Document& document, Progress& progress) {
    document.warnings.clear();
    const io::Framing framing = io::framingOf(*document.world, options, document.warnings);
    Picture picture{framing.width(), framing.height()};
    picture.pixels.reserve(static_cast<std::size_t>(picture.width) * picture.height);
    io::forEachRowOfPicture(*document.world, framing, options.style, progress,
                            [&](std::span<const Pixel> row) {
                                picture.pixels.insert(picture.pixels.end(), row.begin(), row.end());
                            });
    return picture;
}

life::LifeWorld& lifeIn(const Document& document) {
    if (&document.world->kind() != &life::kind()) {
        throw SettingError(
            fmt::format("that is for Life, and this world is {}", document.world->kind().name));
    }
    return life::asLife(*document.world);
}

Warnings warningsOfDropping(const BigInt& cells) {
    if (cells <= 0) {
        return {};
    }
    return {fmt::format("The world has no place for {} of the pattern's cells.", grouped(cells))};
}

/// Calls visit(area, z, values) for each layer of a region.
template <class Number, class Visit>
void forEachLayer(const World& world, const Region& region, std::span<Number> values, const Visit& visit) {
    const Rect area = areaOf(region, values.size());
    const Extent extent = world.extent();
    const auto edges =
        &world.kind() == &life::kind() ? life::asLife(world).engine().laws().grid.edges() : extent.edges;
    if (values.empty()) {
        return;
    }
    if (!edges.value_or(toBox(area)).contains(toBox(area)) || region.first.z < 0 ||
        region.first.z + region.depth > extent.depth) {
        throw SettingError("the region must lie within the world's edges");
    }
    const auto cells = static_cast<std::size_t>(area.width * area.height);
    for (std::int64_t z = *region.first.z.toInt64(); !values.empty(); values = values.subspan(cells)) {
        visit(area, z++, values.first(cells));
    }
}

} // namespace

struct Simulation::State : Document {
    Warnings cautionsGiven;

    /// Adds those to the warnings that were not there the last time.
    void warnOfNewCautions(Warnings cautions) {
        std::ranges::copy_if(cautions, std::back_inserter(warnings), [this](const std::string& caution) {
            return std::ranges::count(cautionsGiven, caution) == 0;
        });
        cautionsGiven = std::move(cautions);
    }
};

Simulation Simulation::create(std::string_view world, const SettingTexts& settings,
                              const Resources& resources) {
    return guarded([&](Progress& progress) {
        const WorldKind& kind = io::worldKindNamed(world);
        return Simulation(State{io::createDocument(Settings(kind.settings), assignmentsFrom(settings),
                                                   machineFor(resources), progress)});
    });
}

Simulation Simulation::open(const std::filesystem::path& file, const SettingTexts& overrides,
                            const Resources& resources) {
    return guarded([&](Progress& progress) {
        return Simulation(State{
            io::openFile(file, {machineFor(resources), nullptr, assignmentsFrom(overrides)}, progress)});
    });
}

Simulation Simulation::fromBytes(std::string_view bytes, const SettingTexts& overrides,
                                 const Resources& resources) {
    return guarded([&](Progress& progress) {
        boost::interprocess::ibufferstream input(bytes.data(), bytes.size()); // It copies nothing.
        return Simulation(State{io::openStream(
            input, "the text", {machineFor(resources), nullptr, assignmentsFrom(overrides)}, progress)});
    });
}

Simulation Simulation::fromPattern(const Pattern& pattern, const SettingTexts& settings,
                                   const Resources& resources) {
    return guarded([&](Progress& progress) {
        const life::Pattern& own = Internals::of(pattern);
        Settings all = life::settingsFor(own);
        all.assign(assignmentsFrom(settings));
        auto world = std::make_unique<life::LifeWorld>(own, all, machineFor(resources), progress);
        const BigInt dropped = own.cells.population() - world->engine().population(std::nullopt);
        world->catchUpWithSchedule(progress);
        return Simulation(State{{std::move(world), own.notes, warningsOfDropping(dropped)}});
    });
}

std::vector<SettingInfo> Simulation::settingsOf(std::string_view world) {
    return guarded([&](Progress&) { return infosOf(io::worldKindNamed(world).settings); });
}

std::vector<SettingInfo> Simulation::settingInfos() const {
    return guarded([&](Progress&) { return infosOf(state_->world->settings().table()); });
}

Simulation::Simulation(State state) : state_(std::make_unique<State>(std::move(state))) {
    state_->warnOfNewCautions(cautions());
}

Simulation::Simulation(const Simulation& other)
    : Simulation(guarded([&](Progress& progress) {
          const State& original = *other.state_;
          Machine machine = original.world->machine();
          machine.memory = MemoryAccount(machine.memory.budget()); // A copy has a budget of its own.
          return Simulation(
              State{{original.world->copyOnto(machine, progress), original.notes, original.warnings},
                    original.cautionsGiven});
      })) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(const Simulation& other) {
    return *this = Simulation(other);
}

std::string Simulation::world() const {
    return state_->world->kind().name;
}

SettingTexts Simulation::settings() const {
    return guarded([&](Progress&) {
        const Settings& settings = state_->world->settings();
        SettingTexts texts;
        for (const SettingSpec& spec : settings.table()) {
            texts.emplace(spec.name, settings.text(spec.name));
        }
        texts.erase(unscheduledKey.name);
        return texts;
    });
}

void Simulation::change(const SettingTexts& settings) {
    guarded([&](Progress& progress) {
        Settings changed = state_->world->settings();
        changed.assign(assignmentsFrom(settings));
        Warnings warnings;
        std::ranges::transform(state_->world->review(changed), std::back_inserter(warnings),
                               &Advice::message);
        for (const auto& [name, text] : settings) {
            if (const SettingSpec& spec = changed.spec(name);
                spec.ofModel && spec.effect == SettingEffect::NextWorld) {
                warnings.push_back(fmt::format(
                    "Only the fields' starts read {}, so it shapes only a new world.", spec.name));
            }
        }
        state_->world->apply(changed, progress);
        state_->warnings = std::move(warnings);
        state_->warnOfNewCautions(cautions());
    });
}

BigInt Simulation::step() const {
    return state_->world->step();
}

void Simulation::advance(const BigInt& steps) {
    run(steps, {});
}

void Simulation::run(const BigInt& steps, const Control& control) {
    perform({.steps = steps}, control);
}

bool Simulation::runUntil(std::string_view condition, const BigInt& mostSteps, const Control& control) {
    return perform({.steps = mostSteps, .until = std::string(condition)}, control).reached;
}

RunResult Simulation::perform(const RunPlan& plan, const Control& control) {
    return guarded(
        [&](Progress& progress) {
            requireCount(plan.steps);
            if (plan.every < 1 || plan.meanOver.value_or(1) < 1) {
                throw SettingError("the steps between samples, and those of a mean, must be at least 1");
            }
            run::Run driver(*state_->world, {plan.steps, plan.until, plan.meanOver});
            if (plan.onSample) {
                driver.add({plan.every, [&](const World&, Progress&) { plan.onSample(); }});
            }
            try {
                driver.perform(progress);
            } catch (...) {
                state_->warnOfNewCautions(cautions());
                throw;
            }
            state_->warnOfNewCautions(driver.cautions());

            RunResult result{driver.reached()};
            if (const std::optional<run::Means> means = driver.means()) {
                result.means = valuesFrom(means->readings);
                result.means.insert({{"steps", means->steps}, {"exact", means->isExact}});
            }
            return result;
        },
        control);
}

MapPosition Simulation::mapPosition() const {
    const Extent extent = state_->world->extent();
    const MapPlace place = extent.place.value_or(MapPlace{-0.5, 0.5});
    return {place.west,   place.north,      place.cellWidth,  place.cellHeight,
            place.system, extent.cellDepth, extent.lengthUnit};
}

std::optional<Region> Simulation::edges() const {
    const Extent extent = state_->world->extent();
    return extent.edges ? std::optional(regionOf(*extent.edges, extent.depth)) : std::nullopt;
}

Values Simulation::statistics() const {
    return guarded([&](Progress&) { return valuesFrom(state_->world->statistics()); });
}

std::uint64_t Simulation::checksum() const {
    return guarded([&](Progress&) { return state_->world->checksum(); });
}

Values Simulation::probe(const Coordinates& cell) const {
    return guarded([&](Progress&) { return valuesFrom(state_->world->probe(positionAt(cell))); });
}

std::string Simulation::explain(const Coordinates& cell) const {
    return guarded([&](Progress&) { return state_->world->explain(positionAt(cell), {}).reason; });
}

Chronicle Simulation::chronicle() const {
    return guarded([&](Progress&) {
        const std::shared_ptr<const Chronicle> kept = state_->world->chronicle();
        return kept ? *kept : Chronicle();
    });
}

std::vector<float> Simulation::field(std::string_view name) const {
    return guarded([&](Progress&) { return wholeField(*state_->world, name); });
}

std::vector<FieldInfo> Simulation::fields() const {
    return guarded([&](Progress&) {
        const World& world = *state_->world;
        const std::vector<std::string> states = stateNamesOf(world);
        std::vector<FieldInfo> infos;
        for (const std::size_t field : presentFieldsOf(world)) {
            const FieldSpec& spec = world.kind().fields[field];
            infos.push_back({spec.name, spec.label, states.empty() ? spec.categories : states,
                             spec.range.has_value(), spec.unit});
        }
        return infos;
    });
}

void Simulation::read(std::string_view field, const Region& region, std::span<float> values) const {
    guarded([&](Progress&) {
        const World& world = *state_->world;
        forEachLayer(world, region, values,
                     std::bind_front(&World::readArea, &world, fieldNamed(world, field)));
    });
}

void Simulation::write(std::string_view field, const Region& region, std::span<const float> values) {
    guarded([&](Progress&) {
        World& world = *state_->world;
        const std::size_t index = fieldNamed(world, field);
        forEachLayer(world, region, values, std::bind_front(requireInRange, std::cref(world), index));
        forEachLayer(world, region, values, std::bind_front(&World::writeArea, &world, index));
    });
}

void Simulation::writeBytes(std::string_view field, const Region& region,
                            std::span<const std::uint8_t> values) {
    guarded([&](Progress&) {
        World& world = *state_->world;
        fieldNamed(world, field);
        const auto writeAsFloats = [&] {
            write(field, region, std::vector<float>(values.begin(), values.end()));
        };
        if (&world.kind() != &life::kind()) {
            return writeAsFloats();
        }
        life::LifeWorld& own = life::asLife(world);
        forEachLayer(
            world, region, values, [&](const Rect& area, std::int64_t, std::span<const std::uint8_t> states) {
                const auto cells = life::shapeOfStates(area, states, own.engine().laws().rule.states(),
                                                       world.machine().memory);
                cells ? own.replaceArea(area, *cells) : writeAsFloats(); // That names the wrong value.
            });
    });
}

BigInt Simulation::population() const {
    return guarded([&](Progress&) { return lifeIn(*state_).engine().livePopulation(); });
}

std::string Simulation::grid() const {
    return guarded([&](Progress&) { return nameOfGrid(lifeIn(*state_).engine().laws().grid); });
}

Pattern Simulation::pattern(const std::optional<Region>& region) const {
    return guarded([&](Progress& progress) {
        const life::Engine& engine = lifeIn(*state_).engine();
        const MemoryAccount memory(engine.machine().memory.budget());
        const WorkContext context{memory, progress};
        const life::Shape cells =
            engine.view(region ? std::optional(boxOf(*region)) : std::nullopt, progress);
        const life::Rule& rule = engine.laws().rule;
        return Internals::wrap({cells.withoutColours(context).detached(context), rule, life::Pattern().grid,
                                rule.phaseAt(engine.generation())},
                               memory);
    });
}

void Simulation::paste(const Pattern& pattern) {
    guarded([&](Progress& progress) {
        life::LifeWorld& world = lifeIn(*state_);
        const Pattern converted = pattern.withRule(Internals::wrap(world.engine().laws().rule));
        state_->warnings = warningsOfDropping(
            life::paste(world, Internals::of(converted).cells, life::PasteMode::Add, progress));
    });
}

void Simulation::erase(const Region& region) {
    guarded([&](Progress& progress) { life::clearInside(lifeIn(*state_), boxOf(region), progress); });
}

void Simulation::move(const Region& region, const BigInt& right, const BigInt& down, const Control& control) {
    guarded(
        [&](Progress& progress) {
            requireShift(right, down);
            life::moveSelection(lifeIn(*state_), boxOf(region), right, down, progress);
        },
        control);
}

void Simulation::repeat(const Region& region, const BigInt& across, const BigInt& down,
                        const Control& control) {
    guarded(
        [&](Progress& progress) {
            if (across < 1 || down < 1) {
                throw SettingError("there must be at least one copy each way");
            }
            const Box box = boxOf(region);
            requireShift(box.width * across, box.height * down);
            state_->warnings =
                warningsOfDropping(life::repeatSelection(lifeIn(*state_), box, across, down, progress));
        },
        control);
}

void Simulation::brush(std::string_view name, const Coordinates& from, const Coordinates& to,
                       const BrushOptions& options) {
    guarded([&](Progress&) {
        if (std::clamp(options.size, 1, Stroke::maximumSize) != options.size ||
            std::clamp(options.strength, 0.0, 1.0) != options.strength) {
            throw SettingError(fmt::format(
                "a brush's size must be from 1 to {}, and its strength from 0 to 1", Stroke::maximumSize));
        }
        const auto& brushes = state_->world->kind().brushes;
        state_->world->brush({brushes[indexByName("brush", brushes, name)].name, positionAt(from),
                              positionAt(to), options.size, options.strength});
    });
}

void Simulation::clear() {
    guarded([&](Progress& progress) { state_->world->clear(progress); });
}

Picture Simulation::paint(const ViewOptions& options) const {
    return guarded([&](Progress& progress) {
        return pictureWith(pictureOptionsFor(state_->world->kind(), options), *state_, progress);
    });
}

Picture Simulation::paintToFit(int pixels, const std::optional<Region>& region,
                               const ViewOptions& options) const {
    return guarded([&](Progress& progress) {
        io::PictureOptions wanted = pictureOptionsFor(state_->world->kind(), options);
        wanted.fit = pixels;
        wanted.area = region ? std::optional(boxOf(*region)) : std::nullopt;
        return pictureWith(wanted, *state_, progress);
    });
}

std::string Simulation::toBytes() const {
    return guarded(
        [&](Progress& progress) { return io::savedBytesOf(*state_->world, state_->notes, progress); });
}

void Simulation::save(const std::filesystem::path& file, const ViewOptions& options) const {
    guarded([&](Progress& progress) {
        state_->warnings = io::saveFile(file, *state_->world, state_->notes,
                                        pictureOptionsFor(state_->world->kind(), options), progress);
    });
}

std::vector<std::string> Simulation::warnings() const {
    return guarded([&](Progress&) { return state_->warnings; });
}

std::vector<std::string> Simulation::cautions() const {
    return guarded([&](Progress&) {
        Warnings messages;
        std::ranges::transform(state_->world->allCautions(), std::back_inserter(messages), &Advice::message);
        return messages;
    });
}

} // namespace cellarium
