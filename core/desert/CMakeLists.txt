find_package(PNG REQUIRED)

cellarium_module(desert cellarium_world)
target_link_libraries(cellarium_desert PRIVATE PNG::PNG)
