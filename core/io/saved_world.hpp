#pragma once

#include "io/document.hpp"
#include "world/state_stream.hpp"

/// The .cellarium format, which holds all of any world. docs/formats.md describes it byte by byte.
namespace cellarium::io {

/// Whether a file that begins with these bytes means to be one.
bool looksLikeSavedWorld(std::string_view head);

/// Streams, with no copy of the world. Throws Cancelled, or an Error if the output fails.
void writeSavedWorld(std::ostream& output, const World& world, const Notes& notes, Progress& progress,
                     std::string_view plot = {});
/// The same in memory, for another process. It is packed for speed, and so a little larger than a file.
std::string savedBytesOf(const World& world, const Notes& notes, Progress& progress);

/// Overrides are applied as a change of settings, with a warning for what that drops or rebuilds.
/// Throws an Error of the form "source: cause", or Cancelled.
Document readSavedWorld(std::istream& input, const std::string& source, const OpenOptions& options,
                        Progress& progress);
/// The same for what the file's zstd frame unpacks to.
Document readSavedBody(std::istream& body, const std::string& source, const OpenOptions& options,
                       Progress& progress, std::uint32_t version = SavedFormat::currentVersion);
/// Reads no further than it must.
const WorldKind& kindOfSavedWorld(std::istream& input, const std::string& source);

} // namespace cellarium::io
