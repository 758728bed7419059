#pragma once

#include <string>

/// A function of a LazyLibrary. The library's header gives the type.
#define CELLARIUM_LAZY(library, function)                                                                    \
    reinterpret_cast<decltype(&(function))>(                                                                 \
        ::cellarium::lazySymbol(::cellarium::LazyLibrary::library, #function))

namespace cellarium {

/// The shared libraries that are looked for only when they are first needed. Linking them would slow every
/// start, and tie us to one version of each. We use only their C interfaces, which last from one to the next.
enum class LazyLibrary { Gdal, Netcdf, Cairo, Llvm, Sleef };

/// Null if the symbol is missing. If the library is, throws an Error that says what to install.
void* findSymbol(LazyLibrary library, const std::string& name);
/// The same, but a missing symbol is an Error too.
void* lazySymbol(LazyLibrary library, const std::string& name);

} // namespace cellarium
