#pragma once

#include <string>

/// A function of a shared library that is loaded only when it is first needed, because linking it would slow
/// every start. The library's header gives the type.
#define CELLARIUM_LAZY(library, function)                                                                    \
    reinterpret_cast<decltype(&(function))>(::cellarium::lazySymbol(library, #function))

namespace cellarium {

/// Null if the library or the symbol is missing.
void* findSymbol(const char* library, const std::string& name);
/// The same, but throws an Error that names what is missing.
void* lazySymbol(const char* library, const std::string& name);

} // namespace cellarium
