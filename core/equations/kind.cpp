#include "equations/kind.hpp"

#include "base/assert.hpp"
#include "equations/equation_world.hpp"
#include "equations/steadiness.hpp"

#include <mutex>

namespace cellarium::equations {
namespace {

constexpr const char* grayScott = R"toml(# Gray and Scott's reaction: b feeds on a, and
# makes more of itself.

[parameters]
feed = { value = 0.035, range = [0, 0.1], help = "How fast a is supplied." }
kill = { value = 0.06, range = [0, 0.1], help = "How fast b decays." }

[terms]
reaction = "a * b^2"

[fields.b]
start = "if(random() < 0.02, 1, 0)"
rate = "0.082 * laplace(b) + reaction - (feed + kill) * b"
range = [0, 0.4]

[fields.a]
start = "1"
rate = "0.164 * laplace(a) - reaction + feed * (1 - a)"
range = [0, 1]
)toml";

/// The kinds that are alive, so that equal models have equal settings. Any thread may call it.
class Kinds {
public:
    std::shared_ptr<const WorldKind> kindFor(const std::string& text, int dimensions) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(entries_, [](const Entry& entry) { return entry.kind.expired(); });
        for (const Entry& entry : entries_) {
            auto known = entry.kind.lock();
            if (known && known->dimensions == dimensions &&
                std::get<std::string>(known->settings.front().defaultValue) == text) {
                return known;
            }
        }
        const auto definition = std::make_shared<const Definition>(readModel(text));
        auto made = makeKind(describe(definition, text, dimensions));
        entries_.push_back({made, made.get(), definition.get()});
        return made;
    }

    const Definition& definitionOf(const WorldKind& kind) {
        const std::scoped_lock lock(mutex_);
        const auto entry = std::ranges::find_if(
            entries_, [&](const Entry& each) { return each.address == &kind && !each.kind.expired(); });
        CELLARIUM_ASSERT(entry != entries_.end());
        return *entry->definition;
    }

private:
    struct Entry {
        std::weak_ptr<const WorldKind> kind;
        const WorldKind* address;
        const Definition* definition;
    };

    WorldKind describe(const std::shared_ptr<const Definition>& definition, const std::string& text,
                       int dimensions) {
        const Model& model = definition->model;
        const bool hasRates =
            std::ranges::count(model.fields, ModelField::Change::Rate, &ModelField::change) > 0;
        WorldKind kind = definition->table.addTo({.name = "equations",
                                                  .label = "Equations",
                                                  .summary = "Your own equations, compiled to vector code.",
                                                  .stepName = "step",
                                                  .dimensions = dimensions,
                                                  .defaultStepsPerFrame = !hasRates         ? 1
                                                                          : dimensions == 3 ? 8
                                                                                            : 32,
                                                  .doublesSpeed = true,
                                                  .settings = settingsOf(model, text, dimensions)});
        kind.continuous =
            std::ranges::all_of(model.fields, [](const ModelField& field) { return field.names.empty(); });
        if (dimensions == 3) {
            kind.layers.push_back(EquationWorld::hideLowLayer());
        }
        kind.settings.defaultsFor = [this](const Settings& settings) {
            return Settings(
                kindFor(settings[modelKey], settings[SettingKey<std::int64_t>{"depth"}] > 1 ? 3 : 2)
                    ->settings);
        };
        kind.memoryNeeded = [definition](const Settings& settings) { // This keeps the definition alive.
            return fields::State::memoryNeeded(definition->table, fields::sizeOf(settings));
        };
        kind.kernels = {{"Gray-Scott",
                         "Two fields that react and diffuse, by Euler's method.",
                         {{"width", "1024"}, {"height", "1024"}}}};
        kind.create = EquationWorld::create;
        kind.load = EquationWorld::load;
        kind.watchForSteadiness = watchForRest;
        return kind;
    }

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

Kinds& kinds() {
    static Kinds all;
    return all;
}

} // namespace

const Definition& definitionOf(const Settings& settings) {
    return kinds().definitionOf(kindOf(settings));
}

const WorldKind& kind() {
    static const auto usual = kinds().kindFor(grayScott, 2);
    return *usual;
}

} // namespace cellarium::equations
