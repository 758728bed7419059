#include "fields/maps/netcdf_file.hpp"

#include "base/assert.hpp"
#include "base/netcdf_access.hpp"
#include "base/text.hpp"
#include "fields/maps/gdal_map.hpp"
#include "fields/maps/map_builder.hpp"

#include <cerrno>
#include <fmt/format.h>
#include <fstream>
#include <netcdf.h>
#include <netcdf_mem.h>
#include <numeric>
#include <ogr_srs_api.h>

namespace cellarium::fields {
namespace {

template <class Function, class... Arguments>
int statusOf(Function function, Arguments... arguments) {
    const std::scoped_lock lock(netcdfMutex());
    // HDF5 prints each attribute that libnetcdf looks for in vain. libnetcdf stops that only in its first
    // thread.
    if (thread_local bool isQuiet = false; !std::exchange(isQuiet, true)) {
        if (void* setPrinter = findSymbol(LazyLibrary::Netcdf, "H5Eset_auto2")) {
            reinterpret_cast<int (*)(std::int64_t, void*, void*)>(setPrinter)(0, nullptr, nullptr);
        }
    }
    return function(arguments...);
}

void requireSuccess(int status) {
    if (status != NC_NOERR) {
        throw Error(
            fmt::format("it cannot be read as a NetCDF file ({})", CELLARIUM_NETCDF(nc_strerror)(status)));
    }
}

/// A variable of a file. One that does not exist has no dimensions and no attributes.
class NetcdfVariable {
public:
    NetcdfVariable(int file, const std::string& name) : file_(file) {
        exists_ = statusOf(CELLARIUM_NETCDF(nc_inq_varid), file, name.c_str(), &id_) == NC_NOERR;
    }

    [[nodiscard]] NetcdfVariable sibling(const std::string& name) const { return {file_, name}; }

    template <class Function, class... Arguments>
    [[nodiscard]] bool succeeds(Function function, Arguments... arguments) const {
        return exists_ && statusOf(function, file_, id_, arguments...) == NC_NOERR;
    }
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        requireSuccess(statusOf(function, file_, id_, arguments...));
    }

    [[nodiscard]] std::vector<double> numbers(const char* attribute) const {
        std::vector<double> values(lengthOf(attribute));
        return succeeds(CELLARIUM_NETCDF(nc_get_att_double), attribute, values.data())
                   ? values
                   : std::vector<double>();
    }
    [[nodiscard]] double number(const char* attribute, double usual) const {
        const std::vector<double> values = numbers(attribute);
        return values.empty() ? usual : values.front();
    }
    [[nodiscard]] std::string text(const char* attribute) const {
        std::string letters(lengthOf(attribute), '\0');
        if (char* string = nullptr;
            letters.size() == 1 && succeeds(CELLARIUM_NETCDF(nc_get_att_string), attribute, &string)) {
            letters = string != nullptr ? string : "";
            statusOf(CELLARIUM_NETCDF(nc_free_string), 1U, &string);
        } else if (!succeeds(CELLARIUM_NETCDF(nc_get_att_text), attribute, letters.data())) {
            return {};
        }
        return letters.substr(0, letters.find('\0'));
    }
    [[nodiscard]] bool pointsDown() const { return lowerCase(text("positive")) == "down"; }

    struct Dimension {
        std::string name;
        std::size_t length = 0;
    };
    [[nodiscard]] std::vector<Dimension> dimensions() const {
        int count = 0;
        std::vector<int> ids(succeeds(CELLARIUM_NETCDF(nc_inq_varndims), &count) ? count : 0);
        std::vector<Dimension> all(succeeds(CELLARIUM_NETCDF(nc_inq_vardimid), ids.data()) ? count : 0);
        for (std::size_t i = 0; i < all.size(); ++i) {
            std::array<char, NC_MAX_NAME + 1> name{};
            requireSuccess(
                statusOf(CELLARIUM_NETCDF(nc_inq_dim), file_, ids[i], name.data(), &all[i].length));
            all[i].name = name.data();
        }
        return all;
    }

    /// Of all its values, if they are not compressed.
    [[nodiscard]] double bytes() const {
        nc_type type = NC_NAT;
        call(CELLARIUM_NETCDF(nc_inq_vartype), &type);
        std::size_t size = 0;
        requireSuccess(statusOf(CELLARIUM_NETCDF(nc_inq_type), file_, type, nullptr, &size));
        auto all = static_cast<double>(size);
        for (const Dimension& dimension : dimensions()) {
            all *= static_cast<double>(dimension.length);
        }
        return all;
    }

private:
    [[nodiscard]] std::size_t lengthOf(const char* attribute) const {
        std::size_t length = 0;
        return succeeds(CELLARIUM_NETCDF(nc_inq_attlen), attribute, &length) ? length : 0;
    }

