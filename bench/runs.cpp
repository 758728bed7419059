// What stop conditions, samples, edits and films add to a run.

#include "benchmark/timing.hpp"
#include "io/film.hpp"
#include "io/world_kinds.hpp"
#include "run/run.hpp"
#include "support/driving.hpp"
#include "target.hpp"
#include "world/field_access.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace cellarium::bench {
namespace {

/// A world with default options, on all cores, some steps into its run.
struct RunStart {
    std::string name;
    std::string kind;
    Assignments settings;
    int age;
    int steps; ///< To be timed.

    [[nodiscard]] std::unique_ptr<World> make() const {
        const WorldKind& found = io::worldKindNamed(kind);
        Settings all(found.settings);
        all.assign(settings);
        Progress progress;
        std::unique_ptr<World> world = found.create(all, {}, progress);
        test::run(*world, age);
        return world;
    }
};

using RunWork = std::function<void(World&, int steps)>;

/// Both start from copies of one world, and take turns.
Measurement compareRuns(const RunStart& start, const RunWork& work,
                        const RunWork& baseline = test::run<World>) {
    const auto world = start.make();
    const auto secondsOf = [&](const RunWork& each) {
        const auto copy = test::snapshotOf(*world);
        test::run(*copy, 2); // Takes the working memory.
        return secondsFor([&] { each(*copy, start.steps); });
    };
    const auto [seconds, plain] =
        bestInTurns(3, [&] { return secondsOf(work); }, [&] { return secondsOf(baseline); });
    return {seconds / plain, inMilliseconds(seconds, plain)};
}

void performPlan(World& world, run::Plan plan) {
    Progress progress;
    run::Run(world, std::move(plan)).perform(progress);
}

/// Into a file with this ending, at every step.
RunWork recording(const std::string& ending) {
    return [ending](World& world, int steps) {
        const auto path =
            std::filesystem::temp_directory_path() / fmt::format("cellarium-bench-{}.{}", getpid(), ending);
        Progress progress;
        Warnings warnings;
        const auto series = ending == "csv" ? io::openTimeSeries(path, world, {})
                                            : io::openFilm(path, world, {.steps = steps}, warnings, progress);
        performPlan(world, {.steps = steps,
                            .samplers = {{1, std::bind_front(&io::TimeSeries::append, series.get())}}});
        series->finish(progress);
        remove(path);
    };
}

/// Before each step, it gives one cell of a field one of two values in turn.
RunWork writingOneCell(const std::string& name, float first, float second) {
    return [=](World& world, int steps) {
        const std::size_t field = fieldNamed(world, name);
        for (int step = 0; step < steps; ++step) {
            world.writeArea(field, {20, 20, 1, 1}, 20, {step % 2 == 0 ? &first : &second, 1});
            test::run(world, 1);
        }
    };
}

const Registration runRows([] {
    const RunStart soup{"Life 2048²", "life", {{"width", "2048"}, {"height", "2048"}}, 0, 2000};
    const RunStart desert{"the evolving desert", "desert", {{"preset", "evolving"}}, 4800, 240};
    const RunStart magma{"heat 64³", "heat", {}, 100, 2000};
    const RunStart sink{"the finned sink", "heat", {{"scene", "finned-sink"}}, 100, 2000};
    const RunStart largeMagma{
        "heat 192³", "heat", {{"width", "192"}, {"height", "192"}, {"depth", "192"}}, 0, 64};
    const RunStart grayScott{"Gray-Scott 512²", "equations", {{"width", "512"}, {"height", "512"}}, 8, 1000};
    const auto add = [](const std::string& what, double goal, const RunStart& start, const RunWork& work) {
        addTarget(fmt::format("runs/{} in {}, against the steps alone", what, start.name), atMost(goal, "×"),
                  [=] { return compareRuns(start, work); });
    };
    for (const auto& [start, condition] : {std::pair{soup, "population<0"},
                                           {desert, "life_cover<0"},
                                           {desert, "species<0"},
                                           {magma, "maxima.temperature<0"},
                                           {largeMagma, "maxima.temperature<0"},
                                           {grayScott, "means.b<0"}}) {
        add(fmt::format("Until {}", condition), 1.5, start, [until = condition](World& world, int steps) {
            performPlan(world, {.steps = steps, .until = until});
        });
    }
    for (const RunStart& start : {magma, sink}) {
        add("A CSV row at every step", 3, start, recording("csv"));
    }
    add("A cell's temperature before every step", 3, magma, writingOneCell("temperature", 0.2F, 0.8F));
    add("A cell's material before every step", 3, magma, writingOneCell("material", 0, 4));
    add("A new power before every step", 3, sink, [](World& world, int steps) {
        for (int step = 0; step < steps; ++step) {
            test::change(world, {{"power", step % 2 == 0 ? "11" : "12"}});
            test::run(world, 1);
        }
    });
    addTarget("runs/A GIF of the evolving desert, against the MP4", atMost(2, "×"),
              [filmed = desert]() mutable {
                  filmed.steps = 100;
                  return compareRuns(filmed, recording("gif"), recording("mp4"));
              });
});

} // namespace
} // namespace cellarium::bench
