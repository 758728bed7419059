#include "fields/maps/gdal_map.hpp"

#include "base/netcdf_access.hpp"
#include "base/text.hpp"
#include "fields/maps/map_builder.hpp"
#include "fields/maps/pictures.hpp"

#include <cpl_conv.h>
#include <fmt/format.h>
#include <gdal.h>

namespace cellarium::fields {
namespace {

/// Only formats that hold their own cells: none that can point to other files, or to the network. The last
/// two take any file that has a .hdr file beside it.
constexpr std::array gdalDrivers{"GTiff", "netCDF", "SRTMHGT", "DTED", "HFA", "GSBG",
                                 "GS7BG", "GSAG",   "BT",      "ENVI", "EHdr"};

using GdalDataset = std::unique_ptr<void, decltype(&GDALClose)>;

/// Null if the driver cannot.
GdalDataset tryOpening(const std::string& name, const char* driver) {
    registerGdalDriver(driver);
    const std::array<const char*, 2> only{driver};
    return {CELLARIUM_GDAL(GDALOpenEx)(name.c_str(), GDAL_OF_RASTER, only.data(), nullptr, nullptr),
            CELLARIUM_GDAL(GDALClose)};
}

std::int64_t roundedUp(std::int64_t number, std::int64_t unit) {
    return (number + unit - 1) / unit * unit;
}

/// GDAL decodes a band in blocks of this size.
Point blockSizeOf(GDALRasterBandH band) {
    int width = 0;
    int height = 0;
    CELLARIUM_GDAL(GDALGetBlockSize)(band, &width, &height);
    return {std::max(width, 1), std::max(height, 1)};
}

/// The bands of a dataset that make its map.
class Bands {
public:
    /// `maskFile` may be null.
    Bands(GDALDatasetH dataset, GDALDatasetH maskFile) : dataset_(dataset) {
        std::vector<GDALRasterBandH> colours;
        for (int number = CELLARIUM_GDAL(GDALGetRasterCount)(dataset); number > 0; --number) {
            GDALRasterBandH band = CELLARIUM_GDAL(GDALGetRasterBand)(dataset, number);
            const GDALColorInterp meaning = CELLARIUM_GDAL(GDALGetRasterColorInterpretation)(band);
            if (meaning == GCI_AlphaBand && number > 1) {
                masks_.push_back(band); // GDAL's own mask heeds only an alpha of whole numbers.
            } else {
                auto& list = meaning >= GCI_RedBand && meaning <= GCI_BlueBand ? colours : values_;
                list.insert(list.begin(), band);
            }
        }
        if (colours.size() == 3 || values_.empty()) {
            values_ = colours;
        } else {
            values_ = {heightsAmong(values_)};
        }
        if (values_.size() != 1 && values_.size() != 3) {
            throw Error("it has no band of heights");
        }
        // Asked for a mask, GDAL would open that file, whatever and wherever it is.
        if (CELLARIUM_GDAL(GDALGetMetadataItem)(dataset, "OVERVIEW_FILE", "OVERVIEWS") != nullptr) {
            throw Error("its metadata name an OVERVIEW_FILE, which is never opened; remove that item");
        }
        if (CELLARIUM_GDAL(GDALGetMaskFlags)(first()) != GMF_ALL_VALID) {
            masks_.push_back(CELLARIUM_GDAL(GDALGetMaskBand)(first()));
        }
        if (maskFile != nullptr) {
            masks_.push_back(CELLARIUM_GDAL(GDALGetRasterBand)(maskFile, 1));
        }
    }

    [[nodiscard]] GDALRasterBandH first() const { return values_.front(); }
    /// Whether the values are packed colours.
    [[nodiscard]] bool hasColours() const { return values_.size() == 3; }

