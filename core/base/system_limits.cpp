#include "base/system_limits.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <sys/resource.h>
#include <unistd.h>

namespace cellarium {
namespace {

/// The nth word of a file, if it is a number above 0. "max" and -1 stand for no limit.
std::optional<std::int64_t> limitInFile(const std::filesystem::path& file, int nth = 0) {
    std::ifstream input(file);
    std::string word;
    for (int i = 0; i <= nth; ++i) {
        input >> word;
    }
    const auto number = input ? parseWhole(word) : std::nullopt;
    return number > 0 ? number : std::nullopt;
}

void tightenTo(const std::filesystem::path& group, CgroupLimits& limits) {
    // Past memory.high, a process is not killed but slowed to a crawl.
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
        if (const auto bytes = limitInFile(group / name)) {
            limits.memoryBytes = std::min<std::size_t>(*bytes, limits.memoryBytes.value_or(*bytes));
        }
    }
    for (const auto& [quota, period] :
         {std::pair(limitInFile(group / "cpu.max"), limitInFile(group / "cpu.max", 1)),
          std::pair(limitInFile(group / "cpu.cfs_quota_us"), limitInFile(group / "cpu.cfs_period_us"))}) {
        if (quota && period) {
            const std::int64_t most = limits.cores.value_or(std::numeric_limits<int>::max());
            limits.cores = static_cast<int>(std::min((*quota - 1) / *period + 1, most));
        }
    }
}

} // namespace

CgroupLimits readCgroupLimits(const std::filesystem::path& root) {
    CgroupLimits limits;
    std::ifstream memberships(root / "proc/self/cgroup");
    // Each line is "number:controllers:path". Version 2 has one tree, and names no controllers.
    for (std::string line; std::getline(memberships, line);) {
        const auto fields = split(line, ':');
        if (fields.size() < 3) {
            continue;
        }
        const auto controllers = split(fields[1], ',');
        const auto setsLimits = [](std::string_view name) {
            return name.empty() || name == "memory" || name == "cpu";
        };
        if (std::ranges::none_of(controllers, setsLimits)) {
            continue;
        }
        // In a container the process's own group may be mounted as the top, so that the path leads nowhere.
        std::filesystem::path group = root / "sys/fs/cgroup" / fields[1];
        tightenTo(group, limits);
        const std::filesystem::path own = line.substr(fields[0].size() + fields[1].size() + 2);
        for (const auto& name : own.relative_path()) {
            tightenTo(group /= name, limits);
        }
    }
    return limits;
}

std::optional<std::size_t> addressSpaceLimit() {
    rlim_t least = RLIM_INFINITY;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
            least = std::min(least, limit.rlim_cur);
        }
    }
    return least == RLIM_INFINITY ? std::nullopt : std::optional<std::size_t>(least);
}

std::size_t defaultMemoryBudget(const CgroupLimits& cgroup) {
    const std::size_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return std::min(
               {physical, cgroup.memoryBytes.value_or(physical), addressSpaceLimit().value_or(physical)}) /
           2;
}

} // namespace cellarium
