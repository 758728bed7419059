#pragma once

#include <string>
#include <vector>

namespace cellarium::fuzz {

/// One of our parsers, for any bytes to be thrown at.
struct Target {
    std::string name;
    /// Reads the bytes, and checks that what it read survives being written and read again.
    /// An Error is a proper refusal. Any other exception is a finding.
    void (*read)(const std::string& bytes);
    std::vector<std::string> samples; ///< Valid inputs to start from.

    /// False if they were refused.
    [[nodiscard]] bool accepts(const std::string& bytes) const;
};

std::vector<Target> targets();

} // namespace cellarium::fuzz
