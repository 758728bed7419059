#include "base/netcdf_access.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <unistd.h>

namespace cellarium {

NetcdfName::NetcdfName(const std::filesystem::path& path) {
    std::error_code error;
    text_ = canonical(path, error).string();
    if (error) {
        throw Error("cannot open the file: " + error.message());
    }
    if (!holdsOnly(lowerCase(text_), "abcdefghijklmnopqrstuvwxyz0123456789/._-")) {
        descriptor_ = platform::openForNaming(text_);
        text_ = platform::nameOfDescriptor(descriptor_);
    }
}

NetcdfName::~NetcdfName() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

} // namespace cellarium
