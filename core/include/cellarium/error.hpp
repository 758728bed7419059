#pragma once

#include <stdexcept>

namespace cellarium {

/// Something the user can put right. The message is plain text that names the cause and the place.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An unknown setting, or a value that the setting does not allow.
class SettingError : public Error {
public:
    using Error::Error;
};

/// Work that would pass the memory budget or another stated limit. The world is left whole.
class LimitError : public Error {
public:
    using Error::Error;
};

} // namespace cellarium
