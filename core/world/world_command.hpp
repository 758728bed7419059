#pragma once

#include "base/progress.hpp"
#include "world/reading.hpp"

namespace cellarium {

class World;

/// What a command found out.
struct Findings {
    using Value = std::variant<ReadingValue, std::vector<ReadingValue>>;

    std::string text;                                  ///< For people, in whole lines.
    std::vector<std::pair<std::string, Value>> values; ///< For JSON, by key.
};

/// A question about a world that only one kind can answer. The command line offers it as `NAME FILE`.
struct WorldCommand {
    std::string name;
    std::string summary;  ///< One sentence.
    std::string activity; ///< For the progress bar: "Searching".
    /// Throws Error or Cancelled.
    Findings (&run)(const World&, Progress&);
};

} // namespace cellarium
