#include "io/initial_fields.hpp"

#include "base/naming_source.hpp"
#include "base/netcdf_access.hpp"
#include "base/text.hpp"
#include "world/field_access.hpp"

#include <cmath>
#include <fmt/format.h>
#include <netcdf.h>

namespace cellarium::io {
namespace {

/// A NetCDF file that is open for reading.
class InputDataset {
public:
    explicit InputDataset(const std::filesystem::path& path) {
        const NetcdfName name(path);
        call([&](int) { return nc_open(name.text().c_str(), NC_NOWRITE, &id_); });
    }
    ~InputDataset() { static_cast<void>(succeeds(nc_close)); }
    InputDataset(const InputDataset&) = delete;
    InputDataset& operator=(const InputDataset&) = delete;

    template <class Function, class... Arguments>
    [[nodiscard]] bool succeeds(Function function, Arguments... arguments) const {
        const std::scoped_lock lock(netcdfMutex());
        return function(id_, arguments...) == NC_NOERR;
    }

    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        const std::scoped_lock lock(netcdfMutex());
        if (const int status = function(id_, arguments...); status != NC_NOERR) {
            throw Error(fmt::format("it cannot be read as a NetCDF file ({})", nc_strerror(status)));
        }
    }

    [[nodiscard]] std::optional<int> variable(const std::string& name) const {
        int id = 0;
        return succeeds(nc_inq_varid, name.c_str(), &id) ? std::optional(id) : std::nullopt;
    }

    [[nodiscard]] double number(int variable, const char* attribute, double usual) const {
        std::size_t length = 0;
        double value = 0;
        const bool has = succeeds(nc_inq_attlen, variable, attribute, &length) && length == 1 &&
                         succeeds(nc_get_att_double, variable, attribute, &value);
        return has ? value : usual;
    }

    struct Dimension {
        std::string name;
        std::size_t length = 0;
    };
    [[nodiscard]] std::vector<Dimension> dimensionsOf(int variable) const {
        int count = 0;
        call(nc_inq_varndims, variable, &count);
        std::vector<int> ids(count);
        call(nc_inq_vardimid, variable, ids.data());
        std::vector<Dimension> dimensions(count);
        for (int i = 0; i < count; ++i) {
            std::array<char, NC_MAX_NAME + 1> name{};
            call(nc_inq_dim, ids[i], name.data(), &dimensions[i].length);
            dimensions[i].name = name.data();
        }
        return dimensions;
    }

    /// Of those that have two dimensions or more.
    [[nodiscard]] std::vector<std::string> gridNames() const {
        int count = 0;
        call(nc_inq_nvars, &count);
        std::vector<std::string> names;
        for (int variable = 0; variable < count; ++variable) {
            std::array<char, NC_MAX_NAME + 1> name{};
            call(nc_inq_varname, variable, name.data());
            if (dimensionsOf(variable).size() >= 2) {
                names.emplace_back(name.data());
            }
        }
        return names;
    }

private:
    int id_ = -1;
};

/// One variable of the file, seen as the layers of a world.
class FieldVariable {
public:
    FieldVariable(const InputDataset& data, const std::string& name, const World& world)
        : data_(data),
          id_(data.variable(name).value()),
          dimensions_(data.dimensionsOf(id_)),
          area_(clipped(world.extent().edges.value())),
          sizes_{area_.width, area_.height, world.extent().depth},
          axisCount_(world.kind().dimensions) {
        const auto count = static_cast<int>(dimensions_.size());
        if (count != axisCount_ && count != axisCount_ + 1) {
            throw Error(fmt::format("{} has {} dimensions, but this world has {}, and a time may be added",
                                    name, count, axisCount_));
        }
        findAxes();
        requireShape(name);
    }

    /// Row by row from the top, with NaN where the file has no value.
    void readLayer(std::int64_t z, std::span<double> stored, std::span<float> layer) const {
        std::vector<std::size_t> start;
        std::vector<std::size_t> count(dimensions_.size(), 1);
        std::ranges::transform(dimensions_, std::back_inserter(start),
                               [](const auto& each) { return each.length - 1; });
        for (int axis = 0; axis < axisCount_; ++axis) {
            start[axes_[axis]] = axis < 2 ? 0 : placeAlong(2, z);
            count[axes_[axis]] = axis < 2 ? sizes_[axis] : 1;
        }
        data_.call(nc_get_vara_double, id_, start.data(), count.data(), stored.data());
        const double missing = data_.number(id_, "_FillValue", NAN);
        const double scale = data_.number(id_, "scale_factor", 1);
        const double offset = data_.number(id_, "add_offset", 0);
        for (std::int64_t y = 0; y < area_.height; ++y) {
            for (std::int64_t x = 0; x < area_.width; ++x) {
                const double value =
                    stored[axes_[0] > axes_[1] ? placeAlong(1, y) * area_.width + placeAlong(0, x)
                                               : placeAlong(0, x) * area_.height + placeAlong(1, y)];
                layer[y * area_.width + x] =
                    value == missing ? NAN : static_cast<float>(value * scale + offset);
            }
        }
    }

private:
    /// By their names if those say so, and otherwise as the last dimensions, in the order z, y, x.
    void findAxes() {
        const std::array<std::vector<std::string>, 3> names{{{"x", "x_map", "easting", "lon", "longitude"},
                                                             {"y", "y_map", "northing", "lat", "latitude"},
                                                             {"z"}}};
        bool named = true;
        for (int axis = 0; axis < axisCount_; ++axis) {
            const auto found =
                std::ranges::find_first_of(dimensions_, names[axis], {}, &InputDataset::Dimension::name);
            axes_[axis] = found - dimensions_.begin();
            named = named && found != dimensions_.end();
        }
        for (int axis = 0; axis < axisCount_; ++axis) {
            axes_[axis] = named ? axes_[axis] : dimensions_.size() - 1 - axis;
            reversed_[axis] = isReversed(axis);
        }
    }

