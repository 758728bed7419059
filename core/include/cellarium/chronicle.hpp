#pragma once

#include <cellarium/big_int.hpp>

#include <string>
#include <vector>

namespace cellarium {

/// Something that mattered in a world's history.
struct ChronicleEntry {
    BigInt step{};
    std::string kind{}; ///< One word, for programs: "drought".
    std::string text{}; ///< Whole sentences, for people.
    bool operator==(const ChronicleEntry&) const = default;
};

/// The earliest first.
using Chronicle = std::vector<ChronicleEntry>;

} // namespace cellarium
