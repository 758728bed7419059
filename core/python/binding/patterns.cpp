#include "conversions.hpp"

#include <cellarium/search.hpp>

#include <pybind11/stl/filesystem.h>

namespace cellarium::python {
namespace {

using Unlocked = py::call_guard<ReleasedGil>;

/// The array is of int64, with x, y and, if there are three columns, the state.
Pattern patternOfCells(const py::buffer& array, int columns, const Rule& rule) {
    return Pattern::fromTable(ArrayView<const std::int64_t>(array).span(), columns, rule);
}

/// A member whose last argument is a Control, as a function without that, which Ctrl+C stops.
template <class... Arguments, class Member>
auto stoppable(Member member) {
    return [member](const Pattern& pattern, const Arguments&... arguments) {
        return interruptibly(
            py::none(), [&](const Control& control) { return (pattern.*member)(arguments..., control); });
    };
}

/// Calls makeArray(rows) for a flat array of that kind, and fills it.
py::buffer cellsOfPattern(const Pattern& pattern, const py::function& makeArray) {
    const std::vector<LiveCell> cells = pattern.cells();
    const py::buffer array = makeArray(cells.size());
    const ArrayView<std::int64_t> view(array);
    const std::size_t columns = view.span().size() / std::max<std::size_t>(cells.size(), 1);
    std::int64_t* number = view.span().data();
    for (const LiveCell& cell : cells) {
        std::copy_n(std::array<std::int64_t, 3>{cell.x, cell.y, cell.state}.data(),
                    std::min<std::size_t>(columns, 3), number);
        number += columns;
    }
    return array;
}

py::tuple identityOf(const Pattern& pattern, const py::object& progress) {
    const Identification found = interruptibly(progress, std::bind_front(&Pattern::identify, &pattern));
    return py::make_tuple(found.kind, found.summary, found.settlesAfter, found.period,
                          py::make_tuple(found.right, found.down), found.speed, found.apgcode, found.name,
                          found.heat, found.mod, found.minimum, found.maximum, found.census,
                          found.minimumRule, found.maximumRule, found.volatility, found.strictVolatility);
}

/// For each pattern, its counts or None, and what there is to say of it.
py::list censusesOf(PatternCounter& counter, const std::vector<Pattern>& patterns,
                    const py::object& progress) {
    const auto censuses =
        interruptibly(progress, [&](const Control& control) { return counter.count(patterns, control); });
    py::list all;
    for (const PatternCensus& census : censuses) {
        try {
            if (census.error) {
                std::rethrow_exception(census.error);
            }
            all.append(py::make_tuple(census.counts, census.warning));
        } catch (const Error& error) {
            all.append(py::make_tuple(py::none(), error.what()));
        }
    }
    return all;
}

void bindSearch(py::module_& module) {
    py::class_<PatternCounter>(module, "PatternCounter")
        .def(py::init([](int threads) { return PatternCounter({.threads = threads}); }))
        .def("count", censusesOf)
        .def("batch_size", &PatternCounter::batchSize);
    py::class_<SoupCensus>(module, "SoupCensus")
        .def_static(
            "search",
            [](const std::string& seed, std::int64_t soups, std::int64_t first, const std::string& rule,
               const std::string& symmetry, int threads, const py::object& progress) {
                // What stops the search goes on with `partial`, as an exception of run_jobs does.
                std::optional<SoupCensus> finished;
                try {
                    return interruptibly(progress, [&](const Control& control) {
                        try {
                            return finished.emplace(SoupCensus::search({seed, soups, first, rule, symmetry},
                                                                       {.threads = threads}, control));
                        } catch (const SearchCancelled& cancelled) {
                            finished = cancelled.partial();
                            throw;
                        }
                    });
                } catch (const py::error_already_set& error) {
                    error.value().attr("partial") = py::make_tuple(finished.value().toJson());
                    throw;
                }
            })
        .def_static("from_json", &SoupCensus::fromJson)
        .def("to_json", &SoupCensus::toJson)
        .def("soup", &SoupCensus::soup)
        .def("plus", &SoupCensus::operator+);
}

} // namespace

void bindPatterns(py::module_& module) {
    py::class_<Rule>(module, "Rule")
        .def(py::init<std::string_view>())
        .def("to_string", &Rule::toString)
        .def("file_text", [](const Rule& rule) { return py::bytes(rule.fileText()); })
        .def("states", &Rule::states)
        .def("range", &Rule::range)
        .def("equals", &Rule::operator==);
    py::class_<Pattern>(module, "Pattern")
        .def_static("parse", &Pattern::parse, Unlocked())
        .def_static("open", &Pattern::open, Unlocked())
        .def_static("named", &Pattern::named)
        .def_static("names", &Pattern::names)
        .def_static("from_cells", patternOfCells)
        .def_static("sheet",
                    [](const ObjectCounts& census, const Rule& rule, const py::object& progress) {
                        return interruptibly(progress, std::bind_front(&Pattern::sheet, census, rule));
                    })
        .def_static("from_array",
                    [](const Region& region, const py::buffer& array, const Rule& rule) {
                        return Pattern::fromArray(region, ArrayView<const std::uint8_t>(array).span(), rule);
                    })
        .def("to_text", &Pattern::toText, Unlocked())
        .def("cells", cellsOfPattern)
        .def("read",
             [](const Pattern& pattern, const Region& region, const py::buffer& array) {
                 pattern.read(region, ArrayView<std::uint8_t>(array).span());
             })
        .def("packed_cells",
             [](const Pattern& pattern) -> py::object {
                 const std::optional<std::string> bytes = pattern.packedCells();
                 return bytes ? py::object(py::bytes(*bytes)) : py::none();
             })
        .def("with_packed_cells", &Pattern::withPackedCells)
        .def("warnings", &Pattern::warnings)
        .def("rule", &Pattern::rule)
        .def("grid", &Pattern::grid)
        .def("population", &Pattern::population)
        .def("bounds", &Pattern::bounds)
        .def("checksum", &Pattern::checksum)
        .def("equals", &Pattern::operator==)
        .def("with_rule", &Pattern::withRule)
        .def("with_grid", &Pattern::withGrid)
        .def("shifted", &Pattern::shifted)
        .def("rotated", &Pattern::rotated)
        .def("flipped_left_right", &Pattern::flippedLeftRight)
        .def("flipped_top_bottom", &Pattern::flippedTopBottom)
        .def("oriented", &Pattern::oriented)
        .def("cropped", &Pattern::cropped)
        .def("union", &Pattern::operator|)
        .def("intersection", &Pattern::operator&)
        .def("difference", &Pattern::operator-)
        .def("xor", &Pattern::operator^)
        .def("is_subset", &Pattern::operator<=)
        .def("advanced",
             [](const Pattern& pattern, const BigInt& generations, const py::object& progress) {
                 return interruptibly(progress, [&](const Control& control) {
                     return pattern.advanced(generations, control);
                 });
             })
        .def("find", stoppable<Pattern, bool>(&Pattern::find))
        .def("components", stoppable<int>(&Pattern::components))
        .def("convolve", stoppable<Pattern>(&Pattern::convolve))
        .def("match", stoppable<Pattern, std::optional<Pattern>, bool>(&Pattern::match))
        .def("replace", stoppable<Pattern, Pattern, std::optional<Pattern>, bool>(&Pattern::replace))
        .def("identify", identityOf)
        .def("period", stoppable<>(&Pattern::period))
        .def("apgcode", stoppable<>(&Pattern::apgcode))
        .def("census", [](const Pattern& pattern, const py::object& progress) {
            std::vector<std::string> warnings;
            const ObjectCounts census = interruptibly(
                progress, [&](const Control& control) { return pattern.census(warnings, control); });
            return py::make_tuple(census, warnings);
        });
    py::class_<Matches>(module, "Matches")
        .def_readonly("orientation", &Matches::orientation)
        .def_readonly("phase", &Matches::phase)
        .def_readonly("places", &Matches::places);
    bindSearch(module);
}

} // namespace cellarium::python