    int file_;
    int id_ = -1;
    bool exists_;
};

/// 'x', 'y', 'z' or 't' for a dimension or coordinate whose name or attributes say which it is, or else 0.
/// core/python/cellarium/maps.py has the same rule for xarray's arrays.
char axisCalled(const std::string& name, const NetcdfVariable& coordinate) {
    constexpr std::array<std::string_view, 4> names{
        " x x_map column easting lon longitude projection_x_coordinate degrees_east ",
        " y y_map row northing lat latitude projection_y_coordinate degrees_north ", " z ", " t time step "};
    for (const std::string& word :
         {coordinate.text("axis"), name, coordinate.text("standard_name"), coordinate.text("units")}) {
        for (const std::string_view list : names) {
            if (holds(list, ' ' + lowerCase(word) + ' ')) {
                return list[1];
            }
        }
    }
    return 0;
}

/// The places of x, y and z among a variable's dimensions. Those that are not called so are the last of
/// the unknown ones, in the order z, y, x.
std::vector<std::size_t> placesOfAxes(const NetcdfVariable& variable, int axes) {
    std::string called;
    for (const auto& [name, length] : variable.dimensions()) {
        called += axisCalled(name, variable.sibling(name));
    }
    CELLARIUM_ASSERT(std::ssize(called) >= axes);
    std::vector<std::size_t> places;
    for (const char axis : std::string_view("xyz", axes)) {
        const std::size_t place = called.rfind(holds(called, {&axis, 1}) ? axis : '\0');
        if (place == std::string::npos) {
            throw Error(fmt::format("none of its dimensions {} is {}; rename the one that is",
                                    joined(variable.dimensions(), ", ", &NetcdfVariable::Dimension::name),
                                    axis));
        }
        places.push_back(place);
        called[place] = '-';
    }
    return places;
}

/// The dimension's coordinate. The exports of Cellarium 0.2 have the numbers of the cells there, and the
/// coordinate on the map beside it.
NetcdfVariable coordinateOf(const NetcdfVariable& variable, const std::string& dimension) {
    const NetcdfVariable own = variable.sibling(dimension);
    const NetcdfVariable onMap = variable.sibling(dimension + "_map");
    return own.text("long_name") == dimension + " of the cell" && !onMap.dimensions().empty() ? onMap : own;
}

FileAxis fileAxisOf(const NetcdfVariable& variable, std::size_t place, const MemoryAccount& memory) {
    const auto [name, length] = variable.dimensions()[place];
    FileAxis axis{static_cast<std::int64_t>(length)};
    const NetcdfVariable coordinate = coordinateOf(variable, name);
    if (const auto along = coordinate.dimensions();
        along.size() != 1 || along[0].name != name || length < 2) {
        return axis;
    }
    CountedVector<double> values(length, 0, memory);
    coordinate.call(CELLARIUM_NETCDF(nc_get_var_double), values.data());
    const bool fallsNorth =
        coordinate.pointsDown() || name == "row" || coordinate.text("long_name") == "y of the cell";
    const double scale = (fallsNorth ? -1 : 1) * coordinate.number("scale_factor", 1);
    const double step = (values.back() - values.front()) / static_cast<double>(length - 1);
    bool isEven = true;
    for (std::size_t i = 1; i < length; ++i) {
        if (!((values[i] - values[i - 1]) * step > 0)) {
            throw Error(fmt::format(
                "its coordinate {} neither rises nor falls throughout; sort the file by it", excerpt(name)));
        }
        isEven = isEven && std::abs((values[i] - values.front()) / step - static_cast<double>(i)) < 0.5;
    }
    axis.step = step * scale;
    axis.start = isEven ? (values.front() - step / 2) * scale + coordinate.number("add_offset", 0) : NAN;
    return axis;
}

/// As WKT. For coordinates whose unit alone is known, it says just that.
std::string coordinateSystemOf(const NetcdfVariable& variable, const std::string& yName) {
    for (const std::string& mapping : {variable.text("grid_mapping"), std::string("spatial_ref")}) {
        for (const char* attribute : {"crs_wkt", "spatial_ref"}) {
            if (std::string system = variable.sibling(mapping).text(attribute); holds(system, "[")) {
                return system;
            }
        }
    }
    const std::string unit = lowerCase(variable.sibling(yName).text("units"));
    if (unit == "km") {
        return R"(LOCAL_CS["Unknown",UNIT["kilometre",1000]])";
    }
    return unit.starts_with("degree") || lowerCase(yName).starts_with("lat") ? SRS_WKT_WGS84_LAT_LONG : "";
}

/// Whether coordinates only number the cells, as those of our exports do for a world that lies nowhere.
bool countsCells(const MapPlace& place) {
    return place.system.empty() && place.cellWidth == 1 && place.cellHeight == 1 &&
           place.easting(0) == std::round(place.easting(0));
}

/// Turns what a variable stores into its values, with NaN for all that it declares missing.
class Unpacker {
public:
    explicit Unpacker(const NetcdfVariable& variable)
        : markers_(variable.numbers("missing_value")),
          sign_(variable.pointsDown() ? -1 : 1), // Depths become heights.
          scale_(variable.number("scale_factor", 1)),
          offset_(variable.number("add_offset", 0)) {
        nc_type type = NC_NAT;
        variable.call(CELLARIUM_NETCDF(nc_inq_vartype), &type);
        const double neverWritten = type == NC_SHORT ? NC_FILL_SHORT
                                    : type == NC_INT ? NC_FILL_INT
                                                     : NC_FILL_DOUBLE;
        markers_.push_back(variable.number("_FillValue", neverWritten));
        if (lowerCase(variable.text("_Unsigned")) == "true") {
            wrap_ = type == NC_BYTE ? 0x1p8 : type == NC_SHORT ? 0x1p16 : 0x1p32;
        }
        if (type == NC_FLOAT) { // A marker is often given as a double.
            std::ranges::transform(markers_, markers_.begin(),
                                   [](double marker) { return static_cast<float>(marker); });
        }
        const std::vector<double> range = variable.numbers("valid_range");
        valid_ = {unwrapped(variable.number("valid_min", range.size() == 2 ? range[0] : NAN)),
                  unwrapped(variable.number("valid_max", range.size() == 2 ? range[1] : NAN))};
    }

