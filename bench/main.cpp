// cellarium-bench --targets [REGEX]   prints the speed and memory targets as a Markdown table
// cellarium-bench --targets FOLDER [REGEX]   does so for the patterns in a folder
// cellarium-bench --chart              prints the performance page's chart as SVG
// cellarium-bench [Google Benchmark's flags]   times each kernel by instruction set, size and threads

#include "chart.hpp"
#include "folder_targets.hpp"
#include "peers.hpp"

#include <benchmark/benchmark.h>
#include <cstdio>
#include <fmt/format.h>
#include <string_view>

namespace {

class TargetTable : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override {
        fmt::print("Peers: {}.\n\n", cellarium::bench::describePeers());
        fmt::print("| Work | Target | Measured | From |\n|---|---|---|---|\n");
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            const std::string error = errorOf(run);
            failed_ = failed_ || !error.empty();
            fmt::print("| {} | {} |\n", name.substr(name.find('/') + 1),
                       error.empty() ? run.report_label : "| FAILED | " + error);
            std::fflush(stdout);
        }
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    /// Google Benchmark 1.8 renamed the member.
    static std::string errorOf(const auto& run) {
        if constexpr (requires { run.skip_message; }) {
            return run.skip_message;
        } else {
            return run.error_message;
        }
    }

    bool failed_ = false;
};

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc > 1 && std::string_view(argv[1]) == "--targets") {
        const bool ofFolder = argc > 2 && std::filesystem::is_directory(argv[2]);
        if (ofFolder) {
            cellarium::bench::addFolderRows(argv[2]);
        }
        const int regexAt = ofFolder ? 3 : 2;
        TargetTable table;
        benchmark::RunSpecifiedBenchmarks(&table, fmt::format("^target/{}.*{}", ofFolder ? "folder/" : "",
                                                              argc > regexAt ? argv[regexAt] : ""));
        return table.failed() ? 1 : 0;
    }
    if (argc > 1 && std::string_view(argv[1]) == "--chart") {
        cellarium::bench::printChart();
        return 0;
    }
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    const std::string filter = benchmark::GetBenchmarkFilter();
    benchmark::RunSpecifiedBenchmarks(filter.empty() ? "-^target/" : filter);
    return 0;
}
