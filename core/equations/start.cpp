#include "equations/start.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "equations/step/evaluator.hpp"
#include "fields/field_world.hpp"
#include "fields/maps/map.hpp"
#include "world/field_access.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::equations {
namespace {

std::optional<fields::Triple> firstUnfit(const ModelField& field, const fields::State& state,
                                         std::size_t index) {
    return firstUnfitCell(field, state.table()[index].changes ? state.fields : state.fixed(),
                          state.table().planeOf(index), state.size());
}

/// Each cell takes the old one under its middle, since a mean of two names is none of them.
void pickNearest(fields::Map& map, int width, int height) {
    Booking booking(map.booking.account(), 1.0 * width * height * sizeof(double), "Resampling this map");
    std::vector<double> values;
    for (std::int64_t y = 0; y < height; ++y) {
        for (std::int64_t x = 0; x < width; ++x) {
            values.push_back(map.values[(2 * y + 1) * map.height / (std::int64_t{2} * height) * map.width +
                                        (2 * x + 1) * map.width / (std::int64_t{2} * width)]);
        }
    }
    if (map.place) {
        map.place->cellWidth *= static_cast<double>(map.width) / width;
        map.place->cellHeight *= static_cast<double>(map.height) / height;
    }
    map = {width, height, std::move(values), std::move(booking), map.place};
}

class Starter {
public:
    Starter(const Settings& settings, const Inputs& inputs, MapFacts& facts, const Machine& machine,
            Progress& progress)
        : state(definitionOf(settings).table, fields::sizeOf(settings), machine.memory),
          model_(definitionOf(settings).model),
          settings_(settings),
          inputs_(inputs),
          facts_(facts),
          machine_(machine),
          progress_(progress) {}

    void start(std::size_t index, const Predecessor* before) {
        const ModelField& field = model_.fields[index];
        const std::optional<std::size_t> kept =
            before != nullptr ? keptField(field, settings_, *before) : std::nullopt;
        const fields::Triple size = state.size();
        if (!kept || !std::ranges::equal(size, before->state.size(), std::less_equal())) {
            evaluateStart(index);
        }
        if (const std::string file = settings_.text(mapSettingOf(field)); !kept && !file.empty()) {
            namingSource(file, [&] { takeMap(index, file); });
        }
        if (kept) {
            fields::Region both{};
            std::ranges::transform(size, before->state.size(), both.end.begin(), std::ranges::min);
            both.forEachRow([&](int y, int z) {
                progress_.throwIfCancelled();
                std::copy_n(before->state.row(*kept, y, z), both.width(), state.editRow(index, y, z));
            });
        }
        if (const auto cell = firstUnfit(field, state, index)) {
            throw SettingError(
                fmt::format("{} would start as {} at {}{}", field.name,
                            fmt::format("{}", static_cast<float>(state.value(index, *cell))),
                            cellText(*cell, kindOf(settings_).dimensions),
                            field.names.empty()
                                ? "; look for a division by 0, or a root or logarithm of a negative number"
                                : fmt::format(", but its names are for the whole numbers from 0 to {}",
                                              field.names.size() - 1)));
        }
    }

    fields::State state;

private:
    void evaluateStart(std::size_t index) {
        const Scheme scheme = schemeOf(settings_);
        Calculation start = valuesOf(model_, scheme, std::array{&model_.fields[index].start});
        if (start.graph.isUniform(start.results[0])) { // It needs no compiling.
            std::vector<double> values(start.graph.size());
            start.graph.evaluate(inputs_.values, values);
            start.graph.evaluateAtTime(inputs_.timeAt(state.step), values);
            const float value = asFloat(values[static_cast<std::size_t>(start.results[0])]);
            Progress quiet = progress_.quietPart();
            fields::forEachRow(state.size(), quiet, [&](int y, int z) {
                std::fill_n(state.editRow(index, y, z), state.size()[0], value);
            });
            return;
        }
        const Grid plane = gridOf(state.table()[index].changes ? state.fields : state.editFixed(),
                                  state.table().planeOf(index));
        Evaluator(std::move(start), scheme, state, machine_)
            .run(state, inputs_, 1, {&plane, 1}, [](const ResultRow&) { return true; }, progress_);
        progress_.throwIfCancelled();
    }

