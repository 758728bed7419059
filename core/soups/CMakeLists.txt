find_package(nlohmann_json REQUIRED)

cellarium_module(soups cellarium_life)
target_link_libraries(cellarium_soups PRIVATE nlohmann_json::nlohmann_json)
