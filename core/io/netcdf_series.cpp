#include "io/netcdf_series.hpp"

#include "base/netcdf_access.hpp"
#include "base/text.hpp"
#include "io/output_file.hpp"
#include "io/recorded_layout.hpp"

#include <cerrno>
#include <cmath>
#include <fmt/format.h>
#include <netcdf.h>
#include <numeric>
#include <utility>

namespace cellarium::io {
namespace {

/// HDF5, below libnetcdf, crashes in its exit handler once it has failed to close a file, as on a full
/// disk. We close every file ourselves, so the handler is switched off before HDF5 starts.
void spareHdf5ItsExitHandler() {
    if (void* switchOff = findSymbol(LazyLibrary::Netcdf, "H5dont_atexit")) {
        reinterpret_cast<int (*)()>(switchOff)();
    }
}

/// CF names hold letters, digits and underscores. NetCDF also takes the letters of other scripts.
std::string cfName(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= 127 && std::isalnum(letter) == 0; }, '_');
    return name;
}

/// An open NetCDF file. Every failure is an Error that names it.
class Dataset {
public:
    explicit Dataset(const std::filesystem::path& path) : file_(path) {
        const std::filesystem::path temporary = absolute(file_.temporaryPath());
        const NetcdfName folder(temporary.parent_path());
        const std::string name = folder.text() + '/' + temporary.filename().string();
        call([&](int) {
            spareHdf5ItsExitHandler();
            return CELLARIUM_NETCDF(nc_create)(name.c_str(), NC_NETCDF4 | NC_CLOBBER, &id_);
        });
    }
    ~Dataset() {
        const std::scoped_lock lock(netcdfMutex());
        if (id_ >= 0) {
            CELLARIUM_NETCDF(nc_close)(id_);
        }
    }
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;

    /// Calls a function of libnetcdf on this file.
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        const std::scoped_lock lock(netcdfMutex());
        errno = 0;
        if (const int status = function(id_, arguments...); status != NC_NOERR) {
            // libnetcdf calls every failed write an "HDF error".
            const bool noRoom = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
            fail(noRoom ? std::generic_category().message(errno) : CELLARIUM_NETCDF(nc_strerror)(status));
        }
    }

    [[nodiscard]] int dimension(const char* name, std::size_t length) const {
        int dimension = 0;
        call(CELLARIUM_NETCDF(nc_def_dim), name, length, &dimension);
        return dimension;
    }

    [[nodiscard]] int variable(const std::string& name, const std::string& label, nc_type type,
                               const std::vector<int>& dimensions) const {
        int variable = 0;
        call(CELLARIUM_NETCDF(nc_def_var), cfName(name).c_str(), type, static_cast<int>(dimensions.size()),
             dimensions.data(), &variable);
        attribute(variable, "long_name", label);
        return variable;
    }

    /// Empty text is left out.
    void attribute(int variable, const std::string& name, const SettingValue& value) const {
        if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            call(CELLARIUM_NETCDF(nc_put_att), variable, cfName(name).c_str(), NC_INT64, 1U, whole);
        } else if (const auto* real = std::get_if<double>(&value)) {
            call(CELLARIUM_NETCDF(nc_put_att), variable, cfName(name).c_str(), NC_DOUBLE, 1U, real);
        } else if (const std::string text = toText(value); !text.empty()) {
            call(CELLARIUM_NETCDF(nc_put_att_text), variable, cfName(name).c_str(), text.size(), text.data());
        }
    }

    void commit() {
        call([this](int) { return CELLARIUM_NETCDF(nc_close)(std::exchange(id_, -1)); });
        file_.commit();
    }

    [[noreturn]] void fail(std::string_view cause) const { file_.fail(cause); }
    [[nodiscard]] OutputFile& file() { return file_; }

private:
    OutputFile file_;
    int id_ = -1;
};

