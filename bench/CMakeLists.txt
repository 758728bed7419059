find_package(benchmark REQUIRED)

get_property(modules GLOBAL PROPERTY CELLARIUM_MODULES)
add_executable(cellarium-bench)
cellarium_add_folder(cellarium-bench)
target_include_directories(cellarium-bench PRIVATE .)
target_link_libraries(cellarium-bench PRIVATE ${modules} cellarium_reference benchmark::benchmark)
