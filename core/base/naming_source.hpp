#pragma once

#include "base/progress.hpp"

#include <string>

namespace cellarium {

[[noreturn]] inline void throwAt(SourcePlace place, const std::string& cause) {
    Error error(cause);
    error.setPlace(std::move(place));
    throw error; // NOLINT(misc-throw-by-value-catch-by-reference): it has to be given its place first.
}

/// Calls `read`, and gives an Error that it throws its place: the source, and the line that `lineNow()`
/// returns then. Whatever is wrong with a file, the caller's own settings are not, so no SettingError leaves.
template <class Read, class LineNow>
decltype(auto) namingSource(const std::string& source, const Read& read, const LineNow& lineNow) {
    try {
        return read();
    } catch (const Cancelled&) {
        throw;
    } catch (const SettingError& error) {
        throwAt({source, lineNow()}, error.what());
    } catch (Error& error) {
        error.setPlace({source, lineNow()});
        throw;
    }
}

/// The same for input without lines.
template <class Read>
decltype(auto) namingSource(const std::string& source, const Read& read) {
    return namingSource(source, read, [] { return std::int64_t{0}; });
}

} // namespace cellarium
