#pragma once

#include "desert/story/descent.hpp"

namespace cellarium::gui {

/// A species as a level spindle, which is as wide at each time as its share of all life.
struct Spindle {
    desert::Branch branch;
    int parent = desert::Branch::noParent; ///< The spindle of its nearest ancestor that has one.
    std::size_t firstSample = 0;           ///< An index into Descent::samples,
    std::vector<double> shares;            ///< and one for each sample from there on.
    double middle = 0;                     ///< From the top, in the unit of the shares.
};

struct DescentLayout {
    std::vector<Spindle> spindles; ///< Parents before their children.
    double height = 0;
};

/// Of the species that have mattered most, those that do now, and the chosen one. No two spindles overlap,
/// and none crosses the line from another to its parent.
DescentLayout layOut(const desert::Descent& descent, std::optional<desert::Genome> chosen);

} // namespace cellarium::gui
