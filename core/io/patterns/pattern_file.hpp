#pragma once

#include "base/progress.hpp"
#include "life/pattern.hpp"

#include <iosfwd>
#include <string>
#include <vector>

/// Life pattern files. One reader serves files, standard input, drops and the clipboard.
namespace cellarium::io {

struct PatternRead {
    life::Pattern pattern;
    std::vector<std::string> warnings; ///< Whole sentences, such as that cells lay beyond the edges.
    bool placed = true;                ///< False where the file gives the cells no position.
};

/// The content decides the format, and may be gzipped. `source` names it in messages.
/// Throws an Error of the form "source:line: cause", a LimitError past the budget (in bytes), or Cancelled.
PatternRead readPattern(std::istream& input, const std::string& source, std::size_t memoryBudget,
                        Progress& progress);

enum class PatternFormat { Rle, Plaintext, Life106, Macrocell };

struct PatternEncoding {
    PatternFormat format = PatternFormat::Rle;
    bool gzipped = false;
};

/// By the name's ending: .rle, .cells, .lif or .mc, each with an optional .gz. Empty for any other.
std::optional<PatternEncoding> patternEncodingFor(std::string_view fileName);

/// Returns warnings about what the format cannot keep. Throws Error or Cancelled.
std::vector<std::string> writePattern(std::ostream& output, const life::Pattern& pattern,
                                      PatternEncoding encoding, Progress& progress);

} // namespace cellarium::io
