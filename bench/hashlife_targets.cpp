// The speed and memory targets of HashLife and of the automatic engine.

#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "life_worlds.hpp"
#include "process_memory.hpp"
#include "reference/golly.hpp"
#include "target.hpp"

#include <cmath>
#include <condition_variable>
#include <fmt/core.h>
#include <thread>

namespace cellarium::bench {
namespace {

/// An Open world and a jump. Rows share its timings, each taken when it is first needed.
class Jump {
public:
    /// One of Golly's patterns.
    Jump(const std::filesystem::path& file, const char* generations)
        : name_(file.stem().stem().string() + " to " + generations),
          file_(reference::gollyPatterns() / file),
          generations_(parseCount(generations)) {}
    Jump(int soupSide, const char* generations)
        : name_(fmt::format("{}² soup to {}", soupSide, generations)),
          soupSide_(soupSide),
          generations_(parseCount(generations)) {}

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The time of bgolly's HashLife, with memory to spare, over that of the default engine.
    Measurement againstGolly() {
        const double baseline = golly().seconds;
        if (automatic().population != golly().population) {
            throw Error(name_ + ": the population differs from bgolly's");
        }
        return {baseline / automatic().seconds, inMilliseconds(automatic().seconds, baseline)};
    }

    Measurement memoryAgainstGolly() {
        const double baseline = golly().bytes;
        if (baseline == 0) {
            throw Skipped{"the system does not show bgolly's memory"};
        }
        return {automatic().bytes / baseline, byteSize(automatic().bytes) + " against " + byteSize(baseline)};
    }

    Measurement againstBetterEngine() {
        const double seconds = automatic().seconds;
        const double hashLife = time("hashlife", 1, 2 * seconds).seconds;
        const double tiles = time("tiles", 1, std::min(2 * seconds, hashLife)).seconds;
        const double better = std::min(tiles, hashLife);
        return {seconds / better,
                inMilliseconds(seconds, better) + (tiles < hashLife ? " on tiles" : " on hashlife")};
    }

    [[nodiscard]] Measurement twoThreadsAgainstOne() const {
        if (Workers::hardwareCount() < 2) {
            throw Skipped{"one core"};
        }
        const Timing one = time("hashlife", 1);
        const Timing two = time("hashlife", 2);
        if (one.population != two.population) {
            throw Error(name_ + ": the population depends on the threads");
        }
        return {one.seconds / two.seconds, inMilliseconds(two.seconds, one.seconds)};
    }

private:
    struct Timing {
        double seconds = INFINITY;
        double bytes = 0;
        BigInt population;
    };

    static std::string inMilliseconds(double seconds, double baseline) {
        return fmt::format("{:.4g} against {:.4g} ms", seconds * 1e3, baseline * 1e3);
    }

    [[nodiscard]] life::LifeWorld make(const char* engine, int threads) const {
        if (soupSide_ == 0 && !reference::gollyInstalled()) {
            throw Skipped{"Golly is not installed"};
        }
        const Assignments changes{{"topology", "open"}, {"engine", engine}};
        const Machine machine{.workers = Workers(threads), .memory = MemoryAccount(2ULL << 30)};
        return soupSide_ == 0 ? lifeFile(file_, changes, machine)
                              : lifeSoup(soupSide_, soupSide_, changes, machine);
    }

    /// A run that passes `patience`, or its memory, is given up and takes for ever.
    [[nodiscard]] Timing timeOnce(const char* engine, int threads, double patience) const {
        Timing timing;
        timing.bytes = peakGrowthDuring([&] {
            life::LifeWorld world = make(engine, threads);
            Progress progress;
            const std::jthread alarm([&](const std::stop_token& finished) {
                std::mutex unshared;
                std::unique_lock lock(unshared);
                std::condition_variable_any().wait_for(
                    lock, finished, std::chrono::duration<double>(patience + 0.02), [] { return false; });
                progress.cancel();
            });
            const double seconds = secondsFor([&] { world.advance(generations_, progress); });
            timing.seconds = progress.cancelled() ? INFINITY : seconds;
            timing.population = world.engine().population(std::nullopt);
        });
        return timing;
    }

