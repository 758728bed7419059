// Soup search, from a fresh cellarium-cli, beside an apgsearch if there is one on the PATH.

#include "benchmark/timing.hpp"
#include "process_memory.hpp"
#include "reference/shell.hpp"
#include "simd/isa.hpp"
#include "target.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

struct SoupCase {
    const char* rule; ///< As apgsearch spells it.
    const char* symmetry;
    int peerSoups; ///< apgsearch takes up to half a second for these.
    int ownSoups;
    std::array<double, 2> goals{3, 2}; ///< With AVX-512, and with AVX2.
    const char* seed = "untuned";
};

constexpr SoupCase soupCases[] = {
    {"b3s23", "C1", 4000, 16'000, {4, 2.5}},
    {"b3s23", "D2_+1", 4000, 12'000},
    {"b3s23", "C4_4", 3000, 9000},
    {"b3s23", "D8_1", 3000, 24'000},
    {"b3678s34678", "C1", 10'000, 60'000},
    // A replicator takes apgsearch many seconds. Its share of this seed has none, and ours has the usual
    // number.
    {"b36s23", "C1", 1200, 20'000, {3, 2}, "high230"},
    {"b3s2-i34q", "C1", 250, 4000},
    {"b2s34h", "C1", 1000, 20'000},
    {"b368s245", "C1", 3000, 20'000}, // One soup in 140 makes a puffer.
    // Nothing was tuned on these.
    {"b2-as12", "C1", 1000, 10'000},
    {"b38s23", "C1", 4000, 16'000},
    {"b36s125", "C1", 3000, 20'000},
};

double ownSoupsPerSecond(const SoupCase& each, int soups, const std::string& flags) {
    std::string output;
    const double seconds = secondsFor([&] {
        output = reference::outputOf(fmt::format(
            "{} search --rule {} --symmetry {} --seed {} --soups {} {} --json",
            reference::shellWord(CELLARIUM_CLI), each.rule, each.symmetry, each.seed, soups, flags));
    });
    return nlohmann::json::parse(output).at("soups").get<double>() / seconds;
}

/// In its testing mode and without verifying, apgsearch stays offline and ends after one haul. It runs in a
/// temporary folder, since it may write a log.
std::string outputOfApgsearch(const std::string& program, const SoupCase& each, int soups) {
    return reference::outputOf(fmt::format(
        R"(program=$(command -v {}) && program=$(realpath "$program") && folder=$(mktemp -d) && )"
        R"({{ (cd "$folder" && "$program" -t 1 -v 0 -n {} -s {} </dev/null 2>&1); rm -r "$folder"; }})",
        program, soups, each.seed));
}

/// apgsearch is built for one rule and symmetry, which its greeting names.
std::string findApgsearch(const SoupCase& each) {
    const std::string named = fmt::format("apgluxe-{}-{}", each.rule, each.symmetry);
    for (const std::string& program : {named, std::string("apgluxe")}) {
        const std::string greeting = outputOfApgsearch(program, each, 1);
        // The names stand in colour, which an escape character ends.
        if (greeting.find(fmt::format("m{}/{}\x1b", each.rule, each.symmetry)) != std::string::npos) {
            return program;
        }
    }
    throw Skipped{fmt::format("not measured: the PATH has no {}, and no apgluxe built for that", named)};
}

/// The two take turns, so that both meet the same noise.
Measurement soupRatio(int runs, const std::function<double()>& rate,
                      const std::function<double()>& baseline) {
    std::array<double, 2> best{};
    for (int run = 0; run < runs; ++run) {
        best = {std::max(best[0], rate()), std::max(best[1], baseline())};
    }
    return {best[0] / best[1], fmt::format("{:.0f} against {:.0f} soups a second", best[0], best[1])};
}

Measurement againstApgsearch(const SoupCase& each, simd::Isa isa) {
    if (std::ranges::count(simd::usableIsas(), isa) == 0) {
        throw Skipped{fmt::format("this processor has no {}", simd::nameOf(isa))};
    }
    const std::string program = findApgsearch(each);
    std::string output;
    const auto peer = [&] {
        const double seconds = secondsFor([&] { output = outputOfApgsearch(program, each, each.peerSoups); });
        if (output.find(fmt::format("{} soups completed", each.peerSoups)) == std::string::npos) {
            throw std::runtime_error(program + " did not finish its soups");
        }
        return each.peerSoups / seconds;
    };
    const std::string flags = fmt::format("--threads 1 --isa {}", simd::nameOf(isa));
    Measurement measured = soupRatio(2, [&] { return ownSoupsPerSecond(each, each.ownSoups, flags); }, peer);
    if (const std::size_t name = output.find("apgluxe v"); name != std::string::npos) {
        measured.detail += ", " + output.substr(name, output.find('\x1b', name) - name);
    }
    return measured;
}

const Registration soupTargets([] {
    for (const SoupCase& each : soupCases) {
        for (const simd::Isa isa : {simd::Isa::Avx512, simd::Isa::Avx2}) {
            addTarget(fmt::format("soups/{} in {} with {}, against apgsearch", each.rule, each.symmetry,
                                  simd::nameOf(isa)),
                      atLeast(each.goals.at(isa == simd::Isa::Avx512 ? 0 : 1), "×"),
                      [&each, isa] { return againstApgsearch(each, isa); });
        }
    }
    addTarget("soups/Two threads against one", atLeast(1.9, "×"), [] {
        constexpr int soups = 100'000;
        return soupRatio(
            3, [] { return ownSoupsPerSecond(soupCases[0], soups, "--threads 2"); },
            [] { return ownSoupsPerSecond(soupCases[0], soups, "--threads 1"); });
    });
    addTarget("soups/Peak memory of a million soups on two threads", atMost(200, " MB"), [] {
        return Measurement{
            peakOfChildDuring([] { ownSoupsPerSecond(soupCases[0], 1'000'000, "--threads 2"); }) / 1e6, ""};
    });
});

} // namespace
} // namespace cellarium::bench
