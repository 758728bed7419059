#pragma once

#include <string>

/// A function of a shared library that is loaded only when it is first needed, because linking it would slow
/// every start. The library's header gives the type.
#define CELLARIUM_LAZY(library, function)                                                                    \
    reinterpret_cast<decltype(&(function))>(::cellarium::lazySymbol(library, #function))

namespace cellarium {

/// Throws an Error that names a missing library.
void* lazySymbol(const char* library, const std::string& name);

} // namespace cellarium
