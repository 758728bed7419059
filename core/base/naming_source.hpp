#pragma once

#include "base/progress.hpp"

#include <string>

namespace cellarium {

/// Calls `read`, and puts "source: " before the message of an Error that it throws. Whatever is wrong with a
/// file, the caller's own settings are not, so no SettingError leaves.
template <class Read>
decltype(auto) namingSource(const std::string& source, const Read& read) {
    try {
        return read();
    } catch (const Cancelled&) {
        throw;
    } catch (const LimitError& error) {
        throw LimitError(source + ": " + error.what());
    } catch (const Error& error) {
        throw Error(source + ": " + error.what());
    }
}

} // namespace cellarium
