#pragma once

#include "base/settings.hpp"
#include "heat/body.hpp"
#include "world/world.hpp"

#include <optional>

namespace cellarium::heat {

/// The shape of the scene "finned-sink", in whole cells, so that all its fins are alike.
class HeatSink {
public:
    explicit HeatSink(const Settings& settings);

    /// Holds in this scene.
    static Condition isChosen() { return {"scene", {"finned-sink"}}; }
    static SettingsTable settings();

    /// These throw an UnfitSetting.
    void requireRoomForFins() const;
    void requireRoomForPower() const;
    /// That the fins are thinner than the setting, if they are.
    [[nodiscard]] std::vector<Advice> cautions() const;
    /// That the power is too small, if it is. A schedule or a saved world may still have it.
    [[nodiscard]] std::optional<std::string> lossInRounding() const;

    [[nodiscard]] bool isMetal(Triple cell) const;
    /// The chip is the middle of the base, and has all the power.
    [[nodiscard]] bool isChip(Triple cell) const;
    [[nodiscard]] fields::Region chip() const {
        return {{chip_[0].first, chip_[1].first, base_[2].first}, {chip_[0].end, chip_[1].end, base_[2].end}};
    }
    /// Of a cell of the chip.
    [[nodiscard]] float sourceOf(Triple cell) const;

private:
    /// Flows are whole quanta. With fewer than fifty through each cell of the chip's face, temperatures err
    /// by over 1%.
    [[nodiscard]] double leastPower() const { return chip_[0].size() * chip_[1].size() / 2e4; }

    /// The cells from `first` up to `end`.
    struct Span {
        int first;
        int end;

        /// Those between two shares of an axis; at least one.
        Span(int side, double from, double to);
        [[nodiscard]] int size() const { return end - first; }
        [[nodiscard]] bool has(int place) const { return place >= first && place < end; }
    };

    [[nodiscard]] int chipCells() const { return chip_[0].size() * chip_[1].size() * base_[2].size(); }

    Triple size_;
    std::array<Span, 3> base_;
    std::array<Span, 2> chip_;
    int finEnd_;               ///< The z above the fins.
    std::vector<bool> hasFin_; ///< By x.
    int fins_;
    int wantedThickness_;
    int thickness_; ///< As much of that as leaves a cell of air between two fins.
    double power_;
    bool hasSchedule_;
};

} // namespace cellarium::heat
