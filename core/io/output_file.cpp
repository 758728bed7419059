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

} // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : shown_(path) {
    std::error_code error;
    target_ = weakly_canonical(absolute(path, error), error);
    if (error) {
        fail(error.message());
    }
    if (const auto existing = status(target_, error); exists(existing)) {
        if (!is_regular_file(existing)) {
            fail(is_directory(existing) ? "it is a folder" : "it is not an ordinary file");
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
    std::error_code ignored; // Some file systems have no permissions.
    if (const auto existing = status(target_, ignored); exists(existing)) {
        permissions(temporary_, existing.permissions(), ignored);
    }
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
