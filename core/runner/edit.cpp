#include "runner/edit.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace cellarium::runner {
namespace {

/// Touches one cell with a brush, and says whether that changed it.
bool changesCell(World& world, const std::string& brush, const Position& cell, int state) {
    const Readings before = world.probe(cell);
    world.brush({.brush = brush, .from = cell, .to = cell, .state = state});
    return !std::ranges::equal(before, world.probe(cell), {}, &Reading::value, &Reading::value);
}

} // namespace

Gesture newGesture() {
    static std::atomic<std::uint64_t> count = 0;
    return Gesture{++count};
}

Edit settingsEdit(std::string label, const SettingsTable& table, Assignments changes) {
    const bool readsFile = std::ranges::any_of(changes, [&](const auto& change) {
        const auto spec = std::ranges::find(table, change.first, &SettingSpec::name);
        // A row that only a new model brings may be a file.
        return spec == table.end() || spec->type == SettingType::File || spec->type == SettingType::Table ||
               (spec->namesFile != nullptr && spec->namesFile(change.second));
    });
    return {.label = std::move(label),
            .apply =
                [changes = std::move(changes)](World& world, Progress& progress) {
                    Settings settings = world.settings();
                    settings.assign(changes);
                    world.apply(settings, progress);
                },
            .repeatable = !readsFile,

            .onlySettings = true};
}

Assignments changesBetween(const Settings& from, const Settings& to) {
    Assignments changes;
    Settings reached = from;
    // The first pass reaches the table of `to`. The last puts right whatever presets have implied.
    for (int pass = 0; pass < 3; ++pass) {
        for (const SettingSpec& spec : to.table()) {
            if ((pass > 0 || spec.shapesTable) && reached.value(spec.name) != to.value(spec.name)) {
                changes.emplace_back(spec.name, to.text(spec.name));
            }
        }
        reached.assign(changes);
    }
    return changes;
}

StrokeEdits::StrokeEdits(const WorldKind& kind, const BrushSpec& brush, Stroke start)
    : label_(brush.label), last_(std::move(start)), brush_(std::make_shared<std::string>(brush.name)) {
    last_.to = last_.from;
    last_.brush = brush.name;
    if (brush.name == kind.brushes.front().name && !brush.hasStrength && last_.size == 1) {
        toggle_ = brush.opposite;
    }
}

Edit StrokeEdits::lineTo(const Position& cell) {
    last_.from = std::exchange(last_.to, cell);
    auto apply = [piece = last_, toggle = std::exchange(toggle_, {}), brush = brush_, first = last_.brush,
                  hasChosen = std::make_shared<bool>()](World& world, Progress&) {
        if (!toggle.empty()) {
            const bool toggles = world.states().empty() ? changesCell(world, toggle, piece.from, piece.state)
                                                        : !changesCell(world, first, piece.from, piece.state);
            // The choice is made once, since a replay under other settings may find another cell here.
            if (!std::exchange(*hasChosen, true) && toggles) {
                *brush = toggle;
            }
        }
        Stroke stroke = piece;
        stroke.brush = *brush;
        world.brush(stroke);
    };
    return {.label = label_, .apply = std::move(apply), .gesture = gesture_};
}

} // namespace cellarium::runner
