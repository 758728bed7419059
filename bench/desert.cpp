// The desert's step, pictures and terrain.

#include "base/text.hpp"
#include "benchmark/limits.hpp"
#include "benchmark/timing.hpp"
#include "desert/desert_world.hpp"
#include "process_memory.hpp"
#include "reference/plain_desert.hpp"
#include "support/driving.hpp"
#include "target.hpp"
#include "world/field_access.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

/// The default desert at some size, on some machine.
struct DesertRun {
    int side = 512;
    int threads = 1;
    simd::Isa isa = simd::bestIsa();
    std::string preset = "living";
    Assignments more;

    [[nodiscard]] double cells() const { return 1.0 * side * side; }

    [[nodiscard]] std::unique_ptr<World> make() const {
        if (threads > Workers::hardwareCount()) {
            throw Skipped{"too few cores"};
        }
        Settings settings(desert::kind().settings);
        settings.assign(
            {{"width", std::to_string(side)}, {"height", std::to_string(side)}, {"preset", preset}});
        settings.assign(more);
        Progress progress;
        return desert::kind().create(settings, {isa, Workers(threads)}, progress);
    }
};

/// Steps skip the formulas for clear sky, night and lifeless ground, so their cost varies. Timings against
/// a frame therefore cover a whole day, of a desert where life has spread.
constexpr int stepsInADay = 2400;

std::unique_ptr<World> livingDesert(const DesertRun& run) {
    auto world = run.make();
    secondsToAdvance(*world,
                     stepsInADay * (run.preset == "living" ? 1 : 5)); // Plants take some days to evolve.
    return world;
}

Measurement desertRates(double rate, double baseline) {
    return {rate / baseline,
            fmt::format("{:.0f} against {:.0f} million cell steps/s", rate / 1e6, baseline / 1e6)};
}

Measurement inDesertSteps(double seconds, double stepSeconds) {
    return {seconds / stepSeconds,
            fmt::format("{:.4g} ms, where a step takes {:.3g} ms", seconds * 1e3, stepSeconds * 1e3)};
}

double secondsToPaintDesert(const World& world, std::size_t view, Image& image) {
    return secondsFor([&] { world.paint({0, 0, 0, 512, 512}, {view}, image); });
}

/// The headline: the desert that the window opens on, for its first five days, timed once and as a whole.
Measurement measureWholeDesertRun(int threads) {
    constexpr int steps = 5 * stepsInADay;
    const DesertRun run{.threads = threads, .more = desert::kind().openingSettings};
    const double seconds = secondsToAdvance(*run.make(), steps);
    return {steps / seconds, fmt::format("{:.0f} million cell steps/s", run.cells() * steps / seconds / 1e6)};
}

/// The limit counts every formula of the preset Living, so this desert skips none: it has sun, rain and life
/// in every cell.
Measurement measureDesertLimit(simd::Isa isa) {
    constexpr int steps = 480;
    const DesertRun run{.isa = isa,
                        .more = {{"weather", "steady"}, {"day", "100000"}, {"sowing", "1"}, {"death", "0"}}};
    const auto world = run.make();
    const double limitBefore = floatLimit(isa, desertOperationsPerCell);
    const double seconds = secondsToAdvance(*world, steps);
    if (std::ranges::min(wholeField(*world, "life")) == 0) {
        throw Error("a cell is without life");
    }
    return desertRates(run.cells() * steps / seconds,
                       std::max(limitBefore, floatLimit(isa, desertOperationsPerCell)));
}

/// Two deserts take turns at the same steps. Each rate is over all the turns, so that a lucky moment on a
/// shared machine favours neither.
Measurement compareDeserts(const DesertRun& run, const DesertRun& baseline, int steps, int turns) {
    const auto world = run.make();
    const auto other = baseline.make();
    secondsToAdvance(*world, 2); // Takes the working memory, which a run does once.
    secondsToAdvance(*other, 2);
    const auto repeats = static_cast<int>(run.cells() / baseline.cells());
    double seconds = 0;
    double baseSeconds = 0;
    for (int turn = 0; turn < turns; ++turn) {
        seconds += secondsToAdvance(*world, steps);
        for (int repeat = 1; repeat < repeats; ++repeat) {
            const auto copy = test::snapshotOf(*other);
            secondsToAdvance(*copy, 2);
            baseSeconds += secondsToAdvance(*copy, steps);
        }
        baseSeconds += secondsToAdvance(*other, steps);
    }
    if (repeats == 1 && world->checksum() != other->checksum()) {
        throw Error("the two deserts differ");
    }
    const double cellSteps = run.cells() * steps * turns;
    return desertRates(cellSteps / seconds, cellSteps / baseSeconds);
}