    double operator()(double stored) const {
        const double value = unwrapped(stored);
        const bool isMissing =
            value < valid_.low || value > valid_.high || std::ranges::count(markers_, stored) > 0;
        return isMissing ? NAN : sign_ * (value * scale_ + offset_);
    }

private:
    [[nodiscard]] double unwrapped(double stored) const { return stored < 0 ? stored + wrap_ : stored; }

    std::vector<double> markers_;
    double sign_;
    double scale_;
    double offset_;
    double wrap_ = 0; ///< For unsigned numbers that are stored as signed ones.
    ValueRange valid_;
};

/// By the signatures of the classic formats, HDF4 and HDF5. The last may follow a block of 512 · 2^n bytes.
bool mayBeNetcdf(std::istream& input) {
    std::string word(4, ' ');
    for (std::streamoff at = 0; input.seekg(at).read(word.data(), 4); at = at == 0 ? 512 : 2 * at) {
        if (word == "\x89HDF" || (at == 0 && (word.starts_with("CDF") || word == "\x0e\x03\x13\x01"))) {
            return true;
        }
    }
    return false;
}

} // namespace

std::unique_ptr<NetcdfFile> NetcdfFile::open(const std::filesystem::path& path) {
    if (std::ifstream input(path, std::ios::binary); input && !mayBeNetcdf(input)) {
        return nullptr; // So other formats do not need libnetcdf to be installed.
    }
    std::unique_ptr<NetcdfFile> file(new NetcdfFile);
    const int status =
        statusOf(CELLARIUM_NETCDF(nc_open), NetcdfName(path).text().c_str(), NC_NOWRITE, &file->id_);
    if (status == EACCES) {
        requireSuccess(status);
    }
    if (status !=
        NC_NOERR) { // For another format it is not always NC_ENOTNC, once Python has used libnetcdf.
        return nullptr;
    }
    // libnetcdf reads zeros beyond the end of a file of the classic formats, which store every value.
    int format = 0;
    requireSuccess(statusOf(CELLARIUM_NETCDF(nc_inq_format), file->id_, &format));
    double bytes = 0;
    for (const Variable& each : file->variables()) {
        bytes += NetcdfVariable(file->id_, each.name).bytes();
    }
    if (format != NC_FORMAT_NETCDF4 && format != NC_FORMAT_NETCDF4_CLASSIC &&
        bytes > static_cast<double>(file_size(path))) {
        throw Error("the NetCDF file is cut short");
    }
    file->path_ = path;
    return file;
}

NetcdfFile::NetcdfFile(std::span<char> bytes) {
    requireSuccess(
        statusOf(CELLARIUM_NETCDF(nc_open_mem), "map", NC_NOWRITE, bytes.size(), bytes.data(), &id_));
}

NetcdfFile::~NetcdfFile() {
    if (id_ >= 0) { // Else libnetcdf may be missing, and asking for it would throw.
        statusOf(CELLARIUM_NETCDF(nc_close), id_);
    }
}

