#pragma once

#include "base/lazy_library.hpp"

#include <filesystem>
#include <mutex>
#include <string>

/// libnetcdf brings some forty libraries, which would take most of a short run's time and memory.
#define CELLARIUM_NETCDF(function) CELLARIUM_LAZY(Netcdf, function)

/// What every caller of libnetcdf needs.
namespace cellarium {

/// libnetcdf serves one thread at a time, whatever the file. Hold this to call it, also through GDAL.
inline std::mutex& netcdfMutex() {
    static std::mutex mutex;
    return mutex;
}

/// A name for an existing file or folder that is safe to give to libnetcdf, while this lives. libnetcdf takes
/// some names for addresses and a backslash for a separator, and some builds put the name, unquoted, into a
/// shell command. So a path with unusual characters is reached through a descriptor.
class NetcdfName {
public:
    /// Throws an Error if there is no such file.
    explicit NetcdfName(const std::filesystem::path& path);
    ~NetcdfName();
    NetcdfName(const NetcdfName&) = delete;
    NetcdfName& operator=(const NetcdfName&) = delete;

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    int descriptor_ = -1;
};

} // namespace cellarium
