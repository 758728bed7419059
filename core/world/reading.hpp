#pragma once

#include "base/geometry.hpp"
#include "base/rgb.hpp"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cellarium {

/// std::monostate is "none": the colour of a dead cell, the bounds of an empty world.
using ReadingValue = std::variant<std::monostate, bool, BigInt, double, std::string, Rgb, Box>;

/// One named value of a cell or of a whole world. The probe, the status bar, plots, JSON and CSV are all
/// made from lists of these. A world gives the same keys, in the same order, for as long as its settings
/// stay.
struct Reading {
    /// The JSON key and CSV heading. A dot nests it: "means.water". Empty for a reading that only people see.
    std::string key;
    std::string label; ///< Empty for a reading that only programs are given.
    ReadingValue value;
    std::string chart;         ///< The title of the plot that shows its history; empty for none.
    bool headline = false;     ///< Shown in the status bar.
    std::optional<Rgb> colour; ///< Of its line in a plot, if it has one of its own.
    bool stacked = false;      ///< A share of a whole, plotted as an area on top of those before it.
    bool scheduled = false;    ///< It is a setting that a schedule sets, so others can be plotted against it.
};

using Readings = std::vector<Reading>;

/// Those that have keys.
Readings forPrograms(Readings readings);

/// Throws std::out_of_range for a key that is not there.
const ReadingValue& valueOf(const Readings& readings, std::string_view key);

/// Empty for what is no number. Yes is 1.
std::optional<double> numberOf(const ReadingValue& value);

/// For people to read: 1,234, 0.3723, "yes", "255, 0, 0", "36 × 9 at (-18, -4)", "none".
std::string toText(const ReadingValue& value);

} // namespace cellarium
