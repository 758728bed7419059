// Finds the heights in a file: its format, its member of an archive, its variable, and any undeclared marker.

#include "base/text.hpp"
#include "fields/maps/esri_grid.hpp"
#include "fields/maps/gdal_map.hpp"
#include "fields/maps/netcdf_file.hpp"
#include "fields/maps/pictures.hpp"

#include <cmath>
#include <cpl_string.h>
#include <cstring>
#include <fmt/format.h>
#include <fstream>
#include <numeric>

namespace cellarium::fields {
namespace {

std::string projectionFileOf(std::filesystem::path grid) {
    if (lowerCase(grid.extension().string()) == ".gz") {
        grid.replace_extension();
    }
    return grid.replace_extension(".prj").string();
}

/// Of the variable whose name says that it has them, or of the only grid.
Map heightsIn(const NetcdfFile& file, const MapReading& reading) {
    std::vector<NetcdfFile::Variable> grids = file.variables();
    std::erase_if(grids, [](const auto& variable) { return variable.rank < 2; });
    const auto names = reading.quantity.empty()
                           ? std::vector<std::string>(heightNames.begin(), heightNames.end())
                           : std::vector{reading.quantity};
    for (const std::string& name : names) {
        for (const auto& grid : grids) {
            if (grids.size() == 1 || grid.name == name || lowerCase(grid.name) == name) {
                return file.read(grid.name, 2, 0, reading);
            }
        }
    }
    throw Error(fmt::format("it has no grid called {}, among [{}]; rename the one that is",
                            reading.quantity.empty() ? "elevation" : reading.quantity,
                            joined(grids, ", ", [](const auto& grid) { return excerpt(grid.name); })));
}

constexpr std::string_view esriFormat = "ESRI ASCII";

/// esriFormat, or the name of a driver, or nothing.
std::string formatOf(const GdalUse& gdal, const GdalFile& file, const Progress& progress) {
    GdalStream text(file.content, progress);
    return isEsriGrid(text, progress) ? std::string(esriFormat) : driverFor(gdal, file);
}

/// The endings of grids that are bare numbers, the surest first.
constexpr std::array rawEndings{".bil", ".bip", ".bsq", ".flt", ".envi", ".raw",
                                ".bin", ".dat", ".img", ".dem", ""};

bool goesByHeader(std::string_view format) {
    return format == "ENVI" || format == "EHdr";
}

/// GDAL reads any file as bare numbers if a .hdr file has its stem, also where that describes another file.
void requireOwnHeader(const std::filesystem::path& grid) {
    std::error_code ignored;
    const std::filesystem::path header = std::filesystem::path(grid).replace_extension(".hdr");
    if (grid.has_extension() && std::filesystem::exists(grid.native() + ".hdr", ignored)) {
        return;
    }
    for (const char* ending : rawEndings) {
        if (ending == lowerCase(grid.extension().string())) {
            return;
        }
        if (const auto other = std::filesystem::path(grid).replace_extension(ending);
            is_regular_file(other, ignored)) {
            throw Error(
                fmt::format("it is of no known format, as {} seems to describe {}; load that, or convert "
                            "this file to GeoTIFF, as gdal_translate does",
                            header.filename().string(), other.filename().string()));
        }
    }
}

/// Whether a member of an archive is a map, and not a file that goes with one.
bool isMapInArchive(const GdalUse& gdal, const std::string& member, const Progress& progress) {
    const std::string ending = lowerCase(std::filesystem::path(member).extension().string());
    if (holds(member, "/../") || (!ending.empty() && holds(".hdr .ovr .msk .aux .rrd ", ending + ' '))) {
        return false;
    }
    const std::string format = formatOf(gdal, {member, member}, progress);
    return goesByHeader(format) ? std::ranges::count(rawEndings, ending) > 0 : !format.empty();
}

/// The file itself, or what it holds if it is gzipped or a zip archive.
GdalFile unpacked(const GdalUse& gdal, const std::string& path, const Progress& progress) {
    if (const std::string gzipped = "/vsigzip/" + path; GdalStream(gzipped, progress).peek() != EOF) {
        return {lowerCase(path).ends_with(".gz") ? path.substr(0, path.size() - 3) : path, gzipped};
    }
    const std::string archive = fmt::format("/vsizip/{{{}}}", path);
    const std::unique_ptr<char*, decltype(&CSLDestroy)> members(
        CELLARIUM_GDAL(VSIReadDirRecursive)(archive.c_str()), CELLARIUM_GDAL(CSLDestroy));
    if (!members) {
        return {path, path};
    }
    std::vector<std::string> maps;
    for (char** member = members.get(); *member != nullptr && maps.size() < 2; ++member) {
        if (isMapInArchive(gdal, archive + '/' + *member, progress)) {
            maps.emplace_back(*member);
        }
    }
    if (maps.size() != 1) {
        throw Error(maps.empty()
                        ? "the archive holds no map of a known format"
                        : fmt::format("the archive holds several maps, such as {}; unpack the one you want",
                                      joined(maps, " and ", excerpt)));
    }
    return {archive + '/' + maps.front(), archive + '/' + maps.front()};
}

Map readThroughGdal(const std::string& path, const MapReading& reading) {
    CountedVector<char> netcdfBytes(reading.memory);
    {
        const GdalUse gdal;
        const GdalFile file = unpacked(gdal, path, reading.progress);
        const std::string format = formatOf(gdal, file, reading.progress);
        if (format.empty()) {
            GdalUse::fail(
                "it is no GeoTIFF, NetCDF, PNG, ESRI grid that starts with ncols, grid with a .hdr file, "
                "or SRTM tile with a name like N35E138.hgt; convert it to GeoTIFF, as gdal_translate does");
        }
        if (goesByHeader(format)) {
            requireOwnHeader(file.name);
        }
        if (format != esriFormat && format != "netCDF") {
            return readWithDriver(gdal, file, format, reading);
        }
        GdalStream input(file.content, reading.progress);
        if (format == esriFormat) {
            GdalStream projection(projectionFileOf(file.name), reading.progress);
            return readEsriGrid(input, projection, reading);
        }
        netcdfBytes.assign(std::istreambuf_iterator(input), {});
    }
    return heightsIn(NetcdfFile(netcdfBytes), reading);
}

/// The formats that need no GDAL are asked first, since loading it takes longer than reading most maps.
Map readAnyFormat(const std::filesystem::path& path, const MapReading& reading) {
    const char* noun = reading.quantity.empty() ? "terrain file" : "map";
    std::error_code ignored;
    if (is_directory(path, ignored)) {
        throw Error(fmt::format("it is a folder, not a {}", noun));
    }
    std::ifstream input(path, std::ios::binary);
    if (!input) {
        throw Error(fmt::format("cannot open the {}: {}", noun, std::strerror(errno)));
    }
    // A pipe cannot be read twice, so it is taken for one of the two formats that are read in order.
    const bool isPipe = !is_regular_file(path, ignored);
    const auto rewound = [&]() -> std::istream& {
        input.clear();
        return isPipe ? input : input.seekg(0);
    };
    if (isPipe ? input.peek() == 0x89 : isPng(input)) {
        return readPng(rewound(), reading);
    }
    if (isPipe || isEsriGrid(rewound(), reading.progress)) {
        std::ifstream projection(projectionFileOf(path));
        return readEsriGrid(rewound(), projection, reading);
    }
    if (const auto file = NetcdfFile::open(path)) {
        return heightsIn(*file, reading);
    }
    return readThroughGdal(canonical(path).string(), reading); // A relative name could pass for an address.
}

/// Programs round a marker in different ways.
bool isMarker(double value, double marker) {
    return std::abs(value - marker) <= 1e-4 * std::abs(marker);
}

/// The lowest or highest value, if it lies so far outside all the others that it must mark missing cells.
/// Left in, it would be a pit or a tower beside which all real land looks flat.
std::optional<double> undeclaredMarker(const Map& map, const Progress& progress) {
    const auto rangeWithout = [&](double leftOut) {
        ValueRange range{INFINITY, -INFINITY};
        for (std::size_t row = 0; row < map.values.size(); row += map.width) {
            progress.throwIfCancelled();
            for (const double value : std::span(map.values).subspan(row, map.width)) {
                if ((value < range.low || value > range.high) && !isMarker(value, leftOut)) {
                    range = {std::min(range.low, value), std::max(range.high, value)};
                }
            }
        }
        return range;
    };
    const ValueRange all = rangeWithout(NAN);
    // Where both ends would do, as on a map of two values, the marker is the one further from 0.
    for (const double end :
         -all.low > all.high ? std::array{all.low, all.high} : std::array{all.high, all.low}) {
        const auto [low, high] = rangeWithout(end);
        const double gap = std::max(low - end, end - high);
        // In metres: more than any cliff between two cells; the highest mountain; the deepest sea.
        const bool isFar = high > low ? gap > std::max(high - low, 500.0) : gap > 9'000;
        if (low <= high && (isFar || (gap > 9'000 && end < -12'000 && low > -12'000))) {
            return end;
        }
    }
    return std::nullopt;
}

/// The lowest value, if it is 0 or less, reaches the map's edge, and lies below a cliff. Clipping or warping
/// a map leaves such a margin. A sea has a shore instead, which is about as steep as the land behind it.
std::optional<double> marginBelowCliff(const Map& map, const Progress& progress) {
    const double lowest = std::accumulate(map.values.begin(), map.values.end(), 0.0,
                                          [](double low, double value) { return std::min(low, value); });
    struct Steps {
        double sum = 0;
        double count = 0;

        [[nodiscard]] double mean() const { return sum / std::max(count, 1.0); }
    };
    Steps rim;
    Steps land;
    const auto addStep = [&](double from, double to) {
        if (!std::isnan(from - to) && (from != lowest || to != lowest)) {
            Steps& steps = from == lowest || to == lowest ? rim : land;
            steps = {steps.sum + std::abs(from - to), steps.count + 1};
        }
    };
    const std::span all(map.values);
    bool reachesEdge =
        std::ranges::count(all.first(map.width), lowest) + std::ranges::count(all.last(map.width), lowest) >
        0;
    for (std::size_t row = 0; row < all.size(); row += map.width) {
        reachesEdge = reachesEdge || all[row] == lowest || all[row + map.width - 1] == lowest;
    }
    for (int y = 0; y < map.height && reachesEdge; ++y) {
        progress.throwIfCancelled();
        const double* row = &map.values[static_cast<std::size_t>(y) * map.width];
        for (int x = 0; x < map.width; ++x) {
            addStep(row[x], x > 0 ? row[x - 1] : NAN);
            addStep(row[x], y > 0 ? row[x - map.width] : NAN);
        }
    }
    const bool isCliff = land.mean() > 0 && rim.mean() > std::max(10 * land.mean(), 20.0);
    return reachesEdge && isCliff ? std::optional(lowest) : std::nullopt;
}

} // namespace

Map readMap(const std::filesystem::path& path, const MapReading& reading) {
    Map map = readAnyFormat(path, reading);
    if (const auto marker = undeclaredMarker(map, reading.progress); marker && *marker < 0) {
        std::ranges::replace_if(map.values, [&](double value) { return isMarker(value, *marker); }, NAN);
        map.warnings.push_back(
            fmt::format("Its cells of {:g} lie far below all others, and count as having no data.", *marker));
    }
    return map;
}

Map readHeights(const std::filesystem::path& path, const MapReading& reading) {
    Map map = readAnyFormat(path, reading);
    for (int found = 0; found < 2 && !map.isBrightness; ++found) {
        std::optional<double> marker = undeclaredMarker(map, reading.progress);
        marker = marker ? marker : marginBelowCliff(map, reading.progress);
        if (!marker) {
            break;
        }
        std::ranges::replace_if(map.values, [&](double value) { return isMarker(value, *marker); }, NAN);
        map.warnings.push_back(fmt::format(
            "The terrain's cells of {:g} lie far from the heights beside them, and count as having no data.",
            *marker));
    }
    return map;
}

} // namespace cellarium::fields