class NetcdfSeries final : public TimeSeries {
public:
    NetcdfSeries(const std::filesystem::path& path, const World& world, const Notes& notes,
                 std::vector<bool> changes)
        : data_(path),
          kind_(world.kind()),
          layout_(world),
          changes_(std::move(changes)),
          area_(clipped(layout_.extent.edges.value())) {
        requireRoomForSample();
        bandRows_ = std::clamp<std::int64_t>(cellsPerChunk / area_.width, 1, area_.height);

        describe(world, notes);
        defineTime(world.elapsed());
        const MapPlace place = layout_.extent.place.value_or(
            MapPlace{static_cast<double>(area_.x) - 0.5, 0.5 - static_cast<double>(area_.y)});
        defineAxes(place);
        for (const std::size_t field : layout_.fields) {
            defineField(field);
        }
        step_ = data_.variable("step", kind_.stepName, NC_INT64, {dimensions_.front()});
        data_.attribute(step_, "units", "1");
        defineGridMapping(place);
    }

    Warnings finish(Progress& /*progress*/) override {
        data_.commit();
        if (!hasPartialSample_) {
            return {};
        }
        return {
            "The last sample in the NetCDF file was cut short, and its missing cells hold the fill value."};
    }

    void checkpoint(const World& /*world*/) override {
        data_.call(CELLARIUM_NETCDF(nc_sync));
        data_.file().publish();
        isPublished_ = true;
        chunksSinceSync_ = 0;
    }

private:
    static constexpr std::int64_t lastDatedStep = 9'000'000'000;
    static constexpr std::int64_t cellsPerChunk = 1 << 20;
    /// A sample cannot be taken out of the file again, so a small one is finished even when it is cancelled.
    static constexpr std::int64_t valuesAlwaysWritten = 1 << 22;

    /// New chunks leave what the last sync wrote whole, while their index stays in HDF5's cache. Once it
    /// outgrows that, HDF5 writes out parts of it, and a kill would leave a file that cannot be read.
    void syncAfter(int chunks) {
        if (isPublished_ && chunksSinceSync_ >= chunks) {
            data_.call(CELLARIUM_NETCDF(nc_sync));
            data_.file().sync();
            chunksSinceSync_ = 0;
        }
    }

    /// HDF5 cannot close a file after a failed write, so a full disk has to be foreseen to keep the samples.
    void requireRoomForSample() {
        constexpr double bytesOfStructure = 256 << 10;
        double bytesPerCell = 0;
        for (const std::size_t field : layout_.fields) {
            if (kind_.fields[field].categories.empty()) {
                bytesPerCell += changes_[field] || samples_ == 0 ? double{sizeof(float)} : 0;
            } else if (changes_[field] && samples_ > 0) {
                bytesPerCell += 0.25; // Categories compress.
            }
        }
        const auto cells = static_cast<double>(area_.width * area_.height * layout_.extent.depth);
        requireRoom(data_.file(), bytesOfStructure + bytesPerCell * cells);
    }

    void describe(const World& world, const Notes& notes) {
        const std::string comment = joined(notes.comments, "\n");
        const Assignments attributes{{"title", notes.name.empty() ? kind_.label : notes.name},
                                     {"author", notes.author},
                                     {"source", "Cellarium " CELLARIUM_VERSION},
                                     {"history", "Recorded from a run of Cellarium"},
                                     {"comment", std::string(trimmed(comment))},
                                     {"world", kind_.name}};
        // As characters, this would have GDAL warn that x and y are no map coordinates. CF allows a string
        // too.
        const char* conventions = "CF-1.9";
        data_.call(CELLARIUM_NETCDF(nc_put_att_string), NC_GLOBAL, "Conventions", 1U, &conventions);
        for (const auto& [name, text] : attributes) {
            data_.attribute(NC_GLOBAL, name, text);
        }
        for (const SettingSpec& spec : kind_.settings) {
            const bool isTaken =
                std::ranges::count(attributes, spec.name, &Assignments::value_type::first) > 0;
            data_.attribute(NC_GLOBAL, isTaken ? "parameter_" + spec.name : spec.name,
                            world.settings().value(spec.name));
        }
    }

