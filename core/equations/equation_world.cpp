#include "equations/equation_world.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "equations/summary.hpp"
#include "world/legend.hpp"
#include "world/schedule.hpp"

#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace cellarium::equations {
namespace {

Calculation termsOf(const Model& model, const Scheme& scheme) {
    std::vector<const Formula*> formulas(model.terms.size());
    std::ranges::transform(model.terms, formulas.begin(), [](const Term& term) { return &term.formula; });
    return valuesOf(model, scheme, formulas);
}

/// Throws a LimitError now, and not at the first step.
void requireRoomFor(const Settings& settings, const Machine& machine, bool fieldsAreNew) {
    const Definition& definition = definitionOf(settings);
    stepOf(definition.model, schemeOf(settings));
    termsOf(definition.model, schemeOf(settings));
    if (fieldsAreNew) {
        machine.memory.requireRoom(kindOf(settings).memoryNeeded(settings), "This world");
    }
}

struct Statistic {
    std::string_view group; ///< Of its key.
    const char* label;
    double Summary::* figure;
};
constexpr std::array statisticsOfField{Statistic{"means.", "Mean ", &Summary::mean},
                                       Statistic{"minima.", "Least ", &Summary::least},
                                       Statistic{"maxima.", "Greatest ", &Summary::greatest}};

/// The field and the figure that a key names, if it names any.
std::optional<std::pair<std::size_t, double Summary::*>> figureNamed(std::string_view key,
                                                                     const Model& model) {
    for (const Statistic& statistic : statisticsOfField) {
        const auto field = std::ranges::find(model.fields, key.substr(key.find('.') + 1), &ModelField::name);
        if (key.starts_with(statistic.group) && field != model.fields.end()) {
            return {{field - model.fields.begin(), statistic.figure}};
        }
    }
    return std::nullopt;
}

void saveReal(StateWriter& writer, double number) {
    writer.integer<std::uint64_t>(std::bit_cast<std::uint64_t>(number));
}

double loadReal(StateReader& reader, std::string_view what) {
    const auto number = std::bit_cast<double>(reader.integer<std::uint64_t>());
    StateReader::requireInRange(std::isfinite(number), what);
    return number;
}

} // namespace

std::unique_ptr<World> EquationWorld::create(const Settings& given, const Machine& machine,
                                             Progress& progress) {
    const Settings settings = Schedule(given).caughtUp(given, 0); // A start may read what it sets.
    requireRoomFor(settings, machine, true);
    MapFacts maps;
    fields::State state = startingState(settings, inputsOf(definitionOf(settings).model, settings, {}),
                                        nullptr, maps, machine, progress);
    return std::make_unique<EquationWorld>(settings, std::move(state), Clock(), std::move(maps), machine);
}

std::unique_ptr<World> EquationWorld::load(StateReader& reader, const Settings& settings, const BigInt& step,
                                           const Machine& machine, Progress& progress) {
    requireRoomFor(settings, machine, true);
    fields::State state(definitionOf(settings).table, fields::sizeOf(settings), machine.memory);
    state.step = fields::savedStep(step);
    const Clock clock{reader.integer<std::int64_t>("the clock", 0, state.step),
                      loadReal(reader, "the clock")};
    MapFacts maps;
    if (const char* what = "the place on the map"; reader.flag(what)) {
        maps.place = {loadReal(reader, what), loadReal(reader, what), loadReal(reader, what),
                      loadReal(reader, what), reader.text(what, 1 << 20)};
    }
    fields::forEachRow(state.size(), progress, [&](int y, int z) { state.loadRow(reader, y, z); });
    return std::make_unique<EquationWorld>(settings, std::move(state), clock, std::move(maps), machine);
}

void EquationWorld::save(StateWriter& writer, Progress& progress) const {
    writer.integer<std::int64_t>(inputs_.clock.step);
    saveReal(writer, inputs_.clock.time);
    writer.flag(maps_.place.has_value());
    if (const std::optional<MapPlace>& place = maps_.place) {
        for (const double number : {place->west, place->north, place->cellWidth, place->cellHeight}) {
            saveReal(writer, number);
        }
        writer.text(place->system);
    }
    fields::forEachRow(state_.size(), progress, [&](int y, int z) { state_.saveRow(writer, y, z); });
}

EquationWorld::EquationWorld(const Settings& settings, fields::State state, Clock clock, MapFacts maps,
                             const Machine& machine)
    : FieldWorld(settings, machine),
      definition_(&definitionOf(settings)),
      state_(std::move(state)),
      scheme_(schemeOf(settings)),
      inputs_(inputsOf(model(), settings, clock)),
      maps_(std::move(maps)) {}

