// cellarium._core: the library's public interface, nearly as it is. The package's Python files make it
// pleasant.

#include "conversions.hpp"

#include <cellarium/cores.hpp>

namespace cellarium::python {
namespace {

void raiseAs(const char* type, const Error& error) {
    const std::string message = error.what();
    // A file's name need not be UTF-8.
    const auto text = py::reinterpret_steal<py::object>(
        PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
    PyErr_SetObject(py::module_::import("cellarium.errors").attr(type).ptr(), text.ptr());
}

void translateErrors(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const BudgetError& error) {
        raiseAs("BudgetError", error);
    } catch (const LimitError& error) {
        raiseAs("LimitError", error);
    } catch (const SettingError& error) {
        raiseAs("SettingError", error);
    } catch (const Error& error) {
        raiseAs(error.place() != nullptr ? "ReadError" : "Error", error);
    }
}

} // namespace
} // namespace cellarium::python

PYBIND11_MODULE(_core, module) { // NOLINT
    using namespace cellarium::python;
    module.attr("version") = CELLARIUM_VERSION;
    py::register_local_exception_translator(translateErrors);
    module.def("usable_cores", cellarium::usableCores);
    waitForCallsAtExit();
    bindPatterns(module);
    bindWorlds(module);
}
