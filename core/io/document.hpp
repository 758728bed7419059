#pragma once

#include "io/file_formats.hpp"
#include "io/picture.hpp"
#include "world/notes.hpp"
#include "world/world.hpp"

#include <filesystem>
#include <iosfwd>

/// Opening and saving worlds, for the window, the command line and the library alike.
namespace cellarium::io {

struct OpenOptions {
    Machine machine;
    const WorldKind* kind = nullptr; ///< If set, a file of another kind of world is an error.
    Assignments overrides;           ///< These win over the file's settings.
    Assignments forPatterns; ///< Settings that only a pattern file starts with, such as where its rule is.
    std::string* plot = nullptr; ///< If set, it gets the plot that a saved world may have: see saveFile().
};

/// From opening a file that is a map, and no world.
class MapIsNoWorld : public Error {
public:
    using Error::Error;
};

/// A new world from `settings` and then the overrides, with a warning for each override that the world sets
/// aside, as a terrain file does a width. Throws Error or Cancelled.
Document createDocument(Settings settings, const Assignments& overrides, const Machine& machine,
                        Progress& progress);

/// Opens a saved world, a scenario or a pattern. Throws an Error that names the file, line and cause, or
/// Cancelled.
Document openFile(const std::filesystem::path& path, const OpenOptions& options, Progress& progress);
/// The same, but of a file that holds heights it makes a new desert on that land.
Document openFileOrLand(const std::filesystem::path& path, const OpenOptions& options, Progress& progress);
/// The same as openFile() from standard input, the clipboard or built-in data. `source` names it in messages.
Document openStream(std::istream& input, const std::string& source, const OpenOptions& options,
                    Progress& progress);

/// The kind of world that openFile would give, without making it. Throws an Error as that would.
const WorldKind& kindInFile(const std::filesystem::path& path);

/// Writes the world as it is now, in the format that the name's ending picks, and returns warnings,
/// the format's losses among them. A time series or a film gets this one sample.
/// After Error or Cancelled, a file that was there is unchanged. Only a saved world keeps `plot`, the table
/// of its statistics so far.
std::vector<std::string> saveFile(const std::filesystem::path& path, const World& world, const Notes& notes,
                                  const PictureOptions& options, Progress& progress,
                                  std::string_view plot = {});

} // namespace cellarium::io
