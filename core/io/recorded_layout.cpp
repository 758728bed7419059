#include "io/recorded_layout.hpp"

#include "base/text.hpp"
#include "world/field_access.hpp"
#include "world/schedule.hpp"

#include <fmt/format.h>
#include <map>
#include <set>

namespace cellarium::io {
namespace {

/// A few changes that do to a world all the kinds of thing that its schedule will: each row that has a new
/// choice or whole number, and then the lowest and the highest value of each real number.
std::vector<Assignments> changesToTry(const World& world, const BigInt& lastStep, const Progress& progress) {
    std::vector<Assignments> trials;
    std::set<Assignments::value_type> seen;
    std::map<std::string, ValueRange> ranges;
    const auto addRow = [&](const Assignments& row) {
        Assignments others;
        bool isNew = false;
        for (const auto& [name, value] : row) {
            if (world.settings().spec(name).type == SettingType::Real) {
                const double number = parseReal(value).value();
                ValueRange& range = ranges.emplace(name, ValueRange{number, number}).first->second;
                range = {std::min(range.low, number), std::max(range.high, number)};
            } else {
                others.emplace_back(name, value);
                isNew |= seen.insert(others.back()).second;
            }
        }
        if (isNew) {
            trials.push_back(others);
        }
    };
    Settings unramped = world.settings();
    unramped.set(rampKey.name, "0");
    const Schedule rows(unramped);
    for (auto step = rows.nextChangeAfter(world.step()); step && *step <= lastStep;
         step = rows.nextChangeAfter(*step)) {
        progress.throwIfCancelled();
        addRow(rows.changesAt(*step));
    }
    // A ramp may be on its way to a row beyond the last step.
    const Settings atEnd = world.schedule().caughtUp(world.settings(), lastStep);
    for (const std::string& name : rows.names()) {
        if (atEnd.value(name) != world.settings().value(name)) {
            addRow({{name, toText(atEnd.value(name))}});
        }
    }
    for (const auto end : {&ValueRange::low, &ValueRange::high}) {
        for (const auto& [name, range] : ranges) {
            trials.push_back({{name, toText(SettingValue(range.*end))}});
        }
    }
    return trials;
}

/// Both worlds have the same size.
bool differIn(std::size_t field, const World& one, const World& other, const Progress& progress) {
    const Extent extent = one.extent();
    const Rect area = clipped(extent.edges.value());
    std::array rows{std::vector<float>(area.width), std::vector<float>(area.width)};
    for (std::int64_t row = 0; row < area.height * extent.depth; ++row) {
        progress.throwIfCancelled();
        one.readField(field, row % area.height, row / area.height, rows[0]);
        other.readField(field, row % area.height, row / area.height, rows[1]);
        if (!std::ranges::equal(as_bytes(std::span(rows[0])),
                                as_bytes(std::span(rows[1])))) { // NaN equals NaN.
            return true;
        }
    }
    return false;
}

} // namespace

RecordedLayout::RecordedLayout(const World& world)
    : settings(world.settings()),
      extent(world.extent()),
      states(stateNamesOf(world)),
      fields(presentFieldsOf(world)) {}

std::string RecordedLayout::misfitOf(const World& world) const {
    const RecordedLayout now(world);
    if (&now.settings.table() != &settings.table()) {
        return "another model";
    }
    if (now.extent.edges != extent.edges || now.extent.depth != extent.depth) {
        return "another size";
    }
    return now.states != states ? "other states" : now.fields != fields ? "other fields" : "";
}

std::vector<bool> fieldsThatChange(const World& world, const BigInt& lastStep, const Progress& progress) {
    const auto isStepped = [](const FieldSpec& field, const World& in) {
        return field.changes || (field.changesWith != nullptr && field.changesWith(in.settings()));
    };
    std::vector<bool> changes;
    std::ranges::transform(world.kind().fields, std::back_inserter(changes),
                           [&](const FieldSpec& field) { return isStepped(field, world); });
    if (lastStep <= world.step()) {
        return changes;
    }
    // No table says what a setting does to the fields, so it is tried on a copy.
    const RecordedLayout layout(world);
    Progress quiet = progress.quietPart();
    std::unique_ptr<World> copy;
    for (const Assignments& trial : changesToTry(world, lastStep, progress)) {
        try {
            if (!copy) {
                copy = world.snapshot(quiet);
            }
            Settings settings = copy->settings();
            settings.assign(trial);
            copy->apply(settings, quiet);
        } catch (const Cancelled&) {
            throw;
        } catch (const Error&) { // As where the copy has no room. Recording every field is always right.
            changes.assign(changes.size(), true);
            break;
        }
        if (const std::string misfit = layout.misfitOf(*copy); !misfit.empty()) {
            throw SettingError(fmt::format(
                "one NetCDF file cannot follow this schedule, in which {} gives the world {}; record the "
                "runs before and after it apart",
                joined(trial, ", ",
                       [](const auto& each) { return each.first + " = " + excerpt(each.second); }),
                misfit));
        }
        for (const std::size_t field : layout.fields) {
            changes[field] = changes[field] || isStepped(world.kind().fields[field], *copy) ||
                             differIn(field, world, *copy, progress);
        }
    }
    return changes;
}

} // namespace cellarium::io
