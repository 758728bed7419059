#pragma once

#include <mutex>

namespace cellarium {

/// libnetcdf serves one thread at a time, whatever the file. Hold this to call it, also through GDAL.
inline std::mutex& netcdfMutex() {
    static std::mutex mutex;
    return mutex;
}

} // namespace cellarium
