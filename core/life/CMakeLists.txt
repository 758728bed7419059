find_package(ZLIB REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
# Debian's libzip CMake package names programs that libzip-dev does not bring.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

cellarium_module(life cellarium_world)
target_include_directories(cellarium_life SYSTEM PRIVATE "${ZIP_INCLUDE_DIR}")
target_link_libraries(cellarium_life PRIVATE ZLIB::ZLIB OpenSSL::Crypto "${ZIP_LIBRARY}")
# Life's kernels mix vectors with single words, which g++ would slowly gather into vectors too.
foreach(isa IN LISTS CELLARIUM_ISAS)
  target_compile_options(cellarium_life_${isa} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endforeach()
