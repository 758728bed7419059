#include "base/platform.hpp"

#include "base/assert.hpp"
#include "base/system_limits.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fstream>
#include <limits>
#include <malloc.h>
#include <span>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/xattr.h>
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

namespace platform {

void adviseHugePages(void* start, std::size_t bytes) {
    madvise(start, bytes, MADV_HUGEPAGE);
}

void populatePages(void* start, std::size_t bytes) {
    // MADV_POPULATE_WRITE, which glibc names only from 2.35 on. Kernels before 5.14 refuse it.
    constexpr int populateWrite = 23;
    madvise(start, bytes, populateWrite);
}

void trimHeap() {
    malloc_trim(0);
}

int openAnonymousFile() {
    return memfd_create("cellarium", MFD_CLOEXEC);
}

std::optional<std::array<int, 2>> openSocketPair() {
    std::array<int, 2> ends{};
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? std::optional(ends)
                                                                                : std::nullopt;
}

std::optional<uid_t> userOfPeer(int socket) {
    ucred peer{};
    socklen_t size = sizeof(peer);
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 ? std::optional(peer.uid)
                                                                          : std::nullopt;
}

int openForNaming(const std::filesystem::path& path) {
    return open(path.c_str(), O_PATH | O_CLOEXEC);
}

std::string nameOfDescriptor(int descriptor) {
    // By the process's number, since a program that we start has a /proc/self of its own.
    std::error_code ignored;
    return fmt::format("{}/fd/{}", std::filesystem::canonical("/proc/self", ignored).string(), descriptor);
}

void copyAccessList(const std::filesystem::path& from, const std::filesystem::path& to) {
    constexpr const char* accessList = "system.posix_acl_access";
    std::array<char, 4096> entries{};
    if (const ssize_t size = getxattr(from.c_str(), accessList, entries.data(), entries.size()); size > 0) {
        setxattr(to.c_str(), accessList, entries.data(), size, 0);
    }
}

bool reserveDiskSpace(int file, off_t bytes) {
    return bytes == 0 || fallocate(file, FALLOC_FL_KEEP_SIZE, 0, bytes) == 0 || errno == EOPNOTSUPP;
}

timespec modificationTime(const struct stat& file) {
    return file.st_mtim;
}

char** environment() {
    return environ;
}

std::vector<std::filesystem::path> libraryFolders() {
    // In glibc, the link map of a program or library is also its handle.
    static const char inOwnFile = 0;
    Dl_info ignored{};
    void* own = nullptr;
    dladdr1(&inOwnFile, &ignored, &own, RTLD_DL_LINKMAP);
    CELLARIUM_ASSERT(own != nullptr);
    // The list has its header first, then an entry for each folder, then their names.
    Dl_serinfo header{};
    dlinfo(own, RTLD_DI_SERINFOSIZE, &header);
    std::vector<Dl_serinfo> list(header.dls_size / sizeof header + 1, header);
    dlinfo(own, RTLD_DI_SERINFO, list.data());
    std::vector<std::filesystem::path> folders;
    for (const Dl_serpath& entry : std::span<const Dl_serpath>(list.front().dls_serpath, header.dls_cnt)) {
        folders.emplace_back(entry.dls_name);
    }
    folders.emplace_back();
    return folders;
}

std::vector<std::string> fileNamesOf(LazyLibrary library) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view pattern, int newest, int oldest) {
        for (int version = newest; version >= oldest; --version) {
            names.push_back(fmt::format(fmt::runtime(pattern), version));
        }
    };
    switch (library) {
    case LazyLibrary::Gdal:
        add("libgdal.so.{}", 59, 26);
        break; // From GDAL 3.0 on.
    case LazyLibrary::Netcdf:
        add("libnetcdf.so.{}", 39, 15);
        break; // From 4.7 on.
    case LazyLibrary::Cairo:
        add("libcairo.so.{}", 2, 2);
        break;
    case LazyLibrary::Sleef:
        add("libsleef.so.{}", 3, 3);
        break;
    case LazyLibrary::Llvm: // It compiles our text, so the versions that have been tried come first.
        add("libLLVM-{}.so", 22, 15);
        add("libLLVM-{}.so", 39, 23);
        break;
    }
    return names;
}

} // namespace platform
} // namespace cellarium
