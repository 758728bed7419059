#include "base/memory.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <cstdint>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace cellarium {

std::size_t defaultMemoryBudget() {
    rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &cap);
    return std::min<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), cap.rlim_cur) / 2;
}

void requireMemory(double bytes, std::size_t budget, std::string_view what) {
    if (bytes > static_cast<double>(budget)) {
        const std::string needed = byteSize(bytes);
        const std::string allowed = byteSize(static_cast<double>(budget));
        throw LimitError(fmt::format("{} needs {}more than the memory budget of {}", what,
                                     needed == allowed ? "" : needed + ", ", allowed));
    }
}

Pages::Pages(std::size_t bytes) {
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t length = (bytes / page + (bytes % page != 0 || bytes == 0 ? 1 : 0)) * page;
    // A huge page must start at a multiple of its size: map more, then give back both ends.
    const std::size_t slack = length >= hugePage ? hugePage : 0;
    void* mapped = mmap(nullptr, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        throw std::bad_alloc();
    }
    auto* start = static_cast<char*>(mapped);
    if (slack != 0) {
        const std::size_t lead = (0 - reinterpret_cast<std::uintptr_t>(start)) % hugePage;
        munmap(start, lead);
        start += lead;
        munmap(start + length, slack - lead);
        madvise(start, length, MADV_HUGEPAGE);
    }
    start_ = {start, Unmap{length}};
}

void Pages::touch() const {
    madvise(start_.get(), bytes(), MADV_POPULATE_WRITE); // Only a hint: older kernels refuse it.
}

void Pages::Unmap::operator()(void* start) const {
    munmap(start, bytes);
}

} // namespace cellarium
