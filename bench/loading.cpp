// Whether the time and memory of every reader grow in step with its file.

#include "base/hash.hpp"
#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "desert/kind.hpp"
#include "desert/land/height_map.hpp"
#include "io/document.hpp"
#include "io/world_kinds.hpp"
#include "process_memory.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

using FileMaker = std::function<void(const std::filesystem::path&, int side)>;

struct LoadingCase {
    std::string label;
    std::string ending;
    int usualSide;
    FileMaker make;
    int dimensions = 2;
    bool isTerrain = false;
};

/// A world after so many steps.
FileMaker worldFileMaker(const std::string& kindName, const Assignments& settings, int steps) {
    return [=](const std::filesystem::path& path, int side) {
        const WorldKind& kind = io::worldKindNamed(kindName);
        Assignments sized = settings;
        for (const SettingSpec& spec : kind.settings) {
            if (spec.isSize) {
                sized.emplace_back(spec.name, std::to_string(side));
            }
        }
        Progress progress;
        const auto world = io::createDocument(Settings(kind.settings), sized, {}, progress).world;
        world->advance(steps, progress);
        io::saveFile(path, *world, {}, {}, progress);
    };
}

/// Below the heading, a line for each row with cellText(a random number) for each cell.
FileMaker textFileMaker(std::string (*heading)(int side), std::string (*cellText)(std::uint64_t)) {
    return [=](const std::filesystem::path& path, int side) {
        std::ofstream file(path);
        file << heading(side);
        for (int cell = 0; cell < side * side; ++cell) {
            file << cellText(scramble(cell)) << (cell % side == side - 1 ? "\n" : "");
        }
    };
}

void makeTerrainPng(const std::filesystem::path& path, int side) {
    // A desert's own landscape is as good a picture as any.
    Progress progress;
    const Assignments size{{"width", std::to_string(side)}, {"height", std::to_string(side)}};
    io::saveFile(path, *io::createDocument(Settings(desert::kind().settings), size, {}, progress).world, {},
                 {}, progress);
}

std::vector<LoadingCase> loadingCases() {
    const FileMaker soup = worldFileMaker("life", {{"topology", "open"}, {"engine", "tiles"}}, 0);
    const FileMaker life105 =
        textFileMaker([](int) { return std::string("#Life 1.05\n#P 0 0\n"); },
                      [](std::uint64_t random) { return std::string(random % 2 != 0 ? "*" : "."); });
    const FileMaker asciiGrid = textFileMaker(
        [](int side) {
            return fmt::format("ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 1\n", side);
        },
        [](std::uint64_t random) { return fmt::format("{}.5 ", random % 3000); });
    return {{"saved Life", ".cellarium", 4096, soup},
            {"saved Hybrid RGB", ".cellarium", 1024,
             worldFileMaker("life", {{"colors", "hybrid"}, {"fill-colors", "random"}}, 10)},
            {"saved HashLife", ".cellarium", 2048,
             worldFileMaker("life", {{"topology", "open"}, {"engine", "hashlife"}}, 0)},
            {"saved desert", ".cellarium", 512, worldFileMaker("desert", {}, 100)},
            {"saved heat", ".cellarium", 128, worldFileMaker("heat", {}, 100), 3},
            {"RLE", ".rle", 2048, soup},
            {"gzipped RLE", ".rle.gz", 2048, soup},
            {"macrocell", ".mc", 2048, soup},
            {"plaintext", ".cells", 2048, soup},
            {"Life 1.05", ".lif", 2048, life105},
            {"Life 1.06", ".lif", 1024, soup},
            {"PNG terrain", ".png", 1024, makeTerrainPng, 2, true},
            {"ASCII grid terrain", ".asc", 1024, asciiGrid, 2, true}};
}

enum class LoadingCost { Seconds, Bytes };

double costOfLoading(const LoadingCase& files, int side, LoadingCost cost) {
    const test::ScratchFolder folder;
    const auto path = folder / ("file" + files.ending);
    files.make(path, side);
    const auto load = [&] {
        Progress progress;
        if (files.isTerrain) {
            desert::readHeightMap({path}, [](int, int) {}, {}, progress);
        } else {
            io::openFile(path, {Machine{.workers = Workers(1)}}, progress);
        }
    };
    return cost == LoadingCost::Bytes ? peakGrowthDuring(load) : bestOf(3, [&] { return secondsFor(load); });
}

Measurement measureLoadingGrowth(const LoadingCase& files, LoadingCost cost) {
    const auto largeSide =
        static_cast<int>(std::lround(files.usualSide * std::pow(10, 1.0 / files.dimensions)));
    const double usual = costOfLoading(files, files.usualSide, cost);
    const double large = costOfLoading(files, largeSide, cost);
    const auto shown = [&](double amount, int side) {
        return fmt::format("{} at {}{}",
                           cost == LoadingCost::Bytes ? byteSize(amount) : fmt::format("{:.3g} s", amount),
                           side, files.dimensions == 3 ? "³" : "²");
    };
    return {large / usual, shown(large, largeSide) + " against " + shown(usual, files.usualSide)};
}

const Registration loadingRows([] {
    for (const LoadingCase& files : loadingCases()) {
        for (const LoadingCost cost : {LoadingCost::Seconds, LoadingCost::Bytes}) {
            // Linear growth is 10×. The rest is for caches that the larger file outgrows.
            addTarget(fmt::format("loading/{} for ten times the cells, {}",
                                  cost == LoadingCost::Bytes ? "Peak memory" : "Time", files.label),
                      atMost(15, "×"), [=] { return measureLoadingGrowth(files, cost); });
        }
    }
});

} // namespace
} // namespace cellarium::bench
