#include <cellarium/simulation.hpp>

#include "base/text.hpp"
#include "io/document.hpp"
#include "io/world_kinds.hpp"
#include "world/names.hpp"
#include "world/whole_field.hpp"

#include <fmt/core.h>

namespace cellarium {
namespace {

Machine machineFor(const Resources& resources) {
    return {resources.isa.empty() ? simd::bestIsa() : simd::parseIsa(resources.isa),
            resources.threads == 0 ? Workers() : Workers(resources.threads),
            MemoryAccount(resources.memoryBytes == 0 ? defaultMemoryBudget() : resources.memoryBytes)};
}

/// Every member of Simulation that may allocate goes through this, so that it throws nothing but Errors.
template <class Work>
decltype(auto) guarded(const Work& work) {
    try {
        Progress progress;
        return work(progress);
    } catch (const std::bad_alloc&) {
        throw outOfMemory();
    }
}

Assignments assignmentsFrom(const SettingTexts& settings) {
    return {settings.begin(), settings.end()};
}

Position positionAt(const Coordinates& cell) {
    return {cell.x, cell.y, cell.z};
}

Region regionOf(const Box& box, std::int64_t depth) {
    return {{box.x, box.y}, box.width, box.height, depth};
}

struct PublicValue {
    Value operator()(Rgb colour) const { return toText(SettingValue(colour)); }
    Value operator()(const Box& box) const { return regionOf(box, 1); }
    Value operator()(const auto& same) const { return same; }
};

Values valuesFrom(const Readings& readings) {
    Values values;
    for (const Reading& reading : forPrograms(readings)) {
        values.emplace(reading.key, std::visit(PublicValue(), reading.value));
    }
    return values;
}

io::PictureOptions pictureOptionsFor(const WorldKind& kind, const ViewOptions& options) {
    return {.style = {options.view.empty() ? 0 : indexByName("view", kind.views, options.view)},
            .scale = options.scale,
            .projection = io::projectionNamed(options.projection),
            .focus = options.focus ? std::optional(positionAt(*options.focus)) : std::nullopt};
}

} // namespace

struct Simulation::State : Document {};

Simulation Simulation::create(std::string_view world, const SettingTexts& settings,
                              const Resources& resources) {
    return guarded([&](Progress& progress) {
        const WorldKind& kind = io::worldKindNamed(world);
        return Simulation(State{io::createDocument(kind, Settings(kind.settings), assignmentsFrom(settings),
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

Simulation::Simulation(State state) : state_(std::make_unique<State>(std::move(state))) {}

Simulation::Simulation(const Simulation& other)
    : Simulation(guarded([&](Progress& progress) {
          const State& original = *other.state_;
          Machine machine = original.world->machine();
          machine.memory = MemoryAccount(machine.memory.budget()); // A copy has a budget of its own.
          return Simulation(
              State{{original.world->copyOnto(machine, progress), original.notes, original.warnings}});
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
        state_->world->apply(changed, progress);
        state_->warnings = std::move(warnings);
    });
}

BigInt Simulation::step() const {
    return state_->world->step();
}

void Simulation::advance(const BigInt& steps) {
    guarded([&](Progress& progress) {
        if (steps < 0 || steps > (BigInt(1) << maximumCountBits)) {
            throw SettingError(fmt::format("steps must be from 0 to 2^{}", maximumCountBits));
        }
        state_->world->advance(steps, progress);
    });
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

std::vector<float> Simulation::field(std::string_view name) const {
    return guarded([&](Progress&) { return wholeField(*state_->world, name); });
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
        const World& world = *state_->world;
        const io::PictureOptions wanted = pictureOptionsFor(world.kind(), options);
        state_->warnings.clear();
        const io::Framing framing = io::framingOf(world, wanted, state_->warnings);
        Picture picture{framing.width(), framing.height()};
        picture.pixels.reserve(static_cast<std::size_t>(picture.width) * picture.height);
        io::forEachRowOfPicture(world, framing, wanted.style, progress, [&](std::span<const Pixel> row) {
            picture.pixels.insert(picture.pixels.end(), row.begin(), row.end());
        });
        return picture;
    });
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

} // namespace cellarium
