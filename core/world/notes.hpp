#pragma once

#include <string>
#include <vector>

namespace cellarium {

/// What a file says about its world. Users' plain text: meant as UTF-8, but kept byte for byte.
struct Notes {
    std::string name;
    std::string author;
    std::vector<std::string> comments; ///< One line each.
    std::string until;                 ///< Where a scenario's run should stop: see StopCondition.
    std::string plot; ///< What the window plots first: "life_cover", or "life_cover against rain".
    bool operator==(const Notes&) const = default;
};

} // namespace cellarium
