find_package(ZLIB REQUIRED)

cellarium_module(io cellarium_life)
target_link_libraries(cellarium_io PRIVATE ZLIB::ZLIB)
