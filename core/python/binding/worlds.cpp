#include "conversions.hpp"

#include <cellarium/simulation.hpp>

#include <pybind11/stl/filesystem.h>
#include <thread>

namespace cellarium::python {
namespace {

/// A Simulation takes one call at a time, but Python's threads and callbacks may come while the GIL is
/// released.
class SharedWorld {
public:
    explicit SharedWorld(Simulation simulation) : simulation_(std::move(simulation)) {}

    /// Calls work(simulation). The GIL must be held.
    template <class Work>
    decltype(auto) use(const Work& work) {
        if (sampler_ == std::this_thread::get_id()) {
            return work(simulation_);
        }
        if (std::exchange(busy_, true)) {
            throw std::runtime_error("the world is in use by another call");
        }
        const std::unique_ptr<bool, void (*)(bool*)> done(&busy_, [](bool* busy) { *busy = false; });
        return work(simulation_);
    }

    /// The same, without the GIL.
    template <class Work>
    decltype(auto) useUnlocked(const Work& work) {
        return use([&](Simulation& simulation) {
            const ReleasedGil released;
            return work(simulation);
        });
    }

    /// Within a run, and so without the GIL: calls a function of the package that reads this world.
    void lendTo(const py::object& read) {
        std::stop_source exiting;
        std::exception_ptr raised;
        const auto call = [&] {
            sampler_ = std::this_thread::get_id();
            PyObject* result = PyObject_CallNoArgs(read.ptr());
            sampler_ = {};
            raised = result == nullptr ? std::make_exception_ptr(py::error_already_set()) : nullptr;
            Py_XDECREF(result);
        };
        withGilAgain(call, exiting);
        if (raised) {
            std::rethrow_exception(raised);
        }
        if (exiting.stop_requested()) {
            throw Cancelled();
        }
    }

private:
    Simulation simulation_;
    bool busy_ = false;
    std::thread::id sampler_; ///< The thread that is in lendTo(), if any.
};

/// Wraps a member of Simulation for Python. It keeps the GIL, which suits calls that return at once.
template <class Result, class... Arguments>
auto withGil(Result (Simulation::*member)(Arguments...) const) {
    return [member](SharedWorld& world, Arguments... arguments) {
        return world.use([&](Simulation& simulation) { return (simulation.*member)(arguments...); });
    };
}

/// The same for a call that may take long, during which other Python threads can run.
template <class... Arguments, class Member>
auto withoutGil(Member member) {
    return [member](SharedWorld& world, const Arguments&... arguments) {
        return world.useUnlocked([&](Simulation& simulation) { return (simulation.*member)(arguments...); });
    };
}

template <class Source, class Make>
auto maker(Make make) {
    return [make](const Source& source, const SettingTexts& settings, int threads, std::size_t memory) {
        const ReleasedGil released;
        return SharedWorld(make(source, settings, {.threads = threads, .memoryBytes = memory}));
    };
}

/// The statistics of a run's samples, by columns. They are gathered without the GIL, so that the runs of a
/// sweep do not wait for each other at every step.
struct SampleTable {
    std::vector<BigInt> steps;
    std::vector<std::uint64_t> checksums;
    std::map<std::string, std::vector<Value>> columns; ///< "None" where a sample lacks that statistic.

