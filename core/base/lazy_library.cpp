#include "base/lazy_library.hpp"

#include <cellarium/error.hpp>

#include <dlfcn.h>

namespace cellarium {

void* lazySymbol(const char* library, const std::string& name) {
    void* loaded = dlopen(library, RTLD_LAZY | RTLD_NODELETE);
    void* symbol = loaded != nullptr ? dlsym(loaded, name.c_str()) : nullptr;
    if (symbol == nullptr) {
        throw Error(std::string("this needs a library that is not installed: ") + dlerror());
    }
    return symbol;
}

} // namespace cellarium
