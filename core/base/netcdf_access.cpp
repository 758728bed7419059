#include "base/netcdf_access.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace cellarium {

NetcdfName::NetcdfName(const std::filesystem::path& path) {
    std::error_code error;
    text_ = canonical(path, error).string();
    if (error) {
        throw Error("cannot open the file: " + error.message());
    }
    if (!holdsOnly(lowerCase(text_), "abcdefghijklmnopqrstuvwxyz0123456789/._-")) {
        descriptor_ = open(text_.c_str(), O_PATH | O_CLOEXEC);
        // By the process's number, since a command that libnetcdf starts has a /proc/self of its own.
        text_ =
            fmt::format("{}/fd/{}", std::filesystem::canonical("/proc/self", error).string(), descriptor_);
    }
}

NetcdfName::~NetcdfName() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

} // namespace cellarium
