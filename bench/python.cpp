// The Python package, as python_speed.py times it.

#include "reference/shell.hpp"
#include "target.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

nlohmann::json pythonSeconds() {
    if (std::string_view(CELLARIUM_PYTHON_PROGRAM).empty()) {
        throw Skipped{"the Python package is not built"};
    }
    return nlohmann::json::parse(reference::outputOf(fmt::format(
        "PYTHONPATH={} {} {}", reference::shellWord(CELLARIUM_PYTHON_PATH),
        reference::shellWord(CELLARIUM_PYTHON_PROGRAM), reference::shellWord(CELLARIUM_PYTHON_SCRIPT))));
}

const Registration pythonTargets([] {
    addTarget("python/The overhead of a call, advance(0)", atMost(2, " µs"),
              [] { return Measurement{1e6 * pythonSeconds().at("call").get<double>(), ""}; });
    for (const char* way : {"read", "write"}) {
        addTarget(fmt::format("python/Time to {} a field of a 512² desert, of a step on all cores", way),
                  atMost(1, "%"), [way] {
                      const nlohmann::json seconds = pythonSeconds();
                      const double moving = seconds.at(way);
                      const double step = seconds.at("step");
                      return Measurement{moving / step, inMilliseconds(moving, step)};
                  });
    }
    addTarget("python/Two-glider collisions to generation 256, one core", atLeast(20, " thousand a second"),
              [] { return Measurement{1e-3 / pythonSeconds().at("collision").get<double>(), ""}; });
});

} // namespace
} // namespace cellarium::bench
