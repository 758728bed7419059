#include "reference/golly.hpp"

#include "base/text.hpp"
#include "reference/shell.hpp"

#include <fmt/format.h>

namespace cellarium::reference {

bool gollyInstalled() {
    return !outputOf("command -v bgolly").empty();
}

std::string stepWithGolly(const std::filesystem::path& file, const BigInt& generation,
                          const std::string& algorithm, const std::filesystem::path& result,
                          const std::filesystem::path& ruleFolder) {
    return outputOf(fmt::format("bgolly -q -q -m {} -a {} -s {} -o {} {} 2>&1", generation.toString(),
                                shellWord(algorithm), shellWord(ruleFolder.string() + "/"),
                                shellWord(result.string()), shellWord(file.string())));
}

GollyRun runGolly(const std::filesystem::path& file, const BigInt& generations, const std::string& options,
                  const std::string& program) {
    const std::string output =
        outputOf(fmt::format("({} -b -m {} -i {} {} {} || echo failed) 2>&1", program, generations.toString(),
                             std::max(generations, BigInt(1)).toString(), options, shellWord(file.string())));
    // Before and after the step it prints "<seconds> <generation>" and "<seconds> pop <population>".
    const auto lines = split(output, '\n');
    std::optional<double> start;
    std::optional<GollyRun> run;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const auto words = split(lines[i], ' ');
        if (words.size() == 3 && words[1] == "pop") {
            start = start ? start : parseReal(words[0]);
            const double end = parseReal(split(lines[i - 1], ' ')[0]).value_or(0);
            run = {parseCount(words[2]), std::max(end - start.value_or(0), 0.0)};
        }
    }
    if (!run || output.ends_with("failed\n")) {
        throw GollyFailed("bgolly failed: " + output);
    }
    return *run;
}

} // namespace cellarium::reference