    /// CF, and with it ParaView's time slider, knows time only by units with a date. So a step is written
    /// both as a nominal second and as itself. A model's own time has no date.
    void defineTime(const std::optional<Elapsed>& elapsed) {
        dimensions_ = {data_.dimension("time", NC_UNLIMITED)};
        if (elapsed) {
            time_ = data_.variable("time", "time", NC_DOUBLE, dimensions_);
            data_.attribute(time_, "units", elapsed->unit.empty() ? "1" : elapsed->unit);
            data_.attribute(time_, "axis", "T");
            hasCalendar_ = false;
            return;
        }
        time_ = data_.variable("time", "nominal time, at one second a step", NC_DOUBLE, dimensions_);
        data_.attribute(time_, "standard_name", "time");
        data_.attribute(time_, "units", "seconds since 1970-01-01 00:00:00");
        data_.attribute(time_, "calendar", "proleptic_gregorian");
        data_.attribute(time_, "axis", "T");
    }

    /// x and y are the terrain's coordinates or, without any, the column and minus the row. They have no
    /// "axis" attribute and no degrees for units, with which ParaView would wrap the world round a globe.
    void defineAxes(const MapPlace& place) {
        const auto define = [&](const std::string& name, const char* label,
                                const std::vector<double>& values) {
            const int variable = data_.variable(name, label, NC_DOUBLE, {dimensions_.back()});
            data_.call(CELLARIUM_NETCDF(nc_put_var_double), variable, values.data());
            data_.attribute(variable, "units", layout_.extent.lengthUnit);
            return variable;
        };
        if (kind_.dimensions == 3) {
            std::vector<double> layers(layout_.extent.depth);
            for (std::size_t z = 0; z < layers.size();
                 ++z) { // Cells with a size are placed by their middles.
                layers[z] =
                    (static_cast<double>(z) + (layout_.extent.place ? 0.5 : 0)) * layout_.extent.cellDepth;
            }
            dimensions_.push_back(data_.dimension("z", layers.size()));
            const int variable = define("z", "z of the cell", layers);
            data_.attribute(variable, "units", layout_.extent.lengthUnit.empty() ? "1" : "");
        }
        for (const std::string name : {"y", "x"}) {
            std::vector<double> values(name == "x" ? area_.width : area_.height);
            for (std::int64_t cell = 0; cell < std::ssize(values); ++cell) {
                values[cell] = name == "x" ? place.easting(cell) : place.northing(cell);
            }
            dimensions_.push_back(data_.dimension(name.c_str(), values.size()));
            const char* label = name == "x" ? "easting" : "northing";
            data_.attribute(define(name, label, values), "standard_name",
                            "projection_" + name + "_coordinate");
            define(name + "_map", label, values);
        }
    }

    /// ParaView opens a file with the dimensions of the variable that comes first in the alphabet, so this
    /// one, x_map and y_map have names that come after the fields'.
    void defineGridMapping(const MapPlace& place) {
        const int mapping = data_.variable("xy_crs", "coordinate system", NC_INT, {});
        const int placeholder = 0;
        data_.call(CELLARIUM_NETCDF(nc_put_var_int), mapping, &placeholder);
        data_.attribute(mapping, "crs_wkt", place.system);
        data_.attribute(mapping, "spatial_ref", place.system);
    }

    /// Readers fail on dates after the year 2262, so there `time` becomes a plain number.
    void dropCalendar() {
        data_.attribute(time_, "units", "1");
        data_.attribute(time_, "long_name", kind_.stepName);
        data_.call(CELLARIUM_NETCDF(nc_del_att), time_, "calendar");
        hasCalendar_ = false;
    }

