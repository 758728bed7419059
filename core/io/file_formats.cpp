#include "io/file_formats.hpp"

#include "base/text.hpp"
#include "life/life_world.hpp"

#include <fmt/core.h>

namespace cellarium::io {
namespace {

FileFormat savedWorldFormat() {
    return {"Cellarium world", {".cellarium"}, FileContent::World};
}

} // namespace

bool hasPatterns(const WorldKind& kind) {
    return &kind == &life::kind();
}

std::vector<FileFormat> formatsToOpen(const WorldKind& kind) {
    std::vector<FileFormat> formats{savedWorldFormat()};
    if (hasPatterns(kind)) {
        formats.push_back({"Life pattern",
                           {".rle", ".cells", ".lif", ".life", ".mc", ".txt", ".gz"},
                           FileContent::Pattern});
    }
    formats.push_back({"Scenario", {".toml"}, FileContent::Scenario});
    return formats;
}

std::vector<FileFormat> formatsToSave(const WorldKind& kind) {
    std::vector<FileFormat> formats{savedWorldFormat()};
    if (hasPatterns(kind)) {
        formats.push_back({"RLE pattern", {".rle", ".rle.gz"}, FileContent::Pattern});
        formats.push_back({"Macrocell pattern", {".mc", ".mc.gz"}, FileContent::Pattern});
        formats.push_back({"Plaintext pattern", {".cells", ".cells.gz"}, FileContent::Pattern});
        formats.push_back({"Life 1.06 pattern", {".lif", ".lif.gz"}, FileContent::Pattern});
    }
    formats.push_back({"Scenario", {".toml"}, FileContent::Scenario});
    formats.push_back({"PNG picture", {".png"}, FileContent::Picture});
    formats.push_back({"GIF film", {".gif"}, FileContent::Film});
    formats.push_back({"MP4 film", {".mp4"}, FileContent::Film});
    formats.push_back({"WebM film", {".webm"}, FileContent::Film});
    formats.push_back({"CSV statistics", {".csv"}, FileContent::Statistics});
    if (!kind.fields.empty()) {
        formats.push_back({"NetCDF fields", {".nc"}, FileContent::Fields});
    }
    return formats;
}

FileFormat formatToSave(const std::filesystem::path& path, const WorldKind& kind) {
    const std::string name = lowerCase(path.filename().string());
    std::string endings;
    for (const FileFormat& format : formatsToSave(kind)) {
        for (const std::string& ending : format.endings) {
            if (name.ends_with(ending)) {
                return format;
            }
            endings += " " + ending;
        }
    }
    throw SettingError(fmt::format("cannot write {}: for {}, the name must end in one of{}", path.string(),
                                   kind.name, endings));
}

std::vector<std::string> lossesIn(const FileFormat& format, const World& world) {
    if (format.content == FileContent::Pattern) {
        const life::Engine& engine = dynamic_cast<const life::LifeWorld&>(world).engine();
        if (engine.sharedColour() != Rgb{} && engine.bounds()) {
            return {"A pattern file keeps no colours, so its cells will open black; a .cellarium file keeps "
                    "them."};
        }
    }
    if (format.content == FileContent::Scenario && (world.step() != 0 || hasPatterns(world.kind()))) {
        return {"A scenario keeps the settings and not the cells, so it starts a new world; a .cellarium "
                "file keeps both."};
    }
    return {};
}

} // namespace cellarium::io
