#include "process_memory.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <malloc.h>
#include <thread>
#include <unistd.h>

namespace cellarium::bench {
namespace {

double peakOfProcess(int process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes * 1024;
}

/// A shell may stand in between.
int youngestDescendant(int process) {
    int child = 0;
    std::ifstream(fmt::format("/proc/{0}/task/{0}/children", process)) >> child;
    return child == 0 ? process : youngestDescendant(child);
}

/// Until it does, a child shows this process's memory.
bool runsAnotherProgram(int process) {
    std::error_code gone;
    return !std::filesystem::equivalent(fmt::format("/proc/{}/exe", process), "/proc/self/exe", gone) &&
           !gone;
}

} // namespace

double residentBytes() {
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double peakGrowthDuring(FunctionRef<void()> work) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // Resets the peak.
    const double before = residentBytes();
    work();
    return peakOfProcess(getpid()) - before;
}

// The peak that wait4 reports is of no use: it includes what this process held when it started the child.
double peakOfChildDuring(FunctionRef<void()> work) {
    double peak = 0;
    std::jthread watcher([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (const int child = youngestDescendant(getpid()); runsAnotherProgram(child)) {
                peak = std::max(peak, peakOfProcess(child));
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(4));
        }
    });
    work();
    watcher.request_stop();
    watcher.join();
    return peak;
}

} // namespace cellarium::bench