    void add(const Simulation& simulation) {
        Values values = simulation.statistics();
        values.erase("bounds"); // A region fits no array.
        values.erase("engine"); // The choice of engine goes by the clock.
        for (auto& [key, value] : values) {
            std::vector<Value>& column = columns[key];
            column.resize(steps.size());
            column.push_back(std::move(value));
        }
        steps.push_back(simulation.step());
        checksums.push_back(simulation.checksum());
    }
};

bool runWorld(SharedWorld& world, const BigInt& steps, const std::optional<std::string>& until,
              const py::object& progress) {
    return world.use([&](Simulation& simulation) {
        return interruptibly(progress, [&](const Control& control) {
            return simulation.perform({steps, until}, control).reached;
        });
    });
}

/// Simulation::move or repeat, which Ctrl+C stops.
auto onRegion(decltype(&Simulation::move) member) {
    return [member](SharedWorld& world, const Region& region, const BigInt& x, const BigInt& y) {
        world.use([&](Simulation& simulation) {
            interruptibly(py::none(), [&](const Control& control) {
                (simulation.*member)(region, x, y, control);
                return true;
            });
        });
    };
}

/// A run that calls `read` at its start, after each `every` steps and at its end.
void watchWorld(SharedWorld& world, const BigInt& steps, const BigInt& every, const py::object& read) {
    const auto sample = [&] { world.lendTo(read); };
    world.use([&](Simulation& simulation) {
        interruptibly(py::none(), [&](const Control& control) {
            return simulation.perform({.steps = steps, .every = every, .onSample = sample}, control);
        });
    });
}

/// One run of a sweep. Without `every`, its one sample is at the end. `read` may be None.
py::tuple studyWorld(SharedWorld& world, const BigInt& steps, const std::optional<std::string>& until,
                     const std::optional<BigInt>& meanOver, const std::optional<BigInt>& every,
                     const py::object& read, const py::object& progress) {
    SampleTable table;
    const RunResult result = world.use([&](Simulation& simulation) {
        const std::function<void()> sample = [&, reads = !read.is_none()] {
            table.add(simulation);
            if (reads) {
                world.lendTo(read);
            }
        };
        return interruptibly(progress, [&](const Control& control) {
            RunResult ended = simulation.perform(
                {steps, until, meanOver, every.value_or(1), every ? sample : nullptr}, control);
            if (!every) {
                sample();
            }
            return ended;
        });
    });
    return py::make_tuple(table.steps, table.checksums, table.columns, result.reached, result.means);
}

py::tuple paintWorld(SharedWorld& world, int pixels, const std::optional<Region>& region,
                     const ViewOptions& options) {
    const Picture picture = world.useUnlocked(
        [&](Simulation& simulation) { return simulation.paintToFit(pixels, region, options); });
    return py::make_tuple(picture.width, picture.height,
                          py::bytes(reinterpret_cast<const char*>(picture.pixels.data()),
                                    picture.pixels.size() * sizeof(std::uint32_t)));
}

py::list describedSettings(const std::vector<SettingInfo>& infos) {
    constexpr std::array types{"int", "float", "choice", "colour", "str"};
    py::list all;
    for (const SettingInfo& info : infos) {
        all.append(py::make_tuple(info.name, types.at(static_cast<std::size_t>(info.type)), info.usual,
                                  info.allowed, info.help));
    }
    return all;
}

void bindDescriptions(py::module_& module) {
    py::class_<ViewOptions>(module, "ViewOptions")
        .def(py::init<>())
        .def(py::init<std::string, int, std::string, std::optional<Coordinates>, std::optional<double>,
                      std::optional<double>, std::map<std::string, bool>>());
    module.def("settings_of",
               [](std::string_view world) { return describedSettings(Simulation::settingsOf(world)); });
}

} // namespace

void bindWorlds(py::module_& module) {
    bindDescriptions(module);
    py::class_<SharedWorld>(module, "World")
        .def_static("create", maker<std::string>(Simulation::create))
        .def_static("open", maker<std::filesystem::path>(Simulation::open))
        .def_static("from_bytes", maker<std::string_view>(Simulation::fromBytes))
        .def_static("from_pattern", maker<Pattern>(Simulation::fromPattern))
        .def("copy",
             [](SharedWorld& world) {
                 return world.useUnlocked(
                     [](const Simulation& simulation) { return SharedWorld(simulation); });
             })
        .def("kind", withGil(&Simulation::world))
        .def("settings", withGil(&Simulation::settings))
        .def("setting_table",
             [](SharedWorld& world) { return describedSettings(withGil(&Simulation::settingInfos)(world)); })
        .def("change", withoutGil<SettingTexts>(&Simulation::change))
        .def("step", withGil(&Simulation::step))
        .def("run", runWorld)
        .def("watch", watchWorld)
        .def("study", studyWorld)
        .def("edges", withGil(&Simulation::edges))
        .def("statistics", withoutGil<>(&Simulation::statistics))
        .def("checksum", withoutGil<>(&Simulation::checksum))
        .def("population", withGil(&Simulation::population))
        .def("probe", withGil(&Simulation::probe))
        .def("explain", withGil(&Simulation::explain))
        .def("chronicle",
             [](SharedWorld& world) {
                 py::list entries;
                 for (const ChronicleEntry& entry : withGil (&Simulation::chronicle)(world)) {
                     entries.append(py::make_tuple(entry.step, entry.kind, entry.text));
                 }
                 return entries;
             })
        .def("warnings", withGil(&Simulation::warnings))
        .def("cautions", withGil(&Simulation::cautions))
        .def("map_position",
             [](SharedWorld& world) {
                 const MapPosition place = withGil(&Simulation::mapPosition)(world);
                 return py::make_tuple(place.west, place.north, place.cellWidth, place.cellHeight,
                                       place.system, place.cellDepth, place.unit);
             })
        .def("fields",
             [](SharedWorld& world) {
                 py::dict all;
                 for (const FieldInfo& info : withGil (&Simulation::fields)(world)) {
                     all[py::str(info.name)] = py::make_tuple(info.label, info.categories, info.unit);
                 }
                 return all;
             })
        .def("read",
             [](SharedWorld& world, std::string_view field, const Region& region, const py::buffer& array) {
                 const ArrayView<float> view(array);
                 world.useUnlocked(
                     [&](Simulation& simulation) { simulation.read(field, region, view.span()); });
             })
        .def("write", // It keeps the GIL, so that the values cannot change once they have been checked.
             [](SharedWorld& world, std::string_view field, const Region& region, const py::buffer& array) {
                 const ArrayView<const float> view(array);
                 world.use([&](Simulation& simulation) { simulation.write(field, region, view.span()); });
             })
        .def("write_bytes",
             [](SharedWorld& world, std::string_view field, const Region& region, const py::buffer& array) {
                 const ArrayView<const std::uint8_t> view(array);
                 world.use(
                     [&](Simulation& simulation) { simulation.writeBytes(field, region, view.span()); });
             })
        .def("grid", withoutGil(&Simulation::grid))
        .def("pattern", withoutGil<std::optional<Region>>(&Simulation::pattern))
        .def("paste", withoutGil<Pattern>(&Simulation::paste))
        .def("erase", withoutGil<Region>(&Simulation::erase))
        .def("move", onRegion(&Simulation::move))
        .def("repeat", onRegion(&Simulation::repeat))
        .def("brush",
             [](SharedWorld& world, std::string_view name, const Coordinates& from, const Coordinates& to,
                int size, double strength) {
                 world.use(
                     [&](Simulation& simulation) { simulation.brush(name, from, to, {size, strength}); });
             })
        .def("clear", withoutGil<>(&Simulation::clear))
        .def("paint", paintWorld)
        .def("save", withoutGil<std::filesystem::path, ViewOptions>(&Simulation::save))
        .def("to_bytes",
             [](SharedWorld& world) { return py::bytes(withoutGil<>(&Simulation::toBytes)(world)); });
}

} // namespace cellarium::python
