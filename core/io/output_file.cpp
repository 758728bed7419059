#include "io/output_file.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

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

/// Gives a new file the owner, group and permissions of an old one. False if it cannot have the first two.
bool takeOverIdentity(const std::filesystem::path& old, const std::filesystem::path& fresh) {
    struct stat before{};
    struct stat now{};
    if (stat(old.c_str(), &before) != 0 || stat(fresh.c_str(), &now) != 0) {
        return true;
    }
    const bool same = (before.st_uid == now.st_uid && before.st_gid == now.st_gid) ||
                      chown(fresh.c_str(), before.st_uid, before.st_gid) == 0;
    // A private file is private from the start. Some file systems refuse.
    chmod(fresh.c_str(), same ? (before.st_mode & ALLPERMS) | S_IWUSR : S_IRUSR | S_IWUSR);
    if (same) {
        platform::copyAccessList(old, fresh);
    }
    return same;
}

/// Overwrites the content of a file with that of `source` and then `ending`, once the disk has set aside the
/// room for it. The first `sameBytes` are there already. Sets errno where it fails.
bool copyInto(const std::filesystem::path& target, const std::filesystem::path& source, off_t sameBytes = 0,
              std::string_view ending = {}) {
    std::error_code error;
    const auto size = static_cast<off_t>(file_size(source, error) + ending.size());
    const int file = open(target.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool hasRoom = platform::reserveDiskSpace(file, size);
    close(file);
    if (!hasRoom) {
        return false;
    }
    // With `in`, the file is neither emptied first nor opened as if to create it, which a sticky folder may
    // forbid.
    std::fstream output(target, std::ios::binary | std::ios::in | std::ios::out);
    output.seekp(sameBytes);
    if (std::ifstream input(source, std::ios::binary); input.seekg(sameBytes).peek() != EOF) {
        output << input.rdbuf();
    }
    output << ending;
    const bool complete = output.tellp() == size;
    output.close();
    return complete && output && truncate(target.c_str(), size) == 0 && flushToDisk(target);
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
    copiesInPlace_ = exists(existing) && !takeOverIdentity(target_, temporary_);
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

void OutputFile::finishWriting() {
    check();
    stream_.close();
    check();
    sync();
}

void OutputFile::sync() const {
    if (!flushToDisk(temporary_)) {
        failWithErrno();
    }
}

std::filesystem::path OutputFile::commitBeside() {
    finishWriting();
    return keepAs("new");
}

void OutputFile::commit() {
    finishWriting();
    if (std::error_code absent;
        sparesOlder_ && exists(target_, absent) && !equivalent(target_, temporary_, absent)) {
        shown_ = keepAs("partial");
    } else if (copiesInPlace_ ? !copyInto(target_, temporary_)
                              : std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        fail(fmt::format("{}; the finished file is {}", cause, keepAs("new").string()));
    }
    flushToDisk(target_.parent_path()); // The file is whole either way.
}

void OutputFile::publish() {
    // The file gets a second name, so nothing is copied, and commit() finds it already in its place.
    const std::filesystem::path twin = std::filesystem::path(temporary_).replace_extension("link");
    const bool published =
        flushToDisk(temporary_) && (copiesInPlace_ ? copyInto(target_, temporary_)
                                                   : link(temporary_.c_str(), twin.c_str()) == 0 &&
                                                         std::rename(twin.c_str(), target_.c_str()) == 0);
    const std::string cause = std::generic_category().message(errno);
    unlink(twin.c_str());
    if (!published) {
        fail(cause);
    }
    flushToDisk(target_.parent_path());
}

void OutputFile::publishCopy(std::string_view ending) {
    stream_.flush();
    check();
    if (copyStamp_ != stampOf(target_)) {
        OutputFile copy(shown_);
        std::error_code refused;
        permissions(copy.temporary_, status(temporary_, refused).permissions(), refused);
        if (!copyInto(copy.temporary_, temporary_, 0, ending)) {
            failWithErrno();
        }
        copy.commit();
    } else if (!copyInto(target_, temporary_, copiedBytes_, ending)) {
        failWithErrno();
    }
    copyStamp_ = stampOf(target_);
    copiedBytes_ = stream_.tellp();
}

std::filesystem::path OutputFile::setOlderAside() {
    std::filesystem::path aside = renamedAs(target_, "earlier");
    if (aside == target_) {
        fail("the file of that name holds earlier steps, and cannot be moved aside");
    }
    copiesInPlace_ = false;
    return aside;
}

std::filesystem::path OutputFile::keepAs(std::string_view label) {
    return renamedAs(std::exchange(temporary_, {}), label);
}

std::filesystem::path OutputFile::renamedAs(const std::filesystem::path& file, std::string_view label) const {
    const std::string name = target_.filename().string();
    const std::size_t ending = name.rfind('.', name.ends_with(".gz") ? name.size() - 4 : name.size());
    constexpr int mostTries = 10'000;
    for (int number = 1; number <= mostTries; ++number) {
        std::string free = name;
        free.insert(std::min(ending, name.size()),
                    fmt::format(".{}{}", label, number > 1 ? std::to_string(number) : ""));
        std::error_code error;
        if (std::filesystem::path path = target_.parent_path() / free;
            !exists(symlink_status(path, error)) && std::rename(file.c_str(), path.c_str()) == 0) {
            return path;
        }
    }
    return file;
}

void OutputFile::requireDiskSpace(double bytes) const {
    std::error_code error;
    // Some file systems give no figures.
    if (const auto disk = space(temporary_, error);
        !error && disk.capacity > 0 && bytes > static_cast<double>(disk.available)) {
        fail(fmt::format("it needs {} or more, and the disk has {} free", byteSize(bytes),
                         byteSize(static_cast<double>(disk.available))));
    }
}

void OutputFile::failKeepingLines() {
    const std::string cause = std::generic_category().message(errno);
    stream_.close();
    std::int64_t lines = 0;
    std::uintmax_t bytes = 0;
    std::ifstream written(temporary_, std::ios::binary);
    for (std::string line; std::getline(written, line) && !written.eof(); ++lines) {
        bytes += line.size() + 1;
    }
    std::error_code error;
    resize_file(temporary_, bytes, error);
    if (lines < 2 || error) {
        fail(cause);
    }
    flushToDisk(temporary_);
    std::error_code absent;
    const bool nameIsFree = !exists(target_, absent) && std::rename(temporary_.c_str(), target_.c_str()) == 0;
    fail(fmt::format("{}; its first {} rows are in {}", cause, grouped(lines - 1),
                     nameIsFree ? shown_.string() : keepAs("partial").string()));
}

void OutputFile::fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}", shown_.string(), cause));
}

void OutputFile::failWithErrno() const {
    fail(std::generic_category().message(errno));
}

std::string stampOf(const std::filesystem::path& path) {
    struct stat file{};
    if (stat(path.c_str(), &file) != 0) {
        return {};
    }
    const timespec modified = platform::modificationTime(file);
    // The clock of files may tick only every few milliseconds, but a file that was replaced has a new inode.
    return fmt::format("{} {} {}.{:09}", file.st_ino, file.st_size, modified.tv_sec, modified.tv_nsec);
}

} // namespace cellarium::io
