#include "heat/heat_world.hpp"

#include "heat/heat_sink.hpp"
#include "heat/scenes.hpp"

#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace cellarium::heat {
namespace {

double energyOf(const BigInt& quanta) {
    return quanta.toDouble() * quantum;
}

constexpr std::array temperatureKeys{"means.temperature", "minima.temperature", "maxima.temperature"};

/// In the order of those keys.
std::array<double, 3> temperaturesOf(const Totals& totals, Triple size) {
    return {static_cast<double>(totals.grains) * temperatureGrain / (1.0 * size[0] * size[1] * size[2]),
            totals.coldest, totals.hottest};
}

/// The index of a cell's swatch in the material view: its material, or with `marks` that of a fixed cell, a
/// source or a sink.
std::uint8_t swatchOf(const Properties& cell, const Boundaries& boundaries, bool marks) {
    const bool isBlown = cell.material == Material::Air && boundaries.blownAir;
    if (marks && !isBlown && (cell.fixed || cell.source != 0)) {
        return static_cast<std::uint8_t>(materials.size() + (cell.fixed ? 0 : cell.source > 0 ? 1 : 2));
    }
    return static_cast<std::uint8_t>(cell.material);
}

constexpr std::array savedBudgetEntries{&EnergyBudget::initial,    &EnergyBudget::sources,
                                        &EnergyBudget::clamping,   &EnergyBudget::fixedCells,
                                        &EnergyBudget::boundaries, &EnergyBudget::edits};

/// The materials, fixed cells and sources of one row, each side by side as in the file.
struct SavedProperties {
    explicit SavedProperties(std::size_t width) : material(width), fixed(width), source(width) {}

