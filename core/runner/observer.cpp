#include "runner/observer.hpp"

#include "world/legend.hpp"

#include <utility>

namespace cellarium::runner {
namespace {

std::shared_ptr<const Image> painted(const World& world, const Viewport& viewport, const PaintStyle& style) {
    auto picture = std::make_shared<Image>();
    if (viewport.width > 0 && viewport.height > 0 &&
        (viewport.projection == Projection::Top ||
         (viewport.projection == Projection::Tilted ? world.kind().isLand : world.kind().dimensions == 3))) {
        world.paint(viewport, style, *picture);
    }
    return picture;
}

} // namespace

PaintStyle styleFor(const WorldKind& kind, const FrameRequest& request) {
    PaintStyle style = request.style;
    if (request.viewName.empty()) {
        return style;
    }
    const auto view = std::ranges::find(kind.views, request.viewName, &ViewSpec::name);
    if (view == kind.views.end()) { // The range was that of another field.
        return {0, style.layers, style.ofKind};
    }
    style.view = view - kind.views.begin();
    return style;
}

void Observer::sample() {
    if (!timeline_.hasWorld()) {
        return;
    }
    const World& world = timeline_.world();
    Readings readings = world.statistics();
    followRun(readings);
    const Version furthest = timeline_.furthestVersion();
    const bool isEdited = known_.origin != timeline_.origin() || known_.latestEdits != furthest.edits;
    // A new edit or world leaves the furthest step behind. Undo, Redo and going back keep it on the timeline.
    const bool branches = known_.origin != timeline_.origin() || furthest.edits.any > newestEdit_;
    newestEdit_ = std::max(newestEdit_, furthest.edits.any);
    known_.furthestStep =
        std::max({branches ? furthest.step : known_.furthestStep, furthest.step, world.step()});
    if (std::exchange(markedEdits_, timeline_.version().edits) != timeline_.version().edits || isEdited ||
        known_.earliestStep != timeline_.earliestStep()) {
        known_.editMarks = std::make_shared<std::vector<EditMark>>(timeline_.editMarks());
    }
    if (isEdited || world.step() >= chronicleStep_) { // Otherwise the same things will happen again.
        known_.chronicle = world.chronicle();
        chronicleStep_ = world.step();
    }
    if (known_.origin != timeline_.origin()) {
        known_.origin = timeline_.origin();
        known_.probe.clear();
    }
    picturesAreStale_ = true;
    known_.settings = world.settings();
    known_.step = world.step();
    known_.earliestStep = timeline_.earliestStep();
    known_.latestEdits = furthest.edits;
    known_.editedNotes = furthest.editedNotes;
    known_.canReturn = timeline_.canReturn();
    known_.undoLabel = timeline_.undoLabel();
    known_.redoLabel = timeline_.redoLabel();
    known_.lastGesture = timeline_.lastGesture();
    known_.extent = world.extent();
    known_.states = world.states();
    known_.content = world.content();
    known_.statistics.add(known_.step, std::move(readings));
    known_.means = means_.means(known_.statistics.latest());
    known_.cautions = world.allCautions();
    sampleProbe();
}

void Observer::followRun(const Readings& readings) {
    constexpr std::size_t mostLeftRuns = 8;
    const auto leftRunWith = [this](const std::shared_ptr<const Origin>& origin, const Version& state) {
        return std::ranges::find_if(leftRuns_, [&](const LeftRun& left) {
            return left.origin.lock() == origin && left.edits == state.edits &&
                   left.statistics.samples().back()->step >= state.step;
        });
    };
    const Version present = timeline_.version();
    const bool isOtherWorld = known_.origin != timeline_.origin();
    if ((isOtherWorld || present.step < known_.step) && known_.statistics.samples().size() > 1 &&
        leftRunWith(known_.origin, {markedEdits_, known_.step}) == leftRuns_.end()) {
        leftRuns_.push_front({known_.origin, markedEdits_, known_.statistics});
        if (leftRuns_.size() > mostLeftRuns) {
            leftRuns_.pop_back();
        }
    }
    if (isOtherWorld) {
        known_.statistics.read(timeline_.origin()->plot, readings);
    }
    const auto countSoFar = [&](const Series& series) {
        return std::ranges::lower_bound(series.samples(), present.step, std::less(), &Series::Sample::step) -
               series.samples().begin();
    };
    if (const auto left = leftRunWith(timeline_.origin(), present);
        left != leftRuns_.end() && countSoFar(left->statistics) > countSoFar(known_.statistics)) {
        known_.statistics = left->statistics;
    }
}

void Observer::sampleProbe() {
    if (known_.request.probe) {
        known_.probe.add(known_.step, timeline_.world().probe(*known_.request.probe));
    }
}

Frame Observer::frame(const FrameRequest& request) {
    if (!timeline_.hasWorld()) {
        return known_;
    }
    const FrameRequest before = std::exchange(known_.request, request);
    if (request.probe != before.probe) {
        known_.probe.clear();
        sampleProbe();
    }
    // The flag stays set until all pictures are painted, in case one of them throws.
    const bool stale = std::exchange(picturesAreStale_, true) || request.style != before.style ||
                       request.viewName != before.viewName ||
                       request.viewports.size() != before.viewports.size();
    const World& world = timeline_.world();
    if (stale) {
        known_.style = withFittedRange(world, styleFor(world.kind(), request));
    }
    if (request.probe && (stale || request.probe != before.probe)) {
        known_.explanation = world.explain(*request.probe, known_.style);
    }
    const std::optional<std::size_t> outlined = world.kind().outlinedView;
    known_.pictures.resize(request.viewports.size());
    known_.regions.resize(request.viewports.size());
    for (std::size_t i = 0; i < request.viewports.size(); ++i) {
        const Viewport& viewport = request.viewports[i];
        if (stale || viewport != before.viewports[i]) {
            known_.pictures[i] = painted(world, viewport, known_.style);
            const bool hasRegions =
                outlined && outlined != known_.style.view && !canBeTurned(viewport.projection);
            known_.regions[i] =
                hasRegions ? painted(world, viewport, {*outlined, request.style.layers}) : nullptr;
        }
    }
    picturesAreStale_ = false;
    return known_;
}

} // namespace cellarium::runner