/// As a command line meets them: the first steps of a new world, which also take the working memory.
Measurement compareFreshDeserts(const std::string& preset, int steps) {
    const auto rateOf = [&](int side) {
        const DesertRun run{side, Workers::hardwareCount(), simd::bestIsa(), preset};
        return secondsToAdvance(*run.make(), steps) / run.cells() / steps;
    };
    const auto [large, small] = bestInTurns(3, [&] { return rateOf(2048); }, [&] { return rateOf(512); });
    return desertRates(1 / large, 1 / small);
}

Measurement compareDesertPresets() {
    const auto rateOf = [](const char* preset) {
        const DesertRun run{.preset = preset};
        return run.cells() * stepsInADay / secondsToAdvance(*livingDesert(run), stepsInADay);
    };
    return desertRates(rateOf("evolving"), rateOf("living"));
}

/// Over a day, each census is taken once more on its own, and held against the steps that it comes with.
Measurement measureDesertStory(const DesertRun& run) {
    const auto world = livingDesert(run);
    const auto& told = dynamic_cast<const desert::DesertWorld&>(*world);
    double counting = 0;
    double running = 0;
    for (std::int64_t step = 0; step < stepsInADay; step += desert::Story::stepsPerCensus) {
        counting += secondsFor([&] {
            benchmark::DoNotOptimize(
                told.story().withCensus(told.state(), told.parameters(), told.machine(), Progress()));
        });
        running += secondsToAdvance(*world, desert::Story::stepsPerCensus);
    }
    return {counting / (running - counting),
            fmt::format("{:.3g} ms in a day of {:.3g} ms", counting * 1e3, running * 1e3)};
}

/// Copies of one desert take turns, so that both have the same life and weather.
Measurement compareMovingLand() {
    const auto moving = livingDesert({.preset = "evolving"});
    const auto still = test::snapshotOf(*moving);
    test::change(*still, {{"erosion", "0"}, {"sand-drift", "0"}});
    constexpr int turns = 10;
    double seconds = 0;
    double stillSeconds = 0;
    for (int turn = 0; turn < turns; ++turn) {
        seconds += secondsToAdvance(*moving, stepsInADay / turns);
        stillSeconds += secondsToAdvance(*still, stepsInADay / turns);
    }
    const double cellSteps = DesertRun{}.cells() * stepsInADay;
    return desertRates(cellSteps / seconds, cellSteps / stillSeconds);
}

Measurement measureDesertMemory(const std::string& preset) {
    const DesertRun run{.side = 4096, .preset = preset};
    const double before = residentBytes();
    const auto world = run.make();
    secondsToAdvance(*world, 16); // The land has moved once.
    const double bytes = residentBytes() - before;
    return {bytes / run.cells(), byteSize(bytes)};
}

Measurement measureDesertViews(const std::string& preset) {
    const auto world = livingDesert({.preset = preset});
    Image image;
    Measurement slowest{};
    for (std::size_t view = 0; view < desert::kind().views.size(); ++view) {
        if (!desert::kind().views[view].needs.holdsIn(world->settings())) {
            continue;
        }
        const auto [painting, step] = bestInTurns(
            10, [&] { return secondsToPaintDesert(*world, view, image); },
            [&] { return secondsToAdvance(*world, 8) / 8; });
        if (Measurement measured = inDesertSteps(painting, step); measured.ratio > slowest.ratio) {
            slowest = {measured.ratio, desert::kind().views[view].name + ": " + measured.detail};
        }
    }
    return slowest;
}

