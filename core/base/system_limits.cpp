#include "base/system_limits.hpp"

#include <algorithm>
#include <sys/resource.h>
#include <unistd.h>

namespace cellarium {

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
