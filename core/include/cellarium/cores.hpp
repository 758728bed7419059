#pragma once

namespace cellarium {

/// How many cores this process may use, within its cgroup's quota: what 0 threads stand for in Resources.
int usableCores();

} // namespace cellarium
