#include "base/lazy_library.hpp"

#include "base/platform.hpp"

#include <cellarium/error.hpp>

#include <atomic>
#include <dlfcn.h>
#include <fmt/format.h>

namespace cellarium {
namespace {

struct LibraryDescription {
    const char* name;
    const char* users; ///< What needs it.
    const char* condaPackage;
    const char* debianPackage; ///< One whose name is the same in every release, and that brings the library.
};

/// By LazyLibrary.
constexpr std::array<LibraryDescription, 5> libraryDescriptions{{
    {"GDAL", "maps like this one", "libgdal-core and libgdal-netcdf", "gdal-bin"},
    {"libnetcdf", "NetCDF files", "libnetcdf", "netcdf-bin"},
    {"Cairo", "legends", "cairo", "libcairo2"},
    {"LLVM (15 or later)", "equations", "libllvm22", "libllvm19"},
    {"SLEEF", "equations", "sleef", "libsleef3"},
}};

[[noreturn]] void refuseWithout(LazyLibrary library, std::string_view problem) {
    const LibraryDescription& about = libraryDescriptions[static_cast<std::size_t>(library)];
    throw Error(fmt::format("{} need {}, which {}; install {} with conda, or {} with apt", about.users,
                            about.name, problem, about.condaPackage, about.debianPackage));
}

/// The folder counts before the version, since a conda environment's libraries go only with each other.
void* loadFirstFound(LazyLibrary library) {
    const std::vector<std::string> names = platform::fileNamesOf(library);
    std::string problem;
    for (const std::filesystem::path& folder : platform::libraryFolders()) {
        for (const std::string& name : names) {
            std::error_code absent;
            if (!folder.empty() && !exists(folder / name, absent)) {
                continue;
            }
            if (void* loaded = dlopen((folder / name).c_str(), RTLD_LAZY | RTLD_NODELETE)) {
                return loaded;
            }
            if (!folder.empty() && problem.empty()) {
                problem = fmt::format("cannot be loaded ({})", dlerror());
            }
        }
    }
    refuseWithout(library, problem.empty() ? "is not installed" : problem);
}

/// libnetcdf keeps its open files in global lists, without a lock. Python's netCDF4 calls it without the GIL,
/// and xarray often without its own lock, so no lock of ours can keep their threads out. But a copy of the
/// library's file is another library to the loader, with lists of its own. HDF5 stays shared: Debian and
/// conda-forge build it with a lock.
///
/// Returns the shared library if the system refuses, or if the program links it, which would capture the
/// copy's calls.
void* ownCopyOfNetcdf(void* shared) {
    Dl_info about{};
    if (dlsym(RTLD_DEFAULT, "nc_open") != nullptr || dladdr(dlsym(shared, "nc_open"), &about) == 0) {
        return shared;
    }
    // It stays open, since the loader would take a later file of the same name for this one.
    const std::string copy = platform::nameOfDescriptor(platform::openAnonymousFile());
    std::error_code error;
    copy_file(about.dli_fname, copy, std::filesystem::copy_options::overwrite_existing, error);
    void* own = error ? nullptr : dlopen(copy.c_str(), RTLD_LAZY | RTLD_NODELETE);
    return own != nullptr ? own : shared;
}

} // namespace

void* findSymbol(LazyLibrary library, const std::string& name) {
    // Threads that search at the same moment get the same handle. A failure is not remembered, so a notebook
    // can go on once the library has been installed.
    static std::array<std::atomic<void*>, libraryDescriptions.size()> handles{};
    std::atomic<void*>& handle = handles[static_cast<std::size_t>(library)];
    if (handle == nullptr) {
        void* loaded = loadFirstFound(library);
        if (library == LazyLibrary::Netcdf) {
            static void* const own = ownCopyOfNetcdf(loaded);
            loaded = own;
        }
        handle = loaded;
    }
    return dlsym(handle, name.c_str());
}

void* lazySymbol(LazyLibrary library, const std::string& name) {
    void* symbol = findSymbol(library, name);
    if (symbol == nullptr) {
        refuseWithout(library, fmt::format("is here in a version without {}", name));
    }
    return symbol;
}

} // namespace cellarium
