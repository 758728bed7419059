find_package(PNG REQUIRED)

find_library(NETCDF_LIBRARY netcdf REQUIRED)
cellarium_test(rules cellarium_io cellarium_reference PNG::PNG "${NETCDF_LIBRARY}")
target_include_directories(test_rules SYSTEM PRIVATE "${NETCDF_INCLUDE_DIR}")
