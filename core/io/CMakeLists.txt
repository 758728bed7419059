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
