#pragma once

#include "runner/frame.hpp"
#include "runner/recent_means.hpp"

#include <deque>

namespace cellarium::runner {

/// Looks at a timeline's world on the simulation thread: keeps the history of its readings and makes frames.
///
/// Sampling and painting are apart because they have different rates. The plots need a sample after each
/// slice of a run, whether or not a frame follows. A move of the camera needs a frame, though there is
/// nothing to sample.
class Observer {
public:
    Observer(const WorldKind& kind, const Timeline& timeline, RecentMeans& means)
        : timeline_(timeline), means_(means), known_{Settings(kind.settings)} {}

    /// Takes the readings of a world that has changed.
    void sample();
    /// The world as of the last sample(). Pictures that are still right are not painted again.
    [[nodiscard]] Frame frame(const FrameRequest& request);
    [[nodiscard]] const Series& statistics() const { return known_.statistics; }

private:
    /// The statistics of a run that has been left, to which Undo or Redo may return in one leap.
    struct LeftRun {
        std::weak_ptr<const Origin> origin;
        LatestEdits edits;
        Series statistics;
    };

    /// Before the frame takes the world's new state.
    void followRun(const Readings& readings);
    void sampleProbe();

    const Timeline& timeline_;
    RecentMeans& means_;
    Frame known_;
    std::deque<LeftRun> leftRuns_; ///< The last few, with the latest first.
    LatestEdits markedEdits_;      ///< Those that had been made when the frame got its marks.
    std::uint64_t newestEdit_ = 0; ///< A greater number is that of a new edit, and not of Redo.
    BigInt chronicleStep_;         ///< Of the world that the frame's chronicle came from.
    bool picturesAreStale_ = true;
};

} // namespace cellarium::runner
