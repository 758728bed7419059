#include "desert/land_formats.hpp"

#include "desert/table.hpp"
#include "fields/maps/map_writer.hpp"

#include <fmt/format.h>

namespace cellarium::desert {
namespace {

/// The heights in the terrain file's unit, if there is one.
std::size_t heightFieldOf(const World& world) {
    return fieldTable().indexOf(world.settings().text("terrain").empty() ? "elevation" : "real_height");
}

FileFormat geoTiffFormat() {
    const auto write = [](std::ostream& output, std::string_view, const World& world, const Notes&,
                          Progress& progress) {
        // Land from no map gets cells of the size that makes it as steep as it was when it is read again.
        const MapPlace nowhere{.cellWidth = usualExaggeration, .cellHeight = usualExaggeration};
        fields::writeGeoTiff(output, world, heightFieldOf(world), world.extent().place.value_or(nowhere),
                             progress);
        return Warnings();
    };
    return {
        .label = "GeoTIFF", .endings = {".tif", ".tiff"}, .content = FileContent::Heights, .write = write};
}

FileFormat heightMapFormat(std::string label, std::vector<std::string> endings, fields::HeightMapForm form) {
    const auto write = [form](std::ostream& output, std::string_view, const World& world, const Notes&,
                              Progress& progress) {
        const auto [low, high] = fields::writeHeightMap(output, world, heightFieldOf(world), form, progress);
        return Warnings{fmt::format("A height map has no scale: its 0 stands for a height of {:.7g}, and its "
                                    "65,535 for {:.7g}.",
                                    low, high)};
    };
    return {.label = std::move(label),
            .endings = std::move(endings),
            .content = FileContent::Heights,
            .write = write};
}

} // namespace

std::vector<FileFormat> landFormats() {
    return {geoTiffFormat(),
            heightMapFormat("16-bit PNG height map", {".height.png"}, fields::HeightMapForm::Png),
            heightMapFormat("16-bit raw height map", {".r16"}, fields::HeightMapForm::Raw)};
}

} // namespace cellarium::desert
