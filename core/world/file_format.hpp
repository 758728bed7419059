#pragma once

#include "base/progress.hpp"
#include "base/settings.hpp"
#include "world/machine.hpp"
#include "world/notes.hpp"

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>

namespace cellarium {

class World;

/// What a file holds of a world.
enum class FileContent {
    World,      ///< Everything: it opens and runs on as if it had never stopped.
    Pattern,    ///< The cells, in a format that only one kind of world has.
    Scenario,   ///< The settings and notes, from which the world starts anew.
    Picture,    ///< One view.
    Heights,    ///< The land as a map, for other programs.
    Film,       ///< One view over time: see io::openFilm().
    Statistics, ///< An io::TimeSeries of World::statistics.
    Fields,     ///< An io::TimeSeries of every field of every cell.
    Export,     ///< Some part of it for other programs, in a format that only one kind of world has.
};

/// Whole sentences for the user.
using Warnings = std::vector<std::string>;

/// A format that worlds can be written in. core/io has those that serve every world, and a WorldKind adds its
/// own. Each of the functions may be empty.
struct FileFormat {
    std::string label;                ///< "RLE pattern"
    std::vector<std::string> endings; ///< In lower case, the usual one first: ".rle", ".rle.gz".
    FileContent content;

    /// Throws an Error if this world will not fit the format, however it runs on. It is asked before a run.
    std::function<void(const World&)> requireFit;
    /// What opening the file would not bring back. An export is never opened, so it loses nothing.
    std::function<Warnings(const World&)> losses;
    /// For a format that is one stream of bytes. `ending` is the one of `endings` that the file's name has.
    /// It returns what else the user should know of the file, and throws Error or Cancelled.
    std::function<Warnings(std::ostream&, std::string_view ending, const World&, const Notes&, Progress&)>
        write;

    [[nodiscard]] bool isTimeSeries() const {
        return content == FileContent::Statistics || content == FileContent::Fields;
    }
};

/// A world as a file gives it.
struct Document {
    std::unique_ptr<World> world;
    Notes notes;
    Warnings warnings;
    FileContent content = FileContent::Scenario; ///< What was opened. A new world counts as a scenario.
};

/// Reads a kind's own formats, which it tells apart by their content.
struct PatternReader {
    std::string label;                ///< "Life pattern"
    std::vector<std::string> endings; ///< Only for the filters of a file dialog.
    /// `source` names the input in messages, and `file` is empty unless it is one. `overrides` win over the
    /// settings that it implies. Throws Error or Cancelled.
    Document (&read)(std::istream&, const std::string& source, const std::filesystem::path& file,
                     const Assignments& overrides, const Machine&, Progress&);
};

} // namespace cellarium
