#include "io/output_file.hpp"

#include <cellarium/error.hpp>

#include <cerrno>
#include <fcntl.h>
#include <fmt/core.h>
#include <random>
#include <unistd.h>

namespace cellarium::io {
namespace {

/// Waits until a file, or a folder's list of names, is on the disk. Sets errno where it fails.
bool flushToDisk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool flushed = fsync(file) == 0;
    return close(file) == 0 && flushed;
}

/// With every link followed, also one to a file that is yet to be made.
std::filesystem::path realTarget(const std::filesystem::path& path, std::error_code& error) {
    std::filesystem::path target = weakly_canonical(absolute(path, error), error);
    constexpr int mostLinks = 40; // As in Linux.
    std::error_code absent;
    for (int links = 0; links < mostLinks && !error && is_symlink(target, absent); ++links) {
        target = weakly_canonical(target.parent_path() / read_symlink(target), error);
    }
    return target;
}

} // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : shown_(path) {
    std::error_code error;
    target_ = realTarget(path, error);
    if (error) {
        fail(error.message());
    }
    const auto existing = status(target_, error);
    if (exists(existing)) {
        if (!is_regular_file(existing)) {
            fail(is_directory(existing) ? "it is a folder" : "it is not an ordinary file");
        }
        // A rename would replace it all the same, and root passes the test of access.
        using enum std::filesystem::perms;
        if ((existing.permissions() & (owner_write | group_write | others_write)) == none) {
            fail("it is read-only");
        }
        if (access(target_.c_str(), W_OK) != 0) {
            failWithErrno();
        }
    }

    std::random_device random;
    temporary_ = target_.parent_path() / fmt::format(".cellarium-{:08x}{:08x}.part", random(), random());
    stream_.open(temporary_, std::ios::binary);
    if (!stream_ && errno == ENOENT) {
        fail("its folder does not exist");
    }
    check();
    if (exists(existing)) { // A private file is private from the start. Some file systems refuse.
        permissions(temporary_, existing.permissions() | std::filesystem::perms::owner_write, error);
    }
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    remove(temporary_, ignored);
}

void OutputFile::check() const {
    if (!stream_) {
        failWithErrno();
    }
}

void OutputFile::commit() {
    check();
    stream_.close();
    check();
    if (!flushToDisk(temporary_) || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        failWithErrno();
    }
    flushToDisk(target_.parent_path()); // The file is whole either way.
}

void OutputFile::fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}", shown_.string(), cause));
}

void OutputFile::failWithErrno() const {
    fail(std::generic_category().message(errno));
}

} // namespace cellarium::io