std::unique_ptr<World> EquationWorld::copyOnto(const Machine& machine, Progress& progress) const {
    return std::make_unique<EquationWorld>(settings(), fields::State(state_, machine.memory, progress),
                                           inputs_.clock, maps_, machine);
}

void EquationWorld::dropCaches() {
    next_ = {};
    stepsInNext_ = 0;
    stepper_.reset();
    terms_.reset();
    stability_.reset();
}

std::vector<Advice> EquationWorld::review(const Settings& proposed) const {
    std::vector<Advice> advice;
    if (!std::ranges::equal(fields::sizeOf(proposed), state_.size(), std::greater_equal())) {
        advice.push_back({"Cells stay where they fit, and the rest are lost."});
    }
    const std::vector<ModelField>& coming = definitionOf(proposed).model.fields;
    std::vector<std::string> gone;
    for (const ModelField& field : model().fields) {
        const auto successor = std::ranges::find(coming, field.name, &ModelField::name);
        if (successor == coming.end()) {
            gone.push_back(field.name);
        } else if (!keptField(*successor, proposed, {state_, settings()})) {
            const bool hasMap = !proposed.text(mapSettingOf(field)).empty();
            advice.push_back({fmt::format("The field {} starts anew, {}.", field.name,
                                          hasMap ? "from its map" : "as some of its values have no name")});
        }
    }
    if (!gone.empty()) {
        advice.push_back(
            {fmt::format("The new model has no {}, whose values are lost.", joined(gone, " or "))});
    }
    return advice;
}

void EquationWorld::takeSettings(const Settings& settings, Progress& progress) {
    const bool isOtherKind = &settings.table() != &this->settings().table();
    const Definition& definition = isOtherKind ? definitionOf(settings) : *definition_;
    const Scheme scheme = schemeOf(settings);
    Clock clock = inputs_.clock;
    if (settings[dtKey] != this->settings()[dtKey]) {
        clock = {state_.step, inputs_.timeAt(state_.step)};
    }
    Inputs inputs = inputsOf(definition.model, settings, clock);

    const Predecessor before{state_, this->settings()};
    const bool isResized = fields::sizeOf(settings) != state_.size();
    const bool isRemade =
        isOtherKind || isResized || !std::ranges::all_of(model().fields, [&](const ModelField& field) {
            return keptField(field, settings, before).has_value();
        });
    if (isRemade || scheme != scheme_) {
        dropCaches(); // Also makes room for the new planes.
        requireRoomFor(settings, machine(), isResized);
    }
    if (isRemade) {
        MapFacts maps;
        state_ = startingState(settings, inputs, &before, maps, machine(), progress);
        maps_ = {maps.place ? maps.place : maps_.place, maps.cautions};
    }
    stepsInNext_ = 0;
    dtFirstOffered_.reset();
    definition_ = &definition;
    scheme_ = scheme;
    inputs_ = std::move(inputs);
    setSettings(settings);
}

void EquationWorld::takeSteps(const BigInt& steps, Progress& progress) {
    const std::vector<std::size_t>& changing = state_.table().stored(true);
    if (!changing.empty() && !stepper_) {
        next_ = fields::Planes<float>(state_.size(), machine().memory, state_.fields.count());
        stepper_ = std::make_unique<Evaluator>(stepOf(model(), scheme_), scheme_, state_, machine(),
                                               std::vector<int>(changing.begin(), changing.end()));
    }
    const std::int64_t count =
        *std::min(steps, BigInt(INT64_MAX / 4)).toInt64(); // More would take centuries.
    int longestPass = stepper_ ? stepper_->stepsPerPass() : 1 << 10;
    for (std::int64_t done = 0; done < count && !progress.shouldYield();) {
        const int ready = std::exchange(stepsInNext_, 0);
        const bool isReady = ready > 0 && ready <= count - done;
        const int pass =
            isReady ? ready : static_cast<int>(std::min<std::int64_t>(count - done, longestPass));
        if (!stepper_ || isReady ||
            takePass(pass, [&](const ResultRow& row) { return isSound(row, pass); }, progress)) {
            std::swap(state_.fields, next_);
            state_.step += pass;
            done += pass;
            progress.report(static_cast<double>(done) / static_cast<double>(count));
        } else if (pass == 1) {
            return refuseStep(progress);
        } else {
            longestPass = 1; // To stop just before the step that fails.
        }
    }
}

