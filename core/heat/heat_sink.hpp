#pragma once

#include "base/settings.hpp"
#include "heat/body.hpp"

namespace cellarium::heat {

/// The shape of the scene "finned-sink", in whole cells, so that all its fins are alike.
class HeatSink {
public:
    explicit HeatSink(const Settings& settings);

    /// Holds in this scene.
    static Condition isChosen() { return {"scene", {"finned-sink"}}; }
    static SettingsTable settings();

    [[nodiscard]] bool isMetal(Triple cell) const;
    /// The chip is the middle of the base, and has all the power.
    [[nodiscard]] bool isChip(Triple cell) const;
    [[nodiscard]] float sourceOfChipCell() const { return source_; }

private:
    /// The cells from `first` up to `end`.
    struct Span {
        int first;
        int end;

        /// Those between two shares of an axis; at least one.
        Span(int side, double from, double to);
        [[nodiscard]] int size() const { return end - first; }
        [[nodiscard]] bool has(int place) const { return place >= first && place < end; }
    };

    Triple size_;
    std::array<Span, 3> base_;
    std::array<Span, 2> chip_;
    int finEnd_;               ///< The z above the fins.
    std::vector<bool> hasFin_; ///< By x.
    float source_;
};

} // namespace cellarium::heat