Measurement measureDesertTerrain(int side, int turns) {
    const DesertRun run{side, Workers::hardwareCount()};
    std::unique_ptr<World> world;
    const auto making = [&] {
        world.reset();
        return secondsFor([&] { world = run.make(); });
    };
    const auto stepping = [&] {
        secondsToAdvance(*world, 2);
        return secondsToAdvance(*world, 16) / 16;
    };
    const auto [terrain, step] = bestInTurns(turns, making, stepping);
    return inDesertSteps(terrain, step);
}

/// All that the simulation thread does for a frame: the steps, the picture and the statistics.
Measurement measureDesertFrames(int stepsPerFrame, const DesertRun& run) {
    const int frames = stepsInADay / stepsPerFrame;
    Image image;
    const auto world = livingDesert(run);
    const double seconds = secondsFor([&] {
        for (int frame = 0; frame < frames; ++frame) {
            test::run(*world, stepsPerFrame);
            secondsToPaintDesert(*world, 0, image);
            benchmark::DoNotOptimize(world->statistics());
        }
    });
    return {seconds / frames * 60, fmt::format("{:.3g} ms a frame", seconds / frames * 1e3)};
}

/// The same at the default speed, for the slowest of some pictures that fill the canvas of a Full HD screen.
Measurement measureDesertCanvas(const std::vector<Viewport>& viewports, int framesPerSecond) {
    constexpr int frames = 60;
    const auto world = livingDesert({.threads = 2, .preset = "evolving"});
    Measurement slowest{};
    for (const Viewport& viewport : viewports) {
        const double seconds = secondsFor([&] {
                                   for (int frame = 0; frame < frames; ++frame) {
                                       test::run(*world, desert::kind().defaultStepsPerFrame);
                                       Image image; // As in the window, each frame has its own.
                                       world->paint(viewport, {}, image);
                                       benchmark::DoNotOptimize(world->statistics());
                                   }
                               }) /
                               frames;
        if (seconds * framesPerSecond > slowest.ratio) {
            const BigInt cells = viewport.area ? viewport.area->width : viewport.width;
            slowest = {seconds * framesPerSecond,
                       fmt::format("{:.3g} ms a frame, {} cells across", seconds * 1e3, cells.toString())};
        }
    }
    return slowest;
}

void addDesertCanvasTargets() {
    constexpr int width = 1500;
    constexpr int height = 850;
    std::vector<Viewport> closeUps;
    for (const int detail : {2, 3, 6, 16, 64}) {
        closeUps.push_back({.left = std::max(256 - width / detail / 2, 0),
                            .top = 256 - height / detail / 2,
                            .width = width / detail,
                            .height = height / detail,
                            .detail = detail});
    }
    std::vector<Viewport> tilts;
    for (const int side : {512, 212, 52}) {
        tilts.push_back({.width = width,
                         .height = height,
                         .projection = Projection::Tilted,
                         .area = Box{256 - side / 2, 256 - side / 2, side, side}});
    }
    addTarget("desert/3 steps and the slowest close-up on two cores, of a frame", atMost(1, "%"),
              [closeUps] { return measureDesertCanvas(closeUps, 60); });
    addTarget("desert/3 steps and the slowest tilted view on two cores, of two frames", atMost(1, "%"),
              [tilts] { return measureDesertCanvas(tilts, 30); });
}

