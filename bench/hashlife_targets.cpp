// The speed and memory targets of HashLife and of the automatic engine.

#include "jump.hpp"

namespace cellarium::bench {
namespace {

/// Golly's HashLife folder, each pattern to the power of two that takes bgolly about a second. Left out are
/// wolfram22, whose rule is of another family, and metapixel-galaxy, which has rows of its own.
Jumps hashLifeFolder() {
    constexpr std::pair<const char*, const char*> files[] = {
        {"broken-lines.mc", "2^20"},
        {"catacryst.mc", "2^22"},
        {"demonoid-c512-hashlife-friendly.mc.gz", "2^16"},
        {"gotts-dots.mc", "2^22"},
        {"hashlife-oddity1.mc", "2^14"},
        {"hashlife-oddity2.mc", "2^14"},
        {"hexadecimal.mc.gz", "2^14"},
        {"jagged.mc", "2^20"},
        {"jagged2.mc", "2^18"},
        {"linear-propagator-p237228340.mc.gz", "2^21"},
        {"loafer-gun-p8388608-linear.mc.gz", "2^18"},
        {"logarithmic-width.mc", "2^25"},
        {"metacatacryst.mc", "2^25"},
        {"metapixel-p216-gun.mc.gz", "2^16"},
        {"metapixel-parity64.mc.gz", "2^18"},
        {"mosquito5.mc", "2^14"},
        {"nick-gotts-1.mc", "2^17"},
        {"nick-gotts-2.mc", "2^22"},
        {"puzzle.mc", "2^14"},
        {"ruler.mc", "2^38"},
        {"totalperiodic.mc", "2^19"},
        {"triple-Snark-wick-extruder.rle.gz", "2^13"},
        {"unlimited-novelty.mc", "2^15"},
        {"wedge-grow.mc", "2^24"}};
    Jumps jumps;
    for (const auto& [file, generations] : files) {
        jumps.push_back(std::make_shared<Jump>(std::filesystem::path("HashLife") / file, generations));
    }
    return jumps;
}

const Registration hashLifeTargets([] {
    const auto jump = [](const auto& world, const char* generations) {
        return std::make_shared<Jump>(world, generations);
    };
    const char* const breederFile = "Life/Breeders/breeder.lif";
    const auto galaxy = jump("HashLife/metapixel-galaxy.mc.gz", "2^20");
    const auto turing = jump("Life/Signal-Circuitry/Turing-Machine-3-state.rle", "2^24");
    const auto breeder = jump(breederFile, "2^30");
    const auto oldSoup = jump(1024, "2^20");
    const auto acorn = jump("Life/Methuselahs/acorn.lif", "5,206");
    const Jumps folder = hashLifeFolder();
    const auto addRows = std::bind_front(addJumpRows, "hashlife");

    addRows(Jumps{galaxy, turing, breeder}, "against the best peer", atLeast(3, "×"), &Jump::againstBestPeer);
    addRows(folder, "against the best peer", atLeast(3, "×"), &Jump::againstBestPeer);
    addWorstRow("hashlife/Against Golly, worst of its HashLife folder", folder, atLeast(2, "×"),
                &Jump::againstGolly);
    addRows(Jumps{oldSoup}, "against Golly's HashLife", atLeast(15, "×"), &Jump::againstGolly);

    addRows(Jumps{galaxy, turing}, "memory against HashLife", atMost(1, "×"), &Jump::memoryAgainstGolly);
    addWorstRow("hashlife/Memory against HashLife, worst of Golly's HashLife folder", folder, atMost(1, "×"),
                &Jump::memoryAgainstGolly);

    addRows(Jumps{jump("HashLife/metapixel-p216-gun.mc.gz", "2^21"), jump("HashLife/jagged2.mc", "2^19"),
                  jump("HashLife/unlimited-novelty.mc", "2^20"), jump(4096, "2^16")},
            "two threads against one", atLeast(1.7, "×"), &Jump::twoThreadsAgainstOne);
    addRows(Jumps{acorn, breeder, turing, jump("HashLife/ruler.mc", "2^28")},
            "two threads against one (no slower, within noise)", atLeast(0.95, "×"),
            &Jump::twoThreadsAgainstOne);

    const std::filesystem::path ownPatterns =
        std::filesystem::path(CELLARIUM_PYTHON_SCRIPTS) / "../data/patterns";
    addJumpRows("auto",
                {jump(ownPatterns / "guns/gosper-glider-gun.rle", "30,000"),
                 jump(ownPatterns / "puffers/space-rake.rle", "10,000")},
                "slowest run less 3 ms, against the better engine", autoGoal(), &Jump::againstBetterEngine);
    addWorstRow("auto/Slowest run less 3 ms, against the better engine, worst of 11 soups and named patterns",
                {jump(1024, "10,000"), jump(4096, "1,000"), oldSoup, acorn,
                 jump("Life/Methuselahs/lidka-predecessor.rle", "30,000"),
                 jump("Life/Methuselahs/rabbits.lif", "17,331"), jump("Life/Methuselahs/iwona.rle", "28,786"),
                 jump(breederFile, "10,000"), breeder, galaxy, turing},
                autoGoal(), &Jump::againstBetterEngine);
    addWorstRow("auto/Slowest run less 3 ms, against the better engine, worst of Golly's HashLife folder",
                folder, autoGoal(), &Jump::againstBetterEngine);
});

} // namespace
} // namespace cellarium::bench