    void defineField(std::size_t number) {
        const FieldSpec& field = kind_.fields[number];
        const bool measured = field.categories.empty();
        const std::vector<std::string>& categories =
            layout_.states.empty() ? field.categories : layout_.states;
        const nc_type type = measured ? NC_FLOAT : categories.size() <= 128 ? NC_BYTE : NC_SHORT;
        const int variable =
            data_.variable(field.name, field.label, type,
                           {dimensions_.begin() + (changes_[number] ? 0 : 1), dimensions_.end()});
        variables_.push_back(variable);
        data_.call(CELLARIUM_NETCDF(nc_def_var_chunking), variable, NC_CHUNKED,
                   index(number, 1, 1, bandRows_, area_.width).data());
        // Chunks are written whole and once, so caching them would only take memory.
        data_.call(CELLARIUM_NETCDF(nc_set_var_chunk_cache), variable, 1U, 1U, 1.0F);
        data_.attribute(variable, "coordinates",
                        changes_[number] ? "step y_map x_map xy_crs" : "y_map x_map xy_crs");
        data_.attribute(variable, "grid_mapping", "xy_crs");
        if (measured) {
            const float missing = NC_FILL_FLOAT;
            data_.call(CELLARIUM_NETCDF(nc_def_var_fill), variable, NC_FILL, &missing);
            data_.attribute(variable, "units", field.unit.empty() ? "1" : field.unit);
            return;
        }
        data_.call(CELLARIUM_NETCDF(nc_def_var_deflate), variable, 0, 1, 1);
        std::vector<int> values(categories.size());
        std::iota(values.begin(), values.end(), 0);
        data_.call(CELLARIUM_NETCDF(nc_put_att_int), variable, "flag_values", type, values.size(),
                   values.data());
        data_.attribute(variable, "flag_meanings", joined(categories, " ", cfName));
    }

    /// A position or a size, along those dimensions that the field has.
    [[nodiscard]] std::vector<std::size_t> index(std::size_t field, std::size_t time, std::size_t z,
                                                 std::size_t y, std::size_t x) const {
        std::vector<std::size_t> parts{time, z, y, x};
        if (kind_.dimensions < 3) {
            parts.erase(parts.begin() + 1);
        }
        if (!changes_[field]) {
            parts.erase(parts.begin());
        }
        return parts;
    }

    void requireFit(const World& world) {
        if (const std::string misfit = layout_.misfitOf(world); !misfit.empty()) {
            data_.fail(fmt::format("the world now has {}, which one NetCDF file cannot follow", misfit));
        }
        if (world.step() > (BigInt(1) << 53)) {
            data_.fail("NetCDF cannot tell steps apart beyond 2^53");
        }
        requireRoomForSample();
    }

    OutputFile& file() override { return data_.file(); }

    /// It takes none, so this is whether the file has none.
    bool takeOverEarlierSamples(const World& world) override {
        const NetcdfName name(data_.file().path());
        const std::scoped_lock lock(netcdfMutex());
        int older = 0;
        if (CELLARIUM_NETCDF(nc_open)(name.text().c_str(), NC_NOWRITE, &older) != NC_NOERR) {
            return false;
        }
        const std::array<std::size_t, NC_MAX_VAR_DIMS> origin{};
        int variable = 0;
        long long first = 0;
        if (CELLARIUM_NETCDF(nc_inq_varid)(older, "step", &variable) == NC_NOERR) {
            CELLARIUM_NETCDF(nc_get_var1_longlong)(older, variable, origin.data(), &first);
        }
        CELLARIUM_NETCDF(nc_close)(older);
        return BigInt(static_cast<std::int64_t>(first)) >= world.step();
    }

