#include "cli/commands.hpp"

#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "io/world_kinds.hpp"
#include "life/analysis/identify.hpp"

#include <iostream>

namespace cellarium::cli {

void perform(const InfoRequest& request) {
    Report::List worlds;
    for (const WorldKind* kind : io::worldKinds()) {
        worlds.emplace_back(kind->name);
    }
    Report::List isas;
    for (const simd::Isa isa : simd::usableIsas()) {
        isas.emplace_back(std::string(nameOf(isa)));
    }
    Report report;
    report.add("version", "Version", std::string(CELLARIUM_VERSION));
    report.addList("worlds", "Worlds", worlds);
    report.addList("isas", "Usable instruction sets", isas);
    report.add("isa", "Default instruction set", std::string(nameOf(simd::bestIsa())));
    report.add("threads", "Default threads", BigInt(Workers::hardwareCount()));
    report.add("memory", "Default memory (MB)",
               BigInt(static_cast<std::int64_t>(defaultMemoryBudget() >> 20)));
    report.print(request.json);
}

void perform(const TextRequest& request) {
    printText(request.text);
}

void perform(const IdentifyRequest& request) {
    const io::Document document = openArgument(request.file, {.kind = &life::kind()});
    const life::Identity found = [&] {
        Progress progress;
        const ProgressBar bar("Searching", progress);
        return identify(dynamic_cast<const life::LifeWorld&>(*document.world), std::nullopt, progress);
    }();
    if (!request.json) {
        printText(found.summary() + '\n' + (found.apgcode.empty() ? "" : "apgcode: " + found.apgcode + '\n'));
        return;
    }
    const auto orNull = [](bool known, ReadingValue value) {
        return known ? std::move(value) : ReadingValue();
    };
    Report report;
    report.add("kind", "", std::string(nameOf(found.kind)));
    report.add("period", "", orNull(found.period > 0, BigInt(found.period)));
    if (found.period > 0) {
        report.addList("displacement", "", {BigInt(found.displacement.x), BigInt(found.displacement.y)});
    } else {
        report.add("displacement", "", {});
    }
    report.add("speed", "", orNull(!found.speed.empty(), found.speed));
    report.add("apgcode", "", orNull(!found.apgcode.empty(), found.apgcode));
    report.add("settles_after", "",
               orNull(found.kind != life::ObjectKind::Unknown, BigInt(found.settlesAfter)));
    report.add("searched", "", BigInt(found.searched));
    report.print(true);
}

io::Document openArgument(const std::string& file, const io::OpenOptions& options) {
    io::Document document = [&] {
        Progress progress;
        const ProgressBar bar("Reading", progress);
        return file == "-" ? io::openStream(std::cin, "standard input", options, progress)
                           : io::openFile(file, options, progress);
    }();
    warn(document.warnings);
    return document;
}

void warn(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        std::cerr << "cellarium-cli: warning: " + warning + '\n';
    }
}

} // namespace cellarium::cli
