#include "base/lazy_library.hpp"

#include <cellarium/error.hpp>

#include <dlfcn.h>

namespace cellarium {

void* findSymbol(const char* library, const std::string& name) {
    void* loaded = dlopen(library, RTLD_LAZY | RTLD_NODELETE);
    return loaded != nullptr ? dlsym(loaded, name.c_str()) : nullptr;
}

void* lazySymbol(const char* library, const std::string& name) {
    void* symbol = findSymbol(library, name);
    if (symbol == nullptr) {
        throw Error(std::string("this needs a library that is not installed: ") + dlerror());
    }
    return symbol;
}

} // namespace cellarium
