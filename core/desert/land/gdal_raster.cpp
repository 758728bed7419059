#include "base/lazy_library.hpp"
#include "base/netcdf_access.hpp"
#include "base/text.hpp"
#include "desert/land/raster.hpp"

#include <cmath>
#include <cpl_conv.h>
#include <cpl_string.h>
#include <fmt/format.h>
#include <gdal.h>

#define CELLARIUM_GDAL(function) CELLARIUM_LAZY(CELLARIUM_GDAL_LIBRARY, function)

namespace cellarium::desert {
namespace {

/// Only formats that hold their own cells: none that can point to other files, or to the network.
constexpr std::array<const char*, 11> gdalDrivers{"GTiff", "SRTMHGT", "netCDF", "AAIGrid", "EHdr", "ENVI",
                                                  "DTED",  "HFA",     "GSBG",   "GS7BG",   nullptr};

/// A driver is built into GDAL or, from version 3.8, may be a plug-in. One that is neither opens nothing.
void registerGdalDriver(const char* driver) {
    if (void* builtIn = findSymbol(CELLARIUM_GDAL_LIBRARY, std::string("GDALRegister_") + driver)) {
        reinterpret_cast<void (*)()>(builtIn)();
    } else if (void* loader = findSymbol(CELLARIUM_GDAL_LIBRARY, "GDALRegisterPlugin")) {
        reinterpret_cast<CPLErr (*)(const char*)>(loader)(driver);
    }
}

/// While it lives, this thread may call GDAL, which prints nothing and writes no file beside the user's.
class GdalUse {
public:
    GdalUse() {
        CELLARIUM_GDAL(CPLSetThreadLocalConfigOption)("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
        CELLARIUM_GDAL(CPLPushErrorHandler)(CELLARIUM_GDAL(CPLQuietErrorHandler));
        std::ranges::for_each(std::span(gdalDrivers).first(gdalDrivers.size() - 1), registerGdalDriver);
        CELLARIUM_GDAL(CPLErrorReset)();
    }
    ~GdalUse() { popErrorHandler_(); }
    GdalUse(const GdalUse&) = delete;
    GdalUse& operator=(const GdalUse&) = delete;

private:
    std::scoped_lock<std::mutex> lock_{netcdfMutex()};
    decltype(&CPLPopErrorHandler) popErrorHandler_ = CELLARIUM_GDAL(CPLPopErrorHandler);
};

using GdalDataset = std::unique_ptr<void, decltype(&GDALClose)>;

/// Null if no driver can.
GdalDataset tryOpening(const std::string& name) {
    return {CELLARIUM_GDAL(GDALOpenEx)(name.c_str(), GDAL_OF_RASTER, gdalDrivers.data(), nullptr, nullptr),
            CELLARIUM_GDAL(GDALClose)};
}

[[noreturn]] void failWithGdalsCause(std::string_view what) {
    std::string cause = CELLARIUM_GDAL(CPLGetLastErrorMsg)();
    std::erase_if(cause,
                  [](unsigned char letter) { return letter < ' ' || letter > '~'; }); // It may quote bytes.
    throw Error(cause.empty() ? std::string(what) : fmt::format("{} (GDAL: {})", what, cause));
}

std::vector<std::string> stringsOf(const char* const* list) {
    std::vector<std::string> strings;
    for (; list != nullptr && *list != nullptr; ++list) {
        strings.emplace_back(*list);
    }
    return strings;
}

GdalDataset openInArchive(const std::string& path) {
    const std::string archive = fmt::format("/vsizip/{{{}}}", path);
    const std::unique_ptr<char*, decltype(&CSLDestroy)> list(
        CELLARIUM_GDAL(VSIReadDirRecursive)(archive.c_str()), CELLARIUM_GDAL(CSLDestroy));
    std::string found;
    for (const std::string& member : stringsOf(list.get())) {
        const bool isCompanion = member.ends_with(".ovr") || member.ends_with(".msk");
        if (!isCompanion && member.find("..") == std::string::npos &&
            tryOpening(fmt::format("{}/{}", archive, member))) {
            if (!found.empty()) {
                throw Error(
                    fmt::format("the archive holds several grids, such as {} and {}; unpack the one you want",
                                excerpt(found), excerpt(member)));
            }
            found = member;
        }
    }
    if (found.empty()) {
        throw Error("the archive is damaged, or holds no GeoTIFF, SRTM tile or ESRI grid");
    }
    return tryOpening(archive + '/' + found);
}

/// Of a NetCDF file with several variables, the one whose name says that it is the elevation.
GdalDataset openElevationVariable(const GdalDataset& file) {
    constexpr std::array usualNames{"elevation", "height", "z", "dem", "topo", "altitude", "orog", "band1"};
    std::vector<std::string> names;
    for (const std::string& item : stringsOf(CELLARIUM_GDAL(GDALGetMetadata)(file.get(), "SUBDATASETS"))) {
        const std::size_t equals = item.find('=');
        if (!item.substr(0, equals).ends_with("_NAME")) {
            continue;
        }
        const std::string name = item.substr(item.rfind(':') + 1);
        if (std::ranges::count(usualNames, lowerCase(name)) > 0) {
            return tryOpening(item.substr(equals + 1));
        }
        names.push_back(name);
    }
    throw Error(fmt::format("it has no variable called elevation, among {}; rename the one that is",
                            joined(names, ", ", excerpt)));
}

GdalDataset openRaster(const std::string& local, std::string_view head) {
    GdalDataset dataset = head.starts_with("PK\3\4")
                              ? openInArchive(local)
                              : tryOpening(head.starts_with("\x1f\x8b") ? "/vsigzip/" + local : local);
    if (dataset && CELLARIUM_GDAL(GDALGetRasterCount)(dataset.get()) == 0) {
        dataset = openElevationVariable(dataset);
    }
    if (!dataset) {
        failWithGdalsCause("it is damaged, or is no GeoTIFF, NetCDF, PNG, ESRI grid, or SRTM tile with a "
                           "name like N35E138.hgt");
    }
    return dataset;
}

/// With a negative cellHeight if south is at the top. A turned grid has no place.
std::optional<MapPlace> placeOf(const GdalDataset& dataset) {
    std::array<double, 6> terms{};
    if (CELLARIUM_GDAL(GDALGetGeoTransform)(dataset.get(), terms.data()) != CE_None || terms[2] != 0 ||
        terms[4] != 0 || !std::ranges::all_of(terms, [](double term) { return std::abs(term) < 1e100; })) {
        return std::nullopt;
    }
    return MapPlace{terms[0], terms[3], terms[1], -terms[5],
                    CELLARIUM_GDAL(GDALGetProjectionRef)(dataset.get())};
}

} // namespace

Raster readThroughGdal(const std::filesystem::path& path, std::string_view head, WindowChoice choose,
                       Progress& progress) {
    const GdalUse use;
    const NetcdfName netcdfName(path);
    const bool isNetcdf = head.starts_with("CDF") || head.starts_with("\x89HDF");
    // Other formats need their real name, for its ending or the files beside it. Only a relative one could
    // pass for an address.
    const GdalDataset dataset = openRaster(isNetcdf ? netcdfName.text() : canonical(path).string(), head);
    GDALRasterBandH band = CELLARIUM_GDAL(GDALGetRasterBand)(dataset.get(), 1);
    if (CELLARIUM_GDAL(GDALGetRasterColorInterpretation)(band) == GCI_RedBand) {
        throw Error("it is a colour picture, not a grid of heights; if it is Terrain-RGB, save it as a PNG");
    }
    const int height = CELLARIUM_GDAL(GDALGetRasterYSize)(dataset.get());
    const Rect part = choose(CELLARIUM_GDAL(GDALGetRasterXSize)(dataset.get()), height, false);
    std::optional<MapPlace> place = placeOf(dataset);
    const bool upsideDown = place && place->cellHeight < 0;
    if (upsideDown) {
        place->cellHeight = -place->cellHeight;
        place->north += height * place->cellHeight;
    }
    Raster raster = emptyRaster(part.width, part.height);
    raster.place = placeOfPart(place, part);

    const double scale = CELLARIUM_GDAL(GDALGetRasterScale)(band, nullptr);
    const double offset = CELLARIUM_GDAL(GDALGetRasterOffset)(band, nullptr);
    GDALRasterBandH mask = CELLARIUM_GDAL(GDALGetMaskBand)(band);
    const auto rasterIo = CELLARIUM_GDAL(GDALRasterIO);
    const auto flushCache = CELLARIUM_GDAL(GDALFlushRasterCache);
    std::vector<double> values(raster.width);
    std::vector<std::uint8_t> known(raster.width);
    for (auto y = static_cast<int>(part.y); y < part.bottom(); ++y) {
        progress.throwIfCancelled();
        progress.report(rasterShare * static_cast<double>(y - part.y) / raster.height);
        const auto readRow = [&](GDALRasterBandH from, void* row, GDALDataType type) {
            if (rasterIo(from, GF_Read, static_cast<int>(part.x), upsideDown ? height - 1 - y : y,
                         raster.width, 1, row, raster.width, 1, type, 0, 0) != CE_None) {
                failWithGdalsCause(fmt::format("row {} is damaged or missing", y));
            }
        };
        readRow(band, values.data(), GDT_Float64);
        readRow(mask, known.data(), GDT_Byte);
        for (int x = 0; x < raster.width; ++x) {
            const double value = values[x] * scale + offset;
            raster.values.push_back(known[x] != 0 && std::isfinite(value) ? value : NAN);
        }
        if (constexpr int tallestTile = 1024;
            (y + 1) % tallestTile == 0) { // The budget does not count GDAL's cache.
            flushCache(band);
        }
    }
    return raster;
}

} // namespace cellarium::desert
