#include "process_memory.hpp"

#include "support/platform.hpp"

#include <algorithm>
#include <thread>

namespace cellarium::bench {

double residentBytes() {
    return test::memoryOfProcess().resident;
}

double peakGrowthDuring(FunctionRef<void()> work) {
    test::resetResidentPeak();
    const double before = residentBytes();
    work();
    return test::memoryOfProcess().residentPeak - before;
}

// The peak that wait4 reports is of no use: it includes what this process held when it started the child.
double peakOfChildDuring(FunctionRef<void()> work) {
    double peak = 0;
    std::jthread watcher([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            // A shell may stand in between. Until it runs its program, a child shows this process's memory.
            if (const int child = test::youngestDescendant(getpid()); test::runsAnotherProgram(child)) {
                peak = std::max(peak, test::memoryOfProcess(child).residentPeak);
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
