find_package(PNG REQUIRED)
find_path(GDAL_INCLUDE_DIR gdal.h PATH_SUFFIXES gdal REQUIRED)
find_path(NETCDF_INCLUDE_DIR netcdf.h REQUIRED)

cellarium_module(fields cellarium_world)
target_include_directories(cellarium_fields SYSTEM PRIVATE "${GDAL_INCLUDE_DIR}" "${NETCDF_INCLUDE_DIR}")
target_link_libraries(cellarium_fields PRIVATE PNG::PNG)
