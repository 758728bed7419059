#pragma once

#include "world/world_kind.hpp"

#include <filesystem>

namespace cellarium::io {

/// What a file holds of a world.
enum class FileContent {
    World,      ///< Everything: it opens and runs on as if it had never stopped.
    Pattern,    ///< Life's cells.
    Scenario,   ///< The settings and notes, from which the world starts anew.
    Picture,    ///< One view.
    Film,       ///< One view over time: see openFilm().
    Statistics, ///< A TimeSeries of World::statistics.
    Fields,     ///< A TimeSeries of every field of every cell.
};

struct FileFormat {
    std::string label;                ///< "RLE pattern"
    std::vector<std::string> endings; ///< In lower case, the usual one first: ".rle", ".rle.gz".
    FileContent content;

    [[nodiscard]] bool isTimeSeries() const {
        return content == FileContent::Statistics || content == FileContent::Fields;
    }
};

/// Pattern files hold Life's cells only. Every other format serves every world.
bool hasPatterns(const WorldKind& kind);

/// For the filters of a file dialog. Opening itself goes by a file's content, whatever its name.
std::vector<FileFormat> formatsToOpen(const WorldKind& kind);
/// What saveFile writes. The first is the usual one.
std::vector<FileFormat> formatsToSave(const WorldKind& kind);

/// The format that the name's ending picks. For any other, the SettingError lists the kind's endings.
FileFormat formatToSave(const std::filesystem::path& path, const WorldKind& kind);

/// What opening a file of this format would not bring back of the world's cells, in whole sentences.
/// Exports are never opened, so they lose nothing.
std::vector<std::string> lossesIn(const FileFormat& format, const World& world);

} // namespace cellarium::io
