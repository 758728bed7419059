#include "life_worlds.hpp"

#include "life/formats/pattern_file.hpp"
#include "support/unbounded.hpp"

#include <fstream>
#include <unistd.h>

namespace cellarium::bench {

life::LifeWorld lifeSoup(std::int64_t width, std::int64_t height, const Assignments& changes,
                         const Machine& machine) {
    Settings settings(life::kind().settings);
    settings.assign({{"width", std::to_string(width)}, {"height", std::to_string(height)}});
    settings.assign(changes);
    Progress progress;
    return {settings, machine, progress};
}

life::LifeWorld lifeFile(const std::filesystem::path& file, const Assignments& changes,
                         const Machine& machine) {
    std::ifstream input(file, std::ios::binary);
    Progress progress;
    const life::Pattern pattern = life::readPattern(input, file.string(), machine.memory, progress).pattern;
    Settings settings = life::settingsFor(pattern);
    settings.assign(changes);
    return {pattern, settings, machine, progress};
}

TemporaryRle::TemporaryRle(const life::LifeWorld& world)
    : path_(std::filesystem::temp_directory_path() /
            ("cellarium-bench-" + std::to_string(getpid()) + ".rle")) {
    std::ofstream output(path_, std::ios::binary);
    Progress progress;
    life::writePattern(output, world.pattern(test::unwatched()), {}, {}, progress);
}

TemporaryRle::~TemporaryRle() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

} // namespace cellarium::bench
