#pragma once

#include "editing/cell_sets.hpp"
#include "life/formats/pattern_file.hpp"
#include "support/unbounded.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace cellarium::life {

inline constexpr std::size_t testBudget = std::size_t{256} << 20;

inline PatternRead readText(const std::string& text, std::size_t budget = testBudget) {
    std::istringstream input(text);
    Progress progress;
    return readPattern(input, "text", MemoryAccount(budget), progress);
}

inline PatternRead readPath(const std::filesystem::path& path) {
    std::ifstream input(path, std::ios::binary);
    Progress progress;
    return readPattern(input, path.string(), MemoryAccount(testBudget), progress);
}

inline std::string written(const life::Pattern& pattern, PatternEncoding encoding = {}) {
    std::ostringstream output;
    Progress progress;
    writePattern(output, pattern, encoding, {}, progress);
    return output.str();
}

inline life::LifeWorld worldFor(const life::Pattern& pattern) {
    return {pattern, life::settingsFor(pattern), {.workers = Workers(1)}, test::unwatched()};
}

} // namespace cellarium::life
