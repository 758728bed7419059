#include "io/file_formats.hpp"

#include "base/text.hpp"
#include "io/netcdf_series.hpp"
#include "io/output_file.hpp"

#include <fmt/format.h>

namespace cellarium::io {
namespace {

FileFormat savedWorldFormat() {
    return {.label = "Cellarium world", .endings = {".cellarium"}, .content = FileContent::World};
}

FileFormat scenarioFormat() {
    const auto losses = [](const World& world) {
        // The cells of a world that has patterns need not come from its settings even at step 0.
        if (world.step() == 0 && !world.kind().patternReader) {
            return Warnings();
        }
        return Warnings{"A scenario keeps the settings and not the cells, so it starts a new world; a "
                        ".cellarium file keeps both."};
    };
    return {.label = "Scenario", .endings = {".toml"}, .content = FileContent::Scenario, .losses = losses};
}

} // namespace

std::vector<FileFormat> formatsToOpen(const WorldKind& kind) {
    std::vector<FileFormat> formats{savedWorldFormat()};
    if (kind.patternReader) {
        formats.push_back({kind.patternReader->label, kind.patternReader->endings, FileContent::Pattern});
    }
    formats.push_back(scenarioFormat());
    return formats;
}

FileFormat mapOfHeightsFormat() {
    return {"Map of heights", {".tif", ".tiff", ".asc", ".hgt", ".bil", ".flt", ".nc"}, FileContent::Heights};
}

std::vector<FileFormat> formatsToSave(const WorldKind& kind) {
    std::vector<FileFormat> formats{savedWorldFormat()};
    formats.insert(formats.end(), kind.formats.begin(), kind.formats.end());
    formats.push_back(scenarioFormat());
    formats.push_back({"PNG picture", {".png"}, FileContent::Picture});
    formats.push_back({"GIF film", {".gif"}, FileContent::Film});
    formats.push_back({"MP4 film", {".mp4"}, FileContent::Film});
    formats.push_back({"WebM film", {".webm"}, FileContent::Film});
    formats.push_back({"CSV statistics", {".csv"}, FileContent::Statistics});
    if (!kind.fields.empty()) {
        formats.push_back({"NetCDF fields", {".nc"}, FileContent::Fields, requireFitForNetcdf});
    }
    return formats;
}

std::string_view endingOf(const std::filesystem::path& path, const FileFormat& format) {
    const std::string name = lowerCase(path.filename().string());
    const auto ending =
        std::ranges::find_if(format.endings, [&](const std::string& each) { return name.ends_with(each); });
    return ending == format.endings.end() ? std::string_view() : *ending;
}

FileFormat formatToSave(const std::filesystem::path& path, const WorldKind& kind) {
    std::string endings;
    for (const FileFormat& format : formatsToSave(kind)) {
        if (!endingOf(path, format).empty()) {
            return format;
        }
        for (const std::string& ending : format.endings) {
            endings += " " + ending;
        }
    }
    throw SettingError(fmt::format("cannot write {}: for {}, the name must end in one of{}", path.string(),
                                   kind.name, endings));
}

void requireWritable(const std::filesystem::path& path, const World& world) {
    const FileFormat format = formatToSave(path, world.kind());
    const OutputFile trial(path);
    try {
        if (format.requireFit) {
            format.requireFit(world);
        }
    } catch (const LimitError& error) {
        throw LimitError(fmt::format("cannot write {}: {}", path.string(), error.what()));
    } catch (const Error& error) {
        trial.fail(error.what());
    }
}

} // namespace cellarium::io
