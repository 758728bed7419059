#pragma once

#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <string>
#include <unistd.h>

/// What the tests and benchmarks ask Linux about processes. The product's own calls are in base/platform.hpp.
namespace cellarium::test {

/// In bytes. All are 0 for a process that has ended.
struct ProcessMemory {
    double addressSpace = 0;
    double resident = 0;
    double residentPeak = 0;
};

inline ProcessMemory memoryOfProcess(int process = getpid()) {
    std::ifstream status("/proc/" + std::to_string(process) + "/status");
    const auto next = [&](const char* key) {
        for (std::string word; status >> word && word != key;) {
        }
        double kilobytes = 0;
        status >> kilobytes;
        return 1024 * kilobytes;
    };
    ProcessMemory memory;
    memory.addressSpace = next("VmSize:"); // In the order of the file.
    memory.residentPeak = next("VmHWM:");
    memory.resident = next("VmRSS:");
    return memory;
}

/// Gives back the heap's free pages, and lowers this process's peak to what it then holds. False if it
/// cannot.
inline bool resetResidentPeak() {
    malloc_trim(0);
    return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << 5 << std::flush);
}

/// The process itself, if it has no child.
inline int youngestDescendant(int process) {
    const std::string number = std::to_string(process);
    int child = 0;
    std::ifstream("/proc/" + number + "/task/" + number + "/children") >> child;
    return child == 0 ? process : youngestDescendant(child);
}

inline bool runsAnotherProgram(int process) {
    std::error_code gone;
    return !std::filesystem::equivalent("/proc/" + std::to_string(process) + "/exe", "/proc/self/exe",
                                        gone) &&
           !gone;
}

} // namespace cellarium::test