    void write(StateWriter& writer, std::span<const PackedCell> row) {
        for (std::size_t x = 0; x < row.size(); ++x) {
            const Properties cell = unpacked(row[x]);
            material[x] = static_cast<std::uint8_t>(cell.material);
            fixed[x] = cell.fixed ? 1 : 0;
            source[x] = cell.source;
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

    [[nodiscard]] Properties at(int x) const { return {Material{material[x]}, fixed[x] != 0, source[x]}; }

    std::vector<std::uint8_t> material;
    std::vector<std::uint8_t> fixed;
    std::vector<float> source;
};

bool laysNewScene(const Settings& before, const Settings& after) {
    return std::ranges::any_of(after.table(), [&](const SettingSpec& spec) {
        return spec.startsRun && spec.needs.holdsIn(after) &&
               before.value(spec.name) != after.value(spec.name);
    });
}

std::vector<Advice> cautionsOfScene(const Settings& settings) {
    return HeatSink::isChosen().holdsIn(settings) ? HeatSink(settings).cautions() : std::vector<Advice>();
}

} // namespace

HeatWorld::HeatWorld(Body body, Settings settings, Machine machine, const Progress& progress)
    : FieldWorld(std::move(settings), std::move(machine)),
      body_(std::move(body)),
      budget_{body_.totals(this->machine(), progress).quanta},
      stepper_(std::in_place, body_, this->machine(), progress) {}

HeatWorld::HeatWorld(const HeatWorld& other, const Machine& machine, const Progress& progress)
    : FieldWorld(other.settings(), machine),
      body_(other.body_, machine.memory, progress),
      budget_(other.budget_),
      edited_(other.edited_),
      sceneCautions_(other.sceneCautions_) {}

double HeatWorld::memoryNeeded(const Settings& settings) {
    // Two sets of temperatures, and an eighth of one for the structure and the plan.
    return 2.125 * static_cast<double>(Temperatures::bytesFor(sizeOf(settings)));
}

std::unique_ptr<World> HeatWorld::create(const Settings& settings, const Machine& machine,
                                         Progress& progress) {
    machine.memory.requireRoom(memoryNeeded(settings), "This heat world");
    auto world = std::make_unique<HeatWorld>(buildScene(settings, machine.memory, progress), settings,
                                             machine, progress);
    world->sceneCautions_ = cautionsOfScene(settings);
    return world;
}

std::unique_ptr<World> HeatWorld::load(StateReader& reader, const Settings& stored, const BigInt& step,
                                       const Machine& machine, Progress& progress) {
    Settings settings = stored;
    if (reader.format.version == 1 && !reader.format.retiredSettings.empty()) {
        settings.set("air", "still"); // The file is from before fans, but its scene's successor has one.
    }
    machine.memory.requireRoom(memoryNeeded(settings), "This heat world");
    const bool edited = reader.flag("the mark of an edited world");
    EnergyBudget budget;
    for (const auto entry : savedBudgetEntries) {
        budget.*entry = reader.bigInteger("the ledger");
        StateReader::requireInRange((budget.*entry).bitWidth() <= 256, "the ledger");
    }
    Body body(sizeOf(settings), boundariesOf(settings), machine.memory);
    body.step = fields::savedStep(step);
    SavedProperties row(body.size()[0]);
    fields::forEachRow(body.size(), progress, [&](int y, int z) {
        if (reader.flag("the mark of a row")) {
            row.read(reader);
        }
        body.loadRow(reader, y, z);
        body.editRow(y, z, 0, body.size()[0], [&](int x, Cell& cell) { cell.properties = row.at(x); });
        if (y + 1 == body.size()[1]) {
            body.requireRoom(); // Rows that all differ take more than the size alone tells.
        }
    });
    body.tidy();
    auto world = std::make_unique<HeatWorld>(std::move(body), settings, machine, progress);
    world->budget_ = budget;
    world->edited_ = edited;
    return world;
}

void HeatWorld::save(StateWriter& writer, Progress& progress) const {
    writer.flag(edited_);
    for (const auto entry : savedBudgetEntries) {
        writer.bigInteger(budget_.*entry);
    }
    SavedProperties row(body_.size()[0]);
    std::optional<Structure::RowId> previous;
    fields::forEachRow(body_.size(), progress, [&](int y, int z) {
        const Structure::RowId id = body_.structure().rowId(y, z);
        writer.flag(id != previous);
        if (std::exchange(previous, id) != id) {
            row.write(writer, body_.structure().row(id));
        }
        body_.saveRow(writer, y, z);
    });
}

std::vector<Advice> HeatWorld::review(const Settings& proposed) const {
    if (isPristine()) {
        return {};
    }
    if (laysNewScene(settings(), proposed)) {
        return {{"The new scene replaces every cell: materials, sources and temperatures."}};
    }
    if (sizeOf(proposed) != body_.size()) {
        return {{"The cells will be stretched to the new size, which can lose thin parts."}};
    }
    return {};
}

void HeatWorld::takeSettings(const Settings& settings, Progress& progress) {
    const bool newScene = laysNewScene(this->settings(), settings);
    const bool resizes = sizeOf(settings) != body_.size();
    if (!newScene && !resizes && boundariesOf(settings).blownAir == body_.boundaries().blownAir) {
        return adjustTo(settings);
    }
    dropCaches(); // Makes room for the new body.
    // It must also be able to run, once the old body is gone.
    const double needed = memoryNeeded(settings);
    if (const double more = needed - static_cast<double>(memoryUsed()); !machine().memory.makeRoom(more)) {
        throw machine().memory.refusal("This heat world", needed, more);
    }
    const bool afresh = newScene || (resizes && isPristine());
    Body body = afresh ? buildScene(settings, machine().memory, progress)
                       : rebuilt(body_, this->settings(), settings, machine().memory, progress);
    budget_.edits += body.totals(machine(), progress).quanta - body_.totals(machine(), progress).quanta;
    body.step = body_.step;
    body_ = std::move(body);
    edited_ = edited_ && !afresh;
    if (afresh) {
        sceneCautions_ = cautionsOfScene(settings);
    }
    setSettings(settings);
}

/// A schedule may call this at every step, so it touches only the cells that change.
void HeatWorld::adjustTo(const Settings& settings) {
    const bool newPower =
        HeatSink::isChosen().holdsIn(settings) && settings.value("power") != this->settings().value("power");
    if (newPower) { // This comes first, since nothing else can fail.
        const HeatSink sink(settings);
        sink.requireRoomForPower();
        body_.requireRoom();
        edit(sink.chip(), Edit::Setting, [&](Triple at, Cell& cell) {
            cell.properties.source = sink.sourceOf(at);
            return false;
        });
    }
    const Boundaries before = body_.boundaries();
    body_.setBoundaries(boundariesOf(settings));
    if (body_.boundaries().kinds != before.kinds) {
        dropCaches();
    }
    if (body_.boundaries().outsideTemperature != before.outsideTemperature) {
        editRows({{}, body_.size()}, Edit::Setting, [&](int y, int z) -> std::int64_t {
            const std::span<const float> same(body_.temperatures().row(y, z), body_.size()[0]);
            return before.blownAir ? body_.setTemperatures({0, y, z}, same) : 0;
        });
    }
    setSettings(settings);
}

void HeatWorld::takeSteps(const BigInt& steps, Progress& progress) {
    if (steps <= 0) {
        return;
    }
    try {
        if (!stepper_) {
            stepper_.emplace(body_, machine(), progress);
        }
        stepper_->replan(body_, progress);
    } catch (const Cancelled&) {
        return;
    }

    const BigInt longestPass = std::numeric_limits<int>::max();
    for (BigInt left = steps; left > 0 && !progress.shouldYield();) {
        const int taken = stepper_->pass(body_, static_cast<int>(*std::min(left, longestPass).toInt64()),
                                         budget_, progress);
        left -= taken;
        progress.report((steps - left).toDouble() / steps.toDouble());
    }
}

void HeatWorld::clear(Progress& progress) {
    dropCaches(); // Makes room for the cooled temperatures.
    budget_.edits += body_.cool(progress);
    edited_ = true;
}

void HeatWorld::editRows(const fields::Region& region, Edit what,
                         FunctionRef<std::int64_t(int, int)> editRow) {
    if (what != Edit::Setting) {
        body_.requireRoom();
        edited_ = true;
    }
    std::int64_t added = 0;
    region.forEachRow([&](int y, int z) {
        const Structure::RowId before = body_.structure().rowId(y, z);
        added += editRow(y, z);
        if (stepper_ && body_.structure().rowId(y, z) != before) {
            stepper_->noteNewRow(body_, y, z);
        }
    });
    if (stepper_) {
        stepper_->noteTemperatures(body_, region);
    }
    (what == Edit::Field && body_.step == 0 ? budget_.initial : budget_.edits) += added;
    body_.tidy();
}

void HeatWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    if (style.view != materialView) {
        return FieldWorld::paint(viewport, style, image);
    }
    static const fields::Palette palette = fields::paletteOf(kind().views[materialView]);
    const bool marks = style.shows(marksLayer());
    const auto shade = [&](const Triple& cell) -> int {
        return swatchOf(body_.properties(cell), body_.boundaries(), marks);
    };
    paintShades(palette, shade, viewport, style, image);
}

void HeatWorld::findSolids(const PaintStyle& style, int y, int z, std::span<const int> xs,
                           std::uint8_t* solids) const {
    static const LayerSpec layer = marksLayer();
    const bool marks = style.view == materialView && style.shows(layer);
    const Boundaries boundaries = body_.boundaries();
    const PackedCell* row = body_.structure().row(y, z).data();
    std::ranges::transform(xs, solids, [&](int x) { return swatchOf(unpacked(row[x]), boundaries, marks); });
}

Readings HeatWorld::probe(const Position& cell) const {
    Readings readings = FieldWorld::probe(cell);
    if (const std::optional<Triple> at =
            cellAt(cell)) { // The material comes first, and `fixed` is yes or no.
        const auto material = std::ranges::find(readings, "material", &Reading::key);
        std::rotate(readings.begin(), material, material + 1);
        std::ranges::find(readings, "fixed", &Reading::key)->value = body_.properties(*at).fixed;
    }
    return readings;
}

std::optional<double> HeatWorld::statistic(std::string_view key) const {
    const auto wanted = std::ranges::find(temperatureKeys, key);
    return wanted == temperatureKeys.end()
               ? World::statistic(key)
               : temperaturesOf(body_.totals(machine()), body_.size())[wanted - temperatureKeys.begin()];
}

std::vector<double> HeatWorld::forecast(std::string_view key, std::int64_t mostSteps,
                                        const Progress& progress) const {
    const auto wanted = std::ranges::find(temperatureKeys, key);
    if (wanted == temperatureKeys.end() || !stepper_) {
        return {};
    }
    stepper_->replan(body_, progress);
    const auto limit =
        static_cast<int>(std::clamp<std::int64_t>(mostSteps, 0, std::numeric_limits<int>::max()));
    std::vector<double> values;
    std::ranges::transform(stepper_->lookAhead(body_, limit, progress), std::back_inserter(values),
                           [&](const Totals& totals) {
                               return temperaturesOf(totals, body_.size())[wanted - temperatureKeys.begin()];
                           });
    return values;
}

Readings HeatWorld::measure() const {
    const Totals totals = body_.totals(machine());
    const auto [mean, lowest, highest] = temperaturesOf(totals, body_.size());
    const Power power = body_.power(machine());
    const std::string budget = "Energy budget";
    return {{temperatureKeys[0], "Mean temperature", mean, "Temperature", true},
            {temperatureKeys[1], "Lowest temperature", lowest, "Temperature"},
            {temperatureKeys[2], "Highest temperature", highest, "Temperature", true},
            {"energy_budget.stored", "Energy stored", energyOf(totals.quanta), budget},
            {"energy_budget.initial", "Energy at the start", energyOf(budget_.initial), budget},
            {"energy_budget.sources", "From sources", energyOf(budget_.sources), budget},
            {"energy_budget.fixed_cells", "From fixed cells", energyOf(budget_.fixedCells), budget},
            {"energy_budget.boundaries", "Through boundaries", energyOf(budget_.boundaries), budget},
            {"energy_budget.clamping", "From clamping", energyOf(budget_.clamping), budget},
            {"energy_budget.edits", "From edits", energyOf(budget_.edits), budget},
            {"ledger_error.energy", "Ledger error", energyOf(totals.quanta - budget_.total()), budget},
            {"power.in", "Power in", energyOf(power.in), "Power"},
            {"power.out", "Power out", energyOf(power.out), "Power"}};
}

std::vector<Advice> HeatWorld::cautions() const {
    std::vector<Advice> cautions = sceneCautions_;
    if (HeatSink::isChosen().holdsIn(settings())) {
        if (const std::optional<std::string> loss = HeatSink(settings()).lossInRounding()) {
            cautions.push_back({fmt::format("The temperatures are not exact, because {}.", *loss)});
        }
    }
    constexpr double beyondRounding = 0.01; // Ten thousand quanta. Rounding clamps single ones, and rarely.
    if (std::abs(energyOf(budget_.clamping)) > beyondRounding) {
        cautions.push_back(
            {"Before this world was saved, cells were held at the highest or the lowest temperature "
             "against their sources or sinks, so its temperatures are not to be trusted."});
    }
    return cautions;
}

std::unique_ptr<World> HeatWorld::copyOnto(const Machine& machine, Progress& progress) const {
    return std::unique_ptr<World>(new HeatWorld(*this, machine, progress));
}

} // namespace cellarium::heat