    void write(const World& world, Progress& progress) override {
        requireFit(world);
        progress.throwIfCancelled();
        hasPartialSample_ = true;
        valuesWritten_ = 0;
        const long long step = *world.step().toInt64();
        if (step > lastDatedStep && hasCalendar_) {
            dropCalendar();
        }
        const double time = world.elapsed().value_or(Elapsed{static_cast<double>(step)}).time;
        data_.call(CELLARIUM_NETCDF(nc_put_var1_double), time_, &samples_, &time);
        data_.call(CELLARIUM_NETCDF(nc_put_var1_longlong), step_, &samples_, &step);
        for (std::size_t field = 0; field < layout_.fields.size(); ++field) {
            if (changes_[layout_.fields[field]] || samples_ == 0) {
                writeField(world, field, progress);
            }
        }
        hasPartialSample_ = false;
        ++samples_;
        syncAfter(4000);
    }

    /// In bands of rows, so that memory does not grow with the world.
    void writeField(const World& world, std::size_t field, Progress& progress) {
        const FieldSpec& spec = kind_.fields[layout_.fields[field]];
        const float missing = spec.categories.empty() ? NC_FILL_FLOAT : 0;
        std::vector<float> band(bandRows_ * area_.width);
        for (std::int64_t z = 0; z < layout_.extent.depth; ++z) {
            for (std::int64_t top = 0; top < area_.height; top += bandRows_) {
                if (valuesWritten_ >= valuesAlwaysWritten) {
                    progress.throwIfCancelled();
                }
                const std::int64_t rows = std::min(bandRows_, area_.height - top);
                world.readField(layout_.fields[field], top, z, std::span(band).first(rows * area_.width));
                float* const values = band.data();
                for (std::int64_t cell = 0; cell < rows * area_.width; ++cell) {
                    values[cell] = std::isnan(values[cell]) ? missing : values[cell];
                }
                valuesWritten_ += rows * area_.width;
                const auto rowsDone =
                    static_cast<double>((field * layout_.extent.depth + z) * area_.height + top);
                progress.report(rowsDone / static_cast<double>(layout_.fields.size() * layout_.extent.depth *
                                                               area_.height));
                data_.call(CELLARIUM_NETCDF(nc_put_vara_float), variables_[field],
                           index(layout_.fields[field], samples_, z, top, 0).data(),
                           index(layout_.fields[field], 1, 1, rows, area_.width).data(), band.data());
                ++chunksSinceSync_;
                syncAfter(8000); // Only within a sample of very many layers.
            }
        }
    }

    Dataset data_;
    const WorldKind& kind_; ///< layout_ keeps it alive.
    RecordedLayout layout_;
    std::vector<bool> changes_; ///< By WorldKind::fields: those that are written in every sample.
    Rect area_;
    std::int64_t bandRows_ = 1;
    std::vector<int> dimensions_;
    int time_ = 0;
    int step_ = 0;
    std::vector<int> variables_; ///< One for each of layout_.fields.
    std::size_t samples_ = 0;
    bool isPublished_ = false;
    std::int64_t chunksSinceSync_ = 0;
    bool hasCalendar_ = true;
    bool hasPartialSample_ = false;  ///< The next sample overwrites it.
    std::int64_t valuesWritten_ = 0; ///< Of the sample under way.
};

} // namespace

void requireFitForNetcdf(const World& world) {
    const std::optional<Box> edges = world.extent().edges;
    if (!edges) {
        throw Error("NetCDF needs a world with edges");
    }
    constexpr std::int64_t mostCells = std::int64_t{1} << 32;
    if (const BigInt cells = edges->width * edges->height * world.extent().depth; cells > mostCells) {
        throw LimitError(fmt::format(
            "NetCDF holds every cell, dead or alive, and takes a world of up to {} cells; this one has {}",
            grouped(mostCells), grouped(cells)));
    }
}

std::unique_ptr<TimeSeries> openNetcdfSeries(const std::filesystem::path& path, const World& world,
                                             const Notes& notes, const BigInt& lastStep,
                                             const Progress& progress) {
    return std::make_unique<NetcdfSeries>(path, world, notes, fieldsThatChange(world, lastStep, progress));
}

} // namespace cellarium::io
