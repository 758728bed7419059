#pragma once

#include "base/work_context.hpp"

/// For tests of what work makes, not of its budget or of cancelling it.
namespace cellarium::test {

inline const Progress& unwatched() {
    static const Progress progress;
    return progress;
}

inline WorkContext unbounded() {
    static const MemoryAccount none;
    return {none, unwatched()};
}

} // namespace cellarium::test
