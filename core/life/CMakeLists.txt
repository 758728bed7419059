find_package(ZLIB REQUIRED)

cellarium_module(life cellarium_world)
target_link_libraries(cellarium_life PRIVATE ZLIB::ZLIB)
