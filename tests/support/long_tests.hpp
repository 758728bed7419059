#pragma once

#include <cstdlib>

namespace cellarium::test {

/// Whether checks should take their full length, which is minutes, or the seconds that CI can spare.
inline bool runsLongTests() {
    return std::getenv("CELLARIUM_LONG_TESTS") != nullptr;
}

} // namespace cellarium::test