    void takeMap(std::size_t index, const std::string& file) {
        const ModelField& field = model_.fields[index];
        const int width = state.size()[0];
        const int height = state.size()[1];
        const auto caution = [&](const std::string& text, std::string offer = {}, Assignments changes = {}) {
            facts_.cautions.push_back(
                {fmt::format("The map of {}: {}", field.name, text), std::move(offer), std::move(changes)});
        };
        const auto whole = [](std::int64_t columns, std::int64_t rows) { return Rect{0, 0, columns, rows}; };
        Progress quiet = progress_.quietPart();
        fields::Map map = fields::readMap(file, {whole, machine_.memory, quiet, field.name});
        for (const std::string& warning : map.warnings) {
            caution(warning);
        }
        if (const auto fitting = std::max(std::llround(1.0 * width * map.height / map.width), 1LL);
            std::abs(fitting - height) > 1) {
            caution(fmt::format(
                        "it has {} × {} cells, and is stretched to {} × {}. A height of {} keeps its shape.",
                        map.width, map.height, width, height, fitting),
                    "Keep its shape", {{"height", std::to_string(fitting)}});
        }
        if (field.names.empty()) {
            map = fields::resampled(std::move(map), width, height, quiet);
        } else {
            pickNearest(map, width, height);
        }
        facts_.place = facts_.place ? facts_.place : map.place;

        fields::forEachRow(state.size(), quiet, [&](int y, int z) {
            float* row = state.editRow(index, y, z);
            for (int x = 0; x < width; ++x) {
                const double value = map.values[std::int64_t{y} * width + x];
                row[x] = std::isnan(value) ? row[x] : asFloat(value);
            }
        });
        if (const auto missing =
                std::ranges::count_if(map.values, [](double value) { return std::isnan(value); });
            missing > 0) {
            caution(
                fmt::format("{} of the cells have no data, and take the field's start.", grouped(missing)));
        }
    }

    const Model& model_;
    const Settings& settings_;
    const Inputs& inputs_;
    MapFacts& facts_;
    const Machine& machine_;
    Progress& progress_;
};

} // namespace

std::optional<std::size_t> keptField(const ModelField& field, const Settings& settings,
                                     const Predecessor& before) {
    const std::vector<fields::FieldEntry>& entries = before.state.table().entries();
    const std::size_t index =
        std::ranges::find(entries, field.name, &fields::FieldEntry::name) - entries.begin();
    if (index == entries.size()) {
        return std::nullopt;
    }
    const std::string map = settings.text(mapSettingOf(field));
    const bool isStretched =
        field.change == ModelField::Change::None && fields::sizeOf(settings) != before.state.size();
    const bool takesMap = !map.empty() && (isStretched || map != before.settings.text(mapSettingOf(field)));
    const bool mayLackNames = !field.names.empty() && field.names != entries[index].categories;
    return takesMap || (mayLackNames && firstUnfit(field, before.state, index)) ? std::nullopt
                                                                                : std::optional(index);
}

fields::State startingState(const Settings& settings, const Inputs& inputs, const Predecessor* before,
                            MapFacts& facts, const Machine& machine, Progress& progress) {
    Starter starter(settings, inputs, facts, machine, progress);
    starter.state.step = before != nullptr ? before->state.step : 0;
    const std::size_t count = starter.state.table().entries().size();
    for (std::size_t field = 0; field < count; ++field) {
        progress.report(static_cast<double>(field) / static_cast<double>(count));
        starter.start(field, before);
    }
    return std::move(starter.state);
}

std::optional<fields::Triple> firstUnfitCell(const ModelField& field, const fields::Planes<float>& planes,
                                             int plane, fields::Triple size) {
    const auto isUnfit = [&](float value) {
        return field.names.empty() ? !std::isfinite(value)
                                   : value != std::floor(value) || value < 0 ||
                                         value >= static_cast<float>(field.names.size());
    };
    for (int line = 0; line < size[1] * size[2]; ++line) {
        const std::span row(planes.row(line % size[1], line / size[1], plane), size[0]);
        if (field.names.empty() && !anyOutside(row, -FLT_MAX, FLT_MAX)) { // That is quicker.
            continue;
        }
        if (const auto found = std::ranges::find_if(row, isUnfit); found != row.end()) {
            return {{static_cast<int>(found - row.begin()), line % size[1], line / size[1]}};
        }
    }
    return std::nullopt;
}

std::string cellText(fields::Triple cell, int dimensions) {
    return fmt::format("x = {}, y = {}{}", cell[0], cell[1],
                       dimensions == 3 ? fmt::format(", z = {}", cell[2]) : "");
}

} // namespace cellarium::equations