    /// The numbers of cells rise down the world, and a map's coordinates fall.
    [[nodiscard]] bool isReversed(int axis) const {
        const auto& [name, length] = dimensions_[axes_[axis]];
        const std::optional<int> coordinate = data_.variable(name);
        std::array<double, 2> ends{};
        const std::array<std::size_t, 2> places{0, length - 1};
        if (!coordinate || data_.dimensionsOf(*coordinate).size() != 1 ||
            !data_.succeeds(nc_get_var1_double, *coordinate, &places.front(), &ends.front()) ||
            !data_.succeeds(nc_get_var1_double, *coordinate, &places.back(), &ends.back())) {
            return false;
        }
        const auto [low, high] = std::minmax(ends[0], ends[1]);
        std::size_t letters = 0;
        const bool isOnMap = data_.succeeds(nc_inq_attlen, *coordinate, "standard_name", &letters);
        const bool countsCells = name == "y" && !isOnMap &&
                                 (low == 0 || low == static_cast<double>(area_.y)) &&
                                 high - low == static_cast<double>(length - 1);
        return axis == 1 && !countsCells ? ends[0] < ends[1] : ends[0] > ends[1];
    }

    void requireShape(const std::string& name) const {
        std::string has;
        std::string wanted;
        for (int axis = 0; axis < axisCount_; ++axis) {
            has += fmt::format("{}{}", axis > 0 ? " × " : "", dimensions_[axes_[axis]].length);
            wanted += fmt::format("{}{}", axis > 0 ? " × " : "", sizes_[axis]);
        }
        if (has != wanted) {
            throw Error(fmt::format("the shape of {} is {} cells, but the world's is {}; set {} to match",
                                    name, has, wanted,
                                    axisCount_ == 2 ? "width and height" : "width, height and depth"));
        }
        if (std::ranges::count(dimensions_, 0U, &InputDataset::Dimension::length) > 0) {
            throw Error(fmt::format("{} has no sample", name));
        }
    }

    [[nodiscard]] std::int64_t placeAlong(int axis, std::int64_t cell) const {
        return reversed_[axis] ? sizes_[axis] - 1 - cell : cell;
    }

    const InputDataset& data_;
    int id_;
    std::vector<InputDataset::Dimension> dimensions_;
    Rect area_;
    // These three are by axis: x, y and z.
    std::array<std::int64_t, 3> sizes_;
    std::array<std::size_t, 3> axes_{}; ///< Places in dimensions_.
    std::array<bool, 3> reversed_{};
    int axisCount_;
};

void readField(const InputDataset& data, std::size_t field, World& world, Progress& progress) {
    const FieldSpec& spec = world.kind().fields[field];
    const FieldVariable variable(data, spec.name, world);
    const Extent extent = world.extent();
    const Rect area = clipped(extent.edges.value());
    const MemoryAccount& memory = world.machine().memory;
    CountedVector<double> stored(area.width * area.height, 0, memory);
    CountedVector<float> layer(stored.size(), 0, memory);
    for (std::int64_t z = 0; z < extent.depth; ++z) {
        variable.readLayer(z, stored, layer);
        requireInRange(world, field, area, z, layer);
        constexpr std::int64_t bandRows = 64;
        for (std::int64_t y = 0; y < area.height; y += bandRows) {
            progress.throwIfCancelled();
            world.writeField(
                field, y, z,
                std::span(layer).subspan(y * area.width, std::min(bandRows, area.height - y) * area.width));
        }
    }
}

Warnings readFields(const InputDataset& data, World& world, Progress& progress) {
    const std::vector<FieldSpec>& specs = world.kind().fields;
    std::vector<std::string> settable;
    for (const FieldSpec& spec : specs) {
        if (spec.range && spec.needs.holdsIn(world.settings())) {
            settable.push_back(spec.name);
        }
    }
    Warnings warnings;
    std::vector<std::size_t> fields;
    for (const std::string& name : data.gridNames()) {
        const auto spec = std::ranges::find(specs, name, &FieldSpec::name);
        if (std::ranges::count(settable, name) > 0) {
            fields.push_back(spec - specs.begin());
        } else if (spec == specs.end()) {
            warnings.push_back(
                fmt::format("The variable {} is left out, as no field has its name; the nearest is \"{}\".",
                            excerpt(name), nearestWord(name, settable)));
        } else if (spec->range) {
            warnings.push_back(
                fmt::format("The field {} is left out, as it needs {}.", name, spec->needs.toString()));
        }
    }
    if (fields.empty()) {
        throw Error(fmt::format("it has no grid with the name of a field: {}. {}", joined(settable, ", "),
                                warnings.empty() ? "" : warnings.front()));
    }
    // What a cell is made of comes first, since it bears on the rest.
    std::ranges::sort(fields, {}, [&](std::size_t field) {
        return std::tuple(specs[field].changes, specs[field].categories.empty(), field);
    });
    for (std::size_t done = 0; done < fields.size(); ++done) {
        progress.report(static_cast<double>(done) / static_cast<double>(fields.size()));
        readField(data, fields[done], world, progress);
    }
    return warnings;
}

} // namespace

Warnings readInitialFields(const std::filesystem::path& path, World& world, Progress& progress) {
    return namingSource(path.string(), [&] {
        if (!world.extent().edges) {
            throw Error("initial fields need a world with edges");
        }
        return readFields(InputDataset(path), world, progress);
    });
}

} // namespace cellarium::io
