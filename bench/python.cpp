// The Python package, as the scripts python_*.py time it.

#include "reference/shell.hpp"
#include "simd/isa.hpp"
#include "target.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

nlohmann::json pythonSeconds(std::string_view scriptAndArguments = "python_speed.py") {
    if (std::string_view(CELLARIUM_PYTHON_PROGRAM).empty()) {
        throw Skipped{"the Python package is not built"};
    }
    // The caller's path stays, since it may lead to lifelib. That may print before the last line.
    const std::string output = reference::outputOf(fmt::format(
        "PYTHONPATH={}${{PYTHONPATH:+:$PYTHONPATH}} {} {}/{} | tail -n 1",
        reference::shellWord(CELLARIUM_PYTHON_PATH), reference::shellWord(CELLARIUM_PYTHON_PROGRAM),
        reference::shellWord(CELLARIUM_PYTHON_SCRIPTS), scriptAndArguments));
    return nlohmann::json::parse(output);
}

/// How many times as long one of the figures that a script gives for these arguments is as another.
Measurement patternRatio(std::string_view arguments, const char* longer, const char* shorter,
                         std::string_view script = "python_patterns.py") {
    const nlohmann::json seconds = pythonSeconds(fmt::format("{} {}", script, arguments));
    const double own = seconds.at(shorter);
    if (!seconds.contains(longer)) {
        throw Skipped{fmt::format("Python cannot import {}, so it was not measured; we take {:.1f} µs",
                                  longer, 1e6 * own)};
    }
    const double other = seconds.at(longer);
    return {other / own, fmt::format("{:.1f} against {:.1f} µs", 1e6 * own, 1e6 * other)};
}

const Registration smallPatternTargets([] {
    const Goal againstLifelib = atLeast(simd::bestIsa() == simd::Isa::Avx512 ? 2 : 1.5, "×");
    addTarget("python/The apgcode of a small object, against lifelib", againstLifelib,
              [] { return patternRatio("apgcode", "lifelib", "ours"); });
    addTarget("python/The census of a three-glider collision, against lifelib", againstLifelib,
              [] { return patternRatio("census", "lifelib", "ours"); });
    addTarget("python/Collisions through census_each against soups, one core", atLeast(1, "×"),
              [] { return patternRatio("each", "soup", "collision"); });
    addTarget("python/Time of a union in a loop of 10,000, against one of 1,000", atMost(2, "×"),
              [] { return patternRatio("unions", "long", "short"); });
    for (const auto& [key, work, goal] :
         {std::tuple{"hash", "The hash of a glider", 5},
          {"equal", "Comparing two gliders", 5},
          {"pickle", "Pickling a glider and reading it back", 50},
          {"find", "Finding a glider beside another", 50},
          {"generations", "Eight generations of five cells, in the slowest kind of rule", 90}}) {
        addTarget(fmt::format("python/{}", work), atMost(goal, " µs"), [figure = key] {
            return Measurement{1e6 * pythonSeconds("python_patterns.py basics").at(figure).get<double>(), ""};
        });
    }
});

const Registration algebraTargets([] {
    for (const auto& [operation, work] : {std::pair{"components", "The components"},
                                          {"match", "Matching free blocks"},
                                          {"match_live", "Matching a glider's live cells"},
                                          {"match_forms", "Matching gliders in any form"},
                                          {"replace", "Replacing blocks"},
                                          {"convolve", "Convolving with 3 × 3"},
                                          {"subset", "A subset"},
                                          {"xor", "Exclusive or"},
                                          {"rewind", "Rewinding"},
                                          {"period", "The period"},
                                          {"apgcode", "The apgcode"}}) {
        for (const auto& [size, cells] : {std::pair{"tiny", "a few cells"},
                                          {"dense", "a million dense cells"},
                                          {"sparse", "a million sparse cells"},
                                          {"agar", "an agar of a million cells"}}) {
            addTarget(fmt::format("algebra/{}, {}, against lifelib", work, cells), atLeast(2, "×"),
                      [arguments = fmt::format("{} {}", operation, size)] {
                          return patternRatio(arguments, "lifelib", "ours", "python_algebra.py");
                      });
        }
    }
});

