#pragma once

#include <cellarium/big_int.hpp>

#include <filesystem>
#include <stdexcept>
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

/// With what bgolly printed.
struct GollyFailed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs a file from generation 0 in one step. `options` are more flags, such as "-a HashLife -M 2000".
/// `program` begins the shell's command. Throws GollyFailed.
GollyRun runGolly(const std::filesystem::path& file, const BigInt& generations,
                  const std::string& options = "", const std::string& program = "bgolly");

/// Runs a file up to a generation, and writes the result as RLE or, for a name that ends in .mc, as
/// macrocell. It returns what bgolly printed.
std::string stepWithGolly(const std::filesystem::path& file, const BigInt& generation,
                          const std::string& algorithm, const std::filesystem::path& result,
                          const std::filesystem::path& ruleFolder = "/usr/share/golly/Rules");

} // namespace cellarium::reference
