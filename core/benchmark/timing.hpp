#pragma once

#include "base/function_ref.hpp"

#include <chrono>

namespace cellarium {

/// The wall time that the work takes.
inline double secondsFor(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace cellarium
