# Many systems have no CMake package of zstd.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(NETCDF_INCLUDE_DIR netcdf.h REQUIRED)
find_path(CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)

cellarium_module(io cellarium_life cellarium_desert cellarium_heat cellarium_equations)
target_include_directories(cellarium_io SYSTEM PRIVATE "${NETCDF_INCLUDE_DIR}" "${CAIRO_INCLUDE_DIR}"
  "${ZSTD_INCLUDE_DIR}")
target_link_libraries(cellarium_io PRIVATE "${ZSTD_LIBRARY}" PNG::PNG tomlplusplus::tomlplusplus)
target_compile_definitions(cellarium_io PUBLIC CELLARIUM_VERSION="${PROJECT_VERSION}")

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
target_include_directories(cellarium_io PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
