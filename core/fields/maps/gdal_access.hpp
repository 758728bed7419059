#pragma once

#include "base/lazy_library.hpp"
#include "base/progress.hpp"

#include <array>
#include <cpl_error.h>
#include <cpl_vsi.h>
#include <istream>
#include <memory>
#include <mutex>

#define CELLARIUM_GDAL(function) CELLARIUM_LAZY(Gdal, function)

namespace cellarium::fields {

/// While it lives, this thread may call GDAL, which prints nothing and writes no file beside the user's.
class GdalUse {
public:
    GdalUse();
    ~GdalUse();
    GdalUse(const GdalUse&) = delete;
    GdalUse& operator=(const GdalUse&) = delete;

    /// A name under which GDAL finds `content`, and beside it only the headers, projections and the like of
    /// the file `name`. It holds until the next call.
    ///
    /// GDAL opens masks, overviews and .aux files with any driver that the process has registered, and
    /// some drivers follow addresses. No option turns that off, so those files are hidden from it.
    [[nodiscard]] std::string show(const std::string& name, const std::string& content) const;

    /// Throws an Error, with GDAL's last message if there is one.
    [[noreturn]] static void fail(std::string_view problem);

private:
    std::scoped_lock<std::mutex> lock_;
    decltype(&CPLPopErrorHandler) popErrorHandler_ = CELLARIUM_GDAL(CPLPopErrorHandler);
};

/// The bytes of a file that may lie in an archive or be gzipped. One that is missing is empty.
class GdalStream : private std::streambuf, public std::istream {
public:
    GdalStream(const std::string& name, const Progress& progress);

private:
    int underflow() override;

    std::unique_ptr<VSILFILE, decltype(&VSIFCloseL)> file_;
    const Progress& progress_;
    std::array<char, 1 << 14> buffer_{};
};

} // namespace cellarium::fields
