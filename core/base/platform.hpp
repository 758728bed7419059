#pragma once

#include "base/lazy_library.hpp"

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <sys/stat.h>
#include <vector>

/// What we need of the system beyond POSIX. Only platform.cpp knows that the system is Linux, so a port
/// writes that file again. It also holds readCgroupLimits. Calls that fail set errno.
namespace cellarium::platform {

// Hints about memory, which a system may ignore. The ranges are whole pages.

void adviseHugePages(void* start, std::size_t bytes);
/// Backs the pages with memory in one call, which is far quicker than a fault for each.
void populatePages(void* start, std::size_t bytes);
/// Gives the heap's free pages back to the system.
void trimHeap();

// Files. A program that we start inherits none of these descriptors.

/// The descriptor of an empty file without a name, or -1.
int openAnonymousFile();
/// Two connected stream sockets.
std::optional<std::array<int, 2>> openSocketPair();
/// The user of the process at the other end of a local socket.
std::optional<uid_t> userOfPeer(int socket);
/// A descriptor for nameOfDescriptor, of a file or folder that need not be readable, or -1.
int openForNaming(const std::filesystem::path& path);
/// A path of plain characters that leads to the descriptor's file, also in a program that we start.
std::string nameOfDescriptor(int descriptor);
/// Does nothing if there is no access control list, or the file system refuses.
void copyAccessList(const std::filesystem::path& from, const std::filesystem::path& to);
/// Sets room aside without changing the file's size. Also true where the file system cannot do that.
bool reserveDiskSpace(int file, off_t bytes);
timespec modificationTime(const struct stat& file);

// Programs and shared libraries

/// For posix_spawn.
char** environment();
/// Where the loader looks for the libraries of the program or library that holds this code, in its order. The
/// last is empty, since with a bare name the loader may know of further folders.
std::vector<std::filesystem::path> libraryFolders();
/// The names of the file in every version that will do, best first.
std::vector<std::string> fileNamesOf(LazyLibrary library);

} // namespace cellarium::platform
