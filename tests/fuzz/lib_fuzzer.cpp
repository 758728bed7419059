// What libFuzzer calls. CELLARIUM_FUZZ names the target, and a folder as the first argument gets its samples.

#include "fuzz/targets.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

cellarium::fuzz::Target targetFromEnvironment() {
    const char* chosen = std::getenv("CELLARIUM_FUZZ");
    std::string names;
    for (const auto& target : cellarium::fuzz::targets()) {
        if (chosen != nullptr && target.name == chosen) {
            return target;
        }
        names += " " + target.name;
    }
    std::cerr << "Set CELLARIUM_FUZZ to one of:" << names << '\n';
    std::exit(2);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const cellarium::fuzz::Target target = targetFromEnvironment();
    if (*count > 1 && std::filesystem::is_directory((*arguments)[1])) {
        for (std::size_t i = 0; i < target.samples.size(); ++i) {
            std::ofstream(std::filesystem::path((*arguments)[1]) / ("sample" + std::to_string(i)))
                << target.samples[i];
        }
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const cellarium::fuzz::Target target = targetFromEnvironment();
    (void)target.accepts({bytes, bytes + size});
    return 0;
}