bool EquationWorld::takePass(int steps, TilePass::Check check, const Progress& progress) const {
    std::array<Grid, most::fields> results;
    for (int plane = 0; plane < next_.count(); ++plane) {
        results[plane] = gridOf(next_, plane);
    }
    return stepper_->run(state_, inputs_, steps, std::span(results).first(next_.count()), check, progress);
}

bool EquationWorld::isSound(const ResultRow& row, int steps) const {
    // Adding a rate never makes a value finite again, so such a field is checked only after the last step.
    const bool hasRate =
        model().fields[state_.table().stored(true)[row.result]].change == ModelField::Change::Rate;
    return (hasRate && row.step + 1 < steps) ||
           simd::kernelsFor<RowKernels>(machine().isa)
               .allFinite(row.cells.data(), static_cast<int>(row.cells.size()));
}

std::optional<double> EquationWorld::statistic(std::string_view key) const {
    if (const auto named = figureNamed(key, model())) {
        return summaryOf(state_, named->first, machine()).*named->second;
    }
    return key == "time" ? inputs_.timeAt(state_.step) : World::statistic(key);
}

std::vector<double> EquationWorld::forecast(std::string_view key, std::int64_t mostSteps,
                                            const Progress& progress) const {
    const int steps =
        static_cast<int>(std::clamp<std::int64_t>(mostSteps, 0, stepper_ ? stepper_->stepsPerPass() : 0));
    std::vector<double> values(steps);
    if (key == "time") {
        std::ranges::generate(values,
                              [this, step = state_.step]() mutable { return inputs_.timeAt(++step); });
        return values;
    }
    const auto named = figureNamed(key, model());
    if (steps < 2 || !named || !state_.table()[named->first].changes) {
        return {};
    }
    std::vector summarisers(steps, Summariser(state_.size(), machine()));
    const auto look = [&, plane = state_.table().planeOf(named->first)](const ResultRow& row) {
        if (row.result == plane) {
            summarisers[row.step].take(row.first, row.cells);
        }
        return isSound(row, steps);
    };
    stepsInNext_ = 0;
    if (!takePass(steps, look, progress)) {
        return {};
    }
    stepsInNext_ = steps;
    std::ranges::transform(summarisers, values.begin(),
                           [&](const Summariser& each) { return each.result().*named->second; });
    return values;
}

void EquationWorld::refuseStep(const Progress& progress) {
    if (!takePass(1, [](const ResultRow&) { return true; }, progress)) {
        return;
    }
    for (int plane = 0; plane < next_.count(); ++plane) {
        const ModelField& field = model().fields[state_.table().stored(true)[plane]];
        const std::optional<fields::Triple> cell = firstUnfitCell(field, next_, plane, state_.size());
        if (!cell) {
            continue;
        }
        const std::string place = cellText(*cell, scheme_.dimensions);
        if (!field.names.empty()) { // The step has put NaN in the place of its value.
            Evaluator next(valuesOf(model(), scheme_, std::array{&field.formula}), scheme_, state_,
                           machine());
            throw LimitError(fmt::format(
                "the next step would make {} {} at {}, but its names are for the whole numbers from 0 to {}",
                field.name, next.valuesInRow(state_, inputs_, *cell, (*cell)[0] + 1)[0][0], place,
                field.names.size() - 1));
        }
        const bool isNan = std::isnan(next_.row((*cell)[1], (*cell)[2], plane)[(*cell)[0]]);
        throw LimitError(fmt::format("the next step would make {} {} at {}; {}", field.name,
                                     isNan ? "no number (NaN)" : "infinite", place, adviceAfterFailure()));
    }
    CELLARIUM_ASSERT(false); // The same step has just failed its check.
}

std::string EquationWorld::adviceAfterFailure() const {
    const char* formulas = "look for a division by 0, or a root or logarithm of a negative number";
    if (std::ranges::count(model().fields, ModelField::Change::Rate, &ModelField::change) == 0) {
        return formulas;
    }
    const double dt = settings()[dtKey];
    const std::optional<Stability::Limit> limit = exceededLimit(true);
    if (limit && limit->isCertain) {
        return fmt::format("the {} is unstable at dt = {}, so start again with dt = {}", limit->cause, dt,
                           safeStepBelow(limit->dt));
    }
    return fmt::format("start again with a shorter step, such as dt = {:.3g}{}, or {}",
                       std::min(dt / 4, dtFirstOffered_.value_or(dt)),
                       scheme_.method == Method::Euler ? ", or with method = rk4 if the model has waves" : "",
                       formulas);
}