std::vector<NetcdfFile::Variable> NetcdfFile::variables() const {
    int count = 0;
    requireSuccess(statusOf(CELLARIUM_NETCDF(nc_inq_nvars), id_, &count));
    std::vector<Variable> all;
    std::string auxiliary = " ";
    for (int id = 0; id < count; ++id) {
        std::array<char, NC_MAX_NAME + 1> name{};
        requireSuccess(statusOf(CELLARIUM_NETCDF(nc_inq_varname), id_, id, name.data()));
        const NetcdfVariable variable(id_, name.data());
        auxiliary += fmt::format("{} {} ", variable.text("coordinates"), variable.text("bounds"));
        if (const auto along = variable.dimensions(); along.size() != 1 || along[0].name != name.data()) {
            all.push_back({name.data(), static_cast<int>(along.size())});
        }
    }
    std::erase_if(all, [&](const Variable& each) { return holds(auxiliary, ' ' + each.name + ' '); });
    return all;
}

std::vector<std::int64_t> NetcdfFile::shapeOf(const std::string& variable, int axes) const {
    const NetcdfVariable source(id_, variable);
    std::vector<std::int64_t> shape;
    for (const std::size_t place : placesOfAxes(source, axes)) {
        shape.push_back(static_cast<std::int64_t>(source.dimensions()[place].length));
    }
    return shape;
}

Map NetcdfFile::read(const std::string& variable, int axes, std::int64_t z, const MapReading& reading) const {
    const NetcdfVariable source(id_, variable);
    const std::vector<NetcdfVariable::Dimension> dimensions = source.dimensions();
    std::vector<std::size_t> start;
    for (const auto& [name, length] : dimensions) {
        if (length == 0) {
            throw Error(fmt::format("{} has no sample", variable));
        }
        start.push_back(length - 1);
    }
    const std::vector<std::size_t> places = placesOfAxes(source, axes);
    if (axes == 3) {
        const FileAxis layers = fileAxisOf(source, places[2], reading.memory);
        start[places[2]] = layers.step < 0 ? layers.length - 1 - z : z;
    }
    MapBuilder builder(fileAxisOf(source, places[0], reading.memory),
                       fileAxisOf(source, places[1], reading.memory), reading);

    // The file is read in bands of whole chunks, along whichever of x and y it stores as lines.
    const bool byRows = places[1] < places[0];
    const Rect& part = builder.part();
    const Rect lines = byRows ? part : Rect{part.y, part.x, part.height, part.width};
    const auto [outer, inner] = std::minmax(places[0], places[1]);
    std::vector<std::size_t> chunk(dimensions.size(), 1);
    int storage = NC_CONTIGUOUS;
    source.call(CELLARIUM_NETCDF(nc_inq_var_chunking), &storage, chunk.data());
    const auto chunkLines = static_cast<std::int64_t>(std::max<std::size_t>(chunk[outer], 1));
    const std::int64_t bandLines = ((1 << 17) / lines.width / chunkLines + 1) * chunkLines;
    const std::int64_t bandCells = std::min(bandLines, lines.height) * lines.width;
    // A band, as doubles and as it is stored, and a chunk, packed and unpacked.
    const double chunkCells =
        std::accumulate(chunk.begin(), chunk.end(), 1.0,
                        [](double cells, std::size_t side) { return cells * static_cast<double>(side); });
    const Booking decoding(reading.memory, 2 * sizeof(double) * (static_cast<double>(bandCells) + chunkCells),
                           "Decoding its chunks");
    std::vector<double> band(bandCells);
    std::vector<std::size_t> count(dimensions.size(), 1);
    start[inner] = lines.x;
    count[inner] = lines.width;
    const Unpacker unpack(source);
    for (std::int64_t first = lines.y, end = 0; first < lines.bottom(); first = end) {
        reading.progress.throwIfCancelled();
        reading.progress.report(static_cast<double>(first - lines.y) / static_cast<double>(lines.height));
        end = std::min((first / bandLines + 1) * bandLines, lines.bottom());
        start[outer] = first;
        count[outer] = end - first;
        source.call(CELLARIUM_NETCDF(nc_get_vara_double), start.data(), count.data(), band.data());
        const double* stored = band.data();
        for (std::int64_t line = first; line < end; ++line) {
            for (std::int64_t along = lines.x; along < lines.right(); ++along) {
                builder.set(byRows ? along : line, byRows ? line : along, unpack(*stored++));
            }
        }
    }
    std::string system = coordinateSystemOf(source, dimensions[places[1]].name);
    if (system.empty() && !path_.empty() &&
        !source.sibling(source.text("grid_mapping")).text("grid_mapping_name").empty()) {
        system = systemOfGridMapping(path_, variable);
    }
    Map map = builder.finish(system, source.text("units"));
    const std::string unit = source.sibling(dimensions[places[1]].name).text("units");
    if (map.place && countsCells(*map.place) && (unit.empty() || unit == "1")) {
        map.place.reset();
    }
    return map;
}

} // namespace cellarium::fields
