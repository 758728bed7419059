find_package(nlohmann_json REQUIRED)

cellarium_module(soups cellarium_life)
target_link_libraries(cellarium_soups PRIVATE nlohmann_json::nlohmann_json)
# Small members are called in hot loops, and position-independent code would not inline them.
target_compile_options(cellarium_soups PRIVATE -fno-semantic-interposition)