    /// The best of a few runs from a fresh world; of more, when they are short.
    [[nodiscard]] Timing time(const char* engine, int threads, double patience = 60) const {
        Timing best;
        try {
            for (int run = 0; run < (best.seconds < 0.02 ? 9 : best.seconds < 0.15 ? 3 : 2); ++run) {
                const Timing timing = timeOnce(engine, threads, patience);
                if (std::isinf(timing.seconds)) {
                    break;
                }
                best = {std::min(best.seconds, timing.seconds), std::max(best.bytes, timing.bytes),
                        timing.population};
            }
        } catch (const LimitError&) {
            return {};
        }
        return best;
    }

    const Timing& automatic() { return automatic_ ? *automatic_ : automatic_.emplace(time("auto", 1)); }

    const Timing& golly() {
        if (!reference::gollyInstalled()) {
            throw Skipped{"bgolly is not installed"};
        }
        if (!golly_) {
            const auto soup = soupSide_ != 0 ? std::make_unique<TemporaryRle>(make("auto", 1)) : nullptr;
            const auto run = [&] {
                return reference::runGolly(soup ? soup->path() : file_, generations_, "-a HashLife -M 4000");
            };
            reference::GollyRun first{};
            const double bytes = peakOfChildDuring([&] { first = run(); });
            golly_ = {first.seconds > 0.1 ? first.seconds : bestOf(5, [&] { return run().seconds; }), bytes,
                      first.population};
        }
        return *golly_;
    }

    std::string name_;
    std::filesystem::path file_;
    int soupSide_ = 0;
    BigInt generations_;
    std::optional<Timing> automatic_;
    std::optional<Timing> golly_;
};

using Jumps = std::vector<std::shared_ptr<Jump>>;
using Comparison = std::function<Measurement(Jump&)>;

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

void addJumpRows(const Jumps& jumps, const char* comparisonName, const Goal& goal,
                 const Comparison& compare) {
    for (const auto& jump : jumps) {
        addTarget(fmt::format("hashlife/{}, {}", jump->name(), comparisonName), goal,
                  [=] { return compare(*jump); });
    }
}

/// One row for the jump with the highest ratio.
void addWorstRow(const Jumps& jumps, const char* name, const Goal& goal, const Comparison& compare) {
    addTarget(fmt::format("hashlife/{}", name), goal, [=] {
        Measurement worst{0};
        double logSum = 0;
        for (const auto& jump : jumps) {
            const Measurement measured = compare(*jump);
            logSum += std::log(measured.ratio);
            if (measured.ratio > worst.ratio) {
                worst = {measured.ratio, jump->name() + ": " + measured.detail};
            }
        }
        worst.detail += fmt::format("; geometric mean of all {:.2f}×",
                                    std::exp(logSum / static_cast<double>(jumps.size())));
        return worst;
    });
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

    addJumpRows({galaxy, turing, breeder}, "against HashLife", atLeast(4, "×"), &Jump::againstGolly);
    addJumpRows(folder, "against HashLife", atLeast(4, "×"), &Jump::againstGolly);
    addJumpRows({oldSoup}, "against HashLife", atLeast(15, "×"), &Jump::againstGolly);

    addJumpRows({galaxy, turing}, "memory against HashLife", atMost(1, "×"), &Jump::memoryAgainstGolly);
    addWorstRow(folder, "Memory against HashLife, worst of Golly's HashLife folder", atMost(1, "×"),
                &Jump::memoryAgainstGolly);

    addJumpRows({jump("HashLife/metapixel-p216-gun.mc.gz", "2^21"), jump("HashLife/jagged2.mc", "2^19"),
                 jump("HashLife/unlimited-novelty.mc", "2^20"), jump(4096, "2^16")},
                "two threads against one", atLeast(1.5, "×"), &Jump::twoThreadsAgainstOne);
    addJumpRows({acorn, breeder, turing, jump("HashLife/ruler.mc", "2^28")},
                "two threads against one (no slower, within noise)", atLeast(0.95, "×"),
                &Jump::twoThreadsAgainstOne);

    addJumpRows({jump(1024, "10,000"), jump(4096, "1,000"), oldSoup, acorn,
                 jump("Life/Methuselahs/lidka-predecessor.rle", "30,000"),
                 jump("Life/Methuselahs/rabbits.lif", "17,331"), jump("Life/Methuselahs/iwona.rle", "28,786"),
                 jump(breederFile, "10,000"), breeder, galaxy, turing},
                "auto against the better engine", atMost(1.3, "×"), &Jump::againstBetterEngine);
    addWorstRow(folder, "Auto against the better engine, worst of Golly's HashLife folder", atMost(1.3, "×"),
                &Jump::againstBetterEngine);
});

} // namespace
} // namespace cellarium::bench
