#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

/// What the system lets this process use, which in a container or a batch job is less than the machine has.
namespace cellarium {

struct CgroupLimits {
    std::optional<std::size_t> memoryBytes;
    std::optional<int> cores; ///< The quota of processor time, rounded up.
};

/// The tightest limits of this process's cgroup and those above it, in version 1 or 2. They are read from
/// proc/self/cgroup and sys/fs/cgroup below `root`.
CgroupLimits readCgroupLimits(const std::filesystem::path& root = "/");

/// The lower of `ulimit -v` and `ulimit -d`, in bytes.
std::optional<std::size_t> addressSpaceLimit();

/// Half of the least of the machine's memory, the cgroup's limit and addressSpaceLimit(), in bytes.
std::size_t defaultMemoryBudget(const CgroupLimits& cgroup = readCgroupLimits());

} // namespace cellarium