std::optional<Stability::Limit> EquationWorld::exceededLimit(bool looksEverywhere) const {
    if (!stability_) {
        stability_ = std::make_unique<Stability>(model(), scheme_);
    }
    std::optional<Stability::Limit> limit = stability_->limitIn(state_, inputs_, looksEverywhere, machine());
    const double excess = limit ? inputs_.values[inputs::dt] / limit->dt : 0;
    // A run that has already blown up says nothing about the step that would have been right.
    const bool isBlownUp = limit && !limit->isCertain && state_.step > 0 && excess > 100;
    if (excess <= 1 + 1e-6 || isBlownUp) {
        return std::nullopt;
    }
    dtFirstOffered_ = dtFirstOffered_.value_or(safeStepBelow(limit->dt));
    return limit;
}

std::vector<Advice> EquationWorld::cautions() const {
    std::vector<Advice> all = maps_.cautions;
    if (const std::optional<Stability::Limit> limit = exceededLimit(state_.step == 0)) {
        const double safe = std::max(safeStepBelow(limit->dt), settings().spec(dtKey.name).minimum);
        all.push_back({fmt::format("With dt = {}, the {} {} unstable: ripples from cell to cell grow without "
                                   "end. Here dt must be below {:.3g}; try {}.",
                                   settings()[dtKey], limit->cause, limit->isCertain ? "is" : "may be",
                                   limit->dt, safe),
                       fmt::format("Set dt to {}", safe),
                       {{dtKey.name, toText(SettingValue(safe))}}});
    }
    const auto withEdge =
        std::ranges::find_if(model().fields, [](const ModelField& field) { return field.edge.has_value(); });
    if (withEdge != model().fields.end() && scheme_.wraps(0) && scheme_.wraps(1) && scheme_.wraps(2)) {
        all.push_back(
            {fmt::format("The edge value of {} has no effect while the boundary is wrap.", withEdge->name),
             "Close the edges",
             {{"boundary", "closed"}}});
    }
    return all;
}

std::optional<Elapsed> EquationWorld::elapsed() const {
    return Elapsed{inputs_.timeAt(state_.step), settings().text("time-unit")};
}

Extent EquationWorld::extent() const {
    const double spacing = inputs_.values[inputs::spacing];
    Extent whole = FieldWorld::extent();
    whole.place = maps_.place.value_or(MapPlace{0, 0, spacing, spacing});
    whole.cellDepth = spacing;
    whole.lengthUnit = maps_.place ? "" : settings().text("length-unit");
    return whole;
}

void EquationWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    FieldWorld::paint(viewport, style.range ? style : withFittedRange(*this, style), image);
}

void EquationWorld::findSolids(const PaintStyle& style, int y, int z, std::span<const int> xs,
                               std::uint8_t* solids) const {
    const fields::FieldEntry& entry = state_.table()[style.view];
    const ValueRange scale = style.range.value_or(*entry.view.scale);
    const double least = !style.shows(hideLowLayer()) ? -INFINITY
                         : entry.categories.empty()   ? std::midpoint(scale.low, scale.high)
                                                      : 1;
    const float* row = state_.row(style.view, y, z);
    std::ranges::transform(xs, solids, [&](int x) { return static_cast<std::uint8_t>(row[x] >= least); });
}

Readings EquationWorld::probe(const Position& cell) const {
    Readings readings = FieldWorld::probe(cell);
    const std::optional<fields::Triple> at = cellAt(cell);
    if (!at || model().terms.empty()) {
        return readings;
    }
    if (!terms_) {
        terms_ = std::make_unique<Evaluator>(termsOf(model(), scheme_), scheme_, state_, machine());
    }
    const auto values = terms_->valuesInRow(state_, inputs_, *at, (*at)[0] + 1);
    for (std::size_t term = 0; term < values.size(); ++term) {
        const std::string& name = model().terms[term].name;
        const double value = values[term].front();
        readings.push_back(
            {name, name, std::isfinite(value) ? ReadingValue(value) : ReadingValue(), "Terms"});
    }
    return readings;
}

Readings EquationWorld::measure() const {
    Readings readings{
        {"time", withUnit("Time", settings().text("time-unit")), inputs_.timeAt(state_.step), "", true}};
    for (std::size_t field = 0; field < model().fields.size(); ++field) {
        const fields::FieldEntry& entry = state_.table()[field];
        const Summary summary = summaryOf(state_, field, machine());
        for (const auto& [group, label, figure] : statisticsOfField) {
            const bool isMean = figure == &Summary::mean;
            readings.push_back({std::string(group) + entry.name, label + entry.name, summary.*figure,
                                entry.changes ? withUnit(entry.name, entry.unit) : "",
                                isMean && entry.headline, isMean ? entry.colour : std::nullopt});
        }
    }
    return readings;
}

} // namespace cellarium::equations
