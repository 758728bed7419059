#pragma once

#include "world/machine.hpp"

#include <string>
#include <vector>

namespace cellarium::test {

/// Every instruction set that this processor has, each with 1, 2 and 5 threads.
inline std::vector<Machine> everyMachine() {
    std::vector<Machine> machines;
    for (const int threads : {1, 2, 5}) {
        const Workers workers(threads);
        for (const simd::Isa isa : simd::usableIsas()) {
            machines.push_back({isa, workers});
        }
    }
    return machines;
}

/// For SCOPED_TRACE.
inline std::string describe(const Machine& machine) {
    return std::string(nameOf(machine.isa)) + " on " + std::to_string(machine.workers.count()) + " threads";
}

} // namespace cellarium::test
