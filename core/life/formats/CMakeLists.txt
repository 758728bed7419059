find_package(ZLIB REQUIRED)
# Debian's libzip CMake package names programs that libzip-dev does not bring.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

cellarium_module(life_formats cellarium_life_cells)
target_include_directories(cellarium_life_formats SYSTEM PRIVATE "${ZIP_INCLUDE_DIR}")
target_link_libraries(cellarium_life_formats PRIVATE ZLIB::ZLIB "${ZIP_LIBRARY}")

# The rows of the table in shipped_patterns.cpp.
file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/patterns/*/*.rle")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(rows "")
foreach(file IN LISTS files)
  file(READ "${file}" text)
  string(REGEX REPLACE ".*/([^/]*)/([^/]*)\\.rle$" "\"\\1\", \"\\2\"" names "${file}")
  string(APPEND rows "{${names}, R\"rle(${text})rle\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shipped_patterns.inc CONTENT "@rows@" @ONLY)
target_include_directories(cellarium_life_formats PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
