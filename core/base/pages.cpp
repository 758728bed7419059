#include "base/pages.hpp"

#include "base/platform.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace cellarium {
namespace {

constexpr std::size_t hugePage = std::size_t{2} << 20;

} // namespace

Pages::Pages(std::size_t bytes) {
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
        platform::adviseHugePages(start, length);
    }
    start_ = {start, Unmap{length}};
}

void Pages::touch(std::size_t part, std::size_t parts) const {
    const std::size_t hugePages = (bytes() + hugePage - 1) / hugePage;
    const auto startOf = [&](std::size_t index) {
        return std::min(hugePages * index / parts * hugePage, bytes());
    };
    platform::populatePages(as<char>() + startOf(part), startOf(part + 1) - startOf(part));
}

Pages Pages::copy(const Progress& progress) const {
    constexpr std::size_t piece = 1 << 20;
    Pages twin = bytes() == 0 ? Pages() : Pages(bytes());
    for (std::size_t done = 0; done < bytes(); done += piece) {
        progress.throwIfCancelled();
        std::memcpy(twin.as<char>() + done, as<char>() + done, std::min(piece, bytes() - done));
    }
    return twin;
}

void Pages::Unmap::operator()(void* start) const {
    munmap(start, bytes);
}

} // namespace cellarium