    /// The most that GDAL holds for an area of whole blocks: those of all bands, and as much to decode them.
    [[nodiscard]] double bytesToDecode(Point area) const {
        const auto bytesOf = [&](GDALRasterBandH band) {
            const Point block = blockSizeOf(band);
            return static_cast<double>(roundedUp(area.x, block.x)) *
                   static_cast<double>(roundedUp(area.y, block.y)) *
                   CELLARIUM_GDAL(GDALGetDataTypeSizeBytes)(CELLARIUM_GDAL(GDALGetRasterDataType)(band));
        };
        double bytes = bytesOf(first()) * CELLARIUM_GDAL(GDALGetRasterCount)(dataset_);
        for (GDALRasterBandH mask : masks_) {
            bytes += bytesOf(mask);
        }
        return 2 * bytes;
    }

    /// Reads an area of the file, and has GDAL forget its blocks.
    void read(const Rect& area, MapBuilder& builder, const Progress& progress) const {
        const auto rasterIo = CELLARIUM_GDAL(GDALRasterIO);
        const double scale = hasColours() ? 1 : CELLARIUM_GDAL(GDALGetRasterScale)(first(), nullptr);
        const double offset = hasColours() ? 0 : CELLARIUM_GDAL(GDALGetRasterOffset)(first(), nullptr);
        const auto width = static_cast<int>(area.width);
        std::vector<double> values(width);
        std::vector<double> other(width);
        for (auto y = static_cast<int>(area.y); y < area.bottom(); ++y) {
            progress.throwIfCancelled();
            const auto readRow = [&](GDALRasterBandH band, std::vector<double>& row) {
                if (rasterIo(band, GF_Read, static_cast<int>(area.x), y, width, 1, row.data(), width, 1,
                             GDT_Float64, 0, 0) != CE_None) {
                    GdalUse::fail(fmt::format("row {} is damaged or missing", y));
                }
            };
            readRow(first(), values);
            for (GDALRasterBandH channel : std::span(values_).subspan(1)) {
                readRow(channel, other);
                std::ranges::transform(values, other, values.begin(), packedColour);
            }
            for (GDALRasterBandH mask : masks_) {
                readRow(mask, other);
                std::ranges::transform(values, other, values.begin(),
                                       [](double value, double shown) { return shown > 0 ? value : NAN; });
            }
            for (int x = 0; x < width; ++x) {
                builder.set(area.x + x, y, values[x] * scale + offset);
            }
        }
        CELLARIUM_GDAL(GDALFlushCache)(dataset_);
        std::ranges::for_each(masks_, CELLARIUM_GDAL(GDALFlushRasterCache));
    }

private:
    /// The one whose description says so, or else the first.
    static GDALRasterBandH heightsAmong(const std::vector<GDALRasterBandH>& bands) {
        const auto named = std::ranges::find_if(bands, [](GDALRasterBandH band) {
            return std::ranges::count(heightNames, lowerCase(CELLARIUM_GDAL(GDALGetDescription)(band))) > 0;
        });
        return named != bands.end() ? *named : bands.front();
    }

