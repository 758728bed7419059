#pragma once

#include <span>
#include <string_view>

/// The library's patterns: the files of data/patterns, which are built in.
namespace cellarium::io {

struct ShippedPattern {
    std::string_view folder; ///< Such as "guns".
    std::string_view name;   ///< Its file's, without the ending: "gosper-glider-gun". No two are the same.
    std::string_view rle;
};

/// By folder, and then by name.
std::span<const ShippedPattern> shippedPatterns();

/// By its name, or by the title in its file. Only letters and digits count, in any case. Throws a
/// SettingError that gives the nearest name.
const ShippedPattern& shippedPattern(std::string_view name);

} // namespace cellarium::io
