// Users' equations, beside the same models written by hand.

#include "base/pages.hpp"
#include "benchmark/timing.hpp"
#include "equations/kind.hpp"
#include "equations/step/subnormals.hpp"
#include "hand_written.hpp"
#include "io/document.hpp"
#include "process_memory.hpp"
#include "reference/shell.hpp"
#include "target.hpp"
#include "world/field_access.hpp"

#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace cellarium::bench {
namespace {

struct TimedModel {
    const char* name;
    const char* text;
    Assignments settings;
    HandWritten::Step HandWritten::* byHand;

    [[nodiscard]] std::unique_ptr<World> make(int side, int threads = 1) const {
        Settings all(equations::kind().settings);
        all.assign({{"model", text}, {"width", std::to_string(side)}, {"height", std::to_string(side)}});
        all.assign(settings);
        Progress progress;
        return kindOf(all).create(all, {.workers = Workers(threads)}, progress);
    }
};

std::vector<TimedModel> timedModels() {
    return {
        {"Gray-Scott",
         R"toml(parameters = { feed = 0.035, kill = 0.06 }
terms.reaction = "a * b^2"
fields.a = { start = 1, rate = "0.164 * laplace(a) - reaction + feed * (1 - a)" }
fields.b = { start = "random() < 0.02", rate = "0.082 * laplace(b) + reaction - (feed + kill) * b" })toml",
         {},
         &HandWritten::grayScott},
        {"Rietkerk",
         R"toml(parameters = { rain = 1, c = 10, gmax = 0.05, k1 = 5, k2 = 5, alpha = 0.2, W0 = 0.2, rw = 0.2, d = 0.25 }
terms = { uptake = "gmax * W / (W + k1) * P", infiltration = "alpha * O * (P + k2 * W0) / (P + k2)" }
fields.P = { start = "50 * (random() < 0.01)", rate = "c * uptake - d * P + 0.1 * laplace(P)" }
fields.W = { start = 5, rate = "infiltration - uptake - rw * W + 0.1 * laplace(W)" }
fields.O = { start = 25, rate = "rain - infiltration + 100 * laplace(O)" })toml",
         {{"spacing", "2"}, {"dt", "0.008"}},
         &HandWritten::rietkerk},
        {"Brusselator (not tuned on)",
         R"toml(parameters = { A = 4.5, B = 9 }
terms.made = "u^2 * v - B * u"
fields.u = { start = "A + 0.1 * random()", rate = "A - u + made + 2 * laplace(u)" }
fields.v = { start = "B / A", rate = "16 * laplace(v) - made" })toml",
         {{"dt", "0.005"}},
         &HandWritten::brusselator}};
}

/// For about a tenth of a second.
int stepsToTime(int side) {
    return std::max(16, (1 << 28) / side / side);
}

/// Both take the same steps from the same cells, and must end with the same mean.
Measurement againstHandWritten(const TimedModel& model, int side) {
    const auto world = model.make(side);
    const std::size_t cells = std::size_t{1} * side * side;
    const std::vector<FieldSpec>& fields = world->kind().fields;
    // They get huge pages too. The second is shifted, or each load would seem to wait for a store 4 kB away.
    const Pages first(fields.size() * cells * sizeof(float));
    const Pages second(first.bytes() + 2048);
    auto* before = first.as<float>();
    float* after = second.as<float>() + 512;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        std::ranges::copy(wholeField(*world, fields[field].name), before + field * cells);
    }
    const int steps = stepsToTime(side);
    const auto byHand = [&] {
        const equations::SubnormalsAsZero flushing;
        for (int step = 0; step < steps; ++step) {
            (simd::kernelsFor<HandWritten>(simd::bestIsa()).*model.byHand)(before, after, side);
            std::swap(before, after);
        }
    };
    const auto [ours, theirs] =
        bestInTurns(4, [&] { return secondsToAdvance(*world, steps); }, [&] { return secondsFor(byHand); });
    const double mean = std::accumulate(before, before + cells, 0.0) / static_cast<double>(cells);
    if (!(std::abs(world->statistic("means." + fields.front().name).value() / mean - 1) < 0.01)) {
        throw Error("the hand-written loop ends with another mean");
    }
    const double cellSteps = static_cast<double>(cells) * steps;
    return rateRatio(cellSteps / ours, cellSteps / theirs);
}

Measurement twoThreadsAgainstOne(const TimedModel& model, int side) {
    if (Workers::hardwareCount() < 2) {
        throw Skipped{"one core"};
    }
    const auto one = model.make(side, 1);
    const auto two = model.make(side, 2);
    const int steps = stepsToTime(side);
    const auto [alone, together] = bestInTurns(
        4, [&] { return secondsToAdvance(*one, steps); }, [&] { return secondsToAdvance(*two, steps); });
    if (one->checksum() != two->checksum()) {
        throw Error("two threads give other cells than one");
    }
    const double cellSteps = 1.0 * side * side * steps;
    return rateRatio(cellSteps / together, cellSteps / alone);
}

/// A whole command, so that loading LLVM counts too, as it does at the window's first Apply.
Measurement slowestFirstStep() {
    std::pair<double, std::string> slowest;
    for (const auto& file :
         std::filesystem::directory_iterator(CELLARIUM_PYTHON_SCRIPTS "/../data/scenarios")) {
        if (file.path().extension() == ".toml" && io::kindInFile(file).name == equations::kind().name) {
            const std::string command = fmt::format("{} {} --steps 1", reference::shellWord(CELLARIUM_CLI),
                                                    reference::shellWord(file.path().string()));
            slowest = std::max(slowest,
                               {bestOf(2, [&] { return secondsFor([&] { reference::outputOf(command); }); }),
                                file.path().stem().string()});
        }
    }
    return {1e3 * slowest.first, slowest.second};
}

const Registration equationRows([] {
    for (const TimedModel& model : timedModels()) {
        for (const int side : {512, 4096}) {
            addTarget(fmt::format("equations/{} {}², against a hand-written loop", model.name, side),
                      atLeast(side == 512 ? 0.9 : 1.8, "×"), [=] { return againstHandWritten(model, side); });
            addTarget(fmt::format("equations/Two threads against one, {} {}²", model.name, side),
                      atLeast(1.8, "×"), [=] { return twoThreadsAgainstOne(model, side); });
        }
    }
    addTarget("equations/Memory of Gray-Scott 4096², against two copies of its fields", atMost(1.1, "×"), [] {
        const TimedModel model = timedModels().front();
        secondsToAdvance(*model.make(64), 1); // LLVM's own memory is taken once, whatever the size.
        const double bytes = peakGrowthDuring([&] { secondsToAdvance(*model.make(4096), 16); });
        return Measurement{bytes / (2.0 * 2 * 4096 * 4096 * sizeof(float)),
                           fmt::format("{:.0f} MB", bytes / (1 << 20))};
    });
    addTarget("equations/From opening to the first step, slowest of the gallery", atMost(300, " ms"),
              slowestFirstStep);
});

} // namespace
} // namespace cellarium::bench