    GDALDatasetH dataset_;
    std::vector<GDALRasterBandH> values_; ///< One, or red, green and blue.
    std::vector<GDALRasterBandH> masks_;  ///< A cell is missing where one of them is 0.
};

MapBuilder builderFor(GDALDatasetH dataset, const MapReading& reading) {
    FileAxis x{CELLARIUM_GDAL(GDALGetRasterXSize)(dataset)};
    FileAxis y{CELLARIUM_GDAL(GDALGetRasterYSize)(dataset)};
    constexpr std::array<double, 6> unplaced{0, 1, 0, 0, 0, 1};
    if (auto terms = unplaced; CELLARIUM_GDAL(GDALGetGeoTransform)(dataset, terms.data()) == CE_None &&
                               terms != unplaced && terms[2] == 0 && terms[4] == 0) { // Else it is turned.
        x = {x.length, terms[0], terms[1]};
        y = {y.length, terms[3], terms[5]};
    }
    return {x, y, reading};
}

} // namespace

void registerGdalDriver(const char* driver) {
    if (void* builtIn = findSymbol(LazyLibrary::Gdal, std::string("GDALRegister_") + driver)) {
        reinterpret_cast<void (*)()>(builtIn)();
    } else if (void* loader = findSymbol(LazyLibrary::Gdal, "GDALRegisterPlugin")) {
        reinterpret_cast<CPLErr (*)(const char*)>(loader)(driver);
    }
}

std::string driverFor(const GdalUse& gdal, const GdalFile& file) {
    const std::string name = gdal.show(file.name, file.content);
    for (const char* driver : gdalDrivers) {
        registerGdalDriver(driver);
        const std::array<const char*, 2> only{driver};
        if (CELLARIUM_GDAL(GDALIdentifyDriverEx)(name.c_str(), GDAL_OF_RASTER, only.data(), nullptr) !=
            nullptr) {
            return driver;
        }
    }
    return {};
}

Map readWithDriver(const GdalUse& gdal, const GdalFile& file, const std::string& driver,
                   const MapReading& reading) {
    const GdalDataset dataset = tryOpening(gdal.show(file.name, file.content), driver.c_str());
    if (!dataset) {
        GdalUse::fail(fmt::format("it is a damaged {} file", driver));
    }
    MapBuilder builder = builderFor(dataset.get(), reading);
    // GDAL's GTiff driver alone, asked only for cells, opens no further file.
    const GdalDataset maskFile = tryOpening(file.name + ".msk", "GTiff");
    const Bands bands(dataset.get(), maskFile.get());

    // Pieces of whole blocks, so that each block is decoded once, and GDAL holds only a few at a time.
    const Point block = blockSizeOf(bands.first());
    const std::int64_t pieceWidth = roundedUp(512, block.x);
    const Point piece{pieceWidth, roundedUp(std::max<std::int64_t>((1 << 17) / pieceWidth, 1), block.y)};
    const Booking decoding(
        reading.memory, bands.bytesToDecode(piece),
        fmt::format("Decoding its blocks of {} × {} cells", grouped(block.x), grouped(block.y)));
    const Rect& part = builder.part();
    for (std::int64_t top = part.y / piece.y * piece.y; top < part.bottom(); top += piece.y) {
        reading.progress.report(static_cast<double>(std::max(top, part.y) - part.y) /
                                static_cast<double>(part.height));
        for (std::int64_t left = part.x / piece.x * piece.x; left < part.right(); left += piece.x) {
            bands.read(part.intersected({left, top, piece.x, piece.y}), builder, reading.progress);
        }
    }

    Map map = builder.finish(CELLARIUM_GDAL(GDALGetProjectionRef)(dataset.get()),
                             CELLARIUM_GDAL(GDALGetRasterUnitType)(bands.first()));
    if (bands.hasColours()) {
        decodeColours(map, reading.progress);
        if (map.isBrightness) {
            throw Error(
                "it is a colour picture, not a grid of heights; to use its brightness, save it as a PNG");
        }
    }
    return map;
}

std::string systemOfGridMapping(const std::filesystem::path& path, const std::string& variable) {
    const NetcdfName name(path);
    const GdalUse gdal;
    registerGdalDriver("netCDF");
    if (CELLARIUM_GDAL(GDALGetDriverByName)("netCDF") == nullptr) {
        throw Error("its grid mapping needs GDAL's driver for NetCDF; install libgdal-netcdf with conda");
    }
    // libnetcdf needs the real file, so GDAL is told to look for none beside it.
    const auto setOption = CELLARIUM_GDAL(CPLSetThreadLocalConfigOption);
    setOption("GDAL_PAM_ENABLED", "NO");
    const GdalDataset dataset = tryOpening(fmt::format("NETCDF:\"{}\":{}", name.text(), variable), "netCDF");
    std::string system = dataset ? CELLARIUM_GDAL(GDALGetProjectionRef)(dataset.get()) : "";
    setOption("GDAL_PAM_ENABLED", nullptr);
    return system;
}

} // namespace cellarium::fields
