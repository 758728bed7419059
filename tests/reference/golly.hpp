#pragma once

#include <cellarium/big_int.hpp>

#include <filesystem>
#include <string>

/// Golly's command line, bgolly: an independent program to check results and speed against.
namespace cellarium::reference {

/// Where Debian's golly package keeps its patterns.
inline std::filesystem::path gollyPatterns() {
    return "/usr/share/golly/Patterns";
}

bool gollyInstalled();

struct GollyRun {
    BigInt population;
    double seconds; ///< Of stepping alone, by bgolly's own clock.
};

/// Runs a file from generation 0 in one step. `options` are more flags, such as "-a HashLife -M 2000".
/// Throws std::runtime_error, with what bgolly printed, when it fails.
GollyRun runGolly(const std::filesystem::path& file, const BigInt& generations,
                  const std::string& options = "");

/// Runs a file up to a generation, and writes the result as RLE or, for a name that ends in .mc, as
/// macrocell. It returns what bgolly printed.
std::string stepWithGolly(const std::filesystem::path& file, const BigInt& generation,
                          const std::string& algorithm, const std::filesystem::path& result,
                          const std::filesystem::path& ruleFolder = "/usr/share/golly/Rules");

} // namespace cellarium::reference
