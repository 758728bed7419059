#include "peers.hpp"

#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "io/document.hpp"
#include "life_worlds.hpp"
#include "process_memory.hpp"
#include "reference/golly.hpp"
#include "reference/shell.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

#include <fmt/format.h>
#include <map>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

/// Each program as a word of a command, by its name and version.
const std::map<std::string, std::string>& gollyPrograms() {
    static const auto programs = [] {
        std::map<std::string, std::string> found;
        const std::string paths = reference::outputOf("bash -c 'type -aP bgolly'");
        for (const std::string_view path : split(paths, '\n')) {
            // It begins "This is bgolly 3.3 Copyright".
            const std::string banner =
                path.empty() ? "" : reference::outputOf(reference::shellWord(path) + " 2>&1");
            if (const auto words = split(banner, ' '); words.size() > 3 && words[2] == "bgolly") {
                found.emplace(fmt::format("Golly {}", words[3]), reference::shellWord(path));
            }
        }
        return found;
    }();
    return programs;
}

/// What lifelib_jump.py prints; no object if it fails or runs out of time.
nlohmann::json askLifelib(const std::string& arguments) {
    const std::string_view python = CELLARIUM_PYTHON_PROGRAM;
    return nlohmann::json::parse(
        reference::outputOf(fmt::format("({} {}/lifelib_jump.py {} | tail -n 1) 2>/dev/null",
                                        reference::shellWord(python.empty() ? "python3" : python),
                                        reference::shellWord(CELLARIUM_PYTHON_SCRIPTS), arguments)),
        nullptr, false);
}

/// Empty if it cannot be imported.
const std::string& lifelibVersion() {
    static const std::string version = [] {
        const nlohmann::json answer = askLifelib("");
        return answer.contains("version") ? answer.at("version").get<std::string>() : "";
    }();
    return version;
}

PeerRun timeGolly(const std::string& name, const std::string& program, const std::filesystem::path& file,
                  const BigInt& generations, const std::string& algorithm, const std::string& options) {
    PeerRun run{name + " " + algorithm};
    run.bytes = peakOfChildDuring([&] {
        run.wholeSeconds = secondsFor([&] {
            const reference::GollyRun golly = reference::runGolly(
                file, generations, fmt::format("-a {} {}", reference::shellWord(algorithm), options),
                program);
            run.seconds = golly.seconds;
            run.population = golly.population;
        });
    });
    return run;
}

} // namespace

std::string describePeers() {
    std::string text = gollyPrograms().empty() ? "bgolly is not on the path, and is not measured; " : "";
    for (const auto& [name, program] : gollyPrograms()) {
        text += name + "; ";
    }
    return text + (lifelibVersion().empty() ? "Python cannot import lifelib, which is not measured"
                                            : "lifelib " + lifelibVersion());
}

PeerRun fastestGolly(const std::filesystem::path& file, const BigInt& generations,
                     const std::string& algorithm, const std::string& options) {
    if (gollyPrograms().empty()) {
        throw Skipped{"bgolly is not on the path, so it was not measured"};
    }
    const auto costOf = [&](const PeerRun& run) { return generations == 0 ? run.wholeSeconds : run.seconds; };
    std::optional<PeerRun> best;
    for (int round = 0; !best || round < runsFor(best->wholeSeconds); ++round) {
        for (const auto& [name, program] : gollyPrograms()) {
            const PeerRun run = timeGolly(name, program, file, generations, algorithm, options);
            best = best && costOf(*best) <= costOf(run) ? *best : run;
        }
    }
    return *best;
}

PeerRun fastestPeer(const std::filesystem::path& file, const BigInt& generations, const PeerRun& golly) {
    PeerRun best = golly;
    const auto offer = [&](const PeerRun& run) {
        if (run.seconds < best.seconds && run.population != golly.population) {
            throw Error(fmt::format("the populations of {} and {} differ", run.peer, golly.peer));
        }
        best = run.seconds < best.seconds ? run : best;
    };
    const auto& [name, program] = *gollyPrograms().rbegin();
    try {
        offer(timeGolly(
            name, fmt::format("timeout --foreground -s KILL {} {}", golly.wholeSeconds + 0.1, program), file,
            generations, golly.peer.ends_with("HashLife") ? "QuickLife" : "HashLife", "-M 4000"));
    } catch (const reference::GollyFailed&) { // NOLINT(bugprone-empty-catch): it was slower.
    }
    if (lifelibVersion().empty()) {
        return best;
    }
    const life::LifeWorld world = lifeFile(file, {}, {});
    if (world.engine().laws().rule != life::Rule()) {
        return best; // For any other rule, lifelib would first compile itself anew.
    }
    const test::ScratchFolder folder;
    Progress progress;
    io::saveFile(folder / "pattern.mc", world, {}, {}, progress);
    for (const char* algorithm : {"HashLife", "StreamLife"}) {
        const nlohmann::json answer =
            askLifelib(fmt::format("{} {} {} {}", reference::shellWord((folder / "pattern.mc").string()),
                                   generations.toString(), algorithm, best.seconds + 1e-3));
        if (answer.contains("seconds")) {
            offer({.peer = fmt::format("lifelib {} {}", lifelibVersion(), algorithm),
                   .seconds = answer.at("seconds").get<double>(),
                   .population = parseCount(answer.at("population").get<std::string>())});
        }
    }
    return best;
}

} // namespace cellarium::bench
