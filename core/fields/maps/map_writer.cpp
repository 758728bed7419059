#include "fields/maps/map_writer.hpp"

#include "fields/maps/gdal_map.hpp"
#include "fields/planes.hpp"

#include <bit>
#include <cfloat>
#include <cmath>
#include <gdal.h>

namespace cellarium::fields {
namespace {

Triple sizeOfMap(const World& world) {
    const Box edges = world.extent().edges.value();
    return {static_cast<int>(edges.width.toInt64().value()), static_cast<int>(edges.height.toInt64().value()),
            1};
}

/// Calls take(y, values) for each row.
void forEachRowOfField(const World& world, std::size_t field, Progress& progress,
                       FunctionRef<void(int, std::span<float>)> take) {
    const Triple size = sizeOfMap(world);
    std::vector<float> values(size[0]);
    forEachRow(size, progress, [&](int y, int z) {
        world.readField(field, y, z, values);
        take(y, values);
    });
}

/// One band in memory, which GDAL then encodes. It is given no name of a real file.
class MapEncoder {
public:
    MapEncoder(const World& world, GDALDataType type)
        : size_(sizeOfMap(world)),
          booking_(world.machine().memory, 2.0 * sizeof(float) * size_[0] * size_[1], "This map"),
          type_(type),
          dataset_(CELLARIUM_GDAL(GDALCreate)(driverNamed("MEM"), "", size_[0], size_[1], 1, type, nullptr),
                   CELLARIUM_GDAL(GDALClose)) {
        require(dataset_ != nullptr);
    }

    [[nodiscard]] GDALDatasetH dataset() const { return dataset_.get(); }
    [[nodiscard]] GDALRasterBandH band() const { return CELLARIUM_GDAL(GDALGetRasterBand)(dataset(), 1); }

    /// The values have the band's type.
    void setRow(int y, void* values) const {
        require(CELLARIUM_GDAL(GDALRasterIO)(band(), GF_Write, 0, y, size_[0], 1, values, size_[0], 1, type_,
                                             0, 0) == CE_None);
    }

    /// `options` ends with a null.
    void encode(std::ostream& output, const char* driver, const char* const* options,
                Progress& progress) const {
        constexpr const char* folder = "/vsimem/cellarium-map"; // The lock of the GdalUse guards it.
        const std::string name = std::string(folder) + "/map";
        const auto goesOn = [](double, const char*, void* asked) {
            return static_cast<Progress*>(asked)->cancelled() ? 0 : 1;
        };
        GDALDatasetH copy = CELLARIUM_GDAL(GDALCreateCopy)(driverNamed(driver), name.c_str(), dataset(), 0,
                                                           options, goesOn, &progress);
        if (copy != nullptr) {
            CELLARIUM_GDAL(GDALClose)(copy);
        }
        vsi_l_offset length = 0;
        const std::unique_ptr<GByte, decltype(&VSIFree)> bytes(
            CELLARIUM_GDAL(VSIGetMemFileBuffer)(name.c_str(), &length, 1), CELLARIUM_GDAL(VSIFree));
        CELLARIUM_GDAL(VSIRmdirRecursive)(folder); // GDAL may have put an .aux.xml file there.
        progress.throwIfCancelled();
        require(copy != nullptr && bytes != nullptr);
        output.write(reinterpret_cast<const char*>(bytes.get()), static_cast<std::streamsize>(length));
    }

    static void require(bool succeeded) {
        if (!succeeded) {
            GdalUse::fail("the map cannot be encoded");
        }
    }

private:
    static GDALDriverH driverNamed(const char* name) {
        registerGdalDriver(name);
        GDALDriverH driver = CELLARIUM_GDAL(GDALGetDriverByName)(name);
        require(driver != nullptr);
        return driver;
    }

    GdalUse gdal_;
    Triple size_;
    Booking booking_; ///< Of the band, and of the file, which is about as large at most.
    GDALDataType type_;
    std::unique_ptr<void, decltype(&GDALClose)> dataset_;
};

} // namespace

void writeGeoTiff(std::ostream& output, const World& world, std::size_t field, const MapPlace& place,
                  Progress& progress) {
    const MapEncoder encoder(world, GDT_Float32);
    std::array terms{place.west, place.cellWidth, 0.0, place.north, 0.0, -place.cellHeight};
    MapEncoder::require(CELLARIUM_GDAL(GDALSetGeoTransform)(encoder.dataset(), terms.data()) == CE_None &&
                        CELLARIUM_GDAL(GDALSetProjection)(encoder.dataset(), place.system.c_str()) ==
                            CE_None &&
                        CELLARIUM_GDAL(GDALSetRasterNoDataValue)(encoder.band(), NAN) == CE_None);
    forEachRowOfField(world, field, progress,
                      [&](int y, std::span<float> row) { encoder.setRow(y, row.data()); });
    constexpr std::array<const char*, 3> options{"COMPRESS=DEFLATE", "PREDICTOR=3"};
    encoder.encode(output, "GTiff", options.data(), progress);
}

ValueRange writeHeightMap(std::ostream& output, const World& world, std::size_t field, HeightMapForm form,
                          Progress& progress) {
    ValueRange range{DBL_MAX, -DBL_MAX};
    Progress quiet = progress.quietPart();
    forEachRowOfField(world, field, quiet, [&](int, std::span<float> row) {
        for (const double value : row) { // NaN is neither less nor greater.
            range = {std::min(range.low, value), std::max(range.high, value)};
        }
    });
    const double scale = range.high > range.low ? UINT16_MAX / (range.high - range.low) : 0;
    std::optional<MapEncoder> encoder;
    if (form == HeightMapForm::Png) {
        encoder.emplace(world, GDT_UInt16);
    }
    std::vector<std::uint16_t> levels(sizeOfMap(world)[0]);
    forEachRowOfField(world, field, progress, [&](int y, std::span<float> row) {
        std::ranges::transform(row, levels.begin(), [&](float value) {
            return static_cast<std::uint16_t>(std::isnan(value) ? 0
                                                                : std::lround((value - range.low) * scale));
        });
        if (encoder) {
            encoder->setRow(y, levels.data());
        } else {
            static_assert(std::endian::native == std::endian::little);
            output.write(reinterpret_cast<const char*>(levels.data()),
                         static_cast<std::streamsize>(std::span(levels).size_bytes()));
        }
    });
    if (encoder) {
        encoder->encode(output, "PNG", nullptr, progress);
    }
    return range;
}

} // namespace cellarium::fields
