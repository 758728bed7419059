#pragma once

#include "world/world_kind.hpp"

#include <filesystem>

/// The formats that serve every world, together with those that a kind of world registers.
namespace cellarium::io {

/// For the filters of a file dialog. Opening itself goes by a file's content, whatever its name.
std::vector<FileFormat> formatsToOpen(const WorldKind& kind);
/// The usual files of heights, of which openFileOrLand makes a desert.
FileFormat mapOfHeightsFormat();
/// What saveFile writes. The first is the usual one.
std::vector<FileFormat> formatsToSave(const WorldKind& kind);

/// The one of the format's endings that the name has, in any letter case; empty if it has none.
std::string_view endingOf(const std::filesystem::path& path, const FileFormat& format);
/// The format that the name's ending picks. For any other, the SettingError lists the kind's endings.
FileFormat formatToSave(const std::filesystem::path& path, const WorldKind& kind);

/// Throws an Error, at once, if the world could not be written to this path. Call it before a long run.
void requireWritable(const std::filesystem::path& path, const World& world);

} // namespace cellarium::io