void addDesertTargets() {
    // The window's top speed is 24 steps in each of 60 frames a second.
    addTarget("desert/The window's desert for five days, one core", atLeast(720, " steps a second"),
              [] { return measureWholeDesertRun(1); });
    addTarget("desert/The window's desert for five days, two cores", atLeast(1440, " steps a second"),
              [] { return measureWholeDesertRun(2); });
    const auto isas = simd::usableIsas();
    std::for_each(isas.rbegin(), isas.rend(), [](simd::Isa isa) {
        addTarget(
            fmt::format("desert/Living 512² with no formula skipped, of the float limit, {}", nameOf(isa)),
            atLeast(0.6, "%"), [isa] { return measureDesertLimit(isa); });
    });
    addTarget("desert/4096², of the 512² rate", atLeast(0.85, "%"),
              [] { return compareDeserts({4096}, {}, 16, 3); });
    addTarget("desert/Two threads against one, 512²", atLeast(1.8, "×"),
              [] { return compareDeserts({512, 2}, {512}, 96, 20); });
    addTarget("desert/Making terrain on all cores, 512²", atMost(250, " steps"),
              [] { return measureDesertTerrain(512, 7); });
    addTarget("desert/Making terrain on all cores, 4096²", atMost(250, " steps"),
              [] { return measureDesertTerrain(4096, 2); });
    addTarget("desert/3 steps, picture and statistics on one core, of a frame", atMost(0.5, "%"),
              [] { return measureDesertFrames(3, {.preset = "evolving"}); });
    addDesertCanvasTargets();
    addTarget("desert/Evolving, of the rate of living", atLeast(0.5, "%"), compareDesertPresets);
    addTarget("desert/Evolving with moving land, of the rate with still land", atLeast(0.7, "%"),
              compareMovingLand);
    for (const std::string preset : {"living", "evolving"}) {
        const auto named = [&](const std::string& what) {
            return fmt::format("desert/{}, {}", what, preset);
        };
        const auto on = [preset](int side, int threads) {
            return DesertRun{side, threads, simd::bestIsa(), preset};
        };
        for (const int steps : {48, 300}) {
            addTarget(named(fmt::format("The first {} steps at 2048², of the 512² rate", steps)),
                      atLeast(0.85, "%"), [=] { return compareFreshDeserts(preset, steps); });
        }
        for (const int side : {64, 512}) {
            addTarget(named(fmt::format("Keeping the story, of stepping, {}²", side)), atMost(0.03, "%"),
                      [=] { return measureDesertStory(on(side, 1)); });
        }
        addTarget(named("Memory a cell, 4096²"), atMost(100, " bytes"),
                  [=] { return measureDesertMemory(preset); });
        addTarget(named("Two threads against one, 2048²"), atLeast(1.8, "×"),
                  [=] { return compareDeserts(on(2048, 2), on(2048, 1), 16, 10); });
        addTarget(named("Painting the slowest view of 512²"), atMost(2, " steps"),
                  [=] { return measureDesertViews(preset); });
        addTarget(named("24 steps, picture and statistics on two cores, of a frame"), atMost(1, "%"),
                  [=] { return measureDesertFrames(24, on(512, 2)); });
    }
}

/// `seconds` times so many passes over a desert's cells.
void addDesertBenchmark(const std::string& work, const DesertRun& run, int passes,
                        const std::function<double(World&)>& seconds) {
    const auto measure = [=](benchmark::State& state) {
        const auto world = run.make();
        secondsToAdvance(*world, 2);
        while (state.KeepRunning()) {
            state.SetIterationTime(seconds(*world));
        }
        state.counters["cells/s"] = {run.cells() * passes, benchmark::Counter::kIsIterationInvariantRate};
    };
    const std::string name =
        fmt::format("desert/{}/{}/{}/threads:{}", work, nameOf(run.isa), run.side, run.threads);
    benchmark::RegisterBenchmark(name.c_str(), measure)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void measurePlainDesert(benchmark::State& state) {
    auto plain = reference::PlainDesert::of(*DesertRun{}.make());
    while (state.KeepRunning()) {
        plain.advance(1);
    }
    state.counters["cells/s"] = {DesertRun{}.cells(), benchmark::Counter::kIsIterationInvariantRate};
}

const Registration desertRows([] {
    addDesertTargets();
    benchmark::RegisterBenchmark("desert/step/plain/512", measurePlainDesert)->Unit(benchmark::kMillisecond);
    for (const simd::Isa isa : simd::usableIsas()) {
        for (int threads = 1; threads <= Workers::hardwareCount(); threads *= 2) {
            for (const int side : {128, 512, 2048}) {
                addDesertBenchmark("step", {side, threads, isa}, 24,
                                   [](World& world) { return secondsToAdvance(world, 24); });
            }
            const DesertRun run{512, threads, isa};
            addDesertBenchmark("terrain", run, 1, [run](World&) {
                return secondsFor([&] { benchmark::DoNotOptimize(run.make()); });
            });
            addDesertBenchmark("landscape", run, 1, [image = std::make_shared<Image>()](World& world) {
                return secondsToPaintDesert(world, 0, *image);
            });
            addDesertBenchmark("statistics", run, 1, [](World& world) {
                return secondsFor([&] { benchmark::DoNotOptimize(world.statistics()); });
            });
        }
    }
});

} // namespace
} // namespace cellarium::bench