const Registration pythonJobTargets([] {
    const auto add = [](const std::string& work, double goal, const std::string& job) {
        addTarget("python/" + work, atMost(goal, "×"), [job] {
            const nlohmann::json seconds = pythonSeconds("python_jobs.py " + job);
            const double ours = seconds.at("ours");
            const double plain = seconds.at("plain");
            return Measurement{ours / plain, inMilliseconds(ours, plain)};
        });
    };
    for (const char* kind : {"Life", "Desert", "Heat"}) {
        add(fmt::format("sweep(every=1) on a small {}, against a loop", kind), 1.5,
            fmt::format("sweep {}", kind));
    }
    for (const char* job : {"set_field", "from_array"}) {
        for (const char* type : {"uint8", "float32", "int64"}) {
            add(fmt::format("Life's {} of 4096² {}, against a copy", job, type), 4,
                fmt::format("{} {}", job, type));
        }
    }
    add("Life's to_array of 4096², against a copy", 4, "to_array");
    add("Listing two million cells, against NumPy", 1, "cells");
    add("Comparing two soups, against NumPy", 1, "equal");
    for (const char* operation : {"hash", "from_cells", "xor", "and", "shift", "pickle"}) {
        add(fmt::format("A dense Pattern of 4096², {}, against NumPy", operation), 1,
            fmt::format("dense {}", operation));
    }
    add("Heat's statistics at 128³, against NumPy's mean, min and max", 1, "heat_statistics");
    add("Reading heat's flux, against NumPy's gradient", 1, "flux");
    add("Pickling a desert, against NumPy's savez_compressed", 1, "pickling");
    for (const auto& [picture, job] : {std::pair{"an 8192² soup", "png Life 0"},
                                       {"an 8192² soup's ash", "png Life 3000"},
                                       {"a 1024² desert", "png Desert 300"}}) {
        add(fmt::format("Time of a PNG of {}, against Pillow", picture), 1, job);
        addTarget(fmt::format("python/Size of a PNG of {}, against Pillow", picture), atMost(1, "×"),
                  [arguments = job] {
                      const nlohmann::json bytes = pythonSeconds(fmt::format("python_jobs.py {}", arguments));
                      const double ours = bytes.at("our_bytes");
                      const double plain = bytes.at("plain_bytes");
                      return Measurement{ours / plain,
                                         fmt::format("{:.0f} against {:.0f} bytes", ours, plain)};
                  });
    }
});

const Registration equationPeerTargets([] {
    for (const auto& [work, goal, job] :
         {std::tuple{"Gray-Scott 512², against OpenCL on PoCL", 2, "opencl_gray_scott 512 800"},
          {"Gray-Scott 4096², against OpenCL on PoCL", 2, "opencl_gray_scott 4096 32"},
          {"Gray-Scott 512², against NumPy", 10, "numpy_gray_scott 512 200"},
          {"Gray-Scott 4096², against NumPy", 10, "numpy_gray_scott 4096 8"},
          {"Lenia 512² with R = 13, against NumPy's FFT", 2, "numpy_lenia 512 20"}}) {
        addTarget(fmt::format("equations/{}", work), atLeast(goal, "×"), [arguments = job] {
            const nlohmann::json seconds = pythonSeconds(fmt::format("python_equations.py {}", arguments));
            if (seconds.empty()) {
                throw Skipped{"Python cannot import pyopencl, or that finds no PoCL"};
            }
            const double ours = seconds.at("ours");
            const double peer = seconds.at("plain");
            return Measurement{peer / ours, inMilliseconds(ours, peer)};
        });
    }
});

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
