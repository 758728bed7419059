#pragma once

#include "run/means.hpp"
#include "runner/event.hpp"
#include "runner/series.hpp"

namespace cellarium::runner {

/// What the window wants to see.
struct FrameRequest {
    std::vector<Viewport> viewports;
    PaintStyle style;
    std::optional<Position> probe;
    /// If given, it takes the place of the style's index, which a new model may have outdated. A world that
    /// lacks this view is shown in its first.
    std::string viewName;
    bool operator==(const FrameRequest&) const = default;
};

/// The request's style for a world of this kind.
PaintStyle styleFor(const WorldKind& kind, const FrameRequest& request);

/// All that is shown of a world at one moment. It shares nothing with the world, so the window reads it
/// without a lock while the world moves on. Its large parts are constant, and shared from one frame to the
/// next.
struct Frame {
    static constexpr std::size_t statisticsSamples =
        2048; ///< Half of them still give each pixel of a plot a point.
    static constexpr std::size_t probeSamples = 600; ///< Ten seconds of frames.

    Settings settings;
    std::shared_ptr<const Origin> origin;     ///< Differs from world to world; null while there is none.
    std::shared_ptr<const Notes> editedNotes; ///< See notes().
    BigInt step;
    BigInt earliestStep;
    LatestEdits latestEdits; ///< With those that lie ahead, which are the user's work too.
    BigInt furthestStep;     ///< That has been reached since the last edit.
    std::shared_ptr<const std::vector<EditMark>> editMarks = std::make_shared<std::vector<EditMark>>();
    /// See World::chronicle(). After going back, it still has what lies ahead.
    std::shared_ptr<const Chronicle> chronicle;
    bool canReturn = false; ///< See Timeline::canReturn().
    Extent extent;
    std::vector<LegendSwatch> states; ///< See World::states().
    std::optional<Box> content;

    FrameRequest request;
    std::vector<std::shared_ptr<const Image>>
        pictures; ///< One for each viewport; empty if the world is too flat.
    /// For each slice, the picture in WorldKind::outlinedView. Null where there is none to outline.
    std::vector<std::shared_ptr<const Image>> regions;
    PaintStyle style; ///< The request's, with the view and range that it has led to.
    std::vector<Advice> cautions;
    Series statistics{statisticsSamples, Series::WhenFull::Thin};
    std::optional<run::Means> means;                          ///< Of the statistics: see meansJob().
    Series probe{probeSamples, Series::WhenFull::DropOldest}; ///< Since the probe came to its cell.
    Explanation explanation;                                  ///< Of that cell.

    double rate = 0;       ///< In steps per second; 0 when paused or not yet known.
    std::string undoLabel; ///< Empty where there is nothing to undo.
    std::string redoLabel;
    /// Of the latest edit that had one, on the way to this state. By it, a tool can follow Undo and Redo.
    Gesture lastGesture = Gesture::None;
    std::uint64_t revision = 0; ///< See Runner::revision().

    [[nodiscard]] Version version() const { return {latestEdits, step, editedNotes}; }
    /// There must be a world.
    [[nodiscard]] const Notes& notes() const { return editedNotes ? *editedNotes : origin->notes; }
};

} // namespace cellarium::runner
