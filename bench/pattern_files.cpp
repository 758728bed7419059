// Loading and saving pattern files, against bgolly.

#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "io/document.hpp"
#include "life_worlds.hpp"
#include "peers.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

#include <fmt/format.h>

namespace cellarium::bench {
namespace {

enum class FileWork { Load, LoadAndSave };

/// bgolly cannot save without loading, so neither side is timed on saving alone.
Measurement measureFileWork(FileWork work, const std::string& ending, std::int64_t side) {
    const Machine machine{.workers = Workers(1)};
    const test::ScratchFolder folder;
    const auto named = [&](const char* stem) { return folder / (stem + ending); };
    const life::LifeWorld soup = lifeSoup(side, side, {{"topology", "open"}}, machine);
    Progress progress;
    io::saveFile(named("soup"), soup, {}, {}, progress);

    std::unique_ptr<World> loaded;
    const double ours = bestOf(3, [&] {
        return secondsFor([&] {
            loaded = io::openFile(named("soup"), {machine}, progress).world;
            if (work == FileWork::LoadAndSave) {
                io::saveFile(named("ours"), *loaded, {}, {}, progress);
            }
        });
    });
    const PeerRun golly = fastestGolly(
        named("soup"), 0, ending == ".mc" ? "HashLife" : "QuickLife",
        "-M 2000" + (work == FileWork::LoadAndSave ? " -o '" + named("golly").string() + "'" : ""));
    const BigInt& population = golly.population;
    const double gollys = golly.wholeSeconds;
    if (population != soup.engine().population(std::nullopt) ||
        population != dynamic_cast<life::LifeWorld&>(*loaded).engine().population(std::nullopt)) {
        throw std::runtime_error("the populations differ after loading");
    }
    return {gollys / ours, fmt::format("{:.3g} against {:.3g} s for {}, {}", ours, gollys,
                                       byteSize(static_cast<double>(file_size(named("soup")))), golly.peer)};
}

const Registration patternFileRows([] {
    const auto addRow = [](FileWork work, const std::string& ending, std::int64_t side) {
        addTarget(fmt::format("patterns/{} a {}² soup as {}, against bgolly",
                              work == FileWork::Load ? "Load" : "Load and save", side, ending),
                  atLeast(1, "×"), [=] { return measureFileWork(work, ending, side); });
    };
    for (const char* ending : {".rle", ".rle.gz", ".mc"}) {
        addRow(FileWork::Load, ending, 4096);
        addRow(FileWork::LoadAndSave, ending, 4096);
    }
    // bgolly reads these two, but does not write them.
    addRow(FileWork::Load, ".cells", 4096);
    addRow(FileWork::Load, ".lif", 2048);
});

} // namespace
} // namespace cellarium::bench
