find_package(ZLIB REQUIRED)
# Debian's libzip CMake package names programs that libzip-dev does not bring.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

cellarium_module(life_formats cellarium_life_cells)
target_include_directories(cellarium_life_formats SYSTEM PRIVATE "${ZIP_INCLUDE_DIR}")
target_link_libraries(cellarium_life_formats PRIVATE ZLIB::ZLIB "${ZIP_LIBRARY}")
